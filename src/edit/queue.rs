//! Adding steps to a queue, which may be playing. See [`play::queue`](crate::play::queue).

use super::compose::{self, adopt, ensure_depth, leave_clock};
use super::create;
use crate::capacity::{Counts, admit};
use crate::draft::{Anchor, Content, Placement, Position};
use crate::error::{Result, ensure, error, length};
use crate::play::{additive, queue};
use crate::tree::{Flags, NodeId, Tree, UNENDING};
use crate::world::World;

/// For what needs a past, or a layout that is known ahead.
pub fn refuse(tree: &Tree, id: NodeId, what: &str) -> Result {
    ensure!(
        !tree[id].is_queue(),
        TWEEN_ERROR_UNSUPPORTED,
        "cannot {what} a queue, which keeps no steps once they are done"
    );
    Ok(())
}

/// Makes an empty timeline a queue.
pub(super) fn make(tree: &mut Tree, id: NodeId) {
    (tree[id].timeline_mut().is_queue, tree[id].duration) = (true, UNENDING);
    // Its steps may have owners before they are compiled.
    tree.summary_mut(id).has_owned = true;
}

/// Makes room for a step that has so many animations `inside` it.
fn reserve_step(world: &mut World, queue: NodeId, inside: usize) -> Result {
    let node = &world.tree[queue];
    ensure!(node.duration == UNENDING && !node.is(Flags::FINISHED), TWEEN_ERROR_STARTED, "the queue has ended");
    let in_one_root = world.tree.count_inside(queue) + 1 + inside;
    admit(world, Counts { children: 1, in_one_root, ..Counts::NONE })?;
    Ok(world.tree.reserve_step(queue)?)
}

fn push_step(world: &mut World, queue: NodeId, step: NodeId) {
    leave_clock(world, step);
    world.tree.adopt(queue, &[step], 0);
    world.tree[step].set_start(UNENDING);
    additive::wake_stacks_around(world, step);
    queue::wake(world, queue);
}

/// For a child that may be adopted.
pub(super) fn add_child(world: &mut World, queue: NodeId, child: NodeId, position: Position) -> Result {
    let placement = Placement::relative(position);
    ensure!(
        placement.is_some(),
        TWEEN_ERROR_UNSUPPORTED,
        "a queue has no fixed times or labels; append the child, or place it by the last step"
    );
    let last = world.tree.children(queue).last().copied();
    let follows = match position.anchor {
        Anchor::Cursor | Anchor::End => true,
        _ if last.is_none() => position.offset <= 0.0,
        anchor => anchor == Anchor::LastChildEnd && position.offset == 0.0,
    };
    if follows {
        reserve_step(world, queue, world.tree.count_inside(child))?;
        push_step(world, queue, child);
        return Ok(());
    }
    match last.filter(|&last| !world.tree[last].is(Flags::COMPILED)).zip(placement) {
        Some((last, _)) if world.tree.draft_of(last).is_some_and(|draft| world.drafts[draft].is_shared_step) => {
            compose::add_child(world, last, world.handle(child), position)
        }
        Some((last, placement)) => share_step(world, queue, [last, child], placement),
        None => Err(error!(
            TWEEN_ERROR_STARTED,
            "the queue's last step has begun, so nothing can be placed by it; append the child"
        )),
    }
}

/// Puts a group in the place of the last step, to hold that and a new child.
fn share_step(world: &mut World, queue: NodeId, [last, child]: [NodeId; 2], placement: Placement) -> Result {
    ensure_depth(2 + world.tree.height(last).max(world.tree.height(child)))?;
    let in_one_root = world.tree.count_inside(queue) + 2 + world.tree.count_inside(child);
    admit(world, Counts { in_one_root, ..Counts::NONE })?;
    let group = compose::timeline_for(world, 2, 0)?;
    world.drafts[world.tree.draft(group)].is_shared_step = true;
    leave_clock(world, group);
    world.tree.swap_step(last, group);
    adopt(world, group, &[last, child], &|nth| [Placement::at(0.0), placement][nth]);
    Ok(())
}

/// A gap is a step of its own, which later children may join.
pub(super) fn add_gap(world: &mut World, queue: NodeId, gap: f64) -> Result {
    let gap = length("a gap in a queue", gap)?;
    reserve_step(world, queue, 0)?;
    world.drafts.reserve_new(1)?;
    let group = create::timeline(world, 0, 1)?;
    world.drafts[world.tree.draft(group)].is_shared_step = true;
    world.drafts.push(&world.tree, group, Content::Gap(gap), Placement::at(0.0));
    push_step(world, queue, group);
    Ok(())
}

/// The queue waits at the group until that has been ended.
pub(super) fn begin_group(world: &mut World, queue: NodeId, flags: u32) -> Result<NodeId> {
    reserve_step(world, queue, 0)?;
    let group = create::timeline(world, flags, 1)?;
    world.drafts[world.tree.draft(queue)].open_group = Some(group);
    push_step(world, queue, group);
    Ok(group)
}
