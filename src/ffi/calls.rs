//! Calling host functions. No lock is held in here, and the caller has kept the data from being released.

use std::io::Write;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::abi::*;
use crate::error::{Error, status_name};
use crate::host::{BatchSetter, Callback, EaseFunction, Hooks, OwnedUserData, PathFunction};
use crate::manager::Manager;
use crate::math::value::{Format, Packed, Value};
use crate::store::List;
use crate::target::{Binding, Setter};

// SAFETY: its raw pointers are the host's `user` values, which the library never looks behind, and those of a batch,
// which lead into that batch. The header tells hosts that their functions run on whichever thread calls the library.
unsafe impl Send for Manager {}

pub fn log_to_stderr(error: &Error) {
    if let Some(message) = error.message() {
        let status = status_name(error.status).trim_end_matches('\0');
        // There is nowhere left to report a failure of this.
        let _ = writeln!(std::io::stderr().lock(), "libtween: {status}: {message}");
    }
}

impl Drop for OwnedUserData {
    #[inline]
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: the host gave the two together, and this is their last use.
            unsafe { release(self.pointer) }
        }
    }
}

impl Hooks {
    /// For an error that has a message.
    pub fn log(self, error: &Error) {
        let Some(log) = self.log else { return log_to_stderr(error) };
        // SAFETY: the function is the host's own for this `user`, and the message is terminated and outlives the call.
        unsafe { log(error.status, error.terminated_message().as_ptr().cast(), self.user.pointer()) }
    }

    /// Leaves in the list the owners that are gone. It has room for as many again.
    pub fn keep_dead_owners(self, listed: &mut List<u64>) {
        let Some(owners_alive) = self.owners_alive else { return listed.retain(|&owner| !self.owner_lives(owner)) };
        let (count, mut dead) = (listed.len(), 0);
        listed.resize_with(count + count.div_ceil(8), || u64::from_ne_bytes([1; 8]));
        let (owners, answers) = listed.split_at_mut(count);
        let alive: &mut [u8] = cast_slice_mut(answers);
        // SAFETY: the function is the host's own for this `user`, and both arrays have at least `count` items.
        unsafe { owners_alive(owners.as_ptr(), alive.as_mut_ptr(), count as u32, self.user.pointer()) };
        for nth in (0..count).filter(|&nth| alive[nth] == 0) {
            owners[dead] = owners[nth];
            dead += 1;
        }
        listed.truncate(dead);
    }

    fn owner_lives(self, owner: u64) -> bool {
        // SAFETY: the function is the host's own for this `user`.
        self.owner_alive.is_none_or(|owner_alive| unsafe { owner_alive(owner, self.user.pointer()) != 0 })
    }
}

impl Callback {
    #[inline]
    pub fn call(self, event: &TweenEvent) {
        // SAFETY: the function is the host's own for this `user`, and the event outlives the call.
        unsafe { (self.function)(event, self.user.pointer()) }
    }
}

impl Binding {
    /// Returns the value, and the getter's answer.
    pub fn get(&self) -> (Value, i32) {
        let (mut given, count) = (Packed::default(), self.format.count() as u32);
        // SAFETY: the function is the host's own for this `user`, and `given` has room for any type and count.
        let answer = self.get.map_or(0, |get| unsafe {
            get(self.object, self.property, given.as_mut_ptr().cast(), count, self.user.pointer())
        });
        (Value::unpack(self.format, cast_slice(&given)), answer)
    }
}

impl Setter {
    /// `packed` starts with a value in the target's format.
    #[inline]
    pub fn call(&self, packed: &[u64]) -> TweenStatus {
        debug_assert!(size_of_val(packed) >= self.format.bytes());
        let (value, count) = (packed.as_ptr().cast(), self.format.count() as u32);
        // SAFETY: the function is the host's own for this `user`, and the value is in the target's format.
        self.set.map_or(TWEEN_OK, |set| unsafe { set(self.object, self.property, value, count, self.user) })
    }
}

impl BatchSetter {
    pub fn call(self, writes: &mut [TweenWrite]) -> TweenStatus {
        // SAFETY: the function is the host's own for this `user`, and the writes and their values outlive the call.
        self.function
            .map_or(TWEEN_OK, |set| unsafe { set(writes.as_mut_ptr(), writes.len() as u32, self.user.pointer()) })
    }
}

impl EaseFunction {
    pub fn call(self, progress: f64) -> f64 {
        // SAFETY: the function is the host's own for this `user`.
        Some(unsafe { (self.function)(progress, self.user.pointer()) })
            .filter(|eased| eased.is_finite())
            .unwrap_or(progress)
    }
}

impl PathFunction {
    /// `value` is the point on the library's own path.
    pub fn call(self, along: f64, ends: &[Value; 2], format: Format, value: &Value) -> Value {
        let ([start, end], mut placed, count) =
            (ends.map(|end| end.pack(format)), value.pack(format), format.count() as u32);
        // SAFETY: the function is the host's own for this `user`, and all three values are in the target's format.
        unsafe {
            (self.function)(
                along,
                start.as_ptr().cast(),
                end.as_ptr().cast(),
                placed.as_mut_ptr().cast(),
                count,
                self.user.pointer(),
            )
        };
        Value::unpack(format, cast_slice(&placed))
    }
}
