//! LibTweener: the options of one step.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::lib_tween::style;
use super::{checked, repeats, step_signal};
use crate::callable::Function;
use crate::main_thread::MainThread;
use crate::playback::LOOP_CONTINUE;
use crate::step::{Action, Motion, NO_OFFSETS, Shape, Step, Target};
use crate::value::{Kind, Packed, text, type_name};
use crate::{c_text, constant, easing, runtime};

/// One step of a [LibTween].
///
/// The `tween_` methods of [LibTween] return one, and most of its methods return it again, to be chained:
///
/// ```gdscript
/// tween.tween_property($Sprite, "scale", Vector2.ONE, 0.4).from(Vector2.ZERO).set_spring(0.5)
/// ```
///
/// Set a step up before its tween starts. A step that could not be added ignores these calls.
#[derive(GodotClass)]
#[class(base = RefCounted, no_init, tool)]
pub struct LibTweener {
    /// A signal for `await` or `connect`. It is emitted each time the step completes or, so that an `await` always
    /// resumes, when its tween ends first.
    #[var(get = _get_finished, no_set)]
    finished: PhantomVar<Signal>,
    step: MainThread<Rc<Step>>,
    base: Base<RefCounted>,
}

#[godot_api]
impl LibTweener {
    #[signal(internal)]
    fn ended();

    #[func]
    fn _get_finished(&self) -> Signal {
        step_signal::request(&self.to_gd())
    }

    /// Starts from `value`, not from what the property holds when the step begins.
    #[func(gd_self)]
    fn from(this: Gd<Self>, value: Variant) -> Gd<Self> {
        Self::reshape(this, "from", |motion| ends(motion).map(|(from, _)| *from = Some(value)))
    }

    /// Starts from what the property holds now.
    #[func(gd_self)]
    fn from_current(this: Gd<Self>) -> Gd<Self> {
        Self::reshape(this, "from_current", |motion| {
            let reading = motion.reading()?;
            ends(motion).map(|(from, _)| *from = Some(reading))
        })
    }

    /// Takes the final value, and any waypoints, as offsets from the start.
    #[func(gd_self)]
    fn as_relative(this: Gd<Self>) -> Gd<Self> {
        Self::reshape(this, "as_relative", |motion| ends(motion).map(|(_, relative)| *relative = true))
    }

    /// Makes the step an offset, growing from zero, on top of whatever else moves the property.
    #[func(gd_self)]
    fn as_additive(this: Gd<Self>) -> Gd<Self> {
        Self::chain_on(this, "as_additive", |step| {
            step.motion()?;
            refuse_transform(step)?;
            step.set(|step| tween_set_flags(step.id(), TWEEN_FLAG_ADDITIVE, 1));
            Ok(())
        })
    }

    /// For a shake, punch or additive step whose property a script adds to (`position += velocity * delta`). Without
    /// this, what a script assigns is taken to be free of the step's offset.
    #[func(gd_self)]
    fn set_script_adds(this: Gd<Self>, #[opt(default = true)] adds: bool) -> Gd<Self> {
        Self::set(this, "set_script_adds", move |id| tween_set_flags(id, TWEEN_FLAG_HOST_ADDS, adds.into()))
    }

    /// Sets the transition, a `Tween.TRANS_` constant. For a shake or a punch it shapes the fade.
    #[func(gd_self)]
    fn set_trans(this: Gd<Self>, trans: i64) -> Gd<Self> {
        Self::chain_on(this, "set_trans", |step| step.ease.get().with_trans(trans).map(|ease| step.set_ease(ease)))
    }

    /// Sets the ease, a `Tween.EASE_` constant.
    #[func(gd_self)]
    fn set_ease(this: Gd<Self>, ease: i64) -> Gd<Self> {
        Self::chain_on(this, "set_ease", |step| step.ease.get().with_ease(ease).map(|ease| step.set_ease(ease)))
    }

    /// Eases by a [Curve], which is copied, or by text such as `"cubic-bezier(.2, 0, 0, 1)"`, `"steps(4)"` or
    /// `"back.out(3)"`, instead of the transition and ease.
    #[func(gd_self)]
    fn set_curve(this: Gd<Self>, curve: Variant) -> Gd<Self> {
        Self::chain_on(this, "set_curve", |step| {
            if let Some(text) = text(&curve).map(c_text) {
                // SAFETY: the closure owns the C string.
                step.set(move |step| unsafe { tween_set_ease_text(step.id(), text.as_ptr()) });
            } else {
                let keys = easing::keys_of(&curve).ok_or_else(|| format!("{curve} is not a Curve or a String"))?;
                step.set(move |step| easing::apply_keys(step.id(), &keys));
            }
            Ok(())
        })
    }

