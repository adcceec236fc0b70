//! The games are small, and a snapshot copies a crowd's records and rows in bulk.

use std::ptr;

use fastrand::Rng;
use tween::*;

const CELLS: usize = 400;

struct Crowd {
    manager: TweenManager,
    cells: *mut [[f32; 2]; CELLS],
    ids: Vec<TweenId>,
}

impl Crowd {
    fn new() -> Self {
        // SAFETY: the options may be NULL.
        let manager = unsafe { tween_manager_create(ptr::null()) };
        Self { manager, cells: Box::into_raw(Box::new([[0.0; 2]; CELLS])), ids: Vec::new() }
    }

    fn values(&self) -> [[f32; 2]; CELLS] {
        // SAFETY: the cells live until the crowd is dropped, and no call of the library is under way.
        unsafe { *self.cells }
    }

    fn put_back(&self, values: [[f32; 2]; CELLS]) {
        // SAFETY: as in `values`.
        unsafe { *self.cells = values };
    }

    fn add(&mut self, random: &mut Rng) {
        let memory = self.cells.cast::<[f32; 2]>().wrapping_add(random.usize(..CELLS)).cast();
        let size = size_of::<TweenTarget>() as u32;
        let target = TweenTarget { size, kind: TWEEN_TARGET_MEMORY, count: 2, memory, ..Default::default() };
        let (end, duration, kind) = ([random.f32(), random.f32()], random.f64(), random.u8(..6));
        // SAFETY: the target is one of the cells, which outlive the manager, and the value has its two floats.
        let id = unsafe {
            match kind {
                0 => tween_shake(self.manager, &target, end.as_ptr().cast(), duration, 20.0, 1, 0),
                _ => tween_to(self.manager, &target, end.as_ptr().cast(), duration, 0),
            }
        };
        let status = match kind {
            1 => tween_set_spring(id, 0.3, 0.2),
            2 => tween_set_clock(id, TWEEN_CLOCK_WALL),
            3 => tween_set_delay(id, 0.1),
            _ => tween_set_ease(id, random.u32(..10), random.u32(..3)),
        };
        assert_eq!(status, TWEEN_OK);
        self.ids.push(id);
    }

    fn play_frame(&mut self, random: &mut Rng) {
        (0..30).for_each(|_| self.add(random));
        (0..5).for_each(|_| _ = tween_kill(self.ids[random.usize(..self.ids.len())]));
        assert_eq!(tween_clock_set_paused(self.manager, TWEEN_CLOCK_WALL, random.bool().into()), TWEEN_OK);
        assert_eq!(tween_manager_update(self.manager, 1.0 / 60.0), TWEEN_OK);
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        tween_manager_destroy(self.manager);
        // SAFETY: `new` leaked this box, and the manager that wrote to it has gone.
        drop(unsafe { Box::from_raw(self.cells) });
    }
}

#[test]
fn a_crowd_that_comes_and_goes_is_restored_even_after_a_trim() {
    let (mut straight, mut crowd, mut wrong) = (Crowd::new(), Crowd::new(), Rng::with_seed(0));
    let snapshot = tween_snapshot_create(crowd.manager);
    for frame in 1..50 {
        let (values, count) = (crowd.values(), crowd.ids.len());
        assert_eq!(tween_snapshot_save(snapshot), TWEEN_OK);
        (0..wrong.u8(..3)).for_each(|_| crowd.play_frame(&mut wrong));
        if frame % 7 == 0 {
            assert_eq!(
                (tween_manager_kill_all(crowd.manager), tween_manager_trim(crowd.manager)),
                (TWEEN_OK, TWEEN_OK)
            );
        }
        crowd.put_back(values);
        crowd.ids.truncate(count);
        assert_eq!((tween_snapshot_restore(snapshot), validate(crowd.manager)), (TWEEN_OK, TWEEN_OK));
        [&mut straight, &mut crowd].into_iter().for_each(|side| side.play_frame(&mut Rng::with_seed(frame)));
        assert!(crowd.values() == straight.values(), "frame {frame} differs");
    }
    assert!(crowd.ids.iter().filter(|&&id| tween_is_running(id) != 0).count() > 500);
}
