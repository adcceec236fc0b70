//! An update from start to end.

use std::sync::atomic::Ordering;

use arrayvec::ArrayVec;

use super::serve::{check_owners, serve};
use super::targets::{object_is_gone, sample_and_keep, send_batches};
use super::{Driver, stacks};
use crate::abi::TWEEN_GONE;
use crate::error::{Result, ensure};
use crate::host::SetterValues;
use crate::play::playhead::moment;
use crate::play::{events, update, write};
use crate::target::SetterCall;
use crate::world::World;

/// This many setters may be called for one release of the lock.
const SETTERS_AT_ONCE: usize = 32;

pub fn update(driver: &mut Driver, simulation_dt: f64, wall_dt: f64) -> Result {
    let manager = driver.manager();
    let (is_busy, world) = (manager.is_copying_targets || manager.world.progress.is_updating, &mut manager.world);
    ensure!(world.host.depth() == 0, TWEEN_BUSY, "cannot update a manager from one of its own host functions");
    ensure!(!is_busy, TWEEN_BUSY, "another thread's update of the manager is under way");
    if world.settings.is_paused {
        return Ok(());
    }
    update::begin(world, simulation_dt, wall_dt);
    world.layers.are_lifted = true;
    check_owners(driver, None);
    if has_stacks(driver) {
        stacks::lift_all(driver);
    }
    while !update::sweep(driver.world()) {
        serve(driver);
    }
    serve_if_needed(driver);
    write_rows(driver);
    driver.world().layers.are_lifted = false;
    if has_stacks(driver) {
        stacks::apply_all(driver);
    }
    events::fire_updates(driver.world());
    serve_if_needed(driver);
    update::end(driver.world());
    Ok(())
}

fn has_stacks(driver: &mut Driver) -> bool {
    !driver.world().layers.roster().awake().is_empty()
}

#[inline]
fn serve_if_needed(driver: &mut Driver) {
    if !driver.world().host.is_clear() {
        serve(driver);
    }
}

fn write_rows(driver: &mut Driver) {
    if driver.world().courses.any_is_hosted() {
        sample_hosted_rows(driver);
    }
    let world = driver.world();
    if !world.host.batch.is_empty() && !world.host.batch.has_room(world.bindings.blocks()) {
        send_batches(driver);
    }
    let world = driver.world();
    write::write_rows(world);
    if world.setter_values.len() > 0 {
        let (values, youngest, mut next) = (world.setter_values.take(), world.tree.serial(), 0);
        while next < values.len() {
            send_batches(driver);
            next = call_setters(driver, &values, next, youngest);
        }
        driver.world().setter_values.put_back(values);
    }
}

fn sample_hosted_rows(driver: &mut Driver) {
    let World { rows, tree, scratch, clocks, .. } = driver.world();
    rows.list_hosted(|id| {
        scratch.hosted.extend(clocks[tree.extra(tree.root_of(id)).clock].is_ticking.then(|| tree.key(id)))
    });
    for nth in 0..scratch.hosted.len() {
        let world = driver.world();
        let tween = world.scratch.hosted[nth];
        if let Some(moment) = world.tree.find(tween).map(|id| moment(world, id)) {
            sample_and_keep(driver, tween, moment);
        }
    }
    driver.world().scratch.hosted.clear();
    serve(driver);
}

/// Calls the setters of some values from `first` on, and returns where to go on.
///
/// Taking the lock again costs more than most setters do. So the calls go on without it until some other call has
/// entered the manager, which is the only way in which one of their tweens could have been killed.
fn call_setters(driver: &mut Driver, values: &SetterValues, first: usize, youngest: u64) -> usize {
    let (world, end) = (driver.world(), values.len().min(first + SETTERS_AT_ONCE));
    let (mut calls, mut any_pinned) = (ArrayVec::<(SetterCall, usize), SETTERS_AT_ONCE>::new(), false);
    for index in first..end {
        let (binding, value) = values.get(index);
        if let Some(binding) = world.bindings.still_wanted(binding, youngest) {
            any_pinned |= world.resources.pin(binding.user);
            calls.push((binding.setter_call(value.as_flattened()), index));
        }
    }
    let (entries, mut is_gone) = (driver.entries, false);
    let before = entries.load(Ordering::Relaxed);
    let stopped_at = driver.unlocked(|| {
        calls.iter().find(|(call, _)| {
            is_gone = call.make() == TWEEN_GONE;
            is_gone || entries.load(Ordering::Relaxed) != before
        })
    });
    if any_pinned {
        calls.iter().for_each(|(call, _)| driver.world().unpin(call.user));
    }
    let Some((call, index)) = stopped_at else { return end };
    if is_gone {
        object_is_gone(driver, call.place());
    }
    index + 1
}
