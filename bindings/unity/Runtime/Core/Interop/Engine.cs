using System;

namespace LibTween.Interop
{
    /// <summary>What an engine's layer tells every manager, including those that were made before it ran.</summary>
    internal static class Engine
    {
        /// <summary>It serves the managers that have no handler of their own.</summary>
        public static Action<Exception> ErrorHandler;

        /// <summary>It applies as well as a manager's own checks, which need not repeat it.</summary>
        public static OwnerCheck OwnerCheck;
    }
}
