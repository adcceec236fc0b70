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
        let mut search = Search::new(self.x, x);
        (0..MOST_STEPS).find(|_| !search.step());
        cubic(self.y, search.parameter())
    }
}

/// Evaluates a Bezier with these control values, exactly at both ends.
#[inline(always)]
pub fn cubic<R: Real>([a, b, c, d]: [R; 4], s: R) -> R {
    let (r, three) = (s.constant(1.0) - s, s.constant(3.0));
    r * r * (r * a + three * s * b) + s * s * (three * r * c + s * d)
}

/// Bisection alone would have used up a double's bits after this many.
pub const MOST_STEPS: usize = 64;

/// Finds the parameter at which a curve reaches some x: Newton's method, kept in a bracket by bisection.
/// A lane stays put once it has arrived, so its result does not depend on its neighbours.
#[derive(Clone, Copy)]
pub struct Search<R> {
    /// The curve's x less the one that is wanted, as a polynomial, highest power first.
    miss: [R; 4],
    low: R,
    high: R,
    parameter: R,
}

impl<R: Real> Search<R> {
    #[inline(always)]
    pub fn new([x1, x2]: [R; 2], x: R) -> Self {
        let (zero, one, three) = (x.constant(0.0), x.constant(1.0), x.constant(3.0));
        let miss = [one + three * (x1 - x2), three * (x2 - x1 - x1), three * x1, zero - x];
        Self { miss, low: zero, high: one, parameter: x }
    }

    #[inline(always)]
    pub fn parameter(&self) -> R {
        self.parameter
    }

    /// Returns whether any lane had yet to arrive.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        let ([a, b, c, d], s) = (self.miss, self.parameter);
        let (cubic_part, zero) = (a * s, s.constant(0.0));
        let miss = ((cubic_part + b) * s + c) * s + d;
        let is_off = s.constant(1e-14).below(miss.abs());
        let is_short = miss.below(zero);
        (self.low, self.high) = (R::select(is_short, s, self.low), R::select(is_short, self.high, s));
        let guess = s - miss / ((s.constant(3.0) * cubic_part + (b + b)) * s + c);
        let is_inside = self.low.below(guess) & guess.below(self.high);
        self.parameter = R::select(is_off, R::select(is_inside, guess, (self.low + self.high) * s.constant(0.5)), s);
        R::any(is_off)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
