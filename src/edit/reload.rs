//! Handing a clip's instances over to a new version of it.
//!
//! Each instance's new steps are built first, under a spare root, so that a failure leaves all of them as they were.

use std::sync::Arc;

use super::instance::{add_timeline, admit_steps, ensure_argument_fits, fill};
use crate::abi::TWEEN_FLAG_PAUSED;
use crate::capacity::{Counts, admit};
use crate::clip::{Clip, InstanceId, SharedClip};
use crate::error::{Result, at_most, ensure, positive};
use crate::play::finish;
use crate::play::rejoin::{self, Handover, Standing, Stops};
use crate::store::List;
use crate::target::Sink;
use crate::tree::{Flags, NodeId};
use crate::world::World;

/// The stacks of offsets have been lifted.
pub fn reload(world: &mut World, old: &SharedClip, new: &SharedClip) -> Result {
    let heap = world.tracks.heap();
    let (mut timelines, mut spares, mut roots) =
        (List::new(heap), List::new(heap), List::<(NodeId, Standing)>::new(heap));
    let plays_old = |&id: &NodeId| {
        // A queue cannot go back to rejoin, so the step that it is playing ends as it began.
        let is_left = || world.tree[id].is(Flags::COMPILED) && world.tree[world.tree.root_of(id)].is_queue();
        let instance = world.tree.instance_of(id).filter(|_| !world.tree[id].is(Flags::KILLED) && !is_left());
        instance.is_some_and(|instance| Arc::ptr_eq(world.instances.clip(instance), old) && !Arc::ptr_eq(old, new))
    };
    world.tree.ids().filter(plays_old).try_for_each(|id| timelines.try_push(id))?;
    world.tree.sort_by_age(&mut timelines);
    let count = timelines.len();
    spares.reserve(count).and(roots.reserve(count))?;
    let mut handover = Handover::new(heap, old, new)?;

    let built = timelines.iter().try_for_each(|&timeline| {
        build_spare(world, timeline, new, &mut spares).map_err(|error| world.about(timeline, error))
    });
    let mut stops = Stops::new(heap);
    let built =
        built.and_then(|()| Ok(stops.note(&world.tree, timelines.iter().copied().zip(spares.iter().copied()))?));
    // A root that rejoins takes a command, and an extra for that.
    let admitted = built.and_then(|()| {
        let nested = timelines.iter().filter(|&&timeline| world.tree[timeline].parent().is_some());
        let around = nested.clone().map(|&timeline| world.tree.count_inside(world.tree.root_of(timeline))).max();
        let in_one_root = around.unwrap_or(0) + nested.count() * new.steps.len();
        Ok(admit(world, Counts { extras: count, in_one_root, ..Counts::NONE })
            .and(world.host.reserve_commands(count))?)
    });
    admitted.inspect_err(|_| spares.iter().for_each(|&spare| finish::free(world, spare)))?;

    timelines.iter().zip(&*spares).for_each(|(&timeline, &spare)| handover.carry(world, timeline, spare));
    for (&timeline, &spare) in timelines.iter().zip(&*spares) {
        let root = world.tree.root_of(timeline);
        if world.tree[timeline].is(Flags::COMPILED) {
            roots.push((root, rejoin::leave(world, root)));
        }
        world.instances.set_clip(instance_of(world, timeline), new.clone());
        world.tree.swap_children(timeline, spare);
        finish::free(world, spare);
        world.drafts.length_changed(&world.tree, timeline);
    }
    rejoin::rejoin_all(world, roots, &stops);
    Ok(())
}

fn instance_of(world: &World, timeline: NodeId) -> InstanceId {
    world.tree.instance_of(timeline).expect("only instances are listed")
}

fn build_spare(world: &mut World, timeline: NodeId, new: &Clip, spares: &mut List<NodeId>) -> Result {
    let (instance, stretch) = (instance_of(world, timeline), world.instances.stretch(&world.tree, timeline));
    ensure_fits(world, timeline, new)?;
    admit_steps(world, new, world.instances[instance].tween_flags, 0)?;
    let spare = add_timeline(world, new, TWEEN_FLAG_PAUSED);
    spares.push(spare);
    fill(world, new, instance, spare)?;
    if stretch != 1.0 && new.duration() > 0.0 && !new.root().ends_in_endless_child {
        super::compose::stretch(world, spare, positive("the stretched duration", new.duration() * stretch)?)?;
    }
    Ok(())
}

/// Refuses a version that cannot play with what an instance was given, or where that is.
fn ensure_fits(world: &World, timeline: NodeId, new: &Clip) -> Result {
    let (tree, instances, instance) = (&world.tree, &world.instances, instance_of(world, timeline));
    for bound in instances.slots(instance).iter().filter(|bound| !matches!(bound.target.sink(), Sink::Value)) {
        if let Some(slot) = new.slots.find(bound.name) {
            new.slots[slot].ensure_fits(bound.target.format()).map_err(|error| new.about_slot(slot, error))?;
        }
    }
    for number in 0..new.parameters.len() {
        let argument = instances.argument(instance, new.parameters.id(number));
        argument.into_iter().try_for_each(|argument| ensure_argument_fits(new, number, argument))?;
    }
    let (is_nested, repeat) = (tree[timeline].parent().is_some(), tree.repeat(timeline));
    let becomes_endless = new.root().ends_in_endless_child && !tree.ends_in_endless_child(timeline);
    ensure!(
        !becomes_endless || !(is_nested || repeat.last > 0 || repeat.endless),
        TWEEN_ERROR_ENDLESS,
        "the new version has no end, and an instance repeats or is in a timeline"
    );
    let is_looped = tree.lineage(timeline).any(|id| tree.repeat(id).endless && tree.repeat(id).gap == 0.0);
    ensure!(
        !is_looped || new.duration() > 0.0 || tree[timeline].duration == 0.0,
        TWEEN_ERROR_ENDLESS,
        "the new version has no length, and an instance is in an endless loop"
    );
    at_most!(TWEEN_MAX_DEPTH, tree.lineage(timeline).count() - 1 + usize::from(new.root().height), "nested timelines");
    Ok(())
}
