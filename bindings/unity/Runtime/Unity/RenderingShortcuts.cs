using UnityEngine;

namespace LibTween
{
    /// <summary>The properties of SpriteRenderer, Material and Camera as targets.</summary>
    public static class RenderingShortcuts
    {
        private static readonly TweenProperty<SpriteRenderer, Color> SpriteColor =
            new(static s => s.color, static (s, v) => s.color = v);

        private static readonly TweenProperty<SpriteRenderer, float> SpriteAlpha =
            new(static s => s.color.a, static (s, v) => s.color = WithAlpha(s.color, v));

        private static readonly TweenProperty<Material, Color> MaterialColor =
            new(static m => m.color, static (m, v) => m.color = v);

        private static readonly TweenProperty<Material, float> MaterialAlpha =
            new(static m => m.color.a, static (m, v) => m.color = WithAlpha(m.color, v));

        private static readonly TweenProperty<Camera, float> FieldOfView =
            new(static c => c.fieldOfView, static (c, v) => c.fieldOfView = v);

        private static readonly TweenProperty<Camera, float> OrthographicSize =
            new(static c => c.orthographicSize, static (c, v) => c.orthographicSize = v);

        private static readonly TweenProperty<Camera, Color> BackgroundColor =
            new(static c => c.backgroundColor, static (c, v) => c.backgroundColor = v);

        public static TweenTarget<Color> TweenColor(this SpriteRenderer sprite, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(sprite, SpriteColor);

        public static TweenTarget<float> TweenAlpha(this SpriteRenderer sprite, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(sprite, SpriteAlpha);

        public static TweenTarget<Color> TweenColor(this Material material, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(material, MaterialColor);

        public static TweenTarget<float> TweenAlpha(this Material material, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(material, MaterialAlpha);

        public static TweenTarget<float> TweenFieldOfView(this Camera camera, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(camera, FieldOfView);

        public static TweenTarget<float> TweenOrthographicSize(this Camera camera, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(camera, OrthographicSize);

        public static TweenTarget<Color> TweenBackgroundColor(this Camera camera, TweenManager manager = null) =>
            (manager ?? Tweens.Main).Target(camera, BackgroundColor);

        private static Color WithAlpha(Color color, float alpha)
        {
            color.a = alpha;
            return color;
        }
    }
}
