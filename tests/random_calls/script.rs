//! Turns any bytes into a sequence of calls, some of them made from inside host functions. The fuzzer shares this.
//!
//! Beside not crashing or hanging, the library must release all host data exactly once, never while it is in use,
//! and never touch a target after a kill, which AddressSanitizer sees because the target is freed then.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

use tween::*;

const TIMES: [f64; 16] =
    [0.0, 0.1, 0.25, 0.3, 0.5, 1.0, 1.0, 2.0, 7.5, 1.0 / 60.0, 1e-12, 1e12, -0.25, -1.0, 1e3, f64::NAN];
const POSITIONS: [&CStr; 10] = [c"0.5", c"+=0.1", c"-=1", c"<", c">", c"<0.2", c"a", c"b+=0.25", c"a-=1", c"<+=0.3"];
const CURVES: [&CStr; 4] = [c"ease", c"steps(3)", c"linear(0, 2 30%, 0.25)", c"elastic.out(2, 0.1)"];

/// They are the steps of three versions of one clip.
const CLIPS: [&str; 3] = [
    "{slot: 'a', to: 'far', duration: 0.5}, {signal: 'hit'}, {slot: 'b', from: 1, duration: 1, replace: true}",
    "{signal: 'hit'}, {hold: true}, {slot: 'a', shake: 2, frequency: 3, duration: 0.3, movement: true},
     {parallel: [{slot: 'b', by: 1, duration: 0.25, repeat: 'forever', yoyo: true}, {signal: 'hit', at: 0.5}]}",
    "{slot: ['a', 'b'], stagger: 0.1, repeat: 2, keys: [{time: 0.1, value: 'far'}, {time: 0.4, value: 0}]}",
];

fn clips() -> &'static [TweenClip; 3] {
    static PARSED: OnceLock<[TweenClip; 3]> = OnceLock::new();
    PARSED.get_or_init(|| {
        CLIPS.map(|steps| {
            let slots = "[{name: 'a', type: 'number'}, {name: 'b', type: 'number'}]";
            let text = format!("{{version: 1, slots: {slots}, parameters: {{far: 3}}, steps: [{steps}]}}");
            // SAFETY: the text has that length, and no message is asked for.
            let clip = unsafe { tween_clip_parse(text.as_ptr().cast(), text.len() as u32, null_mut(), 0) };
            assert_ne!(clip, 0);
            clip
        })
    })
}

/// Room for a value of any format.
type Memory = [u64; 16];

struct Host<'a> {
    script: Cell<&'a [u8]>,
    managers: [Cell<TweenManager>; 2],
    /// The latest of each kind of handle, live or not.
    ids: RefCell<Vec<TweenId>>,
    clocks: RefCell<Vec<TweenClock>>,
    snapshots: RefCell<Vec<TweenSnapshot>>,
    memory: [Cell<*mut Memory>; 3],
    /// Memory that a snapshot may still hold.
    retired: RefCell<Vec<*mut Memory>>,
    gifts: Cell<usize>,
    depth: Cell<u8>,
    queue: Cell<TweenId>,
}

/// What each `user` is. Its release frees it, so a second one or a later use is a fault.
struct Gift<'a, 'script> {
    host: &'a Host<'script>,
    in_use: Cell<u32>,
}

/// Lets a host function make calls of its own, and returns a byte for it to answer by.
fn reenter(user: *mut c_void) -> u8 {
    // SAFETY: every `user` is a gift that has not been released.
    let gift = unsafe { &*user.cast::<Gift>() };
    gift.in_use.update(|uses| uses + 1);
    let answer = gift.host.nested();
    gift.in_use.update(|uses| uses - 1);
    answer
}

fn answer(user: *mut c_void, usual: i32) -> i32 {
    if reenter(user) == 255 { TWEEN_GONE } else { usual }
}

extern "C" fn release(user: *mut c_void) {
    // SAFETY: it came from `Host::gift`, and is released once.
    let gift = unsafe { Box::from_raw(user.cast::<Gift>()) };
    assert_eq!(gift.in_use.get(), 0);
    gift.host.gifts.update(|gifts| gifts - 1);
    gift.host.nested();
}

