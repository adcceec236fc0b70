//! A set of small numbers that is searched without looking at its empty stretches.

use super::{Fit, Grown, Heap, List};

/// The set bits of a mask, lowest first.
#[inline]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % 64);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

pub struct BitSet {
    /// Each group of 64 words comes after its summary, which has a bit for each of them that is not 0.
    groups: List<u64>,
}

const GROUP: usize = 1 + 64;

/// Where a word is among the groups.
#[inline]
fn place(word: usize) -> usize {
    word + word / 64 + 1
}

impl BitSet {
    pub fn new(heap: Heap) -> Self {
        Self { groups: List::new(heap) }
    }

    /// Makes room for the numbers below `end`. No member may be past it.
    #[inline(never)]
    pub fn fit(&mut self, end: usize, fit: Fit) -> Grown {
        self.groups.cover(end.div_ceil(64) + end.div_ceil(64 * 64), fit)
    }

    pub fn contains(&self, number: usize) -> bool {
        self.groups[place(number / 64)] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.groups[place(number / 64)] |= 1 << (number % 64);
        self.groups[number / (64 * 64) * GROUP] |= 1 << (number / 64 % 64);
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        let word = &mut self.groups[place(number / 64)];
        *word &= !(1 << (number % 64));
        let emptied = u64::from(*word == 0) << (number / 64 % 64);
        self.groups[number / (64 * 64) * GROUP] &= !emptied;
    }

    /// The least member that is at least `least`.
    pub fn first_from(&self, least: usize) -> Option<usize> {
        let here = self.groups.get(place(least / 64))? >> (least % 64);
        if here != 0 {
            return Some(least + here.trailing_zeros() as usize);
        }
        let next = least / 64 + 1;
        let (mut group, mut bits) = (next / 64, self.groups.get(next / 64 * GROUP)? & u64::MAX << (next % 64));
        while bits == 0 {
            group += 1;
            bits = *self.groups.get(group * GROUP)?;
        }
        let word = group * 64 + bits.trailing_zeros() as usize;
        Some(word * 64 + self.groups[place(word)].trailing_zeros() as usize)
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (number, group) in self.groups.chunks(GROUP).enumerate() {
            for word in set_bits(group[0]) {
                set_bits(group[1 + word]).for_each(|bit| visit((number * 64 + word) * 64 + bit));
            }
        }
    }

    /// Empties the set, handing over its members in order.
    #[inline]
    pub fn drain(&mut self, mut take: impl FnMut(usize)) {
        for (number, group) in self.groups.chunks_mut(GROUP).enumerate() {
            for word in set_bits(std::mem::take(&mut group[0])) {
                set_bits(std::mem::take(&mut group[1 + word])).for_each(|bit| take((number * 64 + word) * 64 + bit));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_behaves_like_an_ordered_set() {
        let (mut random, mut model) = (fastrand::Rng::with_seed(1), BTreeSet::new());
        let mut set = BitSet::new(Heap::with_budget(0));
        set.fit(20_000, Fit::AtLeast).unwrap();
        for _ in 0..5000 {
            let number = random.usize(..20_000);
            match set.first_from(number).filter(|_| random.bool()) {
                Some(member) => _ = (set.remove(member), model.remove(&member)),
                None => _ = (set.insert(number), model.insert(number)),
            }
            assert_eq!(set.first_from(number), model.range(number..).next().copied());
        }
        set.drain(|member| assert_eq!(model.pop_first(), Some(member)));
        assert_eq!((set.first_from(0), model.len()), (None, 0));
    }
}
