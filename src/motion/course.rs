//! What shapes a tween that is not plain.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use bytemuck::cast;

use crate::host::{EaseFunction, PathFunction};
use crate::math::curve::Curve;
use crate::math::hash::Digest;
use crate::math::inertia::Inertia;
use crate::math::oscillation::Oscillation;
use crate::math::path::Joint;
use crate::math::spring::{Response, Spring};
use crate::math::timing::Style;
use crate::math::value::{Block, ColorMode, Format, Numbers, Space, Turn, Value};
use crate::store::{Id, Record, Span};
use crate::tree::Kind;

pub type CourseId = Id<Course>;

/// It leaves every progress below 1 as it is.
pub(super) const NO_TAPER: f64 = 1e30;

// A course's blocks are values or points, in these slots. What a row reads is together, at the end of them.
pub(super) const READING: usize = 0;
/// It holds the end value of a tween that has been retargeted.
pub(super) const GOAL: usize = 1;
/// It holds the velocity with which a spring has been told to begin, in the target's units.
pub(super) const LAUNCH: usize = 2;
/// These hold a spring's velocity, and the tween's point, when its detour began.
pub(super) const VELOCITY: usize = 3;
pub(super) const DETOUR_START: usize = 4;
/// A path function's answer and the terms of inertia have these slots, since such tweens have no detour.
pub(super) const ANSWER: usize = DETOUR_START;
pub(super) const REACH: usize = VELOCITY;
pub(super) const SPRING_TIME: usize = DETOUR_START;
/// It holds the point that the present course has where the detour began. This slot and the points are plotted.
pub(super) const DETOUR_ON_COURSE: usize = 5;
/// It holds an integer's first value, a shake's streams, or the arc between two quaternions.
pub(super) const BASIS: usize = 6;
/// The points are followed by the given values, and those by the ruler of a path that is taken at even speed.
pub(super) const POINTS: usize = 7;

/// What decides how many blocks a course has.
#[derive(Clone, Copy, Default)]
pub struct Dimensions {
    /// It counts the two ends and the waypoints.
    pub points: u32,
    pub format: Format,
    pub kind: Kind,
    pub joint: Joint,
    pub even_speed: bool,
    /// It has one more point, which leads back to the first.
    pub is_closed: bool,
}

impl Dimensions {
    pub const MOST_FOR_PLAIN: usize = POINTS + 4;

    pub fn new(format: Format, kind: Kind) -> Self {
        Self { points: 2, format, kind, ..Self::default() }
    }

    /// It leaves out one that closes the path.
    pub fn legs(self) -> usize {
        self.points as usize - 1
    }

    pub fn is_straight(self) -> bool {
        self.points == 2 && !self.is_closed
    }

    /// The slots of the given values, in the order in which they are passed.
    pub(super) fn given(self) -> Range<usize> {
        let first = POINTS + self.points as usize + usize::from(self.is_closed);
        first..first + self.legs() + usize::from(self.kind == Kind::FromTo)
    }

    #[inline]
    pub(super) fn blocks_of(self, slots: Range<usize>) -> Range<usize> {
        slots.start * self.format.width()..slots.end * self.format.width()
    }

    pub(super) fn slot(self, slot: usize) -> Range<usize> {
        self.blocks_of(slot..slot + 1)
    }

    pub(super) fn ruler(self) -> Range<usize> {
        let first = self.blocks_of(self.given()).end;
        let marks = self.joint.marks(self.legs() + usize::from(self.is_closed));
        first..first + if self.even_speed && !self.is_straight() { marks.div_ceil(4) } else { 0 }
    }

    pub fn blocks(self) -> usize {
        self.ruler().end
    }

    #[inline(never)]
    pub(super) fn load(self, blocks: &[Block], slot: usize) -> Value {
        Value::from_blocks(blocks[self.slot(slot)].iter().copied().map(cast))
    }

    #[inline(never)]
    pub(super) fn store(self, blocks: &mut [Block], slot: usize, value: &Value) {
        blocks[self.slot(slot)].iter_mut().zip(value.0).for_each(|(block, raw)| *block = cast(raw));
    }
}

/// What sets one iteration of a tween apart from the first.
#[derive(Clone, Copy, Default)]
pub struct Cycle {
    /// It counts how many times its whole way an incremental tween has gone before, or is negative.
    pub increments: f64,
    /// It is a yoyo's return, in reverse time or with the same ease.
    pub is_mirrored: bool,
    pub swaps_ends: bool,
    pub has_detour: bool,
}

