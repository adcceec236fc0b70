//! What clocks do to the roots that are on them.

use super::additive;
use super::finish::{Reason, kill_listed, kill_place};
use super::playhead::retime;
use crate::schedule::ClockId;
use crate::target::Place;
use crate::tree::{Flags, NodeId};
use crate::world::World;

/// Room must have been made for the root's extra, and for it on the clock.
pub fn set_clock(world: &mut World, root: NodeId, clock: ClockId) {
    retime(world, root, |World { tree, clocks, .. }| {
        let old = std::mem::replace(&mut tree.extra_mut(root).clock, clock);
        clocks.leave(old, tree[root].clock_slot());
        tree[root].set_clock_slot(clocks.join(clock, root));
        if tree[root].is(Flags::COMPILED) {
            clocks.count_root(old, -1);
            clocks.count_root(clock, 1);
        }
    });
    if world.tree[root].is(Flags::COMPILED) {
        world.watchers.wake_all();
        additive::wake_stacks_around(world, root);
    }
}

/// Destroys a created clock and those under it, with their roots and the tweens of their scales.
pub fn destroy(world: &mut World, first: ClockId) {
    let mut place = None;
    while let Some(clock) = world.clocks.next_to_destroy(first, &mut place) {
        kill_listed(world, Reason::OwnerGone, |world, roots| roots.extend(world.clocks.roots(clock)));
        kill_place(world, Place::of_clock(clock), Reason::OwnerGone);
        world.clocks.remove(clock);
    }
    world.clocks.close_gaps(first);
    world.progress.clocks_changed();
}
