use std::ffi::c_char;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use parking_lot::RwLock;
use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::arguments::{self, Array, SizedArray};
use super::table::{drive_manager, new_animation, on_animation, status, without_manager};
use crate::abi::*;
use crate::clip::{Clip, SharedClip, capture, name_id};
use crate::driver::reload::reload;
use crate::edit::target::{place_asked, resolve};
use crate::edit::{ensure_timeline, instance, queue};
use crate::error::{Error, Result, at_most, ensure, error};
use crate::host::OwnedUserData;
use crate::target::HostPointer;
use crate::tree::Flags;
use crate::world::World;

/// Its lock is never held while a manager's is taken, or while host code runs.
static CLIPS: LazyLock<RwLock<SlotMap<DefaultKey, SharedClip>>> = LazyLock::new(RwLock::default);

fn register(clip: Clip) -> TweenClip {
    CLIPS.write().insert(Arc::new(clip)).data().as_ffi()
}

/// Other numbers than a key's own may decode to it, so the round trip is checked.
fn key_of(handle: TweenClip) -> Result<DefaultKey> {
    Some(KeyData::from_ffi(handle)).filter(|key| key.as_ffi() == handle).map(Into::into).ok_or(Error::GONE)
}

#[inline]
fn clip_of(handle: TweenClip) -> Result<SharedClip> {
    CLIPS.read().get(key_of(handle)?).cloned().ok_or(Error::GONE)
}

#[cfg(feature = "clip-text")]
use crate::clip::text::parse;

#[cfg(not(feature = "clip-text"))]
fn parse(_: &[u8]) -> Result<Clip> {
    Err(error!(TWEEN_ERROR_UNSUPPORTED, "the library was built without its clip-text feature"))
}

/// Makes a clip from `length` bytes of UTF-8 in the format of docs/clips.md. It belongs to no manager, and lives until
/// tween_clip_destroy(). On failure it returns 0, and stores in `error` as much of a message that names the line and
/// the cause as fits in `error_capacity` bytes with a terminator. On success the message is empty. `error` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_parse(
    text: *const c_char,
    length: u32,
    error: *mut c_char,
    error_capacity: u32,
) -> TweenClip {
    let read = || {
        at_most!(TWEEN_MAX_CLIP_TEXT, length, "bytes of a clip's text");
        arguments::check_array("the text", text, length)?;
        // SAFETY: the caller passes `length` bytes, and the pointer has been checked unless there are none.
        parse(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(text.cast(), length as usize) } })
    };
    let parsed = catch_unwind(AssertUnwindSafe(read));
    let parsed = parsed.unwrap_or_else(|_| Err(error!(TWEEN_ERROR_INTERNAL, "a bug in the library was caught")));
    let message = parsed.as_ref().err().and_then(Error::message).unwrap_or_default();
    // SAFETY: the caller passes NULL, which is refused, or `error_capacity` bytes.
    let _ = unsafe { arguments::write_text("error", error, error_capacity, message) };
    parsed.map_or(0, register)
}

/// Makes a clip of a timeline that has not moved, and leaves the timeline as it is. Each of the `count` `targets`
/// becomes a slot with the name of the same index, and every tween has to be on one of them. A mark that has a name
/// becomes a signal. Listeners, owners and tags are not copied; calls and ease or path functions are refused.
/// The targets' `release` is not used. Returns 0 on failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_from_timeline(
    timeline: TweenId,
    targets: *const TweenTarget,
    names: *const *const c_char,
    count: u32,
) -> TweenClip {
    let clip = on_animation(timeline, |world, timeline| {
        ensure_timeline(&world.tree, timeline)?;
        queue::refuse(&world.tree, timeline, "make a clip of")?;
        ensure!(!world.tree[timeline].is(Flags::COMPILED), TWEEN_ERROR_STARTED, "the timeline has moved already");
        at_most!(TWEEN_MAX_CLIP_NAMES, count, "slots");
        // SAFETY: the caller passes NULL or `count` of each.
        let (targets, names) =
            unsafe { (SizedArray::new("targets", targets, count)?, Array::new("names", names, count)?) };
        let slot = |world: &World, nth| {
            let (described, readable) = targets.get(nth);
            // SAFETY: the pointer is not followed, and the caller passes NULL or a terminated string.
            let (memory, name) =
                unsafe { (HostPointer::new(described.memory), arguments::text("a slot's name", names.get(nth))?) };
            let (_, format) = readable.and_then(|()| resolve(world, &described, memory))?;
            Ok((name, place_asked(world, &described)?, format))
        };
        let slots = (0..names.len()).map(|nth| slot(world, nth)).collect::<Result<Vec<_>>>()?;
        capture::from_timeline(world, timeline, &slots)
    });
    clip.map_or(0, register)
}

/// Frees a clip's handle. The instances and snapshots that use it play on.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clip_destroy(clip: TweenClip) -> TweenStatus {
    status(without_manager(|| {
        let removed = CLIPS.write().remove(key_of(clip)?);
        removed.map(drop).ok_or(Error::GONE)
    }))
}

