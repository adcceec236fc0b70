//! Costs that come all at once, which the median of a repeated call would hide.

use std::time::Instant;

use tween::*;

use super::setting::Variant;
use super::stage::{LONG, Stage};
use super::tally::Growth;
use crate::scene::DT;

pub struct Burst {
    pub name: &'static str,
    pub n: usize,
    pub growth: Growth,
    /// The functions that it times, each with its time in seconds.
    pub measure: fn(Variant, usize) -> Vec<(&'static str, f64)>,
}

pub const ALL: [Burst; 3] = [
    Burst { name: "N parallel \"move, then call\" steps", n: 100, growth: Growth::Linear, measure: parallel_calls },
    Burst {
        name: "the first look-up among N owners and targets",
        n: 2_000,
        growth: Growth::Linear,
        measure: first_look_ups,
    },
    Burst { name: "the worst call while the indexes grow to N", n: 5_000, growth: Growth::Constant, measure: growing },
];

fn time<T>(call: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = call();
    (start.elapsed().as_secs_f64(), result)
}

/// The worst of a series of calls, for each function. A call counts with its best of three runs, because a hitch of
/// the library's recurs and one of the system's does not.
fn worst<const N: usize>(functions: [&'static str; N], run: impl Fn() -> Vec<[f64; N]>) -> Vec<(&'static str, f64)> {
    let runs = [run(), run(), run()];
    let best = |call: usize, function: usize| runs.iter().map(|run| run[call][function]).fold(f64::INFINITY, f64::min);
    let worst = |function| (0..runs[0].len()).map(|call| best(call, function)).fold(0.0, f64::max);
    functions.into_iter().enumerate().map(|(function, name)| (name, worst(function))).collect()
}

/// All the moves end together, so one frame has all the calls.
fn parallel_calls(variant: Variant, n: usize) -> Vec<(&'static str, f64)> {
    worst(["tween_manager_update"], || {
        let mut stage = Stage::new(variant, n);
        let timeline = c!(tween_timeline_create_with(stage.manager, TWEEN_FLAG_PARALLEL));
        for index in 0..n {
            let (steps, target) = (c!(tween_timeline_create(stage.manager)), stage.new_target());
            c!(tween_timeline_append(steps, stage.tween(&target, 3.5 * DT, stage.flags_of(index))));
            c!(tween_timeline_append(steps, stage.call()));
            c!(tween_set_owner(steps, 1 + index as u64));
            c!(tween_timeline_append(timeline, steps));
        }
        let frames = (0..5).map(|_| [time(|| stage.update(DT)).0]).collect();
        assert_eq!(unchecked!(tween_is_running(timeline)), 0);
        frames
    })
}

const LOOK_UPS: [&str; 2] = ["tween_manager_kill_owner", "tween_manager_is_animating"];

fn look_up(stage: &Stage, target: &TweenTarget) -> [f64; 2] {
    let by_owner = time(|| c!(tween_manager_kill_owner(stage.manager, u64::MAX))).0;
    [by_owner, time(|| c!(tween_manager_is_animating(stage.manager, target))).0]
}

/// Adds a tween with a target and an owner of its own. Returns the target and the times of the two calls.
fn add(stage: &mut Stage, index: usize) -> (TweenTarget, [f64; 2]) {
    let target = stage.new_target();
    let (creating, id) = time(|| stage.tween(&target, LONG, stage.flags_of(index)));
    (target, [creating, time(|| c!(tween_set_owner(id, 1 + index as u64))).0])
}

/// An index may be left unbuilt until it is first needed.
fn first_look_ups(variant: Variant, n: usize) -> Vec<(&'static str, f64)> {
    worst(LOOK_UPS, || {
        let mut stage = Stage::new(variant, n);
        let targets: Vec<_> = (0..n).map(|index| add(&mut stage, index).0).collect();
        vec![look_up(&stage, &targets[0])]
    })
}

/// Looking up after every addition leaves the library no way to put the work off.
fn growing(variant: Variant, n: usize) -> Vec<(&'static str, f64)> {
    worst(["tween_to", "tween_set_owner", LOOK_UPS[0], LOOK_UPS[1]], || {
        let mut stage = Stage::new(variant, n);
        let grow = |index| {
            let (target, [creating, owning]) = add(&mut stage, index);
            let [by_owner, by_target] = look_up(&stage, &target);
            [creating, owning, by_owner, by_target]
        };
        (0..n).map(grow).collect()
    })
}
