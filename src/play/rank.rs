//! Which tween wins a target: the one that began later.
//!
//! A tween is stamped as it begins. That is right for as long as a root's tweens begin in the order of their positions.
//! When they do not, as in reverse, the root's active tweens share one stamp and are told apart by position.

use super::write;
use crate::eval::Rank;
use crate::math::timing::tie;
use crate::store::sort_by;
use crate::tree::{Count, NodeId, TimelineFlags, Tree};
use crate::world::World;

/// For an active tween.
#[inline]
pub fn rank_of(tree: &Tree, id: NodeId) -> Rank {
    let node = &tree[id];
    let has_position =
        node.parent().is_some_and(|parent| tree[tree.root_of(parent)].timeline().is(TimelineFlags::ONE_STAMP));
    Rank {
        stamp: node.stamp.get(),
        position: if has_position { tree.link(id).position } else { 0.0 },
        serial: node.serial(),
    }
}

pub fn sort_by_rank(tree: &Tree, ids: &mut [NodeId]) {
    sort_by(ids, &|&a, &b| rank_of(tree, a).partial_cmp(&rank_of(tree, b)).expect("a position is finite"));
}

/// For a tween that is about to become active.
#[inline]
pub(super) fn begin(world: &mut World, id: NodeId, root: NodeId) {
    let now = world.settings.stamp;
    if id == root {
        world.tree[id].stamp = Count::new(now);
        return;
    }
    let position = position_in_root(&world.tree, id, root);
    let node = &mut world.tree[root];
    let (mut stamp, timeline) = (node.stamp.get(), node.timeline_mut());
    timeline.active_tweens += 1;
    if timeline.active_tweens == 1 {
        (stamp, timeline.last_position) = (now, position);
        timeline.flags -= TimelineFlags::ONE_STAMP;
    } else if !timeline.is(TimelineFlags::ONE_STAMP) && !tie(position.into(), timeline.last_position.into()) {
        if position < timeline.last_position {
            share_one_stamp(world, root);
        } else {
            (stamp, timeline.last_position) = (now.max(stamp + 1), position);
            world.settings.stamp = stamp;
        }
    }
    let node = &mut world.tree[root];
    node.stamp = Count::new(stamp);
    if node.timeline().is(TimelineFlags::ONE_STAMP) {
        world.tree.link_mut(id).position = position;
    }
    world.tree[id].stamp = Count::new(stamp);
}

/// For a tween that is no longer active.
#[inline]
pub(super) fn complete(tree: &mut Tree, id: NodeId, root: NodeId) {
    if id != root {
        tree[root].timeline_mut().active_tweens -= 1;
    }
}

/// When a child begins within its root's iteration, as if no yoyo mirrored it.
#[inline]
fn position_in_root(tree: &Tree, id: NodeId, root: NodeId) -> f32 {
    let (mut position, mut next) = (tree[id].start(), tree[id].parent());
    while let Some(parent) = next.filter(|&parent| parent != root) {
        let repeat = tree.repeat(parent);
        position =
            tree.map_to_parent(parent).apply(repeat.start_of(repeat.iteration, tree[parent].duration) + position);
        next = tree[parent].parent();
    }
    finite(position)
}

/// Any finite number orders; the exact one matters only below this.
fn finite(position: f64) -> f32 {
    crate::math::timing::lesser(position, f32::MAX.into()) as f32
}

#[inline(never)]
fn share_one_stamp(world: &mut World, root: NodeId) {
    write::with_active(world, root, |world, active| {
        // Every row goes before any comes back, as a new row is compared with those that there are.
        active.retain(|&id| {
            let had_row = world.rows.contains(id);
            world.rows.remove(id);
            if world.tree[id].as_tween().is_some() {
                world.tree[id].stamp = world.tree[root].stamp;
                world.tree.link_mut(id).position = position_in_root(&world.tree, id, root);
            }
            had_row
        });
        world.tree[root].timeline_mut().flags |= TimelineFlags::ONE_STAMP;
        active.iter().for_each(|&id| write::renew_row(world, id));
    });
}

/// For a root that is being stretched, and will get its rows back afterwards.
pub(super) fn scale_positions(world: &mut World, root: NodeId, factor: f64) {
    let scale = |position: &mut f32| *position = finite(f64::from(*position) * factor);
    write::remove_rows(world, root);
    scale(&mut world.tree[root].timeline_mut().last_position);
    write::with_active(world, root, |world, active| {
        active.iter().filter(|&&id| id != root).for_each(|&id| scale(&mut world.tree.link_mut(id).position));
    });
}
