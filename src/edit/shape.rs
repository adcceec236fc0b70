//! Setters that shape a tween's course.

use super::track::change_mixing;
use super::{as_tween, ensure_unmoved};
use crate::abi::*;
use crate::capacity::{Counts, admit};
use crate::clip::Instances;
use crate::error::{Result, at_most, choice, ensure, error, mask, positive, within};
use crate::host::{EaseFunction, EaseFunctionPointer, OwnedUserData, PathFunction, PathFunctionPointer};
use crate::math::curve::{Curve, Ease, Segments};
use crate::math::path::Joint;
use crate::math::spring::{Limits, Spring};
use crate::math::value::{ColorMode, Numbers, Turn, Type, Value};
use crate::motion::{Course, CourseId, Dimensions, Outline, Pacing};
use crate::play::{reading, retarget};
use crate::store::Grown;
use crate::tree::{Flags, Kind, NodeId, Tree, TweenFlags};
use crate::world::World;

/// A tween's course, which a plain one is given. That alone changes none of its values.
pub fn course(world: &mut World, id: NodeId) -> Grown<CourseId> {
    match world.tree.extra(id).course {
        Some(course) => Ok(course),
        None => course_with(world, id, dimensions(world, id)),
    }
}

fn dimensions(world: &World, id: NodeId) -> Dimensions {
    let motion = world.motion(id);
    motion.course().map_or(Dimensions::new(motion.format(), world.tree[id].tween().kind()), Course::dimensions)
}

/// As [`course`], with room to be resized to `room`.
fn course_with(world: &mut World, id: NodeId, room: Dimensions) -> Grown<CourseId> {
    let existing = world.tree.extra(id).course;
    admit(world, Counts { extras: world.tree.lacks_extra(id), courses: existing.is_none().into(), ..Counts::NONE })?;
    world.courses.reserve(existing, room)?;
    Ok(existing.unwrap_or_else(|| {
        let (motion, reading) = (world.motion(id).as_course(), world.motion(id).reading());
        let course = world.courses.insert(motion.0, room, &motion.1, &reading);
        world.tree.extra_mut(id).course = Some(course);
        if world.tree[id].tween().is(TweenFlags::READ) {
            reading::prepare(world, id);
        }
        course
    }))
}

/// For a tween that has not moved.
fn reshape(world: &mut World, id: NodeId) -> Grown<&mut Course> {
    let course = course(world, id)?;
    world.drafts.length_changed(&world.tree, id);
    Ok(world.courses.reshape(course))
}

fn resize(world: &mut World, id: NodeId, dimensions: Dimensions) -> Grown<CourseId> {
    let course = course_with(world, id, dimensions)?;
    world.courses.resize(course, dimensions);
    world.drafts.length_changed(&world.tree, id);
    Ok(course)
}

fn ensure_shapable(world: &World, id: NodeId, what: &str) -> Result {
    ensure_unmoved_tween(&world.tree, id, what)?;
    ensure_own_shape(world, id, what)
}

/// Refuses the tweens that were given their whole shape when they were made.
#[inline]
fn ensure_own_shape(world: &World, id: NodeId, what: &str) -> Result {
    ensure!(!world.tree[id].tween().is_track(), TWEEN_ERROR_UNSUPPORTED, "cannot {what}, since its keys shape a track");
    let is_inertia = world.tree.extra(id).course.is_some_and(|course| world.courses[course].is_inertia());
    ensure!(!is_inertia, TWEEN_ERROR_UNSUPPORTED, "cannot {what}, since friction shapes inertia");
    Ok(())
}

fn ensure_unmoved_tween(tree: &Tree, id: NodeId, what: &str) -> Result {
    as_tween(tree, id)?;
    ensure_unmoved(tree, id, what)
}

