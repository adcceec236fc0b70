//! Writing tweens: as rows while their root is tied to a clock, and otherwise one at a time.

use super::playhead::moment_at;
use super::reduced::{self, Still};
use super::{events, rank_of, sharing, sort_by_rank};
use crate::eval::{Mix, Outputs, Payload, Row, write_directly};
use crate::host::{Job, Sample};
use crate::math::timing::{Moment, Style, tie};
use crate::math::value::{Numbers, Type, Value, quaternion};
use crate::motion::{self, Sampled};
use crate::store::List;
use crate::target::Sink;
use crate::tree::{Flags, NodeId, TweenFlags, UNENDING};
use crate::world::World;

/// Writes the value at an iteration's start or end.
#[inline]
pub(super) fn write_edge(world: &mut World, id: NodeId, iteration: u64, at_end: bool) {
    let extra = world.tree.extra(id);
    let end = usize::from(at_end != (iteration % 2 == 1 && extra.repeat.is_yoyo()));
    if !write_plain(world, id, end) {
        // A running tween of no length is at its end, and has no row to tell its layer so if the playhead stops there.
        let node = &world.tree[id];
        let at_end = at_end || (node.duration == 0.0 && node.is_running_tween() && world.tree.extra(id).is_additive);
        write(world, id, Sample::At(Moment { iteration, share: f64::from(u8::from(at_end)) }));
    }
}

/// Stores one end of a plain tween in memory, if that is all that writing it takes. Returns whether it was.
#[inline]
pub(super) fn write_plain(world: &mut World, id: NodeId, end: usize) -> bool {
    let node = &world.tree[id];
    let tween = node.tween();
    let is_simple =
        tween.flags & (TweenFlags::READ | TweenFlags::SHARES) == TweenFlags::READ && !node.is(Flags::KILLED);
    match tween.target.sink() {
        Sink::Memory(pointer)
            if is_simple
                && world.tree.extra_of(node).course.is_none()
                && !tween.is_track()
                && !world.settings.reduces_motion
                && world.host.jobs.is_empty() =>
        {
            let floats = motion::plain_end(tween, end);
            pointer.write_floats(tween.target.format().count(), |part| floats[part]);
            true
        }
        _ => false,
    }
}

/// Writes one of a tween's values, after the jobs that are waiting, so that writes keep their order.
#[inline(never)]
pub fn write(world: &mut World, id: NodeId, sample: Sample) {
    let sample = match (reduced::still(world, id), sample) {
        (Some(Still::Unwritten), _) => return,
        (Some(Still::At(moment)), Sample::At(_)) => Sample::At(moment),
        _ => sample,
    };
    let (motion, tween, layer) = (world.motion(id), world.tree[id].tween(), world.tree.extra(id).layer);
    let (sink, is_hosted) = (tween.target.sink(), motion.is_hosted() && matches!(sample, Sample::At(_)));
    let has_somewhere_to_go = layer.map_or(!matches!(sink, Sink::Value), |layer| world.layers.is_active(layer));
    let has_value = matches!(sample, Sample::Reading) || motion.is_ready();
    if world.tree[id].is(Flags::KILLED) || !has_somewhere_to_go || !has_value {
        return;
    }
    if tween.is(TweenFlags::SHARES) && world.scratch.written.is_some() {
        match world.scratch.overwritten.is_full() {
            true => world.scratch.written = None,
            false => world.scratch.overwritten.push(id),
        }
    }
    let must_wait = match sink {
        _ if layer.is_some() => false,
        Sink::Setter(_) => true,
        Sink::BatchSetter(_) => !has_room_in_batch(world) || !world.host.jobs.is_empty(),
        _ => !world.host.jobs.is_empty(),
    };
    if is_hosted || must_wait {
        world.host.push_job(Job::Write(world.tree.key(id), sample));
    } else if let (Some(layer), Sample::At(moment)) = (layer, sample) {
        let offset = offset_at(world, id, moment, None);
        world.layers.set_offset(layer, &offset);
    } else {
        deliver(world, id, &sampled(world, id, sample));
    }
}

