//! The ways in which a run ends, and freeing what has ended.

use super::playhead::retime;
use super::{control, endless, events};
use crate::abi::*;
use crate::capacity::{self, Counts};
use crate::handle::Key;
use crate::store::List;
use crate::target::Place;
use crate::target::lookup::EVERY_CLASS;
use crate::tree::{Body, Flags, NodeId, Timeline, TimelineFlags, Tree, Walk};
use crate::world::World;

/// They are numbered as the TWEEN_REASON_ constants.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Completed = 1,
    Rewound,
    Killed,
    Replaced,
    OwnerGone,
    ManagerDestroyed,
}

/// A root has played to one of its ends. It stays until its handlers have had the chance to revive it.
#[inline]
pub(super) fn finish(world: &mut World, root: NodeId, reason: Reason) {
    end_run(world, root, reason);
    if !world.tree[root].is(Flags::KEEP | Flags::COMMANDED) {
        if world.host.blocks() { free_later(world, root) } else { free(world, root) }
    }
}

/// Has a finished root freed once the host has been served, unless it has been revived or is kept by then.
#[inline]
pub fn free_later(world: &mut World, root: NodeId) {
    // Whatever can make a second root finish before the first is freed has made room for it.
    let _ = world.host.finished.try_push(world.tree.key(root));
}

/// For a root that was left to be freed later.
#[inline]
pub fn free_if_spent(world: &mut World, key: Key) {
    let is_spent =
        |&root: &NodeId| world.tree[root].is(Flags::FINISHED) && !world.tree[root].is(Flags::KEEP | Flags::COMMANDED);
    if let Some(root) = world.tree.find(key).filter(is_spent) {
        free(world, root);
    }
}

#[inline]
fn end_run(world: &mut World, root: NodeId, reason: Reason) {
    let node = &mut world.tree[root];
    let may_be_heard_inside = |timeline: &Timeline| {
        timeline.is(TimelineFlags::HAS_FINISHED_LISTENER) || timeline.is_queue || !node.is(Flags::COMPILED)
    };
    let looks_inside = node.as_timeline().is_some_and(may_be_heard_inside);
    let is_heard = !node.is(Flags::FINISHED) && (looks_inside || node.is(Flags::WANTS_FINISHED));
    node.flags |= Flags::FINISHED;
    if is_heard {
        fire_finished(world, root, reason, looks_inside);
    }
}

/// Ends the run of a queue's step.
pub(super) fn end_step(world: &mut World, step: NodeId, reason: Reason) {
    world.tree[step].flags |= Flags::FINISHED;
    fire_finished(world, step, reason, true);
}

fn fire_finished(world: &mut World, top: NodeId, reason: Reason, looks_inside: bool) {
    let mut walk = if looks_inside { world.tree.walk(top) } else { Walk::only(top) };
    while let Some(id) = walk.next(&world.tree) {
        let tree = &world.tree;
        let is_in_ended_step = || tree.lineage(id).take_while(|&id| id != top).any(|id| tree[id].is(Flags::FINISHED));
        if tree[id].is(Flags::WANTS_FINISHED) && !is_in_ended_step() {
            events::fire(world, id, TWEEN_EVENT_FINISHED, world.tree.repeat(id).iteration, reason as u32);
        }
    }
}

/// Frees a root, or kills a child. A kept root that is replaced only stops. Nothing is written.
#[inline(never)]
pub fn kill(world: &mut World, id: NodeId, reason: Reason) {
    world.scratch.written = None;
    if world.tree[id].parent().is_some() {
        let root = world.tree.root_of(id);
        if reason == Reason::Replaced && world.tree[root].is(Flags::KEEP) {
            replace_child(world, id)
        } else {
            kill_child(world, id)
        }
        if has_nothing_left_to_play(&world.tree, root) {
            kill(
                world,
                root,
                if has_replaced_children(&world.tree, root) { Reason::Replaced } else { Reason::OwnerGone },
            );
        } else {
            endless::child_killed(world, id, root);
        }
    } else if reason == Reason::Replaced && world.tree[id].is(Flags::KEEP) {
        control::interrupt(&mut world.tree, id);
        retime(world, id, |world| {
            end_run(world, id, reason);
            world.tree[id].flags |= Flags::REPLACED;
        });
    } else {
        end_run(world, id, reason);
        free(world, id);
    }
}

/// Whether a timeline is compiled and endless, and all its tweens have been killed.
pub(super) fn has_nothing_left_to_play(tree: &Tree, root: NodeId) -> bool {
    tree[root].timeline().is(TimelineFlags::HAS_KILLED_TWEEN)
        && tree.summary(root).live_tweens == 0
        && tree.repeat(root).endless
}

pub(super) fn has_replaced_children(tree: &Tree, root: NodeId) -> bool {
    tree.subtree(root).any(|id| id != root && tree[id].is(Flags::REPLACED))
}

