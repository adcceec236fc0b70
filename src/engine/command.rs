//! Moving one root's playhead without its clock: seek, restart, complete and advance.

use super::Engine;
use super::clock::NO_CLOCK;
use super::pass::{Manner, Sweep};
use super::schedule::{NOISE, Reach};
use crate::abi::TWEEN_REASON_REWOUND;
use crate::animation::{Body, Flags, Id};
use crate::error::{Result, ensure};
use crate::handle::Key;
use crate::timing::{Direction, Phase, SLACK};

/// A seek's slack stops growing after this many iterations, or far into a loop it would swallow whole ones.
const SLACK_ITERATIONS: f64 = 256.0;

#[derive(Clone, Copy)]
pub enum Move {
    Restart,
    Seek { time: f64, fire: bool },
    Complete,
    Advance(f64),
}

/// A command, from when it is given until its playhead arrives.
pub struct Trip {
    pub root: Key,
    action: Move,
    /// The root's when the trip set out.
    ticket: Option<u32>,
    reach: Reach,
}

impl Trip {
    pub fn has_set_out(&self) -> bool {
        self.ticket.is_some()
    }
}

impl Engine {
    /// Changes the root's state at once, and leaves the move itself on the desk.
    pub fn command(&mut self, root: Id, action: Move) -> Result {
        let verb = match action {
            Move::Restart => "restart",
            Move::Seek { .. } => "seek",
            Move::Complete => "complete",
            Move::Advance(_) => "advance",
        };
        self.ensure_root(root, verb)?;
        let on_a_clock = matches!(action, Move::Advance(_)) && self.clock_number(root) != NO_CLOCK;
        ensure!(!on_a_clock, TWEEN_ERROR_UNSUPPORTED, "only a root on TWEEN_CLOCK_NONE can be advanced");
        let moves = match action {
            Move::Complete => !self[root].is(Flags::FINISHED) || self.reason_of(root) == TWEEN_REASON_REWOUND,
            Move::Advance(_) => !self.is_held(root),
            Move::Restart | Move::Seek { .. } => true,
        };
        if !moves {
            return Ok(());
        }
        self.interrupt(root);
        self.take_command(root);
        if matches!(action, Move::Restart | Move::Complete) {
            self[root].flags -= Flags::REVERSED;
            self[root].speed = self[root].speed.abs();
        }
        if matches!(action, Move::Restart) {
            self[root].flags -= Flags::PAUSED;
        }
        if !matches!(action, Move::Advance(_)) {
            self.revive(root);
        }
        self.desk.issued.push(Trip { root: self.key(root), action, ticket: None, reach: Reach::default() });
        Ok(())
    }

    fn take_command(&mut self, root: Id) {
        if !self[root].is(Flags::COMMANDED) {
            self.steer(root, |engine| engine[root].flags |= Flags::COMMANDED);
        }
    }

    /// Gives a root back to its clock.
    pub fn end_command(&mut self, root: Id) {
        self.steer(root, |engine| engine[root].flags -= Flags::COMMANDED);
        if self[root].is(Flags::FINISHED) {
            self.desk.finished.push(self.key(root));
        }
    }

    /// Goes on until the host is needed, and returns false, or until the trip is over.
    pub fn travel(&mut self, trip: &mut Trip) -> bool {
        let Some(root) = self.find(trip.root) else { return true };
        let ticket = self.extra(root).ticket;
        if trip.ticket.is_none_or(|given| given == ticket) {
            self.take_command(root);
            if trip.ticket.replace(ticket).is_some() || self.set_out(root, trip) {
                while self.extra(root).ticket == ticket && self.take_step(root, trip) {
                    if self.desk.blocks() {
                        return false;
                    }
                }
            }
        }
        if self.find(trip.root).is_some() && self[root].is(Flags::COMMANDED) {
            self.write_running(root, self[root].origin);
            if matches!(trip.action, Move::Advance(_)) && trip.reach.rewinds {
                self.with_active(root, |engine, active| active.iter().for_each(|&id| engine.fire_update(id)));
            }
            self.end_command(root);
        }
        true
    }

