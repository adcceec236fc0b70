// How a manager is made, and the host functions that it is given.

#ifndef TWEEN_OPTIONS_HPP
#define TWEEN_OPTIONS_HPP

#include "target.hpp"

namespace tween {

/// Where the library gets a manager's memory; by default from the C heap. To refuse, return null or throw.
/// Neither function may call the library. The wrapper's handles and lambdas use operator new.
struct Allocator {
    std::function<void *(std::size_t size, std::size_t alignment)> allocate;
    std::function<void(void *block, std::size_t size, std::size_t alignment)> deallocate;

    /// For a std::pmr::memory_resource, or anything with its two functions. It must outlive the manager.
    template <class Resource>
    static Allocator from(Resource &resource) {
        return {[&resource](std::size_t size, std::size_t alignment) { return resource.allocate(size, alignment); },
                [&resource](void *block, std::size_t size, std::size_t alignment) {
                    resource.deallocate(block, size, alignment);
                }};
    }
};

struct ManagerOptions {
    /// Every new tween ends the older ones on its target, as with Flags::Replace.
    bool replace = false;
    /// See TWEEN_MANAGER_BASELINE_SIMD.
    bool baseline_simd = false;
    /// Receives failures. Without it they go to stderr, as does a message on which it throws.
    std::function<void(Status status, const char *message)> log = nullptr;
    /// Asked about every distinct owner in every update. Calling kill_owner() when one dies is cheaper.
    std::function<bool(Key owner)> owner_alive = nullptr;
    /// The most bytes that the library may hold for the manager; 0 is no limit.
    std::uint64_t memory_budget = 0;
    Allocator allocator{};
};

namespace detail {

/// The `user` of a manager's options.
struct Hooks {
    std::shared_ptr<const Log> log;
    std::function<bool(Key)> owner_alive;
    Allocator allocator;

    /// The result's `user` must be handed to the library.
    static TweenManagerOptions lend(const Shared &context, ManagerOptions options, std::shared_ptr<const Log> log) {
        auto c = sized<TweenManagerOptions>();
        if (options.replace) c.flags |= TWEEN_MANAGER_REPLACE;
        if (options.baseline_simd) c.flags |= TWEEN_MANAGER_BASELINE_SIMD;
        c.memory_budget = options.memory_budget;
        if (log) c.log = log_to;
        if (options.owner_alive) c.owner_alive = ask;
        if (options.allocator.allocate) c.allocate = allocate;
        if (options.allocator.deallocate) c.deallocate = deallocate;
        c.user =
            new Box<Hooks>{context, {std::move(log), std::move(options.owner_alive), std::move(options.allocator)}};
        c.release = Box<Hooks>::release;
        return c;
    }

private:
    static void log_to(TweenStatus status, const char *message, void *user) noexcept {
        static_cast<Box<Hooks> *>(user)->context->report(Status{status}, message);
    }

    static std::uint32_t ask(std::uint64_t owner, void *user) noexcept {
        bool alive = true;
        Box<Hooks>::open(user, [&](Hooks &hooks) { alive = hooks.owner_alive(Key::from_number(owner)); });
        return alive;
    }

    /// An exception counts as a refusal, which the library reports.
    static void *allocate(std::uint64_t size, std::uint64_t alignment, void *user) noexcept {
        const Allocator &own = static_cast<Box<Hooks> *>(user)->payload.allocator;
        void *block = nullptr;
        attempt([&] { block = own.allocate(std::size_t(size), std::size_t(alignment)); }, [](const char *) {});
        return block;
    }

    static void deallocate(void *block, std::uint64_t size, std::uint64_t alignment, void *user) noexcept {
        static_cast<Box<Hooks> *>(user)->payload.allocator.deallocate(block, std::size_t(size), std::size_t(alignment));
    }
};

} // namespace detail
} // namespace tween

#endif
