//! The scene that `.ci/platforms` compares across platforms gives its pinned checksum, and leaves nothing of the header out.

mod support;

use std::collections::BTreeSet;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

#[test]
fn it_gives_the_pinned_checksum_with_either_instruction_set() {
    let scene = support::compile(&support::project_path("c-tests/platforms/same_bits.c"), &[]);
    let pin = support::read(&support::project_path("c-tests/platforms/same_bits.pin"));
    for arguments in [&[][..], &["baseline"]] {
        assert_eq!(support::output_of(support::command(&scene).args(arguments)).trim(), pin.trim());
    }
}

#[test]
fn it_names_every_function_and_every_option() {
    const WANTED: [&str; 14] = [
        "tween_",
        "TWEEN_FAMILY_",
        "TWEEN_MODE_",
        "TWEEN_CURVE_",
        "TWEEN_JUMP_",
        "TWEEN_REPEAT_",
        "TWEEN_FLAG_",
        "TWEEN_TARGET_",
        "TWEEN_TYPE_",
        "TWEEN_ANGLE_",
        "TWEEN_COLOR_",
        "TWEEN_PATH_",
        "TWEEN_STAGGER_",
        "TWEEN_CLOCK_",
    ];
    let scene: String = support::files_in("c-tests/platforms", "h").iter().map(|file| support::read(file)).collect();
    let mut used: BTreeSet<_> = words(&scene).collect();
    // These compute nothing.
    used.extend(["tween_version", "tween_status_name"]);

    let header = support::read(&support::project_path("include/tween.h"));
    let names = header.lines().filter(|line| !line.trim_start().starts_with(['/', '*'])).flat_map(words);
    let wanted: Vec<_> = names.filter(|name| WANTED.iter().any(|prefix| name.starts_with(prefix))).collect();
    let missing: Vec<_> = wanted.iter().filter(|name| !used.contains(*name)).collect();
    assert!(!wanted.is_empty() && missing.is_empty(), "c-tests/platforms does not use {missing:?}");
}
