//! LibTweener: the options of one step.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::checked;
use super::enums::{repeats, style};
use crate::host::main_thread::{MainThread, ensure_main_thread};
use crate::play::motion::{Motion, Shape, Target};
use crate::play::runtime;
use crate::play::step::{Action, ENDED_SIGNAL, Step};
use crate::play::wait::SignalWait;
use crate::values::argument::{self, text};
use crate::values::callable::Function;
use crate::values::easing;
use crate::values::kind::Kind;
use crate::{c_text, constant};

/// One step of a [LibTween].
///
/// The `tween_` methods of [LibTween] return one, and most of its methods return it again, to be chained:
///
/// ```gdscript
/// tween.tween_property($Sprite, "scale", Vector2.ONE, 0.4).from(Vector2.ZERO).set_spring(0.5)
/// ```
///
/// Set a step up before its tween starts. A step that could not be added ignores these calls. To use a step later, hold
/// it in a variable; a [WeakRef] or an instance id does not keep it from being used for another step.
#[derive(GodotClass)]
#[class(base = RefCounted, no_init, tool)]
pub struct LibTweener {
    /// A signal for `await` or `connect`. It is emitted each time the step completes or, so that an `await` always
    /// resumes, when its tween ends first.
    #[var(get = _get_finished, no_set)]
    finished: PhantomVar<Signal>,
    /// `None` if it could not be added.
    step: MainThread<Option<Rc<Step>>>,
    /// Whether a script has taken its signal, or one of its methods as a Callable. Neither counts as a reference.
    is_referred_to: Cell<bool>,
    base: Base<RefCounted>,
}

#[godot_api]
impl IRefCounted for LibTweener {
    fn on_get(&self, _property: StringName) -> Option<Variant> {
        self.is_referred_to.set(true);
        None
    }
}

#[godot_api]
impl LibTweener {
    #[signal(internal)]
    fn ended();

    #[func]
    fn _get_finished(&self) -> Signal {
        self.is_referred_to.set(true);
        let this = self.to_gd();
        match checked("finished", ensure_main_thread()).map(|()| &*self.step) {
            Some(Some(step)) => step.request_signal(this.clone().upcast()),
            Some(None) => crate::play::step::emit_later(this.clone().upcast()),
            None => {}
        }
        Signal::from_object_signal(&this, ENDED_SIGNAL)
    }

    /// Starts from `value`, not from what the property holds when the step begins.
    #[func(gd_self)]
    fn from(this: Gd<Self>, value: Variant) -> Gd<Self> {
        Self::reshape(this, "from", |motion| match &mut motion.shape {
            Shape::Inertia(inertia) => {
                motion.kind.numbers("the start", &value).map(|start| Rc::make_mut(inertia).position = start)
            }
            _ => ends(motion).map(|(from, _)| *from = Some(value)),
        })
    }

    /// Starts from what the property holds now.
    #[func(gd_self)]
    fn from_current(this: Gd<Self>) -> Gd<Self> {
        Self::reshape(this, "from_current", |motion| {
            let reading = motion.reading()?;
            ends(motion).map(|(from, _)| _ = from.get_or_insert(reading))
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
            step.motion()?.kind.ensure_straight()?;
            step.set(|step| tween_set_flags(step.id(), TWEEN_FLAG_ADDITIVE, 1));
            Ok(())
        })
    }

    /// For a shake, punch or additive step whose property a script adds to (`position += velocity * delta`). Without
    /// this, what a script assigns is taken to be free of the step's offset.
    #[func(gd_self)]
    fn set_script_adds(this: Gd<Self>, #[opt(default = true)] adds: bool) -> Gd<Self> {
        Self::chain_on(this, "set_script_adds", |step| step.set_flag(TWEEN_FLAG_HOST_ADDS, adds))
    }

    /// Sets the transition, a `Tween.TRANS_` constant. For a shake or a punch it shapes the fade.
    #[func(gd_self)]
    fn set_trans(this: Gd<Self>, trans: i64) -> Gd<Self> {
        Self::chain_on(this, "set_trans", |step| step.ease().with_trans(trans).map(|ease| step.set_ease(ease)))
    }

