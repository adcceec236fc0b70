use super::{TweenClock, TweenStatus};

/// The version of this header. See tween_version().
pub const TWEEN_VERSION_MAJOR: u32 = 1;
pub const TWEEN_VERSION_MINOR: u32 = 1;
pub const TWEEN_VERSION_PATCH: u32 = 0;

/// Limit: managers that exist at once.
pub const TWEEN_MAX_MANAGERS: u32 = 1024;
/// Limit: animations in one manager, counting those that only its snapshots still hold.
pub const TWEEN_MAX_ANIMATIONS: u32 = 16_000_000;
/// Limit: components of a value.
pub const TWEEN_MAX_COMPONENTS: u32 = 16;
/// Limit: timelines inside one another. A group is a timeline.
pub const TWEEN_MAX_DEPTH: u32 = 64;
/// Limit: children, gaps and labels in one timeline.
pub const TWEEN_MAX_CHILDREN: u32 = 16_000_000;
/// Limit: waypoints of a tween, and keys of a curve.
pub const TWEEN_MAX_WAYPOINTS: u32 = 16_000_000;
/// Limit: accessors registered with one manager.
pub const TWEEN_MAX_ACCESSORS: u32 = 65_000;
/// Limit: clocks created in one manager.
pub const TWEEN_MAX_CLOCKS: u32 = 65_000;
/// Limit: repetitions played out for one root in one update. Further ones are skipped with
/// TWEEN_WARNING_SKIPPED, and COMPLETE still fires. Repetitions that nobody listens to are not played out.
pub const TWEEN_MAX_ITERATIONS: u32 = 100_000;
/// Limit: events waiting to be polled. Further ones are dropped with TWEEN_WARNING_SKIPPED.
pub const TWEEN_MAX_POLLED_EVENTS: u32 = 16_000_000;
/// Limit: bytes in a name, a label, a position or an ease's text.
pub const TWEEN_MAX_TEXT: u32 = 65_536;
/// Limit: bytes in a clip's text.
pub const TWEEN_MAX_CLIP_TEXT: u32 = 4_194_304;
/// Limit: animations in a clip.
pub const TWEEN_MAX_CLIP_STEPS: u32 = 65_536;
/// Limit: slots, parameters, labels and distinct signals of a clip, each.
pub const TWEEN_MAX_CLIP_NAMES: u32 = 1024;
/// Limit: the size of any time, speed or scale. A speed that is not 0 is at least its reciprocal.
pub const TWEEN_MAX_TIME: f64 = 1e12;

