// What the C++ tests share. Each file is one program; main() calls its cases and returns checks_failed().

#ifndef FIXTURE_HPP
#define FIXTURE_HPP

#include <tween.hpp>

#include "../../c-tests/check.h"

using namespace tween;

struct Vec2 {
    float x, y;
};

struct Vec3 {
    float x, y, z;
};

struct Quat {
    float x, y, z, w;
};

/// Whether the library writes a T in place, as this type of value.
template <class T>
constexpr bool is_batched(std::uint32_t type, std::uint32_t count) {
    return detail::Codec<T>::in_place && detail::Codec<T>::type == type && detail::Codec<T>::count == count;
}

/// A manager whose log must be taken, message by message, before it is destroyed.
class Tweens {
    std::vector<std::pair<Status, std::string>> logged_;

    ManagerOptions with_log(ManagerOptions options) {
        options.log = [this](Status status, const char *message) { logged_.emplace_back(status, message); };
        return options;
    }

public:
    std::optional<Manager> manager;

    explicit Tweens(ManagerOptions options = {}) : manager(std::in_place, with_log(std::move(options))) {}

    ~Tweens() {
        manager.reset();
        for (const auto &[status, message] : logged_) FAIL("unexpected %s: %s", status_name(status), message.c_str());
    }

    Manager *operator->() { return &*manager; }

    /// Takes the oldest message if it has this status and contains this text.
    bool logged(Status status, const char *text = "") {
        if (logged_.empty() || logged_[0].first != status || logged_[0].second.find(text) == std::string::npos)
            return false;
        logged_.erase(logged_.begin());
        return true;
    }
};

/// A manager whose tweens are linear, so that expected values can be read off.
struct Linear : Tweens {
    explicit Linear(ManagerOptions options = {}) : Tweens(std::move(options)) {
        manager->set_default_ease(Transition::Linear, Ease::In);
    }
};

#endif
