//! One manager. The engine calls no host code: it leaves what it needs on its [`Desk`] and stops.

mod access;
mod agenda;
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
mod layers;
mod layout;
mod lookup;
mod pass;
mod query;
mod rank;
mod reading;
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
use crate::animation::{Animation, Body, Extra, Id, Listener, Seat, Shape, Tween};
use crate::batch::{Batch, Weights};
use crate::curve::Ease;
use crate::error::{Error, Result, at_most, broken, error};
use crate::handle::{HALF_THE_GENERATIONS, Handles, Key};
use crate::host::{HostData, HostKey};
use crate::index::Index;
use crate::path::Block;
use crate::store::{Ledger, Paged, Pool, Slab, clone_reusing_buffers, reserve_total, sort_by};
use crate::timeline::{Cue, Step, Timeline};
use crate::timing::Loop;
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

impl std::ops::Index<Id> for Engine {
    type Output = Animation;

    #[inline(always)]
    fn index(&self, id: Id) -> &Animation {
        &self.state.animations[id.index()]
    }
}

impl std::ops::IndexMut<Id> for Engine {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Animation {
        &mut self.state.animations[id.index()]
    }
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

    #[inline]
    fn issue_key(&mut self) -> Result<Key> {
        at_most!(TWEEN_MAX_ANIMATIONS, self.keys.len() + 1, "animations");
        let key = self.keys.insert(());
        self.most_uses = self.most_uses.max(key.uses());
        if key.uses() + 1 >= HALF_THE_GENERATIONS {
            // The index has run out of handles, so it is never given back.
            self.keys.pin(key);
        }
        Ok(key)
    }

    /// The live animation with this key.
    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<Id> {
        let animation = self.state.animations.get(key.index() as usize)?;
        (animation.version == key.version()).then(|| Id::at(key.index()))
    }

    #[inline(always)]
    pub fn key(&self, id: Id) -> Key {
        self[id].key(id)
    }

    #[inline(always)]
    fn handle(&self, id: Id) -> u64 {
        self.handles.handle(self.key(id))
    }

    #[inline(always)]
    pub fn animation_of(&self, handle: u64) -> Result<Id> {
        let found = self.handles.key(handle).and_then(|key| self.find(key));
        found.ok_or_else(|| self.misdirected(handle, "an animation"))
    }

