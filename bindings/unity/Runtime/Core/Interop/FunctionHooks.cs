using System;

namespace LibTween.Interop
{
    /// <summary>A callback and its state. One of the three delegates is set.</summary>
    internal sealed class CallbackHook<TState> : Hook
    {
        private TState state;
        private Action<TState> plain;
        private Action<TState, FinishReason> withReason;
        private Action<TState, TweenEvent> withEvent;
        /// <summary>The only signal that it hears, or 0 for every event.</summary>
        private ulong signal;

        public static Hook Take(TweenManager manager, TState state, Action<TState> plain = null,
            Action<TState, FinishReason> withReason = null, Action<TState, TweenEvent> withEvent = null,
            ulong signal = 0)
        {
            if (plain == null && withReason == null && withEvent == null) throw new ArgumentNullException("callback");
            var hook = manager.Hooks.Take(static () => new CallbackHook<TState>());
            (hook.state, hook.plain, hook.withReason, hook.withEvent) = (state, plain, withReason, withEvent);
            hook.signal = signal;
            return hook;
        }

        public override void Fire(in TweenEvent happened)
        {
            if (signal != 0 && happened.Signal != signal) return;
            plain?.Invoke(state);
            withReason?.Invoke(state, happened.Reason);
            withEvent?.Invoke(state, happened);
        }

        protected override void Clear() => (state, plain, withReason, withEvent) = (default, null, null, null);
    }

    internal sealed class EaseHook : Hook
    {
        public Func<double, double> Function;

        protected override void Clear() => Function = null;
    }

    // Unsafe, both classes: the three pointers are to values of the tween's type, which Tween<T> ties to T.
    internal abstract unsafe class PathHook : Hook
    {
        public abstract void Place(double t, void* start, void* end, void* value);
    }

    internal sealed unsafe class PathHook<T> : PathHook where T : unmanaged
    {
        public Func<T, T, double, T> Function;

        public override void Place(double t, void* start, void* end, void* value) =>
            *(T*)value = Function(*(T*)start, *(T*)end, t);

        protected override void Clear() => Function = null;
    }
}
