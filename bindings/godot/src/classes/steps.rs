//! LibTween: adding steps and placing them.

use std::rc::Rc;

use godot::global::randi;
use godot::prelude::*;

use super::checked;
use super::clip::LibTweenClip;
use super::lib_tween::LibTween;
use super::lib_tweener::LibTweener;
use crate::c_text;
use crate::clips::instance::Instance;
use crate::play::draft::Place;
use crate::play::motion::{Motion, Shape, Target};
use crate::play::playback::Playback;
use crate::play::step::{Action, Step};
use crate::play::subtweens;
use crate::play::wait::SignalWait;
use crate::values::argument::{self, Options, in_range, number, text};
use crate::values::callable::Function;
use crate::values::easing::Ease;
use crate::values::inertia::Inertia;
use crate::values::kind::{Kind, type_name};
use crate::values::property::hold;
use crate::values::track::Track;

#[godot_api(secondary)]
impl LibTween {
    /// Adds a step that moves a `property` of `object`, such as `"position"` or `"modulate:a"`, from what it holds
    /// when the step begins to `final_val`, in `duration` seconds. A value that has nothing in between, such as a
    /// texture, is assigned at the end.
    #[func(gd_self)]
    fn tween_property(
        this: Gd<Self>,
        object: Variant,
        property: NodePath,
        final_val: Variant,
        duration: f64,
    ) -> Gd<LibTweener> {
        let shape = Shape::Move { from: None, relative: false };
        Self::add(&this, "tween_property", |playback| {
            on_property(playback, object, property, shape, final_val, duration).map(Action::Motion)
        })
    }

    /// Adds a step that calls `method` with values that go from `from` to `to` in `duration` seconds.
    #[func(gd_self)]
    fn tween_method(this: Gd<Self>, method: Callable, from: Variant, to: Variant, duration: f64) -> Gd<LibTweener> {
        Self::add(&this, "tween_method", |playback| {
            Ok(Action::Motion(Motion {
                target: Target::Method(Function::new(method, playback)?),
                kind: Kind::of(&from),
                shape: Shape::Move { from: Some(from), relative: false },
                value: to,
                duration: argument::time("the duration", duration)?,
                angle: None,
                _held: None,
            }))
        })
    }

    /// Adds a step that calls `callback` when the tween reaches it playing forward.
    #[func(gd_self)]
    fn tween_callback(this: Gd<Self>, callback: Callable) -> Gd<LibTweener> {
        Self::add(&this, "tween_callback", |playback| {
            Ok(Action::Call { function: Function::new(callback, playback)?, flags: 0 })
        })
    }

    /// Adds a step that does nothing for `time` seconds.
    #[func(gd_self)]
    fn tween_interval(this: Gd<Self>, time: f64) -> Gd<LibTweener> {
        Self::add(&this, "tween_interval", |_| argument::time("the time", time).map(Action::Interval))
    }

    /// Adds a step that lasts until `signal` is emitted, its object is freed, or the time given to
    /// [method LibTweener.set_timeout] is up. Only an emission after the step has begun counts. [method seek] and
    /// [method complete] pass through it.
    #[func(gd_self)]
    fn tween_await(this: Gd<Self>, signal: Signal) -> Gd<LibTweener> {
        Self::add(&this, "tween_await", |_| SignalWait::new(signal).map(Action::Await))
    }

    /// Adds a step that plays `subtween`, which must not have started, and takes steps until this tween starts. From
    /// now on it is paused, sought and reversed with this tween, and its own node and modes do not count. If it is
    /// killed, this tween goes on without it. Its [signal completed] comes on time, and its [signal finished] by the
    /// end of this tween's run.
    #[func(gd_self)]
    fn tween_subtween(this: Gd<Self>, subtween: Option<Gd<LibTween>>) -> Gd<LibTweener> {
        Self::add(&this, "tween_subtween", |playback| {
            let subtween = Self::playback(&subtween.ok_or("the subtween is null")?)?;
            subtweens::ensure_can_adopt(playback, &subtween).map(|()| Action::Subtween(subtween))
        })
    }

    /// Adds a step that moves a `property` of `object` through `keys`, in order of time. A key is `[time, value]`, or
    /// `[time, value, ease]` with the ease that arrives at it, or `[time, value, in_tangent, out_tangent]` for a spline
    /// with those velocities. Eases are text, as for [method LibTweener.set_curve], and `ease` is for the other legs.
    #[func(gd_self)]
    fn tween_track(
        this: Gd<Self>,
        object: Variant,
        property: NodePath,
        keys: Variant,
        #[opt(default = "linear")] ease: GString,
    ) -> Gd<LibTweener> {
        Self::add(&this, "tween_track", |playback| {
            shaped(playback, object, property, |motion| {
                Ok(Shape::Track(Rc::new(Track::new(motion.kind, &keys, &ease)?)))
            })
        })
    }

