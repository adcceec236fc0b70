use std::ffi::c_void;

use super::arguments::{self, required};
use super::table::new_animation;
use crate::abi::*;
use crate::edit::create::{self, Request};
use crate::edit::target::{in_memory, resolve};
use crate::host::OwnedUserData;
use crate::math::oscillation::Oscillation;
use crate::math::value::{Format, Type, Value};
use crate::target::{HostPointer, Target};
use crate::tree::{Body, Kind};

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
    new_animation(manager, |world| {
        let format = Format::new(Type::F32, count)?;
        // SAFETY: the caller passes NULL or `count` floats, and keeps those of the target for as long as the tween.
        let (sink, end) = unsafe {
            (in_memory(HostPointer::new(target.cast()))?, arguments::read_floats("the end value", end, count)?)
        };
        create::plain_to(world, Target::new(sink, format), end, duration)
    })
}

/// # Safety
/// `target` is NULL or of the size that it states, and each value is NULL or in the target's format.
unsafe fn new_tween(
    manager: TweenManager,
    target: *const TweenTarget,
    kind: Kind,
    values: &[(&str, *const c_void)],
    duration: f64,
    flags: u32,
    oscillation: Option<Oscillation>,
) -> TweenId {
    // SAFETY: the caller vouches for the struct.
    let (described, readable) = unsafe { arguments::read_struct(target) };
    let mut user = OwnedUserData::new(described.user, described.release);
    new_animation(manager, |world| {
        readable?;
        // SAFETY: the header has the caller keep a target's memory, in its format, for as long as the tween.
        let (destination, format) = resolve(world, &described, unsafe { HostPointer::new(described.memory) })?;
        let given = &mut [Value::default(); 2][..values.len()];
        for (value, &(what, pointer)) in given.iter_mut().zip(values) {
            // SAFETY: the caller vouches for the value.
            *value = unsafe { arguments::read_value(what, pointer, format) }?;
        }
        create::tween(
            world,
            (destination, format),
            &mut user,
            given,
            Request { kind, duration, flags, oscillation, track: None },
        )
    })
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
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::To, &[("the end value", end)], duration, flags, None) }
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
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::From, &[("the start value", start)], duration, flags, None) }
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
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::FromTo, &values, duration, flags, None) }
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
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::By, &[("the offset", offset)], duration, flags, None) }
}

/// A tween_to() of no length: sets the target when the playhead reaches it, and undoes that going back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_assign(
    manager: TweenManager,
    target: *const TweenTarget,
    value: *const c_void,
    flags: u32,
) -> TweenId {
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::To, &[("the value", value)], 0.0, flags, None) }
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
    let (values, oscillation) = ([("the amplitude", amplitude)], Some(Oscillation { frequency, seed: Some(seed) }));
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::By, &values, duration, flags | TWEEN_FLAG_ADDITIVE, oscillation) }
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
    let (values, oscillation) = ([("the amplitude", amplitude)], Some(Oscillation { frequency, seed: None }));
    // SAFETY: the export's contract is `new_tween`'s.
    unsafe { new_tween(manager, target, Kind::By, &values, duration, flags | TWEEN_FLAG_ADDITIVE, oscillation) }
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
    let mut user = OwnedUserData::new(user, release);
    new_animation(manager, |world| create::call(world, required("the callback", callback)?, &mut user, flags))
}

/// An animation of no length that does nothing: a place for events, or with a delay, a timer.
#[unsafe(no_mangle)]
pub extern "C" fn tween_mark(manager: TweenManager, flags: u32) -> TweenId {
    new_animation(manager, |world| create::point(world, Body::Mark, flags))
}

/// An animation of no length that pauses its root when playing forward reaches it, until tween_resume().
/// Seeking and tween_complete() pass through it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_hold(manager: TweenManager, flags: u32) -> TweenId {
    new_animation(manager, |world| create::point(world, Body::Hold, flags))
}
