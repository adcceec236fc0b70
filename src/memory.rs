//! The one place where the core touches host memory.
//!
//! Every address given to these functions is the target of a tween that is alive and not silent, and every
//! length is that target's. The host promises to keep such memory valid, and the manager's lock is held,
//! so no kill can return during the access.
#![allow(unsafe_code)]

use std::ptr;

pub const CACHE_LINE: usize = 64;

/// Stores the first `N` floats.
#[inline(always)]
pub fn write_floats<const N: usize>(address: u64, floats: [f32; 4]) {
    let head: [f32; N] = std::array::from_fn(|index| floats[index]);
    // SAFETY: the address is a live target of N floats, as the module's contract says; it may be unaligned.
    unsafe { ptr::with_exposed_provenance_mut::<[f32; N]>(address as usize).write_unaligned(head) }
}

#[inline(always)]
pub fn write(address: u64, bytes: &[u8]) {
    // SAFETY: the address is a live target of this length, and host memory is never the library's own buffer.
    unsafe { copy(bytes.as_ptr(), ptr::with_exposed_provenance_mut(address as usize), bytes.len()) }
}

#[inline(always)]
pub fn read(address: u64, bytes: &mut [u8]) {
    // SAFETY: as for `write`.
    unsafe { copy(ptr::with_exposed_provenance(address as usize), bytes.as_mut_ptr(), bytes.len()) }
}

/// A copy that spares the common sizes a call to `memcpy`.
///
/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
pub unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: every arm copies `len` bytes, which the caller vouches for.
    unsafe {
        match len {
            12 => ptr::copy_nonoverlapping(from, to, 12),
            4 => ptr::copy_nonoverlapping(from, to, 4),
            8 => ptr::copy_nonoverlapping(from, to, 8),
            16 => ptr::copy_nonoverlapping(from, to, 16),
            _ => ptr::copy_nonoverlapping(from, to, len),
        }
    }
}

#[inline(always)]
pub fn prefetch_item<T>(item: &T) {
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        prefetch(ptr::from_ref(item).addr() + line * CACHE_LINE);
    }
}

/// Asks for the cache line at an address, valid or not.
#[inline(always)]
pub fn prefetch(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is a hint that cannot fault, and every x86-64 CPU has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(ptr::without_provenance(address));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
