using System.Threading.Tasks;

namespace LibTween.Tests
{
    /// <summary>Endless loops, and updating one clock.</summary>
    internal sealed class LoopTests : Fixture
    {
        public void AnEndlessLoopStopsWhereItIsTold()
        {
            foreach (var (stop, time, end) in new[]
            {
                (LoopStop.AfterLoop, 2.5, 4), (LoopStop.AtStart, 2.5, 0), (LoopStop.AtEnd, 1.5, 4),
            })
            {
                Tween pulse = X.FromTo(0, 4, 1).SetLoops(Tween.Forever, LoopStyle.Yoyo).OnFinished(Hear);
                After(time, 2);
                pulse.StopLooping(stop);
                After(9, end);
                Heard("Completed");
            }
            Refused(TweenError.Unsupported, () => X.To(1, 1).StopLooping());
        }

        public void AChainLoopsAfresh()
        {
            tweens.Create().Append(X.By(2, 1)).SetLoops(3, LoopStyle.Afresh);
            After(2.5, 5);
        }

        public void ALoopRunsBackwardPastItsStart()
        {
            Tween dial = X.To(4, 1).SetLoopsBothWays();
            After(0.5, 2);
            dial.Reverse();
            After(7.75, 3);
        }

        public void AStaggersChildrenMayLoopForever()
        {
            Tween[] dots = { tweens.Interval(1).SetLoops(Tween.Forever), X.To(4, 1).SetLoops(Tween.Forever) };
            Refused(TweenError.Endless, () => tweens.Stagger(dots, 0.25));
            tweens.OpenEndedStagger(dots, 0.25);
            After(100.5, 1);
        }

        public void OneClockIsUpdatedAlone()
        {
            var other = new Body();
            TweenClock physics = tweens.SimulationClock.SetScale(0.5).CreateChild();
            async Task Fall() => Hear(await X.To(4, 1).SetClock(physics).OnUpdate(() => Hear(body.X)));
            _ = Fall();
            XOf(other).To(4, 1);
            physics.Update(1);
            physics.Update(1);
            Heard("2 4 Completed");
            Equal(0, other.X);
            Equal(0, WarmAllocations(() => physics.Update(1)));
            physics.Destroy();
            physics.Update(1);
            default(TweenClock).Update(1);
            Equal(0, other.X);
        }
    }
}
