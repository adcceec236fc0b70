// Timelines, and the manager's clocks, snapshots and queries.

#include "fixture.hpp"

static void positions_and_labels() {
    Linear tweens;
    float a = 0, b = 0, c = 0, d = 0;
    Timeline timeline = tweens->timeline().add(tweens->to(a, 4, 4)).add(tweens->to(b, 1, 1), 0).label("end");
    timeline.label("early", 0.1).add(tweens->to(c, 2, 2), "end-=1").set(d, 7).label("late", std::string("+=1"));
    CHECK(timeline.label_time("end") == 4.0 && timeline.label_time("early") == 0.1);
    CHECK(timeline.label_time("late") == 6.0 && timeline.total_duration() == 5 && timeline.children().size() == 4);
    tweens->update(3.5);
    CHECK(a == 3.5f && b == 1 && c == 0.5f && d == 0 && timeline.current_time() == 3.5);
    timeline.complete();
    CHECK(c == 2 && d == 7);

    CHECK(!timeline.label_time("missing") && tweens.logged(Status::UnknownLabel));
    Timeline bad = tweens->timeline().label("x", NAN).set(a, 0, "+=oops");
    CHECK(tweens.logged(Status::Syntax) && tweens.logged(Status::Syntax));
    CHECK_INT(tweens->stats().roots, 2);
}

static void options() {
    Linear tweens;
    float x = 0;
    int calls = 0, ends = 0;
    TimelineOptions options;
    options.loop = 1;
    options.alternate = true;
    options.autoplay = false;
    options.playback_rate = 2;
    options.time_source = Clock::Wall;
    Timeline timeline = tweens->timeline(options);
    timeline.set_name("pulse").add(tweens->to(x, 4, 4)).call([&] { ++calls; }, 2).then([&] { ++ends; });
    tweens->set_clock_scale(Clock::Simulation, 0);
    tweens->update(1);
    CHECK(x == 0 && !timeline.is_playing() && timeline.total_duration() == 4);
    timeline.play();
    tweens->update(2.5);
    CHECK(x == 3 && calls == 1 && ends == 0 && timeline.is_playing() && timeline.current_time() == 5);
    tweens->update(1.5);
    CHECK(x == 0 && calls == 2 && ends == 1 && !timeline.is_playing());

    const Timeline endless = tweens->timeline({-1, false, true, 1, Clock::Wall}).add(tweens->to(x, 1, 1));
    tweens->update(1000.5);
    CHECK(endless.is_playing() && x == 0.5f);
}

static void control_also_after_the_end() {
    Linear tweens;
    float x = 0;
    int ends = 0, calls = 0;
    Timeline timeline = tweens->timeline().add(tweens->to(x, 4, 4)).call([&] { ++calls; }, 1).then([&] { ++ends; });
    timeline.seek(2);
    CHECK(x == 2 && calls == 0);
    timeline.seek(0.5, Seek::Fire);
    CHECK(x == 0.5f && calls == 1);
    timeline.pause();
    tweens->update(1);
    CHECK(x == 0.5f && !timeline.is_playing());
    timeline.play();
    tweens->update(9);
    CHECK(x == 4 && ends == 1 && timeline.info()->reason == Reason::Completed);
    timeline.reverse();
    tweens->update(1);
    CHECK(x == 3 && timeline.is_playing());
    tweens->update(9);
    CHECK(x == 0 && ends == 2);
    timeline.play();
    timeline.stretch(8);
    tweens->update(2);
    CHECK(x == 1 && timeline.total_duration() == 8);
    timeline.invalidate();
    timeline.restart();
    tweens->update(4);
    CHECK_EXACT(x, 2.5);
    timeline.complete();
    timeline.seek(4);
    timeline.play();
    tweens->update(2);
    timeline.seek(timeline.current_time() - 2);
    CHECK(x == 2.5f && timeline.is_playing());
    timeline.cancel();
    tweens->update(9);
    CHECK(x == 2.5f && ends == 3 && timeline.restart() == Status::Gone);
}

