use std::ffi::{c_char, c_void};

use super::arguments::{self, TextOut};
use super::table::{drive_animation, drive_manager, on_animation, on_manager, status, with_clock};
use crate::abi::*;
use crate::driver::targets::value_at;
use crate::edit::target::place_asked;
use crate::edit::{as_tween, clock, ensure_timeline};
use crate::error::{ensure, within};
use crate::inspect::{self, Filter};
use crate::play::with_list;

/// Stores up to `capacity` of the animations that pass a filter, children included, and returns how many there are in
/// all, or 0 on failure. `filter` may be NULL for all, and `found` if `capacity` is 0. Silent children are left out.
/// An owner, a tag or a name on a timeline is not on its children, and only tweens have targets.
/// They come oldest first, but those on a target in the order in which they write: the ones that have ended, then
/// the ones under way, of which the last wins, then the additive ones under way, then those yet to begin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_find(
    manager: TweenManager,
    filter: *const TweenFilter,
    found: *mut TweenId,
    capacity: u32,
) -> u32 {
    let count = on_manager(manager, |world| {
        let mut wanted = Filter::default();
        if !filter.is_null() {
            // SAFETY: the caller passes a struct of the size that it states.
            let TweenFilter { reserved, target, owner, tag, name, .. } = unsafe { arguments::required_struct(filter) }?;
            ensure!(reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenFilter's reserved field must be 0");
            // SAFETY: the target is NULL or a struct of the size that it states.
            let target = (!target.is_null()).then(|| unsafe { arguments::required_struct(target) }).transpose()?;
            // SAFETY: the name is NULL or a terminated string.
            let name = (!name.is_null()).then(|| unsafe { arguments::text("the name", name) }).transpose()?;
            wanted = Filter { place: target.map(|target| place_asked(world, &target)).transpose()?, owner, tag, name };
        }
        inspect::find(world, wanted, |world, ids| {
            // SAFETY: the caller has room for `capacity` handles.
            unsafe { arguments::write_list("found", found, capacity, ids.iter().map(|&id| world.handle(id))) }
        })
    });
    count.unwrap_or(0)
}

/// Fills `target`, whose `size` the caller has set, with what a tween moves; its `release` is NULL.
/// It can be passed on to tween_manager_find(). TWEEN_ERROR_WRONG_KIND for anything but a tween.
/// A killed child that scaled a clock gives TWEEN_CLOCK_NONE in its place, which no filter takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_target(id: TweenId, target: *mut TweenTarget) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let described = inspect::describe_target(world, as_tween(&world.tree, id)?.target);
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        unsafe { arguments::write_struct(target, described) }
    }))
}

/// Stores the values that a tween goes from and to, in the target's type. Zero stands in for a reading not yet taken.
/// A shake or a punch gives zero and its amplitude.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_ends(id: TweenId, start: *mut c_void, end: *mut c_void) -> TweenStatus {
    status(on_animation(id, |world, id| {
        let format = as_tween(&world.tree, id)?.target.format();
        ensure!(!end.is_null(), TWEEN_ERROR_NULL, "the output end is NULL");
        let [first, last] = world.motion(id).ends();
        // SAFETY: the caller passes NULL or room for a value in the target's format, for each.
        unsafe {
            arguments::write_value("start", start, format, &first)?;
            arguments::write_value("end", end, format, &last)
        }
    }))
}

/// Stores, in the target's type, the value that a tween has at a `progress` from 0 to 1 of its present iteration, so
/// that its curve can be drawn. Zero stands in for a reading not yet taken. Once it has begun, its ease and path
/// functions are asked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_value_at(id: TweenId, progress: f64, value: *mut c_void) -> TweenStatus {
    status(drive_animation(id, |driver, id| {
        let format = as_tween(&driver.world().tree, id)?.target.format();
        let found = value_at(driver, id, within("the progress", progress, 0.0, 1.0)?)?;
        // SAFETY: the caller passes NULL or room for a value in the target's format.
        unsafe { arguments::write_value("value", value, format, &found) }
    }))
}

