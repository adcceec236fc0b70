//! Changing a tween's course while it runs, without a jump.

use super::boundary::Manner;
use super::playhead::{moment, retime};
use super::{command, query, reading, write};
use crate::host::Sample;
use crate::math::timing::{Moment, Phase};
use crate::math::value::{Numbers, Value};
use crate::motion::CourseId;
use crate::tree::{Flags, NodeId, Playhead};
use crate::world::World;

pub fn retarget(world: &mut World, id: NodeId, course: CourseId, goal: &Value) {
    let node = &world.tree[id];
    let sets_own_length = node.parent().is_none() && world.tree.repeat(id).last == 0 && !node.is(Flags::REPLACED);
    match world.courses[course].spring().filter(|_| sets_own_length && node.phase != Phase::Before) {
        None => change_goal(world, id, course, goal, node.duration),
        Some(spring) => retime(world, id, |world| {
            let (has_ended, duration) =
                (matches!(world.tree[id].phase, Phase::Ended | Phase::After), world.tree[id].duration);
            if has_ended {
                world.tree[id].set_playhead(Playhead::At(duration));
                // It is written below, since a write that waited for a setter from here would be of the new end.
                command::reopen(world, id, Manner::Unwritten);
                world.progress.mark(&mut world.tree, id, Flags::RESTING);
            }
            let elapsed = moment(world, id).share * world.tree[id].duration;
            change_goal(world, id, course, goal, elapsed + spring.settling_time());
            if has_ended {
                write::write(world, id, Sample::At(moment(world, id)));
            }
        }),
    }
}

fn change_goal(world: &mut World, id: NodeId, course: CourseId, goal: &Value, duration: f64) {
    if world.tree[id].phase == Phase::Running && world.courses[course].is_ready() {
        let velocity =
            if world.courses[course].spring().is_some() { velocity_in_space(world, id) } else { Numbers::default() };
        world.courses.begin_detour(course, world.tree.repeat(id).style, moment(world, id), velocity);
    }
    world.courses.set_goal(course, goal);
    world.tree[id].duration = duration;
    if !world.tree[id].is(Flags::COMPILED) {
        world.drafts.length_changed(&world.tree, id);
    }
    reading::course_changed(world, id);
}

/// It is per unit of the tween's own time.
fn velocity_in_space(world: &World, id: NodeId) -> Numbers {
    let (motion, moment) = (world.motion(id), moment(world, id));
    motion.with_sampler(|sampler| sampler.rate_of_change(motion.cycle(moment.iteration), moment.share, false))
}

/// Gives a spring that is beginning the velocity of one that it replaces.
pub(super) fn inherit_velocity(world: &mut World, id: NodeId, other: NodeId) {
    let is_alike =
        world.motion(other).format() == world.motion(id).format() && world.place_of(other) == world.place_of(id);
    let springs = world.motion(other).course().is_some_and(|course| course.spring().is_some())
        && world.tree[other].phase == Phase::Running;
    let (ratio, extra) = (query::own_rate(&world.tree, other) / query::own_rate(&world.tree, id), world.tree.extra(id));
    if let Some(course) =
        extra.course.filter(|_| is_alike && springs && ratio.is_finite() && world.tree[id].phase == Phase::Opening)
    {
        let velocity = velocity_in_space(world, other).map(|block| block.map(|change| change * ratio));
        world.courses.begin_detour(course, extra.repeat.style, Moment::default(), velocity);
        world.courses.prepare(course, world.tree[id].duration);
    }
}

#[inline(never)]
pub(super) fn forget_detour(world: &mut World, id: NodeId, course: CourseId) {
    if world.courses.forget_detour(course) {
        if let Some(spring) = world.courses[course].spring() {
            world.tree[id].duration = spring.settling_time();
        }
        reading::course_changed(world, id);
    }
}
