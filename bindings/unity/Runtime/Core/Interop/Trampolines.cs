using System;
using System.Runtime.InteropServices;

namespace LibTween.Interop
{
    /// <summary>IL2CPP knows this attribute by name alone, so it needs no reference to UnityEngine.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }

    /// <summary>Every way in from the library. None lets an exception out.</summary>
    // Unsafe: the library's pointers are valid during each call, and each `user` is a GCHandle that is freed only
    // after the library has released it. The delegates are static, so their native entry points are never collected.
    internal static unsafe class Trampolines
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void LogFunction(int status, byte* message, void* user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int GetFunction(ulong key, uint channel, void* value, uint count, void* user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int BatchFunction(NativeWrite* writes, uint count, void* user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double EaseFunction(double progress, void* user);

        public static readonly Native.tween_add_callback_callback_delegate Event = OnEvent;
        public static readonly Native.tween_add_callback_release_delegate EventRelease = OnEventRelease;
        public static readonly Native.tween_call_callback_delegate Call = OnCall;
        public static readonly Native.tween_call_release_delegate CallRelease = OnCallRelease;
        public static readonly Native.tween_set_path_function_function_delegate Path = OnPath;
        public static readonly Native.tween_set_path_function_release_delegate PathRelease = OnPathRelease;

        private static readonly LogFunction Log = OnLog;
        private static readonly GetFunction Get = OnGet;
        private static readonly BatchFunction Batch = OnBatch;
        private static readonly EaseFunction Ease = OnEase;

        public static readonly void* LogPointer = (void*)Marshal.GetFunctionPointerForDelegate(Log);
        public static readonly void* GetPointer = (void*)Marshal.GetFunctionPointerForDelegate(Get);
        public static readonly void* BatchPointer = (void*)Marshal.GetFunctionPointerForDelegate(Batch);
        public static readonly void* EasePointer = (void*)Marshal.GetFunctionPointerForDelegate(Ease);
        public static readonly void* ReleasePointer = (void*)Marshal.GetFunctionPointerForDelegate(EventRelease);

        private static Hook Enter(void* user)
        {
            Crossings.Count();
            return (Hook)GCHandle.FromIntPtr((IntPtr)user).Target;
        }

        private static void Fire(NativeEvent* happened, void* user)
        {
            Hook hook = Enter(user);
            try
            {
                // Updates recorded before this event are heard before it.
                hook.Manager.UpdateListeners.Deliver();
                hook.Fire(new TweenEvent(hook.Manager, *happened));
            }
            catch (Exception error) { hook.Manager.Report(error); }
        }

        // Mono's ahead-of-time compiler makes one entry point for each method, of the type that its attribute names.
        [MonoPInvokeCallback(typeof(Native.tween_add_callback_callback_delegate))]
        private static void OnEvent(NativeEvent* happened, void* user) => Fire(happened, user);

        [MonoPInvokeCallback(typeof(Native.tween_call_callback_delegate))]
        private static void OnCall(NativeEvent* happened, void* user) => Fire(happened, user);

        [MonoPInvokeCallback(typeof(Native.tween_add_callback_release_delegate))]
        private static void OnEventRelease(void* user) => Enter(user).Release();

        [MonoPInvokeCallback(typeof(Native.tween_call_release_delegate))]
        private static void OnCallRelease(void* user) => Enter(user).Release();

        [MonoPInvokeCallback(typeof(Native.tween_set_path_function_release_delegate))]
        private static void OnPathRelease(void* user) => Enter(user).Release();

        [MonoPInvokeCallback(typeof(Native.tween_set_path_function_function_delegate))]
        private static void OnPath(double t, void* start, void* end, void* value, uint count, void* user)
        {
            var hook = (PathHook)Enter(user);
            try { hook.Place(t, start, end, value); }
            catch (Exception error) { hook.Manager.Report(error); }
        }

        [MonoPInvokeCallback(typeof(EaseFunction))]
        private static double OnEase(double progress, void* user)
        {
            var hook = (EaseHook)Enter(user);
            try { return hook.Function(progress); }
            catch (Exception error) { hook.Manager.Report(error); }
            return progress;
        }

        [MonoPInvokeCallback(typeof(LogFunction))]
        private static void OnLog(int status, byte* message, void* user) =>
            Enter(user).Manager.Logged(new TweenException((TweenError)status, Utf8.Decode(message)));

        [MonoPInvokeCallback(typeof(GetFunction))]
        private static int OnGet(ulong key, uint channel, void* value, uint count, void* user)
        {
            TweenManager manager = Enter(user).Manager;
            try { return manager.Channels.Read(key, channel, value) ? (int)count : Native.TWEEN_GONE; }
            catch (Exception error) { manager.Report(error); }
            return Native.TWEEN_GONE;
        }

        [MonoPInvokeCallback(typeof(BatchFunction))]
        private static int OnBatch(NativeWrite* writes, uint count, void* user) =>
            Enter(user).Manager.Channels.Write(writes, count) ? Native.TWEEN_OK : Native.TWEEN_GONE;
    }
}
