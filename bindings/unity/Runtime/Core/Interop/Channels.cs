using System;
using System.Collections.Generic;

namespace LibTween.Interop
{
    /// <summary>A manager's one accessor: it hands each stretch of a batch to its channel.</summary>
    // Unsafe: the library passes `count` writes, and room for a value of any type.
    internal sealed unsafe class Channels
    {
        private readonly TweenManager manager;
        private readonly Dictionary<Type, Channel> byType = new Dictionary<Type, Channel>();
        private readonly List<Channel> byNumber = new List<Channel> { null };
        private readonly uint accessor;

        public Channels(TweenManager manager)
        {
            this.manager = manager;
            var functions = new NativeAccessor
            {
                size = (uint)sizeof(NativeAccessor),
                get = Trampolines.GetPointer,
                set_batch = Trampolines.BatchPointer,
                user = manager.Hooks.Take(static () => new ManagerHook()).User,
                release = Trampolines.ReleasePointer,
            };
            accessor = manager.Counted(Native.tween_manager_add_accessor(manager.Id, &functions));
        }

        public Channel<TState, T> Of<TState, T>() where T : unmanaged
        {
            if (!byType.TryGetValue(typeof(Channel<TState, T>), out Channel channel))
            {
                channel = new Channel<TState, T> { Number = (uint)byNumber.Count };
                byType.Add(typeof(Channel<TState, T>), channel);
                byNumber.Add(channel);
            }
            return (Channel<TState, T>)channel;
        }

        public void Aim(ref NativeTarget target, Channel channel, ulong key) =>
            (target.kind, target.accessor, target.property, target.@object) =
            (Native.TWEEN_TARGET_ACCESSOR, accessor, channel.Number, key);

        /// <summary>Aims at a property of an object, unless no tween holds it.</summary>
        public bool TryAim<TState, T>(ref NativeTarget target, object subject, ITargetSource property)
            where T : unmanaged
        {
            Channel<TState, T> channel = Of<TState, T>();
            if (!channel.TryFind(subject, property, out ulong key)) return false;
            Aim(ref target, channel, key);
            return true;
        }

        /// <summary>The object whose property a tween's target stands for, or null.</summary>
        public object SubjectOf(in NativeTarget target) => target.kind == Native.TWEEN_TARGET_ACCESSOR
            ? byNumber[(int)target.property].SubjectOf(target.@object)
            : null;

        public bool Read(ulong key, uint channel, void* value) => byNumber[(int)channel].Read(key, value);

        /// <summary>False if any write was marked gone, as one whose setter throws is.</summary>
        public bool Write(NativeWrite* next, uint count)
        {
            bool allAlive = true;
            for (NativeWrite* end = next + count; next < end;)
            {
                try
                {
                    allAlive &= byNumber[(int)next->property].Write(ref next, end);
                }
                catch (Exception error)
                {
                    next++->gone = 1;
                    allAlive = false;
                    manager.Report(error);
                }
            }
            return allAlive;
        }
    }
}
