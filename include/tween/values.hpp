// How a C++ type becomes one of the library's values.

#ifndef TWEEN_VALUES_HPP
#define TWEEN_VALUES_HPP

#include <array>
#include <cstddef>
#include <cstring>
#include <limits>
#include <utility>

#include "types.hpp"

namespace tween {

/// Specialise this for a type that is not recognised, or is recognised wrongly. Either derive from Components or
/// QuaternionComponents, or define `static T lerp(const T &from, const T &to, double t)`.
template <class T>
struct ValueTraits {};

/// The type starts with `Count` of `Scalar`: float, double, int32_t, int64_t, or uint8_t for a colour.
template <class Scalar, std::size_t Count>
struct Components {
    using scalar = Scalar;
    static constexpr std::size_t count = Count;
    static constexpr bool is_quaternion = false;
};

/// The type starts with the four floats of a rotation.
struct QuaternionComponents : Components<float, 4> {
    static constexpr bool is_quaternion = true;
};

namespace detail {

template <class T>
using DeclaredScalar = typename ValueTraits<T>::scalar;
template <class T>
using DeclaredLerp = decltype(ValueTraits<T>::lerp(std::declval<const T &>(), std::declval<const T &>(), 0.f));
template <class T>
using FoundLerp = decltype(T(lerp(std::declval<const T &>(), std::declval<const T &>(), 0.f)));
template <class T, class Factor>
using Operators =
    decltype(T(std::declval<const T &>() + (std::declval<const T &>() - std::declval<const T &>()) * Factor()));
template <class T>
using FoundConjugate = decltype(conjugate(std::declval<const T &>()));
template <class T>
using MemberConjugate = decltype(std::declval<T &>().conjugate());
template <class T>
using MemberW = decltype(T::w);

/// Converts to `Scalar` and to nothing else, so it initialises only members of that very type.
template <class Scalar, std::size_t>
struct Exactly {
    template <class To, std::enable_if_t<std::is_same_v<To, Scalar>, int> = 0>
    operator To() const;
};

#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
template <class T, class Scalar, std::size_t... Index>
auto fill(std::index_sequence<Index...>) -> decltype(void(T{Exactly<Scalar, Index>()...}));
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif

template <class T, class Scalar>
using Filled = decltype(fill<T, Scalar>(std::make_index_sequence<sizeof(T) / sizeof(Scalar)>()));

template <class T, class Scalar, class... Members>
using MadeOf =
    std::enable_if_t<(std::is_same_v<Members, Scalar> && ...) && sizeof(T) == sizeof...(Members) * sizeof(Scalar)>;
template <class T, class Scalar>
using Xy = MadeOf<T, Scalar, decltype(T::x), decltype(T::y)>;
template <class T, class Scalar>
using Xyz = MadeOf<T, Scalar, decltype(T::x), decltype(T::y), decltype(T::z)>;
template <class T, class Scalar>
using Xyzw = MadeOf<T, Scalar, decltype(T::x), decltype(T::y), decltype(T::z), decltype(T::w)>;
template <class T, class Scalar>
using Rgb = MadeOf<T, Scalar, decltype(T::r), decltype(T::g), decltype(T::b)>;
template <class T, class Scalar>
using Rgba = MadeOf<T, Scalar, decltype(T::r), decltype(T::g), decltype(T::b), decltype(T::a)>;

/// Whether every byte of T is known to belong to a `Scalar`.
template <class T, class Scalar>
constexpr bool consists_of() {
    constexpr std::size_t count = sizeof(T) / sizeof(Scalar);
    if constexpr (!std::is_trivially_copyable_v<T> || sizeof(T) % sizeof(Scalar) != 0 || count > TWEEN_MAX_COMPONENTS)
        return false;
    else if constexpr (sizeof(Scalar) == 1 && count != 3 && count != 4)
        return false;
    else if constexpr (std::is_arithmetic_v<std::remove_all_extents_t<T>>)
        return std::is_same_v<std::remove_all_extents_t<T>, Scalar>;
    else if constexpr (std::is_aggregate_v<T>)
        return has<Filled, T, Scalar>;
    else
        return has<Xy, T, Scalar> || has<Xyz, T, Scalar> || has<Xyzw, T, Scalar> || has<Rgb, T, Scalar> ||
               has<Rgba, T, Scalar>;
}

/// The Components that T consists of, among these scalars; with a count of 0 if there are none.
template <class T, class Scalar, class... Others>
constexpr auto recognise() {
    if constexpr (consists_of<T, Scalar>()) {
        if constexpr (has<Xyzw, T, float> && (has<FoundConjugate, T> || has<MemberConjugate, T>))
            return QuaternionComponents();
        else
            return Components<Scalar, sizeof(T) / sizeof(Scalar)>();
    } else if constexpr (sizeof...(Others) > 0) {
        return recognise<T, Others...>();
    } else {
        return Components<double, 0>();
    }
}

template <class T>
constexpr auto layout() {
    if constexpr (has<DeclaredScalar, T>)
        return ValueTraits<T>();
    else if constexpr (has<DeclaredLerp, T>)
        return Components<double, 0>();
    else
        return recognise<T, float, double, int, long, long long, std::uint8_t>();
}

/// Converts between T and the library's components.
template <class T>
struct Codec {
    using Layout = decltype(layout<T>());

