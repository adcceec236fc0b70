//! Host data that has a `release`, and who holds it.
//!
//! This is never part of a snapshot. Data stays for as long as the current state uses it (it is *live*) or something
//! has *pinned* it: a snapshot, or a host call in progress. So it is released exactly once, whatever is rolled back.
//! Pinning for each of an update's values would cost more than its setter, so a target's data waits for them all instead.

use std::ffi::c_void;

use super::{OwnedUserData, UserData};
use crate::abi::TweenRelease;
use crate::store::{Fit, Grown, Heap, Id, List, Slab};

pub type ResourceId = Id<Resource>;

#[derive(Clone, Copy, Default)]
pub struct Resource {
    pointer: *mut c_void,
    release: TweenRelease,
    is_live: bool,
    is_a_targets: bool,
    pins: u32,
    next_released: Option<ResourceId>,
}

/// Data that nothing holds any more, linked through its own entries so that queueing it needs no memory.
#[derive(Default)]
pub struct ReleaseQueue {
    first: Option<ResourceId>,
    last: ResourceId,
}

impl ReleaseQueue {
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    fn push(&mut self, slab: &mut Slab<Resource, 16>, id: ResourceId) {
        let link = if self.is_empty() { &mut self.first } else { &mut slab[self.last].next_released };
        (*link, self.last) = (Some(id), id);
    }

    fn pop(&mut self, slab: &mut Slab<Resource, 16>) -> Option<ResourceId> {
        self.first.inspect(|&id| self.first = slab[id].next_released.take())
    }
}

pub struct Resources {
    slab: Slab<Resource, 16>,
    /// This data of targets was due while values were on their way to setters.
    postponed: ReleaseQueue,
}

impl Resources {
    pub fn new(heap: Heap) -> Self {
        Self { slab: Slab::new(heap), postponed: ReleaseQueue::default() }
    }

    pub fn len(&self) -> usize {
        self.slab.len()
    }

    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        self.slab.fit(total, fit)
    }

    /// Takes the data over. If it has a `release`, room must have been made for it.
    #[inline]
    pub fn adopt(&mut self, data: &mut OwnedUserData) -> UserData {
        let resource =
            Resource { pointer: data.pointer, release: data.release.take(), is_live: true, ..Resource::default() };
        UserData { pointer: data.pointer, resource: resource.release.map(|_| self.slab.insert(resource)) }
    }

    /// As [`Resources::adopt`], for the data of a target whose functions are given `pointer`.
    pub fn adopt_for_target(&mut self, data: &mut OwnedUserData, pointer: *mut c_void) -> UserData {
        let resource = self.adopt(data).resource.inspect(|&id| self.slab[id].is_a_targets = true);
        UserData { pointer, resource }
    }

    /// The current state is done with the data.
    #[inline]
    pub fn retire(&mut self, data: UserData, releases: &mut ReleaseQueue) {
        if let Some(id) = data.resource {
            self.slab[id].is_live = false;
            self.release_if_unheld(id, releases);
        }
    }

    #[inline]
    pub fn pin(&mut self, data: UserData) {
        if let Some(id) = data.resource {
            self.slab[id].pins += 1;
        }
    }

    #[inline]
    pub fn unpin(&mut self, data: UserData, releases: &mut ReleaseQueue) {
        if let Some(id) = data.resource {
            self.unpin_all(&[id], releases);
        }
    }

    pub fn unpin_all(&mut self, pinned: &[ResourceId], releases: &mut ReleaseQueue) {
        for &id in pinned {
            self.slab[id].pins -= 1;
            self.release_if_unheld(id, releases);
        }
    }

    fn release_if_unheld(&mut self, id: ResourceId, releases: &mut ReleaseQueue) {
        if !self.slab[id].is_live && self.slab[id].pins == 0 {
            releases.push(&mut self.slab, id);
        }
    }

    pub fn next_release(&mut self, releases: &mut ReleaseQueue, has_unsent_values: bool) -> Option<OwnedUserData> {
        let id = releases.pop(&mut self.slab)?;
        if has_unsent_values && self.slab[id].is_a_targets {
            self.postponed.push(&mut self.slab, id);
            return None;
        }
        Some(self.remove(id))
    }

    /// For a caller that has sent its values.
    #[inline]
    pub fn retry_postponed(&mut self, releases: &mut ReleaseQueue) {
        while let Some(id) = self.postponed.pop(&mut self.slab) {
            releases.push(&mut self.slab, id);
        }
    }

    fn remove(&mut self, id: ResourceId) -> OwnedUserData {
        self.slab.remove(id);
        OwnedUserData::new(self.slab[id].pointer, self.slab[id].release)
    }

    /// Takes out any data that is left, whoever holds it.
    pub fn take_any(&mut self) -> Option<OwnedUserData> {
        self.slab.after(None).map(|id| self.remove(id))
    }

    /// Pins all that is live, and lists it. The list has room for [`Resources::len`] more.
    pub fn pin_live(&mut self, pinned: &mut List<ResourceId>) {
        let first = pinned.len();
        pinned.extend(self.slab.ids().filter(|&id| self.slab[id].is_live));
        pinned[first..].iter().for_each(|&id| self.slab[id].pins += 1);
    }

    /// Makes exactly the given data live, all of which is pinned.
    pub fn rewind(&mut self, pinned: &[ResourceId], releases: &mut ReleaseQueue) {
        let mut next = self.slab.after(None);
        while let Some(id) = next {
            if std::mem::take(&mut self.slab[id].is_live) {
                self.release_if_unheld(id, releases);
            }
            next = self.slab.after(next);
        }
        pinned.iter().for_each(|&id| self.slab[id].is_live = true);
    }

    /// `live` is all the data that the current state holds.
    pub fn validate(&self, live: impl Iterator<Item = UserData>) {
        self.slab.validate();
        let held = live.filter_map(|data| data.resource).inspect(|&id| assert!(self.slab[id].is_live)).count();
        assert_eq!(self.slab.ids().filter(|&id| self.slab[id].is_live).count(), held);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    extern "C" fn release(_: *mut c_void) {}

    #[test]
    fn data_is_queued_once_when_its_last_holder_lets_go() {
        let heap = Heap::with_budget(0);
        let (mut resources, mut releases, mut snapshot) =
            (Resources::new(heap), ReleaseQueue::default(), List::new(heap));
        resources.fit(2, Fit::AtLeast).and(snapshot.reserve(2)).unwrap();
        let adopt = |resources: &mut Resources, number| {
            resources.adopt(&mut OwnedUserData::new(std::ptr::without_provenance_mut(number), Some(release)))
        };
        let old = adopt(&mut resources, 1);
        resources.pin_live(&mut snapshot);
        resources.retire(old, &mut releases);
        adopt(&mut resources, 2);
        assert!(releases.is_empty());
        resources.rewind(&snapshot, &mut releases);
        resources.unpin_all(&snapshot, &mut releases);
        resources.validate([old].into_iter());
        resources.retire(old, &mut releases);
        let released = std::iter::from_fn(|| resources.next_release(&mut releases, false));
        assert_eq!(released.map(|data| data.pointer.addr()).collect::<Vec<_>>(), [2, 1]);
    }
}
