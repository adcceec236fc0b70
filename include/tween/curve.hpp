// Easing curves as values.

#ifndef TWEEN_CURVE_HPP
#define TWEEN_CURVE_HPP

#include <limits>
#include <vector>

#include "context.hpp"

namespace tween {

class Curve;

namespace detail {
inline void set_curve(const Shared &context, TweenId id, const Curve &curve);
}

/// Any easing curve. One can be given to any number of tweens.
class Curve {
public:
    Curve(Transition transition, Ease ease) : Curve(TWEEN_CURVE_EASE, detail::raw(transition), detail::raw(ease)) {}

    /// CSS syntax or a name, such as "cubic-bezier(.2, 0, 0, 1)" or "back.out(2)". See tween_set_ease_text().
    Curve(std::string text) : Curve(TWEEN_CURVE_TEXT, 0, 0) { text_ = std::move(text); }
    Curve(const char *text) : Curve(std::string(text ? text : "")) {}

    static Curve back(Ease ease, double overshoot) { return Curve(Transition::Back, ease).with({overshoot}); }

    static Curve elastic(Ease ease, double amplitude, double period) {
        return Curve(Transition::Elastic, ease).with({amplitude, period});
    }

    /// Never decreasing and inside [0, 1]: Linear to Circ, in any mode but OutIn.
    static Curve blend(Transition transition, Ease ease) {
        return {TWEEN_CURVE_BLEND, detail::raw(transition), detail::raw(ease)};
    }

    static Curve smooth_step() { return {TWEEN_CURVE_SMOOTH_STEP, 0, 0}; }

    static Curve bezier(double x1, double y1, double x2, double y2) {
        return Curve(TWEEN_CURVE_BEZIER, 0, 0).with({x1, y1, x2, y2});
    }

    static Curve steps(std::uint32_t count, Jump jump = Jump::End) {
        Curve curve(TWEEN_CURVE_STEPS, 0, detail::raw(jump));
        curve.raw_.count = count;
        return curve;
    }

    static Curve keyframes(std::vector<Keyframe> keyframes) {
        Curve curve(TWEEN_CURVE_KEYS, 0, 0);
        curve.raw_.count = detail::count_of(keyframes.size());
        curve.keyframes_ = std::move(keyframes);
        return curve;
    }

    /// `double function(double progress)`, which copies of the curve and their tweens share.
    template <class Function>
    static Curve function(Function function) {
        Curve curve(TWEEN_CURVE_FUNCTION, 0, 0);
        curve.function_ = [shared = std::make_shared<Function>(std::move(function))](double progress) {
            return static_cast<double>((*shared)(progress));
        };
        return curve;
    }

    /// The value at `progress`, which is clamped to [0, 1]. NaN, with the cause on stderr, for a bad curve.
    double evaluate(double progress) const {
        if (function_) return function_(progress < 0 ? 0 : progress > 1 ? 1 : progress);
        double value = std::numeric_limits<double>::quiet_NaN();
        const TweenCurve curve = describe();
        tween_curve_evaluate(&curve, progress, &value);
        return value;
    }

private:
    using Function = std::function<double(double)>;

    friend void detail::set_curve(const detail::Shared &, TweenId, const Curve &);

    Curve(std::uint32_t kind, std::uint32_t family, std::uint32_t mode) {
        raw_.kind = kind;
        raw_.family = family;
        raw_.mode = mode;
    }

    Curve with(std::initializer_list<double> parameters) && {
        for (const double parameter : parameters) raw_.parameters[raw_.count++] = parameter;
        return std::move(*this);
    }

    TweenCurve describe() const {
        TweenCurve curve = raw_;
        curve.keys = keyframes_.data();
        curve.text = text_.c_str();
        return curve;
    }

    TweenCurve raw_ = detail::sized<TweenCurve>();
    std::string text_;
    std::vector<Keyframe> keyframes_;
    Function function_;
};

inline void detail::set_curve(const Shared &context, TweenId id, const Curve &curve) {
    using Boxed = Box<Curve::Function>;
    TweenCurve described = curve.describe();
    if (described.kind == TWEEN_CURVE_TEXT) return void(tween_set_ease_text(id, described.text));
    if (curve.function_) {
        described.user = new Boxed{context, curve.function_};
        described.release = Boxed::release;
        described.function = [](double progress, void *user) noexcept {
            Boxed::open(user, [&](Curve::Function &function) { progress = function(progress); });
            return progress;
        };
    }
    tween_set_curve(id, &described);
}

} // namespace tween

#endif
