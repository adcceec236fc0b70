//! A game's side of the library: its world, the functions that it hands over, and a record of each frame.
//!
//! Every `user` is the host, which is boxed, outlives its manager and is only ever shared.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_void};
use std::fmt;
use std::ptr::from_ref;

use fastrand::Rng;
use tween::*;

use crate::features::{Feature, Features};

#[derive(Clone, Copy)]
pub struct Game {
    pub seed: u64,
    pub features: Features,
    pub is_verbose: bool,
}

/// Room for any value used here, aligned for every type.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, align(8))]
pub struct Value(pub [u32; 6]);

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:x?} ~{}", self.0, f32::from_bits(self.0[0]))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Memory,
    Setter,
    Batch,
    Functions,
    Unreadable,
}

/// Each cell's route, type and number of components. Cell n is property n % 2 of object n / 2.
pub const CELLS: [(Route, u32, u32); 16] = [
    (Route::Memory, TWEEN_TYPE_F32, 1),
    (Route::Memory, TWEEN_TYPE_F32, 3),
    (Route::Setter, TWEEN_TYPE_F32, 1),
    (Route::Setter, TWEEN_TYPE_F32, 2),
    (Route::Batch, TWEEN_TYPE_F32, 1),
    (Route::Batch, TWEEN_TYPE_F64, 2),
    (Route::Batch, TWEEN_TYPE_F32, 3),
    (Route::Batch, TWEEN_TYPE_COLOR, 4),
    (Route::Functions, TWEEN_TYPE_F32, 1),
    (Route::Functions, TWEEN_TYPE_DEGREES, 1),
    (Route::Memory, TWEEN_TYPE_F32, 6),
    (Route::Memory, TWEEN_TYPE_QUATERNION, 4),
    (Route::Memory, TWEEN_TYPE_I32, 2),
    (Route::Memory, TWEEN_TYPE_COLOR8, 4),
    (Route::Memory, TWEEN_TYPE_F64, 1),
    (Route::Unreadable, TWEEN_TYPE_F32, 1),
];

pub const OWNERS: usize = 4;

#[derive(Clone, Copy)]
pub struct Made {
    pub id: TweenId,
    /// The type and number of components, if it is a tween.
    pub format: Option<(u32, u32)>,
    pub is_timeline: bool,
    pub is_root: bool,
}

/// What the game knows besides its values. Handles differ from run to run, so records name places in these lists.
#[derive(Clone, Default)]
pub struct Knowledge {
    pub made: Vec<Made>,
    /// The roots that controls choose among. Some have been freed unheard.
    pub active: Vec<usize>,
    pub clocks: Vec<TweenClock>,
    pub gone: [bool; CELLS.len() / 2],
    pub dead_owners: [bool; OWNERS + 1],
}

pub struct Saved {
    pub cells: [Value; CELLS.len()],
    knowledge: Knowledge,
}

pub struct Host {
    pub game: Game,
    manager: Cell<TweenManager>,
    /// Those of the routes `Setter` and `Batch`.
    accessors: Cell<[u32; 2]>,
    pub cells: [Cell<Value>; CELLS.len()],
    pub knowledge: RefCell<Knowledge>,
    /// The source of the present frame's inputs.
    pub inputs: RefCell<Rng>,
    /// The source of queries and trims, in a run that has them.
    pub meddling: RefCell<Option<Rng>>,
    /// How many more inputs the callbacks of this frame may make.
    reactions: Cell<u32>,
    record: RefCell<Vec<String>>,
    /// Host data that has not been released yet.
    held: Cell<i64>,
}

impl Drop for Host {
    fn drop(&mut self) {
        assert!(std::thread::panicking() || self.held.get() == 0, "host data is not released exactly once");
    }
}

/// Owns a host, and destroys its manager while the host can still be shared.
pub struct Running(Box<Host>);

impl std::ops::Deref for Running {
    type Target = Host;

    fn deref(&self) -> &Host {
        &self.0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.reactions.set(0);
        self.meddling.take();
        self.say(format_args!("the end"));
        tween_manager_destroy(self.manager());
    }
}

