use super::arguments;
use super::table::{drive_manager, drive_snapshot, on_manager, status};
use crate::abi::*;
use crate::driver::rollback;
use crate::persist;

/// Copies a manager's animations and clocks, in memory, with what the running tweens' targets hold, for which it
/// calls their getters. The snapshot shares the ownership of their host data, and lives until it or its manager is
/// destroyed. Returns 0 on failure, as during an update or a callback (TWEEN_BUSY).
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_create(manager: TweenManager) -> TweenSnapshot {
    drive_manager(manager, rollback::create).unwrap_or(0)
}

/// Replaces the snapshot's contents by its manager's present state, reusing its buffers.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_save(snapshot: TweenSnapshot) -> TweenStatus {
    status(drive_snapshot(snapshot, rollback::save))
}

/// Returns the manager to the snapshot's state, and the running tweens' targets to what they held then, so memory
/// targets must outlive the snapshots that hold them. The host may put its own world back before or after: an object
/// that is reported gone during this call keeps its tweens. Handles from before the snapshot work again. Animations
/// made since are dropped without events, and their handles reach nothing; so are events not yet polled.
/// A paused root's targets are written only if it has moved since, for which getters may be called.
/// The snapshot stays usable. This needs no memory.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_restore(snapshot: TweenSnapshot) -> TweenStatus {
    status(drive_snapshot(snapshot, rollback::restore))
}

/// Frees a snapshot, releasing the host data that only it held.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_destroy(snapshot: TweenSnapshot) -> TweenStatus {
    status(drive_snapshot(snapshot, |driver, number| {
        persist::destroy_snapshot(driver.world(), number);
        Ok(())
    }))
}

/// Stores a hash of the state that can affect later results, equal on every platform after the same calls to the
/// same version of the library. No query changes it, nor a save and a restore. Addresses, handles, object keys,
/// owners, tags and names are left out.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_checksum(manager: TweenManager, checksum: *mut u64) -> TweenStatus {
    // SAFETY: the caller passes NULL or room for the checksum.
    let store = |sum| unsafe { arguments::write_out("checksum", checksum, &[sum]) };
    status(on_manager(manager, |world| store(persist::checksum(world)?)))
}
