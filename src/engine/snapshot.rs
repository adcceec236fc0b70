//! Copies of a manager's state, for rollback.

use super::{Engine, State};
use crate::abi::*;
use crate::animation::Flags;
use crate::error::{Result, ensure};
use crate::handle::Key;
use crate::host::HostKey;

#[derive(Default)]
pub struct Snapshot {
    state: State,
    /// What it has pinned.
    keys: Vec<Key>,
    host: Vec<HostKey>,
}

impl Engine {
    pub(super) fn ensure_at_rest(&self, what: &str) -> Result {
        ensure!(!self.updating && self.calls_out == 0, TWEEN_BUSY, "cannot {what} during an update or a callback");
        Ok(())
    }

    pub fn snapshot_of(&self, handle: TweenSnapshot) -> Result<Key> {
        let found = self.handles.key(handle).filter(|key| self.snapshots.contains_key(key));
        found.ok_or_else(|| self.misdirected(handle, "a snapshot"))
    }

    pub fn create_snapshot(&mut self) -> Result<TweenSnapshot> {
        self.ensure_at_rest("take a snapshot")?;
        // A snapshot is no part of the state, so its key is pinned instead of live.
        let key = self.issue_key()?;
        self.keys.pin(key);
        self.keys.retire(key);
        self.save_snapshot(key).map(|()| self.handles.handle(key))
    }

    pub fn save_snapshot(&mut self, key: Key) -> Result {
        self.ensure_at_rest("take a snapshot")?;
        let snapshot = self.snapshots.entry(key).or_default();
        snapshot.keys.drain(..).for_each(|key| _ = self.keys.unpin(key));
        snapshot.host.drain(..).for_each(|key| self.desk.release(self.host.unpin(key)));
        self.keys.pin_live(&mut snapshot.keys);
        self.host.pin_live(&mut snapshot.host);
        snapshot.state.clone_from(&self.state);
        Ok(())
    }

    /// Leaves it to the driver to write the rows and apply the layers.
    pub fn restore_snapshot(&mut self, key: Key) -> Result {
        self.ensure_at_rest("restore a snapshot")?;
        let snapshot = &self.snapshots[&key];
        // Nothing writes a paused root's targets, so they are put back only if it has moved since.
        let mut moved = std::mem::take(&mut self.scratch.restored);
        moved.extend(snapshot.state.clocks.roots().filter(|root| {
            let (then, now) = (&snapshot.state.animations[root.index()], &self.state.animations[root.index()]);
            let has_moved = now.version != then.version || now.is(Flags::MOVING) || now.origin != then.origin;
            has_moved && then.phase.is_active() && !then.is(Flags::MOVING | Flags::FINISHED)
        }));
        self.state.clone_from(&snapshot.state);
        self.state.batch.reclaim_chunks();
        self.state.clocks.wake_all();
        self.keys.rewind(&snapshot.keys, |()| {});
        self.host.rewind(&snapshot.host, |&data| self.desk.release(Some(data)));
        self.owners.clear();
        self.targets.clear();
        self.polled.clear();

        self.for_listed(
            |engine, layers| layers.extend(engine.layers().rev()),
            |engine, layer| {
                if let Some([under, _]) = engine.take_applied(layer) {
                    engine.write(layer, under.quads(engine.tween(layer).format));
                }
            },
        );
        self.sort_by_rank(&mut moved);
        moved.drain(..).for_each(|root| self.write_running(root, self[root].origin));
        self.scratch.restored = moved;
        Ok(())
    }

    /// The clocks' scales are part of the state, so what their tweens have just written is not wanted.
    pub fn end_restore(&mut self, key: Key) {
        if let Some(snapshot) = self.snapshots.get(&key) {
            self.state.clocks.copy_scales(&snapshot.state.clocks);
        }
        self.stop_updating();
    }

    pub fn destroy_snapshot(&mut self, key: Key) {
        if let Some(snapshot) = self.snapshots.remove(&key) {
            snapshot.keys.into_iter().chain([key]).for_each(|key| _ = self.keys.unpin(key));
            snapshot.host.into_iter().for_each(|key| self.unpin_host(key));
        }
    }

    pub(super) fn destroy_snapshots(&mut self) {
        let keys: Vec<_> = self.snapshots.keys().copied().collect();
        keys.into_iter().for_each(|key| self.destroy_snapshot(key));
    }
}
