using LibTween.Interop;

namespace LibTween
{
    /// <summary>
    /// What a clip's slot is bound to: any TweenTarget converts to it, whichever manager that was made with.
    /// The default leaves the slot unbound, so that its steps keep their time and write nothing.
    /// </summary>
    public readonly struct ClipTarget
    {
        private readonly ITargetSource source;
        private readonly object subject;
        private readonly ulong index;

        internal ClipTarget(ITargetSource source, object subject, ulong index) =>
            (this.source, this.subject, this.index) = (source, subject, index);

        internal bool IsBound => source != null;

        internal bool IsMovement => IsBound && source.IsMovement;

        /// <summary>Describes it, and adds its lease to those that `leases` releases.</summary>
        // Unsafe: only for sizeof.
        internal unsafe void Take(TweenManager manager, Lease leases, out NativeTarget target)
        {
            target = new NativeTarget { size = (uint)sizeof(NativeTarget) };
            if (IsBound) leases.Add(source.Take(manager, subject, index, out target));
        }
    }
}
