// What a tween moves: a variable, a property behind lambdas, an accessor's object or an entity's transform.

#ifndef TWEEN_TARGET_HPP
#define TWEEN_TARGET_HPP

#include "access.hpp"

namespace tween {

/// Specialise this to use an engine's entities with move_to(), rotate_to() and scale_to(). Each function gives the
/// address of that part of the local transform, or null once the entity is gone, and is asked at every write:
///
///     static Vector *position(Entity);
///     static Quaternion *rotation(Entity);
///     static Vector *scale(Entity);
///     static tween::Key key(Entity);  // unless Entity is an integer, an enum or a pointer
template <class Entity>
struct EntityTraits {};

namespace detail {
template <class Entity>
using DeclaredKey = decltype(EntityTraits<Entity>::key(std::declval<const Entity &>()));
}

/// Names an owner or an object: an integer, an enum, a pointer, or an entity with EntityTraits.
class Key {
public:
    /// Names nothing, as a null pointer does.
    Key() = default;

    template <class T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T> || std::is_pointer_v<T> ||
                                            detail::has<detail::DeclaredKey, T>,
                                        int> = 0>
    Key(const T &value) {
        if constexpr (detail::has<detail::DeclaredKey, T>)
            number_ = Key(EntityTraits<T>::key(value)).number_;
        else if constexpr (std::is_pointer_v<T>)
            number_ = reinterpret_cast<std::uintptr_t>(value);
        else
            number_ = value == T() ? zero : static_cast<std::uint64_t>(value);
    }

    /// The integer, enum or pointer that the key was made from.
    template <class T>
    T as() const {
        if constexpr (std::is_pointer_v<T>)
            return reinterpret_cast<T>(static_cast<std::uintptr_t>(number_));
        else
            return number_ == zero ? T() : static_cast<T>(number_);
    }

    /// The key as the C API has it.
    std::uint64_t number() const { return number_; }

    static Key from_number(std::uint64_t number) {
        Key key;
        key.number_ = number;
        return key;
    }

    friend bool operator==(Key a, Key b) { return a.number_ == b.number_; }
    friend bool operator!=(Key a, Key b) { return a.number_ != b.number_; }

private:
    /// Stands for 0, which is many engines' first entity but is no owner in C.
    static constexpr std::uint64_t zero = std::uint64_t(1) << 63;

    std::uint64_t number_ = 0;
};

namespace detail {

/// The inside of a Target.
template <class T>
struct Place {
    TweenTarget raw = sized<TweenTarget>();
    /// For TWEEN_TARGET_FUNCTIONS.
    std::shared_ptr<Access<T>> access;
    /// For a plain variable that has to be reached so.
    T *variable = nullptr;
    bool readable = true;
    /// An AngleMode or a ColorMode.
    std::uint32_t mode = 0;

    explicit Place(std::uint32_t kind) {
        raw.kind = kind;
        raw.value_type = Codec<T>::type;
        raw.count = Codec<T>::count;
    }
};

/// Property numbers of the wrapper's own targets, out of the way of the host's.
enum Part : std::uint32_t { variable_part = 0xFFFFFF00, position_part, rotation_part, scale_part };

template <class Way>
Place<typename Way::Value> place_by(Way way) {
    Place<typename Way::Value> place(TWEEN_TARGET_FUNCTIONS);
    place.access = std::make_shared<AccessBy<Way>>(std::move(way));
    place.raw.object = Key(place.access.get()).number();
    return place;
}

} // namespace detail

/// A description of what to move, made by the functions below. Wherever one is taken, so is a plain variable.
/// Its copies are the same target.
template <class T>
class Target {
public:
    /// The variable must stay where it is until its tweens are freed.
    Target(T &variable) : place_(place_at(variable)) {}
    explicit Target(detail::Place<T> place) : place_(std::move(place)) {}

    /// Makes a property() the same target as every other with this object and number, for Flags::Replace, additive
    /// tweens and Manager::kill_target().
    Target identified_by(Key object, std::uint32_t property = 0) const {
        Target target = *this;
        if (place_.access) {
            target.place_.raw.object = object.number();
            target.place_.raw.property = property;
        }
        return target;
    }

