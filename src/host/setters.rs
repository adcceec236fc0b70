//! What an update's rows have for setters that take one value at a time, in order.

use std::ops::Range;

use super::Pair;
use crate::store::{Fit, Grown, Heap, List};
use crate::target::{BindingId, Setter};

struct Entry {
    setter: Setter,
    binding: BindingId,
    /// It is the value, or if that is longer, its place among the long ones.
    value: Pair,
}

pub struct SetterValues {
    entries: List<Entry>,
    long: List<Pair>,
}

impl SetterValues {
    pub fn new(heap: Heap) -> Self {
        Self { entries: List::new(heap), long: List::new(heap) }
    }

    pub fn fit(&mut self, blocks: usize, fit: Fit) -> Grown {
        self.entries.fit(blocks, fit)?;
        self.long.fit(2 * blocks, fit)
    }

    /// `packed` starts with the value, laid out as the host's.
    #[inline(always)]
    pub fn push(&mut self, id: BindingId, setter: &Setter, packed: &[Pair]) {
        let mut value = packed[0];
        if packed.len() > 1 && setter.is_long {
            value = [self.long.len() as u64; 2];
            self.long.extend(packed.iter().copied());
        }
        self.entries.push(Entry { setter: *setter, binding: id, value });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A value is the start of its slice.
    #[inline]
    pub fn calls(&self, range: Range<usize>) -> impl Iterator<Item = (&Setter, &[u64])> {
        self.entries[range].iter().map(|Entry { setter, value, .. }| {
            (setter, if setter.is_long { self.long[value[0] as usize..].as_flattened() } else { &value[..] })
        })
    }

    /// Takes the functions from those of some values whose bindings are no longer wanted.
    pub fn drop_unwanted(&mut self, range: Range<usize>, is_wanted: impl Fn(BindingId) -> bool) {
        self.entries[range]
            .iter_mut()
            .filter(|entry| !is_wanted(entry.binding))
            .for_each(|entry| entry.setter.set = None);
    }

    pub fn take(&mut self) -> Self {
        Self { entries: self.entries.take(), long: self.long.take() }
    }

    pub fn put_back(&mut self, taken: Self) {
        self.entries.put_back(taken.entries);
        self.long.put_back(taken.long);
    }
}
