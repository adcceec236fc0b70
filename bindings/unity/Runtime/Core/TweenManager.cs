using System;
using System.Collections.Generic;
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
        internal readonly Listing Listing;

        /// <summary>The library's last message, until it is known whether a call failed with it.</summary>
        private TweenException logged;
        private Action<Exception> errorHandler;
        private bool updating;

        /// <summary>An empty manager. DllNotFoundException says what to do if the library is missing.</summary>
        public TweenManager(TweenManagerOptions options = TweenManagerOptions.None) : this(options, 0) { }

        /// <summary>
        /// A manager that holds at most `memoryBudget` native bytes, where 0 is no limit. A call that needs more is
        /// refused as OutOfMemory.
        /// </summary>
        public TweenManager(TweenManagerOptions options, ulong memoryBudget)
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
                memory_budget = memoryBudget,
            };
            Id = tween_manager_create(&native);
            try
            {
                Issued(Id);
                Channels = new Channels(this);
            }
            catch (TweenException)
            {
                tween_manager_destroy(Id);
                Hooks.Close();
                throw;
            }
            Owners = new Owners(this);
            Polling = new Polling(this);
            UpdateListeners = new UpdateListeners(this);
            Waits = new Waits(this);
            Listing = new Listing(this);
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
        public void Update(double deltaTime, double wallDeltaTime) => Update(deltaTime, wallDeltaTime, only: null);

        /// <summary>While it is paused, updates move nothing.</summary>
        public void SetPaused(bool paused = true) => Check(tween_manager_set_paused(Id, paused ? 1u : 0));

        /// <summary>
        /// From the next update on, tweens that are movement are at their ends as soon as they begin, and their shakes
        /// and loops stand still. Timing and events stay as they are. See SetMovement().
        /// </summary>
        public void SetReducedMotion(bool reduced = true) =>
            Check(tween_manager_set_reduced_motion(Id, reduced ? 1u : 0));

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
        public void KillOwner(object owner) => Check(tween_manager_kill_owner(Id, Owners.KeyOf(owner)));

        /// <summary>Pauses the roots that an object has now. Its animations inside other timelines play on.</summary>
        public void PauseOwner(object owner) => Check(tween_manager_pause_owner(Id, Owners.KeyOf(owner)));

        /// <summary>Lets an object's roots go on, whatever paused them.</summary>
        public void ResumeOwner(object owner) => Check(tween_manager_resume_owner(Id, Owners.KeyOf(owner)));

        /// <summary>Completes the roots that an object has now, oldest first.</summary>
        public void CompleteOwner(object owner)
        {
            if (Check(tween_manager_complete_owner(Id, Owners.KeyOf(owner)))) UpdateListeners.Deliver();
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
            var roots = new List<Tween>();
            GetRoots(roots);
            return roots.ToArray();
        }

        /// <summary>Replaces the list's contents by the animations that are in no timeline, oldest first.</summary>
        public void GetRoots(List<Tween> results) => Listing.AddRoots(Listing.Emptied(results));

        /// <summary>
        /// Replaces the list's contents by the animations, children included, that have all of the owner, tag and name
        /// that are given, oldest first. Silent children are left out.
        /// </summary>
        public void Find(List<Tween> results, object owner = null, ulong tag = 0, string name = null)
        {
            Listing.Emptied(results);
            ulong key = Owners.KeyOf(owner);
            if (owner != null && key == 0) return;
            fixed (byte* text = Utf8.Borrow(name))
            {
                Listing.AddMatches(results, new NativeFilter { owner = key, tag = tag, name = text });
            }
        }

        /// <summary>Replaces the list's contents by the clocks, each after its parent.</summary>
        public void GetClocks(List<TweenClock> results) => Listing.AddClocks(Listing.Emptied(results));

        /// <summary>Its clocks and animations as JSON, for a bug report. Its fields may change later.</summary>
        public string Dump() => Utf8.Fetch(this, Id, static (id, room, size) => tween_manager_dump(id, room, size));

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

        /// <summary>An update of every clock, or of `only` that one and those under it.</summary>
        internal void Update(double deltaTime, double wallDeltaTime, ulong? only)
        {
            ThrowIfDisposed();
            if (updating) throw new TweenException(TweenError.Busy, "The manager is in the middle of an update.");
            updating = true;
            try
            {
                Waits.KillTheCancelled();
                Owners.KillTheDead();
                Check(only is ulong clock
                    ? tween_clock_update(Id, clock, deltaTime)
                    : tween_manager_update_clocks(Id, deltaTime, wallDeltaTime));
                UpdateListeners.Deliver();
            }
            finally { updating = false; }
            Waits.Resume();
        }

        /// <summary>Throws a call's error. False if its handle was stale.</summary>
        internal bool Check(int status)
        {
            Crossings.Count();
            if (status != TWEEN_OK && status != TWEEN_GONE) throw TakeLogged() ?? TweenException.Of(status);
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

        /// <summary>Returns a call's count or length, or throws its error, for which that is 0.</summary>
        internal uint Counted(uint count) => count == 0 && logged != null ? throw TakeLogged() : count;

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