    /// Returns whether there are boundaries to pass one by one.
    fn set_out(&mut self, root: Id, trip: &mut Trip) -> bool {
        self.begin_run(!self.updating && self.desk.trips.is_empty());
        if matches!(self[root].body, Body::Timeline(_)) {
            self.timeline_mut(root).horizon = f64::NEG_INFINITY;
        }
        match trip.action {
            Move::Restart => {
                self.return_to_start(root);
                return false;
            }
            Move::Advance(_) if self.extra(root).reason != 0 => return false,
            Move::Complete if self[root].is(Flags::FINISHED) => return false,
            _ => {}
        }
        if !self[root].is(Flags::SEALED) {
            self.delist(root);
            if !self.seal(root) {
                return false;
            }
        }
        trip.reach = match trip.action {
            Move::Advance(dt) => {
                let (rate, time) = (self[root].rate(), self[root].origin);
                let (direction, step) = (Direction::of(dt).flipped_if(rate < 0.0), dt * rate);
                Reach::playing(direction, time + step, step, NOISE * (time.abs() + step.abs()))
            }
            Move::Seek { .. } => {
                self.revive(root);
                Reach { direction: Direction::Backward, leaves: true, ..Reach::default() }
            }
            Move::Complete | Move::Restart => {
                if self.repeat(root).endless {
                    let repeat = &mut self.extra_mut(root).repeat;
                    repeat.last = repeat.iteration;
                }
                Reach { goal: f64::INFINITY, leaves: true, ..Reach::default() }
            }
        };
        true
    }

    fn return_to_start(&mut self, root: Id) {
        if self[root].is(Flags::SEALED) {
            self[root].flags -= Flags::FINISHED;
            self.unbake(root);
            self.rewind(root);
            self.renew_loop(root);
            self[root].origin = -self[root].delay;
            self.rearm_replacing(root);
        }
    }

    /// Passes one boundary. Returns false when the playhead has arrived.
    fn take_step(&mut self, root: Id, trip: &mut Trip) -> bool {
        let (manner, heading) = match trip.action {
            Move::Seek { time, fire } => return self.seek_step(root, &mut trip.reach, time, fire),
            Move::Advance(dt) => (Manner::Playing, Direction::of(dt)),
            Move::Complete | Move::Restart => (Manner::Completing, Direction::Forward),
        };
        let stop = self.stop_ahead(root, trip.reach.direction, heading);
        let Some((stop, room)) = stop.and_then(|stop| Some((stop, self.room_past(root, stop, &trip.reach)?))) else {
            self[root].origin = if manner == Manner::Playing { trip.reach.goal } else { self.total(root) };
            return false;
        };
        self[root].origin = stop.time;
        self.pass(&Sweep { root, direction: trip.reach.direction, manner, time: stop.time, room });
        true
    }

    /// A seek goes back past everything later than its time, and then forward past everything up to it.
    fn seek_step(&mut self, root: Id, reach: &mut Reach, time: f64, fire: bool) -> bool {
        // Worked out each time, since a tween with a pace learns its duration as it begins.
        let repeat = *self.repeat(root);
        reach.goal = time.clamp(0.0, self.total(root));
        reach.most_slack = SLACK * reach.goal.min(SLACK_ITERATIONS * (self[root].duration + repeat.gap));
        reach.noise = NOISE * reach.goal;

        let (direction, manner) = (reach.direction, if fire { Manner::Firing } else { Manner::Muted });
        let sweep = self.next_stop(root, direction).and_then(|stop| {
            self.room_past(root, stop, reach).map(|room| Sweep { root, direction, manner, time: stop.time, room })
        });
        let in_last_iteration = self[root].phase == Phase::Running && repeat.iteration == repeat.last;
        match sweep {
            // The root's last END is left for the next update.
            Some(sweep) if !(direction.is_forward() && in_last_iteration && self.descend(&sweep).id == root) => {
                self[root].origin = sweep.time;
                self.pass(&sweep);
            }
            None if !direction.is_forward() => {
                self.reopen(root);
                reach.direction = Direction::Forward;
            }
            _ => {
                self[root].origin = reach.goal;
                return false;
            }
        }
        true
    }

    /// Takes a root that is past its last END silently back to just before it.
    pub(super) fn reopen(&mut self, root: Id) {
        let repeat = *self.repeat(root);
        let time = repeat.start_of(repeat.iteration, self[root].duration) + self[root].duration;
        let sweep = Sweep { root, direction: Direction::Backward, manner: Manner::Muted, time, room: 0.0 };
        let completed = self[root].phase == Phase::After;
        if completed {
            self.pass(&sweep);
        }
        if self[root].phase == Phase::Ended && (completed || repeat.iteration == repeat.last) {
            self.pass(&sweep);
        }
    }
}
