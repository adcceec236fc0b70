using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace LibTween.Interop
{
    /// <summary>A pooled object that the library holds as a `user` pointer, until it releases it.</summary>
    internal abstract class Hook
    {
        public TweenManager Manager;
        public int Pool;
        public Hook NextFree;
        public GCHandle Handle;

        // Unsafe: the pointer is only a number, which Trampolines turns back into the handle.
        public unsafe void* User => (void*)GCHandle.ToIntPtr(Handle);

        public virtual void Fire(in TweenEvent happened) { }

        public void Release()
        {
            Clear();
            Manager.Hooks.Return(this);
        }

        /// <summary>Lets go of the game's objects. It runs none of the game's code, so it cannot throw.</summary>
        protected virtual void Clear() { }

        /// <summary>Hands the hook to an animation, which releases it even if the call fails.</summary>
        // Unsafe: see User.
        public unsafe void Attach(ulong id, TweenEvents events) => Manager.Check(
            Native.tween_add_callback(id, (uint)events, Trampolines.Event, User, Trampolines.EventRelease));
    }

    /// <summary>The `user` of a manager's log and accessor.</summary>
    internal sealed class ManagerHook : Hook { }

    /// <summary>A manager's idle hooks, by type. They keep their GCHandles, which are slow to make.</summary>
    internal sealed class HookPools
    {
        private static int types;
        private readonly TweenManager manager;
        private Hook[] firstFree = new Hook[16];
        private bool closed;

        public HookPools(TweenManager manager) => this.manager = manager;

        private static class Number<THook>
        {
            public static readonly int Value = Interlocked.Increment(ref types) - 1;
        }

        /// <summary>`make` stands in for a new() constraint, which is compiled to reflection.</summary>
        public THook Take<THook>(Func<THook> make) where THook : Hook
        {
            int pool = Number<THook>.Value;
            if (pool >= firstFree.Length) Array.Resize(ref firstFree, pool * 2);
            Hook hook = firstFree[pool];
            if (hook == null)
            {
                hook = make();
                (hook.Manager, hook.Pool, hook.Handle) = (manager, pool, GCHandle.Alloc(hook));
            }
            firstFree[pool] = hook.NextFree;
            hook.NextFree = null;
            return (THook)hook;
        }

        public void Return(Hook hook)
        {
            if (closed)
            {
                hook.Handle.Free();
                return;
            }
            hook.NextFree = firstFree[hook.Pool];
            firstFree[hook.Pool] = hook;
        }

        /// <summary>Frees the idle hooks. Those that the library still holds are freed as they come back.</summary>
        public void Close()
        {
            closed = true;
            foreach (Hook first in firstFree)
            {
                for (Hook hook = first; hook != null; hook = hook.NextFree) hook.Handle.Free();
            }
            Array.Clear(firstFree, 0, firstFree.Length);
        }
    }
}
