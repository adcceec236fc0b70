//! Arrays that grow a page at a time, so nothing is ever moved and at most one page is spare.

use std::ops::{Index, IndexMut};

use super::{clone_reusing_buffers, reserve_total};
use crate::error::broken;

const PAGE: usize = 128;

#[derive(Default)]
pub struct Paged<T> {
    pages: Vec<Box<[T; PAGE]>>,
    len: usize,
}

impl<T: Clone + Default> Paged<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Extends the array with default items until it has one at `index`.
    #[inline]
    pub fn cover(&mut self, index: usize) {
        if index >= self.len {
            self.len = index + 1;
            if index / PAGE >= self.pages.len() {
                self.reserve(self.len);
            }
        }
    }

    #[inline(never)]
    pub fn reserve(&mut self, total: usize) {
        while self.pages.len() * PAGE < total {
            self.add_page();
        }
    }

    fn add_page(&mut self) {
        let page = vec![T::default(); PAGE].try_into();
        self.pages.push(page.unwrap_or_else(|_| unreachable!("the vector has a page's length")));
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE).map(|page| &page[index % PAGE])
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter()).take(self.len)
    }
}

impl<T: Clone + Default> Clone for Paged<T> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), len: self.len }
    }

    fn clone_from(&mut self, source: &Self) {
        self.reserve(source.len);
        for (number, start) in (0..source.len).step_by(PAGE).enumerate() {
            let used = PAGE.min(source.len - start);
            self.pages[number][..used].clone_from_slice(&source.pages[number][..used]);
        }
        for index in source.len..self.len {
            self[index] = T::default();
        }
        self.len = source.len;
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages.get(index / PAGE).unwrap_or_else(|| broken())[index % PAGE]
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages.get_mut(index / PAGE).unwrap_or_else(|| broken())[index % PAGE]
    }
}

/// Records that animations own. Slot 0 always holds the default record, so "none" is read without a branch.
pub struct Slab<T> {
    items: Paged<T>,
    vacant: Vec<u32>,
}
clone_reusing_buffers!(Slab<T> { items, vacant });

impl<T: Clone + Default> Default for Slab<T> {
    fn default() -> Self {
        let mut items = Paged::default();
        items.cover(0);
        Self { items, vacant: Vec::new() }
    }
}

impl<T: Clone + Default> Slab<T> {
    /// A slot that holds the default record.
    #[inline]
    pub fn allocate(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            let slot = self.items.len();
            self.items.cover(slot);
            // Freeing must never allocate, and the list is empty now, so this moves nothing.
            self.vacant.reserve(slot);
            slot as u32
        })
    }

    #[inline]
    pub fn free(&mut self, slot: u32) {
        self.items[slot as usize] = T::default();
        self.vacant.push(slot);
    }

    pub fn reserve(&mut self, total: usize) {
        self.items.reserve(total + 1);
        reserve_total(&mut self.vacant, total);
    }

    pub fn count(&self) -> usize {
        self.items.len() - 1 - self.vacant.len()
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.items[slot as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        debug_assert_ne!(slot, 0, "the default record is shared");
        &mut self.items[slot as usize]
    }
}
