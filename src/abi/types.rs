use std::ffi::{c_char, c_void};

/// A set of animations with their clocks. 0 is none.
pub type TweenManager = u64;
/// A tween, timeline, call, mark or hold. It also identifies its manager. 0 is none.
pub type TweenId = u64;
/// A TWEEN_CLOCK_ constant, or a clock from tween_clock_create(). 0 is none.
pub type TweenClock = u64;
/// A copy of a manager's state. It also identifies its manager. 0 is none.
pub type TweenSnapshot = u64;
/// An animation that can be played on any targets, in any manager. 0 is none.
pub type TweenClip = u64;
/// TWEEN_OK, TWEEN_GONE, TWEEN_BUSY or a TWEEN_ERROR_ constant.
pub type TweenStatus = i32;

/// What happened to an animation. Valid during the callback; may grow at its end.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenEvent {
    pub size: u32,
    /// One TWEEN_EVENT_ bit.
    pub kind: u32,
    pub id: TweenId,
    /// The host's, from tween_set_tag().
    pub tag: u64,
    /// A TWEEN_REASON_ constant.
    pub reason: u32,
    /// Counted from 0.
    pub iteration: u32,
    /// For TWEEN_EVENT_SIGNAL, what tween_signal_id() gives for the signal's name. Otherwise 0.
    pub signal: u64,
}

/// Receives an event. It may call any function of the library, and must not unwind.
pub type TweenCallback = Option<unsafe extern "C" fn(event: *const TweenEvent, user: *mut c_void)>;

/// Frees the `user` that it came with. May be NULL. It runs exactly once, also when the call that took it
/// fails, and never while a function that was given that `user` is running.
pub type TweenRelease = Option<unsafe extern "C" fn(user: *mut c_void)>;

/// Receives the status and UTF-8 message of a failure. `message` is valid during the call.
pub type TweenLog = Option<unsafe extern "C" fn(status: TweenStatus, message: *const c_char, user: *mut c_void)>;

/// Returns nonzero if the owner still lives.
pub type TweenOwnerCheck = Option<unsafe extern "C" fn(owner: u64, user: *mut c_void) -> u32>;

/// Stores 0 in `alive` for each of the `count` owners that is gone. The others may be left as they are, at 1.
pub type TweenOwnersCheck =
    Option<unsafe extern "C" fn(owners: *const u64, alive: *mut u8, count: u32, user: *mut c_void)>;

/// Returns a block of `size` bytes, which is not 0, aligned to `alignment`, a power of two up to 64; or NULL.
/// It runs under the manager's lock, so it must not call the library, or yield a fiber.
pub type TweenAllocate = Option<unsafe extern "C" fn(size: u64, alignment: u64, user: *mut c_void) -> *mut c_void>;

/// Frees a block, given the size and alignment that it was allocated with. It must not call the library either.
pub type TweenDeallocate =
    Option<unsafe extern "C" fn(block: *mut c_void, size: u64, alignment: u64, user: *mut c_void)>;

/// Stores a property's value, in the target's type, and returns how many components it stored, which must be
/// `count`; or returns TWEEN_GONE, which ends the object's tweens. `value` has room for any type and count.
pub type TweenGetter =
    Option<unsafe extern "C" fn(object: u64, property: u32, value: *mut c_void, count: u32, user: *mut c_void) -> i32>;

/// Takes a property's new value: `count` components of the target's type, valid during the call.
/// Returns TWEEN_OK, or TWEEN_GONE, which ends the object's tweens.
pub type TweenSetter = Option<
    unsafe extern "C" fn(
        object: u64,
        property: u32,
        value: *const c_void,
        count: u32,
        user: *mut c_void,
    ) -> TweenStatus,
>;

/// One value in a batch. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TweenWrite {
    pub object: u64,
    /// `count` components of `value_type`, valid during the call.
    pub value: *const c_void,
    pub property: u32,
    pub value_type: u8,
    pub count: u8,
    /// 0 on entry. Set it to 1 if the object is gone.
    pub gone: u8,
    pub reserved: u8,
}