impl Running {
    pub fn new(game: Game, title: &str) -> Self {
        let host = Self(Box::new(Host {
            game,
            manager: Cell::default(),
            accessors: Cell::default(),
            cells: Default::default(),
            knowledge: RefCell::default(),
            inputs: RefCell::new(Rng::with_seed(game.seed)),
            meddling: RefCell::default(),
            reactions: Cell::default(),
            record: RefCell::default(),
            held: Cell::default(),
        }));
        host.say(format_args!("{title}"));
        host.cells.iter().zip(CELLS).for_each(|(cell, (_, kind, count))| cell.set(host.some_value((kind, count))));
        let options = TweenManagerOptions {
            size: size_of::<TweenManagerOptions>() as u32,
            flags: if host.one_in(8) { TWEEN_MANAGER_REPLACE } else { 0 },
            log: Some(log),
            owner_alive: if host.one_in(3) { None } else { Some(owner_alive) },
            user: host.gift(),
            release: Some(release),
            ..TweenManagerOptions::default()
        };
        // SAFETY: it has the size that it states.
        host.manager.set(unsafe { tween_manager_create(&options) });
        let setters: [(TweenSetter, TweenBatchSetter); 2] = [(Some(set), None), (None, Some(set_batch))];
        host.accessors.set(setters.map(|(set, set_batch)| {
            let (size, user) = (size_of::<TweenAccessor>() as u32, host.gift());
            let accessor =
                TweenAccessor { size, reserved: 0, get: Some(get), set, set_batch, user, release: Some(release) };
            // SAFETY: it has the size that it states.
            unsafe { tween_manager_add_accessor(host.manager(), &accessor) }
        }));
        host
    }
}

impl Host {
    pub fn manager(&self) -> TweenManager {
        self.manager.get()
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.game.features.has(feature)
    }

    /// A `user` to hand over with `release`.
    pub fn gift(&self) -> *mut c_void {
        self.held.update(|held| held + 1);
        from_ref(self).cast_mut().cast()
    }

    /// A cell as a target. For a tween of functions, the caller adds `user` and `release`.
    pub fn target(&self, cell: usize) -> TweenTarget {
        let (route, value_type, count) = CELLS[cell];
        let blank = TweenTarget { size: size_of::<TweenTarget>() as u32, value_type, count, ..TweenTarget::default() };
        let keyed = TweenTarget { object: cell as u64 / 2, property: cell as u32 % 2, ..blank };
        let [by_setter, by_batch] = self.accessors.get();
        match route {
            Route::Memory => {
                TweenTarget { kind: TWEEN_TARGET_MEMORY, memory: self.cells[cell].as_ptr().cast(), ..blank }
            }
            Route::Setter => TweenTarget { kind: TWEEN_TARGET_ACCESSOR, accessor: by_setter, ..keyed },
            Route::Batch => TweenTarget { kind: TWEEN_TARGET_ACCESSOR, accessor: by_batch, ..keyed },
            Route::Functions => TweenTarget { kind: TWEEN_TARGET_FUNCTIONS, get: Some(get), set: Some(set), ..keyed },
            Route::Unreadable => TweenTarget { kind: TWEEN_TARGET_FUNCTIONS, set: Some(set), ..keyed },
        }
    }

    /// Prints what is no part of the record, if one seed is being debugged.
    pub fn say(&self, text: fmt::Arguments) {
        if self.game.is_verbose {
            println!("-- {text}");
        }
    }

    pub fn note(&self, line: String) {
        if self.game.is_verbose {
            println!("{line}");
        }
        self.record.borrow_mut().push(line);
    }

    pub fn take_record(&self) -> Vec<String> {
        self.record.take()
    }

    pub fn checksum(&self) -> u64 {
        let mut checksum = 0;
        // SAFETY: it is a local.
        assert_eq!(unsafe { tween_manager_get_checksum(self.manager(), &mut checksum) }, TWEEN_OK);
        checksum
    }

    pub fn save(&self) -> Saved {
        Saved { cells: self.cells.each_ref().map(Cell::get), knowledge: self.knowledge.borrow().clone() }
    }

    pub fn put_back(&self, saved: &Saved) {
        self.cells.iter().zip(saved.cells).for_each(|(cell, value)| cell.set(value));
        self.knowledge.replace(saved.knowledge.clone());
    }

    /// A snapshot cannot record a target with no getter, so that one is always put back after the restore.
    pub fn put_back_unreadable(&self, saved: &Saved) {
        for cell in (0..CELLS.len()).filter(|&cell| CELLS[cell].0 == Route::Unreadable) {
            self.cells[cell].set(saved.cells[cell]);
        }
    }

    /// Makes the inputs that `seed` stands for, updates, polls, and returns the record.
    pub fn play_frame(&self, seed: u64) -> Vec<String> {
        self.inputs.replace(Rng::with_seed(seed));
        self.reactions.set(if self.has(Feature::Reentry) { 3 } else { 0 });
        self.act_at_random();
        self.update_at_random();
        self.meddle();
        let mut event = TweenEvent::default();
        // SAFETY: there is room for one event of that size.
        while unsafe { tween_manager_poll_events(self.manager(), &mut event, 1, size_of::<TweenEvent>() as u32) } == 1 {
            self.note_event("polled", &event);
        }
        self.cells.iter().enumerate().for_each(|(index, cell)| self.note(format!("cell {index}: {:?}", cell.get())));
        self.take_record()
    }

