//! The C boundary: every export, and the checks on what crosses it. Doc comments on exports are the header's.
//!
//! The exports' common safety contract is in the header's opening: a pointer is NULL or valid for what its
//! function says, and host functions do not unwind.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod arguments;
mod calls;
pub(crate) mod playhead;
mod table;

// The header lists the exports in this order; the blank lines keep rustfmt from sorting it.
mod manager;

mod create;
mod curve;
mod inertia;
mod track;

mod configure;
mod shape;
mod timeline;

mod control;
mod query;

mod inspect;

mod clip;

mod clock;
mod playback;
mod snapshot;

pub use table::validate;
pub use {clip::*, clock::*, configure::*, control::*, create::*, curve::*, inertia::*, inspect::*, manager::*};
pub use {playback::*, query::*, shape::*, snapshot::*, timeline::*, track::*};
