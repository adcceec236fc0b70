using System;
using static LibTween.Interop.Native;

namespace LibTween.Interop
{
    /// <summary>The first call into the library, which explains a missing or unsuitable one.</summary>
    internal static class Library
    {
        private const string Advice =
            "libtween's native library (tween.dll, libtween.so or libtween.dylib) is missing, or is for another "
            + "platform. In Unity, a package added by git URL or from the source folder has none: run "
            + "bindings/dotnet/package, add its tarball with 'Add package from tarball', and restart the editor. "
            + "Elsewhere, run 'cargo build --release' and put the library beside the program.";

        private static bool isSuitable;

        public static Version FindVersion()
        {
            int packed;
            try { packed = (int)tween_version(); }
            catch (DllNotFoundException error) { throw new DllNotFoundException(Advice, error); }
            return new Version(packed / 1000000, packed / 1000 % 1000, packed % 1000);
        }

        /// <summary>Whatever needs no manager calls this first, as a new manager does.</summary>
        public static void Require()
        {
            if (isSuitable) return;
            Version found = FindVersion();
            if (found.Major != TWEEN_VERSION_MAJOR || found.Minor < (int)TWEEN_VERSION_MINOR)
            {
                throw new NotSupportedException(
                    $"These bindings need libtween {TWEEN_VERSION_MAJOR}.{TWEEN_VERSION_MINOR}, not {found}.");
            }
            isSuitable = true;
        }
    }
}
