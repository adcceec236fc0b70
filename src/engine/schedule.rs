//! Tying a root to its clock, and telling whether a playhead gets past a boundary.

use super::Engine;
use super::clock::NO_CLOCK;
use super::cues::Stop;
use crate::animation::{Animation, Flags, Id, Seat};
use crate::error::broken;
use crate::timing::{Direction, SLACK, lesser};

/// Bounds the relative error of converting between a root's time and its clock's.
pub const NOISE: f64 = 1.0 / (1u64 << 50) as f64;

/// The slack never exceeds this share of a step.
pub const SLACK_PER_STEP: f64 = 1.0 / 16.0;

const SLACK_PER_PERIOD: f64 = 1.0 / 1024.0;

/// Where one move takes a root's playhead, in its own time.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub direction: Direction,
    pub goal: f64,
    pub most_slack: f64,
    pub noise: f64,
    /// It moves at all, so it can leave an instant.
    pub leaves: bool,
    /// Reaching the root's start passes everything there.
    pub rewinds: bool,
}

impl Reach {
    /// That of playing for a `step` of the root's own time.
    #[inline(always)]
    pub fn playing(direction: Direction, goal: f64, step: f64, noise: f64) -> Self {
        Self { direction, goal, most_slack: step.abs() * SLACK_PER_STEP, noise, leaves: step != 0.0, rewinds: true }
    }
}

impl Animation {
    /// A root is filed a little before it is due, as rounding may bring that forward.
    #[inline(always)]
    pub(super) fn filed_time(&self, due: f64) -> f64 {
        due - 2.0 * NOISE * (lesser(due.abs(), f64::MAX / 2.0) + self.origin.abs())
    }
}

impl Engine {
    /// How much further than a boundary the playhead goes, if it passes it.
    #[inline(always)]
    pub(super) fn room_past(&self, root: Id, stop: Stop, reach: &Reach) -> Option<f64> {
        let forward = reach.direction.is_forward();
        let elapsed = if forward { stop.time + self[root].delay } else { stop.time.max(self.finite_length(root)) };
        let slack = lesser(SLACK * elapsed, self.most_slack(root, reach)) + reach.noise;
        let ahead = reach.direction.along(reach.goal - stop.time);
        let passes = if stop.leaving {
            (reach.leaves && ahead > slack) || (reach.rewinds && !forward && reach.goal <= slack)
        } else {
            ahead >= -slack
        };
        passes.then_some(ahead + slack)
    }

    /// A step of many iterations has slack enough to swallow some, so in the middle of a loop the period bounds it.
    #[inline(always)]
    fn most_slack(&self, root: Id, reach: &Reach) -> f64 {
        if reach.most_slack <= self[root].duration * SLACK_PER_STEP {
            return reach.most_slack;
        }
        let repeat = self.repeat(root);
        let period = self[root].duration + repeat.gap;
        let is_looping = 0 < repeat.iteration && repeat.iteration < repeat.last && period > 0.0;
        if is_looping && reach.most_slack > period * SLACK_PER_STEP {
            period * SLACK_PER_PERIOD
        } else {
            reach.most_slack
        }
    }

    fn finite_length(&self, root: Id) -> f64 {
        Some(self.total(root)).filter(|total| total.is_finite()).unwrap_or(self[root].duration)
    }

    /// A root's next boundary. One that has none left but has not finished is due to, unless its clock runs backward.
    #[inline(never)]
    pub(super) fn stop_ahead(&mut self, root: Id, direction: Direction, heading: Direction) -> Option<Stop> {
        self.next_stop(root, direction).or_else(|| {
            let overdue = heading.is_forward() && !self[root].is(Flags::FINISHED);
            overdue.then(|| Stop { time: self.time_of(root), leaving: false })
        })
    }

    /// The time on a root's clock that its playhead stands at.
    #[inline(always)]
    fn anchor(&self, root: Id) -> f64 {
        if self[root].is(Flags::AHEAD | Flags::RESTING) { self.dial(root).goal } else { self.dial(root).now }
    }

    /// A root's own time.
    #[inline]
    pub(super) fn time_of(&self, root: Id) -> f64 {
        let animation = &self[root];
        if animation.is(Flags::MOVING) {
            (self.anchor(root) - animation.origin) * animation.rate()
        } else {
            animation.origin
        }
    }

    /// Whether time passes a root by.
    #[inline]
    pub(super) fn is_held(&self, root: Id) -> bool {
        self[root].is(Flags::PAUSED) || self[root].speed == 0.0 || self.extra(root).reason != 0
    }

    /// For a sealed root.
    pub(super) fn wants_to_move(&self, root: Id) -> bool {
        !self.is_held(root) && !self[root].is(Flags::COMMANDED) && self.clock_number(root) != NO_CLOCK
    }

    #[inline(always)]
    pub(super) fn tie_to_clock(&mut self, root: Id) {
        let anchor = self.anchor(root);
        let animation = &mut self[root];
        animation.origin = anchor - animation.origin / animation.rate();
        animation.flags |= Flags::MOVING;
    }

    /// Makes a change to an animation's timing, during which a sealed root's `origin` is its own time.
    pub(super) fn steer(&mut self, id: Id, change: impl FnOnce(&mut Self)) {
        let before = self.untie(id);
        change(self);
        if self[id].parent().is_none() {
            self.settle(id, before);
        }
    }

    /// A root's clock, and whether it runs with that or against it.
    fn bearing(&self, root: Id) -> (u16, bool) {
        (self.clock_number(root), self[root].rate() > 0.0)
    }

    /// Returns the animation's bearing, if it was MOVING.
    #[inline(never)]
    fn untie(&mut self, id: Id) -> Option<(u16, bool)> {
        self[id].is(Flags::MOVING).then(|| {
            self[id].origin = self.time_of(id);
            self[id].flags -= Flags::MOVING;
            self.set_due(id, f64::INFINITY);
            self.bearing(id)
        })
    }

    fn settle(&mut self, root: Id, before: Option<(u16, bool)>) {
        if !self[root].is(Flags::SEALED) {
            self.relist(root);
        } else if self.wants_to_move(root) {
            if before != Some(self.bearing(root)) {
                self.mark_until_update_ends(root, Flags::RESTING);
            }
            self.tie_to_clock(root);
            self.add_rows(root);
            self.schedule(root);
        } else if before.is_some() {
            self.remove_rows(root);
            if self.agenda.rows_unwritten && !self[root].is(Flags::COMMANDED | Flags::FINISHED) {
                self.write_running(root, self[root].origin);
            }
        }
    }

    /// Files a MOVING root under the time of its next boundary.
    pub(super) fn schedule(&mut self, root: Id) {
        let (heading, rate) = (self.dial(root).heading, self[root].rate());
        let stop = self.stop_ahead(root, heading.flipped_if(rate < 0.0), heading);
        let due = stop.map_or(f64::INFINITY, |stop| heading.along(self[root].origin + stop.time / rate));
        self.set_due(root, due);
        if stop.is_some() {
            self.reconsider(root, due);
        }
    }

    /// `due` is measured along the clock's heading.
    #[inline(always)]
    pub(super) fn set_due(&mut self, root: Id, due: f64) {
        let Seat::Root { clock, slot } = self[root].seat else { broken() };
        let time = self[root].filed_time(due);
        self.state.clocks[clock].queue.set(slot, time);
    }
}
