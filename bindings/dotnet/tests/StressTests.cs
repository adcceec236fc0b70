using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace LibTween.Tests
{
    /// <summary>Random calls, also from every kind of callback, to shake out mistakes in the pools.</summary>
    internal sealed class StressTests : Fixture
    {
        private readonly Random random = new Random(1);
        private readonly Body[] bodies = Enumerable.Range(0, 8).Select(_ => new Body()).ToArray();
        private readonly Tween[] handles = new Tween[32];
        private readonly List<Task> waits = new List<Task>();
        private readonly Dictionary<Tween, int> finishes = new Dictionary<Tween, int>();
        private readonly HashSet<Tween> sought = new HashSet<Tween>();
        private CancellationTokenSource cancellation = new CancellationTokenSource();
        private int budget;

        public void EveryAnimationFinishesOnce()
        {
            Run(() => { });
            // A seek from a callback can give an animation that has just ended another run.
            True(finishes.All(entry => entry.Value == 1 || entry.Value > 1 && sought.Contains(entry.Key)));
        }

        public void RollbackLosesNoWait()
        {
            TweenSnapshot snapshot = tweens.CreateSnapshot();
            Run(() =>
            {
                if (random.Next(8) == 0) snapshot.Save();
                if (random.Next(8) == 0) snapshot.Restore();
            }, snapshot);
        }

        private void Run(Action betweenFrames, TweenSnapshot snapshot = default)
        {
            for (int frame = 0; frame < 3000; frame++)
            {
                budget = 20;
                for (int i = 0; i < 4; i++) Act();
                betweenFrames();
                tweens.Update(random.NextDouble() / 4);
            }
            budget = 0;
            snapshot.Dispose();
            tweens.KillAll();
            tweens.Update(0);
            True(waits.Count > 500 && waits.All(wait => wait.Status == TaskStatus.RanToCompletion));
            True(bodies.All(each => tweens.Owners.Find(each) == null));
        }

        private void Act()
        {
            if (--budget < 0) return;
            ref Tween handle = ref handles[random.Next(handles.Length)];
            ref Body other = ref bodies[random.Next(bodies.Length)];
            switch (random.Next(12))
            {
                case 0: handle = Watch(XOf(other).To(1, 1).SetReplace(random.Next(2) == 0)); break;
                case 1: handle = Watch(XOf(other).Shake(1, 1)); break;
                case 2: handle = Watch(Unique(other)); break;
                case 3: handle = Watch(tweens.CreateFor(other).Append(Unique(other)).Call(Act).Interval(0.5)); break;
                case 4: handle.OnUpdate(Act); break;
                case 5: handle.Kill(); break;
                case 6: handle.Complete(); break;
                case 7:
                    sought.Add(handle);
                    handle.Seek(random.NextDouble());
                    break;
                case 8:
                    (other.Alive, other) = (false, new Body());
                    break;
                case 9:
                    cancellation.Cancel();
                    cancellation = new CancellationTokenSource();
                    break;
                default: waits.Add(Wait(handle)); break;
            }
        }

        /// <summary>A tween whose values no other has, so that a write to the wrong slot shows.</summary>
        private Tween Unique(Body state)
        {
            int own = random.Next();
            return tweens.Value(own, own, 0.5, state, (given, value) =>
            {
                Equal((state, own), (given, value));
                Act();
            });
        }

        private Tween Watch(Tween tween)
        {
            finishes[tween] = 0;
            return tween.OnFinished(_ =>
            {
                finishes[tween]++;
                Act();
            });
        }

        private async Task Wait(Tween tween)
        {
            try { await tween.WaitAsync(random.Next(2) == 0 ? cancellation.Token : default); }
            catch (OperationCanceledException) { }
            Act();
        }
    }
}
