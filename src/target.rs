//! What a tween writes to, and when two tweens write to the same thing.

use std::ffi::c_void;

use crate::abi::{TWEEN_ANY_PROPERTY, TweenSetter};
use crate::error::{Result, ensure};
use crate::hash::scramble;
use crate::host::HostData;
use crate::value::{Format, Value};

/// In the order of the TWEEN_TARGET_ constants.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sink {
    #[default]
    Value,
    Memory,
    Accessor,
    Functions,
    ClockScale,
}

/// A target as a constructor is given it, checked.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    pub sink: Sink,
    pub format: Format,
    /// An address, an object's key or a clock's number.
    pub address: u64,
    pub property: u32,
    pub accessor: u16,
    pub functions: Option<&'a HostData>,
    pub readable: bool,
}

impl Target<'_> {
    #[inline(always)]
    pub fn memory(memory: *mut c_void, format: Format) -> Result<Self> {
        ensure!(!memory.is_null(), TWEEN_ERROR_NULL, "the target's memory is NULL");
        let address = memory.expose_provenance() as u64;
        Ok(Self { sink: Sink::Memory, format, address, readable: true, ..Self::default() })
    }
}

/// The identity of a target: a range of keys in some space, and a property.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// [`Place::MEMORY`], an accessor's number, one of the two after those, or a setter's address counted from there.
    pub space: u64,
    pub property: u32,
    pub first: u64,
    pub last: u64,
}

/// Memory is filed by the line of this many bytes in which a target starts.
const LINE: u64 = 64;

impl Place {
    pub const MEMORY: u64 = 0;
    pub const OBJECTS: u64 = 0xFFFE;
    pub const CLOCKS: u64 = 0xFFFF;

    #[inline]
    pub fn memory(address: u64, bytes: u64) -> Self {
        Self { space: Self::MEMORY, property: 0, first: address, last: address.saturating_add(bytes - 1) }
    }

    pub fn keyed(space: u64, key: u64, property: u32) -> Self {
        Self { space, property, first: key, last: key }
    }

    /// That of a target given by its functions. Without an object, its setter and `user` stand in for one.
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

    /// Grows to cover a place that starts no earlier, if the two overlap.
    pub fn absorb(&mut self, other: Self) -> bool {
        let overlaps = self.overlaps(other);
        if overlaps {
            self.last = self.last.max(other.last);
        }
        overlaps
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
            self.first.saturating_sub(size_of::<Value>() as u64 - 1) / LINE..=self.last / LINE
        } else {
            self.bucket()..=self.bucket()
        }
    }
}
