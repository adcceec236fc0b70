//! An update's first half: moving the clocks, and passing every boundary on the way in order of time.

use std::cmp::Reverse;

use super::Engine;
use super::agenda::Turn;
use super::clock::{Dial, SIMULATION, WALL};
use super::pass::{Manner, Sweep};
use super::schedule::{NOISE, Reach, SLACK_PER_STEP};
use super::warm::WINDOW;
use crate::abi::TWEEN_MAX_TIME;
use crate::animation::{Flags, Id};
use crate::memory::prefetch_item;
use crate::timing::{Direction, lesser};

/// A clock is set back to 0 when it shows this many of its steps, so that an old one is as precise as a new one.
const REBASE_AFTER: f64 = (1 << 20) as f64;

/// Keeps the product of many clocks' scales finite.
const LONGEST_STEP: f64 = TWEEN_MAX_TIME * TWEEN_MAX_TIME;

impl Dial {
    /// The latest time, along the heading, of a boundary that this update may pass.
    #[inline(always)]
    fn limit(&self) -> f64 {
        self.heading.along(self.goal) + self.step.abs() * SLACK_PER_STEP
    }

    /// How far into the update a time along the heading is.
    #[inline(always)]
    fn offset(&self, due: f64) -> f64 {
        lesser(due - self.heading.along(self.began), self.step.abs())
    }
}

impl Engine {
    pub fn is_paused(&self) -> bool {
        self.state.tally.paused
    }

    pub fn begin_update(&mut self, simulation_dt: f64, wall_dt: f64) {
        for turn in 0..self.state.clocks.order.len() {
            let clocks = &self.state.clocks;
            let number = clocks.order[turn];
            let parent = &clocks[clocks[number].dial.parent].dial;
            let given = match number {
                SIMULATION => Some(simulation_dt),
                WALL => Some(wall_dt),
                _ => parent.ticking.then_some(parent.step),
            };
            self.wind(number, given);
        }
        self.prune_watchers();
        if self.state.tally.untidy_newcomers {
            self.tidy_newcomers();
        }
        self.begin_run(true);
        let agenda = &mut self.agenda;
        std::mem::swap(&mut agenda.arrivals, &mut self.state.newcomers);
        (agenda.arrived, agenda.youngest, agenda.clocks_seen, agenda.instant) = (0, self.state.tally.serial, 0, 0);
        agenda.rows_unwritten = true;
        self.updating = true;
    }

    /// An update or a command begins. One that a handler has given counts towards the caps of the one around it.
    pub(super) fn begin_run(&mut self, is_outermost: bool) {
        let tally = &mut self.state.tally;
        tally.stamp += 1;
        tally.run = tally.run.wrapping_add(is_outermost.into());
    }

    /// Sets where this update takes a clock, given its parent's step unless that is paused.
    #[inline]
    fn wind(&mut self, number: u16, given: Option<f64>) {
        let clock = &mut self.state.clocks[number];
        let dial = &mut clock.dial;
        dial.ticking = given.is_some() && !dial.paused;
        let Some(given) = given.filter(|_| dial.ticking) else {
            dial.step = 0.0;
            return;
        };
        let capped = if dial.max_step > 0.0 { given.clamp(-dial.max_step, dial.max_step) } else { given };
        dial.step = (capped * dial.scale).clamp(-LONGEST_STEP, LONGEST_STEP);
        let heading = Direction::of(dial.step);
        let turned = std::mem::replace(&mut dial.heading, heading) != heading;
        let stride = if dial.step == 0.0 { 1.0 } else { dial.step.abs() };
        if clock.queue.is_empty() {
            dial.now = 0.0;
        } else if turned || dial.now.abs() > REBASE_AFTER * stride {
            self.rebase(number);
        }
        let dial = &mut self.state.clocks[number].dial;
        (dial.began, dial.goal, dial.pending) = (dial.now, dial.now + dial.step, true);
    }

    /// Sets a clock back to 0, and files its roots afresh.
    #[cold]
    fn rebase(&mut self, number: u16) {
        let dial = &mut self.state.clocks[number].dial;
        let shown = std::mem::take(&mut dial.now);
        dial.goal = 0.0;
        self.for_listed(
            |engine, roots| roots.extend(engine.state.clocks[number].queue.roots()),
            |engine, root| {
                if engine[root].is(Flags::MOVING) {
                    engine[root].origin -= shown;
                    engine.add_rows(root);
                    engine.schedule(root);
                }
            },
        );
    }

    pub(super) fn stop_updating(&mut self) {
        for root in self.agenda.marked.drain(..) {
            self.state.animations[root.index()].flags -= Flags::AHEAD | Flags::RESTING;
        }
        self.updating = false;
    }

    pub fn end_update(&mut self) {
        self.stop_updating();
        // The larger buffer goes back to where a burst of new animations would need it.
        let (arrivals, newcomers) = (&mut self.agenda.arrivals, &mut self.state.newcomers);
        arrivals.clear();
        if arrivals.capacity() > newcomers.capacity() {
            arrivals.append(newcomers);
            std::mem::swap(arrivals, newcomers);
        }
        for turn in 0..self.state.clocks.order.len() {
            let number = self.state.clocks.order[turn];
            let dial = &mut self.state.clocks[number].dial;
            if dial.step != 0.0 && dial.now.abs() > REBASE_AFTER * std::mem::replace(&mut dial.stride, dial.step.abs())
            {
                self.rebase(number);
            }
        }
    }

