//! Values on their way to setters.

use std::ops::Range;
use std::ptr;

use crate::abi::TweenWrite;
use crate::math::value::Value;
use crate::store::{Fit, Grown, Heap, List};
use crate::target::{Binding, BindingId, Setter};

#[repr(align(64))]
struct Entry {
    /// It is the binding as it was.
    setter: Setter,
    binding: BindingId,
    is_long: bool,
    /// They are the value, or if that is long, the first is its place in the list of values.
    words: [u64; 2],
}

/// What an update's rows have for setters that take one value at a time, in order.
pub struct SetterValues {
    entries: List<Entry>,
    /// It has the values that take more than two words.
    values: List<u64>,
}

impl SetterValues {
    pub fn new(heap: Heap) -> Self {
        Self { entries: List::new(heap), values: List::new(heap) }
    }

    pub fn fit(&mut self, blocks: usize, fit: Fit) -> Grown {
        self.entries.fit(blocks, fit)?;
        self.values.fit(4 * blocks, fit)
    }

    #[inline(always)]
    pub fn push(&mut self, id: BindingId, binding: &Binding, packed: &[u64]) {
        let (words, is_long) = packed.try_into().map_or(([self.values.len() as u64; 2], true), |words| (words, false));
        if is_long {
            self.values.extend(packed.iter().copied());
        }
        self.entries.push(Entry { setter: binding.setter(), binding: id, is_long, words });
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A value is the start of its slice.
    #[inline]
    pub fn calls(&self, range: Range<usize>) -> impl Iterator<Item = (&Setter, &[u64])> {
        self.entries[range].iter().map(|Entry { setter, is_long, words, .. }| {
            (setter, if *is_long { &self.values[words[0] as usize..] } else { &words[..] })
        })
    }

    /// Takes the functions from those of some values whose bindings are no longer wanted.
    pub fn drop_unwanted(&mut self, range: Range<usize>, is_wanted: impl Fn(BindingId) -> bool) {
        let unwanted = self.entries[range].iter_mut().filter(|entry| !is_wanted(entry.binding));
        unwanted.for_each(|entry| entry.setter.set = None);
    }

    pub fn take(&mut self) -> Self {
        Self { entries: self.entries.take(), values: self.values.take() }
    }

    pub fn put_back(&mut self, taken: Self) {
        self.entries.put_back(taken.entries);
        self.values.put_back(taken.values);
    }
}

/// The values for accessors that take batches. They can wait until some other host function is due.
pub struct Batch {
    /// Until they are sent, each one's `value` is a place in `values`.
    writes: List<TweenWrite>,
    values: List<u64>,
    /// Links each write to the next for the same accessor, and gives each accessor's last. Both count from 1.
    next: List<u32>,
    last: List<u32>,
    /// The accessors that have writes, in the order of their first, with that write.
    accessors: List<(u16, u32)>,
    /// One accessor's writes, if they are mixed with others'.
    gathered: List<TweenWrite>,
}

impl Batch {
    pub fn new(heap: Heap) -> Self {
        Self {
            writes: List::new(heap),
            values: List::new(heap),
            next: List::new(heap),
            last: List::new(heap),
            accessors: List::new(heap),
            gathered: List::new(heap),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    pub fn fit(&mut self, blocks: usize, accessors: usize, fit: Fit) -> Grown {
        self.last.fit(accessors, fit)?;
        self.accessors.fit(accessors, fit)?;
        self.last.resize_with(accessors.max(self.last.len()), || 0);
        self.gathered.fit(if self.last.len() > 1 { blocks } else { 0 }, fit)?;
        self.writes.fit(blocks, fit)?;
        self.next.fit(blocks, fit)?;
        self.values.fit(4 * blocks, fit)
    }

    /// Whether values of this many more blocks fit. These two lists are the last to grow.
    pub fn has_room(&self, blocks: usize) -> bool {
        self.values.len() + 4 * blocks <= self.values.capacity() && self.next.len() + blocks <= self.next.capacity()
    }

    /// Room must have been made for the value.
    pub fn push(&mut self, binding: &Binding, value: &Value) {
        self.push_packed(binding, &value.pack(binding.format)[..4 * binding.format.width()]);
    }

    /// As [`Batch::push`], for a value that is laid out as the host's.
    #[inline(always)]
    pub fn push_packed(&mut self, binding: &Binding, packed: &[u64]) {
        let (accessor, number) = (binding.accessor, self.writes.len() as u32 + 1);
        match std::mem::replace(&mut self.last[usize::from(accessor) - 1], number) {
            0 => self.accessors.push((accessor, number)),
            previous => self.next[previous as usize - 1] = number,
        }
        self.next.push(0);
        self.writes.push(binding.write(ptr::without_provenance(self.values.len())));
        self.values.extend(packed.iter().copied());
    }

    /// The writes of the nth accessor that has any. Each may be asked for once.
    pub fn writes(&mut self, nth: usize) -> Option<(u16, &mut [TweenWrite])> {
        let &(accessor, first) = self.accessors.get(nth)?;
        let writes = if self.accessors.len() == 1 {
            &mut self.writes
        } else {
            let next = |&number: &u32| Some(self.next[number as usize - 1]).filter(|&next| next != 0);
            self.gathered.clear();
            self.gathered
                .extend(std::iter::successors(Some(first), next).map(|number| self.writes[number as usize - 1]));
            &mut self.gathered
        };
        writes.iter_mut().for_each(|write| write.value = self.values.as_ptr().wrapping_add(write.value.addr()).cast());
        Some((accessor, writes))
    }

    pub fn clear(&mut self) {
        self.accessors.iter().for_each(|&(accessor, _)| self.last[usize::from(accessor) - 1] = 0);
        self.accessors.clear();
        self.writes.clear();
        self.values.clear();
        self.next.clear();
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.writes.heap()))
    }

    /// Returns the buffers of a batch that has been sent, unless others have grown in their place.
    pub fn put_back(&mut self, mut sent: Self) {
        if self.is_empty() && self.values.capacity() <= sent.values.capacity() && self.last.len() <= sent.last.len() {
            sent.clear();
            *self = sent;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_accessor_gets_its_own_writes_in_order() {
        let mut batch = Batch::new(Heap::with_budget(0));
        batch.fit(5, 3, Fit::AtLeast).unwrap();
        for (object, accessor) in (0..).zip([3, 1, 3, 3, 1]) {
            batch.push(&Binding { object, accessor, ..Binding::default() }, &Value::default());
        }
        let sent = (0..3).map(|nth| {
            batch.writes(nth).map(|(accessor, writes)| (accessor, writes.iter().map(|write| write.object).collect()))
        });
        assert_eq!(sent.collect::<Vec<_>>(), [Some((3, vec![0, 2, 3])), Some((1, vec![1, 4])), None]);
    }
}
