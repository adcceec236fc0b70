//! Curves in pieces: keyframed ones, and those of CSS's `linear()`.

use super::formula::{Argument, Formula, NOWHERE, Piece};
use super::{Bezier, parameter};
use crate::abi::TweenKey;
use crate::error::{Result, ensure, within};
use crate::math::hash::Digest;
use crate::store::Record;

/// A piece of a curve, which holds from its start until that of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    start: f64,
    end: f64,
    piece: Piece,
}

impl Segment {
    fn flat(start: f64, value: f64) -> Self {
        Self { start, end: start, piece: Piece::Flat(value) }
    }

    /// Joins two (progress, value) points.
    pub fn line([start, from]: [f64; 2], [end, to]: [f64; 2]) -> Self {
        if start == end { Self::flat(start, to) } else { Self { start, end, piece: Piece::Line([from, to]) } }
    }

    /// Gives one of the `count` + 1 segments of a curve through `count` keys that [`check_keys`] has accepted.
    pub fn of_keys(index: usize, count: usize, key: impl Fn(usize) -> TweenKey) -> Self {
        let Some(from) = index.checked_sub(1).map(&key) else { return Self::flat(f64::MIN, key(0).value.into()) };
        let (start, first) = (f64::from(from.time), f64::from(from.value));
        let to = (index < count).then(|| key(index));
        let Some(to) = to.filter(|to| to.in_tangent.is_finite() && from.out_tangent.is_finite()) else {
            return Self::flat(start, first);
        };
        let (end, last, weights) = (f64::from(to.time), f64::from(to.value), [from.out_weight, to.in_weight]);
        let [out_weight, in_weight] = weights.map(|weight| if weight == 0.0 { 1.0 / 3.0 } else { f64::from(weight) });
        let leaving = first + f64::from(from.out_tangent) * out_weight * (end - start);
        let arriving = last - f64::from(to.in_tangent) * in_weight * (end - start);
        let (x, y) = ([out_weight, 1.0 - in_weight], [first, leaving, arriving, last]);
        Self { start, end, piece: if weights == [0.0; 2] { Piece::Cubic(y) } else { Piece::Bezier(Bezier { x, y }) } }
    }

    /// `next` is the start of the segment after it.
    fn formula(&self, t: f64, next: f64) -> Formula {
        let Self { start, end, piece } = *self;
        match piece {
            Piece::Flat(value) => Formula::flat(value, [start, next]),
            Piece::Line([_, to]) if t == end => Formula::flat(to, NOWHERE),
            _ => Formula { piece, argument: Argument::Share([start, end - start]), holds: [start, end.min(next)] },
        }
    }
}

pub fn check_keys(count: usize, key: impl Fn(usize) -> TweenKey) -> Result {
    ensure!(count > 0, TWEEN_ERROR_RANGE, "a curve needs at least one key");
    let mut latest = f32::NEG_INFINITY;
    for (index, key) in (0..count).map(key).enumerate() {
        parameter("a key's time", key.time.into())?;
        parameter("a key's value", key.value.into())?;
        for (tangent, weight) in [(key.in_tangent, key.in_weight), (key.out_tangent, key.out_weight)] {
            ensure!(!tangent.is_nan(), TWEEN_ERROR_NOT_FINITE, "a tangent of key {index} is NaN");
            within("a key's weight", weight.into(), 0.0, 1.0)?;
        }
        let in_order = std::mem::replace(&mut latest, key.time) <= key.time;
        ensure!(in_order, TWEEN_ERROR_RANGE, "the time of key {index} is earlier than that of the key before it");
    }
    Ok(())
}

/// The formula at a progress of a curve whose segments are these.
pub fn look_up(segments: &[Segment], t: f64) -> Formula {
    let index = segments[1..].partition_point(|segment| segment.start <= t);
    segments[index].formula(t, segments.get(index + 1).map_or(f64::INFINITY, |next| next.start))
}

/// A table whose segments are made as they are needed, so that it takes no memory until a manager stores it.
pub trait Segments {
    fn count(&self) -> usize;
    fn segment(&self, index: usize) -> Segment;

    /// As [`look_up`], for that one progress.
    fn look_up(&self, t: f64) -> Formula {
        self.segment((1..self.count()).take_while(|&index| self.segment(index).start <= t).count()).formula(t, t)
    }
}

impl Segments for Vec<Segment> {
    fn count(&self) -> usize {
        self.len()
    }

    fn segment(&self, index: usize) -> Segment {
        self[index]
    }
}

impl Default for Segment {
    fn default() -> Self {
        Self::flat(0.0, 0.0)
    }
}

impl Record for Segment {
    fn digest(&self, digest: &mut Digest) {
        digest.numbers([self.start, self.end]);
        match self.piece {
            Piece::Flat(value) => digest.numbers([value]),
            Piece::Line(ends) => digest.numbers(ends),
            Piece::Cubic(y) => digest.numbers(y),
            Piece::Bezier(Bezier { x, y }) => digest.numbers(x.into_iter().chain(y)),
            Piece::Ease(ease, parameters) => digest.words([ease.code().into(), bytemuck::cast(parameters)]),
        }
    }
}
