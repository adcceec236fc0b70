//! LibTweener: springs, inertia, paths and new goals.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::lib_tweener::LibTweener;
use crate::constant;
use crate::play::motion::{Motion, Shape};
use crate::play::step::{Action, Step};
use crate::values::argument::items;
use crate::values::inertia::Inertia;
use crate::values::kind::{Kind, type_name};

const NO_INERTIA: &str = "this step is not from tween_inertia()";

#[godot_api(secondary)]
impl LibTweener {
    /// Makes the step a physical spring. Its duration becomes the time of one swing, and it lasts until it has
    /// settled. `bounce` is 0 for no overshoot, up to 0.99 for more, and down to -0.99 for a slower approach. For
    /// a step from [method LibTween.tween_inertia] it sets how that swings at a bound or a snapping place.
    #[func(gd_self)]
    fn set_spring(this: Gd<Self>, #[opt(default = 0.0)] bounce: f64) -> Gd<Self> {
        Self::chain_on(this, "set_spring", |step| {
            let Motion { duration, shape, .. } = step.motion()?;
            if matches!(shape, Shape::Inertia(_)) {
                return change_inertia(step, |inertia, _| {
                    inertia.bounce = bounce;
                    Ok(())
                });
            }
            step.set(move |step| tween_set_spring(step.id(), duration, bounce));
            Ok(())
        })
    }

    /// Makes the step a physical spring with a mass of 1, in place of its duration and ease. Both numbers are positive;
    /// a `damping` below twice the square root of the `stiffness` overshoots.
    #[func(gd_self)]
    fn set_spring_physics(this: Gd<Self>, stiffness: f64, damping: f64) -> Gd<Self> {
        Self::set(this, "set_spring_physics", move |id| tween_set_spring_physics(id, stiffness, damping))
    }

    /// Ends a spring, or a step from [method LibTween.tween_inertia], once it stays within `rest_distance` of its goal;
    /// 0 is a ten-thousandth of its way. Without `overshoot`, a spring stops where it first reaches its goal. Unless
    /// a spring is its tween's only step, a rest distance needs [method from], [method from_current] or
    /// [method as_relative] first.
    #[func(gd_self)]
    fn set_spring_limits(this: Gd<Self>, rest_distance: f64, #[opt(default = true)] overshoot: bool) -> Gd<Self> {
        Self::chain_on(this, "set_spring_limits", |step| {
            if matches!(step.motion()?.shape, Shape::Inertia(_)) {
                return change_inertia(step, |inertia, _| {
                    inertia.rest_distance = rest_distance;
                    overshoot.then_some(()).ok_or_else(|| "inertia always swings past a bound".into())
                });
            }
            let flags = if overshoot { 0 } else { TWEEN_SPRING_NO_OVERSHOOT };
            step.set(move |step| tween_set_spring_limits(step.id(), rest_distance, flags));
            Ok(())
        })
    }

    /// Gives a spring a `velocity`, per second: the one that it sets off with or, once its tween has started, a new one
    /// from where it is. Call [method set_spring] first.
    #[func(gd_self)]
    fn set_velocity(this: Gd<Self>, velocity: Variant) -> Gd<Self> {
        Self::chain_on(this, "set_velocity", |step| {
            let velocity = step.kind()?.of_velocity()?.numbers("the velocity", &velocity)?;
            // SAFETY: the closure owns a number for each of the step's components.
            let set = move |step: &Step| unsafe { tween_set_velocity(step.id(), velocity.as_ptr()) };
            if step.ensure_draft().is_ok() {
                step.set(set);
            } else if step.is_valid() {
                set(step);
            }
            Ok(())
        })
    }

    /// Keeps a step from [method LibTween.tween_inertia] between two bounds, which may be infinite. It swings past one,
    /// and a spring brings it back.
    #[func(gd_self)]
    fn set_bounds(this: Gd<Self>, minimum: Variant, maximum: Variant) -> Gd<Self> {
        Self::chain_on(this, "set_bounds", |step| {
            change_inertia(step, |inertia, kind| {
                inertia.minimum = kind.numbers("the minimum", &minimum)?;
                inertia.maximum = kind.numbers("the maximum", &maximum)?;
                Ok(())
            })
        })
    }

    /// Brings a step from [method LibTween.tween_inertia] to rest on a grid whose spacing is `snap`, counted from the
    /// minimum or else from 0. If `snap` is an array, it rests on the nearest of those points.
    #[func(gd_self)]
    fn set_snap(this: Gd<Self>, snap: Variant) -> Gd<Self> {
        Self::chain_on(this, "set_snap", |step| change_inertia(step, |inertia, kind| inertia.set_snap(kind, &snap)))
    }

