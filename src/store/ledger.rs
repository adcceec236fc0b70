//! Generational keys that outlive a rollback.
//!
//! A ledger is never part of a snapshot. An entry stays for as long as the current state uses it (it is *live*)
//! or something has *pinned* it: a snapshot, or a host call in progress. So a restored animation gets its old
//! key back, a discarded one's key is never issued again, and host data is released exactly once.

use slotmap::{Key, SlotMap};

use crate::error::broken;
use crate::memory::prefetch_item;

const LIVE: u32 = 1;
const PIN: u32 = 2;

struct Entry<T> {
    value: T,
    /// [`LIVE`], plus [`PIN`] for each pin.
    holders: u32,
}

pub struct Ledger<K: Key, T>(SlotMap<K, Entry<T>>);

impl<K: Key, T> Default for Ledger<K, T> {
    fn default() -> Self {
        Self(SlotMap::with_key())
    }
}

impl<K: Key, T> Ledger<K, T> {
    #[inline]
    pub fn insert(&mut self, value: T) -> K {
        self.0.insert(Entry { value, holders: LIVE })
    }

    #[inline]
    pub fn get(&self, key: K) -> &T {
        &self.0.get(key).unwrap_or_else(|| broken()).value
    }

    /// Brings an entry into the cache.
    #[inline(always)]
    pub fn touch(&self, key: K) {
        self.0.get(key).into_iter().for_each(prefetch_item);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn reserve(&mut self, total: usize) {
        self.0.reserve(total.saturating_sub(self.0.len()));
    }

    /// The current state is done with the entry. Returns the value if nothing else holds it.
    #[inline]
    pub fn retire(&mut self, key: K) -> Option<T> {
        self.let_go(key, LIVE)
    }

    #[inline]
    pub fn pin(&mut self, key: K) {
        *self.holders(key) += PIN;
    }

    /// Returns the value if nothing else holds it.
    #[inline]
    pub fn unpin(&mut self, key: K) -> Option<T> {
        self.let_go(key, PIN)
    }

    #[inline(always)]
    fn holders(&mut self, key: K) -> &mut u32 {
        &mut self.0.get_mut(key).unwrap_or_else(|| broken()).holders
    }

    #[inline]
    fn let_go(&mut self, key: K, share: u32) -> Option<T> {
        let holders = self.holders(key);
        *holders -= share;
        if *holders == 0 { self.0.remove(key).map(|entry| entry.value) } else { None }
    }

    /// Pins and lists every live entry.
    pub fn pin_live(&mut self, pinned: &mut Vec<K>) {
        for (key, entry) in self.0.iter_mut().filter(|(_, entry)| entry.holders & LIVE != 0) {
            entry.holders += PIN;
            pinned.push(key);
        }
    }

    /// Makes exactly the given pinned entries live, and hands over the values that nothing holds any more.
    pub fn rewind(&mut self, pinned: &[K], mut dispose: impl FnMut(&T)) {
        self.0.retain(|_, entry| {
            entry.holders &= !LIVE;
            if entry.holders == 0 {
                dispose(&entry.value);
            }
            entry.holders != 0
        });
        for &key in pinned {
            *self.holders(key) |= LIVE;
        }
    }
}
