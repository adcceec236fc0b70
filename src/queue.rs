//! When each of a clock's roots next needs attention.
//!
//! A wide tree of minima over a dense array of times. Setting a time is a few branchless minima, and what is due
//! is found by scanning only the blocks that hold some of it: a heap would pay a mispredicted walk for each root.

use crate::animation::Id;
use crate::store::{clone_reusing_buffers, push_thriftily, reserve_total};
use crate::timing::lesser;

const WIDTH: usize = 8;
const NEVER: f64 = f64::INFINITY;

#[derive(Default)]
pub struct Queue {
    /// Level 0 holds each slot's time. Each number above is no later than any in the block under it.
    levels: Vec<Vec<[f64; WIDTH]>>,
    /// Each slot's root, or [`VACANT`] + the next link in the list of vacant slots.
    slots: Vec<u32>,
    /// 1 + the first vacant slot, or 0.
    vacancy: u32,
    len: usize,
}
clone_reusing_buffers!(Queue { levels, slots, vacancy, len });

const VACANT: u32 = 1 << 31;

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn roots(&self) -> impl Iterator<Item = Id> {
        self.slots.iter().filter(|&&slot| slot < VACANT).map(|&root| Id::at(root))
    }

    pub fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.slots, total);
        self.cover(total.saturating_sub(1));
    }

    /// A slot for a root, which is not due until it is given a time.
    #[inline]
    pub fn insert(&mut self, root: Id) -> u32 {
        self.len += 1;
        if let Some(slot) = self.vacancy.checked_sub(1) {
            self.vacancy = std::mem::replace(&mut self.slots[slot as usize], root.index() as u32) - VACANT;
            return slot;
        }
        let slot = self.slots.len();
        push_thriftily(&mut self.slots, root.index() as u32);
        if slot.is_multiple_of(WIDTH) {
            self.cover(slot);
        }
        slot as u32
    }

    fn cover(&mut self, slot: usize) {
        let mut blocks = slot / WIDTH + 1;
        for level in 0.. {
            if level == self.levels.len() {
                // What was the top is the first block under the new one; looking there too early does no harm.
                let mut top = [NEVER; WIDTH];
                top[0] = if level == 0 { NEVER } else { -NEVER };
                self.levels.push(vec![top]);
            }
            while self.levels[level].len() < blocks {
                push_thriftily(&mut self.levels[level], [NEVER; WIDTH]);
            }
            if blocks == 1 {
                return;
            }
            blocks = blocks.div_ceil(WIDTH);
        }
    }

    #[inline]
    pub fn remove(&mut self, slot: u32) {
        self.levels[0].as_flattened_mut()[slot as usize] = NEVER;
        self.slots[slot as usize] = VACANT + std::mem::replace(&mut self.vacancy, slot + 1);
        self.len -= 1;
    }

    #[inline]
    pub fn set(&mut self, slot: u32, time: f64) {
        let (times, minima) = self.levels.split_first_mut().expect("a slot has been handed out");
        let mut index = slot as usize;
        times.as_flattened_mut()[index] = time;
        for level in minima {
            index /= WIDTH;
            let least = &mut level.as_flattened_mut()[index];
            *least = lesser(time, *least);
        }
    }

    /// Hands over each root whose time is at most `limit`, with that time. It is not due again until it is `set`.
    #[inline]
    pub fn take_due(&mut self, limit: f64, take: &mut impl FnMut(Id, f64)) {
        if self.len > 0 {
            self.take_from(self.levels.len() - 1, 0, limit, take);
        }
    }

    /// Returns the least time left in the block.
    fn take_from(&mut self, level: usize, block: usize, limit: f64, take: &mut impl FnMut(Id, f64)) -> f64 {
        let times = self.levels[level][block];
        let mut due =
            times.iter().enumerate().fold(0u32, |bits, (lane, &time)| bits | u32::from(time <= limit) << lane);
        while due != 0 {
            let lane = due.trailing_zeros() as usize % WIDTH;
            due &= due - 1;
            self.levels[level][block][lane] = if level == 0 {
                take(Id::at(self.slots[block * WIDTH + lane]), times[lane]);
                NEVER
            } else {
                self.take_from(level - 1, block * WIDTH + lane, limit, take)
            };
        }
        let times = &self.levels[level][block];
        let halves: [f64; 4] = std::array::from_fn(|lane| lesser(times[lane], times[lane + 4]));
        lesser(lesser(halves[0], halves[2]), lesser(halves[1], halves[3]))
    }
}
