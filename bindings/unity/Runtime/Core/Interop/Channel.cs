using System;
using System.Collections.Generic;

namespace LibTween.Interop
{
    /// <summary>
    /// The setters of one state type and one value type, so that a batch is applied with no cast or virtual call
    /// for each value. To the library, a channel's number is a property and a slot's key is an object.
    /// </summary>
    // Unsafe, both classes: the library passes a channel only values of the format that its tweens were created
    // with, and ValueKinds.Describe makes that exactly one T.
    internal abstract unsafe class Channel
    {
        public uint Number;

        /// <summary>Applies writes from `next` on while they are this channel's. False if any was gone.</summary>
        public abstract bool Write(ref NativeWrite* next, NativeWrite* end);
        public abstract bool Read(ulong key, void* value);
        /// <summary>The object whose property a slot is, or null for a setter's own slot.</summary>
        public abstract object SubjectOf(ulong key);
        /// <summary>Ends one use of a slot. True if that was its last.</summary>
        public abstract bool Drop(ulong key);
    }

    internal sealed unsafe class Channel<TState, T> : Channel where T : unmanaged
    {
        // A key is the channel, a generation and a slot. The generation stops a value that was gathered for a tween
        // since killed from reaching the slot's next user.
        private const int SlotBits = 24, GenerationBits = 24;
        private const ulong SlotMask = (1ul << SlotBits) - 1;
        private const ulong GenerationMask = ((1ul << GenerationBits) - 1) << SlotBits;

        /// <summary>What every write touches.</summary>
        private struct Slot
        {
            public ulong Key;
            public TState State;
            public Action<TState, T> Set;
            /// <summary>The state's owner record, if the state can die.</summary>
            public Owner Mortal;
        }

        private struct Details
        {
            public Identity Identity;
            public Func<TState, T> Get;
            public int Uses;
        }

        /// <summary>Tweens of one property of one object share a slot, so the library sees one target.</summary>
        private readonly Dictionary<Identity, ulong> shared = new Dictionary<Identity, ulong>(Identity.Comparer);
        private readonly Stack<int> free = new Stack<int>();
        private Slot[] slots = new Slot[8];
        private Details[] details = new Details[8];
        private int used;

        /// <summary>A slot of its own for a setter.</summary>
        public ulong Use(TState state, Action<TState, T> set, Owner owner)
        {
            int index = free.Count > 0 ? free.Pop() : used++;
            if (index == slots.Length)
            {
                Array.Resize(ref slots, index * 2);
                Array.Resize(ref details, index * 2);
            }
            ref Slot slot = ref slots[index];
            slot.Key = (ulong)Number << SlotBits + GenerationBits | slot.Key & GenerationMask | (uint)index;
            (slot.State, slot.Set, slot.Mortal) = (state, set, owner != null && owner.IsMortal ? owner : null);
            details[index].Uses = 1;
            return slot.Key;
        }

        /// <summary>The shared slot of a property of the owner's object.</summary>
        public ulong Use(TState state, Func<TState, T> get, Action<TState, T> set, Owner owner, ITargetSource property)
        {
            if (TryFind(owner.Target, property, out ulong key))
            {
                details[key & SlotMask].Uses++;
                return key;
            }
            key = Use(state, set, owner);
            ref Details detail = ref details[key & SlotMask];
            (detail.Identity, detail.Get) = (new Identity(owner.Target, property), get);
            shared.Add(detail.Identity, key);
            return key;
        }

        public bool TryFind(object target, ITargetSource property, out ulong key) =>
            shared.TryGetValue(new Identity(target, property), out key);

        public TState StateOf(ulong key) => slots[key & SlotMask].State;

        public override object SubjectOf(ulong key) => details[key & SlotMask].Identity.Target;

        public override bool Drop(ulong key)
        {
            int index = (int)(key & SlotMask);
            if (--details[index].Uses > 0) return false;
            if (details[index].Get != null) shared.Remove(details[index].Identity);
            details[index] = default;
            slots[index] = new Slot { Key = key + (1ul << SlotBits) & GenerationMask };
            free.Push(index);
            return true;
        }

        public override bool Read(ulong key, void* value)
        {
            Slot slot = slots[key & SlotMask];
            Func<TState, T> get = details[key & SlotMask].Get;
            if (slot.Key != key || get == null || slot.Mortal != null && !slot.Mortal.IsAlive) return false;
            *(T*)value = get(slot.State);
            return true;
        }

        public override bool Write(ref NativeWrite* next, NativeWrite* end)
        {
            bool allAlive = true;
            uint number = Number;
            for (NativeWrite* write = next; write < end && write->property == number; next = ++write)
            {
                ulong key = write->@object;
                // The array is fetched anew each time, since a setter may create tweens.
                ref Slot slot = ref slots[(int)(key & SlotMask)];
                if (slot.Key != key) continue;
                if (slot.Mortal == null || slot.Mortal.IsAlive)
                {
                    slot.Set(slot.State, *(T*)write->value);
                }
                else
                {
                    write->gone = 1;
                    allAlive = false;
                }
            }
            return allAlive;
        }
    }
}
