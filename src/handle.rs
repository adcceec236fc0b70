//! Handles: 30 bits of generation, 24 of index and 10 for the manager's place in the table.
//!
//! A handle's generation is its key's version on top of a base, which a place in the table keeps from one manager to
//! the next. So no handle is issued twice, and small numbers are never handles.

use slotmap::{Key as _, KeyData};

use crate::abi::TWEEN_MAX_MANAGERS;

slotmap::new_key_type! {
    /// The identity of an animation, a clock or a snapshot within its manager.
    pub struct Key;
}

const PLACE_BITS: u32 = TWEEN_MAX_MANAGERS.ilog2();
const INDEX_BITS: u32 = 24;
pub const MAX_INDEX: usize = (1 << INDEX_BITS) - 1;

/// A key's index is retired after this many uses, and a place in the table when its base gets this high.
pub const HALF_THE_GENERATIONS: u32 = 1 << (63 - INDEX_BITS - PLACE_BITS);

impl Key {
    #[inline(always)]
    pub fn new(index: u32, version: u32) -> Self {
        KeyData::from_ffi(u64::from(version) << 32 | u64::from(index)).into()
    }

    /// Never 0, which is left for the manager itself.
    #[inline(always)]
    pub fn index(self) -> u32 {
        self.data().as_ffi() as u32
    }

    /// Always odd.
    #[inline(always)]
    pub fn version(self) -> u32 {
        (self.data().as_ffi() >> 32) as u32
    }

    /// How often the index has been used before.
    #[inline(always)]
    pub fn uses(self) -> u32 {
        self.version() / 2
    }
}

/// Converts between one manager's keys and handles.
#[derive(Clone, Copy)]
pub struct Handles {
    pub place: usize,
    /// At least 1.
    pub base: u32,
}

#[inline(always)]
pub fn place_of(handle: u64) -> usize {
    handle as usize % TWEEN_MAX_MANAGERS as usize
}

impl Handles {
    pub fn manager(self) -> u64 {
        self.handle(Key::new(0, 1))
    }

    #[inline(always)]
    pub fn handle(self, key: Key) -> u64 {
        (u64::from(self.base + key.uses()) << INDEX_BITS | u64::from(key.index())) << PLACE_BITS | self.place as u64
    }

    /// None if the handle was never this manager's.
    #[inline(always)]
    pub fn key(self, handle: u64) -> Option<Key> {
        let uses = ((handle >> (INDEX_BITS + PLACE_BITS)) as u32).checked_sub(self.base)?;
        let index = (handle >> PLACE_BITS) as u32 & MAX_INDEX as u32;
        (place_of(handle) == self.place).then(|| Key::new(index, uses * 2 + 1))
    }
}