fn ensure_follows_a_path(world: &World, id: NodeId, what: &str) -> Result {
    let Some(course) = world.motion(id).course() else { return Ok(()) };
    ensure!(
        course.spring().is_none(),
        TWEEN_ERROR_UNSUPPORTED,
        "a spring goes straight to its goal, so it takes no {what}"
    );
    ensure!(!course.oscillates(), TWEEN_ERROR_UNSUPPORTED, "a shake or punch takes no {what}");
    Ok(())
}

pub(super) fn times_itself(world: &World, id: NodeId) -> bool {
    world.tree.extra(id).course.is_some_and(|course| world.courses[course].times_itself())
}

/// For a tween that times itself.
pub(super) fn ensure_length_known(tree: &Tree, id: NodeId) -> Result {
    ensure!(
        matches!(tree[id].tween().kind(), Kind::FromTo | Kind::By),
        TWEEN_ERROR_UNSUPPORTED,
        "a timeline needs lengths ahead, so only tween_from_to() and tween_by() may have a pace or a rest distance in one"
    );
    Ok(())
}

#[inline]
pub fn set_ease(world: &mut World, id: NodeId, ease: Ease) -> Result {
    as_tween(&world.tree, id)?;
    ensure_own_shape(world, id, "set an ease")?;
    world.tree[id].tween_mut().set_ease(ease);
    if let Some(course) = world.tree.extra(id).course {
        replace_curve(world, course, &Curve::Ease(ease, ease.default_parameters()));
    }
    reading::course_changed(world, id);
    Ok(())
}

pub fn set_curve(world: &mut World, id: NodeId, curve: &Curve<&dyn Segments>) -> Result {
    if let Curve::Ease(ease, parameters) = *curve
        && parameters == ease.default_parameters()
    {
        return set_ease(world, id, ease);
    }
    if let Curve::Spring(spring) = *curve {
        return set_spring(world, id, spring);
    }
    as_tween(&world.tree, id)?;
    ensure_own_shape(world, id, "set an ease")?;
    world.courses.reserve_curve(curve)?;
    let course = course(world, id)?;
    if let Curve::Ease(ease, _) = *curve {
        world.tree[id].tween_mut().set_ease(ease);
    }
    replace_curve(world, course, curve);
    reading::course_changed(world, id);
    Ok(())
}

#[inline(never)]
fn replace_curve(world: &mut World, course: CourseId, curve: &Curve<&dyn Segments>) {
    world.courses.set_curve(course, curve);
    world.courses.set_ease_function(course, None).into_iter().for_each(|old| world.retire(old));
}

pub fn set_ease_function(
    world: &mut World,
    id: NodeId,
    function: EaseFunctionPointer,
    user: &mut OwnedUserData,
) -> Result {
    ensure_shapable(world, id, "set an ease function")?;
    admit(world, Counts { resources: user.resources(), ..Counts::NONE })?;
    let course = course(world, id)?;
    let function = EaseFunction { function, user: world.resources.adopt(user) };
    world.courses.set_ease_function(course, Some(function)).into_iter().for_each(|old| world.retire(old));
    Ok(())
}

pub fn add_waypoints(world: &mut World, id: NodeId, count: usize, waypoint: impl Fn(usize) -> Result<Value>) -> Result {
    ensure_shapable(world, id, "add waypoints")?;
    ensure_follows_a_path(world, id, "waypoints")?;
    let old = dimensions(world, id);
    at_most!(TWEEN_MAX_WAYPOINTS, count.saturating_add(old.legs() - 1), "waypoints");
    (0..count).try_for_each(|index| waypoint(index).map(drop))?;
    let course = resize(world, id, Dimensions { points: old.points + count as u32, ..old })?;
    world.courses.add_waypoints(course, count, waypoint)
}