    /// Passes the eased progress, from 0 to 1, through a function that returns the progress to use.
    #[func(gd_self)]
    fn set_custom_interpolator(this: Gd<Self>, interpolator_method: Callable) -> Gd<Self> {
        Self::chain_on(this, "set_custom_interpolator", |step| {
            step.motion()?;
            let function = Function::new(interpolator_method, &runtime::current_or_new()?.names.call)?;
            drop(step.interpolator.replace(Some(function)));
            step.set_ease(step.ease.get());
            Ok(())
        })
    }

    /// Makes the step a physical spring. Its duration becomes the time of one swing, and it lasts until it has
    /// settled. `bounce` is 0 for no overshoot, up to 0.99 for more, and down to -0.99 for a slower approach.
    #[func(gd_self)]
    fn set_spring(this: Gd<Self>, #[opt(default = 0.0)] bounce: f64) -> Gd<Self> {
        Self::chain_on(this, "set_spring", |step| {
            let duration = step.motion()?.duration;
            step.set(move |step| tween_set_spring(step.id(), duration, bounce));
            Ok(())
        })
    }

    /// Waits `delay` seconds before the step begins.
    #[func(gd_self)]
    fn set_delay(this: Gd<Self>, delay: f64) -> Gd<Self> {
        Self::set(this, "set_delay", move |id| tween_set_delay(id, delay))
    }

    /// Plays this step `loops` times, in the way of a `LibTween.LOOP_` constant other than `LOOP_CONTINUE`, with
    /// `gap` seconds between the loops. To loop forever, use [method LibTween.set_loops].
    #[func(gd_self)]
    fn set_loops(
        this: Gd<Self>,
        loops: i64,
        #[opt(default = 1)] mode: i64,
        #[opt(default = 0.0)] gap: f64,
    ) -> Gd<Self> {
        Self::chain_on(this, "set_loops", |step| {
            step.action()?;
            let (repeats, style) = (repeats(loops)?, style(mode)?);
            if repeats == TWEEN_FOREVER || style == LOOP_CONTINUE {
                return Err("only a whole tween can loop forever or with LOOP_CONTINUE".into());
            }
            step.set(move |step| tween_set_repeat(step.id(), repeats, gap, style));
            Ok(())
        })
    }

    /// Passes through `waypoints` between the two ends, by a `LibTween.PATH_` constant. They may be an [Array] or a
    /// packed array.
    #[func(gd_self)]
    fn set_path(this: Gd<Self>, waypoints: Variant, #[opt(default = 0)] path: i64) -> Gd<Self> {
        Self::chain_on(this, "set_path", |step| {
            refuse_transform(step)?;
            let motion = step.motion()?;
            let points = waypoints.try_to_relaxed::<AnyArray>();
            let points = points.map_err(|_| format!("the waypoints are of type {}", type_name(&waypoints)))?;
            let points: Vec<_> = points.iter_shared().collect();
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

    /// Takes a float, [Vector2] or [Vector3] as angles that turn the way of a `LibTween.ANGLE_` constant. They are
    /// radians, or degrees if the property's name has `degrees` in it.
    #[func(gd_self)]
    fn set_angle_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_angle_mode", |step| {
            step.recreate(Action::Motion(as_angle(step.motion()?)?))?;
            step.set(move |step| tween_set_angle_mode(step.id(), constant(mode)));
            Ok(())
        })
    }

