// Chains, groups, entities and handles.

#include "fixture.hpp"

namespace {

enum class Actor : std::uint32_t {};

struct Transform {
    Vec3 position{0, 0, 0};
    Quat rotation{0, 0, 0, 1};
    Vec3 scale{1, 1, 1};
    bool alive = true;
};

std::vector<Transform> world;

} // namespace

template <>
struct tween::EntityTraits<Actor> {
    template <class T>
    static T *part(Actor actor, T Transform::*member) {
        Transform &transform = world[static_cast<std::size_t>(actor)];
        return transform.alive ? &(transform.*member) : nullptr;
    }
    static Vec3 *position(Actor actor) { return part(actor, &Transform::position); }
    static Quat *rotation(Actor actor) { return part(actor, &Transform::rotation); }
    static Vec3 *scale(Actor actor) { return part(actor, &Transform::scale); }
};

static void steps_play_in_turn_unless_joined() {
    Linear tweens;
    float a = 0, b = 0, c = 0, seen = 0;
    const Chain chain =
        tweens->create().to(a, 8, 2).parallel().to(b, 8, 1).interval(1).call([&] { seen = a; }).by(c, 4, 1);
    CHECK_EXACT(chain.total_duration(), 4);
    tweens->update(0.5);
    CHECK(a == 2 && b == 4);
    tweens->update(2.25);
    CHECK(a == 8 && b == 8 && c == 0 && seen == 0);
    tweens->update(0.75);
    CHECK(seen == 8 && c == 2 && chain.is_running());
    tweens->update(0.5);
    CHECK(c == 4 && !chain.is_running() && tweens->stats().animations == 0);
}

static void every_kind_of_step_writes_its_values() {
    Linear tweens;
    float a = 4, b = 9, c = 0, d = 0;
    tweens->create()
        .from(a, 0, 1)
        .parallel()
        .from_to(b, 2, 4, 1)
        .parallel()
        .set(c, 7)
        .parallel()
        .value(10.f, 20.f, 1, [&](float value) { d = value; });
    tweens->update(0.5);
    CHECK(a == 2 && b == 3 && c == 7 && d == 15);
}

static void intervals_can_be_joined_delayed_and_negative() {
    Linear tweens;
    float x = 0;
    CHECK_EXACT(tweens->create().to(x, 1, 1).parallel().interval(3).to(x, 0, 1).total_duration(), 4);
    CHECK_EXACT(tweens->create().interval(1).parallel().to(x, 0, 3).total_duration(), 3);
    CHECK_EXACT(tweens->create().interval(1).delay(2).total_duration(), 3);
    CHECK_EXACT(tweens->create().to(x, 1, 1).interval(-0.25).to(x, 0, 1).total_duration(), 1.75);
}

static void shaping_reaches_only_the_last_step() {
    Tweens tweens;
    float a = 0, b = 0, c = 0, d = 0, e = 0;
    const Chain chain = tweens->create();
    chain.to(a, 1, 1).trans(Transition::Cubic).ease(Ease::In);
    chain.parallel().to(b, 1, 1).ease(Ease::Out).trans(Transition::Cubic);
    chain.parallel().to(c, 1, 1).ease(Ease::In);
    chain.parallel().to(d, 1, 1).ease("linear").delay(0.25);
    [&](Chain copy) { copy.parallel().to(e, 1, 1); }(chain);
    chain.ease(Transition::Quart, Ease::In);
    tweens->update(0.5);
    CHECK(a == 0.125f && b == 0.875f && c == 0.25f && d == 0.25f && e == 0.0625f);

    tweens->create().trans(Transition::Back);
    CHECK(tweens.logged(Status::WrongKind, "must follow a step"));
}