    friend detail::Place<T> place_of(const Target &target) { return target.place_; }

private:
    static detail::Place<T> place_at(T &variable) {
        if constexpr (detail::Codec<T>::in_place) {
            detail::Place<T> place(TWEEN_TARGET_MEMORY);
            place.raw.memory = &variable;
            return place;
        } else {
            auto place = detail::place_by(detail::ByAddress<detail::Variable<T>>{{std::addressof(variable)}});
            place.variable = std::addressof(variable);
            place.raw.object = Key(std::addressof(variable)).number();
            place.raw.property = detail::variable_part;
            return place;
        }
    }

    detail::Place<T> place_;
};

namespace detail {

template <class Where, class Plain = std::remove_cv_t<std::remove_reference_t<Where>>>
struct ValueAt {
    static_assert(std::is_lvalue_reference_v<Where> && !std::is_const_v<std::remove_reference_t<Where>> &&
                      !std::is_pointer_v<Plain>,
                  "a target is a variable that can be written (not its address), or a tween::Target");
    using type = Plain;
};
template <class Where, class T>
struct ValueAt<Where, Target<T>> {
    using type = T;
};

/// The type of value in a variable or a Target.
template <class Where>
using ValueOf = typename ValueAt<Where>::type;

template <class Where>
Place<ValueOf<Where>> locate(Where &&where) {
    return place_of(Target<ValueOf<Where>>(where));
}

template <class T>
inline constexpr bool is_floats = std::is_same_v<typename Codec<T>::Scalar, float>;

template <class T>
Target<T> retyped(Place<T> place, std::uint32_t type, std::uint32_t mode) {
    place.raw.value_type = type;
    place.mode = mode;
    return Target<T>(std::move(place));
}

template <class T>
Target<T> angles(Place<T> place, std::uint32_t type, AngleMode mode) {
    static_assert(is_floats<T>, "angles are floats");
    return retyped(std::move(place), type, raw(mode));
}

/// The target of value(): a setter, which cannot be read.
template <class T, class Set>
Place<T> place_of_setter(Set set) {
    auto get = [] { return std::optional<T>(); };
    auto place = place_by(ByFunctions<decltype(get), Set>{get, std::move(set)});
    place.readable = false;
    return place;
}

} // namespace detail

/// A value that may move in memory. `T *find()` gives its address at every write, or null once it is gone.
template <class Find>
auto property(Find find) {
    using Way = detail::ByAddress<Find>;
    return Target<typename Way::Value>(detail::place_by(Way{std::move(find)}));
}

/// A value behind `T get()` and `void set(const T &)`. To say that it is gone, they may return an empty
/// std::optional<T> and false.
template <class Get, class Set>
auto property(Get get, Set set) {
    using Way = detail::ByFunctions<Get, Set>;
    return Target<typename Way::Value>(detail::place_by(Way{std::move(get), std::move(set)}));
}

/// The target as angles, which turn the way `mode` says.
template <class Where>
auto degrees(Where &&where, AngleMode mode = AngleMode::Shortest) {
    return detail::angles(detail::locate(std::forward<Where>(where)), TWEEN_TYPE_DEGREES, mode);
}

template <class Where>
auto radians(Where &&where, AngleMode mode = AngleMode::Shortest) {
    return detail::angles(detail::locate(std::forward<Where>(where)), TWEEN_TYPE_RADIANS, mode);
}

/// The target as an sRGB-encoded colour, mixed the way `mode` says.
template <class Where>
auto color(Where &&where, ColorMode mode = ColorMode::Srgb) {
    using Codec = detail::Codec<detail::ValueOf<Where>>;
    constexpr bool bytes = Codec::type == TWEEN_TYPE_COLOR8;
    static_assert((bytes || Codec::type == TWEEN_TYPE_F32) && (Codec::count == 3 || Codec::count == 4),
                  "a colour is three or four floats or bytes");
    return detail::retyped(detail::locate(std::forward<Where>(where)), bytes ? TWEEN_TYPE_COLOR8 : TWEEN_TYPE_COLOR,
                           detail::raw(mode));
}

/// The target as a rotation, which is slerped.
template <class Where>
auto quaternion(Where &&where) {
    using T = detail::ValueOf<Where>;
    static_assert(detail::is_floats<T> && detail::Codec<T>::count == 4, "a quaternion is four floats");
    return detail::retyped(detail::locate(std::forward<Where>(where)), TWEEN_TYPE_QUATERNION, 0);
}

/// A clock's scale. Put its tween on another clock, such as the wall clock.
inline Target<double> clock_scale_of(Clock clock) {
    detail::Place<double> place(TWEEN_TARGET_CLOCK_SCALE);
    place.raw.object = detail::raw(clock);
    return Target<double>(place);
}

/// The playhead of a root, given as any handle. A tween of it pauses that root and seeks it, with its events.
template <class Root>
Target<double> playhead_of(const Root &root) {
    detail::Place<double> place(TWEEN_TARGET_PLAYHEAD);
    place.raw.object = root.id();
    return Target<double>(place);
}

/// One property of many objects, named by keys of type K. The library hands over an update's values in one batch.
/// Made by Manager::add_accessor().
template <class K, class T>
class Accessor {
public:
    Accessor() = default;
    /// From tween_manager_add_accessor()'s number.
    explicit Accessor(std::uint32_t number, std::uint32_t property = 0) : number_(number), property_(property) {}

