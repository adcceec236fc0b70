//! An update's progress, kept outside the call stack so that it can stop for the host at any boundary.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::animation::Id;
use crate::store::reserve_total;

/// A root's turn: turns go by time since the update began, and then by age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(pub u128);

impl Turn {
    /// The last turn at the update's first instant, and the last of all.
    pub const END_OF_OPENING: Self = Self(u128::MAX >> 32);
    pub const LAST: Self = Self(u128::MAX);

    /// Single precision makes one instant of times that differ only by rounding.
    #[inline(always)]
    pub fn new(offset: f64, serial: u64, root: Id) -> Self {
        let instant = if offset > 0.0 { (offset as f32).to_bits() } else { 0 };
        Self(u128::from(instant) << 96 | root.index() as u128).of_age(serial)
    }

    /// For a turn that was made with a serial of 0.
    #[inline(always)]
    pub fn of_age(self, serial: u64) -> Self {
        Self(self.0 | u128::from(serial) << 32)
    }

    #[inline(always)]
    pub fn instant(self) -> u32 {
        (self.0 >> 96) as u32
    }

    #[inline(always)]
    pub fn serial(self) -> u64 {
        (self.0 >> 32) as u64
    }

    #[inline(always)]
    pub fn root(self) -> Id {
        Id::at(self.0 as u32)
    }
}

#[derive(Default)]
pub struct Agenda {
    /// The newcomers that the update began with, how many it has dealt with, and the youngest's serial.
    pub arrivals: Vec<Id>,
    pub arrived: usize,
    pub youngest: u64,

    /// The clock whose boundaries are being passed, and how many in the order have been looked at.
    pub clock: Option<u16>,
    pub clocks_seen: usize,
    /// The turns found in that clock's queue, last first, and those that have come up since.
    pub due: Vec<u128>,
    pub late: BinaryHeap<Reverse<Turn>>,
    /// How many of `due` have not been fetched into the cache.
    pub cold: usize,
    /// Room for the queue to work in.
    pub blocks: Vec<u32>,
    /// The turn that stopped for the host.
    pub interrupted: Option<Turn>,
    pub instant: u32,

    /// Roots that are AHEAD or RESTING.
    pub marked: Vec<Id>,
    pub rows_unwritten: bool,
}

impl Agenda {
    pub fn reserve(&mut self, roots: usize) {
        reserve_total(&mut self.arrivals, roots);
        reserve_total(&mut self.due, roots);
        reserve_total(&mut self.blocks, roots / 4 + 16);
        reserve_total(&mut self.marked, roots);
        self.late.reserve(roots.saturating_sub(self.late.len()));
    }

    pub fn clocks_changed(&mut self) {
        self.clocks_seen = 0;
    }

    /// The turn that the current root must not go beyond.
    #[inline(always)]
    pub fn bound(&self) -> Turn {
        if self.clock.is_none() {
            return Turn::END_OF_OPENING;
        }
        let due = self.due.last().map_or(Turn::LAST, |&due| Turn(due));
        self.late.peek().map_or(due, |late| due.min(late.0))
    }

    #[inline(always)]
    pub fn next_turn(&mut self) -> Option<Turn> {
        match self.late.peek() {
            Some(late) if self.due.last().is_none_or(|&due| late.0 < Turn(due)) => self.late.pop().map(|late| late.0),
            _ => self.due.pop().map(Turn),
        }
    }
}
