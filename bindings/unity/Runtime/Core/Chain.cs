using System;
using System.Numerics;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A handle to a timeline that is built step by step. Trans(), EaseWith() and Delay() shape the last step;
    /// the Set and On methods apply to the whole chain.
    /// </summary>
    public readonly struct Chain : ITween
    {
        private readonly Tween chain;
        private readonly Builder builder;

        internal Chain(Tween chain)
        {
            this.chain = chain;
            builder = chain.Manager.Hooks.Take(static () => new Builder());
            builder.Id = chain.Id;
            builder.Attach(chain.Id, TweenEvents.Finished);
        }

        /// <summary>What copies of the handle share. It is attached to the timeline to be released with it.</summary>
        private sealed class Builder : Hook
        {
            public ulong Id, LastStep;
            public bool JoinNext;

            protected override void Clear() => (Id, LastStep, JoinNext) = (0, 0, false);
        }

        /// <summary>Whether it has yet to finish, also while it is paused or delayed.</summary>
        public bool IsRunning => chain.IsRunning;

        Tween ITween.Handle => chain;

        /// <summary>False once the builder has gone back to its pool, perhaps to serve another chain.</summary>
        private bool HasBuilder => builder != null && builder.Id == chain.Id;

        private bool TakesSteps => HasBuilder && chain.IsAlive;

        public static implicit operator Tween(Chain typed) => typed.chain;

        /// <summary>A step that moves a property from the value that it has when the step begins.</summary>
        public Chain To<TObject, T>(TObject target, TweenProperty<TObject, T> property, T end, double duration)
            where TObject : class where T : unmanaged =>
            TakesSteps ? Step(chain.Manager.Target(target, property).To(end, duration)) : this;

        public Chain MoveTo(ITransform target, Vector3 localPosition, double duration) =>
            To(target, TransformProperties.Position, localPosition, duration);

        public Chain RotateTo(ITransform target, Quaternion localRotation, double duration) =>
            To(target, TransformProperties.Rotation, localRotation, duration);

        public Chain ScaleTo(ITransform target, Vector3 localScale, double duration) =>
            To(target, TransformProperties.Scale, localScale, duration);

        /// <summary>A step that hands each value to `set`.</summary>
        public Chain Value<T>(T start, T end, double duration, Action<T> set, ValueKind kind = ValueKind.Default)
            where T : unmanaged => TakesSteps ? Step(chain.Manager.Value(start, end, duration, set, kind)) : this;

        /// <summary>A step that hands each value to `set` with `state`.</summary>
        public Chain Value<TState, T>(
            T start, T end, double duration, TState state, Action<TState, T> set, ValueKind kind = ValueKind.Default)
            where T : unmanaged =>
            TakesSteps ? Step(chain.Manager.Value(start, end, duration, state, set, kind)) : this;

        /// <summary>A step that only takes time.</summary>
        public Chain Interval(double duration) => TakesSteps ? Step(chain.Manager.Interval(duration)) : this;

        /// <summary>A step of no length that runs `callback`.</summary>
        public Chain Call(Action callback) => TakesSteps ? Step(chain.Manager.Call(callback)) : this;

        /// <inheritdoc cref="Call(Action)"/>
        public Chain Call<TState>(TState state, Action<TState> callback) =>
            TakesSteps ? Step(chain.Manager.Call(state, callback)) : this;

        /// <summary>A step that is any root that has not moved, which the chain takes over.</summary>
        public Chain Append(Tween step)
        {
            new Timeline(chain).Offered(step, HasBuilder ? Place(step) : TWEEN_GONE);
            return this;
        }

        /// <summary>Makes the next step start together with the last one.</summary>
        public Chain Parallel()
        {
            if (HasBuilder) builder.JoinNext = true;
            return this;
        }

        /// <summary>The last step's easing family. Its mode stays as it is.</summary>
        public Chain Trans(EaseFamily family) => HasBuilder ? Eased(family, null) : this;

        /// <summary>The last step's easing mode. Its family stays as it is.</summary>
        public Chain EaseWith(EaseMode mode) => HasBuilder ? Eased(null, mode) : this;

        /// <summary>The wait before the last step.</summary>
        public Chain Delay(double delay) => HasBuilder ? this.Checked(tween_set_delay(LastStep(), delay)) : this;

        /// <inheritdoc cref="Timeline.ApplyFirstValues"/>
        public Chain ApplyFirstValues() => this.Checked(tween_apply_first_value(chain.Id));

        private Chain Eased(EaseFamily? family, EaseMode? mode)
        {
            ulong step = LastStep();
            TweenInfo now = new Tween(chain.Manager, step).GetInfo();
            return this.Checked(tween_set_ease(step, (uint)(family ?? now.EaseFamily), (uint)(mode ?? now.EaseMode)));
        }

        private ulong LastStep() =>
            builder.LastStep != 0 ? builder.LastStep : throw new InvalidOperationException("The chain has no step.");

        private Chain Step(Tween step)
        {
            new Timeline(chain).Adopted(step, Place(step));
            return this;
        }

        private int Place(Tween step)
        {
            int status = builder.JoinNext
                ? tween_timeline_join(chain.Id, step.Id)
                : tween_timeline_append(chain.Id, step.Id);
            if (status == TWEEN_OK) (builder.LastStep, builder.JoinNext) = (step.Id, false);
            return status;
        }
    }
}
