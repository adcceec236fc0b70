using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>A handle to a source of time for roots. A destroyed clock, and a default one, does nothing.</summary>
    public readonly struct TweenClock
    {
        internal readonly TweenManager Manager;
        internal readonly ulong Id;

        internal TweenClock(TweenManager manager, ulong id) => (Manager, Id) = (manager, id);

        private ulong ManagerId => Manager?.Id ?? 0;

        /// <summary>The clock's own scale, without its parents'; 0 if it is gone.</summary>
        // Unsafe: the pointer is to a local.
        public unsafe double GetScale()
        {
            double scale = 0;
            Checked(tween_clock_get_scale(ManagerId, Id, &scale));
            return scale;
        }

        /// <summary>Its settings and its last step; the default value if it is gone.</summary>
        // Unsafe: the pointer is to a local.
        public unsafe TweenClockInfo GetInfo()
        {
            var info = new NativeClockInfo { size = (uint)sizeof(NativeClockInfo) };
            Checked(tween_clock_get_info(ManagerId, Id, &info));
            return new TweenClockInfo(Manager, info);
        }

        /// <summary>
        /// An update of its manager in which only this clock and those under it move. The scales, caps and pauses of
        /// the clocks above it apply.
        /// </summary>
        public void Update(double deltaTime)
        {
            if (Manager is { IsDisposed: false }) Manager.Update(deltaTime, deltaTime, only: Id);
        }

        /// <summary>Multiplies its steps by `scale`, which may be 0 or negative.</summary>
        public TweenClock SetScale(double scale) => Checked(tween_clock_set_scale(ManagerId, Id, scale));

        /// <summary>Its scale, to be tweened. Put that tween on another clock, such as the wall clock.</summary>
        public TweenTarget<double> TweenScale() => HandleSource.ClockScale.Of(Manager, Id);

        /// <summary>Freezes the roots on this clock and on those under it.</summary>
        public TweenClock SetPaused(bool paused = true) =>
            Checked(tween_clock_set_paused(ManagerId, Id, paused ? 1u : 0));

        /// <summary>Caps the step that it takes from its parent in one update. 0 is no cap.</summary>
        public TweenClock SetMaxStep(double maxStep) => Checked(tween_clock_set_max_step(ManagerId, Id, maxStep));

        /// <summary>A clock that takes its steps from this one, until it or its manager is destroyed.</summary>
        public TweenClock CreateChild()
        {
            if (Manager == null) throw new InvalidOperationException("This TweenClock is a default value.");
            return new TweenClock(Manager, Manager.Issued(tween_clock_create(Manager.Id, Id)));
        }

        /// <summary>Destroys a created clock and those under it. Their roots end as OwnerGone.</summary>
        public void Destroy() => Checked(tween_clock_destroy(ManagerId, Id));

        private TweenClock Checked(int status)
        {
            Manager?.Check(status);
            return this;
        }
    }
}
