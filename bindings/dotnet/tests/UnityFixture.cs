using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace LibTween.Tests
{
    /// <summary>Plays Unity's part, as its documentation describes it: play mode and the player loop.</summary>
    internal abstract class UnityFixture : Fixture
    {
        protected readonly Transform transform = new GameObject().transform;
        protected float timeScale = 1;

        protected UnityFixture()
        {
            Debug.Logged.Clear();
            // Most tests take long frames, for round numbers.
            Time.maximumDeltaTime = 10;
            PlayerLoop.SetPlayerLoop(Group(null,
                Group(typeof(FixedUpdate), Group(typeof(FixedUpdate.ScriptRunBehaviourFixedUpdate)),
                    Group(typeof(FixedUpdate.PhysicsFixedUpdate))),
                Group(typeof(Update), Group(typeof(Update.ScriptRunBehaviourUpdate))),
                Group(typeof(PreLateUpdate), Group(typeof(PreLateUpdate.ScriptRunBehaviourLateUpdate)))));
            StartPlaying();
        }

        public override void Finish()
        {
            StopPlaying();
            errors.AddRange(Debug.Logged);
            base.Finish();
        }

        protected static void StartPlaying()
        {
            Application.isPlaying = true;
            var hooks = typeof(Tweens).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic))
                .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)));
            foreach (MethodInfo hook in hooks) hook.Invoke(null, null);
        }

        protected static void StopPlaying()
        {
            Application.Quitting?.Invoke();
            Application.isPlaying = false;
            EditorApplication.Change(PlayModeStateChange.EnteredEditMode);
        }

        protected static IEnumerable<PlayerLoopSystem> Leaves(PlayerLoopSystem system) =>
            system.subSystemList?.Length > 0 ? system.subSystemList.SelectMany(Leaves) : new[] { system };

        /// <summary>One frame, with one fixed step of half its length.</summary>
        protected void Frame(float seconds)
        {
            UnityEngine.Object.BeginFrame();
            foreach (PlayerLoopSystem phase in PlayerLoop.GetCurrentPlayerLoop().subSystemList)
            {
                Time.unscaledDeltaTime = phase.type == typeof(FixedUpdate) ? seconds / 2 : seconds;
                Time.deltaTime = Math.Min(Time.unscaledDeltaTime, Time.maximumDeltaTime) * timeScale;
                foreach (PlayerLoopSystem system in phase.subSystemList) system.updateDelegate?.Invoke();
            }
            UnityEngine.Object.EndFrame();
        }

        protected void Play(float seconds)
        {
            for (int i = 0; i < seconds * 60; i++) Frame(1f / 60);
        }

        protected static void Near(Vector3 expected, Vector3 actual, double within = 1e-4)
        {
            for (int axis = 0; axis < 3; axis++) Near(expected[axis], actual[axis], within);
        }

        /// <summary>Makes an object the child of one that is moved, turned and scaled.</summary>
        protected static Transform GiveParent(Transform child)
        {
            Transform parent = new GameObject().transform;
            (parent.position, parent.eulerAngles) = (new Vector3(7, -3, 11), new Vector3(20, 35, 50));
            parent.localScale = new Vector3(3, 0.7f, 1.3f);
            child.SetParent(parent, false);
            return parent;
        }

        protected static void Call(object script, string method) =>
            script.GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic | BindingFlags.Public)
                .Invoke(script, null);

        private static PlayerLoopSystem Group(Type type, params PlayerLoopSystem[] children) =>
            new PlayerLoopSystem { type = type, subSystemList = children };
    }
}
