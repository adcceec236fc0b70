using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace LibTween.Tests
{
    internal sealed class OwnerTests : Fixture
    {
        public void ADeadObjectEndsWhatItOwns()
        {
            X.To(4, 1).OnFinished(Hear);
            X.To(4, 1).SetPaused().OnFinished(Hear);
            tweens.CreateFor(body).Interval(1).OnFinished(Hear);
            tweens.Value(0f, 4f, 1, body, static (b, x) => b.X = x).OnFinished(Hear);
            tweens.Call(body, static b => b.X = 9).SetDelay(0.4).OnFinished(Hear);
            After(0.25, 1);
            body.Alive = false;
            After(0.25, 1);
            Heard("OwnerGone OwnerGone OwnerGone OwnerGone OwnerGone");
        }

        public void AnObjectThatDiesDuringAnUpdateIsNotWritten()
        {
            X.To(4, 1).OnFinished(Hear);
            After(0.25, 1);
            tweens.Call(() => body.Alive = false);
            After(0.25, 1);
            Heard("OwnerGone");
        }

        public void ATweenWithAnotherOwnerEndsWithEither()
        {
            var (other, owner) = (new Body(), new Body());
            X.To(4, 1).SetOwner(new Body()).OnFinished(Hear);
            XOf(other).To(4, 1).SetOwner(owner).OnFinished(Hear);
            body.Alive = owner.Alive = false;
            After(0.5, 0);
            Equal(0, other.X);
            Heard("OwnerGone OwnerGone");
        }

        public void TheRestOfALoopGoesOnOnTime()
        {
            var lost = new Body();
            tweens.CreateTimeline().Append(XOf(lost).To(4, 1)).Append(X.To(4, 1)).SetLoops(Tween.Forever);
            tweens.Update(0.25);
            lost.Alive = false;
            After(3.25, 2);
            Equal(1, lost.X);
        }

        public void OwnersAndTargetsCanBeKilled()
        {
            X.To(4, 1).OnFinished(Hear);
            tweens.CreateFor(body).Interval(1).OnFinished(Hear);
            True(X.IsAnimating);
            X.Kill();
            True(!X.IsAnimating);
            Heard("Killed");
            tweens.KillOwner(body);
            Heard("OwnerGone");
        }

        public void AnOwnersRootsArePausedResumedAndCompleted()
        {
            var other = new Body();
            X.To(4, 1).OnUpdate(() => Hear(body.X)).OnFinished(Hear);
            XOf(other).To(4, 1);
            tweens.PauseOwner(body);
            tweens.PauseOwner(null);
            After(0.25, 0);
            tweens.ResumeOwner(body);
            After(0.25, 1);
            tweens.CompleteOwner(new Body());
            tweens.CompleteOwner(body);
            Heard("1 4 Completed");
            Equal(2, other.X);
        }

        public void APausedManagerNoticesADeath()
        {
            X.To(4, 1).OnFinished(Hear);
            tweens.SetPaused();
            body.Alive = false;
            After(1, 0);
            Heard("OwnerGone");
        }

        public void APooledObjectGetsNothingFromItsEarlierLife()
        {
            X.To(100, 1).OnComplete(() => Hear("old"));
            tweens.Update(0.5);
            tweens.KillOwner(body);
            X.FromTo(0, 4, 2);
            After(1, 2);
            Heard("");
        }

        public void EndedTweensLetGoOfTheGamesObjects()
        {
            foreach (Action end in new Action[] { () => tweens.Update(9), tweens.KillAll, tweens.Dispose })
            {
                var held = new List<WeakReference>();
                // Mono scans stacks conservatively, so the objects must only have been on one that has ended.
                OnAnotherThread(() => held.AddRange(Animate()));
                GC.Collect();
                True(held.All(reference => IsAlive(reference)));
                OnAnotherThread(end);
                GC.Collect();
                Equal(0, held.Count(IsAlive));
            }
        }

        private IEnumerable<WeakReference> Animate()
        {
            var (target, array, state) = (new Body(), new float[1], new object());
            XOf(target).To(1, 1).OnUpdate(state, static _ => { }).OnFinished(state, static (_, _) => { });
            tweens.Target(array, 0).To(1, 1).SetEase(EaseCurve.Function(t => state == null ? 0 : t));
            tweens.CreateFor(state).Value(0f, 1f, 1, state, static (_, _) => { }).Call(state, static _ => { });
            Refused(TweenError.Range, () => XOf(target).To(1, -1));
            return new[] { target, array, state }.Select(held => new WeakReference(held));
        }

        private static bool IsAlive(WeakReference reference)
        {
            bool alive = false;
            OnAnotherThread(() => alive = reference.IsAlive);
            return alive;
        }

        private static void OnAnotherThread(Action action)
        {
            var thread = new Thread(() => action());
            thread.Start();
            thread.Join();
        }
    }
}
