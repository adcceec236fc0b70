using System;
using System.Collections;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;
using UnityEngine.LowLevel;
using Object = UnityEngine.Object;

namespace LibTween.Tests
{
    internal sealed class UnityTests : UnityFixture
    {
        public void TheUpdatesFollowTheScriptsOnceEach()
        {
            StartPlaying();
            Equal("ScriptRunBehaviourFixedUpdate TweenFixedUpdate PhysicsFixedUpdate "
                + "ScriptRunBehaviourUpdate TweenUpdate ScriptRunBehaviourLateUpdate TweenLateUpdate",
                string.Join(" ", Leaves(PlayerLoop.GetCurrentPlayerLoop()).Select(system => system.type.Name)));
        }

        public void EachManagerHasItsPhaseAndBothTimes()
        {
            Tweens.Late.Value(0, 800, 8, Hear).SetEase(Ease.Linear);
            Tweens.Main.Value(0, 80, 8, Hear).SetEase(Ease.Linear).SetUnscaledTime();
            Tweens.Fixed.Value(0, 8, 8, Hear).SetEase(Ease.Linear);
            Begin(() => Frame(0));
            timeScale = 0.5f;
            Frame(4);
            Heard("1 40 200");
        }

        public void UnitysOtherTypesAreKnown()
        {
            Tweens.Main.Value(default, new Color32(200, 0, 0, 255), 1, color => Hear(color.r));
            Tweens.Main.Value(default, new Vector3Int { z = 10 }, 1, cell => Hear(cell.z));
            Tweens.Main.Value(default, new Vector2Int { y = 8 }, 1, cell => Hear(cell.y));
            Tweens.Main.Value(default, new Rect { height = 6 }, 1, rect => Hear(rect.height));
            Begin(() => Frame(0));
            Frame(0.5f);
            Heard("100 5 4 3");
        }

        public void AnAnimationCurveIsAnEase()
        {
            // Weights count only in a weighted mode. Without them this is t squared.
            var (first, last) = (new Keyframe { outWeight = 1 }, new Keyframe { time = 1, value = 1, inTangent = 2 });
            transform.TweenPositionX().To(1, 1).SetEase(new AnimationCurve(first, last));
            (first.weightedMode, last.weightedMode) = (WeightedMode.Out, WeightedMode.Both);
            transform.TweenPositionY().To(1, 1).SetEase(new AnimationCurve(first, last));
            Frame(0.25f);
            Near(0.0625, transform.position.x);
            Near(EaseCurve.Bezier(1, 0, 1, 1).Evaluate(0.25), transform.position.y);
        }

        public void ACurveIsStretchedToItsLastKeyOnRequest()
        {
            foreach (float length in new[] { 2, 0.5f })
            {
                // This is the square of time over length.
                var last = new Keyframe { time = length, value = 1, inTangent = 2 / length };
                var curve = new AnimationCurve(default, last);
                transform.TweenPositionX().FromTo(0, 1, 1).SetEase(curve, stretch: true);
                transform.TweenPositionY().FromTo(0, 1, 1).SetEase(curve);
                Frame(0.25f);
                Near(new Vector3(0.0625f, 0.0625f / (length * length), 0), transform.position);
                Frame(1);
                Near(new Vector3(1, Math.Min(1, 1 / (length * length)), 0), transform.position);
            }
        }

        public void ACoroutineWaitsForTheEnd()
        {
            IEnumerator wait = transform.TweenPositionX().To(1, 1).ToYieldInstruction();
            Frame(0.5f);
            True(wait.MoveNext());
            Frame(0.5f);
            True(!wait.MoveNext());
        }

        public void DestroyedObjectsEndTheirTweens()
        {
            var other = new GameObject().transform;
            transform.TweenPositionX().To(4, 1).OnFinished(Hear);
            other.TweenPositionX(Tweens.Fixed).To(4, 1).SetPaused().OnFinished(Hear);
            Frame(0.5f);
            Object.Destroy(GiveParent(transform).gameObject);
            Frame(0.25f);
            Heard("OwnerGone");
            Tweens.KillOwner(other);
            Heard("OwnerGone");
        }

