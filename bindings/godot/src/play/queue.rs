//! A tween that takes steps at any time. A script sets a step up after adding it, so new steps stay in the draft until
//! the tween is about to move on. Then they become one step of the library's queue.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use tween::*;

use super::draft::Draft;
use super::info;
use super::playback::Playback;
use super::step::{LOOSE, Step};

/// The steps that the library has been given.
#[derive(Default)]
pub struct Queue {
    steps: RefCell<VecDeque<Rc<Step>>>,
    groups_ended: Cell<u64>,
}

impl Queue {
    /// Lets go of the steps that are done, and hands the tween's new ones to the library.
    pub fn refill(&self, tween: &Rc<Playback>) {
        let pop_done = || self.steps.borrow_mut().pop_front_if(|step| info(step.id()).is_none());
        while let Some(step) = pop_done() {
            step.retire(TWEEN_REASON_KILLED);
        }
        if tween.draft().steps().next().is_none() || !tween.takes_steps() {
            return;
        }
        let batch = tween.edit_next(Draft::take_batch);
        for step in batch.steps() {
            step.prepare(&tween.runtime, batch.replace);
            step.seal();
            self.steps.borrow_mut().push_back(step.clone());
        }
        let timeline = batch.timeline(tween.runtime.manager, LOOSE, |seam| tween.create_seam(seam));
        tween_set_flags(timeline, TWEEN_FLAG_MOVEMENT, batch.is_movement.into());
        if tween_timeline_append(tween.id(), timeline) != TWEEN_OK {
            tween_kill(timeline);
        }
        // A wait takes it off its clock.
        tween.reschedule();
    }

    pub fn steps(&self) -> Vec<Rc<Step>> {
        self.steps.borrow().iter().cloned().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.borrow().is_empty()
    }

    pub fn pop(&self) -> Option<Rc<Step>> {
        self.steps.borrow_mut().pop_front()
    }

    /// Returns the index of the group of steps that has ended, counted from the queue's first.
    pub fn end_group(&self) -> u64 {
        self.groups_ended.replace(self.groups_ended.get() + 1)
    }
}
