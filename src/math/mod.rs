//! Curves, values, paths, springs, noise and timing, as pure functions.

pub mod chord;
pub mod curve;
pub mod hash;
pub mod inertia;
pub mod oscillation;
pub mod path;
pub mod real;
pub mod spring;
pub mod timing;
pub mod track;
pub mod value;
pub mod wide;
