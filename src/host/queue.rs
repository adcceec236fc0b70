//! What the core needs from the host. Each thread that is inside the manager has a queue of its own, so that host
//! functions run on the thread that caused them.
//!
//! Admitting an animation makes room for all the work that playing can queue for it. Only calls from inside host
//! functions can queue more. Then the queue grows, and work that finds no memory is dropped.

use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};

use super::{Batch, Callback, ReleaseQueue};
use crate::abi::TweenEvent;
use crate::error::Error;
use crate::eval::StackId;
use crate::handle::Key;
use crate::math::timing::Moment;
use crate::play::PendingCommand;
use crate::schedule::Entry;
use crate::store::{Fifo, Fit, Grown, Heap, List};

/// Which of a tween's values is meant.
#[derive(Clone, Copy)]
pub enum Sample {
    At(Moment),
    Reading,
}

/// Work on a target, or a message. A job whose tween has been killed meanwhile is dropped.
pub enum Job {
    Write(Key, Sample),
    Read(Key),
    /// Leave an additive tween's last offset in its target, or take it back.
    Bake(Key),
    Unbake(Key),
    /// Take the offsets off an additive tween's target that were on it when its playback was saved.
    LiftSaved(Key),
    Log(Error),
}

pub struct Call {
    pub animation: Key,
    /// Its data is pinned for this call.
    pub callback: Callback,
    pub event: TweenEvent,
}

/// How much each queue has room for.
#[derive(Clone, Copy, Default)]
pub struct QueueRoom {
    pub jobs: usize,
    pub calls: usize,
    pub commands: usize,
    pub stacks: usize,
    pub owners: usize,
    pub batch_blocks: usize,
    pub accessors: usize,
}

pub struct HostQueue {
    /// It tells the queue from the manager's others.
    number: usize,
    /// The thread on which the latest of its host functions was called, and how many of them are running.
    thread: Option<NonZeroUsize>,
    depth: u32,
    pub is_logging: bool,

    // These are served in this order.
    pub jobs: Fifo<Job>,
    pub calls: Fifo<Call>,
    /// A stack, since what a callback commands interrupts the command that caused it.
    commands: List<PendingCommand>,
    /// The commands from here up have been given since the last was taken, and so are in the opposite order.
    first_new_command: usize,
    /// The stacks of offsets that are off their targets.
    pub lifted: List<Entry<StackId>>,
    /// The roots that have finished, to be freed unless a handler has revived them.
    pub finished: List<Key>,
    pub batch: Batch,
    pub releases: ReleaseQueue,

    /// Room for the owners that the host is being asked about.
    pub owners: List<u64>,
}

impl HostQueue {
    fn new(heap: Heap, number: usize) -> Self {
        Self {
            number,
            thread: None,
            depth: 0,
            is_logging: false,
            jobs: Fifo::new(heap),
            calls: Fifo::new(heap),
            commands: List::new(heap),
            first_new_command: 0,
            lifted: List::new(heap),
            finished: List::new(heap),
            batch: Batch::new(heap),
            releases: ReleaseQueue::default(),
            owners: List::new(heap),
        }
    }

    fn fit(&mut self, room: QueueRoom, fit: Fit) -> Grown {
        self.jobs.fit(room.jobs, fit)?;
        self.calls.fit(room.calls, fit)?;
        self.commands.fit(room.commands, fit)?;
        self.lifted.fit(room.stacks, fit)?;
        self.finished.fit(4.max(2 * room.commands), fit)?;
        self.batch.fit(room.batch_blocks, room.accessors, fit)?;
        self.owners.fit(room.owners, fit)
    }

    /// How many of this manager's host functions the thread is inside.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Whether a playhead must wait for the host before it passes another boundary.
    #[inline]
    pub fn blocks(&self) -> bool {
        !(self.jobs.is_empty() && self.calls.is_empty())
    }

    #[inline]
    pub fn is_clear(&self) -> bool {
        let lists = self.commands.len() | self.lifted.len() | self.finished.len();
        !self.blocks() && lists == 0 && self.batch.is_empty() && self.releases.is_empty()
    }

    pub fn push_job(&mut self, job: Job) {
        let _ = self.jobs.try_push(job);
    }

    /// Makes room for one more command, and for the root of each to finish.
    pub fn reserve_command(&mut self) -> Grown {
        self.reserve_commands(1)
    }

    pub fn reserve_commands(&mut self, count: usize) -> Grown {
        self.commands.reserve(count + 1)?;
        self.finished.reserve(self.commands.len() + count + 2)
    }

    /// Whether a command is waiting under the one that is running.
    pub fn has_commands(&self) -> bool {
        self.first_new_command > 0
    }

    pub fn push_command(&mut self, command: PendingCommand) {
        self.commands.push(command);
    }

