//! What a walk of a manager's state does with each record: save it, load it or hash it.
//!
//! Components describe their state once, as calls on an [`Archive`], so a snapshot and a checksum cannot disagree on
//! what the state is.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::ops::Range;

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

    /// Takes the first `bytes` of another tape. Room must have been made for them.
    pub fn copy_from(&mut self, other: &Self, bytes: usize) {
        self.0[..bytes].copy_from_slice(&other.0[..bytes]);
    }

    pub fn take(&mut self) -> Self {
        Self(self.0.take())
    }

    /// Gives back the room past the first `bytes`.
    pub fn trim(&mut self, bytes: usize, fit: Fit) {
        self.0.truncate(bytes);
        self.0.fit(bytes, fit).expect("shrinking cannot fail");
    }
}

enum Mode<'a> {
    Save(u64),
    Load,
    Hash(&'a mut Digest),
}

pub struct Archive<'a> {
    mode: Mode<'a>,
    /// What is walked past its end is only measured.
    tape: &'a mut [MaybeUninit<u8>],
    position: usize,
}

impl<'a> Archive<'a> {
    /// `save` numbers this one among all of the manager's, from 1.
    pub fn saving(tape: &'a mut Tape, save: u64) -> Self {
        Self { mode: Mode::Save(save), tape: &mut tape.0, position: 0 }
    }

    /// # Safety
    /// The archive is given the same types, in the same order, as the one whose whole walk is on the tape.
    pub unsafe fn loading(tape: &'a mut Tape) -> Self {
        Self { mode: Mode::Load, tape: &mut tape.0, position: 0 }
    }

    pub fn hashing(digest: &'a mut Digest) -> Self {
        Self { mode: Mode::Hash(digest), tape: &mut [], position: 0 }
    }

    /// The bytes that have been walked.
    pub fn size(&self) -> usize {
        self.position
    }

    /// Whether all that has been walked is on the tape.
    pub fn has_had_room(&self) -> bool {
        self.position <= self.tape.len()
    }

    pub fn is_loading(&self) -> bool {
        matches!(self.mode, Mode::Load)
    }

    /// The digest, if the walk is for a checksum.
    pub fn digest(&mut self) -> Option<&mut Digest> {
        if let Mode::Hash(digest) = &mut self.mode { Some(digest) } else { None }
    }

    /// Walks items that a checksum leaves out.
    #[inline]
    pub fn unhashed_items<T: Copy>(&mut self, items: &mut [T]) {
        let (start, len, is_loading) = (self.position, size_of_val(items), self.is_loading());
        self.position += len;
        let Some(taped) = self.tape.get_mut(start..self.position) else { return };
        let (own, taped) = (items.as_mut_ptr().cast::<MaybeUninit<u8>>(), taped.as_mut_ptr());
        let (from, to) = if is_loading { (taped, own) } else { (own, taped) };
        // SAFETY: both sides have `len` bytes, and any byte, padding too, is a `MaybeUninit`. The items are `Copy`, and
        // a load puts back bytes that were saved from as many of the same type.
        unsafe { from.copy_to_nonoverlapping(to, len) }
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
            Mode::Save(save) => slab.note_saved(id, save),
            Mode::Load => slab.occupy(id),
            Mode::Hash(_) => {}
        }
        self.value(&mut slab[id]);
    }

    /// As [`Archive::record`] for a run of slots, but a checksum has to be given their records in an order of its own.
    pub fn unhashed_run<T: Copy, const PAGE: usize>(&mut self, slab: &mut Slab<T, PAGE>, run: Range<usize>) {
        match self.mode {
            Mode::Save(save) => slab.note_saved(Id::at(run.start), save),
            Mode::Load => slab.occupy_run(run.clone()),
            Mode::Hash(_) => {}
        }
        self.unhashed_items(slab.run_mut(run));
    }

    /// Walks the list of a record that has just been walked. A load gives it a new place, in a cleared pool.
    pub fn unhashed_span<T: Copy + Default>(&mut self, pool: &mut Pool<T>, span: &mut Span) {
        match self.mode {
            _ if span.len() == 0 => return,
            Mode::Save(_) => pool.note_saved(),
            Mode::Load => *span = pool.allocate(span.len()),
            Mode::Hash(_) => {}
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
