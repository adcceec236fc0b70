//! Animations by owner or by target. An index is built when it is first asked, so hosts that never ask never pay.

use rustc_hash::FxHashMap;

use crate::animation::Id;
use crate::store::Paged;

#[derive(Clone, Copy, Default)]
struct Link {
    previous: Option<Id>,
    next: Option<Id>,
}

/// A linked list of animations for each bucket. Their order means nothing.
#[derive(Default)]
pub struct Index {
    pub built: bool,
    heads: FxHashMap<u64, Id>,
    links: Paged<Link>,
}

impl Index {
    pub fn clear(&mut self) {
        self.built = false;
        self.heads.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    pub fn reserve(&mut self, total: usize) {
        // Twice the need, so that the table can clear out its tombstones in place.
        self.heads.reserve((2 * total).saturating_sub(self.heads.len()));
        self.links.reserve(total + 1);
    }

    pub fn insert(&mut self, bucket: u64, id: Id) {
        let next = self.heads.insert(bucket, id);
        self.links.cover(id.index());
        self.links[id.index()] = Link { previous: None, next };
        if let Some(next) = next {
            self.links[next.index()].previous = Some(id);
        }
    }

    pub fn remove(&mut self, bucket: u64, id: Id) {
        let Link { previous, next } = self.links[id.index()];
        if let Some(next) = next {
            self.links[next.index()].previous = previous;
        }
        match (previous, next) {
            (Some(previous), _) => self.links[previous.index()].next = next,
            (None, Some(next)) => _ = self.heads.insert(bucket, next),
            (None, None) => _ = self.heads.remove(&bucket),
        }
    }

    pub fn buckets(&self) -> impl Iterator<Item = u64> {
        self.heads.keys().copied()
    }

    pub fn bucket(&self, bucket: u64) -> impl Iterator<Item = Id> {
        std::iter::successors(self.heads.get(&bucket).copied(), |id| self.links[id.index()].next)
    }
}
