use std::ffi::c_void;
use std::slice;

use super::arguments;
use super::table::{drive_animation, on_animation, status};
use crate::abi::*;
use crate::{driver, persist};

/// Saves how far a root has got and what it has learnt, as bytes for a save game that any later release loads on any
/// platform. Returns their length, or 0 on failure. They are stored only if they fit in `capacity`; `bytes` may be
/// NULL if that is 0. It changes nothing and reads no target. It fails for a queue, for a root that has finished
/// and was not kept, and during an update or a host function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_save_playback(root: TweenId, bytes: *mut c_void, capacity: u32) -> u32 {
    let length = on_animation(root, |world, root| {
        arguments::check_array("the output", bytes, capacity)?;
        let mut next = bytes.cast::<u8>();
        persist::save_playback(world, root, capacity, &mut |piece| {
            // SAFETY: the caller passes `capacity` bytes, and the pieces come only if together they fit in those.
            unsafe {
                next.copy_from_nonoverlapping(piece.as_ptr(), piece.len());
                next = next.add(piece.len());
            }
        })
    });
    length.unwrap_or(0)
}

/// Takes a root that has not moved to where the saved one was, and writes its values as a seek does. No event fires.
/// It must be an instance of the same clip, or be built by the same calls, and is paused if the saved one was. `length`
/// is what tween_save_playback() returned. Put your own world back first, so that additive tweens find their targets as
/// they left them. A refusal changes nothing: TWEEN_ERROR_DAMAGED for truncated or altered bytes, TWEEN_ERROR_MISMATCH
/// for those of a root with other kinds, types or times, TWEEN_ERROR_UNSUPPORTED for a later version's,
/// TWEEN_ERROR_STARTED if the root has moved, and TWEEN_BUSY during an update or a host function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_load_playback(root: TweenId, bytes: *const c_void, length: u32) -> TweenStatus {
    status(drive_animation(root, |driver, root| {
        arguments::check_array("the playback", bytes, length)?;
        // SAFETY: the caller passes `length` bytes, and leaves them as they are until this returns.
        let bytes = if length == 0 { &[] } else { unsafe { slice::from_raw_parts(bytes.cast(), length as usize) } };
        driver::playback::load(driver, root, bytes)
    }))
}
