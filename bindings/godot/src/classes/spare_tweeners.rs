//! Creating and freeing a LibTweener is a fifth of the cost of a tween, and most are dropped on the line that gets them.
//! So until the frame ends, those that nothing refers to are handed out again.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use super::lib_tweener::LibTweener;
use crate::play::step::Step;

/// There are two, since a script may still hold the last in the variable that it is about to assign the next to.
#[derive(Default)]
pub struct SpareTweeners(RefCell<[Option<Gd<LibTweener>>; 2]>);

impl SpareTweeners {
    pub(super) fn take_for(&self, step: Rc<Step>) -> Gd<LibTweener> {
        // Dropping a LibTweener may run a script that adds a step, so the list is not borrowed meanwhile.
        let mut spares = self.0.take();
        let is_free = |spare: &&mut Gd<LibTweener>| spare.get_reference_count() == 1 && spare.bind().is_reusable();
        let tweener = match spares.iter_mut().flatten().find(is_free) {
            Some(spare) => {
                let _old = spare.bind_mut().replace_step(step);
                spare.clone()
            }
            None => {
                spares.rotate_left(1);
                spares[1].insert(LibTweener::new(Some(step))).clone()
            }
        };
        drop(self.0.replace(spares));
        tweener
    }

    pub fn clear(&self) {
        drop(self.0.take());
    }
}
