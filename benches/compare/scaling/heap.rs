//! The section on what a small manager holds, and on whether a call repeated every frame makes that grow.

use tween::*;

use super::calls::{self, Call};
use super::setting::{Setting, Variant};
use super::stage::{LONG, Stage};
use super::world::{Wear, World};
use crate::report::{self, Report, Table};
use crate::scene::DT;
use crate::selection::Rows;
use crate::stopwatch::{Stopwatch, heap_growth};

const MOST_FOR_ONE_TWEEN: f64 = 16_384.0;

/// The allocator may round a block up, so a little growth is not the library's.
const NOISE: f64 = 1_024.0;

const LATE_FRAMES: usize = 8_000;

type Pause = fn(&World);

const PAUSES: [(&str, Pause); 4] = [
    ("nothing paused", |_| {}),
    ("the manager paused", |world| _ = c!(tween_manager_set_paused(world.manager, 1))),
    ("the clocks paused", |world| {
        for clock in [TWEEN_CLOCK_SIMULATION, TWEEN_CLOCK_WALL] {
            c!(tween_clock_set_paused(world.manager, clock, 1));
        }
    }),
    ("the roots paused", |world| [world.timeline, world.tween].into_iter().for_each(|id| _ = c!(tween_pause(id)))),
];

/// It is the mean of many managers, so that what the library sets up only once does not count.
fn manager_with_one_tween() -> f64 {
    let count = 200;
    let mut stages = Vec::with_capacity(count);
    let one = |_| {
        let mut stage = Stage::new(Variant::ALL[0].1, 1);
        let target = stage.new_target();
        stage.tween(&target, LONG, 0);
        stage.update(DT);
        stage
    };
    heap_growth(|| stages.extend((0..count).map(one))) / count as f64
}

/// The bytes gained once the call has warmed up, or None if it is not one that a host could repeat for ever.
fn growth_of(call: &Call, variant: Variant, pause: Pause) -> Option<f64> {
    let mut world = World::new(Setting::Crowd, variant, 2);
    (call.run)(&mut world);
    if world.wear != Wear::None {
        return None;
    }
    let mut play = |frames| {
        for _ in 0..frames {
            world.tidy();
            (call.run)(&mut world);
            // Some calls resume what was paused.
            pause(&world);
            c!(tween_manager_update(world.manager, DT));
        }
    };
    play(100);
    // Even a table that doubles grows within ten times its age. Only a suspect gets the long run.
    let suspect = heap_growth(|| play(900)) > 0.0;
    Some(if suspect { heap_growth(|| play(LATE_FRAMES)) } else { 0.0 })
}

pub fn run(_: &mut Stopwatch, rows: &Rows) -> Report {
    let (mut report, calls) = (Report::new(Table::new(&["heap", "result"])), calls::all());
    let name = "a manager with one tween";
    if rows.wants(name) {
        let bytes = manager_with_one_tween();
        let result = format!("{} bytes", report::count(bytes as usize));
        report.failures.extend((bytes >= MOST_FOR_ONE_TWEEN).then(|| format!("{name}: {result}")));
        report.table.row([name.into(), result]);
    }
    for (pause_name, pause) in PAUSES {
        let (mut cases, mut growing) = (0, Vec::new());
        for (call, (variant_name, variant)) in calls.iter().flat_map(|call| Variant::ALL.map(|variant| (call, variant)))
        {
            let name = format!("{pause_name}; {variant_name}; {}", call.label());
            let Some(bytes) = rows.wants(&name).then(|| growth_of(call, variant, pause)).flatten() else { continue };
            let result = format!("{name}: {bytes:.0} more bytes in {} frames", report::count(LATE_FRAMES));
            cases += 1;
            if rows.in_full {
                println!("{result}");
            }
            if bytes > NOISE {
                growing.push(call.function);
                report.failures.push(result);
            }
        }
        let result = match growing.first() {
            Some(function) => format!("{} of {cases} cases grow it, such as `{function}`", growing.len()),
            None => format!("none of {cases} cases grows it"),
        };
        if cases > 0 {
            report.table.row([format!("a call repeated every frame, with {pause_name}"), result]);
        }
    }
    report
}
