//! Gives the runtime its frames, at the moment when Godot moves its own tweens.
//!
//! That is after `_process`, deferred calls, a change of scene and the timers, and Godot has no signal for it. So a
//! hidden node, which is processed last, sets a timer of no length in each frame, and the tweens move when it runs out.

use std::cell::Cell;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

use crate::clips::loader;
use crate::play::runtime;
use crate::play::schedule::Frame;

/// Longer than any frame, and short enough to leave a frame's length its precision.
const STOPWATCH_START: f64 = 4096.0;

/// The seconds that a frame lasts.
#[derive(Clone, Copy)]
pub struct Deltas {
    pub scaled: f64,
    pub unscaled: f64,
}

pub struct Driver {
    tree: Gd<SceneTree>,
    /// Godot tells extensions no unscaled delta, but takes it off a timer that ignores the time scale.
    stopwatch: Gd<Object>,
    unscaled_delta: Cell<Option<f64>>,
    /// These three are for each kind of frame. Whether its timer is set.
    armed: [Cell<bool>; 2],
    /// Whether its timer may have run out already, while the built-in tweens have yet to move.
    late: [Cell<bool>; 2],
    /// Whether a built-in Tween has been asked to call back.
    catching_up: [Cell<bool>; 2],
    time_left: StringName,
    timeout: StringName,
    connect: StringName,
    create_timer: StringName,
    on_timeout: [Callable; 2],
    on_frame_end: [Callable; 2],
}

impl Driver {
    pub fn new() -> Result<Self, String> {
        let tree = Engine::singleton().get_main_loop().and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
        let mut tree = tree.ok_or("tweens need a SceneTree")?;
        let driver = Self {
            stopwatch: tree.call("create_timer", vslice![STOPWATCH_START, true, false, true]).to(),
            tree,
            unscaled_delta: Cell::new(None),
            armed: Default::default(),
            late: [Cell::new(true), Cell::new(true)],
            catching_up: Default::default(),
            time_left: "time_left".into(),
            timeout: "timeout".into(),
            connect: "connect".into(),
            create_timer: "create_timer".into(),
            on_timeout: Frame::BOTH.map(|frame| calling(move |runtime| runtime.driver.run_frame(runtime, frame))),
            on_frame_end: Frame::BOTH
                .map(|frame| calling(move |runtime| runtime.driver.late[frame as usize].set(false))),
        };
        Frame::BOTH.into_iter().for_each(|frame| driver.arm(frame));
        // The root refuses children while a scene gets ready.
        calling(|runtime| runtime.driver.add_node()).call_deferred(&[]);
        Ok(driver)
    }

    pub fn is_tree_paused(&self) -> bool {
        self.tree.is_paused()
    }

    fn add_node(&self) {
        let Some(mut root) = self.tree.get_root() else { return runtime::shut_down() };
        let mut node = LibTweenDriver::new_alloc();
        node.bind_mut().installed = true;
        node.set_name("LibTweenDriver");
        node.set_process_mode(ProcessMode::ALWAYS);
        node.set_process_priority(i32::MAX);
        node.set_physics_process_priority(i32::MAX);
        root.add_child_ex(&node).internal(InternalMode::BACK).done();
    }

    fn arm(&self, frame: Frame) {
        if !self.armed[frame as usize].replace(true) {
            let timer = self.tree.clone().call(&self.create_timer, vslice![0.0, true, frame == Frame::Physics, true]);
            // In the editor, the `godot` crate's own `connect` would remember every timer.
            timer.call(&self.connect, vslice![self.timeout, self.on_timeout[frame as usize]]);
        }
    }

    fn run_frame(&self, runtime: &runtime::Runtime, frame: Frame) {
        self.armed[frame as usize].set(false);
        if frame == Frame::Idle {
            self.unscaled_delta.set(Some(STOPWATCH_START - self.stopwatch.get(&self.time_left).to::<f64>()));
            self.stopwatch.clone().set(&self.time_left, &STOPWATCH_START.to_variant());
            loader::look_for_changes();
        }
        self.late[frame as usize].set(false);
        runtime.update(frame, self.deltas(frame));
        self.late[frame as usize].set(true);
        self.catching_up[frame as usize].set(false);
        self.on_frame_end[frame as usize].call_deferred(&[]);
    }

    fn deltas(&self, frame: Frame) -> Deltas {
        let Some(root) = self.tree.get_root() else { return Deltas { scaled: 0.0, unscaled: 0.0 } };
        let physics_step = || 1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second());
        match frame {
            Frame::Physics => Deltas { scaled: root.get_physics_process_delta_time(), unscaled: physics_step() },
            Frame::Idle => Deltas {
                scaled: root.get_process_delta_time(),
                unscaled: self.unscaled_delta.get().unwrap_or_else(physics_step),
            },
        }
    }

    /// For a tween that is being created: whether it may have missed a frame in which a built-in Tween would still
    /// move, as the game's first tween or in a timer that ran out after ours. If so a built-in Tween is created too,
    /// which has the runtime catch up if it does move.
    #[inline]
    pub fn watch_for_missed_frame(&self, frame: Frame) -> bool {
        let is_late = self.late[frame as usize].get();
        if is_late && !self.catching_up[frame as usize].replace(true) {
            self.catch_up_with_built_in(frame);
        }
        is_late
    }

    #[cold]
    fn catch_up_with_built_in(&self, frame: Frame) {
        const TWEEN_PAUSE_PROCESS: i64 = 2;
        let catch_up = calling(move |runtime| runtime.catch_up(frame, runtime.driver.deltas(frame)));
        let mut tween = self.tree.clone().call("create_tween", &[]).to::<Gd<Object>>();
        tween.call("set_process_mode", vslice![frame as i64]);
        tween.call("set_pause_mode", vslice![TWEEN_PAUSE_PROCESS]);
        // Godot 4.3 lacks it.
        if tween.has_method("set_ignore_time_scale") {
            tween.call("set_ignore_time_scale", &[]);
        }
        tween.call("tween_callback", vslice![catch_up]);
    }
}

/// A callable that does nothing once the runtime has shut down.
fn calling(function: impl Fn(&runtime::Runtime) + 'static) -> Callable {
    Callable::from_fn("LibTween", move |_| runtime::current().iter().for_each(|runtime| function(runtime)))
}

/// Sets the timer that moves every LibTween. The add-on adds the only one.
#[derive(GodotClass)]
#[class(base = Node, init, internal, tool)]
struct LibTweenDriver {
    /// The editor also makes and frees an instance of every class, to look at it.
    installed: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for LibTweenDriver {
    fn process(&mut self, _delta: f64) {
        runtime::current().inspect(|runtime| runtime.driver.arm(Frame::Idle));
    }

    fn physics_process(&mut self, _delta: f64) {
        runtime::current().inspect(|runtime| runtime.driver.arm(Frame::Physics));
    }
}

impl Drop for LibTweenDriver {
    fn drop(&mut self) {
        if self.installed {
            runtime::shut_down();
        }
    }
}
