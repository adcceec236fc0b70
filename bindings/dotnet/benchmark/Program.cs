using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace LibTween.Benchmark
{
    internal sealed class Cell
    {
        public float Value;
    }

    /// <summary>Times a frame of 64,000 float tweens, each with one of 31 curves, chosen at random.</summary>
    internal static class Program
    {
        private const int Count = 64_000, FramesInATurn = 25;
        private const float Step = 1f / 64;

        /// <summary>The one argument is the number of frames. Fails if the contestants' values differ.</summary>
        private static int Main(string[] arguments)
        {
            int frames = int.Parse(arguments[0]);
            Ease[] eases = ((Ease[])Enum.GetValues(typeof(Ease)))
                .Where(ease => ease < Ease.InSpring && !ease.ToString().StartsWith("OutIn")).ToArray();
            static Cell[] Cells() => Enumerable.Range(0, Count).Select(_ => new Cell()).ToArray();
            var (plainCells, cells, elements) = (Cells(), Cells(), new float[Count]);
            var plain = new PlainTweens(Count);
            using TweenManager bySetter = new TweenManager(), byElement = new TweenManager();
            Action<Cell, float> set = static (cell, value) => cell.Value = value;
            var random = new Random(1);
            for (int i = 0; i < Count; i++)
            {
                Ease ease = eases[random.Next(eases.Length)];
                float duration = frames * Step * (1.01f + (float)random.NextDouble());
                plain.Add(0, 1, duration, ease, plainCells[i], set);
                bySetter.Value(0f, 1f, duration, cells[i], set).SetEase(ease);
                byElement.Target(elements, i).To(1, duration).SetEase(ease);
            }

            var contestants = new (string Name, Action Update, double[] Times)[]
            {
                ("plain C# loop", () => plain.Update(Step), new double[frames]),
                ("libtween, a delegate each", () => bySetter.Update(Step), new double[frames]),
                ("libtween, array elements", () => byElement.Update(Step), new double[frames]),
            };
            // Taking turns shares the machine's noise out.
            for (int first = 0; first < frames; first += FramesInATurn)
            {
                foreach (var (_, update, times) in contestants)
                {
                    for (int frame = first; frame < Math.Min(first + FramesInATurn, frames); frame++)
                    {
                        double start = ThreadMilliseconds();
                        update();
                        times[frame] = ThreadMilliseconds() - start;
                    }
                }
            }
            foreach (var (name, _, times) in contestants)
            {
                double time = Median(times), ratio = Median(contestants[0].Times) / time;
                Console.WriteLine($"{name,-28}{time,7:F3} ms{time * 1e6 / Count,7:F1} ns a tween{ratio,6:F1}x");
            }
            bool agree = Enumerable.Range(0, Count)
                .All(i => cells[i].Value == elements[i] && Math.Abs(elements[i] - plainCells[i].Value) < 1e-3);
            if (!agree) Console.WriteLine("The values differ.");
            return agree ? 0 : 1;
        }

        [DllImport("libc")]
        private static extern int clock_gettime(int clock, long[] time);

        /// <summary>Linux's CPU time of this thread, which leaves out the time that other programs take.</summary>
        private static double ThreadMilliseconds()
        {
            var time = new long[2];
            clock_gettime(3, time);
            return time[0] * 1e3 + time[1] / 1e6;
        }

        private static double Median(double[] times) => times.OrderBy(time => time).ElementAt(times.Length / 2);
    }
}
