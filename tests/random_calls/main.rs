//! Seeded scripts of calls. TWEEN_SEEDS=N tries more of them.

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
    let seeds = env::var("TWEEN_SEEDS").map_or(1000, |count| count.parse().expect("TWEEN_SEEDS is a number"));
    for seed in 0..seeds {
        // With --nocapture, the last of these names the seed that fails.
        println!("seed {seed}");
        let mut script = [0; 1000];
        fastrand::Rng::with_seed(seed).fill(&mut script);
        script::run(&script);
    }
}