extern "C" fn callback(_: *const TweenEvent, user: *mut c_void) {
    reenter(user);
}

extern "C" fn log(_: TweenStatus, _: *const c_char, user: *mut c_void) {
    reenter(user);
}

extern "C" fn owner_alive(_: u64, user: *mut c_void) -> u32 {
    u32::from(reenter(user) < 240)
}

extern "C" fn owners_alive(_: *const u64, alive: *mut u8, count: u32, user: *mut c_void) {
    // SAFETY: it has `count` answers, and the library never asks about no owners.
    unsafe { *alive.add(count as usize - 1) = owner_alive(0, user) as u8 };
}

extern "C" fn get(_: u64, _: u32, _: *mut c_void, count: u32, user: *mut c_void) -> i32 {
    answer(user, count as i32)
}

extern "C" fn set(_: u64, _: u32, _: *const c_void, _: u32, user: *mut c_void) -> TweenStatus {
    answer(user, TWEEN_OK)
}

extern "C" fn set_batch(writes: *mut TweenWrite, _: u32, user: *mut c_void) -> TweenStatus {
    // SAFETY: a batch is never empty.
    unsafe { (*writes).gone = 1 };
    answer(user, TWEEN_OK)
}

extern "C" fn ease(progress: f64, user: *mut c_void) -> f64 {
    if reenter(user) == 255 { 1e300 } else { progress }
}

extern "C" fn path(_: f64, _: *const c_void, _: *const c_void, _: *mut c_void, _: u32, user: *mut c_void) {
    reenter(user);
}

macro_rules! sized {
    ($name:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        {
            #[allow(clippy::needless_update, reason = "some callers give every field")]
            $name { size: size_of::<$name>() as u32, $($field $(: $value)?,)* ..$name::default() }
        }
    };
}

