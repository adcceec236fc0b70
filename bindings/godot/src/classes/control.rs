//! LibTween: playing it and asking about it.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::enums::FinishReason;
use super::lib_tween::{LibTween, ensure_no_queue};
use crate::c_text;
use crate::play::pacer::is_all_waits;
use crate::play::playback::{ENDED, Playback};
use crate::play::{info, saves};
use crate::values::argument::{number, text};
use crate::values::kind::type_name;

#[godot_api(secondary)]
impl LibTween {
    /// Freezes the tween where it is. One that has not started waits, and takes more steps meanwhile.
    #[func(gd_self)]
    fn pause(this: Gd<Self>) {
        Self::with(&this, "pause", |playback| ensure_no_subtween(playback).map(|()| playback.pause()));
    }

    /// Lets a paused, stopped or held tween go on.
    #[func(gd_self)]
    fn play(this: Gd<Self>) {
        Self::control(&this, "play", |playback| {
            playback.play();
            Ok(())
        });
    }

    /// Pauses the tween at its start, leaving its properties as they are. It takes more steps then, and
    /// [method play] plays it afresh. A tween that has just finished can be stopped until its next frame.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Self::with(&this, "stop", |playback| {
            ensure_no_queue(playback)?;
            ensure_no_subtween(playback).map(|()| drive(playback, || playback.stop()))
        });
    }

    /// Puts the properties back as they were at the start, and plays the tween forward from there.
    #[func(gd_self)]
    fn restart(this: Gd<Self>) {
        Self::control(&this, "restart", |playback| {
            ensure_no_queue(playback).map(|()| playback.jump_and_play(|id| tween_restart(id)))
        });
    }

    /// Turns the tween round where it is. Back at its start it finishes with [constant REASON_REWOUND].
    #[func(gd_self)]
    fn reverse(this: Gd<Self>) {
        Self::control(&this, "reverse", |playback| {
            ensure_no_queue(playback)?;
            if playback.has_finished() {
                playback.play();
            }
            playback.jump(false, |id| tween_reverse(id));
            Ok(())
        });
    }

    /// Unpauses the tween and plays it towards its end from where it is, whichever way it was going.
    #[func(gd_self)]
    fn play_forward(this: Gd<Self>) {
        Self::control(&this, "play_forward", |playback| {
            let is_forward = root(playback).is_none_or(|root| root.reversed == 0 && root.speed >= 0.0);
            // A jump would give up the waits that are under way.
            if is_forward && playback.pacer().is_some() {
                playback.play();
            } else {
                playback.jump_and_play(|id| tween_play_forward(id));
            }
            Ok(())
        });
    }

    /// Unpauses the tween and plays it towards its start from where it is, whichever way it was going.
    #[func(gd_self)]
    fn play_backward(this: Gd<Self>) {
        Self::control(&this, "play_backward", |playback| {
            ensure_no_queue(playback).map(|()| playback.jump_and_play(|id| tween_play_backward(id)))
        });
    }

    /// Jumps to a `position`, which is a time in seconds across all loops or a label's name, and sets the properties
    /// at once. Callbacks on the way are called only if `fire` is true. A paused tween stays paused.
    #[func(gd_self)]
    fn seek(this: Gd<Self>, position: Variant, #[opt(default = false)] fire: bool) {
        Self::control(&this, "seek", |playback| {
            ensure_no_queue(playback)?;
            let time = match (number(&position), text(&position)) {
                (Some(time), _) => Some(time),
                (_, Some(label)) => label_time(playback.start(), &label),
                _ => return Err(format!("a position is a number or a String, not {}", type_name(&position))),
            };
            if info(playback.start()).is_some_and(|root| playback.pacer().is_some() && is_all_waits(&root)) {
                return Err("an endless loop of waits has no times to seek".into());
            }
            time.inspect(|&time| {
                playback.jump(false, |id| tween_seek(id, time, if fire { TWEEN_SEEK_FIRE } else { 0 }))
            });
            Ok(())
        });
    }

    /// Plays the tween to its end at once, calling the callbacks on the way except those that are
    /// [method LibTweener.set_skippable]. An endless tween ends with its current loop, and a queue plays its
    /// steps and goes on waiting.
    #[func(gd_self)]
    fn complete(this: Gd<Self>) {
        Self::with(&this, "complete", |playback| {
            ensure_no_subtween(playback).map(|()| drive(playback, || complete(playback)))
        });
    }

    /// Lets what loops forever complete, as a [enum StopMode] says: the tween itself, or an endless clip or subtween
    /// that it is playing. A queue completes when it is next empty.
    #[func(gd_self)]
    fn stop_looping(this: Gd<Self>, #[opt(default = 0)] mode: i64) {
        Self::control(&this, "stop_looping", |playback| {
            let is_found = stop_looping(playback, crate::constant(mode));
            if is_found { Ok(()) } else { Err("nothing that the tween is playing loops forever".into()) }
        });
    }

    /// Ends the tween where it is. It emits [signal finished], but not [signal completed].
    #[func(gd_self)]
    pub(super) fn kill(this: Gd<Self>) {
        Self::with(&this, "kill", |playback| {
            drive(playback, || playback.kill(TWEEN_REASON_KILLED));
            Ok(())
        });
    }

    /// Moves the tween by `delta` seconds, even if it is paused. Returns whether it has yet to finish.
    #[func(gd_self)]
    fn custom_step(this: Gd<Self>, delta: f64) -> bool {
        Self::with(&this, "custom_step", |playback| {
            ensure_no_subtween(playback)?;
            let (was_valid, delta) = (playback.is_valid(), delta.clamp(-TWEEN_MAX_TIME, TWEEN_MAX_TIME));
            if delta.is_nan() {
                return Err(format!("the delta cannot be {delta}"));
            }
            drive(playback, || playback.runtime.step_later(playback.clone(), delta))?;
            if was_valid {
                playback.put_off_expiry();
            }
            Ok(!playback.has_finished())
        })
    }

    /// How far the tween has got, as bytes for a save game that later releases load on any platform; none after a
    /// mistake. From a tween's callback, defer the call. After this the tween takes no more steps.
    #[func(gd_self)]
    fn save_playback(this: Gd<Self>) -> PackedByteArray {
        Self::control(&this, "save_playback", |playback| Ok(saves::save(playback).unwrap_or_default()))
    }

    /// Takes a tween that has not moved to where the saved one was, and sets its properties, with no callbacks. It must
    /// have been built by the same calls. Returns false after a mistake.
    #[func(gd_self)]
    fn load_playback(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        Self::control(&this, "load_playback", |playback| saves::load(playback, &bytes))
    }

    /// `await tween.wait()` resumes when the tween finishes for any reason, or at once if it has, and gives the
    /// [enum FinishReason].
    #[func(gd_self)]
    fn wait(this: Gd<Self>) -> Variant {
        Self::with(&this, "wait", |playback| {
            let signal = (!playback.has_finished()).then(|| playback.signals.end_of_run(&playback.runtime));
            Ok(signal.flatten().map_or_else(|| playback.reason().to_variant(), |signal| signal.to_variant()))
        })
    }

    /// Why the tween finished.
    #[func(gd_self)]
    fn get_finish_reason(this: Gd<Self>) -> FinishReason {
        Self::with(&this, "get_finish_reason", |playback| Ok(FinishReason(playback.reason())))
    }

    /// Whether the tween has yet to finish and is not paused.
    #[func(gd_self)]
    pub(super) fn is_running(this: Gd<Self>) -> bool {
        Self::with(&this, "is_running", |playback| Ok(playback.is_running()))
    }

    /// Whether the tween can still be played. That ends when it is killed or, without [method set_keep], once it has
    /// emitted [signal finished].
    #[func(gd_self)]
    fn is_valid(this: Gd<Self>) -> bool {
        Self::with(&this, "is_valid", |playback| Ok(playback.is_valid()))
    }

    /// Whether [method reverse] has turned the tween backward.
    #[func(gd_self)]
    fn is_reversed(this: Gd<Self>) -> bool {
        Self::with(&this, "is_reversed", |playback| Ok(root(playback).is_some_and(|root| root.reversed != 0)))
    }

    /// Where the tween is, or was when it ended, in the seconds that [method seek] takes.
    #[func(gd_self)]
    fn get_total_elapsed_time(this: Gd<Self>) -> f64 {
        Self::with(&this, "get_total_elapsed_time", |playback| Ok(playback.progress.time(info(playback.id()).as_ref())))
    }

    /// The loops yet to end, the current one included; -1 if the tween is endless.
    #[func(gd_self)]
    fn get_loops_left(this: Gd<Self>) -> i64 {
        Self::with(&this, "get_loops_left", |playback| {
            Ok(playback.progress.loops_left(info(playback.id()).as_ref(), playback.draft().repeats()))
        })
    }

    /// The length of one loop in seconds; 0 if the tween is not valid. After this it takes no more steps.
    #[func(gd_self)]
    fn get_duration(this: Gd<Self>) -> f64 {
        // A lone step is the root, and its own loops are all one loop of the tween.
        Self::length(&this, "get_duration", |root, has_loops| if has_loops { root.duration } else { root.total })
    }

    /// The length of all loops and gaps in seconds, or `INF`; 0 if the tween is not valid. After this it takes no
    /// more steps.
    #[func(gd_self)]
    fn get_total_duration(this: Gd<Self>) -> f64 {
        Self::length(&this, "get_total_duration", |root, _| root.total)
    }

    /// The time of a label within one loop, or `NAN` if there is none. After this the tween takes no more steps.
    #[func(gd_self)]
    fn get_label_time(this: Gd<Self>, name: GString) -> f64 {
        Self::with(&this, "get_label_time", |playback| Ok(label_time(playback.start(), &name))).unwrap_or(f64::NAN)
    }
}

