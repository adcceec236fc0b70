//! Targets that only the host can reach, through a registered accessor or functions of their own.

use std::ffi::c_void;
use std::num::NonZeroU64;
use std::ops::{Index, IndexMut};

use super::Place;
use crate::abi::*;
use crate::error::{Result, at_most, ensure};
use crate::host::{BatchSetter, OwnedUserData, Pair, UserData};
use crate::math::hash::Digest;
use crate::math::value::Format;
use crate::store::{Archive, Column, Fit, Grown, Heap, Id, List, Record, Slab};

pub struct Accessor {
    pub get: TweenGetter,
    pub set: TweenSetter,
    pub set_batch: TweenBatchSetter,
    pub user: OwnedUserData,
}

impl Accessor {
    pub fn batch_setter(&self) -> BatchSetter {
        BatchSetter { function: self.set_batch, user: self.user.borrowed() }
    }
}

pub type BindingId = Id<Binding>;

/// All that it takes to call one tween's getter or setter.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    pub get: TweenGetter,
    pub set: TweenSetter,
    /// Its pointer is what the functions are given. What it releases is the target's own data, if there is any.
    pub user: UserData,
    /// It is what the functions are given.
    pub object: u64,
    /// A batched target is known by this object, since its functions are given its data in that place.
    pub known_as: Option<NonZeroU64>,
    pub property: u32,
    /// It is 0 if the functions are the target's own, and [`Binding::PLAYHEAD`] if they are the library's.
    pub accessor: u16,
    pub format: Format,
    /// The getter has been asked since the tween last started.
    pub just_read: bool,
    /// Its data belongs to a slot of the instance that its tween is in.
    pub borrows_user: bool,
    /// The tween's serial, or the highest number once it has been killed. Values gathered before then are not for it.
    pub valid_from: u64,
}

impl Binding {
    /// No registered accessor has this number.
    pub const PLAYHEAD: u16 = TWEEN_MAX_ACCESSORS as u16 + 1;

    pub fn is_playhead(&self) -> bool {
        self.accessor == Self::PLAYHEAD
    }

    /// Whether it takes over the data that its target comes with.
    pub fn takes_user(&self) -> bool {
        (self.accessor == 0 || self.known_as.is_some()) && !self.borrows_user
    }

    /// The data that ends with it.
    pub fn owned_user(&self) -> UserData {
        if self.borrows_user { UserData::default() } else { self.user }
    }

    pub fn place(&self) -> Place {
        self.known_as.map_or_else(|| self.setter().place(), |object| Place::of_object(object, self.property))
    }

    pub fn setter(&self) -> Setter {
        let &Self { set, user, object, property, accessor, format, .. } = self;
        Setter {
            set,
            user: user.pointer(),
            object,
            property,
            accessor,
            format,
            is_long: format.bytes() > size_of::<Pair>(),
        }
    }
}

/// What handing over a value takes. It is copied for that, since the binding may be freed before the call.
#[derive(Clone, Copy, Default)]
pub struct Setter {
    pub set: TweenSetter,
    pub user: *mut c_void,
    pub object: u64,
    pub property: u32,
    pub accessor: u16,
    pub format: Format,
    /// Its values take more than a [`Pair`].
    pub is_long: bool,
}

impl Setter {
    /// It is not for a batched target.
    pub fn place(&self) -> Place {
        match self.accessor {
            0 => Place::of_functions(self.set, self.user, self.object, self.property),
            accessor => Place::of_accessor(accessor, self.object, self.property),
        }
    }

    /// Its entry in a batch.
    #[inline(always)]
    pub fn write(&self, value: *const c_void) -> TweenWrite {
        let (value_type, count) = (self.format.value_type(), self.format.count() as u8);
        TweenWrite { object: self.object, value, property: self.property, value_type, count, gone: 0, reserved: 0 }
    }
}

impl Record for Binding {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            get,
            just_read,
            set: _,
            user: _,
            object: _,
            known_as: _,
            property: _,
            accessor: _,
            format: _,
            borrows_user: _,
            valid_from: _,
        } = self;
        digest.flags([get.is_some(), *just_read, self.is_playhead()]);
    }
}

pub struct Bindings {
    /// They are numbered from 1, and last as long as the manager.
    accessors: List<Accessor>,
    /// It is the number of the last that takes batches, or 0.
    last_taking_batches: usize,
    bindings: Slab<Binding, 16>,
    /// Each binding's is here too, so that writing the rows reads less than half as much.
    setters: Column<Setter, 16>,
    blocks: usize,
    playheads: usize,
}

