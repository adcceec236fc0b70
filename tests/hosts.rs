//! What hosts do to a library, from the programs in c-tests/hosts. `.ci/platforms` repeats some on the release build.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

mod support;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

fn source(name: &str) -> PathBuf {
    support::project_path("c-tests/hosts").join(name)
}

/// Links a program with these libraries only.
fn link(name: &str, libraries: &[&Path]) -> PathBuf {
    let executable = support::scratch_path(&name.replace('.', "_"));
    let mut compiler = support::compiler(&source(name));
    support::output_of(compiler.arg("-o").arg(&executable).args(libraries).args(["-lm", "-ldl", "-pthread"]));
    executable
}

#[test]
fn the_library_unloads_and_loads_again() {
    support::output_of(support::command(&link("reload.c", &[])).arg(support::shared_library()));
}

#[test]
fn it_links_statically_before_and_after_another_rust_library() {
    let (own, neighbour) = (support::shared_library().with_extension("a"), support::scratch_path("libneighbour.a"));
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "--crate-type", "staticlib", "--target", env!("TARGET")]);
    support::output_of(rustc.arg(source("neighbour.rs")).arg("-o").arg(&neighbour));
    for [first, second] in [[&own, &neighbour], [&neighbour, &own]] {
        support::output_of(&mut support::command(&link("beside_rust.c", &[first, second])));
    }
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
fn flush_to_zero_changes_nothing() {
    support::compile_and_run(&source("flush_to_zero.c"), &["-pedantic"]);
}

#[test]
fn a_manager_destroyed_with_everything_running_leaks_nothing() {
    // Otherwise the compiler assumes that malloc and free leave the program's count alone.
    support::compile_and_run(&source("destroy_running.c"), &["-pedantic", "-fno-builtin"]);
}

#[test]
fn threads_may_make_any_call_at_any_time() {
    support::compile_and_run(&source("stress.c"), &["-pedantic"]);
}

#[test]
fn callbacks_may_yield_and_move_to_another_thread() {
    support::compile_and_run(&source("fibers.c"), &["-pedantic"]);
}

#[test]
fn running_out_of_address_space_is_an_error() {
    support::compile_and_run(&source("small_address_space.c"), &["-pedantic"]);
}
