//! Owners: whom to ask about, and what ends with them.

use super::finish::{Reason, kill_listed};
use crate::store::{List, sort_by};
use crate::target::lookup::OwnerIndex;
use crate::tree::{Flags, NodeId};
use crate::world::World;

/// Each owner is listed once.
pub fn kill_owners(world: &mut World, owners: &[u64]) {
    kill_listed(world, Reason::OwnerGone, |world, list| {
        list.extend(owners.iter().flat_map(|&owner| world.owners.owned_by(owner)))
    });
}

/// Lists each owner once: those of one animation and what is inside it, or else all. The list has room for all twice.
pub fn list_owners(world: &World, within: Option<NodeId>, list: &mut List<u64>) {
    let (tree, index) = (&world.tree, &world.owners);
    let Some(top) = within else { return list.extend(index.owners()) };
    if tree[top].as_timeline().is_some() && tree[top].is(Flags::COMPILED) {
        let summary = tree.summary(top);
        if !summary.has_owned {
            return list.extend(Some(tree.extra(top).owner).filter(|&owner| owner != 0));
        }
        // A long timeline's few owners are found sooner from their side, so that is tried for as many steps.
        let mut steps_left = summary.size;
        for owner in index.owners() {
            let mut owned = index.owned_by(owner).take(steps_left as usize).inspect(|_| steps_left -= 1);
            list.extend(owned.any(|id| tree.root_of(id) == top).then_some(owner));
            drop(owned);
            if steps_left == 0 {
                break;
            }
        }
        if steps_left > 0 {
            return;
        }
        list.clear();
    }
    for owner in OwnerIndex::owners_within(tree, top) {
        if list.is_full() {
            keep_each_once(list);
        }
        list.push(owner);
    }
    keep_each_once(list);
}

fn keep_each_once(list: &mut List<u64>) {
    sort_by(list, &u64::cmp);
    let mut last = None;
    list.retain(|&owner| last.replace(owner) != Some(owner));
}
