//! One manager. The engine calls no host code: it leaves what it needs on its [`Desk`] and stops.

mod access;
mod agenda;
mod chain;
mod checksum;
mod clock;
mod command;
mod compose;
mod configure;
mod control;
mod course;
mod create;
mod cues;
mod desk;
mod direct;
mod events;
mod finish;
mod jump;
mod keys;
mod layers;
mod layout;
mod lookup;
mod pass;
mod query;
mod rank;
mod reading;
mod records;
mod retarget;
mod rows;
mod sample;
mod schedule;
mod seal;
mod shape;
mod skip;
mod snapshot;
mod update;
mod warm;

use std::collections::VecDeque;

use fearless_simd::Level;
use rustc_hash::FxHashMap;

pub use access::Route;
pub use command::{Move, Trip};
pub use desk::{Call, Desk, Job};
pub use finish::Reason;

use crate::abi::*;
use crate::animation::{Animation, Extra, Id, Listener, Shape};
use crate::batch::{Batch, Weights};
use crate::curve::Ease;
use crate::error::{Result, at_most};
use crate::handle::{Handles, Key};
use crate::host::{HostData, HostKey};
use crate::index::Index;
use crate::path::Block;
use crate::store::{Ledger, Paged, Pool, Slab, clone_reusing_buffers, reserve_total};
use crate::timeline::{Cue, Step, Timeline};
use crate::value::Quad;

/// Everything that a snapshot holds: values and keys, and no host functions.
#[derive(Default)]
struct State {
    animations: Paged<Animation>,
    extras: Slab<Extra>,
    shapes: Slab<Shape>,
    timelines: Slab<Timeline>,
    listeners: Slab<Listener>,
    quads: Pool<Quad>,
    blocks: Pool<Block>,
    steps: Pool<Step>,
    cues: Pool<Cue>,
    batch: Batch,
    clocks: clock::Clocks,
    /// Roots that have yet to move. An entry counts only while its animation is a NEWCOMER.
    newcomers: Vec<Id>,
    /// Active animations that want UPDATE.
    watchers: Vec<Key>,
    layers: Vec<layers::Layer>,
    tally: Tally,
}
clone_reusing_buffers!(State {
    animations,
    extras,
    shapes,
    timelines,
    listeners,
    quads,
    blocks,
    steps,
    cues,
    batch,
    clocks,
    newcomers,
    watchers,
    layers,
    tally,
});

#[derive(Clone, Copy, Default)]
struct Tally {
    animations: u32,
    tweens: u32,
    roots: u32,
    /// Tweens that a host function shapes.
    hosted: u32,
    serial: u64,
    /// What a tween that begins now is stamped with.
    stamp: u64,
    layer_order: u64,
    /// Counts updates, and commands that are not given by handlers.
    run: u32,
    /// `newcomers` has stale entries, or is out of order.
    untidy_newcomers: bool,
    paused: bool,
    default_ease: Ease,
}

/// Buffers that are empty between uses, kept so that playing allocates nothing.
#[derive(Default)]
struct Scratch {
    ids: Vec<Id>,
    matches: Vec<Id>,
    restored: Vec<Id>,
    poses: Vec<u128>,
    claims: Vec<seal::Claim>,
    chain: Vec<u32>,
    times: Vec<Option<f64>>,
    numbers: Vec<f64>,
    weights: Option<Box<Weights>>,
}

pub struct Engine {
    state: State,
    pub handles: Handles,
    keys: Ledger<Key, ()>,
    most_uses: u32,
    host: Ledger<HostKey, HostData>,
    accessors: Vec<HostData>,
    pub hooks: HostData,
    snapshots: FxHashMap<Key, snapshot::Snapshot>,
    owners: Index,
    targets: Index,
    polled: VecDeque<TweenEvent>,
    agenda: agenda::Agenda,
    scratch: Scratch,
    simd: Level,
    /// The TWEEN_FLAG_ bits of every new tween.
    default_flags: u32,

