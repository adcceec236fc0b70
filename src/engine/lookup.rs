//! Finding animations by owner and by target.

use super::create::sink;
use super::{Engine, Reason};
use crate::abi::*;
use crate::animation::{Flags, Id, TweenFlags};
use crate::error::{Result, ensure, error};
use crate::index::Index;
use crate::store::sort_by;
use crate::target::{Place, Sink};
use crate::value::Type;

/// A target's tweens are filed apart by kind, so that a search for one kind does not wade through the others.
#[derive(Clone, Copy)]
pub enum Shelf {
    Unsealed,
    Absolute,
    Additive,
}

const SHELVES: u64 = 4;

impl Shelf {
    pub const ALL: &[Self] = &[Self::Unsealed, Self::Absolute, Self::Additive];
}

impl Engine {
    /// None for anything but a tween with a target.
    #[inline]
    pub fn place_of(&self, id: Id) -> Option<Place> {
        let (tween, extra) = (self[id].as_tween()?, self.extra(id));
        match tween.sink {
            Sink::Value => None,
            Sink::Memory => Some(Place::memory(tween.address, tween.format.bytes() as u64)),
            Sink::Accessor | Sink::Functions => {
                Some(Place::keyed(extra.identity[0], extra.identity[1], extra.property))
            }
            Sink::ClockScale => Some(Place::keyed(Place::CLOCKS, tween.address, 0)),
        }
    }

    /// The place that a host means when it kills or asks by target.
    pub fn place_asked(&self, target: &TweenTarget) -> Result<Place> {
        let &TweenTarget { object, property, memory, count, .. } = target;
        match sink(target.kind)? {
            Sink::Value => Err(error!(TWEEN_ERROR_UNSUPPORTED, "a tween's own value is reached only by its handle")),
            Sink::Memory => {
                let size = Type::new(target.value_type)?.size();
                ensure!(!memory.is_null(), TWEEN_ERROR_NULL, "the target's memory is NULL");
                ensure!(count > 0, TWEEN_ERROR_RANGE, "the count of components is 0");
                Ok(Place::memory(memory.addr() as u64, u64::from(count) * size as u64))
            }
            Sink::Accessor => Ok(Place::keyed(self.accessor_number(target.accessor)?.into(), object, property)),
            Sink::Functions => Ok(Place::of_functions(target.set, target.user, object, property)),
            Sink::ClockScale => Ok(Place::keyed(Place::CLOCKS, self.scalable_clock(object)?.into(), 0)),
        }
    }

    #[inline(never)]
    fn refile_target(&mut self, id: Id, change: fn(&mut Index, u64, Id)) {
        if let Some(place) = self.place_of(id).filter(|_| !self[id].is(Flags::SILENT)) {
            let shelf = match self[id].is(Flags::SEALED) {
                false => Shelf::Unsealed,
                true if self.tween(id).is(TweenFlags::ADDITIVE) => Shelf::Additive,
                true => Shelf::Absolute,
            };
            change(&mut self.targets, place.bucket() * SHELVES + shelf as u64, id);
        }
    }

    #[inline(always)]
    pub(super) fn index_target(&mut self, id: Id) {
        if self.targets.built {
            self.refile_target(id, Index::insert);
        }
    }

    #[inline(always)]
    pub(super) fn unindex_target(&mut self, id: Id) {
        if self.targets.built {
            self.refile_target(id, Index::remove);
        }
    }

    fn indexed_owner(&self, id: Id) -> Option<u64> {
        Some(self.extra(id).owner).filter(|&owner| self.owners.built && owner != 0 && !self[id].is(Flags::SILENT))
    }

    pub(super) fn index_owner(&mut self, id: Id) {
        if let Some(owner) = self.indexed_owner(id) {
            self.owners.insert(owner, id);
        }
    }

    pub(super) fn unindex_owner(&mut self, id: Id) {
        if let Some(owner) = self.indexed_owner(id) {
            self.owners.remove(owner, id);
        }
    }

