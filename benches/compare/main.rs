//! libtween against its peers, in one process. docs/performance.md has the method.
//!
//! `cargo bench` prints the tables, and with TWEEN_BLESS=1 also writes them and the chart into the docs.
//! `cargo bench -- NAME` runs only the workloads whose names contain NAME.
#![allow(unsafe_code)]

mod library;
mod ours;
mod peer;
mod report;
mod scene;
mod stopwatch;
#[path = "../../tests/support/mod.rs"]
mod support;
mod tweeny;

use std::thread;

use ours::{Feature, Ours, Stagger, StaggerStep};
use report::{Report, Table};
use scene::{Eases, Floor, Scene};
use stopwatch::{NewScene, Stopwatch};

const MANY: usize = 100_000;
const LIVE: usize = 10_000;

/// Few enough that no steady tween ends.
const STEADY_FRAMES: usize = 24;

fn against_the_peers(watch: &mut Stopwatch, report: &mut Report) {
    let mut table = Table::new(&["workload", "libtween", "peer", "times as fast", "mean frame", "worst frame"]);
    let mut compare = |name: &str, units, frames, peer, ours: NewScene, theirs: NewScene| {
        if watch.wants(name) {
            scene::assert_agree(name, frames, ours(), theirs());
            let times = watch.frames(name, frames, [ours, theirs]);
            let [our_time, their_time] = times.map(|time| time / units as f64);
            let [mean, worst] = stopwatch::mean_and_worst_frame(frames, ours).map(report::time);
            let [ours, theirs] = [our_time, their_time].map(report::time);
            table.row([
                name.into(),
                ours,
                format!("{theirs} ({peer})"),
                report::ratio(their_time / our_time),
                mean,
                worst,
            ]);
            report.bar(name, peer, their_time / our_time);
        }
    };
    let rust = "`tween` crate";
    for (many, count) in [("100,000", MANY), ("10,000", LIVE)] {
        for (curves, eases) in [("Quad InOut", Eases::Quad), ("31 curves", Eases::Mixed)] {
            let name = format!("{many} vec3 tweens, {curves}");
            compare(&name, count, STEADY_FRAMES, rust, &|| Ours::steady(count, eases), &|| peer::steady(count, eases));
        }
    }
    compare("10,000 short tweens, each starting another", LIVE, 120, rust, &|| Ours::churn(LIVE), &|| {
        peer::churn(LIVE)
    });
    compare("10,000 looping sequences of 8", LIVE, 240, rust, &|| Ours::sequences(LIVE), &|| peer::sequences(LIVE));
    compare("100,000 waiting in their delay", 1, 60, rust, &|| Ours::waiting(MANY), &|| peer::waiting(MANY));
    compare("100,000 created and first updated", MANY, 1, "tweeny", &|| Ours::creation(MANY), &|| {
        tweeny::creation(MANY)
    });
    compare("10 vec3 tweens", 10, STEADY_FRAMES, rust, &|| Ours::steady(10, Eases::Quad), &|| {
        peer::steady(10, Eases::Quad)
    });
    report.table("peers", table);
}

fn features(watch: &mut Stopwatch, report: &mut Report) {
    let name = "features";
    if !watch.wants(name) {
        return;
    }
    let mut table = Table::new(&["100,000 of", "each", "times a vec3 in memory"]);
    let mut row = |what: &str, scene: NewScene| {
        let plain = || Ours::steady(MANY, Eases::Quad);
        let [time, plain] = watch.frames(&format!("{name}: {what}"), STEADY_FRAMES, [scene, &plain]);
        table.row([what.into(), report::time(time / MANY as f64), report::ratio(time / plain)]);
    };
    row("the floor: 12 bytes stored through a pointer", &|| Floor::scene(MANY));
    for (what, feature) in Feature::ALL {
        row(what, &|| Ours::featuring(MANY, feature));
    }
    report.table(name, table);
}

fn scaling(watch: &mut Stopwatch, report: &mut Report) {
    let name = "scaling";
    if !watch.wants(name) {
        return;
    }
    let counts = [1_000, 10_000, 100_000, 1_000_000];
    let mut table = Table::new(&["per tween, among", "1,000", "10,000", "100,000", "1,000,000"]);
    let mut row = |what: &str, frames, scene: &dyn Fn(usize) -> Box<dyn Scene>| {
        let sides = counts.map(|count| move || scene(count));
        let times = watch.frames(&format!("{name}: {what}"), frames, sides.each_ref().map(|side| side as NewScene));
        let cells = times.iter().zip(counts).map(|(time, count)| report::time(time / count as f64));
        table.row([what.into()].into_iter().chain(cells));
    };
    row("a frame", STEADY_FRAMES, &|count| Ours::steady(count, Eases::Quad));
    row("a frame of the floor", STEADY_FRAMES, &Floor::scene);
    for (what, step) in StaggerStep::ALL {
        row(what, 1, &|count| Stagger::before(step, count));
    }
    report.table(name, table);
}

/// What is measured once, or against the library itself.
fn budgets(watch: &mut Stopwatch, report: &mut Report) {
    let name = "budgets";
    if !watch.wants(name) {
        return;
    }
    let mut table = Table::new(&["measure", "result"]);
    let heap_of =
        |count: usize, scene: fn(usize) -> Box<dyn Scene>| stopwatch::heap_growth(&mut *scene(count), 1) / count as f64;
    let counts =
        std::iter::successors(Some(50_001), |count| Some(count + count / 24)).take_while(|&count| count < 1_100_000);
    let most = counts
        .chain((16..=20).map(|bits| (1 << bits) + 1))
        .map(|count| heap_of(count, Ours::creation))
        .fold(0.0, f64::max);
    let bytes = format!("{most:.0} bytes (tweeny: {:.0})", heap_of(MANY, tweeny::creation));
    table.row(["heap per running vec3 tween, at the worst count from 50,000 to 1,100,000".into(), bytes]);

    let mut churn = Ours::churn(LIVE);
    (0..600).for_each(|_| churn.frame());
    let growth = stopwatch::heap_growth(&mut *churn, 36_000);
    let [old, young] = stopwatch::median_frames([churn, Ours::churn(LIVE)], 600);
    let late = report::ratio(old / young);
    table.row([
        "10,000 short tweens, after 36,000 more frames".into(),
        format!("{growth:.0} more bytes, {late} the frame time"),
    ]);

    let on_threads = |threads: usize| {
        let run = || stopwatch::median_frames([Ours::churn(LIVE)], 300)[0];
        let each: Vec<_> = thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|_| scope.spawn(run)).collect();
            running.into_iter().map(|thread| thread.join().expect("a scene does not panic")).collect()
        });
        each.iter().map(|frame| 1.0 / frame).sum::<f64>()
    };
    table.row([
        "frames per second of two managers on two threads, against one".into(),
        report::ratio(stopwatch::median((0..15).map(|_| on_threads(2) / on_threads(1)))),
    ]);

    for (what, action) in ours::ROLLBACK {
        let sides: [NewScene; 2] = [&|| Ours::rolling_back(1_000, action), &|| Ours::steady(1_000, Eases::Quad)];
        let [time, update] = watch.frames(&format!("{name}: {what}"), STEADY_FRAMES, sides);
        table.row([
            format!("{what} of 1,000 tweens"),
            format!("{}, or {:.1} updates", report::time(time), time / update),
        ]);
    }
    report.table(name, table);
}

fn main() {
    let (mut watch, mut report) = (Stopwatch::from_arguments(), Report::default());
    for part in [against_the_peers, features, scaling, budgets] {
        part(&mut watch, &mut report);
    }
    report.publish();
}
