//! An array that grows a page at a time, so that nothing is ever copied and at most one page is spare.

use std::ops::{Index, IndexMut};

use super::{Boxed, Fit, Grown, Heap, List};

pub struct Column<T, const PAGE: usize> {
    pages: List<Boxed<[T; PAGE]>>,
}

impl<T: Copy + Default, const PAGE: usize> Column<T, PAGE> {
    pub fn new(heap: Heap) -> Self {
        Self { pages: List::new(heap) }
    }

    pub fn len(&self) -> usize {
        self.pages.len() * PAGE
    }

    #[inline(never)]
    pub fn fit(&mut self, len: usize, fit: Fit) -> Grown {
        if fit.trims() {
            self.pages.truncate(len.div_ceil(PAGE));
        }
        self.pages.fit(len.div_ceil(PAGE), fit)?;
        while self.len() < len {
            let page = self.pages.heap().page(T::default())?;
            self.pages.push(page);
        }
        Ok(())
    }
}

impl<T, const PAGE: usize> Index<usize> for Column<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T, const PAGE: usize> IndexMut<usize> for Column<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}
