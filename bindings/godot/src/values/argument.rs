//! Scripts' arguments, checked.
//!
//! Parameters for objects are Variants because GDScript passes a freed object to a typed one as a dangling pointer.

use godot::prelude::*;
use tween::TWEEN_MAX_TIME;

use super::kind::type_name;
use crate::host::native::Live;

/// A time that is below 0 by less than this is taken to be the rounding of a calculation.
const ROUNDING: f64 = 1e-3;

/// An `int` or a `float`.
pub fn number(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::FLOAT => Some(value.to()),
        VariantType::INT => Some(value.to::<i64>() as f64),
        _ => None,
    }
}

/// A `String` or a `StringName`.
pub fn text(value: &Variant) -> Option<GString> {
    matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME).then(|| value.stringify())
}

/// An object of any class. The error follows the object's name in a sentence.
#[inline]
pub fn object(value: &Variant) -> Result<Live, String> {
    Live::of(value).ok_or_else(|| match value.get_type() {
        VariantType::NIL => "is null".into(),
        VariantType::OBJECT => "has been freed".into(),
        _ => format!("is of type {}, not Object", type_name(value)),
    })
}

pub fn is_freed(value: &Variant) -> bool {
    value.get_type() == VariantType::OBJECT && Live::of(value).is_none()
}

/// A duration or a delay, taken as the built-in Tween takes one: below 0 it is none, and an infinite one never ends.
#[inline]
pub fn time(what: &str, value: f64) -> Result<f64, String> {
    if value.is_nan() {
        return Err(format!("{what} cannot be {value}"));
    }
    if value <= -ROUNDING {
        warn!("{what} is {value}, which counts as 0");
    }
    Ok(value.clamp(0.0, TWEEN_MAX_TIME))
}

/// Refuses a time or a factor that the library would only see when the tween starts, far from the line at fault.
pub fn in_range(what: &str, value: f64, least: f64) -> Result<f64, String> {
    if (least..=TWEEN_MAX_TIME).contains(&value) { Ok(value) } else { Err(format!("{what} cannot be {value}")) }
}

/// The items of an `Array` or a packed array.
pub fn items(value: &Variant) -> Option<Vec<Variant>> {
    Some(value.try_to_relaxed::<AnyArray>().ok()?.iter_shared().collect())
}

/// A `Dictionary` of any types that may be left out.
#[derive(Clone, Debug)]
pub struct Options(pub AnyDictionary);

impl Default for Options {
    fn default() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }
}

// SAFETY: all calls share the default, and nothing that takes `Options` changes it or hands it to a script.
unsafe impl godot::meta::GodotImmutable for Options {}

impl GodotConvert for Options {
    type Via = AnyDictionary;

    fn godot_shape() -> godot::meta::shape::GodotShape {
        AnyDictionary::godot_shape()
    }
}

impl ToGodot for Options {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone()
    }
}

impl FromGodot for Options {
    fn try_from_godot(dictionary: AnyDictionary) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}
