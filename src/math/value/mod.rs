//! Values as hosts store them, and as numbers that can be mixed. Both are handled in blocks of four components.

mod angle;
mod color;
mod format;
pub mod quaternion;
mod space;

use bytemuck::{cast, cast_slice, cast_slice_mut};

pub use angle::Turn;
pub use color::{ColorMode, encoded};
pub(crate) use format::specialise;
pub use format::{Format, Type};
pub use space::Space;

use super::real::Real;
use crate::abi::TWEEN_MAX_COMPONENTS;
use crate::error::{Result, ensure};

const MOST_BLOCKS: usize = TWEEN_MAX_COMPONENTS as usize / 4;

/// Four components as numbers.
pub type Block = [f64; 4];
pub type Numbers = [Block; MOST_BLOCKS];

/// Four components in the host's representation, from its first byte on.
pub type Raw = [u64; 4];

/// A value as the host lays it out, with room for any type and count.
pub type Packed = [u64; 4 * MOST_BLOCKS];

/// A value in the host's representation. What its format does not use is zero.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Value(pub [Raw; MOST_BLOCKS]);

impl Value {
    pub fn from_blocks(blocks: impl IntoIterator<Item = Raw>) -> Self {
        let mut value = Self::default();
        value.0.iter_mut().zip(blocks).for_each(|(block, raw)| *block = raw);
        value
    }

    pub fn from_floats(floats: [f32; 4]) -> Self {
        Self::from_blocks([raw_of_floats(floats)])
    }

    /// The first four components of a value made of floats.
    pub fn floats(&self) -> [f32; 4] {
        floats_of_raw(self.0[0])
    }

    /// The offset that changes nothing.
    #[inline(never)]
    pub fn zero(format: Format) -> Self {
        Self::from_blocks([format.kind().encode(format.kind().no_offset())])
    }

    #[inline(never)]
    pub fn unpack(format: Format, bytes: &[u8]) -> Self {
        let mut value = Self::default();
        for (block, part) in value.0.iter_mut().zip(bytes[..format.bytes()].chunks(4 * format.kind().size())) {
            cast_slice_mut(block)[..part.len()].copy_from_slice(part);
        }
        value
    }

    #[inline(never)]
    pub fn pack(&self, format: Format) -> Packed {
        let mut packed = Packed::default();
        let parts = cast_slice_mut::<_, u8>(&mut packed)[..format.bytes()].chunks_mut(4 * format.kind().size());
        parts.zip(&self.0).for_each(|(part, block)| part.copy_from_slice(&cast_slice(block)[..part.len()]));
        packed
    }

    /// Refuses what no tween can move to.
    #[inline(never)]
    pub fn check(&self, what: &str, format: Format) -> Result {
        let (kind, blocks) = (format.kind(), &self.0[..format.width()]);
        let is_finite = blocks.iter().all(|&raw| kind.decode(raw).iter().fold(true, |all, x| all & x.is_finite()));
        ensure_finite(what, is_finite)?;
        let is_empty = kind == Type::Quaternion && kind.decode(blocks[0]) == [0.0; 4];
        ensure!(!is_empty, TWEEN_ERROR_RANGE, "{what} is a quaternion of length 0");
        Ok(())
    }

    pub fn numbers(&self, format: Format) -> Numbers {
        self.0.map(|raw| format.kind().decode(raw))
    }

    /// This value moved by another, exactly for integers.
    #[inline(never)]
    pub fn plus(&self, format: Format, offset: &Self) -> Self {
        Self::from_blocks((0..format.width()).map(|block| format.kind().sum(self.0[block], offset.0[block])))
    }
}

#[inline]
pub fn ensure_finite(what: &str, is_finite: bool) -> Result {
    ensure!(is_finite, TWEEN_ERROR_NOT_FINITE, "{what} has a component that is NaN or infinite");
    Ok(())
}

#[inline]
pub fn raw_of_floats(floats: [f32; 4]) -> Raw {
    cast([floats, [0.0; 4]])
}

#[inline]
pub fn floats_of_raw(raw: Raw) -> [f32; 4] {
    cast::<_, [[f32; 4]; 2]>(raw)[0]
}

/// The weights by which two floats are mixed.
#[derive(Clone, Copy)]
pub struct Lerp<R: Real> {
    is_near_start: R::Mask,
    twice_the_distance: R,
}

impl<R: Real> Lerp<R> {
    #[inline(always)]
    pub fn new(t: R) -> Self {
        let is_near_start = t.below(t.constant(0.5));
        let distance = R::select(is_near_start, t, t - t.constant(1.0));
        Self { is_near_start, twice_the_distance: distance + distance }
    }

    /// It goes from the nearer end, so both ends are exact and a component that does not change never wavers.
    /// The ends are halved so that their difference cannot overflow.
    #[inline(always)]
    pub fn mix(self, start: R, end: R) -> R {
        let half = start.constant(0.5);
        R::select(self.is_near_start, start, end) + (end * half - start * half) * self.twice_the_distance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_inverts_unpacking_in_every_format() {
        let bytes: Vec<u8> = (1..=128).collect();
        for (kind, count) in (0..9).flat_map(|kind| (1..=16).map(move |count| (Type::new(kind).unwrap(), count))) {
            if let Ok(format) = Format::new(kind, count) {
                let packed = Value::unpack(format, &bytes).pack(format);
                let (used, rest) = cast_slice::<_, u8>(&packed).split_at(format.bytes());
                assert!(used == &bytes[..format.bytes()] && rest.iter().all(|&byte| byte == 0), "{format:?}");
            }
        }
    }

    #[test]
    fn a_lerp_is_exact_at_its_ends_and_spans_the_whole_range() {
        assert_eq!([0.0, 1.0].map(|t| Lerp::new(t).mix(0.1f32, 7.3)), [0.1, 7.3]);
        assert_eq!(Lerp::new(0.5).mix(f32::MIN, f32::MAX), 0.0);
    }
}
