//! Containers on a manager's own heap.
//!
//! Growing is a step of its own, `fit`, which may fail and changes no contents. Whatever follows it cannot fail, so a
//! call that runs out of memory changes nothing, and an update allocates nothing.

mod archive;
mod bitset;
mod column;
mod groups;
mod heap;
mod list;
mod pool;
mod shared;
mod slab;

pub use archive::{Archive, Record, Tape};
pub use bitset::{BitSet, set_bits};
pub use column::Column;
pub use groups::Groups;
pub use heap::{Account, Boxed, Heap, HostAllocator};
pub use list::{Fifo, List};
pub use pool::{Pool, Span, Usage, block_size};
pub use shared::Shared;
pub use slab::{Id, Slab};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfMemory;

/// The result of a step that may need memory.
pub type Grown<T = ()> = Result<T, OutOfMemory>;

/// What becomes of room beyond what is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    AtLeast,
    /// Spare room is given back, except for pages that the numbered save of a snapshot, or a later one, has copied.
    Trimmed {
        oldest_save: u64,
    },
}

impl Fit {
    pub fn trims(self) -> bool {
        self != Self::AtLeast
    }
}

/// Each comparison that a sort is compiled for costs 10 KB of code, so those off the hot paths share this one.
#[inline(never)]
pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> std::cmp::Ordering) {
    items.sort_unstable_by(compare);
}
