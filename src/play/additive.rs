//! When additive tweens' layers count, and which stacks have to be lifted or woken. See [`Layers`](crate::eval::Layers).

use super::playhead::moment;
use super::write;
use crate::capacity::index_targets;
use crate::eval::{LayerId, StackId};
use crate::host::{Job, Sample};
use crate::math::timing::Phase;
use crate::math::value::Value;
use crate::schedule::{ClockId, Clocks, Entry};
use crate::target::Place;
use crate::target::lookup::EVERY_CLASS;
use crate::tree::{Flags, NodeId, TimelineFlags, Tree};
use crate::world::World;

/// Whether a root is, or contains, an additive tween.
#[inline]
pub fn has_layers(tree: &Tree, root: NodeId) -> bool {
    tree[root].as_timeline().map_or(tree.extra(root).is_additive, |timeline| timeline.is(TimelineFlags::HAS_ADDITIVE))
}

/// Has a tween's offset count from now on.
#[inline(never)]
pub(super) fn begin(world: &mut World, id: NodeId) {
    let Some(layer) = world.tree.extra(id).layer.filter(|_| world.motion(id).is_ready()) else { return };
    if let Some(entry) = world.layers.activate(layer).filter(|_| !world.layers.are_lifted) {
        queue(world, entry);
    }
    refresh(world, id);
}

/// Brings an additive tween's offset up to date with where it is.
#[inline]
pub(super) fn refresh(world: &mut World, id: NodeId) {
    if world.tree.extra(id).layer.is_some() {
        write::write(world, id, Sample::At(moment(world, id)));
    }
}

/// For a tween that has completed. An offset that is not zero stays on top until its root completes too.
#[inline]
pub(super) fn complete(world: &mut World, id: NodeId) {
    if let Some(layer) = world.tree.extra(id).layer.filter(|&layer| world.layers.is_active(layer)) {
        if leaves_no_offset(world, id) { world.layers.deactivate(layer) } else { world.layers.settle(layer) }
    }
}

#[inline(never)]
fn leaves_no_offset(world: &World, id: NodeId) -> bool {
    let (motion, format) = (world.motion(id), world.motion(id).format());
    let is_zero = || motion.value_at(moment(world, id)).numbers(format) == Value::zero(format).numbers(format);
    motion.course().is_some_and(|course| course.oscillates() || (!course.is_hosted() && is_zero()))
}

/// Leaves in their targets the last offsets within `top`, which is a root or a queue's step that has completed.
#[inline]
pub(super) fn bake(world: &mut World, root: NodeId, top: NodeId) {
    if has_layers(&world.tree, root) {
        for_each_layer(world, top, |world, id, layer| {
            if world.layers.is_active(layer) {
                world.host.push_job(Job::Bake(world.tree.key(id)));
            }
        });
    }
}

/// Makes layers again of the offsets that a root has left in its targets.
#[inline]
pub(super) fn unbake(world: &mut World, root: NodeId) {
    // Only a root that has completed has left any.
    if has_layers(&world.tree, root) && world.tree[root].phase == Phase::After {
        for_each_layer(world, root, |world, id, layer| {
            if world.layers.is_baked(layer) {
                world.host.push_job(Job::Unbake(world.tree.key(id)));
                begin(world, id);
                complete(world, id);
            }
        });
    }
}

#[inline(never)]
fn for_each_layer(world: &mut World, root: NodeId, action: fn(&mut World, NodeId, LayerId)) {
    let mut walk = world.tree.walk(root);
    while let Some(id) = walk.next(&world.tree) {
        if let Some(layer) = world.tree.extra(id).layer {
            action(world, id, layer);
        }
    }
}

/// Lists a stack for this thread to apply, unless some thread is going to.
fn queue(world: &mut World, entry: Entry<StackId>) {
    if !world.layers.is_queued(entry.item) && world.host.lifted.try_push(entry).is_ok() {
        world.layers.set_queued(entry.item, true);
    }
}

/// Adds every stack to this thread's list.
pub fn queue_all_stacks(world: &mut World) {
    let (layers, lifted) = (&world.layers, &mut world.host.lifted);
    let (first, entries) = (lifted.len(), layers.roster().all().copied());
    let mut unlisted = entries.filter(|&entry| layers.find(entry).is_some_and(|stack| !layers.is_queued(stack)));
    // Room was made for every stack when its tween was admitted.
    let _ = unlisted.try_for_each(|entry| lifted.try_push(entry));
    drop(unlisted);
    lifted[first..].iter().for_each(|entry| world.layers.set_queued(entry.item, true));
}

