using System.Linq;

namespace LibTween.Tests
{
    internal sealed class BudgetTests : Fixture
    {
        public void ABudgetTooSmallForAManagerIsRefused()
        {
            long least = tweens.GetStats().Bytes;
            Refused(TweenError.OutOfMemory, () => new TweenManager(default, 1));
            Refused(TweenError.OutOfMemory, () => new TweenManager(default, (ulong)least - 1));
        }

        /// <summary>Making a tween takes several calls, and different budgets run out at different ones.</summary>
        public void ARefusedTweenNeitherPlaysNorHoldsItsTarget()
        {
            long least = tweens.GetStats().Bytes;
            for (long budget = least; budget < least + 30_000; budget += 100)
            {
                using var bounded = new TweenManager(default, (ulong)budget) { ErrorHandler = errors.Add };
                var values = new float[1000];
                int made = 0;
                Refused(TweenError.OutOfMemory, () =>
                {
                    for (; ; made++) bounded.Target(values, made).To(1, 1);
                });
                bounded.Update(1);
                Equal(made, values.Count(value => value == 1));
                True(bounded.GetStats().Bytes <= budget && bounded.Owners.Find(values) == null);
            }
        }
    }
}
