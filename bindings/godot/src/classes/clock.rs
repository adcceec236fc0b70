//! LibTweenClock.

use godot::prelude::*;
use tween::TWEEN_MAX_TIME;

use super::checked;
use crate::play::clocks::Clock;
use crate::values::argument::in_range;

/// A speed and a pause that many tweens share.
///
/// Give it to tweens with [method LibTween.set_clock]. It works on top of [member Engine.time_scale] and the tree's
/// pause, and changing it costs the same however many tweens it has:
///
/// ```gdscript
/// var enemies := LibTweenClock.new()
/// LibTween.create(bat).set_clock(enemies).tween_property(bat, "position:x", 400.0, 2.0)
/// enemies.scale = 0.25
/// ```
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct LibTweenClock {
    /// How fast its tweens run. It may be 0 or negative, and can itself be tweened.
    #[export(range = (0.0, 4.0, 0.01, or_greater, or_less))]
    #[var(get, set)]
    scale: PhantomVar<f64>,
    /// Whether its tweens stand still.
    #[export]
    #[var(get = is_paused, set)]
    paused: PhantomVar<bool>,
    clock: Clock,
}

#[godot_api]
impl LibTweenClock {
    #[func]
    fn get_scale(&self) -> f64 {
        self.clock.scale()
    }

    #[func]
    fn set_scale(&mut self, scale: f64) {
        if let Some(scale) = checked("set_scale", in_range("the scale", scale, -TWEEN_MAX_TIME)) {
            self.clock.set(scale, self.clock.is_paused());
        }
    }

    #[func]
    fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    #[func]
    fn set_paused(&mut self, paused: bool) {
        self.clock.set(self.clock.scale(), paused);
    }
}

impl LibTweenClock {
    pub fn clock(&self) -> &Clock {
        &self.clock
    }
}
