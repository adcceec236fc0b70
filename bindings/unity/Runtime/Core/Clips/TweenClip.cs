using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// An animation with named slots in place of targets, which any manager can play on any objects. It never
    /// changes, and lives until it is disposed.
    /// </summary>
    // Unsafe: the pointers are to locals, or to memory pinned for the call, with their true sizes.
    public sealed unsafe class TweenClip : IDisposable
    {
        private const int MessageBytes = 2048;

        private readonly ClipSlot[] slots;
        private readonly ClipParameter[] parameters;
        private ulong id;

        private TweenClip(ulong id)
        {
            this.id = id;
            var info = new NativeClipInfo { size = (uint)sizeof(NativeClipInfo) };
            tween_clip_get_info(id, &info);
            (Duration, TotalDuration) = (info.duration, info.total);
            slots = List(TWEEN_CLIP_SLOTS, info.slots, static item => new ClipSlot(item));
            parameters = List(TWEEN_CLIP_PARAMETERS, info.parameters, static item => new ClipParameter(item));
            (Slots, Parameters) = (Array.AsReadOnly(slots), Array.AsReadOnly(parameters));
            Labels = List(TWEEN_CLIP_LABELS, info.labels, static item => (Utf8.Decode(item.name), item.time));
            Signals = List(TWEEN_CLIP_SIGNALS, info.signals, static item => Utf8.Decode(item.name));
        }

        /// <summary>One loop. Infinite if the clip ends in an endless step.</summary>
        public double Duration { get; }

        /// <summary>All loops and gaps, without the delay.</summary>
        public double TotalDuration { get; }

        /// <summary>What it moves, in the order in which Play() takes targets.</summary>
        public IReadOnlyList<ClipSlot> Slots { get; }

        /// <summary>The values that each instance may be given.</summary>
        public IReadOnlyList<ClipParameter> Parameters { get; }

        /// <summary>Its named times, as for Seek().</summary>
        public IReadOnlyList<(string Name, double Time)> Labels { get; }

        /// <summary>The names that OnSignal() may hear.</summary>
        public IReadOnlyList<string> Signals { get; }

        internal ulong Id => id != 0 ? id : throw new ObjectDisposedException(nameof(TweenClip));

        /// <summary>Reads a clip file's text. A TweenException names the line and the cause of a mistake.</summary>
        public static TweenClip Parse(string text) =>
            Parse(Encoding.UTF8.GetBytes(text ?? throw new ArgumentNullException(nameof(text))));

        /// <summary>Reads a clip file's bytes. A TweenException names the line and the cause of a mistake.</summary>
        public static TweenClip Parse(ReadOnlySpan<byte> utf8)
        {
            Library.Require();
            byte* message = stackalloc byte[MessageBytes];
            fixed (byte* text = &MemoryMarshal.GetReference(utf8))
            {
                ulong id = tween_clip_parse(text, (uint)utf8.Length, message, MessageBytes);
                return id != 0 ? new TweenClip(id) : throw new TweenException(TweenError.Syntax, Utf8.Decode(message));
            }
        }

        /// <summary>
        /// Copies a timeline that has not moved, making a slot of each of its targets. Callbacks are not copied, and
        /// calls are refused: use TweenManager.Signal(). The timeline itself still plays unless it is killed.
        /// </summary>
        public static TweenClip From(Timeline timeline, params (string Name, ClipTarget Target)[] slots)
        {
            Tween source = timeline;
            if (!source.IsAlive) throw new ArgumentException("The timeline is gone.", nameof(timeline));
            var (targets, names) = (new NativeTarget[slots.Length], new IntPtr[slots.Length]);
            Lease leases = Lease.Take(source.Manager, null);
            try
            {
                for (int i = 0; i < slots.Length; i++)
                {
                    string name = slots[i].Name ?? throw new ArgumentException("A slot has no name.", nameof(slots));
                    names[i] = Marshal.AllocHGlobal(Utf8.Room(name));
                    Utf8.Write(name, (byte*)names[i]);
                    slots[i].Target.Take(source.Manager, leases, out targets[i]);
                }
                fixed (NativeTarget* firstTarget = targets)
                fixed (IntPtr* firstName = names)
                {
                    ulong id = tween_clip_from_timeline(source.Id, firstTarget, (byte**)firstName, (uint)slots.Length);
                    return new TweenClip(source.Manager.Issued(id));
                }
            }
            finally
            {
                leases.Release();
                Array.ForEach(names, Marshal.FreeHGlobal);
            }
        }

        /// <summary>Frees it. The instances and snapshots that use it play on.</summary>
        public void Dispose()
        {
            tween_clip_destroy(id);
            id = 0;
        }

        internal int IndexOfSlot(string name)
        {
            int index;
            fixed (byte* text = Utf8.Borrow(name)) index = tween_clip_find_slot(Id, text);
            return index >= 0 ? index : throw Unknown("slot", name, Array.ConvertAll(slots, static slot => slot.Name));
        }

        internal ClipParameter ParameterNamed(string name)
        {
            foreach (ClipParameter parameter in parameters)
            {
                if (parameter.Name == name) return parameter;
            }
            throw Unknown("parameter", name, Array.ConvertAll(parameters, static parameter => parameter.Name));
        }

        private static Exception Unknown(string what, string name, string[] known) => new ArgumentException(
            $"The clip has no {what} \"{name}\". It has: {(known.Length > 0 ? string.Join(", ", known) : "none")}.");

        private TItem[] List<TItem>(uint list, uint count, Func<NativeClipItem, TItem> convert)
        {
            var items = new TItem[count];
            for (uint i = 0; i < count; i++)
            {
                var item = new NativeClipItem { size = (uint)sizeof(NativeClipItem) };
                tween_clip_get_item(id, list, i, &item);
                items[i] = convert(item);
            }
            return items;
        }
    }
}
