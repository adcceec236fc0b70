using System;
using System.Numerics;
using System.Runtime.CompilerServices;

namespace LibTween.Interop
{
    /// <summary>What the tweens of one object's Euler angles share.</summary>
    internal abstract class EulerTarget : Hook
    {
        /// <summary>A tween is waiting to begin whose way depends on the triple that it reads.</summary>
        protected bool isExpected;
        protected Vector3? goal;

        /// <summary>Notes a tween between the reading and `end`. The first since the last write decides.</summary>
        public void ExpectEnd(Vector3 end) => Expect(end);

        /// <summary>Notes a relative tween. Only a change of pitch means different things to the two triples.</summary>
        public void ExpectOffset(Vector3 offset)
        {
            if (offset.X != 0) Expect(null);
        }

        /// <summary>Notes a tween whose ends are not known.</summary>
        public void ExpectAny() => Expect(null);

        private void Expect(Vector3? end)
        {
            if (!isExpected) (isExpected, goal) = (true, end);
        }
    }

    /// <summary>
    /// A property of three angles in degrees. If it proves to store a rotation, its tweens read the triple that was
    /// written, or else the one that suits them, in place of the one that the engine reports.
    /// </summary>
    // Unsafe: TweenProperty makes one only for a T that is three floats.
    internal sealed unsafe class EulerSource<TObject, T> : ITargetSource where TObject : class where T : unmanaged
    {
        private readonly Func<TObject, T> get;
        private readonly Action<TObject, T> set;
        /// <summary>It has the objects whose tweens have all ended past the pole.</summary>
        private readonly ConditionalWeakTable<TObject, StrongBox<Write?>> lastWrites = new();
        /// <summary>Null until a write shows whether the property is a rotation or three separate angles.</summary>
        private bool? isRotation;

        public EulerSource(Func<TObject, T> get, Action<TObject, T> set, bool? isRotation, bool isMovement) =>
            (this.get, this.set, this.isRotation, IsMovement) = (get, set, isRotation, isMovement);

        public bool IsMovement { get; }

        /// <summary>A triple that was written, and how the engine then reported it.</summary>
        private struct Write
        {
            public Vector3 Written, Reported;
        }

        private sealed class Target : EulerTarget
        {
            private EulerSource<TObject, T> source;
            private TObject subject;
            private Write? last;

            public static Target Take(TweenManager manager, EulerSource<TObject, T> source, TObject subject)
            {
                var target = manager.Hooks.Take(static () => new Target());
                (target.source, target.subject) = (source, subject);
                target.last = source.lastWrites.TryGetValue(subject, out var kept) ? kept.Value : null;
                return target;
            }

            public T Get()
            {
                Vector3 angles = Read();
                return *(T*)&angles;
            }

            public void Set(T value)
            {
                Vector3 angles = *(Vector3*)&value;
                source.set(subject, value);
                (isExpected, goal, last) = (false, null, null);
                if (source.isRotation == false || !EulerAngles.MayFlip(angles)) return;
                Vector3 reported = source.Get(subject);
                source.Learn(angles, reported);
                if (source.isRotation == true) last = new Write { Written = angles, Reported = reported };
            }

            protected override void Clear()
            {
                if (last != null) source.lastWrites.GetValue(subject, static _ => new StrongBox<Write?>());
                if (source.lastWrites.TryGetValue(subject, out var kept)) kept.Value = last;
                (source, subject, isExpected, goal) = (null, null, false, null);
            }

            private Vector3 Read()
            {
                Vector3 reading = source.Get(subject);
                if (last is Write write && write.Reported == reading) return EulerAngles.Wrap(write.Written);
                if (source.isRotation == false || !isExpected && last == null) return reading;
                Vector3 chosen = EulerAngles.Choose(reading, isExpected ? goal : last?.Written);
                if (chosen != reading && source.isRotation == null) source.Probe(subject, reading);
                return source.isRotation == true ? chosen : reading;
            }
        }

        public Lease Take(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(ValueKind.Degrees);
            Channel<Target, T> channel = manager.Channels.Of<Target, T>();
            Owner owner = manager.Owners.Use(subject);
            Target shared = channel.TryFind(subject, this, out ulong key)
                ? channel.StateOf(key)
                : Target.Take(manager, this, (TObject)subject);
            key = channel.Use(shared, static each => each.Get(), static (each, value) => each.Set(value), owner, this);
            manager.Channels.Aim(ref target, channel, key);
            return Lease.Take(manager, owner, channel, key, shared);
        }

        public bool TryFind(TweenManager manager, object subject, ulong index, out NativeTarget target)
        {
            target = ValueKinds.Describe<T>(ValueKind.Degrees);
            return manager.Channels.TryAim<Target, T>(ref target, subject, this);
        }

        private Vector3 Get(TObject subject)
        {
            T value = get(subject);
            return *(Vector3*)&value;
        }

        private void Set(TObject subject, Vector3 angles) => set(subject, *(T*)&angles);

        /// <summary>Only a write well past the pole tells the two sorts of property apart.</summary>
        private void Learn(Vector3 written, Vector3 reported)
        {
            if (isRotation != null || EulerAngles.PastPole(written) < 1) return;
            isRotation = EulerAngles.AreAlike(reported, EulerAngles.Flip(written));
        }

        /// <summary>Writes the other triple, which to a rotation is no change, and then puts the first back.</summary>
        private void Probe(TObject subject, Vector3 reading)
        {
            if (EulerAngles.MayFlip(reading)) return;
            Set(subject, EulerAngles.Flip(reading));
            Learn(EulerAngles.Flip(reading), Get(subject));
            Set(subject, reading);
        }
    }
}
