//! The rules of playing. They call no host code: they leave what they need on the host queue, and stop.
//!
//! [`boundary::pass`] passes every boundary. `update` drives it from the clocks, and `command` for one root.

pub mod additive;
mod boundary;
pub mod clock;
pub mod command;
mod compile;
pub mod control;
mod endless;
pub mod events;
pub mod finish;
mod jump;
pub mod loops;
pub mod owners;
pub mod playhead;
pub mod query;
pub mod queue;
mod rank;
pub mod reading;
pub mod reduced;
pub mod rejoin;
mod replace;
pub mod resume;
pub mod retarget;
mod sharing;
mod signal;
mod skip;
pub mod update;
pub mod write;

pub use command::PendingCommand;
pub use rank::{rank_of, sort_by_rank};

use crate::error::Result;
use crate::handle::Key;
use crate::store::{Fit, Grown, Heap, List};
use crate::tree::NodeId;
use crate::world::World;

/// A tween to be sorted by some time. Single precision lets times that tie go by `order`.
#[derive(Clone, Copy)]
struct TimedTween {
    time: f32,
    order: i32,
    tween: NodeId,
}

/// Lists that are empty between uses, kept so that playing allocates nothing.
pub struct Scratch {
    /// It has room for all that is in one root.
    active: List<NodeId>,
    /// It has room for all that one search may find.
    found: List<NodeId>,
    timed: List<TimedTween>,
    /// This root's running tweens were last written for this time of its own, and have not changed since.
    written: Option<(NodeId, f64)>,
    /// These have been written over since, and share their targets.
    overwritten: List<NodeId>,
    /// It lists the rows whose host functions an update is asking.
    pub hosted: List<Key>,
    /// It is the serial of the youngest animation when the present update, or outermost command, began.
    youngest: u64,
    /// While this is set, a tween of a playhead seeks silently.
    pub is_loading_playback: bool,
}

impl Scratch {
    pub fn new(heap: Heap) -> Self {
        Self {
            active: List::new(heap),
            found: List::new(heap),
            timed: List::new(heap),
            written: None,
            overwritten: List::new(heap),
            hosted: List::new(heap),
            youngest: 0,
            is_loading_playback: false,
        }
    }

    pub fn fit(&mut self, children: usize, searched: usize, courses: usize, fit: Fit) -> Grown {
        self.hosted.fit(courses, fit)?;
        self.active.fit(children + 1, fit)?;
        self.found.fit(searched.max(children) + 1, fit)?;
        self.timed.fit(children + 1, fit)?;
        self.overwritten.fit(children, fit)
    }
}

/// Lends an empty list with room for `count` animations to a call that may fail, and kills nothing.
pub fn with_list<T>(
    world: &mut World,
    count: usize,
    action: impl FnOnce(&mut World, &mut List<NodeId>) -> Result<T>,
) -> Result<T> {
    world.scratch.found.fit(count, Fit::AtLeast)?;
    let mut list = world.scratch.found.take();
    list.clear();
    let result = action(world, &mut list);
    world.scratch.found.put_back(list);
    result
}
