//! What happens once, when a root first moves: its layout is fixed, and it learns what is inside it.

use super::endless::{self, Cut};
use super::finish::{self, Reason};
use super::{TimedTween, additive, jump, sharing, skip};
use crate::draft::check_loop;
use crate::error::Result;
use crate::host::Job;
use crate::math::timing::TimeMap;
use crate::tree::{Body, Flags, Link, NodeId, Playhead, TimelineFlags, TweenFlags};
use crate::world::World;

/// Returns false if the root cannot play, having killed it and logged any error.
#[inline]
pub(super) fn compile(world: &mut World, root: NodeId) -> bool {
    let extra = world.tree.extra(root);
    let (clock, delay) = (extra.clock, extra.delay);
    if (extra.course.is_some() || world.tree[root].as_timeline().is_some()) && !compile_contents(world, root) {
        return false;
    }
    set_compiled(world, root, true);
    world.clocks.count_root(clock, 1);
    world.tree[root].set_playhead(Playhead::At(-delay));
    true
}

/// Compiles a root ahead of the next update, unless it has moved. Returns false if it cannot play.
pub(super) fn compile_early(world: &mut World, root: NodeId) -> bool {
    if !world.tree[root].is(Flags::COMPILED) {
        world.progress.set_pending(root, false);
        if !compile(world, root) {
            return false;
        }
        additive::wake_stacks_around(world, root);
    }
    true
}

#[inline]
fn set_compiled(world: &mut World, id: NodeId, is_compiled: bool) {
    world.targets.remove(&world.tree, &world.bindings, id);
    world.tree[id].flags.set(Flags::COMPILED, is_compiled);
    world.targets.insert(&world.tree, &world.bindings, id);
}

#[inline(never)]
fn compile_contents(world: &mut World, root: NodeId) -> bool {
    let is_timeline = world.tree[root].as_timeline().is_some_and(|timeline| !timeline.is_queue);
    if let Err(error) = world
        .layout()
        .measure(root)
        .and_then(|()| if is_timeline { compile_timeline(world, root, root) } else { Ok(()) })
    {
        let error = world.about(root, error);
        world.host.push_job(Job::Log(error));
        finish::kill(world, root, Reason::Killed);
    } else if is_timeline
        && finish::has_nothing_left_to_play(&world.tree, root)
        && !finish::has_replaced_children(&world.tree, root)
    {
        finish::kill(world, root, Reason::OwnerGone);
    }
    world.tree.get(root).is_some()
}

/// Compiles a queue's first step, whose turn has come. The queue forgets what it had learnt from the one before.
pub(super) fn compile_step(world: &mut World, queue: NodeId, step: NodeId) -> Result {
    world.tree[queue].timeline_mut().flags = TimelineFlags::empty();
    let summary = world.tree.summary_mut(queue);
    (summary.live_tweens, summary.horizon) = (0, f64::NEG_INFINITY);
    world.layout().measure(step)?;
    if world.tree[step].as_timeline().is_some() {
        compile_timeline(world, queue, step)?;
    }
    add_to_root(world, queue, step, 0.0);
    world.scratch.timed.clear();
    let start = world.tree[step].start() + world.tree.extra(step).delay / world.tree.extra(step).speed;
    world.tree[step].set_start(start);
    Ok(())
}

/// `top` is the root itself, or a queue's step.
fn compile_timeline(world: &mut World, root: NodeId, top: NodeId) -> Result {
    check_loop(&world.tree, top)?;
    world.drafts.ensure_groups_ended(&world.tree, top)?;
    compile_children(world, root, top, TimeMap::SAME);
    let overlapping = !world.tree[top].timeline().is(TimelineFlags::SEQUENTIAL) || world.tree.height(top) > 1;
    sharing::compile(&mut world.tree, &world.bindings, &mut world.scratch.timed, overlapping);
    world.scratch.timed.clear();
    endless::cut(world, top, Cut::Silent);
    Ok(())
}

/// `map` leads from the timeline's first iteration to the root's.
fn compile_children(world: &mut World, root: NodeId, timeline: NodeId, map: TimeMap) {
    world.cues.compile(&mut world.tree, timeline);
    for number in 0..world.tree.children(timeline).len() {
        let child = world.tree.children(timeline)[number];
        let map = world.tree.map_to_parent(child).then(map);
        if world.tree[child].as_timeline().is_some() {
            compile_children(world, root, child, map);
        }
        add_to_root(world, root, child, map.offset);
        if skip::is_observed(&world.tree, child) {
            world.tree[timeline].timeline_mut().flags |= TimelineFlags::OBSERVED;
        }
    }
}

#[inline(never)]
fn add_to_root(world: &mut World, root: NodeId, child: NodeId, begin: f64) {
    set_compiled(world, child, true);
    let (node, extra, mut flags) = (world.tree[child], *world.tree.extra(child), TimelineFlags::empty());
    flags.set(TimelineFlags::HAS_FINISHED_LISTENER, node.is(Flags::WANTS_FINISHED));
    let summary = world.tree.summary_mut(root);
    summary.has_owned |= extra.owner != 0;
    if let Body::Tween(tween) = node.body {
        flags.set(TimelineFlags::HAS_KILLED_TWEEN, node.is(Flags::KILLED));
        summary.live_tweens += u32::from(!node.is(Flags::KILLED));
        if !node.is_dead() {
            flags.set(TimelineFlags::HAS_ADDITIVE, extra.is_additive);
            flags.set(TimelineFlags::HAS_REPLACING, tween.is(TweenFlags::REPLACE));
            if !extra.is_additive && world.place_of(child).is_some() {
                let timed = &mut world.scratch.timed;
                timed.push(TimedTween { time: begin as f32, order: timed.len() as i32, tween: child });
            }
        }
    }
    world.tree[root].timeline_mut().flags |= flags;
}

/// Takes back what compiling has done to a timeline that stands at its start.
pub(super) fn undo(world: &mut World, root: NodeId) {
    world.clocks.count_root(world.tree.extra(root).clock, -1);
    let mut walk = world.tree.walk(root);
    while let Some(id) = walk.next(&world.tree) {
        match &mut world.tree[id].body {
            Body::Tween(tween) => {
                tween.flags -= TweenFlags::SHARES | TweenFlags::FOLLOWS;
                jump::undo(world, id, false);
            }
            Body::Timeline(timeline) => timeline.flags = TimelineFlags::empty(),
            _ => {}
        }
        if id != root {
            let link = world.tree.link_mut(id);
            *link = Link { step: link.step, ..Link::default() };
        }
        set_compiled(world, id, false);
    }
    world.tree.summary_mut(root).live_tweens = 0;
}
