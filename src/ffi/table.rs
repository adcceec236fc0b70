//! The table of managers, which is the library's only global state, and the way from a handle into one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Mutex, MutexGuard};

use super::calls::log_to_stderr;
use crate::abi::*;
use crate::animation::Id;
use crate::driver::{Berth, Driver};
use crate::engine::Engine;
use crate::error::{Error, Result, error};
use crate::handle::{HALF_THE_GENERATIONS, Handles, Key, place_of};
use crate::host::HostData;

const PLACES: usize = TWEEN_MAX_MANAGERS as usize;

/// Padded, so that managers on different threads share no cache line.
#[repr(align(128))]
struct Lock(Mutex<Berth>);

static BERTHS: [Lock; PLACES] = [const { Lock(Mutex::new(Berth { engine: None, spent: 0 })) }; PLACES];
/// Lets a free place be found without waiting for any manager.
static TAKEN: [AtomicBool; PLACES] = [const { AtomicBool::new(false) }; PLACES];

/// A failure here has been logged already.
pub type Outcome<T = ()> = std::result::Result<T, TweenStatus>;

#[inline(always)]
pub fn status(outcome: Outcome) -> TweenStatus {
    outcome.err().unwrap_or(TWEEN_OK)
}

pub fn create(flags: u32, hooks: HostData) -> Result<TweenManager> {
    let place = TAKEN.iter().position(|taken| !taken.load(Ordering::Relaxed) && !taken.swap(true, Ordering::Acquire));
    let place = place.ok_or_else(|| error!(TWEEN_ERROR_LIMIT, "all {PLACES} of TWEEN_MAX_MANAGERS are in use"))?;
    let mut berth = BERTHS[place].0.lock();
    let handles = Handles { place, base: berth.spent + 1 };
    berth.engine = Some(Box::new(Engine::new(handles, flags, hooks)));
    Ok(handles.manager())
}

#[cold]
fn vacate(mut berth: MutexGuard<Berth>) {
    let Some(engine) = berth.engine.take() else { return };
    let place = engine.handles.place;
    let (spent, host_data) = engine.into_remains();
    berth.spent = spent;
    drop(berth);
    // A place that has run out of handles stays taken for good.
    TAKEN[place].store(spent >= HALF_THE_GENERATIONS, Ordering::Release);
    host_data.for_each(HostData::release);
}

#[inline(always)]
fn guarded<T>(action: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(action)).unwrap_or(Err(TWEEN_ERROR_INTERNAL))
}

/// Runs `action` in the manager whose place a handle names, and logs its failure there.
/// All the exports share this one copy, which keeps the library small.
#[inline(never)]
fn enter(handle: u64, action: &mut dyn FnMut(&mut Driver) -> Result) -> TweenStatus {
    status(guarded(|| {
        let mut driver = Driver::enter(BERTHS[place_of(handle)].0.lock()).ok_or(TWEEN_GONE)?;
        let outcome = action(&mut driver).map_err(|error| report(&mut driver, handle, error));
        if let Some(berth) = driver.leave() {
            vacate(berth);
        }
        outcome
    }))
}

#[cold]
fn report(driver: &mut Driver, handle: u64, error: Error) -> TweenStatus {
    let engine = driver.engine();
    let error = if let Ok(id) = engine.animation_of(handle) { engine.about(id, error) } else { error };
    driver.log(&error);
    error.status
}

#[inline(always)]
fn in_berth<T>(handle: u64, action: impl FnOnce(&mut Driver) -> Result<T>) -> Outcome<T> {
    let (mut action, mut result) = (Some(action), None);
    let status = enter(handle, &mut |driver| {
        action.take().map_or(Ok(()), |action| action(driver).map(|value| result = Some(value)))
    });
    result.filter(|_| status == TWEEN_OK).ok_or(status)
}

#[inline(always)]
pub fn on_manager<T>(manager: TweenManager, action: impl FnOnce(&mut Driver) -> Result<T>) -> Outcome<T> {
    in_berth(manager, |driver| match driver.engine() {
        engine if engine.handles.manager() == manager => action(driver),
        engine => Err(engine.misdirected(manager, "a manager")),
    })
}

#[inline(always)]
pub fn on_animation<T>(handle: TweenId, action: impl FnOnce(&mut Driver, Id) -> Result<T>) -> Outcome<T> {
    in_berth(handle, |driver| driver.engine().animation_of(handle).and_then(|id| action(driver, id)))
}

/// For a call that names a clock, which has to be the manager's own.
pub fn with_clock<T>(
    manager: TweenManager,
    clock: TweenClock,
    action: impl FnOnce(&mut Engine) -> Result<T>,
) -> Outcome<T> {
    let own = ensure_same_manager(manager, clock);
    on_manager(manager, |driver| own.and_then(|()| action(driver.engine())))
}

pub fn on_snapshot<T>(handle: TweenSnapshot, action: impl FnOnce(&mut Driver, Key) -> Result<T>) -> Outcome<T> {
    in_berth(handle, |driver| driver.engine().snapshot_of(handle).and_then(|key| action(driver, key)))
}

pub fn without_manager<T>(action: impl FnOnce() -> Result<T>) -> Outcome<T> {
    guarded(|| {
        action().map_err(|error| {
            log_to_stderr(&error);
            error.status
        })
    })
}

/// Refuses a handle that is alive in a manager other than `own`'s. It takes that manager's lock, so it comes first.
#[inline]
pub fn ensure_same_manager(own: u64, handle: u64) -> Result {
    let is_alive = |driver: &mut Driver| Ok(driver.engine().kind_of(handle).is_some());
    if handle > TWEEN_CLOCK_WALL && place_of(handle) != place_of(own) && in_berth(handle, is_alive) == Ok(true) {
        return Err(error!(TWEEN_ERROR_OTHER_MANAGER, "the two handles belong to different managers"));
    }
    Ok(())
}
