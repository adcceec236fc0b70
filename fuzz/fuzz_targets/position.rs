//! Labels and children at any positions make a timeline that ends, or an error.
#![no_main]

mod quiet;

use tween::*;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| quiet::with_texts(bytes, |manager, texts| {
    let timeline = tween_timeline_create(manager);
    for pair in texts.windows(2) {
        let child = tween_mark(manager, 0);
        tween_set_delay(child, 1.0);
        // SAFETY: the strings are terminated.
        unsafe {
            tween_timeline_insert_at(timeline, child, pair[0].as_ptr());
            tween_timeline_add_label(timeline, pair[0].as_ptr(), pair[1].as_ptr());
        }
    }
    tween_complete(timeline);
    assert_eq!(tween_is_running(timeline), 0);
}));
