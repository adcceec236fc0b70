//! The coordinates in which one tween's values are mixed, whatever their type.

use std::f64::consts::TAU;

use super::{ColorMode, Format, Lanes, Turn, Type, Value, angle, quaternion};

#[derive(Clone, Copy)]
pub struct Space {
    pub format: Format,
    pub turn: Turn,
    pub color: ColorMode,
}

impl Space {
    fn circle(self) -> Option<f64> {
        match self.format.kind {
            Type::Degrees => Some(360.0),
            Type::Radians => Some(TAU),
            _ => None,
        }
    }

    /// What a colour's channel holds at full intensity.
    fn full(self) -> Option<f64> {
        match self.format.kind {
            Type::Color => Some(1.0),
            Type::Color8 => Some(255.0),
            _ => None,
        }
    }

    /// Integers are counted from the tween's first value, so that large ones keep their low bits.
    fn origin(self, first: impl FnOnce() -> Value) -> Value {
        if matches!(self.format.kind, Type::I32 | Type::I64) { first() } else { Value::default() }
    }

    /// The point for a value, in a tween that starts from `first`.
    pub fn point(self, value: &Value, first: &Value) -> Lanes {
        let mut lanes = value.numbers_from(&self.origin(|| *first), self.format);
        if let Some(full) = self.full() {
            self.color.enter(&mut lanes[..self.format.count()], full);
        } else if self.format.kind == Type::Quaternion {
            let unit = quaternion::normalized(quaternion::of(&lanes));
            lanes[..4].copy_from_slice(&unit);
        }
        lanes
    }

    /// Among the points that stand for the same value, picks the one to go to from `previous`.
    pub fn follow(self, previous: &[f64], point: &mut Lanes) {
        if let Some(circle) = self.circle() {
            point.iter_mut().zip(previous).for_each(|(lane, &from)| *lane = self.turn.unwrap(from, *lane, circle));
        } else if self.format.kind == Type::Quaternion {
            let aligned = quaternion::aligned(quaternion::of(previous), quaternion::of(point));
            point[..4].copy_from_slice(&aligned);
        }
    }

    /// A point in the units of the target's components, though integers are still counted from the first value.
    #[inline]
    pub fn components(self, mut point: Lanes) -> Lanes {
        if let Some(full) = self.full() {
            self.color.leave(&mut point[..self.format.count()], full);
        } else if self.format.kind == Type::Quaternion {
            let unit = quaternion::normalized(quaternion::of(&point));
            point[..4].copy_from_slice(&unit);
        }
        point
    }

    /// The value at a point. Angles whose bit is set in `wrapped` are brought into one turn,
    /// which is centred on 0 if `signed`.
    pub fn value(self, point: Lanes, first: impl FnOnce() -> Value, wrapped: u16, signed: bool) -> Value {
        let mut numbers = self.components(point);
        if let Some(circle) = self.circle() {
            let least = if signed { -circle / 2.0 } else { 0.0 };
            for index in (0..self.format.count()).filter(|index| wrapped >> index & 1 != 0) {
                numbers[index] = angle::wrap(numbers[index], least, circle);
            }
        }
        self.origin(first).with_numbers(self.format, &numbers)
    }
}
