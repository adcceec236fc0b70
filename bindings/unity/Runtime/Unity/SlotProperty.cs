using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace LibTween
{
    /// <summary>The shortcuts that a ClipPlayer can bind. Scenes store these numbers, so they never change.</summary>
    public enum SlotProperty
    {
        None = 0,
        Position = 1, PositionX = 2, PositionY = 3, PositionZ = 4,
        LocalPosition = 5, LocalPositionX = 6, LocalPositionY = 7, LocalPositionZ = 8, LocalPositionXY = 9,
        Rotation = 10, LocalRotation = 11, EulerAngles = 12, LocalEulerAngles = 13, LocalEulerAnglesZ = 14,
        LocalScale = 15, LocalScaleXY = 16, UniformScale = 17,
        AnchoredPosition = 20, SizeDelta = 21, AnchorMin = 22, AnchorMax = 23, Pivot = 24,
        Alpha = 30, Color = 31, FillAmount = 32, MaxVisibleCharacters = 33,
        FieldOfView = 40, OrthographicSize = 41, BackgroundColor = 42, Intensity = 43, Range = 44,
        Volume = 50, Pitch = 51,
    }

    /// <summary>Finds a property on an object, or else on the components of its GameObject.</summary>
    internal static class SlotProperties
    {
        public static ClipTarget Find(Object target, SlotProperty property)
        {
            if (target == null || property == SlotProperty.None) return default;
            GameObject holder = target is Component component ? component.gameObject : target as GameObject;
            ClipTarget found = On(target, null, property);
            if (!found.IsBound && holder != null) found = On(null, holder, property);
            return found.IsBound ? found : throw new ArgumentException($"{target.name} has nothing with a {property}.");
        }

        private static ClipTarget On(Object target, GameObject holder, SlotProperty property)
        {
            bool Has<T>(out T part) where T : Object =>
                (part = target as T) is not null || holder != null && holder.TryGetComponent(out part);

            return property switch
            {
                SlotProperty.Position when Has(out Transform t) => t.TweenPosition(),
                SlotProperty.PositionX when Has(out Transform t) => t.TweenPositionX(),
                SlotProperty.PositionY when Has(out Transform t) => t.TweenPositionY(),
                SlotProperty.PositionZ when Has(out Transform t) => t.TweenPositionZ(),
                SlotProperty.LocalPosition when Has(out Transform t) => t.TweenLocalPosition(),
                SlotProperty.LocalPositionX when Has(out Transform t) => t.TweenLocalPositionX(),
                SlotProperty.LocalPositionY when Has(out Transform t) => t.TweenLocalPositionY(),
                SlotProperty.LocalPositionZ when Has(out Transform t) => t.TweenLocalPositionZ(),
                SlotProperty.LocalPositionXY when Has(out Transform t) => t.TweenLocalPositionXY(),
                SlotProperty.Rotation when Has(out Transform t) => t.TweenRotation(),
                SlotProperty.LocalRotation when Has(out Transform t) => t.TweenLocalRotation(),
                SlotProperty.EulerAngles when Has(out Transform t) => t.TweenEulerAngles(),
                SlotProperty.LocalEulerAngles when Has(out Transform t) => t.TweenLocalEulerAngles(),
                SlotProperty.LocalEulerAnglesZ when Has(out Transform t) => t.TweenLocalEulerAnglesZ(),
                SlotProperty.LocalScale when Has(out Transform t) => t.TweenLocalScale(),
                SlotProperty.LocalScaleXY when Has(out Transform t) => t.TweenLocalScaleXY(),
                SlotProperty.UniformScale when Has(out Transform t) => t.TweenUniformScale(),
                SlotProperty.AnchoredPosition when Has(out RectTransform rect) => rect.TweenAnchoredPosition(),
                SlotProperty.SizeDelta when Has(out RectTransform rect) => rect.TweenSizeDelta(),
                SlotProperty.AnchorMin when Has(out RectTransform rect) => rect.TweenAnchorMin(),
                SlotProperty.AnchorMax when Has(out RectTransform rect) => rect.TweenAnchorMax(),
                SlotProperty.Pivot when Has(out RectTransform rect) => rect.TweenPivot(),
                SlotProperty.Alpha when Has(out CanvasGroup group) => group.TweenAlpha(),
                SlotProperty.Alpha when Has(out SpriteRenderer sprite) => sprite.TweenAlpha(),
                SlotProperty.Alpha when target is Material material => material.TweenAlpha(),
                SlotProperty.Color when Has(out SpriteRenderer sprite) => sprite.TweenColor(),
                SlotProperty.Color when Has(out Light light) => light.TweenColor(),
                SlotProperty.Color when target is Material material => material.TweenColor(),
#if LIBTWEEN_UGUI
                SlotProperty.Alpha when Has(out UnityEngine.UI.Graphic graphic) => graphic.TweenAlpha(),
                SlotProperty.Color when Has(out UnityEngine.UI.Graphic graphic) => graphic.TweenColor(),
                SlotProperty.FillAmount when Has(out UnityEngine.UI.Image image) => image.TweenFillAmount(),
#endif
#if LIBTWEEN_TEXTMESHPRO
                SlotProperty.MaxVisibleCharacters when Has(out TMPro.TMP_Text text) => text.TweenMaxVisibleCharacters(),
#endif
                SlotProperty.FieldOfView when Has(out Camera camera) => camera.TweenFieldOfView(),
                SlotProperty.OrthographicSize when Has(out Camera camera) => camera.TweenOrthographicSize(),
                SlotProperty.BackgroundColor when Has(out Camera camera) => camera.TweenBackgroundColor(),
                SlotProperty.Intensity when Has(out Light light) => light.TweenIntensity(),
                SlotProperty.Range when Has(out Light light) => light.TweenRange(),
                SlotProperty.Volume when Has(out AudioSource source) => source.TweenVolume(),
                SlotProperty.Pitch when Has(out AudioSource source) => source.TweenPitch(),
                _ => default(ClipTarget),
            };
        }
    }
}
