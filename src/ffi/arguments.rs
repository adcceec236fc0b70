//! Reading and writing through the host's pointers, which may be NULL or unaligned.

use std::ffi::c_char;
use std::mem::offset_of;
use std::{fmt, ptr, slice};

use libc::c_void;

use crate::abi::*;
use crate::error::{Result, ensure, error};
use crate::math::value::{Format, Value, ensure_finite};
use crate::target::HostPointer;

/// A larger `size` is garbage, and trusting it would touch far too much.
const LARGEST_STRUCT: u32 = 4096;

/// A struct that starts with its size as a `u32`, and for which any bytes are a value.
pub trait Growing: Copy + Default {
    const NAME: &str;
    /// Its size in the first release, which is the least that a caller may have.
    const FIRST_SIZE: usize;
}

macro_rules! growing {
    ($($name:ident ended_with $last:ident: $type:ty,)+) => {$(
        impl Growing for $name {
            const NAME: &str = stringify!($name);
            const FIRST_SIZE: usize = offset_of!($name, $last) + size_of::<$type>();
        }
    )+};
}
growing! {
    TweenEvent ended_with iteration: u32,
    TweenManagerOptions ended_with release: TweenRelease,
    TweenAccessor ended_with release: TweenRelease,
    TweenTarget ended_with release: TweenRelease,
    TweenCurve ended_with release: TweenRelease,
    TweenTrack ended_with tangents: *const f64,
    TweenInertia ended_with rest_distance: f64,
    TweenInfo ended_with mode: u32,
    TweenStats ended_with writing: u32,
    TweenFilter ended_with name: *const c_char,
    TweenClockInfo ended_with step: f64,
    TweenClipInfo ended_with total: f64,
    TweenClipItem ended_with name: *const c_char,
}

#[inline]
pub fn check_size<T: Growing>(size: u32) -> Result {
    let fits = (T::FIRST_SIZE as u32..=LARGEST_STRUCT).contains(&size);
    ensure!(fits, TWEEN_ERROR_STRUCT_SIZE, "the size of the {} is given as {size}; set it to sizeof({0})", T::NAME);
    Ok(())
}

/// # Safety
/// `pointer` is NULL or starts with a size.
#[inline]
unsafe fn stated_size<T: Growing>(pointer: *const T) -> Result<u32> {
    ensure!(!pointer.is_null(), TWEEN_ERROR_NULL, "the {} is NULL", T::NAME);
    // SAFETY: the caller vouches for the size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() };
    check_size::<T>(size).map(|()| size)
}

/// The struct, zeroed if it cannot be read, and whether it is acceptable. One that is not may still have a `release`.
///
/// # Safety
/// `pointer` is NULL or a struct of the size that it states.
#[inline]
pub unsafe fn read_struct<T: Growing>(pointer: *const T) -> (T, Result) {
    let mut read = T::default();
    // SAFETY: the caller vouches for the struct.
    let acceptable = unsafe { stated_size(pointer) }.and_then(|size| {
        // SAFETY: the caller vouches for `size` bytes.
        let bytes = unsafe { slice::from_raw_parts(pointer.cast::<u8>(), size as usize) };
        let (known, unknown) = bytes.split_at(bytes.len().min(size_of::<T>()));
        // SAFETY: `known` is no longer than a T, for which any bytes are a value.
        unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut read).cast(), known.len()) };
        let is_old = unknown.iter().all(|&byte| byte == 0);
        ensure!(is_old, TWEEN_ERROR_STRUCT_SIZE, "the {} sets fields that this version of the library lacks", T::NAME);
        Ok(())
    });
    (read, acceptable)
}

/// # Safety
/// As for [`read_struct`].
pub unsafe fn required_struct<T: Growing>(pointer: *const T) -> Result<T> {
    // SAFETY: the contracts are the same.
    let (read, acceptable) = unsafe { read_struct(pointer) };
    acceptable.map(|()| read)
}

/// Fills a struct of `size` bytes, leaving zeros in the fields that this version lacks.
///
/// # Safety
/// `pointer` has room for `size` bytes, which [`check_size`] accepts.
pub unsafe fn write_sized<T: Growing>(pointer: *mut T, value: T, size: u32) {
    let known = size_of::<T>().min(size as usize);
    // SAFETY: all three writes stay within `size` bytes, and `value` has `known` bytes.
    unsafe {
        ptr::copy_nonoverlapping((&raw const value).cast::<u8>(), pointer.cast(), known);
        pointer.cast::<u8>().add(known).write_bytes(0, size as usize - known);
        pointer.cast::<u32>().write_unaligned(size);
    }
}