/// Hands over places among which are those of all the stacks on an animation's targets.
fn for_each_place(world: &mut World, top: NodeId, mut action: impl FnMut(&mut World, Place)) {
    if visit_from_the_stacks(world, top, &mut action).is_some() {
        return;
    }
    let (mut walk, mut last) = (world.tree.walk(top), None);
    while let Some(id) = walk.next(&world.tree) {
        if let Some(place) =
            world.place_of(id).filter(|&place| !world.tree[id].is(Flags::KILLED) && last.replace(place) != Some(place))
        {
            action(world, place);
        }
    }
}

/// A long timeline's few stacks are found sooner from their side. It gives up after as many steps as the timeline has.
fn visit_from_the_stacks(world: &mut World, top: NodeId, action: &mut impl FnMut(&mut World, Place)) -> Option<()> {
    // Going through a shorter one costs little, and needs no index.
    const LONG: usize = 32;
    let node = &world.tree[top];
    let is_root_timeline = node.as_timeline().is_some() && node.parent().is_none() && node.is(Flags::COMPILED);
    let size = is_root_timeline.then(|| world.tree.summary(top).size as usize)?;
    let mut steps_left = size.checked_sub(world.layers.roster().len()).filter(|&steps| steps > LONG)?;
    index_targets(world);
    for nth in 0..world.layers.roster().len() {
        let Some(stack) = world.layers.roster().all().nth(nth).and_then(|&entry| world.layers.find(entry)) else {
            continue;
        };
        let place = world.layers.place(stack);
        let ends_the_search = &mut |other| {
            steps_left -= 1;
            steps_left == 0 || world.tree.root_of(other) == top
        };
        if world.targets.any(&world.tree, &world.bindings, place, EVERY_CLASS, ends_the_search) {
            (steps_left > 0).then(|| action(world, place))?;
        }
    }
    Some(())
}

/// Adds to this thread's list the stacks that have to be lifted before an animation's targets are touched: those on
/// them, and those that overlap these in turn.
pub fn queue_stacks_around(world: &mut World, top: NodeId) {
    let mut searched = world.host.lifted.len();
    for_each_place(world, top, queue_stacks_on);
    while let Some(&entry) = world.host.lifted.get(searched) {
        queue_stacks_on(world, world.layers.place(entry.item));
        searched += 1;
    }
}

fn queue_stacks_on(world: &mut World, place: Place) {
    let (first, layers, lifted) = (world.host.lifted.len(), &mut world.layers, &mut world.host.lifted);
    layers.any_on_place(place, |entry| !layers.is_queued(entry.item) && lifted.try_push(entry).is_err());
    lifted[first..].iter().for_each(|entry| layers.set_queued(entry.item, true));
}

/// Has the next update look at the stacks that are asleep, if a root that may move now has a target under one.
#[inline]
pub fn wake_stacks_around(world: &mut World, root: NodeId) {
    if world.layers.roster().any_asleep() {
        for_each_place(world, root, |world, place| {
            if world.layers.any_on_place(place, |entry| !world.layers.roster().is_awake(entry.order)) {
                world.layers.wake_all();
            }
        });
    }
}

/// A stack sleeps, and its target is left alone, while every tween on that target is on a paused clock.
pub(super) fn sift_stacks(world: &mut World) {
    let any_stopped = world.clocks.any_stopped();
    if any_stopped && !world.layers.roster().awake().is_empty() {
        index_targets(world);
    }
    let World { tree, clocks, targets, bindings, .. } = world;
    let is_awake = |member, place| {
        let mut may_move = |id| is_on_a_running_clock(tree, clocks, id);
        tree.find(member).is_some_and(may_move) || targets.any(tree, bindings, place, EVERY_CLASS, &mut may_move)
    };
    world.layers.sift(is_awake, any_stopped);
}

pub(super) fn is_on_a_running_clock(tree: &Tree, clocks: &Clocks, id: NodeId) -> bool {
    let clock = tree.extra(tree.root_of(id)).clock;
    clock == ClockId::NONE || clocks[clock].is_ticking
}
