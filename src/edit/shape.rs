//! Setters that shape a tween's course.

use super::track::{change_mixing, ensure_no_track};
use super::{as_tween, ensure_unmoved};
use crate::abi::*;
use crate::capacity::{Counts, admit};
use crate::clip::Instances;
use crate::error::{Result, at_most, choice, ensure, positive};
use crate::host::{EaseFunction, EaseFunctionPointer, OwnedUserData, PathFunction, PathFunctionPointer};
use crate::math::curve::{Curve, Ease, Segments};
use crate::math::path::Joint;
use crate::math::spring::Spring;
use crate::math::value::{ColorMode, Turn, Type, Value};
use crate::motion::{Course, CourseId, Dimensions, Outline, Pacing};
use crate::play::{reading, retarget};
use crate::store::Grown;
use crate::tree::{Flags, Kind, NodeId, Tree, TweenFlags};
use crate::world::World;

/// A tween's course, which a plain one is given. That alone changes none of its values.
pub(super) fn course(world: &mut World, id: NodeId) -> Grown<CourseId> {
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

fn ensure_shapable(tree: &Tree, id: NodeId, what: &str) -> Result {
    ensure_unmoved_tween(tree, id, what)?;
    ensure_no_track(tree, id, what)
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

pub(super) fn has_pace(world: &World, id: NodeId) -> bool {
    world.tree.extra(id).course.is_some_and(|course| world.courses[course].pace.is_some())
}

/// For a tween with a pace.
pub(super) fn ensure_length_known(tree: &Tree, id: NodeId) -> Result {
    ensure!(
        matches!(tree[id].tween().kind(), Kind::FromTo | Kind::By),
        TWEEN_ERROR_UNSUPPORTED,
        "a timeline needs lengths ahead, so only tween_from_to() and tween_by() may have a pace in one"
    );
    Ok(())
}

#[inline]
pub fn set_ease(world: &mut World, id: NodeId, ease: Ease) -> Result {
    as_tween(&world.tree, id)?;
    ensure_no_track(&world.tree, id, "set an ease")?;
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
    as_tween(&world.tree, id)?;
    ensure_no_track(&world.tree, id, "set an ease")?;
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
    ensure_shapable(&world.tree, id, "set an ease function")?;
    admit(world, Counts { resources: user.resources(), ..Counts::NONE })?;
    let course = course(world, id)?;
    let function = EaseFunction { function, user: world.resources.adopt(user) };
    world.courses.set_ease_function(course, Some(function)).into_iter().for_each(|old| world.retire(old));
    Ok(())
}

pub fn add_waypoints(world: &mut World, id: NodeId, count: usize, waypoint: impl Fn(usize) -> Result<Value>) -> Result {
    ensure_shapable(&world.tree, id, "add waypoints")?;
    ensure_follows_a_path(world, id, "waypoints")?;
    let old = dimensions(world, id);
    at_most!(TWEEN_MAX_WAYPOINTS, count.saturating_add(old.legs() - 1), "waypoints");
    (0..count).try_for_each(|index| waypoint(index).map(drop))?;
    let course = resize(world, id, Dimensions { points: old.points + count as u32, ..old })?;
    world.courses.add_waypoints(course, count, waypoint)
}

pub fn set_path(world: &mut World, id: NodeId, path: u32) -> Result {
    let joint = choice("TWEEN_PATH_", path & !TWEEN_PATH_EVEN_SPEED, &[Joint::CatmullRom, Joint::Linear])?;
    ensure_shapable(&world.tree, id, "change a path")?;
    resize(world, id, Dimensions { joint, even_speed: path & TWEEN_PATH_EVEN_SPEED != 0, ..dimensions(world, id) })?;
    Ok(())
}

pub fn set_path_function(
    world: &mut World,
    id: NodeId,
    function: PathFunctionPointer,
    user: &mut OwnedUserData,
) -> Result {
    ensure_shapable(&world.tree, id, "set a path function")?;
    ensure_follows_a_path(world, id, "path function")?;
    admit(world, Counts { resources: user.resources(), ..Counts::NONE })?;
    let course = course(world, id)?;
    let function = PathFunction { function, user: world.resources.adopt(user) };
    world.courses.set_path_function(course, function).into_iter().for_each(|old| world.retire(old));
    Ok(())
}

pub fn set_pace(world: &mut World, id: NodeId, pace: f64) -> Result {
    let pace = positive("the pace", pace)?;
    ensure_shapable(&world.tree, id, "set a pace")?;
    ensure_follows_a_path(world, id, "pace")?;
    if world.tree[id].parent().is_some() {
        ensure_length_known(&world.tree, id)?;
    }
    reshape(world, id)?.pace = Some(pace);
    Ok(())
}

pub fn set_spring(world: &mut World, id: NodeId, spring: Spring) -> Result {
    ensure_shapable(&world.tree, id, "set a spring")?;
    let is_straight = |course: &Course| {
        course.dimensions().legs() == 1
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
    world.courses.set_spring(course, spring);
    world.tree[id].duration = spring.settling_time();
    world.drafts.length_changed(&world.tree, id);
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
    ensure_no_track(&world.tree, id, "change the end value")?;
    let (motion, node) = (world.motion(id), &world.tree[id]);
    if let Some(course) = motion.course() {
        ensure!(!course.oscillates(), TWEEN_ERROR_UNSUPPORTED, "a shake or punch has no end value to change");
        ensure!(
            course.path_function().is_none(),
            TWEEN_ERROR_UNSUPPORTED,
            "a path function decides its tween's course"
        );
        let lacks_start = course.pace.is_some() && node.tween().kind() == Kind::By && node.parent().is_some();
        ensure!(
            !lacks_start || node.is(Flags::COMPILED),
            TWEEN_ERROR_UNSUPPORTED,
            "its timeline needs the length of a tween_by() with a pace, which an absolute end hides"
        );
    }
    if !motion.is_ready() || motion.ends()[1] != *goal {
        let course = course(world, id)?;
        retarget::retarget(world, id, course, goal);
    }
    Ok(())
}
