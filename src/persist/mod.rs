//! One walk of a manager's state, which saves, loads or hashes it.

mod captures;
mod playback;
mod snapshots;

pub use captures::Captures;
pub use playback::{load::Playback, save as save_playback};
pub use snapshots::{Snapshots, destroy_snapshot, load, save};

use crate::error::{Result, ensure};
use crate::eval::LayerId;
use crate::handle::Key;
use crate::host::ListenerId;
use crate::math::hash::Digest;
use crate::motion::CourseId;
use crate::play::{rank_of, sort_by_rank, with_list};
use crate::schedule::ClockId;
use crate::store::Archive;
use crate::target::{BindingId, Sink};
use crate::tree::{Extra, Flags, NodeId, Tree};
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
        ids.extend(tree.nodes().map(|(id, _)| id));
        ids.extend(
            tree.nodes().filter(|(_, node)| node.as_tween().is_some() && node.phase.is_active()).map(|(id, _)| id),
        );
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
    if archive.digest().is_some() {
        ages.0.iter().for_each(|&id| walk_animation(world, id, archive, ages));
    } else {
        walk_runs(world, archive);
    }
    world.progress.persist(archive);
    let tree = &world.tree;
    world.rows.persist(archive, &|id| rank_of(tree, id));
    world.layers.persist_stacks(archive, |tween| ages.ordinal_of_key(tree, tween));
    world.watchers.persist(archive, |entry| tree.find(entry.item).is_some());
    if let Some(digest) = archive.digest() {
        digest.words(world.watchers.all().map(|entry| ages.ordinal_of_key(tree, entry.item)));
    }
}

/// A snapshot needs no order, so it copies the records that every animation has in the runs in which they are stored.
fn walk_runs(world: &mut World, archive: &mut Archive) {
    let mut from = 0;
    while let Some((start, end)) = archive.unhashed(&mut world.tree.run_from(from).map(|run| (run.start, run.end))) {
        world.tree.persist_nodes(start..end, archive);
        world.clocks.persist_run(start..end, archive);
        (start..end).for_each(|index| walk_animation(world, NodeId::at(index), archive, Ages::default()));
        from = end;
    }
}

#[inline(always)]
fn walk_animation(world: &mut World, id: NodeId, archive: &mut Archive, ages: Ages) {
    let node = &world.tree[id];
    let (is_timeline, parent, listeners) = (node.as_timeline().is_some(), node.parent(), node.listeners);
    let sink = node.as_tween().map_or(Sink::Value, |tween| tween.target.sink());
    let &Extra { clock, course, layer, owner, .. } = world.tree.persist(id, archive);
    let parts = Parts { is_timeline, binding: sink.binding(), course, layer, listeners };
    if parts != Parts::default() {
        walk_parts(world, id, parts, archive);
    }
    let tree = &mut world.tree;
    if parent.is_none() && clock != ClockId::SIMULATION {
        let slot = world.clocks.persist_root(clock, id, tree[id].clock_slot(), archive);
        tree[id].set_clock_slot(slot);
    }
    if owner != 0 && archive.is_loading() {
        world.owners.insert(tree, id);
    }
    if let Some(digest) = archive.digest() {
        digest_references(world, id, digest, ages);
    }
}

/// What an animation has in components other than the tree.
#[derive(Default, PartialEq)]
struct Parts {
    is_timeline: bool,
    binding: Option<BindingId>,
    course: Option<CourseId>,
    layer: Option<LayerId>,
    listeners: Option<ListenerId>,
}

#[inline(never)]
fn walk_parts(world: &mut World, id: NodeId, parts: Parts, archive: &mut Archive) {
    let (Parts { is_timeline, binding, course, layer, listeners }, tree) = (parts, &mut world.tree);
    if is_timeline {
        world.cues.persist(&mut tree[id], archive);
        tree.draft_of(id).into_iter().for_each(|draft| world.drafts.persist(draft, archive));
        tree.instance_of(id).into_iter().for_each(|its| world.instances.persist(its, &mut world.bindings, archive));
    }
    binding.into_iter().for_each(|binding| world.bindings.persist(binding, archive));
    course.into_iter().for_each(|course| world.courses.persist(course, archive));
    layer.into_iter().for_each(|layer| world.layers.persist_layer(layer, archive));
    listeners.into_iter().for_each(|ring| world.listeners.persist(ring, archive));
}

/// What the records hold as ids is hashed as ordinals.
fn digest_references(World { tree, clocks, tracks, courses, .. }: &World, id: NodeId, digest: &mut Digest, ages: Ages) {
    let (node, extra) = (&tree[id], tree.extra(id));
    match node.parent() {
        Some(parent) => {
            digest.words([ages.ordinal(tree, parent), tree.link(id).step.into(), tree.child_number(id) as u64])
        }
        None => digest.words([clocks.ordinal(extra.clock)]),
    }
    let Some(tween) = node.as_tween() else { return };
    if let Sink::ClockScale(clock) = tween.target.sink() {
        digest.words([clocks.ordinal(clock)]);
    }
    tracks.get(id).into_iter().for_each(|track| track.digest(digest));
    let has_given_duration = extra.course.is_none_or(|course| !courses[course].times_itself());
    if has_given_duration && !node.is(Flags::COMPILED) {
        digest.numbers([node.duration]);
    }
}

fn clear(world: &mut World) {
    world.clocks.clear(world.tree.runs());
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
