using System;
using System.Runtime.CompilerServices;

namespace LibTween.Tests
{
    internal sealed class CallbackTests : Fixture
    {
        public void EventsCarryTheirDetails()
        {
            Tween tween = default;
            tween = X.To(1, 1).SetLoops(2).SetTag(7).On(TweenEvents.Any | TweenEvents.Finished, happened =>
            {
                Equal((tween, 7ul), (happened.Tween, happened.Tag));
                Hear(happened.Kind == TweenEvents.Finished ? $"{happened.Reason}" : $"{happened.Kind}{happened.Loop}");
            });
            tweens.Update(2);
            Heard("Begin0 Start0 End0 Start1 End1 Complete1 Completed");
        }

        public void OnUpdateSeesEachValueAndPrecedesCompletion()
        {
            X.To(4, 1).OnUpdate(() => Hear(body.X)).OnUpdate(() => Hear("too")).OnComplete(() => Hear("done"));
            tweens.Update(0.5);
            Heard("2 too");
            tweens.Update(0.5);
            Heard("4 too done");
        }

        public void OnUpdateRunsOnceAFrameAfterARollback()
        {
            Tween tween = X.To(4, 1);
            using TweenSnapshot snapshot = tweens.CreateSnapshot();
            tween.OnUpdate(() => Hear("dropped"));
            snapshot.Restore();
            tween.OnUpdate(() => Hear(1)).OnUpdate(() => Hear(2));
            tweens.Update(0.5);
            Heard("1 2");
        }

        public void OnUpdateAloneSeesTheLastValue()
        {
            X.To(4, 1).OnUpdate(() => Hear(body.X));
            tweens.Update(1);
            Heard("4");
        }

        public void OnUpdateMayKillItsTweenAndOthers()
        {
            Tween first = default, second = default;
            first = X.To(4, 1).OnUpdate(() =>
            {
                first.Kill();
                second.Kill();
                tweens.Interval(1).OnUpdate(() => Hear("new"));
            }).OnUpdate(() => Hear("first"));
            second = tweens.Value(0f, 1f, 1).OnUpdate(() => Hear("second"));
            tweens.Update(0.25);
            Heard("");
            After(0.25, 1);
            Heard("new");
        }

        public void OnUpdateMaySeekAnotherTweenThatHasOne()
        {
            Tween scrubbed = X.To(4, 1).SetPaused().OnUpdate(() => Hear(body.X));
            tweens.Interval(1).OnUpdate(() => scrubbed.Seek(0.5));
            After(0.25, 2);
        }

        public void ACallbackMayRestartAndCreate()
        {
            Tween tween = default;
            tween = X.To(4, 1).OnComplete(() =>
            {
                Hear("done");
                if (heard.Count == 1) tween.Restart();
                else X.To(0, 1);
            });
            After(1, 0);
            After(1, 4);
            After(0.5, 2);
            Heard("done done");
        }

        public void ASetterMayCreateManyTweens()
        {
            int written = 0;
            Action<Body, float> count = (_, _) => written++;
            tweens.Value(0f, 1f, 0, body, (_, _) =>
            {
                for (int i = 0; i < 100; i++) tweens.Value(0f, 1f, 1, body, count);
            });
            X.To(4, 1);
            After(0.25, 1);
            Equal(0, written);
            After(0.25, 2);
            True(written >= 100);
        }

        public void AThrowingCallbackIsReportedWithItsStack()
        {
            foreach (Action make in new Action[]
            {
                () => tweens.Call(() => Explode()),
                () => tweens.Interval(0.5).OnComplete(() => Explode()),
                () => tweens.Interval(0.5).OnFinished(_ => Explode()),
                () => tweens.Interval(9).OnUpdate(() => Explode()),
                () => tweens.Value(0f, 1f, 9, _ => Explode()),
                () => tweens.Value(0f, 1f, 9, _ => { }).SetEase(EaseCurve.Function(_ => Explode())),
                () => tweens.Value(0f, 1f, 9, _ => { }).SetPath((_, _, _) => Explode()),
                () => tweens.Target(body, new TweenProperty<Body, float>(_ => Explode(), (_, _) => { })).To(1, 9),
            })
            {
                make();
                X.FromTo(0, 4, 1);
                After(0.5, 2);
                True(errors.Count > 0 && errors.TrueForAll(error => error.StackTrace.Contains(nameof(Explode))));
                errors.Clear();
                tweens.KillAll();
            }
        }

        public void AThrowingSetterEndsOnlyItsTween()
        {
            tweens.Value(0f, 4f, 1, Hear);
            tweens.Value(0f, 4f, 1, x => _ = x > 0 ? Explode() : x).OnFinished(Hear);
            tweens.Value(0f, 8f, 1, Hear);
            Begin();
            tweens.Update(0.25);
            tweens.Update(0.25);
            Heard("1 2 OwnerGone 2 4");
            Reported<FormatException>();
        }

        public void AThrowingErrorHandlerDoesNotUnwind()
        {
            var (console, text) = (Console.Error, new System.IO.StringWriter());
            Console.SetError(text);
            tweens.ErrorHandler = error => throw new NotSupportedException();
            tweens.Call(() => Explode());
            X.To(4, 1);
            After(0.5, 2);
            Console.SetError(console);
            True(text.ToString().Contains(nameof(Explode)));
        }

        public void ANestedUpdateIsRefused()
        {
            tweens.Call(() => tweens.Update(1));
            X.To(4, 1);
            After(0.5, 2);
            Equal(TweenError.Busy, Reported<TweenException>().Error);
        }

        public void ACallbackMayDisposeTheManager()
        {
            X.To(4, 1).OnFinished(Hear).OnUpdate(() => { });
            tweens.Call(tweens.Dispose).SetDelay(0.25);
            tweens.Update(0.5);
            Heard("ManagerDestroyed");
            Throws<ObjectDisposedException>(() => tweens.Update(1));
            Throws<ObjectDisposedException>(() => X.To(1, 1));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static float Explode() => throw new FormatException();
    }
}
