//! Numbered members, grouped by a key, with no call that takes longer as the table grows.
//!
//! It is Witold Litwin's linear hashing (1980): each new key splits at most one bucket, so the table is never rehashed
//! whole, as the standard one is in the frame in which it grows.

use super::{Column, Fit, Grown, Heap, Id, Slab};
use crate::math::hash::scramble;

#[derive(Clone, Copy, Default)]
struct Group {
    key: u64,
    /// Members are never 0, which ends a list of them.
    first: u32,
    next_in_bucket: Option<Id<Group>>,
}

#[derive(Clone, Copy, Default)]
struct Link {
    previous: u32,
    next: u32,
}

pub struct Groups {
    groups: Slab<Group, 32>,
    buckets: Column<Option<Id<Group>>, 64>,
    /// The buckets in use. It follows the number of groups, both up and down.
    bucket_count: usize,
    links: Column<Link, 32>,
}

impl Groups {
    #[inline(never)]
    pub fn new(heap: Heap) -> Self {
        let (buckets, links) = (Column::new(heap), Column::new(heap));
        Self { groups: Slab::new(heap), buckets, bucket_count: 0, links }
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    /// Makes room for this many keys, and for members below `member_bound`.
    #[inline(never)]
    pub fn fit(&mut self, keys: usize, member_bound: usize, fit: Fit) -> Grown {
        let keys = keys.max(self.len());
        self.groups.fit(keys, fit)?;
        self.buckets.fit(keys, fit)?;
        self.links.fit(if keys == 0 { 0 } else { member_bound }, fit)
    }

    fn bucket_of(&self, key: u64) -> usize {
        let span = self.bucket_count.next_power_of_two();
        let bucket = scramble(key) as usize & (span - 1);
        if bucket < self.bucket_count { bucket } else { bucket - span / 2 }
    }

    #[inline(never)]
    fn find(&self, key: u64) -> Option<Id<Group>> {
        let first = if self.bucket_count == 0 { None } else { self.buckets[self.bucket_of(key)] };
        std::iter::successors(first, |&id| self.groups[id].next_in_bucket).find(|&id| self.groups[id].key == key)
    }

    fn file(&mut self, id: Id<Group>) {
        let bucket = self.bucket_of(self.groups[id].key);
        self.groups[id].next_in_bucket = self.buckets[bucket].replace(id);
    }

    /// Files a bucket's groups again, after a change to the count of buckets or to what is in the slab.
    fn refile(&mut self, bucket: usize) {
        let mut next = self.buckets[bucket].take();
        while let Some(id) = next {
            next = self.groups[id].next_in_bucket;
            if self.groups.get(id).is_some() {
                self.file(id);
            }
        }
    }

    #[inline(never)]
    pub fn insert(&mut self, key: u64, member: usize) {
        let id = self.find(key).unwrap_or_else(|| {
            self.bucket_count += 1;
            self.refile(self.bucket_count - 1 - self.bucket_count.next_power_of_two() / 2);
            let id = self.groups.insert(Group { key, ..Group::default() });
            self.file(id);
            id
        });
        let next = std::mem::replace(&mut self.groups[id].first, member as u32);
        self.links[member] = Link { previous: 0, next };
        self.links[next as usize].previous = member as u32;
    }

    #[inline(never)]
    pub fn remove(&mut self, key: u64, member: usize) {
        let Link { previous, next } = self.links[member];
        self.links[next as usize].previous = previous;
        if previous != 0 {
            self.links[previous as usize].next = next;
            return;
        }
        let id = self.find(key).expect("the member was inserted with this key");
        self.groups[id].first = next;
        if next == 0 {
            self.groups.remove(id);
            self.refile(self.bucket_of(key));
            self.bucket_count -= 1;
            self.refile(self.bucket_count);
        }
    }

    pub fn clear(&mut self) {
        (0..std::mem::take(&mut self.bucket_count)).for_each(|bucket| self.buckets[bucket] = None);
        self.groups.clear();
    }

    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.groups.ids().map(|id| self.groups[id].key)
    }

    /// Their order means nothing.
    pub fn members(&self, key: u64) -> impl Iterator<Item = usize> {
        let first = self.find(key).map(|id| self.groups[id].first as usize);
        std::iter::successors(first, |&member| Some(self.links[member].next as usize).filter(|&next| next != 0))
    }

    /// `entries` are all the keys and members that it should hold.
    pub fn validate(&self, entries: impl Iterator<Item = (u64, usize)>) {
        self.groups.validate();
        let wanted = entries.inspect(|&(key, member)| assert!(self.members(key).any(|found| found == member))).count();
        assert_eq!(self.keys().flat_map(|key| self.members(key)).count(), wanted);
        assert_eq!(self.bucket_count, self.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_found_by_key_as_the_table_grows_and_shrinks() {
        let (mut random, mut keys) = (fastrand::Rng::with_seed(3), [None; 300]);
        let mut groups = Groups::new(Heap::with_budget(0));
        groups.fit(200, keys.len(), Fit::AtLeast).unwrap();
        for round in 0..6000 {
            let (member, is_growing) = (random.usize(1..keys.len()), round / 1500 % 2 == 0);
            if let Some(key) = keys[member].take() {
                groups.remove(key, member);
            }
            if is_growing {
                groups.insert(*keys[member].insert(random.u64(..200)), member);
            }
            if round % 100 == 0 {
                groups.validate(keys.iter().enumerate().filter_map(|(member, key)| Some(((*key)?, member))));
            }
        }
    }
}
