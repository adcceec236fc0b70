//! Godot's values, properties, callables and curves, in the library's terms.

pub mod argument;
pub mod blend;
pub mod callable;
pub mod easing;
pub mod inertia;
pub mod kind;
pub mod property;
pub mod track;
