//! Taking a new root silently to where a saved one stood, down to which boundaries of one instant it had passed.

use super::boundary::{Crossing, Manner};
use super::command::{self, Command};
use super::playhead::retime;
use super::{compile, control, finish, reading};
use crate::math::timing::{Direction, Edge, SLACK, lesser};
use crate::store::Grown;
use crate::tree::{Flags, NodeId, Playhead};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct Place {
    pub time: f64,
    /// It is the first boundary that had not been passed, with its time. A root that had completed has none.
    pub next: Option<(NodeId, Edge, f64)>,
}

/// How a root follows its clock.
pub struct Standing {
    pub is_kept: bool,
    pub is_paused: bool,
    pub is_reversed: bool,
    pub is_finished: bool,
    pub is_replaced: bool,
    pub speed: f64,
}

/// Compiles a root, which stays paused and kept until it is released. `duration` replaces that of a tween.
pub fn set_out(world: &mut World, root: NodeId, duration: Option<f64>, place: Place) -> Grown {
    control::set_paused(world, root, true);
    world.tree[root].flags |= Flags::KEEP;
    if !compile::compile_early(world, root) {
        return Ok(());
    }
    if let Some((course, duration)) = world.tree.extra(root).course.zip(duration) {
        reading::course_changed(world, root);
        world.tree[root].duration = duration;
        if world.courses[course].is_ready() {
            world.courses.prepare(course, duration);
        }
    }
    // It completes only once it has been given all that it had.
    let next = place.next.or(Some((root, Edge::Complete, 0.0)));
    command::give(world, root, Command::Resume(Place { next, ..place }))
}

pub fn arrive(world: &mut World, root: NodeId, place: Place) -> Grown {
    command::give(world, root, Command::Resume(place))
}

/// The next crossing on the way to a place, unless the playhead is there now.
pub(super) fn next_crossing(world: &mut World, root: NodeId, Place { time, next }: Place) -> Option<Crossing> {
    let (direction, tree) = (Direction::Forward, &mut world.tree);
    // Playing may have passed a boundary this much ahead of the playhead.
    let length = Some(tree.open_total(root)).filter(|total| total.is_finite()).unwrap_or(0.0);
    let limit = time + 2.0 * SLACK * (time.abs() + tree.extra(root).delay + length);
    let boundary = world.cues.next_boundary(tree, root, direction).filter(|boundary| {
        let is_next =
            |(id, edge, time)| (id, edge) == (boundary.node, boundary.edge) && boundary.time >= time * (1.0 - 1e-12);
        boundary.time <= limit && !next.is_some_and(is_next)
    });
    let Some(boundary) = boundary else {
        tree[root].set_playhead(Playhead::At(time));
        return None;
    };
    if (boundary.node, boundary.edge) == (root, Edge::Complete) {
        // Its run had ended before the save, so FINISHED is not fired again.
        tree[root].flags |= Flags::FINISHED;
    }
    let goal = next.filter(|&(_, edge, _)| edge != Edge::Complete).map_or(time, |(.., next)| lesser(next, time));
    // Altered bytes may name a boundary that never comes, and loops must then be skipped, not played out one by one.
    let goal = if boundary.time > goal * (1.0 + 1e-12) { limit } else { goal };
    Some(Crossing { root, direction, manner: Manner::Resuming, boundary, room: (goal - boundary.time).max(0.0) })
}

/// Room must have been made for the root's extra.
pub fn release(world: &mut World, root: NodeId, standing: Standing) {
    retime(world, root, |World { tree, .. }| {
        let (is_replaced, node) = (standing.is_replaced && standing.is_finished, &mut tree[root]);
        node.flags.set(Flags::PAUSED, standing.is_paused);
        node.flags.set(Flags::REVERSED, standing.is_reversed);
        node.flags.set(Flags::REPLACED, is_replaced);
        node.flags.set(Flags::KEEP, standing.is_kept);
        let is_at_an_end = node.is(Flags::COMPILED) && !node.phase.is_active();
        node.flags.set(Flags::FINISHED, is_replaced || (standing.is_finished && is_at_an_end));
        tree.extra_mut(root).speed = standing.speed + 0.0;
    });
    finish::free_if_spent(world, world.tree.key(root));
}
