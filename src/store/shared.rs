//! An immutable value with several owners. Unlike `Arc`, it lives on a [`Heap`], and making one may fail.
#![allow(unsafe_code)]

use std::ops::Deref;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Boxed, Grown, Heap};

struct Counted<T> {
    value: T,
    /// Each owner takes memory of its own, so this cannot overflow.
    owners: AtomicUsize,
    heap: Heap,
}

pub struct Shared<T>(NonNull<Counted<T>>);

// SAFETY: as for `Arc`, any owner's thread may read the value or drop it, and the count is atomic.
unsafe impl<T: Send + Sync> Send for Shared<T> {}
// SAFETY: as above.
unsafe impl<T: Send + Sync> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub fn new(heap: Heap, value: T) -> Grown<Self> {
        let counted = heap.boxed(Counted { value, owners: AtomicUsize::new(1), heap })?;
        Ok(Self(NonNull::from(Boxed::leak(counted))))
    }

    #[inline(always)]
    fn counted(&self) -> &Counted<T> {
        // SAFETY: the block stays until its last owner is dropped, and `self` is one.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.counted().value
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        self.counted().owners.fetch_add(1, Ordering::Relaxed);
        Self(self.0)
    }
}

impl<T> Drop for Shared<T> {
    #[inline(never)]
    fn drop(&mut self) {
        if self.counted().owners.fetch_sub(1, Ordering::AcqRel) == 1 {
            // SAFETY: `new` leaked this box of this heap, and the other owners' reads came before their decrements.
            drop(unsafe { Boxed::from_raw_in(self.0.as_ptr(), self.counted().heap) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_owner_frees_the_value() {
        let heap = Heap::with_budget(0);
        let first = Shared::new(heap, heap.boxed(7u8).unwrap()).unwrap();
        let (second, used) = (first.clone(), heap.used());
        drop(first);
        assert_eq!((**second, heap.used()), (7, used));
        std::thread::spawn(move || drop(second)).join().unwrap();
        assert_eq!(heap.used(), 0);
    }
}
