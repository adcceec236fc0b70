//! Host data that has a `release`, and who holds it.
//!
//! This is never part of a snapshot. Data stays for as long as the current state uses it (it is *live*) or something
//! has *pinned* it: a snapshot, or a host call in progress. So it is released exactly once, whatever is rolled back.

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
}

pub struct Resources(Slab<Resource, 16>);

impl Resources {
    pub fn new(heap: Heap) -> Self {
        Self(Slab::new(heap))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        self.0.fit(total, fit)
    }

    /// Takes the data over. If it has a `release`, room must have been made for it.
    #[inline]
    pub fn adopt(&mut self, data: &mut OwnedUserData) -> UserData {
        let resource =
            Resource { pointer: data.pointer, release: data.release.take(), is_live: true, ..Resource::default() };
        UserData { pointer: data.pointer, resource: resource.release.map(|_| self.0.insert(resource)) }
    }

    /// The current state is done with the data.
    #[inline]
    pub fn retire(&mut self, data: UserData, releases: &mut ReleaseQueue) {
        if let Some(id) = data.resource {
            self.0[id].is_live = false;
            self.release_if_unheld(id, releases);
        }
    }

    #[inline]
    pub fn pin(&mut self, data: UserData) {
        if let Some(id) = data.resource {
            self.0[id].pins += 1;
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
            self.0[id].pins -= 1;
            self.release_if_unheld(id, releases);
        }
    }

    fn release_if_unheld(&mut self, id: ResourceId, releases: &mut ReleaseQueue) {
        if !self.0[id].is_live && self.0[id].pins == 0 {
            let link = if releases.is_empty() { &mut releases.first } else { &mut self.0[releases.last].next_released };
            (*link, releases.last) = (Some(id), id);
        }
    }

    pub fn next_release(&mut self, releases: &mut ReleaseQueue) -> Option<OwnedUserData> {
        let id = releases.first?;
        releases.first = self.0[id].next_released;
        Some(self.remove(id))
    }

    fn remove(&mut self, id: ResourceId) -> OwnedUserData {
        self.0.remove(id);
        OwnedUserData::new(self.0[id].pointer, self.0[id].release)
    }

    /// Takes out any data that is left, whoever holds it.
    pub fn take_any(&mut self) -> Option<OwnedUserData> {
        self.0.after(None).map(|id| self.remove(id))
    }

    /// Pins all that is live, and lists it. The list has room for [`Resources::len`] more.
    pub fn pin_live(&mut self, pinned: &mut List<ResourceId>) {
        let first = pinned.len();
        pinned.extend(self.0.ids().filter(|&id| self.0[id].is_live));
        pinned[first..].iter().for_each(|&id| self.0[id].pins += 1);
    }

    /// Makes exactly the given data live, all of which is pinned.
    pub fn rewind(&mut self, pinned: &[ResourceId], releases: &mut ReleaseQueue) {
        let mut next = self.0.after(None);
        while let Some(id) = next {
            if std::mem::take(&mut self.0[id].is_live) {
                self.release_if_unheld(id, releases);
            }
            next = self.0.after(next);
        }
        pinned.iter().for_each(|&id| self.0[id].is_live = true);
    }

    /// `live` is all the data that the current state holds.
    pub fn validate(&self, live: impl Iterator<Item = UserData>) {
        self.0.validate();
        let held = live.filter_map(|data| data.resource).inspect(|&id| assert!(self.0[id].is_live)).count();
        assert_eq!(self.0.ids().filter(|&id| self.0[id].is_live).count(), held);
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
        let released = std::iter::from_fn(|| resources.next_release(&mut releases));
        assert_eq!(released.map(|data| data.pointer.addr()).collect::<Vec<_>>(), [2, 1]);
    }
}
