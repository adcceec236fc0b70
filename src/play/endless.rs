//! Timelines that end in endless children. Such a timeline lasts for [`UNENDING`] until those are cut short.

use super::playhead::retime;
use crate::math::timing::lesser;
use crate::tree::{Flags, NodeId, Tree, UNENDING};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// Every endless child ends with its current iteration.
    All,
    /// Those that have gone silent do, since nothing is left of them to wait for.
    Silent,
    /// As `Silent`, and the others are endless again.
    Afresh,
}

/// Cuts the endless children inside a compiled timeline, and gives it the duration that they leave.
#[inline]
pub(super) fn cut(world: &mut World, id: NodeId, which: Cut) {
    if world.tree.ends_in_endless_child(id) {
        cut_children(world, id, which);
    }
}

#[inline(never)]
fn cut_children(world: &mut World, timeline: NodeId, which: Cut) {
    let mut extent = 0.0f64;
    for number in 0..world.tree.children(timeline).len() {
        let child = world.tree.children(timeline)[number];
        cut(world, child, which);
        let tree = &mut world.tree;
        if tree.repeat(child).endless {
            let is_silent = is_silent(tree, child);
            let repeat = &mut tree.extra_mut(child).repeat;
            match which {
                _ if is_silent => repeat.last = repeat.iteration,
                Cut::All => repeat.cut_short(),
                Cut::Afresh => repeat.renew(),
                Cut::Silent => {}
            }
        }
        extent = extent.max(tree[child].start() + tree.open_total(child) / tree.extra(child).speed);
    }
    world.tree[timeline].duration = lesser(extent, UNENDING);
    world.cues.forget(&world.tree[timeline]);
}

/// Whether an animation has been killed, or has tweens and all of them have.
fn is_silent(tree: &Tree, id: NodeId) -> bool {
    let mut tweens = tree.subtree(id).filter(|&id| tree[id].as_tween().is_some()).peekable();
    tree[id].is(Flags::KILLED) || (tweens.peek().is_some() && tweens.all(|id| tree[id].is(Flags::KILLED)))
}

/// Lets a root end if the child that has just been killed was what kept it going.
pub(super) fn child_killed(world: &mut World, child: NodeId, root: NodeId) {
    let tree = &world.tree;
    let was_endless = || tree.ends_in_endless_child(child) || tree.lineage(child).any(|id| tree.repeat(id).endless);
    if tree.ends_in_endless_child(root) && tree[root].is(Flags::COMPILED) && was_endless() {
        retime(world, root, |world| cut(world, root, Cut::Silent));
    }
}
