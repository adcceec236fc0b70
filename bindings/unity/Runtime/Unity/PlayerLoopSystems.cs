using System;
using System.Collections.Generic;
using UnityEngine.LowLevel;
using UnityEngine.PlayerLoop;

namespace LibTween
{
    /// <summary>Puts the three updates into Unity's player loop, leaving other packages' systems in place.</summary>
    internal static class PlayerLoopSystems
    {
        // The profiler shows these names.
        private struct TweenUpdate { }
        private struct TweenLateUpdate { }
        private struct TweenFixedUpdate { }

        public static void Install()
        {
            PlayerLoopSystem loop = PlayerLoop.GetCurrentPlayerLoop();
            bool changed = Insert<TweenUpdate, Update.ScriptRunBehaviourUpdate>(
                ref loop, static () => Tweens.Update(Tweens.Phase.Main));
            changed |= Insert<TweenLateUpdate, PreLateUpdate.ScriptRunBehaviourLateUpdate>(
                ref loop, static () => Tweens.Update(Tweens.Phase.Late));
            changed |= Insert<TweenFixedUpdate, FixedUpdate.ScriptRunBehaviourFixedUpdate>(
                ref loop, static () => Tweens.Update(Tweens.Phase.Fixed));
            if (changed) PlayerLoop.SetPlayerLoop(loop);
        }

        /// <summary>Puts TSystem after TAnchor, wherever that is. False if nothing had to change.</summary>
        private static bool Insert<TSystem, TAnchor>(
            ref PlayerLoopSystem parent, PlayerLoopSystem.UpdateFunction update)
        {
            PlayerLoopSystem[] children = parent.subSystemList ?? Array.Empty<PlayerLoopSystem>();
            if (Array.Exists(children, static child => child.type == typeof(TSystem) && child.updateDelegate != null))
            {
                return false;
            }
            for (int i = 0; i < children.Length; i++)
            {
                if (Insert<TSystem, TAnchor>(ref children[i], update)) return true;
                if (children[i].type != typeof(TAnchor)) continue;
                var longer = new List<PlayerLoopSystem>(children);
                longer.Insert(i + 1, new PlayerLoopSystem { type = typeof(TSystem), updateDelegate = update });
                parent.subSystemList = longer.ToArray();
                return true;
            }
            return false;
        }
    }
}
