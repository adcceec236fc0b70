//! From handles to what they name, and the keys that keep host data alive.

use super::Engine;
use crate::animation::Id;
use crate::error::{Error, Result, at_most, error};
use crate::handle::{HALF_THE_GENERATIONS, Key};
use crate::host::{HostData, HostKey};

impl Engine {
    #[inline]
    pub(super) fn issue_key(&mut self) -> Result<Key> {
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
    pub(super) fn handle(&self, id: Id) -> u64 {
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

    /// The current state is done with some host data.
    #[inline]
    pub(super) fn retire_host(&mut self, key: HostKey) {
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
