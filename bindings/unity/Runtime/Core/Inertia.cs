using System;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A release, and what slows and stops it, for TweenTarget.Inertia(). Where a component comes to a bound, or nears
    /// the place that it snaps to, a spring takes over at the same velocity.
    /// </summary>
    // Unsafe: the buffer is pinned while it is described, and Borrow has made it as large as all the arrays together.
    public unsafe struct Inertia<T> where T : unmanaged
    {
        public T Position;
        /// <summary>Per unit of time.</summary>
        public T Velocity;
        /// <summary>It glides Velocity / Friction far. 2 feels like a list on a phone, and 10 stops quickly.</summary>
        public double Friction;
        /// <summary>The bounds, whose components may be infinite.</summary>
        public T? Minimum, Maximum;
        /// <summary>The spacing to snap to, counted from Minimum or else from 0. A component of 0 has none.</summary>
        public T? Grid;
        /// <summary>In place of a grid: it snaps to the one that is nearest to where it would have stopped.</summary>
        public ReadOnlyMemory<T> Points;
        /// <summary>As for SetSpring(). A duration of 0 is 1 / Friction.</summary>
        public double SpringDuration, SpringBounce;
        /// <summary>It ends once it is this near to rest. 0 is a ten-thousandth of its way.</summary>
        public double RestDistance;

        public Inertia(T position, T velocity, double friction = 2) : this() =>
            (Position, Velocity, Friction) = (position, velocity, friction);

        /// <summary>Where it will come to rest.</summary>
        public readonly T GetRestingPlace()
        {
            Library.Require();
            NativeTarget format = ValueKinds.Describe<T>(ValueKind.Default);
            double* place = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            fixed (double* room = Borrow())
            {
                NativeInertia inertia = Describe(format, room);
                int status = tween_inertia_get_rest(&inertia, place);
                if (status != TWEEN_OK) throw TweenException.Of(status, "The inertia has no resting place");
            }
            return ValueKinds.FromDoubles<T>(place, format);
        }

        /// <summary>Room for the five single values and the points. A component may be as small as a byte.</summary>
        internal readonly double[] Borrow() =>
            Scratch.Doubles((5L + Points.Length) * Math.Min(sizeof(T), (int)TWEEN_MAX_COMPONENTS));

        internal readonly NativeInertia Describe(in NativeTarget format, double* room)
        {
            var inertia = new NativeInertia
            {
                size = (uint)sizeof(NativeInertia),
                count = format.count,
                position = Put(Position, format, ref room),
                velocity = Put(Velocity, format, ref room),
                friction = Friction,
                minimum = Minimum.HasValue ? Put(Minimum.Value, format, ref room) : null,
                maximum = Maximum.HasValue ? Put(Maximum.Value, format, ref room) : null,
                grid = Grid.HasValue ? Put(Grid.Value, format, ref room) : null,
                points = Points.IsEmpty ? null : room,
                point_count = (uint)Points.Length,
                spring_duration = SpringDuration,
                spring_bounce = SpringBounce,
                rest_distance = RestDistance,
            };
            for (int i = 0; i < Points.Length; i++) Put(Points.Span.At(i), format, ref room);
            return inertia;
        }

        private static double* Put(T value, in NativeTarget format, ref double* room)
        {
            ValueKinds.ToDoubles(&value, format, room);
            room += format.count;
            return room - format.count;
        }
    }

    /// <summary>What comes before a release.</summary>
    public static class Inertia
    {
        /// <summary>
        /// Where to show something that is dragged to `position`. Between the bounds that is the position itself; past
        /// one it follows less and less, and never gets further than `reach`.
        /// </summary>
        public static double RubberBand(double position, double minimum, double maximum, double reach)
        {
            Library.Require();
            return tween_rubber_band(position, minimum, maximum, reach);
        }

        /// <inheritdoc cref="RubberBand(double, double, double, double)"/>
        public static float RubberBand(float position, float minimum, float maximum, float reach) =>
            (float)RubberBand((double)position, minimum, maximum, reach);
    }
}
