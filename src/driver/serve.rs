//! The order in which a desk is served.

use super::Driver;
use crate::abi::{TWEEN_EVENT_FINISHED, TWEEN_MAX_ITERATIONS};
use crate::animation::Id;
use crate::engine::{Call, Job, Trip};
use crate::error::error;

impl Driver<'_> {
    #[inline(never)]
    pub(super) fn clear_desk(&mut self) {
        while !self.desk().is_clear() {
            self.serve();
            self.send_batches();
            if let Some(data) = self.desk().releases.pop_front() {
                self.unlocked(|| data.release());
            }
        }
    }

    /// Does all that must be done before a playhead moves on. Batches and releases can wait.
    pub(super) fn serve(&mut self) {
        let mut commands = 0;
        loop {
            let desk = self.desk();
            if let Some(job) = desk.jobs.pop_front() {
                self.do_job(job);
            } else if !desk.calls.is_empty() && !desk.batches.is_empty() {
                self.send_batches();
            } else if let Some(call) = desk.calls.pop_front() {
                self.make_call(call);
            } else if let Some(trip) = desk.next_trip() {
                self.travel(trip, &mut commands);
            } else if !desk.unapplied.is_empty() {
                self.apply_layers();
            } else if let Some(root) = desk.finished.pop() {
                self.engine().reap(root);
            } else {
                return;
            }
        }
    }

    pub(super) fn do_jobs(&mut self) {
        while let Some(job) = self.desk().jobs.pop_front() {
            self.engine().warm_jobs();
            self.do_job(job);
        }
    }

    /// Returns None if the job's tween has gone.
    #[inline(never)]
    fn do_job(&mut self, job: Job) -> Option<()> {
        match job {
            Job::Write { tween, quads } => {
                let value = self.desk().take_value(quads);
                self.put(tween, &value)
            }
            Job::WriteHosted(tween, moment) => {
                self.sample(tween, moment).and_then(|(_, value)| self.put(tween, &value))
            }
            Job::Read(tween) => {
                let (id, value) = self.get(tween)?;
                self.engine().accept_reading(id, &value);
                Some(())
            }
            Job::Bake(tween) => self.bake(tween),
            Job::Unbake(tween) => self.lift(tween, true),
            Job::Log(error) => {
                self.log(&error);
                Some(())
            }
        }
    }

    #[inline(always)]
    fn make_call(&mut self, Call { animation, callback, event }: Call) {
        let engine = self.engine();
        if event.kind == TWEEN_EVENT_FINISHED || engine.find_sounding(animation).is_some() {
            let data = engine.host_data(callback);
            self.unlocked(|| data.call(&event));
        }
        self.engine().unpin_host(callback);
    }

    /// `commands` counts those that one event has led to, since handlers may command each other without end.
    #[inline(never)]
    fn travel(&mut self, mut trip: Trip, commands: &mut usize) {
        if !trip.has_set_out() {
            let engine = self.engine();
            let Some(root) = engine.find(trip.root) else { return };
            let most = TWEEN_MAX_ITERATIONS as usize + 4 * engine.animation_count();
            *commands += 1;
            if *commands > most {
                let warning =
                    error!(TWEEN_WARNING_SKIPPED, "callbacks gave {most} commands in a row; this one is dropped");
                let warning = engine.about(root, warning);
                engine.end_command(root);
                return self.log(&warning);
            }
            self.check_owners(Some(root));
            self.lift_around(trip.root);
        }
        if !self.engine().travel(&mut trip) {
            self.desk().trips.push(trip);
        }
    }

    /// Asks the host about the owners within an animation, or about all, and kills those that are gone.
    #[inline]
    pub(super) fn check_owners(&mut self, within: Option<Id>) {
        let engine = self.engine();
        let hooks = engine.hooks;
        if hooks.checks_owners() {
            let mut owners = std::mem::take(&mut engine.desk.owners);
            engine.list_owners(within, &mut owners);
            if !owners.is_empty() {
                self.send_batches();
                self.unlocked(|| owners.retain(|&owner| !hooks.owner_lives(owner)));
                self.engine().kill_owners(&owners);
                owners.clear();
            }
            self.desk().owners = owners;
        }
    }
}
