//! The classes that scripts see. Their doc comments are the class reference in Godot's editor.
//!
//! Methods take `this`, whose reference keeps the object alive if a script that they run drops its own, and which can
//! be left unborrowed on the wrong thread.

mod clip;
mod clock;
mod control;
mod dynamics;
mod enums;
mod lib_tween;
mod lib_tweener;
mod player;
mod spare_tweeners;
mod statics;
mod steps;

pub use clip::LibTweenClip;
pub use clock::LibTweenClock;
pub use enums::register as register_enums;
pub use lib_tween::LibTween;
pub use spare_tweeners::SpareTweeners;

/// Reports a mistake in a call of `method`.
#[inline]
fn checked<T>(method: &str, result: Result<T, String>) -> Option<T> {
    #[cold]
    fn report(method: &str, why: String) {
        report!("{method}(): {why}");
    }
    result.map_err(|why| report(method, why)).ok()
}
