//! What the add-on needs of Godot itself: frames, threads, quick calls and the debugger.

pub mod driver;
pub mod main_thread;
pub mod monitors;
pub mod native;