impl Host<'_> {
    /// 0 once the script has run out.
    fn byte(&self) -> u8 {
        let (&first, rest) = self.script.get().split_first().unwrap_or((&0, &[]));
        self.script.set(rest);
        first
    }

    fn below(&self, limit: u8) -> u32 {
        (self.byte() % limit).into()
    }

    fn one_of<T: Copy>(&self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    fn time(&self) -> f64 {
        self.one_of(&TIMES)
    }

    fn recent(&self, handles: &RefCell<Vec<u64>>) -> u64 {
        let (handles, byte) = (handles.borrow(), self.byte());
        handles[handles.len() - 1 - usize::from(if byte < 128 { byte % 2 } else { byte % 16 }) % handles.len()]
    }

    fn manager(&self) -> TweenManager {
        self.managers[usize::from(self.byte() > 240)].get()
    }

    fn gift(&self) -> *mut c_void {
        self.gifts.update(|gifts| gifts + 1);
        Box::into_raw(Box::new(Gift { host: self, in_use: Cell::new(0) })).cast()
    }

    fn nested(&self) -> u8 {
        let byte = self.byte();
        if self.depth.get() < 6 {
            self.depth.update(|depth| depth + 1);
            (0..byte % 4).for_each(|_| self.call());
            self.depth.update(|depth| depth - 1);
        }
        byte
    }

    /// Packed values that are finite in every type.
    fn values(&self) -> [f32; 64] {
        let pair = [(); 2].map(|()| self.one_of(&[0.0, 1.0, -2.5, 0.5, 350.0, 3e38, -3e38, 1e-40]));
        std::array::from_fn(|index| pair[index / 2 % 2])
    }

    fn flags(&self, allowed: u32) -> u32 {
        u32::from(self.byte() & self.byte()) & allowed
    }

    fn sometimes(&self, flag: u32) -> u32 {
        if self.below(4) == 1 { flag } else { 0 }
    }

    fn target(&self) -> TweenTarget {
        let kind = self.one_of(&[1, 1, 1, 1, 0, 2, 2, 3, 4, 5]);
        let (value_type, count) = match kind {
            TWEEN_TARGET_CLOCK_SCALE | TWEEN_TARGET_PLAYHEAD => (TWEEN_TYPE_F64, 1),
            _ => self.one_of(&[
                (0, 1),
                (0, 3),
                (0, 1),
                (0, 16),
                (1, 2),
                (2, 1),
                (3, 9),
                (4, 4),
                (5, 2),
                (6, 1),
                (7, 4),
                (8, 3),
            ]),
        };
        if kind == TWEEN_TARGET_VALUE {
            return sized!(TweenTarget { value_type, count });
        }
        let choice = self.byte();
        let object = match kind {
            TWEEN_TARGET_CLOCK_SCALE => self.recent(&self.clocks),
            TWEEN_TARGET_PLAYHEAD => self.recent(&self.ids),
            _ => (choice % 3).into(),
        };
        let (memory, accessor) = (self.memory[usize::from(choice % 3)].get().cast(), 1 + u32::from(choice / 3 % 2));
        sized!(TweenTarget { kind, value_type, count, object, memory, accessor, get: Some(get), set: Some(set) })
    }

    fn create_manager(&self, which: usize) {
        let (flags, owner_alive) = (self.below(4), (self.below(3) == 1).then_some(owner_alive as _));
        let options = sized!(TweenManagerOptions {
            flags,
            log: Some(log),
            owner_alive,
            owners_alive: (self.below(4) == 1).then_some(owners_alive as _),
            user: self.gift(),
            release: Some(release),
        });
        // SAFETY: the structs have the sizes that they state.
        unsafe {
            let manager = tween_manager_create(&options);
            let old = self.managers[which].replace(manager);
            for set_batch in [None, Some(set_batch as _)] {
                let (get, set, user) = (Some(get as _), Some(set as _), self.gift());
                tween_manager_add_accessor(
                    manager,
                    &sized!(TweenAccessor { get, set, set_batch, user, release: Some(release) }),
                );
            }
            tween_manager_destroy(old);
        }
    }

    fn free_memory(&self) {
        let place = &self.memory[self.below(3) as usize];
        let memory = place.replace(Box::into_raw(Box::default()));
        let whole = sized!(TweenTarget { kind: TWEEN_TARGET_MEMORY, count: 32, memory: memory.cast() });
        // SAFETY: the struct has the size that it states; the memory came from a box, and nothing holds it now.
        unsafe {
            self.managers.iter().for_each(|manager| _ = tween_manager_kill_target(manager.get(), &whole));
            if self.snapshots.borrow().len() > 1 {
                self.retired.borrow_mut().push(memory)
            } else {
                drop(Box::from_raw(memory))
            }
        }
    }

    fn call(&self) {
        match self.below(8) {
            0 | 1 => {
                let id = self.create();
                self.ids.borrow_mut().push(id);
            }
            2 | 3 => _ = self.configure(self.recent(&self.ids)),
            4 => _ = self.compose(self.recent(&self.ids)),
            5 => _ = self.control(self.recent(&self.ids)),
            6 => _ = tween_manager_update(self.manager(), self.time()),
            _ => self.manage(self.manager()),
        }
        if self.below(4) == 0 {
            assert_ne!(validate(self.manager()), TWEEN_ERROR_INTERNAL);
        }
    }

    fn create(&self) -> TweenId {
        let (manager, kind) = (self.manager(), self.below(14));
        let movement = if matches!(kind, 7 | 8) { 0 } else { self.sometimes(TWEEN_FLAG_MOVEMENT) };
        let flags = self.flags(if kind < 7 { 0x3f } else { 0x23 }) | movement;
        if kind >= 7 {
            return match kind {
                7 => tween_call(
                    manager,
                    Some(callback),
                    self.gift(),
                    Some(release),
                    flags | self.flags(TWEEN_FLAG_BOTH_WAYS),
                ),
                8 => tween_hold(manager, flags),
                9 | 10 => self.play_clip(manager, flags),
                _ => {
                    let layout = self.flags(TWEEN_FLAG_PARALLEL) | self.sometimes(TWEEN_FLAG_OPEN_ENDED);
                    tween_timeline_create_with(manager, flags | self.one_of(&[layout, layout, TWEEN_FLAG_QUEUE]))
                }
            };
        }
        let (values, time) = (self.values(), self.time());
        let (value, target) =
            (values.as_ptr().cast(), &TweenTarget { user: self.gift(), release: Some(release), ..self.target() });
        // SAFETY: the values fill any format, and the memory lasts until it is killed.
        unsafe {
            match kind {
                0 => tween_from(manager, target, value, time, flags),
                1 => tween_from_to(manager, target, values[2..].as_ptr().cast(), value, time, flags),
                2 => tween_by(manager, target, value, time, flags),
                3 => tween_shake(manager, target, value, time, self.time(), 1, flags),
                4 => {
                    let (times, ease) = ([self.time(), time + 1.0], self.one_of(&CURVES).as_ptr());
                    let keys = sized!(TweenTrack { count: 2, times: times.as_ptr(), values: value, ease });
                    tween_track(manager, target, &keys, flags)
                }
                5 if self.below(3) == 0 => {
                    let numbers = [self.time(); TWEEN_MAX_COMPONENTS as usize];
                    let (count, position, friction) = (target.count, numbers.as_ptr(), self.time());
                    let [maximum, grid] = [(); 2].map(|()| self.one_of(&[position, std::ptr::null()]));
                    let flick = sized!(TweenInertia { count, position, velocity: position, friction, maximum, grid });
                    tween_inertia(manager, target, &flick, flags)
                }
                _ => tween_to(manager, target, value, time, flags),
            }
        }
    }

    fn play_clip(&self, manager: TweenManager, flags: u32) -> TweenId {
        let targets = [(); 2].map(|()| TweenTarget {
            value_type: self.below(3),
            count: 1,
            user: self.gift(),
            release: Some(release),
            ..self.target()
        });
        let far = TweenClipArgument { value: [self.time(); 4], count: 1, reserved: 0, name: c"far".as_ptr() };
        // SAFETY: there are that many targets and arguments, and the memory lasts until it is killed.
        unsafe { tween_clip_play_with(manager, self.one_of(clips()), targets.as_ptr(), 2, &far, self.below(2), flags) }
    }

    fn configure(&self, id: TweenId) -> TweenStatus {
        // SAFETY: the values fill two of any format, and the struct has the size that it states.
        unsafe {
            match self.below(23) {
                22 => {
                    let mut bytes = [0u8; 2048];
                    let length = tween_save_playback(self.recent(&self.ids), bytes.as_mut_ptr().cast(), 2048);
                    tween_load_playback(id, bytes.as_ptr().cast(), length.min(2048))
                }
                20 => tween_set_spring_limits(id, self.time(), self.below(2)),
                21 => tween_set_velocity(id, [self.time(); TWEEN_MAX_COMPONENTS as usize].as_ptr()),
                0 => tween_set_delay(id, self.time()),
                1..=3 => tween_set_repeat(
                    id,
                    self.one_of(&[1, 2, 3, 1, -1, -1, i32::MAX]),
                    self.one_of(&[0.0, 0.0, 0.1]),
                    self.one_of(&[0, 1, 2, 3, 0, 1, TWEEN_REPEAT_AFRESH]) | self.sometimes(TWEEN_REPEAT_BOTH_WAYS),
                ),
                4 => tween_set_speed(id, self.time()),
                5 => tween_set_flags(id, 2 << self.below(5), self.below(2)),
                6 => tween_set_clock(id, self.recent(&self.clocks)),
                7 => tween_set_owner(id, self.below(3).into()),
                8 => tween_set_ease(id, self.below(12), self.below(4)),
                9 => tween_set_ease_text(id, self.one_of(&CURVES).as_ptr()),
                10 => {
                    let (kind, user) = (TWEEN_CURVE_FUNCTION, self.gift());
                    tween_set_curve(
                        id,
                        &sized!(TweenCurve { kind, function: Some(ease), user, release: Some(release) }),
                    )
                }
                11 => tween_add_waypoints(id, self.values().as_ptr().cast(), self.below(3)),
                12 => tween_set_path(id, self.below(3) | self.below(8) << 8),
                13 => tween_set_path_function(id, Some(path), self.gift(), Some(release)),
                14 => tween_set_pace(id, self.time()),
                15 => tween_set_spring(id, self.time(), self.one_of(&[0.0, 0.5, -0.5])),
                16 => tween_set_color_mode(id, self.below(3) | TWEEN_COLOR_PREMULTIPLIED)
                    .max(tween_set_angle_mode(id, self.below(4))),
                17 => tween_add_polling(id, self.flags(0xff) | self.sometimes(TWEEN_EVENT_SIGNAL)),
                _ => tween_add_callback(
                    id,
                    self.flags(0xff) | self.below(4) << 8 | self.sometimes(TWEEN_EVENT_SIGNAL),
                    Some(callback),
                    self.gift(),
                    Some(release),
                ),
            }
        }
    }

    /// A queue that is used for as long as it lasts, so that it gets steps while it plays.
    fn queue(&self) -> TweenId {
        if tween_is_running(self.queue.get()) == 0 {
            self.queue.set(tween_timeline_create_with(self.manager(), TWEEN_FLAG_QUEUE | self.flags(TWEEN_FLAG_KEEP)));
        }
        self.queue.get()
    }

    fn compose(&self, timeline: TweenId) -> TweenStatus {
        let (child, position) = (self.recent(&self.ids), self.one_of(&POSITIONS).as_ptr());
        let remember = |id| {
            self.ids.borrow_mut().push(id);
            TWEEN_OK
        };
        // SAFETY: the strings are static, and the list has its two handles.
        unsafe {
            match self.below(16) {
                12..16 => {
                    let queue = self.queue();
                    let status = match self.below(3) {
                        0 => tween_timeline_join(queue, child),
                        _ => tween_timeline_append(queue, child),
                    };
                    remember(queue).min(status)
                }
                0 => tween_timeline_join(timeline, child),
                1 => tween_timeline_insert_at(timeline, child, position),
                2 => tween_timeline_add_gap(timeline, self.time()),
                3 => tween_timeline_add_label(timeline, self.one_of(&[c"a", c"b"]).as_ptr(), position),
                4 => remember(tween_timeline_begin_group(timeline, self.flags(TWEEN_FLAG_PARALLEL))),
                5 => tween_timeline_end_group(timeline),
                6 => tween_timeline_stretch(timeline, self.time()),
                7 | 8 => remember(tween_timeline_stagger(
                    self.manager(),
                    [timeline, child].as_ptr(),
                    2,
                    self.time(),
                    self.below(3),
                    0,
                )),
                _ => {
                    let status = tween_timeline_append(timeline, self.create());
                    remember(timeline).min(status)
                }
            }
        }
    }

    fn control(&self, id: TweenId) -> TweenStatus {
        let mut room = [0.0; 16];
        // SAFETY: `room` and the values fit any format, and the struct has the size that it states.
        unsafe {
            match self.below(19) {
                17 => tween_play_forward(id),
                18 => tween_play_backward(id),
                16 => tween_stop_repeating(id, self.below(3)),
                0 => tween_pause(id),
                1 => tween_resume(id),
                2 => tween_reverse(id),
                3 => tween_restart(id),
                4 | 5 => tween_seek(id, self.time(), self.below(2)),
                6 => tween_complete(id),
                7 => tween_advance(id, self.time()),
                8 => tween_kill(id),
                9 => tween_invalidate(id),
                10 => tween_apply_first_value(id),
                11 => tween_retarget(id, self.values().as_ptr().cast()),
                12 => tween_get_value(id, room.as_mut_ptr().cast()),
                13 => tween_get_velocity(id, room.as_mut_ptr()),
                14 => tween_get_direction(id, room.as_mut_ptr()),
                _ => tween_get_info(id, &mut sized!(TweenInfo {})),
            }
        }
    }

    fn manage(&self, manager: TweenManager) {
        let (clock, snapshot) = (self.recent(&self.clocks), self.recent(&self.snapshots));
        let remember = |handles: &RefCell<Vec<u64>>, handle| handles.borrow_mut().push(handle);
        // SAFETY: each pointer is to a temporary of the right type, or NULL with a capacity of 0.
        unsafe {
            match self.below(28) {
                21 | 22 => _ = tween_clip_reload(manager, self.one_of(clips()), self.one_of(clips())),
                23 => _ = tween_manager_set_reduced_motion(manager, self.below(2)),
                24 => _ = tween_clock_update(manager, clock, self.time()),
                25 => _ = tween_manager_pause_owner(manager, self.below(3).into()),
                26 => _ = tween_manager_resume_owner(manager, self.below(3).into()),
                27 => _ = tween_manager_complete_owner(manager, self.below(3).into()),
                20 => _ = tween_manager_trim(manager),
                0 => remember(&self.clocks, tween_clock_create(manager, clock)),
                1 => _ = tween_clock_destroy(manager, clock),
                2 => _ = tween_clock_set_scale(manager, clock, self.time()),
                3 => _ = tween_clock_set_paused(manager, clock, self.below(2)),
                4 => _ = tween_clock_set_max_step(manager, clock, self.time()),
                5 => remember(&self.snapshots, tween_snapshot_create(manager)),
                6 => _ = tween_snapshot_save(snapshot),
                7 | 8 => _ = tween_snapshot_restore(snapshot),
                9 => _ = tween_snapshot_destroy(snapshot),
                10 => _ = tween_manager_get_checksum(manager, &mut 0),
                11 => _ = tween_manager_kill_owner(manager, self.below(3).into()),
                12 => _ = tween_manager_kill_target(manager, &self.target()),
                13 => {
                    let (target, size) = (self.target(), size_of::<TweenFilter>() as u32);
                    tween_manager_is_animating(manager, &target);
                    tween_manager_find(
                        manager,
                        &TweenFilter { size, target: &target, ..Default::default() },
                        &mut 0,
                        1,
                    );
                    tween_manager_dump(manager, null_mut(), 0);
                }
                14 => self.free_memory(),
                15 => {
                    _ = tween_manager_poll_events(
                        manager,
                        &mut TweenEvent::default(),
                        1,
                        size_of::<TweenEvent>() as u32,
                    )
                }
                16 => {
                    _ = tween_manager_reserve(manager, 4, 4, 4) + tween_manager_get_roots(manager, null_mut(), 0) as i32
                }
                17 if self.below(4) == 1 => _ = tween_manager_kill_all(manager),
                18 if self.below(4) == 1 => self.create_manager(self.below(2) as usize),
                _ => _ = tween_manager_update_clocks(manager, self.time(), self.time()),
            }
        }
    }
}

pub fn run(script: &[u8]) {
    let host = Host {
        script: Cell::new(script),
        managers: Default::default(),
        ids: vec![0].into(),
        clocks: vec![TWEEN_CLOCK_WALL, TWEEN_CLOCK_NONE, TWEEN_CLOCK_SIMULATION].into(),
        snapshots: vec![0].into(),
        memory: [(); 3].map(|()| Cell::new(Box::into_raw(Box::default()))),
        retired: RefCell::default(),
        gifts: Cell::new(0),
        depth: Cell::new(0),
        queue: Cell::new(0),
    };
    (0..2).for_each(|which| host.create_manager(which));
    while !host.script.get().is_empty() {
        host.call();
    }
    host.managers.iter().for_each(|manager| assert_eq!(tween_manager_destroy(manager.get()), TWEEN_OK));
    assert_eq!(host.gifts.get(), 0);
    for memory in host.retired.take().into_iter().chain(host.memory.iter().map(Cell::get)) {
        // SAFETY: it came from a box, and the managers are gone.
        drop(unsafe { Box::from_raw(memory) });
    }
}
