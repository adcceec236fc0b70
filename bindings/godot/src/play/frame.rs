//! What a frame, or a custom step, does to one tween that its clock does not.

use std::rc::Rc;

use tween::*;

use super::playback::Playback;
use super::schedule::{PauseMode, Terms, Verdict};
use super::subtweens;
use crate::host::driver::Deltas;

/// For a tween that is watched or has a new verdict. Returns whether it needs `play`, for want of a clock.
pub fn begin(tween: &Rc<Playback>, has_new_verdict: bool, deltas: Deltas) -> bool {
    let Some(Terms { verdict, frame, .. }) = tween.terms() else { return false };
    if verdict == Verdict::NodeFreed || tween.is_abandoned() {
        tween.kill(TWEEN_REASON_OWNER_GONE);
        return false;
    }
    if has_new_verdict {
        tween.reschedule();
    }
    if verdict == Verdict::Moves && tween.timing.share_of(frame, deltas).is_some() {
        tween.start();
    }
    let is_paced = tween.pacer().is_some();
    if tween.is_draft() || is_paced || tween.is_queue() || tween.has_finished() {
        tween.watch();
    }
    is_paced && verdict == Verdict::Moves
}

/// Moves a tween by a frame without a clock.
pub fn play(tween: &Rc<Playback>, deltas: Deltas) {
    if let Some(delta) = tween.terms().and_then(|terms| tween.timing.share_of(terms.frame, deltas)) {
        advance(tween, delta);
    }
}

/// Moves a tween even if it is paused, though not while its node is out of the tree.
pub fn custom_step(tween: &Rc<Playback>, delta: f64) {
    let Some(terms) = tween.terms() else { return };
    match tween.runtime.schedule.judge(&Terms { pause_mode: PauseMode::Process, ..terms }, false) {
        Verdict::NodeFreed => tween.kill(TWEEN_REASON_OWNER_GONE),
        Verdict::Moves if tween.is_valid() => {
            let was_paused = !tween.is_running() && !tween.has_finished();
            tween.play();
            advance(tween, delta);
            if was_paused {
                tween.pause();
            }
        }
        _ => {}
    }
}

/// If the tween has a pacer and finishes, returns the part of `delta` that was left.
pub fn advance(tween: &Rc<Playback>, delta: f64) -> f64 {
    let root = tween.start();
    let Some(pacer) = tween.pacer() else {
        tween_set_clock(root, TWEEN_CLOCK_NONE);
        tween_advance(root, delta);
        tween.reschedule();
        return 0.0;
    };
    pacer.advance(root, delta, || subtweens::find_skips(tween), || tween.timing.is_paused()).unwrap_or_else(|why| {
        report!("{why}");
        tween.kill(TWEEN_REASON_KILLED);
        0.0
    })
}
