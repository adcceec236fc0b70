//! A tween's reading: the value that its target has when it first begins.

use super::pass::Sweep;
use super::{Engine, Job};
use crate::animation::{Flags, Id, Motion, Tween, TweenFlags};
use crate::error::{Result, ensure};
use crate::timing::{Direction, Phase};
use crate::value::{Quad, Value};

impl Tween {
    #[inline(always)]
    pub(super) fn needs_reading(&self) -> bool {
        !self.is(TweenFlags::READ) || self.is(TweenFlags::STALE)
    }
}

impl Engine {
    /// Makes a tween ready to begin. Returns false if the host has a job to do first.
    #[inline(always)]
    pub(super) fn read_for_begin(&mut self, id: Id, sweep: &Sweep, direction: Direction) -> bool {
        let tween = self.tween(id);
        if tween.needs_reading() && (direction.is_forward() || !tween.is(TweenFlags::READ)) {
            let mut quad = [[0; 2]];
            let usual = !tween.is(TweenFlags::POOLED | TweenFlags::FOLLOWS | TweenFlags::ADDITIVE);
            if usual && !self.desk.blocks() && self.read_now(id, &mut quad) {
                self.store_reading(id, &quad);
            } else if !self.take_reading(id, sweep.time) {
                return false;
            }
        }
        if !self.tween(id).is(TweenFlags::READY) {
            self.prepare(id);
        }
        true
    }

    #[inline(never)]
    fn take_reading(&mut self, id: Id, time: f64) -> bool {
        let tween = *self.tween(id);
        let mut value = Value::zero(tween.format);
        // The reading of a `fromto` serves only to undo it.
        let unneeded =
            tween.is(TweenFlags::ADDITIVE) || (tween.motion == Motion::FromTo && !tween.is(TweenFlags::FOLLOWS));
        if tween.flags.contains(TweenFlags::FOLLOWS | TweenFlags::SHARES) {
            self.write_those_below(id, time);
        }
        if !unneeded && (self.desk.blocks() || !self.read_now(id, &mut value.0[..tween.format.quads()])) {
            self.desk.jobs.push_back(Job::Read(self.key(id)));
            return false;
        }
        self.store_reading(id, value.quads(tween.format));
        true
    }

    #[inline(always)]
    pub fn store_reading(&mut self, id: Id, value: &[Quad]) {
        let tween = self.tween_mut(id);
        tween.flags = (tween.flags | TweenFlags::READ) - (TweenFlags::STALE | TweenFlags::READY);
        if tween.is(TweenFlags::POOLED) {
            let values = self.extra(id).values;
            self.state.quads[values][..value.len()].copy_from_slice(value);
        } else {
            tween.inline[0] = value[0];
        }
    }

    /// Takes the answer to a [`Job::Read`], unless another thread has moved the tween on meanwhile.
    pub fn accept_reading(&mut self, id: Id, value: &Value) {
        if !self[id].phase.is_active() {
            self.store_reading(id, value.quads(self.tween(id).format));
            self.prepare(id);
            self[id].flags |= Flags::JUST_READ;
        }
    }

    pub(super) fn reading(&self, id: Id) -> Value {
        let tween = self.tween(id);
        if tween.is(TweenFlags::READ) && !tween.is(TweenFlags::ADDITIVE) {
            self.stored(id, 0)
        } else {
            Value::zero(tween.format)
        }
    }

    #[inline]
    pub(super) fn write_reading(&mut self, id: Id) {
        let tween = self.tween(id);
        if tween.is(TweenFlags::POOLED) {
            self.write(id, self.stored(id, 0).quads(tween.format));
        } else {
            self.write(id, &[tween.inline[0]]);
        }
    }

    /// Notes that a tween has begun on a target that it shares within its root.
    #[inline]
    pub(super) fn stack(&mut self, id: Id) {
        if !self.tween(id).is(TweenFlags::STACKED) {
            self.tween_mut(id).flags |= TweenFlags::STACKED;
            let keeper = self.step_of(id).keeper;
            self.step_of(id).below = self.step_of(keeper).top.replace(id);
        }
    }

    /// Writes what the root's running tweens give this one's target at the root's own time `time`.
    fn write_those_below(&mut self, id: Id, time: f64) {
        let (keeper, place) = (self.step_of(id).keeper, self.place_of(id));
        let mut running = std::mem::take(&mut self.scratch.matches);
        let (mut above, mut next) = (None, self.step_of(keeper).top);
        while let Some(other) = next {
            next = self.step_of(other).below;
            if !self[other].phase.is_active() || self[other].is(Flags::SILENT) {
                self.tween_mut(other).flags -= TweenFlags::STACKED;
                match above {
                    Some(above) => self.step_of(above).below = next,
                    None => self.step_of(keeper).top = next,
                }
                continue;
            }
            above = Some(other);
            if self[other].phase == Phase::Running {
                running.push(other);
                if self.place_of(other).zip(place).is_some_and(|(other, place)| other.covers(place)) {
                    break;
                }
            }
        }
        self.sort_by_rank(&mut running);
        running.drain(..).for_each(|other| self.write_at(other, self.moment_at(other, time)));
        self.scratch.matches = running;
    }

    pub fn invalidate(&mut self, id: Id) {
        self.visit(id, &mut |engine, id| {
            if engine[id].is_tween_with(TweenFlags::READ) {
                let flags = &mut engine.tween_mut(id).flags;
                *flags |= TweenFlags::STALE;
                if !flags.contains(TweenFlags::LAYERED) {
                    *flags -= TweenFlags::APPLIED;
                }
            }
        });
    }

    pub fn ensure_unbegun(&self, id: Id) -> Result {
        self.as_tween(id)?;
        ensure!(self[id].phase == Phase::Before, TWEEN_ERROR_STARTED, "the tween has begun already");
        Ok(())
    }

    /// Makes a tween READY before it begins, or leaves the job that will.
    pub fn read_ahead(&mut self, id: Id) {
        let tween = *self.tween(id);
        if tween.needs_reading() && tween.is(TweenFlags::READABLE) && !tween.is(TweenFlags::ADDITIVE) {
            self.desk.jobs.push_back(Job::Read(self.key(id)));
        } else if tween.needs_reading() {
            self.accept_reading(id, &Value::zero(tween.format));
        } else {
            self.prepare(id);
        }
    }
}
