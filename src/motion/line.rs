//! A course as a weighted sum of a few terms, which is how rows compute it side by side.
//!
//! Sampling a course takes many decisions. Here they are taken once, for as long a stretch of progress as they hold.

use bytemuck::cast;

use super::course::*;
use super::{Sampler, Weighing};
use crate::math::oscillation::Oscillation;
use crate::math::path::Joint;
use crate::math::value::{Block, Format, Raw, Space, Type, floats_of_raw};

/// What a line's terms are, and how they are weighted.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Shape {
    /// The start, and the way to the end.
    #[default]
    Straight,
    /// The start and the end of a vector of more than four floats, as floats.
    Wide,
    /// As `Straight`, and then what earlier iterations have added.
    Incremental,
    /// As `Straight`, and then where the course and the tween were when the detour began.
    Detour,
    /// Zero, the goal, and the point and the velocity with which the spring set off.
    SpringDetour {
        stops_at_goal: bool,
    },
    /// Those that [`Inertia::at`](crate::math::inertia::Inertia::at) takes.
    Glide,
    /// Zero, and two quaternions.
    Arc,
    /// Those of one leg, which [`Sampler::leg`] gives.
    Path {
        joint: Joint,
        even_speed: bool,
    },
    /// The streams of noise, and the amplitude.
    Shake,
    Punch,
}

/// What becomes of a line's point.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Outcome {
    Value(Space),
    /// The value is the offset of an additive tween.
    Offset(Space),
    /// The point is how far along a wide vector is. Its many components are mixed side by side afterwards.
    Along(Format),
    /// The point is an offset as it is.
    #[default]
    Oscillation,
}

pub struct Line {
    pub weighing: Weighing,
    /// Its weights are computed in single precision.
    pub is_single: bool,
    pub shape: Shape,
    pub terms: [Block; 4],
    pub cycle: Cycle,
    pub duration: f64,
    /// It is the arc between two quaternions, the number of a path's legs, or an oscillation's taper.
    pub extent: f64,
    /// It is the time when a detour began, or an oscillation's frequency.
    pub timing: f64,
    pub outcome: Outcome,
    pub count: usize,
    /// It is the first value, from which integers are counted.
    pub origin: Raw,
}

/// Adding it changes no number, not even the sign of a zero.
const NOTHING: Block = [-0.0; 4];

impl Line {
    /// The line of one block of a course that has a row, unless it has a rare combination of features.
    pub fn of(sampler: Sampler, progress: f64, block: usize) -> Option<Self> {
        let (course, cycle, format) = (sampler.course(), sampler.row_cycle(), sampler.format());
        let (weighing, slot) = (sampler.weighing(cycle, progress), |slot| sampler.slot(slot, block));
        let (start, end, detour) = (slot(POINTS), slot(POINTS + 1), course.detour.filter(|_| cycle.has_detour));
        let (way, is_rotation) =
            (std::array::from_fn(|part| end[part] - start[part]), format.kind() == Type::Quaternion);
        let mut line = Self {
            weighing,
            is_single: course.is_single(),
            shape: Shape::Straight,
            terms: [start, way, NOTHING, NOTHING],
            cycle,
            duration: course.duration,
            extent: 0.0,
            timing: detour.map_or(0.0, |detour| detour.time),
            outcome: if course.is_additive { Outcome::Offset(course.space) } else { Outcome::Value(course.space) },
            count: format.count(),
            origin: cast(slot(BASIS)),
        };
        let is_on_course = detour.is_none() && cycle.increments == 0.0;
        let is_wide_vector = format.width() > 1 && format.kind() == Type::F32;
        match (course.geometry, course.oscillation) {
            _ if course.path_function.is_some() || (format.width() > 1 && course.space.wrapped != 0) => return None,
            (_, Some(Oscillation { frequency, seed })) if !is_rotation => {
                line.shape = if seed.is_some() { Shape::Shake } else { Shape::Punch };
                (line.terms[0], line.terms[1]) = (slot(BASIS), end);
                (line.timing, line.extent, line.outcome) = (frequency, course.taper, Outcome::Oscillation);
            }
            (_, Some(_)) => return None,
            _ if matches!(weighing, Weighing::Spring { is_on_detour: true, .. }) => {
                let [goal, start, velocity] = sampler.spring_detour(cycle, block);
                let stops_at_goal = course.spring().is_some_and(|spring| spring.limits.stops_at_goal);
                (line.shape, line.terms) = (Shape::SpringDetour { stops_at_goal }, [NOTHING, goal, start, velocity]);
            }
            (Geometry::Line, _) if is_on_course && is_wide_vector && !course.is_additive => {
                let floats = sampler.ends().map(|end| end.0.map(floats_of_raw));
                (line.shape, line.terms, line.outcome, line.count) =
                    (Shape::Wide, cast(floats), Outcome::Along(format), 1);
            }
            (Geometry::Line, _) if is_on_course => {}
            (Geometry::Line, _) if detour.is_none() => {
                (line.shape, line.terms[2]) = (Shape::Incremental, way.map(|part| cycle.increments * part));
            }
            (Geometry::Line, _) if cycle.increments == 0.0 => {
                (line.shape, line.terms) = (Shape::Detour, [start, way, slot(DETOUR_ON_COURSE), slot(DETOUR_START)]);
            }
            (Geometry::Glide, _) if is_on_course => {
                (line.shape, line.terms) = (Shape::Glide, sampler.glide_terms(block))
            }
            (Geometry::Arc, _) if is_on_course => {
                (line.shape, line.terms, line.extent) = (Shape::Arc, [NOTHING, start, end, NOTHING], slot(BASIS)[0]);
            }
            (Geometry::Path, _)
                if is_on_course && course.legs > 1 && !(is_rotation && course.dimensions.joint == Joint::Linear) =>
            {
                let Dimensions { joint, even_speed, .. } = course.dimensions;
                (line.shape, line.terms) = (Shape::Path { joint, even_speed }, sampler.leg(0, block));
                line.extent = course.legs.into();
            }
            _ => return None,
        }
        Some(line)
    }
}