    fn index_all(&mut self, index: fn(&mut Self, Id)) {
        for id in (1..self.state.animations.len() as u32).map(Id::at) {
            if self[id].version != 0 {
                index(self, id);
            }
        }
    }

    fn build_owner_index(&mut self) {
        if !std::mem::replace(&mut self.owners.built, true) {
            self.index_all(Self::index_owner);
        }
    }

    pub(super) fn build_target_index(&mut self) {
        if !std::mem::replace(&mut self.targets.built, true) {
            self.index_all(Self::index_target);
        }
    }

    /// Tries the sounding tweens on a place, in no order. The index must have been built.
    pub(super) fn any_on_place(&self, place: Place, shelves: &[Shelf], test: &mut dyn FnMut(Id) -> bool) -> bool {
        let overlaps = |&id: &Id| self.place_of(id).is_some_and(|other| place.overlaps(other));
        let mut search = |bucket: u64| self.targets.bucket(bucket).filter(overlaps).any(&mut *test);
        let (first, last) = place.buckets().into_inner();
        // A vast range of memory has more lines than there are animations.
        if last - first > 4 + self.state.animations.len() as u64 {
            return self
                .targets
                .buckets()
                .any(|bucket| shelves.iter().any(|&shelf| shelf as u64 == bucket % SHELVES) && search(bucket));
        }
        (first..=last).any(|bucket| shelves.iter().any(|&shelf| search(bucket * SHELVES + shelf as u64)))
    }

    pub(super) fn list_on_place(&self, place: Place, shelves: &[Shelf], list: &mut Vec<Id>) {
        self.any_on_place(place, shelves, &mut |id| {
            list.push(id);
            false
        });
    }

    pub fn kill_place(&mut self, place: Place, reason: Reason) {
        self.build_target_index();
        self.kill_listed(reason, |engine, list| engine.list_on_place(place, Shelf::ALL, list));
    }

    pub fn is_animating(&mut self, place: Place) -> bool {
        self.build_target_index();
        self.any_on_place(place, Shelf::ALL, &mut |id| self.is_running(id))
    }

    pub fn kill_owners(&mut self, owners: &[u64]) {
        self.build_owner_index();
        self.kill_listed(Reason::OwnerGone, |engine, list| {
            list.extend(owners.iter().flat_map(|&owner| engine.owners.bucket(owner)));
        });
    }

    /// Lists each owner once: those of one animation and what is inside it, or else all.
    pub fn list_owners(&mut self, within: Option<Id>, list: &mut Vec<u64>) {
        self.build_owner_index();
        let Some(id) = within.filter(|_| !self.owners.is_empty()) else { return list.extend(self.owners.buckets()) };
        let mut owned = std::mem::take(&mut self.scratch.matches);
        self.visit(id, &mut |engine, id| owned.extend(engine.indexed_owner(id).map(|_| id)));
        sort_by(&mut owned, &|&a, &b| self.extra(a).owner.cmp(&self.extra(b).owner));
        list.extend(owned.drain(..).map(|id| self.extra(id).owner));
        list.dedup();
        self.scratch.matches = owned;
    }

    /// Ends the tweens of other roots that are older than this one, or under way, on its target.
    pub(super) fn replace_others(&mut self, id: Id, root: Id) {
        self.tween_mut(id).flags |= TweenFlags::HAS_REPLACED;
        let Some(place) = self.place_of(id) else { return };
        self.build_target_index();
        self.kill_listed(Reason::Replaced, |engine, others| {
            engine.list_on_place(place, &[Shelf::Absolute], others);
            others.retain(|&other| engine.gives_way(other, id, root));
            if engine.shape(id).spring.is_some() {
                engine.sort_by_rank(others);
                others.iter().for_each(|&other| engine.inherit_velocity(id, other));
            }
        });
    }

    fn gives_way(&self, other: Id, id: Id, root: Id) -> bool {
        let its_root = self.root_of(other);
        let is_older = self[other].serial < self[id].serial && !self[its_root].is(Flags::PAUSED);
        its_root != root && !self[its_root].is(Flags::FINISHED) && (is_older || self[other].phase.is_active())
    }
}
