//! The one manager behind every LibTween, and the order of things in a frame.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_void};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use tween::*;

use super::backlog::Backlog;
use super::clocks::FrameClocks;
use super::frame;
use super::groups::{Group, Groups};
use super::playback::Playback;
use super::schedule::{Frame, Schedule, Verdict};
use super::signals::Names;
use crate::classes::SpareTweeners;
use crate::host::driver::{Deltas, Driver};
use crate::host::main_thread::ensure_main_thread;
use crate::host::monitors;
use crate::host::native::{Emitter, NodeQueries, UNSUPPORTED};
use crate::struct_size;
use crate::values::easing::Ease;
use crate::values::property::Properties;

pub struct Runtime {
    pub manager: TweenManager,
    pub driver: Driver,
    pub schedule: Schedule,
    pub backlog: Backlog,
    pub clocks: FrameClocks,
    pub groups: Groups,
    pub properties: Rc<Properties>,
    pub names: Names,
    pub emitter: Emitter,
    pub spare_tweeners: SpareTweeners,
    /// Goes up with each tween and each frame.
    serial: Cell<u64>,
    /// The serial of the frame that began last.
    frame: Cell<u64>,
    /// The tweens that may have missed this frame.
    latecomers: RefCell<Vec<Rc<Playback>>>,
    /// Whether a call of `announcing` is under way.
    busy: Cell<bool>,
    /// The custom steps asked for during it.
    steps: RefCell<Vec<(Rc<Playback>, f64)>>,
    /// The tweens in a custom step, each asked for by the one before it.
    stepping: RefCell<Vec<u64>>,
    /// Each emits the `finished` of a tween or a step.
    ended: RefCell<Vec<Box<dyn FnOnce()>>>,
    reduced_motion: Cell<bool>,
    shut_down: Cell<bool>,
}

