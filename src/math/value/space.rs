//! The coordinates in which one tween's values are mixed, whatever their type.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::{Block, ColorMode, Raw, Turn, Type, angle, color, quaternion};
use crate::math::real::Real;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Space {
    pub kind: Type,
    pub turn: Turn,
    pub color: ColorMode,
    /// Has a bit for each angle that crosses the seam, and so is brought into one turn.
    pub wrapped: u16,
    /// That turn is centred on 0, since some value is negative.
    pub signed: bool,
}

impl Space {
    /// One whole turn of an angle.
    fn circle(self) -> f64 {
        if self.kind == Type::Degrees { 360.0 } else { TAU }
    }

    /// What a colour's channel holds at full intensity.
    pub fn full(self) -> f64 {
        if self.kind == Type::Color8 { 255.0 } else { 1.0 }
    }

    /// The point for a value, in a tween that starts from `first`. Integers are counted from there.
    pub fn point(self, value: Raw, first: Raw) -> Block {
        let numbers = self.kind.decode(value);
        match self.kind {
            Type::I32 | Type::I64 => self.kind.difference(first, value),
            Type::Color | Type::Color8 => self.color.enter(numbers, self.full()),
            Type::Quaternion => quaternion::normalized(numbers),
            _ => numbers,
        }
    }

    /// Among the points that stand for the same value, picks the one to go to from `previous`.
    pub fn follow(self, previous: Block, point: Block) -> Block {
        match self.kind {
            Type::Degrees | Type::Radians => {
                from_fn(|lane| self.turn.unwrap(previous[lane], point[lane], self.circle()))
            }
            Type::Quaternion => quaternion::aligned(previous, point),
            _ => point,
        }
    }

    /// One block of the next point of a tween, which follows the `previous` one. Notes whether angles cross the seam.
    #[inline(never)]
    pub fn reach(&mut self, previous: Option<Block>, given: Block, block: usize) -> Block {
        let point = previous.map_or(given, |previous| self.follow(previous, given));
        self.wrapped |= (0..4).fold(0, |bits, lane| bits | u16::from(point[lane] != given[lane]) << (4 * block + lane));
        self.signed |= given.iter().any(|&lane| lane < 0.0);
        point
    }

    /// A point in the units of the target's components, though integers are still counted from the first value.
    pub fn components(self, point: Block) -> Block {
        match self.kind {
            Type::Color | Type::Color8 => self.color.leave(point, self.full(), |light| light.map(color::encoded)),
            Type::Quaternion => quaternion::normalized(point),
            _ => point,
        }
    }

    /// Brings an angle that is among those that are `wrapped` into one turn.
    #[inline(always)]
    pub fn wrap<R: Real>(self, angle: R) -> R {
        angle::wrap(angle, if self.signed { -self.circle() / 2.0 } else { 0.0 }, self.circle())
    }

    /// One block of the value at a point, in a tween that starts from `first`.
    #[inline]
    pub fn value(self, block: usize, point: Block, first: Raw) -> Raw {
        match self.kind {
            Type::F32 | Type::F64 => self.kind.encode(point),
            Type::I32 | Type::I64 => self.kind.encode_from(first, point),
            Type::Quaternion => Type::F32.encode(quaternion::normalized(point)),
            Type::Degrees | Type::Radians => {
                let is_wrapped = |lane| self.wrapped >> (4 * block + lane) & 1 != 0;
                Type::F32.encode(from_fn(|lane| if is_wrapped(lane) { self.wrap(point[lane]) } else { point[lane] }))
            }
            Type::Color | Type::Color8 => {
                let encode = |light: [f64; 3]| light.map(|channel| color::encoded(channel as f32).into());
                self.kind.encode(self.color.leave(point, self.full(), encode))
            }
        }
    }
}
