using System;
using System.Linq;
using System.Reflection;
using TMPro;
using UnityEngine;

namespace LibTween.Tests
{
    internal sealed class ReducedMotionTests : UnityFixture
    {
        private readonly RectTransform rect = new RectTransform();
        private readonly CanvasGroup group = new CanvasGroup();

        public ReducedMotionTests() => Tweens.ReducedMotion = true;

        public void MovementArrivesAtOnceWhileFadesAndEventsKeepTheirTime()
        {
            transform.TweenPositionX(Tweens.Late).To(4, 1).OnFinished(Hear);
            rect.TweenLocalEulerAngles().Shake(Vector3.one, 1);
            group.TweenAlpha().To(0, 1);
            Frame(0.5f);
            Equal((4f, Quaternion.identity, 0.5f), (transform.position.x, rect.rotation, group.alpha));
            Heard("");
            Tweens.ReducedMotion = false;
            Frame(0);
            Equal(2, transform.position.x);
            Frame(0.5f);
            Heard("Completed");
        }

        public void TheShortcutsOfTransformsAreMovementAndNoOthers()
        {
            foreach (MethodInfo shortcut in typeof(Tweens).Assembly.GetExportedTypes().SelectMany(t => t.GetMethods())
                .Where(method => method.Name.StartsWith("Tween") && method.GetParameters().Length == 2))
            {
                Type type = shortcut.GetParameters()[0].ParameterType;
                object subject = Activator.CreateInstance(type.IsAbstract ? typeof(TextMeshProUGUI) : type);
                object typed = shortcut.Invoke(null, new[] { subject, null });
                var target = (ClipTarget)typed.GetType().GetMethod("op_Implicit").Invoke(null, new[] { typed });
                Equal((shortcut, subject is Transform), (shortcut, target.IsMovement));
            }
        }

        public void EveryMotionOfSuchAPropertyIsMovement()
        {
            TweenTarget<float> x = transform.TweenPositionX();
            Tween<float>[] all =
            {
                x.To(1, 1), x.From(1, 1), x.FromTo(0, 1, 1), x.By(1, 1), x.Assign(1), x.Shake(1, 1), x.Punch(1, 1),
                x.Track(new TrackKey<float>[] { new(1, 1) }), x.Inertia(new(0, 1)),
            };
            True(all.All(tween => tween.GetInfo().IsMovement));
        }

        public void AnAnimationCanSayOtherwise()
        {
            Tween inner = Tweens.Main.Create().MoveTo(transform, Vector3.one, 1);
            Tweens.Main.Create().Append(inner).SetMovement(false);
            group.TweenAlpha().To(0, 1).SetMovement();
            Frame(0.5f);
            Equal((0.5f, 0f), (transform.position.x, group.alpha));
            Refused(TweenError.Started, () => inner.SetMovement());
        }

        public void AGamesOwnManagerHasItsOwnSwitch()
        {
            tweens.Create().MoveTo(body, System.Numerics.Vector3.One, 1).Parallel().Append(X.To(1, 1));
            After(0.25, 0.25);
            Equal(0.25f, body.LocalPosition.X);
            tweens.SetReducedMotion();
            After(0.25, 0.5);
            Equal(1, body.LocalPosition.X);
        }

        public void AClipIsMovementIfAllItsTargetsAreAndOtherwiseWhereItSays()
        {
            string text = ClipTests.Text.Replace("\"from\"", "\"movement\": true, \"from\"");
            using TweenClip plain = TweenClip.Parse(ClipTests.Text), marked = TweenClip.Parse(text);
            TweenTarget<Vector2> other = tweens.Target(new Vector2[1], 0);
            Tweens.Main.Play(plain, transform.TweenPositionX());
            Tweens.Main.Play(plain, transform.TweenPositionY(), other);
            Timeline last = Tweens.Main.Play(marked, transform.TweenPositionZ(), other);
            Tweens.Main.Play(plain, rect.TweenPositionX()).SetMovement(false);
            Refused(TweenError.Unsupported, () => last.SetMovement(false));
            Frame(0.25f);
            Equal((new Vector3(4, 1, 4), 1f), (transform.position, rect.position.x));
        }

        public void TheSwitchLastsUntilPlayEnds()
        {
            StartPlaying();
            True(Tweens.ReducedMotion);
            StopPlaying();
            True(!Tweens.ReducedMotion);
        }
    }
}
