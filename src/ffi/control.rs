use std::ffi::c_void;

use super::arguments;
use super::table::{drive_animation, on_animation, status};
use crate::abi::*;
use crate::driver::{stacks, targets};
use crate::edit::{as_tween, control, shape};
use crate::error::{mask, signed};
use crate::math::timing::Direction;
use crate::math::value::Numbers;
use crate::play::command::Command;
use crate::play::reading;

/// Freezes a root until tween_resume(). TWEEN_ERROR_NOT_ROOT for a timeline's child.
#[unsafe(no_mangle)]
pub extern "C" fn tween_pause(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::set_paused(world, id, true)))
}

/// Lets a paused or held root go on from the next update. TWEEN_ERROR_NOT_ROOT for a timeline's child.
#[unsafe(no_mangle)]
pub extern "C" fn tween_resume(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::set_paused(world, id, false)))
}

/// Flips a root's direction from where it is; a finished, kept root starts at once. At its start it finishes
/// with TWEEN_REASON_REWOUND; the delay is not played backward. TWEEN_ERROR_NOT_ROOT for a timeline's child.
#[unsafe(no_mangle)]
pub extern "C" fn tween_reverse(id: TweenId) -> TweenStatus {
    status(on_animation(id, control::reverse))
}

/// Rewinds a root silently, writes its values at once, unpauses it and plays it forward, delay included.
/// The children that were replaced while it was kept play again. TWEEN_ERROR_NOT_ROOT for a timeline's child.
/// From a callback of its manager, the playhead moves when that callback returns.
#[unsafe(no_mangle)]
pub extern "C" fn tween_restart(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::command(world, id, Command::Restart)))
}

/// Moves a root to `time`, counted from the end of its delay and across repeats, clamped, and writes its values
/// at once. Events and calls, even those at `time` itself, are skipped unless `flags` has TWEEN_SEEK_FIRE.
/// Paused stays paused. A root sought to its end completes on the next update.
/// TWEEN_ERROR_NOT_ROOT for a timeline's child.
/// From a callback of its manager, the playhead moves when that callback returns.
#[unsafe(no_mangle)]
pub extern "C" fn tween_seek(id: TweenId, time: f64, flags: u32) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let fires = mask("TWEEN_SEEK_", flags, TWEEN_SEEK_FIRE)? != 0;
        control::command(world, id, Command::Seek { time: signed("the time", time)?, fires })
    }))
}

/// Plays a root forward to its end at once, firing every event on the way except those of SKIPPABLE animations.
/// An endless root ends with its current iteration. TWEEN_ERROR_NOT_ROOT for a timeline's child.
/// From a callback of its manager, the playhead moves when that callback returns.
#[unsafe(no_mangle)]
pub extern "C" fn tween_complete(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::command(world, id, Command::Complete)))
}

/// An update by `dt` for one root on TWEEN_CLOCK_NONE. TWEEN_ERROR_UNSUPPORTED for a root on any other clock, and
/// TWEEN_ERROR_NOT_ROOT for a timeline's child.
/// From a callback of its manager, the playhead moves when that callback returns.
#[unsafe(no_mangle)]
pub extern "C" fn tween_advance(id: TweenId, dt: f64) -> TweenStatus {
    status(on_animation(id, |world, id| control::command(world, id, Command::Advance(signed("dt", dt)?))))
}

/// Unpauses a root and has it play forward from where it is, whichever way it was going, with its replaced children
/// revived. Nothing happens if it has finished at its end. TWEEN_ERROR_NOT_ROOT for a timeline's child.
#[unsafe(no_mangle)]
pub extern "C" fn tween_play_forward(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::play(world, id, Direction::Forward)))
}

/// Unpauses a root and has it play backward from where it is, whichever way it was going, with its replaced children
/// revived. Nothing happens if it has finished at its start. TWEEN_ERROR_NOT_ROOT for a timeline's child.
#[unsafe(no_mangle)]
pub extern "C" fn tween_play_backward(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| control::play(world, id, Direction::Backward)))
}

/// Has an endless loop, or each of those inside a timeline, complete where a TWEEN_STOP_ constant says, until its root
/// is restarted. A root that plays backward ends at the start of its present cycle, and a queue, whatever `stop` is,
/// completes when it is next empty. This counts as the root's first move. TWEEN_ERROR_UNSUPPORTED if no loop is endless.
#[unsafe(no_mangle)]
pub extern "C" fn tween_stop_repeating(id: TweenId, stop: u32) -> TweenStatus {
    status(on_animation(id, |world, id| control::stop_repeating(world, id, stop)))
}

/// Stops a root where it is and frees it. It fires FINISHED, unless it had finished, but no COMPLETE, and writes
/// nothing, except that additive tweens take their offsets away. A child goes silent and keeps its place.
/// Once this returns, the target's memory is never touched again.
#[unsafe(no_mangle)]
pub extern "C" fn tween_kill(id: TweenId) -> TweenStatus {
    status(drive_animation(id, stacks::kill))
}

/// Makes a tween, or all those in a timeline, read their targets again when they next begin.
/// Rewinding them writes nothing, so a restart after this goes on from the targets' present values.
#[unsafe(no_mangle)]
pub extern "C" fn tween_invalidate(id: TweenId) -> TweenStatus {
    status(on_animation(id, |world, id| {
        reading::invalidate(world, id);
        Ok(())
    }))
}

/// Makes a tween that has not begun read its target and write its first value now, so that a delayed
/// tween_from() does not show its end value first. TWEEN_ERROR_STARTED if it has begun.
/// An additive tween has no offset until it begins, so for one this does nothing. In a timeline, it does that for the
/// earliest tween on each target, if that has a first value of its own.
#[unsafe(no_mangle)]
pub extern "C" fn tween_apply_first_value(id: TweenId) -> TweenStatus {
    status(drive_animation(id, targets::apply_first_value))
}

/// Gives a tween a new end value, which is copied and is absolute even for tween_by(). The value does not jump and
/// still arrives on time, so this may be called every frame. A spring keeps its velocity and, if it is a root
/// that does not repeat, takes as long to settle as a new one; if it is kept and has settled, it sets off again.
/// If it has settled or is paused, and has been invalidated, it starts afresh from what its target holds.
/// Any other tween that has finished stays as it is until it is played again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_retarget(id: TweenId, end: *const c_void) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let format = as_tween(&world.tree, id)?.target.format();
        // SAFETY: the caller passes NULL or a value in the target's format.
        shape::retarget(world, id, &unsafe { arguments::read_value("the end value", end, format) }?)
    }))
}

/// Sets a spring's velocity, as tween_get_velocity() gives it: one double for each component, per unit of its root's
/// clock. One that has not begun begins each run with it. Otherwise it goes on from where it is, or sets off again, as
/// after tween_retarget(). TWEEN_ERROR_UNSUPPORTED for a tween that is no spring.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_set_velocity(id: TweenId, velocity: *const f64) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let (count, mut numbers) = (as_tween(&world.tree, id)?.target.format().count(), Numbers::default());
        // SAFETY: the caller passes NULL or a double for each component.
        let given = unsafe { arguments::Array::new("the velocity", velocity, count as u32) }?;
        numbers.as_flattened_mut().iter_mut().zip(given.iter()).for_each(|(part, given)| *part = given);
        shape::set_velocity(world, id, &numbers)
    }))
}
