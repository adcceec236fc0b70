//! A course's value at one moment: time gives weights, the weights pick a point, and that stands for a value.
//!
//! Rows do this for many courses at once, and queries one at a time. The formulas are the same, and so are
//! the bits.

use std::array::from_fn;

use bytemuck::cast;
use fearless_simd::Level;

use super::course::*;
use crate::abi::TWEEN_MAX_TIME;
use crate::error::broken;
use crate::math::chord::Chord;
use crate::math::curve::formula::{EVERYWHERE, Interval, NOWHERE};
use crate::math::curve::{Curve, Formula, Segment, bezier, smooth_step, table};
use crate::math::inertia::Inertia;
use crate::math::path::Path;
use crate::math::real::{Real, with_simd};
use crate::math::spring::{Response, Spring, short_of_goal};
use crate::math::value::{Block, Format, Numbers, Raw, Type, Value, quaternion};
use crate::store::Pool;
use crate::target::prefetch_item;

#[derive(Clone, Copy)]
pub struct Weights {
    pub eased: f64,
    /// It is what a spring on a detour has left of the velocity that it set off with.
    pub carried: f64,
}

impl Weights {
    pub fn eased(eased: f64) -> Self {
        Self { eased, carried: 0.0 }
    }
}

/// How a course's weights follow from its progress, around some progress.
#[derive(Clone, Copy)]
pub enum Weighing {
    Curve(Formula),
    /// On a detour, the time counts from when that began, and runs forward even on a yoyo's return.
    Spring {
        response: Response<f64>,
        is_on_detour: bool,
        holds: Interval,
    },
    /// Its only weight is the progress.
    Inertia(Inertia<f64>),
}

impl Weighing {
    pub fn holds(&self) -> Interval {
        match *self {
            Self::Curve(Formula { holds, .. }) | Self::Spring { holds, .. } => holds,
            Self::Inertia(_) => EVERYWHERE,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    course: &'a Course,
    blocks: &'a [Block],
    tables: Option<&'a Pool<Segment>>,
}

impl<'a> Sampler<'a> {
    /// Without `tables` it gives no weights.
    #[inline(always)]
    pub(super) fn new(course: &'a Course, blocks: &'a [Block], tables: Option<&'a Pool<Segment>>) -> Self {
        Self { course, blocks, tables }
    }

    pub(super) fn course(self) -> &'a Course {
        self.course
    }

    pub fn format(self) -> Format {
        self.course.dimensions.format
    }

    pub fn row_cycle(self) -> Cycle {
        self.course.row_cycle
    }

    pub fn reading(self) -> Value {
        self.course.dimensions.load(self.blocks, READING)
    }

    pub fn ends(self) -> [Value; 2] {
        [0, self.course.last_stop()].map(|index| self.course.stop(self.blocks, index))
    }

    pub(super) fn slot(self, slot: usize, block: usize) -> Block {
        self.blocks[slot * self.format().width() + block]
    }

    pub(super) fn path(self) -> Path<'a> {
        let Dimensions { format, joint, is_closed, .. } = self.course.dimensions;
        let (blocks, spherical) = (&self.blocks[POINTS * format.width()..], format.kind() == Type::Quaternion);
        Path { blocks, width: format.width(), legs: self.course.legs as usize, joint, spherical, is_closed }
    }

    /// One block of the terms of a path's leg.
    pub fn leg(self, leg: usize, block: usize) -> [Block; 4] {
        self.path().terms(block, leg)
    }

    pub fn length(self) -> f64 {
        self.path().distances().last().unwrap_or(0.0)
    }

    /// How long a spring has been on its detour, if it is on one.
    fn time_on_spring_detour(self, cycle: Cycle, progress: f64) -> Option<f64> {
        let detour = self.course.detour.as_ref().filter(|_| cycle.has_detour)?;
        let (share, is_spring) = (cycle.mirror(progress), matches!(self.course.easing, Easing::Spring(..)));
        let time = share * self.course.duration;
        (is_spring && 0.0 < share && share < 1.0 && time >= detour.time * (1.0 - 1e-12)).then_some(time - detour.time)
    }

