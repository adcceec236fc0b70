// The boundary: lending lambdas to the library, and carrying their exceptions around it.

#ifndef TWEEN_CONTEXT_HPP
#define TWEEN_CONTEXT_HPP

#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "types.hpp"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TWEEN_DETAIL_EXCEPTIONS 1
#else
#define TWEEN_DETAIL_EXCEPTIONS 0
#endif

namespace tween::detail {

using Log = std::function<void(Status, const char *)>;

/// A call into the library that is in progress, and will rethrow.
struct Frame {
    std::thread::id thread;
    std::exception_ptr exception;
    Frame *older;
};

/// What a manager's handles and lambdas share. It is not thread-local, since a lambda and the update that runs it
/// may be in different shared objects, each of which would have its own copy.
class Context {
public:
    TweenManager manager = 0;
    bool is_borrowed = false;
    /// Weak, because a log that captures a handle would otherwise own itself.
    std::weak_ptr<const Log> log;

    void report(Status status, const char *message) const noexcept {
        if (const auto sink = log.lock()) {
#if TWEEN_DETAIL_EXCEPTIONS
            try {
                return (*sink)(status, message);
            } catch (...) {
                std::fputs("libtween: the log threw an exception on this message:\n", stderr);
            }
#else
            return (*sink)(status, message);
#endif
        }
        std::fprintf(stderr, "libtween: %s: %s\n", status_name(status), message);
    }

    /// The number of an accessor with these functions, which is added on first use with this as its `user`.
    /// It is 0 for a borrowed manager, since each view of that would add its own.
    std::uint32_t accessor_with(TweenGetter get, TweenBatchSetter set_batch) {
        if (is_borrowed) return 0;
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            for (const Known &known : accessors_)
                if (known.get == get && known.set_batch == set_batch) return known.number;
        }
        auto accessor = sized<TweenAccessor>();
        accessor.get = get;
        accessor.set_batch = set_batch;
        accessor.user = this;
        const std::uint32_t number = tween_manager_add_accessor(manager, &accessor);
        const std::lock_guard<std::mutex> lock(mutex_);
        if (number) accessors_.push_back({get, set_batch, number});
        return number;
    }

    void enter(Frame &frame) {
        const std::lock_guard<std::mutex> lock(mutex_);
        frame.older = std::exchange(newest_, &frame);
    }

    void leave(Frame &frame) {
        const std::lock_guard<std::mutex> lock(mutex_);
        Frame **link = &newest_;
        while (*link != &frame) link = &(*link)->older;
        *link = frame.older;
    }

    /// Hands the exception being handled to this thread's innermost call. If that has one already, or the library
    /// was entered from C, the log gets `what` instead.
    void keep_exception(const char *what) noexcept {
        {
            const std::lock_guard<std::mutex> lock(mutex_);
            Frame *frame = newest_;
            while (frame && frame->thread != std::this_thread::get_id()) frame = frame->older;
            if (frame && !frame->exception) {
                frame->exception = std::current_exception();
                return;
            }
        }
        report(Status::Exception, what);
    }

private:
    struct Known {
        TweenGetter get;
        TweenBatchSetter set_batch;
        std::uint32_t number;
    };

    std::mutex mutex_;
    std::vector<Known> accessors_;
    Frame *newest_ = nullptr;
};

/// Null in an empty handle and in a manager that was moved from.
using Shared = std::shared_ptr<Context>;

inline TweenManager manager_of(const Shared &context) { return context ? context->manager : 0; }

/// Runs `body`, passing what() of anything that it throws to `caught`, from inside the handler.
template <class Body, class Caught>
void attempt(Body &&body, [[maybe_unused]] Caught &&caught) noexcept {
#if TWEEN_DETAIL_EXCEPTIONS
    try {
        body();
    } catch (const std::exception &exception) {
        caught(exception.what());
    } catch (...) {
        caught("a lambda threw something that is not a std::exception");
    }
#else
    body();
#endif
}

/// Runs host code on behalf of the library.
template <class Body>
void guard(Context &context, Body &&body) noexcept {
    attempt(body, [&](const char *what) { context.keep_exception(what); });
}

/// Makes a call that can run lambdas, and rethrows the first exception of theirs.
/// `context` is a copy because a lambda may destroy the object that the call was made on.
template <class Function, class... Arguments>
Status drive([[maybe_unused]] Shared context, Function function, Arguments... arguments) {
#if TWEEN_DETAIL_EXCEPTIONS
    if (context) {
        Frame frame{std::this_thread::get_id(), nullptr, nullptr};
        context->enter(frame);
        const Status status{function(arguments...)};
        context->leave(frame);
        if (frame.exception) std::rethrow_exception(frame.exception);
        return status;
    }
#endif
    return Status{function(arguments...)};
}

/// drive() for destructors, which log what they cannot throw.
inline void dispose(Shared context, TweenStatus (*function)(std::uint64_t), std::uint64_t handle) noexcept {
    if (!context || !handle) return;
    attempt([&] { drive(context, function, handle); },
            [&](const char *what) { context->report(Status::Exception, what); });
}

/// The `user` of a host function.
template <class Payload>
struct Box {
    Shared context;
    Payload payload;

    static void release(void *user) noexcept { delete static_cast<Box *>(user); }

    /// Runs `body` on the payload of `user`, guarded.
    template <class Body>
    static void open(void *user, Body &&body) noexcept {
        Box &box = *static_cast<Box *>(user);
        guard(*box.context, [&] { body(box.payload); });
    }
};

/// An event callback, which takes an Event or nothing.
template <class Function>
struct Callback : Box<Function> {
    static_assert(std::is_invocable_v<Function &, const Event &> || std::is_invocable_v<Function &>,
                  "a callback takes a const tween::Event & or nothing");

    static void *make(const Shared &context, Function &&function) {
        return new Box<Function>{context, std::move(function)};
    }

    static void run(const TweenEvent *event, void *user) noexcept {
        Box<Function>::open(user, [&](Function &function) {
            if constexpr (std::is_invocable_v<Function &, const Event &>)
                function(typed(*event));
            else
                function();
        });
    }
};

} // namespace tween::detail

#endif