/// Takes many values, to be applied in order. Returns TWEEN_GONE if it set any `gone`, otherwise TWEEN_OK.
/// The values were gathered before the call: killing a tween during it does not take back one of them.
pub type TweenBatchSetter =
    Option<unsafe extern "C" fn(writes: *mut TweenWrite, count: u32, user: *mut c_void) -> TweenStatus>;

/// Maps progress from 0 to 1 to eased progress. A result that is not finite counts as the progress itself.
pub type TweenEaseFunction = Option<unsafe extern "C" fn(progress: f64, user: *mut c_void) -> f64>;

/// Stores in `value` the point at eased progress `t` on the way from `start` to `end`. All three are `count`
/// components of the target's type; `value` holds the point on the library's own path on entry.
pub type TweenPathFunction = Option<
    unsafe extern "C" fn(
        t: f64,
        start: *const c_void,
        end: *const c_void,
        value: *mut c_void,
        count: u32,
        user: *mut c_void,
    ),
>;

/// How a manager is made. Zero it, set `size` to its sizeof, then set what you need.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenManagerOptions {
    pub size: u32,
    /// TWEEN_MANAGER_ bits.
    pub flags: u32,
    /// Where failures are reported. NULL: to stderr.
    pub log: TweenLog,
    /// If set, every update first asks about each distinct owner and kills those that are gone;
    /// a seek, restart, complete or advance asks about its root's owners.
    pub owner_alive: TweenOwnerCheck,
    /// Passed to all the functions. It is released after the manager's last block has been freed.
    pub user: *mut c_void,
    pub release: TweenRelease,
    /// The most bytes that the manager may hold at once, snapshots included. 0: no limit.
    pub memory_budget: u64,
    /// Set both or neither. NULL: the C heap. All of the manager's memory comes from here; only the text of a log
    /// message, parsing a `linear()` ease and the queue of threads that wait for the lock use the C heap.
    pub allocate: TweenAllocate,
    pub deallocate: TweenDeallocate,
    /// If set, it is used instead of `owner_alive`, and is asked about all the owners in one call.
    pub owners_alive: TweenOwnersCheck,
}

/// The way to a host's objects by key. Zero it, set `size`, then set what you need.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenAccessor {
    pub size: u32,
    pub reserved: u32,
    /// May be NULL if only tween_from_to() uses the accessor.
    pub get: TweenGetter,
    /// One of `set` and `set_batch` is needed.
    pub set: TweenSetter,
    /// Used instead of `set`: once per update, and before any other host function that could see the values.
    pub set_batch: TweenBatchSetter,
    pub user: *mut c_void,
    pub release: TweenRelease,
}

/// What a tween moves. Zero it, set `size`, `kind`, `value_type` and `count`, then the fields that the kind names.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenTarget {
    pub size: u32,
    /// A TWEEN_TARGET_ constant.
    pub kind: u32,
    /// A TWEEN_TYPE_ constant.
    pub value_type: u32,
    /// Components: 1 to TWEEN_MAX_COMPONENTS; 4 for a quaternion; 3 or 4 for a colour.
    pub count: u32,
    /// Any key of the host's.
    pub object: u64,
    pub property: u32,
    /// From tween_manager_add_accessor().
    pub accessor: u32,
    pub memory: *mut c_void,
    pub get: TweenGetter,
    pub set: TweenSetter,
    pub user: *mut c_void,
    pub release: TweenRelease,
}

/// A key of a keyframed curve, as in Unity's AnimationCurve and Godot's Curve. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenKey {
    /// Progress. Before the first key and after the last the curve is flat.
    pub time: f32,
    pub value: f32,
    /// Slopes, in value per time. An infinite one holds the earlier key's value until the later key.
    pub in_tangent: f32,
    pub out_tangent: f32,
    /// The handles' lengths, as shares of the time to the neighbouring key, up to 1. 0 means a third.
    pub in_weight: f32,
    pub out_weight: f32,
}