    /// A host's ease is taken at its latest answer.
    pub fn weighing(self, cycle: Cycle, progress: f64) -> Weighing {
        match (&self.course.easing, self.course.detour.filter(|_| cycle.has_detour)) {
            (&Easing::Spring(_, [response, _]), None) => {
                Weighing::Spring { response, is_on_detour: false, holds: EVERYWHERE }
            }
            (&Easing::Spring(_, responses), Some(detour)) => {
                let is_on_detour = self.time_on_spring_detour(cycle, progress).is_some();
                // The margin covers the rounding of a mirrored progress.
                let [since, end] =
                    [detour.time / self.course.duration + 1e-9, 1.0 - 1e-9].map(|share| cycle.mirror(share));
                let holds = if !is_on_detour {
                    NOWHERE
                } else if cycle.is_mirrored {
                    [end, since]
                } else {
                    [since, end]
                };
                Weighing::Spring { response: responses[usize::from(is_on_detour)], is_on_detour, holds }
            }
            (&Easing::Inertia(inertia), _) => Weighing::Inertia(inertia),
            _ if self.course.ease_function.is_some() => {
                Weighing::Curve(Formula::flat(self.course.answered_ease, NOWHERE))
            }
            (Easing::Curve(curve), _) => {
                let tables = || self.tables.expect("weights are asked of a stored course");
                Weighing::Curve(curve.formula(progress, |&table| table::look_up(&tables()[table], progress)))
            }
        }
    }

    /// They are in double precision.
    #[inline(never)]
    pub fn weights(self, cycle: Cycle, progress: f64) -> Weights {
        match self.weighing(cycle, progress) {
            Weighing::Curve(formula) => Weights::eased(formula.at(progress)),
            Weighing::Inertia(_) => Weights::eased(progress),
            Weighing::Spring { response, .. } => {
                let time = self.time_on_spring_detour(cycle, progress).unwrap_or(progress * self.course.duration);
                let [held, carried] = response.at(time);
                Weights { eased: 1.0 - held, carried }
            }
        }
    }

    /// They have the bits that the tween's row gives.
    pub fn weights_as_a_row(self, cycle: Cycle, progress: f64) -> Weights {
        match self.course.easing {
            Easing::Curve(Curve::Ease(ease, parameters)) if self.course.is_single() => {
                Weights::eased(ease.at(parameters, progress as f32).into())
            }
            Easing::Curve(Curve::Bezier(curve)) if self.course.is_single() => {
                Weights::eased(bezier::ease(curve.controls().map(|control| control as f32), progress as f32).into())
            }
            Easing::Spring(_, [response, _]) if self.course.is_single() => {
                Weights::eased(1.0 - f64::from(response.held_in_single_precision(progress * self.course.duration)))
            }
            _ => self.weights(cycle, progress),
        }
    }

    /// Leads from a share of the way to the path's own parameter.
    pub fn parameter(self, along: f64) -> f64 {
        let dimensions = self.course.dimensions;
        if !dimensions.even_speed || dimensions.is_straight() {
            return along;
        }
        self.chord(along, 0).parameter(along)
    }

    /// For a path that is taken at even speed.
    #[inline]
    pub fn chord(self, along: f64, near: usize) -> Chord<f64> {
        let (dimensions, legs) = (self.course.dimensions, self.course.legs as usize);
        Chord::at(&self.blocks[dimensions.ruler()].as_flattened()[..dimensions.joint.marks(legs)], legs, along, near)
    }

    /// Fetches what [`Sampler::chord`] is likely to read.
    #[inline]
    pub fn prefetch_chord(self, near: usize) {
        let ruler = &self.blocks[self.course.dimensions.ruler()];
        let likely = [near.saturating_sub(3) / 4, near / 4 + 1, ruler.len().wrapping_sub(1)];
        likely.into_iter().filter_map(|block| ruler.get(block)).for_each(prefetch_item);
    }

