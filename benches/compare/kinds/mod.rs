//! The section that sets each kind of tween against a scalar loop of the same formula.

mod formulas;
mod host;
mod ours;
mod plan;
mod scalar;

use plan::{Kind, Route, Workload};

use crate::report::{self, Report, Table};
use crate::scene::{self, Scene};
use crate::selection::Rows;
use crate::stopwatch::{NewScene, Stopwatch};

const COUNT: usize = 4_000;

/// Values are about 1 in size, and most move by ten times this in a frame.
const TOLERANCE: f64 = 1e-4;

const KINDS: [(&str, Kind); 18] = [
    ("plain vec3", Kind::Plain),
    ("cubic-bezier", Kind::Bezier),
    ("spring", Kind::Spring),
    ("OKLab colour", Kind::Oklab),
    ("3 doubles", Kind::Doubles),
    ("integer", Kind::Integer),
    ("angle", Kind::Angle),
    ("retargeted", Kind::Retargeted),
    ("shake", Kind::Shake),
    ("setter", Kind::Setter),
    ("keyframed curve", Kind::Keys),
    ("`steps()`", Kind::Steps),
    ("`linear()`", Kind::Linear),
    ("Catmull-Rom path", Kind::Path),
    ("even-speed path", Kind::EvenPath),
    ("quaternion", Kind::Quaternion),
    ("8-bit colour", Kind::Color8),
    ("16 floats", Kind::Wide),
];

const BATCHED: [Kind; 6] = [Kind::Plain, Kind::Spring, Kind::Keys, Kind::EvenPath, Kind::Color8, Kind::Wide];

fn workloads() -> Vec<(String, Workload)> {
    let of = |kind, route| Workload { kind, count: COUNT, route };
    let mut all: Vec<_> = KINDS.into_iter().map(|(name, kind)| (name.into(), of(Some(kind), Route::Direct))).collect();
    all.insert(1, ("plain vec3, only 30".into(), Workload { count: 30, ..all[0].1 }));
    all.push(("mixture".into(), of(None, Route::Direct)));
    let batched = KINDS.into_iter().filter(|(_, kind)| BATCHED.contains(kind));
    all.extend(batched.map(|(name, kind)| (format!("{name}, batch accessor"), of(Some(kind), Route::Batch))));
    all
}

/// A new scene's first frames would be timed with cold caches.
fn warmed_up(mut scene: Box<dyn Scene>) -> Box<dyn Scene> {
    (0..4).for_each(|_| scene.frame());
    scene
}

pub fn run(watch: &mut Stopwatch, rows: &Rows) -> Report {
    let mut table = Table::new(&["4,000 tweens", "libtween", "scalar loop", "times as fast"]);
    for (name, workload) in workloads().into_iter().filter(|(name, _)| rows.wants(name)) {
        // A few tweens need more frames to be timed well. Either number ends before the shortest tween does.
        let frames = if workload.count < COUNT { 100 } else { 16 };
        let plans = workload.plans();
        let sides: [NewScene; 2] =
            [&|| warmed_up(ours::scene(workload, &plans)), &|| warmed_up(scalar::scene(workload, &plans))];
        scene::assert_agree(&name, frames, TOLERANCE, sides.map(|side| side()));
        let times = watch.frames(&format!("kinds: {name}"), frames, sides);
        let [ours, scalar] = times.map(|time| report::time(time / workload.count as f64));
        table.row([name, ours, scalar, report::ratio(times[1] / times[0])]);
    }
    Report::new(table)
}
