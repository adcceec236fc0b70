//! Many small lists in one buffer, recycled by size, so that room reserved for any of them serves all.

use std::ops::{Index, IndexMut, Range};

use super::{Fit, Grown, Heap, List, OutOfMemory};
use crate::error::broken;

/// A list in a [`Pool`]. The default is empty and owns nothing.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: u32,
    len: u32,
}

impl Span {
    pub const EMPTY: Self = Self { start: 0, len: 0 };

    pub fn len(self) -> usize {
        self.len as usize
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

/// The number of a list's size class, and the size of a block in it: 1, 2, 3, 4, 6, 8, 12 and so on.
fn size_class(len: usize) -> (usize, usize) {
    let whole = len.next_power_of_two();
    let is_three_quarters = whole >= 4 && len <= whole / 4 * 3;
    match is_three_quarters {
        true => (2 * whole.ilog2() as usize - 1, whole / 4 * 3),
        false => (2 * whole.ilog2() as usize, whole * usize::from(len > 0)),
    }
}

/// The room that a list of this length takes.
pub fn block_size(len: usize) -> usize {
    size_class(len).1
}

const CLASSES: usize = 64;

/// A vacant block, or an unused entry, in a linked list of them. Links are counted from 1.
#[derive(Clone, Copy)]
struct Vacancy {
    start: u32,
    next: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Usage {
    pub lists: usize,
    pub items: usize,
}

impl Usage {
    fn max(self, other: Self) -> Self {
        Self { lists: self.lists.max(other.lists), items: self.items.max(other.items) }
    }
}

/// Which stretches of a pool's buffer are in use. It knows nothing of the items, so all pools share its code.
struct Blocks {
    /// Has one entry for each block, so that freeing never allocates.
    vacancies: List<Vacancy>,
    first_vacant: List<u32>,
    first_unused: u32,
    /// The blocks reach this far into the buffer.
    end: u32,
    used: Usage,
}

impl Blocks {
    fn new(heap: Heap) -> Self {
        let (vacancies, first_vacant) = (List::new(heap), List::new(heap));
        Self { vacancies, first_vacant, first_unused: 0, end: 0, used: Usage::default() }
    }

    #[inline(never)]
    fn grow(&mut self, Usage { lists, items }: Usage) -> Grown {
        u32::try_from(items).map_err(|_| OutOfMemory)?;
        if lists > 0 {
            self.first_vacant.cover(CLASSES, Fit::AtLeast)?;
        }
        self.vacancies.fit(lists, Fit::AtLeast)
    }

    /// The room that there has to be in all, for some new lists of one length.
    #[inline(never)]
    fn room_with(&self, count: usize, len: usize) -> Usage {
        let ((class, size), entry) = (size_class(len), |link: u32| self.vacancies.get(link.checked_sub(1)? as usize));
        let first = self.first_vacant.get(class).copied().and_then(entry);
        let lacking = count - std::iter::successors(first, |vacancy| entry(vacancy.next)).take(count).count();
        Usage { lists: self.vacancies.len() + lacking, items: self.end as usize + lacking * size }
    }

    /// Gives a list another length, and another block if its size class changes.
    #[inline(never)]
    fn resize(&mut self, old: Span, len: usize) -> Span {
        if block_size(old.len()) == block_size(len) {
            return Span { start: old.start, len: len as u32 };
        }
        let start = if len == 0 { 0 } else { self.take(len) };
        if old.len > 0 {
            self.free(old);
        }
        Span { start, len: len as u32 }
    }

    fn take(&mut self, len: usize) -> u32 {
        let (class, size) = size_class(len);
        if self.first_vacant[class] == 0 {
            self.vacancies.push(Vacancy { start: self.end, next: 0 });
            self.end += size as u32;
            self.first_vacant[class] = self.vacancies.len() as u32;
        }
        let link = self.first_vacant[class];
        let taken = &mut self.vacancies[link as usize - 1];
        self.first_vacant[class] = std::mem::replace(&mut taken.next, self.first_unused);
        self.first_unused = link;
        self.used = Usage { lists: self.used.lists + 1, items: self.used.items + size };
        taken.start
    }

    /// For a list that is not empty.
    #[inline(never)]
    fn free(&mut self, list: Span) {
        let ((class, size), link) = (size_class(list.len()), self.first_unused);
        let freed = Vacancy { start: list.start, next: std::mem::replace(&mut self.first_vacant[class], link) };
        self.first_unused = std::mem::replace(&mut self.vacancies[link as usize - 1], freed).next;
        self.used = Usage { lists: self.used.lists - 1, items: self.used.items - size };
    }

    #[inline(never)]
    fn clear(&mut self) {
        self.vacancies.clear();
        self.first_vacant.fill(0);
        (self.first_unused, self.end, self.used) = (0, 0, Usage::default());
    }
}

pub struct Pool<T> {
    items: List<T>,
    blocks: Blocks,
    /// The most that has been in use when a snapshot was saved, and so the room that a restore may need.
    saved: Usage,
}

impl<T: Copy + Default> Pool<T> {
    pub fn new(heap: Heap) -> Self {
        Self { items: List::new(heap), blocks: Blocks::new(heap), saved: Usage::default() }
    }

    fn grow(&mut self, total: Usage) -> Grown {
        self.blocks.grow(total)?;
        self.items.fit(total.items, Fit::AtLeast)
    }

    /// Makes room for this much in all. Trimming moves the lists together, so `for_each` must visit every one in use.
    pub fn fit(&mut self, total: Usage, fit: Fit, for_each: impl FnOnce(&mut dyn FnMut(&mut Span))) -> Grown {
        let Fit::Trimmed { oldest_save } = fit else { return self.grow(total) };
        let saved = if oldest_save == u64::MAX { Usage::default() } else { self.saved };
        let mut packed = Self { saved, ..Self::new(self.items.heap()) };
        let total = total.max(self.blocks.used).max(saved);
        if total.items < self.items.capacity() && packed.grow(total).is_ok() {
            for_each(&mut |span| {
                let moved = packed.allocate(span.len());
                packed[moved].copy_from_slice(&self[*span]);
                *span = moved;
            });
            *self = packed;
        }
        Ok(())
    }

    pub fn note_saved(&mut self) {
        self.saved = self.saved.max(self.blocks.used);
    }

    /// Makes room for the next call of [`Pool::resize`], with the same arguments.
    pub fn reserve(&mut self, old: Span, len: usize) -> Grown {
        self.reserve_new(usize::from(len > 0 && block_size(len) != block_size(old.len())), len)
    }

    /// Makes room for some new lists of one length.
    pub fn reserve_new(&mut self, count: usize, len: usize) -> Grown {
        self.grow(self.blocks.room_with(count, len))
    }

    pub fn allocate(&mut self, len: usize) -> Span {
        self.resize(Span::default(), len)
    }

    /// Changes a list's length, keeping its items and filling with defaults. Room must have been made for it.
    #[inline(never)]
    pub fn resize(&mut self, old: Span, len: usize) -> Span {
        let (new, kept) = (self.blocks.resize(old, len), old.len().min(len));
        self.items.resize_with(self.blocks.end as usize, T::default);
        if new.start != old.start && kept > 0 {
            self.items.copy_within(old.range().start..old.range().start + kept, new.start as usize);
        }
        self[new][kept..].fill(T::default());
        new
    }

    #[cfg(test)]
    fn push(&mut self, list: Span, item: T) -> Span {
        let longer = self.resize(list, list.len() + 1);
        self[longer][list.len()] = item;
        longer
    }

    #[inline]
    pub fn free(&mut self, list: Span) {
        if list.len > 0 {
            self.blocks.free(list);
        }
    }

    /// Frees every list at once.
    pub fn clear(&mut self) {
        self.items.clear();
        self.blocks.clear();
    }

    /// `lists` are all those in use.
    pub fn validate(&self, lists: impl Iterator<Item = Span>) {
        assert_eq!(lists.map(|list| block_size(self[list].len())).sum::<usize>(), self.blocks.used.items);
    }
}

impl<T> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: Span) -> &[T] {
        self.items.get(list.range()).unwrap_or_else(|| broken())
    }
}

impl<T> IndexMut<Span> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: Span) -> &mut [T] {
        self.items.get_mut(list.range()).unwrap_or_else(|| broken())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_behave_like_vectors_and_blocks_are_reused() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pool = Pool::<u32>::new(Heap::with_budget(0));
        let mut lists = vec![(Span::default(), Vec::new()); 8];
        for item in 0..20_000 {
            let (span, model) = &mut lists[random.usize(..8)];
            if random.u8(..10) == 0 || model.len() == 32 {
                model.truncate(random.usize(..4));
                pool.reserve(*span, model.len()).unwrap();
                *span = pool.resize(*span, model.len());
            } else {
                model.push(item);
                pool.reserve(*span, model.len()).unwrap();
                *span = pool.push(*span, item);
            }
            if item % 5000 == 0 {
                let fit = Fit::Trimmed { oldest_save: u64::MAX };
                pool.fit(Usage::default(), fit, |visit| lists.iter_mut().for_each(|(span, _)| visit(span))).unwrap();
            }
            assert!(lists.iter().all(|(span, model)| pool[*span] == model[..]));
        }
        pool.validate(lists.iter().map(|(span, _)| *span));
        assert!(pool.items.len() <= 8 * (1 + 2 + 3 + 4 + 6 + 8 + 12 + 16 + 24 + 32));
    }
}
