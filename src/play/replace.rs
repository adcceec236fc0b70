//! A tween that ends the others on its target.

use super::finish::{Reason, kill_listed};
use super::{retarget, sharing, sort_by_rank};
use crate::capacity::index_targets;
use crate::target::lookup::ABSOLUTE;
use crate::tree::{Body, Flags, NodeId, TimelineFlags, Tree, Tween, TweenFlags, Walk};
use crate::world::World;

/// Ends the tweens of other roots that are older than this one, or under way, on its target.
#[inline(never)]
pub(super) fn replace_others(world: &mut World, id: NodeId, root: NodeId) {
    world.tree[id].tween_mut().flags |= TweenFlags::HAS_REPLACED;
    let Some(place) = world.place_of(id) else { return };
    index_targets(world);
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
    let is_playing = !tree[its_root].is(Flags::FINISHED) && !tree[other].is(Flags::KILLED);
    its_root != root && is_playing && (is_older || tree[other].phase.is_active())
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

/// Lets the replaced children of a root that is not moving play again. One that is under way without a reading cannot,
/// unless the root is about to be rewound.
pub(super) fn revive_children(World { tree, bindings, .. }: &mut World, root: NodeId, is_rewinding: bool) {
    if !tree[root].as_timeline().is_some_and(|timeline| timeline.is(TimelineFlags::HAS_KILLED_TWEEN)) {
        return;
    }
    let mut walk = tree.walk(root);
    while let Some(id) = walk.next(tree) {
        let is_under_way = tree[id].phase.is_active() && !is_rewinding;
        let may_go_on = |tween: &Tween| tree[id].is(Flags::REPLACED) && (tween.is(TweenFlags::READ) || !is_under_way);
        let Some(tween) = tree[id].as_tween().copied().filter(may_go_on) else { continue };
        tree[id].flags -= Flags::KILLED | Flags::REPLACED;
        tree.summary_mut(root).live_tweens += 1;
        tween.target.sink().binding().into_iter().for_each(|binding| bindings[binding].valid_from = tree[id].serial());
        if is_under_way && tween.is(TweenFlags::SHARES) {
            sharing::begin(tree, id);
        }
    }
}
