using System.Numerics;

namespace LibTween.Interop
{
    /// <summary>
    /// Keeps a target's slot and an owner for as long as the library holds an animation, in a snapshot too.
    /// It is attached as a callback that does nothing, for the sake of its release.
    /// </summary>
    internal sealed class Lease : Hook
    {
        private Owner owner;
        private Channel channel;
        private ulong key;
        private EulerTarget angles;
        private Lease next;

        /// <summary>Takes over one use of the owner and of the slot. Either may be missing.</summary>
        public static Lease Take(
            TweenManager manager, Owner owner, Channel channel = null, ulong key = 0, EulerTarget angles = null)
        {
            var lease = manager.Hooks.Take(static () => new Lease());
            (lease.owner, lease.channel, lease.key, lease.angles) = (owner, channel, key, angles);
            return lease;
        }

        /// <summary>Takes over the lease of a clip's slot, and its owner unless there is one already.</summary>
        public void Add(Lease slot)
        {
            (slot.next, next) = (next, slot);
            if (owner == null && slot.owner != null) owner = Manager.Owners.Use(slot.owner.Target);
            // Which of the clip's steps will read first is not known.
            slot.angles?.ExpectAny();
        }

        /// <summary>Tells a target of Euler angles of the tween's given end.</summary>
        // Unsafe, here and below: such a target's value is three floats.
        public unsafe Lease WithEnd(void* end)
        {
            angles?.ExpectEnd(*(Vector3*)end);
            return this;
        }

        /// <summary>Tells a target of Euler angles of the tween's offset.</summary>
        public unsafe Lease WithOffset(void* offset)
        {
            angles?.ExpectOffset(*(Vector3*)offset);
            return this;
        }

        /// <summary>Binds the animation that a constructor returned, or throws that constructor's error.</summary>
        public Tween Adopt(ulong id)
        {
            if (id == 0) Release();
            Tween created = Manager.Created(id);
            try { Bind(id); }
            catch (TweenException)
            {
                // Without its lease it would write to a slot or an array that is no longer held.
                Native.tween_kill(id);
                throw;
            }
            return created;
        }

        public void Bind(ulong id)
        {
            // Attaching comes first, since from then on the library releases the lease, whatever fails.
            Attach(id, TweenEvents.Finished);
            if (owner != null) Manager.Check(Native.tween_set_owner(id, owner.Key));
        }

        protected override void Clear()
        {
            if (channel != null && channel.Drop(key)) angles?.Release();
            if (owner != null) Manager.Owners.Drop(owner);
            (owner, channel, angles) = (null, null, null);
            while (next is Lease slot)
            {
                (next, slot.next) = (slot.next, null);
                slot.Release();
            }
        }
    }
}
