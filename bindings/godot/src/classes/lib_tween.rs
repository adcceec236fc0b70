//! LibTween: its creation, signals and options.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::checked;
use super::clock::LibTweenClock;
use super::enums::{repeats, style};
use crate::host::main_thread::{MainThread, ensure_main_thread};
use crate::play::draft::{Draft, Loops};
use crate::play::playback::Playback;
use crate::play::runtime::{self, Runtime};
use crate::play::schedule::{Frame, NodeKey, PauseMode};
use crate::values::argument::{self, in_range, is_freed};

/// A sequence of animation steps that can also be sought, reversed and awaited safely.
///
/// It is used like [Tween], and takes that class's `TRANS_`, `EASE_` and `TWEEN_` constants:
///
/// ```gdscript
/// var tween := LibTween.create(self).set_trans(Tween.TRANS_BACK)
/// tween.tween_property($Sprite, "position:x", 400.0, 0.5)
/// tween.parallel().tween_property($Sprite, "modulate:a", 0.0, 0.5)
/// await tween.completed
/// ```
///
/// A tween starts by itself in its next frame, or earlier if it is sought, reversed or measured. Add its steps
/// before then. Use it from the main thread only.
#[derive(GodotClass)]
#[class(base = RefCounted, no_init, tool)]
pub struct LibTween {
    playback: MainThread<Rc<Playback>>,
    base: Base<RefCounted>,
}

#[godot_api]
impl LibTween {
    /// Emitted once whenever a run ends, for any reason, a kill included; [method get_finish_reason] tells which.
    /// For what [signal Tween.finished] does, use [signal completed].
    #[signal]
    fn finished();

    /// Emitted when the tween has played forward to its end, before [signal finished], and never after a kill. It is
    /// the counterpart of [signal Tween.finished].
    #[signal]
    fn completed();

    /// Emitted after each loop but the last, with the number of loops played.
    #[signal]
    fn loop_finished(loop_count: i64);

    /// Emitted when a step, and those that were added in parallel with it, have ended. `idx` counts from 0.
    #[signal]
    fn step_finished(idx: i64);

    /// Emitted when a clip from [method tween_clip] reaches one of its signals, playing forward.
    #[signal]
    fn signaled(name: StringName);

    /// Emitted each time that a queue has played its last step. See [method create_queue].
    #[signal]
    fn emptied();

    #[signal(internal)]
    fn waited(reason: i64);

    /// Creates a tween that is bound to a [Node], as by [method bind_node], or to none if that is `null`.
    #[func]
    pub(super) fn create(node: Variant) -> Option<Gd<Self>> {
        Self::new("create", &node, false)
    }

    /// Creates a queue: a tween that takes steps at any time, plays them with no time lost between them, and waits
    /// when it has none. It cannot loop or be sought, reversed or stopped. It is bound as by [method create].
    #[func]
    fn create_queue(node: Variant) -> Option<Gd<Self>> {
        Self::new("create_queue", &node, true)
    }

    /// Makes the tween pause with a [Node], wait while it is outside the tree, and end when it is freed.
    #[func(gd_self)]
    fn bind_node(this: Gd<Self>, node: Variant) -> Gd<Self> {
        Self::chain_on(this, "bind_node", |playback| {
            let key = node_key(&playback.runtime, &node);
            playback.bind(key.clone().unwrap_or_else(|_| key_after_mistake(&node, playback.node())));
            key.map(drop)
        })
    }

