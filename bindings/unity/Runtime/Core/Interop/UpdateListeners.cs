using System;
using System.Collections.Generic;

namespace LibTween.Interop
{
    /// <summary>OnUpdate callbacks. Their events are polled, so that each costs no transition.</summary>
    internal sealed class UpdateListeners
    {
        private readonly TweenManager manager;
        private readonly Dictionary<ulong, Listener> firstOf = new Dictionary<ulong, Listener>();
        private readonly List<ulong> updated = new List<ulong>();
        private bool delivering;

        public UpdateListeners(TweenManager manager) => this.manager = manager;

        /// <summary>Attached to its animation only to learn when that is freed.</summary>
        private sealed class Listener : Hook
        {
            public ulong Id;
            public Hook Callback;
            public Listener Next;

            protected override void Clear()
            {
                Manager.UpdateListeners.Remove(this);
                Callback.Release();
                (Id, Callback, Next) = (0, null, null);
            }
        }

        public void Add(ulong id, Hook callback)
        {
            var listener = manager.Hooks.Take(static () => new Listener());
            (listener.Id, listener.Callback) = (id, callback);
            if (firstOf.TryGetValue(id, out Listener last))
            {
                while (last.Next != null) last = last.Next;
                last.Next = listener;
            }
            else
            {
                firstOf.Add(id, listener);
            }
            listener.Attach(id, TweenEvents.Finished);
            manager.Polling.Add(id, TweenEvents.Update);
        }

        private void Remove(Listener listener)
        {
            Listener before = firstOf[listener.Id];
            if (before != listener)
            {
                while (before.Next != listener) before = before.Next;
                before.Next = listener.Next;
            }
            else if (listener.Next != null) firstOf[listener.Id] = listener.Next;
            else firstOf.Remove(listener.Id);
        }

        public void Updated(ulong id) => updated.Add(id);

        public void Deliver()
        {
            if (delivering) return;
            if (firstOf.Count > 0) manager.Polling.Fetch();
            delivering = true;
            // Events that the callbacks cause wait for the next delivery, so that this one ends.
            int count = updated.Count;
            for (int i = 0; i < count; i++)
            {
                ulong id = updated[i];
                firstOf.TryGetValue(id, out Listener listener);
                // A callback may free its animation, and the listener may then serve another.
                for (; listener != null; listener = listener.Id == id ? listener.Next : null)
                {
                    try { listener.Callback.Fire(default); }
                    catch (Exception error) { manager.Report(error); }
                }
            }
            updated.RemoveRange(0, count);
            delivering = false;
        }
    }
}
