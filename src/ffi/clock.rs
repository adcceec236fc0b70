use super::arguments;
use super::table::{drive_manager, ensure_same_manager, status, with_clock};
use crate::abi::*;
use crate::driver::update::update;
use crate::edit::clock;
use crate::error::signed;

/// Creates a clock that takes its steps from `parent`: the simulation clock, the wall clock or a created one.
/// It lives until it or its manager is destroyed. Returns 0 on failure.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_create(manager: TweenManager, parent: TweenClock) -> TweenClock {
    with_clock(manager, parent, |world| clock::create(world, parent)).unwrap_or(0)
}

/// Destroys a created clock and the clocks under it. Their roots, and the tweens of their scales, end with
/// TWEEN_REASON_OWNER_GONE.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_destroy(manager: TweenManager, clock: TweenClock) -> TweenStatus {
    status(with_clock(manager, clock, |world| clock::destroy(world, clock)))
}

/// Does to one clock, and to those under it, what tween_manager_update() would, so the scales, caps and pauses of
/// the clocks above it apply. Every other clock is as if paused, and its new roots stay unmoved.
/// TWEEN_BUSY from a callback of this manager, or while another thread updates it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_update(manager: TweenManager, clock: TweenClock, dt: f64) -> TweenStatus {
    let checked = ensure_same_manager(manager, clock);
    status(drive_manager(manager, |driver| {
        let (only, dt) = (checked.and_then(|()| clock::updated_clock(driver.world(), clock))?, signed("dt", dt)?);
        update(driver, dt, dt, Some(only))
    }))
}

/// Multiplies the clock's steps by `scale` from the next update on; it may be 0 or negative. The simulation
/// clock's scale is the manager's time scale. TWEEN_ERROR_UNSUPPORTED for the wall clock.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_set_scale(manager: TweenManager, clock: TweenClock, scale: f64) -> TweenStatus {
    status(with_clock(manager, clock, |world| clock::set_scale(world, clock, scale)))
}

/// Stores the clock's own scale, without its parents'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clock_get_scale(
    manager: TweenManager,
    clock: TweenClock,
    scale: *mut f64,
) -> TweenStatus {
    // SAFETY: the caller passes NULL or room for a double.
    let store = |found| unsafe { arguments::write_out("scale", scale, &[found]) };
    status(with_clock(manager, clock, |world| store(clock::scale(world, clock)?)))
}

/// While `paused` is nonzero, from the next update on, the roots on this clock and on those under it are frozen
/// and write nothing. It costs the same however many there are.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_set_paused(manager: TweenManager, clock: TweenClock, paused: u32) -> TweenStatus {
    status(with_clock(manager, clock, |world| clock::set_paused(world, clock, paused != 0)))
}

/// Caps the size of the step that the clock takes from its parent in one update, before its scale. 0 is no cap.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clock_set_max_step(manager: TweenManager, clock: TweenClock, max_step: f64) -> TweenStatus {
    status(with_clock(manager, clock, |world| clock::set_max_step(world, clock, max_step)))
}
