//! Compiles demo.c against the library that cargo has just built, and runs it.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

fn main() -> ExitCode {
    let demo = support::compile(&support::project_path("examples/demo.c"), &[]);
    let status = support::command(&demo).status().expect("the demo was just built");
    if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
