//! What the two parsers' targets share.

use std::ffi::{CStr, CString, c_char, c_void};

use tween::*;

/// Whatever was typed, a message about it is one line of text.
extern "C" fn check_message(_: TweenStatus, message: *const c_char, _: *mut c_void) {
    // SAFETY: the library passes a terminated string.
    let message = unsafe { CStr::from_ptr(message) }.to_str().expect("a message is UTF-8");
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Runs `action` with a new manager, and the strings that zero bytes divide the input into.
pub fn with_texts(bytes: &[u8], action: impl FnOnce(TweenManager, &[CString])) {
    let texts: Vec<_> = bytes.split(|&byte| byte == 0).map(|text| CString::new(text).expect("it has no 0")).collect();
    let size = size_of::<TweenManagerOptions>() as u32;
    // SAFETY: the struct has the size that it states.
    let manager =
        unsafe { tween_manager_create(&TweenManagerOptions { size, log: Some(check_message), ..Default::default() }) };
    action(manager, &texts);
    assert_eq!(tween_manager_destroy(manager), TWEEN_OK);
}
