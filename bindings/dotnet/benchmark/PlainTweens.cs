using System;

namespace LibTween.Benchmark
{
    /// <summary>The rival: an array of structs, Penner's curves in a switch, and a delegate call for each.</summary>
    internal sealed class PlainTweens
    {
        private const float Overshoot = 1.70158f;

        private struct Entry
        {
            public float Elapsed, Duration, Start, End;
            public Ease Ease;
            public Cell State;
            public Action<Cell, float> Set;
        }

        private readonly Entry[] entries;
        private int count;

        public PlainTweens(int capacity) => entries = new Entry[capacity];

        public void Add(float start, float end, float duration, Ease ease, Cell state, Action<Cell, float> set) =>
            entries[count++] =
                new Entry { Duration = duration, Start = start, End = end, Ease = ease, State = state, Set = set };

        public void Update(float deltaTime)
        {
            for (int i = 0; i < count; i++)
            {
                ref Entry entry = ref entries[i];
                entry.Elapsed += deltaTime;
                float t = entry.Elapsed < entry.Duration ? entry.Elapsed / entry.Duration : 1;
                entry.Set(entry.State, entry.Start + (entry.End - entry.Start) * Evaluate(entry.Ease, t));
            }
        }

        private static float Evaluate(Ease ease, float t)
        {
            float u = 1 - t;
            // The InOut curves are symmetric about their middle.
            float h = t < 0.5f ? 2 * t : 2 * u;
            switch (ease)
            {
                case Ease.InSine: return 1 - MathF.Cos(t * MathF.PI / 2);
                case Ease.OutSine: return MathF.Sin(t * MathF.PI / 2);
                case Ease.InOutSine: return 0.5f - 0.5f * MathF.Cos(t * MathF.PI);
                case Ease.InQuad: return t * t;
                case Ease.OutQuad: return 1 - u * u;
                case Ease.InOutQuad: return Half(t, h * h);
                case Ease.InCubic: return t * t * t;
                case Ease.OutCubic: return 1 - u * u * u;
                case Ease.InOutCubic: return Half(t, h * h * h);
                case Ease.InQuart: return t * t * t * t;
                case Ease.OutQuart: return 1 - u * u * u * u;
                case Ease.InOutQuart: return Half(t, h * h * h * h);
                case Ease.InQuint: return t * t * t * t * t;
                case Ease.OutQuint: return 1 - u * u * u * u * u;
                case Ease.InOutQuint: return Half(t, h * h * h * h * h);
                case Ease.InExpo: return MathF.Pow(2, -10 * u);
                case Ease.OutExpo: return 1 - MathF.Pow(2, -10 * t);
                case Ease.InOutExpo: return Half(t, MathF.Pow(2, 10 * h - 10));
                case Ease.InCirc: return 1 - MathF.Sqrt(1 - t * t);
                case Ease.OutCirc: return MathF.Sqrt(1 - u * u);
                case Ease.InOutCirc: return Half(t, 1 - MathF.Sqrt(1 - h * h));
                case Ease.InBack: return Back(t, Overshoot);
                case Ease.OutBack: return 1 - Back(u, Overshoot);
                case Ease.InOutBack: return Half(t, Back(h, Overshoot * 1.525f));
                case Ease.InElastic: return Elastic(t, 0.3f);
                case Ease.OutElastic: return 1 - Elastic(u, 0.3f);
                case Ease.InOutElastic: return Half(t, Elastic(h, 0.45f));
                case Ease.InBounce: return 1 - Bounce(u);
                case Ease.OutBounce: return Bounce(t);
                case Ease.InOutBounce: return Half(t, 1 - Bounce(1 - h));
                default: return t;
            }
        }

        private static float Half(float t, float eased) => t < 0.5f ? eased / 2 : 1 - eased / 2;

        private static float Back(float t, float overshoot) => t * t * ((overshoot + 1) * t - overshoot);

        private static float Elastic(float t, float period) =>
            MathF.Pow(2, 10 * t - 10) * MathF.Cos((t - 1) * (2 * MathF.PI / period));

        private static float Bounce(float t)
        {
            if (t < 1 / 2.75f) return 7.5625f * t * t;
            if (t < 2 / 2.75f) return 7.5625f * (t -= 1.5f / 2.75f) * t + 0.75f;
            if (t < 2.5f / 2.75f) return 7.5625f * (t -= 2.25f / 2.75f) * t + 0.9375f;
            return 7.5625f * (t -= 2.625f / 2.75f) * t + 0.984375f;
        }
    }
}