/// Makes an instance of a clip: a root timeline that takes no further children. `targets` has one for each of the
/// clip's slots, in their order, all with the same `size`; each `user` is taken over. One that is otherwise zero leaves
/// its slot unbound, and its steps keep their time and write nothing. `flags` are TWEEN_FLAG_ bits: PAUSED, KEEP and
/// SKIPPABLE, REPLACE and MOVEMENT for all its tweens, and HOST_ADDS for the additive ones. Returns 0 on failure.
/// A designer may reorder a file's slots, so place each target by tween_clip_find_slot().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_play(
    manager: TweenManager,
    clip: TweenClip,
    targets: *const TweenTarget,
    count: u32,
    flags: u32,
) -> TweenId {
    // SAFETY: the contracts are the same.
    unsafe { tween_clip_play_with(manager, clip, targets, count, std::ptr::null(), 0, flags) }
}

/// tween_clip_play() with `argument_count` values, which are copied, in place of the defaults of the parameters that
/// they name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_play_with(
    manager: TweenManager,
    clip: TweenClip,
    targets: *const TweenTarget,
    count: u32,
    arguments: *const TweenClipArgument,
    argument_count: u32,
    flags: u32,
) -> TweenId {
    let read_targets = || {
        at_most!(TWEEN_MAX_CLIP_NAMES, count, "targets");
        // SAFETY: the caller passes NULL or `count` targets.
        unsafe { SizedArray::new("targets", targets, count) }
    };
    let (targets, clip) = (read_targets(), clip_of(clip));
    let (readable, mut bound, mut has_data) = (targets.as_ref().ok().copied(), 0, false);
    let id = new_animation(manager, |world| {
        // SAFETY: the caller passes NULL or `argument_count` arguments.
        let (clip, targets, given) = (clip?, targets?, unsafe { Array::new("arguments", arguments, argument_count) }?);
        let target = |world: &mut World, clip: &Clip, slot| {
            let (described, readable) = targets.get(slot);
            // What is not taken over is released below, once the lock is free.
            let mut user = ManuallyDrop::new(OwnedUserData::new(described.user, described.release));
            // SAFETY: the header has the caller keep a target's memory, in its format, for as long as the instance.
            let memory = unsafe { HostPointer::new(described.memory) };
            let target =
                readable.and_then(|()| instance::bind_slot(world, (clip, slot), &described, memory, &mut user))?;
            (bound, has_data) = (slot + 1, has_data || user.release.is_some());
            Ok(target)
        };
        let argument = |clip: &Clip, nth| {
            // SAFETY: the caller passes NULL or a terminated string.
            instance::argument(
                clip,
                unsafe { arguments::text("an argument's name", given.get(nth).name) }?,
                &given.get(nth),
            )
        };
        instance::play(world, clip, (count as usize, target), (given.len(), argument), flags)
    });
    if let Some(targets) = readable.filter(|_| has_data || id == 0) {
        for (slot, (described, _)) in (0..count as usize).map(|slot| (slot, targets.get(slot))) {
            if slot >= bound || !matches!(described.kind, TWEEN_TARGET_FUNCTIONS | TWEEN_TARGET_BATCHED) {
                drop(OwnedUserData::new(described.user, described.release));
            }
        }
    }
    id
}

/// Has `new_version` take over the manager's instances of `clip` at their playheads. They keep their handles, settings
/// and listeners, and get new children; slots and parameters are matched by name, and no event is fired again.
/// Those that are under way write their values at once, and skip a signal that has moved behind their playhead.
/// Destroy `clip` only afterwards. On failure, as when a slot no longer fits its target, all of them play on as they were.
/// TWEEN_BUSY during an update or a callback.
#[unsafe(no_mangle)]
pub extern "C" fn tween_clip_reload(manager: TweenManager, clip: TweenClip, new_version: TweenClip) -> TweenStatus {
    let (old, new) = (clip_of(clip), clip_of(new_version));
    status(drive_manager(manager, |driver| reload(driver, &old?, &new?)))
}

/// Fills `info`, whose `size` the caller has set. Needs no manager; failures are written to stderr.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_get_info(clip: TweenClip, info: *mut TweenClipInfo) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    status(without_manager(|| unsafe { arguments::write_struct(info, clip_of(clip)?.info()) }))
}

/// Fills `item`, whose `size` the caller has set, with the facts about one of a clip's slots, parameters, labels or
/// signals. `list` is a TWEEN_CLIP_ constant, and `index` is below its count in TweenClipInfo.
/// Needs no manager; failures are written to stderr.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_get_item(
    clip: TweenClip,
    list: u32,
    index: u32,
    item: *mut TweenClipItem,
) -> TweenStatus {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    status(without_manager(|| unsafe { arguments::write_struct(item, clip_of(clip)?.item(list, index as usize)?) }))
}

/// The index of a clip's slot, which is that of its target for tween_clip_play(); or TWEEN_GONE if the clip has no slot
/// of that name. Needs no manager; other failures give their status, and are written to stderr.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clip_find_slot(clip: TweenClip, name: *const c_char) -> i32 {
    let found = without_manager(|| {
        // SAFETY: the caller passes NULL or a terminated string.
        let (clip, name) = (clip_of(clip)?, unsafe { arguments::text("the slot's name", name) }?);
        clip.slots.find(name_id(name)).ok_or(Error::GONE)
    });
    found.map_or_else(|status| status, |index| index as i32)
}

/// The number that TweenEvent's `signal` has for the signals of this name, in every clip and on every platform.
/// Needs no manager. Returns 0, and writes the cause to stderr, on a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_signal_id(name: *const c_char) -> u64 {
    // SAFETY: the caller passes NULL or a terminated string.
    without_manager(|| unsafe { arguments::text("the signal's name", name) }.map(name_id)).unwrap_or(0)
}
