//! Handles: 30 bits of generation, 24 of index and 10 for the manager's slot in the table.
//!
//! A handle's generation is its key's on top of a base, which a slot of the table keeps from one manager to the next.
//! So no handle is issued twice, and small numbers are never handles.

use crate::abi::TWEEN_MAX_MANAGERS;

const SLOT_BITS: u32 = TWEEN_MAX_MANAGERS.ilog2();
const INDEX_BITS: u32 = 24;

/// Clocks and snapshots are numbered in the order made, and their numbers take turns over this many indexes.
const NUMBERED_INDEXES: u32 = 1 << 19;

/// An animation's index is from 1 to just below this. Index 0 is the manager itself.
pub const ANIMATION_INDEXES: u32 = (1 << INDEX_BITS) - NUMBERED_INDEXES;

/// An index is retired at this generation, and a slot of the table when its base gets this high.
pub const HALF_THE_GENERATIONS: u32 = 1 << (63 - INDEX_BITS - SLOT_BITS);

/// The identity of an animation, a clock or a snapshot within its manager. Unlike an id, it is never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    pub index: u32,
    pub generation: u32,
}

impl Key {
    /// The key of the clock or snapshot with this number.
    pub fn numbered(number: u64) -> Self {
        let (generation, turn) = (number / u64::from(NUMBERED_INDEXES), number % u64::from(NUMBERED_INDEXES));
        Self { index: ANIMATION_INDEXES + turn as u32, generation: generation as u32 }
    }

    pub fn number(self) -> Option<u64> {
        let turn = self.index.checked_sub(ANIMATION_INDEXES)?;
        Some(u64::from(self.generation) * u64::from(NUMBERED_INDEXES) + u64::from(turn))
    }
}

/// Converts between one manager's keys and handles.
#[derive(Clone, Copy)]
pub struct Handles {
    pub slot: usize,
    /// It is at least 1.
    pub base: u32,
}

pub fn slot_of(handle: u64) -> usize {
    handle as usize % TWEEN_MAX_MANAGERS as usize
}

impl Handles {
    pub fn manager(self) -> u64 {
        self.handle(Key::default())
    }

    pub fn handle(self, key: Key) -> u64 {
        (u64::from(self.base + key.generation) << INDEX_BITS | u64::from(key.index)) << SLOT_BITS | self.slot as u64
    }

    /// Returns None if the handle was never this manager's.
    pub fn key(self, handle: u64) -> Option<Key> {
        let generation = ((handle >> (INDEX_BITS + SLOT_BITS)) as u32).checked_sub(self.base)?;
        let index = (handle >> SLOT_BITS) as u32 % (1 << INDEX_BITS);
        (slot_of(handle) == self.slot).then_some(Key { index, generation })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_survive_the_round_trip_and_older_managers_handles_do_not() {
        let (old, new) = (Handles { slot: 1023, base: 1 }, Handles { slot: 1023, base: HALF_THE_GENERATIONS });
        for number in [0, 1 << 19, (1 << 47) + 5] {
            assert_eq!(new.key(new.handle(Key::numbered(number))).and_then(Key::number), Some(number));
        }
        assert_eq!(new.key(old.handle(Key { index: 3, generation: 9 })), None);
        assert_eq!(Key { index: ANIMATION_INDEXES - 1, generation: 1 }.number(), None);
    }
}
