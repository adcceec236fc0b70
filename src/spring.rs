//! A damped spring of mass 1, solved in closed form so that the frame rate does not matter.

use std::f64::consts::TAU;

use crate::curve::smooth_step;
use crate::error::{Result, positive, within};

/// A spring has settled when its motion has shrunk by this factor.
const SETTLED: f64 = 1e-4;

#[derive(Clone, Copy)]
pub struct Spring {
    /// The undamped angular frequency.
    frequency: f64,
    /// 1 is critical damping.
    damping_ratio: f64,
}

impl Spring {
    pub fn from_feel(duration: f64, bounce: f64) -> Result<Self> {
        let bounce = within("the bounce", bounce, -0.99, 0.99)?;
        let damping_ratio = if bounce < 0.0 { 1.0 / (1.0 + bounce) } else { 1.0 - bounce };
        Self { frequency: TAU / positive("the spring's duration", duration)?, damping_ratio }.checked()
    }

    pub fn from_physics(stiffness: f64, damping: f64) -> Result<Self> {
        let frequency = positive("the stiffness", stiffness)?.sqrt();
        Self { frequency, damping_ratio: positive("the damping", damping)? / (2.0 * frequency) }.checked()
    }

    fn checked(self) -> Result<Self> {
        positive("the time that the spring takes to settle", self.settling_time()).map(|_| self)
    }

    pub fn numbers(self) -> [f64; 2] {
        [self.frequency, self.damping_ratio]
    }

    /// How far the roots of the characteristic equation are from their mean, per unit of frequency.
    fn spread(self) -> f64 {
        (self.damping_ratio * self.damping_ratio - 1.0).abs().sqrt()
    }

    /// The rate of the slowest decay.
    fn decay(self) -> f64 {
        let ratio = self.damping_ratio;
        self.frequency * if ratio > 1.0 { 1.0 / (ratio + self.spread()) } else { ratio }
    }

    pub fn settling_time(self) -> f64 {
        // Near critical damping the motion is (1 + x) e^-x rather than a multiple of e^-x; 13 bounds that factor.
        let factor = (self.damping_ratio.max(1.0) / self.spread()).min(13.0);
        libm::log(factor / SETTLED) / self.decay()
    }

    /// What is left after `time` of a starting displacement of 1, and of a starting velocity of 1.
    fn free_response(self, time: f64) -> [f64; 2] {
        let (envelope, spread) = (libm::exp(-self.decay() * time), self.spread() * self.frequency);
        let (even, odd) = if spread == 0.0 {
            (1.0, time)
        } else if self.damping_ratio < 1.0 {
            (libm::cos(spread * time), libm::sin(spread * time) / spread)
        } else {
            let faded = -libm::expm1(-2.0 * spread * time) / 2.0;
            (1.0 - faded, faded / spread)
        };
        [envelope * (even + self.damping_ratio * self.frequency * odd), envelope * odd]
    }

    /// As `free_response`, with what would be left at `end` taken out smoothly, so that it arrives exactly.
    pub fn response(self, time: f64, end: f64) -> [f64; 2] {
        if time >= end {
            return [0.0; 2];
        }
        let (now, last, share) = (self.free_response(time), self.free_response(end), smooth_step(time / end));
        [now[0] - last[0] * share, now[1] - last[1] * share]
    }
}
