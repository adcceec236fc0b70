//! Passing one boundary: the step that playing, seeking, reversing and completing are all made of.

use super::jump::Side;
use super::{Engine, Reason};
use crate::abi::*;
use crate::animation::{Body, Flags, Id, Motion, TweenFlags};
use crate::target::Sink;
use crate::timing::{Direction, Edge, Moment, Phase};

/// Why a playhead moves, which decides who hears of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Playing,
    /// As playing, but through holds.
    Firing,
    /// As firing, but without the SKIPPABLE.
    Completing,
    Muted,
}

/// A root's playhead at a boundary.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub root: Id,
    pub direction: Direction,
    pub manner: Manner,
    /// The root's own time at the boundary, and how much further the playhead is going.
    pub time: f64,
    pub room: f64,
}

/// The animation whose boundary that is.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub id: Id,
    pub direction: Direction,
    /// Its own time per unit of the root's.
    pub scale: f64,
    pub muted: bool,
}

impl Sweep {
    fn is_held_at(&self, hold: Crossing) -> bool {
        self.manner == Manner::Playing && !hold.muted && hold.direction.is_forward() && self.direction.is_forward()
    }
}

impl Engine {
    /// Passes the root's next boundary, or leaves a job on the desk that has to be done first.
    #[inline(never)]
    pub(super) fn pass(&mut self, sweep: &Sweep) {
        let crossing = self.descend(sweep);
        let Crossing { id, direction, .. } = crossing;
        let animation = &self[id];
        let Some((edge, _)) = self.repeat(id).next(animation.phase, animation.duration, direction) else {
            return self.finish_at_end(id, direction);
        };
        // Two boundaries at one instant are passed together, unless the host must see the state between them.
        match edge {
            Edge::Begin => {
                if self.begin(sweep, crossing) && !self.desk.blocks() {
                    self.start(sweep, crossing);
                }
            }
            Edge::Start => self.start(sweep, crossing),
            Edge::End => {
                if self.end(sweep, crossing) && !self.desk.blocks() {
                    self.complete(sweep, crossing);
                }
            }
            Edge::Complete => self.complete(sweep, crossing),
        }
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, sweep: &Sweep) -> Crossing {
        let (mut id, mut direction, mut scale, mut skippable) = (sweep.root, sweep.direction, 1.0, false);
        loop {
            let animation = &self[id];
            skippable |= animation.is(Flags::SKIPPABLE);
            let (&Body::Timeline(slot), Phase::Running) = (&animation.body, animation.phase) else { break };
            let inner = direction.flipped_if(self.repeat(id).is_returning());
            let Some(child) = self.first_cue(slot, inner).child else { break };
            self.state.timelines[slot].heading = inner;
            (id, direction, scale) = (child, inner, scale * self[child].speed);
        }
        let muted = sweep.manner == Manner::Muted || (skippable && sweep.manner == Manner::Completing);
        Crossing { id, direction, scale, muted: muted || self[id].is(Flags::SILENT) }
    }

    #[inline(always)]
    fn enter(&mut self, id: Id, phase: Phase) {
        self[id].phase = phase;
        self.cue_changed(id);
    }

    #[inline(always)]
    fn hears(&self, crossing: Crossing, event: u16) -> bool {
        self[crossing.id].listened & event != 0 && !crossing.muted
    }

    #[inline(always)]
    fn announce(&mut self, sweep: &Sweep, crossing: Crossing, event: u16, iteration: u64) {
        if self.hears(crossing, event) {
            // Loops skip no further than the next event, so the root is in step with its clock again.
            self[sweep.root].flags -= Flags::AHEAD;
            self.fire(crossing.id, event, iteration, TWEEN_REASON_NONE);
        }
    }

    /// Whether this is a tween whose boundaries are written. Rewinding an invalidated one writes nothing.
    #[inline(always)]
    fn writes(&self, sweep: &Sweep, Crossing { id, direction, .. }: Crossing) -> bool {
        let rewinding = sweep.manner == Manner::Muted && !direction.is_forward();
        self[id].as_tween().is_some_and(|tween| !(rewinding && tween.is(TweenFlags::STALE)))
    }

    /// Returns false if the host has to read the target first.
    #[inline(always)]
    fn begin(&mut self, sweep: &Sweep, crossing: Crossing) -> bool {
        let Crossing { id, direction, .. } = crossing;
        if self[id].is(Flags::FINISHED | Flags::LAYERS) {
            self.revive(id);
            self.unbake(id);
        }
        let is_tween = self[id].as_tween().is_some();
        let sounds = is_tween && !self[id].is(Flags::SILENT);
        if sounds && !self.read_for_begin(id, sweep, direction) {
            return false;
        }
        if is_tween {
            self.give_rank(id, sweep.root);
        }
        self.enter(id, if direction.is_forward() { Phase::Opening } else { Phase::Ended });
        if sounds && self.tween(id).is(TweenFlags::SHARES | TweenFlags::ADDITIVE | TweenFlags::REPLACE) {
            self.take_target(id, sweep);
        }
        self.watch(id);
        self.announce(sweep, crossing, Edge::Begin.event(direction), self.repeat(id).iteration);
        true
    }

    fn take_target(&mut self, id: Id, sweep: &Sweep) {
        let flags = self.tween(id).flags;
        if flags.contains(TweenFlags::ADDITIVE) {
            return self.add_layer(id);
        }
        if flags.contains(TweenFlags::SHARES) {
            self.stack(id);
        }
        if flags.contains(TweenFlags::REPLACE) && !flags.contains(TweenFlags::HAS_REPLACED) {
            self.replace_others(id, sweep.root);
        }
    }

