//! Works out, once a tween has its reading, all that sampling it will need.

use bytemuck::cast;

use super::course::*;
use super::{Cycle, Sampler};
use crate::math::path::distance;
use crate::math::spring::{Response, Spring};
use crate::math::value::{Block, ColorMode, Numbers, Space, Turn, Type, quaternion};
use crate::tree::Kind;

/// It changes only what is marked as plotted, so a query may use it on a tween that has not begun.
pub(super) fn plot(course: &mut Course, blocks: &mut [Block], duration: f64) {
    let (dimensions, kind) = (course.dimensions, course.dimensions.format.kind());
    course.duration = duration;
    course.space = Space {
        kind,
        turn: if course.is_additive || course.is_inertia() || dimensions.kind == Kind::By {
            Turn::Unwrapped
        } else {
            course.turn
        },
        color: if course.is_additive {
            ColorMode::default()
        } else {
            course.color.for_components(dimensions.format.count())
        },
        ..Space::default()
    };
    plot_points(course, blocks);
    course.legs = count_legs(course, blocks) as u32;
    let [basis, start, end] = [BASIS, POINTS, POINTS + 1].map(|slot| dimensions.slot(slot));
    course.geometry = if let Some(oscillation) = course.oscillation {
        blocks[basis].iter_mut().enumerate().for_each(|(block, streams)| *streams = cast(oscillation.streams(block)));
        Geometry::Oscillation
    } else if course.is_inertia() {
        Geometry::Glide
    } else if !dimensions.is_straight() {
        Geometry::Path
    } else if kind == Type::Quaternion {
        blocks[basis.start] = [quaternion::arc(blocks[start.start], blocks[end.start]); 4];
        Geometry::Arc
    } else {
        Geometry::Line
    };

    let (plotted, ruler) = blocks[..dimensions.blocks()].split_at_mut(dimensions.ruler().start);
    if !ruler.is_empty() {
        let path = Sampler::new(course, plotted, None).path();
        ruler.as_flattened_mut().iter_mut().zip(path.distances()).for_each(|(mark, distance)| *mark = distance);
    }
    if let Easing::Spring(spring, _) = course.easing {
        course.easing = Easing::Spring(spring, responses(Sampler::new(course, blocks, None), spring));
    }
    if let Some(Detour { iteration, style, eased, .. }) = course.detour {
        let cycle = Cycle::new(style, iteration, None);
        for (block, place) in dimensions.slot(DETOUR_ON_COURSE).enumerate() {
            blocks[place] = Sampler::new(course, blocks, None).on_course(cycle, cycle.along(eased), block);
        }
    }
}

/// A spring's responses from the start of its iteration, and from that of its detour.
fn responses(sampler: Sampler, spring: Spring) -> [Response<f64>; 2] {
    let (course, stops) = (sampler.course(), spring.limits.stops_at_goal);
    let first = spring.response(if stops { course.duration.min(spring.duration_from_rest()) } else { course.duration });
    let Some(detour) = course.detour else { return [first; 2] };
    let room = course.duration - detour.time;
    match stops.then(|| sampler.spring_duration(spring)).filter(|&length| length <= room * (1.0 + 1e-9)) {
        // Taking out what is left at the end would pull back a component that has stopped at its goal.
        Some(length) => [first, Response { length, ..spring.free_response() }],
        None => [first, spring.response(room)],
    }
}

/// Turns the values that the tween passes into points in its space.
fn plot_points(course: &mut Course, blocks: &mut [Block]) {
    let (dimensions, first, mut previous) = (course.dimensions, course.stop(blocks, 0), Numbers::default());
    dimensions.store(blocks, BASIS, &first);
    // A retargeted angle takes its way round from where it was then.
    let turns_from_detour =
        course.detour.is_some() && dimensions.is_straight() && course.space.kind != Type::Quaternion;
    for index in 0..dimensions.points as usize + usize::from(dimensions.is_closed) {
        let stop = course.stop(blocks, index % dimensions.points as usize);
        for (block, place) in dimensions.slot(POINTS + index).enumerate() {
            let space = &mut course.space;
            let from = if turns_from_detour { blocks[dimensions.slot(DETOUR_START)][block] } else { previous[block] };
            let point = space.reach((index > 0).then_some(from), space.point(stop.0[block], first.0[block]), block);
            (blocks[place], previous[block]) = (point, point);
        }
    }
}

/// A closed path whose end is as good as its start needs no leg between the two.
fn count_legs(course: &Course, blocks: &mut [Block]) -> usize {
    let (dimensions, legs) = (course.dimensions, course.dimensions.legs());
    let point = |index| cast(dimensions.load(blocks, POINTS + index).0);
    let span = |leg| distance(&point(leg), &point(leg + 1));
    if !dimensions.is_closed || span(legs) > 1e-3 * span(legs - 1) {
        return legs + usize::from(dimensions.is_closed);
    }
    blocks.copy_within(dimensions.slot(POINTS + legs + 1), dimensions.slot(POINTS + legs).start);
    legs
}
