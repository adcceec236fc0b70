using System;
using System.Threading;
using System.Threading.Tasks;

namespace LibTween.Tests
{
    internal sealed class AwaitTests : Fixture
    {
        public void AwaitsPlayOneAfterAnother()
        {
            async Task Play()
            {
                Hear(await X.To(4, 1));
                Hear(await tweens.Create().To(body, Body.XProperty, 0, 1));
            }
            Task play = Play();
            After(1, 4);
            After(0.5, 2);
            Heard("Completed");
            After(0.5, 0);
            Equal(TaskStatus.RanToCompletion, play.Status);
        }

        public void EveryWaitResumesOnceHoweverTheRunEnds()
        {
            foreach (var (end, reason) in new (Action<Tween>, FinishReason)[]
            {
                (tween => tween.Complete(), FinishReason.Completed),
                (tween => tween.Reverse(), FinishReason.Rewound),
                (tween => tween.Kill(), FinishReason.Killed),
                (_ => X.To(0, 1).SetReplace(), FinishReason.Replaced),
                (_ => body.Alive = false, FinishReason.OwnerGone),
            })
            {
                Tween tween = X.To(4, 9);
                Listen(tween);
                Listen(tween);
                tweens.Update(0.5);
                end(tween);
                tweens.Update(1);
                tweens.Update(1);
                Heard($"{reason} {reason}");
            }
        }

        public void DisposingResumesWaits()
        {
            Tween killed = X.To(4, 1);
            Listen(killed);
            Listen(X.To(4, 1));
            killed.Kill();
            tweens.Dispose();
            Heard("Killed ManagerDestroyed");
        }

        public void AWaitForWhatHasEndedDoesNotSuspend()
        {
            Tween kept = X.To(4, 1).SetKeep(), freed = X.To(4, 1);
            tweens.Update(1);
            Listen(kept);
            Listen(freed);
            Listen(default);
            Heard("Completed None None");
        }

        public void EachRunOfAKeptTweenHasItsOwnWait()
        {
            Tween kept = X.To(4, 1).SetKeep();
            Listen(kept);
            kept.Complete();
            Listen(kept.Restart());
            tweens.Update(0.5);
            Heard("Completed");
            tweens.Update(0.5);
            Heard("Completed");
        }

        public void AWaitForAChildResumesWithItsRoot()
        {
            Tween child = X.To(4, 1);
            tweens.CreateTimeline().Append(child).AppendInterval(1);
            Listen(child);
            tweens.Update(1.5);
            Heard("");
            tweens.Update(0.5);
            Heard("Completed");
        }

        public void AWaitForAChildsOwnEndResumesBeforeItsRoot()
        {
            async Task Own(Tween child) => Hear($"own{await child.WaitForOwnEndAsync()}");
            Tween first = X.To(4, 1), second = X.To(0, 1);
            Timeline timeline = tweens.CreateTimeline().Append(first).Append(second);
            using TweenSnapshot snapshot = tweens.CreateSnapshot();
            Listen(first);
            _ = Own(first);
            _ = Own(second);
            snapshot.Restore();
            tweens.Update(1.5);
            Heard("ownCompleted");
            snapshot.Save();
            snapshot.Restore();
            tweens.Update(0);
            Heard("");
            timeline.Kill();
            tweens.Update(0);
            Heard("Killed ownKilled");
        }

        public void CancellingFromAnotherThreadKillsTheTween()
        {
            using var source = new CancellationTokenSource();
            Tween tween = X.To(4, 1).OnFinished(Hear);
            Listen(tween, source.Token);
            After(0.25, 1);
            Task.Run(source.Cancel).Wait();
            Heard("");
            After(0.25, 1);
            Heard("Killed cancelled");
            Listen(X.To(4, 1), source.Token);
            Heard("cancelled");
            After(0.25, 1);
        }

        public void CancellingAfterTheEndHarmsNothing()
        {
            using var source = new CancellationTokenSource();
            Listen(X.To(4, 1), source.Token);
            tweens.Update(1);
            Listen(X.To(0, 1));
            source.Cancel();
            After(1, 0);
            Heard("Completed Completed");
        }

        public void RollbackResumesWaitsForTheDiscardedFuture()
        {
            Tween past = X.To(4, 1);
            using TweenSnapshot snapshot = tweens.CreateSnapshot();
            Listen(past);
            Listen(tweens.Interval(9));
            snapshot.Restore();
            tweens.Update(0.5);
            Heard("Killed");
            tweens.Update(0.5);
            Heard("Completed");
        }

        public void WaitsResumeInTheUpdateDespiteAContext()
        {
            SynchronizationContext.SetSynchronizationContext(new SynchronizationContext());
            Listen(X.To(4, 1));
            SynchronizationContext.SetSynchronizationContext(null);
            tweens.Update(1);
            Heard("Completed");
        }

        public void BlockingOnAWaitThrows() =>
            Throws<InvalidOperationException>(() => X.To(4, 1).GetAwaiter().GetResult());

        private void Listen(Tween tween, CancellationToken cancellation = default)
        {
            async Task Wait()
            {
                try { Hear(await tween.WaitAsync(cancellation)); }
                catch (OperationCanceledException) { Hear("cancelled"); }
                catch (Exception error) { errors.Add(error); }
            }
            _ = Wait();
        }
    }
}
