//! The types of value: how their components are stored, and how offsets are added to them.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::{Block, Raw, floats_of_raw, quaternion, raw_of_floats};
use crate::error::{Result, at_most, choice, ensure};
use crate::math::real::Real;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Type {
    #[default]
    F32,
    F64,
    I32,
    I64,
    Quaternion,
    Degrees,
    Radians,
    Color,
    Color8,
}

/// They are in the order of the TWEEN_TYPE_ constants.
const TYPES: [Type; 9] = {
    use Type::*;
    [F32, F64, I32, I64, Quaternion, Degrees, Radians, Color, Color8]
};

/// Compiles `$body` once for each listed type, with `$kind` a constant, and once for the rest. A value that has been
/// through one `match` on its type, and waits for the next, is otherwise taken apart into bytes.
macro_rules! specialise {
    ($kind:ident in [$($member:ident),+] => $body:expr) => {
        match $kind {
            $($crate::math::value::Type::$member => {
                let $kind = $crate::math::value::Type::$member;
                $body
            })+
            _ => $body,
        }
    };
}
pub(crate) use specialise;

/// Rounds halves away from zero.
#[inline(always)]
fn round<R: Real>(number: R) -> R {
    let (zero, size) = (number.constant(0.0), (number.abs() + number.constant(0.5f64.next_down())).floor());
    R::select(number.below(zero), zero - size, size)
}

impl Type {
    pub fn new(number: u32) -> Result<Self> {
        choice("TWEEN_TYPE_", number, &TYPES)
    }

    /// The size of one component, in bytes.
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::F64 | Self::I64 => 8,
            Self::Color8 => 1,
            _ => 4,
        }
    }

    /// Whether its values have more bits than an ease in single precision would fill.
    pub fn needs_double_precision(self) -> bool {
        matches!(self, Self::F64 | Self::I32 | Self::I64)
    }

    #[inline(always)]
    pub fn decode(self, raw: Raw) -> Block {
        match self {
            Self::F64 => cast(raw),
            Self::I32 => from_fn(|lane| cast::<_, [i32; 8]>(raw)[lane].into()),
            Self::I64 => from_fn(|lane| raw[lane] as i64 as f64),
            Self::Color8 => from_fn(|lane| cast::<_, [u8; 32]>(raw)[lane].into()),
            _ => from_fn(|lane| floats_of_raw(raw)[lane].into()),
        }
    }

    #[inline(always)]
    pub fn encode(self, numbers: Block) -> Raw {
        self.encode_from(Raw::default(), numbers)
    }

    /// Integers are counted from `origin`, so that large ones keep their low bits. They are rounded, and saturate.
    #[inline(always)]
    pub fn encode_from(self, origin: Raw, numbers: Block) -> Raw {
        match self {
            Self::F64 => cast(numbers),
            Self::I32 | Self::I64 | Self::Color8 => self.encode_integers(origin, numbers),
            _ => raw_of_floats(from_fn(|lane| numbers[lane] as f32)),
        }
    }

    /// Rounding and saturating take 2 KB of code, so all the callers share them.
    #[inline(never)]
    fn encode_integers(self, origin: Raw, numbers: Block) -> Raw {
        if self == Self::I64 {
            return from_fn(|lane| Self::add_long(origin[lane] as i64, numbers[lane]) as u64);
        }
        let origin = self.decode(origin);
        let wholes: [u32; 4] = from_fn(|lane| self.whole(origin[lane], numbers[lane]).to_bits() as u32);
        match self {
            Self::I32 => cast([wholes, [0; 4]]),
            _ => cast([u32::from_ne_bytes(wholes.map(|whole| whole as u8)), 0, 0, 0, 0, 0, 0, 0]),
        }
    }

    /// A component of [`Type::I32`] or [`Type::Color8`], in the low bits of the result. NaN becomes 0.
    #[inline(always)]
    pub fn whole<R: Real>(self, origin: R, number: R) -> R {
        let (least, most) = if self == Self::I32 { (i32::MIN.into(), i32::MAX.into()) } else { (0.0, 255.0) };
        let (least, most, sum) = (origin.constant(least), origin.constant(most), origin + round(number));
        R::select(sum.equals(sum), sum, sum.constant(0.0)).at_least(least).at_most(most) + sum.constant(f64::ROUNDER)
    }

    /// A component of [`Type::I64`].
    #[inline]
    pub fn add_long(origin: i64, number: f64) -> i64 {
        // Between two 64-bit integers there may be more than one of them holds.
        match round(number) {
            whole if whole.abs() < 9e18 => origin.saturating_add(whole as i64),
            whole => i128::from(origin).saturating_add(whole as i128).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        }
    }

    /// How far each component of `to` is from that of `from`.
    #[inline(never)]
    pub fn difference(self, from: Raw, to: Raw) -> Block {
        match self {
            Self::I64 => from_fn(|lane| (i128::from(to[lane] as i64) - i128::from(from[lane] as i64)) as f64),
            _ => from_fn(|lane| self.decode(to)[lane] - self.decode(from)[lane]),
        }
    }

    /// The offset that changes nothing.
    pub fn no_offset(self) -> Block {
        if self == Self::Quaternion { quaternion::IDENTITY } else { [0.0; 4] }
    }

    /// The offset that has the effect of one and then another.
    #[inline(always)]
    pub fn combine(self, first: Block, second: Block) -> Block {
        if self == Self::Quaternion { quaternion::product(first, second) } else { from_fn(|i| first[i] + second[i]) }
    }

    /// The offset that cancels another.
    pub fn opposite(self, offset: Block) -> Block {
        if self == Self::Quaternion { quaternion::inverse(offset) } else { offset.map(|part| -part) }
    }

    /// Moves components by an offset. A quaternion is turned in its local space.
    #[inline(always)]
    pub fn offset(self, base: Raw, offset: Block) -> Raw {
        match self {
            Self::I32 | Self::I64 | Self::Color8 => self.encode_integers(base, offset),
            _ => self.encode(self.combine(self.decode(base), offset)),
        }
    }

    /// As `offset`, but exact for 64-bit integers.
    #[inline(never)]
    pub fn sum(self, base: Raw, offset: Raw) -> Raw {
        match self {
            Self::I64 => from_fn(|lane| (base[lane] as i64).saturating_add(offset[lane] as i64) as u64),
            _ => self.offset(base, self.decode(offset)),
        }
    }

    /// Takes an offset away from what a target holds now. The offset had turned `base` into `written`, so a component
    /// that differs from `written` is the host's doing: an addition if `host_adds`, and otherwise an assignment.
    #[inline]
    pub fn without_offset(self, now: Raw, base: Raw, written: Raw, host_adds: bool) -> Raw {
        let differs = (0..4).fold(0, |bits, word| bits | (now[word] ^ written[word]));
        if differs == 0 { base } else { self.with_hosts_change(now, base, written, host_adds) }
    }

    #[inline(never)]
    fn with_hosts_change(self, now: Raw, base: Raw, written: Raw, host_adds: bool) -> Raw {
        let mut changed = match self {
            _ if !host_adds => now,
            Self::Quaternion => self.offset(now, quaternion::between(self.decode(written), self.decode(base))),
            _ => self.offset(base, self.difference(written, now)),
        };
        let size = if self == Self::Quaternion { size_of::<[f32; 4]>() } else { self.size() };
        let [now, base, written] = [&now, &base, &written].map(|raw| cast_slice::<_, u8>(raw).chunks(size));
        let parts = cast_slice_mut::<_, u8>(&mut changed).chunks_mut(size).zip(base);
        for ((part, base), _) in parts.zip(now.zip(written)).filter(|(_, (now, written))| now == written) {
            part.copy_from_slice(base);
        }
        changed
    }
}

