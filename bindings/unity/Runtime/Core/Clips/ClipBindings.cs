using System;
using System.Collections.Generic;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>
    /// Targets and parameters by name, for TweenManager.Play(), which copies them. Keep one and change it between
    /// plays: once it has seen a name, that allocates nothing.
    /// </summary>
    public sealed class ClipBindings
    {
        private const int MaxComponents = 4;

        // Lists, since the first target that is bound owns the instance.
        private readonly List<(string Name, ClipTarget Target)> targets = new();
        private readonly List<(string Name, NativeClipArgument Value)> arguments = new();

        internal int ArgumentCount => arguments.Count;

        /// <summary>Whether every target is. Otherwise only the clip can say which of its steps are.</summary>
        internal bool IsMovement => targets.Exists(static each => each.Target.IsMovement)
            && targets.TrueForAll(static each => each.Target.IsMovement || !each.Target.IsBound);

        /// <summary>Binds a slot, in place of its earlier target.</summary>
        public ClipBindings Bind(string slot, ClipTarget target)
        {
            Put(targets, slot ?? throw new ArgumentNullException(nameof(slot)), target);
            return this;
        }

        /// <summary>Gives a parameter a value with as many components as its default has.</summary>
        // Unsafe: the description is of exactly one T, whose components are checked to fit.
        public unsafe ClipBindings Set<T>(string parameter, T value) where T : unmanaged
        {
            NativeTarget format = ValueKinds.Describe<T>(ValueKind.Default);
            if (format.count > MaxComponents)
            {
                throw new ArgumentException($"A parameter has at most {MaxComponents} components.", nameof(value));
            }
            var argument = new NativeClipArgument { count = format.count };
            ValueKinds.ToDoubles(&value, format, argument.value);
            for (int i = 0; i < format.count && format.value_type == (uint)ValueKind.Color8; i++)
            {
                argument.value[i] /= byte.MaxValue;
            }
            Put(arguments, parameter ?? throw new ArgumentNullException(nameof(parameter)), argument);
            return this;
        }

        /// <summary>Forgets every target and parameter.</summary>
        public ClipBindings Clear()
        {
            targets.Clear();
            arguments.Clear();
            return this;
        }

        // Unsafe: the caller gives room for each of the clip's slots, and for ArgumentCount arguments.
        internal unsafe void Describe(
            TweenManager manager, TweenClip clip, Lease leases, NativeTarget* slots, NativeClipArgument* values)
        {
            foreach (var (name, target) in targets) target.Take(manager, leases, out slots[clip.IndexOfSlot(name)]);
            foreach (var (name, value) in arguments)
            {
                *values = value;
                values++->name = clip.ParameterNamed(name).NativeName;
            }
        }

        private static void Put<TValue>(List<(string Name, TValue)> list, string name, TValue value)
        {
            int index = 0;
            while (index < list.Count && list[index].Name != name) index++;
            if (index < list.Count) list[index] = (name, value);
            else if (index < Native.TWEEN_MAX_CLIP_NAMES) list.Add((name, value));
            else throw new TweenException(TweenError.Limit, $"A clip has at most {index} slots, or parameters.");
        }
    }
}
