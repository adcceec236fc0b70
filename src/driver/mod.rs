//! Does what the core leaves on the host queue. A driver holds the manager's lock, and lets go of it for each host call.
//!
//! Anything may have happened by the time such a call returns, so the driver holds keys across it, never ids.

pub mod playback;
pub mod reload;
pub mod rollback;
mod serve;
pub mod stacks;
pub mod targets;
pub mod update;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::lock_api::GetThreadId;
use parking_lot::{MutexGuard, RawThreadId};

use crate::abi::{TWEEN_ERROR_INTERNAL, TWEEN_GONE, TweenStatus};
use crate::error::{Error, Result, broken, ensure};
use crate::host::UserData;
use crate::manager::Manager;
use crate::store::Boxed;
use crate::world::World;

/// Bounds the recursion of host functions that ask for something that takes a host function.
const DEEPEST: u32 = 32;

/// One place in the table of managers.
pub struct Slot {
    pub manager: Option<Boxed<Manager>>,
    /// The generations that earlier managers here have used up.
    pub spent: u32,
}

pub struct Driver<'a> {
    slot: MutexGuard<'a, Slot>,
    /// It counts the times that the lock has been taken, so that a run of host calls can tell that nothing has changed.
    entries: &'a AtomicU32,
}

/// A fiber may have moved since the last time that this was asked, so the compiler must not reuse the answer.
#[inline(never)]
fn current_thread() -> NonZeroUsize {
    RawThreadId.nonzero_thread_id()
}

impl<'a> Driver<'a> {
    /// It fails, with nothing to log, unless the slot has a manager that can be used.
    #[inline]
    pub fn enter(mut slot: MutexGuard<'a, Slot>, entries: &'a AtomicU32) -> std::result::Result<Self, TweenStatus> {
        let manager = slot.manager.as_mut().filter(|manager| !manager.is_destroyed).ok_or(TWEEN_GONE)?;
        if manager.is_poisoned {
            return Err(TWEEN_ERROR_INTERNAL);
        }
        if manager.world.host.running() > 0 {
            manager.world.host.select_for(current_thread()).map_err(|cause| Error::from(cause).status)?;
        }
        let driver = Self { slot, entries };
        driver.count_entry();
        Ok(driver)
    }

    #[inline]
    fn count_entry(&self) {
        // Only the holder of the lock writes it.
        self.entries.store(self.entries.load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
    }

    /// Does what is left to do, unless a host function is waiting for this call to return.
    #[inline]
    pub fn finish(&mut self) {
        let host = &self.world().host;
        if !host.is_clear() && host.depth() == 0 {
            serve::serve_all(self);
        }
    }

    pub fn into_slot(self) -> MutexGuard<'a, Slot> {
        self.slot
    }

    #[inline]
    pub fn manager(&mut self) -> &mut Manager {
        self.slot.manager.as_mut().unwrap_or_else(|| broken())
    }

    #[inline]
    pub fn world(&mut self) -> &mut World {
        &mut self.manager().world
    }

    /// Runs host code.
    #[inline]
    fn unlocked<R>(&mut self, host: impl FnOnce() -> R) -> R {
        let queue = self.world().host.begin_call(current_thread());
        let result = MutexGuard::unlocked(&mut self.slot, host);
        self.count_entry();
        self.world().host.end_call(queue);
        if self.manager().is_poisoned {
            // The panic was in another call, and has been reported there.
            std::panic::resume_unwind(Box::new(()));
        }
        result
    }

    /// Runs a host function, whose data is not released meanwhile.
    fn with_pinned<R>(&mut self, user: UserData, host: impl FnOnce() -> R) -> R {
        self.world().resources.pin(user);
        let result = self.unlocked(host);
        self.world().unpin(user);
        result
    }

    /// Hands over values that have been gathered. No target's data is released meanwhile.
    #[inline]
    fn sending<R>(&mut self, send: impl FnOnce(&mut Self) -> R) -> R {
        self.world().host.senders += 1;
        let result = send(self);
        let World { host, resources, .. } = self.world();
        host.senders -= 1;
        resources.retry_postponed(&mut host.releases);
        result
    }

    /// For a call that cannot leave its host functions for later.
    fn ensure_shallow(&mut self) -> Result {
        ensure!(self.world().host.depth() < DEEPEST, TWEEN_BUSY, "host functions are nested {DEEPEST} deep");
        Ok(())
    }

    /// A failure inside the log function itself is not logged, or it might never end.
    #[cold]
    pub fn log(&mut self, error: &Error) {
        if error.message().is_some() && !std::mem::replace(&mut self.world().host.is_logging, true) {
            let hooks = self.world().hooks;
            self.unlocked(|| hooks.log(error));
            self.world().host.is_logging = false;
        }
    }
}
