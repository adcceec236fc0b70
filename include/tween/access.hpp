// The ways to read and write a value that the library cannot reach in memory.

#ifndef TWEEN_ACCESS_HPP
#define TWEEN_ACCESS_HPP

#include <new>
#include <optional>

#include "context.hpp"
#include "values.hpp"

namespace tween::detail {

template <class T>
struct Unwrapped {
    using type = T;
};
template <class T>
struct Unwrapped<std::optional<T>> {
    using type = T;
};

// The two ways to reach a host's value. `key` is an accessor's, or absent. Both say when the object is gone.

template <class Find, class... K>
struct ByAddress {
    static_assert(std::is_pointer_v<std::invoke_result_t<Find &, K...>>, "a lone lambda returns the value's address");
    using Value = std::remove_pointer_t<std::invoke_result_t<Find &, K...>>;
    Find find;

    std::optional<Value> get(K... key) {
        const Value *address = find(key...);
        return address ? std::optional<Value>(*address) : std::nullopt;
    }

    bool set(const Value &value, K... key) {
        Value *address = find(key...);
        if (address) *address = value;
        return address != nullptr;
    }

    bool set_packed(const void *packed, K... key) {
        Value *address = find(key...);
        if (address) Codec<Value>::unpack(packed, *address);
        return address != nullptr;
    }
};

template <class Get, class Set, class... K>
struct ByFunctions {
    using Value = typename Unwrapped<std::decay_t<std::invoke_result_t<Get &, K...>>>::type;
    Get getter;
    Set setter;

    std::optional<Value> get(K... key) { return getter(key...); }

    bool set(const Value &value, K... key) {
        if constexpr (std::is_same_v<decltype(setter(key..., value)), bool>) {
            return setter(key..., value);
        } else {
            setter(key..., value);
            return true;
        }
    }

    bool set_packed(const void *packed, K... key) { return set(Codec<Value>::unpack(packed), key...); }
};

/// Stores what a getter gave, and returns what a TweenGetter does.
template <class T>
std::int32_t deliver(const std::optional<T> &reading, void *out) {
    if (!reading) return TWEEN_GONE;
    const auto packed = Codec<T>::pack(*reading);
    std::memcpy(out, packed.data(), sizeof packed);
    return Codec<T>::count;
}

/// Sends the values of all the tweens that have one type of way in one batch, through an accessor for that type.
/// Each tween's `user` is its way, or if that is larger, points to it.
template <class Way>
struct Batched {
    static constexpr bool fits = std::is_trivially_copyable_v<Way> && sizeof(Way) <= sizeof(void *);

    /// Returns false, and leaves the target as it is, if it has to do with a setter.
    static bool lend(const Shared &context, const Way &way, TweenTarget &target) {
        const std::uint32_t accessor = context && target.object ? context->accessor_with(get, set_batch) : 0;
        if (!accessor) return false;
        target.kind = TWEEN_TARGET_BATCHED;
        target.accessor = accessor;
        if constexpr (fits) {
            std::memcpy(&target.user, &way, sizeof way);
        } else {
            target.user = new Way(way);
            target.release = [](void *user) noexcept { delete static_cast<Way *>(user); };
        }
        return true;
    }

private:
    template <class Body>
    static void open(std::uint64_t object, void *context, Body &&body) noexcept {
        void *user = reinterpret_cast<void *>(static_cast<std::uintptr_t>(object));
        guard(*static_cast<Context *>(context), [&] {
            if constexpr (fits) {
                alignas(Way) unsigned char bytes[sizeof user];
                std::memcpy(bytes, &user, sizeof user);
                body(*std::launder(reinterpret_cast<Way *>(bytes)));
            } else {
                body(*static_cast<Way *>(user));
            }
        });
    }

    static std::int32_t get(std::uint64_t object, std::uint32_t, void *out, std::uint32_t, void *context) noexcept {
        std::int32_t result = TWEEN_GONE;
        open(object, context, [&](Way &way) { result = deliver(way.get(), out); });
        return result;
    }

    static TweenStatus set_batch(TweenWrite *writes, std::uint32_t count, void *context) noexcept {
        TweenStatus status = TWEEN_OK;
        for (TweenWrite *write = writes; write != writes + count; ++write) {
            open(write->object, context, [&](Way &way) {
                if (way.set_packed(write->value)) return;
                write->gone = 1;
                status = TWEEN_GONE;
            });
        }
        return status;
    }
};

/// Marks a way that runs none of the host's lambdas. A lambda may kill a tween and expect no further write, which a
/// batch cannot promise.
template <class Way>
using Batchable = typename decltype(Way::find)::is_batchable;

template <class T>
struct Variable {
    using is_batchable = void;
    T *address;

    T *operator()() const { return address; }
};

/// One of the two ways, with the lambdas' types erased.
template <class T>
struct Access {
    virtual ~Access() = default;
    virtual std::optional<T> get() = 0;
    virtual bool set(const T &value) = 0;
    virtual bool set_packed(const void *packed) = 0;
    virtual bool lend_batched(const Shared &context, TweenTarget &target) const = 0;
};

template <class Way, class T = typename Way::Value>
struct AccessBy final : Access<T> {
    Way way;

    explicit AccessBy(Way &&moved) : way(std::move(moved)) {}
    std::optional<T> get() override { return way.get(); }
    bool set(const T &value) override { return way.set(value); }

    bool set_packed([[maybe_unused]] const void *packed) override {
        if constexpr (Codec<T>::numeric)
            return way.set_packed(packed);
        else
            return false;
    }

    bool lend_batched([[maybe_unused]] const Shared &context, [[maybe_unused]] TweenTarget &target) const override {
        if constexpr (Codec<T>::numeric && has<Batchable, Way>)
            return Batched<Way>::lend(context, way, target);
        else
            return false;
    }
};

} // namespace tween::detail

#endif