impl LibTween {
    /// The body of a method that would silently do nothing to a tween that has ended.
    fn control<T: Default>(
        this: &Gd<Self>,
        method: &str,
        command: impl FnOnce(&Rc<Playback>) -> Result<T, String>,
    ) -> T {
        Self::with(this, method, |playback| {
            ensure_no_subtween(playback)?;
            drive(playback, || if playback.is_valid() { command(playback) } else { Err(ENDED.into()) })
        })
    }

    fn length(this: &Gd<Self>, method: &str, of: impl FnOnce(TweenInfo, bool) -> f64) -> f64 {
        Self::with(this, method, |playback| {
            playback.start();
            let time = root(playback).map(|root| of(root, playback.draft().loops.is_some()));
            Ok(time.map_or(0.0, |time| if time < TWEEN_MAX_TIME { time } else { f64::INFINITY }))
        })
    }
}

/// Makes a call that may end a run, or begin one.
pub(super) fn drive<T>(playback: &Playback, call: impl FnOnce() -> T) -> T {
    // Otherwise the last run's `finished`, if it is still to come in this frame, would be taken for the next's.
    playback.signals.announce_finish(&playback.runtime);
    playback.runtime.announcing(call)
}

pub(super) fn complete(playback: &Rc<Playback>) {
    if playback.is_valid() {
        playback.jump(true, |id| tween_complete(id));
    }
}

