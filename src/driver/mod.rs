//! Does what the engine leaves on its desk. A driver holds the manager's lock, and lets go of it for each host call.
//!
//! Anything may have happened by the time such a call returns, so the driver holds keys across it, never ids.

mod layers;
mod serve;
mod targets;
mod update;

use std::num::NonZeroUsize;

use parking_lot::lock_api::GetThreadId;
use parking_lot::{MutexGuard, RawThreadId};

use crate::engine::{Desk, Engine};
use crate::error::{Error, Result, broken, ensure};
use crate::host::{HostData, HostKey};

/// Bounds the recursion of host functions that ask for something that takes a host function.
const DEEPEST: u32 = 32;

/// One place in the table of managers.
pub struct Berth {
    pub engine: Option<Box<Engine>>,
    /// The generations that earlier managers here have used up.
    pub spent: u32,
}

pub struct Driver<'a>(MutexGuard<'a, Berth>);

impl<'a> Driver<'a> {
    /// None if the berth has no live manager.
    #[inline(always)]
    pub fn enter(mut berth: MutexGuard<'a, Berth>) -> Option<Self> {
        let engine = berth.engine.as_mut().filter(|engine| !engine.destroyed)?;
        if engine.calls_out > 0 {
            take_desk(engine, RawThreadId.nonzero_thread_id());
        }
        Some(Self(berth))
    }

    /// Does what is left to do, unless a host function is waiting for this call to return.
    /// Gives the berth back if its manager has been destroyed and nobody else is inside it.
    #[inline(always)]
    pub fn leave(mut self) -> Option<MutexGuard<'a, Berth>> {
        let desk = &self.engine().desk;
        if desk.depth == 0 && !desk.is_clear() {
            self.clear_desk();
        }
        let engine = self.engine();
        (engine.destroyed && engine.calls_out == 0).then_some(self.0)
    }

    #[inline(always)]
    pub fn engine(&mut self) -> &mut Engine {
        self.0.engine.as_mut().unwrap_or_else(|| broken())
    }

    #[inline(always)]
    fn desk(&mut self) -> &mut Desk {
        &mut self.engine().desk
    }

    /// Runs host code.
    #[inline(always)]
    fn unlocked<R>(&mut self, host: impl FnOnce() -> R) -> R {
        let (thread, engine) = (RawThreadId.nonzero_thread_id(), self.engine());
        engine.desk.thread = Some(thread);
        engine.desk.depth += 1;
        engine.calls_out += 1;
        let result = MutexGuard::unlocked(&mut self.0, host);
        let engine = self.engine();
        take_desk(engine, thread);
        engine.desk.depth -= 1;
        engine.calls_out -= 1;
        result
    }

    /// Runs a host function, which is not released meanwhile.
    fn with_pinned<R>(&mut self, key: HostKey, host: impl FnOnce(HostData) -> R) -> R {
        let data = self.engine().pin_host(key);
        let result = self.unlocked(|| host(data));
        self.engine().unpin_host(key);
        result
    }

    /// For a call that cannot leave its host functions for later.
    fn ensure_shallow(&mut self) -> Result {
        ensure!(self.desk().depth < DEEPEST, TWEEN_BUSY, "host functions are nested {DEEPEST} deep");
        Ok(())
    }

    /// A failure inside the log function itself is not logged, or it might never end.
    #[cold]
    pub fn log(&mut self, error: &Error) {
        if error.message.is_some() && !std::mem::replace(&mut self.desk().logging, true) {
            let hooks = self.engine().hooks;
            self.unlocked(|| hooks.log(error));
            self.desk().logging = false;
        }
    }
}

/// Makes the engine's desk the one that this thread has left inside a host function, or else a clear one.
#[inline(always)]
fn take_desk(engine: &mut Engine, thread: NonZeroUsize) {
    if !engine.desk.is_left_by(thread) {
        change_desk(engine, thread);
    }
}

#[cold]
fn change_desk(engine: &mut Engine, thread: NonZeroUsize) {
    let others = &mut engine.other_desks;
    let own = others.iter().position(|desk| desk.is_left_by(thread));
    if own.is_some() || engine.desk.depth > 0 {
        let found = own.or_else(|| others.iter().position(|desk| desk.depth == 0)).unwrap_or_else(|| {
            others.push(Desk::default());
            others.len() - 1
        });
        std::mem::swap(&mut engine.desk, &mut others[found]);
    }
}