static void half_an_ease_keeps_the_steps_other_half() {
    Tweens tweens;
    float a = 0, b = 0, c = 0;
    tweens->create().to(a, 1, 1).ease("cubic.in").ease(Ease::Out);
    tweens->create().add(tweens->to(b, 1, 1).ease(Transition::Quad, Ease::In)).trans(Transition::Quart);
    tweens->create().to(c, 1, 1).ease(Transition::ExpoContinuous, Ease::Out).ease(Ease::In);
    tweens->update(0.5);
    CHECK(a == 0.875f && b == 0.0625f);
    CHECK_EXACT(c, tween_ease_evaluate(TWEEN_FAMILY_EXPO_CONTINUOUS, TWEEN_MODE_IN, 0.5f));
}

static void one_call_of_a_chain_can_be_skippable() {
    Tweens tweens;
    int items = 0, sounds = 0;
    tweens->create().interval(1).call([&] { ++items; }).call([&] { ++sounds; }, Flags::Skippable).complete();
    CHECK(items == 1 && sounds == 0);
}

static void loops_count_plays() {
    for (const int loops : {1, 3, 0}) {
        Linear tweens;
        int calls = 0, finishes = 0;
        const Chain chain =
            tweens->create().set_loops(loops).on_finished([&] { ++finishes; }).interval(1).call([&] { ++calls; });
        tweens->update(10.5);
        CHECK_INT(calls, loops ? loops : 10);
        CHECK_INT(finishes, loops != 0);
        chain.kill();
        CHECK_INT(finishes, loops != 0);
    }
    Linear tweens;
    tweens->create().interval(1).set_loops(-1);
    CHECK(tweens.logged(Status::Range, "0 for ever"));
}

static void speed_pause_and_kill() {
    Linear tweens;
    float x = 0;
    const Chain chain = tweens->create().to(x, 8, 8).set_speed_scale(2);
    tweens->update(1);
    chain.set_paused(true);
    tweens->update(1);
    CHECK(x == 2 && chain.is_running() && !chain.is_playing());
    chain.set_paused(false);
    tweens->update(1);
    CHECK(chain.kill() == Status::Ok);
    tweens->update(1);
    CHECK(x == 4 && chain.kill() == Status::Gone);
}

static void groups_nest_and_count_as_one_step() {
    Linear tweens;
    float a = 0, b = 0, c = 0, d = 0;
    const Chain chain = tweens->create().begin_parallel().to(a, 4, 4);
    chain.begin_sequence().to(b, 1, 1).to(b, 3, 1).end().end().delay(1);
    chain.parallel().begin_sequence().interval(2).to(c, 2, 2).end().to(d, 1, 1);
    CHECK_EXACT(chain.total_duration(), 6);
    tweens->update(2.5);
    CHECK(a == 1.5f && b == 2 && c == 0.5f && d == 0);

    tweens->create().end();
    CHECK(tweens.logged(Status::Unbalanced));
}

static void chains_and_tweens_are_steps_too() {
    Linear tweens;
    float x = 0, y = 0;
    int calls = 0;
    tweens->create()
        .add(tweens->create().interval(1).call([&] { ++calls; }).set_loops(2))
        .add(tweens->to(x, 1, 1))
        .trans(Transition::Quad)
        .add(tweens->stagger({tweens->to(x, 0, 1), tweens->to(y, 4, 1)}, 0.5));
    tweens->update(2.5);
    CHECK(calls == 2 && x == 0.25f);
    tweens->update(1.25);
    CHECK(x == 0.25f && y == 1);
}

static void a_refused_step_does_not_play_alone() {
    Linear tweens;
    float x = 0, y = 0;
    const Chain chain = tweens->create().interval(1);
    tweens->update(0.5);
    chain.to(y, 1, 1).trans(Transition::Back);
    CHECK(tweens.logged(Status::Started));
    chain.kill();
    chain.to(x, 1, 1).add(tweens->to(y, 1, 1)).interval(1).delay(1);
    CHECK_INT(tweens->stats().animations, 0);
}

