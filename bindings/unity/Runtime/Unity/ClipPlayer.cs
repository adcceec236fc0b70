using System;
using UnityEngine;
using UnityEngine.Events;

namespace LibTween
{
    /// <summary>Plays a clip file on objects that are chosen in the inspector, in Tweens.Main.</summary>
    [AddComponentMenu("libtween/Clip Player")]
    public sealed class ClipPlayer : MonoBehaviour
    {
        /// <summary>What one of the clip's slots moves.</summary>
        [Serializable]
        public struct Slot
        {
            public string name;
            [Tooltip("A GameObject, a component or a material. Without one, the slot moves nothing.")]
            public UnityEngine.Object target;
            public SlotProperty property;
        }

        /// <summary>A value for one of the clip's parameters.</summary>
        [Serializable]
        public struct Parameter
        {
            public string name;
            [Tooltip("Components that the parameter lacks are left out.")]
            public Vector4 value;
        }

        /// <summary>What happens at one of the clip's signals.</summary>
        [Serializable]
        public struct Signal
        {
            public string name;
            public UnityEvent reached;
        }

        public TextAsset clip;
        public Slot[] slots = Array.Empty<Slot>();
        public Parameter[] parameters = Array.Empty<Parameter>();
        public Signal[] signals = Array.Empty<Signal>();
        public UnityEvent completed = new UnityEvent();
        public bool playOnEnable = true;
        public bool unscaledTime;

        private readonly ClipBindings bindings = new ClipBindings();

        /// <summary>The latest instance, to control or to await.</summary>
        public Timeline Current { get; private set; }

        /// <summary>Plays the clip from its start, in place of the last instance. A button can call it.</summary>
        public void Play()
        {
            if (clip == null) throw new InvalidOperationException($"The ClipPlayer of {name} has no clip.");
            TweenClip parsed = clip.GetClip();
            bindings.Clear();
            foreach (Slot slot in slots) bindings.Bind(slot.name, SlotProperties.Find(slot.target, slot.property));
            foreach (Parameter parameter in parameters) Set(parameter, parsed.ParameterNamed(parameter.name));
            // The new instance comes first, so that a mistake leaves the old one playing.
            Timeline last = Current;
            Current = Tweens.Main.Play(parsed, bindings).SetOwner(this).SetUnscaledTime(unscaledTime)
                .On(TweenEvents.Signal | TweenEvents.Complete, this, static (self, happened) => self.Hear(happened));
            last.Kill();
        }

        /// <summary>Stops the clip where it is.</summary>
        public void Stop() => Current.Kill();

        private void OnEnable()
        {
            if (playOnEnable && clip != null) Play();
        }

        private void OnDisable() => Stop();

#if UNITY_EDITOR
        // Unity may call this from its loading thread, where an asset cannot be read.
        private void OnValidate() => UnityEditor.EditorApplication.delayCall += ListSlots;

        /// <summary>Fills an empty list with the slots of the clip that has been chosen.</summary>
        private void ListSlots()
        {
            if (this == null || clip == null || slots.Length > 0) return;
            var wanted = clip.GetClip().Slots;
            slots = new Slot[wanted.Count];
            for (int i = 0; i < slots.Length; i++) slots[i] = new Slot { name = wanted[i].Name, target = gameObject };
        }
#endif

        private void Set(Parameter parameter, ClipParameter declared)
        {
            Vector4 value = parameter.value;
            _ = declared.Default.Count switch
            {
                1 => bindings.Set(parameter.name, value.x),
                2 => bindings.Set(parameter.name, new Vector2(value.x, value.y)),
                3 => bindings.Set(parameter.name, new Vector3(value.x, value.y, value.z)),
                _ => bindings.Set(parameter.name, value),
            };
        }

        private void Hear(TweenEvent happened)
        {
            if (happened.Kind == TweenEvents.Complete) completed?.Invoke();
            foreach (Signal signal in signals)
            {
                if (happened.IsSignal(signal.name)) signal.reached?.Invoke();
            }
        }
    }
}
