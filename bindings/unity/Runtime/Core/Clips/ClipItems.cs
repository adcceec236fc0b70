using System;
using System.Collections.Generic;
using LibTween.Interop;

namespace LibTween
{
    /// <summary>One of the things that a clip moves.</summary>
    // Unsafe, both structs: an item's name is terminated, and lives as long as its clip.
    public readonly unsafe struct ClipSlot
    {
        internal ClipSlot(in NativeClipItem item) =>
            (Name, Kind, Components) = (Utf8.Decode(item.name), (ValueKind)item.value_type, (int)item.count);

        public string Name { get; }
        /// <summary>A slot of plain numbers takes any kind of number, and one of colours either kind.</summary>
        public ValueKind Kind { get; }
        public int Components { get; }
    }

    /// <summary>A value that each instance of a clip may be given.</summary>
    public readonly unsafe struct ClipParameter
    {
        internal readonly byte* NativeName;

        internal ClipParameter(NativeClipItem item)
        {
            NativeName = item.name;
            Name = Utf8.Decode(item.name);
            Default = Array.AsReadOnly(new Span<double>(item.value, (int)item.count).ToArray());
        }

        public string Name { get; }
        /// <summary>It has a number for each component.</summary>
        public IReadOnlyList<double> Default { get; }
    }
}