/// # Safety
/// As for [`read_struct`].
pub unsafe fn write_struct<T: Growing>(pointer: *mut T, value: T) -> Result {
    // SAFETY: the caller vouches for the size that the struct states.
    unsafe { stated_size(pointer).map(|size| write_sized(pointer, value, size)) }
}

/// A function pointer that may not be NULL.
#[inline]
pub fn required<F>(what: &str, function: Option<F>) -> Result<F> {
    function.ok_or_else(|| error!(TWEEN_ERROR_NULL, "{what} is NULL"))
}

/// An array may be NULL only if it is empty.
pub fn check_array<T>(what: &str, pointer: *const T, count: u32) -> Result {
    ensure!(count == 0 || !pointer.is_null(), TWEEN_ERROR_NULL, "{what} is NULL, with a count of {count}");
    Ok(())
}

/// # Safety
/// `pointer` is NULL or has room for the items.
pub unsafe fn write_out<T: Copy>(what: &str, pointer: *mut T, items: &[T]) -> Result {
    ensure!(!pointer.is_null(), TWEEN_ERROR_NULL, "the output {what} is NULL");
    // SAFETY: the caller vouches for the room, and bytes need no alignment.
    unsafe { ptr::copy_nonoverlapping(items.as_ptr().cast::<u8>(), pointer.cast(), size_of_val(items)) };
    Ok(())
}

/// Stores as many items as fit, and returns how many there are.
///
/// # Safety
/// `pointer` is NULL or has room for `capacity` items.
pub unsafe fn write_list<T>(
    what: &str,
    pointer: *mut T,
    capacity: u32,
    mut items: impl Iterator<Item = T>,
) -> Result<u32> {
    ensure!(capacity == 0 || !pointer.is_null(), TWEEN_ERROR_NULL, "the output {what} is NULL");
    let mut stored = 0;
    for item in items.by_ref().take(capacity as usize) {
        // SAFETY: fewer than `capacity` have been stored.
        unsafe { pointer.add(stored).write_unaligned(item) };
        stored += 1;
    }
    // Counting the rest of a list that knows its length would cost a step for each.
    let rest = match items.size_hint() {
        (least, Some(most)) if least == most => least,
        _ => items.count(),
    };
    Ok((stored + rest) as u32)
}

/// An array of the host's, which is read an item at a time, so that it needs no copy.
#[derive(Clone, Copy)]
pub struct Array<T> {
    pointer: *const T,
    count: usize,
}

impl<T: Copy> Array<T> {
    /// # Safety
    /// `pointer` is NULL or has `count` items, for which any bytes are a value, and which outlive the result.
    pub unsafe fn new(what: &str, pointer: *const T, count: u32) -> Result<Self> {
        check_array(what, pointer, count).map(|()| Self { pointer, count: count as usize })
    }

    pub fn len(self) -> usize {
        self.count
    }

    pub fn get(self, index: usize) -> T {
        assert!(index < self.count);
        // SAFETY: the caller of `new` has vouched for this many items.
        unsafe { self.pointer.add(index).read_unaligned() }
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + Clone {
        (0..self.count).map(move |index| self.get(index))
    }
}

/// An array of structs that may grow. The first one's size is that of each.
#[derive(Clone, Copy)]
pub struct SizedArray<T> {
    pointer: *const T,
    count: usize,
    size: u32,
}

impl<T: Growing> SizedArray<T> {
    /// # Safety
    /// `pointer` is NULL or has `count` structs of the size that the first states, which outlive the result.
    #[inline]
    pub unsafe fn new(what: &str, pointer: *const T, count: u32) -> Result<Self> {
        check_array(what, pointer, count)?;
        // SAFETY: the caller vouches for the first struct.
        let size = if count == 0 { 0 } else { unsafe { stated_size(pointer) }? };
        Ok(Self { pointer, count: count as usize, size })
    }

    /// It gives what [`read_struct`] does.
    #[inline]
    pub fn get(self, index: usize) -> (T, Result) {
        assert!(index < self.count);
        let item = self.pointer.wrapping_byte_add(index * self.size as usize);
        // SAFETY: the caller of `new` has vouched for this many structs, and one is read only if it has their size.
        match unsafe { item.cast::<u32>().read_unaligned() } {
            // SAFETY: as above.
            size if size == self.size => unsafe { read_struct(item) },
            size => (
                T::default(),
                Err(error!(
                    TWEEN_ERROR_STRUCT_SIZE,
                    "the size of the {} is given as {size}, unlike the first one's",
                    T::NAME
                )),
            ),
        }
    }
}

/// A host's buffer, which takes as many whole characters as fit with a terminator, and counts the rest.
pub struct TextOut {
    pointer: *mut u8,
    capacity: usize,
    stored: usize,
    length: u32,
}

impl TextOut {
    /// # Safety
    /// `pointer` is NULL or has room for `capacity` bytes for as long as the result lives.
    pub unsafe fn new(what: &str, pointer: *mut c_char, capacity: u32) -> Result<Self> {
        ensure!(capacity == 0 || !pointer.is_null(), TWEEN_ERROR_NULL, "the output {what} is NULL");
        Ok(Self { pointer: pointer.cast(), capacity: capacity as usize, stored: 0, length: 0 })
    }

