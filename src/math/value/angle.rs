//! Angles: which way round they go.

use crate::math::real::Real;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Turn {
    #[default]
    Shortest,
    Increasing,
    Decreasing,
    Unwrapped,
}

impl Turn {
    /// The angle equal to `to` that is reached from `from` by turning this way; `circle` is one whole turn.
    pub fn unwrap(self, from: f64, to: f64, circle: f64) -> f64 {
        let turns = (from - to) / circle;
        // A float's pi is not quite pi, and that must not cost a whole turn.
        let give = 1e-7;
        let whole = match self {
            Self::Shortest if turns.abs() <= 0.5 + give => 0.0,
            Self::Shortest => libm::round(turns),
            Self::Increasing => libm::ceil(turns - give),
            Self::Decreasing => libm::floor(turns + give),
            Self::Unwrapped => 0.0,
        };
        to + whole * circle
    }
}

/// The equal angle from `least` up to one turn more.
#[inline(always)]
pub fn wrap<R: Real>(angle: R, least: f64, circle: f64) -> R {
    angle - angle.constant(circle) * ((angle - angle.constant(least)) / angle.constant(circle)).floor()
}
