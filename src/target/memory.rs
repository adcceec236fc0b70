//! The one place where the core touches host memory.
//!
//! Every access is made under the manager's lock, for a tween that is alive and has not been killed, and in that
//! tween's format. So no kill can return during one.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::{self, NonNull};

use bytemuck::{Pod, cast};

use super::{BindingId, Sink};
use crate::math::value::{Format, Packed, Raw, Type, Value};
use crate::store::{Id, set_bits};

pub const CACHE_LINE: usize = 64;

/// The memory of a target. It may be unaligned.
#[derive(Clone, Copy)]
pub struct HostPointer(NonNull<u8>);

// SAFETY: the header tells hosts that their memory is written by whichever thread calls the library.
unsafe impl Send for HostPointer {}

impl HostPointer {
    /// # Safety
    /// Unless it is NULL, `pointer` has room for a value in the format of the target that it is made for, until that
    /// target's tween is killed or freed, and for as long as a snapshot that holds the tween may be restored.
    pub unsafe fn new(pointer: *mut c_void) -> Option<Self> {
        NonNull::new(pointer.cast()).map(Self)
    }

    /// # Safety
    /// `word` is the exposed address of a `HostPointer`.
    #[inline(always)]
    unsafe fn from_word(word: u64) -> Self {
        // SAFETY: a `HostPointer` is not NULL.
        Self(unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(word as usize)) })
    }

    pub fn as_given(self) -> *mut c_void {
        self.0.as_ptr().cast()
    }

    pub fn address(self) -> usize {
        self.0.addr().get()
    }

    /// `parts` are up to four of the format's components, which are of the size of a `T`. The rest are zero.
    #[inline(always)]
    fn read_parts<T: Pod>(self, parts: Range<usize>) -> [T; 4] {
        // SAFETY: the pointer has room for its format's components, and only those are read.
        let read = |index: usize| unsafe { self.0.cast::<T>().add(parts.start + index).read_unaligned() };
        let part = |index: usize| if parts.start + index < parts.end { read(index) } else { T::zeroed() };
        [part(0), part(1), part(2), part(3)]
    }

    #[inline(always)]
    fn write_parts<T: Copy>(self, parts: Range<usize>, values: [T; 4]) {
        for (index, value) in values.into_iter().enumerate() {
            if parts.start + index < parts.end {
                // SAFETY: the pointer has room for its format's components, and only those are written.
                unsafe { self.0.cast::<T>().add(parts.start + index).write_unaligned(value) }
            }
        }
    }

    /// Reads one block of the value, given its format's type and that block's [`Format::parts`].
    #[inline(always)]
    pub fn read_block(self, kind: Type, parts: Range<usize>) -> Raw {
        match kind.size() {
            8 => self.read_parts(parts),
            4 => {
                // It is put together in registers, as loading what was stored in pieces stalls.
                let [a, b, c, d] = self.read_parts::<u32>(parts).map(u64::from);
                if cfg!(target_endian = "little") {
                    [a | b << 32, c | d << 32, 0, 0]
                } else {
                    [a << 32 | b, c << 32 | d, 0, 0]
                }
            }
            _ => cast([cast(self.read_parts::<u8>(parts)), 0u32, 0, 0, 0, 0, 0, 0]),
        }
    }

    #[inline(always)]
    pub fn write_block(self, kind: Type, parts: Range<usize>, raw: Raw) {
        match kind.size() {
            8 => self.write_parts(parts, raw),
            4 => self.write_parts(parts, cast::<_, [[u32; 4]; 2]>(raw)[0]),
            _ => self.write_parts(parts, cast::<_, [[u8; 4]; 8]>(raw)[0]),
        }
    }

    #[inline(never)]
    pub fn read(self, format: Format) -> Value {
        Value::from_blocks((0..format.width()).map(|block| self.read_block(format.kind(), format.parts(block))))
    }

    #[inline(never)]
    pub fn write(self, format: Format, blocks: &[Raw]) {
        (0..format.width()).for_each(|block| self.write_block(format.kind(), format.parts(block), blocks[block]));
    }

    #[inline]
    pub fn write_packed(self, format: Format, packed: &Packed) {
        // SAFETY: the pointer has room for its format's bytes, and `packed`, which is ours, has those of any format.
        unsafe { self.0.as_ptr().copy_from_nonoverlapping(packed.as_ptr().cast(), format.bytes()) }
    }

    /// Reads a value of a plain format, which has `count` floats.
    #[inline]
    pub fn read_floats(self, count: usize) -> [f32; 4] {
        self.read_parts(0..count)
    }

    /// Writes from the `T` at `index` on, within the format's bytes.
    #[inline(always)]
    pub fn write_at<T: Pod, const N: usize>(self, index: usize, parts: [T; N]) {
        // SAFETY: the pointer has room for its format's bytes, which these are among.
        unsafe { self.0.cast::<T>().add(index).cast::<[T; N]>().write_unaligned(parts) }
    }

    /// Writes a value of a plain format. A short one has its last float written again, so that there is no branch.
    #[inline(always)]
    pub fn write_floats(self, count: usize, float: impl Fn(usize) -> f32) {
        const INDEXES: [[u8; 4]; 4] = [[0, 0, 0, 0], [0, 1, 1, 1], [0, 1, 2, 2], [0, 1, 2, 3]];
        for index in INDEXES[(count - 1) % 4].iter().map(|&index| usize::from(index)) {
            // SAFETY: the pointer has room for its format's floats, and the index is below their count.
            unsafe { self.0.cast::<f32>().add(index).write_unaligned(float(index)) }
        }
    }
}

