//! Shakes and punches, as functions of time alone, so that they can be sought.

use std::array::from_fn;

use fearless_simd::Simd;

use super::curve::smooth_step;
use super::hash::scramble;
use super::real::{Doubles, Real};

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
    pub fn at<S: Simd>(self, simd: S, streams: [u64; 4], time: f64) -> Doubles<S> {
        let half_cycles = half_cycles(time, self.frequency);
        match self.seed {
            Some(_) => Noise::at(Doubles::new(simd, [half_cycles; 4])).of(simd, streams),
            None => Doubles::new(simd, [half_cycles.sin_pi(); 4]),
        }
    }
}

#[inline(always)]
pub fn half_cycles<R: Real>(time: R, frequency: R) -> R {
    time.constant(2.0) * (time * frequency)
}

/// Value noise at one time for each lane. Its knots alternate in sign, so that every cycle swings both ways.
#[derive(Clone, Copy)]
pub struct Noise<S: Simd> {
    /// The number of the knot that was passed last.
    index: Doubles<S>,
    blend: Doubles<S>,
}

impl<S: Simd> Noise<S> {
    #[inline(always)]
    pub fn at(half_cycles: Doubles<S>) -> Self {
        let index = half_cycles.floor();
        Self { index, blend: smooth_step(half_cycles - index) }
    }

    #[inline(always)]
    pub fn of(self, simd: S, streams: [u64; 4]) -> Doubles<S> {
        // Adding this leaves a whole number in the low bits, with no conversion that SIMD lacks.
        let (shift, zero) = (f64::from_bits(0x433 << 52), self.index.constant(0.0));
        let passed =
            (self.index + zero.constant(shift)).lanes().map(|index| index.to_bits().wrapping_sub(shift.to_bits()));
        let (from, to) =
            (knots(simd, streams, passed), knots(simd, streams, passed.map(|index| index.wrapping_add(1))));
        let from = Doubles::select(self.index.equals(zero), zero, from);
        from + (to - from) * self.blend
    }
}

#[inline(always)]
fn knots<S: Simd>(simd: S, streams: [u64; 4], indexes: [u64; 4]) -> Doubles<S> {
    let keys: [u64; 4] = from_fn(|lane| streams[lane] ^ indexes[lane]);
    // Random bits under the exponent of 1 make a number from 1 to 2.
    let random = Doubles::new(simd, from_fn(|lane| f64::from_bits(scramble(keys[lane]) >> 12 | 1f64.to_bits())));
    let size = random.constant(0.25) + random.constant(0.75) * (random - random.constant(1.0));
    size.add_shifted_bits(Doubles::new(simd, bytemuck::cast(keys)), 63)
}
