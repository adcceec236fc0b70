//! The coordinates in which one tween's values are mixed, whatever their type.

use std::array::from_fn;
use std::f64::consts::TAU;

use fearless_simd::Simd;

use super::{Block, ColorMode, Raw, Turn, Type, angle, color, quaternion};
use crate::math::real::FourSingles;

#[derive(Clone, Copy, Default)]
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
    fn full(self) -> f64 {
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

    /// A point in the units of the target's components, though integers are still counted from the first value.
    pub fn components(self, point: Block) -> Block {
        match self.kind {
            Type::Color | Type::Color8 => self.color.leave(point, self.full(), |light| light.map(color::encoded)),
            Type::Quaternion => quaternion::normalized(point),
            _ => point,
        }
    }

    /// The linear light of a colour's point, unless it is mixed as it is encoded.
    #[inline(always)]
    pub fn light(self, point: Block) -> Option<[f32; 4]> {
        let mut found = None;
        self.color.leave(point, self.full(), |light| *found.insert(light));
        found.map(|light| from_fn(|lane| light[lane] as f32))
    }

    pub fn is_color(self) -> bool {
        matches!(self.kind, Type::Color | Type::Color8)
    }

    /// One block of the value at a point, in a tween that starts from `first`.
    #[inline(always)]
    pub fn value<S: Simd>(self, simd: S, block: usize, point: Block, first: impl FnOnce() -> Raw) -> Raw {
        let light = if self.is_color() { self.light(point) } else { None };
        let encoded = match light {
            Some(light) => color::encoded(FourSingles::new(simd, light)).lanes(),
            None => [0.0; 4],
        };
        self.value_with(block, point, first, &encoded)
    }

    /// As [`Space::value`], given the point's [`Space::light`] encoded as sRGB, which rows do together.
    #[inline(always)]
    pub fn value_with(self, block: usize, point: Block, first: impl FnOnce() -> Raw, encoded: &[f32; 4]) -> Raw {
        match self.kind {
            Type::F32 => Type::F32.encode(point),
            Type::F64 => Type::F64.encode(point),
            Type::I32 => Type::I32.encode_from(first(), point),
            Type::I64 => Type::I64.encode_from(first(), point),
            Type::Quaternion => Type::F32.encode(quaternion::normalized(point)),
            Type::Degrees | Type::Radians => {
                let (circle, wrapped) = (self.circle(), u64::from(self.wrapped) >> (4 * block));
                let least = if self.signed { -circle / 2.0 } else { 0.0 };
                let within: Block = from_fn(|lane| angle::wrap(point[lane], least, circle));
                Type::F32.encode(from_fn(|lane| if wrapped & 1 << lane != 0 { within[lane] } else { point[lane] }))
            }
            Type::Color | Type::Color8 => {
                let channels = self.color.leave(point, self.full(), |_| from_fn(|lane| encoded[lane].into()));
                if self.kind == Type::Color { Type::F32.encode(channels) } else { Type::Color8.encode(channels) }
            }
        }
    }
}
