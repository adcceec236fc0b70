//! The library's clocks for Godot's two kinds of frame, with and without the time scale.

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use tween::*;

use super::schedule::Frame;
use crate::classes::LibTweenClock;
use crate::host::driver::Deltas;

/// The time that a tween follows.
#[derive(Clone, Copy)]
struct Timebase {
    frame: Frame,
    ignores_time_scale: bool,
}

impl Timebase {
    const ALL: [Self; 4] = [
        Self { frame: Frame::Physics, ignores_time_scale: false },
        Self { frame: Frame::Physics, ignores_time_scale: true },
        Self { frame: Frame::Idle, ignores_time_scale: false },
        Self { frame: Frame::Idle, ignores_time_scale: true },
    ];

    fn index(self) -> usize {
        2 * self.frame as usize + usize::from(self.ignores_time_scale)
    }

    fn delta(self, deltas: Deltas) -> f64 {
        if self.ignores_time_scale { deltas.unscaled } else { deltas.scaled }
    }
}

/// A clock for each timebase. The commonest is the library's default, so that its tweens need no setting.
pub struct FrameClocks {
    manager: TweenManager,
    clocks: [TweenClock; 4],
    paused: [Cell<bool>; 4],
}

impl FrameClocks {
    pub fn new(manager: TweenManager) -> Self {
        let create = || tween_clock_create(manager, TWEEN_CLOCK_WALL);
        Self { manager, clocks: [create(), create(), TWEEN_CLOCK_SIMULATION, create()], paused: Default::default() }
    }

    fn of(&self, timebase: Timebase) -> TweenClock {
        self.clocks[timebase.index()]
    }

    /// Moves the tweens of one kind of frame. When no time passes they write nothing, like the built-in ones.
    pub fn update(&self, frame: Frame, deltas: Deltas) {
        for timebase in Timebase::ALL {
            let paused = timebase.frame != frame || timebase.delta(deltas) == 0.0;
            if self.paused[timebase.index()].replace(paused) != paused {
                tween_clock_set_paused(self.manager, self.of(timebase), paused.into());
            }
        }
        if frame == Frame::Physics {
            let scaled = self.of(Timebase { frame, ignores_time_scale: false });
            tween_clock_set_scale(self.manager, scaled, deltas.scaled / deltas.unscaled);
        }
        tween_manager_update_clocks(self.manager, deltas.scaled, deltas.unscaled);
    }
}

/// A script's clock: one of the library's under each frame clock on which it has had a tween.
pub struct Clock {
    scale: f64,
    paused: bool,
    manager: Cell<TweenManager>,
    clocks: [Cell<TweenClock>; 4],
}

impl Default for Clock {
    fn default() -> Self {
        Self { scale: 1.0, paused: false, manager: Cell::new(0), clocks: Default::default() }
    }
}

impl Clock {
    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// The factor by which its tweens' time passes.
    fn rate(&self) -> f64 {
        if self.paused { 0.0 } else { self.scale }
    }

    pub fn set(&mut self, scale: f64, paused: bool) {
        (self.scale, self.paused) = (scale, paused);
        self.created().for_each(|clock| self.apply(clock));
    }

    fn under(&self, parents: &FrameClocks, timebase: Timebase) -> TweenClock {
        if self.manager.replace(parents.manager) != parents.manager {
            self.clocks.iter().for_each(|clock| clock.set(0));
        }
        let clock = &self.clocks[timebase.index()];
        if clock.get() == 0 {
            clock.set(tween_clock_create(parents.manager, parents.of(timebase)));
            self.apply(clock.get());
        }
        clock.get()
    }

    fn created(&self) -> impl Iterator<Item = TweenClock> {
        self.clocks.iter().map(Cell::get).filter(|&clock| clock != 0)
    }

    fn apply(&self, clock: TweenClock) {
        tween_clock_set_scale(self.manager.get(), clock, self.scale);
        tween_clock_set_paused(self.manager.get(), clock, (self.rate() == 0.0).into());
    }
}

impl Drop for Clock {
    /// Its tweens hold it, so it has none by now.
    fn drop(&mut self) {
        self.created().for_each(|clock| _ = tween_clock_destroy(self.manager.get(), clock));
    }
}

/// How fast one tween's time passes.
pub struct Timing {
    speed: Cell<f64>,
    /// By its script, which is apart from the tree's pause and from a hold.
    paused: Cell<bool>,
    ignores_time_scale: Cell<bool>,
    clock: RefCell<Option<Gd<LibTweenClock>>>,
}

impl Default for Timing {
    fn default() -> Self {
        let (paused, ignores_time_scale, clock) = Default::default();
        Self { speed: Cell::new(1.0), paused, ignores_time_scale, clock }
    }
}

impl Timing {
    pub fn speed(&self) -> f64 {
        self.speed.get()
    }

    pub fn set_speed(&self, speed: f64) {
        self.speed.set(speed);
    }

    pub fn is_paused(&self) -> bool {
        self.paused.get()
    }

    pub fn set_paused(&self, paused: bool) {
        self.paused.set(paused);
    }

    pub fn set_ignores_time_scale(&self, ignores: bool) {
        self.ignores_time_scale.set(ignores);
    }

    /// The old clock has to be held until the tween's root is off it.
    #[must_use]
    pub fn replace_clock(&self, clock: Option<Gd<LibTweenClock>>) -> Option<Gd<LibTweenClock>> {
        self.clock.replace(clock)
    }

    fn timebase(&self, frame: Frame) -> Timebase {
        Timebase { frame, ignores_time_scale: self.ignores_time_scale.get() }
    }

    /// The library's clock for it. At a speed of 0 it is on none, so that it writes nothing.
    pub fn clock(&self, clocks: &FrameClocks, frame: Frame) -> TweenClock {
        match &*self.clock.borrow() {
            _ if self.speed() == 0.0 => TWEEN_CLOCK_NONE,
            Some(clock) => clock.bind().clock().under(clocks, self.timebase(frame)),
            None => clocks.of(self.timebase(frame)),
        }
    }

    /// The seconds that a frame gives it, before its speed; `None` if it stands still.
    pub fn share_of(&self, frame: Frame, deltas: Deltas) -> Option<f64> {
        let rate = self.clock.borrow().as_ref().map_or(1.0, |clock| clock.bind().clock().rate());
        Some(self.timebase(frame).delta(deltas) * rate).filter(|delta| delta * self.speed() != 0.0 && !self.is_paused())
    }
}
