//! The first pass over a chunk: from the clocks' times to each row's weights, with SIMD.
//!
//! Rows stay in rank order rather than being bucketed by curve. Instead, every formula that the chunk needs is
//! computed for all its lanes and the right one selected, which costs less than gathering and scattering them.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::chunk::{Chunk, LANES, Summary};
use crate::curve::{Real, Wide, ease};
use crate::value::quaternion;

/// Lanes are weighed, or skipped, in groups of this many.
const GROUP: usize = 16;

#[repr(C, align(64))]
pub struct Weights {
    pub eased: [f32; LANES],
    /// For a lerp: which end is nearer, and how far from it the value is.
    pub near: [u32; LANES],
    pub distance: [f32; LANES],
    /// For a slerp: each end's weight.
    pub of_ends: [[f32; LANES]; 2],
}

impl Default for Weights {
    fn default() -> Self {
        let zeros = [0.0; LANES];
        Self { eased: zeros, near: [0; LANES], distance: zeros, of_ends: [zeros; 2] }
    }
}

/// One group's lanes of a column.
#[inline(always)]
fn part<T>(column: &[T; LANES], group: usize) -> &[T; GROUP] {
    &column.as_chunks().0[group]
}

#[inline(always)]
fn store<S: Simd>(vector: Wide<S>, column: &mut [f32; LANES], group: usize) {
    vector.0.store_slice(&mut column.as_chunks_mut::<GROUP>().0[group]);
}

/// Unclamped. This loop and the like are left for the compiler to vectorise.
#[inline(always)]
fn progress(chunk: &Chunk, group: usize, now: &[f64; GROUP]) -> [f32; GROUP] {
    let (begin, rate, mut progress) = (part(&chunk.begin, group), part(&chunk.rate, group), [0.0; GROUP]);
    for lane in 0..GROUP {
        progress[lane] = ((now[lane] - begin[lane]) * rate[lane]) as f32;
    }
    progress
}

#[inline(never)]
fn progress_on_mixed_clocks(chunk: &Chunk, group: usize, times: &[Option<f64>]) -> [f32; GROUP] {
    let time_of = |clock: u16| times.get(usize::from(clock)).copied().flatten().unwrap_or(0.0);
    progress(chunk, group, &part(&chunk.clock, group).map(time_of))
}

/// `times` holds each clock's time.
#[inline(always)]
pub fn weigh<S: Simd>(simd: S, chunk: &Chunk, times: &[Option<f64>], out: &mut Weights) {
    // Compiled apart, the commonest case keeps everything in registers.
    match chunk.summary {
        Summary { needs, ease: Some(ease), clock: Some(clock), rotations: false, form } if needs.only_powers() => {
            let summary =
                Summary { needs: needs.among_powers(), ease: Some(ease), clock: Some(clock), rotations: false, form };
            weigh_as(simd, chunk, summary, times, out);
        }
        summary => weigh_as(simd, chunk, summary, times, out),
    }
}

#[inline(always)]
fn weigh_as<S: Simd>(simd: S, chunk: &Chunk, summary: Summary, times: &[Option<f64>], out: &mut Weights) {
    macro_rules! wide {
        ($lanes:expr) => {
            Wide(f32x16::simd_from(simd, $lanes))
        };
    }
    let [zero, half, one] = [wide!(0.0), wide!(0.5), wide!(1.0)];
    let now = summary.clock.and_then(|clock| times[usize::from(clock)]).unwrap_or(0.0);
    for group in (0..LANES / GROUP).filter(|group| (chunk.live >> (group * GROUP)) as u16 != 0) {
        let t = match summary.clock {
            Some(_) => wide!(progress(chunk, group, &[now; GROUP])),
            None => wide!(progress_on_mixed_clocks(chunk, group, times)),
        };
        let t = Wide::select(zero.below(t), Wide::select(t.below(one), t, one), zero);

        let (family, mode) = if let Some(ease) = summary.ease {
            (wide!(f32::from(ease.code() / 4)), wide!(f32::from(ease.code() % 4)))
        } else {
            let (mut family, mut mode) = ([0.0; GROUP], [0.0; GROUP]);
            for (lane, ease) in part(&chunk.ease, group).iter().enumerate() {
                let code = i32::from(ease.code());
                (family[lane], mode[lane]) = ((code >> 2) as f32, (code & 3) as f32);
            }
            (wide!(family), wide!(mode))
        };
        let parameters = match summary.needs.parameters() {
            true => [wide!(*part(&chunk.first_parameter, group)), wide!(*part(&chunk.second_parameter, group))],
            false => [t; 2],
        };
        let eased = ease::evaluate(summary.needs, family, mode, parameters, t);
        store(eased, &mut out.eased, group);
        if summary.rotations {
            let [of_start, of_end] = quaternion::weights(wide!(*part(&chunk.arc, group)), eased);
            store(of_start, &mut out.of_ends[0], group);
            store(of_end, &mut out.of_ends[1], group);
        }

        // As `value::nearer_end`. The top three bits of the float 1 are the integer 1.
        let near = Wide::select(eased.below(half), zero, one);
        store(eased - near, &mut out.distance, group);
        (near.0.to_bits() >> 29).store_slice(&mut out.near.as_chunks_mut::<GROUP>().0[group]);
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::batch::{Form, Mix, Row};
    use crate::curve::ease::tests::every_ease;

    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let between = [None];
        between.into_iter().flatten().chain([best, Level::baseline()]).collect()
    }

    #[test]
    fn every_simd_level_gives_the_scalar_bits_in_uniform_and_mixed_chunks() {
        let mut random = fastrand::Rng::with_seed(7);
        let eases: Vec<_> = every_ease().collect();
        for round in 0..eases.len() * 4 {
            let mut chunk = Chunk::default();
            for lane in 0..LANES {
                let ease = eases[if round < eases.len() { round } else { random.usize(..eases.len()) }];
                let [first_parameter, second_parameter] = ease.parameters(random.bool().then_some(2.5), None);
                let begin = -[0.0, 0.5, 1.0].get(lane).copied().unwrap_or(random.f64());
                let (form, arc) = (Form { mix: Mix::Slerp, ..Form::default() }, 0.01 + random.f32() * 0.49);
                chunk.push(&Row {
                    begin,
                    rate: 1.0,
                    ease,
                    first_parameter,
                    second_parameter,
                    form,
                    arc,
                    ..Row::default()
                });
            }
            for level in levels() {
                let mut out = Weights::default();
                dispatch!(level, simd => weigh(simd, &chunk, &[Some(0.0)], &mut out));
                for (lane, row) in (0..LANES).map(|lane| (lane, chunk.row(lane))) {
                    let eased = row.ease.at([row.first_parameter, row.second_parameter], -row.begin as f32);
                    let [of_start, of_end] = quaternion::weights(row.arc, eased);
                    let wide = [out.eased[lane], out.of_ends[0][lane], out.of_ends[1][lane]];
                    assert_eq!(wide.map(f32::to_bits), [eased, of_start, of_end].map(f32::to_bits), "{level:?}");
                }
            }
        }
    }
}
