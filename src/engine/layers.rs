//! Additive tweens, as layers over their targets.
//!
//! Before playheads move, the layers are lifted off, newest first, so that other tweens read and write the base.
//! Afterwards they are applied again. A layer remembers the value under it, so lifting restores the very bits.
//! When its root completes it is baked: its last offset stays on the target, and is APPLIED without being LAYERED.

use super::lookup::Shelf;
use super::{Engine, Job};
use crate::animation::{Body, Flags, Id, TweenFlags};
use crate::handle::Key;
use crate::store::sort_by;
use crate::target::Place;
use crate::value::Value;

const ON_TARGET: TweenFlags = TweenFlags::LAYERED.union(TweenFlags::APPLIED);

/// An entry counts only while its tween is LAYERED with this order.
#[derive(Clone, Copy)]
pub struct Layer {
    tween: Key,
    order: u64,
}

impl Engine {
    fn layered(&self, layer: &Layer) -> Option<Id> {
        self.find(layer.tween)
            .filter(|&id| self.tween(id).is(TweenFlags::LAYERED) && self.shape(id).layer_order == layer.order)
    }

    /// Oldest first.
    pub(super) fn layers(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.state.layers.iter().filter_map(|layer| self.layered(layer))
    }

    #[inline]
    pub fn has_layers(&self) -> bool {
        !self.state.layers.is_empty()
    }

    fn prune_layers(&mut self) {
        let mut layers = std::mem::take(&mut self.state.layers);
        layers.retain(|layer| self.layered(layer).is_some());
        self.state.layers = layers;
    }

    pub fn list_layers(&mut self, list: &mut Vec<Key>) {
        self.prune_layers();
        list.extend(self.state.layers.iter().map(|layer| layer.tween));
    }

    /// Lists the applied layers that have to be lifted before an animation's targets are touched.
    pub fn list_layers_around(&mut self, id: Id, list: &mut Vec<Key>) {
        self.build_target_index();
        let (mut seeds, mut found) = (std::mem::take(&mut self.scratch.ids), std::mem::take(&mut self.scratch.matches));
        self.list_seeds(id, &mut seeds);
        let mut searched = None;
        for seed in seeds.drain(..) {
            if let Some(place) = self.place_of(seed).filter(|&place| searched != Some(place)) {
                self.list_overlapping_layers(place, &mut found, list);
                searched = Some(place);
            }
        }
        list.iter().for_each(|key| self.tween_mut(Id::at(key.index())).flags |= TweenFlags::LAYERED);
        (self.scratch.ids, self.scratch.matches) = (seeds, found);
    }

    /// Lists an animation's tweens, or else the layers on their targets if there are fewer layers to look at.
    fn list_seeds(&mut self, id: Id, seeds: &mut Vec<Id>) {
        if matches!(self[id].body, Body::Timeline(_)) && self.state.layers.len() < self.timeline(id).size as usize {
            let touches = |place| self.any_on_place(place, Shelf::ALL, &mut |other| self.root_of(other) == id);
            seeds.extend(self.layers().filter(|&layer| self.place_of(layer).is_some_and(touches)));
        } else {
            self.visit(id, &mut |engine, id| seeds.extend((!engine[id].is(Flags::SILENT)).then_some(id)));
        }
    }

    /// Lists those on a place, and those that overlap them in turn. Clearing LAYERED marks one as listed.
    fn list_overlapping_layers(&mut self, mut place: Place, found: &mut Vec<Id>, list: &mut Vec<Key>) {
        loop {
            let searched = place;
            self.list_on_place(searched, &[Shelf::Additive], found);
            for layer in found.drain(..) {
                if let Some(other) = self.place_of(layer).filter(|_| self.tween(layer).flags.contains(ON_TARGET)) {
                    self.tween_mut(layer).flags -= TweenFlags::LAYERED;
                    list.push(self.key(layer));
                    (place.first, place.last) = (place.first.min(other.first), place.last.max(other.last));
                }
            }
            if place == searched {
                return;
            }
        }
    }

    /// For a subtree whose offsets are going to be left where they are: the layers under them must not take the
    /// difference for an assignment by the host.
    pub(super) fn abandon_layers(&mut self, id: Id) {
        self.build_target_index();
        let mut others = std::mem::take(&mut self.scratch.ids);
        self.visit(id, &mut |engine, id| {
            let is_on_target = engine[id].as_tween().is_some_and(|tween| tween.flags.contains(ON_TARGET));
            if let Some(place) = engine.place_of(id).filter(|_| is_on_target && !engine.shape(id).is_buried) {
                engine.list_on_place(place, &[Shelf::Additive], &mut others);
                others.retain(|&other| engine.tween(other).flags.contains(ON_TARGET));
                others.drain(..).for_each(|other| engine.shape_mut(other).is_buried = true);
            }
        });
        self.scratch.ids = others;
    }

