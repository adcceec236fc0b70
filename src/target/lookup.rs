//! Animations by target and by owner. A replaced child that may be revived is among them, so that kills still reach it.

use super::{Bindings, Place, PlaceIndex};
use crate::store::{Fit, Groups, Grown, Heap};
use crate::tree::{Flags, NodeId, Tree};

/// A target's tweens are filed apart, so that a search for one class does not wade through the others.
pub const NOT_COMPILED: u8 = 0;
pub const ABSOLUTE: u8 = 1;
pub const ADDITIVE: u8 = 2;
pub const EVERY_CLASS: &[u8] = &[ADDITIVE, ABSOLUTE, NOT_COMPILED];

/// It is built when it is first asked, so hosts that never ask never pay.
pub struct TargetIndex {
    index: PlaceIndex,
    is_built: bool,
}

/// An animation's target, if it is a tween that has one.
pub fn place_of(tree: &Tree, bindings: &Bindings, id: NodeId) -> Option<Place> {
    tree[id].as_tween()?.target.place(bindings)
}

fn entry(tree: &Tree, bindings: &Bindings, id: NodeId) -> Option<(Place, u8, NodeId)> {
    let place = place_of(tree, bindings, id).filter(|_| !tree[id].is_dead())?;
    let class = match tree[id].is(Flags::COMPILED) {
        false => NOT_COMPILED,
        true if tree.extra(id).is_additive => ADDITIVE,
        true => ABSOLUTE,
    };
    Some((place, class, id))
}

impl TargetIndex {
    pub fn new(heap: Heap) -> Self {
        Self { index: PlaceIndex::new(heap), is_built: false }
    }

    pub fn is_built(&self) -> bool {
        self.is_built
    }

    pub fn fit(&mut self, tweens: usize, id_bound: usize, fit: Fit) -> Grown {
        self.index.fit(tweens, id_bound, fit)
    }

    /// Room must have been made for it.
    pub fn build(&mut self, tree: &Tree, bindings: &Bindings) {
        if !std::mem::replace(&mut self.is_built, true) {
            tree.ids().for_each(|id| self.insert(tree, bindings, id));
        }
    }

    pub fn clear(&mut self) {
        self.index.clear();
        self.is_built = false;
    }

    #[inline]
    pub fn insert(&mut self, tree: &Tree, bindings: &Bindings, id: NodeId) {
        if self.is_built {
            self.change(tree, bindings, id, PlaceIndex::insert);
        }
    }

    /// It must come before the change that would file the animation differently.
    #[inline]
    pub fn remove(&mut self, tree: &Tree, bindings: &Bindings, id: NodeId) {
        if self.is_built {
            self.change(tree, bindings, id, PlaceIndex::remove);
        }
    }

    #[inline(never)]
    fn change(&mut self, tree: &Tree, bindings: &Bindings, id: NodeId, change: fn(&mut PlaceIndex, Place, u8, NodeId)) {
        if let Some((place, class, id)) = entry(tree, bindings, id) {
            change(&mut self.index, place, class, id);
        }
    }

    /// Tries, in no order, the live tweens of these classes on a place, until one passes the test.
    /// Unless it has been built, it looks at every animation.
    pub fn any(
        &self,
        tree: &Tree,
        bindings: &Bindings,
        place: Place,
        classes: &[u8],
        test: &mut dyn FnMut(NodeId) -> bool,
    ) -> bool {
        let mut passes = |id| {
            entry(tree, bindings, id).is_some_and(|(its, class, _)| place.overlaps(its) && classes.contains(&class))
                && test(id)
        };
        if self.is_built { self.index.any_near(place, classes, passes) } else { tree.ids().any(&mut passes) }
    }

    pub fn validate(&self, tree: &Tree, bindings: &Bindings) {
        self.index.validate(tree.ids().filter_map(|id| entry(tree, bindings, id)).filter(|_| self.is_built));
    }
}

pub struct OwnerIndex {
    index: Groups,
}

fn owner_of(tree: &Tree, id: NodeId) -> Option<u64> {
    Some(tree.extra(id).owner).filter(|&owner| owner != 0 && !tree[id].is_dead())
}

impl OwnerIndex {
    pub fn new(heap: Heap) -> Self {
        Self { index: Groups::new(heap) }
    }

    /// It counts distinct owners.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn fit(&mut self, owners: usize, id_bound: usize, fit: Fit) -> Grown {
        self.index.fit(owners, id_bound, fit)
    }

    #[inline]
    pub fn insert(&mut self, tree: &Tree, id: NodeId) {
        owner_of(tree, id).into_iter().for_each(|owner| self.index.insert(owner, id.index()));
    }

    #[inline]
    pub fn remove(&mut self, tree: &Tree, id: NodeId) {
        owner_of(tree, id).into_iter().for_each(|owner| self.index.remove(owner, id.index()));
    }

    pub fn clear(&mut self) {
        self.index.clear();
    }

    pub fn owners(&self) -> impl Iterator<Item = u64> {
        self.index.keys()
    }

    /// The owners in a subtree, some more than once.
    pub fn owners_within(tree: &Tree, top: NodeId) -> impl Iterator<Item = u64> {
        tree.subtree(top).filter_map(|id| owner_of(tree, id))
    }

    pub fn owned_by(&self, owner: u64) -> impl Iterator<Item = NodeId> {
        self.index.members(owner).map(NodeId::at)
    }

    pub fn validate(&self, tree: &Tree) {
        self.index.validate(tree.ids().filter_map(|id| Some((owner_of(tree, id)?, id.index()))));
    }
}
