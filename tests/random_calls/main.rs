//! Seeded scripts of calls. TWEEN_SEEDS=N tries more of them, and TWEEN_SEED=N starts with that one.

mod script;

use std::{env, panic, process};

#[test]
fn random_calls_do_no_harm() {
    // The library catches its own panics, so they have to be noticed on the way.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report(info);
        process::abort();
    }));
    let number =
        |name, usual| env::var(name).map_or(usual, |text| text.parse().expect("a seed or a count is a number"));
    let first = number("TWEEN_SEED", 0);
    for seed in first..first + number("TWEEN_SEEDS", 1000) {
        // With --nocapture, the last of these names the seed that fails.
        println!("seed {seed}");
        let mut script = [0; 1000];
        fastrand::Rng::with_seed(seed).fill(&mut script);
        script::run(&script);
    }
}