/// No host function is asked.
pub fn sampled(world: &World, id: NodeId, sample: Sample) -> Value {
    match sample {
        Sample::At(moment) => world.motion(id).value_at(moment),
        Sample::Reading => world.motion(id).reading(),
    }
}

/// An additive tween's offset. `eased` is the answer of its ease function, if it has one.
pub fn offset_at(world: &World, id: NodeId, moment: Moment, eased: Option<f64>) -> Numbers {
    let (motion, mut offset) = (world.motion(id), Numbers::default());
    let (cycle, format) = (motion.cycle(moment.iteration), motion.format());
    if motion.track().is_some() {
        return motion.value_at(moment).numbers(format);
    }
    let progress = cycle.mirror(moment.share);
    motion.with_sampler(|sampler| {
        let weights = eased.map_or_else(|| sampler.weights_as_a_row(cycle, progress), motion::Weights::eased);
        for (block, part) in offset[..format.width()].iter_mut().enumerate() {
            *part = sampler
                .answer(block)
                .map_or_else(|| sampler.sample(cycle, progress, weights, block), Sampled::Value)
                .offset(format.kind());
        }
    });
    offset
}

/// Whether the batch has room for any one value, and then still for those of all the rows.
pub fn has_room_in_batch(world: &World) -> bool {
    world.host.batch.has_room(world.bindings.blocks() + 4)
}

/// For a target that takes no call of a setter, and if it takes batches, for which there is room.
pub fn deliver(world: &mut World, id: NodeId, value: &Value) {
    let target = world.tree[id].tween().target;
    match target.sink() {
        Sink::BatchSetter(binding) => world.host.batch.push(binding, world.bindings.setter(binding), value),
        _ => write_directly(target, value, &mut world.clocks),
    }
}

/// Gives a running tween of a moving root its row, or brings that up to date.
#[inline]
pub(super) fn add_row(world: &mut World, id: NodeId) {
    let (tree, node) = (&world.tree, &world.tree[id]);
    let (tween, extra) = (node.tween(), tree.extra_of(node));
    let (sink, format, mut repeat) = (tween.target.sink(), tween.target.format(), extra.repeat);
    if node.is(Flags::KILLED) || matches!(sink, Sink::Value) || node.duration == 0.0 {
        return;
    }
    let swaps_ends = repeat.style == Style::YoyoSameEase && repeat.is_returning();
    if swaps_ends {
        repeat.style = Style::Restart;
    }
    let (to_root, root) = tree.map_to_root(id);
    let (map, rate) = (repeat.time_map(node.duration).then(to_root), tree.rate(root));
    let mut row = Row {
        begin: tree[root].clock_at_zero() + map.offset / rate,
        rate: rate / (map.slope * node.duration),
        sink,
        payload: Payload::Ends(motion::plain_ends(tween)),
        mix: Mix::Lerp,
        count: format.count() as u8,
        ease: tween.ease(),
        clock: tree.extra(root).clock,
        tween: id,
    };
    match reduced::still(world, id) {
        Some(Still::Unwritten) => return world.rows.remove(id),
        Some(Still::At(moment)) => {
            // Progress is clamped, so such a row stays at one end whatever its clock shows.
            (row.begin, row.rate) = (-UNENDING, if swaps_ends { 1.0 - moment.share } else { moment.share });
            repeat.iteration = if repeat.style == Style::Incremental { moment.iteration } else { repeat.iteration };
        }
        None => {}
    }
    if extra.course.is_some() || tween.is_track() || swaps_ends || format.kind() == Type::Quaternion {
        row = specialised(world, row, repeat.iteration, swaps_ends);
    }
    let tree = &world.tree;
    world.rows.set(&row, rank_of(tree, id), |other| rank_of(tree, other));
}

