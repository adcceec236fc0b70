//! The values for accessors that take batches. They can wait until some other host function is due.

use std::iter::successors;
use std::ops::Range;

use crate::abi::TweenWrite;
use crate::math::value::Value;
use crate::store::{Fit, Grown, Heap, List};
use crate::target::{BindingId, Bindings, Setter};

/// Values are stored in these, of which the commonest take one.
pub type Pair = [u64; 2];

/// Writes that follow one another and are for one accessor.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    /// It numbers the accessor's next run from 1, or is 0.
    next: u32,
    accessor: u16,
}

/// Which of a batch's writes are for which accessor.
struct Runs {
    runs: List<Run>,
    /// It is the accessor of the last run, or 0.
    latest: u16,
    /// It numbers each accessor's last run from 1.
    last_runs: List<u32>,
    /// It numbers the first run of each accessor that has any, in order.
    first_runs: List<u32>,
}

impl Runs {
    fn new(heap: Heap) -> Self {
        Self { runs: List::new(heap), latest: 0, last_runs: List::new(heap), first_runs: List::new(heap) }
    }

    /// It counts the accessors that there is room for.
    fn accessors(&self) -> usize {
        self.last_runs.len()
    }

    fn fit(&mut self, writes: usize, accessors: usize, fit: Fit) -> Grown {
        self.first_runs.fit(accessors, fit)?;
        self.runs.fit(if accessors > 1 { writes } else { accessors }, fit)?;
        self.last_runs.cover(accessors, fit)
    }

    fn has_room(&self, writes: usize) -> bool {
        self.accessors() == 1 || writes <= self.runs.capacity()
    }

    /// Notes the accessor of the write in a place, which is the one after the last.
    #[inline]
    fn note(&mut self, place: usize, accessor: u16) {
        if accessor != self.latest {
            self.begin(place, accessor);
        }
    }

    #[cold]
    fn begin(&mut self, place: usize, accessor: u16) {
        self.runs.push(Run { start: place as u32, next: 0, accessor });
        let number = self.runs.len() as u32;
        match std::mem::replace(&mut self.last_runs[usize::from(accessor) - 1], number) {
            0 => self.first_runs.push(number),
            previous => self.runs[previous as usize - 1].next = number,
        }
        self.latest = accessor;
    }

    /// The nth accessor that has any of the `count` writes, and their places.
    fn of_nth(&self, nth: usize, count: usize) -> Option<(u16, impl Iterator<Item = Range<usize>> + Clone)> {
        let (first, runs) = (*self.first_runs.get(nth)? as usize, &*self.runs);
        let numbers = successors(Some(first), |&number| Some(runs[number - 1].next as usize).filter(|&next| next != 0));
        let end = move |number| runs.get(number).map_or(count, |next: &Run| next.start as usize);
        Some((runs[first - 1].accessor, numbers.map(move |number| runs[number - 1].start as usize..end(number))))
    }

    fn clear(&mut self) {
        for &first in &*self.first_runs {
            self.last_runs[usize::from(self.runs[first as usize - 1].accessor) - 1] = 0;
        }
        self.first_runs.clear();
        self.runs.clear();
        self.latest = 0;
    }
}

pub struct Batch {
    /// Each one's `value` points into `values`.
    writes: List<TweenWrite>,
    bindings: List<BindingId>,
    values: List<Pair>,
    runs: Runs,
    /// One accessor's writes, if they are mixed with others'.
    gathered: List<TweenWrite>,
}