thread_local! {
    // With a destructor, a thread-local would keep the library from being unloaded.
    static CURRENT: ManuallyDrop<RefCell<Option<Rc<Runtime>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// `None` until the first tween is made, and on other threads.
pub fn current() -> Option<Rc<Runtime>> {
    CURRENT.with(|current| current.borrow().clone())
}

pub fn current_or_new() -> Result<Rc<Runtime>, String> {
    if let Some(runtime) = current() {
        return Ok(runtime);
    }
    ensure_main_thread()?;
    let runtime = Rc::new(Runtime::new()?);
    CURRENT.with(|current| current.replace(Some(runtime.clone())));
    monitors::add();
    Ok(runtime)
}

/// Ends every tween without a signal, and lets go of all that belongs to Godot.
pub fn shut_down() {
    if let Some(runtime) = CURRENT.with(|current| current.take()) {
        runtime.shut_down.set(true);
        tween_manager_destroy(runtime.manager);
        runtime.schedule.all().iter().for_each(|tween| tween.kill(TWEEN_REASON_KILLED));
        runtime.announce_ended();
        runtime.backlog.drop_ended();
        drop((runtime.latecomers.take(), runtime.steps.take()));
        runtime.spare_tweeners.clear();
        monitors::remove();
    }
}

impl Runtime {
    #[cold]
    fn new() -> Result<Self, String> {
        let schedule = Schedule::new(NodeQueries::new().ok_or(UNSUPPORTED)?);
        let (emitter, driver) = (Emitter::new().ok_or(UNSUPPORTED)?, Driver::new()?);
        let size = struct_size::<TweenManagerOptions>();
        // SAFETY: the struct has the size that it states, and `log` needs no `user`.
        let manager =
            unsafe { tween_manager_create(&TweenManagerOptions { size, log: Some(log), ..Default::default() }) };
        tween_manager_set_default_ease(manager, Ease::default().family, Ease::default().mode);
        Ok(Self {
            manager,
            driver,
            schedule,
            backlog: Backlog::default(),
            clocks: FrameClocks::new(manager),
            groups: Groups::default(),
            properties: Properties::register(manager),
            names: Names::default(),
            emitter,
            spare_tweeners: SpareTweeners::default(),
            serial: Cell::new(0),
            frame: Cell::new(0),
            latecomers: RefCell::default(),
            busy: Cell::new(false),
            steps: RefCell::default(),
            stepping: RefCell::default(),
            ended: RefCell::default(),
            reduced_motion: Cell::new(false),
            shut_down: Cell::new(false),
        })
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down.get()
    }

    pub fn is_reduced_motion(&self) -> bool {
        self.reduced_motion.get()
    }

    pub fn set_reduced_motion(&self, reduced: bool) {
        self.reduced_motion.set(reduced);
        tween_manager_set_reduced_motion(self.manager, reduced.into());
    }

    pub fn next_serial(&self) -> u64 {
        self.serial.update(|serial| serial + 1);
        self.serial.get()
    }

    /// A number that is new in each idle or physics frame.
    pub fn frame(&self) -> u64 {
        self.frame.get()
    }

    /// The valid tweens that are no subtweens, oldest first.
    pub fn tweens(&self) -> Vec<Rc<Playback>> {
        self.schedule.all().into_iter().filter(|tween| tween.is_valid()).collect()
    }

    /// The valid tweens of a group, oldest first.
    pub fn members(&self, group: Group) -> Vec<Rc<Playback>> {
        self.groups.members(group, || self.schedule.all()).into_iter().filter(|tween| tween.is_valid()).collect()
    }

    /// For a tween that is new to that kind of frame.
    #[inline]
    pub fn welcome(&self, tween: &Rc<Playback>, frame: Frame) {
        if self.driver.watch_for_missed_frame(frame) {
            self.latecomers.borrow_mut().push(tween.clone());
        }
    }

    pub fn update(&self, frame: Frame, deltas: Deltas) {
        self.frame.set(self.next_serial());
        self.take_latecomers(frame);
        self.spare_tweeners.clear();
        self.announcing(|| {
            if !self.schedule.has_any(frame) {
                return;
            }
            let mut tweens = self.schedule.survey(frame, self.driver.is_tree_paused());
            tweens.retain(|(tween, has_new_verdict)| frame::begin(tween, *has_new_verdict, deltas));
            self.clocks.update(frame, deltas);
            tweens.iter().for_each(|(tween, _)| frame::play(tween, deltas));
        });
        if frame == Frame::Idle {
            // The steps of tweens that were killed before they started would pile up.
            self.backlog.drop_ended();
        }
    }

    /// Gives a frame to the tweens that were created after its update.
    pub fn catch_up(&self, frame: Frame, deltas: Deltas) {
        self.announcing(|| {
            for tween in self.take_latecomers(frame) {
                let verdict = |terms| self.schedule.judge(&terms, self.driver.is_tree_paused());
                if tween.terms().map(verdict) == Some(Verdict::Moves) {
                    frame::play(&tween, deltas);
                }
            }
        });
    }

    fn take_latecomers(&self, frame: Frame) -> Vec<Rc<Playback>> {
        let is_due = |tween: &Rc<Playback>| tween.terms().is_none_or(|terms| terms.frame == frame);
        let (mut due, others): (Vec<_>, _) = self.latecomers.take().into_iter().partition(is_due);
        self.latecomers.replace(others);
        due.sort_by_key(|tween| tween.serial);
        due.dedup_by_key(|tween| tween.serial);
        due
    }

    /// Makes calls that may end tweens, and emits their `finished` once the library has returned. That way a script
    /// that goes on after an `await` is in no callback, where a seek would have to wait until it returned.
    pub fn announcing<T>(&self, calls: impl FnOnce() -> T) -> T {
        if self.busy.replace(true) {
            return calls();
        }
        let result = calls();
        self.take_steps();
        self.busy.set(false);
        self.announce_ended();
        result
    }

    /// Moves one tween at the end of `announcing`. In a callback the library would put the move off, and by then
    /// would find the tween paused again.
    pub fn step_later(&self, tween: Rc<Playback>, delta: f64) -> Result<(), String> {
        if self.stepping.borrow().contains(&tween.serial) {
            return Err("the tween is in a custom step already".into());
        }
        self.steps.borrow_mut().push((tween, delta));
        Ok(())
    }

    fn take_steps(&self) {
        for (tween, delta) in self.steps.take() {
            self.stepping.borrow_mut().push(tween.serial);
            frame::custom_step(&tween, delta);
            self.take_steps();
            self.stepping.borrow_mut().pop();
        }
    }

    pub fn announce_later(&self, emit: impl FnOnce() + 'static) {
        self.ended.borrow_mut().push(Box::new(emit));
    }

    fn announce_ended(&self) {
        // The list is taken, or each handler that controls a tween would go through the rest of it one level deeper.
        for emit in self.ended.take() {
            emit();
        }
    }
}

unsafe extern "C" fn log(status: TweenStatus, message: *const c_char, _user: *mut c_void) {
    // SAFETY: the library lends a C string for the call.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    if status == TWEEN_WARNING_SKIPPED {
        warn!("{message}");
    } else {
        report!("{message}");
    }
}
