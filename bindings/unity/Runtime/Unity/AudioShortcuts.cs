using UnityEngine;

namespace LibTween
{
    /// <summary>An AudioSource's properties as targets.</summary>
    public static class AudioShortcuts
    {
        private static readonly TweenProperty<AudioSource, float> Volume =
            new(static s => s.volume, static (s, v) => s.volume = v);

        private static readonly TweenProperty<AudioSource, float> Pitch =
            new(static s => s.pitch, static (s, v) => s.pitch = v);

        public static TweenTarget<float> TweenVolume(this AudioSource source, TweenManager manager = null) =>
            Tweens.Target(manager, source, Volume);

        public static TweenTarget<float> TweenPitch(this AudioSource source, TweenManager manager = null) =>
            Tweens.Target(manager, source, Pitch);
    }
}
