//! A list that each update goes through in the order of joining, less those that are asleep on a paused clock.

use crate::store::{Archive, Fit, Grown, Heap, List, sort_by};

#[derive(Clone, Copy, Default)]
pub struct Entry<T> {
    /// It counts from 1.
    pub order: u64,
    pub item: T,
}

/// A place in a roster that holds even if host functions change the roster meanwhile.
#[derive(Clone, Copy)]
pub struct Cursor {
    index: usize,
    order: u64,
}

impl Cursor {
    pub const FIRST: Self = Self { index: 0, order: 0 };
    pub const LAST: Self = Self { index: usize::MAX, order: u64::MAX };
}

/// Its owner tells which entries still count, so leaving takes no search.
pub struct Roster<T> {
    awake: List<Entry<T>>,
    asleep: List<Entry<T>>,
    joined: u64,
}

impl<T: Copy + Default> Roster<T> {
    pub fn new(heap: Heap) -> Self {
        Self { awake: List::new(heap), asleep: List::new(heap), joined: 0 }
    }

    /// There is room for as many entries that no longer count, so that clearing those out is rare.
    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        let room = (2 * total).max(self.len());
        self.awake.fit(room, fit)?;
        self.asleep.fit(room, fit)
    }

    pub fn awake(&self) -> &[Entry<T>] {
        &self.awake
    }

    pub fn all(&self) -> impl Iterator<Item = &Entry<T>> {
        self.awake.iter().chain(&*self.asleep)
    }

    pub fn len(&self) -> usize {
        self.awake.len() + self.asleep.len()
    }

    pub fn is_awake(&self, order: u64) -> bool {
        self.awake.binary_search_by_key(&order, |entry| entry.order).is_ok()
    }

    pub fn any_asleep(&self) -> bool {
        !self.asleep.is_empty()
    }

    /// Returns the entry's order.
    pub fn join(&mut self, item: T, counts: impl Fn(&Entry<T>) -> bool) -> u64 {
        if self.len() >= self.awake.capacity().min(self.asleep.capacity()) {
            self.awake.retain(&counts);
            self.asleep.retain(&counts);
        }
        self.joined += 1;
        self.awake.push(Entry { order: self.joined, item });
        self.joined
    }

    /// `is_awake` returns None for an entry that no longer counts.
    #[inline]
    pub fn sift(&mut self, mut is_awake: impl FnMut(&Entry<T>) -> Option<bool>) {
        self.awake.retain(|entry| {
            let verdict = is_awake(entry);
            if verdict == Some(false) {
                self.asleep.push(*entry);
            }
            verdict == Some(true)
        });
    }

    pub fn wake_all(&mut self) {
        if self.any_asleep() {
            self.awake.extend(self.asleep.iter().copied());
            self.asleep.clear();
            sort_entries(&mut self.awake);
        }
    }

    /// Moves a cursor on to the next entry that is awake.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Option<Entry<T>> {
        let is_in_place = self.awake.get(cursor.index).is_some_and(|entry| entry.order == cursor.order);
        let index = if is_in_place {
            cursor.index + 1
        } else {
            self.awake.partition_point(|entry| entry.order <= cursor.order)
        };
        self.awake.get(index).inspect(|entry| *cursor = Cursor { index, order: entry.order }).copied()
    }

    #[inline]
    pub fn previous(&self, cursor: &mut Cursor) -> Option<Entry<T>> {
        let is_in_place = self.awake.get(cursor.index).is_some_and(|entry| entry.order == cursor.order);
        let after =
            if is_in_place { cursor.index } else { self.awake.partition_point(|entry| entry.order < cursor.order) };
        let index = after.checked_sub(1)?;
        *cursor = Cursor { index, order: self.awake[index].order };
        Some(self.awake[index])
    }

    /// Entries that no longer count are dropped first, so that a snapshot needs no room for them.
    pub fn persist(&mut self, archive: &mut Archive, counts: impl Fn(&Entry<T>) -> bool) {
        archive.unhashed(&mut self.joined);
        for list in [&mut self.awake, &mut self.asleep] {
            list.retain(|entry| !archive.is_loading() && counts(entry));
            archive.unhashed_list(list);
        }
    }

    pub fn validate(&self) {
        assert!(self.awake.is_sorted_by_key(|entry| entry.order) && self.all().all(|entry| entry.order <= self.joined));
    }
}

pub fn sort_entries<T>(entries: &mut [Entry<T>]) {
    sort_by(entries, &|a, b| a.order.cmp(&b.order));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleepers_return_to_their_places_and_a_cursor_keeps_its_own() {
        let mut roster = Roster::new(Heap::with_budget(0));
        roster.fit(3, Fit::AtLeast).unwrap();
        (0..6).for_each(|item| _ = roster.join(item, |_| true));
        roster.sift(|entry| (entry.item != 4).then_some(entry.item % 2 == 1));
        let mut cursor = Cursor::FIRST;
        assert_eq!(roster.next(&mut cursor).unwrap().item, 1);
        roster.wake_all();
        assert_eq!(
            std::iter::from_fn(|| roster.next(&mut cursor)).map(|entry| entry.item).collect::<Vec<_>>(),
            [2, 3, 5]
        );
        assert_eq!(roster.previous(&mut cursor).unwrap().item, 3);
        roster.validate();
    }
}
