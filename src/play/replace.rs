//! A tween that ends the others on its target.

use super::finish::{Reason, kill_listed};
use super::{retarget, sort_by_rank};
use crate::target::lookup::ABSOLUTE;
use crate::tree::{Body, Flags, NodeId, TimelineFlags, Tree, TweenFlags, Walk};
use crate::world::World;

/// Ends the tweens of other roots that are older than this one, or under way, on its target.
#[inline(never)]
pub(super) fn replace_others(world: &mut World, id: NodeId, root: NodeId) {
    world.tree[id].tween_mut().flags |= TweenFlags::HAS_REPLACED;
    let Some(place) = world.place_of(id) else { return };
    world.targets.build(&world.tree, &world.bindings);
    kill_listed(world, Reason::Replaced, |world, others| {
        world.targets.any(&world.tree, &world.bindings, place, &[ABSOLUTE], &mut |other| {
            others.extend(gives_way(&world.tree, other, id, root).then_some(other));
            false
        });
        if world.motion(id).course().is_some_and(|course| course.spring().is_some()) {
            sort_by_rank(&world.tree, others);
            others.iter().for_each(|&other| retarget::inherit_velocity(world, id, other));
        }
    });
}

fn gives_way(tree: &Tree, other: NodeId, id: NodeId, root: NodeId) -> bool {
    let its_root = tree.root_of(other);
    let is_older = tree[other].serial() < tree[id].serial() && !tree[its_root].is(Flags::PAUSED);
    its_root != root && !tree[its_root].is(Flags::FINISHED) && (is_older || tree[other].phase.is_active())
}

/// A tween replaces others once in each run of its root, not in each iteration.
pub(super) fn rearm(tree: &mut Tree, root: NodeId) {
    let looks_inside = tree[root].as_timeline().is_some_and(|timeline| timeline.is(TimelineFlags::HAS_REPLACING));
    let mut walk = if looks_inside { tree.walk(root) } else { Walk::only(root) };
    while let Some(id) = walk.next(tree) {
        if let Body::Tween(tween) = &mut tree[id].body {
            tween.flags -= TweenFlags::HAS_REPLACED;
        }
    }
}
