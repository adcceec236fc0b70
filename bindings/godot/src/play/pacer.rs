//! Moves a tween whose steps do not keep to a fixed layout: one that has waits, or a subtween that was killed.
//!
//! Its root is on no clock. A wait takes next to no room in the timeline, which has a hold, the gate, before whatever
//! must follow the wait. The room of a killed subtween is played through in no time.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use tween::*;

use super::info;
use super::playback::Playback;
use super::step::Step;
use super::wait::Wait;

/// The room that a wait takes in its timeline, so that an endless loop of waits has a length.
pub const WAIT_LENGTH: f64 = 1e-6;

/// A loop that takes no time is given up after this many turns in one frame.
const MOST_IDLE_TURNS: u32 = 1000;

#[derive(Clone)]
struct Waiting {
    step: Rc<Step>,
    wait: Wait,
    /// The root's time when it began.
    since: f64,
}

#[derive(Default)]
pub struct Pacer {
    waiting: RefCell<Vec<Waiting>>,
    at_gate: Cell<bool>,
    /// The times within one loop at which only killed subtweens would play, in order. `None` if they are out of date.
    skips: RefCell<Option<Rc<[Range<f64>]>>>,
}

impl Pacer {
    pub fn is_at_gate(&self) -> bool {
        self.at_gate.get()
    }

    pub fn set_at_gate(&self, at_gate: bool) {
        self.at_gate.set(at_gate);
    }

    pub fn is_waiting_for(&self, step: &Rc<Step>) -> bool {
        self.waiting.borrow().iter().any(|waiting| Rc::ptr_eq(&waiting.step, step))
    }

    /// The subtweens that it is waiting for.
    pub fn subtweens(&self) -> Vec<Rc<Playback>> {
        self.waiting.borrow().iter().filter_map(|waiting| waiting.step.subtween()).collect()
    }

    pub fn begin_wait(&self, root: TweenId, step: Rc<Step>, wait: Wait) {
        let since = info(root).map_or(0.0, |info| info.time);
        self.waiting.borrow_mut().push(Waiting { step, wait: wait.clone(), since });
        wait.begin();
    }

    /// A gate pauses the root, unless a seek or `complete()` is passing through.
    pub fn reach_gate(&self, root: TweenId) {
        if info(root).is_some_and(|info| info.state == TWEEN_STATE_PAUSED) {
            self.at_gate.set(true);
        } else {
            self.abandon_waits(root, true);
        }
    }

    /// For a playhead that is about to jump.
    pub fn abandon_waits(&self, root: TweenId, completes: bool) {
        self.at_gate.set(false);
        tween_resume(root);
        for Waiting { step, wait, .. } in self.waiting.take() {
            wait.abandon(completes);
            if completes {
                step.end_wait(&wait);
            }
        }
    }

    /// For a root that is being freed.
    pub fn stop_listening(&self) {
        let signals = self.waiting.take().into_iter().filter(|waiting| matches!(waiting.wait, Wait::Signal(_)));
        signals.for_each(|waiting| waiting.wait.abandon(false));
    }

    pub fn forget_skips(&self) {
        self.skips.take();
    }

    /// Plays `delta` seconds, or until `is_paused`, and returns how many were left when the root finished.
    pub fn advance(
        &self,
        root: TweenId,
        delta: f64,
        find_skips: impl Fn() -> Vec<Range<f64>>,
        is_paused: impl Fn() -> bool,
    ) -> Result<f64, String> {
        let Some(mut before) = info(root) else { return Ok(delta) };
        let speed = if before.reversed == 0 { before.speed } else { -before.speed };
        if delta * speed < 0.0 {
            self.abandon_waits(root, false);
            tween_advance(root, delta);
            return Ok(0.0);
        }
        // From here on, times are the root's own.
        let (mut left, mut idle_turns) = (delta * speed, 0);
        while idle_turns < MOST_IDLE_TURNS && speed != 0.0 {
            let skips = self.skips.borrow_mut().get_or_insert_with(|| find_skips().into()).clone();
            let (stride, skipped) = next_stride(&skips, &before, left);
            let was_at_gate = self.at_gate.get();
            if !was_at_gate {
                tween_advance(root, (stride + skipped) / speed);
            }
            let Some(after) = info(root) else { return Ok(0.0) };
            let used = (after.time - before.time).clamp(0.0, stride);
            let spare = self.advance_waits(before.time, used, left - used);
            match spare {
                _ if after.state == TWEEN_STATE_FINISHED => return Ok((left - used) / speed),
                _ if is_paused() => return Ok(0.0),
                Some(_) if self.at_gate.replace(false) => _ = tween_resume(root),
                _ if after.state != TWEEN_STATE_PAUSED && after.time > before.time && stride < left => {}
                _ => return Ok(0.0),
            }
            let spare = spare.unwrap_or(left - used);
            idle_turns = if left - spare > 10.0 * WAIT_LENGTH { 0 } else { idle_turns + 1 };
            (left, before) = (spare, info(root).unwrap_or(after));
        }
        if speed == 0.0 { Ok(0.0) } else { Err("a loop takes no time, so the tween was killed".into()) }
    }

    /// The root has played for `used` from the time `start`, and has `left`, which the waits may take at a gate.
    /// If they are all over, returns what is left then.
    fn advance_waits(&self, start: f64, used: f64, left: f64) -> Option<f64> {
        let (mut spare, waiting) = (left, self.waiting.borrow().clone());
        for Waiting { step, wait, since } in waiting {
            let share = used - (since - start).clamp(0.0, used) + if self.at_gate.get() { left } else { 0.0 };
            if let Some(unused) = wait.advance(share) {
                self.waiting.borrow_mut().retain(|waiting| !Rc::ptr_eq(&waiting.step, &step));
                step.end_wait(&wait);
                spare = if self.at_gate.get() { spare.min(unused) } else { spare };
            }
        }
        self.waiting.borrow().is_empty().then_some(spare)
    }
}

/// Whether a root loops forever through next to no time of its own, so that any second holds countless loops.
pub fn is_all_waits(root: &TweenInfo) -> bool {
    root.repeats == TWEEN_FOREVER && root.duration < 100.0 * WAIT_LENGTH
}

/// How much of `left` to play before the next skip, and the length of that skip if it is reached.
fn next_stride(skips: &[Range<f64>], root: &TweenInfo, left: f64) -> (f64, f64) {
    let Some(first) = skips.first() else { return (left, 0.0) };
    let now = root.progress * root.duration;
    let next = skips.get(skips.partition_point(|skip| skip.end <= now + WAIT_LENGTH));
    let skip = next.cloned().unwrap_or(first.start + root.duration..first.end + root.duration);
    let stride = (skip.start - now).max(0.0);
    if stride < left { (stride, skip.end - skip.start.max(now)) } else { (left, 0.0) }
}
