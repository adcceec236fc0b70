//! A tween as its script wrote it, and how that becomes a root in the library.

use std::ffi::CString;
use std::ptr;
use std::rc::Rc;

use smallvec::SmallVec;
use tween::*;

use super::step::Step;
use crate::values::easing::Ease;

const STAGGERED: &str = "a stagger places every step, so it takes no parallel(), chain() or at(); use subtweens";

#[derive(Clone, Copy)]
pub struct Loops {
    pub repeats: i32,
    pub gap: f64,
    /// A TWEEN_REPEAT_ style.
    pub style: u32,
}

pub enum Place {
    Append,
    Join,
    Time(f64),
    Position(CString),
}

impl Place {
    /// Whether a step there starts beside the one before it, and so does not wait for it.
    fn is_beside(&self) -> bool {
        match self {
            Self::Join => true,
            Self::Position(position) => position.as_bytes().trim_ascii_start().starts_with(b"<"),
            Self::Append | Self::Time(_) => false,
        }
    }
}

enum Item {
    Step(Rc<Step>, Place),
    Label(CString, Option<CString>),
}

/// What a timeline gets between its steps.
pub enum Seam {
    /// It stays here until the waits that have begun are over.
    Gate,
    /// The steps that started together have ended. They are counted from 0.
    GroupEnd(u64),
}

#[derive(Default)]
pub struct Draft {
    /// Most tweens have one step.
    items: SmallVec<[Item; 1]>,
    /// For the next step only.
    pub next_place: Option<Place>,
    pub parallel: bool,
    pub ease: Ease,
    pub loops: Option<Loops>,
    /// The spacing, and a TWEEN_STAGGER_ order.
    stagger: Option<(f64, u32)>,
    /// A step has been given a place of its own.
    placed: bool,
    pub stretch: Option<f64>,
    pub replace: bool,
    /// Whether reduced motion applies to all its steps.
    pub is_movement: bool,
}

impl Draft {
    pub fn add_step(&mut self, step: Rc<Step>) -> Result<(), String> {
        if self.stagger.is_some() && self.next_place.is_some() {
            return Err(STAGGERED.into());
        }
        self.placed |= self.next_place.is_some();
        let usual = if self.parallel { Place::Join } else { Place::Append };
        self.items.push(Item::Step(step, self.next_place.take().unwrap_or(usual)));
        Ok(())
    }

    pub fn set_stagger(&mut self, spacing: f64, order: u32) -> Result<(), String> {
        if self.placed {
            return Err(STAGGERED.into());
        }
        self.stagger = Some((spacing, order));
        Ok(())
    }

    pub fn add_label(&mut self, name: CString, position: Option<CString>) {
        self.items.push(Item::Label(name, position));
    }

    pub fn steps(&self) -> impl Iterator<Item = &Rc<Step>> {
        self.items.iter().filter_map(|item| if let Item::Step(step, _) = item { Some(step) } else { None })
    }

    /// A queue's new steps, as a draft of their own.
    pub fn take_batch(&mut self) -> Self {
        let Self { replace, is_movement, .. } = *self;
        Self { items: std::mem::take(&mut self.items), replace, is_movement, ..Self::default() }
    }

    /// For a tween that has ended.
    pub fn take_steps(&mut self) -> impl Iterator<Item = Rc<Step>> + use<> {
        let items = std::mem::take(&mut self.items).into_iter();
        items.filter_map(|item| if let Item::Step(step, _) = item { Some(step) } else { None })
    }

    /// The extra loops, or TWEEN_FOREVER.
    pub fn repeats(&self) -> i32 {
        self.loops.map_or(0, |loops| loops.repeats)
    }

