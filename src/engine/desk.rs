//! What the engine needs from the host. Each thread that is inside the manager has a desk of its own,
//! so that host functions run on the thread that caused them.

use std::collections::VecDeque;
use std::num::NonZeroUsize;

use super::Trip;
use crate::abi::TweenEvent;
use crate::batch::Outgoing;
use crate::error::Error;
use crate::handle::Key;
use crate::host::{HostData, HostKey};
use crate::store::reserve_total;
use crate::timing::Moment;
use crate::value::{Quad, Value};

/// Work on a target, or a message. A job whose tween has died or gone silent meanwhile is dropped.
pub enum Job {
    /// The value is the next `quads` of [`Desk::values`].
    Write {
        tween: Key,
        quads: u8,
    },
    /// Write a value that host functions shape.
    WriteHosted(Key, Moment),
    Read(Key),
    /// Leave an additive tween's last offset on its target, or take it back.
    Bake(Key),
    Unbake(Key),
    Log(Error),
}

pub struct Call {
    pub animation: Key,
    /// Pinned for this call.
    pub callback: HostKey,
    pub event: TweenEvent,
}

/// Values for accessors that take batches. They can wait until some other host function is due.
#[derive(Default)]
pub struct Batches {
    by_accessor: Vec<Outgoing>,
    waiting: VecDeque<u16>,
}

impl Batches {
    /// For the caller to add to.
    #[inline]
    pub fn outgoing(&mut self, accessor: u16) -> &mut Outgoing {
        let index = usize::from(accessor);
        if index >= self.by_accessor.len() {
            self.by_accessor.resize_with(index + 1, Outgoing::default);
        }
        if self.by_accessor[index].is_empty() {
            self.waiting.push_back(accessor);
        }
        &mut self.by_accessor[index]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn take(&mut self) -> Option<(u16, Outgoing)> {
        self.waiting
            .pop_front()
            .map(|accessor| (accessor, std::mem::take(&mut self.by_accessor[usize::from(accessor)])))
    }

    /// Keeps the buffers of a batch that has been delivered.
    pub fn recycle(&mut self, accessor: u16, mut delivered: Outgoing) {
        if let Some(place) = self.by_accessor.get_mut(usize::from(accessor)).filter(|place| place.is_empty()) {
            delivered.clear();
            *place = delivered;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }
}

#[derive(Default)]
pub struct Desk {
    /// Whose it is, while `depth` is above 0.
    pub thread: Option<NonZeroUsize>,
    /// How many of this manager's host functions the thread is inside.
    pub depth: u32,
    pub logging: bool,

    // In the order in which they are served.
    pub jobs: VecDeque<Job>,
    pub values: VecDeque<Quad>,
    pub calls: VecDeque<Call>,
    /// Commands as they are given, and as a stack: what a callback commands interrupts the trip that caused it.
    pub issued: Vec<Trip>,
    pub trips: Vec<Trip>,
    /// Layers that are off their targets.
    pub unapplied: Vec<Key>,
    /// Roots that have finished, to be freed unless a handler has revived them.
    pub finished: Vec<Key>,
    pub batches: Batches,
    pub releases: VecDeque<HostData>,
    /// Spare buffers for the driver's lists.
    pub keys: Vec<Key>,
    pub owners: Vec<u64>,
}

impl Desk {
    /// Whether a playhead must wait for the host before it passes another boundary.
    #[inline(always)]
    pub fn blocks(&self) -> bool {
        !(self.jobs.is_empty() && self.calls.is_empty())
    }

    #[inline(always)]
    pub fn is_clear(&self) -> bool {
        let waiting = self.jobs.len() | self.calls.len() | self.issued.len() | self.unapplied.len();
        (waiting | self.finished.len() | self.releases.len() | self.batches.waiting.len()) == 0
    }

    #[inline(always)]
    pub fn is_left_by(&self, thread: NonZeroUsize) -> bool {
        self.depth > 0 && self.thread == Some(thread)
    }

    #[inline(always)]
    pub fn next_trip(&mut self) -> Option<Trip> {
        while let Some(trip) = self.issued.pop() {
            self.trips.push(trip);
        }
        self.trips.pop()
    }

    pub fn push_write(&mut self, tween: Key, value: &[Quad]) {
        self.jobs.push_back(Job::Write { tween, quads: value.len() as u8 });
        self.values.extend(value);
    }

    pub fn take_value(&mut self, quads: u8) -> Value {
        let mut value = Value::default();
        for quad in &mut value.0[..quads.into()] {
            *quad = self.values.pop_front().expect("a write has its value");
        }
        value
    }

    #[inline]
    pub fn release(&mut self, data: Option<HostData>) {
        if let Some(data) = data.filter(|data| data.release.is_some()) {
            self.releases.push_back(data);
        }
    }

    pub fn reserve(&mut self, callbacks: usize) {
        self.calls.reserve(callbacks.saturating_sub(self.calls.len()));
        self.releases.reserve(callbacks.saturating_sub(self.releases.len()));
        reserve_total(&mut self.issued, 4);
        reserve_total(&mut self.trips, 4);
        self.jobs.reserve(4);
        reserve_total(&mut self.finished, 4);
    }
}
