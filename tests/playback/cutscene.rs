//! A timeline that has something for every field of saved playback. The fuzzer shares this.
//!
//! Every call here rests on one fact: the targets are boxed, and outlive the manager.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use tween::*;

pub struct Cutscene {
    pub manager: TweenManager,
    pub root: TweenId,
    pub steps: [TweenId; 8],
    pub values: Box<[Cell<f32>; 6]>,
}

impl Drop for Cutscene {
    fn drop(&mut self) {
        assert_eq!(tween_manager_destroy(self.manager), TWEEN_OK);
    }
}

extern "C" fn ignore(_: TweenStatus, _: *const c_char, _: *mut c_void) {}

impl Cutscene {
    pub fn new(values: [f32; 6]) -> Self {
        let (values, size) = (Box::new(values.map(Cell::new)), size_of::<TweenManagerOptions>() as u32);
        let target = |index: usize| {
            let (size, memory) = (size_of::<TweenTarget>() as u32, values[index].as_ptr().cast());
            TweenTarget { size, kind: TWEEN_TARGET_MEMORY, count: 1, memory, ..Default::default() }
        };
        let number = |number: &'static f32| std::ptr::from_ref(number).cast();
        // SAFETY: the structs have the sizes that they state, and the values and the targets are floats.
        let (manager, steps) = unsafe {
            let manager = tween_manager_create(&TweenManagerOptions { size, log: Some(ignore), ..Default::default() });
            let steps = [
                tween_by(manager, &target(0), number(&100.0), 2.0, TWEEN_FLAG_REPLACE),
                tween_to(manager, &target(1), number(&8.0), 0.0, 0),
                tween_by(manager, &target(2), number(&30.0), 2.0, TWEEN_FLAG_ADDITIVE),
                tween_to(manager, &target(3), number(&5.0), 2.0, 0),
                tween_to(manager, &target(4), number(&9.0), 2.0, 0),
                tween_hold(manager, 0),
                tween_assign(manager, &target(5), number(&1.0), 0),
                tween_to(manager, &target(5), number(&3.0), 0.5, 0),
            ];
            (manager, steps)
        };
        let root = tween_timeline_create_with(manager, TWEEN_FLAG_OPEN_ENDED | TWEEN_FLAG_KEEP);
        assert_eq!(tween_set_spring(steps[1], 1.5, 0.4), TWEEN_OK);
        assert_eq!(tween_set_repeat(steps[7], TWEEN_FOREVER, 0.0, TWEEN_REPEAT_YOYO), TWEEN_OK);
        for (step, time) in steps.into_iter().zip([0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.25]) {
            assert_eq!(tween_timeline_insert(root, step, time), TWEEN_OK);
        }
        Self { manager, root, steps, values }
    }

    pub fn load(&self, bytes: &[u8]) -> TweenStatus {
        // SAFETY: the length is that of the bytes.
        unsafe { tween_load_playback(self.root, bytes.as_ptr().cast(), bytes.len() as u32) }
    }

    pub fn update(&self, dt: f64) -> [f32; 6] {
        assert_eq!([tween_manager_update(self.manager, dt), validate(self.manager)], [TWEEN_OK; 2]);
        self.values.each_ref().map(Cell::get)
    }

    fn checksum(&self) -> u64 {
        let mut checksum = 0;
        // SAFETY: it is a local.
        assert_eq!(unsafe { tween_manager_get_checksum(self.manager, &mut checksum) }, TWEEN_OK);
        checksum
    }
}

/// Gives altered bytes the length and the check that let them reach the rest of the reader.
pub fn reseal(bytes: &mut [u8]) {
    let length = bytes.len();
    if length >= 16 {
        bytes[8..12].copy_from_slice(&(length as u32).to_le_bytes());
        let check = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes[..length - 4]);
        bytes[length - 4..].copy_from_slice(&check.to_le_bytes());
    }
}

/// Any bytes are refused and change nothing, or else leave a root that can be played every way.
pub fn try_to_load(bytes: &[u8]) -> TweenStatus {
    let cutscene = Cutscene::new([1.0; 6]);
    let (before, status) = (cutscene.checksum(), cutscene.load(bytes));
    assert!(
        [TWEEN_OK, TWEEN_ERROR_DAMAGED, TWEEN_ERROR_MISMATCH, TWEEN_ERROR_UNSUPPORTED].contains(&status),
        "{status}"
    );
    assert!(
        status == TWEEN_OK || (cutscene.checksum(), cutscene.values.each_ref().map(Cell::get)) == (before, [1.0; 6])
    );
    for control in [tween_resume, tween_reverse, tween_complete, tween_restart] {
        cutscene.update(0.3);
        assert_ne!(control(cutscene.root), TWEEN_ERROR_INTERNAL);
    }
    status
}
