//! From the weights of a bundle's courses to their points.

use bytemuck::cast;
use fearless_simd::Simd;

use super::bundle::Lines;
use super::class::Class;
use super::quad::{Column, GROUP, Quad, Quads};
use super::weigh::Weights;
use crate::math::inertia::Inertia;
use crate::math::oscillation::{Noise, half_cycles};
use crate::math::path::{Joint, leg_at};
use crate::math::real::{Doubles, Real};
use crate::math::spring::{Response, short_of_goal};
use crate::math::value::quaternion;
use crate::motion::{Courses, Shape, fade, weight_of_detour};
use crate::store::set_bits;

/// Fills a column of `points` for each component. Returns the lanes that are at an end, which has to be exact and so
/// takes the sampler. `live` are the lanes in use.
#[inline(always)]
pub fn mix<S: Simd>(
    quads: Quads<S>,
    class: &Class,
    (lines, live): (&mut Lines, u16),
    weights: &Weights,
    courses: &Courses,
    points: &mut [Column; 4],
) -> u64 {
    let (points, mut at_an_end) = (&mut points[..class.count.min(4).into()], 0);
    // A closure would not inherit the caller's instruction set unless inlined, so this is a macro.
    macro_rules! for_each {
        (|$quad:ident, $along:pat_param| $action:expr) => {
            for $quad in quads {
                let eased = $quad.load(&weights.eased);
                let (rest, one) = (eased.constant(1.0) - eased, eased.constant(1.0));
                at_an_end |= $quad.lanes_where(eased.equals(one) | rest.equals(one));
                let $along = if class.swaps_ends { rest } else { eased };
                $action;
            }
        };
    }
    match class.shape {
        Shape::Straight => for_each!(|quad, along| sum(quad, lines, [along], points)),
        Shape::Incremental => for_each!(|quad, along| sum(quad, lines, [along, along.constant(1.0)], points)),
        Shape::Detour => for_each!(|quad, along| {
            let (progress, duration) = (quad.load(&weights.progress), quad.load(&lines.duration));
            let share = if class.is_mirrored { progress.constant(1.0) - progress } else { progress };
            let weight = weight_of_detour(share * duration, quad.load(&lines.timing), duration);
            sum(quad, lines, [along, weight * weight.constant(-1.0), weight], points)
        }),
        Shape::SpringDetour { stops_at_goal } => for_each!(|quad, _| {
            let (eased, [_, goals, starts, _]) = (quad.load(&weights.eased), &lines.terms);
            sum(quad, lines, [eased, eased.constant(1.0) - eased, quad.load(&weights.carried)], points);
            for (part, column) in points.iter_mut().enumerate().take(if stops_at_goal { 4 } else { 0 }) {
                quad.store(column, short_of_goal(quad.load(column), quad.load(&starts[part]), quad.load(&goals[part])));
            }
        }),
        Shape::Glide => for_each!(|quad, along| glide(quad, lines, along, points)),
        Shape::Arc => for_each!(|quad, along| {
            sum(quad, lines, quaternion::weights_on_arc(quad.load(&lines.extent), along), points)
        }),
        Shape::Path { joint, even_speed } => {
            let (mut shares, mut moved) = ([0.0; GROUP], 0);
            for_each!(|quad, along| quad.store(&mut shares, along));
            for lane in set_bits(if even_speed { live.into() } else { 0 }) {
                shares[lane] = courses.sampler(lines.course[lane]).parameter(shares[lane]);
            }
            for quad in quads {
                let [leg, share] = leg_at(quad.load(&lines.extent), quad.load(&shares));
                moved |= quad.lanes_where(!leg.equals(quad.load(&lines.timing)));
                quad.store(&mut lines.timing, leg);
                quad.store(&mut shares, share);
            }
            set_bits(moved & u64::from(live)).for_each(|lane| load_leg(lines, lane, class, courses));
            for quad in quads {
                match joint {
                    Joint::Linear => sum(quad, lines, [quad.load(&shares)], points),
                    _ => sum(quad, lines, Joint::curved_weights(quad.load(&shares)), points),
                }
            }
        }
        Shape::Shake | Shape::Punch => {
            for quad in quads {
                oscillate(quad, lines, class.shape == Shape::Shake, weights, points);
            }
        }
    }
    at_an_end
}

/// For a path that has come to another leg.
#[inline(never)]
fn load_leg(lines: &mut Lines, lane: usize, class: &Class, courses: &Courses) {
    let (leg, block) = (lines.timing[lane] as usize, lane % usize::from(class.width));
    lines.set_terms(lane, courses.sampler(lines.course[lane]).leg(leg, block));
}

/// The first term has no weight.
#[inline(always)]
fn sum<S: Simd, const N: usize>(quad: Quad<S>, lines: &Lines, weights: [Doubles<S>; N], points: &mut [Column]) {
    for (part, column) in points.iter_mut().enumerate().take(4) {
        let mut sum = quad.load(&lines.terms[0][part]);
        for (term, weight) in lines.terms[1..].iter().zip(weights) {
            sum = sum + quad.load(&term[part]) * weight;
        }
        quad.store(column, sum);
    }
}

#[inline(always)]
fn glide<S: Simd>(quad: Quad<S>, lines: &Lines, share: Doubles<S>, points: &mut [Column]) {
    let ([decay, damping, spread, friction], time) = (quad.load_each(&lines.curve), share * quad.load(&lines.duration));
    let inertia = Inertia { friction, spring: Response { decay, damping, spread, length: time, left: [time; 2] } };
    for (part, column) in points.iter_mut().enumerate().take(4) {
        let [start, goal, reach, since] = lines.terms.each_ref().map(|term| &term[part]);
        quad.store(column, inertia.at([quad.load(start), quad.load(goal), quad.load(reach), quad.load(since)], time));
    }
}

#[inline(always)]
fn oscillate<S: Simd>(quad: Quad<S>, lines: &Lines, is_noise: bool, weights: &Weights, points: &mut [Column]) {
    let (progress, [streams, amplitudes, ..]) = (quad.load(&weights.progress), &lines.terms);
    let half_cycles = half_cycles(progress * quad.load(&lines.duration), quad.load(&lines.timing));
    let (fade, noise) = (fade(progress, quad.load(&weights.eased), quad.load(&lines.extent)), Noise::at(half_cycles));
    let sine = if is_noise { fade } else { half_cycles.sin_pi() };
    for (column, (streams, amplitude)) in points.iter_mut().zip(streams.iter().zip(amplitudes)) {
        let shares = if is_noise { noise.of(quad.simd, cast(quad.of(streams))) } else { sine };
        quad.store(column, quad.load(amplitude) * (shares * fade));
    }
}