    /// Where a step from [method LibTween.tween_inertia] will come to rest.
    #[func(gd_self)]
    fn get_resting_place(this: Gd<Self>) -> Variant {
        Self::with(&this, "get_resting_place", |step| match step.action().as_deref() {
            Some(Action::Motion(Motion { shape: Shape::Inertia(inertia), kind, .. })) => {
                Ok(kind.compose(&inertia.resting_place()))
            }
            Some(_) => Err(NO_INERTIA.into()),
            None => Err("the tween has ended".into()),
        })
    }

    /// Passes through `waypoints` between the two ends, by an [enum LibTween.PathMode]. They may be an [Array] or a
    /// packed array.
    #[func(gd_self)]
    fn set_path(this: Gd<Self>, waypoints: Variant, #[opt(default = 0)] path: i64) -> Gd<Self> {
        Self::chain_on(this, "set_path", |step| {
            let motion = step.motion()?;
            motion.kind.ensure_straight()?;
            let points =
                items(&waypoints).ok_or_else(|| format!("the waypoints are of type {}", type_name(&waypoints)))?;
            points.iter().try_for_each(|point| motion.pack(point).map(drop))?;
            step.set(move |step| match tween_set_path(step.id(), constant(path)) {
                TWEEN_OK => add_waypoints(step, &points),
                status => status,
            });
            Ok(())
        })
    }

    /// Moves at `pace` units a second, so that the distance sets the duration. Unless this is its tween's only step,
    /// the distance must be known ahead: use [method from], [method from_current] or [method as_relative] first.
    #[func(gd_self)]
    fn set_pace(this: Gd<Self>, pace: f64) -> Gd<Self> {
        Self::set(this, "set_pace", move |id| tween_set_pace(id, pace))
    }

    /// Gives the step a new final value, without a jump; it may be called in every frame. The step still ends on
    /// time, except that a spring keeps its velocity and, if it is its tween's only step, takes the time it needs.
    /// Returns false if the step has ended.
    #[func(gd_self)]
    fn retarget(this: Gd<Self>, final_val: Variant) -> bool {
        Self::with(&this, "retarget", |step| {
            if tween_is_running(step.id()) == 0 {
                return Ok(false);
            }
            let kind = step.kind()?;
            kind.ensure_straight()?;
            let mismatch = || format!("{final_val} is of type {}, not {}", type_name(&final_val), kind.name());
            let end = kind.pack(&final_val).ok_or_else(mismatch)?;
            // SAFETY: the value is packed in the step's format.
            let is_accepted = unsafe { tween_retarget(step.id(), end.as_ptr()) } == TWEEN_OK;
            if is_accepted {
                step.keep_goal(final_val);
            }
            Ok(is_accepted)
        })
    }

    /// How fast a number or a vector changes, per second: a float, [Vector2], [Vector3] or [Vector4]. It is zero
    /// while the step is not moving.
    #[func(gd_self)]
    fn get_velocity(this: Gd<Self>) -> Variant {
        Self::with(&this, "get_velocity", |step| ask_vector(step, tween_get_velocity))
    }

    /// The direction of the step's path where it is now, with a length of 1. Unlike [method get_velocity], it is known
    /// where the ease is at rest.
    #[func(gd_self)]
    fn get_direction(this: Gd<Self>) -> Variant {
        Self::with(&this, "get_direction", |step| ask_vector(step, tween_get_direction))
    }
}

fn change_inertia(step: &Rc<Step>, edit: impl FnOnce(&mut Inertia, Kind) -> Result<(), String>) -> Result<(), String> {
    let mut motion = step.motion()?;
    let Shape::Inertia(inertia) = &mut motion.shape else { return Err(NO_INERTIA.into()) };
    edit(Rc::make_mut(inertia), motion.kind)?;
    step.change(Action::Motion(motion))
}

/// `query` stores a double for each of the step's components.
fn ask_vector(step: &Step, query: unsafe extern "C" fn(TweenId, *mut f64) -> TweenStatus) -> Result<Variant, String> {
    let (kind, mut numbers) = (step.kind()?.of_velocity()?, [0.0; TWEEN_MAX_COMPONENTS as usize]);
    // SAFETY: there is room for as many components as any value has.
    unsafe { query(step.id(), numbers.as_mut_ptr()) };
    Ok(kind.compose(&numbers))
}

fn add_waypoints(step: &Step, points: &[Variant]) -> TweenStatus {
    let Ok(kind) = step.kind() else { return TWEEN_ERROR_WRONG_KIND };
    // With both `from` and `as_relative` the library is given two absolute ends, so the waypoints must be absolute.
    let origin = match step.action().as_deref() {
        Some(Action::Motion(Motion { shape: Shape::Move { from, relative: true }, .. })) => from.clone(),
        _ => None,
    };
    for point in points {
        let point = origin.as_ref().and_then(|origin| kind.offset(origin, point)).unwrap_or_else(|| point.clone());
        // SAFETY: the one value is packed in the step's format.
        let status = unsafe { tween_add_waypoints(step.id(), kind.pack(&point).unwrap_or_default().as_ptr(), 1) };
        if status != TWEEN_OK {
            return status;
        }
    }
    TWEEN_OK
}
