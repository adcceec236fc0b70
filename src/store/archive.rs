//! What a walk of a manager's state does with each record: measure it, save it, load it or hash it.
//!
//! Components describe their state once, as calls on an [`Archive`], so a snapshot and a checksum cannot disagree on
//! what the state is.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::{Fit, Grown, Heap, Id, List, Pool, Slab, Span};
use crate::math::hash::Digest;

/// Plain data that is saved whole.
pub trait Record: Copy {
    /// Hashes what can affect later results. That leaves out addresses, ids and whatever is worked out from the rest.
    fn digest(&self, digest: &mut Digest);
}

/// The bytes of saved records, padding included.
pub struct Tape(List<MaybeUninit<u8>>);

impl Tape {
    pub fn new(heap: Heap) -> Self {
        Self(List::new(heap))
    }

    /// Makes room for a walk of this size. The contents stay until the next one is saved.
    pub fn fit(&mut self, bytes: usize) -> Grown {
        self.0.fit(bytes, Fit::AtLeast)?;
        self.0.resize_with(bytes.max(self.0.len()), MaybeUninit::uninit);
        Ok(())
    }

    /// Gives back the room past the first `bytes`.
    pub fn trim(&mut self, bytes: usize, fit: Fit) {
        self.0.truncate(bytes);
        self.0.fit(bytes, fit).expect("shrinking cannot fail");
    }
}

enum Mode<'a> {
    Measure,
    Save(&'a mut Tape, u64),
    Load(&'a Tape),
    Hash(&'a mut Digest),
}

pub struct Archive<'a> {
    mode: Mode<'a>,
    position: usize,
}

impl<'a> Archive<'a> {
    pub fn measuring() -> Self {
        Self { mode: Mode::Measure, position: 0 }
    }

    /// `save` numbers this one among all of the manager's, from 1.
    pub fn saving(tape: &'a mut Tape, save: u64) -> Self {
        Self { mode: Mode::Save(tape, save), position: 0 }
    }

    /// # Safety
    /// The archive is given the same types, in the same order, as the one that last saved to the tape.
    pub unsafe fn loading(tape: &'a Tape) -> Self {
        Self { mode: Mode::Load(tape), position: 0 }
    }

    pub fn hashing(digest: &'a mut Digest) -> Self {
        Self { mode: Mode::Hash(digest), position: 0 }
    }

    /// The bytes that have been walked.
    pub fn size(&self) -> usize {
        self.position
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.mode, Mode::Load(_))
    }

    /// The digest, if the walk is for a checksum.
    pub fn digest(&mut self) -> Option<&mut Digest> {
        if let Mode::Hash(digest) = &mut self.mode { Some(digest) } else { None }
    }

    /// Walks items that a checksum leaves out.
    #[inline]
    pub fn unhashed_items<T: Copy>(&mut self, items: &mut [T]) {
        // SAFETY: the items are `Copy`, and a load puts back bytes that were saved from as many of the same type.
        unsafe { self.bytes(items.as_mut_ptr().cast(), size_of_val(items)) }
    }

    /// # Safety
    /// `pointer` has `len` bytes, for which those that a load finds on the tape here are a value.
    #[inline(never)]
    unsafe fn bytes(&mut self, pointer: *mut MaybeUninit<u8>, len: usize) {
        let bytes = self.position..self.position + len;
        self.position = bytes.end;
        match &mut self.mode {
            // SAFETY: both sides have `len` bytes, and any byte, padding too, is a `MaybeUninit`.
            Mode::Save(tape, _) => unsafe { tape.0[bytes].as_mut_ptr().copy_from_nonoverlapping(pointer, len) },
            // SAFETY: both sides have `len` bytes, and the caller vouches for what they mean.
            Mode::Load(tape) => unsafe { tape.0[bytes].as_ptr().copy_to_nonoverlapping(pointer, len) },
            Mode::Measure | Mode::Hash(_) => {}
        }
    }

    /// Walks a value that a checksum leaves out, and returns it as it is now.
    #[inline]
    pub fn unhashed<T: Copy>(&mut self, value: &mut T) -> T {
        self.unhashed_items(std::slice::from_mut(value));
        *value
    }

    #[inline]
    pub fn value<T: Record>(&mut self, value: &mut T) {
        self.unhashed(value);
        self.implied(value);
    }

    /// Walks a value that is stored nowhere, since it follows from the rest.
    #[inline]
    pub fn implied<T: Record>(&mut self, value: &T) {
        if let Some(digest) = self.digest() {
            value.digest(digest);
        }
    }

    /// Walks the record in a slot. A load puts it back into the same slot, of a slab that has been cleared.
    #[inline]
    pub fn record<T: Record, const PAGE: usize>(&mut self, slab: &mut Slab<T, PAGE>, id: Id<T>) {
        match self.mode {
            Mode::Save(_, save) => slab.note_saved(id, save),
            Mode::Load(_) => slab.insert_at(id, slab[id]),
            Mode::Measure | Mode::Hash(_) => {}
        }
        self.value(&mut slab[id]);
    }

    /// Walks the list of a record that has just been walked. A load gives it a new place, in a cleared pool.
    pub fn unhashed_span<T: Copy + Default>(&mut self, pool: &mut Pool<T>, span: &mut Span) {
        match self.mode {
            Mode::Save(..) => pool.note_saved(),
            Mode::Load(_) => *span = pool.allocate(span.len()),
            Mode::Measure | Mode::Hash(_) => {}
        }
        self.unhashed_items(&mut pool[*span]);
    }

    pub fn span<T: Record + Default>(&mut self, pool: &mut Pool<T>, span: &mut Span) {
        self.unhashed_span(pool, span);
        if let Some(digest) = self.digest() {
            pool[*span].iter().for_each(|item| item.digest(digest));
        }
    }

    /// Walks a list whose items a checksum leaves out. A load needs room for them.
    pub fn unhashed_list<T: Copy + Default>(&mut self, list: &mut List<T>) {
        let len = self.unhashed(&mut list.len());
        list.resize_with(len, T::default);
        self.unhashed_items(list);
    }
}

impl Record for u64 {
    fn digest(&self, digest: &mut Digest) {
        digest.words([*self]);
    }
}
