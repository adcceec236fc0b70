//! Builds and runs the C++ wrapper's tests and its small examples. `.ci/cpp` covers what needs more than a compiler.

mod support;

use std::path::{Path, PathBuf};

fn run_all(directory: &str) {
    let sources = support::files_in(directory, "cpp");
    assert!(!sources.is_empty());
    let name = |source: &PathBuf| source.display().to_string();
    support::check_all(&sources, name, |source| {
        // Compiling is nearly all of the time.
        support::compile_and_run(source, &[standard_of(source), "-O0"]);
    });
}

fn standard_of(source: &Path) -> &'static str {
    if support::read(source).contains("co_await") { "-std=c++20" } else { "-std=c++17" }
}

#[test]
fn tests_pass() {
    run_all("tests/cpp");
}

#[test]
fn examples_run() {
    run_all("cpp-examples");
}

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[test]
fn the_wrapper_uses_every_function_of_the_c_api() {
    let wrapper: String = support::files_in("include/tween", "hpp").iter().map(|file| support::read(file)).collect();
    let code = wrapper.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    let used: Vec<_> = code.flat_map(identifiers).collect();

    let header = support::read(&support::project_path("include/tween.h"));
    let declarations = header.lines().filter(|line| !line.starts_with([' ', '/', '#']));
    let functions: Vec<_> = declarations.flat_map(identifiers).filter(|name| name.starts_with("tween_")).collect();
    assert!(functions.contains(&"tween_manager_update"));

    // The shortcut is tween_to() on floats in memory, which the wrapper calls.
    let missing: Vec<_> = functions.into_iter().filter(|name| !used.contains(name)).collect();
    assert_eq!(missing, ["tween_to_floats"]);
}
