//! The steps that have yet to be created in the library.
//!
//! A script says how a step moves after adding it, and the library has a constructor for each way. So a step stays a
//! description until something needs its animation, and is created once, with all that has been said about it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::runtime::Runtime;
use super::step::Step;

/// Of two tweens that begin together on one property the younger wins, so steps are created in the order added.
#[derive(Default)]
pub struct Backlog(RefCell<VecDeque<Rc<Step>>>);

impl Backlog {
    pub fn add(&self, step: Rc<Step>) {
        self.0.borrow_mut().push_back(step);
    }

    fn pop(&self) -> Option<Rc<Step>> {
        self.0.borrow_mut().pop_front()
    }

    /// Creates a step, and those that were added before it.
    pub fn create_up_to(&self, runtime: &Runtime, last: &Step) {
        while last.is_deferred()
            && let Some(step) = self.pop()
        {
            step.create_deferred(runtime);
        }
    }

    pub fn drop_ended(&self) {
        self.0.borrow_mut().retain(|step| step.is_deferred());
    }

    /// For a caller that is about to create a younger step, or to ask the library about all of them.
    pub fn create_all(&self, runtime: &Runtime) {
        std::iter::from_fn(|| self.pop()).for_each(|step| step.create_deferred(runtime));
    }
}
