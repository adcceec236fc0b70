using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using LibTween.Interop;

namespace LibTween
{
    // Each callback has a form that takes a state object, with which a static lambda allocates nothing.
    public static partial class TweenExtensions
    {
        /// <summary>Runs when it has played forward to its end; not when it is killed.</summary>
        public static T OnComplete<T>(this T tween, Action callback) where T : struct, ITween =>
            tween.OnComplete(Required(callback), static call => call());

        /// <inheritdoc cref="OnComplete{T}(T, Action)"/>
        public static T OnComplete<T, TState>(this T tween, TState state, Action<TState> callback)
            where T : struct, ITween => tween.Listen(TweenEvents.Complete, state, callback);

        /// <summary>Runs exactly once for each run, last, however it ends.</summary>
        public static T OnFinished<T>(this T tween, Action<FinishReason> callback) where T : struct, ITween =>
            tween.OnFinished(Required(callback), static (call, reason) => call(reason));

        /// <inheritdoc cref="OnFinished{T}(T, Action{FinishReason})"/>
        public static T OnFinished<T, TState>(this T tween, TState state, Action<TState, FinishReason> callback)
            where T : struct, ITween
        {
            Tween to = tween.Handle;
            if (to.Manager == null) return tween;
            CallbackHook<TState>.Take(to.Manager, state, withReason: callback).Attach(to.Id, TweenEvents.Finished);
            return tween;
        }

        /// <summary>Runs after each update's writes while it plays, and just before it completes.</summary>
        public static T OnUpdate<T>(this T tween, Action callback) where T : struct, ITween =>
            tween.OnUpdate(Required(callback), static call => call());

        /// <inheritdoc cref="OnUpdate{T}(T, Action)"/>
        public static T OnUpdate<T, TState>(this T tween, TState state, Action<TState> callback)
            where T : struct, ITween
        {
            Tween to = tween.Handle;
            to.Manager?.UpdateListeners.Add(to.Id, CallbackHook<TState>.Take(to.Manager, state, callback));
            return tween;
        }

        /// <summary>Runs for each of the events, one at a time.</summary>
        public static T On<T>(this T tween, TweenEvents events, Action<TweenEvent> callback) where T : struct, ITween =>
            tween.On(events, Required(callback), static (call, happened) => call(happened));

        /// <inheritdoc cref="On{T}(T, TweenEvents, Action{TweenEvent})"/>
        public static T On<T, TState>(
            this T tween, TweenEvents events, TState state, Action<TState, TweenEvent> callback)
            where T : struct, ITween
        {
            Tween to = tween.Handle;
            if (to.Manager == null) return tween;
            CallbackHook<TState>.Take(to.Manager, state, withEvent: callback).Attach(to.Id, events);
            return tween;
        }

        /// <summary>
        /// Waits for the run to end, however it does, and resumes at the end of its manager's update. A child's run
        /// ends with its root's, or in a queue with its step's. Cancelling, from any thread, kills the animation before
        /// it next moves and throws OperationCanceledException.
        /// </summary>
        public static ValueTask<FinishReason> WaitAsync<T>(this T tween, CancellationToken cancellation = default)
            where T : struct, ITween => Wait(tween.Handle, TweenEvents.Finished, cancellation);

        /// <summary>
        /// As WaitAsync(), but for a timeline's child it resumes as soon as that child has played to its end, while
        /// the rest of the timeline goes on.
        /// </summary>
        public static ValueTask<FinishReason> WaitForOwnEndAsync<T>(
            this T tween, CancellationToken cancellation = default) where T : struct, ITween =>
            Wait(tween.Handle, TweenEvents.Finished | TweenEvents.Complete, cancellation);

        /// <summary>Makes `await tween` mean `await tween.WaitAsync()`.</summary>
        public static ValueTaskAwaiter<FinishReason> GetAwaiter<T>(this T tween) where T : struct, ITween =>
            tween.WaitAsync().GetAwaiter();

        internal static TDelegate Required<TDelegate>(TDelegate callback) where TDelegate : Delegate =>
            callback ?? throw new ArgumentNullException(nameof(callback));

        internal static T Listen<T, TState>(this T tween, TweenEvents events, TState state, Action<TState> callback)
            where T : struct, ITween
        {
            Tween to = tween.Handle;
            if (to.Manager != null) CallbackHook<TState>.Take(to.Manager, state, callback).Attach(to.Id, events);
            return tween;
        }

        internal static ValueTask<FinishReason> Wait(Tween tween, TweenEvents ends, CancellationToken cancellation)
        {
            if (cancellation.IsCancellationRequested)
            {
                if (tween.IsRunning) tween.Kill();
                return new ValueTask<FinishReason>(Task.FromCanceled<FinishReason>(cancellation));
            }
            return tween.IsRunning
                ? tween.Manager.Waits.Add(tween, ends, cancellation)
                : new ValueTask<FinishReason>(tween.GetInfo().Reason);
        }
    }
}