    /// Adds a step that lets a `property` of `object` glide on from what it holds now, or from [method LibTweener.from],
    /// at a `velocity` per second that shrinks by `friction`. It goes `velocity / friction` far: 2 feels like a list on a
    /// phone, and 10 stops quickly. See [method LibTweener.set_bounds] and [method LibTweener.set_snap].
    #[func(gd_self)]
    fn tween_inertia(
        this: Gd<Self>,
        object: Variant,
        property: NodePath,
        velocity: Variant,
        #[opt(default = 2.0)] friction: f64,
    ) -> Gd<LibTweener> {
        Self::add(&this, "tween_inertia", |playback| {
            shaped(playback, object, property, |motion| {
                let velocity = motion.kind.of_velocity()?.numbers("the velocity", &velocity)?;
                let position = motion.kind.numbers("the property", &motion.reading()?)?;
                Ok(Shape::Inertia(Rc::new(Inertia { position, velocity, friction, ..Default::default() })))
            })
        })
    }

    /// Adds a step that plays a `clip`. Each of its slots moves the property of `object` that has the slot's name;
    /// `alpha` and `opacity` stand for `modulate:a`, and `tint` for `modulate`. In `slots`, a name can be given another
    /// property, an [Array] of another object and its property, or `null` to leave it out. `parameters` has values in
    /// place of the clip's defaults.
    #[func(gd_self)]
    pub(super) fn tween_clip(
        this: Gd<Self>,
        clip: Option<Gd<LibTweenClip>>,
        object: Variant,
        #[opt(default = Options::default())] slots: Options,
        #[opt(default = Options::default())] parameters: Options,
    ) -> Gd<LibTweener> {
        Self::add(&this, "tween_clip", |playback| {
            let instance =
                Instance::new(&playback.runtime, clip.ok_or("the clip is null")?, &object, &slots.0, &parameters.0)?;
            Ok(Action::Clip { instance: Rc::new(instance), flags: 0 })
        })
    }

    /// Adds a step that shakes a `property` of `object` by up to `amplitude`, `frequency` times a second, and fades
    /// out over `duration` seconds. It adds to whatever else moves the property, and leaves nothing behind. The same
    /// `seed` gives the same shake; a negative one is taken from [method @GlobalScope.randi].
    #[func(gd_self)]
    fn tween_shake(
        this: Gd<Self>,
        object: Variant,
        property: NodePath,
        amplitude: Variant,
        duration: f64,
        #[opt(default = 20.0)] frequency: f64,
        #[opt(default = -1)] seed: i64,
    ) -> Gd<LibTweener> {
        Self::add(&this, "tween_shake", |playback| {
            let shape = Shape::Shake { frequency, seed: if seed < 0 { randi() } else { seed } as u64 };
            on_property(playback, object, property, shape, amplitude, duration).map(Action::Motion)
        })
    }

    /// Like [method tween_shake], but it swings out towards `amplitude` and back past where it started.
    #[func(gd_self)]
    fn tween_punch(
        this: Gd<Self>,
        object: Variant,
        property: NodePath,
        amplitude: Variant,
        duration: f64,
        #[opt(default = 5.0)] frequency: f64,
    ) -> Gd<LibTweener> {
        let shape = Shape::Punch { frequency };
        Self::add(&this, "tween_punch", |playback| {
            on_property(playback, object, property, shape, amplitude, duration).map(Action::Motion)
        })
    }

    /// Adds a step that pauses the tween until [method play] is called. [method seek] and [method complete] pass
    /// through it.
    #[func(gd_self)]
    fn tween_hold(this: Gd<Self>) -> Gd<LibTweener> {
        Self::add(&this, "tween_hold", |_| Ok(Action::Hold))
    }

    /// Makes each step added from now on start together with the one before it.
    #[func(gd_self)]
    fn set_parallel(this: Gd<Self>, #[opt(default = true)] parallel: bool) -> Gd<Self> {
        Self::next_steps(this, "set_parallel", |draft| {
            (draft.parallel, draft.next_place) = (parallel, None);
            Ok(())
        })
    }

