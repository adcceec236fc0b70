//! A tween's reading: the value that its target has when it first begins.

use super::{TimedTween, additive, sharing, write};
use crate::eval::read_directly;
use crate::host::{Job, Sample};
use crate::math::timing::{Direction, Moment, Phase, TimeMap};
use crate::math::value::Value;
use crate::motion;
use crate::store::List;
use crate::target::Sink;
use crate::tree::{Body, Flags, Kind, NodeId, Tree, TweenFlags};
use crate::world::World;

/// Makes a tween ready to begin at its root's own time `time`. Returns false if the host has a job to do first.
#[inline]
pub(super) fn get_ready(world: &mut World, id: NodeId, direction: Direction, time: f64) -> bool {
    let (tween, course) = (world.tree[id].tween(), world.tree.extra(id).course);
    if tween.needs_reading() && (direction.is_forward() || !tween.is(TweenFlags::READ)) {
        let is_alone = !tween.is(TweenFlags::SHARES) && tween.kind() != Kind::FromTo && !world.host.blocks();
        match (tween.target.sink(), course) {
            (Sink::Memory(pointer), None) if is_alone => {
                let reading = pointer.read_floats(tween.target.format().count());
                motion::store_plain_reading(&mut world.tree, id, Some(reading));
            }
            _ => return take_reading(world, id, time),
        }
    } else if course.is_some_and(|course| !world.courses[course].is_ready()) {
        prepare(world, id);
    }
    true
}

#[inline(never)]
fn take_reading(world: &mut World, id: NodeId, time: f64) -> bool {
    let tween = *world.tree[id].tween();
    if tween.flags.contains(TweenFlags::FOLLOWS | TweenFlags::SHARES) {
        sharing::write_those_below(world, id, time);
    }
    // The reading of a `from_to` serves only to undo it.
    let is_unneeded =
        world.tree.extra(id).is_additive || (tween.kind() == Kind::FromTo && !tween.is(TweenFlags::FOLLOWS));
    let reading = match is_unneeded {
        true => Some(Value::zero(tween.target.format())),
        false if world.host.blocks() => None,
        false => read_directly(tween.target, &world.clocks),
    };
    match &reading {
        Some(reading) => keep(world, id, reading),
        None => world.host.push_job(Job::Read(world.tree.key(id))),
    }
    reading.is_some()
}

fn keep(world: &mut World, id: NodeId, reading: &Value) {
    motion::store_reading(&mut world.tree, &mut world.courses, id, reading);
    prepare(world, id);
}

/// Takes the answer to a [`Job::Read`], unless another thread has moved the tween on meanwhile.
pub fn accept(world: &mut World, id: NodeId, reading: &Value) {
    let (phase, is_stale) = (world.tree[id].phase, world.tree[id].tween().is(TweenFlags::STALE));
    if !phase.is_active() || (phase == Phase::Ended && is_stale && world.tree.repeat(id).is_afresh) {
        keep(world, id, reading);
        if let Some(binding) = world.tree[id].tween().target.sink().binding() {
            // A playhead has to be written even so, as that is what takes its root from its clock.
            world.bindings[binding].just_read = !world.bindings[binding].is_playhead();
        }
    }
}

/// Plots the course of a tween that has its reading, if it has one.
#[inline(never)]
pub fn prepare(world: &mut World, id: NodeId) {
    if let Some(course) = world.tree.extra(id).course {
        if world.tree[id].phase == Phase::Before && world.tree[id].parent().is_none() {
            world.layout().measure_way(id);
        }
        world.courses.prepare(course, world.tree[id].duration);
    }
}

/// Brings a tween that may be running up to date with its settings.
#[inline]
pub fn course_changed(world: &mut World, id: NodeId) {
    if world.tree[id].tween().is(TweenFlags::READ) && world.motion(id).is_ready() {
        world.scratch.written = None;
        prepare(world, id);
        // A root that is being retimed gets its rows afresh afterwards.
        if world.rows.contains(id) && world.tree[world.tree.root_of(id)].is(Flags::MOVING) {
            write::renew_row(world, id);
        }
        additive::refresh(world, id);
    }
}

/// Makes a tween ready before it begins, or leaves the job that will.
pub fn read_ahead(world: &mut World, id: NodeId) {
    let tween = *world.tree[id].tween();
    if !tween.needs_reading() {
        prepare(world, id);
    } else if tween.target.is_readable(&world.bindings) && !world.tree.extra(id).is_additive {
        world.host.push_job(Job::Read(world.tree.key(id)));
    } else {
        accept(world, id, &Value::zero(tween.target.format()));
    }
}

/// Has a tween that is not active read its target, and then write its value at a moment.
pub(super) fn read_and_write(world: &mut World, id: NodeId, moment: Moment) {
    read_ahead(world, id);
    world.host.push_job(Job::Write(world.tree.key(id), Sample::At(moment)));
}

/// Has each target of a measured timeline get the first value of the tween that comes to it first. Where that is the
/// reading, the target has it already, and is read when the tween begins.
pub fn show_first_values(world: &mut World, timeline: NodeId) {
    let mut tweens = world.scratch.timed.take();
    list_tweens(world, timeline, TimeMap::SAME, &mut tweens);
    sharing::for_each_sharing(&mut world.tree, &world.bindings, &mut tweens, &mut |_, listed, sharing| {
        listed.order = if sharing.follows { -1 } else { listed.order };
    });
    for listed in tweens.iter().filter(|listed| listed.order >= 0) {
        if matches!(world.tree[listed.tween].tween().kind(), Kind::From | Kind::FromTo) {
            read_and_write(world, listed.tween, Moment::default());
        }
    }
    world.scratch.timed.put_back(tweens);
}

/// Lists those that set their targets, each with when it begins. `map` leads from the animation's time to that.
fn list_tweens(world: &World, id: NodeId, map: TimeMap, list: &mut List<TimedTween>) {
    let tree = &world.tree;
    tree.children(id).iter().for_each(|&child| list_tweens(world, child, tree.map_to_parent(child).then(map), list));
    if world.place_of(id).is_some() && !tree[id].is(Flags::KILLED) && !tree.extra(id).is_additive {
        list.push(TimedTween { time: map.offset as f32, order: list.len() as i32, tween: id });
    }
}

#[inline(never)]
pub fn invalidate(world: &mut World, top: NodeId) {
    let mut walk = world.tree.walk(top);
    while let Some(id) = walk.next(&world.tree) {
        if world.tree[id].as_tween().is_some_and(|tween| tween.is(TweenFlags::READ)) {
            world.tree[id].tween_mut().flags |= TweenFlags::STALE;
            world.tree.extra(id).layer.into_iter().for_each(|layer| world.layers.forget_baking(layer));
        }
    }
}

/// Lets the tweens within an animation keep their readings after all.
pub(super) fn revalidate(tree: &mut Tree, top: NodeId) {
    let mut walk = tree.walk(top);
    while let Some(id) = walk.next(tree) {
        if let Body::Tween(tween) = &mut tree[id].body {
            tween.flags -= TweenFlags::STALE;
        }
    }
}
