//! LibTween: adding steps and placing them.

use std::rc::Rc;

use godot::global::randi;
use godot::prelude::*;

use super::lib_tween::LibTween;
use super::lib_tweener::LibTweener;
use super::{checked, in_range};
use crate::c_text;
use crate::callable::Function;
use crate::easing::Ease;
use crate::playback::{Place, Playback};
use crate::property::key_of;
use crate::step::{Action, Motion, Shape, Step, Target};
use crate::value::{Kind, number, some_object, text, type_name};

#[godot_api(secondary)]
impl LibTween {
    /// Adds a step that moves a `property` of `object`, such as `"position"` or `"modulate:a"`, from what it holds
    /// when the step begins to `final_val`, in `duration` seconds.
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
            on_property(playback, object, property, shape, final_val, duration)
        })
    }

    /// Adds a step that calls `method` with values that go from `from` to `to` in `duration` seconds.
    #[func(gd_self)]
    fn tween_method(this: Gd<Self>, method: Callable, from: Variant, to: Variant, duration: f64) -> Gd<LibTweener> {
        Self::add(&this, "tween_method", |playback| {
            Ok(Action::Motion(Motion {
                target: Target::Method(Function::new(method, &playback.runtime.names.call)?),
                kind: Kind::of(&from).ok_or_else(|| format!("type {} cannot be tweened", type_name(&from)))?,
                shape: Shape::Move { from: Some(from), relative: false },
                value: to,
                duration: in_range("the duration", duration, 0.0)?,
                angle: None,
            }))
        })
    }

    /// Adds a step that calls `callback` when the tween reaches it playing forward.
    #[func(gd_self)]
    fn tween_callback(this: Gd<Self>, callback: Callable) -> Gd<LibTweener> {
        Self::add(&this, "tween_callback", |playback| {
            Ok(Action::Call { function: Function::new(callback, &playback.runtime.names.call)?, flags: 0 })
        })
    }

    /// Adds a step that does nothing for `time` seconds.
    #[func(gd_self)]
    fn tween_interval(this: Gd<Self>, time: f64) -> Gd<LibTweener> {
        Self::add(&this, "tween_interval", |_| in_range("the time", time, 0.0).map(Action::Interval))
    }

    /// Adds a step that plays `subtween`, which must have all its steps and must not have started. From then on it
    /// is paused, sought and reversed with this tween, and its own node and modes do not count. Its
    /// [signal completed] comes on time, and its [signal finished] when this tween's run ends.
    #[func(gd_self)]
    fn tween_subtween(this: Gd<Self>, subtween: Option<Gd<LibTween>>) -> Gd<LibTweener> {
        Self::add(&this, "tween_subtween", |_| match subtween {
            None => Err("the subtween is null".into()),
            Some(subtween) if subtween == this => Err("a tween cannot contain itself".into()),
            Some(subtween) => Self::playback(&subtween).start_as_subtween().map(Action::Subtween),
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
        let shape = Shape::Shake { frequency, seed: if seed < 0 { randi() } else { seed } as u64 };
        Self::add(&this, "tween_shake", |playback| on_property(playback, object, property, shape, amplitude, duration))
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
        Self::add(&this, "tween_punch", |playback| on_property(playback, object, property, shape, amplitude, duration))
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
        Self::draft(this, "set_parallel", |draft| {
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
        Self::draft(this, "add_label", |draft| {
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
    fn add(this: &Gd<Self>, method: &str, action: impl FnOnce(&Playback) -> Result<Action, String>) -> Gd<LibTweener> {
        let playback = Self::playback(this);
        let added = playback.edit(|draft| draft.ease).and_then(|ease| {
            let action = action(&playback)?;
            let eased = matches!(action, Action::Motion(Motion { shape: Shape::Move { .. }, .. }));
            let step = Rc::new(Step::new(&playback.runtime, action)?);
            if eased && ease != Ease::default() {
                step.set_ease(ease);
            }
            // Finding the property may have run a script that ended the tween.
            playback
                .edit(|draft| draft.add_step(step.clone()))
                .flatten()
                .inspect_err(|_| _ = tween::tween_kill(step.id()))?;
            Ok(step)
        });
        LibTweener::new(checked(method, added).unwrap_or_else(|| {
            // The place was meant for this step, not for the one after it.
            _ = playback.edit(|draft| draft.next_place = None);
            Rc::default()
        }))
    }

    fn place_next(this: Gd<Self>, method: &str, place: Result<Place, String>) -> Gd<Self> {
        Self::draft(this, method, |draft| place.map(|place| draft.next_place = Some(place)))
    }
}

fn on_property(
    playback: &Playback,
    object: Variant,
    path: NodePath,
    shape: Shape,
    value: Variant,
    duration: f64,
) -> Result<Action, String> {
    let object = some_object(&object).map_err(|why| format!("the object for \"{path}\" {why}"))?;
    let duration = in_range("the duration", duration, 0.0)?;
    playback.keep_alive(&object);
    let property = playback.runtime.properties.resolve(&object, &path)?;
    let kind = property.kind;
    let target = Target::Property(key_of(&object), property);
    Ok(Action::Motion(Motion { target, kind, shape, value, duration, angle: None }))
}
