using System;
using System.Linq;

namespace LibTween.Tests
{
    internal sealed class ControlTests : Fixture
    {
        public void LoopsCountEveryPlay()
        {
            Tween tween = X.To(10, 1).SetDelay(1).SetLoops(3, LoopStyle.Yoyo, gap: 0.5).SetSpeedScale(2).SetTag(9);
            After(1.375, 7.5);
            TweenInfo info = tween.GetInfo();
            Equal((TweenKind.Tween, TweenState.Playing, 1, 3), (info.Kind, info.State, info.Loop, info.Loops));
            Equal((1.75, 0.25, 1.0, 4.0), (info.Time, info.Progress, info.Duration, info.TotalDuration));
            Equal((1.0, 2.0, 9ul), (info.Delay, info.SpeedScale, info.Tag));
            After(1.125, 10);
            Equal(TweenState.Gone, tween.GetInfo().State);
        }

        public void AKeptTweenCanBeSteered()
        {
            Tween tween = X.To(10, 1).SetKeep().SetPaused().OnFinished(Hear);
            After(1, 0);
            Near(3, tween.Seek(0.3).IsRunning ? body.X : -1);
            tween.SetPaused(false).Complete();
            Equal(10, body.X);
            tween.Reverse();
            After(0.25, 7.5);
            True(tween.GetInfo().IsReversed && tween.GetInfo().IsKept);
            After(1, 0);
            body.X = 6;
            tween.Invalidate().Restart();
            After(0.5, 8);
            tween.Kill();
            Heard("Completed Rewound Killed");
        }

        public void StaleAndDefaultHandlesDoNothing()
        {
            Tween<float> finished = X.To(1, 0);
            Timeline timeline = tweens.CreateTimeline();
            Chain chain = tweens.Create();
            tweens.Update(1);
            Chain next = tweens.Create().Interval(1);
            foreach (Tween<float> stale in new[] { finished, default })
            {
                stale.SetEase(EaseCurve.Function(Math.Sqrt)).SetDelay(1).SetOwner(body).Retarget(2).Restart()
                    .OnComplete(() => Hear(1)).OnUpdate(() => Hear(2)).OnFinished(Hear).Seek(1).Kill();
                Equal((false, ""), (stale.IsRunning, stale.GetName()));
            }
            foreach (Timeline stale in new[] { timeline, default })
            {
                stale.AppendCall(() => Hear(3)).BeginGroup().AddLabel("a").EndGroup().Stretch(1);
                Equal(0, stale.GetChildren().Length);
            }
            foreach (Chain stale in new[] { chain, default }) stale.Parallel().Call(() => Hear(4)).Delay(5);
            Equal(1, next.GetInfo().Duration);
            After(1, 1);
            Heard("");
        }

        public void MisuseThrowsWithTheLibrarysMessage()
        {
            Tween<float> tween = X.To(1, 1).SetName("tür");
            Equal("tür", tween.GetName());
            Refused(TweenError.Range, () => X.To(1, -1));
            Refused(TweenError.NotFinite, () => tweens.Interval(double.NaN));
            Refused(TweenError.Syntax, () => tween.SetEase(EaseCurve.Text("wobbly")));
            Throws<ArgumentOutOfRangeException>(() => tween.SetLoops(0));
            Throws<ArgumentNullException>(() => tween.OnComplete(null));
            tweens.Update(0.5);
            True(Throws<TweenException>(() => tween.SetDelay(1)).Message.Contains("tür"));
            Equal<Tween>(tween, tweens.GetRoots().Single());
        }

        public void ClocksScaleCapAndPause()
        {
            TweenClock actor = tweens.SimulationClock.SetScale(0.5).CreateChild().SetScale(2).SetMaxStep(1);
            X.To(10, 10).SetClock(actor).OnFinished(Hear);
            After(1, 1);
            After(30, 3);
            actor.SetPaused();
            After(1, 3);
            actor.Destroy();
            Heard("OwnerGone");
            Throws<ObjectDisposedException>(() => actor.CreateChild());
        }

        public void TheWallClockTweensTheTimeScale()
        {
            tweens.SimulationClock.TweenScale().To(0, 1).SetClock(tweens.WallClock);
            tweens.Update(0, 0.75);
            Near(0.25, tweens.SimulationClock.GetScale());
        }

        public void OnlyAdvanceMovesAManualTweenOrAPausedManager()
        {
            Tween manual = X.To(10, 1).SetClock(tweens.ManualClock);
            After(1, 0);
            tweens.SetPaused();
            tweens.Call(() => Hear("call"));
            manual.Advance(0.5);
            After(1, 5);
            Heard("");
        }

        public void ManagersAreApart()
        {
            using var other = new TweenManager(TweenManagerOptions.Replace);
            other.Reserve(100, 10, 10);
            long reserved = other.GetStats().Bytes;
            other.Trim();
            True(other.GetStats().Bytes < reserved);
            other.Target(body, Body.XProperty).To(1, 1).OnFinished(Hear);
            Tween foreign = other.Target(body, Body.XProperty).To(2, 1).SetDelay(0.1);
            Refused(TweenError.OtherManager, () => tweens.CreateTimeline().Append(foreign));
            Refused(TweenError.OtherManager, () => foreign.SetClock(tweens.WallClock));
            After(1, 0);
            other.Update(0.5);
            Heard("Replaced");
        }

        public void RollbackReplaysTheSameValuesAndCallbacks()
        {
            X.To(10, 1).SetEase(Ease.OutBounce).OnComplete(() => Hear("done"));
            tweens.Update(0.25);
            using TweenSnapshot snapshot = tweens.CreateSnapshot();
            tweens.Update(0.25);
            snapshot.Save();
            (float, ulong) saved = (body.X, tweens.GetChecksum());
            for (int i = 0; i < 3; i++)
            {
                After(1, 10);
                Tween future = XOf(new Body()).To(1, 1).OnFinished(Hear);
                snapshot.Restore();
                Equal(saved, (body.X, tweens.GetChecksum()));
                True(!future.IsRunning);
            }
            Heard("done done done");
        }
    }
}
