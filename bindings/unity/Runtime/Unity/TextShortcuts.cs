#if LIBTWEEN_TEXTMESHPRO
using System;
using TMPro;

namespace LibTween
{
    /// <summary>Revealing a TextMeshPro text character by character.</summary>
    public static class TextShortcuts
    {
        // The limit is 99,999 at first, from which a tween would show no change until its last moment.
        private static readonly TweenProperty<TMP_Text, int> MaxVisibleCharacters = new(
            static t => Math.Min(t.maxVisibleCharacters, CountCharacters(t)),
            static (t, v) => t.maxVisibleCharacters = v);

        /// <summary>The number of characters shown, which is read as at most the text's length.</summary>
        public static TweenTarget<int> TweenMaxVisibleCharacters(this TMP_Text text, TweenManager manager = null) =>
            Tweens.Target(manager, text, MaxVisibleCharacters);

        /// <summary>Hides the present text at once and reveals it evenly, in place of an earlier reveal.</summary>
        public static Tween<int> Typewrite(this TMP_Text text, double duration, TweenManager manager = null) =>
            text.TweenMaxVisibleCharacters(manager).FromTo(0, text == null ? 0 : CountCharacters(text), duration)
                .SetEase(Ease.Linear).SetReplace().ApplyFirstValue();

        /// <summary>The count leaves out rich text tags, and is out of date until the text is next laid out.</summary>
        private static int CountCharacters(TMP_Text text)
        {
            text.ForceMeshUpdate(ignoreActiveState: true);
            // A text that has never been active has not been set up.
            return text.textInfo?.characterCount is int count and > 0 ? count : text.text?.Length ?? 0;
        }
    }
}
#endif
