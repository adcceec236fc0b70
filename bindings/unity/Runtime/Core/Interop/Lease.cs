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

        /// <summary>Takes over one use of the owner and of the slot. Either may be missing.</summary>
        public static Lease Take(TweenManager manager, Owner owner, Channel channel = null, ulong key = 0)
        {
            var lease = manager.Hooks.Take(static () => new Lease());
            (lease.owner, lease.channel, lease.key) = (owner, channel, key);
            return lease;
        }

        /// <summary>Binds the animation that a constructor returned, or throws that constructor's error.</summary>
        public Tween Adopt(ulong id)
        {
            if (id == 0) Release();
            Tween created = Manager.Created(id);
            Bind(id);
            return created;
        }

        public void Bind(ulong id)
        {
            if (owner != null) Manager.Check(Native.tween_set_owner(id, owner.Key));
            Attach(id, TweenEvents.Finished);
        }

        protected override void Clear()
        {
            channel?.Drop(key);
            if (owner != null) Manager.Owners.Drop(owner);
            (owner, channel) = (null, null);
        }
    }
}
