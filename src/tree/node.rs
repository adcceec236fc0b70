//! The record that every animation has, and the one that only some need.

use std::num::NonZeroU8;

use crate::abi::*;
use crate::clip::InstanceId;
use crate::draft::DraftId;
use crate::error::broken;
use crate::eval::LayerId;
use crate::host::ListenerId;
use crate::math::curve::Ease;
use crate::math::hash::Digest;
use crate::math::timing::{Direction, Loop, Phase};
use crate::math::value::Raw;
use crate::motion::CourseId;
use crate::schedule::ClockId;
use crate::store::{Id, Record, Span};
use crate::target::Target;

/// Where a live animation is stored. Across a host call, which may free it, keep its key instead.
pub type NodeId = Id<Node>;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Flags: u16 {
        const KEEP = 1;
        const SKIPPABLE = 1 << 1;
        const BOTH_WAYS = 1 << 2;
        /// Its root has moved, so its place is settled.
        const COMPILED = 1 << 3;
        /// It is a child that keeps its place but writes and fires nothing.
        const KILLED = 1 << 4;
        const WANTS_FINISHED = 1 << 5;
        const WANTS_UPDATE = 1 << 6;
        /// It is in the list of those that get UPDATE.
        const WATCHED = 1 << 7;

        // The rest are for roots.
        const PAUSED = 1 << 8;
        const REVERSED = 1 << 9;
        /// Its run has ended.
        const FINISHED = 1 << 10;
        /// It is kept, and its run was ended by a replacing tween.
        const REPLACED = 1 << 11;
        /// A seek, restart, complete or advance is under way or waiting its turn.
        const COMMANDED = 1 << 12;
        /// During an update, its playhead counts as being at the update's end already.
        const AHEAD = 1 << 13;
        /// It next moves on the next update, not on the one that is under way.
        const RESTING = 1 << 14;
        /// Its playhead follows its clock. Only [`Node::set_playhead`] changes this.
        const MOVING = 1 << 15;
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct TweenFlags: u8 {
        /// It has its reading.
        const READ = 1;
        /// Its reading is to be taken again.
        const STALE = 1 << 1;
        /// An earlier tween of its root has the same target.
        const FOLLOWS = 1 << 2;
        /// Some other tween of its root has the same target, and may be running at the same time.
        const SHARES = 1 << 3;
        const REPLACE = 1 << 4;
        /// It has done its replacing for this run.
        const HAS_REPLACED = 1 << 5;
        // The top two bits are its `Kind`.
    }

    #[derive(Clone, Copy, Default)]
    pub struct TimelineFlags: u8 {
        /// Its children follow one another in the order added.
        const SEQUENTIAL = 1;
        /// Something inside it has a listener for boundaries, or is a hold.
        const OBSERVED = 1 << 1;
        /// Every tween inside it has its reading.
        const PLAYED = 1 << 2;

        // The rest are for roots.
        /// Its active tweens all have its stamp, and are ranked by their positions.
        const ONE_STAMP = 1 << 3;
        const HAS_ADDITIVE = 1 << 4;
        const HAS_REPLACING = 1 << 5;
        const HAS_FINISHED_LISTENER = 1 << 6;
        const HAS_KILLED_TWEEN = 1 << 7;
    }
}

/// A count in 48 bits, which a million a second take nine years to fill.
#[derive(Clone, Copy, Default)]
pub struct Count([u8; 6]);

impl Count {
    #[inline]
    pub fn new(count: u64) -> Self {
        Self(std::array::from_fn(|index| count.to_le_bytes()[index]))
    }

    #[inline]
    pub fn get(self) -> u64 {
        let [a, b, c, d, e, f] = self.0;
        u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(u16::from_le_bytes([e, f])) << 32
    }
}

/// Where a compiled root's playhead is.
#[derive(Clone, Copy, PartialEq)]
pub enum Playhead {
    /// It stands at this time of the root's own.
    At(f64),
    /// It follows the root's clock, which shows this when the root's own time is 0.
    Moving { clock_at_zero: f64 },
}

