using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A set of animations with their clocks. Use it, and its handles, from one thread at a time. It lives until it
    /// is disposed.
    /// </summary>
    // Unsafe: the pointers are to locals, or to arrays pinned for the call, with their true sizes.
    public sealed unsafe partial class TweenManager : IDisposable
    {
        internal readonly ulong Id;
        internal readonly HookPools Hooks;
        internal readonly Owners Owners;
        internal readonly Channels Channels;
        internal readonly Polling Polling;
        internal readonly UpdateListeners UpdateListeners;
        internal readonly Waits Waits;

        /// <summary>The library's last message, until it is known whether a call failed with it.</summary>
        private TweenException logged;
        private Action<Exception> errorHandler;
        private bool updating;

        /// <summary>An empty manager. DllNotFoundException says what to do if the library is missing.</summary>
        public TweenManager(TweenManagerOptions options = TweenManagerOptions.None)
        {
            // The first call into the library comes before anything that would have to be freed.
            Library.Require();
            Hooks = new HookPools(this);
            var native = new NativeManagerOptions
            {
                size = (uint)sizeof(NativeManagerOptions),
                flags = (uint)options,
                log = Trampolines.LogPointer,
                user = Hooks.Take(static () => new ManagerHook()).User,
                release = Trampolines.ReleasePointer,
            };
            Id = tween_manager_create(&native);
            if (Id == 0) Hooks.Close();
            Issued(Id);
            Owners = new Owners(this);
            Channels = new Channels(this);
            Polling = new Polling(this);
            UpdateListeners = new UpdateListeners(this);
            Waits = new Waits(this);
        }

        /// <summary>The version of the native library.</summary>
        public static Version LibraryVersion => Library.FindVersion();

        /// <summary>
        /// Receives what callbacks, getters and setters throw, and errors that the library finds while playing.
        /// Without one they go to Unity's console, or outside Unity to Console.Error.
        /// </summary>
        public Action<Exception> ErrorHandler
        {
            get => errorHandler ?? Engine.ErrorHandler;
            set => errorHandler = value;
        }

        /// <summary>The default clock. Its scale is the manager's time scale.</summary>
        public TweenClock SimulationClock => new TweenClock(this, TWEEN_CLOCK_SIMULATION);

        /// <summary>Never scaled: for menus, and for tweening other clocks' scales.</summary>
        public TweenClock WallClock => new TweenClock(this, TWEEN_CLOCK_WALL);

        /// <summary>For roots that only Advance() moves.</summary>
        public TweenClock ManualClock => new TweenClock(this, TWEEN_CLOCK_NONE);

        internal bool IsDisposed { get; private set; }

        /// <summary>Moves the clocks by `deltaTime`, writes values, runs callbacks and then resumes waits.</summary>
        public void Update(double deltaTime) => Update(deltaTime, deltaTime);

        /// <summary>An update with a step for each of the simulation clock and the wall clock.</summary>
        public void Update(double deltaTime, double wallDeltaTime)
        {
            ThrowIfDisposed();
            if (updating) throw new TweenException(TweenError.Busy, "The manager is in the middle of an update.");
            updating = true;
            try
            {
                Waits.KillTheCancelled();
                Owners.KillTheDead();
                Check(tween_manager_update_clocks(Id, deltaTime, wallDeltaTime));
                UpdateListeners.Deliver();
            }
            finally { updating = false; }
            Waits.Resume();
        }

        /// <summary>While it is paused, updates move nothing.</summary>
        public void SetPaused(bool paused = true) => Check(tween_manager_set_paused(Id, paused ? 1u : 0));

        /// <summary>The ease of tweens created from now on. At first it is InOutQuad.</summary>
        public void SetDefaultEase(Ease ease) =>
            Check(tween_manager_set_default_ease(Id, (uint)ease.Family(), (uint)ease.Mode()));

        /// <summary>
        /// Teaches a new manager when objects of a type are destroyed. Their animations then end as OwnerGone before
        /// the next update, and nothing more is written to them. The first check that fits an object is used.
        /// In Unity, every manager also notices destroyed objects by itself.
        /// </summary>
        public void AddOwnerCheck<TOwner>(Func<TOwner, bool> isAlive) where TOwner : class =>
            Owners.AddCheck(new OwnerCheck<TOwner>(isAlive ?? throw new ArgumentNullException(nameof(isAlive))));

        /// <summary>Makes native room for this many in all. Managed pools grow on first use.</summary>
        public void Reserve(int tweens, int timelines = 0, int callbacks = 0) =>
            // Each tween's lease is a callback too.
            Check(tween_manager_reserve(Id, (uint)tweens, (uint)timelines, (uint)callbacks + (uint)tweens));

        /// <summary>Gives back the native memory that nothing alive or saved needs, as after a burst.</summary>
        public void Trim() => Check(tween_manager_trim(Id));

        /// <summary>Kills every root.</summary>
        public void KillAll() => Check(tween_manager_kill_all(Id));

        /// <summary>
        /// Ends an object's animations as OwnerGone: those that it is the target or state of, or was given with
        /// SetOwner() or CreateFor(). Those inside other timelines go silent and keep their place.
        /// </summary>
        public void KillOwner(object owner)
        {
            Owner known = Owners.Find(owner);
            if (known != null) Check(tween_manager_kill_owner(Id, known.Key));
        }

        public TweenStats GetStats()
        {
            var stats = new NativeStats { size = (uint)sizeof(NativeStats) };
            Check(tween_manager_get_stats(Id, &stats));
            return new TweenStats(stats);
        }

        /// <summary>The animations that are in no timeline, oldest first.</summary>
        public Tween[] GetRoots()
        {
            var ids = new ulong[tween_manager_get_roots(Id, null, 0)];
            fixed (ulong* room = ids) tween_manager_get_roots(Id, room, (uint)ids.Length);
            return Handles(ids);
        }

        /// <summary>A hash of the state, equal on every platform after the same calls.</summary>
        public ulong GetChecksum()
        {
            ulong checksum = 0;
            Check(tween_manager_get_checksum(Id, &checksum));
            return checksum;
        }

        public TweenSnapshot CreateSnapshot() => new TweenSnapshot(this, Issued(tween_snapshot_create(Id)));

        /// <summary>Ends every root and wait as ManagerDestroyed, and frees everything.</summary>
        public void Dispose()
        {
            if (IsDisposed) return;
            IsDisposed = true;
            Polling.Fetch();
            Check(tween_manager_destroy(Id));
            Hooks.Close();
            Waits.Close();
        }

        internal Tween[] Handles(ulong[] ids) => Array.ConvertAll(ids, id => new Tween(this, id));

        /// <summary>Throws a call's error. False if its handle was stale.</summary>
        internal bool Check(int status)
        {
            Crossings.Count();
            if (status != TWEEN_OK && status != TWEEN_GONE)
            {
                throw TakeLogged() ?? new TweenException((TweenError)status, Utf8.Decode(tween_status_name(status)));
            }
            if (logged != null) Report(TakeLogged());
            return status == TWEEN_OK;
        }

        /// <summary>Returns a constructor's handle, or throws its error.</summary>
        internal ulong Issued(ulong handle)
        {
            if (handle != 0) return handle;
            ThrowIfDisposed();
            // Only a stale handle fails without a message.
            throw TakeLogged() ?? (Exception)new ObjectDisposedException(nameof(TweenClock));
        }

        internal Tween Created(ulong id) => new Tween(this, Issued(id));

        internal void Logged(TweenException error)
        {
            if (logged != null) Report(TakeLogged());
            logged = error;
        }

        internal void Report(Exception error)
        {
            try
            {
                if (ErrorHandler != null) ErrorHandler(error);
                else Console.Error.WriteLine(error);
            }
            catch (Exception second)
            {
                // Native frames may be below, so not even the handler may throw.
                Console.Error.WriteLine(new AggregateException(error, second));
            }
        }

        private TweenException TakeLogged()
        {
            TweenException error = logged;
            logged = null;
            return error;
        }

        private void ThrowIfDisposed()
        {
            if (IsDisposed) throw new ObjectDisposedException(nameof(TweenManager));
        }
    }
}
