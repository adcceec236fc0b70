using System;
using System.Numerics;

namespace LibTween.Interop
{
    /// <summary>
    /// Pitch, yaw and roll in degrees. Every rotation has two such triples, and an engine that stores a quaternion
    /// reports the one whose pitch is within 90 degrees. At that limit, the pole, yaw and roll share one axis.
    /// </summary>
    internal static class EulerAngles
    {
        /// <summary>It is above the rounding of an engine's conversions, and too small to be seen.</summary>
        private const float Tolerance = 0.1f;

        /// <summary>The other triple of the same rotation.</summary>
        public static Vector3 Flip(Vector3 angles) => Wrap(new Vector3(180 - angles.X, angles.Y + 180, angles.Z + 180));

        public static Vector3 Wrap(Vector3 angles) => new Vector3(Wrap(angles.X), Wrap(angles.Y), Wrap(angles.Z));

        public static bool AreAlike(Vector3 a, Vector3 b) => Distance(a, b) < 3 * Tolerance;

        /// <summary>How far the pitch is past the pole. It is negative for a triple that an engine reports.</summary>
        public static float PastPole(Vector3 angles) => Size(angles.X) - 90;

        /// <summary>Whether an engine may report this rotation by another triple.</summary>
        public static bool MayFlip(Vector3 angles) => PastPole(angles) > -10 * Tolerance;

        /// <summary>
        /// A reading whose roll can be changed alone. At the pole an engine reports the roll as part of the yaw, where
        /// each write would add to it, so all of that turn is moved to the roll.
        /// </summary>
        public static Vector3 ForRolling(Vector3 reading) => PastPole(reading) < -2 * Tolerance
            ? reading
            : Wrap(new Vector3(90 * YawPerRoll(reading), 0, reading.Z - reading.Y * YawPerRoll(reading)));

        /// <summary>The triple of a reading's rotation that best leads to `goal`, or else is the simplest.</summary>
        public static Vector3 Choose(Vector3 reading, Vector3? goal)
        {
            Vector3 best = Better(reading, Flip(reading), goal);
            if (goal is not Vector3 end || Math.Abs(PastPole(reading)) > Tolerance) return best;
            var withItsRoll = new Vector3(reading.X, reading.Y + (end.Z - reading.Z) * YawPerRoll(reading), end.Z);
            return Distance(withItsRoll, end) < Distance(best, end) - Tolerance ? Wrap(withItsRoll) : best;
        }

        /// <summary>At the pole, this much more yaw undoes one more degree of roll.</summary>
        private static float YawPerRoll(Vector3 angles) => Wrap(angles.X) < 180 ? 1 : -1;

        private static Vector3 Better(Vector3 first, Vector3 second, Vector3? goal) =>
            Cost(second, goal) < Cost(first, goal) - Tolerance ? second : first;

        // People write small angles, though any yaw is common. Without this term, a mirrored sprite that is rolled
        // by nearly half a turn would tumble.
        private static float Cost(Vector3 angles, Vector3? goal) =>
            (Size(angles.X) + Size(angles.Y) / 2 + Size(angles.Z)) / 2 + Distance(angles, goal ?? angles);

        private static float Distance(Vector3 a, Vector3 b) => Size(a.X - b.X) + Size(a.Y - b.Y) + Size(a.Z - b.Z);

        private static float Size(float degrees) => Math.Min(Wrap(degrees), 360 - Wrap(degrees));

        private static float Wrap(float degrees) => degrees - 360 * MathF.Floor(degrees / 360);
    }
}
