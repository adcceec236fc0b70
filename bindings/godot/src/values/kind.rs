//! Godot's values as the library's packed components, and back.

use std::ffi::c_void;

use godot::global::type_string;
use godot::prelude::*;
use tween::*;

use super::argument::number;

/// How a type is tweened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Float,
    /// A `float` that Godot stores in single precision, or an angle.
    Single,
    Vector2,
    Vector2i,
    Vector3,
    Vector3i,
    Vector4,
    Vector4i,
    Rect2,
    Rect2i,
    Plane,
    Aabb,
    Color,
    Quaternion,
    Basis,
    Transform2D,
    Transform3D,
    /// A type that is no fixed set of numbers. The library moves a weight, from which `blend` makes the value.
    Other,
}

/// Room for the components of any kind, laid out as both Godot and the library lay them out.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct Packed(pub [f32; 12]);

/// A Godot type that is nothing but numbers.
///
/// # Safety
/// It has no padding, every bit pattern is a value, and it fits in a `Packed`.
pub unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($type:ty),*) => {$(
        // SAFETY: each is a number or a `repr(C)` run of 32-bit numbers, and its size is checked below.
        unsafe impl Plain for $type {}
        const _: () = assert!(size_of::<$type>() <= size_of::<Packed>());
    )*};
}
plain!(i32, i64, f32, f64, Vector2, Vector2i, Vector3, Vector3i, Vector4, Vector4i, Rect2, Rect2i, Aabb);
plain!(Plane, Color, Quaternion, Basis, Transform2D, Transform3D);

impl Packed {
    pub fn new<T: Plain>(value: T) -> Self {
        let mut packed = Self::default();
        // SAFETY: a `Plain` type fits, and has no padding to leave uninitialised.
        unsafe { packed.as_mut_ptr().cast::<T>().write_unaligned(value) };
        packed
    }

    /// For a kind whose components have 32 bits.
    pub fn component(&self, kind: Kind, index: usize) -> f64 {
        if kind.format().0 == TWEEN_TYPE_I32 { (self.0[index].to_bits() as i32).into() } else { self.0[index].into() }
    }

    /// Whether it is finite, and no rotation, which also has to have a length.
    pub fn is_plain(&self, kind: Kind) -> bool {
        match kind.format() {
            (TWEEN_TYPE_I32 | TWEEN_TYPE_I64, _) => true,
            (TWEEN_TYPE_F64, _) => self.get::<f64>().is_finite(),
            (TWEEN_TYPE_QUATERNION, _) => false,
            (_, count) => self.0[..count as usize].iter().all(|part| part.is_finite()),
        }
    }

    pub fn get<T: Plain>(&self) -> T {
        // SAFETY: a `Plain` type fits, and any bits are one.
        unsafe { self.as_ptr().cast::<T>().read_unaligned() }
    }

    /// # Safety
    /// `value` points to a value of that kind.
    pub unsafe fn read(kind: Kind, value: *const c_void) -> Self {
        let mut packed = Self::default();
        // SAFETY: the caller vouches for the source, and every kind fits.
        unsafe { value.copy_to_nonoverlapping(packed.as_mut_ptr(), kind.size()) };
        packed
    }

    /// # Safety
    /// `value` points to room for a value of that kind.
    pub unsafe fn write(&self, kind: Kind, value: *mut c_void) {
        // SAFETY: the caller vouches for the destination, and every kind fits.
        unsafe { self.as_ptr().copy_to_nonoverlapping(value, kind.size()) };
    }

    pub fn as_ptr(&self) -> *const c_void {
        self.0.as_ptr().cast()
    }

    pub fn as_mut_ptr(&mut self) -> *mut c_void {
        self.0.as_mut_ptr().cast()
    }
}

/// Generates what is alike for the kinds that are named after their Rust type.
macro_rules! compound_kinds {
    ($($kind:ident: $variant:ident, $value_type:ident * $count:literal;)*) => {
        impl Kind {
            pub fn of_type(value_type: VariantType) -> Self {
                match value_type {
                    VariantType::BOOL => Self::Bool,
                    VariantType::INT => Self::Int,
                    VariantType::FLOAT => Self::Float,
                    $(VariantType::$variant => Self::$kind,)*
                    _ => Self::Other,
                }
            }

            /// The library's type of value, and its number of components.
            pub fn format(self) -> (u32, u32) {
                match self {
                    Self::Bool => (TWEEN_TYPE_I32, 1),
                    Self::Int => (TWEEN_TYPE_I64, 1),
                    Self::Float | Self::Other => (TWEEN_TYPE_F64, 1),
                    Self::Single => (TWEEN_TYPE_F32, 1),
                    $(Self::$kind => ($value_type, $count),)*
                }
            }

            /// `None` if the value is of another type. An `int` and a `float` stand in for each other.
            pub fn pack(self, value: &Variant) -> Option<Packed> {
                Some(match (self, Self::of(value)) {
                    (Self::Bool, Self::Bool) => Packed::new(i32::from(value.to::<bool>())),
                    (Self::Int, Self::Int) => Packed::new(value.to::<i64>()),
                    (Self::Int, _) => Packed::new(number(value).filter(|number| number.is_finite())? as i64),
                    (Self::Float, _) => Packed::new(number(value)?),
                    (Self::Single, _) => Packed::new(number(value)? as f32),
                    $((Self::$kind, Self::$kind) => Packed::new(value.to::<$kind>()),)*
                    _ => return None,
                })
            }

            pub fn unpack(self, value: &Packed) -> Variant {
                match self {
                    Self::Bool => (value.get::<i32>() > 0).to_variant(),
                    Self::Int => value.get::<i64>().to_variant(),
                    Self::Float | Self::Other => value.get::<f64>().to_variant(),
                    Self::Single => value.get::<f32>().to_variant(),
                    $(Self::$kind => value.get::<$kind>().to_variant(),)*
                }
            }
        }
    };
}

