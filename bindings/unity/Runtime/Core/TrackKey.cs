namespace LibTween
{
    /// <summary>A timed value of a track, with the shape of the leg that arrives at it.</summary>
    public readonly struct TrackKey<T> where T : unmanaged
    {
        internal readonly double Time;
        internal readonly T Value, InTangent, OutTangent;
        internal readonly string Ease;
        internal readonly bool HasTangents;

        /// <summary>A key that is reached by an ease as for EaseCurve.Text(), or by default evenly.</summary>
        public TrackKey(double time, T value, string ease = null) : this() => (Time, Value, Ease) = (time, value, ease);

        /// <summary>A key that is reached by a built-in ease.</summary>
        public TrackKey(double time, T value, Ease ease) : this(time, value, ease.Text()) { }

        /// <summary>A key of a cubic spline, which is reached and left with these velocities.</summary>
        public TrackKey(double time, T value, T inTangent, T outTangent) : this(time, value) =>
            (InTangent, OutTangent, HasTangents) = (inTangent, outTangent, true);
    }
}
