//! Filling timelines. Nothing is placed here: see `layout`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Engine;
use crate::abi::*;
use crate::animation::{Body, Flags, Id, Seat};
use crate::error::{Result, at_most, choice, ensure, error, length, mask};
use crate::position::{Anchor, Position, label_name};
use crate::timeline::{Content, Step};

impl Engine {
    #[inline]
    pub(super) fn ensure_timeline(&self, id: Id) -> Result {
        let (kind, name) = self[id].body.kind();
        ensure!(
            kind == TWEEN_KIND_TIMELINE,
            TWEEN_ERROR_WRONG_KIND,
            "the handle is a {name}'s, and a timeline is needed"
        );
        Ok(())
    }

    /// The timeline, or its innermost open group.
    fn receiver(&self, mut timeline: Id) -> Result<Id> {
        self.ensure_timeline(timeline)?;
        self.ensure_unmoved(timeline, "add to a timeline")?;
        while let Some(group) = self.timeline(timeline).open_group {
            timeline = group;
        }
        at_most!(TWEEN_MAX_CHILDREN, self.steps(timeline).len() + 1, "children, gaps and labels");
        Ok(timeline)
    }

    fn height(&self, id: Id) -> u8 {
        if let Body::Timeline(slot) = self[id].body { self.state.timelines[slot].height } else { 0 }
    }

    fn ensure_depth(depth: usize) -> Result {
        at_most!(TWEEN_MAX_DEPTH, depth, "nested timelines");
        Ok(())
    }

    /// The animation with this handle, if it may become a child of `timeline`, or of a new root if that is None.
    fn adoptable(&self, timeline: Option<Id>, handle: TweenId) -> Result<Id> {
        let child = self.animation_of(handle)?;
        let animation = &self[child];
        let ancestors = || timeline.into_iter().flat_map(|timeline| self.lineage(timeline));
        ensure!(ancestors().all(|ancestor| ancestor != child), TWEEN_ERROR_CYCLE, "a timeline cannot contain itself");
        ensure!(animation.parent().is_none(), TWEEN_ERROR_HAS_PARENT, "the child is in a timeline already");
        ensure!(!animation.is(Flags::SEALED | Flags::COMMANDED), TWEEN_ERROR_STARTED, "the child has moved already");
        ensure!(!self.repeat(child).endless, TWEEN_ERROR_ENDLESS, "a timeline's child cannot repeat forever");
        ensure!(animation.rate() > 0.0, TWEEN_ERROR_RANGE, "a timeline's child must play forward, at a speed above 0");
        if self.shape(child).pace.is_some() {
            self.ensure_length_known(child)?;
        }
        Self::ensure_depth(ancestors().count().max(1) + usize::from(self.height(child)))?;
        Ok(child)
    }

    fn push_step(&mut self, id: Id, content: Content, position: Position) -> u32 {
        let timeline = self.timeline_mut(id);
        let anchor = match position.anchor {
            Anchor::Cursor | Anchor::LastStep if timeline.parallel => Anchor::Zero,
            anchor => anchor.map_label(|name| Arc::make_mut(timeline.labels.get_or_insert_default()).number(name)),
        };
        let by_child = matches!(anchor, Anchor::LastChildStart | Anchor::LastChildEnd);
        let relative_to = if by_child { timeline.last_child } else { timeline.last_step };
        let (steps, number) = (timeline.steps, timeline.steps.len() as u32);
        match content {
            Content::Child(_) => (timeline.last_child, timeline.last_step) = (number + 1, number + 1),
            Content::Gap(_) => timeline.last_step = number + 1,
            Content::Label => {}
        }
        let step = Step { content, anchor, offset: position.offset, relative_to, ..Step::default() };
        self.timeline_mut(id).steps = self.state.steps.push(steps, step);
        self.layout_changed(id, number);
        number
    }

    fn adopt(&mut self, timeline: Id, child: Id, position: Position) {
        let step = self.push_step(timeline, Content::Child(child), position);
        self.delist(child);
        self.leave_queue(child);
        self.state.tally.roots -= 1;
        self[child].flags -= Flags::PAUSED | Flags::REVERSED;
        self[child].speed = self[child].speed.abs();
        self[child].seat = Seat::Child { parent: timeline, step, place: 0.0 };
        let (mut height, mut next) = (self.height(child), Some(timeline));
        while let Some(ancestor) = next.filter(|&ancestor| self.height(ancestor) <= height) {
            height += 1;
            self.timeline_mut(ancestor).height = height;
            next = self[ancestor].parent();
        }
        if self[timeline].is(Flags::SILENT) {
            self.silence(child);
        }
    }

