//! Calling host functions. No lock is held in here, and the caller has kept the data from being released.

use std::ffi::CString;
use std::io::Write;

use crate::abi::*;
use crate::batch::Outgoing;
use crate::engine::Route;
use crate::error::{Error, status_name};
use crate::host::{Functions, HostData};
use crate::value::{Format, Value};

// SAFETY: the header tells hosts that their functions run on whichever thread calls the library,
// and the library itself never looks behind `user`.
unsafe impl Send for HostData {}
// SAFETY: its pointers lead only into its own buffer.
unsafe impl Send for Outgoing {}

pub fn log_to_stderr(error: &Error) {
    if let Some(message) = &error.message {
        let status = status_name(error.status).trim_end_matches('\0');
        // There is nowhere left to report a failure of this.
        let _ = std::io::stderr().write_all(format!("libtween: {status}: {message}\n").as_bytes());
    }
}

impl HostData {
    pub fn release(self) {
        if let Some(release) = self.release {
            // SAFETY: the host gave the two together, and this is their last use.
            unsafe { release(self.user) }
        }
    }

    pub fn log(self, error: &Error) {
        let Functions::Hooks { log: Some(log), .. } = self.functions else { return log_to_stderr(error) };
        let message = CString::new(error.message.as_deref().unwrap_or("")).unwrap_or_default();
        // SAFETY: the function is the host's own for this `user`, and the message outlives the call.
        unsafe { log(error.status, message.as_ptr(), self.user) }
    }

    pub fn owner_lives(self, owner: u64) -> bool {
        let Functions::Hooks { owner_alive: Some(owner_alive), .. } = self.functions else { return true };
        // SAFETY: the function is the host's own for this `user`.
        unsafe { owner_alive(owner, self.user) != 0 }
    }

    #[inline(always)]
    pub fn call(self, event: &TweenEvent) {
        if let Functions::Callback(Some(callback)) = self.functions {
            // SAFETY: the function is the host's own for this `user`, and the event outlives the call.
            unsafe { callback(event, self.user) }
        }
    }

    /// Returns the getter's answer.
    pub fn get(self, route: &Route, value: &mut Value) -> i32 {
        let Functions::Access { get: Some(get), .. } = self.functions else { return 0 };
        let (mut given, count) = (Value::default(), route.format.count() as u32);
        // SAFETY: the function is the host's own for this `user`, and a Value has room for any type and count.
        let answer = unsafe { get(route.object, route.property, given.0.as_mut_ptr().cast(), count, self.user) };
        value.bytes_mut(route.format).copy_from_slice(given.bytes(route.format));
        answer
    }

    #[inline]
    pub fn set(self, route: &Route, value: &Value) -> TweenStatus {
        let Functions::Access { set: Some(set), .. } = self.functions else { return TWEEN_OK };
        // SAFETY: the function is the host's own for this `user`, and the value is in the target's format.
        unsafe { set(route.object, route.property, value.0.as_ptr().cast(), route.format.count() as u32, self.user) }
    }

    pub fn set_batch(self, writes: &mut [TweenWrite]) -> TweenStatus {
        let Functions::Access { set_batch: Some(set_batch), .. } = self.functions else { return TWEEN_OK };
        // SAFETY: the function is the host's own for this `user`, and the writes and their values outlive the call.
        unsafe { set_batch(writes.as_mut_ptr(), writes.len() as u32, self.user) }
    }

    pub fn ease(self, progress: f64) -> f64 {
        let Functions::Ease(Some(ease)) = self.functions else { return progress };
        // SAFETY: the function is the host's own for this `user`.
        Some(unsafe { ease(progress, self.user) }).filter(|eased| eased.is_finite()).unwrap_or(progress)
    }

    pub fn place(self, along: f64, [start, end]: &[Value; 2], format: Format, value: &mut Value) {
        let Functions::Path(Some(path)) = self.functions else { return };
        let (mut placed, count) = (*value, format.count() as u32);
        // SAFETY: the function is the host's own for this `user`, and all three values are in the target's format.
        unsafe {
            path(along, start.0.as_ptr().cast(), end.0.as_ptr().cast(), placed.0.as_mut_ptr().cast(), count, self.user)
        }
        value.bytes_mut(format).copy_from_slice(placed.bytes(format));
    }
}
