//! An update's first half: moving the clocks, and passing every boundary on the way in order of time.

use super::boundary::{Crossing, Manner, pass};
use super::playhead::{self, NOISE, Reach, set_due};
use super::{additive, compile, events, write};
use crate::schedule::{ClockId, Turn};
use crate::target::{Sink, prefetch, prefetch_item};
use crate::tree::{Cues, Flags, NodeId, Playhead};
use crate::world::World;

pub fn begin(world: &mut World, simulation_dt: f64, wall_dt: f64, only: Option<ClockId>) {
    if world.clocks.set_steps(simulation_dt, wall_dt, only) {
        wake_all(world);
    }
    let mut nth = 0;
    while let Some(clock) = world.clocks.in_order(nth) {
        if let Some(shown) = world.clocks.turn(clock) {
            file_afresh(world, clock, shown);
        }
        world.clocks.wind(clock);
        nth += 1;
    }
    if !world.watchers.awake().is_empty() {
        events::sift_watchers(world);
    }
    if world.layers.roster().len() > 0 {
        wake_stacks_under_pending_roots(world);
        additive::sift_stacks(world);
    }
    begin_run(world, true);
    world.progress.tally = Default::default();
    world.progress.begin(&world.tree);
}

/// Has the next update look at all that was asleep on a paused clock.
pub(super) fn wake_all(world: &mut World) {
    world.rows.wake_all();
    world.watchers.wake_all();
    world.layers.wake_all();
}

fn wake_stacks_under_pending_roots(world: &mut World) {
    let mut next = world.progress.pending_after(None);
    while let Some(root) = next.filter(|_| world.layers.roster().any_asleep()) {
        if additive::is_on_a_running_clock(&world.tree, &world.clocks, root) {
            additive::wake_stacks_around(world, root);
        }
        next = world.progress.pending_after(next);
    }
}

/// An update or a command begins. One that a handler has given counts towards the caps of the one around it.
pub(super) fn begin_run(world: &mut World, is_outermost: bool) {
    world.settings.stamp += 1;
    if is_outermost {
        (world.settings.run, world.scratch.youngest) = (world.settings.run.wrapping_add(1), world.tree.serial());
    }
    world.scratch.written = None;
}

pub fn end(world: &mut World) {
    // Such a root's turn cannot be told from that of a freed root in its slot, and may have been dropped as one.
    let mut newcomer = None;
    while let Some(root) = world.progress.newcomer_after(&world.tree, newcomer) {
        playhead::schedule(world, root);
        newcomer = Some(root);
    }
    world.progress.end(&mut world.tree);
    let mut nth = 0;
    while let Some(clock) = world.clocks.in_order(nth) {
        if let Some(shown) = world.clocks.rebase_after_update(clock) {
            file_afresh(world, clock, shown);
        }
        nth += 1;
    }
}

/// For a clock that has been set back to 0 from `shown`.
#[cold]
fn file_afresh(world: &mut World, clock: ClockId, shown: f64) {
    let after = |world: &World, root: Option<NodeId>| match clock {
        _ if clock == ClockId::SIMULATION => world.tree.root_after(root),
        _ => world.clocks.root_after(clock, root.map(|root| world.tree[root].clock_slot())),
    };
    let mut next = after(world, None);
    while let Some(root) = next {
        if let Playhead::Moving { clock_at_zero } = world.tree[root].playhead()
            && world.tree.extra(root).clock == clock
        {
            world.tree[root].set_playhead(Playhead::Moving { clock_at_zero: clock_at_zero - shown });
            write::add_rows(world, root);
            playhead::schedule(world, root);
        }
        next = after(world, next);
    }
}

/// Passes boundaries until the host is needed, and returns false, or until there are none left.
pub fn sweep(world: &mut World) -> bool {
    let mut next = world.progress.interrupted.take().and_then(|root| world.tree.find(root));
    while let Some(root) = next.take().or_else(|| next_root(world)) {
        if !play(world, root) {
            return false;
        }
    }
    !world.host.blocks()
}

