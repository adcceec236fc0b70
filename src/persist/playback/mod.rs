//! Saved playback: how far one root has got and what it has learnt on the way, as bytes for a save game.
//!
//! Unlike a snapshot, it holds nothing of how the core keeps its state. A load gives the animations what they had
//! learnt, and then plays them silently to where they were, so no bytes can lead to a state that playing could not.

mod format;
pub mod load;

use self::format::{CRC, Coder, Entry, Header, SavedBoundary};
use super::ensure_at_rest;
use crate::edit::{ensure_root, queue};
use crate::error::Result;
use crate::math::timing::{Direction, Loop};
use crate::math::value::Format;
use crate::play::playhead::time_of;
use crate::tree::{Flags, NodeId, TweenFlags};
use crate::world::World;

/// Returns the length, and hands over the bytes in pieces if they take no more than `capacity`.
pub fn save(world: &mut World, root: NodeId, capacity: u32, output: &mut dyn FnMut(&[u8])) -> Result<u32> {
    ensure_root(&world.tree, root, "save the playback of")?;
    queue::refuse(&world.tree, root, "save the playback of")?;
    ensure_at_rest(world, "save playback")?;
    world.layout().measure(root)?;
    let header = header(world, root);
    let body = |coder: &mut Coder| {
        { header }.code(coder)?;
        world.tree.subtree(root).try_for_each(|id| entry(world, root, id).code(coder, format_of(world, id)))
    };
    let length = format::length(&body)?;
    if length <= capacity {
        format::write(output, &body)?;
    }
    Ok(length)
}

fn header(world: &mut World, root: NodeId) -> Header {
    let has_moved = world.tree[root].is(Flags::COMPILED);
    let next = has_moved.then(|| world.cues.next_boundary(&mut world.tree, root, Direction::Forward)).flatten();
    let (tree, node) = (&world.tree, &world.tree[root]);
    Header {
        animations: tree.subtree(root).count() as u32,
        structure: structure(world, root),
        has_moved,
        is_paused: node.is(Flags::PAUSED),
        is_reversed: node.is(Flags::REVERSED),
        is_finished: node.is(Flags::FINISHED),
        is_replaced: node.is(Flags::REPLACED),
        speed: tree.extra(root).speed,
        time: if has_moved { time_of(tree, &world.clocks, root) } else { 0.0 },
        duration: if has_moved && has_own_length(world, root) { node.duration } else { 0.0 },
        next: next.map(|boundary| SavedBoundary {
            animation: tree.subtree(root).take_while(|&id| id != boundary.node).count() as u32,
            edge: boundary.edge as u8,
            time: boundary.time,
        }),
    }
}

fn entry(world: &World, root: NodeId, id: NodeId) -> Entry {
    let (node, extra) = (&world.tree[id], world.tree.extra(id));
    let is_cut = extra.repeat.endless && extra.repeat.last != Loop::ENDLESS;
    let entry = Entry {
        is_killed: node.is(Flags::KILLED),
        last_iteration: is_cut.then_some(extra.repeat.last),
        is_replaced: node.is(Flags::KILLED) && !node.is_dead(),
        is_stopping: extra.repeat.is_stopping,
        ..Entry::default()
    };
    let Some(tween) = node.as_tween().filter(|_| !node.is_dead()) else { return entry };
    let is_inside = |tween| world.tree.find(tween).is_some_and(|other| world.tree.root_of(other) == root);
    Entry {
        is_invalidated: tween.is(TweenFlags::STALE),
        has_replaced: tween.is(TweenFlags::HAS_REPLACED),
        reading: tween.is(TweenFlags::READ).then(|| world.motion(id).reading()),
        goal: extra.course.and_then(|course| world.courses.goal(course)),
        launch: extra.course.and_then(|course| world.courses.launch(course)),
        detour: extra.course.and_then(|course| world.courses.detour(course)),
        under_offsets: extra.layer.and_then(|layer| world.layers.under_offsets(layer, is_inside)),
        wound: extra.course.map(|course| world.courses[course].wound()).filter(|&wound| wound != 0),
        ..entry
    }
}

fn format_of(world: &World, id: NodeId) -> Format {
    world.tree[id].as_tween().map_or(Format::default(), |tween| tween.target.format())
}

/// Whether playing may change an animation's duration.
fn has_own_length(world: &World, id: NodeId) -> bool {
    let course = world.tree.extra(id).course.map(|course| &world.courses[course]);
    world.tree[id].parent().is_none() && course.is_some_and(|course| course.spring().is_some() || course.pace.is_some())
}

/// A check of the kinds, types and times in a root that has been measured. Times count in single precision.
fn structure(world: &World, root: NodeId) -> u32 {
    let (tree, mut digest) = (&world.tree, CRC.digest());
    for id in tree.subtree(root) {
        let (node, repeat, format) = (&tree[id], tree.repeat(id), format_of(world, id));
        let counts = [
            node.body.kind().0,
            tree.children(id).len() as u32,
            format.kind() as u32,
            format.count() as u32,
            repeat.style as u32,
            if repeat.endless { u32::MAX } else { repeat.last as u32 },
        ];
        let duration = if has_own_length(world, id) || tree.ends_in_endless_child(id) { 0.0 } else { node.duration };
        let [start, speed] = if id == root { [0.0; 2] } else { [node.start(), tree.extra(id).speed] };
        let times = [duration, repeat.gap, start, speed].map(|time| (time as f32 + 0.0).to_bits());
        counts.into_iter().chain(times).for_each(|number| digest.update(&number.to_le_bytes()));
    }
    digest.finalize()
}
