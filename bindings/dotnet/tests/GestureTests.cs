using System;
using System.Numerics;

namespace LibTween.Tests
{
    /// <summary>Velocities, inertia, the limits of springs, and paths.</summary>
    internal sealed class GestureTests : Fixture
    {
        private readonly Vector2[] point = new Vector2[1];

        private TweenTarget<Vector2> Point => tweens.Target(point, 0);

        public void ASpringSetsOffWithAVelocityAndTakesANewOne()
        {
            // Critically damped from its goal, it is at v * t * e^-t.
            Tween<Vector2> spring = Point.To(default, 0).SetSpringPhysics(1, 2).SetVelocity(new Vector2(3, -6));
            tweens.Update(2);
            Near(6 / (Math.E * Math.E), point[0].X);
            True(spring.TryGetVelocity(out Vector2 velocity));
            Near(6 / (Math.E * Math.E), velocity.Y);
            spring.SetVelocity(new[] { 5.0 }).TryGetVelocity(out velocity);
            Near(5, velocity.X);
            Near(0, velocity.Y);
            Refused(TweenError.Unsupported, () => X.To(1, 1).SetVelocity(1));
            spring.Kill();
            True(!spring.SetVelocity(Vector2.One).TryGetVelocity(out velocity) && velocity == default);
        }

        public void AVelocityInIntegersIsRoundedAndSaturates()
        {
            Tween<int> slow = tweens.Value(0, -11, 4), fast = tweens.Value(0, int.MaxValue, 0.5);
            tweens.Update(0.25);
            slow.TryGetVelocity(out int rounded);
            fast.TryGetVelocity(out int saturated);
            Equal((-3, int.MaxValue), (rounded, saturated));
        }

        public void LimitsEndASpringSoonerOrAtItsGoal()
        {
            Tween<float> Spring() => tweens.Value(0f, 100f, 0).SetSpring(1, 0.5);
            Tween free = Spring(), near = Spring().SetSpringLimits(5);
            X.To(100, 0).SetSpring(1, 0.5).SetSpringLimits(0, overshoot: false);
            After(0.55, 100);
            tweens.Update(1);
            True(free.IsRunning && !near.IsRunning);
        }

        public void InertiaGlidesAndSlowsDown()
        {
            X.Inertia(new Inertia<float>(10, 8, friction: 4)).OnFinished(Hear);
            After(0.25, 10 + 2 * (1 - 1 / Math.E));
            After(9, 12);
            Heard("Completed");
        }

        public void InertiaRestsWhereItSays()
        {
            var flick = new Inertia<Vector2>(new Vector2(0, 10), new Vector2(200, -60));
            void RestsAt(float x, float y)
            {
                Equal(new Vector2(x, y), flick.GetRestingPlace());
                Point.Inertia(flick).Complete();
                Equal(new Vector2(x, y), point[0]);
            }
            RestsAt(100, -20);
            flick.Grid = new Vector2(30, 0);
            RestsAt(90, -20);
            flick.Maximum = new Vector2(60, float.PositiveInfinity);
            RestsAt(60, -20);
            flick.Minimum = new Vector2(0, -5);
            RestsAt(60, -5);
            flick.Points = new[] { new Vector2(1, 2), new Vector2(55, 4), new Vector2(20, 3) };
            RestsAt(55, 4);
        }

        public void InertiaTakesASpringAndARestDistance()
        {
            double Length(Inertia<float> flick) => X.Inertia(flick).GetInfo().Duration;
            double plain = Length(new(0, 100) { Maximum = 10 });
            True(Length(new(0, 100) { Maximum = 10, RestDistance = 1 }) < plain);
            True(Length(new(0, 100) { Maximum = 10, SpringDuration = 0.1 }) < plain);
            True(Length(new(0, 100) { Maximum = 10, SpringBounce = 0.8 }) > plain);
        }

        public void BadInertiaIsRefusedAndHoldsNothing()
        {
            var error = Throws<TweenException>(() => X.Inertia(default));
            True(error.Error == TweenError.Range && error.Message.Contains("friction"), error.Message);
            Refused(TweenError.NotFinite, () => new Inertia<float>(0, float.NaN).GetRestingPlace());
            True(tweens.Owners.Find(body) == null);
        }

        public void ARubberBandGivesWayPastItsBounds() =>
            Equal((7f, -27.5f), (Inertia.RubberBand(7f, 0, 2000, 55), Inertia.RubberBand(-100f, 0, 2000, 55)));

        public void ACentripetalPathDoesNotOvershoot()
        {
            float Halfway(PathShape shape)
            {
                Tween<float> path = tweens.Value(0f, 100f, 1).AddWaypoints(new[] { 1f, 2f }).SetPath(shape);
                path.TryGetValueAt(0.5, out float value);
                return value;
            }
            True(Halfway(PathShape.CatmullRom) < 1 && Halfway(PathShape.Centripetal) is > 1 and < 2);
        }

        public void AClosedPathLeadsBack()
        {
            X.To(4, 1).AddWaypoints(new[] { 1f }).SetPath(PathShape.Linear, PathOptions.Closed | PathOptions.EvenSpeed);
            After(0.75, 2);
            After(0.25, 0);
        }

        public void APaceCanOutlastANewEnd()
        {
            Tween<float> walk = X.To(4, 0).SetPace(2).SetPath(PathShape.Linear, PathOptions.KeepPace);
            After(1, 2);
            walk.Retarget(10);
            After(2, 6);
        }

        public void GesturesMakeNoGarbage()
        {
            Vector2[] stops = { Vector2.Zero, Vector2.One };
            Equal(0, WarmAllocations(() =>
            {
                Tween<Vector2> spring = Point.To(default, 0).SetSpring(1).SetSpringLimits(0.1).SetVelocity(Vector2.One);
                tweens.Update(0.1);
                spring.TryGetVelocity(out Vector2 velocity);
                var flick = new Inertia<Vector2>(point[0], velocity) { Minimum = Vector2.Zero, Points = stops };
                Point.Inertia(flick).SetReplace();
                body.X = Inertia.RubberBand(flick.GetRestingPlace().X, 0, 1, 1);
                tweens.Update(99);
            }));
        }
    }
}
