//! Records that stay where they are, in pages that can be given back.
//!
//! A new record takes the lowest vacant slot. That keeps records dense, so that the pages of a burst empty again.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::{BitSet, Boxed, Fit, Grown, Heap, List, set_bits};
use crate::error::broken;

/// The slot of a record. It may be reused once the record is removed.
pub struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline]
    pub fn at(index: usize) -> Self {
        Self::new(index as u32).unwrap_or_else(|| broken())
    }

    #[inline]
    pub const fn new(index: u32) -> Option<Self> {
        match NonZeroU32::new(index) {
            Some(index) => Some(Self(index, PhantomData)),
            None => None,
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}
/// No record has this id; it only fills vacant storage.
impl<T> Default for Id<T> {
    fn default() -> Self {
        Self(NonZeroU32::MAX, PhantomData)
    }
}

struct Page<T, const PAGE: usize> {
    /// It has none if the page has been given back.
    records: Option<Boxed<[T; PAGE]>>,
    used: u32,
    /// Slots that `insert` never hands out again.
    retired: u32,
    /// The number of the latest save of a snapshot that copied a record from here.
    last_save: u64,
}

impl<T, const PAGE: usize> Default for Page<T, PAGE> {
    fn default() -> Self {
        Self { records: None, used: 0, retired: 0, last_save: 0 }
    }
}

/// `PAGE` is at most 32.
pub struct Slab<T, const PAGE: usize> {
    pages: List<Page<T, PAGE>>,
    /// The pages that have a vacant slot, of which none is before `first_open`, and those that have a record.
    open: BitSet,
    first_open: usize,
    filled: BitSet,
    len: usize,
    capacity: usize,
    /// No page before this one is missing.
    first_missing: usize,
}

impl<T: Copy, const PAGE: usize> Slab<T, PAGE> {
    const FULL: u32 = u32::MAX >> (32 - PAGE);

    pub fn new(heap: Heap) -> Self {
        Self {
            pages: List::new(heap),
            open: BitSet::new(heap),
            first_open: 0,
            filled: BitSet::new(heap),
            len: 0,
            capacity: 0,
            first_missing: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Every id is below this.
    pub fn id_bound(&self) -> usize {
        self.pages.len() * PAGE
    }

    /// Makes room for `total` records in all.
    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown
    where
        T: Default,
    {
        self.trim(total, fit, |_| true);
        self.grow(total, T::default())
    }

    /// As `fit`, with `blank` in the slots of new pages.
    #[inline(never)]
    pub fn grow(&mut self, total: usize, blank: T) -> Grown {
        while self.capacity < total {
            while self.pages.get(self.first_missing).is_some_and(|page| page.records.is_some()) {
                self.first_missing += 1;
            }
            let (page, items) = (self.first_missing, self.pages.heap().page(blank)?);
            self.fit_tables(self.pages.len().max(page + 1), Fit::AtLeast)?;
            // No id is 0.
            let retired = u32::from(page == 0);
            self.pages[page] = Page { records: Some(items), retired, ..Page::default() };
            self.capacity += PAGE - retired as usize;
            self.reopen(page);
        }
        Ok(())
    }

    fn fit_tables(&mut self, pages: usize, fit: Fit) -> Grown {
        self.open.fit(pages, fit)?;
        self.filled.fit(pages, fit)?;
        self.pages.cover(pages, fit)
    }

    /// If `fit` says so, frees the empty pages that `total` records do not need and that `may_free` allows.
    #[inline(never)]
    pub fn trim(&mut self, total: usize, fit: Fit, mut may_free: impl FnMut(&[T; PAGE]) -> bool) {
        let Fit::Trimmed { oldest_save } = fit else { return };
        for page in (0..self.pages.len()).rev() {
            let Page { used, retired, last_save, .. } = self.pages[page];
            let slots = PAGE - retired.count_ones() as usize;
            let is_spare = used == 0 && last_save < oldest_save && self.capacity >= total + slots;
            if is_spare && self.pages[page].records.take_if(|items| may_free(items)).is_some() {
                self.open.remove(page);
                (self.capacity, self.first_missing) = (self.capacity - slots, self.first_missing.min(page));
            }
        }
        let pages = self.pages.iter().rposition(|page| page.records.is_some()).map_or(0, |last| last + 1);
        self.fit_tables(pages, fit).expect("shrinking cannot fail");
    }

    #[inline]
    fn reopen(&mut self, page: usize) {
        self.open.insert(page);
        self.first_open = self.first_open.min(page);
    }

    /// Takes a slot, which holds what it held when it was last vacated. Room must have been made for it.
    #[inline]
    pub fn claim(&mut self) -> Id<T> {
        let vacancies = |slab: &Self, page| {
            let Page { used, retired, .. } = slab.pages[page];
            !(used | retired) & Self::FULL
        };
        if self.first_open >= self.pages.len() || !self.open.contains(self.first_open) {
            self.first_open = self.open.first_from(self.first_open).expect("room was made in the slab");
        }
        let id = Id::at(self.first_open * PAGE + vacancies(self, self.first_open).trailing_zeros() as usize);
        self.occupy(id);
        id
    }

    /// Takes a given slot, such as the one from which a snapshot copied a record.
    #[inline]
    pub fn occupy(&mut self, id: Id<T>) {
        self.occupy_run(id.index()..id.index() + 1);
    }

    /// A *run* is some slots that follow one another in one page.
    #[inline]
    pub fn occupy_run(&mut self, run: Range<usize>) {
        let page = run.start / PAGE;
        let occupancy = &mut self.pages[page];
        if occupancy.used == 0 {
            self.filled.insert(page);
        }
        occupancy.used |= u32::MAX >> (32 - run.len()) << (run.start % PAGE);
        if occupancy.used | occupancy.retired == Self::FULL {
            self.open.remove(page);
        }
        self.len += run.len();
    }

    /// The first run of occupied slots from this one on.
    pub fn run_from(&self, from: usize) -> Option<Range<usize>> {
        let start = self.after(Id::new(from.saturating_sub(1) as u32))?.index();
        Some(start..start + (self.pages[start / PAGE].used >> (start % PAGE)).trailing_ones() as usize)
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::successors(self.run_from(0), |run| self.run_from(run.end))
    }

    pub fn run(&self, run: Range<usize>) -> &[T] {
        let Some(Page { records: Some(page), .. }) = self.pages.get(run.start / PAGE) else { broken() };
        &page[run.start % PAGE..][..run.len()]
    }

    pub fn run_mut(&mut self, run: Range<usize>) -> &mut [T] {
        let Some(Page { records: Some(page), .. }) = self.pages.get_mut(run.start / PAGE) else { broken() };
        &mut page[run.start % PAGE..][..run.len()]
    }

    #[inline]
    pub fn insert(&mut self, record: T) -> Id<T> {
        let id = self.claim();
        self[id] = record;
        id
    }

    #[inline]
    pub fn remove(&mut self, id: Id<T>) {
        let (page, slot) = (id.index() / PAGE, 1 << (id.index() % PAGE));
        let occupancy = &mut self.pages[page];
        debug_assert!(occupancy.used & slot != 0);
        occupancy.used &= !slot;
        if occupancy.used == 0 {
            self.filled.remove(page);
        }
        if occupancy.retired & slot == 0 {
            self.reopen(page);
        }
        self.len -= 1;
    }

    /// Keeps an occupied slot from being handed out again.
    pub fn retire(&mut self, id: Id<T>) {
        self.pages[id.index() / PAGE].retired |= 1 << (id.index() % PAGE);
        self.capacity -= 1;
    }

    /// Keeps a record's page for as long as the snapshot of this save may be restored.
    pub fn note_saved(&mut self, id: Id<T>, save: u64) {
        self.pages[id.index() / PAGE].last_save = save;
    }

    #[inline(never)]
    pub fn clear(&mut self) {
        let Self { pages, open, first_open, .. } = self;
        self.filled.drain(|page| {
            pages[page].used = 0;
            if pages[page].retired != Self::FULL {
                open.insert(page);
                *first_open = page.min(*first_open);
            }
        });
        self.len = 0;
    }

    #[inline]
    pub fn get(&self, id: Id<T>) -> Option<&T> {
        (self.pages.get(id.index() / PAGE)?.used >> (id.index() % PAGE) & 1 != 0).then(|| &self[id])
    }

    /// The occupied slot after `id`, or the first. Stepping by this leaves the slab free to change.
    pub fn after(&self, id: Option<Id<T>>) -> Option<Id<T>> {
        let from = id.map_or(0, |id| id.index() + 1);
        let rest = self.pages.get(from / PAGE)?.used >> (from % PAGE);
        if rest != 0 {
            return Some(Id::at(from + rest.trailing_zeros() as usize));
        }
        let page = self.filled.first_from(from / PAGE + 1)?;
        Some(Id::at(page * PAGE + self.pages[page].used.trailing_zeros() as usize))
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<T>> {
        std::iter::successors(self.after(None), |&id| self.after(Some(id)))
    }

    pub fn for_each_mut(&mut self, mut visit: impl FnMut(&mut T)) {
        let mut next = self.after(None);
        while let Some(id) = next {
            visit(&mut self[id]);
            next = self.after(next);
        }
    }

    pub fn validate(&self) {
        let (mut len, mut capacity) = (0, 0);
        for (page, occupancy @ Page { records: items, .. }) in self.pages.iter().enumerate() {
            let is_open = items.is_some() && occupancy.used | occupancy.retired != Self::FULL;
            assert_eq!((self.open.contains(page), self.filled.contains(page)), (is_open, occupancy.used != 0));
            assert!(!is_open || page >= self.first_open);
            len += set_bits(occupancy.used.into()).count();
            capacity += items.as_ref().map_or(0, |_| PAGE - occupancy.retired.count_ones() as usize);
        }
        assert_eq!((len, capacity), (self.len, self.capacity));
    }
}

impl<T, const PAGE: usize> Index<Id<T>> for Slab<T, PAGE> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        let Some(Page { records: Some(page), .. }) = self.pages.get(id.index() / PAGE) else { broken() };
        &page[id.index() % PAGE]
    }
}

impl<T, const PAGE: usize> IndexMut<Id<T>> for Slab<T, PAGE> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        let Some(Page { records: Some(page), .. }) = self.pages.get_mut(id.index() / PAGE) else { broken() };
        &mut page[id.index() % PAGE]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(heap: Heap, count: u32) -> (Slab<u32, 8>, Vec<Id<u32>>) {
        let mut slab = Slab::new(heap);
        slab.fit(count as usize, Fit::AtLeast).unwrap();
        let ids = (0..count).map(|record| slab.insert(record)).collect();
        (slab, ids)
    }

    #[test]
    fn the_lowest_vacant_slot_is_taken_unless_it_is_retired() {
        let (mut slab, ids) = filled(Heap::with_budget(0), 31);
        slab.retire(ids[3]);
        [20, 3, 11].into_iter().for_each(|nth| slab.remove(ids[nth]));
        assert_eq!([slab.insert(0), slab.insert(0)], [ids[11], ids[20]]);
        assert!(slab.get(ids[3]).is_none() && slab.ids().count() == 30);
        slab.validate();
    }

    #[test]
    fn runs_cover_the_occupied_slots_and_end_with_their_pages() {
        let (mut slab, ids) = filled(Heap::with_budget(0), 20);
        [2, 3, 9].into_iter().for_each(|nth| slab.remove(ids[nth]));
        let runs: Vec<_> = slab.runs().collect();
        assert_eq!((&runs[..], slab.run(5..8)), (&[1..3, 5..8, 8..10, 11..16, 16..21][..], &[4, 5, 6][..]));
        slab.clear();
        runs.iter().for_each(|run| slab.occupy_run(run.clone()));
        slab.validate();
        assert!(slab.runs().eq(runs));
    }

    #[test]
    fn trimming_frees_the_empty_pages_that_no_snapshot_needs() {
        let heap = Heap::with_budget(0);
        let (mut slab, ids) = filled(heap, 1000);
        slab.note_saved(ids[500], 7);
        ids.iter().filter(|&&id| id != ids[900]).for_each(|&id| slab.remove(id));
        slab.fit(1, Fit::Trimmed { oldest_save: 7 }).unwrap();
        assert_eq!((slab.capacity(), slab[ids[900]]), (16, 900));
        slab.clear();
        slab.occupy(ids[500]);
        slab.validate();
        slab.clear();
        slab.fit(0, Fit::Trimmed { oldest_save: u64::MAX }).unwrap();
        assert_eq!(heap.used(), 0);
    }
}
