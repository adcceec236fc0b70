//! How far a tween has got, which scripts may ask also when it has no root.

use std::cell::Cell;

use tween::*;

#[derive(Default)]
pub struct Progress {
    /// While there is a root, this only tells whether its current loop has ended.
    loops_done: Cell<i64>,
    time: Cell<f64>,
    /// While there is no root, the extra loops that the last one had.
    repeats: Cell<Option<i32>>,
    is_ending_step: Cell<bool>,
}

impl Progress {
    /// For a playhead that starts or jumps.
    pub fn reset(&self) {
        self.loops_done.set(0);
    }

    /// Returns the number of loops played.
    pub fn end_loop(&self, iteration: u32) -> i64 {
        self.loops_done.set(i64::from(iteration) + 1);
        self.loops_done.get()
    }

    /// A lone step ends with its root, but to the handlers that `announce` calls, the tween has yet to finish.
    pub fn end_lone_step(&self, announce: impl FnOnce()) {
        self.is_ending_step.set(true);
        announce();
        self.is_ending_step.set(false);
    }

    pub fn is_finished(&self, root: &TweenInfo) -> bool {
        root.state == TWEEN_STATE_FINISHED && !self.is_ending_step.get()
    }

    /// For a root that is about to be freed.
    pub fn remember(&self, root: &TweenInfo, repeats: i32) {
        let repeats = repeats_of(root, repeats);
        self.repeats.set(Some(repeats));
        self.loops_done.set(self.loops_done(Some(root), repeats));
        self.time.set(root.time);
    }

    pub fn rewind(&self) {
        self.time.set(0.0);
        self.repeats.set(None);
    }

    pub fn time(&self, root: Option<&TweenInfo>) -> f64 {
        root.map_or(self.time.get(), |root| root.time)
    }

    /// The loops yet to end, the current one included; -1 if they never do.
    pub fn loops_left(&self, root: Option<&TweenInfo>, repeats: i32) -> i64 {
        let repeats = root.map_or(self.repeats.get().unwrap_or(repeats), |root| repeats_of(root, repeats));
        if repeats == TWEEN_FOREVER { -1 } else { i64::from(repeats) + 1 - self.loops_done(root, repeats) }
    }

    fn loops_done(&self, root: Option<&TweenInfo>, repeats: i32) -> i64 {
        match root {
            None => self.loops_done.get(),
            Some(root) if self.is_finished(root) => i64::from(repeats) + 1,
            // A lone step's own loops are all one loop of the tween.
            Some(_) if repeats == 0 => 0,
            Some(root) => i64::from(root.iteration) + i64::from(self.loops_done.get() == i64::from(root.iteration) + 1),
        }
    }
}

/// The extra loops of a tween whose script asked for `repeats`. An endless one may have been told to stop since.
pub fn repeats_of(root: &TweenInfo, repeats: i32) -> i32 {
    let is_stopping = repeats == TWEEN_FOREVER && root.total.is_finite();
    if is_stopping { ((root.total + root.gap) / (root.duration + root.gap)).round() as i32 - 1 } else { repeats }
}
