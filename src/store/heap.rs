//! A manager's allocator: the host's functions or the C heap, under a budget.
#![allow(unsafe_code)]

use std::alloc::{self, Layout};
use std::ffi::c_void;
use std::ptr::NonNull;

use allocator_api2::alloc::{AllocError, Allocator};
use allocator_api2::vec::Vec;
use parking_lot::Mutex;

use super::{Grown, OutOfMemory};

pub type Boxed<T> = allocator_api2::boxed::Box<T, Heap>;

#[derive(Clone, Copy)]
pub struct HostAllocator {
    pub allocate: unsafe extern "C" fn(u64, u64, *mut c_void) -> *mut c_void,
    pub deallocate: unsafe extern "C" fn(*mut c_void, u64, u64, *mut c_void),
    pub user: *mut c_void,
}

// SAFETY: the header tells hosts that their functions run on whichever thread calls the library.
unsafe impl Send for HostAllocator {}

struct Balance {
    host: Option<HostAllocator>,
    budget: u64,
    used: u64,
    /// The budget caused the last failure.
    over_budget: bool,
}

/// Where a heap's settings and counts live. It is static, so a heap is a plain reference that needs no owner.
pub struct Account(Mutex<Balance>);

impl Account {
    pub const fn new() -> Self {
        Self::with_budget(0)
    }

    const fn with_budget(budget: u64) -> Self {
        Self(Mutex::new(Balance { host: None, budget, used: 0, over_budget: false }))
    }

    /// A `budget` of 0 is no limit. Every block of the account's earlier heap must have been freed.
    pub fn open(&'static self, host: Option<HostAllocator>, budget: u64) -> Heap {
        let mut balance = self.0.lock();
        assert_eq!(balance.used, 0, "a block would go back to another allocator than the one that gave it");
        (balance.host, balance.budget) = (host, if budget == 0 { u64::MAX } else { budget });
        Heap(self)
    }
}

#[derive(Clone, Copy)]
pub struct Heap(&'static Account);

impl Heap {
    #[cfg(test)]
    pub fn with_budget(budget: u64) -> Self {
        Box::leak(Box::new(Account::new())).open(None, budget)
    }

    /// The C heap, for what belongs to no manager.
    pub fn unmanaged() -> Self {
        static ACCOUNT: Account = Account::with_budget(u64::MAX);
        Self(&ACCOUNT)
    }

    pub fn used(self) -> u64 {
        self.0.0.lock().used
    }

    /// Whether the budget is why the last allocation to fail did.
    pub fn exceeded_budget(self) -> bool {
        self.0.0.lock().over_budget
    }

    pub fn boxed<T>(self, value: T) -> Grown<Boxed<T>> {
        Boxed::try_new_in(value, self).map_err(|_| OutOfMemory)
    }

    pub fn slice<T>(self, len: usize, item: impl FnMut(usize) -> T) -> Grown<Boxed<[T]>> {
        let mut items = Vec::new_in(self);
        items.try_reserve_exact(len).map_err(|_| OutOfMemory)?;
        items.extend((0..len).map(item));
        Ok(items.into_boxed_slice())
    }

    /// The array is built on the heap, since a page would take much of the stack.
    pub fn page<T: Copy, const N: usize>(self, blank: T) -> Grown<Boxed<[T; N]>> {
        let (items, heap) = Boxed::into_raw_with_allocator(self.slice(N, |_| blank)?);
        // SAFETY: a slice of N items has the layout of an array of them, and this heap allocated it.
        Ok(unsafe { Boxed::from_raw_in(items.cast(), heap) })
    }
}

// SAFETY: blocks come from the global allocator, or from the host's, whose contract is the same. `open` cannot change
// which while a block is out, and copies of a heap share the one account.
unsafe impl Allocator for Heap {
    #[inline(never)]
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        let (size, mut balance) = (layout.size(), self.0.0.lock());
        let is_over_budget = size as u64 > balance.budget - balance.used;
        let block = match balance.host {
            _ if size == 0 => std::ptr::without_provenance_mut(layout.align()),
            _ if is_over_budget => std::ptr::null_mut(),
            // SAFETY: the function is the host's own for this `user`.
            Some(host) => unsafe { (host.allocate)(size as u64, layout.align() as u64, host.user).cast() },
            // SAFETY: the size is not 0.
            None => unsafe { alloc::alloc(layout) },
        };
        let Some(block) = NonNull::new(block) else {
            balance.over_budget = is_over_budget;
            return Err(AllocError);
        };
        balance.used += size as u64;
        Ok(NonNull::slice_from_raw_parts(block, size))
    }

    #[inline(never)]
    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        let (size, mut balance) = (layout.size(), self.0.0.lock());
        balance.used -= size as u64;
        match balance.host {
            _ if size == 0 => {}
            // SAFETY: the caller gives back a block of this layout that `allocate` took from this host.
            Some(host) => unsafe {
                (host.deallocate)(block.as_ptr().cast(), size as u64, layout.align() as u64, host.user)
            },
            // SAFETY: the caller gives back a block of this layout that `allocate` took from the global allocator.
            None => unsafe { alloc::dealloc(block.as_ptr(), layout) },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_counts_the_blocks_that_are_out() {
        let heap = Heap::with_budget(100);
        let first = heap.page::<u8, 60>(7).unwrap();
        assert_eq!((heap.used(), first[59]), (60, 7));
        assert!(heap.page::<u8, 41>(0).is_err());
        assert!(heap.exceeded_budget());
        drop(first);
        assert!(heap.page::<u8, 100>(0).is_ok());
        assert_eq!(heap.used(), 0);
    }
}
