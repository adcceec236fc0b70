use super::arguments;
use super::table::{on_manager, on_snapshot, status};
use crate::abi::*;

/// Copies a manager's animations and clocks, in memory. The snapshot shares the ownership of their host data, and
/// lives until it or its manager is destroyed. Returns 0 on failure, as during an update or a callback (TWEEN_BUSY).
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_create(manager: TweenManager) -> TweenSnapshot {
    on_manager(manager, |driver| driver.engine().create_snapshot()).unwrap_or(0)
}

/// Replaces the snapshot's contents by its manager's present state, reusing its buffers.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_save(snapshot: TweenSnapshot) -> TweenStatus {
    status(on_snapshot(snapshot, |driver, key| driver.engine().save_snapshot(key)))
}

/// Returns the manager to the snapshot's state and writes the running tweens' values again, so memory targets must
/// outlive the snapshots that hold them. Handles from before it work again. Animations made since are dropped
/// without events, and their handles reach nothing; so are events not yet polled. The snapshot stays usable.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_restore(snapshot: TweenSnapshot) -> TweenStatus {
    status(on_snapshot(snapshot, |driver, key| driver.restore(key)))
}

/// Frees a snapshot, releasing the host data that only it held.
#[unsafe(no_mangle)]
pub extern "C" fn tween_snapshot_destroy(snapshot: TweenSnapshot) -> TweenStatus {
    status(on_snapshot(snapshot, |driver, key| {
        driver.engine().destroy_snapshot(key);
        Ok(())
    }))
}

/// Stores a hash of the manager's state, equal on every platform after the same calls to the same version of the
/// library. Addresses, handles, object keys, owners, tags and names are left out.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_checksum(manager: TweenManager, checksum: *mut u64) -> TweenStatus {
    // SAFETY: the caller passes NULL or room for the checksum.
    let store = |sum| unsafe { arguments::write_out("checksum", checksum, &[sum]) };
    status(on_manager(manager, |driver| store(driver.engine().checksum()?)))
}
