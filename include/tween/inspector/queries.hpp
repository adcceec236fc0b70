// What the inspector asks of the C API. Everything in tween::inspector may change.

#ifndef TWEEN_INSPECTOR_QUERIES_HPP
#define TWEEN_INSPECTOR_QUERIES_HPP

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <optional>

#include "../buffers.hpp"

namespace tween::inspector {

using detail::sized;

template <class... Arguments>
std::string format(const char *pattern, Arguments... arguments) {
    char text[128];
    std::snprintf(text, sizeof text, pattern, arguments...);
    return text;
}

inline std::optional<TweenInfo> info_of(TweenId id) {
    auto info = sized<TweenInfo>();
    return tween_get_info(id, &info) == TWEEN_OK ? std::optional(info) : std::nullopt;
}

inline TweenId root_of(TweenId id) {
    const TweenId parent = info_of(id).value_or(TweenInfo{}).parent;
    return parent ? root_of(parent) : id;
}

inline bool is(TweenId id, std::uint32_t kind) {
    const auto info = info_of(id);
    return info && info->kind == kind;
}

inline std::vector<TweenId> children_of(TweenId id) {
    return is(id, TWEEN_KIND_TIMELINE) ? detail::handles(tween_timeline_get_children, id) : std::vector<TweenId>();
}

inline TweenTarget target_of(TweenId tween) {
    auto target = sized<TweenTarget>();
    tween_get_target(tween, &target);
    return target;
}

/// They are in the order in which they write.
inline std::vector<TweenId> on_same_target(TweenManager manager, TweenId tween) {
    const TweenTarget target = target_of(tween);
    auto filter = sized<TweenFilter>();
    filter.target = &target;
    return target.kind == TWEEN_TARGET_VALUE ? std::vector<TweenId>()
                                             : detail::handles(tween_manager_find, manager, &filter);
}

inline bool is_stopped(TweenManager manager, TweenClock clock) {
    auto info = sized<TweenClockInfo>();
    return clock && tween_clock_get_info(manager, clock, &info) == TWEEN_OK &&
           (info.paused || is_stopped(manager, info.parent));
}

/// Whether an animation is a tween that replaces its target's value in every update.
inline bool overwrites(TweenManager manager, TweenId id) {
    const auto info = info_of(id);
    return info && info->kind == TWEEN_KIND_TWEEN && info->state == TWEEN_STATE_PLAYING &&
           !(info->flags & TWEEN_FLAG_ADDITIVE) && !is_stopped(manager, info->clock);
}

/// Its name, or else its kind, with its owner and its tag.
inline std::string title_of(TweenId id) {
    static const char *const kinds[] = {"tween", "timeline", "call", "mark", "hold", "signal"};
    const TweenInfo info = info_of(id).value_or(TweenInfo{});
    std::string title = detail::stored(tween_get_name, id);
    if (title.empty()) title = info.kind < std::size(kinds) ? kinds[info.kind] : "animation";
    if (info.owner) title += " owner=" + std::to_string(info.owner);
    if (info.tag) title += " tag=" + std::to_string(info.tag);
    return title;
}

/// Created clocks have no names, so they are numbered in their order.
inline std::string clock_name(TweenManager manager, TweenClock clock) {
    static const char *const built_in[] = {"no clock", "simulation", "wall"};
    if (clock < std::size(built_in)) return built_in[clock];
    const auto clocks = detail::handles(tween_manager_get_clocks, manager);
    return "clock " + std::to_string(std::find(clocks.begin(), clocks.end(), clock) - clocks.begin() - 1);
}

inline std::string describe(const TweenTarget &target) {
    static const char *const types[] = {"float",   "double",  "int32",  "int64",       "quaternion",
                                        "degrees", "radians", "colour", "8-bit colour"};
    const std::string type = format("%u x %s", target.count, types[target.value_type % std::size(types)]);
    if (target.kind == TWEEN_TARGET_MEMORY) return type + format(" at %p", target.memory);
    if (target.kind == TWEEN_TARGET_VALUE) return type + ", written nowhere";
    if (target.kind == TWEEN_TARGET_CLOCK_SCALE) return "a clock's scale";
    if (target.kind == TWEEN_TARGET_PLAYHEAD) return "another root's playhead";
    return type + format(", property %u of object ", target.property) + std::to_string(target.object);
}

/// Room for a value of any type.
struct Value {
    std::uint64_t words[TWEEN_MAX_COMPONENTS];

    double component(const TweenTarget &target, std::uint32_t index) const {
        const auto read = [&](auto number) {
            std::memcpy(&number, reinterpret_cast<const char *>(words) + index * sizeof number, sizeof number);
            return double(number);
        };
        return target.value_type == TWEEN_TYPE_F64      ? read(double())
               : target.value_type == TWEEN_TYPE_I32    ? read(std::int32_t())
               : target.value_type == TWEEN_TYPE_I64    ? read(std::int64_t())
               : target.value_type == TWEEN_TYPE_COLOR8 ? read(std::uint8_t())
                                                        : read(float());
    }

    std::string text(const TweenTarget &target) const {
        std::string parts;
        for (std::uint32_t index = 0; index < target.count; ++index)
            parts += format("%s%.5g", index ? ", " : "", component(target, index));
        return target.count > 1 ? '(' + parts + ')' : parts;
    }
};

} // namespace tween::inspector

#endif
