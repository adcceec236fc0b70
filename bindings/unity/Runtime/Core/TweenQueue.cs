using System;
using System.Threading;
using System.Threading.Tasks;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A handle to a root that takes steps at any time, plays them in turn with no time lost, and frees each when it is
    /// done. Empty, it waits. Complete() plays all that it holds, and StopLooping() has it end when it is next empty.
    /// It cannot be sought, restarted, reversed, looped or saved.
    /// </summary>
    public readonly struct TweenQueue : ITween
    {
        private readonly Tween queue;

        internal TweenQueue(Tween queue) => this.queue = queue;

        /// <summary>Whether it has yet to finish, also while it is empty.</summary>
        public bool IsRunning => queue.IsRunning;

        /// <summary>The steps that it holds, including the one that is playing.</summary>
        // Unsafe: with no capacity, the pointer is not used.
        public unsafe int Count => (int)tween_timeline_get_children(queue.Id, null, 0);

        Tween ITween.Handle => queue;

        private Timeline Steps => new Timeline(queue);

        public static implicit operator Tween(TweenQueue typed) => typed.queue;

        /// <summary>Takes over a root that has not moved, as the last step.</summary>
        public TweenQueue Append(Tween step) => Same(Steps.Append(step));

        /// <summary>Starts the child together with the last step, which must not have begun.</summary>
        public TweenQueue Join(Tween child) => Same(Steps.Join(child));

        /// <summary>A step that only takes time.</summary>
        public TweenQueue AppendInterval(double length) => Same(Steps.AppendInterval(length));

        /// <summary>A step of no length that runs `callback`.</summary>
        public TweenQueue AppendCall(Action callback) => Same(Steps.AppendCall(callback));

        /// <inheritdoc cref="AppendCall(Action)"/>
        public TweenQueue AppendCall<TState>(TState state, Action<TState> callback) =>
            Same(Steps.AppendCall(state, callback));

        /// <summary>Runs each time that it runs empty. A step that this appends begins with no time lost.</summary>
        public TweenQueue OnEmpty(Action callback) =>
            OnEmpty(TweenExtensions.Required(callback), static call => call());

        /// <inheritdoc cref="OnEmpty(Action)"/>
        public TweenQueue OnEmpty<TState>(TState state, Action<TState> callback) =>
            this.Listen(TweenEvents.End, state, callback);

        /// <summary>As WaitAsync(), but it resumes as Completed once the queue is empty, which may be now.</summary>
        public ValueTask<FinishReason> WaitUntilEmptyAsync(CancellationToken cancellation = default) =>
            IsRunning && Count == 0 && !cancellation.IsCancellationRequested
                ? new ValueTask<FinishReason>(FinishReason.Completed)
                : TweenExtensions.Wait(queue, TweenEvents.Finished | TweenEvents.End, cancellation);

        private static TweenQueue Same(Timeline steps) => new TweenQueue(steps);
    }
}
