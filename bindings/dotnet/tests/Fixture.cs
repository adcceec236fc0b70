using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace LibTween.Tests
{
    /// <summary>A game object with one number and a transform.</summary>
    internal sealed class Body : ITransform
    {
        public static readonly TweenProperty<Body, float> XProperty = new(static b => b.X, static (b, x) => b.X = x);

        public float X;
        public bool Alive = true;

        public Vector3 LocalPosition { get; set; }
        public Quaternion LocalRotation { get; set; } = Quaternion.Identity;
        public Vector3 LocalScale { get; set; } = Vector3.One;
    }

    /// <summary>A manager whose default ease is linear, and assertions. An unexpected report fails the test.</summary>
    internal abstract class Fixture
    {
        protected readonly TweenManager tweens = new TweenManager();
        protected readonly List<Exception> errors = new List<Exception>();
        protected readonly List<object> heard = new List<object>();
        protected readonly Body body = new Body();

        protected Fixture()
        {
            tweens.ErrorHandler = errors.Add;
            tweens.SetDefaultEase(Ease.Linear);
            tweens.AddOwnerCheck<Body>(static owner => owner.Alive);
        }

        protected TweenTarget<float> X => XOf(body);

        public virtual void Finish()
        {
            tweens.Dispose();
            if (errors.Count > 0) throw new AggregateException("Errors were reported.", errors);
        }

        protected TweenTarget<float> XOf(Body other) => tweens.Target(other, Body.XProperty);

        protected void Hear<T>(T what) => heard.Add(what);

        /// <summary>Compares, and forgets, what has been heard since the last time.</summary>
        protected void Heard(string expected)
        {
            Equal(expected, string.Join(" ", heard));
            heard.Clear();
        }

        /// <summary>Lets new tweens write their first values, which are not of interest.</summary>
        protected void Begin(Action update = null)
        {
            (update ?? (() => tweens.Update(0)))();
            heard.Clear();
        }

        /// <summary>Takes the one error that has been reported.</summary>
        protected TError Reported<TError>() where TError : Exception
        {
            var error = (TError)errors.Single();
            errors.Clear();
            return error;
        }

        /// <summary>Updates, then compares the body's number.</summary>
        protected void After(double deltaTime, double expected)
        {
            tweens.Update(deltaTime);
            Near(expected, body.X);
        }

        protected static void True(bool condition, string what = "The condition is false.")
        {
            if (!condition) throw new Exception(what);
        }

        protected static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"Expected {expected}, not {actual}.");

        protected static void Near(double expected, double actual, double within = 1e-4) =>
            True(Math.Abs(expected - actual) <= within, $"Expected about {expected}, not {actual}.");

        protected static TError Throws<TError>(Action action) where TError : Exception
        {
            try { action(); }
            catch (TError error) { return error; }
            throw new Exception($"No {typeof(TError).Name} was thrown.");
        }

        protected static void Refused(TweenError expected, Action action) =>
            Equal(expected, Throws<TweenException>(action).Error);

        /// <summary>The managed bytes that `work` allocates once it has run a few times.</summary>
        protected static long WarmAllocations(Action work)
        {
            for (int i = 0; i < 3; i++) work();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 10; i++) work();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
