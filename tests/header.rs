//! The committed header is current, is strict C and C++, and matches what the library exports.

mod support;

use std::{env, fs};

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/tween.h"));

#[test]
fn the_committed_header_is_the_generated_one() {
    let path = support::project_path("include/tween.h");
    if env::var_os("TWEEN_BLESS").is_some_and(|value| value == "1") && support::read(&path) != GENERATED {
        fs::write(&path, GENERATED).expect("the header is writable");
    }
    let current = support::read(&path).lines().eq(GENERATED.lines());
    assert!(current, "include/tween.h is out of date; run `TWEEN_BLESS=1 cargo test --test header`");
}

/// Linking shows that the names are not mangled, and the second include that the guard works.
fn links_as(name: &str, standard: &str) {
    let program = "#include <tween.h>\n#include <tween.h>\nint main(void) { return tween_version() == 0; }\n";
    let strict = [standard, "-pedantic-errors", "-Wconversion", "-Wshadow", "-Wundef"];
    support::compile_and_run(&support::write_source(name, program), &strict);
}

#[test]
fn compiles_as_strict_c99() {
    links_as("strict.c", "-std=c99");
}

#[test]
fn compiles_as_strict_cpp11() {
    links_as("strict.cpp", "-std=c++11");
}

#[test]
fn the_version_is_the_crates() {
    for part in [
        concat!("MAJOR ", env!("CARGO_PKG_VERSION_MAJOR")),
        concat!("MINOR ", env!("CARGO_PKG_VERSION_MINOR")),
        concat!("PATCH ", env!("CARGO_PKG_VERSION_PATCH")),
    ] {
        assert!(GENERATED.lines().any(|line| line == format!("#define TWEEN_VERSION_{part}")), "{part}");
    }
}

/// Each function's name, and whether a comment precedes it.
fn declared_functions() -> Vec<(&'static str, bool)> {
    let lines: Vec<_> = GENERATED.lines().collect();
    let declaration = |pair: &[&'static str]| {
        let name = pair[1].split_once('(')?.0.rsplit([' ', '*']).next()?;
        (pair[1].starts_with(char::is_alphabetic) && !name.is_empty()).then_some((name, pair[0] == " */"))
    };
    lines.windows(2).filter_map(declaration).collect()
}

#[test]
fn every_function_is_prefixed_and_documented() {
    let functions = declared_functions();
    assert!(!functions.is_empty());
    for (name, documented) in functions {
        assert!(name.starts_with("tween_") && documented, "{name}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_library_exports_the_headers_functions_and_nothing_else() {
    use std::collections::BTreeSet;

    let mut nm = std::process::Command::new("nm");
    let symbols = support::output_of(nm.args(["--dynamic", "--defined-only"]).arg(support::shared_library()));
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.split_whitespace().last()).collect();
    let declared: BTreeSet<_> = declared_functions().into_iter().map(|(name, _)| name).collect();
    let differing: Vec<_> = exported.symmetric_difference(&declared).collect();
    assert!(differing.is_empty(), "exported or declared, but not both: {differing:?}");
}
