//! Shakes and punches, as functions of time alone, so that they can be sought.

use crate::curve::{Real, smooth_step};
use crate::hash::scramble;

#[derive(Clone, Copy)]
pub struct Wobble {
    pub frequency: f64,
    /// Some for a shake; a punch is a plain sine.
    pub seed: Option<u64>,
}

impl Wobble {
    /// A component's share of its amplitude at `time`, from -1 to 1, before the fade. It starts at 0.
    pub fn at(self, component: usize, time: f64) -> f64 {
        let cycles = time * self.frequency;
        let Some(seed) = self.seed else { return (2.0 * cycles).sin_pi() };

        // Value noise whose knots alternate in sign, so that every cycle swings both ways.
        let stream = scramble(scramble(seed).wrapping_add(component as u64));
        let knot = |index: u64| {
            let size = 0.25 + 0.75 * (scramble(stream ^ index) >> 11) as f64 / (1u64 << 53) as f64;
            let sign = if (index ^ stream) & 1 == 0 { 1.0 } else { -1.0 };
            if index == 0 { 0.0 } else { size * sign }
        };
        let index = libm::floor(2.0 * cycles);
        let (from, to) = (knot(index as u64), knot((index as u64).wrapping_add(1)));
        from + (to - from) * smooth_step(2.0 * cycles - index)
    }
}
