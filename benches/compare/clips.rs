//! The section on clips: what playing one costs against building the same steps by calls, and what an instance's
//! tracks take in memory and in time.
//!
//! `TWEEN_BASELINE=path` has the calls made in another libtween.so, such as that of release 1.0.

use std::array::from_fn;
use std::env;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::time::Instant;

use libloading::Library;
use tween::*;

use crate::report::{self, Report, Table};
use crate::scene::DT;
use crate::selection::Rows;
use crate::stopwatch::{Stopwatch, median};
use crate::{library, support};

const INSTANCES: usize = 1000;
const SLOTS: usize = 3;
const STEPS: usize = 12;

type Values = [[f32; 3]; SLOTS];

fn clip(steps: impl Iterator<Item = String>) -> TweenClip {
    let slots = (0..SLOTS).map(|slot| format!(r#"{{"name": "s{slot}", "type": "vec3"}},"#));
    let text = format!(
        r#"{{"version": 1, "slots": [{}], "steps": [{}]}}"#,
        String::from_iter(slots),
        String::from_iter(steps)
    );
    c!(tween_clip_parse(text.as_ptr().cast(), text.len() as u32, null_mut(), 0))
}

fn play(manager: TweenManager, clip: TweenClip, values: &mut Values) -> TweenId {
    let targets = values
        .each_mut()
        .map(|value| sized!(TweenTarget { kind: TWEEN_TARGET_MEMORY, count: 3, memory: value.as_mut_ptr().cast() }));
    c!(tween_clip_play(manager, clip, targets.as_ptr(), SLOTS as u32, 0))
}

/// The exports with which the steps are built by calls.
struct Calls {
    create_manager: unsafe extern "C" fn(*const TweenManagerOptions) -> TweenManager,
    update: extern "C" fn(TweenManager, f64) -> TweenStatus,
    destroy: extern "C" fn(TweenManager) -> TweenStatus,
    timeline: extern "C" fn(TweenManager) -> TweenId,
    to: unsafe extern "C" fn(TweenManager, *mut f32, u32, *const f32, f64) -> TweenId,
    ease: extern "C" fn(TweenId, u32, u32) -> TweenStatus,
    append: extern "C" fn(TweenId, TweenId) -> TweenStatus,
}

impl Calls {
    fn load() -> Self {
        let path = env::var_os("TWEEN_BASELINE").or(env::var_os("TWEEN_LIBRARY"));
        // SAFETY: libtween runs no code on loading, it is never unloaded, and the fields have the exports' signatures.
        unsafe {
            let library =
                Box::leak(Box::new(Library::new(path.map_or_else(support::shared_library, Into::into)).unwrap()));
            Self {
                create_manager: *library.get("tween_manager_create").unwrap(),
                update: *library.get("tween_manager_update").unwrap(),
                destroy: *library.get("tween_manager_destroy").unwrap(),
                timeline: *library.get("tween_timeline_create").unwrap(),
                to: *library.get("tween_to_floats").unwrap(),
                ease: *library.get("tween_set_ease").unwrap(),
                append: *library.get("tween_timeline_append").unwrap(),
            }
        }
    }

    fn build(&self, manager: TweenManager, values: &mut Values) {
        let timeline = (self.timeline)(manager);
        for step in 0..STEPS {
            // SAFETY: both are three floats, and the values outlive the manager.
            let id =
                unsafe { (self.to)(manager, values[step % SLOTS].as_mut_ptr(), 3, [step as f32; 3].as_ptr(), 0.25) };
            (self.ease)(id, TWEEN_FAMILY_BACK, TWEEN_MODE_OUT);
            (self.append)(timeline, id);
        }
    }
}

/// The times of starting one animation, and of its first update, by a clip and by calls. Both managers are warm.
fn starting() -> [[f64; 2]; 2] {
    let step = |step| {
        format!(
            r#"{{"slot": "s{}", "to": [{step}, {step}, {step}], "duration": 0.25, "ease": "back.out"}},"#,
            step % SLOTS
        )
    };
    let (clip, calls) = (clip((0..STEPS).map(step)), Calls::load());
    // SAFETY: the options may be NULL.
    let (ours, theirs) = (c!(tween_manager_create(null())), unsafe { (calls.create_manager)(null()) });
    let mut values = [(); 2].map(|()| vec![Values::default(); INSTANCES / 10]);
    let round = |values: &mut [Values], start: &dyn Fn(&mut Values), update: &dyn Fn(f64) -> TweenStatus| {
        let began = Instant::now();
        values.iter_mut().for_each(start);
        let started = began.elapsed();
        library::checked("the update", update(DT));
        let times = [started, began.elapsed()].map(|time| time.as_secs_f64() / values.len() as f64);
        (0..4).for_each(|_| _ = update(0.7));
        let before_the_end = values[0];
        update(1.0);
        (times, before_the_end)
    };
    let rounds = Vec::from_iter((0..300).map(|_| {
        let played =
            round(&mut values[0], &|values| _ = play(ours, clip, values), &|dt| c!(tween_manager_update(ours, dt)));
        let built = round(&mut values[1], &|values| calls.build(theirs, values), &|dt| (calls.update)(theirs, dt));
        assert!(played.1.as_flattened().iter().zip(built.1.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-4));
        [played.0, built.0]
    }));
    (calls.destroy)(theirs);
    c!(tween_manager_destroy(ours));
    c!(tween_clip_destroy(clip));
    [0, 1].map(|part| [0, 1].map(|side| median(rounds.iter().map(|round| round[side][part]))))
}

/// The manager's bytes for each running instance of three tracks.
fn bytes_per_instance(keys: usize) -> f64 {
    let keys = String::from_iter((0..keys).map(|key| format!(r#"{{"time": {key}, "value": [{key}, 0, 1]}},"#)));
    let clip = clip((0..SLOTS).map(|slot| format!(r#"{{"slot": "s{slot}", "at": 0, "keys": [{keys}]}},"#)));
    let (manager, mut values, mut stats) =
        (c!(tween_manager_create(null())), vec![Values::default(); INSTANCES], sized!(TweenStats {}));
    values.iter_mut().for_each(|values| _ = play(manager, clip, values));
    c!(tween_manager_update(manager, DT));
    c!(tween_manager_get_stats(manager, &mut stats));
    c!(tween_manager_destroy(manager));
    c!(tween_clip_destroy(clip));
    stats.bytes as f64 / INSTANCES as f64
}

type Keys = [(f32, [f32; 3]); 40];

/// What a game would write: each instance has a time, and for each track the key that it passed last.
struct Sampler {
    time: f32,
    cursors: [usize; SLOTS],
    values: Values,
}

impl Sampler {
    fn update(&mut self, tracks: &[Keys; SLOTS]) {
        self.time += DT as f32;
        for ((keys, cursor), value) in tracks.iter().zip(&mut self.cursors).zip(&mut self.values) {
            while *cursor + 2 < keys.len() && keys[*cursor + 1].0 <= self.time {
                *cursor += 1;
            }
            let ((start, from), (end, to)) = (keys[*cursor], keys[*cursor + 1]);
            let share = (self.time - start) / (end - start);
            *value = from_fn(|part| from[part] + (to[part] - from[part]) * share);
        }
    }
}

/// The times of a frame of one instance of three tracks, in the library and in a [`Sampler`].
fn updating() -> [f64; 2] {
    let random = &mut fastrand::Rng::with_seed(3);
    let tracks: [Keys; SLOTS] = from_fn(|_| {
        from_fn(|key| (key as f32 / 4.0 + key.min(1) as f32 * random.f32() / 8.0, from_fn(|_| random.f32())))
    });
    let clip = clip(tracks.iter().enumerate().map(|(slot, keys)| {
        let keys = String::from_iter(keys.map(|(time, value)| format!(r#"{{"time": {time}, "value": {value:?}}},"#)));
        format!(r#"{{"slot": "s{slot}", "at": 0, "keys": [{keys}]}},"#)
    }));
    let (manager, mut values) = (c!(tween_manager_create(null())), vec![Values::default(); INSTANCES]);
    let mut samplers = Vec::from_iter(values.iter_mut().map(|values| {
        let time = 4.0 * random.f32();
        c!(tween_seek(play(manager, clip, values), time.into(), 0));
        Sampler { time, cursors: [0; SLOTS], values: Values::default() }
    }));
    let frames = Vec::from_iter((0..300).map(|_| {
        let began = Instant::now();
        c!(tween_manager_update(manager, DT));
        let ours = began.elapsed();
        samplers.iter_mut().for_each(|sampler| sampler.update(black_box(&tracks)));
        [ours, began.elapsed() - ours]
    }));
    for (ours, sampler) in values.iter().zip(&samplers) {
        assert!(ours.as_flattened().iter().zip(sampler.values.as_flattened()).all(|(a, b)| (a - b).abs() < 2e-3));
    }
    c!(tween_manager_destroy(manager));
    c!(tween_clip_destroy(clip));
    [0, 1].map(|side| median(frames.iter().map(|times| times[side].as_secs_f64())) / INSTANCES as f64)
}

pub fn run(_: &mut Stopwatch, _: &Rows) -> Report {
    let mut report = Report::new(Table::new(&["measure", "result"]));
    for (name, [played, built]) in
        ["playing a clip of 12 steps", "the same, with its first update"].into_iter().zip(starting())
    {
        let result = format!(
            "{}, {} as fast as the calls ({})",
            report::time(played),
            report::ratio(built / played),
            report::time(built)
        );
        report.table.row([name.into(), result]);
    }
    let [ours, sampler] = updating();
    let (times, ratio) = ([ours, sampler].map(report::time), report::ratio(sampler / ours));
    report.table.row([
        "a frame of one of 1,000 instances of three tracks of 40 keys".into(),
        format!("{}, {ratio} as fast as a scalar sampler with a cursor ({})", times[0], times[1]),
    ]);
    for keys in [40, 4000] {
        let (name, bytes) =
            (format!("an instance of three tracks of {} keys", report::count(keys)), bytes_per_instance(keys));
        report.failures.extend((bytes > 1024.0).then(|| format!("{name} takes more than 1 KB")));
        report.table.row([name, format!("{bytes:.0} bytes")]);
    }
    report
}