    #[inline]
    pub fn next_command(&mut self) -> Option<PendingCommand> {
        self.commands.get_mut(self.first_new_command..)?.reverse();
        let command = self.commands.pop();
        self.first_new_command = self.commands.len();
        command
    }

    /// Puts back the command that was taken last, under those that have been given since.
    pub fn resume_later(&mut self, command: PendingCommand) {
        self.commands.insert(self.first_new_command, command);
        self.first_new_command += 1;
    }
}

/// It derefs to the queue of the thread that holds the lock.
pub struct HostQueues {
    current: HostQueue,
    others: List<HostQueue>,
    room: QueueRoom,
    /// The host functions that are running, on any thread.
    running: u32,
    /// It counts the calls that are handing over gathered values, on any thread.
    pub senders: u32,
}

impl HostQueues {
    pub fn new(heap: Heap) -> Self {
        Self {
            current: HostQueue::new(heap, 0),
            others: List::new(heap),
            room: QueueRoom::default(),
            running: 0,
            senders: 0,
        }
    }

    pub fn running(&self) -> u32 {
        self.running
    }

    /// Whether some thread holds values that setters have yet to take.
    pub fn has_unsent_values(&self) -> bool {
        self.senders > 0 || self.others.iter().any(|queue| !queue.batch.is_empty())
    }

    pub fn fit(&mut self, room: QueueRoom, fit: Fit) -> Grown {
        if fit.trims() && self.running == 0 {
            self.others.clear();
            self.others.fit(0, fit)?;
            self.current.number = 0;
        }
        self.others.iter_mut().chain([&mut self.current]).try_for_each(|queue| queue.fit(room, fit))?;
        self.room = room;
        Ok(())
    }

    /// Picks the queue for a call that arrives while host functions are running: that of one which was called on this
    /// thread, or else an idle one.
    #[inline]
    pub fn select_for(&mut self, thread: NonZeroUsize) -> Grown {
        if self.current.depth > 0 && self.current.thread == Some(thread) { Ok(()) } else { self.switch_to(thread) }
    }

    #[cold]
    fn switch_to(&mut self, thread: NonZeroUsize) -> Grown {
        let own = self.others.iter().position(|queue| queue.depth > 0 && queue.thread == Some(thread));
        if own.is_none() && self.current.depth == 0 {
            return Ok(());
        }
        let found = match own.or_else(|| self.others.iter().position(|queue| queue.depth == 0)) {
            Some(found) => found,
            None => {
                let mut queue = HostQueue::new(self.others.heap(), self.others.len() + 1);
                queue.fit(self.room, Fit::AtLeast)?;
                self.others.try_push(queue)?;
                self.others.len() - 1
            }
        };
        std::mem::swap(&mut self.current, &mut self.others[found]);
        Ok(())
    }

    /// Notes that a host function is about to run. Returns what `end_call` needs.
    #[inline]
    pub fn begin_call(&mut self, thread: NonZeroUsize) -> usize {
        self.current.thread = Some(thread);
        self.current.depth += 1;
        self.running += 1;
        self.current.number
    }

    /// The queue is found by its number, since a fiber may return on another thread than it left on.
    #[inline]
    pub fn end_call(&mut self, number: usize) {
        if self.current.number != number {
            self.return_to(number);
        }
        self.current.depth -= 1;
        self.running -= 1;
    }

    #[cold]
    fn return_to(&mut self, number: usize) {
        let own = self.others.iter_mut().find(|queue| queue.number == number);
        std::mem::swap(&mut self.current, own.expect("a queue with a call out is kept"));
    }

    pub fn validate(&self) {
        let queues = || self.others.iter().chain([&self.current]);
        assert_eq!(queues().map(|queue| queue.depth).sum::<u32>(), self.running);
        assert!(queues().all(|queue| queue.depth > 0 || queue.is_clear()));
    }
}

impl Deref for HostQueues {
    type Target = HostQueue;

    fn deref(&self) -> &HostQueue {
        &self.current
    }
}

impl DerefMut for HostQueues {
    fn deref_mut(&mut self) -> &mut HostQueue {
        &mut self.current
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_returns_on_another_thread_gets_its_own_queue_back() {
        let [first, second] = [1, 2].map(|thread| NonZeroUsize::new(thread).unwrap());
        let mut queues = HostQueues::new(Heap::with_budget(0));
        queues.push_job(Job::Read(Key::default()));
        let outer = queues.begin_call(first);
        queues.select_for(second).unwrap();
        assert!(queues.is_clear() && queues.depth() == 0);
        let inner = queues.begin_call(second);
        queues.end_call(outer);
        assert!(queues.jobs.pop().is_some());
        queues.end_call(inner);
        queues.validate();
    }
}
