//! When each of a clock's roots next needs attention.
//!
//! It is a wide tree of minima over an array of times. Setting a time is a few branchless minima, and what is due is
//! found by scanning only the blocks that hold some of it: a heap would pay a mispredicted walk for each root.

use std::ops::Range;

use crate::math::timing::lesser;
use crate::store::{Archive, Column, Fit, Grown, Heap, List, set_bits};
use crate::target::prefetch_item;
use crate::tree::PAGE;

/// A block is as long as a page of nodes, so that a run of them is within one block.
const WIDTH: usize = PAGE;
const NEVER: f64 = f64::INFINITY;

#[derive(Clone, Copy)]
struct Times([f64; WIDTH]);

impl Default for Times {
    fn default() -> Self {
        Self([NEVER; WIDTH])
    }
}

pub struct Queue {
    /// It holds each slot's time.
    times: Column<Times, 4>,
    /// Each number here is no later than any in the block under it.
    minima: [List<Times>; 2],
    top: List<f64>,
    earliest: f64,
}

impl Queue {
    pub fn new(heap: Heap) -> Self {
        let (times, minima) = (Column::new(heap), [List::new(heap), List::new(heap)]);
        Self { times, minima, top: List::new(heap), earliest: NEVER }
    }

    /// Makes room for the slots below `end`. None past it may have a time.
    pub fn fit(&mut self, end: usize, fit: Fit) -> Grown {
        let blocks = end.div_ceil(WIDTH);
        self.times.fit(blocks, fit)?;
        self.minima[0].cover(blocks.div_ceil(WIDTH), fit)?;
        self.minima[1].cover(blocks.div_ceil(WIDTH * WIDTH), fit)?;
        let known = self.top.len();
        self.top.cover(blocks.div_ceil(WIDTH * WIDTH), fit)?;
        self.top.iter_mut().skip(known).for_each(|least| *least = NEVER);
        if fit.trims() {
            // Minima that are too early may stand for blocks that have gone.
            self.minima[0].iter_mut().flat_map(|times| &mut times.0).skip(blocks).for_each(|least| *least = NEVER);
            let kept = self.minima[0].len();
            self.minima[1].iter_mut().flat_map(|times| &mut times.0).skip(kept).for_each(|least| *least = NEVER);
        }
        Ok(())
    }

    pub fn get(&self, slot: usize) -> f64 {
        self.times[slot / WIDTH].0[slot % WIDTH]
    }

    #[inline]
    pub fn clear(&mut self, slot: usize) {
        self.times[slot / WIDTH].0[slot % WIDTH] = NEVER;
    }

    #[inline]
    pub fn set(&mut self, slot: usize, time: f64) {
        self.times[slot / WIDTH].0[slot % WIDTH] = time;
        self.lower_minima(slot / WIDTH, time);
    }

    #[inline]
    fn lower_minima(&mut self, block: usize, time: f64) {
        let group = block / WIDTH;
        for least in [&mut self.minima[0][group].0[block % WIDTH], &mut self.top[group / WIDTH], &mut self.earliest] {
            *least = lesser(time, *least);
        }
        let least = &mut self.minima[1][group / WIDTH].0[group % WIDTH];
        *least = lesser(time, *least);
    }

    /// The slots are in one block.
    pub fn clear_run(&mut self, slots: Range<usize>) {
        self.times[slots.start / WIDTH].0[slots.start % WIDTH..][..slots.len()].fill(NEVER);
    }

    /// Walks the times of some slots in one block.
    pub fn persist(&mut self, slots: Range<usize>, archive: &mut Archive) {
        let times = &mut self.times[slots.start / WIDTH];
        archive.unhashed_items(&mut times.0[slots.start % WIDTH..][..slots.len()]);
        if archive.is_loading() {
            let least = times.least();
            self.lower_minima(slots.start / WIDTH, least);
        }
    }

    pub fn has_any_due(&self, limit: f64) -> bool {
        self.earliest <= limit
    }

    /// Hands over each slot whose time is at most `limit`, with that time. It is not due again until it is `set`.
    #[inline(always)]
    pub fn take_due(&mut self, limit: f64, mut take: impl FnMut(usize, f64)) {
        let [lower, upper] = &mut self.minima;
        self.earliest = NEVER;
        for (region, (least, groups)) in self.top.iter_mut().zip(upper.iter_mut()).enumerate() {
            if *least <= limit {
                for group in groups.due(limit) {
                    let (blocks, first) = (&mut lower[region * WIDTH + group], (region * WIDTH + group) * WIDTH);
                    let due = blocks.due(limit);
                    due.clone().for_each(|block| prefetch_item(&self.times[first + block]));
                    for block in due {
                        let times = &mut self.times[first + block];
                        let before = *times;
                        times.0 = before.0.map(|time| if time <= limit { NEVER } else { time });
                        blocks.0[block] = times.least();
                        before.due(limit).for_each(|slot| take((first + block) * WIDTH + slot, before.0[slot]));
                    }
                    groups.0[group] = blocks.least();
                }
                *least = groups.least();
            }
            self.earliest = lesser(*least, self.earliest);
        }
    }

    /// Checks that a slot's time can be found.
    pub fn validate(&self, slot: usize) {
        let (block, group) = (slot / WIDTH, slot / (WIDTH * WIDTH));
        let minima = [self.minima[0][group].0[block % WIDTH], self.minima[1][group / WIDTH].0[group % WIDTH]];
        assert!(
            minima.into_iter().chain([self.top[group / WIDTH], self.earliest]).all(|least| least <= self.get(slot))
        );
    }
}

impl Times {
    #[inline(always)]
    fn due(&self, limit: f64) -> impl Iterator<Item = usize> + Clone + use<> {
        let bits = self.0.iter().enumerate().fold(0, |bits, (lane, &time)| bits | u64::from(time <= limit) << lane);
        set_bits(bits).map(|lane| lane % WIDTH)
    }

    #[inline(always)]
    fn least(&self) -> f64 {
        let eight: [f64; 8] = std::array::from_fn(|lane| lesser(self.0[lane], self.0[lane + 8]));
        let four: [f64; 4] = std::array::from_fn(|lane| lesser(eight[lane], eight[lane + 4]));
        lesser(lesser(four[0], four[2]), lesser(four[1], four[3]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_slots_that_are_due_are_taken() {
        let (mut random, mut model) = (fastrand::Rng::with_seed(4), vec![NEVER; 9000]);
        let mut queue = Queue::new(Heap::with_budget(0));
        queue.fit(model.len(), Fit::AtLeast).unwrap();
        for now in (0..200).map(f64::from) {
            for _ in 0..50 {
                let slot = random.usize(..model.len());
                model[slot] = now + 30.0 * random.f64();
                queue.set(slot, model[slot]);
                queue.validate(slot);
            }
            queue.take_due(now, |slot, time| assert_eq!(std::mem::replace(&mut model[slot], NEVER), time.min(now)));
            assert!(model.iter().all(|&time| time > now) && !queue.has_any_due(now));
        }
    }
}
