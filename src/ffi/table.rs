//! The table of managers, and the way from a handle into one. With that of clips it is the library's only global state.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use parking_lot::{Mutex, MutexGuard};

use super::calls::log_to_stderr;
use crate::abi::*;
use crate::driver::{Driver, Slot};
use crate::edit::handles::{animation_of, ensure_manager, kind_of, snapshot_of};
use crate::error::{Error, Result, ensure, error};
use crate::handle::{HALF_THE_GENERATIONS, Handles, slot_of};
use crate::host::{Hooks, OwnedUserData};
use crate::manager::Manager;
use crate::store::{Account, Heap, HostAllocator};
use crate::tree::NodeId;
use crate::world::World;

const SLOTS: usize = TWEEN_MAX_MANAGERS as usize;

/// It is padded, so that managers on different threads share no cache line.
#[repr(align(128))]
struct Entry {
    slot: Mutex<Slot>,
    entries: AtomicU32,
    account: Account,
}

static TABLE: [Entry; SLOTS] = [const {
    Entry { slot: Mutex::new(Slot { manager: None, spent: 0 }), entries: AtomicU32::new(0), account: Account::new() }
}; SLOTS];
/// It lets a free slot be found without waiting for any manager.
static TAKEN: [AtomicBool; SLOTS] = [const { AtomicBool::new(false) }; SLOTS];

/// A failure here has been logged already.
pub type Outcome<T = ()> = std::result::Result<T, TweenStatus>;

#[inline]
pub fn status(outcome: Outcome) -> TweenStatus {
    outcome.err().unwrap_or(TWEEN_OK)
}

/// `user` is taken over on success.
pub fn create(
    flags: u32,
    hooks: Hooks,
    user: &mut OwnedUserData,
    allocator: Option<HostAllocator>,
    budget: u64,
) -> Result<TweenManager> {
    let number = TAKEN.iter().position(|taken| !taken.load(Ordering::Relaxed) && !taken.swap(true, Ordering::Acquire));
    let number = number.ok_or_else(|| error!(TWEEN_ERROR_LIMIT, "all {SLOTS} of TWEEN_MAX_MANAGERS are in use"))?;
    let (heap, mut slot) = (TABLE[number].account.open(allocator, budget), TABLE[number].slot.lock());
    let handles = Handles { slot: number, base: slot.spent + 1 };
    match Manager::new(heap, handles, flags, hooks, user) {
        Ok(manager) => slot.manager = Some(manager),
        Err(cause) => {
            let error = naming_the_budget(heap, cause.into());
            TAKEN[number].store(false, Ordering::Release);
            return Err(error);
        }
    }
    Ok(handles.manager())
}

pub fn destroy(handle: TweenManager) -> TweenStatus {
    let outcome = drive_manager(handle, |driver| {
        driver.manager().destroy();
        Ok(())
    });
    if outcome != Err(TWEEN_ERROR_INTERNAL) {
        return status(outcome);
    }
    let mut slot = TABLE[slot_of(handle)].slot.lock();
    let Some(poisoned) = slot.manager.as_mut().filter(|manager| manager.world.handles.manager() == handle) else {
        return TWEEN_GONE;
    };
    poisoned.is_destroyed = true;
    if poisoned.is_spent() {
        vacate(slot);
    }
    TWEEN_OK
}

#[cold]
fn vacate(mut slot: MutexGuard<Slot>) {
    let Some(manager) = slot.manager.take() else { return };
    let (number, spent) = (manager.world.handles.slot, manager.spent_generations());
    slot.spent = spent;
    drop(slot);
    let user = Manager::free(manager);
    // A slot that has run out of handles stays taken for good.
    TAKEN[number].store(spent >= HALF_THE_GENERATIONS, Ordering::Release);
    drop(user);
}

/// What an export does once its handle has been found to name a `Found`.
type Action<'a, Found> = &'a mut dyn FnMut(&mut Driver, Found) -> Result;

/// Runs `action` in the manager whose slot a handle names, and logs its failure there.
/// The exports share one copy of it for each kind of handle, which keeps the library small.
#[inline(never)]
fn enter<Found>(handle: u64, find: impl FnOnce(&World, u64) -> Result<Found>, action: Action<Found>) -> TweenStatus {
    let Entry { slot, entries, .. } = &TABLE[slot_of(handle)];
    let mut driver = match Driver::enter(slot.lock(), entries) {
        Ok(driver) => driver,
        Err(status) => return status,
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let outcome = find(driver.world(), handle).and_then(|found| action(&mut driver, found));
        let outcome = outcome.map_err(|error| report(&mut driver, handle, error));
        driver.finish();
        status(outcome)
    }));
    let manager = driver.manager();
    manager.is_poisoned |= outcome.is_err();
    if manager.is_spent() {
        vacate(driver.into_slot());
    }
    outcome.unwrap_or(TWEEN_ERROR_INTERNAL)
}

#[cold]
fn report(driver: &mut Driver, handle: u64, error: Error) -> TweenStatus {
    let error = naming_the_budget(driver.manager().heap(), error);
    let world = driver.world();
    let animation = world.handles.key(handle).and_then(|key| world.tree.find(key));
    let error = if let Some(id) = animation { world.about(id, error) } else { error };
    driver.log(&error);
    error.status
}

fn naming_the_budget(heap: Heap, error: Error) -> Error {
    match error.status {
        TWEEN_ERROR_OUT_OF_MEMORY if heap.exceeded_budget() => {
            Error::fixed(error.status, "the manager would exceed its memory_budget\0")
        }
        _ => error,
    }
}

