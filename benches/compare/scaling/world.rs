//! A manager in one setting, with everything that the calls need as arguments.

use std::ffi::{CString, c_char};
use std::ptr::{null, null_mut};

use tween::*;

use super::setting::{Setting, Variant};
use super::stage::{GOAL, LONG, Stage, ignore};
use crate::scene::DT;

/// The length of a timeline's step, which outlasts all the frames that a world plays.
pub const STEP: f64 = 1000.0;

/// `owner_alive` is asked about each distinct owner on every update, so where that has to be cheap there are few.
const FEW_OWNERS: usize = 8;

/// The owner of the fresh tweens that have one.
const FRESH_OWNER: u64 = u64::MAX;

pub const CLIP: &str = r#"{"version": 1, "slots": [{"name": "x", "type": "vec3"}], "parameters": {"goal": [1, 2, 3]},
    "steps": [{"slot": "x", "to": "goal", "duration": 1}, {"signal": "done"}]}"#;

/// What a call has left of its world.
#[derive(Clone, Copy, PartialEq)]
pub enum Wear {
    None,
    /// It holds more than before, by design.
    Grown,
    /// It has to be built again.
    Spent,
}

pub struct World {
    pub manager: TweenManager,
    /// A kept timeline on the wall clock, with one step running. It is long in the settings about timelines.
    pub timeline: TweenId,
    pub length: f64,
    /// Where its playhead belongs.
    pub home: f64,
    /// The step that runs there, and its target.
    pub step: TweenId,
    pub step_target: TweenTarget,
    /// A root tween that runs on the wall clock.
    pub tween: TweenId,
    /// The target of fresh tweens.
    pub target: TweenTarget,
    pub wear: Wear,
    stage: Stage,
    setting: Setting,
    long_draft: Option<TweenId>,
    turns: u32,
    text: CString,
    litter: Vec<Litter>,
}

enum Litter {
    Animation(TweenId),
    Clock(TweenClock),
    Snapshot(TweenSnapshot),
    Clip(TweenClip),
}

fn own(id: TweenId, index: usize) -> TweenId {
    c!(tween_set_owner(id, (1 + index % FEW_OWNERS) as u64));
    id
}

/// Tweens with an owner, a target and a listener each.
fn crowd(stage: &mut Stage, count: usize) -> Vec<TweenId> {
    let member = |index| {
        let target = stage.new_target();
        let id = stage.tween(&target, LONG, stage.flags_of(index));
        c!(tween_set_owner(id, 1 + index as u64));
        c!(tween_add_callback(id, TWEEN_EVENT_COMPLETE, Some(ignore), null_mut(), None));
        id
    };
    (0..count).map(member).collect()
}

/// Adds what the setting has besides the timeline that the calls are about.
fn surround(stage: &mut Stage, setting: Setting, n: usize) {
    match setting {
        Setting::Crowd => _ = crowd(stage, n),
        Setting::Waiting => {
            for (index, id) in crowd(stage, n).into_iter().enumerate() {
                c!(tween_set_delay(own(id, index), LONG + index as f64));
            }
        }
        Setting::PastPeak => {
            let ids = crowd(stage, n);
            stage.update(DT);
            // The survivors are spread out, so that dropping the end of a table is not enough.
            ids.chunks(n / 10).flat_map(|tenth| &tenth[..tenth.len() - 1]).for_each(|&id| _ = c!(tween_kill(id)));
        }
        Setting::Reserved => _ = c!(tween_manager_reserve(stage.manager, n as u32, n as u32, n as u32)),
        Setting::PausedClock => {
            for index in 0..n {
                let target = stage.new_target();
                let id = if index % 3 == 0 { stage.shake(&target) } else { stage.tween(&target, LONG, 0) };
                if index % 3 == 1 {
                    c!(tween_add_callback(id, TWEEN_EVENT_UPDATE, Some(ignore), null_mut(), None));
                }
                own(id, index);
            }
            stage.update(DT);
            c!(tween_clock_set_paused(stage.manager, TWEEN_CLOCK_SIMULATION, 1));
        }
        _ => {}
    }
}

