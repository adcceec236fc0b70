//! The record that every animation has.

use super::{Extra, Timeline, TimelineFlags, Tween};
use crate::abi::*;
use crate::error::broken;
use crate::handle::Key;
use crate::host::ListenerId;
use crate::math::hash::Digest;
use crate::math::timing::Phase;
use crate::store::{Id, Record};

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
        /// Its run has ended. A queue's step has this too.
        const FINISHED = 1 << 10;
        /// It is kept, and its run was ended by a replacing tween. A kept root's child has this beside `KILLED`.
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
    /// It is a child's place in its timeline's list, or a root's slot on its clock.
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

    pub fn key(&self, id: NodeId) -> Key {
        Key { index: id.index() as u32, generation: self.generation }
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

    /// Whether it is a killed child that nothing can revive.
    pub fn is_dead(&self) -> bool {
        self.is(Flags::KILLED) && !self.is(Flags::REPLACED)
    }

    pub fn is_queue(&self) -> bool {
        self.as_timeline().is_some_and(|timeline| timeline.is_queue)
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
        if self.is_queue() {
            digest.numbers([duration]);
        }
        match body {
            Body::Tween(tween @ Tween { target, flags, .. }) => {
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
