using System;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using LibTween.Interop;

namespace LibTween.Tests
{
    /// <summary>Managed allocations and native transitions.</summary>
    internal sealed class CostTests : Fixture
    {
        private readonly Body[] bodies = Enumerable.Range(0, 200).Select(_ => new Body()).ToArray();

        public void TheCounterSeesAClosure() =>
            True(Garbage(b => tweens.Value(0f, 1f, 1, x => b.X = x)) >= bodies.Length * 16);

        public void AStaticLambdaAndAStateMakeNoGarbage()
        {
            Equal(0, Garbage(b => tweens.Value(0f, 1f, 1, b, static (b, x) => b.X = x)
                .SetEase(Ease.OutBack).SetLoops(2).OnComplete(b, static b => b.X++)));
            Equal(2, bodies[0].X);
        }

        public void PropertiesElementsAndCallbacksMakeNoGarbage()
        {
            var values = new float[1];
            Equal(0, Garbage(b =>
            {
                XOf(b).By(1, 1).SetEase(EaseCurve.Bezier(0.2, 0, 0, 1)).SetName("slide")
                    .OnUpdate(b, static _ => { }).OnFinished((b, 1), static (_, _) => { })
                    .On(TweenEvents.Any, b, static (_, _) => { });
                tweens.Target(values, 0).To(1, 1).SetOwner(b);
            }));
        }

        public void ChainsAndTimelinesMakeNoGarbage() => Equal(0, Garbage(b =>
        {
            tweens.CreateFor(b).MoveTo(b, Vector3.One, 1).Parallel().ScaleTo(b, Vector3.Zero, 1)
                .Trans(EaseFamily.Sine).Interval(0.5).Call(b, static b => b.X++);
            tweens.CreateTimeline().AddLabel("go").Insert("go+=0.5", XOf(b).To(1, 1)).InsertCall(1, b, static _ => { });
        }));

        public void AwaitingInALoopMakesNoGarbage()
        {
            async Task Patrol()
            {
                while (await X.By(1, 1) == FinishReason.Completed) { }
            }
            _ = Patrol();
            Equal(0, WarmAllocations(() => tweens.Update(1)));
            Equal(13, body.X);
        }

        public void TransitionsDoNotGrowWithTheTweens()
        {
            long few = SteadyCrossings(1);
            Equal(few, SteadyCrossings(5000));
            True(few is >= 2 and <= 4, $"A steady frame made {few} transitions.");
        }

        private long SteadyCrossings(int count)
        {
            for (int i = 0; i < count; i++)
            {
                var other = new Body();
                XOf(other).To(1, 9).OnComplete(other, static _ => { }).OnUpdate(other, static _ => { }).WaitAsync();
                tweens.Value(0.0, 1.0, 9, other, static (_, _) => { }).SetEase(EaseCurve.Steps(3));
                tweens.CreateFor(other).MoveTo(other, Vector3.One, 9).Parallel().RotateTo(other, new(0, 1, 0, 0), 9);
                XOf(other).To(1, 0).SetSpring(9);
            }
            for (int i = 0; i < 3; i++) tweens.Update(0.1);
            long before = Crossings.Total;
            tweens.Update(0.1);
            return Crossings.Total - before;
        }

        /// <summary>The bytes allocated by animating every body from creation to the end.</summary>
        private long Garbage(Action<Body> animate) => WarmAllocations(() =>
        {
            foreach (Body each in bodies) animate(each);
            while (tweens.GetStats().Animations > 0) tweens.Update(0.25);
        });
    }
}