/// Status: success. Every other status is negative.
pub const TWEEN_OK: TweenStatus = 0;
/// The handle reaches nothing: it is 0, stale or garbage. This is routine, and is not logged.
pub const TWEEN_GONE: TweenStatus = -1;
/// The manager is in the middle of an update or a callback, and the call needs it at rest.
pub const TWEEN_BUSY: TweenStatus = -2;
/// A pointer that is needed is NULL.
pub const TWEEN_ERROR_NULL: TweenStatus = -3;
/// A number is NaN or infinite.
pub const TWEEN_ERROR_NOT_FINITE: TweenStatus = -4;
/// A number is outside its range, such as a negative duration.
pub const TWEEN_ERROR_RANGE: TweenStatus = -5;
/// A constant or a mask bit is not one that the call takes.
pub const TWEEN_ERROR_UNKNOWN_CONSTANT: TweenStatus = -6;
/// Text is not UTF-8.
pub const TWEEN_ERROR_UTF8: TweenStatus = -7;
/// A position, a label's name or an ease's text cannot be parsed.
pub const TWEEN_ERROR_SYNTAX: TweenStatus = -8;
/// A struct's `size` is too small, or it sets fields that this library does not have.
pub const TWEEN_ERROR_STRUCT_SIZE: TweenStatus = -9;
/// A TWEEN_MAX_ limit would be passed.
pub const TWEEN_ERROR_LIMIT: TweenStatus = -10;
/// The handle is alive but of the wrong kind, such as a tween where a timeline is needed.
pub const TWEEN_ERROR_WRONG_KIND: TweenStatus = -11;
/// The change is only possible until the animation's root first moves.
pub const TWEEN_ERROR_STARTED: TweenStatus = -12;
/// The call controls roots, and the animation is in a timeline.
pub const TWEEN_ERROR_NOT_ROOT: TweenStatus = -13;
/// A timeline would contain itself.
pub const TWEEN_ERROR_CYCLE: TweenStatus = -14;
/// The animation is in a timeline already.
pub const TWEEN_ERROR_HAS_PARENT: TweenStatus = -15;
/// The two handles belong to different managers.
pub const TWEEN_ERROR_OTHER_MANAGER: TweenStatus = -16;
/// A child repeats forever, or an endless loop has no length.
pub const TWEEN_ERROR_ENDLESS: TweenStatus = -17;
/// A group was ended without being begun, or was left open.
pub const TWEEN_ERROR_UNBALANCED: TweenStatus = -18;
/// The timeline has no such label.
pub const TWEEN_ERROR_UNKNOWN_LABEL: TweenStatus = -19;
/// A label's time depends on itself.
pub const TWEEN_ERROR_CIRCULAR_LABEL: TweenStatus = -20;
/// The timeline has that label already.
pub const TWEEN_ERROR_DUPLICATE_LABEL: TweenStatus = -21;
/// The accessor is not registered, or lacks the getter or setter that the tween needs.
pub const TWEEN_ERROR_NO_ACCESSOR: TweenStatus = -22;
/// A getter returned a different number of components than the target has.
pub const TWEEN_ERROR_GETTER: TweenStatus = -23;
/// The options cannot be combined; the message says why.
pub const TWEEN_ERROR_UNSUPPORTED: TweenStatus = -24;
/// A bug in the library was caught at the boundary. Every later call on that manager returns this too, except
/// tween_manager_destroy(), which then fires no event and only releases host data.
pub const TWEEN_ERROR_INTERNAL: TweenStatus = -25;
/// Logged, never returned: work past a limit was skipped.
pub const TWEEN_WARNING_SKIPPED: TweenStatus = -26;
/// The manager's allocator failed, or its `memory_budget` would be exceeded. The call has changed nothing.
pub const TWEEN_ERROR_OUT_OF_MEMORY: TweenStatus = -27;
/// Saved bytes are truncated or have been altered.
pub const TWEEN_ERROR_DAMAGED: TweenStatus = -28;
/// Saved playback is that of a root that was built differently.
pub const TWEEN_ERROR_MISMATCH: TweenStatus = -29;

/// Easing families.
pub const TWEEN_FAMILY_LINEAR: u32 = 0;
pub const TWEEN_FAMILY_SINE: u32 = 1;
pub const TWEEN_FAMILY_QUAD: u32 = 2;
pub const TWEEN_FAMILY_CUBIC: u32 = 3;
pub const TWEEN_FAMILY_QUART: u32 = 4;
pub const TWEEN_FAMILY_QUINT: u32 = 5;
pub const TWEEN_FAMILY_EXPO: u32 = 6;
pub const TWEEN_FAMILY_CIRC: u32 = 7;
pub const TWEEN_FAMILY_BACK: u32 = 8;
pub const TWEEN_FAMILY_ELASTIC: u32 = 9;
pub const TWEEN_FAMILY_BOUNCE: u32 = 10;
pub const TWEEN_FAMILY_SPRING: u32 = 11;
/// Expo and Elastic without the step of 1/1024 that Penner's formulas have at one end.
pub const TWEEN_FAMILY_EXPO_CONTINUOUS: u32 = 0x106;
pub const TWEEN_FAMILY_ELASTIC_CONTINUOUS: u32 = 0x109;

/// Easing modes.
pub const TWEEN_MODE_IN: u32 = 0;
pub const TWEEN_MODE_OUT: u32 = 1;
pub const TWEEN_MODE_IN_OUT: u32 = 2;
pub const TWEEN_MODE_OUT_IN: u32 = 3;

/// Kinds of TweenCurve. `family` and `mode`; `count` of the `parameters` are given:
/// Back's overshoot, or Elastic's amplitude and period.
pub const TWEEN_CURVE_EASE: u32 = 0;
/// Never decreasing and inside [0, 1]: `family` from Linear to Circ, `mode` In, Out or InOut.
pub const TWEEN_CURVE_BLEND: u32 = 1;
/// 3t^2 - 2t^3, which completes the blend set.
pub const TWEEN_CURVE_SMOOTH_STEP: u32 = 2;
/// CSS cubic-bezier(): `parameters` are x1, y1, x2, y2.
pub const TWEEN_CURVE_BEZIER: u32 = 3;
/// CSS steps(): `count` steps; `mode` is a TWEEN_JUMP_ constant.
pub const TWEEN_CURVE_STEPS: u32 = 4;
/// `count` `keys` in order of time.
pub const TWEEN_CURVE_KEYS: u32 = 5;
/// `text`, as for tween_set_ease_text().
pub const TWEEN_CURVE_TEXT: u32 = 6;
/// `function`, `user` and `release`.
pub const TWEEN_CURVE_FUNCTION: u32 = 7;

