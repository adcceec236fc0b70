//! A damped spring of mass 1, solved in closed form so that the frame rate does not matter.

use std::f64::consts::{LOG2_E, PI, TAU};

use super::curve::smooth_step;
use super::real::Real;
use crate::error::{Result, positive, within};

/// A spring has settled when its motion has shrunk by this factor.
pub const SETTLED: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// The undamped angular frequency.
    frequency: f64,
    /// 1 is critical damping.
    damping_ratio: f64,
    pub limits: Limits,
}

/// What ends a spring early.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// It is at rest once it stays this near to its goal. If this is 0, it goes by [`SETTLED`].
    pub rest_distance: f64,
    pub stops_at_goal: bool,
}

impl Spring {
    pub fn from_feel(duration: f64, bounce: f64) -> Result<Self> {
        let bounce = within("the bounce", bounce, -0.99, 0.99)?;
        let damping_ratio = if bounce < 0.0 { 1.0 / (1.0 + bounce) } else { 1.0 - bounce };
        Self::checked(TAU / positive("the spring's duration", duration)?, damping_ratio)
    }

    /// The duration and the bounce that [`Spring::from_feel`] takes.
    pub fn feel(self) -> [f64; 2] {
        let ratio = self.damping_ratio;
        [TAU / self.frequency, if ratio > 1.0 { 1.0 / ratio - 1.0 } else { 1.0 - ratio }]
    }

    pub fn from_physics(stiffness: f64, damping: f64) -> Result<Self> {
        let frequency = positive("the stiffness", stiffness)?.sqrt();
        Self::checked(frequency, positive("the damping", damping)? / (2.0 * frequency))
    }

    fn checked(frequency: f64, damping_ratio: f64) -> Result<Self> {
        let spring = Self { frequency, damping_ratio, limits: Limits::default() };
        positive("the time that the spring takes to settle", spring.settling_time()).map(|_| spring)
    }

    pub fn numbers(self) -> [f64; 4] {
        [self.frequency, self.damping_ratio, self.limits.rest_distance, u8::from(self.limits.stops_at_goal).into()]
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

    fn time_to_shrink_to(self, share: f64) -> f64 {
        // Near critical damping the motion is (1 + x) e^-x rather than a multiple of e^-x; 13 bounds that factor.
        let factor = (self.damping_ratio.max(1.0) / self.spread()).min(13.0);
        libm::log(factor / share) / self.decay()
    }

    /// It leaves out the limits.
    pub fn settling_time(self) -> f64 {
        self.time_to_shrink_to(SETTLED)
    }

    /// The time after which a motion that starts like this stays within a distance of its goal.
    pub fn time_to_come_within(self, distance: f64, displacement: f64, velocity: f64) -> f64 {
        let size = displacement.abs() + velocity.abs() / self.frequency;
        // A double cannot tell a smaller share of the motion from none.
        if size > distance { self.time_to_shrink_to((distance / size).max(f64::EPSILON)) } else { 0.0 }
    }

    /// How long one component lasts that starts like this.
    pub fn duration(self, displacement: f64, velocity: f64) -> f64 {
        let (Response { damping, spread, .. }, Limits { rest_distance, stops_at_goal }) =
            (self.free_response(), self.limits);
        let settles = match rest_distance {
            0.0 => self.settling_time(),
            _ => self.time_to_come_within(rest_distance, displacement, velocity),
        };
        let approach = -(velocity + damping * displacement) * displacement.signum();
        let arrives =
            if displacement == 0.0 { 0.0 } else { libm::atan2(displacement.abs() * spread, approach) / spread };
        if stops_at_goal && spread > 0.0 { arrives.min(settles) } else { settles }
    }

    /// How long it lasts if it starts at rest. That leaves out a rest distance, for which the way has to be known.
    pub fn duration_from_rest(self) -> f64 {
        Self { limits: Limits { rest_distance: 0.0, ..self.limits }, ..self }.duration(1.0, 0.0)
    }

    /// Its response from when it sets off until it is cut off, `length` later.
    pub fn response(self, length: f64) -> Response<f64> {
        let free = self.free_response();
        Response { length, left: free.uncut(length), ..free }
    }

    /// It has no length yet, and nothing to take out at its end.
    pub fn free_response(self) -> Response<f64> {
        // This close to critical damping, dividing by the spread would amplify rounding more than ignoring it errs.
        let is_critical = self.spread() < 3e-5;
        let (damping, spread) = (self.damping_ratio * self.frequency, self.spread() * self.frequency);
        let (decay, spread) =
            if is_critical { (damping, 0.0) } else { (self.decay(), spread.copysign(1.0 - self.damping_ratio)) };
        Response { decay, damping, spread, ..Response::default() }
    }
}

/// Keeps a component that set off from `start` from going past its goal.
#[inline(always)]
pub fn short_of_goal<R: Real>(point: R, start: R, goal: R) -> R {
    R::select(point.constant(0.0).below((point - goal) * (start - goal)), point, goal)
}

/// What a spring leaves of a starting displacement of 1, and of a starting velocity of 1, as functions of time.
#[derive(Clone, Copy, Default)]
pub struct Response<R> {
    pub decay: R,
    pub damping: R,
    /// It is the angular frequency of a spring that swings, 0 at critical damping, and negative above that.
    pub spread: R,
    pub length: R,
    /// What would be left at `length`.
    pub left: [R; 2],
}

impl Response<f64> {
    /// Whether single precision errs by less than a millionth. It loses too much in many swings, and in the
    /// difference of two decays.
    pub fn suits_single_precision(&self) -> bool {
        (0.0..200.0).contains(&(self.spread * self.length)) && (1e-6..1e6).contains(&self.length)
    }