/// Which of a tween's ends are given, and which is its reading.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    To,
    From,
    FromTo,
    By,
}

impl Kind {
    /// A plain tween's ends before it has its reading, from the first and the last of its given values.
    #[inline]
    pub fn ends(self, [first, last]: [[f32; 4]; 2], zero: [f32; 4]) -> [[f32; 4]; 2] {
        match self {
            Self::To | Self::By => [zero, last],
            Self::From => [first, zero],
            Self::FromTo => [first, last],
        }
    }
}

/// What a tween between two values keeps in its node.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Ends {
    /// It is one more than the ease's code, which leaves 0 to be the tag of [`Values::Track`].
    ease: NonZeroU8,
    ends: [[f32; 4]; 2],
}

#[derive(Clone, Copy)]
enum Values {
    Ends(Ends),
    /// Its keys are in [`Tracks`](crate::motion::Tracks). Unless it has a course, it keeps the bytes of its reading here.
    Track([u8; size_of::<Raw>()]),
}

/// The target comes first, so that its tag can also be that of a [`Body`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tween {
    pub target: Target,
    pub flags: TweenFlags,
    values: Values,
}

impl Tween {
    pub fn new(target: Target, kind: Kind, ends: [[f32; 4]; 2], ease: Ease) -> Self {
        Self::with(target, kind, Values::Ends(Ends { ease: NonZeroU8::MIN.saturating_add(ease.code()), ends }))
    }

    /// It is of [`Kind::FromTo`], as its reading serves only to undo it.
    pub fn of_track(target: Target) -> Self {
        Self::with(target, Kind::FromTo, Values::Track(Default::default()))
    }

    fn with(target: Target, kind: Kind, values: Values) -> Self {
        Self { target, values, flags: TweenFlags::from_bits_retain((kind as u8) << 6) }
    }

    pub fn is_track(&self) -> bool {
        matches!(self.values, Values::Track(_))
    }

    /// The last built-in ease that it was given.
    #[inline]
    pub fn ease(&self) -> Ease {
        if let Values::Ends(ends) = &self.values { Ease::from_code(ends.ease.get() - 1) } else { Ease::LINEAR }
    }

    /// For a tween that is no track.
    #[inline]
    pub fn set_ease(&mut self, ease: Ease) {
        let Values::Ends(ends) = &mut self.values else { broken() };
        ends.ease = NonZeroU8::MIN.saturating_add(ease.code());
    }

    /// Of a plain tween, these are its start and its end, which for [`Kind::By`] is an offset.
    #[inline]
    pub fn ends(&self) -> [[f32; 4]; 2] {
        if let Values::Ends(ends) = self.values { ends.ends } else { Default::default() }
    }

    /// For a tween that is no track.
    #[inline]
    pub fn set_end(&mut self, end: usize, floats: [f32; 4]) {
        let Values::Ends(ends) = &mut self.values else { broken() };
        ends.ends[end] = floats;
    }

    /// The reading of a track that has no course.
    pub fn track_reading(&self) -> Option<Raw> {
        if let Values::Track(reading) = self.values { Some(bytemuck::cast(reading)) } else { None }
    }

    pub fn set_track_reading(&mut self, reading: Raw) {
        debug_assert!(self.is_track());
        self.values = Values::Track(bytemuck::cast(reading));
    }

    pub fn kind(&self) -> Kind {
        [Kind::To, Kind::From, Kind::FromTo, Kind::By][usize::from(self.flags.bits() >> 6)]
    }

