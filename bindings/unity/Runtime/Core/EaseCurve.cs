using System;
using System.Runtime.InteropServices;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>A key of a keyframed curve, as in Unity's AnimationCurve.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CurveKey
    {
        private readonly NativeKey key;

        /// <summary>Tangents are slopes. Weights are shares of the time to the neighbour; 0 means a third.</summary>
        public CurveKey(
            float time, float value, float inTangent = 0, float outTangent = 0, float inWeight = 0, float outWeight = 0)
        {
            (key.time, key.value, key.in_tangent, key.out_tangent) = (time, value, inTangent, outTangent);
            (key.in_weight, key.out_weight) = (inWeight, outWeight);
        }
    }

    /// <summary>Any easing curve. It is checked when it is used. The default is linear.</summary>
    // Unsafe: the keys and the text are pinned while the library copies them, and a CurveKey is one NativeKey.
    public readonly unsafe struct EaseCurve
    {
        private readonly NativeCurve numbers;
        private readonly ReadOnlyMemory<CurveKey> keys;
        private readonly string text;
        private readonly Func<double, double> function;

        private EaseCurve(uint kind, EaseFamily family = 0, int mode = 0, int count = 0,
            (double, double, double, double) parameters = default, ReadOnlyMemory<CurveKey> keys = default,
            string text = null, Func<double, double> function = null)
        {
            var curve = new NativeCurve { kind = kind, family = (uint)family, mode = (uint)mode, count = (uint)count };
            (curve.parameters[0], curve.parameters[1], curve.parameters[2], curve.parameters[3]) = parameters;
            (numbers, this.keys, this.text, this.function) = (curve, keys, text, function);
        }

        /// <summary>3t^2 - 2t^3.</summary>
        public static EaseCurve SmoothStep => new EaseCurve(TWEEN_CURVE_SMOOTH_STEP);

        public static EaseCurve Of(EaseFamily family, EaseMode mode) =>
            new EaseCurve(TWEEN_CURVE_EASE, family, (int)mode);

        public static EaseCurve Back(EaseMode mode, double overshoot) =>
            new EaseCurve(TWEEN_CURVE_EASE, EaseFamily.Back, (int)mode, 1, (overshoot, 0, 0, 0));

        public static EaseCurve Elastic(EaseMode mode, double amplitude, double period) =>
            new EaseCurve(TWEEN_CURVE_EASE, EaseFamily.Elastic, (int)mode, 2, (amplitude, period, 0, 0));

        /// <summary>Never decreasing and inside [0, 1]: Linear to Circ, in In, Out or InOut.</summary>
        public static EaseCurve Blend(EaseFamily family, EaseMode mode) =>
            new EaseCurve(TWEEN_CURVE_BLEND, family, (int)mode);

        /// <summary>CSS cubic-bezier().</summary>
        public static EaseCurve Bezier(double x1, double y1, double x2, double y2) =>
            new EaseCurve(TWEEN_CURVE_BEZIER, parameters: (x1, y1, x2, y2));

        /// <summary>CSS steps().</summary>
        public static EaseCurve Steps(int count, StepJump jump = StepJump.End) =>
            new EaseCurve(TWEEN_CURVE_STEPS, mode: (int)jump, count: count);

        /// <summary>Keys in order of time, which is progress from 0 to 1. A tween copies them.</summary>
        public static EaseCurve Keys(ReadOnlyMemory<CurveKey> keys) =>
            new EaseCurve(TWEEN_CURVE_KEYS, count: keys.Length, keys: keys);

        /// <summary>CSS syntax, such as "cubic-bezier(.2, 0, 0, 1)", or a name, such as "back.out(2)".</summary>
        public static EaseCurve Text(string text) =>
            new EaseCurve(TWEEN_CURVE_TEXT, text: text ?? throw new ArgumentNullException(nameof(text)));

        /// <summary>A function from progress to eased progress. It costs a native transition in each update.</summary>
        public static EaseCurve Function(Func<double, double> function) => new EaseCurve(
            TWEEN_CURVE_FUNCTION, function: function ?? throw new ArgumentNullException(nameof(function)));

        /// <summary>The curve's value at `progress`, which is clamped to [0, 1].</summary>
        public double Evaluate(double progress)
        {
            if (function != null) return function(Math.Clamp(progress, 0, 1));
            Library.Require();
            double value;
            fixed (CurveKey* pinnedKeys = &MemoryMarshal.GetReference(keys.Span))
            fixed (byte* pinnedText = Utf8.Borrow(text))
            {
                NativeCurve curve = Describe(pinnedKeys, pinnedText);
                int status = tween_curve_evaluate(&curve, progress, &value);
                if (status == TWEEN_OK) return value;
                throw TweenException.Of(status, $"The curve cannot be evaluated at {progress}");
            }
        }

        internal void ApplyTo(Tween tween)
        {
            if (tween.Manager == null) return;
            fixed (CurveKey* pinnedKeys = &MemoryMarshal.GetReference(keys.Span))
            fixed (byte* pinnedText = Utf8.Borrow(text))
            {
                NativeCurve curve = Describe(pinnedKeys, pinnedText);
                if (function != null)
                {
                    var hook = tween.Manager.Hooks.Take(static () => new EaseHook());
                    hook.Function = function;
                    curve.function = Trampolines.EasePointer;
                    curve.user = hook.User;
                    curve.release = Trampolines.ReleasePointer;
                }
                tween.Check(tween_set_curve(tween.Id, &curve));
            }
        }

        private NativeCurve Describe(CurveKey* pinnedKeys, byte* pinnedText)
        {
            NativeCurve curve = numbers;
            curve.size = (uint)sizeof(NativeCurve);
            curve.keys = (NativeKey*)pinnedKeys;
            curve.text = pinnedText;
            return curve;
        }
    }
}
