//! The few numbers that a row needs of a straight course, for one iteration.
//!
//! A course and its blocks are spread over many cache lines, and sampling them takes many decisions. Those are taken
//! once, when the row is made, and what is left is kept densely here. The formulas are the sampler's own.

use std::ops::Range;

use bytemuck::cast;
use fearless_simd::Simd;

use super::course::*;
use super::sample::{between, on_detour, on_spring_detour, oscillating, weight_of_detour};
use super::{Weighing, Weights};
use crate::math::curve::{Bezier, Curve, Formula};
use crate::math::oscillation::Oscillation;
use crate::math::real::FourDoubles;
use crate::math::spring::Response;
use crate::math::value::{Block, Raw, Space, Type};
use crate::store::{Fit, Grown, Heap, List};

#[derive(Clone, Copy, Default, PartialEq)]
enum Shape {
    /// The course has waypoints, an arc or several blocks, and its row goes to the sampler.
    #[default]
    Other,
    Straight,
    Detour,
    SpringDetour,
    Shake,
    Punch,
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Line {
    ends: [Block; 2],
    /// It is the first value of a 32-bit integer.
    origin: [u64; 2],
    space: Space,
    count: u8,
    shape: Shape,
    swaps_ends: bool,
    is_mirrored: bool,
}

/// What only a detour or an oscillation needs.
#[derive(Clone, Copy, Default)]
struct Addition {
    /// They are a detour's start and its point on the course or its velocity, or else a shake's streams.
    blocks: [Block; 2],
    /// It is the time when a detour began, or an oscillation's frequency.
    number: f64,
    duration: f64,
}

#[derive(Clone, Copy, Default)]
enum OwnEase {
    #[default]
    Other,
    Bezier(Bezier),
    /// The numbers are the tween's duration, and the time at which the response sets off.
    Spring(Response<f64>, f64, f64),
}

/// Each list is indexed by course.
pub(super) struct LineTable {
    lines: List<Line>,
    additions: List<Addition>,
    eases: List<OwnEase>,
}

/// A view of the table, small enough to stay in registers.
#[derive(Clone, Copy)]
pub struct Lines<'a> {
    lines: &'a [Line],
    table: &'a LineTable,
}

impl LineTable {
    pub(super) fn new(heap: Heap) -> Self {
        Self { lines: List::new(heap), additions: List::new(heap), eases: List::new(heap) }
    }

    pub(super) fn fit(&mut self, id_bound: usize, fit: Fit) -> Grown {
        self.lines.cover(id_bound, fit)?;
        self.additions.cover(id_bound, fit)?;
        self.eases.cover(id_bound, fit)
    }

    #[inline]
    pub(super) fn view(&self) -> Lines<'_> {
        Lines { lines: &self.lines, table: self }
    }

    /// For a course that has been plotted, and has its row's cycle.
    pub(super) fn set(&mut self, id: CourseId, course: &Course, blocks: &[Block]) {
        let (format, cycle, duration) = (course.dimensions.format, course.row_cycle, course.duration);
        let (detour, is_turned) = (course.detour.filter(|_| cycle.has_detour), cycle.is_mirrored || cycle.swaps_ends);
        self.eases[id.index()] = match (course.easing, detour) {
            (Easing::Curve(Curve::Bezier(bezier)), _) if course.ease_function.is_none() => OwnEase::Bezier(bezier),
            (Easing::Spring(_, [whole, _]), None) => OwnEase::Spring(whole, duration, 0.0),
            (Easing::Spring(_, [_, on_detour]), Some(detour)) if !is_turned => {
                OwnEase::Spring(on_detour, duration, detour.time)
            }
            _ => OwnEase::Other,
        };
        let is_simple = format.width() == 1 && !matches!(format.kind(), Type::I64 | Type::Quaternion);
        let addition =
            |slots: [usize; 2], number| Addition { blocks: slots.map(|slot| blocks[slot]), number, duration };
        let (shape, addition) = match (course.oscillation, detour) {
            _ if !is_simple
                || course.geometry == Geometry::Path
                || course.path_function.is_some()
                || cycle.increments > 0.0 =>
            {
                Default::default()
            }
            (Some(Oscillation { frequency, seed }), _) => {
                (if seed.is_some() { Shape::Shake } else { Shape::Punch }, addition([BASIS; 2], frequency))
            }
            (None, None) => (Shape::Straight, Addition::default()),
            (None, Some(detour)) if course.spring().is_none() => {
                (Shape::Detour, addition([DETOUR_START, DETOUR_ON_COURSE], detour.time))
            }
            (None, Some(detour)) if !is_turned => {
                (Shape::SpringDetour, addition([DETOUR_START, VELOCITY], detour.time))
            }
            (None, Some(_)) => Default::default(),
        };
        let (ends, [origin, _]) = ([blocks[POINTS], blocks[POINTS + 1]], cast::<_, [[u64; 2]; 2]>(blocks[BASIS]));
        let Cycle { swaps_ends, is_mirrored, .. } = cycle;
        self.lines[id.index()] =
            Line { ends, origin, space: course.space, count: format.count() as u8, shape, swaps_ends, is_mirrored };
        self.additions[id.index()] = addition;
    }
}