    pub fn is(&self, flags: TweenFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn needs_reading(&self) -> bool {
        !self.is(TweenFlags::READ) || self.is(TweenFlags::STALE)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Timeline {
    pub(super) children: Span,
    pub(super) summary: Id<Summary>,
    /// The tournaments among its children, unless it is sequential.
    pub(super) cues: Span,
    /// If it is sequential, the playhead is at this child.
    pub(super) cursor: u32,
    /// No child from here on has begun.
    pub(super) begun: u32,
    /// A root counts its active tweens, and notes the position of the last to begin.
    pub active_tweens: u32,
    pub last_position: f32,
    pub flags: TimelineFlags,
    /// Its children were last asked about this direction.
    pub(super) heading: Direction,
    /// It counts the timelines from here down to the deepest one inside.
    pub(super) height: u8,
}

impl Timeline {
    pub fn is(&self, flags: TimelineFlags) -> bool {
        self.flags.intersects(flags)
    }
}

/// A named event in an instance of a clip.
#[derive(Clone, Copy)]
pub struct Signal {
    /// It is kept as bytes, since a body that was aligned for it would be larger.
    id: [u8; 8],
    /// An earlier version of its clip has sent it already.
    pub is_spent: bool,
}

impl Signal {
    pub fn new(id: u64) -> Self {
        Self { id: id.to_le_bytes(), is_spent: false }
    }

    pub fn id(self) -> u64 {
        u64::from_le_bytes(self.id)
    }
}

#[derive(Clone, Copy, Default)]
pub enum Body {
    Tween(Tween),
    Timeline(Timeline),
    Call,
    #[default]
    Mark,
    Hold,
    Signal(Signal),
}

impl Body {
    /// Its TWEEN_KIND_ constant and its name.
    pub fn kind(&self) -> (u32, &'static str) {
        match self {
            Self::Tween(_) => (TWEEN_KIND_TWEEN, "tween"),
            Self::Timeline(_) => (TWEEN_KIND_TIMELINE, "timeline"),
            Self::Call => (TWEEN_KIND_CALL, "call"),
            Self::Mark => (TWEEN_KIND_MARK, "mark"),
            Self::Hold => (TWEEN_KIND_HOLD, "hold"),
            Self::Signal(_) => (TWEEN_KIND_SIGNAL, "signal"),
        }
    }
}

/// All that the commonest tween needs besides its row.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Node {
    /// The length of one iteration.
    pub duration: f64,
    /// It holds a child's start or a root's playhead.
    time: f64,
    pub(super) generation: u32,
    pub(super) parent: Option<NodeId>,
    /// It is a child's number among its siblings, or a root's slot on its clock.
    pub(super) slot: u32,
    pub(super) extra: Option<Id<Extra>>,
    pub listeners: Option<ListenerId>,
    pub flags: Flags,
    pub phase: Phase,
    /// Has the TWEEN_EVENT_ bits of the boundaries that some listener wants.
    pub boundary_events: u8,
    /// It counts the animations that were made before this one.
    pub(super) serial: Count,
    /// It tells when a tween began. See [`Rank`](crate::eval::Rank).
    pub stamp: Count,
    pub body: Body,
}

const _: () = assert!(size_of::<Node>() <= 96);

impl Node {
    /// It starts on the simulation clock, where its slot is its id.
    #[inline]
    pub(super) fn new(id: NodeId, body: Body, duration: f64, flags: Flags, generation: u32, serial: u64) -> Self {
        Self {
            slot: id.index() as u32,
            body,
            duration,
            flags,
            generation,
            serial: Count::new(serial),
            ..Self::default()
        }
    }

    pub(super) fn vacant(generation: u32) -> Self {
        Self { generation, ..Self::default() }
    }

    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    pub fn serial(&self) -> u64 {
        self.serial.get()
    }

    /// Its parent's time at a child's own time 0.
    pub fn start(&self) -> f64 {
        debug_assert!(self.parent.is_some());
        self.time
    }

    pub fn set_start(&mut self, start: f64) {
        debug_assert!(self.parent.is_some());
        self.time = start;
    }

    pub fn playhead(&self) -> Playhead {
        debug_assert!(self.parent.is_none());
        if self.is(Flags::MOVING) { Playhead::Moving { clock_at_zero: self.time } } else { Playhead::At(self.time) }
    }

    pub fn set_playhead(&mut self, playhead: Playhead) {
        debug_assert!(self.parent.is_none());
        let (Playhead::At(time) | Playhead::Moving { clock_at_zero: time }) = playhead;
        self.flags.set(Flags::MOVING, matches!(playhead, Playhead::Moving { .. }));
        self.time = time;
    }

    /// The own time of a root that is not moving.
    pub fn standing_time(&self) -> f64 {
        debug_assert!(matches!(self.playhead(), Playhead::At(_)));
        self.time
    }

    /// What the clock of a moving root shows at its own time 0.
    pub fn clock_at_zero(&self) -> f64 {
        debug_assert!(self.is(Flags::MOVING));
        self.time
    }

    pub fn clock_slot(&self) -> u32 {
        debug_assert!(self.parent.is_none());
        self.slot
    }

    pub fn set_clock_slot(&mut self, slot: u32) {
        debug_assert!(self.parent.is_none());
        self.slot = slot;
    }

    /// The TWEEN_EVENT_ bits that some listener wants.
    pub fn events(&self) -> u32 {
        let other = |flag, event| if self.is(flag) { event } else { 0 };
        u32::from(self.boundary_events)
            | other(Flags::WANTS_FINISHED, TWEEN_EVENT_FINISHED)
            | other(Flags::WANTS_UPDATE, TWEEN_EVENT_UPDATE)
    }

    /// Notes that a listener wants these TWEEN_EVENT_ bits.
    pub fn want_events(&mut self, events: u32) {
        let events = events | self.events();
        self.boundary_events = (events & TWEEN_EVENT_ANY) as u8;
        self.flags.set(Flags::WANTS_FINISHED, events & TWEEN_EVENT_FINISHED != 0);
        self.flags.set(Flags::WANTS_UPDATE, events & TWEEN_EVENT_UPDATE != 0);
    }

    pub fn as_tween(&self) -> Option<&Tween> {
        if let Body::Tween(tween) = &self.body { Some(tween) } else { None }
    }

    pub fn tween(&self) -> &Tween {
        self.as_tween().unwrap_or_else(|| broken())
    }

    pub fn tween_mut(&mut self) -> &mut Tween {
        let Body::Tween(tween) = &mut self.body else { broken() };
        tween
    }

    pub fn as_timeline(&self) -> Option<&Timeline> {
        if let Body::Timeline(timeline) = &self.body { Some(timeline) } else { None }
    }

    pub fn timeline(&self) -> &Timeline {
        self.as_timeline().unwrap_or_else(|| broken())
    }

    pub fn timeline_mut(&mut self) -> &mut Timeline {
        let Body::Timeline(timeline) = &mut self.body else { broken() };
        timeline
    }

    pub fn is_running_tween(&self) -> bool {
        self.phase == Phase::Running && self.as_tween().is_some()
    }
}

impl Record for Node {
    /// The walk adds the order of serials and stamps, and what depends on whether a tween has a course.
    fn digest(&self, digest: &mut Digest) {
        let Self {
            duration,
            time,
            flags,
            phase,
            body,
            boundary_events: _,
            listeners: _,
            generation: _,
            parent: _,
            slot: _,
            extra: _,
            serial: _,
            stamp: _,
        } = *self;
        digest.words([u64::from(body.kind().0) << 32 | (phase as u64) << 16 | u64::from(flags.bits())]);
        // Before its root is compiled, a query may work these out, and that is no change of state.
        if flags.contains(Flags::COMPILED) {
            digest.numbers([duration, time]);
        }
        match body {
            Body::Tween(tween @ Tween { target, flags, values: _ }) => {
                let (sink, ease) = (target.sink().code(), tween.ease().code());
                digest.words([u32::from_le_bytes([sink, target.format().code(), ease, flags.bits()]).into()]);
                digest.words(tween.track_reading().unwrap_or(bytemuck::cast(tween.ends())));
            }
            Body::Timeline(Timeline { flags, last_position, active_tweens, .. }) if active_tweens > 0 => {
                digest.words([flags.bits().into(), last_position.to_bits().into()]);
            }
            Body::Timeline(timeline) => digest.words([(timeline.flags - TimelineFlags::ONE_STAMP).bits().into()]),
            Body::Signal(signal) => digest.words([signal.id(), signal.is_spent.into()]),
            Body::Call | Body::Mark | Body::Hold => {}
        }
    }
}

/// A root counts the repetitions that it has played out in the numbered run.
#[derive(Clone, Copy, Default)]
pub struct Repetitions {
    pub played: u32,
    pub run: u32,
}

/// What an animation has only if it was asked for. All that a boundary needs is in the first cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Extra {
    pub repeat: Loop,
    pub delay: f64,
    pub speed: f64,
    pub clock: ClockId,
    pub course: Option<CourseId>,
    /// An additive tween has one until it is killed.
    pub layer: Option<LayerId>,
    pub is_additive: bool,
    pub host_adds: bool,
    /// Reduced motion applies to it, and to what is inside it.
    pub is_movement: bool,

    pub tag: u64,
    pub owner: u64,
    pub(super) name: Span,
    /// A tween of [`Kind::FromTo`] that has no course keeps its reading here, as both its ends are given.
    pub reading: [f32; 4],
    pub(super) repetitions: Repetitions,
    /// It changes whenever a root is controlled, which stops a command that is under way.
    pub command_epoch: u32,
}

impl Extra {
    pub const NONE: Self = Self {
        repeat: Loop::ONCE,
        delay: 0.0,
        speed: 1.0,
        clock: ClockId::SIMULATION,
        course: None,
        layer: None,
        is_additive: false,
        host_adds: false,
        is_movement: false,
        tag: 0,
        owner: 0,
        name: Span::EMPTY,
        reading: [0.0; 4],
        repetitions: Repetitions { played: 0, run: 0 },
        command_epoch: 0,
    };
}

impl Default for Extra {
    fn default() -> Self {
        Self::NONE
    }
}

impl Record for Extra {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            repeat,
            delay,
            speed,
            is_additive,
            host_adds,
            is_movement,
            reading,
            clock: _,
            course: _,
            layer: _,
            tag: _,
            owner: _,
            name: _,
            repetitions: _,
            command_epoch: _,
        } = *self;
        let Loop { gap, iteration, last, endless, style } = repeat;
        digest.numbers([gap, delay, speed]);
        digest.words([iteration, last, style as u64]);
        digest.flags([endless, is_additive, host_adds, is_movement]);
        digest.words(bytemuck::cast::<_, [u64; 2]>(reading));
    }
}

