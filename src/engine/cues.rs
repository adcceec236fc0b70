//! Finding the next boundary inside a root, and what is active there, without looking at the rest.

use super::Engine;
use crate::animation::{Body, Id, Seat};
use crate::timeline::{Content, Cue, Stale, Step, Timeline};
use crate::timing::{Direction, Frame, Phase, lesser, tie};

/// A boundary ahead of an animation's playhead, its own or a descendant's.
#[derive(Clone, Copy)]
pub struct Stop {
    /// The animation's own.
    pub time: f64,
    /// It is passed on leaving its instant, not on reaching it.
    pub leaving: bool,
}

impl Engine {
    // This recurses, and forcing it inline would swell the frames of a debug build past the stated stack.
    #[inline]
    pub(super) fn next_stop(&mut self, id: Id, direction: Direction) -> Option<Stop> {
        let animation = &self[id];
        let (repeat, duration) = (self.repeat(id), animation.duration);
        let (_, own) = repeat.next(animation.phase, duration, direction)?;
        if let (&Body::Timeline(slot), Phase::Running) = (&animation.body, animation.phase) {
            let (inner, frame) = (direction.flipped_if(repeat.is_returning()), repeat.frame(duration));
            let cue = self.first_cue(slot, inner);
            if cue.child.is_some() {
                let time = frame.apply(lesser(inner.along(cue.time), duration));
                // A yoyo's return that ends passes everything inside it.
                return Some(Stop { time, leaving: cue.leaving && !(direction.is_forward() && tie(time, own)) });
            }
        }
        Some(Stop { time: own, leaving: !direction.is_forward() })
    }

    /// For a timeline that has been laid out.
    pub(super) fn prepare_cues(&mut self, id: Id) {
        let mut end = 0.0;
        let is_chain = self.children(id).all(|child| {
            let (animation, previous_end) = (&self[child], end);
            end = animation.origin + self.total(child) / animation.speed;
            animation.origin >= previous_end || tie(animation.origin, previous_end)
        });
        if is_chain {
            self.timeline_mut(id).chain = Some(0);
        } else {
            let cues = self.state.cues.allocate(4 * self.steps(id).len().next_power_of_two());
            self.state.cues[cues].fill(Cue::NONE);
            self.timeline_mut(id).cues = cues;
            self.timeline_mut(id).forget_cues();
        }
    }

    #[inline(never)]
    pub(super) fn first_cue(&mut self, slot: u32, direction: Direction) -> Cue {
        let Timeline { chain, steps, stale, .. } = self.state.timelines[slot];
        let Some(mut cursor) = chain else { return self.winning_cue(slot, direction, stale[direction as usize]) };
        while let Some(step) = self.state.steps[steps].get(cursor as usize) {
            let cue = if let Content::Child(child) = step.content { self.cue_of(child, direction) } else { Cue::NONE };
            self.state.timelines[slot].chain = Some(cursor);
            if cue.child.is_some() {
                return cue;
            }
            cursor = if direction.is_forward() { cursor + 1 } else { cursor.wrapping_sub(1) };
        }
        Cue::NONE
    }

    fn winning_cue(&mut self, slot: u32, direction: Direction, stale: Stale) -> Cue {
        if stale.first < stale.end {
            self.replay_tournament(slot, direction, stale);
        }
        let timeline = &self.state.timelines[slot];
        self.state.cues[timeline.cues][direction as usize * 2 * timeline.width() + 1]
    }

    fn replay_tournament(&mut self, slot: u32, direction: Direction, stale: Stale) {
        let timeline = &mut self.state.timelines[slot];
        timeline.stale[direction as usize] = Stale::NONE;
        let (cues, steps, width) = (timeline.cues, timeline.steps, timeline.width());
        let tree = direction as usize * 2 * width;
        for step in stale.first as usize..stale.end as usize {
            if let Content::Child(child) = self.state.steps[steps][step].content {
                self.state.cues[cues][tree + width + step] = self.cue_of(child, direction);
            }
        }
        let nodes = &mut self.state.cues[cues][tree..tree + 2 * width];
        let (mut first, mut last) = (width + stale.first as usize, width + stale.end as usize - 1);
        // Ties go to the child added first, or going backward, last.
        let favoured = direction as usize;
        while first > 1 {
            (first, last) = (first / 2, last / 2);
            for node in first..last + 1 {
                nodes[node] = nodes[2 * node + favoured].first(nodes[2 * node + 1 - favoured]);
            }
        }
    }

    #[inline]
    fn cue_of(&mut self, child: Id, direction: Direction) -> Cue {
        let Some(Stop { time, leaving }) = self.next_stop(child, direction) else { return Cue::NONE };
        let animation = &self[child];
        let time = direction.along(animation.origin + time / animation.speed);
        Cue { time, child: Some(child), leaving, active: animation.phase.is_active() }
    }

    /// An animation's next boundary has changed, and with it those of the timelines that it is in.
    #[inline(always)]
    pub(super) fn cue_changed(&mut self, mut id: Id) {
        while let Seat::Child { parent, step, .. } = self[id].seat {
            self.timeline_mut(parent).stale.iter_mut().for_each(|stale| stale.add(step));
            id = parent;
        }
    }

    /// Lists an animation, if it is active, and all that are active inside it.
    pub(super) fn list_active(&mut self, id: Id, list: &mut Vec<Id>) {
        if !self[id].phase.is_active() {
            return;
        }
        list.push(id);
        let (Body::Timeline(slot), Phase::Running) = (self[id].body, self[id].phase) else { return };
        let Timeline { chain, heading, .. } = self.state.timelines[slot];
        if let Some(cursor) = chain {
            if let Some(&Step { content: Content::Child(child), .. }) = self.steps(id).get(cursor as usize) {
                self.list_active(child, list);
            }
            return;
        }
        self.first_cue(slot, heading);
        let (cues, width) = (self.state.timelines[slot].cues, self.state.timelines[slot].width());
        let mut node = 1;
        loop {
            let cue = self.state.cues[cues][heading as usize * 2 * width + node];
            if cue.active && node < width {
                node *= 2;
                continue;
            }
            if let Some(child) = cue.child.filter(|_| cue.active) {
                self.list_active(child, list);
            }
            // On to the next subtree: up for as long as this is a right child, then across.
            node >>= node.trailing_ones();
            if node == 0 {
                return;
            }
            node += 1;
        }
    }

    /// Gives `action` the list of what is active in a root.
    #[inline]
    pub(super) fn with_active(&mut self, root: Id, action: impl FnOnce(&mut Self, &mut Vec<Id>)) {
        let mut active = std::mem::take(&mut self.scratch.ids);
        self.list_active(root, &mut active);
        action(self, &mut active);
        active.clear();
        self.scratch.ids = active;
    }

    /// From an active animation's own time to its root's, and that root.
    #[inline(always)]
    pub(super) fn frame_in_root(&self, mut id: Id) -> (Frame, Id) {
        let mut frame = Frame::SAME;
        while let Some(parent) = self[id].parent() {
            frame = frame.then(self[id].frame()).then(self.repeat(parent).frame(self[parent].duration));
            id = parent;
        }
        (frame, id)
    }
}
