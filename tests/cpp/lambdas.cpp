// Lambdas are freed exactly once, and what they throw reaches the caller.

#include <stdexcept>

#include "fixture.hpp"

/// A move-only capture that counts its destruction.
static auto token(int &freed) {
    const auto count = [](int *counter) { ++*counter; };
    return std::unique_ptr<int, decltype(count)>(&freed, count);
}

/// Hands over seven lambdas.
static Chain with_lambdas(Manager &tweens, int &freed, double duration) {
    const auto target = property([own = token(freed)] { return 0.f; }, [own = token(freed)](float) {});
    return tweens.create()
        .value(0.f, 1.f, duration, [own = token(freed)](float) {})
        .ease(Curve::function([own = token(freed)](double t) { return t; }))
        .add(tweens.to(target, 1, duration).path([own = token(freed)](float, float end, double) { return end; }))
        .call([own = token(freed)] {})
        .on_finished([own = token(freed)] {});
}

static void freed_once_however_it_ends() {
    const std::function<void(Tweens &, const Chain &)> endings[] = {
        [](Tweens &tweens, const Chain &) { tweens->update(9); },
        [](Tweens &, const Chain &chain) { chain.kill(); },
        [](Tweens &tweens, const Chain &) { tweens.manager.reset(); },
    };
    for (const auto &end : endings) {
        int freed = 0;
        {
            Tweens tweens;
            const Chain chain = with_lambdas(*tweens.manager, freed, 1);
            tweens->update(0.5);
            CHECK_INT(freed, 0);
            end(tweens, chain);
            CHECK_INT(freed, 7);
        }
        CHECK_INT(freed, 7);
    }
}

static void freed_once_when_refused_or_shared() {
    int freed = 0;
    Tweens tweens;
    with_lambdas(*tweens.manager, freed, -1).kill();
    CHECK(freed == 7 && tweens.logged(Status::Range) && tweens.logged(Status::Range));
    Chain().call([own = token(freed)] {}).on_finished([own = token(freed)] {});
    CHECK_INT(freed, 9);

    freed = 0;
    const Chain chain = with_lambdas(*tweens.manager, freed, 1);
    Snapshot snapshot = tweens->snapshot();
    chain.kill();
    CHECK_INT(freed, 0);
    snapshot = Snapshot();
    CHECK_INT(freed, 7);

    tweens->add_accessor<int>([own = token(freed)](int) -> float * { return nullptr; });
    tweens.manager.reset();
    CHECK_INT(freed, 8);
}

static void a_lambda_may_destroy_what_runs_it() {
    int freed = 0;
    Tweens tweens;
    auto timeline = std::make_unique<Timeline>(tweens->timeline());
    timeline->call([&, own = token(freed)] {
        timeline.reset();
        CHECK_INT(*own, 0);
    });
    timeline->complete();
    CHECK_INT(freed, 1);

    tweens->call([&, own = token(freed)] { tweens.manager.reset(); });
    tweens->update(0);
    CHECK_INT(freed, 2);
}

#if defined(__cpp_exceptions)

template <class Action>
static std::string thrown_by(Action action) {
    try {
        action();
    } catch (const std::runtime_error &error) {
        return error.what();
    }
    return "nothing";
}

template <class Result = void>
static auto thrower(const char *what) {
    return [what](auto...) -> Result { throw std::runtime_error(what); };
}

static void every_kind_of_lambda_throws_out_of_the_update() {
    static float x = 0;
    const std::function<void(Manager &)> starts[] = {
        [](Manager &m) { m.call(thrower("it")); },
        [](Manager &m) { m.mark().on_finished(thrower("it")); },
        [](Manager &m) { m.value(0.f, 1.f, 1, thrower("it")); },
        [](Manager &m) { m.value(0.L, 1.L, 1, thrower("it")); },
        [](Manager &m) { m.to(property(thrower<float *>("it")), 1, 1); },
        [](Manager &m) { m.to(x, 1, 1).ease(Curve::function(thrower<double>("it"))); },
        [](Manager &m) { m.to(x, 1, 1).path(thrower<float>("it")); },
        [](Manager &m) { m.from_to(m.add_accessor<int>([](int) { return x; }, thrower("it"))(1), 0, 1, 1); },
        [](Manager &m) { m.create_for(1).interval(1); },
    };
    for (const auto &start : starts) {
        ManagerOptions options;
        options.owner_alive = thrower<bool>("it");
        Linear tweens(options);
        float other = 0;
        start(*tweens.manager);
        tweens->to(other, 1, 1);
        CHECK(thrown_by([&] { tweens->update(0.5); }) == "it");
        CHECK_EXACT(other, 0.5);
        // A lambda may run more than once in an update.
        while (tweens.logged(Status::Exception, "it")) continue;
        tweens->kill_all();
        CHECK(tweens->update(0.5) == Status::Ok);
    }
}

static void exceptions_leave_through_the_call_that_caused_them() {
    Tweens tweens;
    const Animation killed = tweens->mark(Flags::Paused).on(EventKind::Finished, thrower("kill"));
    CHECK(thrown_by([&] { killed.kill(); }) == "kill");

    bool unharmed = false;
    tweens->call(thrower("first"));
    tweens->call([&] {
        tweens->mark().kill();
        unharmed = true;
    });
    tweens->call(thrower("second"));
    CHECK(thrown_by([&] { tweens->update(0); }) == "first");
    CHECK(unharmed && tweens.logged(Status::Exception, "second"));

    Tweens inner;
    inner->call(thrower("inner"));
    tweens->call([&] { inner->update(0); });
    CHECK(thrown_by([&] { tweens->update(0); }) == "inner");
}

static void each_thread_gets_its_own() {
    Tweens tweens;
    std::string other;
    const Animation victim = tweens->mark(Flags::Paused).on(EventKind::Finished, thrower("other"));
    tweens->call([&] { std::thread([&] { other = thrown_by([&] { victim.kill(); }); }).join(); });
    CHECK(thrown_by([&] { tweens->update(0); }) == "nothing");
    CHECK(other == "other");
}

static void what_cannot_be_rethrown_is_logged() {
    Tweens tweens;
    tweens->call(thrower("from C"));
    tween_manager_update(tweens->id(), 0);
    CHECK(tweens.logged(Status::Exception, "from C"));
    { const Scoped guard = tweens->mark().on(EventKind::Finished, thrower("scoped")); }
    CHECK(tweens.logged(Status::Exception, "scoped"));
    tweens->mark().on(EventKind::Finished, [] { throw 7; });
    tweens.manager.reset();
    CHECK(tweens.logged(Status::Exception, "not a std::exception"));
}

#endif

int main() {
    freed_once_however_it_ends();
    freed_once_when_refused_or_shared();
    a_lambda_may_destroy_what_runs_it();
#if defined(__cpp_exceptions)
    every_kind_of_lambda_throws_out_of_the_update();
    exceptions_leave_through_the_call_that_caused_them();
    each_thread_gets_its_own();
    what_cannot_be_rethrown_is_logged();
#endif
    return checks_failed();
}