    /// One block of the point that the tween would be at with no detour.
    #[inline]
    pub(super) fn on_course(self, cycle: Cycle, along: f64, block: usize) -> Block {
        let (start, end) = (self.slot(POINTS, block), self.slot(POINTS + 1, block));
        let point = match self.course.geometry {
            Geometry::Glide => self.glide(along, block),
            Geometry::Line | Geometry::Oscillation => from_fn(|part| between(start[part], end[part], along)),
            Geometry::Arc => quaternion::slerp([start, end], self.slot(BASIS, 0)[0], along),
            Geometry::Path => self.path().block_at(block, self.parameter(along)),
        };
        if cycle.increments != 0.0 { self.path().repeat_whole_way(block, point, cycle.increments) } else { point }
    }

    /// One block of each of the terms that [`Inertia::at`] takes.
    pub(super) fn glide_terms(self, block: usize) -> [Block; 4] {
        [POINTS, POINTS + 1, REACH, SPRING_TIME].map(|slot| self.slot(slot, block))
    }

    #[inline(never)]
    fn glide(self, share: f64, block: usize) -> Block {
        let (Easing::Inertia(inertia), terms) = (self.course.easing, self.glide_terms(block)) else { broken() };
        from_fn(|part| inertia.at(terms.map(|term| term[part]), share * self.course.duration))
    }

    /// How long its spring lasts from the start of its detour, or else of its iteration.
    pub fn spring_duration(self, spring: Spring) -> f64 {
        let (course, mut longest) = (self.course, 0.0);
        for block in 0..self.format().width() {
            let [goal, start, velocity] = match course.detour {
                Some(Detour { style, iteration, .. }) => self.spring_detour(Cycle::new(style, iteration, None), block),
                None => [self.slot(POINTS + 1, block), self.slot(POINTS, block), self.launch(block)],
            };
            let velocity = slope(start, velocity, |point| course.space.components(point));
            let [goal, start] = [goal, start].map(|point| course.space.components(point));
            let parts = 0..self.format().parts(block).len();
            longest =
                parts.map(|part| spring.duration(start[part] - goal[part], velocity[part])).fold(longest, f64::max);
        }
        longest.min(TWEEN_MAX_TIME)
    }

    /// One block of the velocity with which it begins, in its space.
    pub(super) fn launch(self, block: usize) -> Block {
        self.velocity_in_space(self.slot(POINTS, block), self.slot(LAUNCH, block))
    }

    /// For one block of a velocity in the target's units, at a point.
    pub fn velocity_in_space(self, point: Block, velocity: Block) -> Block {
        let space = self.course.space;
        if space.color.is_plain() {
            return velocity;
        }
        slope(space.components(point), velocity, |channels| space.color.enter(channels, space.full()))
    }

    /// The length of the way that is left after a share of the iteration, detour and all.
    pub fn length_left(self, cycle: Cycle, share: f64) -> f64 {
        let (chords, mut previous) = (32 * self.course.legs as usize, self.point(cycle, share));
        let chord = |nth: usize| {
            let point = self.point(cycle, 1.0 - (1.0 - share) * (chords - nth) as f64 / chords as f64);
            self.path().distance(&std::mem::replace(&mut previous, point), &point)
        };
        (1..=chords).map(chord).sum()
    }

    /// Of a rotation's two quaternions, a detour starts from the one that is nearer to where it is going.
    fn sign_of_detour(self, to: Block) -> f64 {
        let is_rotation = self.course.space.kind == Type::Quaternion;
        if is_rotation { quaternion::dot(self.slot(DETOUR_START, 0), to).signum() } else { 1.0 }
    }

    /// One block of a spring's goal, and of the point and the velocity with which it set off on its detour.
    pub(super) fn spring_detour(self, cycle: Cycle, block: usize) -> [Block; 3] {
        let goal = self.on_course(cycle, cycle.along(cycle.mirror(1.0)), block);
        let signed = |slot| self.slot(slot, block).map(|part| part * self.sign_of_detour(goal));
        [goal, signed(DETOUR_START), signed(VELOCITY)]
    }

