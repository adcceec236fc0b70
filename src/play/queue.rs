//! Queues: roots whose children, the *steps*, play one after another and are freed when they are done.
//!
//! Only the first step is ever compiled, and that happens as its turn comes. Until then its start is the time of that
//! turn, or [`UNENDING`] if that is not known.

use super::boundary::{Crossing, announce};
use super::finish::{self, Reason};
use super::playhead::retime;
use super::{additive, compile, control, skip};
use crate::abi::TWEEN_EVENT_END;
use crate::host::Job;
use crate::math::timing::Phase;
use crate::tree::{Flags, NodeId, Playhead, UNENDING};
use crate::world::World;

/// A queue's first step, if that has no turn yet and is not a group that is still being filled.
fn step_without_turn(world: &World, queue: NodeId) -> Option<NodeId> {
    let (tree, open_group) = (&world.tree, world.drafts[world.tree.draft(queue)].open_group);
    let lacks_turn = |&step: &NodeId| !tree[step].is(Flags::COMPILED) && tree[step].start() == UNENDING;
    tree.children(queue).first().copied().filter(|&step| Some(step) != open_group).filter(lacks_turn)
}

/// Lets a queue that has been waiting go on from this instant, if it has a step to play.
pub fn wake(world: &mut World, queue: NodeId) {
    if let Some(step) = step_without_turn(world, queue) {
        retime(world, queue, |world| {
            let now = stop_waiting(world, queue);
            world.tree[step].set_start(now);
        });
    }
}

/// Has a queue complete when it is next empty, which may be now.
pub fn close(world: &mut World, queue: NodeId) {
    let was_closing = std::mem::replace(&mut world.drafts[world.tree.draft(queue)].is_closing, true);
    if !was_closing && world.tree.children(queue).is_empty() {
        retime(world, queue, |world| world.tree[queue].duration = stop_waiting(world, queue));
    }
}

/// Returns the time of a waiting queue that is being retimed. That starts from 0 again, so that age costs no precision.
fn stop_waiting(world: &mut World, queue: NodeId) -> f64 {
    let node = &mut world.tree[queue];
    if node.phase != Phase::Running {
        return 0.0;
    }
    // A command has its goal in the present count.
    if !node.is(Flags::COMMANDED) {
        node.set_playhead(Playhead::At(0.0));
    }
    node.standing_time().max(0.0)
}

/// Takes a queue one stage further: it ends its first step's run, frees that step, or compiles the next.
#[inline(never)]
pub(super) fn go_on(world: &mut World, crossing: &Crossing) {
    let (queue, step) = (crossing.root, world.tree.children(crossing.root)[0]);
    world.tree[queue].flags -= Flags::AHEAD;
    if !world.tree[step].is(Flags::COMPILED) {
        if is_fed_without_end(world, queue, step) {
            return wait_for_next_update(world, queue, crossing.boundary.time);
        }
        let Err(error) = compile::compile_step(world, queue, step) else { return };
        let error = world.about(step, error);
        world.host.push_job(Job::Log(error));
        finish::end_step(world, step, Reason::Killed);
    } else if !world.tree[step].is(Flags::FINISHED) {
        additive::bake(world, queue, step);
        finish::end_step(world, step, Reason::Completed);
        // Its handlers can still reach it, and what they add follows it at once.
        if world.host.blocks() {
            return;
        }
    }
    finish::free_step(world, queue, step);
    if let Some(next) = step_without_turn(world, queue) {
        world.tree[next].set_start(crossing.boundary.time);
    } else if world.tree.children(queue).is_empty() {
        match world.drafts[world.tree.draft(queue)].is_closing {
            true => world.tree[queue].duration = crossing.boundary.time,
            false => announce(world, crossing, TWEEN_EVENT_END, 0),
        }
    }
}

/// Callbacks may add a step for each one that is played, and steps may take no time.
fn is_fed_without_end(world: &mut World, queue: NodeId, step: NodeId) -> bool {
    world.tree[step].serial() > world.scratch.youngest
        && skip::count_repetition(world, queue, "steps that callbacks have added at once; the rest wait")
}

fn wait_for_next_update(world: &mut World, queue: NodeId, time: f64) {
    control::interrupt(&mut world.tree, queue);
    retime(world, queue, |world| {
        world.progress.mark(&mut world.tree, queue, Flags::RESTING);
        world.tree[queue].set_playhead(Playhead::At(time));
    });
}
