//! LibTween: its creation, constants, signals and options.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::{checked, in_range, repeats};
use crate::main_thread::MainThread;
use crate::playback::{Draft, LOOP_CONTINUE, Loops, Playback};
use crate::property::key_of;
use crate::runtime::{self, Frame, PauseMode, Runtime};
use crate::value::{is_freed, some_object};

/// A sequence of animation steps that can also be sought, reversed and awaited safely.
///
/// It is used like [Tween], and takes that class's `TRANS_`, `EASE_` and `TWEEN_` constants:
///
/// ```gdscript
/// var tween := LibTween.create(self).set_trans(Tween.TRANS_BACK)
/// tween.tween_property($Sprite, "position:x", 400.0, 0.5)
/// tween.parallel().tween_property($Sprite, "modulate:a", 0.0, 0.5)
/// await tween.finished
/// ```
///
/// A tween starts by itself in its next frame, or earlier if it is sought, reversed or measured. Add its steps
/// before then. Use it from the main thread only.
#[derive(GodotClass)]
#[class(base = RefCounted, no_init, tool)]
pub struct LibTween {
    pub(super) playback: MainThread<Rc<Playback>>,
    base: Base<RefCounted>,
}

// Godot's documentation shows a constant as it is spelt, so these are spelt as numbers and checked here.
const _: () = {
    assert!(LibTween::REASON_NONE == TWEEN_REASON_NONE && LibTween::REASON_COMPLETED == TWEEN_REASON_COMPLETED);
    assert!(LibTween::REASON_REWOUND == TWEEN_REASON_REWOUND && LibTween::REASON_KILLED == TWEEN_REASON_KILLED);
    assert!(LibTween::REASON_REPLACED == TWEEN_REASON_REPLACED);
    assert!(LibTween::REASON_OWNER_GONE == TWEEN_REASON_OWNER_GONE);
    assert!(LibTween::STAGGER_FROM_START == TWEEN_STAGGER_FROM_START);
    assert!(LibTween::STAGGER_FROM_END == TWEEN_STAGGER_FROM_END);
    assert!(LibTween::STAGGER_FROM_CENTER == TWEEN_STAGGER_FROM_CENTER);
    assert!(LibTween::STAGGER_TOTAL == TWEEN_STAGGER_TOTAL);
    assert!(LibTween::PATH_CATMULL_ROM == TWEEN_PATH_CATMULL_ROM && LibTween::PATH_LINEAR == TWEEN_PATH_LINEAR);
    assert!(LibTween::PATH_EVEN_SPEED == TWEEN_PATH_EVEN_SPEED);
    assert!(LibTween::ANGLE_SHORTEST == TWEEN_ANGLE_SHORTEST && LibTween::ANGLE_INCREASING == TWEEN_ANGLE_INCREASING);
    assert!(LibTween::ANGLE_DECREASING == TWEEN_ANGLE_DECREASING);
    assert!(LibTween::COLOR_SRGB == TWEEN_COLOR_SRGB && LibTween::COLOR_LINEAR == TWEEN_COLOR_LINEAR);
    assert!(LibTween::COLOR_OKLAB == TWEEN_COLOR_OKLAB && LibTween::COLOR_PREMULTIPLIED == TWEEN_COLOR_PREMULTIPLIED);
};

#[godot_api]
impl LibTween {
    /// The tween has not finished.
    #[constant]
    const REASON_NONE: u32 = 0;
    /// It played to its end.
    #[constant]
    const REASON_COMPLETED: u32 = 1;
    /// It played backward to its start.
    #[constant]
    const REASON_REWOUND: u32 = 2;
    /// It was killed.
    #[constant]
    const REASON_KILLED: u32 = 3;
    /// A newer tween took its property over. See [method set_replace].
    #[constant]
    const REASON_REPLACED: u32 = 4;
    /// Its bound node was freed, or all that it moves was.
    #[constant]
    const REASON_OWNER_GONE: u32 = 5;

    /// For a whole tween: each loop reads its start values afresh, as a [Tween] does. Seeking across loops then
    /// depends on what has been played.
    #[constant]
    const LOOP_CONTINUE: u32 = 0;
    /// Each loop is exactly like the first.
    #[constant]
    const LOOP_RESTART: u32 = 1;
    /// Every other loop plays backward.
    #[constant]
    const LOOP_YOYO: u32 = 2;
    /// For a step: a yoyo that eases the same way out and back, so that `EASE_OUT` slows into both ends.
    #[constant]
    const LOOP_YOYO_SAME_EASE: u32 = 3;
    /// For a step: each loop repeats the first one's change, from where the last one ended.
    #[constant]
    const LOOP_INCREMENTAL: u32 = 4;

