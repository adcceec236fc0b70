using System;

namespace LibTween.Interop
{
    /// <summary>Lays a track's keys out as the library's arrays, in memory that the next track reuses.</summary>
    // Unsafe: the buffer is pinned while it is described, and Borrow has made it as large as all the arrays together.
    internal static unsafe class TrackBuffer
    {
        private const string Linear = "linear";

        /// <summary>Checks the keys' text, and returns room for Describe().</summary>
        public static double[] Borrow<T>(ReadOnlySpan<TrackKey<T>> keys) where T : unmanaged
        {
            // A key has a time, a pointer, a value and two tangents, and a component may be as small as a byte.
            int components = Math.Min(sizeof(T), (int)Native.TWEEN_MAX_COMPONENTS);
            long bytes = keys.Length * (16L + sizeof(T) + 16 * components) + Utf8.Room(Linear);
            for (int i = 0; i < keys.Length; i++)
            {
                if (keys.At(i).Ease is string ease) bytes += Utf8.Room(ease);
            }
            return Scratch.Doubles(bytes / sizeof(double) + 1);
        }

        public static NativeTrack Describe<T>(ReadOnlySpan<TrackKey<T>> keys, in NativeTarget target, double* room)
            where T : unmanaged
        {
            int count = keys.Length, width = (int)target.count;
            // The arrays are in order of alignment.
            double* times = room, tangents = times + count;
            var eases = (byte**)(tangents + 2L * width * count);
            var values = (T*)((long*)eases + count);
            var text = (byte*)(values + count);
            byte* linear = text;
            text += Utf8.Write(Linear, linear);
            bool hasTangents = false;
            for (int i = 0; i < count; i++) hasTangents |= keys.At(i).HasTangents;
            for (int i = 0; i < count; i++)
            {
                TrackKey<T> key = keys.At(i);
                (times[i], values[i]) = (key.Time, key.Value);
                ValueKinds.ToDoubles(&key.InTangent, target, tangents + 2L * i * width);
                ValueKinds.ToDoubles(&key.OutTangent, target, tangents + (2L * i + 1) * width);
                // To the library, a leg with no ease is a spline as soon as any key has tangents.
                bool isSpline = key.HasTangents || i > 0 && keys.At(i - 1).HasTangents;
                eases[i] = isSpline || !hasTangents ? null : linear;
                if (key.Ease == null) continue;
                eases[i] = text;
                text += Utf8.Write(key.Ease, text);
            }
            return new NativeTrack
            {
                size = (uint)sizeof(NativeTrack),
                count = (uint)count,
                times = times,
                values = values,
                eases = eases,
                tangents = hasTangents ? tangents : null,
            };
        }
    }
}
