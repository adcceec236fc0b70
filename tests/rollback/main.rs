//! Rollback is exact: a seeded random game gives the same bits whatever is mispredicted, asked or trimmed on the way.
//!
//! | Variable | Effect |
//! |---|---|
//! | `TWEEN_SEEDS=N` | tries N seeds |
//! | `TWEEN_SEED=N` | tries that one, and prints all that the host does and hears |
//! | `TWEEN_WITHOUT=a,b` | leaves out these features, which `features.rs` names |
#![allow(unsafe_code)]

mod building;
mod crowd;
mod features;
mod host;
mod inputs;
mod queries;

use std::collections::VecDeque;
use std::env;

use fastrand::Rng;
use features::{Feature, Features};
use host::{Game, Host, Running, Saved};
use tween::*;

const SEEDS: u64 = 60;
const FRAMES: usize = 40;
/// How many frames back a rollback may go.
const WINDOW: usize = 4;

/// All that a frame did and heard, then every value, then the checksum if it was asked for.
type Record = Vec<String>;

/// Runs `property` on each seed, and names the seed that fails. Even seeds have every feature, and odd ones some.
fn for_each_seed(property: impl Fn(Game)) {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect("a seed or a count is a number"));
    let (only, allowed) = (number("TWEEN_SEED"), Features::without(&env::var("TWEEN_WITHOUT").unwrap_or_default()));
    for seed in only.map_or(0..number("TWEEN_SEEDS").unwrap_or(SEEDS), |seed| seed..seed + 1) {
        let features = if seed % 2 == 0 { allowed } else { allowed.some(&mut Rng::with_seed(seed)) };
        let game = Game { seed, features, is_verbose: only.is_some() };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| property(game)));
        assert!(outcome.is_ok(), "TWEEN_SEED={seed} fails, with {features:?}");
    }
}

/// The seed of a frame's true inputs.
fn true_inputs(game: Game, frame: usize) -> u64 {
    Rng::with_seed(game.seed << 16 | frame as u64).u64(..)
}

fn play_true_frame(host: &Host, frame: usize) -> Record {
    host.say(format_args!("frame {frame}"));
    host.play_frame(true_inputs(host.game, frame))
}

fn with_checksum(host: &Host, mut record: Record) -> Record {
    record.push(format!("checksum {:016x}", host.checksum()));
    record
}

/// The run that others are held to. It asks for the checksum, and for nothing else.
fn straight_run(game: Game) -> Vec<Record> {
    let host = Running::new(game, "the straight run");
    (0..FRAMES).map(|frame| with_checksum(&host, play_true_frame(&host, frame))).collect()
}

#[track_caller]
fn assert_same(actual: &[String], expected: &[String], frame: usize) {
    if let Some(line) = (0..actual.len().max(expected.len())).find(|&line| actual.get(line) != expected.get(line)) {
        let (before, actual, expected) = (actual[..line].join("\n"), actual.get(line), expected.get(line));
        panic!("frame {frame} has\n{before}\nand then\n    {actual:?}\nwhere the straight run has\n    {expected:?}");
    }
}

/// The start of a frame, as a game keeps it.
struct Checkpoint {
    frame: usize,
    snapshot: TweenSnapshot,
    world: Saved,
    checksum: u64,
}

impl Checkpoint {
    fn take(host: &Host, frame: usize, reused: Option<TweenSnapshot>) -> Self {
        host.say(format_args!("save before frame {frame}"));
        let (world, checksum) = (host.save(), host.checksum());
        let snapshot = reused.unwrap_or_else(|| tween_snapshot_create(host.manager()));
        if reused.is_some() {
            assert_eq!(tween_snapshot_save(snapshot), TWEEN_OK);
        }
        assert_eq!(host.checksum(), checksum, "saving before frame {frame} changes the checksum");
        assert_eq!(host.save().cells, world.cells, "saving before frame {frame} changes a value");
        Self { frame, snapshot, world, checksum }
    }