    /// The first step starts first.
    #[constant]
    const STAGGER_FROM_START: u32 = 0;
    /// The last step starts first.
    #[constant]
    const STAGGER_FROM_END: u32 = 1;
    /// The middle step starts first.
    #[constant]
    const STAGGER_FROM_CENTER: u32 = 2;
    /// Add this to an order: the spacing is from the first start to the last, not between neighbours.
    #[constant]
    const STAGGER_TOTAL: u32 = 256;

    /// A smooth curve through the waypoints.
    #[constant]
    const PATH_CATMULL_ROM: u32 = 0;
    /// Straight lines between the waypoints.
    #[constant]
    const PATH_LINEAR: u32 = 1;
    /// Add this to a path: time is shared out by distance, not equally among the legs.
    #[constant]
    const PATH_EVEN_SPEED: u32 = 256;

    /// Turns by at most half a turn.
    #[constant]
    const ANGLE_SHORTEST: u32 = 0;
    /// Turns the way that the angle grows.
    #[constant]
    const ANGLE_INCREASING: u32 = 1;
    /// Turns the way that the angle shrinks.
    #[constant]
    const ANGLE_DECREASING: u32 = 2;

    /// Mixes colours as they are stored, as a [Tween] does.
    #[constant]
    const COLOR_SRGB: u32 = 0;
    /// Mixes colours as light mixes.
    #[constant]
    const COLOR_LINEAR: u32 = 1;
    /// Mixes colours in steps that look even.
    #[constant]
    const COLOR_OKLAB: u32 = 2;
    /// Add this to a colour mode: a transparent colour does not tint the mix.
    #[constant]
    const COLOR_PREMULTIPLIED: u32 = 256;

    /// Emitted once whenever a run ends, for any reason, a kill included; [method get_finish_reason] tells which.
    /// For what [signal Tween.finished] does, use [signal completed].
    #[signal]
    fn finished();

    /// Emitted when the tween has played forward to its end, before [signal finished].
    #[signal]
    fn completed();

    /// Emitted after each loop but the last, with the number of loops played.
    #[signal]
    fn loop_finished(loop_count: i64);

    #[signal(internal)]
    fn waited(reason: i64);

    /// Creates a tween that is bound to a [Node], as by [method bind_node], or to none if that is `null`.
    #[func]
    fn create(node: Variant) -> Option<Gd<Self>> {
        let runtime = checked("create", runtime::current_or_new())?;
        let playback = Rc::new(Playback::new(runtime.clone()));
        checked("create", playback.schedule.bind(&node));
        runtime.enlist(&playback, Frame::Idle);
        let this = Gd::from_init_fn(|base| Self { playback: MainThread::new(playback.clone()), base });
        playback.attach(this.clone());
        Some(this)
    }

    /// Kills every tween.
    #[func]
    fn kill_all() {
        if let Some(runtime) = runtime::current() {
            runtime.announcing(|| runtime.kill_all());
        }
    }

    /// Ends the steps that move a `property` of `object`, or any of its properties if that is empty. A tween's other
    /// steps go on. The path must be the one that was tweened: `position` does not match `position:x`.
    #[func]
    fn kill_target(object: Variant, #[opt(default = "")] property: GString) {
        let Some(runtime) = runtime::current() else { return };
        for target in checked("kill_target", targets(&runtime, &object, &property)).unwrap_or_default() {
            // SAFETY: the target has the size that it states, and no pointers.
            runtime.announcing(|| unsafe { tween_manager_kill_target(runtime.manager, &target) });
        }
    }

    /// Whether an unfinished step moves a `property` of `object`, matched as by [method kill_target].
    #[func]
    fn is_animating(object: Variant, #[opt(default = "")] property: GString) -> bool {
        runtime::current().is_some_and(|runtime| {
            // SAFETY: the target has the size that it states, and no pointers.
            let is_animated =
                |target: &TweenTarget| unsafe { tween_manager_is_animating(runtime.manager, target) != 0 };
            checked("is_animating", targets(&runtime, &object, &property)).unwrap_or_default().iter().any(is_animated)
        })
    }

