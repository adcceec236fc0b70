//! libtween as a Godot 4 extension. It translates Godot's values, callables and frames for the `tween_*` functions,
//! which do the timing and interpolation.
//!
//! Any call into the library or into Godot may run a script that calls back in, so no `RefCell` or class instance
//! stays borrowed across one. Tweens live on Godot's main thread.

use godot::init::{ExtensionLibrary, InitStage, gdextension};

/// Prints a script's mistake in Godot's console.
macro_rules! report {
    ($($message:tt)*) => { godot::global::godot_error!("LibTween: {}", format_args!($($message)*)) };
}

/// Prints what may be a script's mistake, but has a meaning.
macro_rules! warn {
    ($($message:tt)*) => { godot::global::godot_warn!("LibTween: {}", format_args!($($message)*)) };
}

mod classes;
mod clips;
#[cfg(feature = "editor")]
mod editor;
mod host;
mod play;
mod values;

struct Extension;

// SAFETY: the extension keeps the `godot` crate's rules: it calls Godot only while Godot runs, and turns other threads
// away before they touch a tween.
#[gdextension(entry_symbol = libtween_init)]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            classes::register_enums();
            clips::loader::install();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            play::runtime::shut_down();
            clips::loader::uninstall();
        }
    }
}

/// For the `size` field of the library's structs.
const fn struct_size<T>() -> u32 {
    size_of::<T>() as u32
}

/// Text for the library, which ends it at a NUL as Godot does.
fn c_text(text: impl ToString) -> std::ffi::CString {
    std::ffi::CString::new(text.to_string().split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// One of our constants as a script passed it. A number out of range stays unknown to the library.
fn constant(number: i64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
