using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace LibTween.Interop
{
    /// <summary>Tells whether the objects of one type still live.</summary>
    internal abstract class OwnerCheck
    {
        public abstract bool AppliesTo(object owner);
        public abstract bool IsAlive(object owner);
    }

    internal sealed class OwnerCheck<TOwner> : OwnerCheck where TOwner : class
    {
        private readonly Func<TOwner, bool> isAlive;

        public OwnerCheck(Func<TOwner, bool> isAlive) => this.isAlive = isAlive;

        public override bool AppliesTo(object owner) => owner is TOwner;
        public override bool IsAlive(object owner) => isAlive((TOwner)owner);
    }

    /// <summary>An object that animations are bound to, and the number that the library knows it by.</summary>
    internal sealed class Owner
    {
        public object Target;
        public ulong Key;
        public int Uses;
        public OwnerCheck EngineCheck, Check;
        public int WatchedAt;
        /// <summary>Its death has been passed on. A silent child or a snapshot can hold it long after.</summary>
        public bool Mourned;
        /// <summary>Set for an array that the library writes into.</summary>
        public GCHandle Pin;

        public bool IsMortal => EngineCheck != null || Check != null;

        public bool IsAlive =>
            (EngineCheck == null || EngineCheck.IsAlive(Target)) && (Check == null || Check.IsAlive(Target));
    }

    /// <summary>
    /// A manager's owners. Their lives are checked here, since the library's own check would add a transition
    /// to every update, ask about owners that cannot die, and stop while the manager is paused.
    /// </summary>
    internal sealed class Owners
    {
        private readonly TweenManager manager;
        private readonly Dictionary<object, Owner> byTarget = new Dictionary<object, Owner>(new SameObject());
        private readonly List<OwnerCheck> checks = new List<OwnerCheck>();
        private readonly List<Owner> watched = new List<Owner>();
        private readonly List<ulong> dead = new List<ulong>();
        private readonly Stack<Owner> idle = new Stack<Owner>();
        /// <summary>A key's low half is an index into this, and its high half counts that record's uses.</summary>
        private readonly List<Owner> all = new List<Owner>();

        public Owners(TweenManager manager) => this.manager = manager;

        // Engines override Equals so that destroyed objects equal null, and so one another.
        private sealed class SameObject : IEqualityComparer<object>
        {
            bool IEqualityComparer<object>.Equals(object a, object b) => ReferenceEquals(a, b);
            public int GetHashCode(object target) => RuntimeHelpers.GetHashCode(target);
        }

        public void AddCheck(OwnerCheck check)
        {
            if (byTarget.Count > 0) throw new InvalidOperationException("Add owner checks before creating tweens.");
            checks.Add(check);
        }

        public Owner Find(object target) =>
            target != null && byTarget.TryGetValue(target, out var found) ? found : null;

        /// <summary>0, which owns nothing, for an object that has no animation.</summary>
        public ulong KeyOf(object target) => Find(target)?.Key ?? 0;

        /// <summary>Null for 0, and for a key that has been given up.</summary>
        public Owner WithKey(ulong key) =>
            key != 0 && all[(int)(uint)key] is var owner && owner.Key == key ? owner : null;

        /// <summary>The pinned array that has an element at this address.</summary>
        // Unsafe: the addresses are only compared.
        public unsafe object ArrayAround(nuint address)
        {
            (object array, nuint nearest) = (null, 0);
            foreach (Owner owner in all)
            {
                nuint start = owner.Pin.IsAllocated ? (nuint)(void*)owner.Pin.AddrOfPinnedObject() : 0;
                if (start <= address && start > nearest) (array, nearest) = (owner.Target, start);
            }
            return array;
        }

        public Owner Use(object target)
        {
            if (!byTarget.TryGetValue(target, out Owner owner))
            {
                if (!idle.TryPop(out owner)) all.Add(owner = new Owner { Key = 1ul << 32 | (uint)all.Count });
                owner.Target = target;
                byTarget.Add(target, owner);
                if (Engine.OwnerCheck?.AppliesTo(target) == true) owner.EngineCheck = Engine.OwnerCheck;
                for (int i = 0; i < checks.Count && owner.Check == null; i++)
                {
                    if (checks[i].AppliesTo(target)) owner.Check = checks[i];
                }
                owner.WatchedAt = watched.Count;
                if (owner.IsMortal) watched.Add(owner);
            }
            owner.Uses++;
            owner.Mourned = false;
            return owner;
        }

        public void Drop(Owner owner)
        {
            if (--owner.Uses > 0) return;
            byTarget.Remove(owner.Target);
            if (owner.Pin.IsAllocated) owner.Pin.Free();
            if (owner.IsMortal)
            {
                Owner last = watched[watched.Count - 1];
                last.WatchedAt = owner.WatchedAt;
                watched[owner.WatchedAt] = last;
                watched.RemoveAt(watched.Count - 1);
            }
            (owner.Target, owner.EngineCheck, owner.Check) = (null, null, null);
            // A record whose keys have run out is retired.
            if ((owner.Key += 1ul << 32) >> 32 != 0) idle.Push(owner);
        }

        public void KillTheDead()
        {
            for (int i = 0; i < watched.Count; i++)
            {
                Owner owner = watched[i];
                bool alive = false;
                try { alive = owner.IsAlive; }
                catch (Exception error) { if (!owner.Mourned) manager.Report(error); }
                if (!alive && !owner.Mourned) dead.Add(owner.Key);
                owner.Mourned = !alive;
            }
            // Killing runs callbacks, which change the watched list.
            foreach (ulong key in dead) manager.Check(Native.tween_manager_kill_owner(manager.Id, key));
            dead.Clear();
        }

        /// <summary>A snapshot can bring back the animations of owners that have died.</summary>
        public void Restored()
        {
            foreach (Owner owner in watched) owner.Mourned = false;
        }
    }
}
