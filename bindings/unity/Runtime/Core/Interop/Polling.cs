namespace LibTween.Interop
{
    /// <summary>Fetches the events that the library recorded for waits and update listeners.</summary>
    internal sealed class Polling
    {
        private readonly TweenManager manager;
        private NativeEvent[] events = new NativeEvent[64];
        private bool inUse;

        public Polling(TweenManager manager) => this.manager = manager;

        /// <summary>Asks the library to record these events of an animation.</summary>
        public void Add(ulong id, TweenEvents kinds)
        {
            inUse = true;
            manager.Check(Native.tween_add_polling(id, (uint)kinds));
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
                    ref NativeEvent happened = ref events[i];
                    if (happened.kind == Native.TWEEN_EVENT_UPDATE) manager.UpdateListeners.Updated(happened.id);
                    else manager.Waits.Hear(new TweenEvent(manager, happened));
                }
                if (count < events.Length) return;
                // Growing makes a steady frame one call.
                events = new NativeEvent[events.Length * 2];
            }
        }
    }
}
