using LibTween.Interop;
using UnityEngine;
#if UNITY_EDITOR
using UnityEditor;
#endif

namespace LibTween
{
    /// <summary>
    /// Ties the managers to play. The editor never unloads the native library, so they are disposed before a domain
    /// reload takes their callbacks away; and without a reload, nothing else would reset them.
    /// </summary>
    internal static class Lifetime
    {
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void StartPlaying()
        {
            Tweens.Close();
            Prepare();
        }

        /// <summary>Safe to repeat. A new manager calls it, as a reload during play skips StartPlaying.</summary>
        internal static void Prepare()
        {
            DescribeUnity();
            PlayerLoopSystems.Install();
            Application.quitting -= Tweens.Close;
            Application.quitting += Tweens.Close;
#if UNITY_EDITOR
            AssemblyReloadEvents.beforeAssemblyReload -= Tweens.Close;
            AssemblyReloadEvents.beforeAssemblyReload += Tweens.Close;
            EditorApplication.playModeStateChanged -= OnPlayModeChanged;
            EditorApplication.playModeStateChanged += OnPlayModeChanged;
#endif
        }

#if UNITY_EDITOR
        private static void OnPlayModeChanged(PlayModeStateChange change)
        {
            if (change != PlayModeStateChange.EnteredEditMode) return;
            // OnDestroy runs after quitting, and may have made a manager again.
            Tweens.Close();
            Tweens.ReducedMotion = false;
        }

        // For editor tools that make managers of their own.
        [InitializeOnLoadMethod]
#endif
        internal static void DescribeUnity()
        {
            if (Engine.OwnerCheck != null) return;
            // Unity's != is false for a destroyed object.
            Engine.OwnerCheck = new OwnerCheck<Object>(static owner => owner != null);
            Engine.ErrorHandler = Debug.LogException;
            ValueKinds.Register<Vector2>(ValueKind.Float);
            ValueKinds.Register<Vector3>(ValueKind.Float);
            ValueKinds.Register<Vector4>(ValueKind.Float);
            ValueKinds.Register<Rect>(ValueKind.Float);
            ValueKinds.Register<Vector2Int>(ValueKind.Int);
            ValueKinds.Register<Vector3Int>(ValueKind.Int);
            ValueKinds.Register<Quaternion>(ValueKind.Quaternion);
            ValueKinds.Register<Color>(ValueKind.Color);
            ValueKinds.Register<Color32>(ValueKind.Color8);
        }
    }
}
