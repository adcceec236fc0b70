//! Compiles clip_reload.c against the library that cargo has just built, and runs it with the same arguments.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

fn main() -> ExitCode {
    let example = support::compile(&support::project_path("examples/clip_reload.c"), &[]);
    let status = support::command(&example).args(std::env::args_os().skip(1)).status();
    if status.expect("the example was just built").success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
