//! The hidden node that gives the runtime its frames.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Engine, SceneTree, Time};
use godot::prelude::*;

use crate::runtime::{self, Frame};

/// Adds the driver to the scene tree's root, later, since the root refuses children while a scene gets ready.
pub fn install() {
    let add = Callable::from_fn("LibTween", |_| {
        let tree = Engine::singleton().get_main_loop().and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok());
        let Some(mut root) = tree.and_then(|tree| tree.get_root()) else { return runtime::shut_down() };
        let mut driver = LibTweenDriver::new_alloc();
        driver.bind_mut().installed = true;
        driver.set_name("LibTweenDriver");
        driver.set_process_mode(ProcessMode::ALWAYS);
        // Like the built-in Tween, after every node's own processing.
        driver.set_process_priority(i32::MAX);
        driver.set_physics_process_priority(i32::MAX);
        root.add_child_ex(&driver).internal(InternalMode::BACK).done();
    });
    add.call_deferred(&[]);
}

/// Updates every LibTween. The add-on adds the only one.
#[derive(GodotClass)]
#[class(base = Node, init, internal, tool)]
struct LibTweenDriver {
    /// `Engine.time_scale` and the time in microseconds when the last idle frame's tweens had moved.
    last_frame: Option<(f64, u64)>,
    /// The editor also makes and frees an instance of every class, to look at it.
    installed: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for LibTweenDriver {
    #[func(gd_self)]
    fn process(mut this: Gd<Self>, delta: f64) {
        let unscaled_delta = this.bind().unscale(delta);
        let now = Time::singleton().get_ticks_usec();
        update(&this, Frame::Idle, delta, unscaled_delta);
        if this.is_instance_valid() {
            this.bind_mut().last_frame = Some((Engine::singleton().get_time_scale(), now));
        }
    }

    #[func(gd_self)]
    fn physics_process(this: Gd<Self>, delta: f64) {
        update(&this, Frame::Physics, delta, physics_step());
    }
}

impl LibTweenDriver {
    /// Godot does not tell extensions the unscaled delta. Dividing by the time scale gives it exactly, unless that
    /// is 0 or has changed since `delta` was made from it; then the system's clock stands in.
    fn unscale(&self, delta: f64) -> f64 {
        let engine = Engine::singleton();
        let scale = engine.get_time_scale();
        match self.last_frame {
            Some((last_scale, _)) if last_scale == scale && scale > 0.0 => delta / scale,
            Some((_, then)) => {
                let longest_frame = physics_step() * f64::from(engine.get_max_physics_steps_per_frame());
                ((Time::singleton().get_ticks_usec() - then) as f64 * 1e-6).min(longest_frame)
            }
            None if scale == 1.0 => delta,
            None => physics_step(),
        }
    }
}

impl Drop for LibTweenDriver {
    fn drop(&mut self) {
        if self.installed {
            runtime::shut_down();
        }
    }
}

fn physics_step() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second())
}

fn update(driver: &Gd<LibTweenDriver>, frame: Frame, delta: f64, unscaled_delta: f64) {
    if let Some(runtime) = runtime::current() {
        runtime.announcing(|| runtime.update(frame, &driver.get_tree(), delta, unscaled_delta));
    }
}
