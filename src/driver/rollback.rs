//! Saving and restoring snapshots, with the values of the targets that are being written.

use super::Driver;
use super::targets::{binding_of, call_getter, put, sample, send_batches};
use crate::abi::TweenSnapshot;
use crate::error::{Error, Result};
use crate::eval::read_directly;
use crate::handle::Key;
use crate::math::value::{Format, Value};
use crate::persist::{self, Captures, ensure_at_rest};
use crate::play::reduced::shown_moment;
use crate::store::Grown;
use crate::target::Sink;

pub fn create(driver: &mut Driver) -> Result<TweenSnapshot> {
    capture(driver)?;
    if driver.manager().is_destroyed {
        return Err(Error::GONE);
    }
    let world = driver.world();
    let number = world.numbered + 1;
    world.snapshots.add(number)?;
    persist::save(world, number).inspect_err(|_| persist::destroy_snapshot(world, number))?;
    world.numbered = number;
    Ok(world.handles.handle(Key::numbered(number)))
}

pub fn save(driver: &mut Driver, number: u64) -> Result {
    capture(driver)?;
    let world = driver.world();
    if world.snapshots.contains(number) { Ok(persist::save(world, number)?) } else { Err(Error::GONE) }
}

/// Gathers the targets' values, and leaves the manager at rest.
fn capture(driver: &mut Driver) -> Result {
    ensure_at_rest(driver.world(), "take a snapshot")?;
    copying_targets(driver, gather)?;
    // A getter may have called the library.
    driver.finish();
    ensure_at_rest(driver.world(), "take a snapshot")
}

fn copying_targets<T>(driver: &mut Driver, copy: impl FnOnce(&mut Driver) -> T) -> T {
    driver.manager().is_copying_targets = true;
    let result = copy(driver);
    driver.manager().is_copying_targets = false;
    result
}

fn gather(driver: &mut Driver) -> Grown {
    let mut captures = driver.world().snapshots.gathered.take();
    let listed = captures.list(driver.world());
    for nth in 0..listed.map_or(0, |()| captures.len()) {
        if !captures.has_value(nth)
            && let Some((format, value)) = target_value(driver, captures.tween(nth))
        {
            captures.set_value(nth, format, &value);
        }
    }
    driver.world().snapshots.gathered = captures;
    listed
}

/// What a tween's target holds or, if there is no getter to tell, what the tween gives it.
fn target_value(driver: &mut Driver, tween: Key) -> Option<(Format, Value)> {
    let world = driver.world();
    let id = world.tree.find_live(tween)?;
    let target = world.tree[id].tween().target;
    let value = match read_directly(target, &world.clocks) {
        Some(value) => value,
        None if target.is_readable(&world.bindings) => {
            binding_of(driver, tween).and_then(|(_, binding)| call_getter(driver, &binding).ok())?
        }
        None => {
            let moment = shown_moment(world, id);
            sample(driver, tween, moment)?.0
        }
    };
    Some((target.format(), value))
}

pub fn restore(driver: &mut Driver, number: u64) -> Result {
    let world = driver.world();
    ensure_at_rest(world, "restore a snapshot")?;
    persist::load(world, number);
    let captures = world.snapshots.captures(number).expect("it has been loaded").take();
    copying_targets(driver, |driver| {
        (0..captures.len()).for_each(|nth| _ = put_back(driver, &captures, nth));
        send_batches(driver);
    });
    // A setter may have destroyed the snapshot.
    if let Some(place) = driver.world().snapshots.captures(number) {
        *place = captures;
    }
    Ok(())
}

fn put_back(driver: &mut Driver, captures: &Captures, nth: usize) -> Option<()> {
    let (world, tween) = (driver.world(), captures.tween(nth));
    let id = world.tree.find_live(tween)?;
    let target = world.tree[id].tween().target;
    let held = captures.value(nth, target.format())?;
    if let (Sink::Memory(pointer), false) = (target.sink(), captures.is_standing(nth)) {
        pointer.write(target.format(), held);
        return Some(());
    }
    let held = Value::from_blocks(held.iter().copied());
    if !captures.is_standing(nth) || !target.is_readable(&world.bindings) {
        return put(driver, tween, &held);
    }
    // A paused tween shows its own value again, unless the host has already put back what the target held.
    let moment = shown_moment(world, id);
    let value = if target_value(driver, tween)?.1 == held { held } else { sample(driver, tween, moment)?.0 };
    put(driver, tween, &value)
}
