//! The section that sets libtween against other libraries.

use crate::ours::Ours;
use crate::report::{self, Report, Table};
use crate::scene::{self, Eases, LIVE, MANY, STEADY_FRAMES};
use crate::selection::Rows;
use crate::stopwatch::{self, NewScene, Stopwatch};
use crate::{peer, tweeny};

pub fn run(watch: &mut Stopwatch, rows: &Rows) -> Report {
    let mut bars = Vec::new();
    let mut table = Table::new(&["workload", "libtween", "peer", "times as fast", "mean frame", "worst frame"]);
    let mut compare = |name: &str, units, frames, peer: &str, ours: NewScene, theirs: NewScene| {
        if rows.wants(name) {
            scene::assert_agree(name, frames, 1e-3, [ours(), theirs()]);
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
            bars.push((format!("{name} ({})", peer.replace('`', "")), their_time / our_time));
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
    Report { bars, ..Report::new(table) }
}