static void the_object_owns_the_timeline() {
    Linear tweens;
    float x = 0, y = 0;
    {
        Timeline first = tweens->timeline().add(tweens->to(x, 4, 4));
        Timeline second = std::move(first);
        first = tweens->timeline().add(tweens->timeline().add(tweens->to(y, 4, 4)));
        tweens->update(1);
        first = std::move(second);
        tweens->update(1);
    }
    CHECK(x == 2 && y == 1 && tweens->stats().animations == 0);

    tweens->timeline().add(tweens->to(x, 0, 1)).release();
    tweens->update(1);
    CHECK(x == 0 && tweens->stats().animations == 0);
}

static void holds_and_manual_time() {
    Linear tweens;
    float x = 0;
    const Chain chain = tweens->create().set_clock(Clock::None).to(x, 1, 1).add(tweens->hold()).to(x, 2, 1);
    tweens->update(5);
    CHECK_EXACT(x, 0);
    chain.advance(5);
    CHECK(x == 1 && !chain.is_playing());
    chain.play();
    chain.advance(0.5);
    CHECK_EXACT(x, 1.5);
}

static void clocks() {
    Linear tweens;
    float x = 0;
    const Clock clock = tweens->create_clock().value();
    const auto tween = tweens->to(x, 100, 100).set_clock(clock);
    tweens->set_clock_scale(clock, 2);
    tweens->set_clock_max_step(clock, 3);
    tweens->update(10, 0);
    CHECK_EXACT(x, 6);
    tweens->set_clock_paused(clock, true);
    tweens->to(clock_scale_of(clock), 0, 2).set_clock(Clock::Wall);
    tweens->update(1);
    tweens->set_paused(true);
    tweens->update(1);
    CHECK(x == 6 && tweens->clock_scale(clock) == 1.0);
    tweens->destroy_clock(clock);
    CHECK(!tween.is_running() && !tweens->clock_scale(clock));
}

static void snapshots() {
    Linear tweens;
    float x = 0;
    tweens->to(x, 8, 8);
    Snapshot snapshot;
    snapshot = tweens->snapshot();
    tweens->update(1);
    snapshot.save();
    const auto before = tweens->checksum();
    tweens->update(2);
    CHECK(tweens->checksum() != before);
    snapshot.restore();
    CHECK(x == 1 && tweens->checksum() == before);
    const TweenSnapshot id = snapshot.id();
    snapshot = Snapshot();
    CHECK_STATUS(tween_snapshot_restore(id), TWEEN_GONE);
}

static void queries_and_polling() {
    ManagerOptions options;
    options.replace = options.baseline_simd = true;
    Linear tweens(options);
    CHECK(tweens->reserve(8) == Status::Ok);
    float x = 0;
    const auto old = tweens->to(x, 1, 9).set_tag(7).add_polling(EventKind::Begin | EventKind::Finished);
    tweens->update(1);
    const auto next = tweens->to(x, 1, 2).set_name("fade").set_owner(3).set_flags(Flags::Keep).set_delay(1);
    next.set_loops(3, Repeat::Yoyo, 1).set_speed_scale(2);
    tweens->update(2.25);

    std::vector<Event> events;
    tweens->poll_events([&](const Event &event) { events.push_back(event); });
    CHECK(events.size() == 2 && events.back().tag == 7 && events.back().reason == Reason::Replaced);
    CHECK(tweens->find(events.at(0).id) == old && events[0].kind == EventKind::Begin);

    const Info info = next.info().value();
    CHECK(info.kind == Kind::Tween && info.state == State::Playing && (info.flags & Flags::Keep) == Flags::Keep);
    CHECK(info.iteration == 1 && info.repeats == 2 && info.time == 3.5 && info.progress == 0.25 && info.owner == 3);
    CHECK(info.duration == 2 && info.total == 8 && info.delay == 1 && info.speed == 2 && !info.reversed);
    CHECK(next.name() == "fade" && tweens->roots() == std::vector<Animation>{next});
    tweens->kill_all();
    CHECK(tweens->roots().empty() && version() == tween_version());
}

