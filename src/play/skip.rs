//! Skipping iterations arithmetically.
//!
//! A loop skips to the last iteration that fits whole before anything can tell the difference, and plays that one,
//! so that its writes fall in their right order among those of its siblings.

use super::boundary::{Crossing, Manner};
use crate::abi::*;
use crate::error::error;
use crate::host::Job;
use crate::math::timing::{Direction, Phase, TimeMap, lesser};
use crate::tree::{Body, Flags, NodeId, TimelineFlags, Tree, TweenFlags};
use crate::world::World;

const EACH_ITERATION: u32 = TWEEN_EVENT_START | TWEEN_EVENT_END | TWEEN_EVENT_BACK_START | TWEEN_EVENT_BACK_END;

/// Whether the host can tell when one of this animation's boundaries is passed, or one inside it.
pub(super) fn is_observed(tree: &Tree, id: NodeId) -> bool {
    tree[id].events() & (TWEEN_EVENT_ANY | TWEEN_EVENT_UPDATE) != 0 || is_each_iteration_observed(tree, id)
}

fn is_each_iteration_observed(tree: &Tree, id: NodeId) -> bool {
    match &tree[id].body {
        _ if tree[id].is(Flags::KILLED) => false,
        // What such an iteration leaves decides the next.
        _ if tree.repeat(id).is_afresh => true,
        Body::Hold | Body::Signal(_) => true,
        Body::Timeline(timeline) if timeline.is(TimelineFlags::OBSERVED) => true,
        _ => tree[id].events() & EACH_ITERATION != 0,
    }
}

fn is_unread_timeline(tree: &Tree, id: NodeId) -> bool {
    tree[id].as_timeline().is_some_and(|timeline| !timeline.is(TimelineFlags::PLAYED))
}

/// The iteration to play in place of `next`.
#[inline]
pub(super) fn iteration_to_play(world: &mut World, crossing: &Crossing, next: u64) -> u64 {
    let (tree, id) = (&world.tree, crossing.boundary.node);
    let scale = tree.lineage(id).take_while(|&id| id != crossing.root).map(|id| tree.extra(id).speed).product::<f64>();
    if crossing.room * scale < tree[id].duration + tree.repeat(id).gap {
        next
    } else {
        skip(world, crossing, next, scale)
    }
}

/// `scale` is the animation's own time per unit of the root's.
#[inline(never)]
fn skip(world: &mut World, crossing: &Crossing, next: u64, scale: f64) -> u64 {
    let (root, id, direction) = (crossing.root, crossing.boundary.node, crossing.boundary.direction);
    let (repeat, duration) = (*world.tree.repeat(id), world.tree[id].duration);
    let now = repeat.start_of(next, duration) + if direction.is_forward() { 0.0 } else { duration };
    let within = |room: f64| {
        let furthest = repeat.furthest_whole(duration, direction, now + direction.along(room * scale));
        if direction.is_forward() { furthest.max(next) } else { furthest.min(next) }
    };
    if is_unread_timeline(&world.tree, id) || within(crossing.room) == next {
        return next;
    }
    let mut iteration = next;
    let is_unheard =
        if repeat.is_afresh { crossing.manner == Manner::Resuming } else { crossing.is_muted(&world.tree) };
    if is_unheard || !is_each_iteration_observed(&world.tree, id) {
        // It stops an iteration short of the horizon, since what ties with that may have to wait for a sibling there.
        let to_horizon =
            if id == root { f64::INFINITY } else { room_to_horizon(world, crossing) - (duration + repeat.gap) / scale };
        iteration = within(lesser(crossing.room, to_horizon));
    }
    if iteration == next && count_repetition(world, root, "repetitions at once; the rest are skipped") {
        iteration = within(crossing.room);
    }
    if iteration != next && world.tree[root].is(Flags::MOVING) {
        world.progress.mark(&mut world.tree, root, Flags::AHEAD);
    }
    iteration
}

/// Returns whether the root is past its cap. `what` ends the warning of that.
pub(super) fn count_repetition(world: &mut World, root: NodeId, what: &str) -> bool {
    let (run, count) = (world.settings.run, world.tree.repetitions_mut(root));
    let before = if count.run == run { count.played } else { 0 };
    (count.run, count.played) = (run, before.saturating_add(1));
    if before == TWEEN_MAX_ITERATIONS {
        let warning = world.about(root, error!(TWEEN_WARNING_SKIPPED, "more than {before} {what}"));
        world.host.push_job(Job::Log(warning));
    }
    before >= TWEEN_MAX_ITERATIONS
}

/// How far the root can go before an event, a hold or a reading needs its state to be exact.
fn room_to_horizon(world: &mut World, crossing: &Crossing) -> f64 {
    let (run, now, tree) = (world.settings.run, crossing.direction.along(crossing.boundary.time), &mut world.tree);
    let summary = tree.summary_mut(crossing.root);
    if summary.horizon_run != run || summary.horizon <= now {
        // A search looks at the whole root, so it waits until it costs less than the iterations played meanwhile.
        summary.horizon_wanted += 1;
        if summary.horizon_wanted < summary.size / 16 {
            return 0.0;
        }
        let way = TimeMap { offset: 0.0, slope: crossing.direction.along(1.0) };
        let horizon = horizon(tree, crossing.root, way, matches!(crossing.manner, Manner::Muted | Manner::Resuming));
        let summary = tree.summary_mut(crossing.root);
        (summary.horizon, summary.horizon_run, summary.horizon_wanted) = (horizon, run, 0);
    }
    tree.summary(crossing.root).horizon - now
}

/// `way` leads from the animation's own time to the root's along its direction of travel.
fn horizon(tree: &Tree, id: NodeId, way: TimeMap, is_muted: bool) -> f64 {
    let (node, repeat, direction) = (&tree[id], tree.repeat(id), Direction::of(way.slope));
    let next = repeat.next(node.phase, node.duration, direction);
    let Some((_, next)) = next.filter(|_| !node.is(Flags::KILLED)) else { return f64::INFINITY };
    let waits_to_read = node.as_tween().is_some_and(|tween| tween.is(TweenFlags::SHARES) && tween.needs_reading());
    let is_unread = is_unread_timeline(tree, id) || (waits_to_read && !node.phase.is_active());
    let is_heard = !is_muted && is_observed(tree, id);
    let mut nearest = if is_unread || (is_heard && (!node.phase.is_active() || is_each_iteration_observed(tree, id))) {
        way.apply(next)
    } else if is_heard {
        way.apply(if direction.is_forward() { repeat.total(node.duration) } else { 0.0 })
    } else {
        f64::INFINITY
    };
    if node.phase == Phase::Running {
        let inner = repeat.time_map(node.duration).then(way);
        for &child in tree.placed_children(id) {
            nearest = lesser(horizon(tree, child, tree.map_to_parent(child).then(inner), is_muted), nearest);
        }
    }
    nearest
}