    fn start(&mut self, sweep: &Sweep, crossing: Crossing) {
        let Crossing { id, direction, .. } = crossing;
        let iteration = if self.repeat(id).last == 0 { 0 } else { self.start_repetition(sweep, crossing) };
        self.enter(id, Phase::Running);
        let event = Edge::Start.event(direction);
        match &self[id].body {
            Body::Tween(tween) => {
                // No need to bother a setter with the value that its getter has just given.
                let from_reading =
                    direction.is_forward() && iteration == 0 && matches!(tween.motion, Motion::To | Motion::By);
                let is_there = from_reading && self[id].is(Flags::JUST_READ) && tween.sink != Sink::Memory;
                self[id].flags -= Flags::JUST_READ;
                if !is_there && self.writes(sweep, crossing) {
                    self.write_edge(id, iteration, !direction.is_forward());
                }
                if self[sweep.root].is(Flags::MOVING) {
                    self.add_row(id);
                }
            }
            Body::Call if self.hears(crossing, event) => self.write_running(sweep.root, sweep.time),
            Body::Hold if sweep.is_held_at(crossing) => self.hold(sweep.root, sweep.time),
            _ => {}
        }
        self.announce(sweep, crossing, event, iteration);
    }

    /// Moves a repeating animation into the iteration that it plays next, and returns that.
    fn start_repetition(&mut self, sweep: &Sweep, crossing: Crossing) -> u64 {
        let Crossing { id, direction, .. } = crossing;
        let goes_on = direction.is_forward() && self[id].phase == Phase::Ended;
        let next = self.repeat(id).iteration + u64::from(goes_on);
        let iteration = self.skip_to(sweep, crossing, next);
        let repeat = &mut self.extra_mut(id).repeat;
        repeat.iteration = iteration;
        let (inner, yoyo) = (direction.flipped_if(repeat.is_returning()), repeat.is_yoyo());
        if matches!(self[id].body, Body::Timeline(_)) {
            if iteration != next {
                self.pose_children_unwritten(id, if inner.is_forward() { Side::Start } else { Side::End });
            } else if goes_on && !yoyo {
                self.jump_children(id, Side::Start);
            }
        }
        iteration
    }

    /// Returns whether that was the last iteration in this direction.
    #[inline(always)]
    fn end(&mut self, sweep: &Sweep, crossing: Crossing) -> bool {
        let Crossing { id, direction, .. } = crossing;
        let repeat = *self.repeat(id);
        let forward = direction.is_forward();
        let last = repeat.iteration == if forward { repeat.last } else { 0 };
        let steps_back = !forward && !last;
        if steps_back {
            self.extra_mut(id).repeat.iteration -= 1;
        }
        self.enter(id, if forward || steps_back { Phase::Ended } else { Phase::Opening });
        match self[id].body {
            Body::Tween(_) => {
                if last || repeat.gap > 0.0 {
                    self.state.batch.remove(id);
                }
                if self.writes(sweep, crossing) {
                    self.write_edge(id, repeat.iteration - u64::from(steps_back), forward || steps_back);
                }
            }
            Body::Timeline(_) if steps_back && !repeat.is_yoyo() => self.jump_children(id, Side::End),
            Body::Timeline(slot) => self.state.timelines[slot].played |= forward,
            _ => {}
        }
        self.announce(sweep, crossing, Edge::End.event(direction), repeat.iteration);
        last
    }

    fn complete(&mut self, sweep: &Sweep, crossing: Crossing) {
        let Crossing { id, direction, .. } = crossing;
        self.enter(id, if direction.is_forward() { Phase::After } else { Phase::Before });
        if self[id].as_tween().is_some() {
            self.give_up_rank(id, sweep.root);
            if direction.is_forward() {
                self.drop_layer_if_spent(id);
            } else {
                self.undo(id, self.writes(sweep, crossing));
            }
        }
        if id == sweep.root && self[id].is(Flags::LAYERS) {
            self.bake(id);
        }
        if self[id].listened != 0 {
            let iteration = self.repeat(id).iteration;
            self.announce(sweep, crossing, TWEEN_EVENT_UPDATE as u16, iteration);
            self.announce(sweep, crossing, Edge::Complete.event(direction), iteration);
        }
        if id == sweep.root {
            self.finish_at_end(id, direction);
        }
    }

    #[inline(always)]
    fn finish_at_end(&mut self, root: Id, direction: Direction) {
        self.finish(root, if direction.is_forward() { Reason::Completed } else { Reason::Rewound });
    }

    /// Leaves the target as it is before a tween begins.
    #[inline]
    pub(super) fn undo(&mut self, id: Id, write: bool) {
        if self[id].extra != 0 {
            self.drop_layer(id);
            self.forget_detour(id);
        }
        let tween = self.tween(id);
        if write && !tween.is(TweenFlags::FOLLOWS) {
            self.write_edge(id, 0, false);
        } else if write && tween.is(TweenFlags::READ) && !self[id].is(Flags::SILENT) {
            self.write_reading(id);
        }
    }

    /// Writes the value at an iteration's start or end.
    pub(super) fn write_edge(&mut self, id: Id, iteration: u64, at_end: bool) {
        let tween = self.tween(id);
        let plain = tween.flags.contains(TweenFlags::READY | TweenFlags::PLAIN);
        if plain && !self[id].is(Flags::SILENT) {
            let returning = iteration % 2 == 1 && self.repeat(id).is_yoyo();
            self.write(id, &[tween.inline[usize::from(at_end != returning)]]);
        } else {
            self.write_at(id, Moment { iteration, share: f64::from(u8::from(at_end)) });
        }
    }
}
