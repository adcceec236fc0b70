//! Vectors that never abort when memory runs out.

use std::ops::{Deref, DerefMut};

use allocator_api2::vec::Vec;

use super::{Fit, Grown, Heap, OutOfMemory};
use crate::error::broken;

pub struct List<T>(Vec<T, Heap>);

impl<T> List<T> {
    pub fn new(heap: Heap) -> Self {
        Self(Vec::new_in(heap))
    }

    pub fn heap(&self) -> Heap {
        *self.0.allocator()
    }

    pub fn capacity(&self) -> usize {
        self.0.capacity()
    }

    pub fn is_full(&self) -> bool {
        self.0.len() == self.0.capacity()
    }

    /// Makes room for `total` items in all.
    #[inline]
    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        if total > self.capacity() {
            // An empty list is not copied, so it can afford to grow in small steps and waste little.
            let step = if self.is_empty() { self.capacity() / 64 } else { self.capacity() / 4 };
            self.move_to(if fit.trims() { total } else { total.max(self.capacity() + step) })?;
        } else if fit.trims() && total.max(self.len()) < self.capacity() {
            // The larger buffer still serves if there is no memory for the smaller one.
            let _ = self.move_to(total.max(self.len()));
        }
        Ok(())
    }

    /// As [`List::fit`], and makes the list that long with default items. Only trimming makes it shorter.
    #[inline(never)]
    pub fn cover(&mut self, len: usize, fit: Fit) -> Grown
    where
        T: Default,
    {
        if fit.trims() {
            self.truncate(len);
        }
        self.fit(len, fit).map(|()| self.resize_with(len.max(self.len()), T::default))
    }

    #[inline(never)]
    fn move_to(&mut self, capacity: usize) -> Grown {
        let mut items = Vec::new_in(self.heap());
        items.try_reserve_exact(capacity).map_err(|_| OutOfMemory)?;
        items.append(&mut self.0);
        self.0 = items;
        Ok(())
    }

    #[inline]
    pub fn reserve(&mut self, more: usize) -> Grown {
        self.fit(self.len() + more, Fit::AtLeast)
    }

    #[inline]
    pub fn try_push(&mut self, item: T) -> Grown {
        self.reserve(1).map(|()| self.push(item))
    }

    /// Room must have been made for the item.
    #[inline]
    pub fn push(&mut self, item: T) {
        // `push_within_capacity` may keep its result in a field of the item, and copying around that stalls.
        if self.is_full() {
            broken()
        }
        self.0.push(item);
    }

    /// Where the next item is going to be. The pointer stays good until the list is given other room.
    #[inline]
    pub fn next_place(&self) -> *const T {
        self.0.as_ptr().wrapping_add(self.0.len())
    }

    pub fn insert(&mut self, index: usize, item: T) {
        self.push(item);
        self[index..].rotate_right(1);
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = T>) {
        items.into_iter().for_each(|item| self.push(item));
    }

    /// Adds `count` items, for which room must have been made. Unlike pushing them, it checks that only once.
    #[inline]
    #[allow(unsafe_code)]
    pub fn extend_with(&mut self, count: usize, mut item: impl FnMut(usize) -> T) {
        let places = self.0.spare_capacity_mut().get_mut(..count).unwrap_or_else(|| broken());
        places.iter_mut().enumerate().for_each(|(nth, place)| _ = place.write(item(nth)));
        // SAFETY: the `count` places after the last item have just been filled.
        unsafe { self.0.set_len(self.len() + count) }
    }

    /// Replaces the items by others, for which room must have been made.
    pub fn copy_from(&mut self, items: &[T])
    where
        T: Copy,
    {
        self.clear();
        self.extend_with(items.len(), |nth| items[nth]);
    }

    /// Room must have been made for the new length.
    pub fn resize_with(&mut self, len: usize, mut item: impl FnMut() -> T) {
        self.truncate(len);
        self.extend_with(len - self.len(), |_| item());
    }

    pub fn pop(&mut self) -> Option<T> {
        self.0.pop()
    }

    pub fn remove(&mut self, index: usize) -> T {
        self.0.remove(index)
    }

    pub fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.0.retain(keep);
    }

    /// Takes the list out, for use while its owner is borrowed or unlocked.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.heap()))
    }

    /// Returns a list that was taken, empty, unless a roomier one has grown in its place.
    pub fn put_back(&mut self, mut taken: Self) {
        if taken.capacity() > self.capacity() && self.is_empty() {
            taken.clear();
            *self = taken;
        }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

/// A queue that starts over whenever it is empty, so that light use stays in the same cache lines, unlike a ring's.
pub struct Fifo<T> {
    items: List<Option<T>>,
    taken: usize,
}

impl<T> Fifo<T> {
    pub fn new(heap: Heap) -> Self {
        Self { items: List::new(heap), taken: 0 }
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.taken
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        self.items.fit(total, fit)
    }

    #[inline]
    pub fn try_push(&mut self, item: T) -> Grown {
        if self.items.is_full() {
            self.make_room()?;
        }
        self.items.push(Some(item));
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Grown {
        self.items.0.drain(..std::mem::take(&mut self.taken));
        self.items.reserve(1)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let item = self.items.get_mut(self.taken)?.take();
        self.taken += 1;
        if self.taken == self.items.len() {
            self.clear();
        }
        item
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.taken = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_that_cannot_grow_keeps_its_items() {
        let mut list = List::new(Heap::with_budget(64));
        let pushed = (0..100u32).take_while(|&item| list.try_push(item).is_ok()).count();
        assert!((4..16).contains(&pushed) && list.iter().copied().eq(0..pushed as u32));
    }

    #[test]
    fn a_queue_that_is_never_empty_reuses_its_room() {
        let heap = Heap::with_budget(0);
        let mut queue = Fifo::new(heap);
        queue.fit(4, Fit::AtLeast).unwrap();
        let used = heap.used();
        queue.try_push(0).unwrap();
        for item in 1..100 {
            queue.try_push(item).unwrap();
            assert_eq!(queue.pop(), Some(item - 1));
        }
        assert_eq!((queue.len(), heap.used()), (1, used));
    }
}
