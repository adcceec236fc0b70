using System;
using System.Collections;
using System.Linq;
using System.Reflection;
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

        /// <summary>TweenName moves `name`, TweenNameX its x, and TweenAlpha `alpha` or else `color.a`.</summary>
        public void EachShortcutMovesThePropertyOfItsNameAlone()
        {
            MethodInfo[] shortcuts = typeof(Tweens).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods())
                .Where(method => method.Name.StartsWith("Tween") && method.GetParameters().Length == 2).ToArray();
            True(shortcuts.Length >= 28);
            foreach (MethodInfo shortcut in shortcuts)
            {
                Type type = shortcut.GetParameters()[0].ParameterType;
                object subject = Activator.CreateInstance(type), untouched = Activator.CreateInstance(type);
                object target = shortcut.Invoke(null, new[] { subject, Tweens.Late });
                Type valueType = target.GetType().GenericTypeArguments[0];
                // Every component is a half, which also makes a unit quaternion.
                object end = valueType == typeof(float) ? 0.5f : Activator.CreateInstance(
                    valueType, valueType.GetFields().Select(_ => (object)0.5f).ToArray());
                target.GetType().GetMethod("To").Invoke(target, new[] { end, 1.0 });
                Tweens.Late.Update(1);

                string name = char.ToLowerInvariant(shortcut.Name[5]) + shortcut.Name.Substring(6);
                if (type.GetProperty(name) is PropertyInfo whole)
                {
                    whole.SetValue(untouched, end);
                }
                else
                {
                    PropertyInfo outer = type.GetProperty(name == "alpha" ? "color" : name.Remove(name.Length - 1));
                    object value = outer.GetValue(untouched);
                    value.GetType().GetField(name.Substring(name.Length - 1).ToLowerInvariant()).SetValue(value, end);
                    outer.SetValue(untouched, value);
                }
                foreach (PropertyInfo property in type.GetProperties().Where(each => each.PropertyType.IsValueType))
                {
                    True(property.GetValue(untouched).Equals(property.GetValue(subject)), $"{shortcut}: {property}");
                }
            }
        }

        public void ShaderPropertiesAreApart()
        {
            var material = new Material();
            material.TweenFloat(1).To(2, 1);
            material.TweenFloat(2).To(4, 1);
            material.TweenColor(1).To(new Color(1, 0, 0, 1), 1);
            material.TweenVector(1).To(new Vector4(0, 0, 0, 6), 1);
            Frame(0.5f);
            Equal((1f, 2f, 3f), (material.GetFloat(1), material.GetFloat(2), material.GetVector(1).w));
            Near(0.5, material.GetColor(1).r);
            True(material.TweenFloat(2).IsAnimating && !material.TweenFloat(3).IsAnimating);
        }

        public void ChainsMoveTransformsInLocalSpace()
        {
            var turned = new Quaternion(0, 1, 0, 0);
            Tweens.Main.CreateFor(transform)
                .MoveTo(transform, Vector3.one, 1).RotateTo(transform, turned, 1).ScaleTo(transform, Vector3.zero, 1);
            Frame(3);
            Equal((Vector3.one, turned), (transform.localPosition, transform.localRotation));
            Equal((Vector3.zero, Vector3.zero), (transform.localScale, transform.position));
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

        public void AShakeOfEulerAnglesComesHome()
        {
            transform.TweenLocalEulerAngles().Shake(new Vector3(10, 0, 0), 1, seed: 3);
            for (int i = 0; i < 64; i++) Frame(1f / 64);
            Near(0, Math.IEEERemainder(transform.localEulerAngles.x, 360), 0.01);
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
            Object.Destroy(transform);
            Frame(0.25f);
            Heard("OwnerGone");
            Equal(2, transform.position.x);
            Tweens.KillOwner(other);
            Heard("OwnerGone");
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
                material.TweenFloat(1).To(1, 1);
                for (int i = 0; i < 4; i++) Tweens.Main.Update(0.25);
            }));
            Equal(13, transform.position.x);
        }

        public void TheSampleCountsItsCoin()
        {
            var coin = new Coin();
            Call(coin, "Start");
            Play(4);
            Equal((100, coin.purse), (coin.score, coin.transform.position));
            True(coin.gameObject == null);
        }
    }
}