    fn restore(&self, host: &Host, random: &mut Rng) {
        let is_world_first = random.bool() && host.has(Feature::WorldFirst);
        let (frame, order) = (self.frame, if is_world_first { "before" } else { "after" });
        host.say(format_args!("restore to frame {frame}, with the world put back {order}"));
        if is_world_first {
            host.put_back(&self.world);
        }
        assert_eq!(tween_snapshot_restore(self.snapshot), TWEEN_OK);
        if is_world_first {
            host.put_back_unreadable(&self.world);
            assert_eq!(host.save().cells, self.world.cells, "restoring frame {frame} changes a value that was right");
        } else {
            host.put_back(&self.world);
        }
        assert_eq!(host.take_record(), Record::new(), "restoring frame {frame} fires events");
        assert_eq!(host.checksum(), self.checksum, "restoring frame {frame} does not bring back its checksum");
    }
}

fn mispredict(host: &Host, random: &mut Rng) {
    for _ in 0..random.u8(..4) {
        host.say(format_args!("mispredicted frame"));
        host.play_frame(random.u64(..));
    }
    // These inputs are followed by no update, and their events are left unpolled.
    if random.bool() {
        host.say(format_args!("mispredicted inputs"));
        host.act_at_random();
        host.take_record();
    }
}

#[test]
fn mispredicted_frames_leave_no_trace() {
    for_each_seed(|game| {
        let (expected, host) = (straight_run(game), Running::new(game, "the run with rollbacks"));
        let (random, mut window) = (&mut Rng::with_seed(!game.seed), VecDeque::<Checkpoint>::new());
        host.start_meddling(random.fork());
        for frame in 0..FRAMES {
            let mut reused = (window.len() == WINDOW).then(|| window.pop_front().expect("it is full").snapshot);
            if let Some(snapshot) = reused.take_if(|_| random.u8(..4) == 0) {
                assert_eq!(tween_snapshot_destroy(snapshot), TWEEN_OK);
            }
            window.push_back(Checkpoint::take(&host, frame, reused));

            let mut next = frame;
            for _ in 0..random.u8(1..3) {
                let back = if random.u8(..6) == 0 { random.usize(..window.len()) } else { 0 };
                let checkpoint = &window[window.len() - 1 - back];
                mispredict(&host, random);
                checkpoint.restore(&host, random);
                next = checkpoint.frame;
            }
            for (frame, expected) in expected.iter().enumerate().take(frame + 1).skip(next) {
                assert_same(&with_checksum(&host, play_true_frame(&host, frame)), expected, frame);
            }
        }
    });
}

#[test]
fn queries_and_trims_leave_no_trace() {
    for_each_seed(|game| {
        let (expected, host) = (straight_run(game), Running::new(game, "the run with queries"));
        host.start_meddling(Rng::with_seed(!game.seed));
        for (frame, expected) in expected.iter().enumerate() {
            assert_same(&with_checksum(&host, play_true_frame(&host, frame)), expected, frame);
        }
    });
}

#[test]
fn asking_for_the_checksum_leaves_no_trace() {
    for_each_seed(|game| {
        let (expected, host) = (straight_run(game), Running::new(game, "the run with one checksum"));
        let last = FRAMES - 1;
        for (frame, expected) in expected[..last].iter().enumerate() {
            assert_same(&play_true_frame(&host, frame), &expected[..expected.len() - 1], frame);
        }
        assert_same(&with_checksum(&host, play_true_frame(&host, last)), &expected[last], last);
    });
}

/// Calls that are refused would agree in every run, and prove nothing.
#[test]
fn the_games_make_every_call_with_effect_and_end_runs_for_every_reason() {
    let game = |seed| Game { seed, features: Features::without(""), is_verbose: false };
    let lines: Vec<_> = (0..50).flat_map(|seed| straight_run(game(seed))).flatten().collect();
    let calls = lines.iter().filter_map(|line| line.split_once('(').zip(line.rsplit_once(" = ")));
    let (accepted, refused): (Vec<_>, Vec<_>) = calls.partition(|(_, (_, result))| ["0", "made"].contains(result));
    assert!(accepted.len() > 3 * refused.len(), "{} calls are accepted, and {} refused", accepted.len(), refused.len());
    for ((name, _), _) in refused {
        assert!(accepted.iter().any(|((other, _), _)| *other == name), "{name} is always refused");
    }
    for reason in TWEEN_REASON_COMPLETED..=TWEEN_REASON_OWNER_GONE {
        assert!(lines.iter().any(|line| line.ends_with(&format!("reason {reason}"))), "no run ends with {reason}");
    }
}
