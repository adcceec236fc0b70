//! Listing the animations that pass a filter.

use crate::error::Result;
use crate::math::timing::Phase;
use crate::play::finish::try_to_index_targets;
use crate::play::{rank_of, with_list};
use crate::store::sort_by;
use crate::target::Place;
use crate::target::lookup::EVERY_CLASS;
use crate::tree::{Flags, NodeId, Tree};
use crate::world::World;

/// An owner or a tag of 0 stands for any.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub place: Option<Place>,
    pub owner: u64,
    pub tag: u64,
    pub name: Option<&'a str>,
}

impl Filter<'_> {
    /// An index narrows the search where there is one.
    fn for_each_match(self, world: &World, visit: &mut dyn FnMut(NodeId)) {
        let tree = &world.tree;
        let mut test = |id: NodeId| {
            let (extra, is_any_or) = (tree.extra(id), |wanted, its| wanted == 0 || wanted == its);
            if is_any_or(self.owner, extra.owner)
                && is_any_or(self.tag, extra.tag)
                && self.name.is_none_or(|name| name == tree.name(id))
                && !tree[id].is(Flags::KILLED)
            {
                visit(id);
            }
            false
        };
        match self.place {
            Some(place) => world.targets.any(tree, &world.bindings, place, EVERY_CLASS, &mut test),
            None if self.owner != 0 => world.owners.owned_by(self.owner).any(test),
            None => tree.ids().any(test),
        };
    }
}

/// Lends `take` the matches: on a place in the order in which they write, and otherwise oldest first.
pub fn find<T>(world: &mut World, filter: Filter, take: impl FnOnce(&World, &[NodeId]) -> Result<T>) -> Result<T> {
    if filter.place.is_some() {
        try_to_index_targets(world);
    }
    let mut count = 0;
    filter.for_each_match(world, &mut |_| count += 1);
    with_list(world, count, |world, found| {
        filter.for_each_match(world, &mut |id| found.push(id));
        match filter.place {
            Some(_) => sort_by_writing(&world.tree, found),
            None => world.tree.sort_by_age(found),
        }
        take(world, found)
    })
}

fn sort_by_writing(tree: &Tree, tweens: &mut [NodeId]) {
    let order = |id: NodeId| {
        let (node, rank) = (&tree[id], tree[id].phase.is_active().then(|| rank_of(tree, id)));
        let group = match node.phase {
            Phase::After => 0,
            Phase::Before => 3,
            _ => 1 + u8::from(tree.extra(id).is_additive),
        };
        (group, rank, node.serial())
    };
    sort_by(tweens, &|&a, &b| order(a).partial_cmp(&order(b)).expect("a position is finite"));
}
