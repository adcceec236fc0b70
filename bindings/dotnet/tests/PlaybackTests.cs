using System;

namespace LibTween.Tests
{
    internal sealed class PlaybackTests : Fixture
    {
        public void ANewManagerGoesOnFromTheBytes()
        {
            using var earlier = new TweenManager();
            earlier.SetDefaultEase(Ease.Linear);
            Chain before = Walk(earlier, new Body { X = 4 });
            earlier.Update(1.5);
            Heard("step");
            Walk(tweens, body).LoadPlayback(before.SavePlayback()).OnFinished(Hear);
            Equal(16, body.X);
            After(0.5, 20);
            Heard("Completed");
        }

        public void RefusalsAreNamedAndChangeNothing()
        {
            byte[] bytes = Walk(tweens, body).SavePlayback();
            Chain walk = Walk(tweens, new Body());
            Refused(TweenError.Damaged, () => walk.LoadPlayback(bytes.AsSpan(0, bytes.Length - 1)));
            Refused(TweenError.Damaged, () => walk.LoadPlayback(Array.Empty<byte>()));
            Refused(TweenError.Damaged, () => walk.LoadPlayback(null));
            Refused(TweenError.Mismatch, () => tweens.Interval(1).LoadPlayback(bytes));
            Refused(TweenError.Unsupported, () => tweens.CreateQueue().SavePlayback());
            tweens.Call(() => walk.SavePlayback());
            walk.LoadPlayback(bytes);
            After(0.5, 4);
            Equal(TweenError.Busy, Reported<TweenException>().Error);
            Refused(TweenError.Started, () => walk.LoadPlayback(bytes));
        }

        public void AStaleHandleSavesAndLoadsNothing()
        {
            Tween gone = X.To(1, 1);
            byte[] bytes = gone.SavePlayback();
            gone.Kill();
            Equal(0, gone.LoadPlayback(bytes).SavePlayback().Length);
            Equal(0, default(Tween).LoadPlayback(bytes).SavePlayback().Length);
        }

        public void ABufferThatIsTooSmallIsLeftAlone()
        {
            var small = new byte[8];
            Tween move = X.To(1, 1);
            Equal(move.SavePlayback().Length, move.SavePlayback(small));
            Equal(0, BitConverter.ToInt64(small, 0));
        }

        public void ABufferMakesNoGarbage()
        {
            var bytes = new byte[256];
            Equal(0, WarmAllocations(() =>
            {
                Tween before = X.By(2, 1).Seek(0.5);
                int length = before.SavePlayback(bytes);
                before.Kill();
                X.By(2, 1).LoadPlayback(bytes.AsSpan(0, length)).Complete();
            }));
            Equal(26, body.X);
        }

        private Chain Walk(TweenManager manager, Body hero) => manager.Create()
            .Append(manager.Target(hero, Body.XProperty).By(8, 1)).Call(() => Hear("step"))
            .Append(manager.Target(hero, Body.XProperty).By(8, 1));
    }
}
