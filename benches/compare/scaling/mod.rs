//! The section that times every function at N and 10N, to show that its cost follows only what it should.

mod bursts;
mod calls;
pub mod heap;
mod setting;
mod stage;
mod tally;
mod world;

use std::time::{Duration, Instant};

use calls::Call;
use setting::{Setting, Variant};
use tally::{Case, Growth, Tally};
use world::{Wear, World};

use crate::report::Report;
use crate::selection::Rows;
use crate::stopwatch::{self, Stopwatch};

const N: usize = 1_000;

/// A case that fails is measured this often in all, since a busy machine can slow either side.
const ATTEMPTS: usize = 3;

/// One setting at both sizes. The calls share its worlds, since building one takes far longer than most calls.
struct Pair {
    setting: Setting,
    variant: Variant,
    worlds: [Option<World>; 2],
}

impl Pair {
    fn world(&mut self, side: usize) -> &mut World {
        self.worlds[side].get_or_insert_with(|| {
            let world = World::new(self.setting, self.variant, [N, 10 * N][side]);
            // A call that spends its world is timed straight after this, when only a small world would be in cache.
            stopwatch::cool_caches();
            world
        })
    }

    fn time_once(&mut self, call: &Call, side: usize) -> f64 {
        let world = self.world(side);
        let time = (call.run)(world);
        world.tidy();
        self.worlds[side].take_if(|world| world.wear == Wear::Spent);
        time.as_secs_f64()
    }

    /// The medians of 3 to 31 calls, as time allows. The sizes take turns.
    fn time(&mut self, call: &Call) -> [f64; 2] {
        // Building is not to use up the time for the calls.
        (0..2).for_each(|side| _ = self.world(side));
        let (start, mut turns) = (Instant::now(), Vec::new());
        while turns.len() < 3 || turns.len() < 31 && start.elapsed() < Duration::from_millis(10) {
            turns.push([0, 1].map(|side| self.time_once(call, side)));
        }
        [0, 1].map(|side| stopwatch::median(turns.iter().map(|times| times[side])))
    }
}

fn cases_of_setting(group: &str, setting: Setting, calls: &[&Call], rows: &Rows) -> Vec<Case> {
    let mut cases = Vec::new();
    for (variant_name, variant) in Variant::ALL {
        let mut pair = Pair { setting, variant, worlds: [None, None] };
        for call in calls {
            let name = format!("{group}; {variant_name}; {}", call.label());
            if rows.wants(&name) {
                let growth = if setting.grows(call.follows) { Growth::Linear } else { Growth::Constant };
                let fitting = (1..ATTEMPTS).map(|_| pair.time(call)).find(|&times| growth.allows(times));
                let times = fitting.unwrap_or_else(|| pair.time(call));
                cases.push(Case { function: call.function, name, growth, times });
            }
        }
    }
    cases
}

fn cases_of_burst(burst: &bursts::Burst, rows: &Rows) -> Vec<Case> {
    let mut cases = Vec::new();
    for (variant_name, variant) in Variant::ALL {
        let name = format!("{}; {variant_name}", burst.name);
        if rows.wants(&name) {
            let [small, large] = [burst.n, 10 * burst.n].map(|n| (burst.measure)(variant, n));
            cases.extend(small.into_iter().zip(large).map(|((function, small), (_, large))| Case {
                function,
                name: format!("{name}; {function}"),
                growth: burst.growth,
                times: [small, large],
            }));
        }
    }
    cases
}

pub fn run(_: &mut Stopwatch, rows: &Rows) -> Report {
    let (calls, mut tally) = (calls::all(), Tally::new());
    for (group, setting) in Setting::ALL {
        tally.add_group(group, N, &cases_of_setting(group, setting, &calls, rows));
    }
    for burst in &bursts::ALL {
        tally.add_group(burst.name, burst.n, &cases_of_burst(burst, rows));
    }
    tally.finish(rows.in_full)
}
