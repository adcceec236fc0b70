//! The section on how the cost of one tween changes with their number, as the caches run out.

use crate::ours::{Ours, Stagger, StaggerStep};
use crate::report::{self, Report, Table};
use crate::scene::{Eases, Floor, STEADY_FRAMES, Scene};
use crate::selection::Rows;
use crate::stopwatch::{NewScene, Stopwatch};

type SceneOf<'a> = &'a dyn Fn(usize) -> Box<dyn Scene>;

fn cells<const N: usize>(
    watch: &mut Stopwatch,
    name: &str,
    counts: [usize; N],
    frames: usize,
    scene: SceneOf,
) -> Vec<String> {
    let sides = counts.map(|count| move || scene(count));
    let times = watch.frames(&format!("counts: {name}"), frames, sides.each_ref().map(|side| side as NewScene));
    let cells = times.iter().zip(counts).map(|(time, count)| report::time(time / count as f64));
    [name.into()].into_iter().chain(cells).collect()
}

pub fn run(watch: &mut Stopwatch, rows: &Rows) -> Report {
    let mut table = Table::new(&["per tween, among", "1,000", "10,000", "100,000", "1,000,000"]);
    let frames: [(_, SceneOf); 2] =
        [("a frame", &|count| Ours::steady(count, Eases::Quad)), ("a frame of the floor", &Floor::scene)];
    for (name, scene) in frames.into_iter().filter(|(name, _)| rows.wants(name)) {
        table.row(cells(watch, name, [1_000, 10_000, 100_000, 1_000_000], STEADY_FRAMES, scene));
    }
    // Staggers of a million would take longer than all the other benchmarks together.
    for (name, step) in StaggerStep::ALL.into_iter().filter(|(name, _)| rows.wants(name)) {
        let cells = cells(watch, name, [1_000, 10_000, 100_000], 1, &|count| Stagger::before(step, count));
        table.row(cells.into_iter().chain([String::new()]));
    }
    Report::new(table)
}