pub fn set_path(world: &mut World, id: NodeId, path: u32) -> Result {
    let options = [TWEEN_PATH_EVEN_SPEED, TWEEN_PATH_CLOSED, TWEEN_PATH_KEEP_PACE];
    let joints = [Joint::CatmullRom, Joint::Linear, Joint::Centripetal];
    let joint = choice("TWEEN_PATH_", path & !options.iter().sum::<u32>(), &joints)?;
    let [even_speed, is_closed, keeps_pace] = options.map(|option| path & option != 0);
    ensure_shapable(world, id, "change a path")?;
    if is_closed {
        ensure_follows_a_path(world, id, "closed path")?;
    }
    let course = resize(world, id, Dimensions { joint, even_speed, is_closed, ..dimensions(world, id) })?;
    world.courses.reshape(course).keeps_pace = keeps_pace;
    Ok(())
}

pub fn set_path_function(
    world: &mut World,
    id: NodeId,
    function: PathFunctionPointer,
    user: &mut OwnedUserData,
) -> Result {
    ensure_shapable(world, id, "set a path function")?;
    ensure_follows_a_path(world, id, "path function")?;
    admit(world, Counts { resources: user.resources(), ..Counts::NONE })?;
    let course = course(world, id)?;
    let function = PathFunction { function, user: world.resources.adopt(user) };
    world.courses.set_path_function(course, function).into_iter().for_each(|old| world.retire(old));
    Ok(())
}

pub fn set_pace(world: &mut World, id: NodeId, pace: f64) -> Result {
    let pace = positive("the pace", pace)?;
    ensure_shapable(world, id, "set a pace")?;
    ensure_follows_a_path(world, id, "pace")?;
    if world.tree[id].parent().is_some() {
        ensure_length_known(&world.tree, id)?;
    }
    reshape(world, id)?.pace = Some(pace);
    Ok(())
}

pub fn set_spring(world: &mut World, id: NodeId, spring: Spring) -> Result {
    ensure_shapable(world, id, "set a spring")?;
    let is_straight = |course: &Course| {
        course.dimensions().is_straight()
            && !course.oscillates()
            && course.pace.is_none()
            && course.path_function().is_none()
    };
    ensure!(
        world.motion(id).course().is_none_or(is_straight),
        TWEEN_ERROR_UNSUPPORTED,
        "a spring goes straight to its goal, so it cannot be a shake or have waypoints, a pace or a path function"
    );
    let course = course(world, id)?;
    let limits = world.courses[course].spring().map_or(spring.limits, |old| old.limits);
    replace_spring(world, id, course, spring, limits);
    Ok(())
}

fn replace_spring(world: &mut World, id: NodeId, course: CourseId, mut spring: Spring, limits: Limits) {
    spring.limits = limits;
    world.courses.set_spring(course, spring);
    world.tree[id].duration = spring.duration_from_rest();
    world.drafts.length_changed(&world.tree, id);
}

fn spring_of(world: &World, id: NodeId, what: &str) -> Result<(CourseId, Spring)> {
    as_tween(&world.tree, id)?;
    let spring = world.tree.extra(id).course.and_then(|course| Some((course, world.courses[course].spring()?)));
    spring.ok_or_else(|| error!(TWEEN_ERROR_UNSUPPORTED, "only a spring takes {what}; call tween_set_spring() first"))
}

pub fn set_spring_limits(world: &mut World, id: NodeId, rest_distance: f64, flags: u32) -> Result {
    let rest_distance = within("the rest distance", rest_distance, 0.0, f64::MAX)? + 0.0;
    let stops_at_goal = mask("TWEEN_SPRING_", flags, TWEEN_SPRING_NO_OVERSHOOT)? != 0;
    let (course, spring) = spring_of(world, id, "limits")?;
    ensure_unmoved(&world.tree, id, "limit a spring")?;
    if rest_distance > 0.0 && world.tree[id].parent().is_some() {
        ensure_length_known(&world.tree, id)?;
    }
    replace_spring(world, id, course, spring, Limits { rest_distance, stops_at_goal });
    Ok(())
}

