//! Working out where a timeline's steps go, and how long it lasts.

use super::Engine;
use crate::animation::{Body, Flags, Id, Seat};
use crate::error::{Error, Result, ensure, error, positive};
use crate::position::Anchor;
use crate::timeline::{Content, Step};
use crate::timing::{Phase, tie};

const OFFSET_HINT: &str = "; an offset is written with += or -=";

#[cold]
fn unknown_label(name: &str, hint: &str) -> Error {
    error!(TWEEN_ERROR_UNKNOWN_LABEL, "the timeline has no label {name:?}{hint}")
}

/// Keeps sums and products of nested lengths far from overflowing.
const LONGEST: f64 = 1e30;

/// Where an anchor is, or the step that has to be placed to tell.
enum Base {
    At(f64),
    Awaits(u32),
}

impl Engine {
    /// An animation's length on its parent's clock may have changed.
    #[inline]
    pub(super) fn length_changed(&mut self, id: Id) {
        if let Seat::Child { parent, step, .. } = self[id].seat {
            self.layout_changed(parent, step);
        }
    }

    pub(super) fn layout_changed(&mut self, mut id: Id, mut step: u32) {
        loop {
            let timeline = self.timeline_mut(id);
            (timeline.placed, timeline.measured) = (timeline.placed.min(step), false);
            let Seat::Child { parent, step: in_parent, .. } = self[id].seat else { return };
            (id, step) = (parent, in_parent);
        }
    }