    /// That of the thread that holds the lock.
    pub desk: Desk,
    pub other_desks: Vec<Desk>,
    /// Host functions that are running, on any thread.
    pub calls_out: u32,
    pub updating: bool,
    /// An update has taken the additive offsets off their targets, and will put them back.
    pub layers_lifted: bool,
    pub destroyed: bool,
}

impl Engine {
    pub fn new(handles: Handles, flags: u32, hooks: HostData) -> Self {
        Self {
            state: State::default(),
            handles,
            keys: Ledger::default(),
            most_uses: 0,
            host: Ledger::default(),
            accessors: Vec::new(),
            hooks,
            snapshots: FxHashMap::default(),
            owners: Index::default(),
            targets: Index::default(),
            polled: VecDeque::new(),
            agenda: agenda::Agenda::default(),
            scratch: Scratch { weights: Some(Box::default()), ..Scratch::default() },
            simd: if flags & TWEEN_MANAGER_BASELINE_SIMD == 0 { Level::new() } else { Level::baseline() },
            default_flags: if flags & TWEEN_MANAGER_REPLACE == 0 { 0 } else { TWEEN_FLAG_REPLACE },
            desk: Desk::default(),
            other_desks: Vec::new(),
            calls_out: 0,
            updating: false,
            layers_lifted: false,
            destroyed: false,
        }
    }

    pub fn destroy(&mut self) {
        self.kill_all(Reason::ManagerDestroyed);
        self.destroy_snapshots();
        self.desk.batches.clear();
        self.destroyed = true;
    }

    /// The generations used up in this place, and the host data that lasts as long as this one.
    pub fn into_remains(self) -> (u32, impl Iterator<Item = HostData>) {
        (self.handles.base + self.most_uses, self.accessors.into_iter().chain([self.hooks]))
    }

    pub fn set_manager_paused(&mut self, paused: bool) {
        self.state.tally.paused = paused;
    }

    pub fn set_default_ease(&mut self, ease: Ease) {
        self.state.tally.default_ease = ease;
    }

    pub fn reserve(&mut self, tweens: usize, timelines: usize, callbacks: usize) -> Result {
        let total = tweens.saturating_add(timelines);
        at_most!(TWEEN_MAX_ANIMATIONS, total, "animations");
        at_most!(TWEEN_MAX_ANIMATIONS, callbacks, "callbacks");
        let state = &mut self.state;
        self.keys.reserve(total);
        self.host.reserve(callbacks);
        state.animations.reserve(total + 1);
        state.extras.reserve(total);
        state.timelines.reserve(timelines);
        state.listeners.reserve(callbacks);
        state.quads.reserve(4 * tweens, tweens);
        state.batch.reserve(tweens, total);
        state.clocks.reserve(total);
        reserve_total(&mut state.newcomers, total);
        reserve_total(&mut state.watchers, callbacks);
        if timelines > 0 {
            // A list grows by doubling, leaving its smaller blocks to other lists.
            state.steps.reserve(4 * total, 2 * total);
            state.cues.reserve(8 * total, timelines);
            reserve_total(&mut self.scratch.poses, tweens);
            reserve_total(&mut self.scratch.claims, tweens);
            reserve_total(&mut self.scratch.chain, 1);
        }
        reserve_total(&mut self.scratch.ids, total);
        reserve_total(&mut self.scratch.matches, total);
        reserve_total(&mut self.scratch.times, state.clocks.len());
        if self.default_flags != 0 || self.targets.built {
            self.targets.reserve(total);
        }
        if self.hooks.checks_owners() || self.owners.built {
            self.owners.reserve(total);
        }
        self.agenda.reserve(total);
        self.desk.reserve(callbacks);
        self.polled.reserve(callbacks.saturating_sub(self.polled.len()));
        Ok(())
    }
}