    /// Makes the tween pause with a [Node], wait while it is outside the tree, and end when it is freed.
    #[func(gd_self)]
    fn bind_node(this: Gd<Self>, node: Variant) -> Gd<Self> {
        Self::chain_on(this, "bind_node", |playback| {
            if node.is_nil() { Err("the node is null".into()) } else { playback.schedule.bind(&node) }
        })
    }

    /// Moves the tween in idle frames (`Tween.TWEEN_PROCESS_IDLE`, the default) or in physics frames
    /// (`Tween.TWEEN_PROCESS_PHYSICS`).
    #[func(gd_self)]
    fn set_process_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_process_mode", |playback| {
            let frame = match mode {
                0 => Frame::Physics,
                1 => Frame::Idle,
                _ => return Err(format!("{mode} is not a Tween.TWEEN_PROCESS_ constant")),
            };
            playback.runtime.enlist(playback, frame);
            playback.runtime.reschedule(playback);
            Ok(())
        })
    }

    /// Sets what a paused tree does to the tween: it follows its bound node (`Tween.TWEEN_PAUSE_BOUND`, the
    /// default), stops (`Tween.TWEEN_PAUSE_STOP`) or goes on (`Tween.TWEEN_PAUSE_PROCESS`).
    #[func(gd_self)]
    fn set_pause_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_pause_mode", |playback| {
            playback.schedule.pause_mode.set(match mode {
                0 => PauseMode::Bound,
                1 => PauseMode::Stop,
                2 => PauseMode::Process,
                _ => return Err(format!("{mode} is not a Tween.TWEEN_PAUSE_ constant")),
            });
            Ok(())
        })
    }

    /// Makes the tween run in real time, whatever [member Engine.time_scale] is.
    #[func(gd_self)]
    fn set_ignore_time_scale(this: Gd<Self>, #[opt(default = true)] ignore: bool) -> Gd<Self> {
        Self::chain_on(this, "set_ignore_time_scale", |playback| {
            playback.schedule.ignores_time_scale.set(ignore);
            playback.runtime.reschedule(playback);
            Ok(())
        })
    }

    /// Sets how fast the tween runs, at any time. 0 holds it and a negative speed plays it backward.
    #[func(gd_self)]
    fn set_speed_scale(this: Gd<Self>, speed: f64) -> Gd<Self> {
        Self::chain_on(this, "set_speed_scale", |playback| {
            in_range("the speed", speed, -TWEEN_MAX_TIME)?;
            if playback.edit(|draft| draft.speed = Some(speed)).is_err() {
                tween_set_speed(playback.id(), speed);
            }
            Ok(())
        })
    }

    /// Keeps the tween valid after it finishes, so that it can be reversed, restarted or sought. It is freed when
    /// it is killed, when its node is freed, or when it has finished and nothing refers to it.
    #[func(gd_self)]
    fn set_keep(this: Gd<Self>, #[opt(default = true)] keep: bool) -> Gd<Self> {
        Self::chain_on(this, "set_keep", |playback| {
            if playback.edit(|draft| draft.keep = keep).is_err() {
                tween_set_flags(playback.id(), TWEEN_FLAG_KEEP, keep.into());
            }
            Ok(())
        })
    }

    /// Makes each property step, as it begins, end older tweens' steps on the same property, so that there is no
    /// need to hold the last tween and kill it.
    #[func(gd_self)]
    fn set_replace(this: Gd<Self>, #[opt(default = true)] replace: bool) -> Gd<Self> {
        Self::draft(this, "set_replace", |draft| {
            draft.replace = replace;
            Ok(())
        })
    }

    /// Sets the transition, a `Tween.TRANS_` constant, of the steps added from now on. At first it is linear.
    #[func(gd_self)]
    fn set_trans(this: Gd<Self>, trans: i64) -> Gd<Self> {
        Self::draft(this, "set_trans", |draft| draft.ease.with_trans(trans).map(|ease| draft.ease = ease))
    }

    /// Sets the ease, a `Tween.EASE_` constant, of the steps added from now on. At first it is `EASE_IN_OUT`.
    #[func(gd_self)]
    fn set_ease(this: Gd<Self>, ease: i64) -> Gd<Self> {
        Self::draft(this, "set_ease", |draft| draft.ease.with_ease(ease).map(|ease| draft.ease = ease))
    }

    /// Plays the whole tween `loops` times, or forever if that is 0, with `gap` seconds between the loops. `mode`
    /// is [constant LOOP_CONTINUE], [constant LOOP_RESTART] or [constant LOOP_YOYO].
    #[func(gd_self)]
    fn set_loops(
        this: Gd<Self>,
        #[opt(default = 0)] loops: i64,
        #[opt(default = 0)] mode: i64,
        #[opt(default = 0.0)] gap: f64,
    ) -> Gd<Self> {
        Self::draft(this, "set_loops", |draft| {
            let loops = Loops { repeats: repeats(loops)?, gap: in_range("the gap", gap, 0.0)?, style: style(mode)? };
            if matches!(loops.style, TWEEN_REPEAT_YOYO_SAME_EASE | TWEEN_REPEAT_INCREMENTAL) {
                return Err("LOOP_YOYO_SAME_EASE and LOOP_INCREMENTAL are for a step's set_loops()".into());
            }
            draft.loops = Some(loops).filter(|loops| loops.repeats != 0);
            Ok(())
        })
    }

    /// Starts all the steps `spacing` seconds apart, in the order of a `STAGGER_` constant, instead of one after
    /// another. To stagger groups of steps, make each a subtween.
    #[func(gd_self)]
    fn set_stagger(this: Gd<Self>, spacing: f64, #[opt(default = 0)] order: i64) -> Gd<Self> {
        Self::draft(this, "set_stagger", |draft| {
            let known = crate::constant(order) & !TWEEN_STAGGER_TOTAL <= TWEEN_STAGGER_FROM_CENTER;
            let order = known.then_some(order as u32).ok_or_else(|| format!("{order} is not a STAGGER_ constant"))?;
            draft.set_stagger(in_range("the spacing", spacing, 0.0)?, order)
        })
    }

    /// Scales the steps, delays and labels so that one loop lasts `duration` seconds.
    #[func(gd_self)]
    fn set_duration(this: Gd<Self>, duration: f64) -> Gd<Self> {
        Self::draft(this, "set_duration", |draft| {
            draft.stretch = Some(in_range("the duration", duration, TWEEN_MAX_TIME.recip())?);
            Ok(())
        })
    }
}

