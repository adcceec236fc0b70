//! The one manager behind every LibTween, and the choice of which tweens move in a frame.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_void};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use godot::classes::SceneTree;
use godot::prelude::*;
use tween::*;

use crate::main_thread::WRONG_THREAD;
use crate::native::{Live, NodeQueries, UNSUPPORTED};
use crate::playback::{Playback, info};
use crate::property::{Properties, key_of};
use crate::value::{is_freed, object};
use crate::{driver, struct_size};

/// In the order of `Tween.TweenProcessMode`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Frame {
    Physics,
    #[default]
    Idle,
}

/// In the order of `Tween.TweenPauseMode`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PauseMode {
    #[default]
    Bound,
    Stop,
    Process,
}

/// Stands for a node that was already freed when it was bound.
const FREED: u64 = u64::MAX;

/// When a tween moves.
#[derive(Default)]
pub struct Schedule {
    /// The key of the bound node, 0 for none, or `FREED`.
    node: Cell<u64>,
    frame: Cell<Frame>,
    pub pause_mode: Cell<PauseMode>,
    pub ignores_time_scale: Cell<bool>,
    /// Held still by the tree or by its node, which is apart from the script's own `pause()`.
    frozen: Cell<bool>,
    /// Whether it is in each frame's list. It leaves one only when that list is next gone through.
    listed: [Cell<bool>; 2],
    left: Cell<bool>,
    /// In a custom step, or in one that that step asked for.
    stepping: Cell<bool>,
}

impl Schedule {
    /// Null binds it to no node.
    pub fn bind(&self, node: &Variant) -> Result<(), String> {
        let found = object::<Node>(node);
        match &found {
            Ok(node) => self.node.set(node.as_ref().map_or(0, key_of)),
            Err(_) if is_freed(node) => self.node.set(FREED),
            Err(_) => {}
        }
        found.map(drop).map_err(|why| format!("the node {why}"))
    }

    /// For a tween that has ended, or that another one plays.
    pub fn leave(&self) {
        self.left.set(true);
    }

    pub fn has_left(&self) -> bool {
        self.left.get()
    }
}

/// Making a StringName takes a lock and a lookup.
pub struct Names {
    pub call: StringName,
    pub completed: StringName,
    pub finished: StringName,
    pub loop_finished: StringName,
    pub waited: StringName,
}

pub struct Runtime {
    pub manager: TweenManager,
    pub properties: Rc<Properties>,
    pub names: Names,
    accessor: u32,
    nodes: NodeQueries,
    /// The tweens of each kind of frame, oldest first.
    lanes: [RefCell<Vec<Rc<Playback>>>; 2],
    /// Whether a call of `announcing` is under way.
    busy: Cell<bool>,
    /// The custom steps asked for during it.
    steps: RefCell<Vec<(Rc<Playback>, f64)>>,
    /// Each emits the `finished` of a tween or a step.
    ended: RefCell<Vec<Box<dyn FnOnce()>>>,
    shut_down: Cell<bool>,
}

