//! A tween's LibTween object, and the signals that it emits.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use super::runtime::Runtime;
use crate::classes::LibTween;

/// Making a StringName takes a lock and a lookup. A signal's is kept as the Variant that emitting it takes.
pub struct Names {
    pub call: StringName,
    pub completed: Variant,
    pub emptied: Variant,
    pub loop_finished: Variant,
    pub signaled: Variant,
    pub step_finished: Variant,
    finished: Variant,
    waited: Variant,
}

impl Default for Names {
    fn default() -> Self {
        let signal = |name: &str| StringName::from(name).to_variant();
        Self {
            call: "call".into(),
            completed: signal("completed"),
            emptied: signal("emptied"),
            loop_finished: signal("loop_finished"),
            signaled: signal("signaled"),
            step_finished: signal("step_finished"),
            finished: signal("finished"),
            waited: signal("_waited"),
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
        Some(Signal::from_object_signal(&self.object()?, &runtime.names.waited.to::<StringName>()))
    }

    pub fn owe_finished(&self, reason: u32) {
        self.unannounced.set(self.object().map(|object| (object, reason)));
    }

    /// Emits `finished` if that is owed.
    pub fn announce_finish(&self, runtime: &Runtime) {
        let Some((object, reason)) = self.unannounced.take() else { return };
        // A handler may play it again, and a wait that begins then is for that run.
        if self.awaited.take() {
            emit(runtime, &object, &runtime.names.waited, Some(&reason.to_variant()));
        }
        emit(runtime, &object, &runtime.names.finished, None);
    }

    pub fn emit(&self, runtime: &Runtime, signal: &Variant, argument: Option<&Variant>) {
        self.object().inspect(|object| emit(runtime, object, signal, argument));
    }
}

fn emit(runtime: &Runtime, object: &Gd<LibTween>, signal: &Variant, argument: Option<&Variant>) {
    // As the scene tree is torn down, scripts must not be woken to find half of it gone.
    if !runtime.is_shut_down() {
        runtime.emitter.emit(object, signal, argument);
    }
}
