//! The record that every animation has, and those that only some need.

use std::num::NonZeroU32;
use std::sync::Arc;

use crate::abi::*;
use crate::curve::{Curve, Ease, Parameters};
use crate::error::broken;
use crate::handle::Key;
use crate::host::HostKey;
use crate::path::Joint;
use crate::spring::Spring;
use crate::store::Span;
use crate::target::Sink;
use crate::timing::{Frame, Loop, Phase};
use crate::value::{ColorMode, Format, Quad, Turn};
use crate::wobble::Wobble;

/// Where a live animation is stored. Across a host call, which may free it, keep its [`Key`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(NonZeroU32);

impl Id {
    #[inline(always)]
    pub fn at(index: u32) -> Self {
        Self(NonZeroU32::new(index).unwrap_or_else(|| broken()))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

/// Only so that arrays of them can be filled.
impl Default for Id {
    fn default() -> Self {
        Self(NonZeroU32::MAX)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Flags: u16 {
        /// Its root has moved, so its place is settled.
        const SEALED = 1;
        const KEEP = 1 << 1;
        const SKIPPABLE = 1 << 2;
        /// A child that keeps its place but writes and fires nothing.
        const SILENT = 1 << 3;
        /// In the list of those that get UPDATE.
        const WATCHED = 1 << 4;
        const BOTH_WAYS = 1 << 14;
        /// A tween whose getter has been asked since it last started.
        const JUST_READ = 1 << 15;

        // The rest are for roots.
        const PAUSED = 1 << 5;
        const REVERSED = 1 << 6;
        /// Tied to its clock: see [`Animation::origin`].
        const MOVING = 1 << 7;
        /// Its run has ended.
        const FINISHED = 1 << 8;
        /// A seek, restart, complete or advance is under way or waiting its turn.
        const COMMANDED = 1 << 9;
        /// In the list of those that the next update seals.
        const NEWCOMER = 1 << 10;
        /// During an update: its playhead counts as being at the update's end already.
        const AHEAD = 1 << 11;
        /// During an update: it next moves on the next one.
        const RESTING = 1 << 12;
        /// It is, or contains, an additive tween.
        const LAYERS = 1 << 13;
    }

    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct TweenFlags: u16 {
        /// It has its reading.
        const READ = 1;
        /// Its reading is to be taken again.
        const STALE = 1 << 1;
        /// Its values have been worked out from the reading.
        const READY = 1 << 2;
        /// Its whole motion is a lerp or slerp between the two quads in [`Tween::inline`].
        const PLAIN = 1 << 3;
        /// Its reading and given values are in [`Extra::values`].
        const POOLED = 1 << 4;
        /// An earlier tween of its root has the same target.
        const FOLLOWS = 1 << 5;
        /// Some other tween of its root has the same target, and may be running at the same time.
        const SHARES = 1 << 6;
        /// In the stack of those that have begun on that target.
        const STACKED = 1 << 7;
        const REPLACE = 1 << 8;
        /// It has done its replacing for this run.
        const HAS_REPLACED = 1 << 9;
        const ADDITIVE = 1 << 10;
        const HOST_ADDS = 1 << 11;
        /// In the list of layers.
        const LAYERED = 1 << 12;
        /// Its offset is on the target.
        const APPLIED = 1 << 13;
        /// A host function is its ease or its path.
        const HOSTED = 1 << 14;
        /// Its target has a getter, or needs none.
        const READABLE = 1 << 15;
    }
}

impl TweenFlags {
    /// Those among some TWEEN_FLAG_ bits.
    #[inline(always)]
    pub fn given(bits: u32) -> Self {
        let mut flags = Self::empty();
        flags.set(Self::REPLACE, bits & TWEEN_FLAG_REPLACE != 0);
        flags.set(Self::ADDITIVE, bits & TWEEN_FLAG_ADDITIVE != 0);
        flags.set(Self::HOST_ADDS, bits & TWEEN_FLAG_HOST_ADDS != 0);
        flags
    }
}

#[derive(Clone, Copy)]
pub enum Seat {
    /// `slot` is in the clock's queue, once the root is sealed.
    Root { clock: u16, slot: u32 },
    /// `step` is among the parent's steps; `place` is that of its [`Rank`](crate::batch::Rank).
    Child { parent: Id, step: u32, place: f32 },
}

impl Default for Seat {
    fn default() -> Self {
        Self::Root { clock: 0, slot: 0 }
    }
}

#[derive(Clone, Copy, Default)]
pub enum Body {
    Tween(Tween),
    /// Its slot among the timelines.
    Timeline(u32),
    Call,
    #[default]
    Mark,
    Hold,
}

impl Body {
    /// The flags that every constructor takes.
    pub const COMMON_FLAGS: u32 = TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP | TWEEN_FLAG_SKIPPABLE;
    pub const TWEEN_FLAGS: u32 = TWEEN_FLAG_REPLACE | TWEEN_FLAG_ADDITIVE | TWEEN_FLAG_HOST_ADDS;

    /// Its TWEEN_KIND_ constant and its name.
    pub fn kind(&self) -> (u32, &'static str) {
        match self {
            Self::Tween(_) => (TWEEN_KIND_TWEEN, "tween"),
            Self::Timeline(_) => (TWEEN_KIND_TIMELINE, "timeline"),
            Self::Call => (TWEEN_KIND_CALL, "call"),
            Self::Mark => (TWEEN_KIND_MARK, "mark"),
            Self::Hold => (TWEEN_KIND_HOLD, "hold"),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Motion {
    #[default]
    To,
    From,
    FromTo,
    By,
}

#[derive(Clone, Copy, Default)]
pub struct Tween {
    /// An address, an object's key or a clock's number.
    pub address: u64,
    /// Unless it is POOLED: the reading and the given value. If it is PLAIN: its first and last value.
    pub inline: [Quad; 2],
    pub flags: TweenFlags,
    pub format: Format,
    pub ease: Ease,
    pub sink: Sink,
    pub motion: Motion,
}

/// Two cache lines, which is all that the commonest tween needs besides its row.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Animation {
    /// Its key's; 0 in a vacant record.
    pub version: u32,
    pub seat: Seat,
    pub flags: Flags,
    pub phase: Phase,
    /// The events that some listener wants.
    pub listened: u16,
    /// The last of a circular list.
    pub listeners: u32,
    pub extra: u32,
    pub delay: f64,
    /// One iteration.
    pub duration: f64,
    pub speed: f64,
    /// A child: its parent's time at its own time 0. A root that is MOVING: its clock's time at its own time 0.
    /// Any other sealed root: its own time.
    pub origin: f64,
    /// The order of creation.
    pub serial: u64,
    /// That of its [`Rank`](crate::batch::Rank).
    pub stamp: u64,
    pub body: Body,
}

const _: () = assert!(size_of::<Animation>() == 128);

impl Animation {
    #[inline(always)]
    pub fn key(&self, id: Id) -> Key {
        Key::new(id.index() as u32, self.version)
    }

    #[inline(always)]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn parent(&self) -> Option<Id> {
        if let Seat::Child { parent, .. } = self.seat { Some(parent) } else { None }
    }

    /// The number of a root's clock.
    #[inline(always)]
    pub fn clock(&self) -> u16 {
        let Seat::Root { clock, .. } = self.seat else { broken() };
        clock
    }

    /// From a child's own time to time within its parent's iteration.
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame { offset: self.origin, slope: 1.0 / self.speed }
    }

    /// A root's own time per unit of its clock's.
    #[inline(always)]
    pub fn rate(&self) -> f64 {
        if self.is(Flags::REVERSED) { -self.speed } else { self.speed }
    }

    /// For a MOVING root: the `begin` and `rate` of a [`Row`](crate::batch::Row) that lasts `duration`,
    /// given the map from its time to the root's.
    #[inline(always)]
    pub fn timing_of(&self, frame: Frame, duration: f64) -> (f64, f64) {
        (self.origin + frame.offset / self.rate(), self.rate() / (frame.slope * duration))
    }

    #[inline(always)]
    pub fn as_tween(&self) -> Option<&Tween> {
        if let Body::Tween(tween) = &self.body { Some(tween) } else { None }
    }

    #[inline(always)]
    pub fn tween(&self) -> &Tween {
        self.as_tween().unwrap_or_else(|| broken())
    }

    #[inline(always)]
    pub fn tween_mut(&mut self) -> &mut Tween {
        let Body::Tween(tween) = &mut self.body else { broken() };
        tween
    }

    /// Whether it is a tween with any of these flags.
    #[inline(always)]
    pub fn is_tween_with(&self, flags: TweenFlags) -> bool {
        self.as_tween().is_some_and(|tween| tween.is(flags))
    }
}

impl Tween {
    #[inline(always)]
    pub fn is(&self, flags: TweenFlags) -> bool {
        self.flags.intersects(flags)
    }
}

/// What an animation has only if it was asked for.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Extra {
    pub repeat: Loop,
    /// A root's count of repetitions played out, and the run of the engine that it counts.
    pub repetitions: u32,
    pub counted_in: u32,
    /// Changes whenever a root is controlled, which stops a command that is under way.
    pub ticket: u32,
    /// Back's or Elastic's, if they were given.
    pub parameters: Option<Parameters>,
    pub shape: u32,
    pub tag: u64,
    pub owner: u64,
    pub name: Option<Arc<str>>,
    /// The reading, then the given values in the order that they are passed through.
    pub values: Span,
    pub property: u32,
    pub accessor: u16,
    /// Why a kept root was stopped short; 0 if it was not.
    pub reason: u8,
    pub functions: Option<HostKey>,
    /// For a target given by its functions: that of its [`Place`](crate::target::Place), and its key there.
    pub identity: [u64; 2],
}

/// What shapes a tween that is not PLAIN.
#[derive(Clone, Default)]
pub struct Shape {
    /// In place of [`Tween::ease`].
    pub curve: Option<Curve>,
    pub spring: Option<Spring>,
    pub wobble: Option<Wobble>,
    pub joint: Joint,
    pub even_speed: bool,
    pub pace: Option<f64>,
    pub turn: Turn,
    pub color: ColorMode,

    pub ease_function: Option<HostKey>,
    pub path_function: Option<HostKey>,
    /// What came of those last, so that the batch never has to ask.
    pub hosted_eased: f64,
    pub hosted_value: Span,

    /// The values to pass through, in the tween's [`Space`](crate::value::Space).
    pub points: Span,
    /// Distances along the path, for even speed.
    pub ruler: Span,
    /// The angles that cross the seam, a bit each, and whether any value is negative.
    pub wrapped: u16,
    pub signed: bool,

    /// The end value, if it has been retargeted.
    pub goal: Span,
    pub detour: Option<Detour>,

    /// An additive tween's target before and after its offset, and its turn among the layers.
    pub layer: Span,
    pub layer_order: u64,
    /// A layer that has been killed has left its offset on the same target.
    pub is_buried: bool,
}

/// What keeps a tween's value and velocity from jumping at the time when its course changed.
#[derive(Clone, Copy)]
pub struct Detour {
    pub iteration: u64,
    pub time: f64,
    pub eased: f64,
    /// The point where the tween was, and a spring's velocity.
    pub state: Span,
}

#[derive(Clone, Copy, Default)]
pub struct Listener {
    pub events: u16,
    pub next: u32,
    /// None if the events are polled.
    pub callback: Option<HostKey>,
}
