using System;
using System.Runtime.InteropServices;

namespace LibTween.Interop
{
    internal static class Spans
    {
        /// <summary>Debian's Mono declares the indexer in a way that the compiler rejects.</summary>
        public static ref readonly T At<T>(this ReadOnlySpan<T> span, int index) =>
            ref MemoryMarshal.GetReference(span.Slice(index, 1));
    }
}
