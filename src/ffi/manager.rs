use std::ffi::c_char;

use super::arguments;
use super::table::{self, drive_manager, on_manager, status};
use crate::abi::*;
use crate::capacity;
use crate::driver::update::update;
use crate::edit::control;
use crate::edit::target::{add_accessor, place_asked};
use crate::error::{Result, ensure, mask, signed, status_name};
use crate::host::{Hooks, OwnedUserData};
use crate::math::curve::Ease;
use crate::play::finish::{self, Reason};
use crate::play::{owners, query, reduced, with_list};
use crate::store::HostAllocator;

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
/// Returns 0 on bad options, without memory, or past TWEEN_MAX_MANAGERS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_create(options: *const TweenManagerOptions) -> TweenManager {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (options, mut readable) = unsafe { arguments::read_struct(options) };
    if readable.as_ref().is_err_and(|error| error.status == TWEEN_ERROR_NULL) {
        readable = Ok(());
    }
    let mut user = OwnedUserData::new(options.user, options.release);
    let TweenManagerOptions { log, owner_alive, owners_alive, .. } = options;
    let hooks = Hooks { log, owner_alive, owners_alive, user: user.borrowed() };
    readable
        .and_then(|()| mask("TWEEN_MANAGER_", options.flags, TWEEN_MANAGER_REPLACE | TWEEN_MANAGER_BASELINE_SIMD))
        .and_then(|flags| table::create(flags, hooks, &mut user, allocator_of(&options)?, options.memory_budget))
        .inspect_err(|error| hooks.log(error))
        .unwrap_or(0)
}

fn allocator_of(options: &TweenManagerOptions) -> Result<Option<HostAllocator>> {
    let &TweenManagerOptions { allocate, deallocate, user, .. } = options;
    ensure!(
        allocate.is_some() == deallocate.is_some(),
        TWEEN_ERROR_NULL,
        "one of allocate and deallocate is NULL; set both or neither"
    );
    Ok(allocate.zip(deallocate).map(|(allocate, deallocate)| HostAllocator { allocate, deallocate, user }))
}

/// Ends every root with TWEEN_REASON_MANAGER_DESTROYED, writing nothing, and frees the manager with its clocks,
/// snapshots and host data. From inside an update, it stops that update.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_destroy(manager: TweenManager) -> TweenStatus {
    table::destroy(manager)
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
    status(drive_manager(manager, |driver| {
        update(driver, signed("dt", simulation_dt)?, signed("the wall dt", wall_dt)?, None)
    }))
}

/// While `paused` is nonzero, updates do nothing. Seeking and tween_advance() still work.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_set_paused(manager: TweenManager, paused: u32) -> TweenStatus {
    status(on_manager(manager, |world| {
        world.settings.is_paused = paused != 0;
        Ok(())
    }))
}

/// While `reduced` is nonzero, from the next update on, tweens with TWEEN_FLAG_MOVEMENT are at their final values as
/// soon as they begin, and their shakes, punches and loops stand still. Timing and events stay as they are. Played
/// backward, such a tween stays at its final value until it has been rewound, so a panel fades out where it is.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_set_reduced_motion(manager: TweenManager, reduced: u32) -> TweenStatus {
    status(on_manager(manager, |world| {
        reduced::set(world, reduced != 0);
        Ok(())
    }))
}

/// Sets the ease of tweens created from now on. At first it is Quad InOut.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_set_default_ease(manager: TweenManager, family: u32, mode: u32) -> TweenStatus {
    status(on_manager(manager, |world| Ease::new(family, mode).map(|ease| world.settings.default_ease = ease)))
}

/// Makes room for this many tweens (calls and marks included), timelines and callbacks in all, so that creating
/// and playing them allocates nothing. That covers every target of up to four components, owners, named eases,
/// beziers, steps, springs, shakes and retargets. It does not cover wider values, waypoints, keyed and `linear()`
/// curves, names, labels, accessors, playheads, created clocks and their roots, instances of clips, snapshots or checksums.
/// Asking for less than is in use does nothing. TWEEN_ERROR_LIMIT past TWEEN_MAX_ANIMATIONS.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_reserve(
    manager: TweenManager,
    tweens: u32,
    timelines: u32,
    callbacks: u32,
) -> TweenStatus {
    status(on_manager(manager, |world| {
        capacity::reserve(world, tweens as usize, timelines as usize, callbacks as usize)
    }))
}

