//! The JSON of `tween_manager_dump()`, read by an independent parser.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

use serde_json::{Value, json};
use tween::*;

fn dump(manager: TweenManager) -> Value {
    // SAFETY: the buffer has the room that the call is told of.
    let text = unsafe {
        let mut text = vec![1u8; tween_manager_dump(manager, null_mut(), 0) as usize + 1];
        assert_eq!(tween_manager_dump(manager, text.as_mut_ptr().cast(), text.len() as u32) as usize + 1, text.len());
        text
    };
    serde_json::from_str(CStr::from_bytes_with_nul(&text).unwrap().to_str().unwrap()).unwrap()
}

#[test]
fn names_stay_text_and_numbers_stay_exact() {
    let name = "\"}, \\ \n\t\u{1}\u{7f} </script> ü 🎬";
    let (text, mut position) = (CString::new(name).unwrap(), [1f32, 0.1]);
    // SAFETY: the strings are terminated, and the position outlives the manager.
    let manager = unsafe {
        let manager = tween_manager_create(null());
        let timeline = tween_timeline_create(manager);
        let tween = tween_to_floats(manager, position.as_mut_ptr(), 2, [3.0, 0.1].as_ptr(), 2.0);
        let statuses = [
            tween_set_name(timeline, text.as_ptr()),
            tween_set_owner(timeline, u64::MAX),
            tween_set_repeat(timeline, TWEEN_FOREVER, 0.0, TWEEN_REPEAT_RESTART),
            tween_timeline_insert(timeline, tween, 0.5),
            tween_timeline_add_label(timeline, c"a \"b\"".as_ptr(), null()),
        ];
        assert_eq!(statuses, [TWEEN_OK; 5]);
        manager
    };
    tween_manager_update(manager, 1.5);

    let state = dump(manager);
    let (root, tween) = (&state["roots"][0], &state["roots"][0]["children"][0]);
    assert_eq!(
        [&root["name"], &root["owner"], &root["total"]],
        [&json!(name), &json!("0xffffffffffffffff"), &json!(null)]
    );
    assert_eq!(root["labels"], json!({"a \"b\"": 2.5}));
    assert_eq!([&tween["from"], &tween["to"], &tween["value"]], [&json!([1, 0.1]), &json!([3, 0.1]), &json!([2, 0.1])]);
    assert_eq!(
        [&tween["start"], &tween["curve"], &tween["state"]],
        [&json!(0.5), &json!("Quad.InOut"), &json!("playing")]
    );
    assert_eq!(tween["target"]["memory"], json!(format!("{:#x}", position.as_ptr().addr())));
    assert_eq!((state["clocks"][0]["step"].as_f64(), state["last_update"]["writes"].as_u64()), (Some(1.5), Some(1)));

    tween_manager_kill_all(manager);
    assert_eq!(dump(manager)["roots"], json!([]));
    tween_manager_destroy(manager);
}
