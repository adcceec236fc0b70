//! Changing how a root follows its clock.

use super::Engine;
use super::clock::NO_CLOCK;
use crate::animation::{Body, Flags, Id, TweenFlags};
use crate::error::Result;
use crate::timing::{Direction, Loop};

impl Engine {
    /// Has the next update seal a root that has not moved, unless it is to wait.
    pub(super) fn relist(&mut self, root: Id) {
        if self[root].is(Flags::PAUSED) || self.clock_number(root) == NO_CLOCK {
            self.delist(root);
        } else if !self[root].is(Flags::NEWCOMER) {
            self.enlist(root);
        }
    }

    /// Stops the command that is moving a root, if there is one.
    pub(super) fn interrupt(&mut self, root: Id) {
        if self[root].is(Flags::COMMANDED) {
            let ticket = &mut self.extra_mut(root).ticket;
            *ticket = ticket.wrapping_add(1);
            if !self[root].is(Flags::FINISHED) {
                self.renew_loop(root);
            }
        }
    }

    /// Begins another run of a root that has finished.
    pub(super) fn revive(&mut self, root: Id) {
        if self[root].is(Flags::FINISHED) {
            self[root].flags -= Flags::FINISHED;
            self.renew_loop(root);
        }
    }

    /// Undoes what ending early does to a root.
    pub(super) fn renew_loop(&mut self, root: Id) {
        if self[root].extra != 0 {
            let extra = self.extra_mut(root);
            extra.reason = 0;
            if extra.repeat.endless {
                extra.repeat.last = Loop::ENDLESS;
            }
        }
    }

    pub fn set_paused(&mut self, root: Id, paused: bool) -> Result {
        self.ensure_root(root, if paused { "pause" } else { "resume" })?;
        if paused {
            self.interrupt(root);
        }
        if self[root].is(Flags::PAUSED) != paused {
            self.steer(root, |engine| engine[root].flags.set(Flags::PAUSED, paused));
        }
        Ok(())
    }

    /// Pauses a root at exactly its own time `time`.
    pub(super) fn hold(&mut self, root: Id, time: f64) {
        self.interrupt(root);
        self.steer(root, |engine| {
            engine[root].flags |= Flags::PAUSED;
            engine[root].origin = time;
        });
    }

    pub fn reverse(&mut self, root: Id) -> Result {
        self.ensure_root(root, "reverse")?;
        self.interrupt(root);
        self.steer(root, |engine| {
            engine[root].flags ^= Flags::REVERSED;
            if engine[root].is(Flags::FINISHED) {
                engine[root].flags -= Flags::PAUSED;
                engine.set_off_again(root);
            }
        });
        Ok(())
    }

    pub(super) fn set_root_speed(&mut self, root: Id, speed: f64) {
        if self[root].speed == speed {
            return;
        }
        self.steer(root, |engine| {
            engine[root].speed = speed;
            let played_out = engine[root].is(Flags::FINISHED) && engine.extra(root).reason == 0;
            if played_out && speed != 0.0 && engine.next_stop(root, Direction::of(engine[root].rate())).is_some() {
                engine.set_off_again(root);
            }
        });
    }

    /// A finished root's time has gone on with its clock's; this brings it back to where it ended.
    fn set_off_again(&mut self, root: Id) {
        let animation = &self[root];
        self[root].origin = self.repeat(root).confine(animation.phase, animation.duration, animation.origin);
        self.revive(root);
        self.rearm_replacing(root);
    }

    /// A tween replaces others once in each run of its root, not in each iteration.
    pub(super) fn rearm_replacing(&mut self, root: Id) {
        self.visit(root, &mut |engine, id| {
            if let Body::Tween(tween) = &mut engine[id].body {
                tween.flags -= TweenFlags::HAS_REPLACED;
            }
        });
    }
}