impl LibTween {
    pub(super) fn playback(this: &Gd<Self>) -> Rc<Playback> {
        this.bind().playback.clone()
    }

    /// The body of a method that returns the tween.
    pub(super) fn chain_on(
        this: Gd<Self>,
        method: &str,
        body: impl FnOnce(&Rc<Playback>) -> Result<(), String>,
    ) -> Gd<Self> {
        checked(method, body(&Self::playback(&this)));
        this
    }

    /// The body of such a method that works only until the tween starts.
    pub(super) fn draft(this: Gd<Self>, method: &str, body: impl FnOnce(&mut Draft) -> Result<(), String>) -> Gd<Self> {
        Self::chain_on(this, method, |playback| playback.edit(body)?)
    }
}

/// The library's style of repeat for a `LOOP_` constant.
pub(super) fn style(mode: i64) -> Result<u32, String> {
    Ok(match crate::constant(mode) {
        LibTween::LOOP_CONTINUE => LOOP_CONTINUE,
        LibTween::LOOP_RESTART => TWEEN_REPEAT_RESTART,
        LibTween::LOOP_YOYO => TWEEN_REPEAT_YOYO,
        LibTween::LOOP_YOYO_SAME_EASE => TWEEN_REPEAT_YOYO_SAME_EASE,
        LibTween::LOOP_INCREMENTAL => TWEEN_REPEAT_INCREMENTAL,
        _ => return Err(format!("{mode} is not a LOOP_ constant")),
    })
}

/// What the library may know that property of that object as. One that is null or freed has none.
fn targets(runtime: &Runtime, object: &Variant, property: &GString) -> Result<Vec<TweenTarget>, String> {
    if object.is_nil() || is_freed(object) {
        return Ok(Vec::new());
    }
    let object = key_of(&some_object::<Object>(object).map_err(|why| format!("the object {why}"))?);
    if property.is_empty() {
        return Ok(vec![runtime.target(object, TWEEN_ANY_PROPERTY)]);
    }
    let known = runtime.properties.known(&property.into());
    Ok(known.iter().map(|property| runtime.target(object, property.key)).collect())
}