thread_local! {
    // With a destructor, a thread-local would keep the library from being unloaded.
    static CURRENT: ManuallyDrop<RefCell<Option<Rc<Runtime>>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// `None` until the first tween is made.
pub fn current() -> Option<Rc<Runtime>> {
    CURRENT.with(|current| current.borrow().clone())
}

pub fn current_or_new() -> Result<Rc<Runtime>, String> {
    if let Some(runtime) = current() {
        return Ok(runtime);
    }
    if !godot::init::is_main_thread() {
        return Err(WRONG_THREAD.into());
    }
    let runtime = Rc::new(Runtime::new().ok_or(UNSUPPORTED)?);
    CURRENT.with(|current| current.replace(Some(runtime.clone())));
    driver::install();
    Ok(runtime)
}

/// Ends every tween without a signal, and lets go of all that belongs to Godot.
pub fn shut_down() {
    if let Some(runtime) = CURRENT.with(|current| current.take()) {
        runtime.shut_down.set(true);
        tween_manager_destroy(runtime.manager);
        runtime.kill_all();
        runtime.announce_ended();
        for lane in &runtime.lanes {
            drop(lane.take());
        }
    }
}

impl Runtime {
    fn new() -> Option<Self> {
        let nodes = NodeQueries::new()?;
        let properties = Rc::new(Properties::new());
        let size = struct_size::<TweenManagerOptions>();
        // SAFETY: both structs have the size that they state, and `log` needs no `user`.
        let (manager, accessor) = unsafe {
            let manager = tween_manager_create(&TweenManagerOptions { size, log: Some(log), ..Default::default() });
            (manager, tween_manager_add_accessor(manager, &properties.clone().into_accessor()))
        };
        let ease = crate::easing::Ease::default();
        tween_manager_set_default_ease(manager, ease.family, ease.mode);
        let names = Names {
            call: "call".into(),
            completed: "completed".into(),
            finished: "finished".into(),
            loop_finished: "loop_finished".into(),
            waited: "_waited".into(),
        };
        let (lanes, busy, steps, ended, shut_down) = Default::default();
        Some(Self { manager, properties, names, accessor, nodes, lanes, busy, steps, ended, shut_down })
    }

    pub fn is_shut_down(&self) -> bool {
        self.shut_down.get()
    }

    /// An object's property, or all of them with TWEEN_ANY_PROPERTY. The format is the caller's to fill in.
    pub fn target(&self, object: u64, property: u32) -> TweenTarget {
        TweenTarget {
            size: struct_size::<TweenTarget>(),
            kind: TWEEN_TARGET_ACCESSOR,
            accessor: self.accessor,
            count: 1,
            object,
            property,
            ..Default::default()
        }
    }

    /// Has the tween move in that kind of frame.
    pub fn enlist(&self, tween: &Rc<Playback>, frame: Frame) {
        tween.schedule.frame.set(frame);
        if !tween.schedule.listed[frame as usize].replace(true) {
            self.lanes[frame as usize].borrow_mut().push(tween.clone());
        }
    }

    /// An update moves every clock that is not paused, and the idle frame's are the parents of all others.
    /// So a physics frame advances its tweens one by one.
    pub fn clock_for(&self, schedule: &Schedule) -> TweenClock {
        if schedule.frozen.get() || schedule.frame.get() == Frame::Physics {
            TWEEN_CLOCK_NONE
        } else if schedule.ignores_time_scale.get() {
            TWEEN_CLOCK_WALL
        } else {
            TWEEN_CLOCK_SIMULATION
        }
    }

    /// Puts a started tween on the clock that its schedule calls for.
    pub fn reschedule(&self, tween: &Playback) {
        if !tween.schedule.has_left() {
            tween_set_clock(tween.id(), self.clock_for(&tween.schedule));
        }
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
    pub fn step_later(&self, tween: Rc<Playback>, delta: f64) {
        if tween.schedule.stepping.get() {
            return report!("custom_step(): the tween is in a custom step already");
        }
        self.steps.borrow_mut().push((tween, delta));
    }

    fn take_steps(&self) {
        for (tween, delta) in self.steps.take() {
            tween.schedule.stepping.set(true);
            self.step(&tween, delta);
            self.take_steps();
            tween.schedule.stepping.set(false);
        }
    }

    fn step(&self, tween: &Rc<Playback>, delta: f64) {
        let id = tween.start();
        let paused = info(id).is_some_and(|info| info.state == TWEEN_STATE_PAUSED);
        if tween_set_clock(id, TWEEN_CLOCK_NONE) == TWEEN_OK {
            tween_resume(id);
            tween_advance(id, delta);
            if paused {
                tween_pause(id);
            }
            self.reschedule(tween);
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

    pub fn kill_all(&self) {
        let all: Vec<_> = self.lanes.iter().flat_map(|lane| lane.borrow().clone()).collect();
        for tween in all.iter().filter(|tween| !tween.schedule.has_left()) {
            tween.kill(TWEEN_REASON_KILLED);
        }
    }

    pub fn update(&self, frame: Frame, tree: &Gd<SceneTree>, delta: f64, unscaled_delta: f64) {
        let lane = &self.lanes[frame as usize];
        if lane.borrow().is_empty() {
            return;
        }
        let (drafts, orphans) = self.survey(frame, tree.is_paused());
        for tween in drafts {
            tween.start();
        }
        for tween in orphans {
            tween.kill(TWEEN_REASON_OWNER_GONE);
        }
        if frame == Frame::Idle {
            tween_manager_update_clocks(self.manager, delta, unscaled_delta);
            return;
        }
        // Callbacks may add to the list. Those tweens first move in the next frame.
        let count = lane.borrow().len();
        for tween in (0..count).map_while(|index| lane.borrow().get(index).cloned()) {
            let schedule = &tween.schedule;
            if !schedule.frozen.get() && !schedule.has_left() && schedule.frame.get() == frame {
                tween_advance(tween.id(), if schedule.ignores_time_scale.get() { unscaled_delta } else { delta });
            }
        }
    }

    /// Freezes and thaws a frame's tweens, and returns those to start and those to kill, which may run scripts.
    /// Godot has no signal for a node being freed or paused, so each bound node is asked.
    fn survey(&self, frame: Frame, tree_paused: bool) -> (Vec<Rc<Playback>>, Vec<Rc<Playback>>) {
        let (mut drafts, mut orphans) = (Vec::new(), Vec::new());
        self.lanes[frame as usize].borrow_mut().retain(|tween| {
            let schedule = &tween.schedule;
            if schedule.has_left() || schedule.frame.get() != frame {
                schedule.listed[frame as usize].set(false);
                return false;
            }
            match self.may_move(schedule, tree_paused).filter(|_| !tween.is_abandoned()) {
                Some(moves) => {
                    if schedule.frozen.replace(!moves) == moves {
                        self.reschedule(tween);
                    }
                    if moves && tween.is_ready_to_start() {
                        drafts.push(tween.clone());
                    }
                }
                None => orphans.push(tween.clone()),
            }
            true
        });
        (drafts, orphans)
    }

    /// `None` if its node has been freed.
    #[inline]
    fn may_move(&self, schedule: &Schedule, tree_paused: bool) -> Option<bool> {
        let mode = schedule.pause_mode.get();
        Some(match schedule.node.get() {
            0 => !tree_paused || mode == PauseMode::Process,
            FREED => return None,
            node => {
                // SAFETY: only `Schedule::bind` sets the key, from a node.
                let active = unsafe { self.nodes.is_active(Live::find(node)?, mode == PauseMode::Bound) };
                active && !(tree_paused && mode == PauseMode::Stop)
            }
        })
    }
}

unsafe extern "C" fn log(status: TweenStatus, message: *const c_char, _user: *mut c_void) {
    // SAFETY: the library lends a C string for the call.
    let message = unsafe { CStr::from_ptr(message) }.to_string_lossy();
    if status == TWEEN_WARNING_SKIPPED {
        godot_warn!("LibTween: {message}");
    } else {
        report!("{message}");
    }
}
