using UnityEngine;

namespace LibTween
{
    /// <summary>The properties of SpriteRenderer, Material, Camera and Light as targets.</summary>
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

        private static readonly TweenProperty<Light, Color> LightColor =
            new(static l => l.color, static (l, v) => l.color = v);

        private static readonly TweenProperty<Light, float> Intensity =
            new(static l => l.intensity, static (l, v) => l.intensity = v);

        private static readonly TweenProperty<Light, float> Range =
            new(static l => l.range, static (l, v) => l.range = v);

        public static TweenTarget<Color> TweenColor(this SpriteRenderer sprite, TweenManager manager = null) =>
            Tweens.Target(manager, sprite, SpriteColor);

        public static TweenTarget<float> TweenAlpha(this SpriteRenderer sprite, TweenManager manager = null) =>
            Tweens.Target(manager, sprite, SpriteAlpha);

        public static TweenTarget<Color> TweenColor(this Material material, TweenManager manager = null) =>
            Tweens.Target(manager, material, MaterialColor);

        public static TweenTarget<float> TweenAlpha(this Material material, TweenManager manager = null) =>
            Tweens.Target(manager, material, MaterialAlpha);

        public static TweenTarget<float> TweenFieldOfView(this Camera camera, TweenManager manager = null) =>
            Tweens.Target(manager, camera, FieldOfView);

        public static TweenTarget<float> TweenOrthographicSize(this Camera camera, TweenManager manager = null) =>
            Tweens.Target(manager, camera, OrthographicSize);

        public static TweenTarget<Color> TweenBackgroundColor(this Camera camera, TweenManager manager = null) =>
            Tweens.Target(manager, camera, BackgroundColor);

        public static TweenTarget<Color> TweenColor(this Light light, TweenManager manager = null) =>
            Tweens.Target(manager, light, LightColor);

        public static TweenTarget<float> TweenIntensity(this Light light, TweenManager manager = null) =>
            Tweens.Target(manager, light, Intensity);

        public static TweenTarget<float> TweenRange(this Light light, TweenManager manager = null) =>
            Tweens.Target(manager, light, Range);

        internal static Color WithAlpha(Color color, float alpha)
        {
            color.a = alpha;
            return color;
        }
    }
}