/// Kills the animations that `list` names, oldest first.
pub(super) fn kill_listed(world: &mut World, reason: Reason, list: impl FnOnce(&mut World, &mut List<NodeId>)) {
    let mut doomed = world.scratch.found.take();
    doomed.clear();
    list(world, &mut doomed);
    world.tree.sort_by_age(&mut doomed);
    // One may have gone with its root.
    doomed.iter().for_each(|&id| {
        if world.tree.get(id).is_some() {
            kill(world, id, reason)
        }
    });
    world.scratch.found.put_back(doomed);
}

pub fn kill_all(world: &mut World, reason: Reason) {
    world.progress.list_all_roots(&world.tree);
    while let Some(root) = world.progress.next_listed() {
        kill(world, root, reason);
    }
}

/// Builds the index of targets, if there is memory for it. Without it, a search looks at every animation.
pub fn try_to_index_targets(world: &mut World) {
    if !world.targets.is_built() && capacity::admit(world, Counts { asks_targets: 1, ..Counts::NONE }).is_ok() {
        capacity::index_targets(world);
    }
}

pub fn kill_place(world: &mut World, place: Place, reason: Reason) {
    world.instances.lose_place(place, &world.bindings);
    try_to_index_targets(world);
    // Without the index there may be no room to list them all at once.
    let mut has_more = true;
    while has_more {
        kill_listed(world, reason, |world, list| {
            has_more = world.targets.any(&world.tree, &world.bindings, place, EVERY_CLASS, &mut |id| {
                let is_full = list.is_full();
                list.extend((!is_full).then_some(id));
                is_full
            });
        });
    }
}

/// The child keeps its place, but writes and fires nothing.
pub fn kill_child(world: &mut World, child: NodeId) {
    let (root, mut walk) = (world.tree.root_of(child), world.tree.walk(child));
    while let Some(id) = walk.next(&world.tree) {
        world.targets.remove(&world.tree, &world.bindings, id);
        world.owners.remove(&world.tree, id);
        world.tree[id].flags -= Flags::REPLACED;
        silence(world, root, id);
        if let Body::Tween(tween) = &mut world.tree[id].body {
            tween.target.forget_clock();
        }
    }
}

/// As [`kill_child`], for a live tween that is not additive and may be revived.
pub fn replace_child(world: &mut World, tween: NodeId) {
    world.tree[tween].flags |= Flags::REPLACED;
    silence(world, world.tree.root_of(tween), tween);
}

fn silence(World { tree, bindings, layers, rows, .. }: &mut World, root: NodeId, id: NodeId) {
    let was_live = !tree[id].is(Flags::KILLED);
    tree[id].flags |= Flags::KILLED;
    let Some(tween) = tree[id].as_tween().filter(|_| was_live) else { return };
    tween.target.sink().binding().into_iter().for_each(|binding| bindings[binding].valid_from = u64::MAX);
    if let Some(layer) = tree.extra(id).layer {
        layers.remove(layer);
        tree.extra_mut(id).layer = None;
    }
    if tree[id].is(Flags::COMPILED) {
        rows.remove(id);
        tree[root].timeline_mut().flags |= TimelineFlags::HAS_KILLED_TWEEN;
        tree.summary_mut(root).live_tweens -= 1;
    }
}

/// It fires nothing.
pub fn free(world: &mut World, root: NodeId) {
    let (node, clock) = (&world.tree[root], world.tree.extra(root).clock);
    world.clocks.leave(clock, node.clock_slot());
    match node.is(Flags::COMPILED) {
        true => world.clocks.count_root(clock, -1),
        false => world.progress.set_pending(root, false),
    }
    free_subtree(world, root);
}

/// For a queue's first step. It fires nothing.
pub(super) fn free_step(world: &mut World, queue: NodeId, step: NodeId) {
    let before = world.tree.len();
    free_subtree(world, step);
    world.tree.step_removed(queue, (before - world.tree.len()) as u32);
    world.scratch.written = None;
}

fn free_subtree(world: &mut World, top: NodeId) {
    let mut walk = world.tree.walk(top);
    while let Some(id) = walk.next(&world.tree) {
        free_one(world, id);
    }
}

#[inline]
fn free_one(world: &mut World, id: NodeId) {
    let World { tree, resources, host, .. } = world;
    let (node, mut retire) = (&tree[id], |data| resources.retire(data, &mut host.releases));
    world.targets.remove(tree, &world.bindings, id);
    world.owners.remove(tree, id);
    world.listeners.remove(node.listeners, &mut retire);
    match &node.body {
        Body::Tween(tween) => {
            let extra = tree.extra_of(node);
            world.rows.remove(id);
            tween.target.sink().binding().into_iter().for_each(|binding| retire(world.bindings.remove(binding)));
            extra.layer.into_iter().for_each(|layer| world.layers.remove(layer));
            extra.course.into_iter().for_each(|course| world.courses.remove(course, &mut retire));
            if tween.is_track() {
                world.tracks.remove(id);
            }
        }
        Body::Timeline(_) => {
            world.cues.remove(node);
            tree.draft_of(id).into_iter().for_each(|draft| world.drafts.remove(draft));
            if let Some(instance) = tree.instance_of(id) {
                world.instances.remove(instance, &mut world.bindings, &mut retire);
            }
        }
        Body::Call | Body::Mark | Body::Hold | Body::Signal(_) => {}
    }
    tree.remove(id);
}
