//! From the weights of a bundle's courses to their points.

use bytemuck::cast;
use fearless_simd::Simd;

use super::bundle::{Lines, put};
use super::class::Class;
use super::quad::{Column, GROUP, Lanes, Quad, Quads};
use super::weigh::Weights;
use crate::math::chord::Chord;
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
    let (points, eased) = (&mut points[..class.count.min(4).into()], quads.load(&weights.eased));
    let (one, rest) = (eased.constant(1.0), eased.constant(1.0) - eased);
    let at_an_end = quads.lanes_where(eased.equals(one) | rest.equals(one));
    let (along, mut shares) = (if class.swaps_ends { rest } else { eased }, [0.0; GROUP]);
    match class.shape {
        Shape::Straight => sum(quads, lines, [along], points),
        Shape::Wide => quads.store(&mut points[0], along),
        Shape::Incremental => sum(quads, lines, [along, one], points),
        Shape::Detour => {
            let (progress, duration) = (quads.load(&weights.progress), quads.load(&lines.duration));
            let share = if class.is_mirrored { one - progress } else { progress };
            let weight = weight_of_detour(share * duration, quads.load(&lines.timing), duration);
            sum(quads, lines, [along, weight * weight.constant(-1.0), weight], points);
        }
        Shape::SpringDetour { stops_at_goal } => {
            sum(quads, lines, [eased, rest, quads.load(&weights.carried)], points);
            let [_, goals, starts, _] = &lines.terms;
            for (part, column) in points.iter_mut().enumerate().take(if stops_at_goal { 4 } else { 0 }) {
                for quad in quads {
                    let point = short_of_goal(quad.load(column), quad.load(&starts[part]), quad.load(&goals[part]));
                    quad.store(column, point);
                }
            }
        }
        Shape::Glide => {
            quads.store(&mut shares, along);
            for quad in quads {
                glide(quad, lines, quad.load(&shares), points);
            }
        }
        Shape::Arc => {
            let mut of_end = [0.0; GROUP];
            quads.store(&mut shares, along);
            for quad in quads {
                let [first, second] = quaternion::weights_on_arc(quad.load(&lines.extent), quad.load(&shares));
                quad.store(&mut shares, first);
                quad.store(&mut of_end, second);
            }
            sum(quads, lines, [quads.load(&shares), quads.load(&of_end)], points);
        }
        Shape::Path { joint, even_speed } => {
            quads.store(&mut shares, along);
            if even_speed {
                even_out(quads, (lines, live), courses, &mut shares);
            }
            let [leg, share] = leg_at(quads.load(&lines.extent), quads.load(&shares));
            let moved = quads.lanes_where(!leg.equals(quads.load(&lines.timing)));
            quads.store(&mut lines.timing, leg);
            set_bits(moved & u64::from(live)).for_each(|lane| load_leg(lines, lane, class, courses));
            match joint {
                Joint::Linear => sum(quads, lines, [share], points),
                _ => sum(quads, lines, Joint::curved_weights(share), points),
            }
        }
        Shape::Shake | Shape::Punch => {
            for quad in quads {
                oscillate(quad, lines, class.shape == Shape::Shake, weights, points);
            }
            return 0;
        }
    }
    at_an_end
}

/// Replaces each lane's share of its path's distance by the path's own parameter.
#[inline(always)]
fn even_out<S: Simd>(quads: Quads<S>, (lines, live): (&mut Lines, u16), courses: &Courses, shares: &mut Column) {
    let chords = Chord::from_numbers(quads.load_each(&lines.chord));
    let left = quads.lanes_where(chords.has_been_left(quads.load(shares))) & u64::from(live);
    if left != 0 {
        load_chords(lines, left, shares, courses);
    }
    for quad in quads {
        let parameter = Chord::from_numbers(quad.load_each(&lines.chord)).parameter(quad.load(shares));
        quad.store(shares, parameter);
    }
}

#[inline(never)]
fn load_chords(lines: &mut Lines, lanes: u64, shares: &Column, courses: &Courses) {
    let number = |lines: &Lines, lane: usize| Chord::from_numbers(lines.chord.each_ref().map(|of| of[lane])).number;
    // Waiting for the rulers together is quicker than for each in its turn.
    set_bits(lanes).for_each(|lane| courses.sampler(lines.course[lane]).prefetch_chord(number(lines, lane) as usize));
    for lane in set_bits(lanes) {
        let chord = courses.sampler(lines.course[lane]).chord(shares[lane], number(lines, lane) as usize);
        put(&mut lines.chord, lane, &chord.numbers());
    }
}

/// For a path that has come to another leg.
#[inline(never)]
fn load_leg(lines: &mut Lines, lane: usize, class: &Class, courses: &Courses) {
    let (leg, block) = (lines.timing[lane] as usize, lane % usize::from(class.width));
    lines.set_terms(lane, courses.sampler(lines.course[lane]).leg(leg, block));
}

/// The first term has no weight.
#[inline(always)]
fn sum<S: Simd, const N: usize>(quads: Quads<S>, lines: &Lines, weights: [Lanes<S>; N], points: &mut [Column]) {
    for (part, column) in points.iter_mut().enumerate().take(4) {
        let mut sum = quads.load(&lines.terms[0][part]);
        for (term, &weight) in lines.terms[1..].iter().zip(&weights) {
            sum = sum + quads.load(&term[part]) * weight;
        }
        quads.store(column, sum);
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