    /// Mixes a [Color] the way of a `LibTween.COLOR_` constant.
    #[func(gd_self)]
    fn set_color_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::set(this, "set_color_mode", move |id| tween_set_color_mode(id, constant(mode)))
    }

    /// Has [method LibTween.complete] leave this callback out, as for a sound in a cutscene that is skipped.
    #[func(gd_self)]
    fn set_skippable(this: Gd<Self>, #[opt(default = true)] skippable: bool) -> Gd<Self> {
        Self::set(this, "set_skippable", move |id| tween_set_flags(id, TWEEN_FLAG_SKIPPABLE, skippable.into()))
    }

    /// Has this callback called also when the tween passes it backward.
    #[func(gd_self)]
    fn set_both_ways(this: Gd<Self>, #[opt(default = true)] both_ways: bool) -> Gd<Self> {
        Self::chain_on(this, "set_both_ways", |step| {
            let Action::Call { function, .. } = step.action()? else { return Err("this step is no callback".into()) };
            step.recreate(Action::Call { function, flags: if both_ways { TWEEN_FLAG_BOTH_WAYS } else { 0 } })
        })
    }

    /// Sets the property to the value given to [method from] now, so that a step that begins later does not show
    /// another value first.
    #[func(gd_self)]
    fn apply_first_value(this: Gd<Self>) -> Gd<Self> {
        Self::chain_on(this, "apply_first_value", |step| {
            tween_apply_first_value(step.id());
            Ok(())
        })
    }

    /// Gives the step a new final value, without a jump; it may be called in every frame. The step still ends on
    /// time, except that a spring keeps its velocity and, if it is its tween's only step, takes the time it needs.
    /// Returns false if the step has ended.
    #[func(gd_self)]
    fn retarget(this: Gd<Self>, final_val: Variant) -> bool {
        let step = Self::step(&this);
        let retarget = || {
            refuse_transform(&step)?;
            let kind = step.kind()?;
            let mismatch = || format!("{final_val} is of type {}, not {}", type_name(&final_val), kind.name());
            let end = kind.pack(&final_val).ok_or_else(mismatch)?;
            // SAFETY: the value is packed in the step's format.
            Ok(unsafe { tween_retarget(step.id(), end.as_ptr()) } == TWEEN_OK)
        };
        tween_is_running(step.id()) != 0 && checked("retarget", retarget()) == Some(true)
    }

    /// How fast a number or a vector changes, per second: a float, [Vector2], [Vector3] or [Vector4]. It is zero
    /// while the step is not moving.
    #[func(gd_self)]
    fn get_velocity(this: Gd<Self>) -> Variant {
        let step = Self::step(&this);
        let kind = step.kind().and_then(|kind| {
            let kinds = [Kind::Single, Kind::Vector2, Kind::Vector3, Kind::Vector4];
            kinds.get(kind.count() as usize - 1).copied().ok_or_else(|| format!("type {} has none", kind.name()))
        });
        let Some(kind) = checked("get_velocity", kind) else { return Variant::nil() };
        let mut velocity = [0.0; TWEEN_MAX_COMPONENTS as usize];
        // SAFETY: there is room for as many components as any value has.
        unsafe { tween_get_velocity(step.id(), velocity.as_mut_ptr()) };
        kind.unpack(&Packed(std::array::from_fn(|index| velocity[index] as f32)))
    }
}

impl LibTweener {
    pub(super) fn new(step: Rc<Step>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { finished: PhantomVar::default(), step: MainThread::new(step), base })
    }

    pub(super) fn step(this: &Gd<Self>) -> Rc<Step> {
        this.bind().step.clone()
    }

    /// The body of a method that returns the step.
    fn chain_on(this: Gd<Self>, method: &str, body: impl FnOnce(&Step) -> Result<(), String>) -> Gd<Self> {
        let step = Self::step(&this);
        if step.id() != 0 {
            checked(method, body(&step));
        }
        this
    }

    fn set(this: Gd<Self>, method: &str, setter: impl Fn(TweenId) -> TweenStatus + 'static) -> Gd<Self> {
        Self::chain_on(this, method, |step| {
            step.action()?;
            step.set(move |step| setter(step.id()));
            Ok(())
        })
    }

    fn reshape(this: Gd<Self>, method: &str, edit: impl FnOnce(&mut Motion) -> Result<(), String>) -> Gd<Self> {
        Self::chain_on(this, method, |step| {
            let mut motion = step.motion()?;
            edit(&mut motion)?;
            step.recreate(Action::Motion(motion))
        })
    }
}

/// A move's start, and whether its end is relative.
fn ends(motion: &mut Motion) -> Result<(&mut Option<Variant>, &mut bool), String> {
    match &mut motion.shape {
        Shape::Move { from, relative } => Ok((from, relative)),
        _ => Err("a shake or a punch has no start or end".into()),
    }
}

fn refuse_transform(step: &Step) -> Result<(), String> {
    if step.kind()?.is_transform() { Err(NO_OFFSETS.into()) } else { Ok(()) }
}

fn as_angle(mut motion: Motion) -> Result<Motion, String> {
    match motion.kind {
        Kind::Single | Kind::Vector2 | Kind::Vector3 => {}
        // The library's angles are single precision.
        Kind::Float => motion.kind = Kind::Single,
        kind => return Err(format!("type {} cannot be an angle", kind.name())),
    }
    motion.angle = Some(TWEEN_TYPE_RADIANS);
    if let Target::Property(_, property) = &mut motion.target {
        if property.kind != motion.kind {
            *property = runtime::current_or_new()?.properties.indexed(&property.path, motion.kind)?;
        }
        if property.path.to_string().contains("degrees") {
            motion.angle = Some(TWEEN_TYPE_DEGREES);
        }
    }
    Ok(motion)
}

fn add_waypoints(step: &Step, points: &[Variant]) -> TweenStatus {
    let Ok(kind) = step.kind() else { return TWEEN_ERROR_WRONG_KIND };
    // With both `from` and `as_relative` the library is given two absolute ends, so the waypoints must be absolute.
    let origin = match step.motion().map(|motion| motion.shape) {
        Ok(Shape::Move { from, relative: true }) => from,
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