#[inline]
fn next_root(world: &mut World) -> Option<NodeId> {
    loop {
        prefetch_upcoming(world);
        if world.progress.clock().is_some() {
            if let Some(root) = world.progress.next_root(&world.tree) {
                return Some(root);
            }
        } else if let Some(root) = world.progress.next_listed() {
            let is_left_out = || world.clocks[world.tree.extra(root).clock].is_left_out;
            if world.progress.is_pending(root) && !is_left_out() && world.progress.take_pending(&world.tree, root) {
                if compile::compile(world, root) && playhead::wants_to_move(&world.tree, root) {
                    playhead::tie_to_clock(&mut world.tree, &world.clocks, root);
                }
                return Some(root);
            }
            continue;
        }
        if !world.progress.open_next_clock(&mut world.clocks, &world.tree, world.simd) {
            return None;
        }
    }
}

/// A turn follows a chain of ids, each link a cache miss, so each link is fetched some turns before the next.
/// A root that has been freed since it was listed leaves ids behind that are still in range.
#[inline]
fn prefetch_upcoming(world: &World) {
    let (tree, upcoming) = (&world.tree, |distance| world.progress.upcoming(distance));
    if let Some(root) = upcoming(9) {
        prefetch_item(&tree[root]);
        world.rows.prefetch(root);
    }
    if let Some(node) = upcoming(6).map(|root| &tree[root]) {
        prefetch_item(&tree.extra_of(node).repeat);
        node.listeners.into_iter().for_each(|ring| world.listeners.prefetch(ring));
        Cues::children_ahead(tree, node).first().into_iter().for_each(prefetch_item);
        if let Some(Sink::Memory(pointer)) = node.as_tween().map(|tween| tween.target.sink()) {
            prefetch(pointer.address());
        }
    }
    if let Some(node) = upcoming(3).map(|root| &tree[root]) {
        for &child in Cues::children_ahead(tree, node).iter().take(2) {
            prefetch_item(&tree[child]);
            world.rows.prefetch(child);
        }
    }
}

/// Passes a root's boundaries until another root's come first. Returns false if it stopped for the host.
#[inline]
fn play(world: &mut World, root: NodeId) -> bool {
    loop {
        if world.host.blocks() {
            world.progress.interrupted = Some(world.tree.key(root));
            return false;
        }
        let Some(node) = world.tree.get(root).filter(|node| node.is(Flags::MOVING)) else { return true };
        let (clock_id, clock_at_zero, rate) =
            (world.tree.extra_of(node).clock, node.clock_at_zero(), world.tree.rate(root));
        let heading = world.clocks[clock_id].heading;
        let direction = heading.flipped_if(rate < 0.0);
        let Some(boundary) = playhead::boundary_ahead(world, root, direction, heading) else {
            set_due(&world.tree, &mut world.clocks, root, f64::INFINITY);
            return true;
        };
        let (node, clock) = (&world.tree[root], &world.clocks[clock_id]);
        let due = heading.along(clock_at_zero + boundary.time / rate);
        let noise = NOISE * (clock.goal.abs() + clock_at_zero.abs()) * rate.abs();
        let reach = Reach::playing(direction, (clock.goal - clock_at_zero) * rate, clock.step * rate, noise);
        let moves = clock.is_ticking && !node.is(Flags::RESTING);
        let Some(room) = reach.room_past(node, world.tree.extra_of(node), &boundary).filter(|_| moves) else {
            set_due(&world.tree, &mut world.clocks, root, due);
            return true;
        };
        let offset = clock.offset(due);
        let turn = Turn::new(offset, node.serial(), root);
        if !world.progress.may_go_on(&world.tree, turn) {
            match world.progress.clock() {
                Some(_) => world.progress.defer(&world.tree, turn),
                None => set_due(&world.tree, &mut world.clocks, root, due),
            }
            return true;
        }
        if turn.instant >= world.progress.instant && offset > 0.0 {
            world.settings.stamp += u64::from(turn.instant > world.progress.instant);
            world.progress.instant = turn.instant;
            let clock = &mut world.clocks[clock_id];
            clock.now = clock.began + heading.along(offset);
        }
        world.progress.tally.boundaries += 1;
        pass(world, &Crossing { root, direction, manner: Manner::Playing, boundary, room });
    }
}