impl<'a> Lines<'a> {
    #[inline]
    pub fn get(self, id: CourseId) -> &'a Line {
        &self.lines[id.index()]
    }

    /// As [`Sampler::weighing`](super::Sampler::weighing), if that can be told from here.
    #[inline(always)]
    pub fn weighing(self, id: CourseId, progress: f64) -> Option<Weighing<'a>> {
        match &self.table.eases[id.index()] {
            OwnEase::Bezier(bezier) => Some(Weighing::Curve(Formula::Bezier(*bezier, progress))),
            OwnEase::Spring(response, duration, since) if is_under_way(progress, *duration, *since) => {
                Some(Weighing::Spring(response, progress * duration - since))
            }
            _ => None,
        }
    }

    /// A row's point, unless it takes the sampler, as the exact ends do. That of an oscillation is its offset.
    #[inline(always)]
    pub fn point<S: Simd>(
        self,
        simd: S,
        id: CourseId,
        line: &Line,
        progress: f64,
        weights: Weights,
    ) -> Option<FourDoubles<S>> {
        let cycle = Cycle { swaps_ends: line.swaps_ends, is_mirrored: line.is_mirrored, ..Cycle::default() };
        let along = cycle.along(weights.eased);
        let is_inside = along * (1.0 - along) != 0.0;
        if line.shape == Shape::Straight {
            return is_inside.then_some(between(simd, &line.ends, along));
        }
        let Addition { blocks, number, duration } = &self.table.additions[id.index()];
        match line.shape {
            Shape::Detour if is_inside => {
                let weight = weight_of_detour(cycle.mirror(progress) * duration, *number, *duration);
                Some(on_detour(simd, between(simd, &line.ends, along), blocks, weight, 1.0))
            }
            Shape::SpringDetour if is_under_way(progress, *duration, *number) => {
                Some(on_spring_detour(simd, between(simd, &line.ends, 1.0), blocks, weights, 1.0))
            }
            Shape::Shake | Shape::Punch => {
                let oscillation = Oscillation { frequency: *number, seed: (line.shape == Shape::Shake).then_some(0) };
                let shares = oscillation.at(simd, cast(blocks[0]), progress * duration);
                Some(oscillating(FourDoubles::new(simd, line.ends[1]), shares, progress, weights.eased))
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn is_under_way(progress: f64, duration: f64, since: f64) -> bool {
    progress < 1.0 && progress * duration > since
}

impl Line {
    #[inline(always)]
    pub fn parts(&self) -> Range<usize> {
        0..self.count.into()
    }

    #[inline(always)]
    pub fn oscillates(&self) -> bool {
        matches!(self.shape, Shape::Shake | Shape::Punch)
    }

    #[inline(always)]
    pub fn space(&self) -> Space {
        self.space
    }

    /// `kind` is its type, as a constant where the caller has one. See [`Space::value_with`].
    #[inline(always)]
    pub fn value(&self, kind: Type, point: Block, encoded: &[f32; 4]) -> Raw {
        Space { kind, ..self.space }.value_with(0, point, || cast([self.origin, [0; 2]]), encoded)
    }
}