static void managers_move_and_are_borrowed() {
    float x = 0;
    Manager first;
    const Animation tween = first.to(x, 1, 1);
    Manager second = std::move(first);
    CHECK(first.update(1) == Status::Gone && !first.create().to(x, 1, 1).is_running());
    Manager::borrow(second.id()).update(0.5);
    CHECK(x == 0.5f && tween.is_running());
    second = Manager();
    CHECK(!tween.is_running());
}

static void a_queue_takes_children_while_it_plays() {
    float x = 0;
    Manager manager;
    manager.set_default_ease(Transition::Linear, Ease::In);
    const Timeline queue = manager.queue();
    queue.add(manager.to(x, 4, 1));
    manager.update(0.5);
    queue.add(manager.to(x, 8, 1));
    manager.update(1);
    CHECK(x == 6 && queue.children().size() == 1);
}

static void an_endless_loop_is_told_to_stop() {
    float x = 0;
    Manager manager;
    const auto loop = manager.to(x, 4, 1).set_loops(0, Repeat::Yoyo | Repeat::BothWays);
    manager.update(2.5);
    CHECK(loop.stop_repeating(Stop::AtStart) == Status::Ok);
    manager.update(1.5);
    CHECK(x == 0 && !loop.is_running());
}

static void a_refused_child_never_plays() {
    Linear tweens;
    float x = 0, y = 0;
    const Timeline outer = tweens->timeline(), inner = tweens->timeline();
    inner.add(tweens->to(x, 1, 1), "+=0,5").add(tweens->to(x, 1, 1).set_loops(0));
    tweens->create().add(tweens->to(x, 1, 1).set_loops(0));
    tweens->stagger({tweens->to(x, 1, 1), tweens->to(x, 1, 1).set_loops(0)}, 0.1);
    CHECK(tweens.logged(Status::Syntax) && tweens.logged(Status::Endless));
    CHECK(tweens.logged(Status::Endless) && tweens.logged(Status::Endless));

    // What has an owner already is left to it.
    const auto taken = tweens->to(y, 1, 1);
    outer.add(taken).add(inner);
    inner.add(taken).add(outer).add(inner);
    CHECK(tweens.logged(Status::HasParent) && tweens.logged(Status::Cycle));
    CHECK(tweens.logged(Status::Cycle) || tweens.logged(Status::HasParent));
    tweens->update(0.5);
    outer.add(tweens->to(x, 1, 1));
    CHECK(tweens.logged(Status::Started));
    tweens->update(0.25);
    CHECK(x == 0 && y == 0.75f);
}

static void a_menu_opens_closes_and_is_eased_as_a_whole() {
    float x = 8;
    int ends = 0;
    Manager manager;
    manager.set_default_ease(Transition::Linear, Ease::In);
    const Timeline menu = manager.timeline().add(manager.from(x, 0, 1)).then([&] { ends++; });
    CHECK(menu.apply_first_values() == Status::Ok && x == 0);
    menu.play_forward();
    manager.update(1);
    menu.play_backward();
    menu.play_forward();
    manager.update(0.5);
    CHECK(x == 8 && ends == 2);
    manager.to(playhead_of(menu), 0, 4);
    manager.update(1);
    CHECK(x == 6);
}

int main() {
    a_menu_opens_closes_and_is_eased_as_a_whole();
    a_refused_child_never_plays();
    an_endless_loop_is_told_to_stop();
    a_queue_takes_children_while_it_plays();
    positions_and_labels();
    options();
    control_also_after_the_end();
    the_object_owns_the_timeline();
    holds_and_manual_time();
    clocks();
    snapshots();
    queries_and_polling();
    managers_move_and_are_borrowed();
    return checks_failed();
}