impl Cycle {
    #[inline]
    pub fn new(style: Style, iteration: u64, course: Option<&Course>) -> Self {
        Self {
            increments: if style == Style::Incremental {
                (iteration as i64).wrapping_sub(course.map_or(0, Course::wound)) as f64
            } else {
                0.0
            },
            is_mirrored: style == Style::Yoyo && iteration % 2 == 1,
            swaps_ends: style == Style::YoyoSameEase && iteration % 2 == 1,
            has_detour: course
                .and_then(|course| course.detour.as_ref())
                .is_some_and(|detour| detour.iteration == iteration),
        }
    }

    /// Turns the share of the iteration that has passed into the progress that the ease is given, and back.
    #[inline(always)]
    pub fn mirror(self, share: f64) -> f64 {
        if self.is_mirrored { 1.0 - share } else { share }
    }

    /// How far along its path the tween is.
    #[inline(always)]
    pub fn along(self, eased: f64) -> f64 {
        if self.swaps_ends { 1.0 - eased } else { eased }
    }
}

/// What keeps a tween's value and velocity from jumping at the time when its course changed.
///
/// The new course is plotted as if it had always been the tween's. The detour, which fades to nothing at both ends of
/// the iteration, makes up the difference, so the value is still a function of time and can be sought.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    pub time: f64,
    pub eased: f64,
    pub iteration: u64,
    pub style: Style,
}

/// A [`Detour`] with the point and the velocity that it set off with.
#[derive(Clone, Copy, Default)]
pub struct SavedDetour {
    pub iteration: u64,
    pub time: f64,
    pub eased: f64,
    pub start: Numbers,
    pub velocity: Numbers,
}

#[derive(Clone, Copy)]
pub enum Easing {
    Curve(Curve<Span>),
    /// The responses are those from the start and from that of a detour. They are plotted.
    Spring(Spring, [Response<f64>; 2]),
    Inertia(Inertia<f64>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Geometry {
    #[default]
    Line,
    Arc,
    Path,
    Oscillation,
    Glide,
}

/// What sampling reads is at the front.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Course {
    /// It belongs to the iteration that the tween's row is for.
    pub(super) row_cycle: Cycle,
    pub(super) blocks: Span,
    pub(super) dimensions: Dimensions,
    // The legs, the taper and these two are plotted.
    pub(super) space: Space,
    pub(super) geometry: Geometry,
    /// A path function has placed the value since.
    pub(super) has_answer: bool,
    pub(super) duration: f64,
    pub(super) legs: u32,
    /// An oscillation is brought to rest over the last 1 / `taper` of its iteration.
    pub(super) taper: f64,

    pub(super) detour: Option<Detour>,
    pub(super) oscillation: Option<Oscillation>,
    pub(super) easing: Easing,

    pub(super) ease_function: Option<EaseFunction>,
    pub(super) path_function: Option<PathFunction>,
    /// It is the ease function's latest answer, so that a row never has to ask.
    pub(super) answered_ease: f64,
    /// An incremental loop has been wound on by so many iterations, which do not count as increments.
    pub(super) wound: i64,
    pub pace: Option<f64>,
    pub keeps_pace: bool,
    pub turn: Turn,
    pub color: ColorMode,
    pub is_additive: bool,
    pub(super) has_goal: bool,
    pub(super) has_launch: bool,
    /// It has been plotted from its reading, and has not been shaped since.
    pub(super) is_ready: bool,
}

impl Course {
    pub fn new(format: Format, kind: Kind, curve: Curve<Span>) -> Self {
        Self {
            row_cycle: Cycle::default(),
            blocks: Span::EMPTY,
            dimensions: Dimensions::new(format, kind),
            space: Space::default(),
            geometry: Geometry::Line,
            has_answer: false,
            duration: 0.0,
            legs: 1,
            taper: NO_TAPER,
            detour: None,
            oscillation: None,
            easing: Easing::Curve(curve),
            ease_function: None,
            path_function: None,
            answered_ease: 0.0,
            wound: 0,
            pace: None,
            keeps_pace: false,
            turn: Turn::default(),
            color: ColorMode::default(),
            is_additive: false,
            has_goal: false,
            has_launch: false,
            is_ready: false,
        }
    }

    pub fn oscillating(self, oscillation: Option<Oscillation>) -> Self {
        Self { oscillation, ..self }
    }

    /// For a new course, which has no waypoints.
    pub(super) fn fill(&self, blocks: &mut [Block], given: &[Value], reading: &Value) {
        self.dimensions.store(blocks, READING, reading);
        self.dimensions.given().zip(given).for_each(|(slot, value)| self.dimensions.store(blocks, slot, value));
    }

    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    pub fn is_hosted(&self) -> bool {
        self.ease_function.is_some() || self.path_function.is_some()
    }

    pub fn oscillates(&self) -> bool {
        self.oscillation.is_some()
    }