#[inline]
fn in_slot<Found, T>(
    handle: u64,
    find: impl FnOnce(&World, u64) -> Result<Found>,
    action: impl FnOnce(&mut Driver, Found) -> Result<T>,
) -> Outcome<T> {
    let (mut action, mut result) = (Some(action), None);
    let status = enter(handle, find, &mut |driver, found| {
        action.take().map_or(Ok(()), |action| action(driver, found).map(|value| result = Some(value)))
    });
    result.filter(|_| status == TWEEN_OK).ok_or(status)
}

/// For a call that may have to call the host before it returns, or needs more than the world.
#[inline]
pub fn drive_manager<T>(manager: TweenManager, action: impl FnOnce(&mut Driver) -> Result<T>) -> Outcome<T> {
    in_slot(manager, ensure_manager, |driver, ()| action(driver))
}

#[inline]
pub fn drive_animation<T>(handle: TweenId, action: impl FnOnce(&mut Driver, NodeId) -> Result<T>) -> Outcome<T> {
    in_slot(handle, animation_of, action)
}

/// `action` is given the snapshot's number.
pub fn drive_snapshot<T>(handle: TweenSnapshot, action: impl FnOnce(&mut Driver, u64) -> Result<T>) -> Outcome<T> {
    in_slot(handle, snapshot_of, action)
}

#[inline]
pub fn on_manager<T>(manager: TweenManager, action: impl FnOnce(&mut World) -> Result<T>) -> Outcome<T> {
    drive_manager(manager, |driver| action(driver.world()))
}

#[inline]
pub fn on_animation<T>(handle: TweenId, action: impl FnOnce(&mut World, NodeId) -> Result<T>) -> Outcome<T> {
    drive_animation(handle, |driver, id| action(driver.world(), id))
}

/// Returns the handle of the animation that `make` makes, or 0.
#[inline]
pub fn new_animation(manager: TweenManager, make: impl FnOnce(&mut World) -> Result<NodeId>) -> TweenId {
    on_manager(manager, |world| make(world).map(|id| world.handle(id))).unwrap_or(0)
}

/// For a call that names a clock, which has to be the manager's own.
pub fn with_clock<T>(
    manager: TweenManager,
    clock: TweenClock,
    action: impl FnOnce(&mut World) -> Result<T>,
) -> Outcome<T> {
    let own = ensure_same_manager(manager, clock);
    on_manager(manager, |world| own.and_then(|()| action(world)))
}

pub fn without_manager<T>(action: impl FnOnce() -> Result<T>) -> Outcome<T> {
    let logged = || action().inspect_err(log_to_stderr).map_err(|error| error.status);
    catch_unwind(AssertUnwindSafe(logged)).unwrap_or(Err(TWEEN_ERROR_INTERNAL))
}

/// Refuses a handle that is alive in a manager other than `own`'s. It takes that manager's lock, so it comes first.
#[inline]
pub fn ensure_same_manager(own: u64, handle: u64) -> Result {
    let is_foreign = handle > TWEEN_CLOCK_WALL && slot_of(handle) != slot_of(own) && is_alive(handle);
    ensure!(!is_foreign, TWEEN_ERROR_OTHER_MANAGER, "the two handles belong to different managers");
    Ok(())
}

#[cold]
fn is_alive(handle: u64) -> bool {
    in_slot(handle, |world, handle| Ok(kind_of(world, handle)), |_, kind| Ok(kind.is_some())) == Ok(true)
}

/// Checks the invariants of a manager's components, and returns TWEEN_ERROR_INTERNAL if one is broken.
/// It is for this crate's own tests, and no part of the C ABI.
#[doc(hidden)]
pub fn validate(manager: TweenManager) -> TweenStatus {
    status(on_manager(manager, |world| {
        world.validate();
        Ok(())
    }))
}

#[cfg(test)]
mod tests {
    use std::ffi::c_void;
    use std::ptr;

    use super::*;
    use crate::ffi::*;

    unsafe extern "C" fn count_call(_: *const TweenEvent, user: *mut c_void) {
        // SAFETY: the tests pass two counters that outlive the manager.
        unsafe { (*user.cast::<[u32; 2]>())[0] += 1 }
    }

    unsafe extern "C" fn count_release(user: *mut c_void) {
        // SAFETY: as above.
        unsafe { (*user.cast::<[u32; 2]>())[1] += 1 }
    }

    unsafe extern "C" fn panic_inside(event: *const TweenEvent, _: *mut c_void) {
        // SAFETY: the event is valid during the call.
        let id = unsafe { (*event).id };
        assert_eq!(status(on_animation(id, |_, _| panic!("a bug"))), TWEEN_ERROR_INTERNAL);
    }

    #[test]
    fn a_panic_poisons_its_manager_and_destroying_that_only_releases_host_data() {
        let mut counts = [0u32; 2];
        // SAFETY: the options may be NULL.
        let (manager, other) = unsafe { (tween_manager_create(ptr::null()), tween_manager_create(ptr::null())) };
        let (first, later) =
            (tween_call(manager, Some(panic_inside), ptr::null_mut(), None, 0), tween_mark(manager, 0));
        let events = TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED;
        assert_eq!(
            tween_add_callback(later, events, Some(count_call), (&raw mut counts).cast(), Some(count_release)),
            TWEEN_OK
        );

        assert_eq!(tween_manager_update(manager, 1.0), TWEEN_ERROR_INTERNAL);
        assert_eq!((tween_kill(first), tween_mark(manager, 0)), (TWEEN_ERROR_INTERNAL, 0));
        assert_eq!(tween_manager_update(other, 1.0), TWEEN_OK);
        assert_eq!((tween_manager_destroy(manager), tween_manager_destroy(other)), (TWEEN_OK, TWEEN_OK));
        assert_eq!(counts, [0, 1]);
        assert_eq!(tween_kill(later), TWEEN_GONE);
    }
}