    /// Oldest first.
    pub fn sort_layers(&self, list: &mut [Key]) {
        let order = |key| self.find(key).map(|id| self.shape(id).layer_order);
        sort_by(list, &|&a, &b| order(a).cmp(&order(b)));
    }

    /// Whether an animation's root has additive tweens.
    pub fn may_have_layers(&self, id: Id) -> bool {
        self[self.root_of(id)].is(Flags::LAYERS)
    }

    pub(super) fn add_layer(&mut self, id: Id) {
        let flags = self.tween(id).flags;
        if flags.contains(TweenFlags::LAYERED) || !flags.contains(TweenFlags::READY) || self[id].is(Flags::SILENT) {
            return;
        }
        if self.state.layers.len() > 2 * self.state.tally.tweens as usize {
            self.prune_layers();
        }
        self.state.tally.layer_order += 1;
        let layer = Layer { tween: self.key(id), order: self.state.tally.layer_order };
        self.tween_mut(id).flags |= TweenFlags::LAYERED;
        self.shape_mut(id).layer_order = layer.order;
        self.state.layers.push(layer);
        if !self.layers_lifted {
            self.desk.unapplied.push(layer.tween);
        }
    }

    #[inline]
    pub fn drop_layer(&mut self, id: Id) {
        self.tween_mut(id).flags -= TweenFlags::LAYERED;
    }

    /// For a tween that has completed.
    #[inline(always)]
    pub(super) fn drop_layer_if_spent(&mut self, id: Id) {
        if self.tween(id).is(TweenFlags::LAYERED) && self.leaves_no_offset(id) {
            self.drop_layer(id);
        }
    }

    fn leaves_no_offset(&self, id: Id) -> bool {
        let tween = self.tween(id);
        let is_zero = || {
            self.value_at(id, self.moment(id)).numbers(tween.format) == Value::zero(tween.format).numbers(tween.format)
        };
        self.shape(id).wobble.is_some() || (!tween.is(TweenFlags::HOSTED) && is_zero())
    }

    pub(super) fn bake(&mut self, root: Id) {
        self.visit(root, &mut |engine, id| {
            if engine[id].is_tween_with(TweenFlags::LAYERED) {
                engine.desk.jobs.push_back(Job::Bake(engine.key(id)));
            }
        });
    }

    /// Makes layers again of the offsets that a root has left on its targets.
    pub(super) fn unbake(&mut self, root: Id) {
        if self[root].is(Flags::LAYERS) {
            self.visit(root, &mut |engine, id| {
                if engine[id].as_tween().is_some_and(|tween| tween.flags & ON_TARGET == TweenFlags::APPLIED) {
                    engine.desk.jobs.push_back(Job::Unbake(engine.key(id)));
                    engine.add_layer(id);
                }
            });
        }
    }

    /// The tween with this key, if it is a layer that is off its target.
    pub fn find_unapplied(&self, key: Key) -> Option<Id> {
        self.find_sounding(key).filter(|&id| self.tween(id).flags & ON_TARGET == TweenFlags::LAYERED)
    }

    /// Notes that a layer has turned its target's value `under` into `over`.
    pub fn note_applied(&mut self, id: Id, under: &Value, over: &Value) {
        let (format, old) = (self.tween(id).format, self.shape(id).layer);
        let span = self.state.quads.resize(old, 2 * format.quads());
        for (slot, value) in self.state.quads[span].chunks_mut(format.quads()).zip([under, over]) {
            slot.copy_from_slice(value.quads(format));
        }
        let shape = self.shape_mut(id);
        (shape.layer, shape.is_buried) = (span, false);
        self.tween_mut(id).flags |= TweenFlags::APPLIED;
    }

    /// Whether what has changed an applied layer's target since is an addition, as opposed to an assignment.
    pub fn has_been_added_to(&self, id: Id) -> bool {
        self.tween(id).is(TweenFlags::HOST_ADDS) || self.shape(id).is_buried
    }

    /// Notes that an applied layer is being lifted, and returns the values under and over it.
    pub fn take_applied(&mut self, id: Id) -> Option<[Value; 2]> {
        let span = self.tween(id).is(TweenFlags::APPLIED).then(|| self.shape(id).layer)?;
        self.tween_mut(id).flags -= TweenFlags::APPLIED;
        let (under, over) = self.state.quads[span].split_at(span.len() / 2);
        Some([under, over].map(Value::from_quads))
    }
}
