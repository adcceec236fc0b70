//! The calls that name a clock.

use super::handles::{misdirected, number_of};
use super::{ensure_root, extra_mut};
use crate::abi::*;
use crate::error::{Result, at_most, ensure, length, signed};
use crate::handle::Key;
use crate::play::clock;
use crate::schedule::ClockId;
use crate::tree::NodeId;
use crate::world::World;

const BUILT_IN: [(TweenClock, ClockId); 3] = [
    (TWEEN_CLOCK_SIMULATION, ClockId::SIMULATION),
    (TWEEN_CLOCK_WALL, ClockId::WALL),
    (TWEEN_CLOCK_NONE, ClockId::NONE),
];

pub fn handle_of(world: &World, clock: ClockId) -> TweenClock {
    let built_in = BUILT_IN.into_iter().find(|&(_, id)| id == clock);
    built_in.map_or_else(|| world.handles.handle(Key::numbered(world.clocks[clock].number())), |(handle, _)| handle)
}

fn built_in(handle: TweenClock) -> Option<ClockId> {
    BUILT_IN.into_iter().find(|&(its, _)| its == handle).map(|(_, id)| id)
}

fn clock_of(world: &World, handle: TweenClock) -> Result<ClockId> {
    let found = built_in(handle).or_else(|| world.clocks.find(number_of(world, handle)?));
    found.ok_or_else(|| misdirected(world, handle, "a clock"))
}

pub fn updated_clock(world: &World, handle: TweenClock) -> Result<ClockId> {
    ensure!(handle != TWEEN_CLOCK_NONE, TWEEN_ERROR_UNSUPPORTED, "TWEEN_CLOCK_NONE stands for no clock");
    clock_of(world, handle)
}

pub(super) fn scalable_clock(world: &World, handle: TweenClock) -> Result<ClockId> {
    ensure!(handle != TWEEN_CLOCK_WALL, TWEEN_ERROR_UNSUPPORTED, "the wall clock is never scaled");
    updated_clock(world, handle)
}

pub fn create(world: &mut World, parent: TweenClock) -> Result<TweenClock> {
    let parent = updated_clock(world, parent)?;
    at_most!(TWEEN_MAX_CLOCKS, world.clocks.created_count() + 1, "clocks");
    world.clocks.create(parent, world.numbered + 1)?;
    world.numbered += 1;
    Ok(world.handles.handle(Key::numbered(world.numbered)))
}

pub fn destroy(world: &mut World, handle: TweenClock) -> Result {
    ensure!(built_in(handle).is_none(), TWEEN_ERROR_UNSUPPORTED, "a built-in clock cannot be destroyed");
    clock_of(world, handle).map(|id| clock::destroy(world, id))
}

pub fn scale(world: &World, handle: TweenClock) -> Result<f64> {
    updated_clock(world, handle).map(|id| world.clocks[id].scale)
}

pub fn set_scale(world: &mut World, handle: TweenClock, scale: f64) -> Result {
    let id = scalable_clock(world, handle)?;
    signed("the scale", scale).map(|scale| world.clocks[id].scale = scale)
}

pub fn set_max_step(world: &mut World, handle: TweenClock, max_step: f64) -> Result {
    let id = updated_clock(world, handle)?;
    length("the largest step", max_step).map(|max_step| world.clocks[id].max_step = max_step)
}

pub fn set_paused(world: &mut World, handle: TweenClock, is_paused: bool) -> Result {
    updated_clock(world, handle).map(|id| world.clocks[id].is_paused = is_paused)
}

pub fn set_clock(world: &mut World, root: NodeId, handle: TweenClock) -> Result {
    ensure_root(&world.tree, root, "set the clock of")?;
    let id = clock_of(world, handle)?;
    if id != world.tree.extra(root).clock {
        world.clocks.reserve_root(id)?;
        extra_mut(world, root)?;
        clock::set_clock(world, root, id);
    }
    Ok(())
}
