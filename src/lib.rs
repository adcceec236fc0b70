//! A tween and timeline engine behind a C ABI. `include/tween.h` is the only public surface;
//! docs/architecture.md is the map of what lies behind it.

mod abi;
mod capacity;
mod clip;
mod draft;
mod driver;
mod edit;
mod error;
mod eval;
mod ffi;
mod handle;
mod host;
mod inspect;
mod manager;
mod math;
mod motion;
mod persist;
mod play;
mod schedule;
mod store;
mod target;
mod tree;
mod world;

pub use abi::*;
pub use ffi::*;
