using System;
using System.Runtime.InteropServices;

namespace LibTween.Interop
{
    /// <summary>One sort of TweenTarget: turns its subject and index into the library's description.</summary>
    internal interface ITargetSource
    {
        /// <summary>Whether reduced motion applies to its tweens.</summary>
        bool IsMovement { get; }

        /// <summary>For a new tween. The description holds until the lease is released.</summary>
        Lease Take(TweenManager manager, object subject, ulong index, out NativeTarget target);

        /// <summary>For a question about present tweens. False if there can be none.</summary>
        bool TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target);
    }

    /// <summary>A property of an object, which is reached through its channel.</summary>
    internal sealed class PropertySource<TObject, T> : ITargetSource where TObject : class where T : unmanaged
    {
        private readonly Func<TObject, T> get;
        private readonly Action<TObject, T> set;
        private readonly ValueKind kind;

        public PropertySource(Func<TObject, T> get, Action<TObject, T> set, ValueKind kind, bool isMovement) =>
            (this.get, this.set, this.kind, IsMovement) = (get, set, kind, isMovement);

        public bool IsMovement { get; }

        public Lease Take(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(kind);
            Channel<TObject, T> channel = manager.Channels.Of<TObject, T>();
            Owner owner = manager.Owners.Use(subject);
            ulong key = channel.Use((TObject)subject, get, set, owner, this);
            manager.Channels.Aim(ref target, channel, key);
            return Lease.Take(manager, owner, channel, key);
        }

        public bool TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(kind);
            return manager.Channels.TryAim<TObject, T>(ref target, subject, this);
        }
    }

    /// <summary>An element of an array, which the library writes itself.</summary>
    internal sealed class ElementSource<T> : ITargetSource where T : unmanaged
    {
        public static readonly ElementSource<T> Instance = new ElementSource<T>();

        public bool IsMovement => false;

        public Lease Take(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(ValueKind.Default);
            Owner owner = manager.Owners.Use(subject);
            if (!owner.Pin.IsAllocated) owner.Pin = GCHandle.Alloc(subject, GCHandleType.Pinned);
            Aim(ref target, owner, index);
            return Lease.Take(manager, owner);
        }

        public bool TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(ValueKind.Default);
            Owner owner = manager.Owners.Find(subject);
            if (owner == null || !owner.Pin.IsAllocated) return false;
            Aim(ref target, owner, index);
            return true;
        }

        // Unsafe: TweenManager.Target checked the index, and the array stays pinned until its last lease is released.
        private static unsafe void Aim(ref NativeTarget target, Owner owner, ulong index)
        {
            target.kind = Native.TWEEN_TARGET_MEMORY;
            target.memory = (T*)owner.Pin.AddrOfPinnedObject() + index;
        }
    }

    /// <summary>A number that the library keeps itself, for the clock or the root whose handle is the index.</summary>
    internal sealed class HandleSource : ITargetSource
    {
        public static readonly HandleSource ClockScale = new HandleSource(Native.TWEEN_TARGET_CLOCK_SCALE);
        public static readonly HandleSource Playhead = new HandleSource(Native.TWEEN_TARGET_PLAYHEAD);

        private readonly uint kind;

        private HandleSource(uint kind) => this.kind = kind;

        public bool IsMovement => false;

        public TweenTarget<double> Of(TweenManager manager, ulong handle) =>
            manager == null ? default : new TweenTarget<double>(manager, this, null, handle);

        public Lease Take(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            TryFind(manager, subject, index, out target);
            return Lease.Take(manager, null);
        }

        public bool TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<double>(ValueKind.Double);
            (target.kind, target.@object) = (kind, index);
            return true;
        }
    }
}
