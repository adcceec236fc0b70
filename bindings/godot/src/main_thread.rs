//! Keeps scripts on other threads away from state that has no locks.

use std::mem::ManuallyDrop;
use std::ops::Deref;

use godot::init::is_main_thread;

pub const WRONG_THREAD: &str = "tweens work on the main thread only";

/// The contents of an object that a script could hand to a thread.
pub struct MainThread<T>(ManuallyDrop<T>);

impl<T> MainThread<T> {
    pub fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }
}

impl<T> Deref for MainThread<T> {
    type Target = T;

    /// The `godot` crate turns the panic into an error in the console, and the script's call fails.
    fn deref(&self) -> &T {
        assert!(is_main_thread(), "LibTween: {WRONG_THREAD}");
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