/// The sinks of 64 rows, in 8 bytes each.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Sinks {
    /// A word is a pointer if its lane is in `in_memory`. Otherwise it is a tag and an id.
    words: [u64; 64],
    in_memory: u64,
    batched: u64,
}

/// One lane of [`Sinks`], on its way to another.
#[derive(Clone, Copy)]
pub struct SinkWord {
    word: u64,
    is_memory: bool,
}

impl Sinks {
    pub const EMPTY: Self = Self { words: [0; 64], in_memory: 0, batched: 0 };
    const BATCHED: u64 = 2;

    #[inline]
    pub fn set(&mut self, lane: usize, sink: Sink) {
        let (word, is_memory) = match sink {
            Sink::Memory(pointer) => (pointer.0.as_ptr().expose_provenance() as u64, true),
            Sink::Value => (0, false),
            Sink::Setter(binding) => (1 << 32 | binding.index() as u64, false),
            Sink::BatchSetter(binding) => (Self::BATCHED << 32 | binding.index() as u64, false),
            Sink::ClockScale(clock) => (3 << 32 | clock.index() as u64, false),
        };
        self.put(lane, SinkWord { word, is_memory });
    }

    #[inline]
    pub fn packed(&self, lane: usize) -> SinkWord {
        SinkWord { word: self.words[lane % 64], is_memory: self.in_memory >> (lane % 64) & 1 != 0 }
    }

