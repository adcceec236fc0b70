using System;
using System.Runtime.InteropServices;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>A handle to a tween of a T. Its shape can change until it first moves; its ease at any time.</summary>
    // Unsafe: the tween's value is exactly one T, and no pointer outlives its call.
    public readonly unsafe struct Tween<T> : ITween where T : unmanaged
    {
        private readonly Tween tween;

        internal Tween(Tween tween) => this.tween = tween;

        /// <summary>Whether it has yet to finish, also while it is paused or delayed.</summary>
        public bool IsRunning => tween.IsRunning;

        Tween ITween.Handle => tween;

        public static implicit operator Tween(Tween<T> typed) => typed.tween;

        public Tween<T> SetEase(Ease ease) => Checked(tween_set_ease(tween.Id, (uint)ease.Family(), (uint)ease.Mode()));

        public Tween<T> SetEase(EaseCurve curve)
        {
            curve.ApplyTo(tween);
            return this;
        }

        /// <summary>
        /// Makes it a spring in place of its ease and duration. `duration` is the undamped period; `bounce` is 0 for
        /// no overshoot, up to 0.99 for more, down to -0.99 for a slower approach. It lasts until it has settled.
        /// </summary>
        public Tween<T> SetSpring(double duration, double bounce = 0) =>
            Checked(tween_set_spring(tween.Id, duration, bounce));

        /// <summary>SetSpring() in physical terms, for a mass of 1.</summary>
        public Tween<T> SetSpringPhysics(double stiffness, double damping) =>
            Checked(tween_set_spring_physics(tween.Id, stiffness, damping));

        /// <summary>
        /// After SetSpring(): ends it once it stays within `restDistance` of its goal, where 0 is a ten-thousandth of
        /// its motion. Without `overshoot`, each component stops where it first reaches its goal.
        /// </summary>
        public Tween<T> SetSpringLimits(double restDistance, bool overshoot = true) =>
            Checked(tween_set_spring_limits(tween.Id, restDistance, overshoot ? 0 : TWEEN_SPRING_NO_OVERSHOOT));

        /// <summary>After SetSpring(): what it sets off with, or at any later time, what it goes on with.</summary>
        public Tween<T> SetVelocity(T velocity)
        {
            if (!tween.TryGetTarget(out NativeTarget format)) return this;
            double* all = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            ValueKinds.ToDoubles(&velocity, format, all);
            return Checked(tween_set_velocity(tween.Id, all));
        }

        /// <summary>SetVelocity() with a number for each component. Those that are missing are 0.</summary>
        public Tween<T> SetVelocity(ReadOnlySpan<double> velocity)
        {
            double* all = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            for (int i = 0; i < TWEEN_MAX_COMPONENTS; i++) all[i] = i < velocity.Length ? velocity.At(i) : 0;
            return Checked(tween_set_velocity(tween.Id, all));
        }

        /// <summary>Replaces the duration by the path's length divided by `pace`.</summary>
        public Tween<T> SetPace(double pace) => Checked(tween_set_pace(tween.Id, pace));

        /// <summary>Adds points to pass between the two ends. They are copied.</summary>
        public Tween<T> AddWaypoints(ReadOnlySpan<T> waypoints)
        {
            if (waypoints.IsEmpty) return this;
            fixed (T* first = &MemoryMarshal.GetReference(waypoints))
            {
                return Checked(tween_add_waypoints(tween.Id, first, (uint)waypoints.Length));
            }
        }

        /// <summary>With `evenSpeed`, time is shared out by distance, not equally among the legs.</summary>
        public Tween<T> SetPath(PathShape shape, bool evenSpeed = false) =>
            SetPath(shape, evenSpeed ? PathOptions.EvenSpeed : PathOptions.None);

        public Tween<T> SetPath(PathShape shape, PathOptions options) =>
            Checked(tween_set_path(tween.Id, (uint)shape | (uint)options));

        /// <summary>Lets a function of the start, the end and the eased progress place the value.</summary>
        public Tween<T> SetPath(Func<T, T, double, T> function)
        {
            if (function == null) throw new ArgumentNullException(nameof(function));
            if (tween.Manager == null) return this;
            var hook = tween.Manager.Hooks.Take(static () => new PathHook<T>());
            hook.Function = function;
            return Checked(tween_set_path_function(tween.Id, Trampolines.Path, hook.User, Trampolines.PathRelease));
        }

        public Tween<T> SetAngleMode(AngleMode mode) => Checked(tween_set_angle_mode(tween.Id, (uint)mode));

        /// <summary>With `premultiplied`, each colour is weighted by its alpha while they are mixed.</summary>
        public Tween<T> SetColorMode(ColorMode mode, bool premultiplied = false) =>
            Checked(tween_set_color_mode(tween.Id, (uint)mode | (premultiplied ? TWEEN_COLOR_PREMULTIPLIED : 0)));

        /// <summary>When it begins, it ends the older tweens on its target.</summary>
        public Tween<T> SetReplace(bool replace = true) => this.SetFlags(TWEEN_FLAG_REPLACE, replace);

        /// <summary>
        /// Makes its values an offset on top of whatever else moves the target. A value that the game assigns becomes
        /// the new base; with `gameAdds`, the game is taken to add to the target (`x += v`) instead.
        /// </summary>
        public Tween<T> SetAdditive(bool additive = true, bool gameAdds = false) =>
            this.SetFlags(TWEEN_FLAG_ADDITIVE, additive).SetFlags(TWEEN_FLAG_HOST_ADDS, gameAdds);

        /// <summary>Writes the first value now, so that a delayed From() does not show its end first.</summary>
        public Tween<T> ApplyFirstValue() => Checked(tween_apply_first_value(tween.Id));

        /// <summary>Gives it a new end, with no jump. This may be called every frame.</summary>
        public Tween<T> Retarget(T end) => Checked(tween_retarget(tween.Id, &end));

        /// <summary>The value at the playhead. False if the tween is gone.</summary>
        public bool TryGetValue(out T value)
        {
            T read = default;
            bool alive = tween.Check(tween_get_value(tween.Id, &read));
            value = read;
            return alive;
        }

        /// <summary>The value at a share of the present loop, to draw its curve. False if the tween is gone.</summary>
        public bool TryGetValueAt(double progress, out T value)
        {
            T read = default;
            bool alive = tween.Check(tween_get_value_at(tween.Id, progress, &read));
            value = read;
            return alive;
        }

        /// <summary>What it goes from and to, with zero for a reading not yet taken. False if it is gone.</summary>
        public bool TryGetEnds(out T start, out T end)
        {
            T first = default, last = default;
            bool alive = tween.Check(tween_get_ends(tween.Id, &first, &last));
            (start, end) = (first, last);
            return alive;
        }

        /// <summary>How fast it changes, as SetVelocity() and Inertia take it. False if the tween is gone.</summary>
        public bool TryGetVelocity(out T velocity)
        {
            double* all = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            bool alive = tween.TryGetTarget(out NativeTarget format) && tween.Check(tween_get_velocity(tween.Id, all));
            velocity = alive ? ValueKinds.FromDoubles<T>(all, format) : default;
            return alive;
        }

        /// <summary>How fast each component changes, for as many as fit. False if the tween is gone.</summary>
        public bool TryGetVelocity(Span<double> velocity)
        {
            double* all = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            return Copy(tween_get_velocity(tween.Id, all), all, velocity);
        }

        /// <summary>The unit tangent of the path, for as many components as fit. False if the tween is gone.</summary>
        public bool TryGetDirection(Span<double> direction)
        {
            double* all = stackalloc double[(int)TWEEN_MAX_COMPONENTS];
            return Copy(tween_get_direction(tween.Id, all), all, direction);
        }

        // The compiler zeroes stack buffers, so components that the tween lacks read as 0.
        private bool Copy(int status, double* all, Span<double> wanted)
        {
            for (int i = 0; i < wanted.Length; i++) wanted[i] = i < TWEEN_MAX_COMPONENTS ? all[i] : 0;
            return tween.Check(status);
        }

        private Tween<T> Checked(int status)
        {
            tween.Check(status);
            return this;
        }
    }
}
