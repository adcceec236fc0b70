#if LIBTWEEN_UGUI
using UnityEngine;
using UnityEngine.UI;

namespace LibTween
{
    /// <summary>The properties of uGUI's graphics as targets. TextMeshPro's texts are graphics too.</summary>
    public static class GraphicShortcuts
    {
        private static readonly TweenProperty<Graphic, Color> GraphicColor =
            new(static g => g.color, static (g, v) => g.color = v);

        private static readonly TweenProperty<Graphic, float> Alpha =
            new(static g => g.color.a, static (g, v) => g.color = RenderingShortcuts.WithAlpha(g.color, v));

        private static readonly TweenProperty<Image, float> FillAmount =
            new(static i => i.fillAmount, static (i, v) => i.fillAmount = v);

        public static TweenTarget<Color> TweenColor(this Graphic graphic, TweenManager manager = null) =>
            Tweens.Target(manager, graphic, GraphicColor);

        public static TweenTarget<float> TweenAlpha(this Graphic graphic, TweenManager manager = null) =>
            Tweens.Target(manager, graphic, Alpha);

        /// <summary>The share that is shown of an image whose type is Filled.</summary>
        public static TweenTarget<float> TweenFillAmount(this Image image, TweenManager manager = null) =>
            Tweens.Target(manager, image, FillAmount);
    }
}
#endif
