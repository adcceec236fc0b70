//! A curve around one progress, in the few forms that rows can compute side by side.

use super::bezier::{Bezier, cubic};
use super::{Ease, Parameters};
use crate::math::real::Real;

/// An open interval of progress.
pub type Interval = [f64; 2];

pub const EVERYWHERE: Interval = [f64::NEG_INFINITY, f64::INFINITY];
pub const NOWHERE: Interval = [0.0; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Flat(f64),
    /// It goes on past its ends if it is a table's first or last.
    Line([f64; 2]),
    /// A Bezier whose handles are a third long, so that its parameter is the share of its time.
    Cubic([f64; 4]),
    Bezier(Bezier),
    Ease(Ease, Parameters),
}

/// What a piece is a function of.
#[derive(Clone, Copy)]
pub enum Argument {
    Progress,
    /// In double precision on single-precision steps, rounding cannot undo a rise.
    RoundedProgress,
    /// It is the share of a stretch of progress, given by its start and its length.
    Share([f64; 2]),
}

#[derive(Clone, Copy)]
pub struct Formula {
    pub piece: Piece,
    pub argument: Argument,
    /// It is right for the progress that it was asked for, and for any in here.
    pub holds: Interval,
}

impl Formula {
    pub fn whole(piece: Piece, argument: Argument) -> Self {
        Self { piece, argument, holds: EVERYWHERE }
    }

    pub fn flat(value: f64, holds: Interval) -> Self {
        Self { piece: Piece::Flat(value), argument: Argument::Progress, holds }
    }

    #[inline(never)]
    pub fn at(&self, progress: f64) -> f64 {
        let x = match self.argument {
            Argument::Progress => progress,
            Argument::RoundedProgress => (progress as f32).into(),
            Argument::Share(stretch) => share(stretch, progress),
        };
        match self.piece {
            Piece::Flat(value) => value,
            Piece::Line(ends) => line(ends, x),
            Piece::Cubic(y) => cubic(y, x),
            Piece::Bezier(bezier) => bezier.at(x),
            Piece::Ease(ease, parameters) => ease.at(parameters, x),
        }
    }
}

#[inline(always)]
pub fn share<R: Real>([start, length]: [R; 2], progress: R) -> R {
    (progress - start) / length
}

#[inline(always)]
pub fn line<R: Real>([from, to]: [R; 2], x: R) -> R {
    from + (to - from) * x
}