/// A type and a count of components, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Format(u8);

impl Format {
    #[inline]
    pub fn new(kind: Type, count: u32) -> Result<Self> {
        at_most!(TWEEN_MAX_COMPONENTS, count, "components");
        let (allowed, wanted) = match kind {
            Type::Quaternion => (count == 4, "4"),
            Type::Color | Type::Color8 => (count == 3 || count == 4, "3 or 4"),
            _ => (count > 0, "at least 1"),
        };
        ensure!(allowed, TWEEN_ERROR_RANGE, "the count of components is {count}; {kind:?} needs {wanted}");
        Ok(Self((kind as u8) << 4 | (count - 1) as u8))
    }

    /// The plain format of the same family as `kind`.
    pub fn of_floats(kind: Type, count: usize) -> Self {
        let kind = match kind {
            Type::Color | Type::Color8 => Type::Color,
            Type::Quaternion => kind,
            _ => Type::F32,
        };
        Self((kind as u8) << 4 | (count - 1) as u8)
    }

    pub fn code(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn kind(self) -> Type {
        TYPES.get(usize::from(self.value_type())).copied().unwrap_or_default()
    }

    /// The TWEEN_TYPE_ constant of its kind.
    #[inline]
    pub fn value_type(self) -> u8 {
        self.0 >> 4
    }

    #[inline]
    pub fn count(self) -> usize {
        usize::from(self.0 & 15) + 1
    }

    #[inline]
    pub fn bytes(self) -> usize {
        self.count() * self.kind().size()
    }

    /// How many blocks a value takes.
    #[inline]
    pub fn width(self) -> usize {
        self.count().div_ceil(4)
    }

    /// The numbers of a block's components.
    #[inline]
    pub fn parts(self, block: usize) -> Range<usize> {
        4 * block..self.count().min(4 * block + 4)
    }

    pub fn is_color(self) -> bool {
        matches!(self.kind(), Type::Color | Type::Color8)
    }

    /// Whether a value is up to four floats that mix by a plain lerp or slerp.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.count() <= 4 && matches!(self.kind(), Type::F32 | Type::Color | Type::Quaternion)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_round_away_from_zero_and_saturate() {
        let numbers = [2.5, -2.5, 0.5f64.next_down(), 1e300];
        assert_eq!(Type::I32.decode(Type::I32.encode(numbers)), [3.0, -3.0, 0.0, i32::MAX.into()]);
        assert_eq!(Type::Color8.decode(Type::Color8.encode(numbers)), [3.0, 0.0, 0.0, 255.0]);
        assert_eq!(Type::I64.encode_from([i64::MIN as u64; 4], [1e19; 4])[0] as i64, 776_627_963_145_224_192);
    }

    #[test]
    fn taking_an_offset_away_keeps_what_the_host_did_to_each_component() {
        let [base, written, now] =
            [[1.0, 2.0], [11.0, 12.0], [11.0, 50.0]].map(|[x, y]| raw_of_floats([x, y, 0.0, 0.0]));
        let lifted = |host_adds| floats_of_raw(Type::F32.without_offset(now, base, written, host_adds));
        assert_eq!([lifted(false), lifted(true)], [[1.0, 50.0, 0.0, 0.0], [1.0, 40.0, 0.0, 0.0]]);
    }
}
