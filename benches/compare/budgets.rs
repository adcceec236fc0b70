//! The section on memory, threads and rollback, which are measured against the library itself.

use std::{iter, thread};

use crate::ours::{self, Ours};
use crate::report::{self, Report, Table};
use crate::scene::{Eases, LIVE, MANY, STEADY_FRAMES, Scene};
use crate::selection::Rows;
use crate::stopwatch::{self, NewScene, Stopwatch};
use crate::tweeny;

fn heap_per_tween() -> String {
    let heap_of = |count: usize, scene: fn(usize) -> Box<dyn Scene>| {
        let mut scene = scene(count);
        stopwatch::heap_growth(|| scene.frame()) / count as f64
    };
    // Spare capacity is largest just past a power of two.
    let counts = iter::successors(Some(50_001), |count| Some(count + count / 8)).take_while(|&count| count < 1_100_000);
    let counts = counts.chain((16..=20).map(|bits| (1 << bits) + 1));
    let most = counts.map(|count| heap_of(count, Ours::creation)).fold(0.0, f64::max);
    format!("{most:.0} bytes (tweeny: {:.0})", heap_of(MANY, tweeny::creation))
}

fn ageing() -> String {
    let mut churn = Ours::churn(LIVE);
    (0..600).for_each(|_| churn.frame());
    let growth = stopwatch::heap_growth(|| (0..10_000).for_each(|_| churn.frame()));
    let [old, young] = stopwatch::median_frames([churn, Ours::churn(LIVE)], 600);
    format!("{growth:.0} more bytes, {} the frame time", report::ratio(old / young))
}

fn two_threads() -> String {
    let on_threads = |threads: usize| {
        let run = || stopwatch::median_frames([Ours::churn(LIVE)], 300)[0];
        let each: Vec<_> = thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|_| scope.spawn(run)).collect();
            running.into_iter().map(|thread| thread.join().expect("a scene does not panic")).collect()
        });
        each.iter().map(|frame| 1.0 / frame).sum::<f64>()
    };
    report::ratio(stopwatch::median((0..7).map(|_| on_threads(2) / on_threads(1))))
}

pub fn run(watch: &mut Stopwatch, rows: &Rows) -> Report {
    let mut table = Table::new(&["measure", "result"]);
    let mut row = |name: &str, measure: &mut dyn FnMut() -> String| {
        if rows.wants(name) {
            table.row([name.into(), measure()]);
        }
    };
    row("heap per running vec3 tween, at the worst count from 50,000 to 1,100,000", &mut heap_per_tween);
    row("10,000 short tweens, after 10,000 more frames", &mut ageing);
    row("frames per second of two managers on two threads, against one", &mut two_threads);
    for (what, action) in ours::ROLLBACK {
        row(&format!("{what} of 1,000 tweens"), &mut || {
            let sides: [NewScene; 2] = [&|| Ours::rolling_back(1_000, action), &|| Ours::steady(1_000, Eases::Quad)];
            let [time, update] = watch.frames(&format!("budgets: {what}"), STEADY_FRAMES, sides);
            format!("{}, or {:.1} updates", report::time(time), time / update)
        });
    }
    Report::new(table)
}
