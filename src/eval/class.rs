//! What the courses of a bundle have in common, so that one formula serves them all.

use crate::math::curve::formula::{Argument, Formula, Piece};
use crate::math::inertia::Inertia;
use crate::math::spring::Response;
use crate::math::value::Type;
use crate::motion::{Line, Outcome, Shape, Weighing};

/// How progress becomes weights.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum CurveClass {
    /// The lanes' eases may differ. This kind is standard, and computed in single precision.
    SingleEase,
    DoubleEase,
    #[default]
    Flat,
    Line,
    Cubic,
    SingleBezier,
    Bezier,
    Inertia,
    SingleSpring,
    Spring {
        is_on_detour: bool,
    },
}

impl CurveClass {
    /// It counts the columns that computing it usually reads of the numbers of a [`LaneCurve`], in double and in single
    /// precision. Two of the latter fit in one column.
    pub fn columns_read(self) -> [usize; 2] {
        match self {
            Self::SingleEase | Self::DoubleEase => [0, 0],
            Self::Flat => [1, 0],
            Self::Line => [2, 0],
            Self::Cubic | Self::Inertia => [4, 0],
            Self::Bezier | Self::Spring { .. } => [6, 0],
            Self::SingleBezier => [0, 2],
            Self::SingleSpring => [0, 3],
        }
    }
}

/// What a curve is a function of. See [`Argument`].
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ArgumentClass {
    #[default]
    Progress,
    RoundedProgress,
    Share,
}

/// A [`Weighing`] as its class and the numbers of one lane.
pub struct LaneCurve {
    pub class: (CurveClass, ArgumentClass),
    pub numbers: [f64; 6],
    pub stretch: [f64; 2],
}

impl LaneCurve {
    pub fn of(weighing: &Weighing, is_single: bool) -> Self {
        let of_response = |Response { decay, damping, spread, length, left }: Response<f64>, is_on_detour| {
            let class = if is_single { CurveClass::SingleSpring } else { CurveClass::Spring { is_on_detour } };
            (class, [decay, damping, spread, length, left[0], left[1]])
        };
        let ((curve, numbers), argument) = match *weighing {
            Weighing::Spring { response, is_on_detour, .. } => {
                (of_response(response, is_on_detour), Argument::Progress)
            }
            Weighing::Inertia(Inertia { friction, spring }) => {
                let numbers = [spring.decay, spring.damping, spring.spread, friction, 0.0, 0.0];
                ((CurveClass::Inertia, numbers), Argument::Progress)
            }
            Weighing::Curve(Formula { piece, argument, .. }) => (Self::of_piece(piece, is_single), argument),
        };
        let (argument, stretch) = match argument {
            Argument::Progress => (ArgumentClass::Progress, [0.0, 1.0]),
            Argument::RoundedProgress => (ArgumentClass::RoundedProgress, [0.0, 1.0]),
            Argument::Share(stretch) => (ArgumentClass::Share, stretch),
        };
        Self { class: (curve, argument), numbers, stretch }
    }

    fn of_piece(piece: Piece, is_single: bool) -> (CurveClass, [f64; 6]) {
        match piece {
            Piece::Ease(ease, [first, second]) => {
                let (family, mode) = ((ease.code() / 4).into(), (ease.code() % 4).into());
                let class = if is_single { CurveClass::SingleEase } else { CurveClass::DoubleEase };
                (class, [family, mode, first.into(), second.into(), 0.0, 0.0])
            }
            Piece::Flat(value) => (CurveClass::Flat, [value; 6]),
            Piece::Line([from, to]) => (CurveClass::Line, [from, to, 0.0, 0.0, 0.0, 0.0]),
            Piece::Cubic([a, b, c, d]) => (CurveClass::Cubic, [a, b, c, d, 0.0, 0.0]),
            Piece::Bezier(bezier) if is_single => {
                let [x1, y1, x2, y2] = bezier.controls();
                (CurveClass::SingleBezier, [x1, y1, x2, y2, 0.0, 0.0])
            }
            Piece::Bezier(bezier) => {
                let ([a, b, c, d], [x1, x2]) = (bezier.y, bezier.x);
                (CurveClass::Bezier, [a, b, c, d, x1, x2])
            }
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Class {
    pub curve: (CurveClass, ArgumentClass),
    pub shape: Shape,
    pub outcome: Outcome,
    /// It counts the components of a block.
    pub count: u8,
    /// It counts the blocks of a value, each of which takes a lane.
    pub width: u8,
    pub swaps_ends: bool,
    /// A detour's time runs against the progress.
    pub is_mirrored: bool,
}

impl Class {
    pub fn of(line: &Line) -> Self {
        Self {
            curve: LaneCurve::of(&line.weighing, line.is_single).class,
            shape: line.shape,
            outcome: line.outcome,
            count: line.count.min(4) as u8,
            width: line.count.div_ceil(4) as u8,
            swaps_ends: line.cycle.swaps_ends,
            is_mirrored: line.cycle.is_mirrored && matches!(line.shape, Shape::Detour | Shape::SpringDetour { .. }),
        }
    }

    /// The type that the lanes' values have, unless they are offsets as they stand.
    pub fn kind(&self) -> Option<Type> {
        match self.outcome {
            Outcome::Value(space) | Outcome::Offset(space) => Some(space.kind),
            Outcome::Along(_) | Outcome::Oscillation => None,
        }
    }
}
