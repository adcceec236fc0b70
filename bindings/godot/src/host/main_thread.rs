//! Keeps scripts on other threads away from state that has no locks.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ops::Deref;

thread_local! {
    /// Asking the `godot` crate takes as long as some whole calls.
    static IS_MAIN: Cell<bool> = const { Cell::new(false) };
}

fn is_main_thread() -> bool {
    IS_MAIN.get() || {
        IS_MAIN.set(godot::init::is_main_thread());
        IS_MAIN.get()
    }
}

/// Comes before `bind()`, whose count of borrows has no lock either.
#[inline]
pub fn ensure_main_thread() -> Result<(), String> {
    if is_main_thread() { Ok(()) } else { Err("tweens work on the main thread only; use call_deferred()".into()) }
}

/// The contents of an object whose last reference a script could drop on a thread.
pub struct MainThread<T>(ManuallyDrop<T>);

impl<T> MainThread<T> {
    pub fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }
}

impl<T> Deref for MainThread<T> {
    type Target = T;

    fn deref(&self) -> &T {
        assert!(is_main_thread(), "every method checks the thread first");
        &self.0
    }
}

impl<T> Drop for MainThread<T> {
    /// On another thread it leaks, which is better than a race.
    fn drop(&mut self) {
        if is_main_thread() {
            // SAFETY: nothing uses the value after this.
            unsafe { ManuallyDrop::drop(&mut self.0) };
        }
    }
}