/// Any easing curve. Zero it, set `size` and `kind`, then the fields that the kind names.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenCurve {
    pub size: u32,
    /// A TWEEN_CURVE_ constant.
    pub kind: u32,
    pub family: u32,
    pub mode: u32,
    pub count: u32,
    pub reserved: u32,
    pub parameters: [f64; 4],
    /// Copied.
    pub keys: *const TweenKey,
    pub text: *const c_char,
    pub function: TweenEaseFunction,
    pub user: *mut c_void,
    pub release: TweenRelease,
}

/// A release, and what slows and stops it. Zero it, then set `size`, `count`, `position`, `velocity` and `friction`.
/// Each array has a double for every component.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenInertia {
    pub size: u32,
    /// The number of components.
    pub count: u32,
    pub position: *const f64,
    /// Per unit of time.
    pub velocity: *const f64,
    /// The velocity shrinks by e^-friction per unit of time, so the glide is velocity / friction long.
    /// With time in seconds, 2 feels like a list on a phone, and 10 stops quickly.
    pub friction: f64,
    /// NULL or the bounds, which may be infinite. The glide swings past one, and the spring brings it back.
    /// A maximum below the minimum, as for a list that is shorter than its view, counts as the minimum.
    pub minimum: *const f64,
    pub maximum: *const f64,
    /// NULL or the spacing of the grid to snap to, counted from the minimum or else from 0. A spacing of 0 is none.
    pub grid: *const f64,
    /// NULL or `point_count` positions. It snaps to the nearest to where it would have stopped, in place of the grid.
    pub points: *const f64,
    pub point_count: u32,
    pub reserved: u32,
    /// As for tween_set_spring(). A duration of 0 is 1 / friction.
    pub spring_duration: f64,
    pub spring_bounce: f64,
    /// It ends once it is this near to rest, in the target's units. 0 is a ten-thousandth of its way.
    pub rest_distance: f64,
}

/// The keys of a track, as arrays with an item for each. Zero it, then set `size`, `count`, `times` and `values`.
/// A leg is the way from one key to the next. It has its own ease if `eases` gives one, or else the `tangents` if there
/// are any, or else `ease`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenTrack {
    pub size: u32,
    /// The number of keys, from 1 to TWEEN_MAX_WAYPOINTS.
    pub count: u32,
    /// From 0 on, and never going back. Two keys at one time make a jump.
    pub times: *const f64,
    /// Packed in the target's type.
    pub values: *const c_void,
    /// Text as for tween_set_ease_text(), or NULL for linear. "step-end" holds each key until the next, and a spring
    /// is fitted into its leg.
    pub ease: *const c_char,
    /// NULL, or for each key NULL or the ease of the leg that arrives at it. The first key's is not read.
    pub eases: *const *const c_char,
    /// NULL, or for each key the velocity with which it is reached and then that with which it is left, each a double
    /// for every component, per unit of time. The legs are then cubic Hermite splines.
    pub tangents: *const f64,
}

/// Facts about an animation. Set `size` before asking. Times are the animation's own, before its speed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenInfo {
    pub size: u32,
    /// A TWEEN_KIND_ constant.
    pub kind: u32,
    /// A TWEEN_STATE_ constant.
    pub state: u32,
    /// The TWEEN_FLAG_ bits that are set.
    pub flags: u32,
    /// Counted from 0.
    pub iteration: u32,
    /// Extra iterations, or TWEEN_FOREVER.
    pub repeats: i32,
    /// 1 if a root has been reversed.
    pub reversed: u32,
    /// Why a kept root's run ended, as a TWEEN_REASON_ constant.
    pub reason: u32,
    /// The playhead, as tween_seek() counts it: from the end of the delay, across repeats.
    pub time: f64,
    /// The share of the current iteration that has passed, from 0 to 1.
    pub progress: f64,
    /// One iteration.
    pub duration: f64,
    /// All iterations and gaps, without the delay. Infinite if it repeats forever.
    pub total: f64,
    pub delay: f64,
    pub speed: f64,
    /// The timeline that it is in, or 0.
    pub parent: TweenId,
    pub owner: u64,
    pub tag: u64,
    /// Its root's clock.
    pub clock: TweenClock,
    /// The TWEEN_FAMILY_ of a tween's last built-in ease, even if a curve or a spring has taken its place.
    pub family: u32,
    /// That ease's TWEEN_MODE_. Both are 0 for other kinds of animation.
    pub mode: u32,
    /// A child's start in one iteration of its parent, in the parent's time and after its own delay. 0 for a root,
    /// and infinity for a queue's step whose turn has yet to come.
    pub start: f64,
    /// The time between two iterations.
    pub gap: f64,
    /// A TWEEN_REPEAT_ style, without any bits that were added to it.
    pub repeat_style: u32,
    pub reserved: u32,
}

