using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace LibTween
{
    /// <summary>Clips from text assets. Each is parsed once, and freed when play ends.</summary>
    public static class ClipAssets
    {
        private static readonly Dictionary<TextAsset, (TweenClip Clip, string Text)> Loaded = new();

        /// <summary>The asset's present clip. Ask each time, as a reload replaces it, and do not dispose it.</summary>
        public static TweenClip GetClip(this TextAsset asset)
        {
            if (asset == null) throw new ArgumentNullException(nameof(asset));
            if (Loaded.TryGetValue(asset, out var known)) return known.Clip;
            Lifetime.Prepare();
            Unload(static each => each == null);
            string text = asset.text;
            return (Loaded[asset] = (Parse(asset, text), text)).Clip;
        }

        /// <summary>Has each changed asset take over its instances. A mistake is logged, and they play on.</summary>
        internal static void ReloadChanged()
        {
            foreach (TextAsset asset in Loaded.Keys.Where(static each => each != null).ToList())
            {
                try { Reload(asset, asset.text); }
                catch (TweenException error) { Debug.LogException(error, asset); }
            }
        }

        internal static void Close() => Unload(static _ => true);

        private static void Reload(TextAsset asset, string text)
        {
            var (old, oldText) = Loaded[asset];
            if (text == oldText) return;
            // The same mistake is not reported again with every later import.
            Loaded[asset] = (old, text);
            TweenClip clip = Parse(asset, text);
            Loaded[asset] = (clip, text);
            using (old)
            {
                foreach (TweenManager manager in Tweens.Open) manager.Reload(old, clip);
            }
        }

        private static TweenClip Parse(TextAsset asset, string text)
        {
            try { return TweenClip.Parse(text); }
            catch (TweenException error) { throw new TweenException(error.Error, $"{asset.name}: {error.Message}"); }
        }

        private static void Unload(Func<TextAsset, bool> isUnwanted)
        {
            foreach (TextAsset asset in Loaded.Keys.Where(isUnwanted).ToList())
            {
                Loaded[asset].Clip.Dispose();
                Loaded.Remove(asset);
            }
        }
    }

#if UNITY_EDITOR
    /// <summary>Reloads clips whose files are saved during play.</summary>
    internal sealed class ClipPostprocessor : UnityEditor.AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(
            string[] imported, string[] deleted, string[] moved, string[] movedFrom) => ClipAssets.ReloadChanged();
    }
#endif
}