/// Which ends of a steps curve have a jump.
pub const TWEEN_JUMP_END: u32 = 0;
pub const TWEEN_JUMP_START: u32 = 1;
pub const TWEEN_JUMP_NONE: u32 = 2;
pub const TWEEN_JUMP_BOTH: u32 = 3;

/// Events. Forward: BEGIN, then START and END for each iteration, then COMPLETE.
pub const TWEEN_EVENT_BEGIN: u32 = 0x01;
pub const TWEEN_EVENT_START: u32 = 0x02;
pub const TWEEN_EVENT_END: u32 = 0x04;
pub const TWEEN_EVENT_COMPLETE: u32 = 0x08;
/// The same four while the animation's own playhead moves backward.
pub const TWEEN_EVENT_BACK_BEGIN: u32 = 0x10;
pub const TWEEN_EVENT_BACK_START: u32 = 0x20;
pub const TWEEN_EVENT_BACK_END: u32 = 0x40;
pub const TWEEN_EVENT_BACK_COMPLETE: u32 = 0x80;
pub const TWEEN_EVENT_ANY_FORWARD: u32 = 0x0F;
pub const TWEEN_EVENT_ANY_BACKWARD: u32 = 0xF0;
/// Those eight, without FINISHED, UPDATE and SIGNAL.
pub const TWEEN_EVENT_ANY: u32 = 0xFF;
/// Exactly once per run of a root, last, with a reason. On a child: when its root's run ends.
pub const TWEEN_EVENT_FINISHED: u32 = 0x100;
/// After each update's writes while the animation plays, and just before it completes.
pub const TWEEN_EVENT_UPDATE: u32 = 0x200;
/// On an instance of a clip, or a timeline that one is in: playing forward has reached one of the clip's signals.
pub const TWEEN_EVENT_SIGNAL: u32 = 0x800;

/// Why a run ended. Events other than FINISHED carry NONE.
pub const TWEEN_REASON_NONE: u32 = 0;
pub const TWEEN_REASON_COMPLETED: u32 = 1;
pub const TWEEN_REASON_REWOUND: u32 = 2;
pub const TWEEN_REASON_KILLED: u32 = 3;
pub const TWEEN_REASON_REPLACED: u32 = 4;
pub const TWEEN_REASON_OWNER_GONE: u32 = 5;
pub const TWEEN_REASON_MANAGER_DESTROYED: u32 = 6;

/// A number of repeats.
pub const TWEEN_FOREVER: i32 = -1;

/// Repeat styles. Every iteration is like the first.
pub const TWEEN_REPEAT_RESTART: u32 = 0;
/// Every other iteration plays in reverse time.
pub const TWEEN_REPEAT_YOYO: u32 = 1;
/// A yoyo that eases the same way out and back: an Out ease slows into both ends.
pub const TWEEN_REPEAT_YOYO_SAME_EASE: u32 = 2;
/// Every iteration goes on from where the last one ended. For tweens, not timelines.
pub const TWEEN_REPEAT_INCREMENTAL: u32 = 3;
/// Added to RESTART: each iteration reads its targets again, and goes on from what they hold.
pub const TWEEN_REPEAT_AFRESH: u32 = 0x100;
/// Added to the style of a root that repeats forever: it also plays backward forever, and never reaches a start.
pub const TWEEN_REPEAT_BOTH_WAYS: u32 = 0x200;

/// Where tween_stop_repeating() ends a loop. With the iteration that is under way.
pub const TWEEN_STOP_AFTER_ITERATION: u32 = 0;
/// The same, but a yoyo on its way out first comes back.
pub const TWEEN_STOP_AT_START: u32 = 1;
/// The same, but a yoyo on its way back first goes out again.
pub const TWEEN_STOP_AT_END: u32 = 2;

