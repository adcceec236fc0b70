// C++20: every wait resumes once, with the reason.

#include <coroutine>

#include "fixture.hpp"

/// Starts at once, and destroys its coroutine with itself.
struct Task {
    struct promise_type {
        Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };

    explicit Task(std::coroutine_handle<> started) : coroutine(started.address(), destroy) {}
    static void destroy(void *address) { std::coroutine_handle<>::from_address(address).destroy(); }
    std::unique_ptr<void, void (*)(void *)> coroutine;
};

using Reasons = std::vector<Reason>;

static Task wait_for(Animation animation, Reasons &reasons) { reasons.push_back(co_await animation); }

static void every_ending_resumes_once() {
    static float x = 0;
    const std::pair<Reason, std::function<void(Tweens &, Animation)>> endings[] = {
        {Reason::Completed, [](Tweens &, Animation) {}},
        {Reason::Rewound, [](Tweens &, Animation animation) { animation.reverse(); }},
        {Reason::Killed, [](Tweens &, Animation animation) { animation.kill(); }},
        {Reason::Replaced, [](Tweens &tweens, Animation) { tweens->to(x, 0, 1, Flags::Replace); }},
        {Reason::OwnerGone, [](Tweens &tweens, Animation) { tweens->kill_owner(1); }},
        {Reason::ManagerDestroyed, [](Tweens &tweens, Animation) { tweens.manager.emplace(); }},
    };
    for (const auto &[reason, end] : endings) {
        Reasons reasons;
        Tweens tweens;
        const Animation tween = tweens->to(x, 1, 1).set_owner(1);
        const Task first = wait_for(tween, reasons), second = wait_for(tween, reasons);
        tweens->update(0.5);
        CHECK(reasons.empty());
        end(tweens, tween);
        tweens->update(1);
        CHECK(reasons == Reasons(2, reason));
    }
}

static void what_has_ended_does_not_suspend() {
    Reasons reasons;
    Tweens tweens;
    const Animation freed = tweens->mark(), kept = tweens->mark(Flags::Keep);
    tweens->update(0);
    wait_for(freed, reasons);
    wait_for(kept, reasons);
    wait_for(Animation(), reasons);
    CHECK((reasons == Reasons{Reason::None, Reason::Completed, Reason::None}));
}

static Task there_and_back(Manager &tweens, float &x, Reasons &reasons) {
    reasons.push_back(co_await tweens.create().to(x, 1, 1));
    const Timeline timeline = tweens.timeline().add(tweens.to(x, 2, 1));
    reasons.push_back(co_await timeline);
    timeline.reverse();
    reasons.push_back(co_await timeline);
    reasons.push_back(co_await Scoped(tweens.to(x, 5, 1)));
}

static void every_kind_of_handle_is_awaited() {
    Reasons reasons;
    Tweens tweens;
    float x = 0;
    const Task task = there_and_back(*tweens.manager, x, reasons);
    for (const float expected : {1.f, 2.f, 1.f, 5.f}) {
        tweens->update(1);
        CHECK_EXACT(x, expected);
    }
    CHECK((reasons == Reasons{Reason::Completed, Reason::Completed, Reason::Rewound, Reason::Completed}));
}

/// After the first wait this runs inside a callback, where a restart is put off until the callback returns.
static Task replay(const Timeline &timeline, Reasons &reasons) {
    reasons.push_back(co_await timeline);
    timeline.restart();
    reasons.push_back(co_await timeline);
    timeline.play();
    reasons.push_back(co_await timeline);
}

static void a_restarted_timeline_is_awaited_again() {
    Reasons reasons;
    Tweens tweens;
    const Timeline timeline = tweens->timeline().add(tweens->mark().set_delay(1));
    const Task task = replay(timeline, reasons);
    for (std::size_t runs = 1; runs <= 3; ++runs) {
        tweens->update(1);
        CHECK(reasons == Reasons(runs, Reason::Completed));
    }
}

static void a_handler_that_goes_on_does_not_confuse_a_wait() {
    Reasons reasons;
    Tweens tweens;
    const Timeline timeline = tweens->timeline().add(tweens->mark().set_delay(1));
    std::optional<Task> task;
    timeline.on_finished([&] {
        timeline.reverse();
        task.emplace(wait_for(timeline, reasons));
    });
    tweens->update(1);
    CHECK(reasons.empty());
    tweens->update(1);
    CHECK(reasons == Reasons{Reason::Rewound});
}

static void a_child_resumes_at_its_own_end_or_with_its_root() {
    Reasons reasons;
    Tweens tweens;
    const Chain chain = tweens->create().interval(1).interval(1);
    const Task first = wait_for(chain.children().at(0), reasons), second = wait_for(chain.children().at(1), reasons);
    const Task whole = wait_for(chain.children().at(0).root(), reasons);
    tweens->update(1.5);
    CHECK(reasons == Reasons{Reason::Completed});
    chain.kill();
    CHECK((reasons == Reasons{Reason::Completed, Reason::Killed, Reason::Killed}));
}

static void a_restore_strands_no_wait() {
    Reasons reasons;
    Tweens tweens;
    const Animation older = tweens->mark().set_delay(1);
    const Snapshot snapshot = tweens->snapshot();
    const Task survivor = wait_for(older, reasons), dropped = wait_for(tweens->mark().set_delay(1), reasons);
    snapshot.restore();
    CHECK(reasons == Reasons{Reason::Killed});
    tweens->update(1);
    CHECK((reasons == Reasons{Reason::Killed, Reason::Completed}));
}

static void a_destroyed_coroutine_is_left_alone() {
    Reasons reasons;
    Tweens tweens;
    wait_for(tweens->mark(), reasons);
    tweens->update(1);
    CHECK(reasons.empty());
}

int main() {
    every_ending_resumes_once();
    what_has_ended_does_not_suspend();
    every_kind_of_handle_is_awaited();
    a_restarted_timeline_is_awaited_again();
    a_handler_that_goes_on_does_not_confuse_a_wait();
    a_child_resumes_at_its_own_end_or_with_its_root();
    a_restore_strands_no_wait();
    a_destroyed_coroutine_is_left_alone();
    return checks_failed();
}
