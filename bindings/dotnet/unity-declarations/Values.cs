// The members of UnityEngine that the package, its sample and its tests use, with the shapes that Unity documents.
// They let the Unity layer be compiled and exercised where the editor cannot run, and prove nothing about Unity.
using System;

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
        public AnimationCurve(params Keyframe[] keys) => frames = keys ?? Array.Empty<Keyframe>();
        public int length => frames.Length;
        public Keyframe this[int index] => frames[index];
    }
}