/// A sequence in which each step has a label: "step0", "step1" and so on.
fn sequence(manager: TweenManager, flags: u32, steps: &[TweenId]) -> TweenId {
    let timeline = c!(tween_timeline_create_with(manager, flags));
    for (index, &step) in steps.iter().enumerate() {
        c!(tween_timeline_add_label(timeline, format!("step{index}\0").as_ptr().cast(), null()));
        c!(tween_timeline_append(timeline, own(step, index)));
    }
    timeline
}

impl World {
    pub fn new(setting: Setting, variant: Variant, n: usize) -> Self {
        let mut stage = Stage::new(variant, n + 16);
        let (manager, [step_target, shared, tween_target, target]) =
            (stage.manager, [(); 4].map(|()| stage.new_target()));
        surround(&mut stage, setting, n);

        let (count, running) = match setting {
            Setting::TimelineStart => (n, 2),
            Setting::TimelineMiddle => (n, n / 2),
            Setting::FinishedAdditive | Setting::FinishedPunches => (n + 2, n),
            _ => (4, 2),
        };
        let mut step = |index| {
            let target = if index == running { step_target } else { stage.new_target() };
            match setting {
                Setting::FinishedAdditive if index < running => {
                    c!(tween_by(manager, &shared, GOAL, STEP, TWEEN_FLAG_ADDITIVE))
                }
                Setting::FinishedPunches if index < running => c!(tween_punch(manager, &target, GOAL, STEP, 1.0, 0)),
                // A finished additive step has an offset to hold, so a long timeline gets no more than a short one.
                _ => stage.tween(&target, STEP, if index < 2 { stage.flags_of(index) } else { 0 }),
            }
        };
        let steps: Vec<_> = (0..count).map(&mut step).collect();
        let timeline = sequence(manager, TWEEN_FLAG_KEEP, &steps);
        let long_draft =
            (setting == Setting::Draft).then(|| sequence(manager, TWEEN_FLAG_PAUSED, &crowd(&mut stage, n)));

        let tween = stage.tween(&tween_target, LONG, 0);
        c!(tween_set_name(tween, c"tween".as_ptr()));
        let shakes = [tween_target, step_target].into_iter().filter(|_| variant.additive).map(|on| stage.shake(&on));
        shakes.chain([timeline, tween]).for_each(|id| _ = c!(tween_set_clock(id, TWEEN_CLOCK_WALL)));
        let home = (running as f64 + 0.25) * STEP;
        c!(tween_seek(timeline, home, 0));
        (0..2).for_each(|_| stage.update(DT));
        Self {
            manager,
            timeline,
            length: count as f64 * STEP,
            home,
            step: steps[running],
            step_target,
            tween,
            target,
            wear: Wear::None,
            stage,
            setting,
            long_draft,
            turns: 0,
            text: CString::default(),
            litter: Vec::new(),
        }
    }

    /// A number from 0 to 1 that differs every time, so that a call is never a repeat that could be skipped.
    pub fn number(&mut self) -> f64 {
        self.turns += 1;
        (f64::from(self.turns) * 0.618_033_988_749_895).fract()
    }

    pub fn key(&mut self) -> u64 {
        (self.number() * 1e15) as u64
    }

    pub fn goal(&mut self) -> [f32; 3] {
        [self.number() as f32; 3]
    }

    /// The pattern with a new number for its `#`. It is valid until the next text.
    pub fn text(&mut self, pattern: &str) -> *const c_char {
        self.text = CString::new(pattern.replace('#', &format!("{:.9}", self.number()))).expect("it has no zero");
        self.text.as_ptr()
    }

    /// Leaves an animation for `tidy` to kill.
    pub fn discard(&mut self, id: TweenId) -> TweenId {
        self.litter.push(Litter::Animation(id));
        id
    }

    pub fn discard_clock(&mut self, clock: TweenClock) -> TweenClock {
        self.litter.push(Litter::Clock(clock));
        clock
    }

    pub fn discard_snapshot(&mut self, snapshot: TweenSnapshot) -> TweenSnapshot {
        self.litter.push(Litter::Snapshot(snapshot));
        snapshot
    }