    /// Makes the next step start together with the one before it.
    #[func(gd_self)]
    fn parallel(this: Gd<Self>) -> Gd<Self> {
        Self::place_next(this, "parallel", Ok(Place::Join))
    }

    /// Makes the next step start after those before it, in spite of [method set_parallel].
    #[func(gd_self)]
    fn chain(this: Gd<Self>) -> Gd<Self> {
        Self::place_next(this, "chain", Ok(Place::Append))
    }

    /// Makes the next step start at a `position`: a time in seconds; `"+=0.2"` or `"-=0.2"` from the end of the step
    /// added last; `"<"` or `"<+=0.2"` from that step's start; or `"name"` or `"name+=0.2"` from a label.
    #[func(gd_self)]
    fn at(this: Gd<Self>, position: Variant) -> Gd<Self> {
        let place = match (number(&position), text(&position)) {
            (Some(time), _) => in_range("the time", time, 0.0).map(Place::Time),
            (_, Some(position)) => Ok(Place::Position(c_text(position))),
            _ => Err(format!("a position is a number or a String, not {}", type_name(&position))),
        };
        Self::place_next(this, "at", place)
    }

    /// Names the end of the steps so far, or the position given to [method at] just before. The label can be used by
    /// [method at], also for earlier steps, and by [method seek].
    #[func(gd_self)]
    fn add_label(this: Gd<Self>, name: GString) -> Gd<Self> {
        Self::layout(this, "add_label", |draft| {
            let position = match draft.next_place.take_if(|place| !matches!(place, Place::Append | Place::Join)) {
                Some(Place::Time(time)) => Some(c_text(time)),
                Some(Place::Position(position)) => Some(position),
                _ => None,
            };
            draft.add_label(c_text(name), position);
            Ok(())
        })
    }
}

impl LibTween {
    fn add(
        this: &Gd<Self>,
        method: &str,
        action: impl FnOnce(&Rc<Playback>) -> Result<Action, String>,
    ) -> Gd<LibTweener> {
        let added = Self::playback(this).and_then(|playback| {
            // After a mistake, the place that was meant for this step must not go to the one after it.
            let step =
                add_step(&playback, action).inspect_err(|_| playback.edit_next(|draft| draft.next_place = None))?;
            Ok(playback.runtime.spare_tweeners.take_for(step))
        });
        checked(method, added).unwrap_or_else(|| LibTweener::new(None))
    }

    fn place_next(this: Gd<Self>, method: &str, place: Result<Place, String>) -> Gd<Self> {
        Self::next_steps(this, method, |draft| place.map(|place| draft.next_place = Some(place)))
    }
}

#[inline]
fn add_step(
    playback: &Rc<Playback>,
    action: impl FnOnce(&Rc<Playback>) -> Result<Action, String>,
) -> Result<Rc<Step>, String> {
    let ease = playback.edit(|draft| draft.ease)?;
    let action = action(playback)?;
    let eased = matches!(action, Action::Motion(Motion { shape: Shape::Move { .. }, .. }));
    let step = Step::new(playback, action)?;
    if eased && ease != Ease::default() {
        step.set_ease(ease);
    }
    // Finding the property may have run a script that ended the tween.
    playback.edit(|draft| draft.add_step(step.clone())).flatten().inspect_err(|_| step.withdraw())?;
    step.subtween().inspect(|subtween| subtweens::adopt(playback, subtween));
    Ok(step)
}

fn on_property(
    playback: &Playback,
    object: Variant,
    path: NodePath,
    shape: Shape,
    value: Variant,
    duration: f64,
) -> Result<Motion, String> {
    let duration = argument::time("the duration", duration)?;
    let object = argument::object(&object).map_err(|why| format!("the object for \"{path}\" {why}"))?;
    let (key, is_assignment) = (object.id(), || duration == 0.0 || Kind::of(&value) == Kind::Other);
    let property = playback.runtime.properties.resolve(object, &path, is_assignment)?;
    let (kind, target) = (property.kind, Target::Property(key, property));
    Ok(Motion { target, kind, shape, value, duration, angle: None, _held: hold(key) })
}

/// A motion whose shape depends on its property's type, and has all its values and times.
fn shaped(
    playback: &Playback,
    object: Variant,
    path: NodePath,
    shape: impl FnOnce(&Motion) -> Result<Shape, String>,
) -> Result<Action, String> {
    let unshaped = Shape::Move { from: None, relative: false };
    let motion = on_property(playback, object, path, unshaped, 0.0.to_variant(), 1.0)?;
    Ok(Action::Motion(Motion { shape: shape(&motion)?, ..motion }))
}
