using System;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>
    /// How to read and write one property of a class. Make each once, in a static field: two tweens have the same
    /// target when they have the same object and the same TweenProperty.
    /// </summary>
    public sealed class TweenProperty<TObject, T> : ITargetSource where TObject : class where T : unmanaged
    {
        private readonly Func<TObject, T> get;
        private readonly Action<TObject, T> set;
        private readonly ValueKind kind;

        public TweenProperty(Func<TObject, T> get, Action<TObject, T> set, ValueKind kind = ValueKind.Default)
        {
            this.get = get ?? throw new ArgumentNullException(nameof(get));
            this.set = set ?? throw new ArgumentNullException(nameof(set));
            this.kind = kind;
        }

        Lease ITargetSource.Take(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(kind);
            Channel<TObject, T> channel = manager.Channels.Of<TObject, T>();
            Owner owner = manager.Owners.Use(subject);
            ulong key = channel.Use((TObject)subject, get, set, owner, this);
            manager.Channels.Aim(ref target, channel, key);
            return Lease.Take(manager, owner, channel, key);
        }

        bool ITargetSource.TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(kind);
            Channel<TObject, T> channel = manager.Channels.Of<TObject, T>();
            if (!channel.TryFind(subject, this, out ulong key)) return false;
            manager.Channels.Aim(ref target, channel, key);
            return true;
        }
    }
}