/// Flags of an animation. A root that waits for tween_resume(). Only constructors take it.
pub const TWEEN_FLAG_PAUSED: u32 = 0x01;
/// A root that is not freed when it finishes, so it can be restarted, reversed or sought. Kill it to free it.
pub const TWEEN_FLAG_KEEP: u32 = 0x02;
/// A tween that, when it begins, ends the older tweens of other roots on its target.
pub const TWEEN_FLAG_REPLACE: u32 = 0x04;
/// A tween whose values are an offset, starting from zero, on top of whatever else moves its target.
/// A value that the host assigns to the target becomes the new base.
pub const TWEEN_FLAG_ADDITIVE: u32 = 0x08;
/// For an additive tween whose target the host adds to (`x += v`) rather than assigns: the base moves by as much.
pub const TWEEN_FLAG_HOST_ADDS: u32 = 0x10;
/// An animation, usually a call, whose events tween_complete() leaves out.
pub const TWEEN_FLAG_SKIPPABLE: u32 = 0x20;
/// A call that also runs when the playhead passes it backward. Only tween_call() takes it.
pub const TWEEN_FLAG_BOTH_WAYS: u32 = 0x40;
/// A timeline that starts all appended children at 0. Only timelines' constructors take it.
pub const TWEEN_FLAG_PARALLEL: u32 = 0x80;
/// A root timeline that takes children at any time, plays them one after another with no time lost, frees each when
/// it is done, and waits when it is empty. Only tween_timeline_create_with() takes it.
pub const TWEEN_FLAG_QUEUE: u32 = 0x100;
/// A timeline that may end in children that repeat forever, or are open-ended too. Its groups inherit this, and only
/// timelines' constructors take it. With such a child it has no end, and cannot repeat or be stretched.
pub const TWEEN_FLAG_OPEN_ENDED: u32 = 0x200;
/// A tween, or a timeline with all that is in it, that tween_manager_set_reduced_motion() applies to.
pub const TWEEN_FLAG_MOVEMENT: u32 = 0x400;

/// Flags of TweenManagerOptions. Every new tween has TWEEN_FLAG_REPLACE.
pub const TWEEN_MANAGER_REPLACE: u32 = 0x01;
/// Use only the instructions that every CPU of this architecture has. The results are the same.
pub const TWEEN_MANAGER_BASELINE_SIMD: u32 = 0x02;

/// Flag of tween_seek(): fire the events and calls on the way.
pub const TWEEN_SEEK_FIRE: u32 = 0x01;

/// Kinds of TweenTarget. Nothing outside: read the value with tween_get_value(). It starts as zero.
pub const TWEEN_TARGET_VALUE: u32 = 0;
/// `memory`, which must stay where it is until the tween is freed.
pub const TWEEN_TARGET_MEMORY: u32 = 1;
/// `property` of `object`, through the registered `accessor`.
pub const TWEEN_TARGET_ACCESSOR: u32 = 2;
/// `property` of `object`, through `get`, `set`, `user` and `release`. tween_from_to() needs no `get`.
/// Two such targets are the same if `object` and `property` are; if `object` is 0, `user` and `set` stand in for it.
pub const TWEEN_TARGET_FUNCTIONS: u32 = 3;
/// The scale of the clock in `object`, as one TWEEN_TYPE_F64.
pub const TWEEN_TARGET_CLOCK_SCALE: u32 = 4;
/// The playhead of the root in `object`, as one TWEEN_TYPE_F64 that counts as tween_seek() does. Each write pauses that
/// root and seeks it, firing its events. A tween on it cannot be additive, and ends when the root has gone.
pub const TWEEN_TARGET_PLAYHEAD: u32 = 5;
/// The same target as TWEEN_TARGET_FUNCTIONS with this `object`, which is not 0, and `property`, but reached through an
/// `accessor` that has `set_batch`. That accessor is given the target's `user` in place of the object. It suits many
/// tweens that each need data of their own, which `release` frees.
pub const TWEEN_TARGET_BATCHED: u32 = 6;

/// As a TweenTarget's `property`, when killing or asking: every property of the object.
pub const TWEEN_ANY_PROPERTY: u32 = 0xFFFF_FFFF;

/// Types of value. Vectors of float and of double.
pub const TWEEN_TYPE_F32: u32 = 0;
pub const TWEEN_TYPE_F64: u32 = 1;
/// Vectors of int32_t and of int64_t, rounded to nearest and saturating.
pub const TWEEN_TYPE_I32: u32 = 2;
pub const TWEEN_TYPE_I64: u32 = 3;
/// Four floats x, y, z, w, turned the short way at constant speed.
pub const TWEEN_TYPE_QUATERNION: u32 = 4;
/// Vectors of float angles. See tween_set_angle_mode().
pub const TWEEN_TYPE_DEGREES: u32 = 5;
pub const TWEEN_TYPE_RADIANS: u32 = 6;
/// sRGB-encoded r, g, b and optionally a, as floats or as saturating uint8_t. See tween_set_color_mode().
pub const TWEEN_TYPE_COLOR: u32 = 7;
pub const TWEEN_TYPE_COLOR8: u32 = 8;