    #[inline(never)]
    fn point_block(self, cycle: Cycle, progress: f64, Weights { eased, carried }: Weights, block: usize) -> Block {
        if self.course.geometry == Geometry::Oscillation {
            return self.oscillation(progress, eased, block);
        }
        if self.time_on_spring_detour(cycle, progress).is_some() {
            let [goal, start, velocity] = self.spring_detour(cycle, block);
            let point: Block =
                from_fn(|part| goal[part] * eased + start[part] * (1.0 - eased) + velocity[part] * carried);
            let stops = self.course.spring().is_some_and(|spring| spring.limits.stops_at_goal);
            return if stops { from_fn(|part| short_of_goal(point[part], start[part], goal[part])) } else { point };
        }
        let point = self.on_course(cycle, cycle.along(eased), block);
        let Some(detour) = self.course.detour.as_ref().filter(|_| cycle.has_detour) else { return point };

        let (duration, start, left_at) =
            (self.course.duration, self.slot(DETOUR_START, block), self.slot(DETOUR_ON_COURSE, block));
        let weight = weight_of_detour(cycle.mirror(progress) * duration, detour.time, duration);
        let signed_weight = self.sign_of_detour(left_at) * weight;
        // In this order the large terms cancel first, so the value does not jump however far the goal is.
        from_fn(|part| (point[part] - left_at[part] * weight) + start[part] * signed_weight)
    }

    fn oscillation(self, progress: f64, eased: f64, block: usize) -> Block {
        let Some(oscillation) = self.course.oscillation else { return Block::default() };
        let (streams, time) = (cast(self.slot(BASIS, block)), progress * self.course.duration);
        let shares = with_simd!(Level::baseline(), simd => oscillation.at(simd, streams, time).lanes());
        let amplitude = self.slot(POINTS + 1, block);
        let offset: Block = from_fn(|part| amplitude[part] * (shares[part] * fade(progress, eased, self.course.taper)));
        if self.course.space.kind == Type::Quaternion {
            quaternion::with_axis_part([offset[0], offset[1], offset[2]])
        } else {
            offset
        }
    }

    /// One block of the value, and of the offset that it is for an additive tween. That of a shake may be negative or a
    /// fraction where its type's values cannot.
    #[inline(never)]
    pub fn sample(self, cycle: Cycle, progress: f64, weights: Weights, block: usize) -> Sampled {
        let (course, along) = (self.course, cycle.along(weights.eased));
        if (along == 0.0 || along == 1.0)
            && let Some(raw) = self.exact_stop(cycle, progress, along, block)
        {
            return Sampled::Value(raw);
        }
        let point = self.point_block(cycle, progress, weights, block);
        match course.geometry {
            Geometry::Oscillation => Sampled::Offset(point),
            _ => Sampled::Value(course.space.value(block, point, cast(self.slot(BASIS, block)))),
        }
    }

    /// The ends are given back bit for bit, which a way through their space and back would not do.
    #[inline(never)]
    fn exact_stop(self, cycle: Cycle, progress: f64, along: f64, block: usize) -> Option<Raw> {
        let is_on_course = (!cycle.has_detour || progress == 0.0 || progress == 1.0) && cycle.increments == 0.0;
        let index = if along == 0.0 { 0 } else { self.course.last_stop() };
        (is_on_course && !self.course.oscillates()).then(|| self.course.stop(self.blocks, index).0[block])
    }

    /// One block of the latest answer of its path function, if it has one.
    pub fn answer(self, block: usize) -> Option<Raw> {
        self.course.has_answer.then(|| cast(self.slot(ANSWER, block)))
    }

    #[inline(never)]
    pub fn value(self, cycle: Cycle, progress: f64, weights: Weights) -> Value {
        let kind = self.format().kind();
        Value::from_blocks(
            (0..self.format().width()).map(|block| self.sample(cycle, progress, weights, block).raw(kind)),
        )
    }

