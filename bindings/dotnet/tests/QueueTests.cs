using System.Threading;
using System.Threading.Tasks;

namespace LibTween.Tests
{
    internal sealed class QueueTests : Fixture
    {
        private readonly TweenQueue queue;

        public QueueTests() => queue = tweens.CreateQueue();

        public void StepsFollowOneAnotherWithNoTimeLost()
        {
            var other = new Body();
            queue.Append(X.To(4, 1)).OnEmpty(() => Hear("empty"));
            After(0.5, 2);
            queue.AppendInterval(1).AppendCall(() => Hear("call")).Append(X.To(8, 1)).Join(XOf(other).To(2, 1));
            Equal(4, queue.Count);
            After(2, 6);
            Equal(1, other.X);
            After(9, 8);
            Heard("call empty");
            True(queue.IsRunning && queue.Count == 0);
            True(tweens.Owners.Find(body) == null);
        }

        public void ItCanBeRefilledAsItRunsEmpty()
        {
            queue.Append(X.By(1, 1)).OnEmpty(this, static self => self.queue.Append(self.X.By(1, 1)));
            After(7.5, 7.5);
        }

        public void CompletingLeavesItWaitingAndStoppingEndsIt()
        {
            queue.Append(X.To(4, 1)).Append(X.By(4, 1)).OnFinished(Hear).Complete();
            True(body.X == 8 && queue.IsRunning);
            queue.Append(X.To(0, 1)).StopLooping();
            After(1, 0);
            Heard("Completed");
            queue.Append(X.To(9, 1));
            After(1, 0);
        }

        public void ARefusedChildStaysARoot()
        {
            queue.Append(X.To(4, 1));
            After(0.5, 2);
            Tween late = tweens.Interval(1);
            Refused(TweenError.Started, () => queue.Join(late));
            Refused(TweenError.Unsupported, () => queue.Seek(0));
            True(late.IsRunning && late.GetInfo().Parent == default);
        }

        public void AStepOrEmptinessCanBeAwaited()
        {
            async Task Watch()
            {
                Hear(await queue.WaitUntilEmptyAsync());
                Tween step = X.To(4, 1);
                _ = queue.Append(step).Append(X.To(8, 1));
                Hear((await step, body.X));
                Hear((await queue.WaitUntilEmptyAsync(), body.X));
                Hear(await queue.AppendInterval(9).WaitUntilEmptyAsync());
            }
            _ = Watch();
            After(1, 4);
            After(1, 8);
            queue.Kill();
            tweens.Update(0);
            Heard("Completed (Completed, 4) (Completed, 8) Killed");
        }

        public void CancellingAWaitKillsTheQueue()
        {
            True(queue.WaitUntilEmptyAsync(new CancellationToken(true)).IsCanceled);
            True(!queue.IsRunning);
        }

        public void RollingBackToAnEmptyQueueResumesTheWait()
        {
            using TweenSnapshot empty = tweens.CreateSnapshot();
            ValueTask<FinishReason> wait = queue.Append(X.To(4, 1)).WaitUntilEmptyAsync();
            empty.Restore();
            tweens.Update(0);
            Equal(FinishReason.Completed, wait.Result);
        }

        public void AQueueMakesNoGarbage()
        {
            async Task Feed()
            {
                while (queue.IsRunning)
                {
                    await queue.Append(X.By(1, 1)).AppendCall(body, static b => b.X++).WaitUntilEmptyAsync();
                }
            }
            _ = Feed();
            Equal(0, WarmAllocations(() => tweens.Update(1)));
            Equal(26, body.X);
        }
    }
}