    Target<T> operator()(K key) const {
        static_assert(detail::Codec<T>::numeric, "an accessor needs a type made of numbers");
        detail::Place<T> place(TWEEN_TARGET_ACCESSOR);
        place.raw.accessor = number_;
        place.raw.object = Key(key).number();
        place.raw.property = property_;
        return Target<T>(place);
    }

private:
    std::uint32_t number_ = 0, property_ = 0;
};

namespace detail {

template <class K, class Way>
Accessor<K, typename Way::Value> add_accessor(const Shared &context, Way way) {
    using Boxed = Box<Way>;
    auto accessor = sized<TweenAccessor>();
    accessor.get = [](std::uint64_t object, std::uint32_t, void *out, std::uint32_t, void *user) noexcept {
        std::int32_t result = TWEEN_GONE;
        Boxed::open(user, [&](Way &own) { result = deliver(own.get(Key::from_number(object).as<K>()), out); });
        return result;
    };
    accessor.set_batch = [](TweenWrite *writes, std::uint32_t count, void *user) noexcept {
        TweenStatus status = TWEEN_OK;
        for (TweenWrite *write = writes; write != writes + count; ++write) {
            Boxed::open(user, [&](Way &own) {
                if (own.set_packed(write->value, Key::from_number(write->object).as<K>())) return;
                write->gone = 1;
                status = TWEEN_GONE;
            });
        }
        return status;
    };
    accessor.user = new Boxed{context, std::move(way)};
    accessor.release = Boxed::release;
    return Accessor<K, typename Way::Value>(tween_manager_add_accessor(manager_of(context), &accessor));
}

template <class Entity>
using PositionOf = std::remove_pointer_t<decltype(EntityTraits<Entity>::position(std::declval<Entity &>()))>;
template <class Entity>
using RotationOf = std::remove_pointer_t<decltype(EntityTraits<Entity>::rotation(std::declval<Entity &>()))>;
template <class Entity>
using ScaleOf = std::remove_pointer_t<decltype(EntityTraits<Entity>::scale(std::declval<Entity &>()))>;

template <class Entity, Part part>
struct EntityPart {
    using is_batchable = void;
    Entity entity;

    auto operator()() {
        if constexpr (part == position_part)
            return EntityTraits<Entity>::position(entity);
        else if constexpr (part == rotation_part)
            return EntityTraits<Entity>::rotation(entity);
        else
            return EntityTraits<Entity>::scale(entity);
    }
};

template <Part part, class Entity>
auto part_of(const Entity &entity) {
    return property(EntityPart<Entity, part>{entity}).identified_by(entity, part);
}

} // namespace detail

/// The parts of an entity's local transform. See EntityTraits.
template <class Entity>
Target<detail::PositionOf<Entity>> position_of(Entity entity) {
    return detail::part_of<detail::position_part>(entity);
}

template <class Entity>
Target<detail::RotationOf<Entity>> rotation_of(Entity entity) {
    return quaternion(detail::part_of<detail::rotation_part>(entity));
}

template <class Entity>
Target<detail::ScaleOf<Entity>> scale_of(Entity entity) {
    return detail::part_of<detail::scale_part>(entity);
}

} // namespace tween

#endif