/// Returns whether it found an endless loop.
fn stop_looping(playback: &Rc<Playback>, mode: u32) -> bool {
    let id = playback.start();
    let is_endless = playback.is_queue() || info(id).is_some_and(|root| root.total.is_infinite());
    if is_endless {
        tween_stop_repeating(id, mode);
    }
    let apart = playback.pacer().map(|pacer| pacer.subtweens()).unwrap_or_default();
    apart.iter().filter(|subtween| stop_looping(subtween, mode)).count() > 0 || is_endless
}

fn ensure_no_subtween(playback: &Playback) -> Result<(), String> {
    let why = "a subtween is played by the tween that contains it, so control that one";
    if playback.nesting.parent().is_some() && !playback.has_ended() { Err(why.into()) } else { Ok(()) }
}

/// `None` unless the tween has started and is valid.
fn root(playback: &Playback) -> Option<TweenInfo> {
    info(playback.id()).filter(|_| playback.is_valid())
}

fn label_time(id: TweenId, name: &GString) -> Option<f64> {
    if info(id)?.kind != TWEEN_KIND_TIMELINE {
        report!("the tween has no label \"{name}\"");
        return None;
    }
    let mut time = 0.0;
    // SAFETY: the name is a C string and `time` has room, both for the whole call.
    (unsafe { tween_timeline_get_label(id, c_text(name).as_ptr(), &raw mut time) } == TWEEN_OK).then_some(time)
}
