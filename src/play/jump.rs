//! Putting a whole subtree at its start or its end at once, silently, with the values that playing there leaves.

use super::{TimedTween, additive, rank, reading, retarget, write};
use crate::host::Sample;
use crate::math::timing::{Moment, Phase, TimeMap};
use crate::store::sort_by;
use crate::tree::{Body, Flags, Kind, NodeId, TimelineFlags, TweenFlags};
use crate::world::World;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Start,
    End,
}

impl Side {
    /// Leads from time to a number that grows on the way to this side.
    fn way(self) -> TimeMap {
        TimeMap { offset: 0.0, slope: if self == Self::End { 1.0 } else { -1.0 } }
    }
}

pub(super) fn rewind(world: &mut World, root: NodeId) {
    pose(world, root, root, Side::Start, Side::Start.way());
    write_poses(world);
}

/// Puts a whole root at a side, and writes nothing.
pub(super) fn root_unwritten(world: &mut World, root: NodeId, side: Side) {
    pose(world, root, root, side, side.way());
    world.scratch.timed.clear();
}

pub(super) fn children(world: &mut World, root: NodeId, timeline: NodeId, side: Side) {
    let node = &world.tree[timeline];
    if side == Side::Start && node.timeline().is(TimelineFlags::SEQUENTIAL) && world.tree.height(timeline) == 1 {
        // Its children are in order of time already, so they need no list.
        let count = world.tree.begun_children(timeline);
        for number in (0..count).rev() {
            let child = world.tree.children(timeline)[number];
            if put(world, root, child, side) && world.tree[child].as_tween().is_some() {
                undo(world, child, !world.tree[child].tween().is(TweenFlags::STALE));
            }
        }
        world.cues.children_jumped(&mut world.tree[timeline], count, false);
    } else {
        pose_children(world, root, timeline, side, side.way());
        write_poses(world);
    }
}

/// For an iteration that is about to be played whole, and so writes everything itself.
pub(super) fn children_unwritten(world: &mut World, root: NodeId, timeline: NodeId, side: Side) {
    pose_children(world, root, timeline, side, side.way());
    world.scratch.timed.clear();
}

/// `way` leads from the time within the timeline's iteration to the time along the way.
fn pose_children(world: &mut World, root: NodeId, timeline: NodeId, side: Side, way: TimeMap) {
    let count =
        if side == Side::End { world.tree.children(timeline).len() } else { world.tree.begun_children(timeline) };
    for number in 0..count {
        let child = world.tree.children(timeline)[number];
        pose(world, root, child, side, world.tree.map_to_parent(child).then(way));
    }
    world.cues.children_jumped(&mut world.tree[timeline], count, side == Side::End);
    if side == Side::End {
        world.tree[timeline].timeline_mut().flags |= TimelineFlags::PLAYED;
    }
}

/// Puts one animation at a side. Returns false if it had not left its start.
#[inline]
fn put(world: &mut World, root: NodeId, id: NodeId, side: Side) -> bool {
    let node = &mut world.tree[id];
    let phase = std::mem::replace(&mut node.phase, if side == Side::End { Phase::After } else { Phase::Before });
    if phase.is_active() && node.as_tween().is_some() {
        world.rows.remove(id);
        rank::complete(&mut world.tree, id, root);
    }
    let repeat = world.tree.repeat(id);
    if repeat.last > 0 || repeat.iteration > 0 {
        let repeat = &mut world.tree.extra_mut(id).repeat;
        repeat.iteration = if side == Side::End { repeat.last } else { 0 };
    }
    phase != Phase::Before || side == Side::End
}

/// Puts an animation and what is inside it at a side, and lists the tweens with the times of their last writes.
fn pose(world: &mut World, root: NodeId, id: NodeId, side: Side, way: TimeMap) {
    if !put(world, root, id, side) {
        return;
    }
    match world.tree[id].body {
        Body::Tween(_) => {
            let (time, order) = (
                way.apply(if side == Side::End { world.tree.total(id) } else { 0.0 }),
                world.scratch.timed.len() as i32,
            );
            world.scratch.timed.push(TimedTween {
                time: time as f32 + 0.0,
                order: if way.slope < 0.0 { -order } else { order },
                tween: id,
            });
        }
        Body::Timeline(_) => {
            let repeat = world.tree.repeat(id);
            let (side, way) = (
                if repeat.is_returning() { Side::Start } else { side },
                repeat.time_map(world.tree[id].duration).then(way),
            );
            pose_children(world, root, id, side, way);
        }
        _ => {}
    }
}

fn write_poses(world: &mut World) {
    let mut poses = world.scratch.timed.take();
    sort_by(&mut poses, &|a, b| a.time.total_cmp(&b.time).then(a.order.cmp(&b.order)));
    for id in poses.iter().map(|pose| pose.tween) {
        if world.tree[id].phase == Phase::Before {
            undo(world, id, !world.tree[id].tween().is(TweenFlags::STALE));
        } else if world.tree.extra(id).is_additive {
            additive::begin(world, id);
            additive::complete(world, id);
        } else if !world.tree[id].tween().is(TweenFlags::READ) && !world.tree[id].is(Flags::KILLED) {
            // A loop that has no start comes to the end of tweens that it has never played.
            reading::read_and_write(world, id, Moment { iteration: world.tree.repeat(id).iteration, share: 1.0 });
        } else {
            write::write_edge(world, id, world.tree.repeat(id).iteration, true);
        }
    }
    world.scratch.timed.put_back(poses);
}

/// Leaves the target as it is before a tween begins.
#[inline]
pub(super) fn undo(world: &mut World, id: NodeId, writes: bool) {
    let extra = world.tree.extra(id);
    if let (Some(course), layer) = (extra.course, extra.layer) {
        layer.into_iter().for_each(|layer| world.layers.deactivate(layer));
        retarget::forget_detour(world, id, course);
    }
    let tween = world.tree[id].tween();
    let restores_reading = tween.is(TweenFlags::FOLLOWS);
    // The first value of these kinds is their reading.
    let is_first_value = !restores_reading || matches!(tween.kind(), Kind::To | Kind::By);
    if !writes
        || (restores_reading && !tween.is(TweenFlags::READ))
        || (is_first_value && write::write_plain(world, id, 0))
    {
        return;
    }
    write::write(world, id, if restores_reading { Sample::Reading } else { Sample::At(Default::default()) });
}
