//! Every function of tween.h, with what its cost may follow.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use tween::*;

use super::setting::Follows;
use super::stage::{GOAL, ignore};
use super::world::{CLIP, STEP, Wear, World};
use crate::scene::DT;
use crate::{library, support};

pub struct Call {
    pub function: &'static str,
    text: &'static str,
    pub follows: Follows,
    /// Makes the call, and returns its time without that of preparing or undoing it.
    pub run: fn(&mut World) -> Duration,
}

impl Call {
    /// The call as it is written below, since a function may be called in several ways.
    pub fn label(&self) -> String {
        Vec::from_iter(self.text.split_whitespace()).join(" ").replace("w.", "").replacen(" (", "(", 1)
    }
}

/// Each line is `what the cost follows: function(arguments) => how to undo it;`, and the undoing is optional.
macro_rules! calls {
    (|$world:ident, $result:ident| $($follows:ident: $name:ident($($argument:expr),*) $(=> $undo:expr)?;)+) => {
        &[$(Call {
            function: stringify!($name),
            text: stringify!($name($($argument),*)),
            follows: Follows::$follows,
            // Not every line uses the world, the result or an argument.
            #[allow(unused_variables, unused_mut)]
            run: |$world| {
                let mut start = Instant::now();
                let $result = unchecked!($name($(restarting(&mut start, $argument)),*));
                let time = start.elapsed();
                library::checked(stringify!($name), $result);
                $($undo;)?
                time
            },
        },)+]
    };
}

/// Restarts the time once an argument is ready, since making one may take calls of its own.
fn restarting<T>(start: &mut Instant, argument: T) -> T {
    *start = Instant::now();
    argument
}

extern "C" fn set_nothing(_: u64, _: u32, _: *const c_void, _: u32, _: *mut c_void) -> TweenStatus {
    TWEEN_OK
}

extern "C" fn keep_path(_: f64, _: *const c_void, _: *const c_void, _: *mut c_void, _: u32, _: *mut c_void) {}

fn keys(world: &mut World) -> [TweenKey; 3] {
    [[0.0; 2], [0.5, world.number() as f32], [1.0; 2]].map(|[time, value]| TweenKey {
        time,
        value,
        ..Default::default()
    })
}

fn curve(keys: &[TweenKey]) -> TweenCurve {
    sized!(TweenCurve { kind: TWEEN_CURVE_KEYS, keys: keys.as_ptr(), count: keys.len() as u32 })
}

fn argument(world: &mut World) -> TweenClipArgument {
    TweenClipArgument { value: [world.number(); 4], count: 3, reserved: 0, name: c"goal".as_ptr() }
}

fn flick() -> TweenInertia {
    const NUMBERS: &[f64] = &[1.0; 3];
    sized!(TweenInertia { count: 3, position: NUMBERS.as_ptr(), velocity: NUMBERS.as_ptr(), friction: 2.0 })
}

fn spring(world: &mut World) -> TweenId {
    let id = world.fresh();
    c!(tween_set_spring(id, 1.0, 0.0));
    id
}

/// It is that of the playback of a tween that has not moved.
const SAVED_LENGTH: u32 = 52;

fn saved(world: &mut World) -> [u8; SAVED_LENGTH as usize] {
    let mut bytes = [0; SAVED_LENGTH as usize];
    assert_eq!(c!(tween_save_playback(world.fresh(), bytes.as_mut_ptr().cast(), SAVED_LENGTH)), SAVED_LENGTH);
    bytes
}

