using System;

namespace LibTween.Interop
{
    /// <summary>Memory for the arrays that are handed to the library, which copies them before it calls out.</summary>
    internal static class Scratch
    {
        [ThreadStatic] private static double[] buffer;

        /// <summary>At least this many, until the thread's next call.</summary>
        public static double[] Doubles(long count) =>
            buffer?.Length >= count ? buffer : buffer = new double[count * 2];
    }
}
