use std::ffi::c_void;

use super::arguments::{self, Gift};
use super::table::on_manager;
use crate::abi::*;
use crate::animation::{Body, Motion};
use crate::error::{ensure, mask};
use crate::host::Functions;
use crate::target::Target;
use crate::value::{Format, Type, Value};
use crate::wobble::Wobble;

/// The shortcut for the commonest case: moves `count` floats (1 to 16) from what they hold when the tween begins
/// to `end`, which is copied. `target` must stay where it is until the tween is freed.
/// Like every constructor, it returns 0 on failure, and the animation first moves on the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_to_floats(
    manager: TweenManager,
    target: *mut f32,
    count: u32,
    end: *const f32,
    duration: f64,
) -> TweenId {
    if count > 4 {
        let (size, memory) = (size_of::<TweenTarget>() as u32, target.cast());
        let target = TweenTarget { size, kind: TWEEN_TARGET_MEMORY, count, memory, ..TweenTarget::default() };
        // SAFETY: the caller passes NULL or `count` floats.
        return unsafe { tween_to(manager, &target, end.cast(), duration, 0) };
    }
    let created = on_manager(manager, |driver| {
        let target = Target::memory(target.cast(), Format::new(Type::F32, count)?)?;
        // SAFETY: the caller passes NULL or `count` floats.
        let end = unsafe { arguments::read_floats("the end value", end, count) }?;
        driver.engine().create_short_to(&target, end, duration)
    });
    created.unwrap_or(0)
}

/// # Safety
/// `target` is NULL or of the size that it states, and each value is NULL or in the target's format.
unsafe fn create(
    manager: TweenManager,
    target: *const TweenTarget,
    motion: Motion,
    values: &[(&str, *const c_void)],
    duration: f64,
    flags: u32,
    wobble: Option<Wobble>,
) -> TweenId {
    // SAFETY: the caller vouches for the struct.
    let (described, readable) = unsafe { arguments::read_struct(target) };
    let functions = Functions::Access { get: described.get, set: described.set, set_batch: None };
    let release = described.release;
    let mut gift = Gift::new(functions, described.user, release);
    let created = on_manager(manager, |driver| {
        readable?;
        let functions = gift.data();
        let target = driver.engine().target(&described, &functions)?;
        let given = &mut [Value::default(); 2][..values.len()];
        for (value, &(what, pointer)) in given.iter_mut().zip(values) {
            // SAFETY: the caller vouches for the value.
            unsafe { arguments::read_value_into(value, what, pointer, target.format) }?;
        }
        let id = driver.engine().create_tween(&target, motion, given, duration, flags, wobble)?;
        if target.functions.is_some() { gift.give(|_| Ok(id)) } else { Ok(id) }
    });
    created.unwrap_or(0)
}

/// A tween from the target's reading to `end`. The target is read once, when the tween first begins.
/// Values are `count` components of the target's type, and are copied, as `target` is; its `user` is taken over.
/// `flags` are TWEEN_FLAG_ bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_to(
    manager: TweenManager,
    target: *const TweenTarget,
    end: *const c_void,
    duration: f64,
    flags: u32,
) -> TweenId {
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::To, &[("the end value", end)], duration, flags, None) }
}

/// As tween_to(), but from `start` to the target's reading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_from(
    manager: TweenManager,
    target: *const TweenTarget,
    start: *const c_void,
    duration: f64,
    flags: u32,
) -> TweenId {
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::From, &[("the start value", start)], duration, flags, None) }
}

/// As tween_to(), but from `start` to `end`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_from_to(
    manager: TweenManager,
    target: *const TweenTarget,
    start: *const c_void,
    end: *const c_void,
    duration: f64,
    flags: u32,
) -> TweenId {
    let values = [("the start value", start), ("the end value", end)];
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::FromTo, &values, duration, flags, None) }
}

/// As tween_to(), but to the reading plus `offset`. A quaternion is turned by `offset`, in its local space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_by(
    manager: TweenManager,
    target: *const TweenTarget,
    offset: *const c_void,
    duration: f64,
    flags: u32,
) -> TweenId {
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::By, &[("the offset", offset)], duration, flags, None) }
}

/// A tween_to() of no length: sets the target when the playhead reaches it, and undoes that going back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_assign(
    manager: TweenManager,
    target: *const TweenTarget,
    value: *const c_void,
    flags: u32,
) -> TweenId {
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::To, &[("the value", value)], 0.0, flags, None) }
}

/// An additive tween of smooth noise that fades to nothing: each component strays by up to its `amplitude`,
/// `frequency` times per unit of time. The same `seed` gives the same shake.
/// Its ease, at first Linear, shapes the fade.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_shake(
    manager: TweenManager,
    target: *const TweenTarget,
    amplitude: *const c_void,
    duration: f64,
    frequency: f64,
    seed: u64,
    flags: u32,
) -> TweenId {
    let (values, wobble) = ([("the amplitude", amplitude)], Some(Wobble { frequency, seed: Some(seed) }));
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::By, &values, duration, flags | TWEEN_FLAG_ADDITIVE, wobble) }
}

/// An additive tween that swings out towards `amplitude` and back past its base, `frequency` times per unit of
/// time, fading to nothing. Its ease, at first Linear, shapes the fade.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_punch(
    manager: TweenManager,
    target: *const TweenTarget,
    amplitude: *const c_void,
    duration: f64,
    frequency: f64,
    flags: u32,
) -> TweenId {
    let (values, wobble) = ([("the amplitude", amplitude)], Some(Wobble { frequency, seed: None }));
    // SAFETY: the export's contract is `create`'s.
    unsafe { create(manager, target, Motion::By, &values, duration, flags | TWEEN_FLAG_ADDITIVE, wobble) }
}

/// An animation of no length that runs `callback` when the playhead reaches it, with its root's running tweens
/// written for that instant. Takes over `user`. See TWEEN_FLAG_BOTH_WAYS and TWEEN_FLAG_SKIPPABLE.
#[unsafe(no_mangle)]
pub extern "C" fn tween_call(
    manager: TweenManager,
    callback: TweenCallback,
    user: *mut c_void,
    release: TweenRelease,
    flags: u32,
) -> TweenId {
    let mut gift = Gift::new(Functions::Callback(callback), user, release);
    let created = on_manager(manager, |driver| {
        ensure!(callback.is_some(), TWEEN_ERROR_NULL, "the callback is NULL");
        mask("TWEEN_FLAG_", flags, Body::COMMON_FLAGS | TWEEN_FLAG_BOTH_WAYS)?;
        gift.give(|callback| driver.engine().create_call(callback, flags))
    });
    created.unwrap_or(0)
}

/// An animation of no length that does nothing: a place for events, or with a delay, a timer.
#[unsafe(no_mangle)]
pub extern "C" fn tween_mark(manager: TweenManager, flags: u32) -> TweenId {
    on_manager(manager, |driver| driver.engine().create_point(Body::Mark, flags)).unwrap_or(0)
}

/// An animation of no length that pauses its root when playing forward reaches it, until tween_resume().
/// Seeking and tween_complete() pass through it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_hold(manager: TweenManager, flags: u32) -> TweenId {
    on_manager(manager, |driver| driver.engine().create_point(Body::Hold, flags)).unwrap_or(0)
}