    pub fn spring(&self) -> Option<Spring> {
        if let Easing::Spring(spring, _) = self.easing { Some(spring) } else { None }
    }

    pub fn is_inertia(&self) -> bool {
        matches!(self.easing, Easing::Inertia(_))
    }

    pub fn takes_goal(&self) -> bool {
        !self.oscillates() && !self.is_inertia() && self.path_function.is_none()
    }

    pub fn wound(&self) -> i64 {
        self.wound
    }

    pub fn has_launch(&self) -> bool {
        self.has_launch
    }

    /// Whether its duration follows from how far it goes.
    pub fn times_itself(&self) -> bool {
        self.pace.is_some() || self.spring().is_some_and(|spring| spring.limits.rest_distance > 0.0)
    }

    /// It gives none if a spring takes its place.
    pub fn ease_function(&self) -> Option<EaseFunction> {
        self.ease_function.filter(|_| self.spring().is_none())
    }

    pub fn path_function(&self) -> Option<PathFunction> {
        self.path_function
    }

    pub fn describe_easing(&self, text: &mut Formatter) -> fmt::Result {
        if let Some(oscillation) = self.oscillation {
            text.write_str(if oscillation.seed.is_some() { "shake " } else { "punch " })?;
        }
        match &self.easing {
            Easing::Spring(spring, _) => Curve::<Span>::Spring(*spring).fmt(text),
            Easing::Inertia(_) => text.write_str("inertia"),
            Easing::Curve(_) if self.ease_function.is_some() => text.write_str("function"),
            Easing::Curve(curve) => curve.fmt(text),
        }
    }

    /// Whether its weights are computed in single precision. After a retarget the goal may be too far for that.
    pub(super) fn is_single(&self) -> bool {
        let is_enough = !self.dimensions.format.kind().needs_double_precision() && self.detour.is_none();
        is_enough
            && match self.easing {
                Easing::Curve(Curve::Ease(ease, given)) => {
                    self.ease_function.is_none() && given == ease.default_parameters()
                }
                Easing::Curve(Curve::Bezier(bezier)) => self.ease_function.is_none() && bezier.suits_single_precision(),
                Easing::Spring(_, [response, _]) => response.suits_single_precision(),
                _ => false,
            }
    }

    /// The number of the stop that it ends on.
    pub(super) fn last_stop(&self) -> usize {
        if self.dimensions.is_closed { 0 } else { self.dimensions.legs() }
    }

    /// Its reading, or one of its given values, or its goal.
    #[inline(never)]
    pub(super) fn stop(&self, blocks: &[Block], index: usize) -> Value {
        let (dimensions, is_last) = (self.dimensions, index == self.dimensions.legs());
        let (load, given) = (|slot| dimensions.load(blocks, slot), dimensions.given().start + index);
        match dimensions.kind {
            _ if is_last && self.has_goal => load(GOAL),
            Kind::To | Kind::By if index == 0 => load(READING),
            Kind::From if is_last => load(READING),
            Kind::To => load(given - 1),
            Kind::By => load(READING).plus(dimensions.format, &load(given - 1)),
            Kind::From | Kind::FromTo => load(given),
        }
    }
}

impl Default for Course {
    fn default() -> Self {
        Self::new(Format::default(), Kind::To, Curve::SmoothStep)
    }
}

impl Record for Course {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            dimensions,
            has_answer,
            detour,
            oscillation,
            easing,
            ease_function,
            path_function,
            answered_ease,
            wound,
            pace,
            keeps_pace,
            turn,
            color,
            has_goal,
            has_launch,
            is_ready,
            is_additive: _,
            row_cycle: _,
            blocks: _,
            space: _,
            geometry: _,
            duration: _,
            legs: _,
            taper: _,
        } = *self;
        let Dimensions { points, joint, even_speed, is_closed, format: _, kind: _ } = dimensions;
        digest.words([points.into(), joint as u64, turn as u64, color.code(), wound as u64]);
        digest.flags([even_speed, has_answer, has_goal, is_ready, ease_function.is_some(), path_function.is_some()]);
        digest.flags([is_closed, keeps_pace, has_launch]);
        digest.numbers([answered_ease, pace.unwrap_or(0.0)]);
        match easing {
            Easing::Curve(curve) => curve.digest(digest),
            Easing::Spring(spring, _) => digest.numbers(spring.numbers()),
            Easing::Inertia(Inertia { friction, spring }) => digest.numbers([friction, spring.damping, spring.spread]),
        }
        if let Some(Oscillation { frequency, seed }) = oscillation {
            digest.words([frequency.to_bits()].into_iter().chain(seed));
        }
        if let Some(Detour { time, eased, iteration, style: _ }) = detour {
            digest.words([iteration, time.to_bits(), eased.to_bits()]);
        }
    }
}
