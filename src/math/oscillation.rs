//! Shakes and punches, as functions of time alone, so that they can be sought.

use std::array::from_fn;

use fearless_simd::Simd;

use super::curve::smooth_step;
use super::hash::scramble;
use super::real::{FourDoubles, Real};

#[derive(Clone, Copy)]
pub struct Oscillation {
    pub frequency: f64,
    /// A shake has one; a punch is a plain sine.
    pub seed: Option<u64>,
}

impl Oscillation {
    /// What sets the noise of each of a block's components apart from that of the others.
    pub fn streams(self, block: usize) -> [u64; 4] {
        from_fn(|lane| scramble(scramble(self.seed.unwrap_or(0)).wrapping_add((4 * block + lane) as u64)))
    }

    /// Each component's share of its amplitude at `time`, from -1 to 1, before the fade. It starts at 0.
    #[inline(always)]
    pub fn at<S: Simd>(self, simd: S, streams: [u64; 4], time: f64) -> FourDoubles<S> {
        let half_cycles = 2.0 * (time * self.frequency);
        if self.seed.is_none() {
            return FourDoubles::new(simd, [half_cycles.sin_pi(); 4]);
        }
        let index = half_cycles.floor();
        let (from, to) = (knots(simd, streams, index as i64 as u64), knots(simd, streams, index as i64 as u64 + 1));
        let from = if index == 0.0 { from.constant(0.0) } else { from };
        from + (to - from) * from.constant(smooth_step(half_cycles - index))
    }
}

/// The knots of this value noise alternate in sign, so that every cycle swings both ways.
#[inline(always)]
fn knots<S: Simd>(simd: S, streams: [u64; 4], index: u64) -> FourDoubles<S> {
    // Random bits under the exponent of 1 make a number from 1 to 2, with no conversion that SIMD lacks.
    let random =
        FourDoubles::new(simd, from_fn(|lane| f64::from_bits(scramble(streams[lane] ^ index) >> 12 | 1f64.to_bits())));
    let size = random.constant(0.25) + random.constant(0.75) * (random - random.constant(1.0));
    size.add_shifted_bits(FourDoubles::new(simd, from_fn(|lane| f64::from_bits(index ^ streams[lane]))), 63)
}
