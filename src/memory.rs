//! The one place where the core touches host memory.
//!
//! Every address given to these functions is the target of a tween that is alive and not silent, and every
//! length is that target's. The host promises to keep such memory valid, and the manager's lock is held,
//! so no kill can return during the access.
#![allow(unsafe_code)]

use std::ptr;

use bytemuck::{cast, cast_slice_mut};

use crate::value::Quad;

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
    let (from, to) = (bytes.as_ptr(), ptr::with_exposed_provenance_mut(address as usize));
    // SAFETY: the address is a live target of this length, and host memory is never the library's own buffer.
    unsafe {
        // The common sizes are spared a call to `memcpy`.
        match bytes.len() {
            12 => ptr::copy_nonoverlapping(from, to, 12),
            4 => ptr::copy_nonoverlapping(from, to, 4),
            8 => ptr::copy_nonoverlapping(from, to, 8),
            16 => ptr::copy_nonoverlapping(from, to, 16),
            len => ptr::copy_nonoverlapping(from, to, len),
        }
    }
}

/// Fills `quads`, which are zeroed.
#[inline(always)]
pub fn read(address: u64, len: usize, quads: &mut [Quad]) {
    // SAFETY: the address is a live target of this length.
    unsafe { load(ptr::with_exposed_provenance(address as usize), len, quads) }
}

/// As [`read`], for 1 to 4 floats.
#[inline(always)]
pub fn read_floats(address: u64, count: usize) -> Quad {
    // SAFETY: the address is a live target of this many floats.
    unsafe { load_words(ptr::with_exposed_provenance(address as usize), count) }
}

/// Copies `len` bytes to the start of `quads`, which are zeroed.
///
/// # Safety
/// `from` has that many.
#[inline(always)]
pub unsafe fn load(from: *const u8, len: usize, quads: &mut [Quad]) {
    // SAFETY: either arm reads `len` bytes, and the slice is checked to have room for them.
    unsafe {
        match len {
            4 | 8 | 12 | 16 => quads[0] = load_words(from.cast(), len / 4),
            _ => ptr::copy_nonoverlapping(from, cast_slice_mut::<_, u8>(quads)[..len].as_mut_ptr(), len),
        }
    }
}

/// A quad is put together in registers, as loading one that was stored in pieces stalls the CPU.
///
/// # Safety
/// `from` has `count` words.
#[inline(always)]
pub unsafe fn load_words(from: *const u32, count: usize) -> Quad {
    // SAFETY: only words below `count` are read.
    let word = |index| if index < count { unsafe { from.add(index).read_unaligned() } } else { 0 };
    cast([word(0), word(1), word(2), word(3)])
}

#[inline(always)]
pub fn prefetch_item<T>(item: &T) {
    let address = ptr::from_ref(item).addr();
    (0..size_of::<T>().div_ceil(CACHE_LINE)).for_each(|line| prefetch(address + line * CACHE_LINE));
    let may_straddle = align_of::<T>() < size_of::<T>().min(CACHE_LINE);
    if may_straddle {
        prefetch(address + size_of::<T>() - 1);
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
