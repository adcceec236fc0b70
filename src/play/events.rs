//! Firing events.

use super::skip;
use crate::abi::*;
use crate::error::{Error, error};
use crate::host::{Call, Job};
use crate::store::OutOfMemory;
use crate::tree::{Flags, NodeId, TimelineFlags};
use crate::world::World;

#[inline]
pub(super) fn fire(world: &mut World, id: NodeId, kind: u32, iteration: u64, reason: u32) {
    tell_listeners(world, id, kind, iteration, reason, 0);
}

pub(super) fn fire_signal(world: &mut World, id: NodeId, signal: u64) {
    tell_listeners(world, id, TWEEN_EVENT_SIGNAL, world.tree.repeat(id).iteration, TWEEN_REASON_NONE, signal);
}

fn tell_listeners(world: &mut World, id: NodeId, kind: u32, iteration: u64, reason: u32, signal: u64) {
    let World { tree, listeners, host, resources, progress, .. } = world;
    progress.tally.events += u64::from(progress.is_updating);
    let (animation, iteration) = (tree.key(id), iteration.try_into().unwrap_or(u32::MAX));
    let (size, handle) = (size_of::<TweenEvent>() as u32, world.handles.handle(animation));
    let event = TweenEvent { size, kind, id: handle, tag: tree.extra(id).tag, reason, iteration, signal };
    let has_room = listeners.fire(tree[id].listeners, &event, |callback| {
        if host.calls.try_push(Call { animation, callback, event }).is_ok() {
            resources.pin(callback.user);
        }
    });
    if !has_room {
        host.push_job(Job::Log(polled_events_dropped(listeners.polled_count())));
    }
}

#[cold]
fn polled_events_dropped(waiting: usize) -> Error {
    if waiting < TWEEN_MAX_POLLED_EVENTS as usize {
        let cause = Error::from(OutOfMemory);
        return error!(
            TWEEN_WARNING_SKIPPED,
            "an event to be polled is dropped, as {}",
            cause.message().unwrap_or_default()
        );
    }
    error!(TWEEN_WARNING_SKIPPED, "{waiting} events wait to be polled; further ones are dropped")
}

/// Catches up on what compiling and beginning do for an animation that has listeners.
pub fn listen_late(world: &mut World, id: NodeId) {
    let tree = &mut world.tree;
    let (mut flags, mut next) = (TimelineFlags::empty(), tree[id].parent());
    flags.set(TimelineFlags::OBSERVED, skip::is_observed(tree, id));
    while let Some(parent) = next {
        next = tree[parent].parent();
        flags.set(TimelineFlags::HAS_FINISHED_LISTENER, next.is_none() && tree[id].is(Flags::WANTS_FINISHED));
        tree[parent].timeline_mut().flags |= flags;
        tree.summary_mut(parent).horizon = f64::NEG_INFINITY;
    }
    if tree[id].phase.is_active() {
        watch(world, id);
    }
}

/// Has updates fire UPDATE for an active animation that wants it.
#[inline]
pub(super) fn watch(world: &mut World, id: NodeId) {
    let tree = &mut world.tree;
    if tree[id].is(Flags::WANTS_UPDATE) && !tree[id].is(Flags::WATCHED) && tree[tree.root_of(id)].is(Flags::MOVING) {
        tree[id].flags |= Flags::WATCHED;
        world.watchers.join(tree.key(id), |entry| tree.find(entry.item).is_some());
    }
}

/// Drops the watchers that no longer play, and puts those on paused clocks to sleep.
pub(super) fn sift_watchers(world: &mut World) {
    let World { tree, clocks, watchers, .. } = world;
    watchers.sift(|entry| {
        let id = tree.find(entry.item)?;
        let root = tree.root_of(id);
        let plays = tree[id].phase.is_active() && !tree[id].is(Flags::KILLED) && tree[root].is(Flags::MOVING);
        tree[id].flags.set(Flags::WATCHED, plays);
        plays.then(|| clocks[tree.extra(root).clock].is_ticking)
    });
}

pub fn fire_updates(world: &mut World) {
    for index in 0..world.watchers.awake().len() {
        let is_ticking = |&id: &NodeId| world.clocks[world.tree.extra(world.tree.root_of(id)).clock].is_ticking;
        if let Some(id) = world.tree.find(world.watchers.awake()[index].item).filter(is_ticking) {
            fire_update(world, id);
        }
    }
}

pub(super) fn fire_update(world: &mut World, id: NodeId) {
    let node = &world.tree[id];
    if node.is(Flags::WANTS_UPDATE) && node.phase.is_active() && !node.is(Flags::KILLED | Flags::FINISHED) {
        fire(world, id, TWEEN_EVENT_UPDATE, world.tree.repeat(id).iteration, TWEEN_REASON_NONE);
    }
}
