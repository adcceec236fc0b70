//! Compiles and runs C and C++ programs against the shared library of the profile under test.

// Each test crate uses its own part of this module.
#![allow(dead_code)]

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

const TARGET: &str = env!("TARGET");

/// A path inside the repository.
pub fn project_path(relative: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// The files with this extension directly inside a directory of the repository, sorted.
pub fn files_in(directory: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(project_path(directory)).unwrap_or_else(|error| panic!("{directory}: {error}"));
    let mut files: Vec<_> = entries.map(|entry| entry.expect("the directory is readable").path()).collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Tests run from `<profile>/deps` and examples from `<profile>/examples`.
fn profile_directory() -> PathBuf {
    let executable = env::current_exe().expect("the executable has a path");
    executable.ancestors().nth(2).expect("the executable is inside cargo's profile directory").into()
}

/// The shared library that cargo built along with this executable.
pub fn shared_library() -> PathBuf {
    // Only `cargo build` refreshes the copy in the profile directory itself, so the one in deps comes first.
    let profile = profile_directory();
    [profile.join("deps"), profile]
        .map(|directory| directory.join(format!("{DLL_PREFIX}tween{DLL_SUFFIX}")))
        .into_iter()
        .find(|library| library.exists())
        .expect("cargo builds the shared library along with tests and examples")
}

fn library_directory() -> PathBuf {
    shared_library().parent().expect("a file has a directory").into()
}

/// A path for a generated file, apart from those of other test crates.
pub fn scratch_path(name: &str) -> PathBuf {
    let directory = profile_directory().join("programs").join(env!("CARGO_CRATE_NAME"));
    fs::create_dir_all(&directory).expect("the target directory is writable");
    directory.join(name)
}

/// Writes a generated source file, whose extension chooses its language.
pub fn write_source(name: &str, text: &str) -> PathBuf {
    let path = scratch_path(name);
    fs::write(&path, text).expect("the target directory is writable");
    path
}

/// The compiler for `source`, as C99 if it ends in `.c` and otherwise as C++17, with warnings as errors.
/// A later `-std=` overrides the standard.
pub fn compiler(source: &Path) -> Command {
    let is_c = source.extension().is_some_and(|extension| extension == "c");
    let mut command = cc::Build::new()
        .target(TARGET)
        .host(TARGET)
        .opt_level(1)
        .debug(false)
        .cargo_metadata(false)
        .cpp(!is_c)
        .std(if is_c { "c99" } else { "c++17" })
        .include(project_path("include"))
        .get_compiler()
        .to_command();
    // Fused multiply-adds would change the values that the programs expect.
    command.args(["-Wall", "-Wextra", "-Werror", "-ffp-contract=off"]).arg(source);
    command
}

/// Compiles and links one source file with extra `flags`, and returns the executable.
pub fn compile(source: &Path, flags: &[&str]) -> PathBuf {
    // The flags are in the name so that parallel tests can build one source in several ways.
    let name = format!("{}{}", source.file_name().expect("a source has a name").display(), flags.concat());
    let executable = scratch_path(&(name.replace(|c: char| !c.is_ascii_alphanumeric(), "_") + EXE_SUFFIX));
    let mut command = compiler(source);
    command.args(flags).arg("-o").arg(&executable).arg("-L").arg(library_directory());
    output_of(command.args(["-ltween", "-lm", "-pthread"]));
    executable
}

/// A command that runs a compiled program with the library under test, through cargo's runner if one is set.
pub fn command(executable: &Path) -> Command {
    let runner = env::var(format!("CARGO_TARGET_{}_RUNNER", TARGET.to_uppercase().replace('-', "_")));
    let mut words = runner.iter().flat_map(|runner| runner.split_whitespace()).map(Path::new).chain([executable]);
    let mut command = Command::new(words.next().expect("the executable is among the words"));
    command.args(words);

    let variable = match env::consts::OS {
        "windows" => "PATH",
        "macos" => "DYLD_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let mut search_path = vec![library_directory()];
    search_path.extend(env::var_os(variable).iter().flat_map(env::split_paths));
    command.env(variable, env::join_paths(search_path).expect("the directories can be listed"));
    command
}

/// Runs a command and returns its stdout. Panics with all that it printed unless it succeeds.
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?} failed ({})\n{stdout}{stderr}", output.status);
    stdout.into_owned()
}

/// Compiles one source file with extra `flags`, runs it and returns its stdout. Panics unless both succeed.
pub fn compile_and_run(source: &Path, flags: &[&str]) -> String {
    output_of(&mut command(&compile(source, flags)))
}

/// Runs `check` on every item, one thread to a core. Each failure prints its own panic; this one lists them.
pub fn check_all<T: Sync>(items: &[T], name: impl Fn(&T) -> String, check: impl Fn(&T) + Sync) {
    let next = AtomicUsize::new(0);
    let failed = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    if panic::catch_unwind(AssertUnwindSafe(|| check(item))).is_err() {
                        failed.lock().expect("pushing does not panic").push(item);
                    }
                }
            });
        }
    });
    let failed: Vec<_> = failed.into_inner().expect("pushing does not panic").into_iter().map(name).collect();
    assert!(failed.is_empty(), "{} of {} failed: {}", failed.len(), items.len(), failed.join(", "));
}