static void entities_move_turn_and_scale() {
    Linear tweens;
    world.assign(1, {});
    const Actor first{0};
    tweens->create_for(first)
        .move_to(first, {2, 4, 6}, 1)
        .parallel()
        .rotate_to(first, {0, 0, 1, 0}, 1)
        .parallel()
        .scale_to(first, {5, 5, 5}, 1);
    tweens->update(0.125);
    world.resize(1000); // The transforms move in memory.
    tweens->update(0.125);
    CHECK(world[0].position.z == 1.5f && world[0].scale.x == 2);
    CHECK_NEAR(world[0].rotation.z, sin(acos(-1) / 8));
    CHECK_NEAR(world[0].rotation.w, cos(acos(-1) / 8));

    CHECK(tweens->is_animating(position_of(first)) && !tweens->is_animating(position_of(Actor{1})));
    tweens->kill_owner(first);
    CHECK_INT(tweens->stats().animations, 0);
}

static void a_dead_entity_silences_only_its_steps() {
    Linear tweens;
    world.assign(3, {});
    const Chain chain = tweens->create().begin_parallel();
    for (const Actor actor : {Actor{0}, Actor{1}, Actor{2}}) chain.move_to(actor, {4, 0, 0}, 4);
    chain.end();
    tweens->update(1);
    world[0].alive = false;
    tweens->kill_owner(Actor{1});
    tweens->update(1);
    CHECK(world[0].position.x == 1 && world[1].position.x == 1 && world[2].position.x == 2);
}

static void owners_are_asked_about() {
    bool alive = true;
    ManagerOptions options;
    options.owner_alive = [&](Key owner) { return *owner.as<bool *>(); };
    Linear tweens(options);
    Reason reason = Reason::None;
    tweens->create_for(&alive).interval(9).on(EventKind::Finished, [&](const Event &event) { reason = event.reason; });
    tweens->update(1);
    CHECK(reason == Reason::None);
    alive = false;
    tweens->update(1);
    CHECK(reason == Reason::OwnerGone);
    CHECK(Key(0).number() != 0 && Key(0).as<int>() == 0 && Key(-1).as<int>() == -1 && Key(7u).number() == 7);
}

static void handles_outlive_everything() {
    float x = 0;
    Chain chain;
    Tween<float> tween;
    Scoped<> scoped;
    for (int round = 0; round < 2; ++round) {
        CHECK(!chain.is_running() && !chain.info() && chain.name().empty() && chain.children().empty());
        CHECK(chain.to(x, 1, 1).delay(1).interval(1).begin_parallel().call([] {}).end().restart() == Status::Gone);
        CHECK(tween.ease("linear").on_finished([] {}).retarget(1) == Status::Gone && !tween.value());
        Linear tweens;
        chain = tweens->create().to(x, 1, 1);
        tween = tweens->to(x, 1, 1);
        scoped = tweens->mark();
        CHECK(Animation(chain) == chain && chain != tween);
    }
}

static void scoped_handles_kill() {
    Linear tweens;
    float x = 0;
    const Chain first = tweens->create().to(x, 1, 1), second = tweens->create().to(x, 1, 1);
    Animation freed;
    {
        Scoped guard = first;
        Scoped moved = std::move(guard);
        moved = first;
        CHECK(first.is_running() && guard.id() == 0);
        moved = second;
        CHECK(!first.is_running() && second.is_running());
        freed = Scoped(tweens->to(x, 1, 1)).release();
    }
    CHECK(!second.is_running() && freed.is_running());
    static_assert(!std::is_copy_constructible_v<Scoped<>> && !std::is_constructible_v<Scoped<>, Timeline>);
}

int main() {
    steps_play_in_turn_unless_joined();
    every_kind_of_step_writes_its_values();
    intervals_can_be_joined_delayed_and_negative();
    shaping_reaches_only_the_last_step();
    half_an_ease_keeps_the_steps_other_half();
    one_call_of_a_chain_can_be_skippable();
    loops_count_plays();
    speed_pause_and_kill();
    groups_nest_and_count_as_one_step();
    chains_and_tweens_are_steps_too();
    a_refused_step_does_not_play_alone();
    entities_move_turn_and_scale();
    a_dead_entity_silences_only_its_steps();
    owners_are_asked_about();
    handles_outlive_everything();
    scoped_handles_kill();
    return checks_failed();
}