/// Stores what paces a tween, as tween_get_name() stores a name, and returns its full length, or 0 on failure.
/// It is text that tween_set_ease_text() takes, such as "Back.Out(2.5)" or "spring(0.4, 0.2)", or else one of "keys",
/// "function", "inertia" and "track", or "blend " and an ease. A shake or a punch has that word before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_get_ease_text(id: TweenId, text: *mut c_char, capacity: u32) -> u32 {
    let length = on_animation(id, |world, id| {
        as_tween(&world.tree, id)?;
        // SAFETY: the caller passes NULL or `capacity` bytes.
        let out = unsafe { TextOut::new("text", text, capacity) }?;
        out.fill(|out| write!(out, "{}", inspect::describe_curve(world.motion(id))))
    });
    length.unwrap_or(0)
}

/// Stores the names of a timeline's labels in the order added, each with its terminator, and one more terminator after
/// the last. Returns the length without that one: 0 if there are none, or on failure. A `capacity` no greater than the
/// length cuts the list short. `names` may be NULL if `capacity` is 0. tween_timeline_get_label() gives their times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_get_labels(timeline: TweenId, names: *mut c_char, capacity: u32) -> u32 {
    let length = on_animation(timeline, |world, timeline| {
        ensure_timeline(&world.tree, timeline)?;
        // SAFETY: the caller passes NULL or `capacity` bytes.
        let out = unsafe { TextOut::new("names", names, capacity) }?;
        out.fill(|out| {
            let mut written = Ok(());
            inspect::for_each_label(world, timeline, &mut |name, _| written = written.and(write!(out, "{name}\0")));
            written
        })
    });
    length.unwrap_or(0)
}

/// Stores up to `capacity` clocks, each after its parent, and returns how many there are in all, or 0 on failure.
/// The first two are the simulation and the wall clock. `clocks` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_get_clocks(
    manager: TweenManager,
    clocks: *mut TweenClock,
    capacity: u32,
) -> u32 {
    let count = on_manager(manager, |world| {
        let handles = inspect::clocks(world).map(|id| clock::handle_of(world, id));
        // SAFETY: the caller has room for `capacity` handles.
        unsafe { arguments::write_list("clocks", clocks, capacity, handles) }
    });
    count.unwrap_or(0)
}

/// Fills `info`, whose `size` the caller has set. TWEEN_ERROR_UNSUPPORTED for TWEEN_CLOCK_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_clock_get_info(
    manager: TweenManager,
    clock: TweenClock,
    info: *mut TweenClockInfo,
) -> TweenStatus {
    status(with_clock(manager, clock, |world| {
        let found = inspect::clock_info(world, clock::updated_clock(world, clock)?);
        // SAFETY: the caller passes NULL or a struct of the size that it states.
        unsafe { arguments::write_struct(info, found) }
    }))
}

/// Writes the manager's clocks and animations as JSON, for a bug report. It is stored as tween_get_name() stores a name,
/// and the result is its full length, or 0 on failure. Handles, owners and tags are hexadecimal text, and an endless
/// length is null. It is for people to read: later versions may change its fields. No host function is called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_manager_dump(manager: TweenManager, json: *mut c_char, capacity: u32) -> u32 {
    let length = drive_manager(manager, |driver| {
        // SAFETY: the caller passes NULL or `capacity` bytes.
        let out = unsafe { TextOut::new("json", json, capacity) }?;
        let count = driver.world().tree.root_count();
        // The list comes first, so that its bytes are counted alike by a call that measures and one that stores.
        with_list(driver.world(), count, |_, _| Ok(()))?;
        let stats = driver.manager().stats();
        with_list(driver.world(), count, |world, roots| {
            roots.extend(world.tree.roots());
            world.tree.sort_by_age(roots);
            out.fill(|out| inspect::dump(world, stats, roots, out))
        })
    });
    length.unwrap_or(0)
}