    pub fn add_child(&mut self, timeline: Id, child: TweenId, position: Position) -> Result {
        let timeline = self.receiver(timeline)?;
        let child = self.adoptable(Some(timeline), child)?;
        self.adopt(timeline, child, position);
        Ok(())
    }

    pub fn add_gap(&mut self, timeline: Id, length: f64) -> Result {
        let timeline = self.receiver(timeline)?;
        self.push_step(timeline, Content::Gap(length), Position::CURSOR);
        Ok(())
    }

    pub fn add_label(&mut self, timeline: Id, name: &str, position: Position) -> Result {
        let (timeline, name) = (self.receiver(timeline)?, label_name(name)?);
        let known = self.timeline(timeline).labels.as_ref().and_then(|labels| labels.step(name));
        ensure!(known.is_none(), TWEEN_ERROR_DUPLICATE_LABEL, "the timeline has a label {name:?} already");
        let step = self.push_step(timeline, Content::Label, position);
        let labels = Arc::make_mut(self.timeline_mut(timeline).labels.get_or_insert_default());
        let number = labels.number(name);
        labels.entries[number as usize].1 = Some(step);
        Ok(())
    }

    pub fn begin_group(&mut self, timeline: Id, flags: u32) -> Result<TweenId> {
        mask("TWEEN_FLAG_", flags, TWEEN_FLAG_PARALLEL | TWEEN_FLAG_SKIPPABLE)?;
        let timeline = self.receiver(timeline)?;
        Self::ensure_depth(self.lineage(timeline).count() + 1)?;
        let group = self.new_timeline(flags)?;
        self.adopt(timeline, group, Position::CURSOR);
        self.timeline_mut(timeline).open_group = Some(group);
        Ok(self.handle(group))
    }

    pub fn end_group(&mut self, timeline: Id) -> Result {
        self.ensure_timeline(timeline)?;
        let open = std::iter::successors(self.timeline(timeline).open_group, |&group| self.timeline(group).open_group);
        let holder = open.last().and_then(|innermost| self[innermost].parent());
        let holder = holder.ok_or_else(|| error!(TWEEN_ERROR_UNBALANCED, "the timeline has no open group to end"))?;
        self.timeline_mut(holder).open_group = None;
        Ok(())
    }

    pub fn create_stagger(&mut self, handles: &[TweenId], spacing: f64, order: u32, flags: u32) -> Result<TweenId> {
        let last = handles.len().saturating_sub(1);
        let turns: [fn(usize, usize) -> usize; 3] =
            [|index, _| index, |index, last| last - index, |index, last| (2 * index).abs_diff(last) / 2];
        let turn = choice("TWEEN_STAGGER_", order & !TWEEN_STAGGER_TOTAL, &turns)?;
        let last_turn = turn(0, last).max(turn(last, last)).max(1);
        let spacing =
            length("the spacing", spacing)? / if order & TWEEN_STAGGER_TOTAL == 0 { 1.0 } else { last_turn as f64 };

        let mut children = std::mem::take(&mut self.scratch.ids);
        let timeline = self.adoptable_together(handles, &mut children).and_then(|()| self.new_timeline(flags));
        if let Ok(timeline) = timeline {
            for (index, &child) in children.iter().enumerate() {
                self.adopt(timeline, child, Position::at(spacing * turn(index, last) as f64));
            }
        }
        children.clear();
        self.scratch.ids = children;
        timeline.map(|timeline| self.handle(timeline))
    }

    fn adoptable_together(&self, handles: &[TweenId], children: &mut Vec<Id>) -> Result {
        let mut seen = FxHashSet::default();
        for &handle in handles {
            children.push(self.adoptable(None, handle)?);
            ensure!(seen.insert(handle), TWEEN_ERROR_HAS_PARENT, "a child is listed twice");
        }
        Ok(())
    }

    pub fn child_handles(&self, timeline: Id) -> Result<Vec<TweenId>> {
        self.ensure_timeline(timeline)?;
        Ok(self.children(timeline).map(|child| self.handle(child)).collect())
    }
}
