//! A manager from its creation to its end.

use crate::abi::TweenStats;
use crate::error::Result;
use crate::handle::{Handles, Key};
use crate::host::{Hooks, OwnedUserData};
use crate::play::finish::{Reason, kill_all};
use crate::store::{Boxed, Fit, Grown, Heap};
use crate::world::World;
use crate::{capacity, persist};

pub struct Manager {
    pub world: World,
    heap: Heap,
    /// It is the data of the hooks and of the allocator, and so is released last of all.
    user: OwnedUserData,
    /// Its memory stays until the last call that is inside it has returned.
    pub is_destroyed: bool,
    /// A panic has left its state in doubt, so nothing but its host data is looked at again.
    pub is_poisoned: bool,
    /// Targets are being read for a snapshot, or written from one.
    pub is_copying_targets: bool,
}

impl Manager {
    /// `flags` are TWEEN_MANAGER_ bits. `user` is taken over on success.
    pub fn new(heap: Heap, handles: Handles, flags: u32, hooks: Hooks, user: &mut OwnedUserData) -> Grown<Boxed<Self>> {
        let (world, none) = (World::new(heap, handles, flags, hooks)?, OwnedUserData::default());
        let mut manager = heap.boxed(Self {
            world,
            heap,
            user: none,
            is_destroyed: false,
            is_poisoned: false,
            is_copying_targets: false,
        })?;
        manager.user = user.take();
        Ok(manager)
    }

    pub fn heap(&self) -> Heap {
        self.heap
    }

    pub fn destroy(&mut self) {
        let world = &mut self.world;
        kill_all(world, Reason::ManagerDestroyed);
        while let Some(number) = world.snapshots.newest() {
            persist::destroy_snapshot(world, number);
        }
        world.host.batch.clear();
        self.is_destroyed = true;
    }

    /// Whether it has been destroyed, and no call is inside it.
    pub fn is_spent(&self) -> bool {
        self.is_destroyed && self.world.host.running() == 0
    }

    /// The generations of handles that have been used up in its slot.
    pub fn spent_generations(&self) -> u32 {
        let world = &self.world;
        world.handles.base + world.tree.newest_generation().max(Key::numbered(world.numbered).generation)
    }

    /// Releases all host data but its own, which it returns, and frees its memory. No lock may be held.
    pub fn free(mut manager: Boxed<Self>) -> OwnedUserData {
        while let Some(data) = manager.world.resources.take_any() {
            drop(data);
        }
        manager.user.take()
    }

    pub fn trim(&mut self) -> Result {
        let world = &mut self.world;
        persist::ensure_at_rest(world, "trim")?;
        capacity::trim(world);
        Ok(world.snapshots.trim(Fit::Trimmed { oldest_save: u64::MAX })?)
    }

    pub fn stats(&self) -> TweenStats {
        let World { tree, rows, layers, progress, settings, .. } = &self.world;
        TweenStats {
            size: 0,
            animations: tree.len() as u32,
            tweens: tree.tween_count() as u32,
            timelines: tree.timeline_count() as u32,
            roots: tree.root_count() as u32,
            writing: (rows.absolute_count() + layers.active_count()) as u32,
            bytes: self.heap.used(),
            last_boundaries: progress.tally.boundaries,
            last_events: progress.tally.events,
            last_writes: progress.tally.writes,
            paused: settings.is_paused.into(),
        }
    }
}