/// What a timeline seldom needs. Most of it is about all that is inside a compiled root.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// An instance of a clip has none, and nor has a group inside one.
    pub(super) draft: Option<DraftId>,
    pub instance: Option<InstanceId>,
    /// Each child has one, apart from the list of children since playing seldom needs it.
    pub(super) links: Span,
    pub(super) repetitions: Repetitions,
    /// A root counts all that is inside it, even before it is compiled.
    pub size: u32,
    /// It counts the tweens that have not been killed.
    pub live_tweens: u32,
    /// Some animation inside has had an owner.
    pub has_owned: bool,
    /// Its layout has found an endless child in it, or in a timeline inside it.
    pub ends_in_endless_child: bool,
    pub has_spent_signals: bool,
    /// Loops inside may skip this far, as was worked out during the numbered run.
    pub horizon: f64,
    pub horizon_run: u32,
    /// It counts how often the horizon has been wanted since.
    pub horizon_wanted: u32,
}

impl Record for Summary {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            horizon_wanted,
            draft: _,
            instance: _,
            ends_in_endless_child: _,
            has_spent_signals: _,
            links: _,
            repetitions: _,
            size: _,
            live_tweens: _,
            has_owned: _,
            horizon: _,
            horizon_run: _,
        } = *self;
        digest.words([horizon_wanted.into()]);
    }
}

/// What a timeline keeps for each child.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The number of the step that added it, in its timeline's draft or in its instance's clip.
    pub step: u32,
    /// When it begins within its root, for its [`Rank`](crate::eval::Rank).
    pub position: f32,
    /// The tweens that share a target form a stack in the order in which they begin, and the first keeps its `top`.
    pub first_sharing: NodeId,
    pub top: Option<NodeId>,
    pub below: Option<NodeId>,
    pub is_stacked: bool,
}
