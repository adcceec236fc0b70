//! Godot's transitions, Curve resources and interpolators as the library's curves.

use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::argument::number;
use super::callable::{Function, release, share};
use crate::struct_size;

/// In the order of `Tween.TransitionType`.
const FAMILIES: [u32; 12] = [
    TWEEN_FAMILY_LINEAR,
    TWEEN_FAMILY_SINE,
    TWEEN_FAMILY_QUINT,
    TWEEN_FAMILY_QUART,
    TWEEN_FAMILY_QUAD,
    TWEEN_FAMILY_EXPO,
    TWEEN_FAMILY_ELASTIC,
    TWEEN_FAMILY_CUBIC,
    TWEEN_FAMILY_CIRC,
    TWEEN_FAMILY_BOUNCE,
    TWEEN_FAMILY_BACK,
    TWEEN_FAMILY_SPRING,
];

/// In the order of `Tween.EaseType`.
const MODES: [u32; 4] = [TWEEN_MODE_IN, TWEEN_MODE_OUT, TWEEN_MODE_IN_OUT, TWEEN_MODE_OUT_IN];

/// In the library's numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Ease {
    pub family: u32,
    pub mode: u32,
}

impl Default for Ease {
    fn default() -> Self {
        Self { family: TWEEN_FAMILY_LINEAR, mode: TWEEN_MODE_IN_OUT }
    }
}

impl Ease {
    pub fn with_trans(self, trans: i64) -> Result<Self, String> {
        let family = look_up(&FAMILIES, trans).ok_or_else(|| format!("{trans} is not a Tween.TRANS_ constant"))?;
        Ok(Self { family, ..self })
    }

    pub fn with_ease(self, ease: i64) -> Result<Self, String> {
        let mode = look_up(&MODES, ease).ok_or_else(|| format!("{ease} is not a Tween.EASE_ constant"))?;
        Ok(Self { mode, ..self })
    }

    /// Gives a tween this ease, passed through `interpolator` if there is one.
    pub fn apply(self, id: TweenId, interpolator: Option<Rc<Function>>) -> TweenStatus {
        let Some(interpolator) = interpolator else { return tween_set_ease(id, self.family, self.mode) };
        let curve = TweenCurve {
            function: Some(interpolate),
            user: share::<Interpolator>(Rc::new((self, interpolator))),
            release: Some(release::<Interpolator>),
            ..curve_of(TWEEN_CURVE_FUNCTION)
        };
        // SAFETY: `interpolate` and `release` both take `user` for the pair that it is.
        unsafe { tween_set_curve(id, &curve) }
    }
}

fn look_up(table: &[u32], index: i64) -> Option<u32> {
    table.get(usize::try_from(index).ok()?).copied()
}

fn curve_of(kind: u32) -> TweenCurve {
    TweenCurve { size: struct_size::<TweenCurve>(), kind, ..Default::default() }
}

type Interpolator = (Ease, Rc<Function>);

unsafe extern "C" fn interpolate(progress: f64, user: *mut c_void) -> f64 {
    // SAFETY: `user` is the pair that `Ease::apply` shared, which is not released while this runs.
    let (ease, function) = unsafe { &*user.cast::<Interpolator>() };
    let eased = f64::from(tween_ease_evaluate(ease.family, ease.mode, progress as f32));
    let Some(result) = function.call(Some(&eased.to_variant())) else { return eased };
    number(&result).unwrap_or_else(|| {
        function.fail("must return a float");
        eased
    })
}

/// A Curve's points, with its domain mapped to progress. `None` for any other value.
pub fn keys_of(curve: &Variant) -> Option<Vec<TweenKey>> {
    let mut curve = curve.try_to::<Gd<Resource>>().ok().filter(|resource| resource.is_class("Curve"))?;
    // Before Godot 4.4 the domain is always 0 to 1.
    let start = curve.get("min_domain").try_to().unwrap_or(0.0);
    let width = curve.get("max_domain").try_to().unwrap_or(1.0) - start;
    let keys = (0..curve.get("point_count").to::<i64>()).map(|index| {
        let mut ask = |method: &str| curve.call(method, &[index.to_variant()]);
        let point = ask("get_point_position").to::<Vector2>();
        TweenKey {
            time: (point.x - start) / width,
            value: point.y,
            in_tangent: ask("get_point_left_tangent").to::<f32>() * width,
            out_tangent: ask("get_point_right_tangent").to::<f32>() * width,
            ..Default::default()
        }
    });
    Some(keys.collect())
}

pub fn apply_keys(id: TweenId, keys: &[TweenKey]) -> TweenStatus {
    let curve = TweenCurve { count: keys.len() as u32, keys: keys.as_ptr(), ..curve_of(TWEEN_CURVE_KEYS) };
    // SAFETY: the curve points to as many keys as it counts.
    unsafe { tween_set_curve(id, &curve) }
}
