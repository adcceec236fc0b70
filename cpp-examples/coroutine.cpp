// C++20: a script that waits for animations, and learns why each one ended.

#include <coroutine>
#include <cstdio>
#include <tween.hpp>

// Any coroutine type will do. This one starts at once and frees itself.
struct Script {
    struct promise_type {
        Script get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
};

struct Guard {
    float x = 0;
    int rounds = 0;
    bool on_duty = true;
};

static Script patrol(tween::Manager &tweens, Guard &guard) {
    for (;; ++guard.rounds) {
        const tween::Reason reason = co_await tweens.create_for(&guard).to(guard.x, 10, 1).to(guard.x, 0, 1);
        if (reason != tween::Reason::Completed) break;
    }
    guard.on_duty = false;
}

int main() {
    Guard guard;
    tween::Manager tweens;
    patrol(tweens, guard);
    for (int frame = 0; frame < 5 * 60; ++frame) tweens.update(1.0 / 60);
    tweens.kill_owner(&guard);
    std::printf("relieved after %d rounds\n", guard.rounds);
    return !(guard.rounds == 2 && !guard.on_duty);
}
