use std::ffi::c_char;

use super::arguments::{self, Array, required};
use super::table::{on_animation, status, without_manager};
use crate::abi::*;
use crate::edit::shape;
use crate::error::{Result, at_most, ensure, error, within};
use crate::host::{EaseFunction, EaseFunctionPointer, OwnedUserData};
use crate::math::curve::{self, Curve, Ease, Segment, Segments, table};

/// Sets a tween's ease, a TWEEN_FAMILY_ in a TWEEN_MODE_, at any time. A spring does not use it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_ease(id: TweenId, family: u32, mode: u32) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_ease(world, id, Ease::new(family, mode)?)))
}

/// Sets a tween's ease from CSS syntax ("ease-in-out", "cubic-bezier(.2, 0, 0, 1)", "steps(4, jump-start)",
/// "linear(0, .8 25%, 1)") or from a name ("easeOutBack", "back.out(2)", "OutBack", "sine in out").
/// GSAP's "power2" and "back(1.7)" mean Out. "spring(0.4, 0.3)" is tween_set_spring(), with its rules.
/// Spaces and letter case do not matter. TWEEN_ERROR_SYNTAX otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_set_ease_text(id: TweenId, text: *const c_char) -> TweenStatus {
    // SAFETY: the caller passes NULL or a terminated string.
    let curve = unsafe { arguments::text("the ease's text", text) }.and_then(curve::parse);
    status(on_animation(id, |world, id| shape::set_curve(world, id, &borrowed(&curve?))))
}

/// Sets a tween's ease to any curve, which is copied; its `user` is taken over. A function can only be set
/// until the root first moves. A curve that does not end at 1 leaves the target where it says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_set_curve(id: TweenId, curve: *const TweenCurve) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (described, readable) = unsafe { arguments::read_struct(curve) };
    let mut user = OwnedUserData::new(described.user, described.release);
    // SAFETY: the caller vouches for the struct's pointers.
    let curve = readable.and_then(|()| unsafe { decode(&described) });
    status(on_animation(id, |world, id| match curve? {
        Decoded::Curve(curve) => shape::set_curve(world, id, &borrowed(&curve)),
        Decoded::Keys(keys) => shape::set_curve(world, id, &Curve::Table(&keys)),
        Decoded::Function(function) => shape::set_ease_function(world, id, function, &mut user),
    }))
}

/// An ease's value at `progress`, which is clamped to [0, 1]: the very bits that a tween of floats uses.
/// Needs no manager. Returns NaN, and writes the cause to stderr, on bad arguments.
#[unsafe(no_mangle)]
pub extern "C" fn tween_ease_evaluate(family: u32, mode: u32, progress: f32) -> f32 {
    let eased = without_manager(|| {
        let ease = Ease::new(family, mode)?;
        Ok(ease.at(ease.default_parameters(), clamped(progress.into())? as f32))
    });
    eased.unwrap_or(f32::NAN)
}

/// Stores any curve's value at `progress`, which is clamped to [0, 1]. Needs no manager; failures are written to
/// stderr. The curve's `release` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_curve_evaluate(curve: *const TweenCurve, progress: f64, value: *mut f64) -> TweenStatus {
    status(without_manager(|| {
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        let described = unsafe { arguments::required_struct(curve) }?;
        let progress = clamped(progress)?;
        // SAFETY: the caller vouches for the struct's pointers.
        let eased = match unsafe { decode(&described) }? {
            Decoded::Curve(curve) => {
                curve.formula(progress, |segments| table::look_up(segments, progress)).at(progress)
            }
            Decoded::Keys(keys) => keys.look_up(progress).at(progress),
            Decoded::Function(function) => {
                EaseFunction { function, user: OwnedUserData::new(described.user, None).borrowed() }.call(progress)
            }
        };
        // SAFETY: the caller passes NULL or room for a double.
        unsafe { arguments::write_out("value", value, &[eased]) }
    }))
}

fn clamped(progress: f64) -> Result<f64> {
    Ok(within("the progress", progress, f64::MIN, f64::MAX)?.clamp(0.0, 1.0))
}

enum Decoded {
    Curve(Curve<Vec<Segment>>),
    Keys(Array<TweenKey>),
    Function(EaseFunctionPointer),
}

impl Segments for Array<TweenKey> {
    fn count(&self) -> usize {
        self.len() + 1
    }

    fn segment(&self, index: usize) -> Segment {
        Segment::of_keys(index, self.len(), |key| self.get(key))
    }
}

fn borrowed(curve: &Curve<Vec<Segment>>) -> Curve<&dyn Segments> {
    curve.map_table(|segments| segments as &dyn Segments)
}

/// # Safety
/// The pointers that the curve's kind names are NULL or valid, and outlive the result.
unsafe fn decode(curve: &TweenCurve) -> Result<Decoded> {
    let &TweenCurve { kind, family, mode, count, parameters, .. } = curve;
    ensure!(curve.reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenCurve's reserved field must be 0");
    let decoded = match kind {
        TWEEN_CURVE_EASE => {
            ensure!(count <= 2, TWEEN_ERROR_RANGE, "an ease has at most 2 parameters, not {count}");
            Curve::ease(Ease::new(family, mode)?, &parameters[..count as usize])
        }
        TWEEN_CURVE_BLEND => Curve::blend(Ease::new(family, mode)?),
        TWEEN_CURVE_SMOOTH_STEP => Ok(Curve::SmoothStep),
        TWEEN_CURVE_BEZIER => Curve::bezier(parameters),
        TWEEN_CURVE_STEPS => Curve::steps(count, mode),
        TWEEN_CURVE_KEYS => {
            at_most!(TWEEN_MAX_WAYPOINTS, count, "keys");
            // SAFETY: the caller vouches for `count` keys.
            let keys = unsafe { Array::new("keys", curve.keys, count) }?;
            return table::check_keys(keys.len(), |key| keys.get(key)).map(|()| Decoded::Keys(keys));
        }
        // SAFETY: the caller vouches for the string.
        TWEEN_CURVE_TEXT => curve::parse(unsafe { arguments::text("the ease's text", curve.text) }?),
        TWEEN_CURVE_FUNCTION => return required("the curve's function", curve.function).map(Decoded::Function),
        _ => Err(error!(TWEEN_ERROR_UNKNOWN_CONSTANT, "{kind} is not one of the TWEEN_CURVE_ constants")),
    };
    decoded.map(Decoded::Curve)
}
