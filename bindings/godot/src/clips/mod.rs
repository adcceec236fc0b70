//! Clips: the parsed file, an instance's bindings, and loading and watching the files.

pub mod instance;
pub mod loader;
pub mod parsed;
pub mod settings;
