using System;
using System.Runtime.InteropServices;
using System.Text;

namespace LibTween.Interop
{
    /// <summary>Converts text to and from C strings.</summary>
    internal static class Utf8
    {
        [ThreadStatic] private static byte[] first, second;

        /// <summary>The bytes last until the thread's next call. The library copies them before it calls out.</summary>
        public static byte[] Borrow(string text) => Encode(text, ref first);

        /// <summary>For a call that takes two strings.</summary>
        public static byte[] BorrowSecond(string text) => Encode(text, ref second);

        // Unsafe: the library's strings are terminated.
        public static unsafe string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        /// <summary>A native function that stores as much of a text as fits, and returns its length.</summary>
        public unsafe delegate uint Query(ulong subject, byte* room, uint capacity);

        /// <summary>The whole text, or "" if the subject is gone.</summary>
        // Unsafe: the array is pinned for the call, which is told its true size.
        public static unsafe string Fetch(TweenManager manager, ulong subject, Query query)
        {
            uint length = manager?.Counted(query(subject, null, 0)) ?? 0;
            if (length == 0) return "";
            var bytes = new byte[length + 1];
            fixed (byte* room = bytes) manager.Counted(query(subject, room, length + 1));
            return Encoding.UTF8.GetString(bytes, 0, (int)length);
        }

        /// <summary>Enough bytes for the text and its terminator. It refuses a text that has one inside.</summary>
        public static int Room(string text) => text.IndexOf('\0') < 0
            ? Encoding.UTF8.GetMaxByteCount(text.Length) + 1
            : throw new ArgumentException("The text contains a NUL.", nameof(text));

        /// <summary>Returns the bytes written, with the terminator.</summary>
        // Unsafe: the caller gives as much as Room() asks for.
        public static unsafe int Write(string text, byte* room)
        {
            int length = Encoding.UTF8.GetBytes(text.AsSpan(), new Span<byte>(room, Room(text)));
            room[length] = 0;
            return length + 1;
        }

        private static byte[] Encode(string text, ref byte[] buffer)
        {
            if (text == null) return null;
            int room = Room(text);
            if (buffer == null || buffer.Length < room) buffer = new byte[Math.Max(room, 256)];
            buffer[Encoding.UTF8.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            return buffer;
        }
    }
}