    /// Returns the length of all that `write` writes.
    pub fn fill(mut self, write: impl FnOnce(&mut dyn fmt::Write) -> fmt::Result) -> Result<u32> {
        let written = write(&mut self);
        if self.capacity > 0 {
            // SAFETY: `write_str` leaves the last of the buffer's bytes free.
            unsafe { self.pointer.add(self.stored).write(0) };
        }
        written.map(|()| self.length).map_err(|_| error!(TWEEN_ERROR_LIMIT, "the text would be longer than 4 GB"))
    }
}

impl fmt::Write for TextOut {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.stored == self.length as usize && self.capacity > 0 {
            let part = text.floor_char_boundary(self.capacity - 1 - self.stored);
            // SAFETY: the caller of `new` has vouched for the buffer, and the part fits in what is left of it.
            unsafe { ptr::copy_nonoverlapping(text.as_ptr(), self.pointer.add(self.stored), part) };
            self.stored += part;
        }
        self.length = u32::try_from(self.length as usize + text.len()).map_err(|_| fmt::Error)?;
        Ok(())
    }
}

/// Stores text through a [`TextOut`], and returns its full length.
///
/// # Safety
/// `pointer` is NULL or has room for `capacity` bytes.
pub unsafe fn write_text(what: &str, pointer: *mut c_char, capacity: u32, text: &str) -> Result<u32> {
    // SAFETY: the contracts are the same.
    unsafe { TextOut::new(what, pointer, capacity) }?.fill(|out| out.write_str(text))
}

/// # Safety
/// `pointer` is NULL or has room for a value in this format.
pub unsafe fn write_value(what: &str, pointer: *mut c_void, format: Format, value: &Value) -> Result {
    let packed = value.pack(format);
    // SAFETY: the caller vouches for the room.
    unsafe { write_out(what, pointer.cast(), &bytemuck::cast_slice::<_, u8>(&packed)[..format.bytes()]) }
}

/// # Safety
/// `pointer` is NULL or a value in the format in which the result is read.
#[inline]
unsafe fn value_pointer(what: &str, pointer: *const c_void) -> Result<HostPointer> {
    // SAFETY: the caller vouches for the value, which is only read, and only during this call into the library.
    unsafe { HostPointer::new(pointer.cast_mut()) }.ok_or_else(|| error!(TWEEN_ERROR_NULL, "{what} is NULL"))
}

/// # Safety
/// `pointer` is NULL or has `count` floats, which is at most 4.
#[inline]
pub unsafe fn read_floats(what: &str, pointer: *const f32, count: u32) -> Result<[f32; 4]> {
    // SAFETY: the caller vouches for the floats.
    let floats = unsafe { value_pointer(what, pointer.cast()) }?.read_floats(count as usize);
    ensure_finite(what, floats.iter().fold(true, |all, float| all & float.is_finite())).map(|()| floats)
}

/// # Safety
/// `pointer` is NULL or a value in this format.
pub unsafe fn read_value(what: &str, pointer: *const c_void, format: Format) -> Result<Value> {
    // SAFETY: the contracts are the same.
    let value = unsafe { value_pointer(what, pointer) }?.read(format);
    value.check(what, format).map(|()| value)
}

/// # Safety
/// `pointer` is NULL or a terminated string that outlives the result.
pub unsafe fn text<'a>(what: &str, pointer: *const c_char) -> Result<&'a str> {
    ensure!(!pointer.is_null(), TWEEN_ERROR_NULL, "{what} is NULL");
    // SAFETY: the caller vouches for the bytes up to the terminator, and the count stops there.
    let bytes = unsafe {
        let length = (0..=TWEEN_MAX_TEXT as usize).take_while(|&at| pointer.add(at).read() != 0).count();
        slice::from_raw_parts(pointer.cast(), length)
    };
    ensure!(
        bytes.len() <= TWEEN_MAX_TEXT as usize,
        TWEEN_ERROR_LIMIT,
        "{what} is longer than TWEEN_MAX_TEXT, which is {TWEEN_MAX_TEXT} bytes"
    );
    str::from_utf8(bytes).map_err(|cause| error!(TWEEN_ERROR_UTF8, "{what} is not UTF-8: {cause}"))
}
