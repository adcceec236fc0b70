//! The constants and types of tween.h. Their doc comments are the header's.

mod constants;
mod types;

pub use constants::*;
pub use types::*;
