//! Builds and runs the programs in c-tests. `C_TEST=name cargo test --test c_programs` runs one of them.

mod support;

use std::env;

fn run_programs(directory: &str) {
    let mut sources = support::files_in(directory, "c");
    // The conformance runner reads a trace; tests/conformance.rs drives it.
    sources.retain(|source| !source.ends_with("replay.c"));
    assert!(!sources.is_empty());
    if let Some(only) = env::var_os("C_TEST") {
        sources.retain(|source| source.file_stem() == Some(&only));
    }
    support::check_all(
        &sources,
        |source| source.display().to_string(),
        // Optimising the tests takes longer than running them.
        |source| print!("{}", support::compile_and_run(source, &["-pedantic", "-O0"])),
    );
}

#[test]
fn topics() {
    run_programs("c-tests");
}

#[test]
fn jobs() {
    run_programs("c-tests/jobs");
}

#[test]
fn the_demo_crosses_the_track_and_returns() {
    let output = support::compile_and_run(&support::project_path("examples/demo.c"), &["-pedantic"]);
    let lane = output.lines().filter(|line| line.contains("linear"));
    let columns: Vec<_> = lane.map(|line| line.find('@').expect("every frame shows the runner")).collect();
    assert_eq!(columns.iter().max(), Some(&(columns[0] + 40)));
    assert_eq!(columns.last(), columns.first());
    assert!(output.trim_end().ends_with("done"));
}