#[inline(never)]
fn specialised(world: &mut World, row: Row, iteration: u64, swaps_ends: bool) -> Row {
    if let Some(course) = world.tree.extra(row.tween).course {
        let cycle = world.motion(row.tween).cycle(iteration);
        world.courses.set_row_cycle(course, cycle);
    }
    let (tween, extra) = (world.tree[row.tween].tween(), world.tree.extra(row.tween));
    if let Some(track) = world.motion(row.tween).track() {
        let is_by_column = track.is_plain() && extra.course.is_none() && !swaps_ends;
        return match is_by_column {
            true => row.of_track(tween.target.format().kind() == Type::Quaternion),
            false => Row { payload: Payload::SampledTrack(extra.layer), mix: Mix::SampledTrack, count: 1, ..row },
        };
    }
    if let Some(course) = extra.course {
        let payload = Payload::Course(course, extra.layer);
        let mix = if world.courses[course].is_hosted() { Mix::Hosted } else { Mix::Course };
        return Row { payload, mix, count: row.count.min(4), ..row };
    }
    let mut ends = motion::plain_ends(tween);
    if swaps_ends {
        ends.reverse();
    }
    match tween.target.format().kind() {
        Type::Quaternion => Row { payload: Payload::Ends(quaternion::short_way(ends)), mix: Mix::Slerp, ..row },
        _ => Row { payload: Payload::Ends(ends), ..row },
    }
}

/// Gives `action` the list of what is active in a root.
pub(super) fn with_active(world: &mut World, root: NodeId, action: impl FnOnce(&mut World, &mut List<NodeId>)) {
    let mut active = world.scratch.active.take();
    world.cues.list_active(&mut world.tree, root, &mut active);
    action(world, &mut active);
    world.scratch.active.put_back(active);
}

/// Gives a root that has been tied to its clock its rows, and its UPDATE events.
#[inline(never)]
pub(super) fn add_rows(world: &mut World, root: NodeId) {
    with_active(world, root, |world, active| {
        for &id in &**active {
            events::watch(world, id);
            // A row is kept from one iteration's END to the next START, which may not come in this update now.
            if world.tree[id].is_running_tween() || world.rows.contains(id) {
                renew_row(world, id);
            }
        }
    });
}

/// It is [`add_row`] for the callers that are not worth a copy of it.
#[inline(never)]
pub(super) fn renew_row(world: &mut World, id: NodeId) {
    add_row(world, id);
}

pub(super) fn remove_rows(world: &mut World, root: NodeId) {
    with_active(world, root, |world, active| active.iter().for_each(|&id| world.rows.remove(id)));
}

/// Hands over a root's running tweens in the order in which they are written.
pub fn for_each_running(world: &mut World, root: NodeId, mut action: impl FnMut(&mut World, NodeId)) {
    with_active(world, root, |world, active| {
        active.retain(|&id| world.tree[id].is_running_tween());
        sort_by_rank(&world.tree, active);
        active.iter().for_each(|&id| action(world, id));
    });
}

/// Writes a root's running tweens as they are at its own time `time`.
#[inline(never)]
pub(super) fn write_running(world: &mut World, root: NodeId, time: f64) {
    for_each_running(world, root, |world, id| write(world, id, Sample::At(moment_at(&world.tree, id, time))));
}

/// Many calls may come at one instant, so after the first, only what a boundary has written over is written again.
#[inline(never)]
pub(super) fn write_running_for_a_call(world: &mut World, root: NodeId, time: f64) {
    if world.scratch.written.take().is_some_and(|(its_root, its_time)| its_root == root && tie(its_time, time)) {
        while let Some(id) = world.scratch.overwritten.pop() {
            sharing::write_running_on_target(world, id, time);
        }
    } else {
        world.scratch.overwritten.clear();
        write_running(world, root, time);
    }
    world.scratch.written = Some((root, time));
}

/// Writes every row whose clock is ticking, leaving the values for setters in [`World::setter_values`].
pub fn write_rows(world: &mut World) {
    let World { tree, tracks, courses, bindings, clocks, layers, setter_values, host, .. } = world;
    world.progress.tally.writes = world.rows.write(
        world.simd,
        &mut Outputs { tree, tracks, courses, bindings, clocks, layers, setter_values, batch: &mut host.batch },
    );
    (world.progress.are_rows_unwritten, world.scratch.written) = (false, None);
}
