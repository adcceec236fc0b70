use std::ffi::c_char;

use super::arguments::{self, Array};
use super::table::{ensure_same_manager, new_animation, on_animation, status};
use crate::abi::*;
use crate::draft::Position;
use crate::edit::{compose, create};
use crate::error::{Result, at_most, signed};

/// Creates an empty timeline. Fill it before it first moves; after that, adding returns TWEEN_ERROR_STARTED.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_create(manager: TweenManager) -> TweenId {
    tween_timeline_create_with(manager, 0)
}

/// tween_timeline_create() with TWEEN_FLAG_ bits: PAUSED, KEEP, SKIPPABLE, PARALLEL, OPEN_ENDED, MOVEMENT, or QUEUE
/// in place of PARALLEL and OPEN_ENDED. Each child, gap or group that is appended to a queue is a step, which can be
/// configured and joined until its turn comes. The queue fires TWEEN_EVENT_END whenever it runs empty.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_create_with(manager: TweenManager, flags: u32) -> TweenId {
    new_animation(manager, |world| create::timeline(world, flags, 0))
}

fn add(timeline: TweenId, child: TweenId, position: Result<Position>) -> TweenStatus {
    let position = ensure_same_manager(timeline, child).and(position);
    status(on_animation(timeline, |world, timeline| compose::add_child(world, timeline, child, position?)))
}

/// # Safety
/// `position` is NULL or a terminated string that outlives the result.
unsafe fn parse<'a>(position: *const c_char) -> Result<Position<'a>> {
    if position.is_null() {
        return Ok(Position::END);
    }
    // SAFETY: the caller vouches for the string.
    Position::parse(unsafe { arguments::text("the position", position) }?)
}

/// Hands `child`, a root that has not moved, over to the timeline, starting at the cursor, which moves to its end.
/// The child is freed with the timeline. On failure (TWEEN_ERROR_CYCLE, _HAS_PARENT, _OTHER_MANAGER, _ENDLESS,
/// _STARTED, _LIMIT) it stays a root.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_append(timeline: TweenId, child: TweenId) -> TweenStatus {
    add(timeline, child, Ok(Position::CURSOR))
}

/// As tween_timeline_append(), but the child starts together with the last child or gap.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_join(timeline: TweenId, child: TweenId) -> TweenStatus {
    add(timeline, child, Ok(Position::JOIN))
}

/// As tween_timeline_append(), but the child starts at `time` (at least 0), and the cursor moves to the timeline's end.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_insert(timeline: TweenId, child: TweenId, time: f64) -> TweenStatus {
    add(timeline, child, signed("the time", time).map(Position::at))
}

/// As tween_timeline_insert(), at a position: "1.5"; "+=0.2" or "-=0.2" from the end of the child added last;
/// "<", "<+=0.2" or "<-=0.2" from its start; "name", "name+=0.2" or "name-=0.2" from a label, which may be added
/// later; or NULL for the timeline's end so far. As in GSAP, "<0.2" and "<-0.2" are from that child's start, and
/// ">", ">0.2" and ">-0.2" from its end. TWEEN_ERROR_SYNTAX for anything else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_insert_at(
    timeline: TweenId,
    child: TweenId,
    position: *const c_char,
) -> TweenStatus {
    // SAFETY: the caller passes NULL or a terminated string.
    add(timeline, child, unsafe { parse(position) })
}

/// Moves the cursor by `length`, which may be negative. In a parallel timeline it sets the least duration.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_add_gap(timeline: TweenId, length: f64) -> TweenStatus {
    status(on_animation(timeline, |world, timeline| compose::add_gap(world, timeline, signed("the gap", length)?)))
}

/// Names a position, given as for tween_timeline_insert_at(). A label takes no time. Its name is case-sensitive,
/// is trimmed of spaces, and must not read as another kind of position. A label that is circular, or still
/// unknown when the root first moves, is logged then and kills that root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_add_label(
    timeline: TweenId,
    name: *const c_char,
    position: *const c_char,
) -> TweenStatus {
    // SAFETY: the caller passes NULL or terminated strings.
    let (name, position) = unsafe { (arguments::text("the label", name), parse(position)) };
    status(on_animation(timeline, |world, timeline| compose::add_label(world, timeline, name?, position?)))
}

/// Appends a group, a nested timeline that is a sequence or, with TWEEN_FLAG_PARALLEL, parallel. Until
/// tween_timeline_end_group(), what is added to `timeline` goes into the group. Returns the group, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_begin_group(timeline: TweenId, flags: u32) -> TweenId {
    on_animation(timeline, |world, timeline| {
        compose::begin_group(world, timeline, flags).map(|group| world.handle(group))
    })
    .unwrap_or(0)
}

/// Ends the innermost open group. TWEEN_ERROR_UNBALANCED if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_end_group(timeline: TweenId) -> TweenStatus {
    status(on_animation(timeline, compose::end_group))
}

/// Creates a timeline of `count` children (0 is allowed) that start `spacing` apart, in the order of a
/// TWEEN_STAGGER_ constant. Play it as it is, or add it to another. `flags` are as for tween_timeline_create_with(),
/// but for QUEUE. Returns 0 on failure, and then every child stays a root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_stagger(
    manager: TweenManager,
    children: *const TweenId,
    count: u32,
    spacing: f64,
    order: u32,
    flags: u32,
) -> TweenId {
    let read_children = || {
        at_most!(TWEEN_MAX_CHILDREN, count, "children");
        // SAFETY: the caller passes NULL or `count` handles.
        let children = unsafe { Array::new("children", children, count) }?;
        children.iter().try_for_each(|child| ensure_same_manager(manager, child)).map(|()| children)
    };
    let children = read_children();
    new_animation(manager, |world| compose::stagger(world, children?.iter(), spacing, order, flags))
}

/// Scales the timeline's offsets, children and labels, but not its own delay and gap, so that one iteration lasts
/// `duration`, which is positive. The playhead keeps its proportion. A root can be stretched at any time.
#[unsafe(no_mangle)]
pub extern "C" fn tween_timeline_stretch(timeline: TweenId, duration: f64) -> TweenStatus {
    status(on_animation(timeline, |world, timeline| compose::stretch(world, timeline, duration)))
}

/// Stores a label's time within one iteration. TWEEN_ERROR_UNKNOWN_LABEL if the timeline has none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_get_label(
    timeline: TweenId,
    name: *const c_char,
    time: *mut f64,
) -> TweenStatus {
    status(on_animation(timeline, |world, timeline| {
        // SAFETY: the caller passes NULL or a terminated string.
        let found = compose::label_time(world, timeline, unsafe { arguments::text("the label", name) }?)?;
        // SAFETY: the caller passes NULL or room for a double.
        unsafe { arguments::write_out("time", time, &[found]) }
    }))
}

/// Stores up to `capacity` children, in the order added, and returns how many there are in all, or 0 on failure.
/// `children` may be NULL if `capacity` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_timeline_get_children(timeline: TweenId, children: *mut TweenId, capacity: u32) -> u32 {
    let count = on_animation(timeline, |world, timeline| {
        // SAFETY: the caller has room for `capacity` handles.
        unsafe { arguments::write_list("children", children, capacity, compose::children(world, timeline)?) }
    });
    count.unwrap_or(0)
}
