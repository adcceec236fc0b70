//! Ways of measuring a scene. Times are in seconds.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

use crate::scene::Scene;

pub type NewScene<'a> = &'a dyn Fn() -> Box<dyn Scene>;

pub struct Stopwatch {
    criterion: Criterion,
}

pub fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn medians<const N: usize>(turns: &[[Duration; N]]) -> [f64; N] {
    std::array::from_fn(|side| median(turns.iter().map(|times| times[side].as_secs_f64())))
}

fn time_frames(scene: &mut dyn Scene, frames: usize) -> Duration {
    let start = Instant::now();
    (0..frames).for_each(|_| scene.frame());
    start.elapsed()
}

impl Stopwatch {
    pub fn new() -> Self {
        let (warm_up, measurement) = (Duration::from_millis(100), Duration::from_millis(700));
        let criterion = Criterion::default().warm_up_time(warm_up).measurement_time(measurement);
        Self { criterion: criterion.sample_size(10).nresamples(2000) }
    }

    /// The time of each side's frame: the median of criterion's runs, each of which is `frames` frames of a new scene.
    /// The sides take turns, so that a machine whose speed drifts slows them alike.
    /// Criterion reports on the first, and on how it has changed since the last `cargo bench`.
    pub fn frames<const N: usize>(&mut self, name: &str, frames: usize, sides: [NewScene; N]) -> [f64; N] {
        let mut runs = Vec::new();
        let mut run = || {
            let times = sides.map(|scene| time_frames(&mut *scene(), frames) / frames as u32);
            runs.push(times);
            times[0]
        };
        let mut group = self.criterion.benchmark_group(name);
        group
            .sampling_mode(SamplingMode::Flat)
            .bench_function("libtween", |bencher| bencher.iter_custom(|count| (0..count).map(|_| run()).sum()));
        group.finish();
        medians(&runs)
    }
}

/// The scenes take turns of one frame.
pub fn median_frames<const N: usize>(mut scenes: [Box<dyn Scene>; N], frames: usize) -> [f64; N] {
    let turns: Vec<_> = (0..frames).map(|_| scenes.each_mut().map(|scene| time_frames(&mut **scene, 1))).collect();
    medians(&turns)
}

/// Each frame counts with its best of several runs: a hitch of the library's recurs, and one of the system's does not.
pub fn mean_and_worst_frame(frames: usize, scene: NewScene) -> [f64; 2] {
    let mut best = vec![f64::INFINITY; frames];
    for mut scene in (0..5).map(|_| scene()) {
        best.iter_mut().for_each(|best| *best = best.min(time_frames(&mut *scene, 1).as_secs_f64()));
    }
    [best.iter().sum::<f64>() / frames as f64, best.into_iter().fold(0.0, f64::max)]
}

/// glibc counts the small blocks that it caches for a thread as in use. Full caches hold the same at every reading.
fn fill_allocator_caches() {
    for size in (24..=1032).step_by(16) {
        black_box([(); 32].map(|()| Vec::<u8>::with_capacity(size)));
    }
}

/// Pushes everything else out of the core's own caches.
pub fn cool_caches() {
    black_box(vec![1u8; 4 << 20]);
}

/// The bytes that glibc's allocator hands out during `work`, its own overhead included, less those given back.
pub fn heap_growth(work: impl FnOnce()) -> f64 {
    let in_use = || {
        fill_allocator_caches();
        // SAFETY: it only reads the allocator's counters.
        let counters = unsafe { libc::mallinfo2() };
        (counters.uordblks + counters.hblkhd) as f64
    };
    let before = in_use();
    work();
    in_use() - before
}
