//! Saved playback: the library's bytes for a tween's root, and the state of the waits, which the library knows nothing of.
//!
//! Players' saves hold this format, so every later release has to read it. It is Godot's `var_to_bytes` of
//! `[version, root, paused, at_gate, waits]`, with a `[timed_out, progress]` for each step that waits. The progress is
//! null unless the wait is under way; then it is the seconds that a signal has been waited for, or a subtween's array.

use std::ptr;
use std::rc::Rc;

use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use tween::*;

use super::playback::Playback;
use super::step::Step;
use super::wait::Wait;
use crate::values::argument::items;

const VERSION: i64 = 1;

/// `None` if the library refused, which the library reports.
pub fn save(tween: &Rc<Playback>) -> Option<PackedByteArray> {
    Saved::of(tween).map(|saved| var_to_bytes(&saved.to_variant()))
}

/// Returns false if the library refused, which the library reports.
pub fn load(tween: &Rc<Playback>, bytes: &PackedByteArray) -> Result<bool, String> {
    let saved = Saved::parse(&bytes_to_var(bytes), TWEEN_MAX_DEPTH);
    saved
        .ok_or("these bytes are damaged, or are not from save_playback() of this release or an earlier one")?
        .load(tween)
}

struct Saved {
    root: PackedByteArray,
    paused: bool,
    at_gate: bool,
    /// Each with whether it last timed out.
    waits: Vec<(bool, Progress)>,
}

enum Progress {
    Idle,
    Signal(f64),
    Subtween(Saved),
}

impl Saved {
    fn of(tween: &Rc<Playback>) -> Option<Self> {
        let id = tween.start();
        // SAFETY: with no capacity the buffer may be NULL.
        let length = Some(unsafe { tween_save_playback(id, ptr::null_mut(), 0) }).filter(|&length| length != 0)?;
        let mut root = vec![0u8; length as usize];
        // SAFETY: the buffer has that length.
        unsafe { tween_save_playback(id, root.as_mut_ptr().cast(), length) };
        let is_under_way = |step: &Rc<Step>| tween.pacer().is_some_and(|pacer| pacer.is_waiting_for(step));
        let waits = waits(tween).into_iter().map(|(step, wait)| {
            let progress = match wait {
                Wait::Signal(wait) if is_under_way(&step) && !wait.has_come() => Progress::Signal(wait.elapsed.get()),
                Wait::Subtween(tween) if is_under_way(&step) && !tween.has_finished() => {
                    Progress::Subtween(Self::of(&tween)?)
                }
                _ => Progress::Idle,
            };
            Some((step.timed_out.get(), progress))
        });
        let waits = waits.collect::<Option<_>>()?;
        Some(Self { root: root.into(), paused: tween.timing.is_paused(), at_gate: tween.is_at_gate(), waits })
    }

    fn load(&self, tween: &Rc<Playback>) -> Result<bool, String> {
        let (id, waits) = (tween.start(), waits(tween));
        let fits = |((_, wait), (_, progress)): (&(_, Wait), &(_, Progress))| {
            matches!(
                (wait, progress),
                (_, Progress::Idle)
                    | (Wait::Signal(_), Progress::Signal(_))
                    | (Wait::Subtween(_), Progress::Subtween(_))
            )
        };
        if waits.len() != self.waits.len() || !waits.iter().zip(&self.waits).all(fits) {
            return Err("the saved tween was built differently".into());
        }
        // SAFETY: the pointer and the length are one array's.
        if unsafe { tween_load_playback(id, self.root.as_slice().as_ptr().cast(), self.root.len() as u32) } != TWEEN_OK
        {
            return Ok(false);
        }
        tween.timing.set_paused(self.paused);
        tween.follow_loaded_root();
        let Some(pacer) = tween.pacer() else { return Ok(true) };
        pacer.set_at_gate(self.at_gate);
        let mut is_whole = true;
        for ((step, wait), (timed_out, progress)) in waits.into_iter().zip(&self.waits) {
            step.timed_out.set(*timed_out);
            if !matches!(progress, Progress::Idle) {
                pacer.begin_wait(id, step, wait.clone());
            }
            match (wait, progress) {
                (Wait::Signal(wait), Progress::Signal(elapsed)) => wait.elapsed.set(*elapsed),
                (Wait::Subtween(tween), Progress::Subtween(saved)) => is_whole &= saved.load(&tween)?,
                _ => {}
            }
        }
        Ok(is_whole)
    }

    fn to_variant(&self) -> Variant {
        let waits = self.waits.iter().map(|(timed_out, progress)| {
            let progress = match progress {
                Progress::Idle => Variant::nil(),
                Progress::Signal(elapsed) => elapsed.to_variant(),
                Progress::Subtween(saved) => saved.to_variant(),
            };
            varray![*timed_out, &progress].to_variant()
        });
        varray![VERSION, &self.root, self.paused, self.at_gate, &waits.collect::<VarArray>()].to_variant()
    }

    fn parse(saved: &Variant, depth_left: u32) -> Option<Self> {
        let [version, root, paused, at_gate, waits] = items(saved)?.try_into().ok()?;
        version.try_to::<i64>().ok().filter(|&version| version == VERSION)?;
        let waits = items(&waits)?.into_iter().map(|wait| {
            let [timed_out, progress] = items(&wait)?.try_into().ok()?;
            let progress = match progress.try_to::<f64>() {
                _ if progress.is_nil() => Progress::Idle,
                Ok(elapsed) => Progress::Signal((elapsed >= 0.0).then_some(elapsed)?),
                Err(_) => Progress::Subtween(Self::parse(&progress, depth_left.checked_sub(1)?)?),
            };
            Some((timed_out.try_to().ok()?, progress))
        });
        let waits = waits.collect::<Option<_>>()?;
        Some(Self { root: root.try_to().ok()?, paused: paused.try_to().ok()?, at_gate: at_gate.try_to().ok()?, waits })
    }
}

fn waits(tween: &Playback) -> Vec<(Rc<Step>, Wait)> {
    tween.draft().steps().filter_map(|step| Some((step.clone(), step.wait()?))).collect()
}
