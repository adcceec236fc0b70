//! When two tweens write to the same thing.

use std::ffi::c_void;
use std::num::NonZeroU64;

use crate::abi::{TWEEN_ANY_PROPERTY, TweenSetter};
use crate::math::hash::scramble;
use crate::math::value::Packed;
use crate::schedule::ClockId;

/// The identity of a target: a range of keys in some space, and a property.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// This is `MEMORY`, an accessor's number, `OBJECTS`, `CLOCKS`, or a setter's address counted from there.
    space: u64,
    property: u32,
    first: u64,
    last: u64,
}

/// Memory is filed by the line of this many bytes in which a target starts.
const LINE: u64 = 64;

impl Place {
    const MEMORY: u64 = 0;
    const OBJECTS: u64 = 0xFFFE;
    const CLOCKS: u64 = 0xFFFF;

    #[inline]
    pub fn memory(address: u64, bytes: u64) -> Self {
        Self { space: Self::MEMORY, property: 0, first: address, last: address.saturating_add(bytes - 1) }
    }

    pub fn of_accessor(accessor: u16, object: u64, property: u32) -> Self {
        Self::keyed(accessor.into(), object, property)
    }

    pub fn of_clock(clock: ClockId) -> Self {
        Self::keyed(Self::CLOCKS, clock.index() as u64, 0)
    }

    fn keyed(space: u64, key: u64, property: u32) -> Self {
        Self { space, property, first: key, last: key }
    }

    pub fn of_object(object: NonZeroU64, property: u32) -> Self {
        Self::keyed(Self::OBJECTS, object.get(), property)
    }

    /// Without an object, a target's setter and `user` stand in for one.
    pub fn of_functions(set: TweenSetter, user: *mut c_void, object: u64, property: u32) -> Self {
        match set.filter(|_| object == 0) {
            Some(set) => Self::keyed(Self::CLOCKS + set as usize as u64, user.addr() as u64, property),
            None => Self::keyed(Self::OBJECTS, object, property),
        }
    }

    /// The same object, whatever the property.
    pub fn whole_object(self) -> Self {
        Self { property: TWEEN_ANY_PROPERTY, ..self }
    }

    /// `self` may stand for any property.
    pub fn overlaps(self, other: Self) -> bool {
        self.space == other.space
            && (self.property == other.property || self.property == TWEEN_ANY_PROPERTY)
            && self.first <= other.last
            && other.first <= self.last
    }

    /// The least place that covers two in the same space.
    pub fn hull(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last), ..self }
    }

    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    /// Where an index files this target.
    pub fn bucket(self) -> u64 {
        if self.space == Self::MEMORY { self.first / LINE } else { (scramble(self.space) ^ scramble(self.first)) >> 2 }
    }

    /// Every bucket in which an overlapping target may be filed.
    pub fn buckets(self) -> std::ops::RangeInclusive<u64> {
        if self.space == Self::MEMORY {
            self.first.saturating_sub(size_of::<Packed>() as u64 - 1) / LINE..=self.last / LINE
        } else {
            self.bucket()..=self.bucket()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_memory_is_found_across_lines_and_properties_only_by_their_object() {
        let (vector, component) = (Place::memory(1000, 128), Place::memory(1124, 4));
        assert!(component.overlaps(vector) && component.buckets().contains(&vector.bucket()));
        assert!(!Place::memory(1128, 4).overlaps(vector));
        let [x, y] = [0, 1].map(|property| Place::of_accessor(1, 1000, property));
        assert!(!x.overlaps(y) && x.whole_object().overlaps(y) && !x.whole_object().overlaps(vector));
    }
}
