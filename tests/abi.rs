//! Every release in c-tests/abi still builds and runs. tests/header.rs ties the present header to the library.

#![cfg(target_os = "linux")]

mod support;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The directory of each release, oldest first, which holds its tween.h and program.c.
fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(support::project_path("c-tests/abi")).expect("the directory exists");
    let mut releases: Vec<_> = entries.map(|entry| entry.expect("the directory is readable").path()).collect();
    releases.sort_by_key(|release| (release.as_os_str().len(), release.clone()));
    assert!(!releases.is_empty());
    releases
}

fn present_header() -> String {
    support::read(&support::project_path("include/tween.h"))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The declarations of a header in cbindgen's layout.
#[derive(Default)]
struct Header {
    constants: Vec<(String, String)>,
    /// Each struct's name and the declarations of its fields.
    structs: Vec<(String, Vec<String>)>,
    /// Each other typedef and each function: its name and its declaration.
    others: Vec<(String, String)>,
}

impl Header {
    fn parse(text: &str) -> Self {
        let (mut header, mut code) = (Self::default(), String::new());
        for line in text.lines().map(str::trim) {
            if let Some((name, value)) = line.strip_prefix("#define ").and_then(|rest| rest.split_once(' ')) {
                header.constants.push((name.into(), value.into()));
            } else if !line.starts_with(['#', '/', '*']) && !line.contains(r#"extern "C""#) {
                code = code + line + " ";
            }
        }
        let mut statements = code.split(';').map(str::trim).filter(|statement| !statement.is_empty());
        while let Some(statement) = statements.next() {
            if let Some((head, first)) = statement.split_once('{') {
                let rest = statements.by_ref().take_while(|field| !field.starts_with('}'));
                header.structs.push((declared(head).into(), [first].into_iter().chain(rest).map(Into::into).collect()));
            } else {
                header.others.push((declared(statement).into(), statement.into()));
            }
        }
        header
    }

    fn functions(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|(name, _)| name.as_str()).filter(|name| name.starts_with("tween_"))
    }
}

/// The name that a declaration declares.
fn declared(declaration: &str) -> &str {
    let name = match declaration.split_once("(*") {
        Some((_, pointer)) => words(pointer).next(),
        None => declaration.split(['(', '[']).next().and_then(|head| words(head).next_back()),
    };
    name.expect("a declaration has a name")
}

/// C that compiles only if `new` keeps everything in `old`.
fn assertions(old: &Header, new: &Header) -> Result<String, std::fmt::Error> {
    let mut c = String::new();
    let mut assert = |what: &str, condition: String| writeln!(c, "_Static_assert({condition}, \"{what} changed\");");
    for (name, value) in &old.constants {
        if !["TWEEN_VERSION_MINOR", "TWEEN_VERSION_PATCH"].contains(&name.as_str()) {
            assert(name, format!("{name} == ({value}) && SAME_TYPE({name}, {value})"))?;
        }
    }
    let mut renamed = String::new();
    for (name, declaration) in &old.others {
        writeln!(renamed, "{};", declaration.replacen(name, &format!("old_{name}"), 1))?;
        assert(name, format!("SAME_TYPE({name}, old_{name})"))?;
    }
    for (name, fields) in &old.structs {
        writeln!(renamed, "typedef struct {{ {}; }} old_{name};", fields.join("; "))?;
        for field in fields.iter().map(|field| declared(field)) {
            let same_place = format!("offsetof({name}, {field}) == offsetof(old_{name}, {field})");
            let same_type = format!("SAME_TYPE((({name} *)0)->{field}, ((old_{name} *)0)->{field})");
            assert(&format!("{name}.{field}"), format!("{same_place} && {same_type}"))?;
        }
        // A field in the old padding would not change `size`, and old programs leave garbage there.
        let new_fields = new.structs.iter().filter(|(other, _)| other == name).flat_map(|(_, fields)| fields);
        for field in new_fields.map(|field| declared(field)) {
            if !fields.iter().any(|old| declared(old) == field) {
                let grows = u8::from(declared(&fields[0]) == "size");
                assert(
                    &format!("{name}'s size"),
                    format!("{grows} && offsetof({name}, {field}) >= sizeof(old_{name})"),
                )?;
            }
        }
    }
    let same_type = "#define SAME_TYPE(a, b) __builtin_types_compatible_p(__typeof__(a), __typeof__(b))";
    Ok(format!("#include <stddef.h>\n{same_type}\n{renamed}{c}"))
}

/// The command's complaint, if it fails.
fn attempt(command: &mut Command) -> Result<(), String> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(()) } else { Err(format!("{}\n{printed}", output.status)) }
}

/// `job` names the scratch file.
fn header_keeps(old: &str, new: &str, job: &str) -> Result<(), String> {
    let assertions = assertions(&Header::parse(old), &Header::parse(new)).expect("strings can be written to");
    let source = support::write_source(&format!("{job}.c"), &format!("{new}\n{assertions}"));
    let mut layouts: Vec<&[&str]> = vec![&[]];
    if cfg!(target_arch = "x86_64") {
        // As on 32-bit ARM and WebAssembly.
        layouts.push(&["-m32", "-malign-double", "-ffreestanding"]);
    }
    layouts
        .iter()
        .try_for_each(|flags| attempt(support::compiler(&source).args(["-std=c11", "-fsyntax-only"]).args(*flags)))
}

