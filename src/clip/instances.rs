//! What a manager keeps for each instance besides its animations: the clip, and what it was played with.
//!
//! Slots and arguments are kept by name, so that they outlast any number of versions of the clip.

use std::ops::Index;

use super::{Clip, SharedClip};
use crate::host::UserData;
use crate::math::hash::Digest;
use crate::math::value::Block;
use crate::store::{Archive, Fit, Grown, Heap, Id, List, Pool, Record, Slab, Span, Usage};
use crate::target::{BindingId, Bindings, Place, Target};
use crate::tree::{Body, NodeId, Tree};

pub type InstanceId = Id<Instance>;
pub type SavedClips = List<(InstanceId, SharedClip)>;

#[derive(Clone, Copy, Default)]
pub struct BoundSlot {
    pub name: u64,
    /// If it has a binding, that owns the host's data, which the tweens' own bindings borrow.
    pub target: Target,
    /// The target has been killed, so no later version of the clip may touch it.
    pub is_lost: bool,
}

impl Record for BoundSlot {
    fn digest(&self, digest: &mut Digest) {
        let Self { name, target, is_lost } = *self;
        digest.words([name, target.sink().code().into(), target.format().code().into(), is_lost.into()]);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Argument {
    pub name: u64,
    pub value: Block,
    pub count: usize,
}

impl Record for Argument {
    fn digest(&self, digest: &mut Digest) {
        digest.words([self.name, self.count as u64]);
        digest.numbers(self.value);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Instance {
    slots: Span,
    arguments: Span,
    /// They are the TWEEN_FLAG_ bits that all its tweens get.
    pub tween_flags: u32,
    /// A slot of its has no tween, through which a kill by target could find it.
    has_idle_slots: bool,
}

impl Record for Instance {
    fn digest(&self, digest: &mut Digest) {
        let Self { tween_flags, slots: _, arguments: _, has_idle_slots: _ } = *self;
        digest.words([tween_flags.into()]);
    }
}

pub struct Instances {
    instances: Slab<Instance, 16>,
    slots: Pool<BoundSlot>,
    arguments: Pool<Argument>,
    /// It is indexed by instance, since a record is plain data. A snapshot has shares of its own.
    clips: List<Option<SharedClip>>,
    with_idle_slots: usize,
}

impl Instances {
    pub fn new(heap: Heap) -> Self {
        let (slots, arguments) = (Pool::new(heap), Pool::new(heap));
        Self { instances: Slab::new(heap), slots, arguments, clips: List::new(heap), with_idle_slots: 0 }
    }

    pub fn len(&self) -> usize {
        self.instances.len()
    }

    pub fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        let Self { instances, slots, arguments, clips, .. } = self;
        instances.fit(total, fit)?;
        clips.cover(instances.id_bound(), fit)?;
        slots.fit(Usage::default(), fit, |visit| instances.for_each_mut(|instance| visit(&mut instance.slots)))?;
        arguments.fit(Usage::default(), fit, |visit| instances.for_each_mut(|instance| visit(&mut instance.arguments)))
    }

    /// Adds one, for which room has been made, with blank slots and arguments and no clip yet.
    #[inline]
    pub fn insert(&mut self, slots: usize, arguments: usize, tween_flags: u32) -> Grown<InstanceId> {
        self.slots.reserve(Span::EMPTY, slots)?;
        self.arguments.reserve(Span::EMPTY, arguments)?;
        let (slots, arguments) = (self.slots.allocate(slots), self.arguments.allocate(arguments));
        Ok(self.instances.insert(Instance { slots, arguments, tween_flags, has_idle_slots: false }))
    }

    /// Gives an instance its clip, or another version of that.
    #[inline]
    pub fn set_clip(&mut self, id: InstanceId, clip: SharedClip) {
        let is_idle = |(nth, bound): (usize, &BoundSlot)| {
            let is_in_place = nth < clip.slots.len() && clip.slots.id(nth) == bound.name;
            let slot = if is_in_place { Some(nth) } else { clip.slots.find(bound.name) };
            slot.is_none_or(|slot| !clip.slots[slot].is_moved)
        };
        let has_idle_slots = self.slots(id).iter().enumerate().any(is_idle);
        self.with_idle_slots += usize::from(has_idle_slots);
        self.with_idle_slots -= usize::from(std::mem::replace(&mut self.instances[id].has_idle_slots, has_idle_slots));
        self.clips[id.index()] = Some(clip);
    }

    pub fn clip(&self, id: InstanceId) -> &SharedClip {
        self.clips[id.index()].as_ref().expect("an instance has its clip once it has been built")
    }

    #[inline]
    pub fn slots(&self, id: InstanceId) -> &[BoundSlot] {
        &self.slots[self[id].slots]
    }

    #[inline]
    pub fn slots_mut(&mut self, id: InstanceId) -> &mut [BoundSlot] {
        &mut self.slots[self.instances[id].slots]
    }

    /// The place among an instance's slots of one of a clip's, which is the same unless the clip has been reloaded.
    #[inline]
    pub fn find_slot(&self, id: InstanceId, clip: &Clip, slot: usize) -> Option<usize> {
        let (slots, name) = (self.slots(id), clip.slots.id(slot));
        let is_in_place = slots.get(slot).is_some_and(|bound| bound.name == name);
        if is_in_place { Some(slot) } else { slots.iter().position(|bound| bound.name == name) }
    }

    pub fn arguments_mut(&mut self, id: InstanceId) -> &mut [Argument] {
        &mut self.arguments[self.instances[id].arguments]
    }

    pub fn argument(&self, id: InstanceId, name: u64) -> Option<&Argument> {
        self.arguments[self[id].arguments].iter().find(|argument| argument.name == name)
    }

    /// Notes that a place has been killed, in the slots that no tween would tell.
    pub fn lose_place(&mut self, place: Place, bindings: &Bindings) {
        if self.with_idle_slots > 0 {
            for id in self.instances.ids().filter(|&id| self.instances[id].has_idle_slots) {
                for slot in &mut self.slots[self.instances[id].slots] {
                    slot.is_lost |= slot.target.place(bindings).is_some_and(|its| place.overlaps(its));
                }
            }
        }
    }

    /// How much longer a timeline that is an instance lasts than its clip does.
    pub fn stretch(&self, tree: &Tree, timeline: NodeId) -> f64 {
        let clip = tree.instance_of(timeline).map(|id| self.clip(id));
        let clip = clip.filter(|clip| clip.duration() > 0.0 && !clip.root().ends_in_endless_child);
        clip.map_or(1.0, |clip| tree[timeline].duration / clip.duration())
    }

    /// The names and times of an instance's labels. A group inside one has none.
    pub fn labels(&self, tree: &Tree, timeline: NodeId) -> impl Iterator<Item = (&str, f64)> {
        let (labels, stretch) =
            (tree.instance_of(timeline).map(|id| &self.clip(id).labels), self.stretch(tree, timeline));
        labels
            .into_iter()
            .flat_map(move |labels| (0..labels.len()).map(move |nth| (labels.name(nth), labels[nth] * stretch)))
    }

    pub fn signal_name(&self, tree: &Tree, id: NodeId) -> &str {
        let clip = tree.lineage(id).find_map(|id| tree.instance_of(id)).map(|instance| self.clip(instance));
        let (Body::Signal(signal), Some(clip)) = (tree[id].body, clip) else {
            unreachable!("it is an instance's signal")
        };
        clip.signals.name(clip.signals.find(signal.id()).expect("it is its clip's"))
    }

    pub fn remove(&mut self, id: InstanceId, bindings: &mut Bindings, mut retire: impl FnMut(UserData)) {
        self.bindings_of(id).for_each(|binding| retire(bindings.remove(binding)));
        let Instance { slots, arguments, has_idle_slots, .. } = self[id];
        self.slots.free(slots);
        self.arguments.free(arguments);
        self.with_idle_slots -= usize::from(has_idle_slots);
        self.clips[id.index()] = None;
        self.instances.remove(id);
    }

    fn bindings_of(&self, id: InstanceId) -> impl Iterator<Item = BindingId> {
        self.slots(id).iter().filter_map(|slot| slot.target.sink().binding())
    }

    pub fn bindings(&self) -> impl Iterator<Item = BindingId> {
        self.instances.ids().flat_map(|id| self.bindings_of(id))
    }

    pub fn clear(&mut self) {
        self.instances.ids().for_each(|id| self.clips[id.index()] = None);
        self.instances.clear();
        self.slots.clear();
        self.arguments.clear();
        self.with_idle_slots = 0;
    }

    pub fn persist(&mut self, id: InstanceId, bindings: &mut Bindings, archive: &mut Archive) {
        archive.record(&mut self.instances, id);
        self.with_idle_slots += usize::from(archive.is_loading() && self[id].has_idle_slots);
        archive.span(&mut self.slots, &mut self.instances[id].slots);
        archive.span(&mut self.arguments, &mut self.instances[id].arguments);
        self.bindings_of(id).for_each(|binding| bindings.persist(binding, archive));
        if let Some(digest) = archive.digest() {
            digest.words([self.clip(id).fingerprint]);
        }
    }

    /// `saved` has room for [`Instances::len`].
    pub fn save_clips(&self, saved: &mut SavedClips) {
        saved.clear();
        saved.extend(self.instances.ids().map(|id| (id, self.clip(id).clone())));
    }

    pub fn load_clips(&mut self, saved: &SavedClips) {
        saved.iter().for_each(|(id, clip)| self.clips[id.index()] = Some(clip.clone()));
    }

    pub fn validate(&self, tree: &Tree) {
        let records = || self.instances.ids().map(|id| self[id]);
        self.instances.validate();
        self.slots.validate(records().map(|instance| instance.slots));
        self.arguments.validate(records().map(|instance| instance.arguments));
        assert_eq!(records().filter(|instance| instance.has_idle_slots).count(), self.with_idle_slots);
        let instances = tree.ids().filter_map(|timeline| Some((timeline, tree.instance_of(timeline)?)));
        let whole =
            instances.inspect(|&(timeline, id)| assert_eq!(tree.subtree(timeline).count(), self.clip(id).steps.len()));
        assert_eq!([whole.count(), self.clips.iter().flatten().count()], [self.len(); 2]);
    }
}

impl Index<InstanceId> for Instances {
    type Output = Instance;

    #[inline]
    fn index(&self, id: InstanceId) -> &Instance {
        &self.instances[id]
    }
}
