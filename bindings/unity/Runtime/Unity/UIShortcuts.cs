using System;
using UnityEngine;

namespace LibTween
{
    /// <summary>The properties of RectTransform and CanvasGroup as targets.</summary>
    public static class UIShortcuts
    {
        private static readonly TweenProperty<RectTransform, Vector2> AnchoredPosition =
            Of(static r => r.anchoredPosition, static (r, v) => r.anchoredPosition = v);

        private static readonly TweenProperty<RectTransform, Vector2> SizeDelta =
            Of(static r => r.sizeDelta, static (r, v) => r.sizeDelta = v);

        private static readonly TweenProperty<RectTransform, Vector2> AnchorMin =
            Of(static r => r.anchorMin, static (r, v) => r.anchorMin = v);

        private static readonly TweenProperty<RectTransform, Vector2> AnchorMax =
            Of(static r => r.anchorMax, static (r, v) => r.anchorMax = v);

        private static readonly TweenProperty<RectTransform, Vector2> Pivot =
            Of(static r => r.pivot, static (r, v) => r.pivot = v);

        private static readonly TweenProperty<CanvasGroup, float> Alpha =
            new(static g => g.alpha, static (g, v) => g.alpha = v);

        public static TweenTarget<Vector2> TweenAnchoredPosition(
            this RectTransform rect, TweenManager manager = null) =>
            Tweens.Target(manager, rect, AnchoredPosition);

        public static TweenTarget<Vector2> TweenSizeDelta(this RectTransform rect, TweenManager manager = null) =>
            Tweens.Target(manager, rect, SizeDelta);

        public static TweenTarget<Vector2> TweenAnchorMin(this RectTransform rect, TweenManager manager = null) =>
            Tweens.Target(manager, rect, AnchorMin);

        public static TweenTarget<Vector2> TweenAnchorMax(this RectTransform rect, TweenManager manager = null) =>
            Tweens.Target(manager, rect, AnchorMax);

        public static TweenTarget<Vector2> TweenPivot(this RectTransform rect, TweenManager manager = null) =>
            Tweens.Target(manager, rect, Pivot);

        public static TweenTarget<float> TweenAlpha(this CanvasGroup group, TweenManager manager = null) =>
            Tweens.Target(manager, group, Alpha);

        /// <summary>Every property of a RectTransform is movement.</summary>
        private static TweenProperty<RectTransform, Vector2> Of(
            Func<RectTransform, Vector2> get, Action<RectTransform, Vector2> set) =>
            new(get, set, ValueKind.Default, isMovement: true);
    }
}
