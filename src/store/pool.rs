//! Many small lists in one buffer, recycled by power-of-two size.

use std::ops::{Index, IndexMut, Range};

use super::{clone_reusing_buffers, reserve_total};
use crate::error::broken;

/// A list in a [`Pool`]. The default is empty and owns nothing.
#[derive(Clone, Copy, Default)]
pub struct Span {
    start: u32,
    len: u32,
}

impl Span {
    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub fn to_bits(self) -> u64 {
        u64::from(self.start) << 32 | u64::from(self.len)
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { start: (bits >> 32) as u32, len: bits as u32 }
    }

    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

fn size_class(len: usize) -> usize {
    len.next_power_of_two().trailing_zeros() as usize
}

#[derive(Default)]
pub struct Pool<T> {
    items: Vec<T>,
    /// For each size class, 1 + the place in `vacancies` of its first vacant block.
    first_vacant: [u32; 32],
    /// Linked lists of (block's start, next link). Unused links are listed from `first_unused`.
    vacancies: Vec<(u32, u32)>,
    first_unused: u32,
}
clone_reusing_buffers!(Pool<T> { items, first_vacant, vacancies, first_unused });

impl<T: Copy + Default> Pool<T> {
    /// Changes a list's length, keeping its items and filling with defaults.
    pub fn resize(&mut self, old: Span, len: usize) -> Span {
        if len == 0 {
            self.free(old);
            return Span::default();
        }
        let mut new = Span { start: old.start, len: len as u32 };
        let kept = old.len().min(len);
        if old.is_empty() || size_class(old.len()) != size_class(len) {
            new.start = self.take_block(size_class(len));
            self.items.copy_within(old.range().start..old.range().start + kept, new.start as usize);
            self.free(old);
        }
        self[new][kept..].fill(T::default());
        new
    }

    pub fn allocate(&mut self, len: usize) -> Span {
        self.resize(Span::default(), len)
    }

    /// Replaces a list's items.
    pub fn store(&mut self, old: Span, items: &[T]) -> Span {
        let list = self.resize(old, items.len());
        self[list].copy_from_slice(items);
        list
    }

    pub fn push(&mut self, list: Span, item: T) -> Span {
        let longer = self.resize(list, list.len() + 1);
        self[longer][list.len()] = item;
        longer
    }

    #[inline(never)]
    pub fn free(&mut self, list: Span) {
        if list.is_empty() {
            return;
        }
        let link = self.first_unused;
        let first = std::mem::replace(&mut self.first_vacant[size_class(list.len())], link);
        self.first_unused = std::mem::replace(&mut self.vacancies[link as usize - 1], (list.start, first)).1;
    }

    pub fn reserve(&mut self, items: usize, lists: usize) {
        reserve_total(&mut self.items, items);
        reserve_total(&mut self.vacancies, lists);
    }

    /// Every block in use leaves one unused link behind, so that freeing it cannot allocate.
    fn take_block(&mut self, class: usize) -> u32 {
        if self.first_vacant[class] == 0 {
            let start = u32::try_from(self.items.len() + (1 << class)).expect("a pool holds 2^32 items") - (1 << class);
            self.items.resize(self.items.len() + (1 << class), T::default());
            self.vacancies.push((start, 0));
            self.first_vacant[class] = self.vacancies.len() as u32;
        }
        let link = self.first_vacant[class];
        let (start, next) = std::mem::replace(&mut self.vacancies[link as usize - 1], (0, self.first_unused));
        (self.first_vacant[class], self.first_unused) = (next, link);
        start
    }
}

impl<T> Index<Span> for Pool<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: Span) -> &[T] {
        self.items.get(list.range()).unwrap_or_else(|| broken())
    }
}

impl<T> IndexMut<Span> for Pool<T> {
    #[inline(always)]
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
        let mut pool = Pool::<u32>::default();
        let mut lists = vec![(Span::default(), Vec::new()); 8];
        for item in 0..20_000 {
            let (span, model) = &mut lists[random.usize(..8)];
            if random.u8(..10) == 0 || model.len() == 32 {
                model.truncate(random.usize(..4));
                *span = pool.resize(*span, model.len());
            } else {
                model.push(item);
                *span = pool.push(*span, item);
            }
            assert!(lists.iter().all(|(span, model)| pool[*span] == model[..]));
        }
        assert!(pool.items.len() <= 8 * 63);
    }
}
