//! LibTween: playing it and asking about it.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::checked;
use super::lib_tween::LibTween;
use crate::c_text;
use crate::playback::{ENDED, Playback, info};
use crate::value::{number, text, type_name};

#[godot_api(secondary)]
impl LibTween {
    /// Freezes the tween where it is. One that has not started waits, and takes more steps meanwhile.
    #[func(gd_self)]
    fn pause(this: Gd<Self>) {
        let playback = Self::playback(&this);
        if playback.edit(|draft| draft.paused = true).is_err() {
            tween_pause(playback.id());
        }
    }

    /// Lets a paused, stopped or held tween go on.
    #[func(gd_self)]
    fn play(this: Gd<Self>) {
        if Self::playback(&this).edit(|draft| draft.paused = false).is_err() {
            Self::control(&this, "play", |id| Ok(tween_resume(id)));
        }
    }

    /// Pauses the tween at its start, leaving its properties as they are. [method play] then goes on from there.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) {
        Self::drive(&this, |playback| {
            if playback.edit(|draft| draft.paused = true).is_err() && tween_invalidate(playback.id()) == TWEEN_OK {
                tween_restart(playback.id());
                tween_pause(playback.id());
            }
        });
    }

    /// Puts the properties back as they were at the start, and plays the tween forward from there.
    #[func(gd_self)]
    fn restart(this: Gd<Self>) {
        Self::control(&this, "restart", |id| Ok(tween_restart(id)));
    }

    /// Turns the tween round where it is. Back at its start it finishes with [constant REASON_REWOUND].
    #[func(gd_self)]
    fn reverse(this: Gd<Self>) {
        Self::control(&this, "reverse", |id| Ok(tween_reverse(id)));
    }

    /// Jumps to a `position`, which is a time in seconds across all loops or a label's name, and sets the properties
    /// at once. Callbacks on the way are called only if `fire` is true. A paused tween stays paused.
    #[func(gd_self)]
    fn seek(this: Gd<Self>, position: Variant, #[opt(default = false)] fire: bool) {
        Self::control(&this, "seek", |id| {
            let time = match (number(&position), text(&position)) {
                (Some(time), _) => Some(time),
                (_, Some(label)) => label_time(id, &label),
                _ => return Err(format!("a position is a number or a String, not {}", type_name(&position))),
            };
            Ok(time.map_or(TWEEN_OK, |time| tween_seek(id, time, if fire { TWEEN_SEEK_FIRE } else { 0 })))
        });
    }

    /// Plays the tween to its end at once, calling the callbacks on the way except those that are
    /// [method LibTweener.set_skippable]. An endless tween ends with its current loop.
    #[func(gd_self)]
    fn complete(this: Gd<Self>) {
        Self::drive(&this, |playback| tween_complete(playback.start()));
    }

    /// Ends the tween where it is. It emits [signal finished], but not [signal completed].
    #[func(gd_self)]
    fn kill(this: Gd<Self>) {
        Self::drive(&this, |playback| playback.kill(TWEEN_REASON_KILLED));
    }

    /// Moves the tween by `delta` seconds, even if it is paused. Returns whether it has yet to finish.
    #[func(gd_self)]
    fn custom_step(this: Gd<Self>, delta: f64) -> bool {
        Self::drive(&this, |playback| playback.runtime.step_later(playback.clone(), delta));
        Self::playback(&this).reason() == TWEEN_REASON_NONE
    }

    /// `await tween.wait()` resumes when the tween finishes for any reason, or at once if it has, and gives the
    /// `REASON_` constant.
    #[func]
    fn wait(&self) -> Variant {
        self.playback.wait()
    }

    /// Why the tween finished, as a `REASON_` constant.
    #[func]
    fn get_finish_reason(&self) -> i64 {
        self.playback.reason().into()
    }

    /// Whether the tween has yet to finish and is not paused.
    #[func]
    fn is_running(&self) -> bool {
        let is_playing = |info: TweenInfo| matches!(info.state, TWEEN_STATE_WAITING | TWEEN_STATE_PLAYING);
        self.playback.is_ready_to_start() || info(self.playback.id()).is_some_and(is_playing)
    }

    /// Whether the tween can still be played: it has not been killed, nor finished without [method set_keep].
    #[func]
    fn is_valid(&self) -> bool {
        self.playback.is_valid()
    }

    /// Whether [method reverse] has turned the tween backward.
    #[func]
    fn is_reversed(&self) -> bool {
        info(self.playback.id()).is_some_and(|info| info.reversed != 0)
    }

    /// Where the tween is, in the seconds that [method seek] takes. 0 if it is not valid.
    #[func]
    fn get_total_elapsed_time(&self) -> f64 {
        info(self.playback.id()).map_or(0.0, |info| info.time)
    }

    /// The loops yet to end, the current one included; -1 if the tween is endless.
    #[func]
    fn get_loops_left(&self) -> i64 {
        let draft = self.playback.edit(|draft| (draft.loops.map_or(0, |loops| loops.repeats), 0)).ok();
        let running = || info(self.playback.id()).filter(|info| info.state != TWEEN_STATE_FINISHED);
        // A lone step is the root, and its own loops are all one loop of the tween.
        let loops =
            |info: TweenInfo| if info.kind == TWEEN_KIND_TWEEN { (0, 0) } else { (info.repeats, info.iteration) };
        match draft.or_else(|| running().map(loops)) {
            None => 0,
            Some((TWEEN_FOREVER, _)) => -1,
            Some((repeats, iteration)) => i64::from(repeats) + 1 - i64::from(iteration),
        }
    }

    /// The length of one loop in seconds; 0 if the tween is not valid. After this it takes no more steps.
    #[func(gd_self)]
    fn get_duration(this: Gd<Self>) -> f64 {
        let playback = Self::playback(&this);
        // A lone step is the root, and its own loops are all one loop of the tween.
        info(playback.start())
            .map_or(0.0, |info| if info.kind == TWEEN_KIND_TWEEN { info.total } else { info.duration })
    }

    /// The length of all loops and gaps in seconds, or `INF`; 0 if the tween is not valid. After this it takes no
    /// more steps.
    #[func(gd_self)]
    fn get_total_duration(this: Gd<Self>) -> f64 {
        info(Self::playback(&this).start()).map_or(0.0, |info| info.total)
    }

    /// The time of a label within one loop, or `NAN` if there is none. After this the tween takes no more steps.
    #[func(gd_self)]
    fn get_label_time(this: Gd<Self>, name: GString) -> f64 {
        label_time(Self::playback(&this).start(), &name).unwrap_or(f64::NAN)
    }
}

impl LibTween {
    /// The body of a method that may end a run, or begin one.
    fn drive<T>(this: &Gd<Self>, body: impl FnOnce(&Rc<Playback>) -> T) -> T {
        let playback = Self::playback(this);
        // Otherwise the last run's `finished`, if it is still to come in this frame, would be taken for the next's.
        playback.announce_finish();
        playback.runtime.announcing(|| body(&playback))
    }

    /// The body of a method that would silently do nothing to a tween that has ended.
    fn control(this: &Gd<Self>, method: &str, command: impl FnOnce(TweenId) -> Result<TweenStatus, String>) {
        Self::drive(this, |playback| {
            let id = playback.start();
            checked(method, if info(id).is_some() { command(id) } else { Err(ENDED.into()) });
        });
    }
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