        public void AnOwnerIsControlledInEveryManager()
        {
            transform.TweenPositionX().To(4, 1);
            transform.TweenPositionY(Tweens.Late).To(4, 1);
            Tweens.PauseOwner(transform);
            Frame(1);
            Tweens.ResumeOwner(transform);
            Frame(0.5f);
            Equal(new Vector3(2, 2, 0), transform.position);
            Tweens.CompleteOwner(transform);
            Equal(new Vector3(4, 4, 0), transform.position);
        }

        public void AnObjectIsAnimatedUntilTheEndOfTheFrameThatDestroysIt()
        {
            transform.TweenPositionX(Tweens.Late).To(4, 1).OnUpdate(() => Hear(transform.position.x)).OnFinished(Hear);
            Tweens.Main.Call(() => Object.Destroy(transform.gameObject));
            Frame(0.5f);
            Frame(0.5f);
            Heard("2 OwnerGone");
        }

        public void AGamesOwnManagerKnowsUnity()
        {
            using var own = new TweenManager();
            own.AddOwnerCheck<Coin>(static coin => coin.score == 0);
            var (spent, destroyed) = (new Coin(), new Coin());
            transform.TweenPosition(own).To(Vector3.one, 1).OnFinished(Hear);
            own.Interval(1).SetOwner(spent).OnFinished(Hear);
            own.Interval(1).SetOwner(destroyed).OnFinished(Hear);
            own.Call(() => throw new FormatException());
            spent.score = 1;
            Object.Destroy(destroyed);
            Object.Destroy(transform.gameObject);
            own.Update(0.5);
            Heard("OwnerGone OwnerGone OwnerGone");
            True(Debug.Logged.Single() is FormatException);
            Debug.Logged.Clear();
        }

        public void ALongFrameDoesNotSwallowAnUnscaledFade()
        {
            var group = new CanvasGroup();
            Time.maximumDeltaTime = 0.25f;
            group.TweenAlpha().To(0, 1).SetEase(Ease.Linear).SetUnscaledTime();
            Frame(5);
            Equal(0.75f, group.alpha);
            Time.maximumDeltaTime = 0.125f;
            Frame(5);
            Equal(0.625f, group.alpha);
            Tweens.Main.WallClock.SetMaxStep(0);
            Frame(5);
            Equal(0, group.alpha);
        }

        public void ExceptionsGoToTheConsole()
        {
            Tweens.Main.Call(() => throw new FormatException());
            Frame(1);
            True(Debug.Logged.Single() is FormatException);
            Debug.Logged.Clear();
        }

        public void NothingOutlivesPlayOrADomain()
        {
            // There are more rounds than the library has room for managers.
            Action[] endings = { StopPlaying, AssemblyReloadEvents.Reload, StartPlaying };
            for (int round = 0; round < 3300; round++)
            {
                async Task Wait() => Hear(await transform.TweenPositionX().To(4, 9));
                _ = Wait();
                Frame(1);
                endings[round % 3]();
                Heard("ManagerDestroyed");
                Application.isPlaying = true;
            }
        }

        public void AnEndlessAwaitLoopEndsWithPlay()
        {
            async Task Patrol(Func<TweenManager> manager)
            {
                while (true) await transform.TweenPositionX(manager()).By(1, 1);
            }
            TweenManager first = Tweens.Main;
            Task same = Patrol(() => Tweens.Main), unmade = Patrol(() => first.IsDisposed ? Tweens.Late : first);
            AssemblyReloadEvents.Reload();
            True(same.Exception.InnerException is ObjectDisposedException);
            True(unmade.Exception.InnerException is ObjectDisposedException);
        }

        public void ShortcutsMakeNoGarbage()
        {
            var (material, curve) = (new Material(), new AnimationCurve(default, new Keyframe { time = 1, value = 1 }));
            Equal(0, WarmAllocations(() =>
            {
                transform.TweenPosition().By(Vector3.one, 1).SetEase(curve).SetUnscaledTime();
                transform.TweenLocalEulerAngles().By(new Vector3(70, 0, 0), 1);
                material.TweenFloat(1).To(1, 1);
                for (int i = 0; i < 4; i++) Tweens.Main.Update(0.25);
            }));
            Equal(13, transform.position.x);
        }

        public void TheSampleCountsItsCoin()
        {
            var coin = new Coin();
            Call(coin, "Start");
            Play(2.9f);
            Equal(coin.purse, coin.transform.position);
            Play(1);
            True(coin.score == 100 && coin == null);
        }
    }
}
