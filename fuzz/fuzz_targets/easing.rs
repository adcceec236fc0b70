//! Any text is an error, or a curve that is finite everywhere.
#![no_main]

mod quiet;

use tween::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quiet::with_texts(bytes, |manager, texts| {
    let value = std::cell::Cell::new(0.0);
    // SAFETY: the target outlives its tween, which the updates play to its end, and the string is terminated.
    unsafe { tween_set_ease_text(tween_to_floats(manager, value.as_ptr(), 1, &1.0, 1.0), texts[0].as_ptr()) };
    for dt in [0.0, 1e-9, 0.25, 0.25, 0.3, 0.199, 1.0] {
        assert_eq!(tween_manager_update(manager, dt), TWEEN_OK);
        assert!(value.get().is_finite());
    }
}));
