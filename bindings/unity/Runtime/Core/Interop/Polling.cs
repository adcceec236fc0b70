using System.Collections.Generic;

namespace LibTween.Interop
{
    /// <summary>Fetches the events that the library recorded for waits and update listeners.</summary>
    internal sealed class Polling
    {
        private readonly TweenManager manager;
        private readonly Dictionary<ulong, Request> requests = new Dictionary<ulong, Request>();
        private NativeEvent[] events = new NativeEvent[64];
        private bool inUse;

        public Polling(TweenManager manager) => this.manager = manager;

        /// <summary>What an animation records already. It is attached to learn when that is freed.</summary>
        private sealed class Request : Hook
        {
            public ulong Id;
            public TweenEvents Kinds;

            protected override void Clear() => Manager.Polling.requests.Remove(Id);
        }

        /// <summary>Asks once only, as the library would record the event once for each request.</summary>
        public void Add(ulong id, TweenEvents kind)
        {
            inUse = true;
            bool known = requests.TryGetValue(id, out Request request);
            if (!known)
            {
                requests.Add(id, request = manager.Hooks.Take(static () => new Request()));
                (request.Id, request.Kinds) = (id, 0);
            }
            if ((request.Kinds & kind) != 0) return;
            request.Kinds |= kind;
            manager.Check(Native.tween_add_polling(id, (uint)kind));
            if (!known) request.Attach(id, TweenEvents.Finished);
        }

        /// <summary>A snapshot may predate a wait's request. Hearing of a finish twice does no harm.</summary>
        public void Restored()
        {
            foreach (Request request in requests.Values) request.Kinds &= ~TweenEvents.Finished;
        }

        /// <summary>Queues each event with whoever asked for it, running none of the game's code.</summary>
        // Unsafe: the array is pinned for the call and holds as many events as the call is told.
        public unsafe void Fetch()
        {
            while (inUse)
            {
                uint count;
                Crossings.Count();
                fixed (NativeEvent* room = events)
                {
                    count = Native.tween_manager_poll_events(
                        manager.Id, room, (uint)events.Length, (uint)sizeof(NativeEvent));
                }
                for (int i = 0; i < count; i++)
                {
                    if (events[i].kind == Native.TWEEN_EVENT_UPDATE) manager.UpdateListeners.Updated(events[i].id);
                    else manager.Waits.Finished(events[i].id, (FinishReason)events[i].reason);
                }
                if (count < events.Length) return;
                // Growing makes a steady frame one call.
                events = new NativeEvent[events.Length * 2];
            }
        }
    }
}