    /// The point at a share of the iteration, in double precision.
    #[inline(never)]
    pub fn point(self, cycle: Cycle, share: f64) -> Numbers {
        let (progress, mut point) = (cycle.mirror(share), Numbers::default());
        let weights = self.weights(cycle, progress);
        for (block, part) in point[..self.format().width()].iter_mut().enumerate() {
            *part = self.point_block(cycle, progress, weights, block);
        }
        point
    }

    /// The eased progress at a share of the iteration, on the course and not on any detour.
    pub fn eased_on_course(self, cycle: Cycle, share: f64) -> f64 {
        self.weights(Cycle { has_detour: false, ..cycle }, cycle.mirror(share)).eased
    }

    /// How fast the point changes per unit of the tween's own time: in the target's units, or else in its space.
    pub fn rate_of_change(self, cycle: Cycle, share: f64, in_targets_units: bool) -> Numbers {
        let (course, duration) = (self.course, self.course.duration);
        if duration == 0.0 {
            return Numbers::default();
        }
        // This is a one-sided difference of the second order, since what lies behind may be another course.
        let gap = match course.easing {
            Easing::Curve(_) => 1e-4,
            Easing::Spring(spring, _) => (1e-6 * spring.settling_time() / duration).min(1e-2),
            Easing::Inertia(_) => 1e-6,
        };
        let gap = if share + 2.0 * gap < 1.0 { gap } else { -gap };
        let [here, near, far] = [0.0, 1.0, 2.0].map(|gaps| {
            let mut point = self.point(cycle, share + gaps * gap);
            point[0] = if in_targets_units { course.space.components(point[0]) } else { point[0] };
            point
        });
        let slope = |here: f64, near: f64, far: f64| (4.0 * (near - here) - (far - here)) / (2.0 * gap * duration);
        from_fn(|block| from_fn(|i| slope(here[block][i], near[block][i], far[block][i])))
    }

    /// The unit tangent of the path at a share of the iteration.
    pub fn direction(self, cycle: Cycle, share: f64) -> Numbers {
        self.path().tangent(self.parameter(cycle.along(self.eased_on_course(cycle, share))))
    }
}

#[inline(always)]
pub fn between<R: Real>(start: R, end: R, along: R) -> R {
    start + (end - start) * along
}

/// It is 1 when the detour began, and 0 at both ends of the iteration.
#[inline(always)]
pub fn weight_of_detour<R: Real>(time: R, since: R, duration: R) -> R {
    let is_before = time.below(since);
    let weight = R::select(is_before, time, duration - time) / R::select(is_before, since, duration - since);
    R::select(is_before | time.below(duration), weight, time.constant(0.0))
}

/// What is left of an oscillation's amplitude.
#[inline(always)]
pub fn fade<R: Real>(progress: R, eased: R, taper: R) -> R {
    let one = eased.constant(1.0);
    (one - eased) * smooth_step(((one - progress) * taper).clamped())
}

/// How fast a function of a point changes while that moves at a velocity.
fn slope(point: Block, velocity: Block, function: impl Fn(Block) -> Block) -> Block {
    let size = |block: Block| block.iter().fold(0.0, |most, part| part.abs().max(most));
    let time = 1e-6 * size(point).max(1.0) / size(velocity).max(1e-200);
    let [here, there] = [point, from_fn(|part| point[part] + velocity[part] * time)].map(function);
    from_fn(|part| (there[part] - here[part]) / time)
}

#[derive(Clone, Copy)]
pub enum Sampled {
    Value(Raw),
    Offset(Block),
}

impl Sampled {
    pub fn raw(self, kind: Type) -> Raw {
        match self {
            Self::Value(raw) => raw,
            Self::Offset(offset) => kind.encode(offset),
        }
    }

    pub fn offset(self, kind: Type) -> Block {
        match self {
            Self::Value(raw) => kind.decode(raw),
            Self::Offset(offset) => offset,
        }
    }
}