impl Bindings {
    pub fn new(heap: Heap) -> Self {
        Self {
            accessors: List::new(heap),
            last_taking_batches: 0,
            bindings: Slab::new(heap),
            setters: Column::new(heap),
            blocks: 0,
            playheads: 0,
        }
    }

    /// The blocks that one value of each binding takes in all.
    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// It counts the bindings of roots' playheads.
    pub fn playheads(&self) -> usize {
        self.playheads
    }

    pub fn takes_batches(&self, binding: &Binding) -> bool {
        let accessor = self.accessors.get(usize::from(binding.accessor).wrapping_sub(1));
        accessor.is_some_and(|accessor| accessor.set_batch.is_some())
    }

    pub fn fit(&mut self, bindings: usize, fit: Fit) -> Grown {
        self.bindings.fit(bindings, fit)?;
        self.setters.fit(self.bindings.id_bound(), fit)
    }

    pub fn accessor_count(&self) -> usize {
        self.accessors.len()
    }

    pub fn last_taking_batches(&self) -> usize {
        self.last_taking_batches
    }

    pub fn reserve_accessor(&mut self) -> Result {
        at_most!(TWEEN_MAX_ACCESSORS, self.accessors.len() + 1, "accessors");
        Ok(self.accessors.reserve(1)?)
    }

    pub fn add_accessor(&mut self, accessor: Accessor) -> u32 {
        if accessor.set_batch.is_some() {
            self.last_taking_batches = self.accessors.len() + 1;
        }
        self.accessors.push(accessor);
        self.accessors.len() as u32
    }

    pub fn accessor_number(&self, number: u32) -> Result<u16> {
        let known = (1..=self.accessors.len()).contains(&(number as usize));
        ensure!(known, TWEEN_ERROR_NO_ACCESSOR, "accessor {number} is not registered with this manager");
        Ok(number as u16)
    }

    pub fn accessor(&self, number: u16) -> &Accessor {
        &self.accessors[usize::from(number) - 1]
    }

    pub fn insert(&mut self, binding: Binding) -> BindingId {
        let id = self.bindings.insert(binding);
        self.note(id);
        id
    }

    #[inline(always)]
    pub fn setter(&self, id: BindingId) -> &Setter {
        &self.setters[id.index()]
    }

    /// The place of a write that an accessor has been sent, whose binding may have been freed since.
    pub fn place_written(&self, accessor: u16, write: &TweenWrite, id: BindingId) -> Place {
        let binding =
            self.bindings.get(id).filter(|binding| (binding.accessor, binding.object) == (accessor, write.object));
        binding.map_or_else(|| Place::of_accessor(accessor, write.object, write.property), Binding::place)
    }

    /// Brings what is derived from the bindings up to date with a new one.
    fn note(&mut self, id: BindingId) {
        let binding = self[id];
        self.setters[id.index()] = binding.setter();
        self.blocks += binding.format.width();
        self.playheads += usize::from(binding.is_playhead());
    }

    pub fn remove(&mut self, id: BindingId) -> UserData {
        self.bindings.remove(id);
        self.blocks -= self[id].format.width();
        self.playheads -= usize::from(self[id].is_playhead());
        self[id].owned_user()
    }

    /// Whether a value that was gathered when the youngest animation had this serial is still wanted.
    pub fn is_wanted(&self, id: BindingId, youngest: u64) -> bool {
        self.bindings.get(id).is_some_and(|binding| binding.valid_from <= youngest)
    }

    pub fn clear(&mut self) {
        self.bindings.clear();
        (self.blocks, self.playheads) = (0, 0);
    }

    pub fn persist(&mut self, id: BindingId, archive: &mut Archive) {
        archive.record(&mut self.bindings, id);
        if archive.is_loading() {
            self.note(id);
        }
    }

    /// `ids` are those of all tweens.
    pub fn validate(&self, ids: impl Iterator<Item = BindingId>) {
        self.bindings.validate();
        assert_eq!(
            ids.map(|id| self.bindings.get(id).expect("it is bound").format.width()).sum::<usize>(),
            self.blocks
        );
    }
}

impl Index<BindingId> for Bindings {
    type Output = Binding;

    fn index(&self, id: BindingId) -> &Binding {
        &self.bindings[id]
    }
}

impl IndexMut<BindingId> for Bindings {
    fn index_mut(&mut self, id: BindingId) -> &mut Binding {
        &mut self.bindings[id]
    }
}