impl Batch {
    pub fn new(heap: Heap) -> Self {
        Self {
            writes: List::new(heap),
            bindings: List::new(heap),
            values: List::new(heap),
            runs: Runs::new(heap),
            gathered: List::new(heap),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    pub fn fit(&mut self, blocks: usize, accessors: usize, fit: Fit) -> Grown {
        let accessors = if fit.trims() { accessors } else { accessors.max(self.runs.accessors()) };
        self.gathered.fit(if accessors > 1 { blocks } else { 0 }, fit)?;
        self.runs.fit(blocks, accessors, fit)?;
        self.writes.fit(blocks, fit)?;
        self.bindings.fit(blocks, fit)?;
        let before = self.values.as_ptr().addr();
        self.values.fit(2 * blocks, fit)?;
        if self.values.as_ptr().addr() != before {
            for write in self.writes.iter_mut() {
                write.value = self.values.as_ptr().wrapping_byte_add(write.value.addr() - before).cast();
            }
        }
        Ok(())
    }

    /// Whether values of this many more blocks fit.
    pub fn has_room(&self, blocks: usize) -> bool {
        self.values.len() + 2 * blocks <= self.values.capacity()
            && self.bindings.len() + blocks <= self.bindings.capacity()
            && self.runs.has_room(self.writes.len() + blocks)
    }

    /// Room must have been made for the value.
    pub fn push(&mut self, id: BindingId, setter: &Setter, value: &Value) {
        self.push_packed(id, setter, &value.pack(setter.format).as_chunks().0[..2 * setter.format.width()]);
    }

    /// As [`Batch::push`], for a value that is laid out as the host's.
    #[inline]
    pub fn push_packed(&mut self, id: BindingId, setter: &Setter, packed: &[Pair]) {
        self.runs.note(self.writes.len(), setter.accessor);
        let value = self.values.next_place();
        self.values.extend(packed.iter().copied());
        self.writes.push(setter.write(value.cast()));
        self.bindings.push(id);
    }

    /// Adds the values of `count` bindings, each of one pair. It fills one list at a time, which takes half the work.
    #[inline]
    pub fn push_pairs(
        &mut self,
        count: usize,
        bindings: &Bindings,
        id: impl FnMut(usize) -> BindingId,
        pair: impl FnMut(usize) -> Pair,
    ) {
        let (first, first_value) = (self.writes.len(), self.values.next_place());
        self.bindings.extend_with(count, id);
        self.values.extend_with(count, pair);
        let ids = &self.bindings[first..][..count];
        self.writes.extend_with(count, |nth| {
            let setter = bindings.setter(ids[nth]);
            self.runs.note(first + nth, setter.accessor);
            setter.write(first_value.wrapping_add(nth).cast())
        });
    }

    /// The writes of the nth accessor that has any, and their bindings.
    pub fn writes(&mut self, nth: usize) -> Option<(u16, &mut [TweenWrite], impl Iterator<Item = BindingId>)> {
        let Self { writes, bindings, runs, gathered, .. } = self;
        let ((accessor, places), bindings) = (runs.of_nth(nth, writes.len())?, &**bindings);
        let writes = if places.clone().nth(1).is_none() {
            &mut writes[places.clone().next()?]
        } else {
            gathered.clear();
            places.clone().for_each(|places| gathered.extend(writes[places].iter().copied()));
            gathered
        };
        Some((accessor, writes, places.flatten().map(|place| bindings[place])))
    }

    pub fn clear(&mut self) {
        self.runs.clear();
        self.writes.clear();
        self.bindings.clear();
        self.values.clear();
    }

    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.writes.heap()))
    }

    /// Returns the buffers of a batch that has been sent, unless others have grown in their place.
    pub fn put_back(&mut self, mut sent: Self) {
        let is_roomier =
            self.values.capacity() <= sent.values.capacity() && self.runs.accessors() <= sent.runs.accessors();
        if self.is_empty() && is_roomier {
            sent.clear();
            *self = sent;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_accessor_gets_its_own_writes_in_order_though_the_batch_grows() {
        let mut batch = Batch::new(Heap::with_budget(0));
        for (number, accessor) in (1..).zip([3, 1, 1, 3, 3]) {
            batch.fit(number, 3, Fit::AtLeast).unwrap();
            let setter = Setter { object: number as u64, accessor, ..Setter::default() };
            batch.push(BindingId::at(number), &setter, &Value::default());
        }
        let first_value = batch.values.as_ptr().addr();
        let sent = (0..3).map(|nth| {
            let (accessor, writes, bindings) = batch.writes(nth)?;
            assert!(bindings.map(|id| id.index() as u64).eq(writes.iter().map(|write| write.object)));
            assert!(writes.iter().all(|write| write.value.addr() == first_value + 32 * (write.object as usize - 1)));
            Some((accessor, writes.iter().map(|write| write.object).collect()))
        });
        assert_eq!(sent.collect::<Vec<_>>(), [Some((3, vec![1, 4, 5])), Some((1, vec![2, 3])), None]);
    }
}
