//! The two classes that scripts see. Their doc comments are the class reference in Godot's editor.
//!
//! Methods that may run a script take `this`, whose reference keeps the object alive if that script drops its own.

mod control;
mod lib_tween;
mod lib_tweener;
mod step_signal;
mod steps;

pub use lib_tween::LibTween;
use tween::TWEEN_FOREVER;

/// Reports a mistake in a call of `method`.
fn checked<T>(method: &str, result: Result<T, String>) -> Option<T> {
    result.map_err(|why| report!("{method}(): {why}")).ok()
}

/// The library's extra iterations for Godot's number of loops, where 0 is forever.
fn repeats(loops: i64) -> Result<i32, String> {
    match i32::try_from(loops) {
        Ok(0) => Ok(TWEEN_FOREVER),
        Ok(loops @ 1..) => Ok(loops - 1),
        _ => Err(format!("{loops} is not a number of loops")),
    }
}

/// Refuses a time or a factor that the library would only see when the tween starts, far from the line at fault.
fn in_range(what: &str, value: f64, least: f64) -> Result<f64, String> {
    let valid = (least..=tween::TWEEN_MAX_TIME).contains(&value);
    if valid { Ok(value) } else { Err(format!("{what} cannot be {value}")) }
}
