// The C API's structs and output buffers, as C++ values.

#ifndef TWEEN_BUFFERS_HPP
#define TWEEN_BUFFERS_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../tween.h"

namespace tween {

struct Label {
    std::string name;
    double time;
};

namespace detail {

/// A zeroed C struct with its `size` set.
template <class Struct>
Struct sized() {
    Struct result{};
    result.size = sizeof result;
    return result;
}

/// A count too large for the C API stays too large, so that the library refuses it.
inline std::uint32_t count_of(std::uint64_t count) {
    return count < UINT32_MAX ? static_cast<std::uint32_t>(count) : UINT32_MAX;
}

/// The text that a C function of the tween_get_name() kind stores.
template <class Store>
std::string stored(Store store, std::uint64_t holder) {
    std::string text;
    // Another thread may make it longer between two calls.
    for (std::size_t room = 0;; room = text.size()) {
        text.resize(store(holder, text.data(), count_of(room + 1)));
        if (text.size() <= room) return text;
    }
}

/// The handles that a C function of the tween_manager_get_roots() kind lists.
template <class List, class... Arguments>
std::vector<std::uint64_t> handles(List list, Arguments... arguments) {
    std::vector<std::uint64_t> ids;
    // Another thread may add some between two calls.
    for (std::size_t room = 0;; room = ids.size()) {
        ids.resize(list(arguments..., ids.data(), count_of(room)));
        if (ids.size() <= room) return ids;
    }
}

inline std::optional<double> label_time(TweenId timeline, const std::string &name) {
    double time = 0;
    if (tween_timeline_get_label(timeline, name.c_str(), &time) != TWEEN_OK) return std::nullopt;
    return time;
}

inline std::vector<Label> labels_of(TweenId timeline) {
    const std::string names = stored(tween_timeline_get_labels, timeline);
    std::vector<Label> found;
    for (std::size_t at = 0; at < names.size(); at += found.back().name.size() + 1)
        found.push_back({&names[at], label_time(timeline, &names[at]).value_or(0)});
    return found;
}

} // namespace detail
} // namespace tween

#endif
