//! Tweens inside tweens. A subtween of fixed length is nested in its parent's timeline, and so is sought and reversed
//! with it. Any other plays apart, with a root of its own that its parent waits for.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use tween::*;

use super::info;
use super::playback::Playback;
use super::step::Step;

/// A tween's place among subtweens.
#[derive(Default)]
pub struct Nesting {
    parent: RefCell<Weak<Playback>>,
    /// The levels of subtweens inside it.
    height: Cell<u8>,
    plays_apart: Cell<bool>,
}

impl Nesting {
    pub fn parent(&self) -> Option<Rc<Playback>> {
        self.parent.borrow().upgrade()
    }

    pub fn plays_apart(&self) -> bool {
        self.plays_apart.get()
    }
}

fn lineage(tween: &Rc<Playback>) -> impl Iterator<Item = Rc<Playback>> {
    std::iter::successors(Some(tween.clone()), |tween| tween.nesting.parent())
}

/// The tween whose root this one's timeline is part of.
pub fn root_of(tween: &Rc<Playback>) -> Rc<Playback> {
    let has_root = |tween: &Rc<Playback>| tween.nesting.plays_apart() || tween.nesting.parent().is_none();
    lineage(tween).find(has_root).unwrap_or_else(|| tween.clone())
}

pub fn ensure_can_adopt(parent: &Rc<Playback>, subtween: &Rc<Playback>) -> Result<(), String> {
    if Rc::ptr_eq(parent, subtween) {
        Err("a tween cannot contain itself".into())
    } else if !subtween.is_draft() || lineage(parent).any(|tween| Rc::ptr_eq(&tween, subtween)) {
        Err("the subtween has started or ended, or contains this tween".into())
    } else if subtween.is_queue() {
        Err("a queue cannot be a subtween".into())
    } else if subtween.nesting.parent().is_some() {
        Err("the subtween is in a tween already".into())
    } else if lineage(parent).count() + usize::from(subtween.nesting.height.get()) >= TWEEN_MAX_DEPTH as usize {
        Err(format!("there can be at most {TWEEN_MAX_DEPTH} tweens inside one another"))
    } else {
        Ok(())
    }
}

pub fn adopt(parent: &Rc<Playback>, subtween: &Rc<Playback>) {
    subtween.leave_schedule();
    subtween.play();
    subtween.nesting.parent.replace(Rc::downgrade(parent));
    for (tween, height) in lineage(parent).zip(subtween.nesting.height.get() + 1..) {
        tween.nesting.height.update(|known| known.max(height));
    }
}

/// Readies a subtween for its parent's start, and returns its timeline unless it plays apart.
pub fn nest(subtween: &Rc<Playback>) -> Option<TweenId> {
    subtween.nesting.plays_apart.set(!has_fixed_length(subtween));
    // The library cannot pass the flag on to one that plays apart.
    let is_movement = lineage(subtween).any(|tween| tween.draft().is_movement);
    subtween.edit_next(|draft| draft.is_movement = is_movement);
    (!subtween.nesting.plays_apart()).then(|| subtween.start())
}

fn has_fixed_length(tween: &Playback) -> bool {
    let is_fixed = |step: &Rc<Step>| {
        step.subtween().map_or(!step.is_wait() && !step.is_endless(), |tween| has_fixed_length(&tween))
    };
    let draft = tween.draft();
    tween.has_ended() || (draft.repeats() != TWEEN_FOREVER && tween.timing.speed() > 0.0 && draft.steps().all(is_fixed))
}

/// The times within one loop of a started tween at which nothing but killed subtweens would play, in order.
pub fn find_skips(tween: &Playback) -> Vec<Range<f64>> {
    let draft = tween.draft();
    // A yoyo's way back has to match its way out.
    let is_plain =
        !tween.is_queue() && draft.loops.is_none_or(|loops| loops.style != TWEEN_REPEAT_YOYO && loops.gap == 0.0);
    let (mut skips, mut start) = (Vec::new(), 0.0);
    for group in draft.groups().filter(|_| is_plain).unwrap_or_default() {
        let placed = group.iter().filter_map(|step| Some((step, info(step.id())?)));
        let end_of = |info: &TweenInfo| start + (info.delay + info.total) / info.speed;
        let end = placed.clone().map(|(_, info)| end_of(&info)).fold(start, f64::max);
        let live: Vec<_> = placed.filter(|(step, _)| step.subtween().is_none_or(|tween| !tween.has_ended())).collect();
        if let [(step, info)] = live.as_slice()
            && let Some(subtween) = step.subtween().filter(|_| info.repeats == 0 && !step.is_wait())
        {
            let outside = |time| start + (info.delay + time) / info.speed;
            skips.extend(find_skips(&subtween).iter().map(|skip| outside(skip.start)..outside(skip.end)));
        }
        let live_end = live.iter().map(|(_, info)| end_of(info)).fold(start, f64::max);
        skips.extend((live_end < end).then_some(live_end..end));
        start = end;
    }
    skips
}
