//! LibTweener's `finished`. Few steps are ever awaited, so the library is asked for a step's events only when a script
//! reads that property.

use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::lib_tweener::LibTweener;
use crate::callable::share;
use crate::playback::info;
use crate::runtime;

const SIGNAL: &str = "_ended";

pub fn request(tweener: &Gd<LibTweener>) -> Signal {
    let step = LibTweener::step(tweener);
    step.signal_owed.set(true);
    if info(step.id()).is_none() {
        emit_later(tweener.clone());
    } else if !step.listened_to.replace(true) {
        let tweener = Rc::new(tweener.clone());
        step.set(move |step| {
            let (events, user) = (TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED, share(tweener.clone()));
            tween_add_callback(step.id(), events, Some(on_event), user, Some(on_release))
        });
    }
    Signal::from_object_signal(tweener, SIGNAL)
}

/// Once the game quits there is no runtime, and no script is woken.
fn emit_later(mut tweener: Gd<LibTweener>) {
    if let Some(runtime) = runtime::current() {
        runtime.announce_later(move || {
            if runtime::current().is_some() {
                tweener.emit_signal(SIGNAL, &[]);
            }
        });
    }
}

unsafe extern "C" fn on_event(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: `user` is the tweener that `request` shared, not released while this runs; the event is lent.
    let (tweener, event) = unsafe { (&*user.cast::<Gd<LibTweener>>(), &*event) };
    let step = LibTweener::step(tweener);
    // A step that is created again kills what it was before.
    if event.id == step.id() && (step.signal_owed.take() || event.kind == TWEEN_EVENT_COMPLETE) {
        emit_later(tweener.clone());
    }
}

/// A kept tween that has finished has no more events when it is freed.
unsafe extern "C" fn on_release(user: *mut c_void) {
    // SAFETY: `user` is the tweener that `request` shared, and the library releases it once.
    let tweener = unsafe { Rc::from_raw(user.cast::<Gd<LibTweener>>()) };
    let step = LibTweener::step(&tweener);
    if info(step.id()).is_none() && step.signal_owed.take() {
        emit_later(Gd::clone(&tweener));
    }
}
