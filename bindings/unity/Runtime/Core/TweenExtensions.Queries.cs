using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    // Unsafe: the pointers are to locals, or are passed on with their sizes.
    public static partial class TweenExtensions
    {
        /// <summary>Its times and state. For a stale handle the state is Gone.</summary>
        public static unsafe TweenInfo GetInfo<T>(this T tween) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            var info = new NativeInfo { size = (uint)sizeof(NativeInfo) };
            return handle.Check(tween_get_info(handle.Id, &info)) ? new TweenInfo(handle.Manager, info) : default;
        }

        /// <summary>Its name, or "".</summary>
        public static unsafe string GetName<T>(this T tween) where T : struct, ITween => Utf8.Fetch(
            tween.Handle.Manager, tween.Handle.Id, static (id, room, size) => tween_get_name(id, room, size));

        /// <summary>What paces a tween, such as "Back.Out(2.5)", "spring(0.4, 0.2)" or "track"; otherwise "".</summary>
        public static unsafe string GetEaseText<T>(this T tween) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            return handle.GetInfo().Kind != TweenKind.Tween ? "" : Utf8.Fetch(
                handle.Manager, handle.Id, static (id, room, size) => tween_get_ease_text(id, room, size));
        }

        /// <summary>The object whose property a tween moves, or the array whose element; otherwise null.</summary>
        public static unsafe object GetTarget<T>(this T tween) where T : struct, ITween
        {
            Tween handle = tween.Handle;
            if (!handle.TryGetTarget(out NativeTarget target)) return null;
            return target.kind == TWEEN_TARGET_MEMORY
                ? handle.Manager.Owners.ArrayAround((nuint)target.memory)
                : handle.Manager.Channels.SubjectOf(target);
        }

        /// <summary>The object that it ends with, or null.</summary>
        public static object GetOwner<T>(this T tween) where T : struct, ITween =>
            tween.Handle.Manager?.Owners.WithKey(tween.GetInfo().OwnerKey)?.Target;
    }
}
