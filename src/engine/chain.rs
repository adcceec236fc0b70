//! The short cuts of `direct` for a root that is a chain of simple tweens, its links, that nobody listens to.

use super::Engine;
use super::direct::PREPARED;
use super::pass::Sweep;
use crate::abi::*;
use crate::animation::{Animation, Id, Tween, TweenFlags};
use crate::timeline::Step;
use crate::timing::{Direction, Loop, Phase, Style, lesser};

const EVERY_EVENT: u16 = !(TWEEN_EVENT_FINISHED as u16);

impl Engine {
    /// A chain's steps from its playhead on, unless it is a yoyo on its return.
    #[inline(always)]
    fn steps_ahead(&self, slot: u32, repeat: &Loop) -> Option<&[Step]> {
        let timeline = &self.state.timelines[slot];
        self.state.steps[timeline.steps].get(timeline.chain.filter(|_| !repeat.is_returning())? as usize..)
    }

    #[inline(always)]
    fn link<'a>(&self, child: &'a Animation) -> Option<&'a Tween> {
        self.simple(child, EVERY_EVENT).filter(|tween| !tween.is(TweenFlags::REPLACE))
    }

    /// The root's own time at which its running child ends.
    #[inline(always)]
    pub(super) fn end_of_link(&self, root: &Animation, slot: u32) -> Option<f64> {
        let repeat = &self.state.extras[root.extra].repeat;
        let child = &self[self.steps_ahead(slot, repeat)?.first()?.child()?];
        let is_link = child.phase == Phase::Running && child.extra == 0 && child.as_tween().is_some();
        let end = lesser(child.origin + child.duration / child.speed, root.duration);
        is_link.then(|| repeat.frame(root.duration).apply(end))
    }

    /// Completes the running child, and at that instant starts the next or ends an iteration that is not the last.
    #[inline(always)]
    pub(super) fn end_link(&mut self, root: Id, slot: u32) -> Option<()> {
        let record = &self[root];
        let repeat = &self.state.extras[record.extra].repeat;
        let (step, later) = self.steps_ahead(slot, repeat)?.split_first()?;
        let ending = step.child()?;
        let old = &self[ending];
        let tween = self.link(old).filter(|tween| old.phase == Phase::Running && tween.flags.contains(PREPARED))?;
        let end = old.origin + old.duration / old.speed;

        // Declining is still harmless after this write, as `pass` begins with the same one.
        tween.write_end(1);
        if let Some(step) = later.first() {
            let starting = step.child().filter(|&child| self[child].origin == end)?;
            self.start_link(root, slot, starting)?;
            let timeline = &mut self.state.timelines[slot];
            timeline.chain = timeline.chain.map(|cursor| cursor + 1);
        } else if end == record.duration && repeat.iteration < repeat.last && record.listened & EVERY_EVENT == 0 {
            self[root].phase = Phase::Ended;
            let timeline = &mut self.state.timelines[slot];
            (timeline.played, timeline.active_tweens, timeline.heading) = (true, 0, Direction::Forward);
        } else {
            return None;
        }
        self[ending].phase = Phase::After;
        self.state.batch.remove(ending);
        Some(())
    }

    /// Takes a child through BEGIN and START, in place of any that was active.
    #[inline(always)]
    fn start_link(&mut self, root: Id, slot: u32, id: Id) -> Option<()> {
        let tween = self.link(&self[id])?;
        let mut start = tween.inline[0];
        if tween.flags.contains(PREPARED) {
            tween.write_end(0);
        } else {
            start = tween.first_reading()?;
            self.tween_mut(id).prepare_with(start);
        }
        let (record, child) = (&self[root], &self[id]);
        let frame = child.frame().then(self.state.extras[record.extra].repeat.frame(record.duration));
        let row = child.row(id, start, frame, record);

        let (stamp, state) = (self.state.tally.stamp, &mut self.state);
        let (timeline, child) = (&mut state.timelines[slot], &mut state.animations[id.index()]);
        (timeline.active_tweens, timeline.one_stamp, timeline.heading) = (1, false, Direction::Forward);
        (timeline.stamp, timeline.last_place) = (stamp, child.origin as f32);
        (child.phase, child.stamp) = (Phase::Running, stamp);
        let rank = child.rank();
        self.set_row(&row, rank);
        Some(())
    }

    /// Rewinds every child, last first, and starts the next iteration with the first.
    #[inline(never)]
    pub(super) fn repeat_chain(&mut self, sweep: &Sweep, slot: u32) -> Option<()> {
        let (record, timeline) = (&self[sweep.root], &self.state.timelines[slot]);
        let (repeat, steps) = (self.repeat(sweep.root), timeline.steps);
        let goes_on = repeat.style == Style::Restart && repeat.iteration < repeat.last;
        let might_skip = sweep.room >= record.duration + repeat.gap;
        if !goes_on || might_skip || timeline.chain.is_none() || record.listened & EVERY_EVENT != 0 {
            return None;
        }
        let first = self.state.steps[steps].first()?.child().filter(|&first| self[first].origin == 0.0)?;
        self.state.steps[steps].iter().try_fold(0.0, |latest, step| {
            let child = &self[step.child()?];
            // Undoing any other writes its reading, which is not its first value.
            let is_undone_by_its_start = |tween: &&Tween| {
                tween.flags.contains(PREPARED) && !tween.flags.contains(TweenFlags::POOLED | TweenFlags::FOLLOWS)
            };
            self.link(child).filter(is_undone_by_its_start)?;
            (child.origin >= latest).then_some(child.origin)
        })?;

        let state = &mut self.state;
        for id in state.steps[steps].iter().rev().filter_map(Step::child) {
            let child = &mut state.animations[id.index()];
            child.phase = Phase::Before;
            child.tween().write_end(0);
        }
        state.timelines[slot].chain = Some(0);
        self.extra_mut(sweep.root).repeat.iteration += 1;
        self[sweep.root].phase = Phase::Running;
        self.start_link(sweep.root, slot, first)
    }
}
