//! The objects that both sides move, and the host's functions that store into them.

use std::ffi::c_void;

use bytemuck::{cast_slice, cast_slice_mut};
use tween::*;

use super::plan::{Kind, Plan};

/// A value of any type, at the start of a cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Object([u64; 8]);

impl Object {
    pub fn holding(kind: Kind, numbers: [f32; 16]) -> Self {
        let mut words = [0; 8];
        match kind.format().0 {
            TWEEN_TYPE_F64 => cast_slice_mut(&mut words).copy_from_slice(&numbers.map(f64::from)[..8]),
            TWEEN_TYPE_I32 => cast_slice_mut(&mut words).copy_from_slice(&numbers.map(|number| number as i32)),
            TWEEN_TYPE_COLOR8 => cast_slice_mut(&mut words)[..16].copy_from_slice(&numbers.map(|number| number as u8)),
            _ => cast_slice_mut(&mut words).copy_from_slice(&numbers),
        }
        Self(words)
    }

    /// Scaled for comparing: whole numbers may be rounded one apart, but not two.
    fn component(&self, kind: Kind, index: usize) -> f64 {
        let whole = super::TOLERANCE / 1.5;
        match kind.format().0 {
            TWEEN_TYPE_F64 => cast_slice::<_, f64>(&self.0)[index],
            TWEEN_TYPE_I32 => f64::from(cast_slice::<_, i32>(&self.0)[index]) * whole,
            TWEEN_TYPE_COLOR8 => f64::from(cast_slice::<_, u8>(&self.0)[index]) * whole,
            TWEEN_TYPE_DEGREES => f64::from(cast_slice::<_, f32>(&self.0)[index]) / 360.0,
            _ => f64::from(cast_slice::<_, f32>(&self.0)[index]),
        }
    }
}

/// The objects never move, and are only written through their addresses.
pub struct Objects {
    objects: Vec<Object>,
    kinds: Vec<Kind>,
}

impl Objects {
    pub fn new(plans: &[Plan]) -> Self {
        let objects = plans.iter().map(|plan| Object::holding(plan.kind, plan.from)).collect();
        Self { objects, kinds: plans.iter().map(|plan| plan.kind).collect() }
    }

    /// It is also the object's key for the setters.
    pub fn address(&mut self, index: usize) -> *mut c_void {
        self.objects.as_mut_ptr().wrapping_add(index).cast()
    }

    pub fn values(&self) -> Vec<f64> {
        let pairs = self.objects.iter().zip(&self.kinds);
        pairs.flat_map(|(object, &kind)| (0..kind.format().1).map(move |index| object.component(kind, index))).collect()
    }
}

pub type Setter = unsafe extern "C" fn(u64, u32, *const c_void, u32, *mut c_void) -> TweenStatus;
pub type BatchSetter = unsafe extern "C" fn(*mut TweenWrite, u32, *mut c_void) -> TweenStatus;

/// # Safety
/// `object` is the address of one, and `value` has `BYTES` bytes.
pub unsafe extern "C" fn set<const BYTES: usize>(
    object: u64,
    _: u32,
    value: *const c_void,
    _: u32,
    _: *mut c_void,
) -> TweenStatus {
    // SAFETY: the caller vouches for both, and an object has room for any value.
    unsafe { (object as *mut [u8; BYTES]).write(value.cast::<[u8; BYTES]>().read()) };
    TWEEN_OK
}

/// # Safety
/// There are `count` writes, each fit for `set`.
unsafe extern "C" fn set_batch<const BYTES: usize>(
    writes: *mut TweenWrite,
    count: u32,
    user: *mut c_void,
) -> TweenStatus {
    // SAFETY: the caller vouches for the writes.
    unsafe {
        for write in std::slice::from_raw_parts(writes, count as usize) {
            set::<BYTES>(write.object, write.property, write.value, write.count.into(), user);
        }
    }
    TWEEN_OK
}

/// A host knows its property's size, so the copy is not a call to memcpy.
pub fn batch_setter(kind: Kind) -> BatchSetter {
    match kind.bytes() {
        4 => set_batch::<4>,
        12 => set_batch::<12>,
        16 => set_batch::<16>,
        24 => set_batch::<24>,
        64 => set_batch::<64>,
        bytes => unreachable!("no kind has {bytes} bytes"),
    }
}
