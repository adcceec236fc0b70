//! Curves: maps from progress to eased progress.

pub mod bezier;
pub mod ease;
pub mod formula;
mod parse;
mod print;
pub mod table;

pub use bezier::Bezier;
pub use ease::{Ease, Eases, Family, Mode, Needs, Parameters};
pub use formula::Formula;
pub use parse::parse;
pub use table::{Segment, Segments};

use self::formula::{Argument, NOWHERE, Piece};
use super::hash::Digest;
use super::real::Real;
use super::spring::Spring;
use super::timing::SLACK;
use crate::error::{Result, choice, ensure, within};

/// `Table` holds or names a list of [`Segment`]s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve<Table> {
    Ease(Ease, Parameters),
    Blend(Ease),
    SmoothStep,
    Bezier(Bezier),
    /// It has `count` treads, the first of them `raised` jumps up, out of `jumps` in all.
    Steps {
        count: f64,
        raised: f64,
        jumps: f64,
    },
    Table(Table),
    /// A tween becomes this spring. Elsewhere it is the spring's way from rest to rest.
    Spring(Spring),
}

/// Bounds the numbers that shape a curve, so that its values stay finite in single precision.
const MAX_PARAMETER: f64 = 1e6;

fn parameter(what: &str, value: f64) -> Result<f64> {
    within(what, value, -MAX_PARAMETER, MAX_PARAMETER)
}

impl<Table> Curve<Table> {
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
        let (y1, y2) = (parameter("the bezier's y1", y1)?, parameter("the bezier's y2", y2)?);
        Ok(Self::Bezier(Bezier { x: [x1, x2], y: [0.0, y1, y2, 1.0] }))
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

    pub fn map_table<'a, Other>(&'a self, convert: impl FnOnce(&'a Table) -> Other) -> Curve<Other> {
        match *self {
            Self::Ease(ease, parameters) => Curve::Ease(ease, parameters),
            Self::Blend(ease) => Curve::Blend(ease),
            Self::SmoothStep => Curve::SmoothStep,
            Self::Bezier(bezier) => Curve::Bezier(bezier),
            Self::Steps { count, raised, jumps } => Curve::Steps { count, raised, jumps },
            Self::Table(ref table) => Curve::Table(convert(table)),
            Self::Spring(spring) => Curve::Spring(spring),
        }
    }

    /// The formula around a progress from 0 to 1. `look_up` finds that of a table.
    #[inline]
    pub fn formula(&self, t: f64, look_up: impl FnOnce(&Table) -> Formula) -> Formula {
        match *self {
            Self::Ease(ease, parameters) => Formula::whole(Piece::Ease(ease, parameters), Argument::Progress),
            Self::Blend(ease) => Formula::whole(Piece::Ease(ease, [0.0; 2]), Argument::RoundedProgress),
            Self::SmoothStep => Formula::whole(Piece::Cubic([0.0, 0.0, 1.0, 1.0]), Argument::RoundedProgress),
            Self::Bezier(bezier) => Formula::whole(Piece::Bezier(bezier), Argument::Progress),
            Self::Steps { count, raised, jumps } => {
                // A frame that lands on a step takes it, despite the host's rounding.
                let taken = (t * count * (1.0 + SLACK)).floor();
                let tread = [taken / count, (taken + 1.0) / count * (1.0 - 2.0 * SLACK)];
                Formula::flat((taken + raised).min(jumps) / jumps, tread)
            }
            Self::Table(ref table) => look_up(table),
            Self::Spring(spring) => {
                let length = spring.settling_time();
                Formula::flat(1.0 - spring.response(length).at(t * length)[0], NOWHERE)
            }
        }
    }

    /// It leaves a table's segments to the caller.
    pub fn digest(&self, digest: &mut Digest) {
        match *self {
            Self::Ease(ease, parameters) => digest.words([0, ease.code().into(), bytemuck::cast(parameters)]),
            Self::Blend(ease) => digest.words([1, ease.code().into()]),
            Self::SmoothStep => digest.words([2]),
            Self::Bezier(bezier) => digest.numbers(bezier.x.into_iter().chain(bezier.y)),
            Self::Steps { count, raised, jumps } => digest.numbers([count, raised, jumps]),
            Self::Table(_) => digest.words([3]),
            Self::Spring(spring) => digest.numbers(spring.numbers()),
        }
    }
}

#[inline(always)]
pub fn smooth_step<R: Real>(t: R) -> R {
    t * t * (t.constant(3.0) - t.constant(2.0) * t)
}