    /// Brings an animation's duration up to date. On failure a timeline's is that of the part that was placed.
    pub(super) fn measure(&mut self, id: Id) -> Result {
        match self[id].body {
            _ if self[id].is(Flags::SEALED) => Ok(()),
            Body::Timeline(slot) if !self.state.timelines[slot].measured => self.lay_out(id),
            Body::Tween(_) if self.shape(id).pace.is_some() && self.ensure_length_known(id).is_ok() => {
                self.measure_pace(id);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn lay_out(&mut self, id: Id) -> Result {
        let (steps, placed) = (self.timeline(id).steps, self.timeline(id).placed as usize);
        let mut outcome = Ok(());
        for number in placed..steps.len() {
            self.state.steps[steps][number].start = None;
            if let Content::Child(child) = self.state.steps[steps][number].content {
                outcome = outcome.and(self.measure(child));
            }
        }
        let complete = outcome.is_ok();
        let mut settled = complete;
        for number in placed..steps.len() {
            match self.place(id, number as u32) {
                Ok(looked_ahead) => settled &= !looked_ahead,
                Err(error) => return outcome.and(Err(error)),
            }
            if settled {
                self.timeline_mut(id).placed = number as u32 + 1;
            }
        }
        ensure!(self[id].duration <= LONGEST, TWEEN_ERROR_LIMIT, "the timeline would last longer than {LONGEST:e}");
        self.timeline_mut(id).measured = complete;
        outcome
    }

    fn length_in_parent(&self, child: Id) -> f64 {
        (self[child].delay + self.total(child)) / self[child].speed
    }

    /// Places a step, all those before it being placed. Returns whether that took a later step.
    #[inline(never)]
    fn place(&mut self, id: Id, number: u32) -> Result<bool> {
        let steps = self.timeline(id).steps;
        let before =
            (number as usize).checked_sub(1).map_or_else(Step::default, |before| self.state.steps[steps][before]);
        self[id].duration = before.cursor.max(before.extent);
        let looked_ahead = self.resolve_start(id, number)?;

        let step = self.state.steps[steps][number as usize];
        let (start, Step { mut cursor, mut extent, .. }) = (step.start.unwrap_or(0.0), before);
        match step.content {
            Content::Label => {}
            Content::Gap(length) if self.timeline(id).parallel => extent = extent.max(length),
            Content::Gap(length) => cursor = sum(cursor, length),
            Content::Child(child) => {
                self[child].origin = start + self[child].delay / self[child].speed;
                let end = start + self.length_in_parent(child);
                extent = extent.max(end);
                cursor = match step.anchor {
                    Anchor::Cursor => end,
                    Anchor::LastStep => cursor.max(end),
                    _ => cursor.max(extent),
                };
            }
        }
        self.state.steps[steps][number as usize] = Step { cursor, extent, ..step };
        self[id].duration = cursor.max(extent);
        Ok(looked_ahead)
    }

    /// Follows the chain of steps that one depends on, and gives each its start.
    fn resolve_start(&mut self, id: Id, number: u32) -> Result<bool> {
        let steps = self.timeline(id).steps;
        let (mut current, mut looked_ahead) = (number, false);
        self.scratch.chain.clear();
        loop {
            let step = self.state.steps[steps][current as usize];
            match self.base(id, &step, number)? {
                Base::At(base) => {
                    self.state.steps[steps][current as usize].start = Some(sum(base, step.offset).max(0.0));
                    let Some(dependent) = self.scratch.chain.pop() else { return Ok(looked_ahead) };
                    current = dependent;
                }
                Base::Awaits(other) => {
                    self.scratch.chain.push(current);
                    if other == number || self.scratch.chain.len() > steps.len() {
                        return Err(self.circular(id));
                    }
                    (current, looked_ahead) = (other, true);
                }
            }
        }
    }

    /// `frontier` is the first step whose cursor is not known.
    fn base(&self, id: Id, step: &Step, frontier: u32) -> Result<Base> {
        let other = match step.anchor {
            Anchor::Zero => None,
            Anchor::Label(label) => match self.label(id, label) {
                (_, Some(step)) => Some(step),
                (name, None) if name.contains(['+', '-']) => return Err(unknown_label(name, OFFSET_HINT)),
                (name, None) => return Err(unknown_label(name, "")),
            },
            _ => step.relative_to.checked_sub(1),
        };
        let Some(number) = other else { return Ok(Base::At(0.0)) };
        let other = &self.steps(id)[number as usize];
        Ok(match (step.anchor, other.start, other.content) {
            (Anchor::Cursor | Anchor::End, ..) if number >= frontier => Base::Awaits(frontier),
            (Anchor::Cursor, ..) => Base::At(other.cursor),
            (Anchor::End, ..) => Base::At(other.cursor.max(other.extent)),
            (_, None, _) => Base::Awaits(number),
            (Anchor::LastChildEnd, Some(start), Content::Child(child)) => {
                Base::At(start + self.length_in_parent(child))
            }
            (_, Some(start), _) => Base::At(start),
        })
    }

    fn label(&self, id: Id, number: u32) -> (&str, Option<u32>) {
        let (name, step) = &self.timeline(id).labels.as_ref().expect("a label was mentioned").entries[number as usize];
        (name, *step)
    }

    #[cold]
    fn circular(&self, id: Id) -> Error {
        let anchors = self.scratch.chain.iter().rev().map(|&step| self.steps(id)[step as usize].anchor);
        let mut labels =
            anchors.filter_map(|anchor| if let Anchor::Label(label) = anchor { Some(label) } else { None });
        let name = labels.next().map_or("", |label| self.label(id, label).0);
        error!(TWEEN_ERROR_CIRCULAR_LABEL, "the time of the label {name:?} depends on itself")
    }

    pub fn label_time(&mut self, id: Id, name: &str) -> Result<f64> {
        self.ensure_timeline(id)?;
        let step = self.timeline(id).labels.as_ref().and_then(|labels| labels.step(name.trim()));
        let step = step.ok_or_else(|| unknown_label(name, ""))?;
        let measured = self.measure(id);
        self.steps(id)[step as usize].start.map_or_else(|| measured.map(|()| 0.0), Ok)
    }

    pub fn stretch(&mut self, id: Id, duration: f64) -> Result {
        let duration = positive("the duration", duration)?;
        self.ensure_timeline(id)?;
        if self[id].parent().is_some() {
            self.ensure_unmoved(id, "stretch a child")?;
        }
        self.measure(id)?;
        let old = self[id].duration;
        ensure!(old > 0.0, TWEEN_ERROR_RANGE, "a timeline of no length cannot be stretched");
        let factor = duration / old;
        self.children(id)
            .try_for_each(|child| positive("a stretched child's speed", self[child].speed / factor).map(drop))?;

        self.steer(id, |engine| {
            engine.scale_steps(id, factor);
            if engine[id].is(Flags::SEALED) {
                engine.scale_ranks(id, factor);
            }
            let (repeat, animation) = (*engine.repeat(id), &mut engine[id]);
            animation.duration = duration;
            if animation.is(Flags::SEALED) && animation.phase != Phase::Before {
                let into = animation.origin - repeat.start_of(repeat.iteration, old);
                let stretched = if animation.phase == Phase::Running { into * factor } else { into + (duration - old) };
                animation.origin = repeat.start_of(repeat.iteration, duration) + stretched;
            }
        });
        self.length_changed(id);
        Ok(())
    }

    fn scale_steps(&mut self, id: Id, factor: f64) {
        let steps = self.timeline(id).steps;
        for step in &mut self.state.steps[steps] {
            for time in [&mut step.offset, &mut step.cursor, &mut step.extent].into_iter().chain(&mut step.start) {
                *time *= factor;
            }
            match &mut step.content {
                Content::Gap(length) => *length *= factor,
                Content::Child(child) => {
                    let child = &mut self.state.animations[child.index()];
                    (child.origin, child.speed) = (child.origin * factor, child.speed / factor);
                }
                Content::Label => {}
            }
        }
        self.timeline_mut(id).forget_cues();
    }
}

/// Exactly 0 where the two cancel but for rounding, since nothing but 0 ties with 0.
fn sum(a: f64, b: f64) -> f64 {
    if tie(a, -b) { 0.0 } else { a + b }
}
