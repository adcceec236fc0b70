//! Taking memory when an animation is admitted, so that playing it never allocates and never fails.
//!
//! A call says what it is about to add, and [`admit`] makes room for that in every list that playing may fill.

use crate::error::{Result, at_most};
use crate::host::QueueRoom;
use crate::play::rank_of;
use crate::store::{Fit, Grown, Usage};
use crate::target::Sink;
use crate::tree::{TreeRoom, Tween, TweenFlags};
use crate::world::World;

macro_rules! counts {
    ($($(#[$doc:meta])* $field:ident: |$world:ident| $live:expr,)+) => {
        /// Counts of what takes memory.
        #[derive(Clone, Copy, Default)]
        pub struct Counts {
            $($(#[$doc])* pub $field: usize,)+
        }

        impl Counts {
            pub const NONE: Self = Self { $($field: 0,)+ };

            fn live(world: &World) -> Self {
                Self { $($field: (|$world: &World| $live)(world),)+ }
            }

            fn combine(self, other: Self, combine: impl Fn(usize, usize) -> usize) -> Self {
                Self { $($field: combine(self.$field, other.$field),)+ }
            }

            /// Once it is inlined, only the fields that the caller has set are looked at.
            #[inline(always)]
            fn fits_in(self, world: &World) -> bool {
                $((self.$field == 0 || (|$world: &World| $live)(world) + self.$field <= world.capacity.room.$field))&&+
            }
        }
    };
}

counts! {
    nodes: |world| world.tree.len(),
    children: |world| world.tree.len() - world.tree.root_count(),
    /// [`admit`] works out these two from the counts of nodes, children and timelines.
    roots: |world| world.tree.root_count(),
    leaves: |world| world.tree.len() - world.tree.timeline_count(),
    /// It is the most that is inside any one root, rather than a count of more.
    in_one_root: |_world| 0,
    timelines: |world| world.tree.timeline_count(),
    drafts: |world| world.drafts.len(),
    instances: |world| world.instances.len(),
    extras: |world| world.tree.extra_count(),
    courses: |world| world.courses.len(),
    further_blocks: |world| world.courses.further_blocks(),
    tracks: |world| world.tracks.len(),
    /// Bindings are counted by the blocks of their values.
    bound_blocks: |world| world.bindings.blocks(),
    playheads: |world| world.bindings.playheads(),
    layers: |world| world.layers.len(),
    listeners: |world| world.listeners.len(),
    calls: |world| world.listeners.most_calls() + world.host.calls.len(),
    polled: |world| world.listeners.most_polled(),
    resources: |world| world.resources.len(),
    owners: |world| world.owners.len(),
    /// It is not 0 if an update may have to ask the index of targets.
    asks_targets: |_world| 0,
}

/// What `tween_manager_reserve()` has been asked for.
#[derive(Clone, Copy, Default)]
struct Reserved {
    tweens: usize,
    timelines: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Capacity {
    room: Counts,
    reserved: Reserved,
}

/// Makes room for `more`. A failure changes nothing that shows.
#[inline(always)]
pub fn admit(world: &mut World, more: Counts) -> Grown {
    let more = Counts {
        roots: more.nodes.saturating_sub(more.children),
        leaves: more.nodes.saturating_sub(more.timelines),
        in_one_root: more.in_one_root.max(more.children),
        ..more
    };
    // A slot that has run out of generations is room no longer.
    if more.fits_in(world) && !(more.nodes > 0 && world.tree.lacks_room_for(more.nodes)) {
        Ok(())
    } else {
        grow(world, more)
    }
}

#[cold]
fn grow(world: &mut World, more: Counts) -> Grown {
    // A margin keeps this rare.
    let wanted =
        Counts::live(world).combine(more, |live, more| if more == 0 { live } else { live + more + (live / 8).min(32) });
    let nodes = wanted.nodes.max(world.tree.len() + more.nodes);
    let in_one_root = more.in_one_root + more.in_one_root / 8;
    provide(
        world,
        world.capacity.room.combine(Counts { nodes, in_one_root, ..wanted }, usize::max),
        world.capacity.reserved,
        Fit::AtLeast,
    )
}

/// Makes room in the batches for an accessor that is about to be added.
pub fn admit_batch_accessor(world: &mut World) -> Grown {
    let room = queue_room(world, world.capacity.room, world.bindings.accessor_count() + 1);
    world.host.fit(room, Fit::AtLeast)
}

#[inline]
pub fn relieve_rows(world: &mut World) {
    if world.rows.wants_more_room(world.capacity.room.leaves) {
        // The rows still work in the room that they have.
        let _ = grow(world, Counts::NONE);
    }
}

pub fn reserve(world: &mut World, tweens: usize, timelines: usize, callbacks: usize) -> Result {
    let nodes = tweens.saturating_add(timelines);
    at_most!(TWEEN_MAX_ANIMATIONS, nodes, "animations");
    at_most!(TWEEN_MAX_ANIMATIONS, callbacks, "callbacks");
    let Capacity { room, reserved } = world.capacity;
    let wanted = Counts {
        nodes,
        children: if timelines > 0 { nodes } else { 0 },
        roots: nodes,
        leaves: tweens,
        in_one_root: if timelines > 0 { nodes } else { 0 },
        timelines,
        drafts: timelines,
        instances: 0,
        extras: nodes,
        courses: tweens,
        further_blocks: 0,
        tracks: tweens,
        bound_blocks: tweens,
        playheads: 0,
        layers: tweens,
        listeners: callbacks,
        calls: 3 * callbacks,
        polled: callbacks,
        resources: callbacks + tweens,
        owners: nodes,
        asks_targets: usize::from(nodes > 0),
    };
    let more = Reserved { tweens: tweens.max(reserved.tweens), timelines: timelines.max(reserved.timelines) };
    Ok(provide(world, room.combine(wanted, usize::max), more, Fit::AtLeast)
        .inspect_err(|_| give_back(world, room, reserved, 1))?)
}

/// Gives back what is not needed by what is alive or saved.
pub fn trim(world: &mut World) {
    let may_ask =
        |tween: &Tween| tween.is(TweenFlags::REPLACE) || !matches!(tween.target.sink(), Sink::Memory(_) | Sink::Value);
    let asks_targets =
        world.layers.len() > 0 || world.tree.ids().any(|id| world.tree[id].as_tween().is_some_and(may_ask));
    let in_one_root = world.tree.roots().map(|root| world.tree.count_inside(root)).max().unwrap_or(0);
    let room = world
        .snapshots
        .needs()
        .fold(Counts { asks_targets: asks_targets.into(), in_one_root, ..Counts::live(world) }, |room, saved| {
            room.combine(saved, usize::max)
        });
    if room.asks_targets == 0 {
        world.targets.clear();
    }
    give_back(world, room, Reserved::default(), world.snapshots.oldest_save().unwrap_or(u64::MAX));
}

fn give_back(world: &mut World, room: Counts, reserved: Reserved, oldest_save: u64) {
    (world.capacity.room, world.capacity.reserved) = (room, reserved);
    // There is at least this much room already, so a failure only leaves some to spare.
    let _ = provide(world, room, reserved, Fit::Trimmed { oldest_save });
}

/// Builds the index of targets, if room has been made for it. A trim takes that back once no tween needs it, although
/// the roster may still list the stacks of those that did.
pub fn index_targets(world: &mut World) {
    if world.capacity.room.asks_targets > 0 {
        world.targets.build(&world.tree, &world.bindings);
    }
}

/// What restoring the present state would take.
pub fn needs(world: &World) -> Counts {
    let (Counts { asks_targets, in_one_root, .. }, live) = (world.capacity.room, Counts::live(world));
    Counts { asks_targets, in_one_root: in_one_root.min(live.children), ..live }
}

/// `accessors` is the number of the last that takes batches.
fn queue_room(world: &World, room: Counts, accessors: usize) -> QueueRoom {
    // Between two turns of the host, a tween of one root may be written at a boundary and as a row.
    QueueRoom {
        jobs: 4 + 2 * room.nodes.min(room.in_one_root + room.bound_blocks + room.courses),
        calls: room.calls,
        // A root that is given a command has an extra. Each write of a playhead is a command.
        commands: 2 * room.extras.min(1) + 3 * room.playheads,
        stacks: room.layers,
        owners: if world.hooks.asks_about_owners() { 2 * room.owners } else { 0 },
        batch_blocks: if accessors > 0 && room.bound_blocks > 0 { 4 * room.bound_blocks + 64 } else { 0 },
        accessors,
    }
}

fn provide(world: &mut World, room: Counts, reserved: Reserved, fit: Fit) -> Grown {
    // A list grows through its size classes, and leaves its smaller blocks to other lists.
    let listed = if reserved.timelines > 0 { reserved.tweens + reserved.timelines } else { 0 };
    let children = Usage { lists: 2 * listed, items: 5 * listed };
    let (queues, indexed) =
        (queue_room(world, room, world.bindings.last_taking_batches()), room.leaves * room.asks_targets.min(1));

    world.tree.fit(TreeRoom { nodes: room.nodes, extras: room.extras, timelines: room.timelines, children }, fit)?;
    let (id_bound, tree) = (world.tree.id_bound(), &mut world.tree);
    world.cues.fit(tree, children, fit)?;
    world.drafts.fit(room.drafts, children, fit)?;
    world.instances.fit(room.instances, fit)?;
    world.courses.fit(room.courses, reserved.tweens, fit)?;
    world.tracks.fit(room.tracks, id_bound, fit)?;
    world.bindings.fit(room.bound_blocks, fit)?;
    world.listeners.fit(room.listeners, room.polled, fit)?;
    world.layers.fit(room.layers, reserved.tweens, fit)?;
    // These two are guesses, and what they size has a slower way when they fall short.
    let (transient, busy) = (room.extras.max(room.drafts), room.roots.min(room.extras + room.drafts));
    world.rows.fit(room.leaves, transient, id_bound, fit, &|id| rank_of(tree, id))?;
    world.rows.fit_courses(room.courses + room.further_blocks, fit)?;
    world.clocks.fit(id_bound, reserved.tweens + reserved.timelines, fit)?;
    world.watchers.fit(room.listeners, fit)?;
    world.progress.fit(id_bound, room.roots + 1, busy, fit)?;
    world.targets.fit(indexed, id_bound, fit)?;
    world.owners.fit(room.owners, id_bound, fit)?;
    world.resources.fit(room.resources, fit)?;
    world.host.fit(queues, fit)?;
    world.setter_values.fit(room.bound_blocks, fit)?;
    world.scratch.fit(room.in_one_root, indexed.max(room.extras), room.courses, fit)?;
    (world.capacity.room, world.capacity.reserved) = (room, reserved);
    Ok(())
}
