using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;
using Flags = System.Threading.Tasks.Sources.ValueTaskSourceOnCompletedFlags;

namespace LibTween.Interop
{
    /// <summary>
    /// A manager's awaits. They resume when an update ends rather than inside a callback, so the awaiting code finds
    /// the manager at rest.
    /// </summary>
    internal sealed class Waits
    {
        private readonly TweenManager manager;
        private readonly Dictionary<ulong, Wait> firstOf = new Dictionary<ulong, Wait>();
        private readonly Queue<Wait> ready = new Queue<Wait>();
        private readonly Stack<Wait> idle = new Stack<Wait>();
        private readonly List<ulong> ids = new List<ulong>();
        // The only state that other threads touch, under its own lock.
        private readonly Queue<Wait> cancelled = new Queue<Wait>();

        public Waits(TweenManager manager) => this.manager = manager;

        private sealed class Wait : IValueTaskSource<FinishReason>
        {
            public Waits Home;
            public ulong Id;
            public Wait Next;
            /// <summary>Finished, and perhaps Complete for a child's own end, or End for an empty queue.</summary>
            public TweenEvents Ends;
            public FinishReason Reason;
            public CancellationToken Cancellation;
            public CancellationTokenRegistration Registration;
            public bool InCancelled;
            public ManualResetValueTaskSourceCore<FinishReason> Source;

            public ValueTaskSourceStatus GetStatus(short token) => Source.GetStatus(token);

            // Without the scheduling flag the continuation runs at once, on the updating thread. Posted to a context,
            // it would come late, or never when the game is shutting down.
            public void OnCompleted(Action<object> next, object state, short token, Flags flags) =>
                Source.OnCompleted(next, state, token, flags & ~Flags.UseSchedulingContext);

            public FinishReason GetResult(short token)
            {
                if (GetStatus(token) == ValueTaskSourceStatus.Pending)
                {
                    throw new InvalidOperationException("The animation has not finished. Await it; do not block.");
                }
                try { return Source.GetResult(token); }
                finally { Recycle(); }
            }

            private void Recycle()
            {
                Source.Reset();
                Cancellation = default;
                lock (Home.cancelled)
                {
                    // Otherwise its next user would be cancelled in its place.
                    if (!InCancelled) Home.idle.Push(this);
                }
            }

            public void Resume()
            {
                // Throwing ends a loop of awaits, which would otherwise spin on a token that stays cancelled.
                if (!Cancellation.IsCancellationRequested) Source.SetResult(Reason);
                else Source.SetException(new OperationCanceledException(Cancellation));
            }

            public void Cancel()
            {
                lock (Home.cancelled)
                {
                    InCancelled = true;
                    Home.cancelled.Enqueue(this);
                }
            }
        }

        public ValueTask<FinishReason> Add(Tween tween, TweenEvents ends, CancellationToken cancellation)
        {
            // The end of an earlier run must not be taken for the end of this one.
            manager.Polling.Fetch();
            manager.Polling.Add(tween.Id, ends);
            Wait wait;
            lock (cancelled) wait = idle.Count > 0 ? idle.Pop() : new Wait { Home = this };
            (wait.Id, wait.Ends, wait.Cancellation) = (tween.Id, ends, cancellation);
            Enlist(wait);
            wait.Registration = cancellation.Register(static state => ((Wait)state).Cancel(), wait);
            return new ValueTask<FinishReason>(wait, wait.Source.Version);
        }

        public void Hear(in TweenEvent happened) => End(happened.Tween.Id, happened.Kind,
            happened.Kind == TweenEvents.Finished ? happened.Reason : FinishReason.Completed);

        public void KillTheCancelled()
        {
            while (true)
            {
                Wait wait;
                lock (cancelled)
                {
                    if (!cancelled.TryDequeue(out wait)) return;
                    wait.InCancelled = false;
                }
                // A kept animation may be on a later run, which is not this wait's to end.
                manager.Polling.Fetch();
                ulong id = wait.Id;
                // A killed child would not report until its root ends.
                Finished(id, FinishReason.Killed);
                manager.Check(Native.tween_kill(id));
            }
        }

        public void Resume()
        {
            // Even with no wait: a kept animation that was awaited once goes on recording its finishes.
            manager.Polling.Fetch();
            // Waits that the continuations end resume next time, so that this loop ends.
            for (int left = ready.Count; left > 0 && ready.TryDequeue(out Wait wait); left--)
            {
                try { wait.Resume(); }
                catch (Exception error) { manager.Report(error); }
            }
        }

        /// <summary>Restoring a snapshot drops animations, and requests for events, without a word.</summary>
        public void Restored()
        {
            foreach (ulong id in Awaited())
            {
                var tween = new Tween(manager, id);
                if (!tween.Root.IsRunning) Finished(id, FinishReason.Killed);
                else if (!tween.IsRunning) End(id, TweenEvents.Complete, FinishReason.Completed);
                else if (tween.TryCast(out TweenQueue queue) && queue.Count == 0)
                {
                    End(id, TweenEvents.End, FinishReason.Completed);
                }
                firstOf.TryGetValue(id, out Wait wait);
                for (; wait != null; wait = wait.Next) manager.Polling.Add(id, wait.Ends);
            }
        }

        public void Close()
        {
            foreach (ulong id in Awaited()) Finished(id, FinishReason.ManagerDestroyed);
            Resume();
        }

        private void Finished(ulong id, FinishReason reason) => End(id, TweenEvents.Finished, reason);

        private void Enlist(Wait wait)
        {
            if (firstOf.TryAdd(wait.Id, wait)) return;
            Wait last = firstOf[wait.Id];
            while (last.Next != null) last = last.Next;
            last.Next = wait;
        }

        /// <summary>Readies the animation's waits that this event ends, in the order in which they began.</summary>
        private void End(ulong id, TweenEvents happened, FinishReason reason)
        {
            firstOf.Remove(id, out Wait next);
            while (next is Wait wait)
            {
                (next, wait.Next) = (wait.Next, null);
                if ((wait.Ends & happened) == 0)
                {
                    Enlist(wait);
                    continue;
                }
                (wait.Id, wait.Reason) = (0, reason);
                // This waits for a Cancel() under way on another thread, so none comes later.
                wait.Registration.Dispose();
                wait.Registration = default;
                ready.Enqueue(wait);
            }
        }

        private List<ulong> Awaited()
        {
            ids.Clear();
            foreach (KeyValuePair<ulong, Wait> entry in firstOf) ids.Add(entry.Key);
            return ids;
        }
    }
}
