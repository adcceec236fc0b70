//! A tween and timeline engine behind a C ABI. `include/tween.h` is the only public surface;
//! docs/architecture.md is the map of what lies behind it.

mod abi;
mod animation;
mod batch;
mod curve;
mod driver;
mod engine;
mod error;
mod ffi;
mod handle;
mod hash;
mod host;
mod index;
mod memory;
mod path;
mod position;
mod queue;
mod spring;
mod store;
mod target;
mod timeline;
mod timing;
mod value;
mod wobble;

pub use abi::*;
pub use ffi::*;