/// `velocity` is per unit of the root's clock.
pub fn set_velocity(world: &mut World, id: NodeId, velocity: &Numbers) -> Result {
    let (course, _) = spring_of(world, id, "a velocity")?;
    velocity.as_flattened().iter().try_for_each(|&part| within("the velocity", part, -1e30, 1e30).map(drop))?;
    retarget::set_velocity(world, id, course, velocity);
    Ok(())
}

pub fn set_angle_mode(world: &mut World, id: NodeId, mode: u32) -> Result {
    let turn = choice("TWEEN_ANGLE_", mode, &[Turn::Shortest, Turn::Increasing, Turn::Decreasing, Turn::Unwrapped])?;
    ensure_unmoved_tween(&world.tree, id, "change an angle mode")?;
    let kind = world.motion(id).format().kind();
    ensure!(matches!(kind, Type::Degrees | Type::Radians), TWEEN_ERROR_UNSUPPORTED, "{kind:?} is not a type of angle");
    if world.tree[id].tween().is_track() {
        return change_mixing(world, id, &|mixing| mixing.turn = turn);
    }
    reshape(world, id)?.turn = turn;
    Ok(())
}

pub fn set_color_mode(world: &mut World, id: NodeId, mode: u32) -> Result {
    let mode = ColorMode::new(mode)?;
    ensure_unmoved_tween(&world.tree, id, "change a colour mode")?;
    let kind = world.motion(id).format().kind();
    ensure!(matches!(kind, Type::Color | Type::Color8), TWEEN_ERROR_UNSUPPORTED, "{kind:?} is not a type of colour");
    if world.tree[id].tween().is_track() {
        return change_mixing(world, id, &|mixing| mixing.color = mode);
    }
    if mode != ColorMode::default() || world.motion(id).course().is_some() {
        reshape(world, id)?.color = mode;
    }
    Ok(())
}

/// Shapes a tween that has just been created for a clip, with the outline's oscillation and the clip's duration.
pub(super) fn follow_outline(
    world: &mut World,
    id: NodeId,
    Outline { dimensions, pacing, turn, color, oscillation }: &Outline,
    waypoint: &dyn Fn(&Instances, usize) -> Result<Value>,
) -> Result {
    let course = resize(world, id, Dimensions { format: world.motion(id).format(), ..*dimensions })?;
    world.courses.add_waypoints(course, dimensions.legs() - 1, |nth| waypoint(&world.instances, nth))?;
    match pacing {
        Pacing::Curve(curve) => set_curve(world, id, &curve.map_table(|table| table as &dyn Segments))?,
        Pacing::Spring(spring) => world.courses.set_spring(course, *spring),
    }
    let settings = world.courses.reshape(course);
    (settings.turn, settings.color) = (*turn, *color);
    if oscillation.is_some() {
        world.courses.plot(course, world.tree[id].duration);
    }
    Ok(())
}

pub fn retarget(world: &mut World, id: NodeId, goal: &Value) -> Result {
    ensure_own_shape(world, id, "change the end value")?;
    let (motion, node) = (world.motion(id), &world.tree[id]);
    if let Some(course) = motion.course() {
        ensure!(!course.oscillates(), TWEEN_ERROR_UNSUPPORTED, "a shake or punch has no end value to change");
        ensure!(
            course.path_function().is_none(),
            TWEEN_ERROR_UNSUPPORTED,
            "a path function decides its tween's course"
        );
        let lacks_start = course.times_itself() && node.tween().kind() == Kind::By && node.parent().is_some();
        ensure!(
            !lacks_start || node.is(Flags::COMPILED),
            TWEEN_ERROR_UNSUPPORTED,
            "its timeline needs the length of a tween_by() with a pace or a rest distance, which an absolute end hides"
        );
    }
    if !motion.is_ready() || motion.ends()[1] != *goal || retarget::has_been_dragged(world, id) {
        let course = course(world, id)?;
        retarget::retarget(world, id, course, goal);
    }
    Ok(())
}