    /// The steps that start together, in turn. `None` if any has a time of its own, from `at()` or a stagger.
    pub fn groups(&self) -> Option<Vec<Vec<Rc<Step>>>> {
        let mut groups: Vec<Vec<_>> = Vec::new();
        for item in &self.items {
            match (item, groups.last_mut()) {
                (Item::Step(step, Place::Join), Some(group)) => group.push(step.clone()),
                (Item::Step(step, Place::Append | Place::Join), _) => groups.push(vec![step.clone()]),
                (Item::Step(..), _) => return None,
                (Item::Label(..), _) => {}
            }
        }
        self.stagger.is_none().then_some(groups)
    }

    /// A lone step needs no timeline. As a root it is cheaper, and it may do what depends on having no fixed length:
    /// keep a pace, or be a spring that is retargeted.
    pub fn lone_step(&self) -> Option<&Rc<Step>> {
        let [Item::Step(step, Place::Append | Place::Join)] = self.items.as_slice() else { return None };
        (self.loops.is_none() && self.stretch.is_none() && step.can_be_root()).then_some(step)
    }

    /// Hands the steps to a new timeline. `create` makes the animation for each seam.
    pub fn timeline(&self, manager: TweenManager, flags: u32, create: impl Fn(Seam) -> TweenId) -> TweenId {
        let is_endless = self.steps().any(|step| step.is_endless());
        let flags = if is_endless { flags | TWEEN_FLAG_OPEN_ENDED } else { flags };
        let staggered = self.stagger.map(|(spacing, order)| {
            let ids: Vec<_> = self.steps().map(|step| step.id()).filter(|&id| tween_is_running(id) != 0).collect();
            // SAFETY: the pointer and the count are one vector's.
            unsafe { tween_timeline_stagger(manager, ids.as_ptr(), ids.len() as u32, spacing, order, flags) }
        });
        let staggered = staggered.filter(|&timeline| timeline != 0);
        let timeline = staggered.unwrap_or_else(|| tween_timeline_create_with(manager, flags));
        let add_seam = |seam| tween_timeline_append(timeline, create(seam));
        let (mut group, mut is_waiting) = (None, false);
        for item in &self.items {
            match item {
                Item::Label(name, position) => {
                    let position = position.as_ref().map_or(ptr::null(), |position| position.as_ptr());
                    // SAFETY: both texts are C strings that outlive the call, and the position may be NULL.
                    unsafe { tween_timeline_add_label(timeline, name.as_ptr(), position) };
                }
                Item::Step(step, _) if staggered.is_some() => {
                    (group, is_waiting) = (Some(0), is_waiting || step.is_wait())
                }
                Item::Step(step, place) => {
                    if !place.is_beside() && std::mem::take(&mut is_waiting) {
                        add_seam(Seam::Gate);
                    }
                    if let (Some(ended), Place::Append) = (group, place) {
                        add_seam(Seam::GroupEnd(ended));
                        group = Some(ended + 1);
                    }
                    (group, is_waiting) = (group.or(Some(0)), is_waiting || step.is_wait());
                    add_step(timeline, step.id(), place);
                }
            }
        }
        if !is_endless {
            is_waiting.then(|| add_seam(Seam::Gate));
            group.map(|last| add_seam(Seam::GroupEnd(last)));
        }
        if let Some(duration) = self.stretch {
            tween_timeline_stretch(timeline, duration);
        }
        if let Some(Loops { repeats, gap, style }) = self.loops {
            tween_set_repeat(timeline, repeats, gap, style);
        }
        timeline
    }
}

fn add_step(timeline: TweenId, step: TweenId, place: &Place) {
    let status = match place {
        Place::Append => tween_timeline_append(timeline, step),
        Place::Join => tween_timeline_join(timeline, step),
        Place::Time(time) => tween_timeline_insert(timeline, step, *time),
        // SAFETY: the position is a C string that outlives the call.
        Place::Position(position) => unsafe { tween_timeline_insert_at(timeline, step, position.as_ptr()) },
    };
    if status != TWEEN_OK {
        tween_kill(step);
        if matches!(place, Place::Append) {
            // The steps that were to start with it must not join the one before.
            tween_timeline_add_gap(timeline, 0.0);
        }
    }
}
