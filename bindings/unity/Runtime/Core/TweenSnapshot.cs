using System;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A handle to a copy of a manager's animations and clocks, for rollback. It keeps their targets and callbacks
    /// until it or its manager is disposed. It cannot be saved or restored from a callback.
    /// </summary>
    public readonly struct TweenSnapshot : IDisposable
    {
        private readonly TweenManager manager;
        private readonly ulong id;

        internal TweenSnapshot(TweenManager manager, ulong id) => (this.manager, this.id) = (manager, id);

        /// <summary>Replaces its contents by the manager's present state.</summary>
        public void Save() => manager?.Check(tween_snapshot_save(id));

        /// <summary>
        /// Returns the manager to this state. Animations made since are dropped with no callback; waits for them
        /// resume as Killed.
        /// </summary>
        public void Restore()
        {
            if (manager == null) return;
            // Restoring drops the events that have not been polled.
            manager.Polling.Fetch();
            if (!manager.Check(tween_snapshot_restore(id))) return;
            manager.Owners.Restored();
            manager.Waits.Restored();
        }

        public void Dispose() => manager?.Check(tween_snapshot_destroy(id));
    }
}
