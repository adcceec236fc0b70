//! A clip's signals, which are heard by the timelines that they are in.

use super::boundary::Crossing;
use super::{events, write};
use crate::abi::TWEEN_EVENT_SIGNAL;
use crate::tree::{Body, Boundary, Flags, NodeId, Tree};
use crate::world::World;

/// For a signal that is being started.
#[inline(never)]
pub(super) fn send(world: &mut World, crossing: &Crossing) {
    let &Crossing { root, boundary: Boundary { node: id, direction, time, .. }, .. } = crossing;
    let is_silent = crossing.is_muted(&world.tree) || !direction.is_forward();
    let Body::Signal(signal) = &mut world.tree[id].body else { return };
    if is_silent || std::mem::take(&mut signal.is_spent) {
        return;
    }
    let (signal, mut next, mut is_written) = (signal.id(), Some(id), false);
    while let Some(hearer) = next {
        if world.listeners.ring(world.tree[hearer].listeners).any(|listener| listener.events & TWEEN_EVENT_SIGNAL != 0)
        {
            if !std::mem::replace(&mut is_written, true) {
                world.tree[root].flags -= Flags::AHEAD;
                world.cues.changed(&world.tree, id, root);
                write::write_running_for_a_call(world, root, time);
            }
            events::fire_signal(world, hearer, signal);
        }
        next = world.tree[hearer].parent();
    }
}

/// Has the spent signals of a root sent again when they are next reached.
pub(super) fn rearm(tree: &mut Tree, root: NodeId) {
    if tree[root].as_timeline().is_some() && std::mem::take(&mut tree.summary_mut(root).has_spent_signals) {
        let mut walk = tree.walk(root);
        while let Some(id) = walk.next(tree) {
            if let Body::Signal(signal) = &mut tree[id].body {
                signal.is_spent = false;
            }
        }
    }
}
