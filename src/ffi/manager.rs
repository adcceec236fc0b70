use std::ffi::c_char;

use super::arguments::{self, Gift};
use super::table::{self, on_manager, status};
use crate::abi::*;
use crate::curve::Ease;
use crate::engine::Reason;
use crate::error::{ensure, mask, signed, status_name};
use crate::host::Functions;

/// The library's version, as major * 1000000 + minor * 1000 + patch.
#[unsafe(no_mangle)]
pub extern "C" fn tween_version() -> u32 {
    TWEEN_VERSION_MAJOR * 1_000_000 + TWEEN_VERSION_MINOR * 1000 + TWEEN_VERSION_PATCH
}

/// The name of a status's constant, such as "TWEEN_GONE", or "unknown". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn tween_status_name(status: TweenStatus) -> *const c_char {
    status_name(status).as_ptr().cast()
}

/// Creates a manager, which tween_manager_destroy() frees. `options` may be NULL for the defaults.
/// Returns 0 on bad options or past TWEEN_MAX_MANAGERS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_create(options: *const TweenManagerOptions) -> TweenManager {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (options, mut readable) = unsafe { arguments::read_struct(options) };
    if readable.as_ref().is_err_and(|error| error.status == TWEEN_ERROR_NULL) {
        readable = Ok(());
    }
    let functions = Functions::Hooks { log: options.log, owner_alive: options.owner_alive };
    let mut hooks = Gift::new(functions, options.user, options.release);
    readable
        .and_then(|()| mask("TWEEN_MANAGER_", options.flags, TWEEN_MANAGER_REPLACE | TWEEN_MANAGER_BASELINE_SIMD))
        .and_then(|flags| hooks.give(|hooks| table::create(flags, hooks)))
        .unwrap_or_else(|error| {
            hooks.data().log(&error);
            0
        })
}

/// Ends every root with TWEEN_REASON_MANAGER_DESTROYED, writing nothing, and frees the manager with its clocks,
/// snapshots and host data. From inside an update, it stops that update.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_destroy(manager: TweenManager) -> TweenStatus {
    status(on_manager(manager, |driver| {
        driver.engine().destroy();
        Ok(())
    }))
}

/// Moves both the simulation and the wall clock by `dt`, which may be 0 or negative, firing events and writing
/// values. Time has no unit: use the one that your durations are in. TWEEN_BUSY from a callback of this manager,
/// or while another thread updates it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_update(manager: TweenManager, dt: f64) -> TweenStatus {
    tween_manager_update_clocks(manager, dt, dt)
}

/// tween_manager_update() for a host that has a delta for each of the two clocks.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_update_clocks(manager: TweenManager, simulation_dt: f64, wall_dt: f64) -> TweenStatus {
    status(on_manager(manager, |driver| driver.update(signed("dt", simulation_dt)?, signed("the wall dt", wall_dt)?)))
}

/// While `paused` is nonzero, updates do nothing. Seeking and tween_advance() still work.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_set_paused(manager: TweenManager, paused: u32) -> TweenStatus {
    status(on_manager(manager, |driver| {
        driver.engine().set_manager_paused(paused != 0);
        Ok(())
    }))
}

/// Sets the ease of tweens created from now on. At first it is Quad InOut.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_set_default_ease(manager: TweenManager, family: u32, mode: u32) -> TweenStatus {
    status(on_manager(manager, |driver| Ease::new(family, mode).map(|ease| driver.engine().set_default_ease(ease))))
}

/// Makes room for this many tweens (calls and marks included), timelines and callbacks in all, so that creating
/// and playing them allocates nothing. Asking for less than is in use does nothing.
/// TWEEN_ERROR_LIMIT past TWEEN_MAX_ANIMATIONS.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_reserve(
    manager: TweenManager,
    tweens: u32,
    timelines: u32,
    callbacks: u32,
) -> TweenStatus {
    status(on_manager(manager, |driver| {
        driver.engine().reserve(tweens as usize, timelines as usize, callbacks as usize)
    }))
}

