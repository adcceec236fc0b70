//! The committed header is current, is strict C and C++, and matches what the library exports.

mod support;

use std::sync::LazyLock;
use std::{env, fs};

static GENERATED: LazyLock<String> = LazyLock::new(|| {
    let mut config = cbindgen::Config::from_file(support::project_path("cbindgen.toml")).expect("the file is valid");
    config.header = Some(support::read(&support::project_path("src/ffi/preamble.h")).trim_end().into());
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(support::project_path("src/abi/mod.rs"))
        .with_src(support::project_path("src/ffi/mod.rs"))
        .generate()
        .expect("cbindgen understands the exports")
        .write(&mut header);
    String::from_utf8(header).expect("the header is UTF-8")
});

#[test]
fn the_committed_header_is_the_generated_one() {
    let path = support::project_path("include/tween.h");
    if env::var_os("TWEEN_BLESS").is_some_and(|value| value == "1") && support::read(&path) != *GENERATED {
        fs::write(&path, &*GENERATED).expect("the header is writable");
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

#[cfg(target_os = "linux")]
#[test]
fn the_soname_is_the_files_name() {
    let mut readelf = std::process::Command::new("readelf");
    let dynamic = support::output_of(readelf.arg("--dynamic").arg(support::shared_library()));
    assert!(dynamic.lines().any(|line| line.contains("(SONAME)") && line.ends_with("[libtween.so]")), "{dynamic}");
}

/// The tests of stale handles and of calls from callbacks go through this list.
#[test]
fn every_function_that_takes_a_handle_is_in_the_list_of_calls() {
    let takes_none = [
        "version",
        "status_name",
        "manager_create",
        "ease_evaluate",
        "curve_evaluate",
        "clip_parse",
        "signal_id",
        "inertia_get_rest",
        "rubber_band",
    ];
    let list = support::read(&support::project_path("c-tests/every_call.h"));
    for (name, _) in declared_functions() {
        assert!(takes_none.contains(&&name["tween_".len()..]) || list.contains(&format!("({name}(")), "{name}");
    }
}

/// Burst, IL2CPP and Zig do not all agree with C on how these are passed.
#[test]
fn nothing_is_a_bool_an_enum_or_a_struct_by_value() {
    let code = GENERATED.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    for line in code.filter(|line| !line.starts_with("typedef struct")) {
        let words: Vec<_> = line.split([' ', '(', ',']).collect();
        assert!(!words.iter().any(|word| ["bool", "enum", "int", "long", "size_t"].contains(word)), "{line}");
        assert!(words.windows(3).all(|words| words[0] != "struct" || words[2].starts_with('*')), "{line}");
    }
}

#[test]
fn failures_go_to_stderr_by_default_and_stale_handles_go_nowhere() {
    let program = "#include <tween.h>\nint main(void) {\n\
                   TweenId id = tween_mark(tween_manager_create(0), 0);\n\
                   tween_set_delay(id, -1); tween_kill(id); return tween_kill(id) != TWEEN_GONE; }\n";
    let executable = support::compile(&support::write_source("default_log.c", program), &[]);
    let output = support::command(&executable).output().expect("the program starts");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && output.stdout.is_empty());
    assert!(
        stderr.lines().count() == 1 && stderr.contains("TWEEN_ERROR_RANGE") && stderr.contains("delay"),
        "{stderr}"
    );
}
