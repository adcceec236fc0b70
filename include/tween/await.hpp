// C++20: `co_await animation` suspends any coroutine until the animation's run ends, and gives the Reason.
// A child resumes it at its own end. To wait for all that it is in, await its root().

#ifndef TWEEN_AWAIT_HPP
#define TWEEN_AWAIT_HPP

#include "animation.hpp"

#if defined(__cpp_impl_coroutine) && __has_include(<coroutine>)
#include <atomic>
#include <coroutine>

namespace tween::detail {

class Awaiter {
public:
    explicit Awaiter(const Handle &animation) : wait_(std::make_shared<Wait>(animation)) {}
    Awaiter(Awaiter &&) = default;

    /// The coroutine may be destroyed while it waits.
    ~Awaiter() {
        if (wait_) wait_->stage = Stage::Over;
    }

    bool await_ready() const {
        if (wait_->animation.is_running()) return false;
        wait_->reason = wait_->ended_for(Reason::None);
        return true;
    }

    bool await_suspend(std::coroutine_handle<> coroutine) const {
        const auto wait = wait_;
        wait->coroutine = coroutine;
        subscribe(wait, Reason::None);
        // Another thread may have ended the animation meanwhile.
        Stage expected = Stage::Subscribing;
        return wait->stage.compare_exchange_strong(expected, Stage::Suspended);
    }

    Reason await_resume() const { return wait_->reason; }

private:
    enum class Stage { Subscribing, Suspended, Over };

    struct Wait {
        Animation animation;
        std::coroutine_handle<> coroutine;
        std::atomic<Stage> stage{Stage::Subscribing};
        std::atomic<bool> claimed{false};
        Reason reason = Reason::None;

        explicit Wait(const Handle &awaited) : animation(awaited) {}

        Reason ended_for(Reason otherwise) const {
            const auto facts = animation.info();
            return facts ? facts->reason : otherwise;
        }

        void end(Reason why) {
            if (claimed.exchange(true)) return;
            reason = why;
            if (stage.exchange(Stage::Over) == Stage::Suspended) coroutine.resume();
        }
    };

    using Boxed = Box<std::shared_ptr<Wait>>;

    static void subscribe(const std::shared_ptr<Wait> &wait, Reason if_gone) {
        const Animation &animation = wait->animation;
        // A child's own end comes before the FINISHED of its root.
        const bool is_child = animation.info().value_or(Info{}).parent != 0;
        const std::uint32_t events = TWEEN_EVENT_FINISHED | (is_child ? TWEEN_EVENT_COMPLETE : 0);
        tween_add_callback(animation.id(), events, hear, new Boxed{context_of(animation), wait}, release);
        if (!animation.is_running()) wait->end(wait->ended_for(if_gone));
    }

    static void hear(const TweenEvent *event, void *user) noexcept {
        const Reason why = event->kind == TWEEN_EVENT_COMPLETE ? Reason::Completed : Reason{event->reason};
        Boxed::open(user, [&](std::shared_ptr<Wait> &wait) { wait->end(why); });
    }

    /// Restoring a snapshot drops later callbacks without an event: with their animation, or from one that goes on.
    static void release(void *user) noexcept {
        Boxed::open(user, [](std::shared_ptr<Wait> &wait) {
            if (wait->stage != Stage::Suspended) return;
            if (wait->animation.is_running())
                subscribe(wait, Reason::Killed);
            else
                wait->end(wait->ended_for(Reason::Killed));
        });
        Boxed::release(user);
    }

    std::shared_ptr<Wait> wait_;
};

/// Found for every kind of handle, through their base class.
inline Awaiter operator co_await(const Handle &animation) { return Awaiter(animation); }

} // namespace tween::detail

#endif
#endif
