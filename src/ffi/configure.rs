use std::ffi::{c_char, c_void};

use super::arguments::{self, required};
use super::table::{ensure_same_manager, on_animation, status};
use crate::abi::*;
use crate::edit::{clock, configure};
use crate::host::OwnedUserData;

/// Sets the wait before the animation begins. TWEEN_ERROR_STARTED once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_delay(id: TweenId, delay: f64) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_delay(world, id, delay)))
}

/// Sets the number of extra iterations (or TWEEN_FOREVER), the `gap` between them and a TWEEN_REPEAT_ style, to which
/// TWEEN_REPEAT_AFRESH and TWEEN_REPEAT_BOTH_WAYS may be added.
/// TWEEN_ERROR_STARTED once its root has moved; TWEEN_ERROR_ENDLESS for an endless child or loop of no length.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_repeat(id: TweenId, repeats: i32, gap: f64, style: u32) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_repeat(world, id, repeats, gap, style)))
}

/// Sets how fast the animation's time runs, delay and gaps included. A root's speed may change at any time:
/// 0 holds it and a negative one plays it backward. A child's is positive, and fixed once its root has moved.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_speed(id: TweenId, speed: f64) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_speed(world, id, speed)))
}

/// Sets (`enabled` nonzero) or clears TWEEN_FLAG_ bits. KEEP and SKIPPABLE may change at any time; MOVEMENT, and
/// REPLACE, ADDITIVE and HOST_ADDS, which only tweens have, until the root first moves.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_flags(id: TweenId, flags: u32, enabled: u32) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_flags(world, id, flags, enabled != 0)))
}

/// Puts a root on a clock of its manager, at any time. Its children follow it, whatever clocks they had as roots.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_clock(id: TweenId, clock: TweenClock) -> TweenStatus {
    let own = ensure_same_manager(id, clock);
    status(on_animation(id, |world, id| own.and_then(|()| clock::set_clock(world, id, clock))))
}

/// Binds the animation to an owner, any number of the host's; 0 is none. See tween_manager_kill_owner().
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_owner(id: TweenId, owner: u64) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_owner(world, id, owner)))
}

/// Sets a number of the host's that the animation's events carry.
#[unsafe(no_mangle)]
pub extern "C" fn tween_set_tag(id: TweenId, tag: u64) -> TweenStatus {
    status(on_animation(id, |world, id| configure::set_tag(world, id, tag)))
}

/// Sets a UTF-8 name, which is copied, for debuggers and for log messages about the animation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_set_name(id: TweenId, name: *const c_char) -> TweenStatus {
    // SAFETY: the caller passes NULL or a terminated string.
    let name = unsafe { arguments::text("the name", name) };
    status(on_animation(id, |world, id| configure::set_name(world, id, name?)))
}

/// Runs `callback` for each of the TWEEN_EVENT_ bits in `events`, one at a time; 0 means COMPLETE.
/// Callbacks run in the order added. Takes over `user`, and releases it when the animation is freed.
#[unsafe(no_mangle)]
pub extern "C" fn tween_add_callback(
    id: TweenId,
    events: u32,
    callback: TweenCallback,
    user: *mut c_void,
    release: TweenRelease,
) -> TweenStatus {
    let mut user = OwnedUserData::new(user, release);
    status(on_animation(id, |world, id| {
        let callback = required("the callback", callback)?;
        configure::add_listener(world, id, events, Some((callback, &mut user)))
    }))
}

/// As tween_add_callback(), but the events are recorded for tween_manager_poll_events(),
/// each once, however often it has been asked for.
#[unsafe(no_mangle)]
pub extern "C" fn tween_add_polling(id: TweenId, events: u32) -> TweenStatus {
    status(on_animation(id, |world, id| configure::add_listener(world, id, events, None)))
}