/// Which way an angle turns. The default: by at most half a turn.
pub const TWEEN_ANGLE_SHORTEST: u32 = 0;
pub const TWEEN_ANGLE_INCREASING: u32 = 1;
pub const TWEEN_ANGLE_DECREASING: u32 = 2;
/// As plain numbers, so 0 to 720 degrees spins twice. Relative and additive tweens always turn this way.
pub const TWEEN_ANGLE_UNWRAPPED: u32 = 3;

/// The space in which colours are mixed. The default is sRGB.
pub const TWEEN_COLOR_SRGB: u32 = 0;
pub const TWEEN_COLOR_LINEAR: u32 = 1;
pub const TWEEN_COLOR_OKLAB: u32 = 2;
/// Add to a space: weight each colour by its alpha while mixing. The target still holds straight alpha.
pub const TWEEN_COLOR_PREMULTIPLIED: u32 = 0x100;

/// The way through waypoints. The default is Catmull-Rom.
pub const TWEEN_PATH_CATMULL_ROM: u32 = 0;
pub const TWEEN_PATH_LINEAR: u32 = 1;
/// A Catmull-Rom curve with no loops or overshoot among unevenly spaced or repeated points.
pub const TWEEN_PATH_CENTRIPETAL: u32 = 2;
/// Add to a path: share eased time out by distance, not equally among the legs.
pub const TWEEN_PATH_EVEN_SPEED: u32 = 0x100;
/// Added to a path: it ends where it starts, with no corner there. If its end is elsewhere, one more leg leads back.
pub const TWEEN_PATH_CLOSED: u32 = 0x200;
/// Added to a path: a root that has a pace and does not repeat keeps it when it is retargeted, and so arrives earlier
/// or later.
pub const TWEEN_PATH_KEEP_PACE: u32 = 0x400;

/// A flag of tween_set_spring_limits(): each component stops where it first reaches its goal.
pub const TWEEN_SPRING_NO_OVERSHOOT: u32 = 0x1;

/// The child of a stagger that starts first.
pub const TWEEN_STAGGER_FROM_START: u32 = 0;
pub const TWEEN_STAGGER_FROM_END: u32 = 1;
pub const TWEEN_STAGGER_FROM_CENTER: u32 = 2;
/// Add to one of those: the time given is from the first start to the last, not between neighbours.
pub const TWEEN_STAGGER_TOTAL: u32 = 0x100;

/// For roots that only tween_advance() moves.
pub const TWEEN_CLOCK_NONE: TweenClock = 0;
/// The clocks that every manager has. The default; its scale is the manager's time scale.
pub const TWEEN_CLOCK_SIMULATION: TweenClock = 1;
/// Never scaled: for menus and for tweening other clocks' scales.
pub const TWEEN_CLOCK_WALL: TweenClock = 2;

/// Kinds of animation, in TweenInfo.
pub const TWEEN_KIND_TWEEN: u32 = 0;
pub const TWEEN_KIND_TIMELINE: u32 = 1;
pub const TWEEN_KIND_CALL: u32 = 2;
pub const TWEEN_KIND_MARK: u32 = 3;
pub const TWEEN_KIND_HOLD: u32 = 4;
/// Only an instance of a clip has these.
pub const TWEEN_KIND_SIGNAL: u32 = 5;

/// The lists of a clip, for tween_clip_get_item().
pub const TWEEN_CLIP_SLOTS: u32 = 0;
pub const TWEEN_CLIP_PARAMETERS: u32 = 1;
pub const TWEEN_CLIP_LABELS: u32 = 2;
pub const TWEEN_CLIP_SIGNALS: u32 = 3;

/// States of an animation, in TweenInfo. It has not begun: it is new, in its delay, or later in its timeline.
pub const TWEEN_STATE_WAITING: u32 = 0;
/// In an iteration or the gap after one.
pub const TWEEN_STATE_PLAYING: u32 = 1;
/// Its root is paused.
pub const TWEEN_STATE_PAUSED: u32 = 2;
/// A kept root whose run has ended, or a child that has gone silent or ended for the last time.
pub const TWEEN_STATE_FINISHED: u32 = 3;
