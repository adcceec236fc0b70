//! Steps whose length is not known ahead: waits for a signal, and subtweens that have such a step or never end.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::builtin::RustCallable;
use godot::prelude::*;
use tween::tween_complete;

use super::frame;
use super::playback::Playback;

#[derive(Clone)]
pub enum Wait {
    Signal(Rc<SignalWait>),
    Subtween(Rc<Playback>),
}

impl Wait {
    pub fn begin(&self) {
        match self {
            Self::Signal(wait) => wait.begin(),
            Self::Subtween(tween) => {
                tween.stop();
                tween.play();
            }
        }
    }

    /// Lets time pass. Once the wait is over, returns the part of that time that it did not need.
    pub fn advance(&self, delta: f64) -> Option<f64> {
        match self {
            Self::Signal(wait) => wait.advance(delta).inspect(|_| wait.disconnect()),
            Self::Subtween(tween) if tween.has_finished() => Some(delta),
            Self::Subtween(tween) => Some(frame::advance(tween, delta)).filter(|_| tween.has_finished()),
        }
    }

    /// Ends it early. With `completes`, a subtween plays to its end first.
    pub fn abandon(&self, completes: bool) {
        match self {
            Self::Signal(wait) => wait.disconnect(),
            Self::Subtween(tween) if completes => tween.jump(true, |root| tween_complete(root)),
            Self::Subtween(tween) => tween.stop(),
        }
    }
}

pub struct SignalWait {
    signal: Signal,
    /// Its object if that is reference-counted, such as a SceneTreeTimer.
    _held: Option<Gd<Object>>,
    pub timeout: Cell<f64>,
    pub timed_out: Cell<bool>,
    pub elapsed: Cell<f64>,
    listener: RefCell<Option<(Callable, Listener)>>,
}

impl SignalWait {
    pub fn new(signal: Signal) -> Result<Rc<Self>, String> {
        let object = signal.object().ok_or("the signal has no object, or that has been freed")?;
        if !object.has_signal(&signal.name()) {
            return Err(format!("{object} has no signal \"{}\"", signal.name()));
        }
        let _held = object.instance_id().is_ref_counted().then_some(object);
        let (timed_out, elapsed, listener) = Default::default();
        Ok(Rc::new(Self { signal, _held, timeout: Cell::new(f64::INFINITY), timed_out, elapsed, listener }))
    }

    fn begin(&self) {
        self.disconnect();
        self.elapsed.set(0.0);
        self.timed_out.set(false);
        if self.signal.object().is_some() {
            let listener = Listener::default();
            let callable = Callable::from_custom(listener.clone());
            self.signal.connect(&callable);
            self.listener.replace(Some((callable, listener)));
        }
    }

    pub fn has_come(&self) -> bool {
        self.listener.borrow().as_ref().is_some_and(|(_, listener)| listener.0.load(Ordering::Relaxed))
    }

    fn advance(&self, delta: f64) -> Option<f64> {
        if self.has_come() {
            return Some(0.0);
        }
        if self.signal.object().is_none() {
            return Some(delta);
        }
        self.elapsed.update(|elapsed| elapsed + delta);
        // A sum of whole frames may fall short of the timeout by its rounding.
        self.timed_out.set(self.elapsed.get() >= self.timeout.get() * (1.0 - f64::from(f32::EPSILON)));
        self.timed_out.get().then(|| (self.elapsed.get() - self.timeout.get()).max(0.0))
    }

    fn disconnect(&self) {
        if let Some((callable, _)) = self.listener.take()
            && self.signal.object().is_some()
            && self.signal.is_connected(&callable)
        {
            self.signal.disconnect(&callable);
        }
    }
}

impl Drop for SignalWait {
    fn drop(&mut self) {
        self.disconnect();
    }
}

/// Notes that a signal has come, with any arguments and on any thread.
#[derive(Clone, Default)]
struct Listener(Arc<AtomicBool>);

impl RustCallable for Listener {
    fn invoke(&mut self, _arguments: &[&Variant]) -> Variant {
        self.0.store(true, Ordering::Relaxed);
        Variant::nil()
    }
}

impl PartialEq for Listener {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Hash for Listener {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl fmt::Display for Listener {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("LibTween.tween_await")
    }
}
