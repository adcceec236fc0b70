use std::ffi::{c_char, c_void};

use super::arguments;
use super::table::{drive_animation, on_animation, status};
use crate::abi::*;
use crate::driver::targets::current_value;
use crate::edit::as_tween;
use crate::play::query;

/// 1 if the animation has yet to finish, also while it is paused or delayed; 0 otherwise, and for any other number.
#[unsafe(no_mangle)]
pub extern "C" fn tween_is_running(id: TweenId) -> u32 {
    on_animation(id, |world, id| Ok(query::is_running(&world.tree, id).into())).unwrap_or(0)
}

/// Fills `info`, whose `size` the caller has set. While a timeline's labels cannot be resolved yet,
/// its durations are those of the part that can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_info(id: TweenId, info: *mut TweenInfo) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    status(on_animation(id, |world, id| unsafe { arguments::write_struct(info, query::info(world, id)) }))
}

/// Stores as many whole characters of the name as fit in `capacity` bytes with a terminator, and returns the full
/// name's length in bytes: 0 if it has none, or on failure. `name` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_name(id: TweenId, name: *mut c_char, capacity: u32) -> u32 {
    let length = on_animation(id, |world, id| {
        // SAFETY: the caller passes NULL or `capacity` bytes.
        unsafe { arguments::write_text("name", name, capacity, world.tree.name(id)) }
    });
    length.unwrap_or(0)
}

/// Stores a tween's value at its playhead, in the target's type: its first value before it begins (zero stands in
/// for a reading not yet taken), its last after it ends. For an additive tween, that is its offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_value(id: TweenId, value: *mut c_void) -> TweenStatus {
    status(drive_animation(id, |driver, id| {
        let format = as_tween(&driver.world().tree, id)?.target.format();
        let found = current_value(driver, id)?;
        // SAFETY: the caller passes NULL or room for a value in the target's format.
        unsafe { arguments::write_value("value", value, format, &found) }
    }))
}

/// Stores how fast each component changes per unit of its root's clock: one double for each, zero while the tween
/// is not in an iteration. TWEEN_ERROR_UNSUPPORTED if a host function shapes the tween.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_velocity(id: TweenId, velocity: *mut f64) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let count = as_tween(&world.tree, id)?.target.format().count();
        // SAFETY: the caller passes NULL or room for a double per component.
        unsafe { arguments::write_out("velocity", velocity, &query::velocity(world, id)?.as_flattened()[..count]) }
    }))
}

/// Stores the unit tangent of a tween's path at its playhead, pointing towards the path's end: one double for each
/// component. Unlike the velocity it is known where the ease is at rest. It is zero where the path has no length.
/// TWEEN_ERROR_UNSUPPORTED for a path function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_direction(id: TweenId, direction: *mut f64) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let count = as_tween(&world.tree, id)?.target.format().count();
        // SAFETY: the caller passes NULL or room for a double per component.
        unsafe { arguments::write_out("direction", direction, &query::direction(world, id)?.as_flattened()[..count]) }
    }))
}
