//! Keeping keys from recurring, although a restore puts old generations back in their slots and a trim forgets slots.

use super::{Node, NodeId, PAGE};
use crate::handle::HALF_THE_GENERATIONS;
use crate::store::{Fit, Grown, Heap, List};

pub struct Generations {
    /// It has the newest generation that a restore has taken from each page.
    least: List<u32>,
    /// New pages start at the newest generation of those that were freed.
    trimmed: u32,
    newest: u32,
}

impl Generations {
    pub fn new(heap: Heap) -> Self {
        Self { least: List::new(heap), trimmed: 0, newest: 0 }
    }

    pub fn newest(&self) -> u32 {
        self.newest
    }

    /// What new pages are filled with.
    pub fn vacant_node(&self) -> Node {
        Node::vacant(self.trimmed)
    }

    /// Lets an empty page be freed, unless that would leave new pages too few generations.
    pub fn release(&mut self, page: &[Node]) -> bool {
        let newest = page.iter().fold(0, |newest, node| node.generation.max(newest));
        let may_free = newest < HALF_THE_GENERATIONS / 2;
        if may_free {
            self.trimmed = newest.max(self.trimmed);
        }
        may_free
    }

    pub fn fit(&mut self, id_bound: usize, fit: Fit) -> Grown {
        let pages = id_bound / PAGE;
        self.trimmed = self.least.iter().skip(pages).copied().fold(self.trimmed, u32::max);
        self.least.truncate(pages);
        self.least.fit(pages, fit)?;
        self.least.resize_with(pages, || 0);
        Ok(())
    }

    /// The generation that follows the one that a slot holds.
    #[inline(always)]
    pub fn issue(&mut self, id: NodeId, held: u32) -> u32 {
        let generation = held.max(self.least[id.index() / PAGE]) + 1;
        self.newest = self.newest.max(generation);
        generation
    }

    /// Notes a generation that a restore has taken from its slot.
    pub fn remember(&mut self, id: NodeId, generation: u32) {
        let least = &mut self.least[id.index() / PAGE];
        *least = generation.max(*least);
    }
}
