//! A tween's LibTween object, and the signals that it emits.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use super::runtime::Runtime;
use crate::classes::LibTween;

/// Making a StringName takes a lock and a lookup.
pub struct Names {
    pub call: StringName,
    pub completed: StringName,
    pub emptied: StringName,
    pub loop_finished: StringName,
    pub signaled: StringName,
    pub step_finished: StringName,
    finished: StringName,
    waited: StringName,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            call: "call".into(),
            completed: "completed".into(),
            emptied: "emptied".into(),
            loop_finished: "loop_finished".into(),
            signaled: "signaled".into(),
            step_finished: "step_finished".into(),
            finished: "finished".into(),
            waited: "_waited".into(),
        }
    }
}

#[derive(Default)]
pub struct Signals {
    /// It is kept alive until the tween ends, so that a script need not hold it.
    object: RefCell<Option<Gd<LibTween>>>,
    /// The object and the reason, from the end of a run until `finished` has been emitted.
    unannounced: Cell<Option<(Gd<LibTween>, u32)>>,
    awaited: Cell<bool>,
}

impl Signals {
    pub fn attach(&self, object: Gd<LibTween>) {
        self.object.replace(Some(object));
    }

    pub fn detach(&self) {
        drop(self.object.take());
    }

    pub fn object(&self) -> Option<Gd<LibTween>> {
        self.object.borrow().clone()
    }

    pub fn is_held_by_a_script(&self) -> bool {
        self.object.borrow().as_ref().is_some_and(|object| object.get_reference_count() > 1)
    }

    /// A signal that gives the reason when this run ends.
    pub fn end_of_run(&self, runtime: &Runtime) -> Option<Signal> {
        self.awaited.set(true);
        Some(Signal::from_object_signal(&self.object()?, &runtime.names.waited))
    }

    pub fn owe_finished(&self, reason: u32) {
        self.unannounced.set(self.object().map(|object| (object, reason)));
    }

    /// Emits `finished` if that is owed.
    pub fn announce_finish(&self, runtime: &Runtime) {
        let Some((mut object, reason)) = self.unannounced.take() else { return };
        // A handler may play it again, and a wait that begins then is for that run.
        if self.awaited.take() {
            emit(runtime, &mut object, &runtime.names.waited, vslice![reason]);
        }
        emit(runtime, &mut object, &runtime.names.finished, &[]);
    }

    pub fn emit(&self, runtime: &Runtime, signal: &StringName, arguments: &[Variant]) {
        if let Some(mut object) = self.object() {
            emit(runtime, &mut object, signal, arguments);
        }
    }
}

fn emit(runtime: &Runtime, object: &mut Gd<LibTween>, signal: &StringName, arguments: &[Variant]) {
    // As the scene tree is torn down, scripts must not be woken to find half of it gone.
    if !runtime.is_shut_down() {
        object.emit_signal(signal, arguments);
    }
}
