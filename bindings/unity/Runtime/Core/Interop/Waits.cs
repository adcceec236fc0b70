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

        public ValueTask<FinishReason> Add(Tween tween, CancellationToken cancellation)
        {
            // The end of an earlier run must not be taken for the end of this one.
            manager.Polling.Fetch();
            Wait wait;
            lock (cancelled) wait = idle.Count > 0 ? idle.Pop() : new Wait { Home = this };
            (wait.Id, wait.Cancellation) = (tween.Id, cancellation);
            if (firstOf.TryGetValue(tween.Id, out Wait last))
            {
                while (last.Next != null) last = last.Next;
                last.Next = wait;
            }
            else
            {
                firstOf.Add(tween.Id, wait);
                manager.Polling.Add(tween.Id, TweenEvents.Finished);
            }
            wait.Registration = cancellation.Register(static state => ((Wait)state).Cancel(), wait);
            return new ValueTask<FinishReason>(wait, wait.Source.Version);
        }

        public void Finished(ulong id, FinishReason reason)
        {
            if (!firstOf.Remove(id, out Wait wait)) return;
            while (wait != null)
            {
                Wait next = wait.Next;
                (wait.Id, wait.Next, wait.Reason) = (0, null, reason);
                // This waits for a Cancel() under way on another thread, so none comes later.
                wait.Registration.Dispose();
                wait.Registration = default;
                ready.Enqueue(wait);
                wait = next;
            }
        }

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
                if (Native.tween_is_running(id) != 0) manager.Polling.Add(id, TweenEvents.Finished);
                else Finished(id, FinishReason.Killed);
            }
        }

        public void Close()
        {
            foreach (ulong id in Awaited()) Finished(id, FinishReason.ManagerDestroyed);
            Resume();
        }

        private List<ulong> Awaited()
        {
            ids.Clear();
            foreach (KeyValuePair<ulong, Wait> entry in firstOf) ids.Add(entry.Key);
            return ids;
        }
    }
}
