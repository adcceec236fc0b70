//! Skipping iterations arithmetically.
//!
//! A loop skips to the last iteration that fits whole before anything can tell the difference, and plays that one,
//! so that its writes fall in their right order among those of its siblings.

use super::pass::{Crossing, Manner, Sweep};
use super::{Engine, Job};
use crate::abi::*;
use crate::animation::{Body, Flags, Id, TweenFlags};
use crate::error::error;
use crate::timing::{Direction, Frame, Phase, lesser};

const EACH_ITERATION: u16 =
    (TWEEN_EVENT_START | TWEEN_EVENT_END | TWEEN_EVENT_BACK_START | TWEEN_EVENT_BACK_END) as u16;
const EACH_BOUNDARY: u16 = (TWEEN_EVENT_ANY | TWEEN_EVENT_UPDATE) as u16;

impl Engine {
    /// Whether the host can tell when one of this animation's boundaries is passed, or one inside it.
    pub(super) fn is_audible(&self, id: Id) -> bool {
        self[id].listened & EACH_BOUNDARY != 0 || self.repeats_audibly(id)
    }

    fn repeats_audibly(&self, id: Id) -> bool {
        match self[id].body {
            _ if self[id].is(Flags::SILENT) => false,
            Body::Hold => true,
            Body::Timeline(slot) if self.state.timelines[slot].audible => true,
            _ => self[id].listened & EACH_ITERATION != 0,
        }
    }

    /// The iteration to play in place of `next`.
    #[inline]
    pub(super) fn skip_to(&mut self, sweep: &Sweep, crossing: Crossing, next: u64) -> u64 {
        let period = self[crossing.id].duration + self.repeat(crossing.id).gap;
        if sweep.room * crossing.scale < period { next } else { self.skip_far(sweep, crossing, next) }
    }

    #[inline(never)]
    fn skip_far(&mut self, sweep: &Sweep, crossing: Crossing, next: u64) -> u64 {
        let Crossing { id, direction, scale, muted } = crossing;
        let (repeat, duration) = (*self.repeat(id), self[id].duration);
        let now = repeat.start_of(next, duration) + if direction.is_forward() { 0.0 } else { duration };
        let within = |room: f64| {
            let furthest = repeat.furthest_whole(duration, direction, now + direction.along(room * scale));
            if direction.is_forward() { furthest.max(next) } else { furthest.min(next) }
        };
        let unread = matches!(self[id].body, Body::Timeline(slot) if !self.state.timelines[slot].played);
        if unread || within(sweep.room) == next {
            return next;
        }
        let mut iteration = next;
        if muted || !self.repeats_audibly(id) {
            // An iteration short of the horizon, since what ties with that may have to wait for a sibling there.
            let to_horizon = if id == sweep.root {
                f64::INFINITY
            } else {
                self.room_to_horizon(sweep) - (duration + repeat.gap) / scale
            };
            iteration = within(lesser(sweep.room, to_horizon));
        }
        if iteration == next && self.count_repetition(sweep.root) {
            iteration = within(sweep.room);
        }
        if iteration != next && self[sweep.root].is(Flags::MOVING) {
            self.mark_until_update_ends(sweep.root, Flags::AHEAD);
        }
        iteration
    }

    /// Returns whether the root is past its cap.
    fn count_repetition(&mut self, root: Id) -> bool {
        let run = self.state.tally.run;
        let extra = self.extra_mut(root);
        let before = if extra.counted_in == run { extra.repetitions } else { 0 };
        (extra.counted_in, extra.repetitions) = (run, before.saturating_add(1));
        if before == TWEEN_MAX_ITERATIONS {
            let warning = error!(TWEEN_WARNING_SKIPPED, "more than {before} repetitions at once; the rest are skipped");
            self.desk.jobs.push_back(Job::Log(self.about(root, warning)));
        }
        before >= TWEEN_MAX_ITERATIONS
    }

    /// How far the root can go before an event, a hold or a reading needs its state to be exact.
    fn room_to_horizon(&mut self, sweep: &Sweep) -> f64 {
        let (run, now) = (self.state.tally.run, sweep.direction.along(sweep.time));
        let timeline = self.timeline_mut(sweep.root);
        if timeline.horizon_run != run || timeline.horizon <= now {
            // A search looks at the whole root, so it waits until it costs less than the iterations played meanwhile.
            timeline.horizon_wanted += 1;
            if timeline.horizon_wanted < timeline.size / 16 {
                return 0.0;
            }
            let way = Frame { offset: 0.0, slope: sweep.direction.along(1.0) };
            let horizon = self.horizon(sweep.root, way, sweep.manner == Manner::Muted);
            let timeline = self.timeline_mut(sweep.root);
            (timeline.horizon, timeline.horizon_run, timeline.horizon_wanted) = (horizon, run, 0);
        }
        self.timeline(sweep.root).horizon - now
    }

    /// `way` leads from the animation's own time to the root's along its direction of travel.
    fn horizon(&self, id: Id, way: Frame, muted: bool) -> f64 {
        let (animation, repeat, direction) = (&self[id], self.repeat(id), Direction::of(way.slope));
        let next = repeat.next(animation.phase, animation.duration, direction);
        let Some((_, next)) = next.filter(|_| !animation.is(Flags::SILENT)) else { return f64::INFINITY };
        let unread = match &animation.body {
            Body::Timeline(slot) => !self.state.timelines[*slot].played,
            Body::Tween(tween) => !animation.phase.is_active() && tween.is(TweenFlags::SHARES) && tween.needs_reading(),
            _ => false,
        };
        let (audible, repeats_audibly) = (!muted && self.is_audible(id), !muted && self.repeats_audibly(id));
        let mut horizon = if unread || repeats_audibly || (audible && !animation.phase.is_active()) {
            way.apply(next)
        } else if audible {
            way.apply(if direction.is_forward() { repeat.total(animation.duration) } else { 0.0 })
        } else {
            f64::INFINITY
        };
        if animation.phase == Phase::Running {
            let inner = repeat.frame(animation.duration).then(way);
            for child in self.children(id) {
                horizon = lesser(self.horizon(child, self[child].frame().then(inner), muted), horizon);
            }
        }
        horizon
    }
}
