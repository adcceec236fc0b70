// The members of UnityEngine that the package, its sample and its tests use, with the shapes that Unity documents.
// They let the Unity layer be compiled and exercised where the editor cannot run, and prove nothing about Unity.
using System;
using System.Linq;
using Numerics = System.Numerics;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 zero => default;
        public static Vector3 one => new Vector3(1, 1, 1);
        internal Numerics.Vector3 Numbers => new(x, y, z);
        internal static Vector3 Of(Numerics.Vector3 numbers) => new(numbers.X, numbers.Y, numbers.Z);

        public float this[int index]
        {
            get => index == 0 ? x : index == 1 ? y : z;
            set => (index == 0 ? ref x : ref index == 1 ? ref y : ref z) = value;
        }
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        internal Numerics.Quaternion Numbers => new(x, y, z, w);
        internal static Quaternion Of(Numerics.Quaternion numbers) => new(numbers.X, numbers.Y, numbers.Z, numbers.W);

        /// <summary>The pitch is within 90 degrees, and at that limit the roll is 0. All are from 0 to 360.</summary>
        public Vector3 eulerAngles
        {
            get
            {
                (double a, double b, double c, double d) = (x, y, z, w);
                double sine = 2 * (d * a - b * c) / (a * a + b * b + c * c + d * d);
                if (Math.Abs(sine) > 0.9999995) return Degrees(Math.Sign(sine) * Math.PI / 2, 2 * Math.Atan2(b, d), 0);
                return Degrees(Math.Asin(sine), Math.Atan2(2 * (a * c + d * b), d * d - a * a - b * b + c * c),
                    Math.Atan2(2 * (a * b + d * c), d * d - a * a + b * b - c * c));
            }
        }

        /// <summary>It turns about z, then x, then y.</summary>
        public static Quaternion Euler(Vector3 euler)
        {
            Numerics.Vector3 radians = euler.Numbers * (MathF.PI / 180);
            return Of(Numerics.Quaternion.CreateFromYawPitchRoll(radians.Y, radians.X, radians.Z));
        }

        private static Vector3 Degrees(double x, double y, double z) => new(Degrees(x), Degrees(y), Degrees(z));

        // Unity too leaves an angle just under 0 as it is.
        private static float Degrees(double radians) => (float)(radians * 180 / Math.PI + (radians < -1e-4 ? 360 : 0));
    }

    public struct Vector2Int
    {
        public int x { get; set; }
        public int y { get; set; }
    }

    public struct Vector3Int
    {
        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }

    public struct Rect
    {
        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
        public static Color white => new Color(1, 1, 1, 1);
        public static implicit operator Vector4(Color c) => new Vector4(c.r, c.g, c.b, c.a);
        public static implicit operator Color(Vector4 v) => new Color(v.x, v.y, v.z, v.w);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public enum WeightedMode { None, In, Out, Both }

    public struct Keyframe
    {
        public float time { get; set; }
        public float value { get; set; }
        public float inTangent { get; set; }
        public float outTangent { get; set; }
        public float inWeight { get; set; }
        public float outWeight { get; set; }
        public WeightedMode weightedMode { get; set; }
    }

    public class AnimationCurve
    {
        private readonly Keyframe[] frames;
        public AnimationCurve(params Keyframe[] keys) =>
            frames = keys?.OrderBy(key => key.time).ToArray() ?? Array.Empty<Keyframe>();
        public int length => frames.Length;
        public Keyframe this[int index] => frames[index];
    }
}
