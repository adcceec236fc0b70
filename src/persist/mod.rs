//! One walk of a manager's state, which measures, saves, loads or hashes it.

mod captures;
mod playback;
mod snapshots;

pub use captures::Captures;
pub use playback::{load::Playback, save as save_playback};
pub use snapshots::{Snapshots, destroy_snapshot, load, save};

use crate::error::{Result, ensure};
use crate::handle::Key;
use crate::math::hash::Digest;
use crate::play::{rank_of, sort_by_rank, with_list};
use crate::store::Archive;
use crate::target::Sink;
use crate::tree::{Flags, NodeId, Tree};
use crate::world::World;

/// Between calls the state is whole; during one, part of it is on the call stack.
pub fn ensure_at_rest(world: &World, what: &str) -> Result {
    let is_at_rest = !world.progress.is_updating && world.host.running() == 0;
    ensure!(is_at_rest, TWEEN_BUSY, "cannot {what} during an update or a callback");
    Ok(())
}

/// The animations, oldest first. Unlike ids and serials, places in this order do not depend on what has come and gone.
#[derive(Clone, Copy, Default)]
struct Ages<'a>(&'a [NodeId]);

impl Ages<'_> {
    fn ordinal(self, tree: &Tree, id: NodeId) -> u64 {
        // Animations that were made in a row and are all alive need no search.
        let guess = self.0.first().map_or(0, |&oldest| tree[id].serial() - tree[oldest].serial());
        if self.0.get(guess as usize) == Some(&id) {
            return guess;
        }
        self.0.partition_point(|&other| tree[other].serial() < tree[id].serial()) as u64
    }

    fn ordinal_of_key(self, tree: &Tree, key: Key) -> u64 {
        tree.find(key).map_or(u64::MAX, |id| self.ordinal(tree, id))
    }
}

pub fn checksum(world: &mut World) -> Result<u64> {
    ensure_at_rest(world, "take a checksum")?;
    with_list(world, 2 * world.tree.len(), |world, ids| {
        let (mut digest, tree) = (Digest::default(), &world.tree);
        ids.extend(tree.ids());
        ids.extend(tree.ids().filter(|&id| tree[id].as_tween().is_some() && tree[id].phase.is_active()));
        let (by_age, by_rank) = ids.split_at_mut(tree.len());
        tree.sort_by_age(by_age);
        // Of the stamps, only their order matters.
        sort_by_rank(tree, by_rank);
        digest.words(by_rank.iter().map(|&id| Ages(by_age).ordinal(tree, id)));
        walk(world, &mut Archive::hashing(&mut digest), Ages(by_age));
        Ok(digest.finish())
    })
}

/// Only a checksum needs `ages`. A load needs the components to have been cleared.
fn walk(world: &mut World, archive: &mut Archive, ages: Ages) {
    archive.value(&mut world.settings);
    world.clocks.persist(archive);
    world.tree.persist_counts(archive);
    let mut previous = None;
    for nth in 0..archive.unhashed(&mut world.tree.len()) {
        let mut next = ages.0.get(nth).copied().or_else(|| world.tree.after(previous));
        previous = archive.unhashed(&mut next);
        walk_animation(world, previous.expect("the animations were counted"), archive, ages);
    }
    let tree = &world.tree;
    world.rows.persist(archive, |id| rank_of(tree, id));
    world.layers.persist_stacks(archive, |tween| ages.ordinal_of_key(tree, tween));
    world.watchers.persist(archive, |entry| tree.find(entry.item).is_some());
    if let Some(digest) = archive.digest() {
        digest.words(world.watchers.all().map(|entry| ages.ordinal_of_key(tree, entry.item)));
    }
}

fn walk_animation(world: &mut World, id: NodeId, archive: &mut Archive, ages: Ages) {
    let tree = &mut world.tree;
    tree.persist(id, archive);
    let (clock, course, layer) = (tree.extra(id).clock, tree.extra(id).course, tree.extra(id).layer);
    if tree[id].as_timeline().is_some() {
        world.cues.persist(&mut tree[id], archive);
        tree.draft_of(id).into_iter().for_each(|draft| world.drafts.persist(draft, archive));
        tree.instance_of(id).into_iter().for_each(|its| world.instances.persist(its, &mut world.bindings, archive));
    }
    let sink = tree[id].as_tween().map_or(Sink::Value, |tween| tween.target.sink());
    sink.binding().into_iter().for_each(|binding| world.bindings.persist(binding, archive));
    course.into_iter().for_each(|course| world.courses.persist(course, archive));
    layer.into_iter().for_each(|layer| world.layers.persist_layer(layer, archive));
    tree[id].listeners.into_iter().for_each(|ring| world.listeners.persist(ring, archive));
    if tree[id].parent().is_none() && archive.digest().is_none() {
        let slot = world.clocks.persist_root(clock, id, tree[id].clock_slot(), archive);
        let is_pending = archive.unhashed(&mut world.progress.is_pending(id));
        if archive.is_loading() {
            tree[id].set_clock_slot(slot);
            world.progress.set_pending(id, is_pending);
        }
    }

    // What the records hold as ids is hashed as ordinals.
    let Some(digest) = archive.digest() else { return };
    match tree[id].parent() {
        Some(parent) => {
            digest.words([ages.ordinal(tree, parent), tree.link(id).step.into(), tree.child_number(id) as u64])
        }
        None => digest.words([world.clocks.ordinal(clock)]),
    }
    if let Sink::ClockScale(clock) = sink {
        digest.words([world.clocks.ordinal(clock)]);
    }
    world.tracks.get(id).into_iter().for_each(|track| track.digest(digest));
    let has_given_duration =
        tree[id].as_tween().is_some() && course.is_none_or(|course| !world.courses[course].times_itself());
    if has_given_duration && !tree[id].is(Flags::COMPILED) {
        digest.numbers([tree[id].duration]);
    }
}

fn clear(world: &mut World) {
    for root in world.tree.roots() {
        world.clocks.leave(world.tree.extra(root).clock, world.tree[root].clock_slot());
    }
    world.clocks.clear();
    world.progress.clear_pending();
    world.tracks.clear(&world.tree);
    world.tree.clear();
    world.cues.clear();
    world.drafts.clear();
    world.instances.clear();
    world.courses.clear();
    world.bindings.clear();
    world.listeners.clear();
    world.layers.clear();
    world.rows.clear();
    world.targets.clear();
    world.owners.clear();
}
