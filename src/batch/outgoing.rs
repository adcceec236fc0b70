//! The values on their way to an accessor that takes batches.

use std::ptr;

use crate::abi::TweenWrite;
use crate::value::{Quad, Type};

#[derive(Default)]
pub struct Outgoing {
    /// Each one's `value` points into `values` as if that began at `base`, which saves a pass over them
    /// unless it has moved since the last delivery.
    writes: Vec<TweenWrite>,
    values: Vec<u64>,
    base: usize,
}

#[inline(always)]
pub fn record(object: u64, property: u32, kind: Type, count: u8, address: usize) -> TweenWrite {
    let value = ptr::with_exposed_provenance(address);
    TweenWrite { object, value, property, value_type: kind as u8, count, gone: 0, reserved: 0 }
}

impl Outgoing {
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    pub fn clear(&mut self) {
        self.writes.clear();
        self.values.clear();
    }

    fn next_address(&self) -> usize {
        self.base.wrapping_add(size_of_val(&self.values[..]))
    }

    pub fn push(&mut self, object: u64, property: u32, kind: Type, count: u8, value: &[Quad]) {
        self.writes.push(record(object, property, kind, count, self.next_address()));
        self.values.extend_from_slice(value.as_flattened());
    }

    /// Adds room for some writes and their values. Returns the address of the first value, and the room.
    #[inline(never)]
    pub fn extend(&mut self, count: usize, words: usize) -> (usize, &mut [TweenWrite], &mut [u64]) {
        let (address, writes, values) = (self.next_address(), self.writes.len(), self.values.len());
        self.writes.resize(writes + count, record(0, 0, Type::F32, 0, 0));
        self.values.resize(values + words, 0);
        (address, &mut self.writes[writes..], &mut self.values[values..])
    }

    /// The writes, with pointers that are true until more are added.
    pub fn writes(&mut self) -> &mut [TweenWrite] {
        let base = self.values.as_ptr().expose_provenance();
        let moved = base.wrapping_sub(std::mem::replace(&mut self.base, base));
        if moved != 0 {
            let moved = |write: &TweenWrite| ptr::with_exposed_provenance(write.value.addr().wrapping_add(moved));
            self.writes.iter_mut().for_each(|write| write.value = moved(write));
        }
        &mut self.writes
    }
}
