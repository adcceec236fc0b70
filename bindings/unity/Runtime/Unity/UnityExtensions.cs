using System;
using UnityEngine;

namespace LibTween
{
    /// <summary>Unscaled time, AnimationCurve and coroutines.</summary>
    public static class UnityExtensions
    {
        private static CurveKey[] scratch = new CurveKey[8];

        private sealed class Finish : CustomYieldInstruction
        {
            private readonly Tween tween;

            public Finish(Tween tween) => this.tween = tween;

            public override bool keepWaiting => tween.IsRunning;
        }

        /// <summary>Puts a root on its manager's wall clock, which ignores Time.timeScale, or back.</summary>
        public static T SetUnscaledTime<T>(this T tween, bool unscaled = true) where T : struct, ITween
        {
            TweenManager manager = tween.Handle.Manager;
            return manager == null ? tween : tween.SetClock(unscaled ? manager.WallClock : manager.SimulationClock);
        }

        /// <summary>Eases by the curve's values from time 0 to 1. The keys are copied; wrap modes are not.</summary>
        public static Tween<T> SetEase<T>(this Tween<T> tween, AnimationCurve curve) where T : unmanaged =>
            tween.SetEase(curve, stretch: false);

        /// <summary>With `stretch`, eases by the curve's values from time 0 to its last key, as DOTween does.</summary>
        public static Tween<T> SetEase<T>(this Tween<T> tween, AnimationCurve curve, bool stretch) where T : unmanaged
        {
            int count = (curve ?? throw new ArgumentNullException(nameof(curve))).length;
            if (scratch.Length < count) scratch = new CurveKey[count * 2];
            float length = stretch && count > 0 && curve[count - 1].time > 0 ? curve[count - 1].time : 1;
            for (int i = 0; i < count; i++)
            {
                Keyframe key = curve[i];
                scratch[i] = new CurveKey(key.time / length, key.value, key.inTangent * length, key.outTangent * length,
                    Weight(key, WeightedMode.In, key.inWeight), Weight(key, WeightedMode.Out, key.outWeight));
            }
            return tween.SetEase(EaseCurve.Keys(new ReadOnlyMemory<CurveKey>(scratch, 0, count)));
        }

        /// <summary>For `yield return` in a coroutine, which goes on when the run ends, however it does.</summary>
        public static CustomYieldInstruction ToYieldInstruction<T>(this T tween) where T : struct, ITween =>
            new Finish(tween.Handle);

        // To the library a weight of 0 means none, so a true 0 becomes one too small to see.
        private static float Weight(Keyframe key, WeightedMode side, float weight) =>
            key.weightedMode == side || key.weightedMode == WeightedMode.Both ? Math.Clamp(weight, 1e-6f, 1) : 0;
    }
}