/// Which animations tween_manager_find() lists. Zero it, set `size`, then set what they must all have.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenFilter {
    pub size: u32,
    pub reserved: u32,
    /// Their own, not that of a timeline that they are in.
    pub owner: u64,
    pub tag: u64,
    /// It is matched as by tween_manager_kill_target().
    pub target: *const TweenTarget,
    /// The whole name, letter for letter.
    pub name: *const c_char,
}

/// Facts about a clock. Set `size` before asking.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenClockInfo {
    pub size: u32,
    /// 1 if it is paused itself, whatever its parents are.
    pub paused: u32,
    /// 0 for the simulation and the wall clock.
    pub parent: TweenClock,
    /// Its own, without its parents'.
    pub scale: f64,
    pub max_step: f64,
    /// How far the last update moved it, after every cap, scale and pause.
    pub step: f64,
}

/// Counts of what a manager holds. Set `size` before asking.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenStats {
    pub size: u32,
    /// Of every kind, children and kept ones included.
    pub animations: u32,
    pub tweens: u32,
    pub timelines: u32,
    pub roots: u32,
    /// Tweens that the next update will write if nothing changes and no clock is paused.
    pub writing: u32,
    /// The memory that the manager holds, snapshots and spare room included.
    pub bytes: u64,
    /// What the last update did: the beginnings, ends and repetitions that it passed.
    pub last_boundaries: u64,
    /// The events that it fired for callbacks and polling.
    pub last_events: u64,
    /// The running tweens whose values it computed.
    pub last_writes: u32,
    /// 1 while tween_manager_set_paused() holds.
    pub paused: u32,
}

/// The value that one instance of a clip gives a parameter. This struct never grows.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct TweenClipArgument {
    /// A colour's components are from 0 to 1.
    pub value: [f64; 4],
    /// Components: as many as the parameter has.
    pub count: u32,
    pub reserved: u32,
    pub name: *const c_char,
}

/// Facts about a clip. Set `size` before asking.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenClipInfo {
    pub size: u32,
    pub slots: u32,
    pub parameters: u32,
    /// Those of the clip itself, not of its groups.
    pub labels: u32,
    /// Distinct names.
    pub signals: u32,
    /// The animations that an instance takes, itself included.
    pub animations: u32,
    /// One iteration. Infinite if the clip ends in an endless step.
    pub duration: f64,
    /// All iterations and gaps, without the delay. Infinite if the clip never ends.
    pub total: f64,
}

/// Facts about a clip's slot, parameter, label or signal. Set `size` before asking. Fields that do not apply are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TweenClipItem {
    pub size: u32,
    /// A slot's TWEEN_TYPE_. One of F32 to I64 binds to any of those four, and COLOR and COLOR8 to either.
    /// A parameter's is COLOR if its default is written "#rrggbb", and otherwise F64.
    pub value_type: u32,
    /// The components of a slot or a parameter. A colour of 4 also binds to one of 3.
    pub count: u32,
    pub reserved: u32,
    /// A parameter's default.
    pub value: [f64; 4],
    /// A label's time within one iteration.
    pub time: f64,
    /// A signal's id, as in TweenEvent.
    pub signal: u64,
    /// UTF-8, valid until the clip is destroyed.
    pub name: *const c_char,
}
