using System;
using System.Collections.Generic;
using System.Globalization;
using LibTween.Interop;
using static LibTween.Interop.Native;

namespace LibTween
{
    /// <summary>
    /// A place in a timeline: a time, or text. "+=0.2", "-=0.2" and "&gt;0.2" count from the end of the child added
    /// last, "&lt;" and "&lt;0.2" from its start, "name" and "name+=0.2" from a label. The default is the timeline's
    /// end so far.
    /// </summary>
    public readonly struct TimelinePosition
    {
        internal readonly double? Time;
        internal readonly string Text;

        private TimelinePosition(double? time, string text) => (Time, Text) = (time, text);

        public static implicit operator TimelinePosition(double time) => new TimelinePosition(time, null);
        public static implicit operator TimelinePosition(string text) => new TimelinePosition(null, text);
    }

    /// <summary>
    /// A handle to animations placed in time. It takes over each child, a root that has not moved; a stale child is
    /// left out. Nothing can be added after it first moves.
    /// </summary>
    // Unsafe: the pointers are to locals, or to arrays pinned for the call, with their true sizes.
    public readonly unsafe struct Timeline : ITween
    {
        private readonly Tween timeline;

        internal Timeline(Tween timeline) => this.timeline = timeline;

        /// <summary>Whether it has yet to finish, also while it is paused or delayed.</summary>
        public bool IsRunning => timeline.IsRunning;

        Tween ITween.Handle => timeline;

        public static implicit operator Tween(Timeline typed) => typed.timeline;

        /// <summary>Starts the child at the cursor, which moves to the child's end.</summary>
        public Timeline Append(Tween child) => Offered(child, tween_timeline_append(timeline.Id, child.Id));

        /// <summary>Starts the child together with the last child or interval.</summary>
        public Timeline Join(Tween child) => Offered(child, tween_timeline_join(timeline.Id, child.Id));

        /// <summary>Starts the child at a position. The cursor moves to the timeline's end.</summary>
        public Timeline Insert(TimelinePosition position, Tween child) => Offered(child, Place(position, child));

        /// <summary>Moves the cursor by `length`, which may be negative.</summary>
        public Timeline AppendInterval(double length) => this.Checked(tween_timeline_add_gap(timeline.Id, length));

        /// <summary>Runs `callback` when playing forward reaches the cursor.</summary>
        public Timeline AppendCall(Action callback) =>
            AppendCall(TweenExtensions.Required(callback), static call => call());

        /// <inheritdoc cref="AppendCall(Action)"/>
        public Timeline AppendCall<TState>(TState state, Action<TState> callback)
        {
            if (!timeline.IsAlive) return this;
            Tween call = timeline.Manager.Call(state, callback);
            return Adopted(call, tween_timeline_append(timeline.Id, call.Id));
        }

        /// <summary>Runs `callback` when the playhead passes a position, in either direction.</summary>
        public Timeline InsertCall(TimelinePosition position, Action callback) =>
            InsertCall(position, TweenExtensions.Required(callback), static call => call());

        /// <inheritdoc cref="InsertCall(TimelinePosition, Action)"/>
        public Timeline InsertCall<TState>(TimelinePosition position, TState state, Action<TState> callback)
        {
            if (!timeline.IsAlive) return this;
            Tween call = timeline.Manager.Call(state, callback, bothWays: true);
            return Adopted(call, Place(position, call));
        }

        /// <summary>Names a position. Children may refer to a label that is added after them.</summary>
        public Timeline AddLabel(string name, TimelinePosition position = default)
        {
            string text = position.Time?.ToString("R", CultureInfo.InvariantCulture) ?? position.Text;
            fixed (byte* label = Utf8.Borrow(name), place = Utf8.BorrowSecond(text))
            {
                return this.Checked(tween_timeline_add_label(timeline.Id, label, place));
            }
        }

        /// <summary>Appends a nested timeline, which takes what is added until EndGroup().</summary>
        public Timeline BeginGroup(bool parallel = false)
        {
            if (!timeline.IsAlive) return this;
            timeline.Manager.Issued(tween_timeline_begin_group(timeline.Id, parallel ? TWEEN_FLAG_PARALLEL : 0));
            return this;
        }

        public Timeline EndGroup() => this.Checked(tween_timeline_end_group(timeline.Id));

        /// <summary>Scales its contents so that one loop lasts `duration`.</summary>
        public Timeline Stretch(double duration) => this.Checked(tween_timeline_stretch(timeline.Id, duration));

        /// <summary>Writes now the first value of the earliest tween on each target, if that has its own.</summary>
        public Timeline ApplyFirstValues() => this.Checked(tween_apply_first_value(timeline.Id));

        /// <summary>A label's time within one loop, as for Seek(); 0 if the timeline is gone.</summary>
        public double GetLabelTime(string name)
        {
            double time = 0;
            fixed (byte* label = Utf8.Borrow(name)) timeline.Check(tween_timeline_get_label(timeline.Id, label, &time));
            return time;
        }

        /// <summary>The names of its labels, in the order added.</summary>
        public string[] GetLabels() => Utf8
            .Fetch(timeline.Manager, timeline.Id, static (id, room, size) => tween_timeline_get_labels(id, room, size))
            .Split('\0', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>Its children, in the order added.</summary>
        public Tween[] GetChildren()
        {
            var children = new List<Tween>();
            GetChildren(children);
            return children.ToArray();
        }

        /// <summary>Replaces the list's contents by its children, in the order added.</summary>
        public void GetChildren(List<Tween> results)
        {
            Listing.Emptied(results);
            timeline.Manager?.Listing.AddChildren(results, timeline.Id);
        }

        /// <summary>For a child that the caller has no handle to: if refused, it must not play alone.</summary>
        internal Timeline Adopted(Tween child, int status)
        {
            if (status != TWEEN_OK) tween_kill(child.Id);
            return this.Checked(status);
        }

        /// <summary>A child of the caller's survives a refusal, but not a timeline that has ended.</summary>
        internal Timeline Offered(Tween child, int status) =>
            status == TWEEN_GONE ? Adopted(child, status) : this.Checked(status);

        private int Place(TimelinePosition position, Tween child)
        {
            if (position.Time is double time) return tween_timeline_insert(timeline.Id, child.Id, time);
            fixed (byte* text = Utf8.Borrow(position.Text))
            {
                return tween_timeline_insert_at(timeline.Id, child.Id, text);
            }
        }
    }
}
