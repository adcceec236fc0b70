//! The order in which a host queue is served.

use super::{Driver, stacks, targets};
use crate::abi::{TWEEN_EVENT_FINISHED, TWEEN_MAX_ITERATIONS};
use crate::error::error;
use crate::host::{Call, Job};
use crate::play::{PendingCommand, command, finish, owners, reading};
use crate::store::Fit;
use crate::tree::NodeId;
use crate::world::World;

#[inline(never)]
pub(super) fn serve_all(driver: &mut Driver) {
    while !driver.world().host.is_clear() {
        serve(driver);
        targets::send_batches(driver);
        let World { resources, host, .. } = driver.world();
        let has_unsent_values = host.has_unsent_values();
        if let Some(data) = resources.next_release(&mut host.releases, has_unsent_values) {
            driver.unlocked(|| drop(data));
        }
    }
}

/// Does all that must be done before a playhead moves on. Batches and releases can wait.
pub(super) fn serve(driver: &mut Driver) {
    let mut commands = 0;
    loop {
        let host = &mut driver.world().host;
        if let Some(job) = host.jobs.pop() {
            do_job(driver, job);
        } else if !host.calls.is_empty() && !host.batch.is_empty() {
            targets::send_batches(driver);
        } else if let Some(call) = host.calls.pop() {
            make_call(driver, call);
        } else if let Some(command) = host.next_command() {
            run_command(driver, command, &mut commands);
        } else if !host.lifted.is_empty() {
            stacks::apply_lifted(driver);
        } else if let Some(root) = host.finished.pop() {
            finish::free_if_spent(driver.world(), root);
        } else {
            return;
        }
    }
}

pub(super) fn do_jobs(driver: &mut Driver) {
    while let Some(job) = driver.world().host.jobs.pop() {
        do_job(driver, job);
    }
}

/// Returns None if the job's tween has gone.
#[inline(never)]
fn do_job(driver: &mut Driver, job: Job) -> Option<()> {
    match job {
        Job::Write(tween, sample) => targets::write(driver, tween, sample),
        Job::Read(tween) => targets::get(driver, tween).map(|(id, value)| reading::accept(driver.world(), id, &value)),
        Job::Bake(tween) => stacks::bake(driver, tween),
        Job::Unbake(tween) => stacks::unbake(driver, tween),
        Job::LiftSaved(tween) => stacks::lift_saved(driver, tween),
        Job::Log(error) => {
            driver.log(&error);
            Some(())
        }
    }
}

#[inline]
fn make_call(driver: &mut Driver, Call { animation, callback, event }: Call) {
    if event.kind == TWEEN_EVENT_FINISHED || driver.world().tree.find_live(animation).is_some() {
        driver.unlocked(|| callback.call(&event));
    }
    driver.world().unpin(callback.user);
}

/// `commands` counts those that one event has led to, since handlers may command each other without end.
#[inline(never)]
fn run_command(driver: &mut Driver, mut pending: PendingCommand, commands: &mut usize) {
    if !pending.has_set_out() {
        let world = driver.world();
        let Some(root) = world.tree.find(pending.root) else { return };
        let most = TWEEN_MAX_ITERATIONS as usize + 4 * world.tree.len();
        *commands += 1;
        if *commands > most {
            let warning = error!(TWEEN_WARNING_SKIPPED, "callbacks gave {most} commands in a row; this one is dropped");
            let warning = world.about(root, warning);
            command::end(world, root);
            return driver.log(&warning);
        }
        check_owners(driver, Some(root));
        if !pending.has_lifted_stacks() {
            stacks::lift_around(driver, pending.root);
        }
    }
    if !command::run(driver.world(), &mut pending) {
        driver.world().host.resume_later(pending);
    }
}

/// Asks the host about the owners within an animation, or about all, and kills those that are gone.
#[inline]
pub(super) fn check_owners(driver: &mut Driver, within: Option<NodeId>) {
    let world = driver.world();
    if world.hooks.asks_about_owners() && world.owners.len() > 0 {
        ask_about_owners(driver, within);
    }
}

#[inline(never)]
fn ask_about_owners(driver: &mut Driver, within: Option<NodeId>) {
    let world = driver.world();
    let (hooks, mut listed) = (world.hooks, world.host.owners.take());
    // The list lacks room only in a call from inside the host's own check.
    if listed.fit(2 * world.owners.len(), Fit::AtLeast).is_ok() {
        owners::list_owners(world, within, &mut listed);
    }
    if !listed.is_empty() {
        targets::send_batches(driver);
        driver.unlocked(|| hooks.keep_dead_owners(&mut listed));
        owners::kill_owners(driver.world(), &listed);
    }
    driver.world().host.owners.put_back(listed);
}
