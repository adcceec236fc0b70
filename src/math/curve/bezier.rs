//! Cubic Bezier curves of y against x, where x goes from 0 to 1.

use crate::math::real::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bezier {
    /// The two inner control values, each from 0 to 1.
    pub x: [f64; 2],
    pub y: [f64; 4],
}

impl Bezier {
    pub fn at(self, x: f64) -> f64 {
        cubic(self.y, parameter(self.x, x, estimate(self.x.map(|control| control as f32), x as f32).into()))
    }

    /// Whether [`ease`] errs by only a few millionths: the estimate converges, and the curve is nowhere steep.
    pub fn suits_single_precision(self) -> bool {
        let Self { x: [x1, x2], y: [start, y1, y2, end] } = self;
        let has_gentle_ends = y1.abs() <= 10.0 * x1 && (1.0 - y2).abs() <= 10.0 * (1.0 - x2);
        x1 <= 0.8 && x2 >= 0.2 && has_gentle_ends && [start, end] == [0.0, 1.0]
    }

    /// They are the numbers that [`ease`] takes.
    pub fn controls(self) -> [f64; 4] {
        [self.x[0], self.y[1], self.x[1], self.y[2]]
    }
}

/// A curve from 0 to 1 at the estimate of its parameter.
#[inline(always)]
pub fn ease<R: Real>([x1, y1, x2, y2]: [R; 4], x: R) -> R {
    let (zero, one) = (x.constant(0.0), x.constant(1.0));
    R::select(x.below(one), cubic([zero, y1, y2, one], estimate([x1, x2], x)), one)
}

/// Evaluates a Bezier with these control values, exactly at both ends.
#[inline(always)]
pub fn cubic<R: Real>([a, b, c, d]: [R; 4], s: R) -> R {
    let (r, three) = (s.constant(1.0) - s, s.constant(3.0));
    r * r * (r * a + three * s * b) + s * s * (three * r * c + s * d)
}

/// A curve's x as a polynomial in its parameter, highest power first. The constant term is 0.
#[inline(always)]
fn powers<R: Real>([x1, x2]: [R; 2]) -> [R; 3] {
    let three = x1.constant(3.0);
    [x1.constant(1.0) + three * (x1 - x2), three * (x2 - x1 - x1), three * x1]
}

/// Nearly the parameter at which a curve reaches `x`; single precision is enough for this.
/// Each step goes to the root of the nearest parabola, which unlike Newton's copes with the flat ends of CSS's curves.
#[inline(always)]
pub fn estimate<R: Real>(controls: [R; 2], x: R) -> R {
    let ([a, b, c], mut s) = (powers(controls), x);
    for _ in 0..3 {
        let (miss, half_bend) = (((a * s + b) * s + c) * s - x, s.constant(3.0) * a * s + b);
        let half_slope = ((half_bend + b) * s + c) * s.constant(0.5);
        s = (s - miss / (half_slope + (half_slope * half_slope - miss * half_bend).abs().sqrt())).clamped();
    }
    s
}

/// Finds the parameter at which a curve reaches `x`: Newton's method from an estimate, kept in a bracket by bisection.
/// A lane stays put once it has arrived, so its result does not depend on its neighbours.
#[inline(always)]
pub fn parameter<R: Real>(controls: [R; 2], x: R, estimate: R) -> R {
    // Bisection alone would have used up a double's bits after this many.
    const MOST_STEPS: usize = 64;
    let ([a, b, c], zero, one) = (powers(controls), x.constant(0.0), x.constant(1.0));
    let (mut is_off, mut low, mut high) = (zero.below(x) & x.below(one), zero, one);
    let mut s = R::select(is_off, estimate, x);
    for _ in 0..MOST_STEPS {
        let cubic_part = a * s;
        let miss = ((cubic_part + b) * s + c) * s - x;
        let step = miss / ((s.constant(3.0) * cubic_part + (b + b)) * s + c);
        // A step leaves an error of about its square.
        let arrives = is_off & step.abs().below(s.constant(1e-6));
        s = R::select(arrives, s - step, s);
        is_off = (is_off ^ arrives) & s.constant(1e-16).below(miss.abs());
        if !R::any(is_off) {
            break;
        }
        let (is_short, guess) = (miss.below(zero), s - step);
        (low, high) = (R::select(is_short, s, low), R::select(is_short, high, s));
        let is_inside = low.below(guess) & guess.below(high);
        s = R::select(is_off, R::select(is_inside, guess, (low + high) * s.constant(0.5)), s);
    }
    s
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_for_the_usual_curves_is_one_step_from_the_parameter() {
        for controls in [[0.25, 0.25], [0.42, 1.0], [0.0, 0.58], [0.42, 0.58], [0.4, 0.2], [0.34, 0.64]] {
            for x in (1..100).map(|percent| f64::from(percent) / 100.0) {
                let estimate = estimate(controls.map(|control| control as f32), x as f32).into();
                assert!((parameter(controls, x, estimate) - estimate).abs() < 1e-6, "{controls:?} at {x}");
            }
        }
    }

    #[test]
    fn single_precision_is_close_wherever_it_is_said_to_suit() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut number = || [0.0, 1.0, 0.2, 0.8, random.f64(), random.f64()][random.usize(..6)];
        let curves = (0..3000).map(|_| Bezier { x: [number(), number()], y: [0.0, 2.0 * number(), number(), 1.0] });
        let suited: Vec<_> = curves.filter(|bezier| bezier.suits_single_precision()).collect();
        assert!(suited.len() > 500);
        for bezier in suited {
            let at = |x: f32| ease(bezier.controls().map(|control| control as f32), x);
            assert_eq!([at(0.0), at(1.0)], [0.0, 1.0]);
            for x in (1..100).map(|percent| percent as f32 / 100.0) {
                assert!((f64::from(at(x)) - bezier.at(x.into())).abs() < 5e-6, "{bezier:?} at {x}");
            }
        }
    }

    #[test]
    fn a_planted_parameter_is_found_again_even_where_the_curve_is_vertical() {
        let mut random = fastrand::Rng::with_seed(5);
        for round in 0..4000 {
            let x = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [random.f64(), random.f64()]][round % 4];
            let (bezier, s) = (Bezier { x, y: [0.0, -0.5, 1.7, 1.0] }, 0.01 + 0.48 * random.f64());
            let found = bezier.at(cubic([0.0, x[0], x[1], 1.0], s));
            assert!((found - cubic(bezier.y, s)).abs() < 1e-9, "{bezier:?} at {s}");
            assert_eq!([bezier.at(0.0), bezier.at(1.0)], [0.0, 1.0]);
        }
    }
}
