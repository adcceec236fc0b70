// Keyframe tracks as values.

#ifndef TWEEN_TRACK_HPP
#define TWEEN_TRACK_HPP

#include "motion.hpp"

namespace tween {

/// Timed values of a type made of numbers, for Manager::track(). One can be given to any number of tweens.
template <class T>
class Track {
    using Codec = detail::Codec<T>;
    static_assert(Codec::numeric, "a track needs a type made of numbers, not one that is only lerped");

public:
    /// Each component's change per unit of time.
    using Tangent = std::array<double, Codec::count>;

    /// Adds a key. `ease` is that of the leg that arrives at it, as text; "step-end" holds the key before.
    Track &key(double time, const T &value, std::string ease = "linear") {
        return add(time, value, std::move(ease), {});
    }

    /// Adds a key that is reached by a spline, with the velocities at which it is reached and left.
    Track &key(double time, const T &value, const Tangent &arriving, const Tangent &leaving) {
        has_tangents_ = true;
        return add(time, value, std::nullopt, {arriving, leaving});
    }

    /// Calls tween_track() with these keys.
    TweenId create(TweenManager manager, const TweenTarget &target, Flags flags) const {
        std::vector<const char *> eases;
        for (const auto &ease : eases_) eases.push_back(ease ? ease->c_str() : nullptr);
        auto track = detail::sized<TweenTrack>();
        track.count = detail::count_of(times_.size());
        track.times = times_.data();
        track.values = values_.data();
        track.eases = eases.data();
        track.tangents = has_tangents_ ? tangents_.front().front().data() : nullptr;
        return tween_track(manager, &target, &track, detail::raw(flags));
    }

private:
    Track &add(double time, const T &value, std::optional<std::string> ease, const std::array<Tangent, 2> &tangents) {
        times_.push_back(time);
        values_.push_back(Codec::pack(value));
        eases_.push_back(std::move(ease));
        tangents_.push_back(tangents);
        return *this;
    }

    std::vector<double> times_;
    std::vector<typename Codec::Packed> values_;
    std::vector<std::optional<std::string>> eases_;
    std::vector<std::array<Tangent, 2>> tangents_;
    bool has_tangents_ = false;
};

} // namespace tween

#endif
