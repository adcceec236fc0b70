//! Saved playback as stored data: its frozen sample, and bytes that have been cut or altered.
#![allow(unsafe_code)]

mod cutscene;

use cutscene::{Cutscene, reseal, try_to_load};
use tween::*;

/// It was saved from [`at_the_hold`] by the release that introduced the format, and must never be replaced.
const SAMPLE: &[u8] = include_bytes!("version-1.bin");

fn at_the_hold() -> Cutscene {
    let cutscene = Cutscene::new([4.0, 1.0, 7.0, 2.0, 3.0, 0.0]);
    let [_, spring, _, retargeted, killed, ..] = cutscene.steps;
    // SAFETY: the velocity is one double.
    assert_eq!(unsafe { tween_set_velocity(spring, &-20.0) }, TWEEN_OK);
    cutscene.update(0.5);
    // SAFETY: the goal is one float.
    assert_eq!(unsafe { tween_retarget(retargeted, std::ptr::from_ref(&-40f32).cast()) }, TWEEN_OK);
    assert_eq!([tween_kill(killed), tween_invalidate(retargeted), tween_set_speed(cutscene.root, 2.0)], [TWEEN_OK; 3]);
    cutscene.update(9.0);
    cutscene
}

#[test]
fn the_frozen_sample_goes_on_as_the_run_that_it_was_saved_from() {
    let original = at_the_hold();
    let loaded = Cutscene::new(original.update(0.0));
    assert_eq!(loaded.load(SAMPLE), TWEEN_OK);
    assert_eq!(loaded.update(1.0)[0], 54.0);
    assert_eq!([tween_resume(original.root), tween_resume(loaded.root)], [TWEEN_OK; 2]);
    for _ in 0..40 {
        let (wanted, actual) = (original.update(0.05), loaded.update(0.05));
        assert!(wanted.iter().zip(actual).all(|(wanted, actual)| (wanted - actual).abs() < 1e-4), "{actual:?}");
    }
    assert_eq!(loaded.update(0.0)[..4], [104.0, 8.0, 37.0, -40.0]);
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused() {
    (0..SAMPLE.len()).for_each(|length| assert_eq!(try_to_load(&SAMPLE[..length]), TWEEN_ERROR_DAMAGED));
    for bit in 0..8 * SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(try_to_load(&bytes), TWEEN_ERROR_DAMAGED);
    }
}

#[test]
fn a_later_version_is_told_from_damage() {
    let mut bytes = SAMPLE.to_vec();
    bytes[4] += 1;
    reseal(&mut bytes);
    assert_eq!(try_to_load(&bytes), TWEEN_ERROR_UNSUPPORTED);
}

#[test]
fn forged_bytes_do_no_harm() {
    let mut random = fastrand::Rng::with_seed(14);
    let forged = (0..3000).map(|_| {
        let mut bytes = SAMPLE.to_vec();
        (0..random.u8(1..4)).for_each(|_| bytes[random.usize(12..SAMPLE.len())] = random.u8(..) & random.u8(..));
        reseal(&mut bytes);
        try_to_load(&bytes)
    });
    assert!((500..2900).contains(&forged.filter(|&status| status == TWEEN_OK).count()));
}

#[test]
fn a_far_playhead_whose_next_boundary_never_comes_loads_at_once() {
    let mut bytes = SAMPLE.to_vec();
    // These are the time, and the next boundary's animation and time, as docs/saves.md lays them out.
    bytes[30..38].copy_from_slice(&3e11f64.to_le_bytes());
    bytes[46..50].fill(0);
    bytes[51..59].fill(0);
    reseal(&mut bytes);
    assert_eq!(try_to_load(&bytes), TWEEN_OK);
}