    /// What a handle reaches in this manager, if anything.
    pub fn kind_of(&self, handle: u64) -> Option<&'static str> {
        let key = self.handles.key(handle)?;
        match self.find(key) {
            Some(id) => Some(self[id].body.kind().1),
            None if handle == self.handles.manager() => Some("manager"),
            None if self.snapshots.contains_key(&key) => Some("snapshot"),
            None => self.state.clocks.find(key).map(|_| "clock"),
        }
    }

    /// The error for a handle that is not the `wanted` kind of thing.
    #[cold]
    pub fn misdirected(&self, handle: u64, wanted: &str) -> Error {
        let wrong = |kind| error!(TWEEN_ERROR_WRONG_KIND, "the handle is a {kind}'s, and {wanted} is needed");
        self.kind_of(handle).map_or(Error::GONE, wrong)
    }

    fn ids(&self) -> impl Iterator<Item = Id> {
        let records = self.state.animations.iter().enumerate();
        records.filter(|(_, animation)| animation.version != 0).map(|(index, _)| Id::at(index as u32))
    }

    /// The animation, then the timelines that it is in.
    #[inline(always)]
    fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    #[inline(always)]
    pub fn root_of(&self, mut id: Id) -> Id {
        while let Some(parent) = self[id].parent() {
            id = parent;
        }
        id
    }

    fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        self.steps(id).iter().filter_map(Step::child)
    }

    /// Visits what is inside an animation, in the order added, and then the animation itself.
    #[inline(always)]
    fn visit(&mut self, id: Id, action: &mut impl FnMut(&mut Self, Id)) {
        if matches!(self[id].body, Body::Timeline(_)) {
            self.visit_children(id, action);
        }
        action(self, id);
    }

    #[inline(never)]
    fn visit_children(&mut self, id: Id, action: &mut impl FnMut(&mut Self, Id)) {
        for step in 0..self.steps(id).len() {
            if let Some(child) = self.steps(id)[step].child() {
                self.visit(child, action);
            }
        }
    }

    fn sort_by_age(&self, ids: &mut [Id]) {
        sort_by(ids, &|&a, &b| self[a].serial.cmp(&self[b].serial));
    }

    /// Runs `action` on each animation that `list` has named beforehand.
    fn for_listed(&mut self, list: impl FnOnce(&mut Self, &mut Vec<Id>), action: impl Fn(&mut Self, Id)) {
        let mut listed = std::mem::take(&mut self.scratch.matches);
        list(self, &mut listed);
        listed.drain(..).for_each(|id| action(self, id));
        self.scratch.matches = listed;
    }

    /// None for anything but a timeline.
    #[inline(always)]
    fn steps(&self, id: Id) -> &[Step] {
        if let Body::Timeline(slot) = self[id].body { &self.state.steps[self.state.timelines[slot].steps] } else { &[] }
    }

    /// A child's step in its parent.
    #[inline]
    fn step_of(&mut self, child: Id) -> &mut Step {
        let Seat::Child { parent, step, .. } = self[child].seat else { broken() };
        let steps = self.timeline(parent).steps;
        &mut self.state.steps[steps][step as usize]
    }

    #[inline(always)]
    fn timeline(&self, id: Id) -> &Timeline {
        let Body::Timeline(slot) = self[id].body else { broken() };
        &self.state.timelines[slot]
    }

    #[inline(always)]
    fn timeline_mut(&mut self, id: Id) -> &mut Timeline {
        let Body::Timeline(slot) = self[id].body else { broken() };
        &mut self.state.timelines[slot]
    }

    #[inline(always)]
    pub fn tween(&self, id: Id) -> &Tween {
        let Body::Tween(tween) = &self[id].body else { broken() };
        tween
    }

    #[inline(always)]
    fn tween_mut(&mut self, id: Id) -> &mut Tween {
        let Body::Tween(tween) = &mut self[id].body else { broken() };
        tween
    }

    #[inline(always)]
    fn extra(&self, id: Id) -> &Extra {
        &self.state.extras[self[id].extra]
    }

    #[inline]
    fn extra_mut(&mut self, id: Id) -> &mut Extra {
        let animation = &mut self.state.animations[id.index()];
        if animation.extra == 0 {
            animation.extra = self.state.extras.allocate();
        }
        &mut self.state.extras[animation.extra]
    }

    #[inline(always)]
    fn repeat(&self, id: Id) -> &Loop {
        &self.extra(id).repeat
    }

    /// All its iterations and gaps.
    fn total(&self, id: Id) -> f64 {
        self.repeat(id).total(self[id].duration)
    }

    #[inline(always)]
    fn shape(&self, id: Id) -> &Shape {
        &self.state.shapes[self.extra(id).shape]
    }

    fn shape_mut(&mut self, id: Id) -> &mut Shape {
        if self.extra(id).shape == 0 {
            self.extra_mut(id).shape = self.state.shapes.allocate();
        }
        let slot = self.extra(id).shape;
        &mut self.state.shapes[slot]
    }

    /// The current state is done with some host data.
    #[inline]
    fn retire_host(&mut self, key: HostKey) {
        let unheld = self.host.retire(key);
        self.desk.release(unheld);
    }

    /// Keeps host data from being released until [`Engine::unpin_host`].
    #[inline]
    pub fn pin_host(&mut self, key: HostKey) -> HostData {
        self.host.pin(key);
        self.host_data(key)
    }

    #[inline]
    pub fn host_data(&self, key: HostKey) -> HostData {
        *self.host.get(key)
    }

    #[inline]
    pub fn unpin_host(&mut self, key: HostKey) {
        let unheld = self.host.unpin(key);
        self.desk.release(unheld);
    }
}