    #[inline]
    pub fn put(&mut self, lane: usize, SinkWord { word, is_memory }: SinkWord) {
        self.words[lane % 64] = word;
        let with = |lanes: u64, is_member: bool| lanes & !(1 << (lane % 64)) | u64::from(is_member) << (lane % 64);
        self.in_memory = with(self.in_memory, is_memory);
        self.batched = with(self.batched, !is_memory && word >> 32 == Self::BATCHED);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Sink {
        let word = self.words[lane % 64];
        match word >> 32 {
            // SAFETY: the lane is in `in_memory`.
            _ if self.in_memory >> (lane % 64) & 1 != 0 => Sink::Memory(unsafe { self.pointer(lane) }),
            0 => Sink::Value,
            1 => Sink::Setter(Id::at(word as u32 as usize)),
            Self::BATCHED => Sink::BatchSetter(Id::at(word as u32 as usize)),
            _ => Sink::ClockScale(Id::at(word as u32 as usize)),
        }
    }

    /// # Safety
    /// The lane is in `in_memory`.
    #[inline(always)]
    unsafe fn pointer(&self, lane: usize) -> HostPointer {
        // SAFETY: the word of such a lane was made from a `HostPointer`.
        unsafe { HostPointer::from_word(self.words[lane % 64]) }
    }

    /// Fetches a lane's memory. The word of any other lane does no harm as an address.
    #[inline(always)]
    pub fn prefetch(&self, lane: usize) {
        prefetch(self.words[lane % 64] as usize);
    }

    pub fn in_memory(&self) -> u64 {
        self.in_memory
    }

    /// The lanes that are [`Sink::BatchSetter`]s.
    pub fn batched(&self) -> u64 {
        self.batched
    }

    /// For a lane that has a setter of either kind.
    #[inline]
    pub fn binding(&self, lane: usize) -> BindingId {
        Id::at(self.words[lane % 64] as u32 as usize)
    }

    /// Visits those of `lanes` that are in memory.
    #[inline(always)]
    pub fn for_each(&self, lanes: u64, mut visit: impl FnMut(usize, HostPointer)) {
        for lane in set_bits(lanes & self.in_memory) {
            // SAFETY: the lane is in `in_memory`.
            visit(lane % 64, unsafe { self.pointer(lane) });
        }
    }

    /// Visits lanes that are all in memory. They are counted from the first.
    #[inline(always)]
    pub fn for_each_in_run(&self, first: usize, len: usize, mut visit: impl FnMut(usize, HostPointer)) {
        assert!(first < 64 && len <= (self.in_memory >> first).trailing_ones() as usize);
        for (nth, &word) in self.words[first..][..len].iter().enumerate() {
            // SAFETY: the lane is in `in_memory`.
            visit(nth, unsafe { HostPointer::from_word(word) });
        }
    }

    /// Visits those among 16 lanes, from `first` on, that are in `lanes` and in memory. They are counted from `first`.
    #[inline(always)]
    pub fn for_each_pointer(&self, first: usize, lanes: u64, mut visit: impl FnMut(usize, HostPointer)) {
        let (first, lanes) = (first & 48, ((lanes & self.in_memory) >> (first & 48)) as u16);
        // SAFETY: both loops below visit only lanes that are in `in_memory`.
        let pointer = |lane| unsafe { self.pointer(first + lane) };
        if lanes == u16::MAX {
            for lane in 0..16 {
                visit(lane, pointer(lane));
            }
        } else {
            for lane in set_bits(lanes.into()) {
                visit(lane % 16, pointer(lane));
            }
        }
    }
}

#[inline]
pub fn prefetch_item<T>(item: &T) {
    let address = ptr::from_ref(item).addr();
    (0..size_of::<T>().div_ceil(CACHE_LINE)).for_each(|line| prefetch(address + line * CACHE_LINE));
}

/// Asks for the cache line at an address, valid or not.
#[inline]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::value::Type;

    #[test]
    fn every_format_touches_its_own_bytes_and_no_others() {
        let source: Vec<u8> = (1..=128).collect();
        for (kind, count) in (0..9).flat_map(|kind| (1..=16).map(move |count| (Type::new(kind).unwrap(), count))) {
            let (Ok(format), mut memory) = (Format::new(kind, count), [0u8; 130]) else { continue };
            // SAFETY: any format fits after the first byte.
            let pointer = unsafe { HostPointer::new(memory[1..].as_mut_ptr().cast()) }.unwrap();
            let value = Value::unpack(format, &source);
            pointer.write(format, &value.0);
            assert!(pointer.read(format) == value);
            assert_eq!(memory[1..=format.bytes()], source[..format.bytes()]);
            assert_eq!(memory.iter().filter(|&&byte| byte != 0).count(), format.bytes());
        }
    }
}