    pub(super) fn mark_until_update_ends(&mut self, root: Id, mark: Flags) {
        if self.updating {
            if !self[root].is(Flags::AHEAD | Flags::RESTING) {
                self.agenda.marked.push(root);
            }
            self[root].flags |= mark;
        }
    }

    /// Gives a turn to a root whose timing has changed, if its clock's queue has been emptied of what is due already.
    pub(super) fn reconsider(&mut self, root: Id, due: f64) {
        let dial = self.dial(root);
        if self.agenda.clock == Some(self.clock_number(root)) && due <= dial.limit() && !self[root].is(Flags::RESTING) {
            self.agenda.late.push(Reverse(Turn::new(dial.offset(due), self[root].serial, root)));
        }
    }

    /// Passes boundaries until the host is needed, and returns false, or until there are none left.
    pub fn sweep(&mut self) -> bool {
        let mut next = self.agenda.interrupted.take();
        while let Some(turn) = next.take().or_else(|| self.next_turn()) {
            if !self.play(turn) {
                self.agenda.interrupted = Some(turn);
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn next_turn(&mut self) -> Option<Turn> {
        while let Some(&root) = self.agenda.arrivals.get(self.agenda.arrived) {
            self.warm_arrivals();
            self.agenda.arrived += 1;
            let animation = &mut self.state.animations[root.index()];
            let serial = animation.serial;
            if animation.is(Flags::NEWCOMER) && serial <= self.agenda.youngest {
                animation.flags -= Flags::NEWCOMER;
                if self.desk.blocks() || self.start_directly(root).is_none() {
                    if self.seal(root) && self.wants_to_move(root) {
                        self.tie_to_clock(root);
                    }
                    return Some(Turn::new(0.0, serial, root));
                }
            }
        }
        if self.agenda.due.is_empty() && self.agenda.late.is_empty() {
            self.open_next_clock()?;
        }
        let waiting = self.agenda.due.len();
        if waiting <= self.agenda.cold && waiting > 1 {
            self.agenda.cold = waiting.saturating_sub(WINDOW);
            self.warm_turns(&self.agenda.due[self.agenda.cold..]);
        }
        self.agenda.next_turn()
    }

    /// Goes on to the next clock that has something due, if there is one.
    #[inline(never)]
    fn open_next_clock(&mut self) -> Option<()> {
        let (agenda, clocks, animations) = (&mut self.agenda, &mut self.state.clocks, &self.state.animations);
        loop {
            if let Some(number) = agenda.clock.take() {
                clocks[number].dial.now = clocks[number].dial.goal;
            }
            let number = *clocks.order.get(agenda.clocks_seen)?;
            agenda.clocks_seen += 1;
            let clock = &mut clocks[number];
            if !std::mem::take(&mut clock.dial.pending) {
                continue;
            }
            (agenda.clock, agenda.instant) = (Some(number), 0);
            let dial = &clock.dial;
            clock.queue.take_due(dial.limit(), &mut agenda.blocks, |root, due| {
                prefetch_item(&animations[root.index()].serial);
                agenda.due.push(Turn::new(dial.offset(due), 0, root).0);
            });
            agenda
                .due
                .iter_mut()
                .for_each(|turn| *turn = Turn(*turn).of_age(animations[Turn(*turn).root().index()].serial).0);
            if !agenda.due.is_empty() {
                agenda.due.sort_unstable();
                agenda.due.reverse();
                agenda.cold = agenda.due.len();
                return Some(());
            }
        }
    }

    /// Passes a root's boundaries until another root's come first. Returns false if it stopped for the host.
    #[inline(always)]
    fn play(&mut self, turn: Turn) -> bool {
        let (root, serial) = (turn.root(), turn.serial());
        while !self.desk.blocks() {
            let animation = &self[root];
            if animation.serial != serial || !animation.is(Flags::MOVING) {
                return true;
            }
            let (origin, rate, clock) = (animation.origin, animation.rate(), animation.clock());
            let heading = self.state.clocks[clock].dial.heading;
            let direction = heading.flipped_if(rate < 0.0);
            let stop = self.stop_directly(animation, direction);
            let Some(stop) = stop.or_else(|| self.stop_ahead(root, direction, heading)) else {
                self.set_due(root, f64::INFINITY);
                return true;
            };
            let (dial, due) = (&self.state.clocks[clock].dial, heading.along(origin + stop.time / rate));
            let noise = NOISE * (dial.goal.abs() + origin.abs()) * rate.abs();
            let reach = Reach::playing(direction, (dial.goal - origin) * rate, dial.step * rate, noise);
            let moves = dial.ticking && !self[root].is(Flags::RESTING);
            let Some(room) = self.room_past(root, stop, &reach).filter(|_| moves) else {
                self.set_due(root, due);
                return true;
            };
            let offset = dial.offset(due);
            let turn = Turn::new(offset, serial, root);
            if turn > self.agenda.bound() {
                match self.agenda.clock {
                    Some(_) => self.agenda.late.push(Reverse(turn)),
                    None => self.set_due(root, due),
                }
                return true;
            }
            if turn.instant() >= self.agenda.instant && offset > 0.0 {
                self.state.tally.stamp += u64::from(turn.instant() > self.agenda.instant);
                self.agenda.instant = turn.instant();
                let dial = &mut self.state.clocks[clock].dial;
                dial.now = dial.began + heading.along(offset);
            }
            let sweep = Sweep { root, direction, manner: Manner::Playing, time: stop.time, room };
            self.pass_directly(&sweep).unwrap_or_else(|| self.pass(&sweep));
        }
        false
    }
}
