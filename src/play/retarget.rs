//! Changing a tween's course while it runs, without a jump.

use super::boundary::Manner;
use super::playhead::{moment, retime};
use super::{command, control, query, reading, write};
use crate::abi::TWEEN_MAX_TIME;
use crate::host::Sample;
use crate::math::timing::{Moment, Phase, lesser};
use crate::math::value::{Numbers, Value};
use crate::motion::CourseId;
use crate::tree::{Flags, NodeId, Playhead, TweenFlags};
use crate::world::World;

/// What a tween is to do differently from now on.
#[derive(Clone, Copy)]
enum Change<'a> {
    Goal(&'a Value),
    /// It is in the target's units, per unit of the tween's own time.
    Velocity(&'a Numbers),
}

pub fn retarget(world: &mut World, id: NodeId, course: CourseId, goal: &Value) {
    let keeps_pace = world.courses[course].pace.filter(|_| world.courses[course].keeps_pace);
    match keeps_pace.filter(|_| sets_own_length(world, id) && world.tree[id].phase == Phase::Running) {
        Some(pace) => retime(world, id, |world| keep_pace(world, id, course, goal, pace)),
        None => redirect(world, id, course, Change::Goal(goal)),
    }
}

/// `velocity` is per unit of the root's clock.
pub fn set_velocity(world: &mut World, id: NodeId, course: CourseId, velocity: &Numbers) {
    let (to_root, root) = world.tree.map_to_root(id);
    let rate = Some(world.tree.rate(root) / to_root.slope).filter(|rate| rate.is_normal()).unwrap_or(1.0);
    redirect(world, id, course, Change::Velocity(&velocity.map(|block| block.map(|part| part / rate))));
}

fn sets_own_length(world: &World, id: NodeId) -> bool {
    let node = &world.tree[id];
    node.parent().is_none() && world.tree.repeat(id).last == 0 && !node.is(Flags::REPLACED)
}

fn has_ended(world: &World, id: NodeId) -> bool {
    matches!(world.tree[id].phase, Phase::Ended | Phase::After)
}

/// Whether the host has taken over the target of a spring that stands still, and has said so by invalidating it.
pub fn has_been_dragged(world: &World, id: NodeId) -> bool {
    let (node, is_spring) =
        (&world.tree[id], world.motion(id).course().is_some_and(|course| course.spring().is_some()));
    let stands_still = has_ended(world, id) || (node.is(Flags::PAUSED) && node.phase == Phase::Running);
    is_spring && stands_still && node.tween().is(TweenFlags::STALE) && sets_own_length(world, id)
}

fn redirect(world: &mut World, id: NodeId, course: CourseId, change: Change) {
    if has_been_dragged(world, id) {
        world.courses.set_launch(course, None);
        retime(world, id, |world| {
            control::interrupt(&mut world.tree, id);
            command::return_to_start(world, id);
            world.tree[id].set_playhead(Playhead::At(0.0));
            world.progress.mark(&mut world.tree, id, Flags::RESTING);
        });
    }
    if world.courses[course].spring().is_none() || !sets_own_length(world, id) || world.tree[id].phase == Phase::Before
    {
        apply(world, id, course, change);
        return reading::course_changed(world, id);
    }
    retime(world, id, |world| {
        let (has_ended, duration) = (has_ended(world, id), world.tree[id].duration);
        if has_ended {
            world.tree[id].set_playhead(Playhead::At(duration));
            // It is written below, since a write that waited for a setter from here would be of the new end.
            command::reopen(world, id, Manner::Unwritten);
            world.progress.mark(&mut world.tree, id, Flags::RESTING);
        }
        apply(world, id, course, change);
        world.tree[id].duration = world.courses.measure(course);
        reading::course_changed(world, id);
        if has_ended {
            write::write(world, id, Sample::At(moment(world, id)));
        }
    });
}

/// The tween has to be told afterwards that its course has changed.
fn apply(world: &mut World, id: NodeId, course: CourseId, change: Change) {
    let is_under_way = world.tree[id].phase == Phase::Running && world.courses[course].is_ready();
    if is_under_way {
        let (motion, moment) = (world.motion(id), moment(world, id));
        let velocity = match change {
            Change::Velocity(velocity) => motion.with_sampler(|sampler| {
                let point = sampler.point(motion.cycle(moment.iteration), moment.share);
                std::array::from_fn(|block| sampler.velocity_in_space(point[block], velocity[block]))
            }),
            Change::Goal(_) if world.courses[course].spring().is_some() => velocity_in_space(world, id),
            Change::Goal(_) => Numbers::default(),
        };
        world.courses.begin_detour(course, world.tree.repeat(id).style, moment, velocity);
    }
    match change {
        Change::Goal(goal) => world.courses.set_goal(course, goal),
        Change::Velocity(_) if is_under_way => {}
        Change::Velocity(velocity) => {
            world.courses.set_launch(course, Some(velocity));
            if !has_ended(world, id) {
                world.courses.forget_detour(course);
            }
        }
    }
    if !world.tree[id].is(Flags::COMPILED) {
        world.drafts.length_changed(&world.tree, id);
    }
}

/// Scales the duration to what the rest of the way takes. The playhead keeps its share, so the value does not jump.
fn keep_pace(world: &mut World, id: NodeId, course: CourseId, goal: &Value, pace: f64) {
    let share = moment(world, id).share;
    apply(world, id, course, Change::Goal(goal));
    if share < 1.0 {
        world.courses.plot(course, world.tree[id].duration);
        let left = world.courses.sampler(course).length_left(world.motion(id).cycle(0), share);
        // Without some length there would be no share to keep.
        let duration = lesser((left / pace / (1.0 - share)).max(1.0 / TWEEN_MAX_TIME), TWEEN_MAX_TIME);
        world.tree[id].duration = duration;
        world.tree[id].set_playhead(Playhead::At(share * duration));
        world.courses.move_detour(course, share * duration);
    }
    reading::course_changed(world, id);
}

/// It is per unit of the tween's own time.
fn velocity_in_space(world: &World, id: NodeId) -> Numbers {
    let (motion, moment) = (world.motion(id), moment(world, id));
    motion.with_sampler(|sampler| sampler.rate_of_change(motion.cycle(moment.iteration), moment.share, false))
}

/// Gives a spring that is beginning the velocity of a spring or of inertia that it replaces.
pub(super) fn inherit_velocity(world: &mut World, id: NodeId, other: NodeId) {
    let is_alike =
        world.motion(other).format() == world.motion(id).format() && world.place_of(other) == world.place_of(id);
    let springs = world.motion(other).course().is_some_and(|course| course.spring().is_some() || course.is_inertia())
        && world.tree[other].phase == Phase::Running;
    let is_opening = world.tree[id].phase == Phase::Opening;
    let (ratio, extra) = (query::own_rate(&world.tree, other) / query::own_rate(&world.tree, id), world.tree.extra(id));
    if let Some(course) = extra
        .course
        .filter(|&course| is_alike && springs && ratio.is_finite() && is_opening && !world.courses[course].has_launch())
    {
        let velocity = velocity_in_space(world, other).map(|block| block.map(|change| change * ratio));
        world.courses.begin_detour(course, extra.repeat.style, Moment::default(), velocity);
        if world.courses[course].times_itself() && sets_own_length(world, id) {
            world.tree[id].duration = world.courses.measure(course);
        }
        world.courses.prepare(course, world.tree[id].duration);
    }
}

#[inline(never)]
pub(super) fn forget_detour(world: &mut World, id: NodeId, course: CourseId) {
    if world.courses.forget_detour(course) {
        if let Some(spring) = world.courses[course].spring().filter(|_| !world.courses[course].times_itself()) {
            world.tree[id].duration = spring.duration_from_rest();
        }
        reading::course_changed(world, id);
    }
}
