//! A course's value at one moment: time gives weights, the weights pick a point, and that stands for a value.
//!
//! Rows compute the weights of many courses at once, and queries one at a time. Both share everything after that.

use std::array::from_fn;

use bytemuck::cast;
use fearless_simd::{Level, Simd};

use super::course::*;
use crate::math::curve::{Formula, Segment, table};
use crate::math::path::Path;
use crate::math::real::{FourDoubles, Real, with_simd};
use crate::math::spring::Response;
use crate::math::value::{Block, Format, Numbers, Raw, Type, Value, quaternion};
use crate::store::Pool;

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

/// What is left to compute of a course's weights.
pub enum Weighing<'a> {
    Curve(Formula),
    /// The spring is wanted at this time.
    Spring(&'a Response<f64>, f64),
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
        [0, self.course.dimensions.legs()].map(|index| self.course.stop(self.blocks, index))
    }

    #[inline(always)]
    fn slot(self, slot: usize, block: usize) -> Block {
        self.blocks[slot * self.format().width() + block]
    }

    #[inline(always)]
    pub(super) fn path(self) -> Path<'a> {
        let Dimensions { format, joint, points, .. } = self.course.dimensions;
        let (blocks, spherical) = (&self.blocks[POINTS * format.width()..], format.kind() == Type::Quaternion);
        Path { blocks, width: format.width(), legs: points as usize - 1, joint, spherical }
    }

    pub fn length(self) -> f64 {
        self.path().distances().last().unwrap_or(0.0)
    }

    /// How long a spring has been on its detour, if it is on one.
    #[inline(always)]
    fn time_on_spring_detour(self, cycle: Cycle, progress: f64) -> Option<f64> {
        let detour = self.course.detour.as_ref().filter(|_| cycle.has_detour)?;
        let (share, is_spring) = (cycle.mirror(progress), matches!(self.course.easing, Easing::Spring(..)));
        let time = share * self.course.duration;
        (is_spring && 0.0 < share && share < 1.0 && time >= detour.time * (1.0 - 1e-12)).then_some(time - detour.time)
    }

    #[inline(always)]
    pub fn weighing(self, cycle: Cycle, progress: f64) -> Weighing<'a> {
        match &self.course.easing {
            Easing::Spring(_, [whole, on_detour]) => match self.time_on_spring_detour(cycle, progress) {
                Some(time) => Weighing::Spring(on_detour, time),
                None => Weighing::Spring(whole, progress * self.course.duration),
            },
            Easing::Curve(curve) => {
                let tables = || self.tables.expect("weights are asked of a stored course");
                Weighing::Curve(curve.formula(progress, |&table| table::look_up(&tables()[table], progress)))
            }
        }
    }

    /// The latest answer of its ease function, if it has one.
    #[inline(always)]
    pub fn answered_ease(self) -> Option<f64> {
        self.course.ease_function().map(|_| self.course.answered_ease)
    }

    /// They are in double precision.
    #[inline(never)]
    pub fn weights(self, cycle: Cycle, progress: f64) -> Weights {
        match (self.answered_ease(), self.weighing(cycle, progress)) {
            (Some(eased), _) => Weights::eased(eased),
            (None, Weighing::Curve(formula)) => Weights::eased(formula.evaluate()),
            (None, Weighing::Spring(response, time)) => {
                let [held, carried] = response.at(time);
                Weights { eased: 1.0 - held, carried }
            }
        }
    }

    /// They have the bits that the tween's row gives.
    pub fn weights_as_a_row(self, cycle: Cycle, progress: f64) -> Weights {
        match self.course.standard_ease().filter(|_| self.course.eases_in_single_precision()) {
            Some(ease) => Weights::eased(ease.at(ease.default_parameters(), progress as f32).into()),
            None => self.weights(cycle, progress),
        }
    }

    /// Leads from a share of the way to the path's own parameter.
    #[inline(always)]
    fn parameter(self, along: f64) -> f64 {
        let dimensions = self.course.dimensions;
        if !dimensions.even_speed || dimensions.points == 2 {
            return along;
        }
        self.path().by_distance(self.blocks[dimensions.ruler()].as_flattened(), along)
    }

    /// One block of the point that the tween would be at with no detour.
    #[inline(always)]
    pub(super) fn on_course<S: Simd>(self, simd: S, cycle: Cycle, along: f64, block: usize) -> Block {
        let (start, end) = (self.slot(POINTS, block), self.slot(POINTS + 1, block));
        let point = match self.course.geometry {
            Geometry::Line | Geometry::Oscillation => between(simd, &[start, end], along).lanes(),
            Geometry::Arc => quaternion::slerp(simd, [start, end], self.slot(BASIS, 0)[0], along),
            Geometry::Path => self.path().block_at(simd, block, self.parameter(along)),
        };
        if cycle.increments > 0.0 { self.path().repeat_whole_way(block, point, cycle.increments) } else { point }
    }

    #[inline(always)]
    fn point_block<S: Simd>(self, simd: S, cycle: Cycle, progress: f64, weights: Weights, block: usize) -> Block {
        if self.course.geometry == Geometry::Oscillation {
            return self.oscillation(simd, progress, weights.eased, block);
        }
        let is_springing = self.time_on_spring_detour(cycle, progress).is_some();
        let along = if is_springing { cycle.along(cycle.mirror(1.0)) } else { cycle.along(weights.eased) };
        let point = self.on_course(simd, cycle, along, block);
        let Some(detour) = self.course.detour.as_ref().filter(|_| cycle.has_detour) else { return point };

        // Of a rotation's two quaternions, the one that is nearer to where it is going is taken.
        let start = self.slot(DETOUR_START, block);
        let sign =
            |to| if self.course.space.kind == Type::Quaternion { quaternion::dot(start, to).signum() } else { 1.0 };
        if is_springing {
            return on_spring_detour(
                simd,
                FourDoubles::new(simd, point),
                &[start, self.slot(VELOCITY, block)],
                weights,
                sign(point),
            )
            .lanes();
        }
        let (duration, left_at) = (self.course.duration, self.slot(DETOUR_ON_COURSE, block));
        let weight = weight_of_detour(cycle.mirror(progress) * duration, detour.time, duration);
        on_detour(simd, FourDoubles::new(simd, point), &[start, left_at], weight, sign(left_at)).lanes()
    }

    #[inline(always)]
    fn oscillation<S: Simd>(self, simd: S, progress: f64, eased: f64, block: usize) -> Block {
        let Some(oscillation) = self.course.oscillation else { return Block::default() };
        let shares = oscillation.at(simd, cast(self.slot(BASIS, block)), progress * self.course.duration);
        let offset = oscillating(FourDoubles::new(simd, self.slot(POINTS + 1, block)), shares, progress, eased).lanes();
        if self.course.space.kind == Type::Quaternion {
            quaternion::with_axis_part([offset[0], offset[1], offset[2]])
        } else {
            offset
        }
    }

    /// One block of the value, and of the offset that it is for an additive tween. That of a shake may be negative or a
    /// fraction where its type's values cannot.
    #[inline(always)]
    pub fn block<S: Simd>(self, simd: S, cycle: Cycle, progress: f64, weights: Weights, block: usize) -> Sampled {
        let (course, along) = (self.course, cycle.along(weights.eased));
        if (along == 0.0 || along == 1.0)
            && let Some(raw) = self.exact_stop(cycle, progress, along, block)
        {
            return Sampled::Value(raw);
        }
        let point = self.point_block(simd, cycle, progress, weights, block);
        match course.geometry {
            Geometry::Oscillation => Sampled::Offset(point),
            _ => Sampled::Value(course.space.value(simd, block, point, || cast(self.slot(BASIS, block)))),
        }
    }

    /// The ends are given back bit for bit, which a way through their space and back would not do.
    #[inline(never)]
    fn exact_stop(self, cycle: Cycle, progress: f64, along: f64, block: usize) -> Option<Raw> {
        let is_on_course = (!cycle.has_detour || progress == 0.0 || progress == 1.0) && cycle.increments == 0.0;
        let index = if along == 0.0 { 0 } else { self.course.dimensions.legs() };
        (is_on_course && !self.course.oscillates()).then(|| self.course.stop(self.blocks, index).0[block])
    }

    /// One block of the latest answer of its path function, if it has one.
    #[inline(always)]
    pub fn answer(self, block: usize) -> Option<Raw> {
        self.course.has_answer.then(|| cast(self.slot(ANSWER, block)))
    }

    #[inline(never)]
    pub fn sample(self, cycle: Cycle, progress: f64, weights: Weights, block: usize) -> Sampled {
        with_simd!(Level::baseline(), simd => self.block(simd, cycle, progress, weights, block))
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
            *part = with_simd!(Level::baseline(), simd => self.point_block(simd, cycle, progress, weights, block));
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
        let gap = course.spring().map_or(1e-4, |spring| 1e-6 * spring.settling_time() / duration);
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
pub(super) fn between<S: Simd>(simd: S, [start, end]: &[Block; 2], along: f64) -> FourDoubles<S> {
    let (start, end) = (FourDoubles::new(simd, *start), FourDoubles::new(simd, *end));
    start + (end - start) * start.constant(along)
}

/// It is 1 when the detour began, and 0 at both ends of the iteration.
#[inline(always)]
pub(super) fn weight_of_detour(time: f64, since: f64, duration: f64) -> f64 {
    match time < since {
        true => time / since,
        false if time < duration => (duration - time) / (duration - since),
        false => 0.0,
    }
}

#[inline(always)]
pub(super) fn on_detour<S: Simd>(
    simd: S,
    point: FourDoubles<S>,
    [start, left_at]: &[Block; 2],
    weight: f64,
    sign: f64,
) -> FourDoubles<S> {
    let (start, left_at) = (FourDoubles::new(simd, *start), FourDoubles::new(simd, *left_at));
    // In this order the large terms cancel first, so the value does not jump however far the goal is.
    (point - left_at * point.constant(weight)) + start * point.constant(sign * weight)
}

#[inline(always)]
pub(super) fn on_spring_detour<S: Simd>(
    simd: S,
    goal: FourDoubles<S>,
    [start, velocity]: &[Block; 2],
    weights: Weights,
    sign: f64,
) -> FourDoubles<S> {
    let (start, velocity) = (FourDoubles::new(simd, *start), FourDoubles::new(simd, *velocity));
    let left = start * goal.constant(1.0 - weights.eased) + velocity * goal.constant(weights.carried);
    goal * goal.constant(weights.eased) + goal.constant(sign) * left
}

#[inline(always)]
pub(super) fn oscillating<R: Real>(amplitude: R, shares: R, progress: f64, eased: f64) -> R {
    amplitude * (shares * shares.constant(if progress < 1.0 { 1.0 - eased } else { 0.0 }))
}

#[derive(Clone, Copy)]
pub enum Sampled {
    Value(Raw),
    Offset(Block),
}

impl Sampled {
    #[inline(always)]
    pub fn raw(self, kind: Type) -> Raw {
        match self {
            Self::Value(raw) => raw,
            Self::Offset(offset) => encode_apart(kind, offset),
        }
    }

    #[inline(always)]
    pub fn offset(self, kind: Type) -> Block {
        match self {
            Self::Value(raw) => kind.decode(raw),
            Self::Offset(offset) => offset,
        }
    }
}

/// Only queries want a shake as a value, so this stays out of the rows' loop.
#[inline(never)]
fn encode_apart(kind: Type, offset: Block) -> Raw {
    kind.encode(offset)
}