    /// Frees what was made for a call, unless the call has freed it.
    pub fn tidy(&mut self) {
        for litter in self.litter.drain(..) {
            match litter {
                Litter::Animation(id) => unchecked!(tween_kill(id)),
                Litter::Clock(clock) => unchecked!(tween_clock_destroy(self.manager, clock)),
                Litter::Snapshot(snapshot) => unchecked!(tween_snapshot_destroy(snapshot)),
                Litter::Clip(clip) => unchecked!(tween_clip_destroy(clip)),
            };
        }
    }

    /// A tween that has not moved.
    pub fn fresh(&mut self) -> TweenId {
        self.fresh_of(TWEEN_TYPE_F32)
    }

    pub fn fresh_of(&mut self, value_type: u32) -> TweenId {
        self.discard(self.stage.tween(&TweenTarget { value_type, ..self.target }, 1.0, 0))
    }

    pub fn fresh_loop(&mut self) -> TweenId {
        let id = self.fresh();
        c!(tween_set_repeat(id, TWEEN_FOREVER, 0.0, TWEEN_REPEAT_YOYO));
        id
    }

    /// An owner that has one fresh tween.
    pub fn fresh_owner(&mut self) -> u64 {
        c!(tween_set_owner(self.fresh(), FRESH_OWNER));
        FRESH_OWNER
    }

    /// A target that has one fresh tween.
    pub fn fresh_target(&mut self) -> TweenTarget {
        self.fresh();
        self.target
    }

    /// A timeline that can still be filled.
    pub fn draft(&mut self) -> TweenId {
        self.long_draft.unwrap_or_else(|| self.short_draft())
    }

    pub fn short_draft(&mut self) -> TweenId {
        let step = self.fresh();
        self.discard(sequence(self.manager, TWEEN_FLAG_PAUSED, &[step]))
    }

    pub fn discard_clip(&mut self, clip: TweenClip) -> TweenClip {
        self.litter.push(Litter::Clip(clip));
        clip
    }

    pub fn clip(&mut self) -> TweenClip {
        self.discard_clip(c!(tween_clip_parse(CLIP.as_ptr().cast(), CLIP.len() as u32, null_mut(), 0)))
    }

    /// A clip that has one instance.
    pub fn played_clip(&mut self) -> TweenClip {
        let clip = self.clip();
        self.discard(c!(tween_clip_play(self.manager, clip, &self.target, 1, 0)));
        clip
    }

    pub fn draft_in_group(&mut self) -> TweenId {
        let draft = self.draft();
        c!(tween_timeline_begin_group(draft, 0));
        draft
    }

    /// Ends the group that a call began in the long draft. A short one is thrown away as it is.
    pub fn end_group(&self) {
        if let Some(draft) = self.long_draft {
            c!(tween_timeline_end_group(draft));
        }
    }

    pub fn clock(&mut self) -> TweenClock {
        self.discard_clock(c!(tween_clock_create(self.manager, TWEEN_CLOCK_SIMULATION)))
    }

    pub fn snapshot(&mut self) -> TweenSnapshot {
        self.discard_snapshot(c!(tween_snapshot_create(self.manager)))
    }

    /// The manager, with one event waiting to be polled.
    pub fn with_event(&mut self) -> TweenManager {
        let id = self.fresh();
        c!(tween_add_polling(id, TWEEN_EVENT_COMPLETE));
        c!(tween_complete(id));
        self.manager
    }

    /// The timeline, taken off its clock.
    pub fn off_clock(&self) -> TweenId {
        c!(tween_set_clock(self.timeline, TWEEN_CLOCK_NONE));
        self.timeline
    }

    pub fn paused(&self) -> TweenId {
        c!(tween_pause(self.timeline));
        self.timeline
    }

    /// Pauses the simulation clock or not, as the setting has it.
    pub fn restore_pause(&self) {
        c!(tween_clock_set_paused(self.manager, TWEEN_CLOCK_SIMULATION, (self.setting == Setting::PausedClock).into()));
    }

    pub fn go_home(&self) {
        c!(tween_seek(self.timeline, self.home, 0));
    }
}
