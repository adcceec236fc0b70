use std::ffi::c_void;

use super::arguments::{self, required};
use super::table::{on_animation, status};
use crate::abi::*;
use crate::edit::{as_tween, shape};
use crate::host::OwnedUserData;
use crate::math::spring::Spring;

/// Adds `count` waypoints, packed in the target's type and copied, for a tween to pass in order between its two
/// ends. Those of tween_by() are relative too. TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_add_waypoints(id: TweenId, values: *const c_void, count: u32) -> TweenStatus {
    status(on_animation(id, |world, id| {
        arguments::check_array("the waypoints", values, count)?;
        let format = as_tween(&world.tree, id)?.target.format();
        // SAFETY: the caller passes `count` packed values, and only those below `count` are asked for.
        let waypoint =
            |index| unsafe { arguments::read_value("a waypoint", values.byte_add(index * format.bytes()), format) };
        shape::add_waypoints(world, id, count as usize, waypoint)
    }))
}

/// Sets the way through the waypoints: a TWEEN_PATH_ constant, optionally with TWEEN_PATH_EVEN_SPEED,
/// TWEEN_PATH_CLOSED and TWEEN_PATH_KEEP_PACE. TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_path(id: TweenId, path: u32) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_path(world, id, path)))
}

/// Lets a function of the host's place the value between the tween's two ends. Takes over `user`.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_path_function(
    id: TweenId,
    function: TweenPathFunction,
    user: *mut c_void,
    release: TweenRelease,
) -> TweenStatus {
    let mut user = OwnedUserData::new(user, release);
    status(on_animation(id, |world, id| {
        shape::set_path_function(world, id, required("the path function", function)?, &mut user)
    }))
}

/// Replaces the duration by the path's length divided by `pace`, in the target's units (radians for a quaternion)
/// per unit of time. In a timeline the length must be known ahead, so only tween_from_to() and tween_by() may have one.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_pace(id: TweenId, pace: f64) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_pace(world, id, pace)))
}

/// Makes the tween a physical spring in place of its ease and duration. `duration` is the period that it would
/// have undamped; `bounce` is 0 for no overshoot, up to 0.99 for more, down to -0.99 for a slower approach.
/// The tween lasts until the spring has settled, and ends exactly on its goal.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_spring(id: TweenId, duration: f64, bounce: f64) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_spring(world, id, Spring::from_feel(duration, bounce)?)))
}

/// tween_set_spring() in physical terms, for a mass of 1. Both numbers are positive.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_spring_physics(id: TweenId, stiffness: f64, damping: f64) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_spring(world, id, Spring::from_physics(stiffness, damping)?)))
}

/// Makes a spring end once it stays within `rest_distance` of its goal, in the target's units; 0 is a ten-thousandth
/// of its motion. `flags` are TWEEN_SPRING_ bits. In a timeline the length must be known ahead, so there only
/// tween_from_to() and tween_by() may have a rest distance. TWEEN_ERROR_UNSUPPORTED for a tween that is no spring, and
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_spring_limits(id: TweenId, rest_distance: f64, flags: u32) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_spring_limits(world, id, rest_distance, flags)))
}

/// Sets which way a tween of degrees or radians turns: a TWEEN_ANGLE_ constant. One that crosses the seam is
/// written within [0, 1 turn), or within half a turn of 0 if any of its values is negative.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_angle_mode(id: TweenId, mode: u32) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_angle_mode(world, id, mode)))
}

/// Sets how a tween of a colour mixes: a TWEEN_COLOR_ space, optionally with TWEEN_COLOR_PREMULTIPLIED.
/// TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_color_mode(id: TweenId, mode: u32) -> TweenStatus {
    status(on_animation(id, |world, id| shape::set_color_mode(world, id, mode)))
}
