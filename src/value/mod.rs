//! Values as hosts store them, and as numbers that can be mixed.

mod angle;
mod color;
pub mod quaternion;
mod space;

pub use angle::Turn;
pub use color::ColorMode;
pub use space::Space;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use crate::abi::TWEEN_MAX_COMPONENTS;
use crate::error::{Result, at_most, broken, choice, ensure};

pub const MAX_COMPONENTS: usize = TWEEN_MAX_COMPONENTS as usize;

/// Sixteen bytes: the unit in which values are stored, and all that most of them need.
pub type Quad = [u64; 2];

/// A value's components as numbers.
pub type Lanes = [f64; MAX_COMPONENTS];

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

impl Type {
    pub fn new(number: u32) -> Result<Self> {
        use Type::*;
        choice("TWEEN_TYPE_", number, &[F32, F64, I32, I64, Quaternion, Degrees, Radians, Color, Color8])
    }

    /// Of one component, in bytes.
    #[inline(always)]
    pub fn size(self) -> usize {
        [4, 8, 4, 8, 4, 4, 4, 4, 1][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Format {
    pub kind: Type,
    count: u8,
}

impl Format {
    #[inline(always)]
    pub fn new(kind: Type, count: u32) -> Result<Self> {
        at_most!(TWEEN_MAX_COMPONENTS, count, "components");
        let (allowed, wanted) = match kind {
            Type::Quaternion => (count == 4, "4"),
            Type::Color | Type::Color8 => (count == 3 || count == 4, "3 or 4"),
            _ => (count > 0, "at least 1"),
        };
        ensure!(allowed, TWEEN_ERROR_RANGE, "the count of components is {count}; {kind:?} needs {wanted}");
        Ok(Self { kind, count: count as u8 })
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.count.into()
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.count() * self.kind.size()
    }

    /// How many [`Block`](crate::path::Block)s a point takes.
    #[inline(always)]
    pub fn blocks(self) -> usize {
        self.count().div_ceil(4)
    }

    #[inline(always)]
    pub fn quads(self) -> usize {
        self.bytes().div_ceil(size_of::<Quad>())
    }
}

/// A value in the host's representation. Bytes past its format's are zero.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Value(pub [Quad; 8]);

impl Value {
    #[inline]
    pub fn from_quads(quads: &[Quad]) -> Self {
        let mut value = Self::default();
        value.0[..quads.len()].copy_from_slice(quads);
        value
    }

    /// The offset that changes nothing.
    pub fn zero(format: Format) -> Self {
        if format.kind == Type::Quaternion {
            Self::from_numbers(format, &quaternion::IDENTITY)
        } else {
            Self::default()
        }
    }

    #[inline(always)]
    pub fn quads(&self, format: Format) -> &[Quad] {
        self.0.get(..format.quads()).unwrap_or_else(|| broken())
    }

    #[inline(always)]
    pub fn bytes(&self, format: Format) -> &[u8] {
        cast_slice(&self.0).get(..format.bytes()).unwrap_or_else(|| broken())
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self, format: Format) -> &mut [u8] {
        cast_slice_mut(&mut self.0).get_mut(..format.bytes()).unwrap_or_else(|| broken())
    }

    /// Refuses what no tween can move to.
    #[inline(always)]
    pub fn check(&self, what: &str, format: Format) -> Result {
        let finite = match format.kind {
            Type::I32 | Type::I64 | Type::Color8 => true,
            Type::F64 => cast_slice(self.quads(format)).iter().copied().all(f64::is_finite),
            _ => self.quads(format).iter().all(|&quad| all_finite(cast(quad))),
        };
        ensure_finite(what, finite)?;
        let empty = format.kind == Type::Quaternion && self.numbers(format) == Lanes::default();
        ensure!(!empty, TWEEN_ERROR_RANGE, "{what} is a quaternion of length 0");
        Ok(())
    }

    fn integer(&self, kind: Type, index: usize) -> Option<i128> {
        match kind {
            Type::I32 => Some(cast_slice::<_, i32>(&self.0)[index].into()),
            Type::I64 => Some(cast_slice::<_, i64>(&self.0)[index].into()),
            Type::Color8 => Some(cast_slice::<_, u8>(&self.0)[index].into()),
            _ => None,
        }
    }

    fn set_integer(&mut self, kind: Type, index: usize, integer: i128) {
        let long = integer.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        match kind {
            Type::I32 => cast_slice_mut(&mut self.0)[index] = long.clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            Type::Color8 => cast_slice_mut(&mut self.0)[index] = long.clamp(0, 255) as u8,
            _ => cast_slice_mut(&mut self.0)[index] = long,
        }
    }

    pub fn numbers(&self, format: Format) -> Lanes {
        self.numbers_from(&Self::default(), format)
    }

    /// The components, with integers counted from `base` so that large ones keep their low bits.
    fn numbers_from(&self, base: &Self, format: Format) -> Lanes {
        let mut lanes = Lanes::default();
        for (index, lane) in lanes[..format.count()].iter_mut().enumerate() {
            *lane = match self.integer(format.kind, index).zip(base.integer(format.kind, index)) {
                Some((integer, base)) => (integer - base) as f64,
                None if format.kind == Type::F64 => cast_slice(&self.0)[index],
                None => cast_slice::<_, f32>(&self.0)[index].into(),
            };
        }
        lanes
    }

    pub fn from_numbers(format: Format, numbers: &[f64]) -> Self {
        Self::default().with_numbers(format, numbers)
    }

    /// The inverse of `numbers_from`, with `self` as the base.
    fn with_numbers(mut self, format: Format, numbers: &[f64]) -> Self {
        for (index, &number) in numbers[..format.count()].iter().enumerate() {
            match self.integer(format.kind, index) {
                Some(base) => self.set_integer(format.kind, index, base.saturating_add(libm::round(number) as i128)),
                None if format.kind == Type::F64 => cast_slice_mut(&mut self.0)[index] = number,
                None => cast_slice_mut(&mut self.0)[index] = number as f32,
            }
        }
        self
    }

    /// This value moved by an offset given as numbers; a quaternion is turned in its local space.
    pub fn offset_by(&self, format: Format, offset: &Lanes) -> Self {
        let mut lanes = self.numbers_from(self, format);
        if format.kind == Type::Quaternion {
            return Self::from_numbers(format, &quaternion::product(quaternion::of(&lanes), quaternion::of(offset)));
        }
        lanes.iter_mut().zip(offset).for_each(|(lane, offset)| *lane += offset);
        self.with_numbers(format, &lanes)
    }

    /// This value moved by another, exactly for integers.
    pub fn plus(&self, format: Format, offset: &Self) -> Self {
        let mut sum = self.offset_by(format, &offset.numbers(format));
        for index in 0..format.count() {
            if let Some((a, b)) = self.integer(format.kind, index).zip(offset.integer(format.kind, index)) {
                sum.set_integer(format.kind, index, a + b);
            }
        }
        sum
    }

    /// Takes an offset away from this value, the target's present one. The offset had turned `under` into `over`,
    /// so a component that differs from `over` is the host's doing: an addition if `host_adds`, else an assignment.
    pub fn lifted(&self, format: Format, under: &Self, over: &Self, host_adds: bool) -> Self {
        let mut base = *self;
        if host_adds {
            let (now, before) = (self.numbers_from(over, format), over.numbers_from(over, format));
            let mut added = std::array::from_fn(|index| now[index] - before[index]);
            if format.kind == Type::Quaternion {
                let undo = quaternion::between(quaternion::of(&before), quaternion::of(&under.numbers(format)));
                added[..4].copy_from_slice(&undo);
            }
            base = if format.kind == Type::Quaternion { self } else { under }.offset_by(format, &added);
        }
        let size = if format.kind == Type::Quaternion { format.bytes() } else { format.kind.size() };
        let [now, under, over] = [self, under, over].map(|value| value.bytes(format).chunks(size));
        for ((base, now), (under, over)) in base.bytes_mut(format).chunks_mut(size).zip(now).zip(under.zip(over)) {
            if now == over {
                base.copy_from_slice(under);
            }
        }
        base
    }
}

#[inline(always)]
pub fn ensure_finite(what: &str, finite: bool) -> Result {
    ensure!(finite, TWEEN_ERROR_NOT_FINITE, "{what} has a component that is NaN or infinite");
    Ok(())
}

#[inline(always)]
pub fn all_finite(floats: [f32; 4]) -> bool {
    floats.iter().fold(true, |finite, float| finite & float.is_finite())
}

/// Whether single precision is enough to go from one end to the other.
#[inline(always)]
pub fn mixes_plainly(kind: Type, ends: &[Quad; 2]) -> bool {
    let [first, last]: [[f32; 4]; 2] = cast(*ends);
    let is_unit = |end: [f32; 4]| (end.iter().map(|part| part * part).sum::<f32>() - 1.0).abs() < 1e-5;
    match kind {
        Type::F32 | Type::Color => all_finite(std::array::from_fn(|lane| last[lane] - first[lane])),
        Type::Quaternion => is_unit(first) && is_unit(last),
        _ => false,
    }
}

/// Mixes four floats, from the nearer end: both ends are exact, and a component that does not change never wavers.
#[inline(always)]
pub fn lerp(ends: &[[f32; 4]; 2], t: f32) -> [f32; 4] {
    let (near, weight) = nearer_end(t);
    lerp_from(ends, near, weight)
}

/// Which end is nearer to `t`, and how far from it `t` is.
#[inline(always)]
fn nearer_end(t: f32) -> (u32, f32) {
    let far = t >= 0.5;
    (far.into(), t - if far { 1.0 } else { 0.0 })
}

#[inline(always)]
pub fn lerp_from(ends: &[[f32; 4]; 2], near: u32, weight: f32) -> [f32; 4] {
    let anchor = &ends[near as usize & 1];
    std::array::from_fn(|lane| anchor[lane] + (ends[1][lane] - ends[0][lane]) * weight)
}
