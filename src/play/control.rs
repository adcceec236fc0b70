//! Changing how a root follows its clock.

use super::playhead::retime;
use super::{rank, replace};
use crate::math::timing::{Direction, Phase};
use crate::tree::{Flags, NodeId, Playhead, Tree};
use crate::world::World;

/// Stops the command that is moving a root, if there is one.
pub(super) fn interrupt(tree: &mut Tree, root: NodeId) {
    if tree[root].is(Flags::COMMANDED) {
        let epoch = &mut tree.extra_mut(root).command_epoch;
        *epoch = epoch.wrapping_add(1);
        if !tree[root].is(Flags::FINISHED) && !tree.repeat(root).is_stopping {
            renew_run(tree, root);
        }
    }
}

/// Begins another run of a root that has finished.
#[inline]
pub(super) fn revive(tree: &mut Tree, root: NodeId) {
    if tree[root].is(Flags::FINISHED) {
        renew_run(tree, root);
    }
}

/// Undoes what finishing, or ending early, does to a root.
pub(super) fn renew_run(tree: &mut Tree, root: NodeId) {
    tree[root].flags -= Flags::FINISHED | Flags::REPLACED;
    if tree.repeat(root).endless {
        tree.extra_mut(root).repeat.renew();
    }
}

pub fn set_paused(world: &mut World, root: NodeId, is_paused: bool) {
    if is_paused {
        interrupt(&mut world.tree, root);
    }
    if world.tree[root].is(Flags::PAUSED) != is_paused {
        retime(world, root, |world| world.tree[root].flags.set(Flags::PAUSED, is_paused));
    }
}

/// Pauses a root at exactly its own time `time`.
#[inline(never)]
pub(super) fn hold(world: &mut World, root: NodeId, time: f64) {
    interrupt(&mut world.tree, root);
    retime(world, root, |world| {
        world.tree[root].flags |= Flags::PAUSED;
        world.tree[root].set_playhead(Playhead::At(time));
    });
}

pub fn reverse(world: &mut World, root: NodeId) {
    interrupt(&mut world.tree, root);
    retime(world, root, |World { tree, .. }| {
        tree[root].flags ^= Flags::REVERSED;
        if tree[root].is(Flags::FINISHED) {
            tree[root].flags -= Flags::PAUSED;
            set_off_again(tree, root);
        }
    });
}

/// Has a root play towards one of its ends, unless it has finished there.
pub fn play(world: &mut World, root: NodeId, direction: Direction) {
    let (node, speed) = (&world.tree[root], world.tree.extra(root).speed);
    let goal = if direction.is_forward() { Phase::After } else { Phase::Before };
    if node.is(Flags::FINISHED) && !node.is(Flags::REPLACED) && node.phase == goal {
        return;
    }
    if Direction::of(speed).flipped_if(node.is(Flags::REVERSED)) != direction {
        interrupt(&mut world.tree, root);
    }
    retime(world, root, |world| {
        let tree = &mut world.tree;
        if speed < 0.0 {
            tree.extra_mut(root).speed = -speed;
        }
        tree[root].flags.set(Flags::REVERSED, !direction.is_forward());
        tree[root].flags -= Flags::PAUSED;
        if tree[root].is(Flags::FINISHED) {
            set_off_again(tree, root);
        }
        replace::revive_children(world, root, false);
    });
}

/// Room must have been made for its extra.
pub fn set_speed(world: &mut World, root: NodeId, speed: f64) {
    if world.tree.extra(root).speed == speed {
        return;
    }
    retime(world, root, |World { tree, cues, .. }| {
        tree.extra_mut(root).speed = speed;
        let has_played_out = tree[root].is(Flags::FINISHED) && !tree[root].is(Flags::REPLACED);
        if has_played_out && speed != 0.0 && cues.next_boundary(tree, root, Direction::of(tree.rate(root))).is_some() {
            set_off_again(tree, root);
        }
    });
}

/// A finished root's time has gone on with its clock's; this brings it back to where it ended.
fn set_off_again(tree: &mut Tree, root: NodeId) {
    let time = tree.repeat(root).confine(tree[root].phase, tree[root].duration, tree[root].standing_time());
    tree[root].set_playhead(Playhead::At(time));
    revive(tree, root);
    replace::rearm(tree, root);
}

/// For a timeline that has been measured, and whose children have room for their extras.
pub fn stretch(world: &mut World, id: NodeId, duration: f64) {
    let (old, is_compiled) = (world.tree[id].duration, world.tree[id].is(Flags::COMPILED));
    let factor = duration / old;
    retime(world, id, |world| {
        world.drafts.scale(&mut world.tree, id, factor);
        world.cues.forget(&world.tree[id]);
        if is_compiled {
            rank::scale_positions(world, id, factor);
        }
        let (repeat, node) = (*world.tree.repeat(id), &mut world.tree[id]);
        node.duration = duration;
        if is_compiled && node.phase != Phase::Before {
            let into = node.standing_time() - repeat.start_of(repeat.iteration, old);
            let stretched = if node.phase == Phase::Running { into * factor } else { into + (duration - old) };
            node.set_playhead(Playhead::At(repeat.start_of(repeat.iteration, duration) + stretched));
        }
    });
    world.drafts.length_changed(&world.tree, id);
}