/// Builds the release's program against its own header, and runs it with every symbol bound at the start.
fn program_runs(release: &Path, library_directory: &Path, job: &str) -> Result<(), String> {
    let executable = support::scratch_path(job);
    let mut compiler = support::compiler(&release.join("program.c"));
    compiler.arg("-o").arg(&executable).arg("-L").arg(own_library_directory());
    support::output_of(compiler.args(["-pedantic", "-ltween", "-lm"]));
    attempt(support::command(&executable).env("LD_LIBRARY_PATH", library_directory).env("LD_BIND_NOW", "1"))
}

fn own_library_directory() -> PathBuf {
    support::shared_library().parent().expect("a file has a directory").into()
}

#[test]
fn the_header_keeps_every_released_constant_type_layout_and_function() {
    for release in releases() {
        let kept = header_keeps(&support::read(&release.join("tween.h")), &present_header(), "present");
        kept.unwrap_or_else(|complaint| panic!("{}: {complaint}", release.display()));
    }
}

#[test]
fn every_released_program_runs_on_this_library() {
    for release in releases() {
        let ran = program_runs(&release, &own_library_directory(), "released");
        ran.unwrap_or_else(|complaint| panic!("{}: {complaint}", release.display()));
    }
}

#[test]
fn every_released_program_uses_the_functions_and_structs_that_its_header_adds() {
    let mut earlier = Header::default();
    for release in releases() {
        let (header, program) = (Header::parse(&support::read(&release.join("tween.h"))), release.join("program.c"));
        let object = support::scratch_path("program.o");
        support::output_of(support::compiler(&program).arg("-c").arg("-o").arg(&object));
        let symbols = support::output_of(Command::new("nm").arg("--undefined-only").arg(&object));
        let covered: BTreeSet<_> = words(&symbols).chain(earlier.functions()).collect();
        let missing: Vec<_> = header.functions().filter(|name| !covered.contains(name)).collect();
        assert!(missing.is_empty(), "{} does not call {missing:?}", program.display());
        for (name, _) in header.structs.iter().filter(|declared| !earlier.structs.contains(declared)) {
            assert!(words(&support::read(&program)).any(|word| word == name), "{} lacks {name}", program.display());
        }
        earlier = header;
    }
}

/// Compares the present header with itself after replacing the first `from` by `to`.
fn after_edit(from: &str, to: &str, job: &str) -> Result<(), String> {
    let header = present_header();
    assert!(header.contains(from), "the header has no {from:?}");
    header_keeps(&header, &header.replacen(from, to, 1), job)
}

#[test]
fn breaking_changes_to_the_header_are_noticed() {
    for (from, to, complaint) in [
        ("TWEEN_MODE_OUT 1", "TWEEN_MODE_OUT 9", "TWEEN_MODE_OUT changed"),
        ("TWEEN_MODE_OUT 1", "TWEEN_MODE_OUT 1.0", "TWEEN_MODE_OUT changed"),
        ("#define TWEEN_MODE_OUT 1", "", "TWEEN_MODE_OUT"),
        ("TweenStatus tween_kill(TweenId id);", "", "tween_kill"),
        ("tween_set_delay(TweenId id, double", "tween_set_delay(TweenId id, float", "tween_set_delay changed"),
        ("typedef uint64_t TweenId", "typedef uint32_t TweenId", "TweenId changed"),
        ("(*TweenRelease)(void *user", "(*TweenRelease)(void *user, uint32_t why", "TweenRelease changed"),
        (
            "uint32_t tweens;\n    uint32_t timelines;",
            "uint32_t timelines; uint32_t tweens;",
            "TweenStats.tweens changed",
        ),
        ("float in_tangent;", "int32_t in_tangent;", "TweenKey.in_tangent changed"),
        ("float out_weight;", "", "out_weight"),
        ("} TweenKey;", "double extra; } TweenKey;", "TweenKey's size changed"),
        #[cfg(target_arch = "x86_64")]
        ("} TweenTarget;", "uint32_t in_padding; } TweenTarget;", "TweenTarget's size changed"),
    ] {
        let found = after_edit(from, to, "broken").expect_err(from);
        assert!(found.contains(complaint), "{from}: {found}");
    }
}

#[test]
fn additions_to_the_header_are_allowed() {
    for (from, to) in [
        ("#define TWEEN_MODE_OUT 1", "#define TWEEN_MODE_OUT 1\n#define TWEEN_MODE_NEW 99"),
        ("TweenStatus tween_kill(TweenId id);", "TweenStatus tween_kill(TweenId root); TweenStatus tween_new(void);"),
        ("} TweenTarget;", "uint64_t extra; } TweenTarget;"),
    ] {
        after_edit(from, to, "extended").unwrap_or_else(|complaint| panic!("{to}: {complaint}"));
    }
}

#[test]
fn a_symbol_missing_from_the_library_is_noticed() {
    let (mut library, name) = (fs::read(support::shared_library()).expect("the library is readable"), b"tween_kill\0");
    // The dynamic symbols come first in the file.
    let at = library.windows(name.len()).position(|bytes| bytes == name).expect("the library exports it");
    library[at] = b'x';
    let copy = support::scratch_path("libtween.so");
    fs::write(&copy, library).expect("the target directory is writable");
    let ran = program_runs(&releases()[0], copy.parent().expect("a file has a directory"), "on_broken_library");
    let complaint = ran.expect_err("the program ran");
    assert!(complaint.contains("undefined symbol: tween_kill"), "{complaint}");
}
