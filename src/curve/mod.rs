//! Curves: maps from progress to eased progress.

pub mod ease;
mod keys;
mod parse;
mod real;

use std::sync::Arc;

pub use ease::{Ease, Family, Mode, Needs, Parameters};
pub use real::{Real, Wide};

use crate::abi::TweenKey;
use crate::error::{Result, choice, ensure, within};

#[derive(Clone, Debug, PartialEq)]
pub enum Curve {
    Ease(Ease, Parameters),
    Blend(Ease),
    SmoothStep,
    Bezier([f64; 4]),
    /// `count` treads, the first of them `raised` jumps up, out of `jumps` in all.
    Steps {
        count: f64,
        raised: f64,
        jumps: f64,
    },
    Keys(Arc<[TweenKey]>),
    /// (progress, value) points joined by lines.
    Lines(Arc<[[f64; 2]]>),
}

/// Bounds the numbers that shape a curve, so that its values stay finite in single precision.
const MAX_PARAMETER: f64 = 1e6;

fn parameter(what: &str, value: f64) -> Result<f64> {
    within(what, value, -MAX_PARAMETER, MAX_PARAMETER)
}

impl Curve {
    pub fn ease(ease: Ease, given: &[f64]) -> Result<Self> {
        let (family, most) = match ease.family() {
            Family::Back => (Family::Back, 1),
            Family::Elastic | Family::ElasticContinuous => (Family::Elastic, 2),
            other => (other, 0),
        };
        ensure!(given.len() <= most, TWEEN_ERROR_RANGE, "{family:?} takes {most} parameters, not {}", given.len());
        let first = given.first().map(|&first| parameter("the overshoot or amplitude", first)).transpose()?;
        let period = given.get(1).map(|&period| within("the period", period, 1e-3, MAX_PARAMETER)).transpose()?;
        Ok(Self::Ease(ease, ease.parameters(first, period)))
    }

    pub fn blend(ease: Ease) -> Result<Self> {
        let (family, mode) = (ease.family(), ease.mode());
        ensure!(
            family as u8 <= Family::Circ as u8 && mode != Mode::OutIn,
            TWEEN_ERROR_UNKNOWN_CONSTANT,
            "{family:?} {mode:?} is not in the blend set, which is Linear to Circ in In, Out and InOut"
        );
        Ok(Self::Blend(ease))
    }

    pub fn bezier([x1, y1, x2, y2]: [f64; 4]) -> Result<Self> {
        let (x1, x2) = (within("the bezier's x1", x1, 0.0, 1.0)?, within("the bezier's x2", x2, 0.0, 1.0)?);
        Ok(Self::Bezier([x1, parameter("the bezier's y1", y1)?, x2, parameter("the bezier's y2", y2)?]))
    }

    pub fn steps(count: u32, jump: u32) -> Result<Self> {
        let (raised, extra) = choice("TWEEN_JUMP_", jump, &[(0.0, 0.0), (1.0, 0.0), (0.0, -1.0), (1.0, 1.0)])?;
        let (count, jumps) = (f64::from(count), f64::from(count) + extra);
        ensure!(
            count.min(jumps) >= 1.0,
            TWEEN_ERROR_RANGE,
            "{count} steps are too few: at least 1, or 2 with jump-none"
        );
        Ok(Self::Steps { count, raised, jumps })
    }

    pub fn keys(keys: &[TweenKey]) -> Result<Self> {
        keys::check(keys).map(|()| Self::Keys(keys.into()))
    }

    /// The curve at a progress from 0 to 1.
    pub fn at(&self, t: f64) -> f64 {
        match *self {
            Self::Ease(ease, parameters) => ease.at(parameters, t),
            // In double precision on single-precision steps, rounding cannot undo a rise.
            Self::Blend(ease) => ease.at([0.0; 2], f64::from(t as f32)).clamp(0.0, 1.0),
            Self::SmoothStep => smooth_step(f64::from(t as f32)),
            Self::Bezier([x1, y1, x2, y2]) => keys::cubic([0.0, y1, y2, 1.0], keys::solve(x1, x2, t)),
            Self::Steps { count, raised, jumps } => {
                // A frame that lands on a step takes it, despite the host's rounding.
                let taken = libm::floor(t * count * (1.0 + crate::timing::SLACK));
                (taken + raised).min(jumps) / jumps
            }
            Self::Keys(ref keys) => keys::at(keys, t),
            Self::Lines(ref points) => {
                let next = points.partition_point(|point| point[0] <= t).clamp(1, points.len() - 1);
                let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
                if x0 == x1 || t == x1 { y1 } else { y0 + (y1 - y0) * (t - x0) / (x1 - x0) }
            }
        }
    }
}

pub fn smooth_step(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}