/// Registers an accessor until the manager is destroyed, and takes over its `user`.
/// Returns the number for TweenTarget's `accessor`, or 0 on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_add_accessor(manager: TweenManager, accessor: *const TweenAccessor) -> u32 {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (accessor, readable) = unsafe { arguments::read_struct(accessor) };
    let TweenAccessor { get, set, set_batch, user, release, reserved, .. } = accessor;
    let mut gift = Gift::new(Functions::Access { get, set, set_batch }, user, release);
    let number = on_manager(manager, |driver| {
        readable?;
        ensure!(reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenAccessor's reserved field must be 0");
        ensure!(
            set.is_some() || set_batch.is_some(),
            TWEEN_ERROR_NO_ACCESSOR,
            "the accessor has neither set nor set_batch"
        );
        gift.give(|functions| driver.engine().add_accessor(functions))
    });
    number.unwrap_or(0)
}

/// Takes up to `capacity` of the oldest events recorded for tween_add_polling(), and returns how many.
/// `event_size` is sizeof(TweenEvent). Returns 0 on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_poll_events(
    manager: TweenManager,
    events: *mut TweenEvent,
    capacity: u32,
    event_size: u32,
) -> u32 {
    let taken = on_manager(manager, |driver| {
        arguments::check_size::<TweenEvent>(event_size)?;
        arguments::check_array("events", events, capacity)?;
        let mut count = 0;
        for event in driver.engine().take_polled(capacity as usize) {
            // SAFETY: the caller has room for `capacity` events of `event_size` bytes, and `count` is below that.
            unsafe { arguments::write_sized(events.byte_add(count * event_size as usize), event, event_size) };
            count += 1;
        }
        Ok(count as u32)
    });
    taken.unwrap_or(0)
}

/// Kills every root, with TWEEN_REASON_KILLED, writing nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_kill_all(manager: TweenManager) -> TweenStatus {
    status(on_manager(manager, |driver| {
        driver.engine().kill_all(Reason::Killed);
        Ok(())
    }))
}

/// Kills the owner's roots, with TWEEN_REASON_OWNER_GONE, writing nothing. Its animations inside other
/// timelines go silent and keep their place. Owner 0 has nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_kill_owner(manager: TweenManager, owner: u64) -> TweenStatus {
    status(on_manager(manager, |driver| {
        driver.engine().kill_owners(&[owner]);
        Ok(())
    }))
}

/// Kills the root tweens on a target, with TWEEN_REASON_KILLED, writing nothing; those in timelines go silent.
/// Memory matches if it overlaps, and `count`, in components of `value_type`, may cover a whole object.
/// `property` may be TWEEN_ANY_PROPERTY. The target's `release` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_kill_target(manager: TweenManager, target: *const TweenTarget) -> TweenStatus {
    status(on_manager(manager, |driver| {
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        let place = driver.engine().place_asked(&unsafe { arguments::required_struct(target) }?)?;
        driver.engine().kill_place(place, Reason::Killed);
        Ok(())
    }))
}

/// 1 if a tween on the target, matched as by tween_manager_kill_target(), is running; otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_is_animating(manager: TweenManager, target: *const TweenTarget) -> u32 {
    let animating = on_manager(manager, |driver| {
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        let place = driver.engine().place_asked(&unsafe { arguments::required_struct(target) }?)?;
        Ok(driver.engine().is_animating(place))
    });
    u32::from(animating.unwrap_or(false))
}

/// Fills `stats`, whose `size` the caller has set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_stats(manager: TweenManager, stats: *mut TweenStats) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    status(on_manager(manager, |driver| unsafe { arguments::write_struct(stats, driver.engine().stats()) }))
}

/// Stores up to `capacity` roots, oldest first, and returns how many there are in all, or 0 on failure.
/// `roots` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_roots(manager: TweenManager, roots: *mut TweenId, capacity: u32) -> u32 {
    // SAFETY: the caller has room for `capacity` handles.
    let list = |handles: Vec<TweenId>| unsafe { arguments::write_list("roots", roots, capacity, handles) };
    on_manager(manager, |driver| list(driver.engine().root_handles())).unwrap_or(0)
}