    fn note_event(&self, how: &str, event: &TweenEvent) {
        let TweenEvent { id, tag, kind, iteration, reason, .. } = *event;
        let is_ours = self.knowledge.borrow().made.get(tag as usize).is_some_and(|made| made.id == id);
        let stranger = if is_ours { "" } else { " under another handle" };
        self.note(format!("{how} #{tag}{stranger}: kind {kind}, iteration {iteration}, reason {reason}"));
    }

    /// The cell and its size in bytes, unless the object is gone.
    fn reach(&self, object: u64, property: u32) -> Option<(&Cell<Value>, usize)> {
        let cell = 2 * object as usize + property as usize;
        let (_, value_type, count) = CELLS[cell];
        let size = count as usize * if value_type == TWEEN_TYPE_F64 { 8 } else { 4 };
        (!self.knowledge.borrow().gone[object as usize]).then_some((&self.cells[cell], size))
    }
}

fn host_of<'a>(user: *mut c_void) -> &'a Host {
    // SAFETY: only the library's calls lead here, with a `user` from `gift`; see the module's comment.
    unsafe { &*user.cast() }
}

pub extern "C" fn release(user: *mut c_void) {
    host_of(user).held.update(|held| held - 1);
}

extern "C" fn log(status: TweenStatus, message: *const c_char, user: *mut c_void) {
    // SAFETY: the library passes a string that is valid during the call.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    host_of(user).say(format_args!("logged {status}: {message}"));
    assert_ne!(status, TWEEN_ERROR_INTERNAL, "TWEEN_SEED={}: {message}", host_of(user).game.seed);
}

extern "C" fn owner_alive(owner: u64, user: *mut c_void) -> u32 {
    u32::from(!host_of(user).knowledge.borrow().dead_owners[owner as usize])
}

extern "C" fn get(object: u64, property: u32, value: *mut c_void, count: u32, user: *mut c_void) -> i32 {
    let Some((cell, size)) = host_of(user).reach(object, property) else { return TWEEN_GONE };
    // SAFETY: `value` has room for any value, and the cell holds `size` bytes.
    unsafe { value.copy_from(cell.as_ptr().cast(), size) };
    count as i32
}

extern "C" fn set(object: u64, property: u32, value: *const c_void, _: u32, user: *mut c_void) -> TweenStatus {
    let Some((cell, size)) = host_of(user).reach(object, property) else { return TWEEN_GONE };
    // SAFETY: `value` is in the cell's format, which takes `size` bytes.
    unsafe { value.copy_to(cell.as_ptr().cast(), size) };
    TWEEN_OK
}

extern "C" fn set_batch(writes: *mut TweenWrite, count: u32, user: *mut c_void) -> TweenStatus {
    // SAFETY: the library lends this many writes for the call.
    let writes = unsafe { std::slice::from_raw_parts_mut(writes, count as usize) };
    for write in &mut *writes {
        write.gone = u8::from(set(write.object, write.property, write.value, write.count.into(), user) == TWEEN_GONE);
    }
    if writes.iter().any(|write| write.gone != 0) { TWEEN_GONE } else { TWEEN_OK }
}

/// Notes the event with the values that it sees, and may react.
pub extern "C" fn hear(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: the library passes an event that is valid during the call.
    let (host, event) = (host_of(user), unsafe { &*event });
    host.note_event("heard", event);
    let words = host.cells.iter().flat_map(|cell| cell.get().0);
    host.note(format!("  seeing {:08x}", words.fold(0u32, |sum, word| sum.wrapping_mul(0x0100_0193) ^ word)));
    host.meddle();
    if host.reactions.get() > 0 && host.one_in(4) {
        host.reactions.update(|left| left - 1);
        host.note("  reacting {".into());
        host.act();
        host.note("  }".into());
    }
}

/// Drops a root whose run has ended from those that controls choose among.
pub extern "C" fn forget(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: as for `hear`.
    let (host, event) = (host_of(user), unsafe { &*event });
    host.note_event("forgot", event);
    host.knowledge.borrow_mut().active.retain(|&number| number as u64 != event.tag);
}

pub extern "C" fn ease(progress: f64, _: *mut c_void) -> f64 {
    progress * progress * (2.5 - 1.5 * progress)
}

/// For a target whose first component is a float.
pub extern "C" fn bulge(t: f64, _: *const c_void, _: *const c_void, value: *mut c_void, _: u32, _: *mut c_void) {
    // SAFETY: it is only set on tweens of floats, and `value` has at least one.
    unsafe { *value.cast::<f32>() += (t * (1.0 - t)) as f32 };
}
