//! When each of a clock's roots next needs attention.
//!
//! A wide tree of minima over a dense array of times. Setting a time is a few branchless minima, and what is due
//! is found by scanning only the blocks that hold some of it: a heap would pay a mispredicted walk for each root.

use crate::animation::Id;
use crate::memory::prefetch_item;
use crate::store::{clone_reusing_buffers, push_thriftily, reserve_total, set_bits};
use crate::timing::lesser;

const WIDTH: usize = 8;
/// Enough for 2^24 slots.
const MOST_LEVELS: usize = 8;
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
        for (height, level) in minima.iter_mut().enumerate() {
            index /= WIDTH;
            let least = &mut level.as_flattened_mut()[index];
            // Among 8 times this branch would be a guess; among 64 it is nearly always taken.
            if height > 0 && *least <= time {
                return;
            }
            *least = lesser(time, *least);
        }
    }

    /// Hands over each root whose time is at most `limit`, with that time. It is not due again until it is `set`.
    ///
    /// It goes down a level at a time, so that the blocks of each are fetched together, and then mends the minima.
    #[inline]
    pub fn take_due(&mut self, limit: f64, blocks: &mut Vec<u32>, mut take: impl FnMut(Id, f64)) {
        let Some(top) = self.levels.last().filter(|top| least_of(&top[0]) <= limit).map(|_| self.levels.len() - 1)
        else {
            return;
        };
        let mut firsts = [0; MOST_LEVELS + 1];
        blocks.clear();
        blocks.push(0);
        for level in (1..=top).rev() {
            firsts[level] = blocks.len();
            for place in firsts[level + 1]..firsts[level] {
                let block = blocks[place] as usize;
                for below in due_lanes(&self.levels[level][block], limit).map(|lane| block * WIDTH + lane) {
                    prefetch_item(&self.levels[level - 1][below]);
                    self.slots.get(below * WIDTH).filter(|_| level == 1).into_iter().for_each(prefetch_item);
                    blocks.push(below as u32);
                }
            }
        }
        firsts[0] = blocks.len();
        for level in 0..=top {
            for block in blocks[firsts[level + 1]..firsts[level]].iter().map(|&block| block as usize) {
                let times = &mut self.levels[level][block];
                let least = if level == 0 {
                    take_from(times, limit, |lane, time| take(Id::at(self.slots[block * WIDTH + lane]), time))
                } else {
                    least_of(times)
                };
                if let Some(above) = self.levels.get_mut(level + 1) {
                    above.as_flattened_mut()[block] = least;
                }
            }
        }
    }
}

#[inline(always)]
fn due_lanes(times: &[f64; WIDTH], limit: f64) -> impl Iterator<Item = usize> + use<> {
    set_bits(times.iter().enumerate().fold(0, |bits, (lane, &time)| bits | u64::from(time <= limit) << lane))
        .map(|lane| lane % WIDTH)
}

/// Returns the least time that is left.
#[inline(always)]
fn take_from(times: &mut [f64; WIDTH], limit: f64, mut take: impl FnMut(usize, f64)) -> f64 {
    let before = *times;
    *times = before.map(|time| if time <= limit { NEVER } else { time });
    due_lanes(&before, limit).for_each(|lane| take(lane, before[lane]));
    least_of(times)
}

#[inline(always)]
fn least_of(times: &[f64; WIDTH]) -> f64 {
    let halves: [f64; 4] = std::array::from_fn(|lane| lesser(times[lane], times[lane + 4]));
    lesser(lesser(halves[0], halves[2]), lesser(halves[1], halves[3]))
}
