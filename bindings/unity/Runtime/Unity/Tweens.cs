using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace LibTween
{
    /// <summary>
    /// The managers that Unity's player loop updates. Each is made on first use and disposed when play ends, so
    /// fetch it from here each time.
    /// </summary>
    public static class Tweens
    {
        private static readonly TweenManager[] Managers = new TweenManager[3];
        private static readonly float[] MaxSteps = new float[3];
        private static bool closing, reducedMotion;

        internal enum Phase { Main, Late, Fixed }

        /// <summary>Updated after every script's Update. Shortcuts use it unless they are given another.</summary>
        public static TweenManager Main => Of(Phase.Main);

        /// <summary>Updated after every script's LateUpdate.</summary>
        public static TweenManager Late => Of(Phase.Late);

        /// <summary>Updated after every script's FixedUpdate, before physics.</summary>
        public static TweenManager Fixed => Of(Phase.Fixed);

        /// <summary>
        /// Reduces motion in all three managers, for a player who asks for that. The shortcuts of Transform and
        /// RectTransform are movement; SetMovement() changes that for one animation.
        /// </summary>
        public static bool ReducedMotion
        {
            get => reducedMotion;
            set
            {
                reducedMotion = value;
                foreach (TweenManager manager in Managers) manager?.SetReducedMotion(value);
            }
        }

        internal static IEnumerable<TweenManager> Open => Managers.Where(static each => each is { IsDisposed: false });

        /// <summary>Ends an object's animations in all three managers.</summary>
        public static void KillOwner(object owner)
        {
            foreach (TweenManager manager in Managers) manager?.KillOwner(owner);
        }

        /// <summary>Pauses an object's roots in all three managers.</summary>
        public static void PauseOwner(object owner)
        {
            foreach (TweenManager manager in Managers) manager?.PauseOwner(owner);
        }

        /// <summary>Lets an object's roots go on in all three managers.</summary>
        public static void ResumeOwner(object owner)
        {
            foreach (TweenManager manager in Managers) manager?.ResumeOwner(owner);
        }

        /// <summary>Completes an object's roots in all three managers.</summary>
        public static void CompleteOwner(object owner)
        {
            foreach (TweenManager manager in Managers) manager?.CompleteOwner(owner);
        }

        /// <summary>What every shortcut does. A tool may use one before Unity has run the package's hooks.</summary>
        internal static TweenTarget<T> Target<TObject, T>(
            TweenManager manager, TObject target, TweenProperty<TObject, T> property)
            where TObject : class where T : unmanaged
        {
            Lifetime.DescribeUnity();
            return (manager ?? Main).Target(target, property);
        }

        internal static void Update(Phase phase)
        {
            TweenManager manager = Managers[(int)phase];
            // The player loop also runs now and then in edit mode.
            if (manager == null || manager.IsDisposed || !Application.isPlaying) return;
            if (MaxSteps[(int)phase] != Time.maximumDeltaTime) CapUnscaledTime(phase);
            // In the fixed phase these two are the fixed steps.
            manager.Update(Time.deltaTime, Time.unscaledDeltaTime);
        }

        internal static void Close()
        {
            // Callbacks and waits run meanwhile. A manager that they made would outlive the code that it calls.
            closing = true;
            foreach (TweenManager manager in Managers) manager?.Dispose();
            System.Array.Clear(Managers, 0, Managers.Length);
            ClipAssets.Close();
            closing = false;
        }

        private static TweenManager Of(Phase phase)
        {
            TweenManager manager = Managers[(int)phase];
            if (manager != null && (closing || !manager.IsDisposed)) return manager;
            Lifetime.Prepare();
            manager = Managers[(int)phase] = new TweenManager();
            manager.SetReducedMotion(reducedMotion);
            CapUnscaledTime(phase);
            if (closing) manager.Dispose();
            return manager;
        }

        /// <summary>Unity caps only deltaTime, so the frame that loads a scene would swallow a menu's fade.</summary>
        private static void CapUnscaledTime(Phase phase) =>
            Managers[(int)phase].WallClock.SetMaxStep(MaxSteps[(int)phase] = Time.maximumDeltaTime);
    }
}