const CALLS: &[Call] = calls! { |w, made|
    Nothing: tween_version();
    Nothing: tween_status_name(TWEEN_GONE);
    Nothing: tween_manager_create(null()) => c!(tween_manager_destroy(made));
    Memory: tween_manager_destroy(w.manager) => w.wear = Wear::Spent;
    Moving: tween_manager_update(w.manager, DT);
    Moving: tween_manager_update_clocks(w.manager, DT, DT / 2.0);
    Nothing: tween_manager_set_paused(w.manager, 1) => c!(tween_manager_set_paused(w.manager, 0));
    Nothing: tween_manager_set_default_ease(w.manager, TWEEN_FAMILY_QUAD, TWEEN_MODE_IN_OUT);
    Nothing: tween_manager_reserve(w.manager, 10, 1, 1);
    Memory: tween_manager_trim(w.manager) => w.wear = Wear::Spent;
    Nothing: tween_manager_add_accessor(w.manager, &sized!(TweenAccessor { set: Some(set_nothing) }))
        => w.wear = Wear::Grown;
    Nothing: tween_manager_poll_events(w.with_event(), &mut TweenEvent::default(), 1, size_of::<TweenEvent>() as u32);
    Alive: tween_manager_kill_all(w.manager) => w.wear = Wear::Spent;
    Nothing: tween_manager_kill_owner(w.manager, w.fresh_owner());
    Nothing: tween_manager_pause_owner(w.manager, w.fresh_owner());
    Nothing: tween_manager_resume_owner(w.manager, w.fresh_owner());
    Nothing: tween_manager_complete_owner(w.manager, w.fresh_owner());
    Alive: tween_manager_set_reduced_motion(w.manager, 1) => c!(tween_manager_set_reduced_motion(w.manager, 0));
    Nothing: tween_manager_kill_target(w.manager, &w.fresh_target());
    Nothing: tween_manager_is_animating(w.manager, &w.step_target);
    Nothing: tween_manager_get_stats(w.manager, &mut sized!(TweenStats {}));
    Roots: tween_manager_get_roots(w.manager, [0; 4].as_mut_ptr(), 4);
    Alive: tween_manager_get_checksum(w.manager, &mut 0);

    Nothing: tween_to_floats(w.manager, w.target.memory.cast(), 3, GOAL.cast(), 1.0) => w.discard(made);
    Nothing: tween_to(w.manager, &w.target, GOAL, 1.0, 0) => w.discard(made);
    Nothing: tween_to(w.manager, &w.target, GOAL, 1.0, TWEEN_FLAG_REPLACE) => w.discard(made);
    Nothing: tween_from(w.manager, &w.target, GOAL, 1.0, 0) => w.discard(made);
    Nothing: tween_from_to(w.manager, &w.target, GOAL, GOAL, 1.0, 0) => w.discard(made);
    Nothing: tween_by(w.manager, &w.target, GOAL, 1.0, 0) => w.discard(made);
    Nothing: tween_assign(w.manager, &w.target, GOAL, 0) => w.discard(made);
    Nothing: tween_shake(w.manager, &w.target, GOAL, 1.0, 10.0, w.key(), 0) => w.discard(made);
    Nothing: tween_punch(w.manager, &w.target, GOAL, 1.0, 10.0, 0) => w.discard(made);
    Nothing: tween_track(w.manager, &w.target, &sized!(TweenTrack { count: 1, times: &1.0, values: GOAL }), 0)
        => w.discard(made);
    Nothing: tween_inertia(w.manager, &w.target, &flick(), 0) => w.discard(made);
    Nothing: tween_inertia_get_rest(&flick(), [0.0; 3].as_mut_ptr());
    Nothing: tween_rubber_band(w.number(), 0.0, 0.5, 1.0);
    Nothing: tween_call(w.manager, Some(ignore), null_mut(), None, 0) => w.discard(made);
    Nothing: tween_mark(w.manager, 0) => w.discard(made);
    Nothing: tween_hold(w.manager, 0) => w.discard(made);

    Nothing: tween_set_ease(w.tween, w.key() as u32 % 12, TWEEN_MODE_OUT);
    Nothing: tween_set_ease(w.step, w.key() as u32 % 12, TWEEN_MODE_OUT);
    Nothing: tween_set_ease_text(w.step, w.text("cubic-bezier(#, 0, 0, 1)"));
    Nothing: tween_set_curve(w.step, &curve(&keys(w)));
    Nothing: tween_ease_evaluate(TWEEN_FAMILY_SINE, TWEEN_MODE_IN, 0.3);
    Nothing: tween_curve_evaluate(&curve(&keys(w)), 0.3, &mut 0.0);
    Nothing: tween_set_delay(w.fresh(), w.number());
    Nothing: tween_set_repeat(w.fresh(), 2, 0.5, TWEEN_REPEAT_YOYO);
    Nothing: tween_set_speed(w.tween, 0.5 + w.number());
    Nothing: tween_set_speed(w.timeline, 0.5 + w.number());
    Nothing: tween_set_flags(w.timeline, TWEEN_FLAG_SKIPPABLE, w.key() as u32 % 2);
    Nothing: tween_set_flags(w.fresh(), TWEEN_FLAG_ADDITIVE, 1);
    Nothing: tween_set_clock(w.timeline, TWEEN_CLOCK_SIMULATION) => c!(tween_set_clock(w.timeline, TWEEN_CLOCK_WALL));
    Nothing: tween_set_owner(w.timeline, w.key());
    Nothing: tween_set_owner(w.step, w.key());
    Nothing: tween_set_tag(w.step, w.key());
    Nothing: tween_set_name(w.step, w.text("name #"));
    Nothing: tween_add_callback(w.fresh(), TWEEN_EVENT_UPDATE, Some(ignore), null_mut(), None);
    Nothing: tween_add_polling(w.timeline, TWEEN_EVENT_BACK_COMPLETE);

    Nothing: tween_add_waypoints(w.fresh(), GOAL, 1);
    Nothing: tween_set_path(w.fresh(), TWEEN_PATH_EVEN_SPEED);
    Nothing: tween_set_path_function(w.fresh(), Some(keep_path), null_mut(), None);
    Nothing: tween_set_pace(w.fresh(), 1.0);
    Nothing: tween_set_spring(w.fresh(), 1.0, 0.5 * w.number());
    Nothing: tween_set_spring_physics(w.fresh(), 100.0, 10.0 + w.number());
    Nothing: tween_set_spring_limits(spring(w), w.number(), 0);
    Nothing: tween_set_velocity(spring(w), [w.number(); 3].as_ptr());
    Nothing: tween_set_angle_mode(w.fresh_of(TWEEN_TYPE_DEGREES), TWEEN_ANGLE_INCREASING);
    Nothing: tween_set_color_mode(w.fresh_of(TWEEN_TYPE_COLOR), TWEEN_COLOR_OKLAB);

    Nothing: tween_timeline_create(w.manager) => w.discard(made);
    Nothing: tween_timeline_create_with(w.manager, TWEEN_FLAG_PARALLEL) => w.discard(made);
    Nothing: tween_timeline_append(w.draft(), w.fresh());
    Nothing: tween_timeline_join(w.draft(), w.fresh());
    Nothing: tween_timeline_insert(w.draft(), w.fresh(), 0.5);
    Nothing: tween_timeline_insert_at(w.draft(), w.fresh(), c"step0+=0.5".as_ptr());
    Nothing: tween_timeline_add_gap(w.draft(), 0.5);
    Nothing: tween_timeline_add_label(w.draft(), w.text("label#"), null());
    Nothing: tween_timeline_begin_group(w.draft(), 0) => w.end_group();
    Nothing: tween_timeline_end_group(w.draft_in_group());
    Nothing: tween_timeline_stagger(w.manager, [w.fresh(), w.fresh()].as_ptr(), 2, 0.1, 0, 0) => w.discard(made);
    Children: tween_timeline_stretch(w.timeline, 2.0 * w.length) => c!(tween_timeline_stretch(w.timeline, w.length));
    Nothing: tween_timeline_get_label(w.timeline, c"step3".as_ptr(), &mut 0.0);
    Nothing: tween_timeline_get_children(w.timeline, [0; 4].as_mut_ptr(), 4);

    Nothing: tween_pause(w.timeline) => c!(tween_resume(w.timeline));
    Nothing: tween_resume(w.paused());
    Nothing: tween_reverse(w.timeline) => c!(tween_reverse(w.timeline));
    Nothing: tween_play_forward(w.timeline);
    Nothing: tween_play_backward(w.timeline) => c!(tween_reverse(w.timeline));
    Passed: tween_restart(w.timeline) => w.go_home();
    Nothing: tween_restart(w.tween);
    Nothing: tween_seek(w.timeline, w.home + w.number(), 0);
    Nothing: tween_seek(w.timeline, w.home + STEP, TWEEN_SEEK_FIRE) => w.go_home();
    Nothing: tween_seek(w.timeline, w.home - STEP, 0) => w.go_home();
    Nothing: tween_complete(w.fresh());
    Children: tween_complete(w.timeline) => w.wear = Wear::Spent;
    Nothing: tween_advance(w.off_clock(), DT) => c!(tween_set_clock(w.timeline, TWEEN_CLOCK_WALL));
    Nothing: tween_kill(w.fresh());
    Children: tween_kill(w.timeline) => w.wear = Wear::Spent;
    Nothing: tween_invalidate(w.tween);
    Children: tween_invalidate(w.timeline) => w.wear = Wear::Spent;
    Nothing: tween_stop_repeating(w.fresh_loop(), TWEEN_STOP_AT_START);
    Nothing: tween_apply_first_value(w.fresh());
    Nothing: tween_retarget(w.tween, w.goal().as_ptr().cast());
    Nothing: tween_retarget(w.step, w.goal().as_ptr().cast());

    Nothing: tween_is_running(w.step);
    Nothing: tween_get_info(w.timeline, &mut sized!(TweenInfo {}));
    Nothing: tween_get_info(w.step, &mut sized!(TweenInfo {}));
    Nothing: tween_get_info(w.draft(), &mut sized!(TweenInfo {}));
    Nothing: tween_get_name(w.tween, [0; 16].as_mut_ptr(), 16);
    Nothing: tween_get_value(w.step, [0f32; 3].as_mut_ptr().cast());
    Nothing: tween_get_velocity(w.step, [0.0; 3].as_mut_ptr());
    Nothing: tween_get_direction(w.step, [0.0; 3].as_mut_ptr());

    Alive: tween_manager_find(w.manager, null(), [0; 4].as_mut_ptr(), 4);
    Nothing: tween_manager_find(w.manager, &sized!(TweenFilter { target: &raw const w.step_target }), &mut 0, 1);
    Nothing: tween_get_target(w.step, &mut sized!(TweenTarget {}));
    Nothing: tween_get_ends(w.step, [0f32; 3].as_mut_ptr().cast(), [0f32; 3].as_mut_ptr().cast());
    Nothing: tween_get_value_at(w.step, 0.5, [0f32; 3].as_mut_ptr().cast());
    Nothing: tween_get_ease_text(w.step, [0; 16].as_mut_ptr(), 16);
    Alive: tween_timeline_get_labels(w.timeline, [0; 16].as_mut_ptr(), 16);
    Nothing: tween_manager_get_clocks(w.manager, [0; 4].as_mut_ptr(), 4);
    Nothing: tween_clock_get_info(w.manager, TWEEN_CLOCK_WALL, &mut sized!(TweenClockInfo {}));
    Alive: tween_manager_dump(w.manager, null_mut(), 0);

    Nothing: tween_clip_parse(CLIP.as_ptr().cast(), CLIP.len() as u32, null_mut(), 0) => w.discard_clip(made);
    Nothing: tween_clip_from_timeline(w.short_draft(), &w.target, &c"x".as_ptr(), 1) => w.discard_clip(made);
    Nothing: tween_clip_destroy(w.clip());
    Nothing: tween_clip_play(w.manager, w.clip(), &w.target, 1, 0) => w.discard(made);
    Nothing: tween_clip_play_with(w.manager, w.clip(), &w.target, 1, &argument(w), 1, 0) => w.discard(made);
    Alive: tween_clip_reload(w.manager, w.played_clip(), w.clip());
    Nothing: tween_clip_get_info(w.clip(), &mut sized!(TweenClipInfo {}));
    Nothing: tween_clip_find_slot(w.clip(), c"x".as_ptr());
    Nothing: tween_clip_get_item(w.clip(), TWEEN_CLIP_SLOTS, 0, &mut sized!(TweenClipItem {}));
    Nothing: tween_signal_id(w.text("signal #"));

    Nothing: tween_clock_create(w.manager, TWEEN_CLOCK_SIMULATION) => w.discard_clock(made);
    Nothing: tween_clock_destroy(w.manager, w.clock());
    Moving: tween_clock_update(w.manager, TWEEN_CLOCK_SIMULATION, DT);
    Nothing: tween_clock_set_scale(w.manager, TWEEN_CLOCK_SIMULATION, 0.5 + w.number());
    Nothing: tween_clock_get_scale(w.manager, TWEEN_CLOCK_SIMULATION, &mut 0.0);
    Nothing: tween_clock_set_paused(w.manager, TWEEN_CLOCK_SIMULATION, 1) => w.restore_pause();
    Nothing: tween_clock_set_max_step(w.manager, TWEEN_CLOCK_SIMULATION, 1.0 + w.number());

    Children: tween_save_playback(w.timeline, null_mut(), 0);
    Nothing: tween_load_playback(w.fresh(), saved(w).as_ptr().cast(), SAVED_LENGTH);

    Alive: tween_snapshot_create(w.manager) => w.discard_snapshot(made);
    Alive: tween_snapshot_save(w.snapshot());
    Alive: tween_snapshot_restore(w.snapshot());
    Alive: tween_snapshot_destroy(w.snapshot());
};

/// The calls that the library has. Panics if the header declares a function that no call covers.
pub fn all() -> Vec<&'static Call> {
    let header = support::read(&support::project_path("include/tween.h"));
    // Only a declaration has a parenthesis on a line that starts with a letter, apart from the typedefs.
    let lines = header.lines().filter(|line| line.starts_with(char::is_alphabetic) && !line.starts_with("typedef"));
    let mut declared: Vec<_> = lines.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next()).collect();
    assert!(CALLS.iter().all(|call| declared.contains(&call.function)), "the header was misread");
    declared.retain(|&function| CALLS.iter().all(|call| call.function != function));
    assert!(declared.is_empty(), "{} needs a line for {}", file!(), declared.join(", "));

    let (found, missing): (Vec<_>, Vec<_>) = CALLS.iter().partition(|call| library::find(call.function).is_some());
    missing.iter().for_each(|call| println!("skipping {}, which this library lacks", call.function));
    found
}
