using System;
using System.Numerics;

namespace LibTween.Tests
{
    internal sealed class MotionTests : Fixture
    {
        private struct Pair
        {
            public float A, B;
        }

        public void EachMotionUsesTheReadingItsOwnWay()
        {
            foreach (var (make, middle, end) in new (Func<Tween>, float, float)[]
            {
                (() => X.To(20, 1), 15, 20), (() => X.From(20, 1), 15, 10), (() => X.By(20, 1), 20, 30),
                (() => X.FromTo(2, 4, 1), 3, 4), (() => X.Assign(7), 7, 7),
            })
            {
                Tween tween = make();
                body.X = 10;
                After(0.5, middle);
                After(0.5, end);
                True(!tween.IsRunning);
            }
            Equal(0, tweens.GetStats().Animations);
        }

        public void ArrayElementsSurviveCollection()
        {
            var points = new Vector3[3];
            tweens.Target(points, 1).To(new Vector3(2, 4, 6), 1);
            GC.Collect();
            tweens.Update(0.5);
            Equal((Vector3.Zero, new Vector3(1, 2, 3), Vector3.Zero), (points[0], points[1], points[2]));
            True(tweens.Target(points, 1).IsAnimating && !tweens.Target(points, 2).IsAnimating);
            tweens.Target(points, 1).Kill();
            tweens.Update(0.5);
            Equal(new Vector3(1, 2, 3), points[1]);
            Throws<ArgumentOutOfRangeException>(() => tweens.Target(points, 3));
        }

        public void WholeNumbersKeepTheirPrecision()
        {
            tweens.Value(3_000_000_000L, 3_000_000_100L, 1, Hear);
            tweens.Value(0, 3, 0.9, Hear);
            Begin();
            tweens.Update(0.5);
            Heard("3000000050 2");
        }

        public void RotationsTurnTheShortWayUnlessTold()
        {
            static Quaternion Yaw(float degrees) => Quaternion.CreateFromAxisAngle(Vector3.UnitY, degrees / 57.29578f);
            Tween<Quaternion> turn = tweens.Value(Yaw(270), Yaw(180), 1);
            tweens.Value(350f, 20f, 1, Hear, ValueKind.Degrees);
            tweens.Value(350f, 20f, 1, Hear, ValueKind.Degrees).SetAngleMode(AngleMode.Unwrapped);
            Begin();
            tweens.Update(0.5);
            Heard("5 185");
            True(turn.TryGetValue(out Quaternion middle));
            Near(1, Math.Abs(Quaternion.Dot(middle, Yaw(225))));
        }

        public void PremultipliedRedStaysRed()
        {
            Tween<Vector4> fade = tweens.Value(new Vector4(1, 0, 0, 1), Vector4.Zero, 1, ValueKind.Color)
                .SetColorMode(ColorMode.Srgb, premultiplied: true);
            tweens.Update(0.5);
            fade.TryGetValue(out Vector4 color);
            Equal(new Vector4(1, 0, 0, 0.5f), color);
        }

        public void AGamesOwnTypeIsRegistered()
        {
            Throws<ArgumentException>(() => tweens.Value(new Pair(), new Pair(), 1));
            Throws<ArgumentException>(() => ValueKinds.Register<short>(ValueKind.Float));
            ValueKinds.Register<Pair>(ValueKind.Float);
            tweens.Value(new Pair(), new Pair { A = 2, B = 4 }, 1, pair => Hear((pair.A, pair.B)));
            Begin();
            tweens.Update(0.5);
            Heard("(1, 2)");
        }

        public void EveryEaseIsTheOneOfItsName()
        {
            foreach (Ease ease in Enum.GetValues(typeof(Ease)))
            {
                X.FromTo(0, 1, 1).SetEase(ease);
                After(0.3, EaseCurve.Text(ease.ToString()).Evaluate(0.3));
                Near(ease.Evaluate(0.3f), body.X, 1e-6);
                tweens.KillAll();
            }
        }

