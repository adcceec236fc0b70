using System.Diagnostics;

namespace LibTween.Interop
{
    /// <summary>Counts transitions to and from native code in test builds. Other builds leave the calls out.</summary>
    internal static class Crossings
    {
        public static long Total { get; private set; }

        [Conditional("LIBTWEEN_COUNT_CROSSINGS")]
        public static void Count() => Total++;
    }
}
