//! Seeded scripts of calls, and those that the fuzzer has found faults with. TWEEN_SEEDS=N tries more of them.

mod script;

use std::sync::Once;
use std::{env, fs, panic, process};

/// The library catches its own panics, so they have to be noticed on the way.
fn run(name: &str, script: &[u8]) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            report(info);
            process::abort();
        }));
    });
    // With --nocapture, the last of these names the script that fails.
    println!("{name}");
    script::run(script);
}

#[test]
fn seeded_scripts_do_no_harm() {
    let seeds = env::var("TWEEN_SEEDS").map_or(300, |count| count.parse().expect("TWEEN_SEEDS is a number"));
    for seed in 0..seeds {
        let mut script = [0; 1000];
        fastrand::Rng::with_seed(seed).fill(&mut script);
        run(&format!("seed {seed}"), &script);
    }
}

#[test]
fn scripts_that_once_did_harm_do_none() {
    let scripts = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/random_calls/found")).expect("it exists");
    for path in scripts.map(|entry| entry.expect("it is readable").path()) {
        run(&path.display().to_string(), &fs::read(&path).expect("it is readable"));
    }
}