        public void CurvesShapeTheMotion()
        {
            foreach (var (curve, quarter) in new (EaseCurve, double)[]
            {
                (default, 0.25),
                (EaseCurve.SmoothStep, 0.15625),
                (EaseCurve.Of(EaseFamily.Cubic, EaseMode.In), 0.015625),
                (EaseCurve.Blend(EaseFamily.Quad, EaseMode.Out), 0.4375),
                (EaseCurve.Back(EaseMode.In, 3), -0.125),
                (EaseCurve.Elastic(EaseMode.Out, 1, 0.5), 1 + Math.Pow(2, -2.5)),
                (EaseCurve.Bezier(1.0 / 3, 0, 2.0 / 3, 1), 0.15625),
                (EaseCurve.Steps(2, StepJump.Start), 0.5),
                (EaseCurve.Keys(new[] { new CurveKey(0, 0), new CurveKey(1, 1, inTangent: 2) }), 0.0625),
                (EaseCurve.Text("steps(5)"), 0.2),
                (EaseCurve.Function(Math.Sqrt), 0.5),
            })
            {
                Near(quarter, curve.Evaluate(0.25));
                X.FromTo(0, 1, 1).SetEase(curve);
                After(0.25, quarter);
                tweens.KillAll();
            }
        }

        public void PathsPassTheirWaypoints()
        {
            Tween<Vector2> walk = tweens.Value(Vector2.Zero, new Vector2(3, 1), 99)
                .AddWaypoints(new[] { new Vector2(3, 0) }).SetPath(PathShape.Linear, evenSpeed: true).SetPace(2);
            tweens.Update(1);
            walk.TryGetValue(out Vector2 place);
            Near(0, Vector2.Distance(new Vector2(2, 0), place));
            double[] velocity = new double[3], direction = new double[2];
            True(walk.TryGetVelocity(velocity) && walk.TryGetDirection(direction));
            Near(2, velocity[0], 0.01);
            Equal((0.0, 1.0, 0.0), (velocity[2], direction[0], direction[1]));
            tweens.Update(1);
            True(!walk.TryGetValue(out _) && !walk.TryGetVelocity(velocity));
        }

        public void AFunctionPlacesTheValue()
        {
            X.FromTo(1, 16, 1).SetPath(static (start, end, t) => start * (float)Math.Pow(end / start, t));
            After(0.5, 4);
        }

        public void ASpringKeepsItsVelocityWhenRetargeted()
        {
            Tween<float> spring = X.To(1, 0).SetSpring(0.5, bounce: 0.5);
            Tween<float> same = tweens.Value(0f, 1f, 0).SetSpringPhysics(16 * Math.PI * Math.PI, 4 * Math.PI);
            tweens.Update(0.25);
            same.TryGetValue(out float value);
            Near(value, body.X);
            True(body.X > 1);
            double[] before = new double[1], after = new double[1];
            spring.TryGetVelocity(before);
            spring.Retarget(-3).TryGetVelocity(after);
            Near(before[0], after[0], 1e-3);
            After(60, -3);
        }

        public void ShakesAndPunchesLeaveNothingBehind()
        {
            X.To(10, 2);
            X.Shake(1, 0.5, seed: 7);
            X.Punch(1, 0.5);
            tweens.Update(0.13);
            True(Math.Abs(body.X - 0.65) > 0.01);
            After(0.87, 5);
        }

        public void AdditiveTweensAddAndReplacingOnesEndOthers()
        {
            X.To(10, 1).OnFinished(Hear);
            Tween offset = X.To(2, 1).SetAdditive();
            After(0.5, 6);
            offset.Kill();
            Near(5, body.X);
            X.To(0, 1).SetReplace();
            After(0.25, 3.75);
            Heard("Replaced");
        }

        public void TheFirstValueCanBeAppliedAtOnce()
        {
            X.From(4, 1).SetDelay(1).ApplyFirstValue();
            Equal(4, body.X);
            After(1.5, 2);
        }
    }
}