compound_kinds! {
    Vector2: VECTOR2, TWEEN_TYPE_F32 * 2;
    Vector2i: VECTOR2I, TWEEN_TYPE_I32 * 2;
    Vector3: VECTOR3, TWEEN_TYPE_F32 * 3;
    Vector3i: VECTOR3I, TWEEN_TYPE_I32 * 3;
    Vector4: VECTOR4, TWEEN_TYPE_F32 * 4;
    Vector4i: VECTOR4I, TWEEN_TYPE_I32 * 4;
    Rect2: RECT2, TWEEN_TYPE_F32 * 4;
    Rect2i: RECT2I, TWEEN_TYPE_I32 * 4;
    Plane: PLANE, TWEEN_TYPE_F32 * 4;
    Aabb: AABB, TWEEN_TYPE_F32 * 6;
    Color: COLOR, TWEEN_TYPE_COLOR * 4;
    Quaternion: QUATERNION, TWEEN_TYPE_QUATERNION * 4;
    Basis: BASIS, TWEEN_TYPE_F32 * 9;
    Transform2D: TRANSFORM2D, TWEEN_TYPE_F32 * 6;
    Transform3D: TRANSFORM3D, TWEEN_TYPE_F32 * 12;
}

impl Kind {
    pub fn of(value: &Variant) -> Self {
        Self::of_type(value.get_type())
    }

    /// The components of a number, a vector, a colour or a quaternion.
    pub fn numbers_of(value: &Variant) -> Option<Vec<f64>> {
        let kind = Self::of(value);
        let components =
            |packed: Packed| (0..kind.count() as usize).map(|index| packed.component(kind, index)).collect();
        number(value).map(|number| vec![number]).or_else(|| kind.pack(value).map(components))
    }

    /// The components of a value that has as many as this kind. `what` names it in the error.
    pub fn numbers(self, what: &str, value: &Variant) -> Result<Vec<f64>, String> {
        let numbers = Self::numbers_of(value).filter(|numbers| numbers.len() == self.count() as usize);
        numbers.ok_or_else(|| format!("{what} is of type {}, not {}", type_name(value), self.name()))
    }

    /// The value that has these components.
    pub fn compose(self, numbers: &[f64]) -> Variant {
        let number = |index: usize| numbers.get(index).copied().unwrap_or_default();
        self.unpack(&match self.format().0 {
            TWEEN_TYPE_F64 => Packed::new(number(0)),
            TWEEN_TYPE_I64 => Packed::new(number(0).round() as i64),
            TWEEN_TYPE_I32 => Packed(std::array::from_fn(|index| f32::from_bits(number(index).round() as i32 as u32))),
            _ => Packed(std::array::from_fn(|index| number(index) as f32)),
        })
    }

    /// The names by which its single-precision components are reached, if it is one of the common kinds.
    pub fn components(self) -> &'static [&'static str] {
        match self {
            Self::Vector2 => &["x", "y"],
            Self::Vector3 => &["x", "y", "z"],
            Self::Color => &["r", "g", "b", "a"],
            _ => &[],
        }
    }

    pub fn count(self) -> u32 {
        self.format().1
    }

    /// In bytes.
    pub fn size(self) -> usize {
        if matches!(self, Self::Int | Self::Float | Self::Other) { 8 } else { 4 * self.count() as usize }
    }

    /// As GDScript spells it.
    pub fn name(self) -> GString {
        type_name(&self.unpack(&Packed::default()))
    }

    /// Whether it is a matrix, which would shrink and shear if its components moved in straight lines.
    pub fn is_transform(self) -> bool {
        matches!(self, Self::Basis | Self::Transform2D | Self::Transform3D)
    }

    /// The kind that holds its change per second.
    pub fn of_velocity(self) -> Result<Self, String> {
        let kind = [Self::Single, Self::Vector2, Self::Vector3, Self::Vector4].get(self.count() as usize - 1);
        kind.copied().filter(|_| self != Self::Other).ok_or_else(|| "a value of this type has no velocity".into())
    }

    /// For what needs components that move in straight lines: offsets, paths, keys and new goals.
    pub fn ensure_straight(self) -> Result<(), String> {
        match self {
            Self::Other => Err("this works on numbers, vectors and colours only".into()),
            _ if self.is_transform() => {
                Err("this does not work on a whole transform; use its position, rotation or scale".into())
            }
            _ => Ok(()),
        }
    }

    /// The end of a relative step that starts from `start`.
    pub fn offset(self, start: &Variant, offset: &Variant) -> Option<Variant> {
        let turns = self.is_transform() || self == Self::Quaternion;
        let sum = start.evaluate(offset, if turns { VariantOperator::MULTIPLY } else { VariantOperator::ADD });
        // GDScript has no sum of boxes or planes.
        sum.or_else(|| {
            let (a, b) = (self.pack(start)?, self.pack(offset)?);
            let sum = match self {
                Self::Rect2 | Self::Plane | Self::Aabb => Packed(std::array::from_fn(|index| a.0[index] + b.0[index])),
                Self::Rect2i => {
                    let (a, b) = (a.get::<Vector4i>().to_array(), b.get::<Vector4i>().to_array());
                    Packed::new(Vector4i::from_array(std::array::from_fn(|index| a[index].saturating_add(b[index]))))
                }
                _ => return None,
            };
            Some(self.unpack(&sum))
        })
    }
}

pub fn type_name(value: &Variant) -> GString {
    type_string(value.get_type().ord().into())
}
