//! The clip file as stored data: its frozen sample, the ready clips, its schema, and files as editors leave them.
#![cfg(feature = "clip-text")]

mod player;
mod schema;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use player::{Clip, parse};

const SAMPLE: &str = include_str!("version-1.json");

fn clip(text: &str) -> Clip {
    parse(text.as_bytes()).unwrap_or_else(|message| panic!("{message}"))
}

fn played(text: &str) -> String {
    clip(text).play(40, 0.11, None)
}

fn ready_clips() -> Vec<String> {
    let files = support::files_in("clips", "json").into_iter().filter(|file| !file.ends_with("clip.schema.json"));
    files.map(|file| support::read(&file)).collect()
}

#[test]
fn the_frozen_sample_plays_as_it_always_has() {
    let (actual, expected) = (played(SAMPLE), include_str!("version-1.txt"));
    assert_eq!(actual.split_whitespace().count(), expected.split_whitespace().count());
    for (actual, expected) in actual.split_whitespace().zip(expected.split_whitespace()) {
        let numbers = actual.parse::<f64>().ok().zip(expected.parse::<f64>().ok());
        // The last digit may round either way.
        assert!(numbers.map_or(actual == expected, |(a, b)| (a - b).abs() < 2e-4), "{actual} was {expected}");
    }
}

#[test]
fn reloading_the_same_text_at_any_moment_changes_nothing() {
    for text in ready_clips().iter().map(String::as_str).chain([SAMPLE]) {
        let (old, new) = (clip(text), clip(text));
        for frames in (2..80).step_by(2) {
            assert_eq!(old.play(frames, 0.11, Some(&new)), old.play(frames, 0.11, None), "after {} frames", frames / 2);
        }
    }
}

#[test]
fn the_ready_clips_move_and_all_but_the_pulse_come_to_rest() {
    let moving = ready_clips().into_iter().filter(|text| {
        let frames = clip(text).play(40, 0.03, None);
        let frames: Vec<_> = frames.lines().collect();
        assert_ne!(frames[1], frames[2]);
        frames[38] != frames[39]
    });
    assert_eq!((moving.count(), ready_clips().len()), (1, 6));
}

#[test]
fn how_an_editor_saves_a_file_changes_nothing() {
    for saved in [
        format!("\u{feff}{SAMPLE}"),
        format!("{SAMPLE}\0"),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.trim_end().replace("}\n", "}, // That is all.\n"),
        SAMPLE.replace(": ", "\t: /* is */ "),
        SAMPLE
            .replace("\"version\": 1,", "")
            .replace("  ]\n}", "], \"version\": 1.0, \"$schema\": \"clip.schema.json\"}"),
        SAMPLE.replace("even_speed", "evenSpeed").replace("\"duration", "\"Duration").replace("forever", " Forever"),
        SAMPLE.replace("\"slot\": \"x\"", "\"slot\": \" x \"").replace("40c0ff", "40C0FF"),
    ] {
        assert_eq!(played(&saved), played(SAMPLE), "{saved}");
    }
}

#[test]
fn a_damaged_file_plays_or_gets_a_message() {
    let mut random = fastrand::Rng::with_seed(1);
    let whole = SAMPLE.trim_end().as_bytes();
    assert!((0..whole.len()).all(|length| parse(&whole[..length]).is_err()));
    let words: Vec<_> = SAMPLE.split_inclusive([':', ',', '[', ']', '{', '}']).collect();
    let damaged = std::iter::repeat_with(|| {
        let (mut damaged, place) = (words.clone(), random.usize(..words.len()));
        let alike = words
            .iter()
            .chain(&["0,", "-1,", "1e12,", "1e-12,", "1e39,"])
            .filter(|word| word.bytes().last() == words[place].bytes().last());
        damaged[place] = random.choice(Vec::from_iter(alike)).expect("it is like itself");
        parse(damaged.concat().as_bytes()).ok()
    });
    let played = damaged.take(1500).flatten().inspect(|clip| _ = clip.play(4, 1.0, None)).count();
    assert!(played > 100, "only {played} are clips");
}

#[test]
fn the_example_takes_up_a_good_edit_and_plays_on_through_a_bad_one() {
    let file = support::scratch_path("edited.json");
    let save = |value: &str| {
        let text = format!(
            "{{version: 1, slots: [{{name: 'x', type: 'number'}}], steps: [{{slot: 'x', set: {value}}}, {{wait: 9}}]}}"
        );
        let draft = file.with_extension("new");
        fs::write(&draft, text).and_then(|()| fs::rename(draft, &file)).expect("the target directory is writable");
    };
    save("1");
    let example = support::compile(&support::project_path("examples/clip_reload.c"), &["-pedantic"]);
    let mut running =
        support::command(&example).arg(&file).arg("600").stdout(Stdio::piped()).spawn().expect("it starts");
    let mut lines = BufReader::new(running.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let mut shows = |text: &str| lines.any(|line| line.contains(text));
    let is_first_shown = shows("1.00");
    save("oops");
    let plays_on = shows("line 1") && shows("1.00");
    save("2");
    let is_edit_shown = shows("reloaded") && shows("2.00");
    running.kill().and(running.wait()).expect("it can be ended");
    assert_eq!([is_first_shown, plays_on, is_edit_shown], [true; 3]);
}
