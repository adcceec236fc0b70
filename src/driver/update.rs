//! An update from start to end.

use std::sync::atomic::Ordering;

use super::serve::{check_owners, serve};
use super::targets::{object_is_gone, sample_and_keep, send_batches};
use super::{Driver, stacks};
use crate::abi::TWEEN_GONE;
use crate::error::{Result, ensure};
use crate::play::reduced::shown_moment;
use crate::play::{events, update, write};
use crate::schedule::ClockId;
use crate::world::World;

/// Once the manager may have changed, this many values are checked for each release of the lock.
const CHECKED_AT_ONCE: usize = 16;

pub fn update(driver: &mut Driver, simulation_dt: f64, wall_dt: f64, only: Option<ClockId>) -> Result {
    let manager = driver.manager();
    let (is_busy, world) = (manager.is_copying_targets || manager.world.progress.is_updating, &mut manager.world);
    ensure!(world.host.depth() == 0, TWEEN_BUSY, "cannot update a manager from one of its own host functions");
    ensure!(!is_busy, TWEEN_BUSY, "another thread's update of the manager is under way");
    if world.settings.is_paused {
        return Ok(());
    }
    update::begin(world, simulation_dt, wall_dt, only);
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
    if driver.world().bindings.playheads() > 0 {
        // The roots that have just been given their times move before UPDATE is fired.
        serve(driver);
    }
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
        driver.sending(call_setters);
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
        if let Some(moment) = world.tree.find(tween).map(|id| shown_moment(world, id)) {
            sample_and_keep(driver, tween, moment);
        }
    }
    driver.world().scratch.hosted.clear();
    serve(driver);
}

/// Hands the rows' values to their setters.
///
/// Taking the lock again costs more than most setters do. So the calls go on without it until some other call has
/// entered the manager, which is the only way in which one of their tweens could have been killed.
fn call_setters(driver: &mut Driver) {
    let (entries, world) = (driver.entries, driver.world());
    let (mut values, youngest, gathered_at) =
        (world.setter_values.take(), world.tree.serial(), entries.load(Ordering::Relaxed));
    let (count, mut next) = (values.len(), 0);
    while next < count {
        send_batches(driver);
        let (before, mut end, mut gone) = (entries.load(Ordering::Relaxed), count, None);
        if before != gathered_at {
            end = count.min(next + CHECKED_AT_ONCE);
            let bindings = &driver.world().bindings;
            values.drop_unwanted(next..end, |binding| bindings.is_wanted(binding, youngest));
        }
        let stopped_at = driver.unlocked(|| {
            values.calls(next..end).position(|(setter, value)| {
                let is_gone = setter.call(value) == TWEEN_GONE;
                gone = is_gone.then_some(setter);
                is_gone || entries.load(Ordering::Relaxed) != before
            })
        });
        next = stopped_at.map_or(end, |nth| next + nth + 1);
        gone.into_iter().for_each(|setter| object_is_gone(driver, setter.place()));
    }
    driver.world().setter_values.put_back(values);
}
