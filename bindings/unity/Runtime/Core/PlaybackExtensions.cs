using System;
using System.Runtime.InteropServices;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>How far a root has got, as bytes for a save game. None of this can be done from a callback.</summary>
    // Unsafe: the spans are pinned for the call, which is told their true sizes.
    public static unsafe class PlaybackExtensions
    {
        /// <summary>Bytes that any later release loads on any platform. They are none if the root is gone.</summary>
        public static byte[] SavePlayback<T>(this T tween) where T : struct, ITween
        {
            var bytes = new byte[tween.SavePlayback(default)];
            tween.SavePlayback(bytes);
            return bytes;
        }

        /// <summary>Returns the length of the bytes, which are stored if they fit; 0 if the root is gone.</summary>
        public static int SavePlayback<T>(this T tween, Span<byte> bytes) where T : struct, ITween
        {
            Tween root = tween.Handle;
            if (root.Manager == null) return 0;
            fixed (byte* room = &MemoryMarshal.GetReference(bytes))
            {
                return (int)root.Manager.Counted(tween_save_playback(root.Id, room, (uint)bytes.Length));
            }
        }

        /// <summary>
        /// Takes a root that has not moved to where the saved one was, and writes its values, firing nothing. It must
        /// be built by the same calls, or from the same clip. A refusal is Damaged, or Mismatch for another root's.
        /// </summary>
        public static T LoadPlayback<T>(this T tween, ReadOnlySpan<byte> bytes) where T : struct, ITween
        {
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
            {
                return tween.Moved(tween_load_playback(tween.Handle.Id, first, (uint)bytes.Length));
            }
        }
    }
}
