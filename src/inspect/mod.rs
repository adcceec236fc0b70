//! What is playing, for inspectors and bug reports. Nothing here changes the state, or is kept up between calls.

mod dump;
mod find;

pub use dump::dump;
pub use find::{Filter, find};

use std::fmt::{self, Display};
use std::ptr::with_exposed_provenance_mut;

use crate::abi::*;
use crate::edit::clock::handle_of;
use crate::math::timing::Moment;
use crate::math::value::Value;
use crate::motion::Motion;
use crate::play::playhead::moment;
use crate::schedule::ClockId;
use crate::target::{Sink, Target};
use crate::tree::NodeId;
use crate::world::World;

/// The description that would give this target again, without the `release` that the tween has taken over.
pub fn describe_target(world: &World, target: Target) -> TweenTarget {
    let format = target.format();
    let mut described =
        TweenTarget { value_type: format.kind() as u32, count: format.count() as u32, ..TweenTarget::default() };
    match target.sink() {
        Sink::Value => described.kind = TWEEN_TARGET_VALUE,
        Sink::Memory(pointer) => (described.kind, described.memory) = (TWEEN_TARGET_MEMORY, pointer.as_given()),
        Sink::ClockScale(id) => (described.kind, described.object) = (TWEEN_TARGET_CLOCK_SCALE, handle_of(world, id)),
        Sink::Setter(binding) | Sink::BatchSetter(binding) => {
            let binding = &world.bindings[binding];
            (described.object, described.property) = (binding.object, binding.property);
            if binding.is_playhead() {
                described.kind = TWEEN_TARGET_PLAYHEAD;
            } else if binding.accessor == 0 {
                described.kind = TWEEN_TARGET_FUNCTIONS;
                (described.get, described.set, described.user) = (binding.get, binding.set, binding.user.pointer());
            } else if let Some(object) = binding.known_as {
                (described.kind, described.accessor) = (TWEEN_TARGET_BATCHED, binding.accessor.into());
                (described.object, described.user) =
                    (object.get(), with_exposed_provenance_mut(binding.object as usize));
            } else {
                (described.kind, described.accessor) = (TWEEN_TARGET_ACCESSOR, binding.accessor.into());
            }
        }
    }
    described
}

/// A tween's value at a share of its present iteration, whether or not it has its reading. No host function is asked.
pub fn value_at(world: &mut World, id: NodeId, share: f64) -> Value {
    if let Some(course) = world.tree.extra(id).course.filter(|&course| !world.courses[course].is_ready()) {
        world.courses.plot(course, world.tree[id].duration);
    }
    world.motion(id).value_on_its_way(Moment { share, ..moment(world, id) })
}

/// What paces a tween, as ease text where there is any for it.
pub fn describe_curve(motion: Motion) -> impl Display {
    fmt::from_fn(move |text| match (motion.track(), motion.course()) {
        (Some(_), _) => text.write_str("track"),
        (None, Some(course)) => course.describe_easing(text),
        (None, None) => motion.as_course().0.describe_easing(text),
    })
}

/// A timeline's labels and their times, in the order added.
pub fn for_each_label(world: &mut World, timeline: NodeId, visit: &mut dyn FnMut(&str, f64)) {
    // A label that cannot be placed yet is at 0.
    let _ = world.layout().measure(timeline);
    match world.tree.draft_of(timeline) {
        Some(draft) => world.drafts.labels(draft).for_each(|(name, time)| visit(name, time)),
        None => world.instances.labels(&world.tree, timeline).for_each(|(name, time)| visit(name, time)),
    }
}

/// A clock comes after its parent.
pub fn clocks(world: &World) -> impl Iterator<Item = ClockId> {
    (0..).map_while(|nth| world.clocks.in_order(nth))
}

pub fn clock_info(world: &World, id: ClockId) -> TweenClockInfo {
    let clock = &world.clocks[id];
    TweenClockInfo {
        size: 0,
        paused: clock.is_paused.into(),
        parent: clock.parent().map_or(0, |parent| handle_of(world, parent)),
        scale: clock.scale,
        max_step: clock.max_step,
        step: clock.step,
    }
}
