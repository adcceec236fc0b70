//! A manager together with the memory that its tweens move.

use std::ffi::c_void;
use std::ptr::null_mut;

use tween::*;

use super::setting::Variant;

pub const GOAL: *const c_void = (&[1.0f32, 2.0, 3.0] as *const [f32; 3]).cast();

/// No benchmark plays for this long.
pub const LONG: f64 = 1e6;

pub extern "C" fn ignore(_: *const TweenEvent, _: *mut c_void) {}

extern "C" fn always_alive(_: u64, _: *mut c_void) -> u32 {
    1
}

pub struct Stage {
    pub manager: TweenManager,
    pub variant: Variant,
    objects: Vec<[f32; 4]>,
    used: usize,
}

impl Stage {
    pub fn new(variant: Variant, objects: usize) -> Self {
        let options = sized!(TweenManagerOptions { owner_alive: variant.owner_alive.then_some(always_alive as _) });
        // Filling with ones maps the pages now, and not during a timed call.
        Self { manager: c!(tween_manager_create(&options)), variant, objects: vec![[1.0; 4]; objects], used: 0 }
    }

    /// A vec3 that no tween has yet.
    pub fn new_target(&mut self) -> TweenTarget {
        assert!(self.used < self.objects.len(), "the stage has too few objects");
        let memory = self.objects.as_mut_ptr().wrapping_add(self.used).cast();
        self.used += 1;
        sized!(TweenTarget { kind: TWEEN_TARGET_MEMORY, count: 3, memory })
    }

    pub fn tween(&self, target: &TweenTarget, duration: f64, flags: u32) -> TweenId {
        c!(tween_to(self.manager, target, GOAL, duration, flags))
    }

    pub fn shake(&self, target: &TweenTarget) -> TweenId {
        c!(tween_shake(self.manager, target, GOAL, LONG, 10.0, 1, 0))
    }

    pub fn call(&self) -> TweenId {
        c!(tween_call(self.manager, Some(ignore), null_mut(), None, 0))
    }

    /// With additive tweens, every other one of a series is additive.
    pub fn flags_of(&self, index: usize) -> u32 {
        if self.variant.additive && index % 2 == 1 { TWEEN_FLAG_ADDITIVE } else { 0 }
    }

    pub fn update(&self, dt: f64) {
        c!(tween_manager_update(self.manager, dt));
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // The call that was timed may have destroyed it already.
        unchecked!(tween_manager_destroy(self.manager));
    }
}
