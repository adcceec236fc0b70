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

    /// Integers are counted from the tween's first value; an 8-bit colour's channels are not.
    fn origin(self, first: &Value) -> Value {
        if self.format.kind == Type::Color8 { Value::default() } else { *first }
    }

    /// The point for a value that follows the point `previous`, in a tween that starts from `first`.
    pub fn point(self, value: &Value, first: &Value, previous: Option<&[f64]>) -> Lanes {
        let mut lanes = value.numbers_from(&self.origin(first), self.format);
        if let Some(full) = self.full() {
            self.color.enter(&mut lanes[..self.format.count()], full);
        }
        if let Some(previous) = previous {
            self.follow(previous, &mut lanes);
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

    /// The value at a point. Angles whose bit is set in `wrapped` are brought into one turn,
    /// which is centred on 0 if `signed`.
    pub fn value(self, mut point: Lanes, first: &Value, wrapped: u16, signed: bool) -> Value {
        if let Some(full) = self.full() {
            self.color.leave(&mut point[..self.format.count()], full);
        } else if let Some(circle) = self.circle() {
            let least = if signed { -circle / 2.0 } else { 0.0 };
            for index in (0..self.format.count()).filter(|index| wrapped >> index & 1 != 0) {
                point[index] = angle::wrap(point[index], least, circle);
            }
        } else if self.format.kind == Type::Quaternion {
            return Value::from_numbers(self.format, &quaternion::normalized(quaternion::of(&point)));
        }
        self.origin(first).with_numbers(self.format, &point)
    }
}