    /// The library can work on T's own bytes.
    static constexpr bool in_place = Layout::count > 0;
    /// An integer of another width or sign, which travels as an int64_t.
    static constexpr bool widened = !in_place && std::is_integral_v<T> && !has<DeclaredLerp, T>;
    /// The library computes the value. Otherwise it computes only the progress, and the wrapper mixes.
    static constexpr bool numeric = in_place || widened;

    using Scalar = std::conditional_t<widened, std::int64_t, typename Layout::scalar>;
    static constexpr std::uint32_t count = in_place ? Layout::count : 1;
    using Packed = std::array<Scalar, count>;

    static_assert(!in_place || (std::is_trivially_copyable_v<T> && sizeof(Packed) <= sizeof(T)),
                  "a type with tween::Components is trivially copyable and holds them all");
    static_assert(is_one_of<Scalar, float, double, int, long, long long, std::uint8_t>,
                  "tween::Components are float, double, int32_t, int64_t or uint8_t");

    static constexpr std::uint32_t type = Layout::is_quaternion            ? TWEEN_TYPE_QUATERNION
                                          : std::is_same_v<Scalar, float>  ? TWEEN_TYPE_F32
                                          : std::is_same_v<Scalar, double> ? TWEEN_TYPE_F64
                                          : sizeof(Scalar) == 1            ? TWEEN_TYPE_COLOR8
                                          : sizeof(Scalar) == 4            ? TWEEN_TYPE_I32
                                                                           : TWEEN_TYPE_I64;

    static Packed pack(const T &value) {
        static_assert(numeric, "this needs a type made of numbers, not one that is only lerped");
        Packed packed;
        if constexpr (widened)
            packed[0] = value > 0 && static_cast<std::uint64_t>(value) > INT64_MAX ? INT64_MAX : Scalar(value);
        else
            std::memcpy(packed.data(), &value, sizeof packed);
        return packed;
    }

    /// Leaves whatever follows the components as it is.
    static void unpack(const void *packed, T &value) {
        static_assert(numeric, "this needs a type made of numbers, not one that is only lerped");
        if constexpr (widened) {
            constexpr auto low = static_cast<Scalar>((std::numeric_limits<T>::min)());
            const Scalar high = pack((std::numeric_limits<T>::max)())[0];
            Scalar wide;
            std::memcpy(&wide, packed, sizeof wide);
            value = static_cast<T>(wide < low ? low : wide > high ? high : wide);
        } else {
            std::memcpy(static_cast<void *>(&value), packed, sizeof(Packed));
        }
    }

    static auto unpack(const void *packed) {
        T value{};
        unpack(packed, value);
        return value;
    }
};

/// The point `t` of the way between two values that are not made of numbers. The ends are exact.
template <class T>
T mix(const T &from, const T &to, double t) {
    if (t == 0) return from;
    if (t == 1) return to;
        // The host's function may take a float.
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#endif
    if constexpr (has<DeclaredLerp, T>) {
        return ValueTraits<T>::lerp(from, to, t);
    } else if constexpr (has<FoundLerp, T>) {
        return T(lerp(from, to, static_cast<float>(t)));
    } else if constexpr (has<Operators, T, double>) {
        return T(from + (to - from) * t);
    } else {
        static_assert(has<Operators, T, float>, "to tween this type, give it lerp(a, b, t), or + - and * by a number, "
                                                "or specialise tween::ValueTraits");
        return T(from + (to - from) * static_cast<float>(t));
    }
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
}

/// Whether mix() cuts its `t` to a float, so that the library need compute no more.
template <class T>
constexpr bool mixes_by_float() {
    return !has<DeclaredLerp, T> && (has<FoundLerp, T> || !has<Operators, T, double>);
}

/// Whether a quaternion is stored as w, x, y, z. Slerp does not care, but composing rotations does.
template <class T>
bool has_w_first([[maybe_unused]] const T &value) {
    if constexpr (has<MemberW, T>)
        return static_cast<const void *>(&value.w) == static_cast<const void *>(&value);
    else
        return false;
}

} // namespace detail
} // namespace tween

#endif
