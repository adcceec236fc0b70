// Internal members are the engine's side, which the tests play. The package cannot see them.
using System;
using System.Collections;
using System.Collections.Generic;

[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("LibTween.Tests")]

namespace UnityEngine
{
    public static class Time
    {
        public static float deltaTime { get; internal set; }
        public static float unscaledDeltaTime { get; internal set; }
        public static float maximumDeltaTime { get; set; } = 1f / 3;
    }

    public static class Application
    {
        public static event Action quitting;
        public static bool isPlaying { get; internal set; }
        internal static Action Quitting => quitting;
    }

    public static class Debug
    {
        internal static readonly List<Exception> Logged = new();
        public static void Log(object message) { }
        public static void LogException(Exception exception) => Logged.Add(exception);
        public static void LogException(Exception exception, Object context) => Logged.Add(exception);
    }

    public abstract class CustomYieldInstruction : IEnumerator
    {
        public abstract bool keepWaiting { get; }
        public object Current => null;
        public bool MoveNext() => keepWaiting;
        public virtual void Reset() { }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    public enum RuntimeInitializeLoadType { AfterSceneLoad, SubsystemRegistration = 4 }

    [AttributeUsage(AttributeTargets.Method)]
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) => this.loadType = loadType;
        public RuntimeInitializeLoadType loadType { get; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public class UnityEvent
    {
        private UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }
}

namespace UnityEngine.Scripting
{
    [AttributeUsage(AttributeTargets.Assembly)]
    public class AlwaysLinkAssemblyAttribute : Attribute { }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public delegate void UpdateFunction();

        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;
    }

    public class PlayerLoop
    {
        private static PlayerLoopSystem current;

        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(current);
        public static void SetPlayerLoop(PlayerLoopSystem loop) => current = Copy(loop);

        private static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            if (system.subSystemList != null) system.subSystemList = Array.ConvertAll(system.subSystemList, Copy);
            return system;
        }
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct FixedUpdate { public struct ScriptRunBehaviourFixedUpdate { } public struct PhysicsFixedUpdate { } }
    public struct Update { public struct ScriptRunBehaviourUpdate { } }
    public struct PreLateUpdate { public struct ScriptRunBehaviourLateUpdate { } }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();

        public static CallbackFunction delayCall;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        internal static void Change(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);
    }

    public class AssetPostprocessor { }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;
        internal static void Reload() => beforeAssemblyReload?.Invoke();
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }
}
#endif
