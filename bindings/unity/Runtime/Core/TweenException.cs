using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>The library's statuses, which tween.h describes.</summary>
    public enum TweenError
    {
        /// <summary>The clock or the root that a new tween was to move is gone.</summary>
        Gone = TWEEN_GONE,
        Busy = TWEEN_BUSY,
        Null = TWEEN_ERROR_NULL,
        NotFinite = TWEEN_ERROR_NOT_FINITE,
        Range = TWEEN_ERROR_RANGE,
        UnknownConstant = TWEEN_ERROR_UNKNOWN_CONSTANT,
        Utf8 = TWEEN_ERROR_UTF8,
        Syntax = TWEEN_ERROR_SYNTAX,
        StructSize = TWEEN_ERROR_STRUCT_SIZE,
        Limit = TWEEN_ERROR_LIMIT,
        WrongKind = TWEEN_ERROR_WRONG_KIND,
        Started = TWEEN_ERROR_STARTED,
        NotRoot = TWEEN_ERROR_NOT_ROOT,
        Cycle = TWEEN_ERROR_CYCLE,
        HasParent = TWEEN_ERROR_HAS_PARENT,
        OtherManager = TWEEN_ERROR_OTHER_MANAGER,
        Endless = TWEEN_ERROR_ENDLESS,
        Unbalanced = TWEEN_ERROR_UNBALANCED,
        UnknownLabel = TWEEN_ERROR_UNKNOWN_LABEL,
        CircularLabel = TWEEN_ERROR_CIRCULAR_LABEL,
        DuplicateLabel = TWEEN_ERROR_DUPLICATE_LABEL,
        NoAccessor = TWEEN_ERROR_NO_ACCESSOR,
        Getter = TWEEN_ERROR_GETTER,
        Unsupported = TWEEN_ERROR_UNSUPPORTED,
        Internal = TWEEN_ERROR_INTERNAL,
        /// <summary>A warning, reported and never thrown: work past a limit was skipped.</summary>
        Skipped = TWEEN_WARNING_SKIPPED,
        OutOfMemory = TWEEN_ERROR_OUT_OF_MEMORY,
        Damaged = TWEEN_ERROR_DAMAGED,
        Mismatch = TWEEN_ERROR_MISMATCH,
    }

    /// <summary>A call that the library refused, and that changed nothing.</summary>
    public sealed class TweenException : Exception
    {
        internal TweenException(TweenError error, string message) : base(message) => Error = error;

        public TweenError Error { get; }

        /// <summary>For a failure that has no message, as when the call has no manager to log one.</summary>
        // Unsafe: the name is a static string.
        internal static unsafe TweenException Of(int status, string failure = null)
        {
            string name = Utf8.Decode(tween_status_name(status));
            return new TweenException((TweenError)status, failure == null ? name : $"{failure}: {name}.");
        }
    }
}