/// Gives back the memory that neither the live animations nor a snapshot needs, reserved room included.
/// It changes nothing else, and takes time in proportion to what the manager holds, so call it after a burst and
/// not in every frame. TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_trim(manager: TweenManager) -> TweenStatus {
    status(drive_manager(manager, |driver| driver.manager().trim()))
}

/// Registers an accessor until the manager is destroyed, and takes over its `user`.
/// Returns the number for TweenTarget's `accessor`, or 0 on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_add_accessor(manager: TweenManager, accessor: *const TweenAccessor) -> u32 {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (accessor, readable) = unsafe { arguments::read_struct(accessor) };
    let mut user = OwnedUserData::new(accessor.user, accessor.release);
    on_manager(manager, |world| readable.and_then(|()| add_accessor(world, &accessor, &mut user))).unwrap_or(0)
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
    let taken = on_manager(manager, |world| {
        arguments::check_size::<TweenEvent>(event_size)?;
        arguments::check_array("events", events, capacity)?;
        let mut count = 0;
        for event in std::iter::from_fn(|| world.listeners.take_polled()).take(capacity as usize) {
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
    status(on_manager(manager, |world| {
        finish::kill_all(world, Reason::Killed);
        Ok(())
    }))
}

/// Kills the owner's roots, with TWEEN_REASON_OWNER_GONE, writing nothing. Its animations inside other
/// timelines go silent and keep their place. Owner 0 has nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_kill_owner(manager: TweenManager, owner: u64) -> TweenStatus {
    status(on_manager(manager, |world| {
        owners::kill_owners(world, &[owner]);
        Ok(())
    }))
}

/// Calls tween_pause() on each root that the owner has now. Its animations inside other timelines play on.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_pause_owner(manager: TweenManager, owner: u64) -> TweenStatus {
    status(on_manager(manager, |world| control::set_owner_paused(world, owner, true)))
}

/// Calls tween_resume() on each of the owner's roots, whatever paused it.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_resume_owner(manager: TweenManager, owner: u64) -> TweenStatus {
    status(on_manager(manager, |world| control::set_owner_paused(world, owner, false)))
}

/// Calls tween_complete() on each root that the owner has now, oldest first. Its animations inside other timelines
/// play on, as do the roots that callbacks give it meanwhile.
#[unsafe(no_mangle)]
pub extern "C" fn tween_manager_complete_owner(manager: TweenManager, owner: u64) -> TweenStatus {
    status(on_manager(manager, |world| control::complete_owner(world, owner)))
}

/// Kills the root tweens on a target, with TWEEN_REASON_KILLED, writing nothing; those in timelines go silent.
/// Memory matches if it overlaps, and `count`, in components of `value_type`, may cover a whole object.
/// `property` may be TWEEN_ANY_PROPERTY. The target's `release` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_kill_target(manager: TweenManager, target: *const TweenTarget) -> TweenStatus {
    status(on_manager(manager, |world| {
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        let place = place_asked(world, &unsafe { arguments::required_struct(target) }?)?;
        finish::kill_place(world, place, Reason::Killed);
        Ok(())
    }))
}

/// 1 if a tween on the target, matched as by tween_manager_kill_target(), is running; otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_is_animating(manager: TweenManager, target: *const TweenTarget) -> u32 {
    let animating = on_manager(manager, |world| {
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        let place = place_asked(world, &unsafe { arguments::required_struct(target) }?)?;
        Ok(query::is_animating(world, place))
    });
    u32::from(animating.unwrap_or(false))
}

/// Fills `stats`, whose `size` the caller has set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_stats(manager: TweenManager, stats: *mut TweenStats) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    status(drive_manager(manager, |driver| unsafe { arguments::write_struct(stats, driver.manager().stats()) }))
}

/// Stores up to `capacity` roots, oldest first, and returns how many there are in all, or 0 on failure.
/// `roots` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_roots(manager: TweenManager, roots: *mut TweenId, capacity: u32) -> u32 {
    let count = on_manager(manager, |world| match capacity {
        0 => Ok(world.tree.root_count() as u32),
        _ => with_list(world, world.tree.root_count(), |world, ids| {
            ids.extend(world.tree.roots());
            world.tree.sort_by_age(ids);
            // SAFETY: the caller has room for `capacity` handles.
            unsafe { arguments::write_list("roots", roots, capacity, ids.iter().map(|&root| world.handle(root))) }
        }),
    });
    count.unwrap_or(0)
}