    /// What [`Response::at`] leaves of a displacement, in single precision.
    pub fn held_in_single_precision(&self, time: f64) -> f32 {
        let Self { decay, damping, spread, length, left } = *self;
        let [decay, damping, spread, length] = [decay, damping, spread, length].map(|number| number as f32);
        Response { decay, damping, spread, length, left: left.map(|left| left as f32) }.at(time as f32)[0]
    }
}

impl<R: Real> Response<R> {
    #[inline(always)]
    pub fn uncut(&self, time: R) -> [R; 2] {
        let (zero, half, one) = (time.constant(0.0), time.constant(0.5), time.constant(1.0));
        let (swings, creeps) = (zero.below(self.spread), self.spread.below(zero));
        let (mut even, mut odd) = (one, time);
        if R::any(swings) {
            let half_turns = self.spread * time * time.constant(1.0 / PI);
            even = R::select(swings, (half_turns + half).sin_pi(), even);
            odd = R::select(swings, half_turns.sin_pi() / self.spread, odd);
        }
        if R::any(creeps) {
            let (exponent, least) = (self.spread * time * time.constant(2.0 * LOG2_E), time.constant(-100.0));
            let faded = half - half * R::select(exponent.below(least), least, exponent).exp2();
            even = R::select(creeps, one - faded, even);
            odd = R::select(creeps, faded / (zero - self.spread), odd);
        }
        let envelope = (self.decay * time * time.constant(-LOG2_E)).exp2();
        [envelope * (even + self.damping * odd), envelope * odd]
    }

    /// What would be left at the end is taken out smoothly, so that the spring arrives exactly.
    #[inline(always)]
    pub fn at(&self, time: R) -> [R; 2] {
        let (moves, zero) = (time.below(self.length), time.constant(0.0));
        let ([held, carried], share) = (self.uncut(time), smooth_step(time / self.length));
        // The envelope is only nearly 1 at the start, and the first value has to be exact.
        let held = R::select(zero.below(time), held, time.constant(1.0));
        [R::select(moves, held - self.left[0] * share, zero), R::select(moves, carried - self.left[1] * share, zero)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_response_obeys_the_springs_equation_at_any_damping() {
        for damping in [1.0, 19.9999, 20.0, 20.000_000_001, 20.0001, 300.0] {
            let spring = Spring::from_physics(100.0, damping).unwrap();
            let (response, step) = (spring.response(spring.settling_time()), 1e-4);
            assert_eq!((response.at(0.0), response.at(response.length)), ([1.0, 0.0], [0.0; 2]));
            for (time, part) in [0.02, 0.3, 0.9].into_iter().flat_map(|time| [(time, 0), (time, 1)]) {
                let [before, now, after] = [-step, 0.0, step].map(|offset| response.uncut(time + offset)[part]);
                let (velocity, acceleration) =
                    ((after - before) / (2.0 * step), (after - 2.0 * now + before) / (step * step));
                assert!((acceleration + damping * velocity + 100.0 * now).abs() < 1e-3, "{damping} at {time}");
            }
        }
    }
}
