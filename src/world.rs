//! The components that hold a manager's animations. The rules that span several of them are in `edit` and `play`.

use fearless_simd::Level;

use crate::abi::*;
use crate::capacity::Capacity;
use crate::clip::Instances;
use crate::draft::{Drafts, Layout};
use crate::error::Error;
use crate::eval::{Layers, Rank, Rows};
use crate::handle::{Handles, Key};
use crate::host::{Hooks, HostQueues, Listeners, Resources, SetterValues, UserData};
use crate::math::curve::Ease;
use crate::math::hash::Digest;
use crate::motion::{Courses, Motion, Tracks};
use crate::persist::Snapshots;
use crate::play::{Scratch, rank_of};
use crate::schedule::{Clocks, Roster, UpdateProgress};
use crate::store::{Grown, Heap, Record};
use crate::target::lookup::{self, OwnerIndex, TargetIndex};
use crate::target::{Bindings, Place};
use crate::tree::{Cues, Flags, NodeId, Tree};

/// The state that belongs to no component.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub is_paused: bool,
    pub default_ease: Ease,
    pub replaces_by_default: bool,
    pub reduces_motion: bool,
    /// A tween that begins now gets this stamp.
    pub stamp: u64,
    /// It counts updates, and commands that are not given by handlers.
    pub run: u32,
}

impl Record for Settings {
    fn digest(&self, digest: &mut Digest) {
        let Self { is_paused, default_ease, replaces_by_default, reduces_motion, stamp: _, run: _ } = *self;
        digest.flags([is_paused, replaces_by_default, reduces_motion]);
        digest.words([default_ease.code().into()]);
    }
}

pub struct World {
    // A snapshot holds these.
    pub tree: Tree,
    pub cues: Cues,
    pub drafts: Drafts,
    pub instances: Instances,
    pub courses: Courses,
    pub tracks: Tracks,
    pub bindings: Bindings,
    pub listeners: Listeners,
    pub layers: Layers,
    pub rows: Rows,
    pub clocks: Clocks,
    /// It lists the active animations that want UPDATE.
    pub watchers: Roster<Key>,
    pub settings: Settings,

    // These follow from those, or outlast a restore.
    pub progress: UpdateProgress,
    pub targets: TargetIndex,
    pub owners: OwnerIndex,
    pub resources: Resources,
    pub host: HostQueues,
    pub setter_values: SetterValues,
    pub scratch: Scratch,
    pub capacity: Capacity,
    pub snapshots: Snapshots,
    pub handles: Handles,
    /// It counts the clocks and snapshots that have been made.
    pub numbered: u64,
    pub hooks: Hooks,
    pub simd: Level,
}

impl World {
    /// `flags` are TWEEN_MANAGER_ bits.
    pub fn new(heap: Heap, handles: Handles, flags: u32, hooks: Hooks) -> Grown<Self> {
        Ok(Self {
            tree: Tree::new(heap),
            cues: Cues::new(heap),
            drafts: Drafts::new(heap),
            instances: Instances::new(heap),
            courses: Courses::new(heap),
            tracks: Tracks::new(heap),
            bindings: Bindings::new(heap),
            listeners: Listeners::new(heap),
            layers: Layers::new(heap),
            rows: Rows::new(heap),
            clocks: Clocks::new(heap)?,
            watchers: Roster::new(heap),
            settings: Settings { replaces_by_default: flags & TWEEN_MANAGER_REPLACE != 0, ..Settings::default() },
            progress: UpdateProgress::new(heap),
            targets: TargetIndex::new(heap),
            owners: OwnerIndex::new(heap),
            resources: Resources::new(heap),
            host: HostQueues::new(heap),
            setter_values: SetterValues::new(heap),
            scratch: Scratch::new(heap),
            capacity: Capacity::default(),
            snapshots: Snapshots::new(heap),
            handles,
            numbered: 0,
            hooks,
            simd: if flags & TWEEN_MANAGER_BASELINE_SIMD == 0 { Level::new() } else { Level::baseline() },
        })
    }

    #[inline]
    pub fn handle(&self, id: NodeId) -> TweenId {
        self.handles.handle(self.tree.key(id))
    }

    pub fn motion(&self, tween: NodeId) -> Motion<'_> {
        Motion::of(&self.tree, &self.courses, &self.tracks, tween)
    }

    pub fn layout(&mut self) -> Layout<'_> {
        Layout { drafts: &mut self.drafts, tree: &mut self.tree, courses: &mut self.courses }
    }

    pub fn place_of(&self, id: NodeId) -> Option<Place> {
        lookup::place_of(&self.tree, &self.bindings, id)
    }

    /// The current state is done with some host data.
    #[inline]
    pub fn retire(&mut self, data: UserData) {
        self.resources.retire(data, &mut self.host.releases);
    }

    /// A host call is done with some host data.
    #[inline]
    pub fn unpin(&mut self, data: UserData) {
        self.resources.unpin(data, &mut self.host.releases);
    }

    /// Puts an animation's name, if it has one, at the head of a message about it.
    #[cold]
    pub fn about(&self, id: NodeId, error: Error) -> Error {
        match (error.message(), self.tree.name(id)) {
            (Some(message), name) if !name.is_empty() => Error::new(error.status, format_args!("{name:?}: {message}")),
            _ => error,
        }
    }

    /// Checks each component, and that they agree with one another. It holds whenever the lock is free.
    pub fn validate(&self) {
        let Self { tree, bindings, courses, listeners, .. } = self;
        let bound = || {
            tree.ids().filter_map(|id| tree[id].as_tween()?.target.sink().binding()).chain(self.instances.bindings())
        };
        let shaped = || tree.ids().filter_map(|id| tree.extra(id).course);
        let rings = || tree.ids().map(|id| tree[id].listeners);
        tree.validate();
        self.cues.validate(tree);
        self.drafts.validate(tree);
        self.instances.validate(tree);
        courses.validate(shaped());
        self.tracks.validate(tree);
        bindings.validate(bound());
        listeners.validate(rings());
        self.layers.validate(tree.ids().filter_map(|id| Some((tree.key(id), tree.extra(id).layer?))));
        self.rows.validate(|id| -> Rank { rank_of(tree, id) });
        let compiled = |root: NodeId| tree[root].is(Flags::COMPILED);
        self.clocks
            .validate(tree.roots().map(|root| (root, tree.extra(root).clock, tree[root].clock_slot(), compiled(root))));
        self.watchers.validate();
        self.progress.validate(tree);
        self.targets.validate(tree, bindings);
        self.owners.validate(tree);
        self.host.validate();
        let callbacks =
            rings().flat_map(|ring| listeners.ring(ring)).filter_map(|listener| Some(listener.callback?.user));
        self.resources.validate(
            callbacks
                .chain(bound().map(|id| bindings[id].owned_user()))
                .chain(shaped().flat_map(|id| courses.user_data(id))),
        );
        for tween in self.rows.tweens() {
            let node = tree.get(tween).expect("a row's tween is alive");
            assert!(node.phase.is_active() && !node.is(Flags::KILLED) && tree[tree.root_of(tween)].is(Flags::MOVING));
        }
        for id in tree.ids() {
            assert_eq!(
                listeners.ring(tree[id].listeners).fold(0, |events, listener| events | listener.events)
                    & !TWEEN_EVENT_SIGNAL,
                tree[id].events()
            );
        }
    }
}
