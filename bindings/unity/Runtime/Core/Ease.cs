using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>A family in a mode, as one value that an inspector can show. EaseCurve has every other ease.</summary>
    public enum Ease
    {
        // The two low bits are the mode.
        Linear = EaseFamily.Linear << 2,
        InSine = EaseFamily.Sine << 2, OutSine, InOutSine, OutInSine,
        InQuad = EaseFamily.Quad << 2, OutQuad, InOutQuad, OutInQuad,
        InCubic = EaseFamily.Cubic << 2, OutCubic, InOutCubic, OutInCubic,
        InQuart = EaseFamily.Quart << 2, OutQuart, InOutQuart, OutInQuart,
        InQuint = EaseFamily.Quint << 2, OutQuint, InOutQuint, OutInQuint,
        InExpo = EaseFamily.Expo << 2, OutExpo, InOutExpo, OutInExpo,
        InCirc = EaseFamily.Circ << 2, OutCirc, InOutCirc, OutInCirc,
        InBack = EaseFamily.Back << 2, OutBack, InOutBack, OutInBack,
        InElastic = EaseFamily.Elastic << 2, OutElastic, InOutElastic, OutInElastic,
        InBounce = EaseFamily.Bounce << 2, OutBounce, InOutBounce, OutInBounce,
        InSpring = EaseFamily.Spring << 2, OutSpring, InOutSpring, OutInSpring,
    }

    public enum EaseFamily
    {
        Linear = (int)TWEEN_FAMILY_LINEAR,
        Sine = (int)TWEEN_FAMILY_SINE,
        Quad = (int)TWEEN_FAMILY_QUAD,
        Cubic = (int)TWEEN_FAMILY_CUBIC,
        Quart = (int)TWEEN_FAMILY_QUART,
        Quint = (int)TWEEN_FAMILY_QUINT,
        Expo = (int)TWEEN_FAMILY_EXPO,
        Circ = (int)TWEEN_FAMILY_CIRC,
        Back = (int)TWEEN_FAMILY_BACK,
        Elastic = (int)TWEEN_FAMILY_ELASTIC,
        Bounce = (int)TWEEN_FAMILY_BOUNCE,
        Spring = (int)TWEEN_FAMILY_SPRING,
        /// <summary>Expo without the step of 1/1024 that Penner's formula has at one end.</summary>
        ExpoContinuous = (int)TWEEN_FAMILY_EXPO_CONTINUOUS,
        /// <summary>Elastic without that step.</summary>
        ElasticContinuous = (int)TWEEN_FAMILY_ELASTIC_CONTINUOUS,
    }

    public enum EaseMode
    {
        In = (int)TWEEN_MODE_IN,
        Out = (int)TWEEN_MODE_OUT,
        InOut = (int)TWEEN_MODE_IN_OUT,
        OutIn = (int)TWEEN_MODE_OUT_IN,
    }

    /// <summary>Which ends of a steps curve have a jump.</summary>
    public enum StepJump
    {
        End = (int)TWEEN_JUMP_END,
        Start = (int)TWEEN_JUMP_START,
        None = (int)TWEEN_JUMP_NONE,
        Both = (int)TWEEN_JUMP_BOTH,
    }

    public static class EaseExtensions
    {
        private static readonly string[] Texts = new string[(int)Ease.OutInSpring + 1];

        /// <summary>The ease's value at `progress`, clamped to [0, 1]: the very bits that a tween uses.</summary>
        public static float Evaluate(this Ease ease, float progress)
        {
            Library.Require();
            return tween_ease_evaluate((uint)ease.Family(), (uint)ease.Mode(), progress);
        }

        /// <summary>The library reads each ease's name. They are kept, since ToString() allocates.</summary>
        internal static string Text(this Ease ease) =>
            (uint)ease < Texts.Length ? Texts[(int)ease] ??= ease.ToString() : ease.ToString();

        internal static EaseFamily Family(this Ease ease) => (EaseFamily)((int)ease >> 2);
        internal static EaseMode Mode(this Ease ease) => (EaseMode)((int)ease & 3);
    }
}
