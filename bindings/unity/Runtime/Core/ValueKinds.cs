using System;
using System.Numerics;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>What a value's components are, and so how two values are mixed.</summary>
    public enum ValueKind
    {
        /// <summary>The kind that the type is registered with.</summary>
        Default = -1,
        Float = (int)TWEEN_TYPE_F32,
        Double = (int)TWEEN_TYPE_F64,
        /// <summary>Rounded to nearest, as Long is.</summary>
        Int = (int)TWEEN_TYPE_I32,
        Long = (int)TWEEN_TYPE_I64,
        /// <summary>Four floats x, y, z, w, turned the short way.</summary>
        Quaternion = (int)TWEEN_TYPE_QUATERNION,
        /// <summary>Float angles, as Radians are.</summary>
        Degrees = (int)TWEEN_TYPE_DEGREES,
        Radians = (int)TWEEN_TYPE_RADIANS,
        /// <summary>Floats r, g, b and optionally a.</summary>
        Color = (int)TWEEN_TYPE_COLOR,
        /// <summary>Bytes r, g, b and optionally a.</summary>
        Color8 = (int)TWEEN_TYPE_COLOR8,
    }

    /// <summary>The types that can be tweened. The numbers, and System.Numerics' vectors, are known already.</summary>
    public static class ValueKinds
    {
        static ValueKinds()
        {
            Register<float>(ValueKind.Float);
            Register<double>(ValueKind.Double);
            Register<int>(ValueKind.Int);
            Register<long>(ValueKind.Long);
            Register<Vector2>(ValueKind.Float);
            Register<Vector3>(ValueKind.Float);
            Register<Vector4>(ValueKind.Float);
            Register<Quaternion>(ValueKind.Quaternion);
        }

        private static class Registered<T>
        {
            public static ValueKind Kind = ValueKind.Default;
        }

        /// <summary>Declares that T is 1 to 16 components of this kind and nothing else.</summary>
        public static void Register<T>(ValueKind kind) where T : unmanaged
        {
            Describe<T>(kind);
            if (kind != ValueKind.Default) Registered<T>.Kind = kind;
        }

        /// <summary>A target whose value is exactly one T, which is what makes a T* safe to pass for it.</summary>
        // Unsafe: only for sizeof.
        internal static unsafe NativeTarget Describe<T>(ValueKind kind) where T : unmanaged
        {
            if (kind == ValueKind.Default) kind = Registered<T>.Kind;
            if (kind == ValueKind.Default) throw new ArgumentException($"{typeof(T)} needs ValueKinds.Register().");
            int bytes = BytesOf(kind), count = sizeof(T) / bytes;
            if (sizeof(T) % bytes != 0 || count > TWEEN_MAX_COMPONENTS)
            {
                throw new ArgumentException($"{typeof(T)} is not 1 to {TWEEN_MAX_COMPONENTS} components of {kind}.");
            }
            return new NativeTarget { size = (uint)sizeof(NativeTarget), value_type = (uint)kind, count = (uint)count };
        }

        /// <summary>Whether the target's value is exactly one T. Of an unregistered T only the size is known.</summary>
        // Unsafe: only for sizeof.
        internal static unsafe bool Holds<T>(in NativeTarget target) where T : unmanaged
        {
            ValueKind kind = (ValueKind)target.value_type, registered = Registered<T>.Kind;
            return sizeof(T) == target.count * BytesOf(kind)
                && (registered == ValueKind.Default || StoredAs(registered) == StoredAs(kind));
        }

        /// <summary>Widens the components of a value that the target describes.</summary>
        // Unsafe: the caller passes such a value, and room for as many doubles as it has components.
        internal static unsafe void ToDoubles(void* value, in NativeTarget target, double* doubles)
        {
            for (int i = 0; i < target.count; i++)
            {
                doubles[i] = (ValueKind)target.value_type switch
                {
                    ValueKind.Double => ((double*)value)[i],
                    ValueKind.Int => ((int*)value)[i],
                    ValueKind.Long => ((long*)value)[i],
                    ValueKind.Color8 => ((byte*)value)[i],
                    _ => (double)((float*)value)[i],
                };
            }
        }

        /// <summary>The reverse of ToDoubles(). Integers are rounded and saturate, as in a tween.</summary>
        // Unsafe: the target describes exactly one T, and the caller passes a double for each component.
        internal static unsafe T FromDoubles<T>(double* doubles, in NativeTarget target) where T : unmanaged
        {
            T value = default;
            for (int i = 0; i < target.count; i++)
            {
                switch ((ValueKind)target.value_type)
                {
                    case ValueKind.Double: ((double*)&value)[i] = doubles[i]; break;
                    case ValueKind.Int: ((int*)&value)[i] = (int)Round(doubles[i], int.MinValue, int.MaxValue); break;
                    case ValueKind.Long: ((long*)&value)[i] = Round(doubles[i], long.MinValue, long.MaxValue); break;
                    case ValueKind.Color8: ((byte*)&value)[i] = (byte)Round(doubles[i], 0, byte.MaxValue); break;
                    default: ((float*)&value)[i] = (float)doubles[i]; break;
                }
            }
            return value;
        }

        private static long Round(double number, long least, long most) =>
            number <= least ? least : number >= most ? most : (long)Math.Round(number, MidpointRounding.AwayFromZero);

        private static ValueKind StoredAs(ValueKind kind) =>
            kind is ValueKind.Double or ValueKind.Int or ValueKind.Long or ValueKind.Color8 ? kind : ValueKind.Float;

        private static int BytesOf(ValueKind kind) =>
            kind is ValueKind.Double or ValueKind.Long ? 8 : kind == ValueKind.Color8 ? 1 : 4;
    }
}