    /// Sets the ease, a `Tween.EASE_` constant.
    #[func(gd_self)]
    fn set_ease(this: Gd<Self>, ease: i64) -> Gd<Self> {
        Self::chain_on(this, "set_ease", |step| step.ease().with_ease(ease).map(|ease| step.set_ease(ease)))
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
            step.set_interpolator(Function::new(interpolator_method, &step.ensure_draft()?)?);
            Ok(())
        })
    }

    /// Ends a step from [method LibTween.tween_await] after `timeout` seconds of its tween's time, if the signal has not
    /// come by then. A negative timeout is none.
    #[func(gd_self)]
    fn set_timeout(this: Gd<Self>, timeout: f64) -> Gd<Self> {
        Self::chain_on(this, "set_timeout", |step| {
            let timeout = if timeout < 0.0 { f64::INFINITY } else { argument::time("the timeout", timeout)? };
            signal_wait(step).map(|wait| wait.timeout.set(timeout))
        })
    }

    /// Whether a step from [method LibTween.tween_await] last ended by its timeout.
    #[func(gd_self)]
    fn has_timed_out(this: Gd<Self>) -> bool {
        Self::with(&this, "has_timed_out", |step| Ok(step.timed_out.get()))
    }

    /// Waits `delay` seconds before the step begins.
    #[func(gd_self)]
    fn set_delay(this: Gd<Self>, delay: f64) -> Gd<Self> {
        Self::chain_on(this, "set_delay", |step| {
            step.ensure_draft()?;
            argument::time("the delay", delay).map(|delay| step.set_delay(delay))
        })
    }

    /// Plays this step `loops` times, in an [enum LibTween.LoopMode] other than `LOOP_CONTINUE`, with
    /// `gap` seconds between the loops. To loop forever, use [method LibTween.set_loops].
    #[func(gd_self)]
    fn set_loops(
        this: Gd<Self>,
        loops: i64,
        #[opt(default = 1)] mode: i64,
        #[opt(default = 0.0)] gap: f64,
    ) -> Gd<Self> {
        Self::chain_on(this, "set_loops", |step| {
            step.ensure_draft()?;
            let (repeats, style) = (repeats(loops)?, style(mode)?);
            if repeats == TWEEN_FOREVER || style & TWEEN_REPEAT_AFRESH != 0 {
                return Err("only a whole tween can loop forever or with LOOP_CONTINUE".into());
            }
            step.set(move |step| tween_set_repeat(step.id(), repeats, gap, style));
            Ok(())
        })
    }

    /// Takes a float, [Vector2] or [Vector3] as angles that turn the way of an [enum LibTween.AngleMode]. They are
    /// radians, or degrees if the property's name has `degrees` in it.
    #[func(gd_self)]
    fn set_angle_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_angle_mode", |step| {
            step.change(Action::Motion(as_angle(step.motion()?)?))?;
            step.set(move |step| tween_set_angle_mode(step.id(), constant(mode)));
            Ok(())
        })
    }

    /// Mixes a [Color] the way of an [enum LibTween.ColorMode].
    #[func(gd_self)]
    fn set_color_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::set(this, "set_color_mode", move |id| tween_set_color_mode(id, constant(mode)))
    }

    /// Marks the step as movement, which [method LibTween.set_reduced_motion] applies to.
    #[func(gd_self)]
    fn set_movement(this: Gd<Self>, #[opt(default = true)] movement: bool) -> Gd<Self> {
        Self::chain_on(this, "set_movement", |step| match step.subtween() {
            Some(subtween) => subtween.edit(|draft| draft.is_movement = movement),
            None => step.set_flag(TWEEN_FLAG_MOVEMENT, movement),
        })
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
            let Some(Action::Call { function, .. }) = step.action().as_deref().cloned() else {
                return Err("this step is no callback".into());
            };
            step.change(Action::Call { function, flags: if both_ways { TWEEN_FLAG_BOTH_WAYS } else { 0 } })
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
}

impl LibTweener {
    pub(super) fn new(step: Option<Rc<Step>>) -> Gd<Self> {
        let (finished, is_referred_to) = Default::default();
        Gd::from_init_fn(|base| Self { finished, step: MainThread::new(step), is_referred_to, base })
    }

    pub(super) fn is_reusable(&self) -> bool {
        !self.is_referred_to.get()
    }

    pub(super) fn replace_step(&mut self, step: Rc<Step>) -> MainThread<Option<Rc<Step>>> {
        std::mem::replace(&mut self.step, MainThread::new(Some(step)))
    }

    /// The body of a method. After a mistake, or for a step that could not be made, it returns the default.
    #[inline]
    pub(super) fn with<T: Default>(
        this: &Gd<Self>,
        method: &str,
        body: impl FnOnce(&Rc<Step>) -> Result<T, String>,
    ) -> T {
        let step = checked(method, ensure_main_thread()).and_then(|()| this.bind().step.clone());
        step.filter(|step| !step.has_failed()).and_then(|step| checked(method, body(&step))).unwrap_or_default()
    }

    /// The body of a method that returns the step.
    pub(super) fn chain_on(
        this: Gd<Self>,
        method: &str,
        body: impl FnOnce(&Rc<Step>) -> Result<(), String>,
    ) -> Gd<Self> {
        Self::with(&this, method, body);
        this
    }

    pub(super) fn set(this: Gd<Self>, method: &str, setter: impl Fn(TweenId) -> TweenStatus + 'static) -> Gd<Self> {
        Self::chain_on(this, method, |step| {
            step.ensure_draft()?;
            step.set(move |step| setter(step.id()));
            Ok(())
        })
    }

    fn reshape(this: Gd<Self>, method: &str, edit: impl FnOnce(&mut Motion) -> Result<(), String>) -> Gd<Self> {
        Self::chain_on(this, method, |step| {
            let mut motion = step.motion()?;
            edit(&mut motion)?;
            step.change(Action::Motion(motion))
        })
    }
}

/// A move's start, and whether its end is relative.
fn ends(motion: &mut Motion) -> Result<(&mut Option<Variant>, &mut bool), String> {
    match &mut motion.shape {
        Shape::Move { from, relative } => Ok((from, relative)),
        _ => Err("a shake, a punch, a track or inertia has no two ends".into()),
    }
}

fn signal_wait(step: &Step) -> Result<Rc<SignalWait>, String> {
    match step.action().as_deref() {
        Some(Action::Await(wait)) => Ok(wait.clone()),
        _ => Err("this step awaits no signal".into()),
    }
}

fn as_angle(mut motion: Motion) -> Result<Motion, String> {
    match motion.kind {
        Kind::Single | Kind::Vector2 | Kind::Vector3 => {}
        // The library's angles are single precision.
        Kind::Float => motion.kind = Kind::Single,
        _ => return Err("only a float, a Vector2 or a Vector3 can be an angle".into()),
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
