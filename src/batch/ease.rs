//! The first pass over a chunk: from the clocks' times to each row's weights, with SIMD.
//!
//! Rows stay in rank order rather than being bucketed by curve. Instead, every formula that the chunk needs is
//! computed for all its lanes and the right one selected, which costs less than gathering and scattering them.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::chunk::{Chunk, LANES};
use crate::curve::{Ease, Wide, ease};
use crate::value::{nearer_end, quaternion};

/// Lanes are weighed, or skipped, in groups of this many.
const GROUP: usize = 16;

#[repr(align(64))]
pub struct Weights {
    pub eased: [f32; LANES],
    /// For a lerp: which end is nearer, and how far from it the value is.
    pub near: [u32; LANES],
    pub distance: [f32; LANES],
    /// For a slerp: each end's weight.
    pub of_ends: [[f32; LANES]; 2],
    family: [f32; LANES],
    mode: [f32; LANES],
    now: [f64; LANES],
}

impl Default for Weights {
    fn default() -> Self {
        let zeros = [0.0; LANES];
        let (near, now) = ([0; LANES], [0.0; LANES]);
        Self { eased: zeros, near, distance: zeros, of_ends: [zeros; 2], family: zeros, mode: zeros, now }
    }
}

#[inline(always)]
fn progress(now: f64, begin: f64, rate: f64) -> f32 {
    let progress = ((now - begin) * rate) as f32;
    let progress = if progress > 0.0 { progress } else { 0.0 };
    if progress < 1.0 { progress } else { 1.0 }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f32; LANES], lane: usize) -> Wide<S> {
    Wide(f32x16::from_slice(simd, &column[lane..lane + GROUP]))
}

#[inline(always)]
fn store<S: Simd>(vector: Wide<S>, column: &mut [f32; LANES], lane: usize) {
    vector.0.store_slice(&mut column[lane..lane + GROUP]);
}

/// `times` holds each clock's time. The plain loops are left for the compiler to vectorise.
#[inline(always)]
pub fn weigh<S: Simd>(simd: S, chunk: &Chunk, times: &[Option<f64>], out: &mut Weights) {
    let summary = chunk.summary;
    let shared_ease = summary.ease.map_or(0, Ease::code);
    let [shared_family, shared_mode] = [shared_ease / 4, shared_ease % 4].map(f32::from);
    for group in 0..LANES / GROUP {
        let lanes = group * GROUP..(group + 1) * GROUP;
        if (chunk.live >> lanes.start) as u16 == 0 {
            continue;
        }
        if let Some(clock) = summary.clock {
            let now = times[usize::from(clock)].unwrap_or(0.0);
            for lane in lanes.clone() {
                out.eased[lane] = progress(now, chunk.begin[lane], chunk.rate[lane]);
            }
        } else {
            for lane in lanes.clone() {
                out.now[lane] = times.get(usize::from(chunk.clock[lane])).copied().flatten().unwrap_or(0.0);
            }
            for lane in lanes.clone() {
                out.eased[lane] = progress(out.now[lane], chunk.begin[lane], chunk.rate[lane]);
            }
        }
        if summary.ease.is_none() {
            for lane in lanes.clone() {
                let code = i32::from(chunk.ease[lane].code());
                (out.family[lane], out.mode[lane]) = ((code >> 2) as f32, (code & 3) as f32);
            }
        }
        let lane = lanes.start;
        let t = load(simd, &out.eased, lane);
        let (family, mode) = if summary.ease.is_none() {
            (load(simd, &out.family, lane), load(simd, &out.mode, lane))
        } else {
            (Wide(f32x16::splat(simd, shared_family)), Wide(f32x16::splat(simd, shared_mode)))
        };
        let parameters = if summary.needs.parameters() {
            [load(simd, &chunk.first_parameter, lane), load(simd, &chunk.second_parameter, lane)]
        } else {
            [t; 2]
        };
        let eased = ease::evaluate(summary.needs, family, mode, parameters, t);
        store(eased, &mut out.eased, lane);
        if summary.rotations {
            let [of_start, of_end] = quaternion::weights(load(simd, &chunk.arc, lane), eased);
            store(of_start, &mut out.of_ends[0], lane);
            store(of_end, &mut out.of_ends[1], lane);
        }
        for lane in lanes {
            (out.near[lane], out.distance[lane]) = nearer_end(out.eased[lane]);
        }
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