    /// Moves the tween in idle frames (`Tween.TWEEN_PROCESS_IDLE`, the default) or in physics frames
    /// (`Tween.TWEEN_PROCESS_PHYSICS`).
    #[func(gd_self)]
    pub(super) fn set_process_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_process_mode", |playback| {
            let frame = match mode {
                0 => Frame::Physics,
                1 => Frame::Idle,
                _ => return Err(format!("{mode} is not a Tween.TWEEN_PROCESS_ constant")),
            };
            playback.runtime.schedule.change(&playback.slot, |terms| terms.frame = frame);
            playback.reschedule();
            if playback.is_draft() {
                playback.runtime.welcome(playback, frame);
            }
            Ok(())
        })
    }

    /// Sets what a paused tree does to the tween: it follows its bound node (`Tween.TWEEN_PAUSE_BOUND`, the
    /// default), stops (`Tween.TWEEN_PAUSE_STOP`) or goes on (`Tween.TWEEN_PAUSE_PROCESS`).
    #[func(gd_self)]
    fn set_pause_mode(this: Gd<Self>, mode: i64) -> Gd<Self> {
        Self::chain_on(this, "set_pause_mode", |playback| {
            let mode = match mode {
                0 => PauseMode::Bound,
                1 => PauseMode::Stop,
                2 => PauseMode::Process,
                _ => return Err(format!("{mode} is not a Tween.TWEEN_PAUSE_ constant")),
            };
            playback.runtime.schedule.change(&playback.slot, |terms| terms.pause_mode = mode);
            Ok(())
        })
    }

    /// Makes the tween run in real time, whatever [member Engine.time_scale] is.
    #[func(gd_self)]
    pub(super) fn set_ignore_time_scale(this: Gd<Self>, #[opt(default = true)] ignore: bool) -> Gd<Self> {
        Self::chain_on(this, "set_ignore_time_scale", |playback| {
            playback.timing.set_ignores_time_scale(ignore);
            playback.reschedule();
            Ok(())
        })
    }

    /// Puts the tween on a clock that it shares with others, at any time, or with `null` takes it off.
    #[func(gd_self)]
    pub(super) fn set_clock(this: Gd<Self>, clock: Option<Gd<LibTweenClock>>) -> Gd<Self> {
        Self::chain_on(this, "set_clock", |playback| {
            let _old = playback.timing.replace_clock(clock);
            playback.reschedule();
            Ok(())
        })
    }

    /// Names the tween, for [method get_name], for printing it and for error messages about it.
    #[func(gd_self)]
    pub(super) fn set_name(this: Gd<Self>, name: GString) -> Gd<Self> {
        Self::chain_on(this, "set_name", |playback| {
            playback.membership.set_name(name, playback.id());
            Ok(())
        })
    }

    /// The name given to [method set_name].
    #[func(gd_self)]
    fn get_name(this: Gd<Self>) -> GString {
        Self::with(&this, "get_name", |playback| Ok(playback.membership.name()))
    }

    /// Adds the tween to a named group until it ends, for [method get_group], [method kill_group] and the like. It may
    /// be in several.
    #[func(gd_self)]
    fn add_to_group(this: Gd<Self>, group: StringName) -> Gd<Self> {
        Self::chain_on(this, "add_to_group", |playback| {
            if !playback.has_ended() {
                playback.membership.join(playback, group.to_string().into());
            }
            Ok(())
        })
    }

    /// Sets how fast the tween runs, at any time. 0 holds it and a negative speed plays it backward.
    #[func(gd_self)]
    pub(super) fn set_speed_scale(this: Gd<Self>, speed: f64) -> Gd<Self> {
        Self::chain_on(this, "set_speed_scale", |playback| {
            in_range("the speed", speed, -TWEEN_MAX_TIME).map(|speed| playback.set_speed(speed))
        })
    }

    /// Keeps the tween valid after it finishes, so that it can be reversed, restarted or sought. It is freed when
    /// it is killed, when its node is freed, or when it has finished and nothing refers to it.
    #[func(gd_self)]
    pub(super) fn set_keep(this: Gd<Self>, #[opt(default = true)] keep: bool) -> Gd<Self> {
        Self::chain_on(this, "set_keep", |playback| {
            playback.set_kept(keep);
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

    /// Marks all the steps as movement, which [method set_reduced_motion] applies to.
    #[func(gd_self)]
    pub(super) fn set_movement(this: Gd<Self>, #[opt(default = true)] movement: bool) -> Gd<Self> {
        Self::draft(this, "set_movement", |draft| {
            draft.is_movement = movement;
            Ok(())
        })
    }

    /// Sets the transition, a `Tween.TRANS_` constant, of the steps added from now on. At first it is linear.
    #[func(gd_self)]
    fn set_trans(this: Gd<Self>, trans: i64) -> Gd<Self> {
        Self::next_steps(this, "set_trans", |draft| draft.ease.with_trans(trans).map(|ease| draft.ease = ease))
    }

    /// Sets the ease, a `Tween.EASE_` constant, of the steps added from now on. At first it is `EASE_IN_OUT`.
    #[func(gd_self)]
    fn set_ease(this: Gd<Self>, ease: i64) -> Gd<Self> {
        Self::next_steps(this, "set_ease", |draft| draft.ease.with_ease(ease).map(|ease| draft.ease = ease))
    }

    /// Plays the whole tween `loops` times, or forever if that is 0 or less, with `gap` seconds between the loops. `mode`
    /// is [constant LOOP_CONTINUE], [constant LOOP_RESTART] or [constant LOOP_YOYO].
    #[func(gd_self)]
    pub(super) fn set_loops(
        this: Gd<Self>,
        #[opt(default = 0)] loops: i64,
        #[opt(default = 0)] mode: i64,
        #[opt(default = 0.0)] gap: f64,
    ) -> Gd<Self> {
        Self::layout(this, "set_loops", |draft| {
            let loops = Loops { repeats: repeats(loops)?, gap: in_range("the gap", gap, 0.0)?, style: style(mode)? };
            if matches!(loops.style, TWEEN_REPEAT_YOYO_SAME_EASE | TWEEN_REPEAT_INCREMENTAL) {
                return Err("LOOP_YOYO_SAME_EASE and LOOP_INCREMENTAL are for a step's set_loops()".into());
            }
            draft.loops = Some(loops).filter(|loops| loops.repeats != 0);
            Ok(())
        })
    }

    /// Starts all the steps `spacing` seconds apart, in an [enum StaggerOrder], instead of one after
    /// another. To stagger groups of steps, make each a subtween.
    #[func(gd_self)]
    fn set_stagger(this: Gd<Self>, spacing: f64, #[opt(default = 0)] order: i64) -> Gd<Self> {
        Self::layout(this, "set_stagger", |draft| {
            let known = crate::constant(order) & !TWEEN_STAGGER_TOTAL <= TWEEN_STAGGER_FROM_CENTER;
            let order = known.then_some(order as u32).ok_or_else(|| format!("{order} is not a STAGGER_ constant"))?;
            draft.set_stagger(in_range("the spacing", spacing, 0.0)?, order)
        })
    }

    /// Scales the steps, delays and labels so that one loop lasts `duration` seconds.
    #[func(gd_self)]
    fn set_duration(this: Gd<Self>, duration: f64) -> Gd<Self> {
        Self::layout(this, "set_duration", |draft| {
            draft.stretch = Some(in_range("the duration", duration, TWEEN_MAX_TIME.recip())?);
            Ok(())
        })
    }
}

#[godot_api]
impl IRefCounted for LibTween {
    #[func(gd_self)]
    fn to_string(this: Gd<Self>) -> GString {
        let (id, playback) = (this.instance_id_unchecked(), Self::playback(&this));
        match playback.map(|playback| playback.membership.name()).ok().filter(|name| !name.is_empty()) {
            Some(name) => godot::global::godot_str!("{name}:<LibTween#{id}>"),
            None => godot::global::godot_str!("<LibTween#{id}>"),
        }
    }
}

impl LibTween {
    #[inline]
    fn new(method: &str, node: &Variant, is_queue: bool) -> Option<Gd<Self>> {
        let runtime = checked(method, runtime::current_or_new())?;
        let key = if node.is_nil() { Some(NodeKey::NONE) } else { checked(method, node_key(&runtime, node)) };
        let playback = Playback::new(runtime, key.unwrap_or_else(|| key_after_mistake(node, NodeKey::NONE)), is_queue);
        let this = Gd::from_init_fn(|base| Self { playback: MainThread::new(playback.clone()), base });
        playback.signals.attach(this.clone());
        Some(this)
    }

    #[inline]
    pub(super) fn playback(this: &Gd<Self>) -> Result<Rc<Playback>, String> {
        ensure_main_thread().map(|()| this.bind().playback.clone())
    }

    /// The body of a method. After a mistake it returns the default.
    #[inline]
    pub(super) fn with<T: Default>(
        this: &Gd<Self>,
        method: &str,
        body: impl FnOnce(&Rc<Playback>) -> Result<T, String>,
    ) -> T {
        checked(method, Self::playback(this).and_then(|playback| body(&playback))).unwrap_or_default()
    }

    /// The body of a method that returns the tween.
    pub(super) fn chain_on(
        this: Gd<Self>,
        method: &str,
        body: impl FnOnce(&Rc<Playback>) -> Result<(), String>,
    ) -> Gd<Self> {
        Self::with(&this, method, body);
        this
    }

    /// The body of such a method that works only until the tween starts.
    fn draft(this: Gd<Self>, method: &str, body: impl FnOnce(&mut Draft) -> Result<(), String>) -> Gd<Self> {
        Self::chain_on(this, method, |playback| playback.edit(body)?)
    }

    /// The body of such a method that lays out the whole tween.
    pub(super) fn layout(
        this: Gd<Self>,
        method: &str,
        body: impl FnOnce(&mut Draft) -> Result<(), String>,
    ) -> Gd<Self> {
        Self::chain_on(this, method, |playback| ensure_no_queue(playback).and_then(|()| playback.edit(body)?))
    }

    /// The body of such a method that is about the steps to come.
    pub(super) fn next_steps(
        this: Gd<Self>,
        method: &str,
        body: impl FnOnce(&mut Draft) -> Result<(), String>,
    ) -> Gd<Self> {
        Self::chain_on(this, method, |playback| playback.edit_next(body))
    }
}

#[inline]
pub(super) fn node_key(runtime: &Runtime, node: &Variant) -> Result<NodeKey, String> {
    let object = argument::object(node).map_err(|why| format!("the node {why}"))?;
    NodeKey::of(object, &runtime.schedule.nodes).ok_or_else(|| format!("the node is {node}, which is no Node"))
}

pub(super) fn ensure_no_queue(playback: &Playback) -> Result<(), String> {
    if playback.is_queue() { Err("a queue plays each step once, and has no timeline".into()) } else { Ok(()) }
}

/// A tween that is given a freed node ends with it.
fn key_after_mistake(node: &Variant, otherwise: NodeKey) -> NodeKey {
    if is_freed(node) { NodeKey::FREED } else { otherwise }
}
