//! Tying a root's playhead to its clock, and telling whether it gets past a boundary.

use super::write;
use crate::math::timing::{Direction, Edge, Moment, SLACK, lesser};
use crate::schedule::{ClockId, Clocks, SLACK_PER_STEP, Turn};
use crate::tree::{Boundary, Extra, Flags, Node, NodeId, Playhead, Tree, UNENDING};
use crate::world::World;

/// Bounds the relative error of converting between a root's time and its clock's.
pub(super) const NOISE: f64 = 1.0 / (1u64 << 50) as f64;

const SLACK_PER_PERIOD: f64 = 1.0 / 1024.0;

/// Where one move takes a root's playhead, in its own time.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub direction: Direction,
    pub goal: f64,
    pub most_slack: f64,
    pub noise: f64,
    /// It moves at all, so it can leave an instant.
    pub leaves: bool,
    /// Reaching the root's start passes everything there.
    pub rewinds: bool,
}

impl Reach {
    /// It is that of playing for a `step` of the root's own time.
    #[inline]
    pub fn playing(direction: Direction, goal: f64, step: f64, noise: f64) -> Self {
        Self { direction, goal, most_slack: step.abs() * SLACK_PER_STEP, noise, leaves: step != 0.0, rewinds: true }
    }

    /// How much further than a boundary the playhead goes, if it passes it.
    #[inline]
    pub fn room_past(&self, root: &Node, extra: &Extra, boundary: &Boundary) -> Option<f64> {
        let (is_forward, ahead) = (self.direction.is_forward(), self.direction.along(self.goal - boundary.time));
        let ends = |length: &f64| *length < UNENDING;
        let length = || [extra.repeat.total(root.duration), root.duration].into_iter().find(ends).unwrap_or(0.0);
        let elapsed = if is_forward { boundary.time + extra.delay } else { boundary.time.max(length()) };
        let slack = lesser(SLACK * elapsed, self.most_slack_for(root, extra)) + self.noise;
        let passes = match boundary.leaving {
            true => {
                (self.leaves && ahead > slack)
                    || (self.rewinds && !is_forward && self.goal <= slack && !extra.repeat.has_no_start())
            }
            false => ahead >= -slack,
        };
        passes.then_some(ahead + slack)
    }

    /// A step of many iterations has slack enough to swallow some, so in the middle of a loop the period bounds it.
    #[inline]
    fn most_slack_for(&self, root: &Node, Extra { repeat, .. }: &Extra) -> f64 {
        let period = root.duration + repeat.gap;
        let overtakes = self.most_slack > period * SLACK_PER_STEP;
        let is_looping = || 0 < repeat.iteration && repeat.iteration < repeat.last && period > 0.0;
        if overtakes && is_looping() { period * SLACK_PER_PERIOD } else { self.most_slack }
    }
}

/// A root's next boundary. One that has none left but has not finished is due to, unless its clock runs backward.
#[inline]
pub(super) fn boundary_ahead(
    world: &mut World,
    root: NodeId,
    direction: Direction,
    heading: Direction,
) -> Option<Boundary> {
    world.cues.next_boundary(&mut world.tree, root, direction).or_else(|| {
        let is_overdue = heading.is_forward() && !world.tree[root].is(Flags::FINISHED);
        let time = || time_of(&world.tree, &world.clocks, root);
        is_overdue.then(|| Boundary { time: time(), node: root, edge: Edge::Complete, direction, leaving: false })
    })
}

/// The time on a root's clock that its playhead stands at.
#[inline]
fn clock_time(tree: &Tree, clocks: &Clocks, root: NodeId) -> f64 {
    let clock = &clocks[tree.extra(root).clock];
    if tree[root].is(Flags::AHEAD | Flags::RESTING) { clock.goal } else { clock.now }
}

/// A root's own time.
pub fn time_of(tree: &Tree, clocks: &Clocks, root: NodeId) -> f64 {
    match tree[root].playhead() {
        Playhead::At(time) => time,
        Playhead::Moving { clock_at_zero } => (clock_time(tree, clocks, root) - clock_at_zero) * tree.rate(root),
    }
}

/// Where an animation is when its root's own time is `root_time`.
#[inline(never)]
pub(super) fn moment_at(tree: &Tree, id: NodeId, root_time: f64) -> Moment {
    tree.repeat(id).moment(tree[id].phase, tree[id].duration, tree.map_to_root(id).0.invert(root_time))
}

pub fn moment(world: &World, id: NodeId) -> Moment {
    moment_at(&world.tree, id, time_of(&world.tree, &world.clocks, world.tree.root_of(id)))
}

/// Whether time passes a root by.
#[inline]
pub(super) fn is_held(tree: &Tree, root: NodeId) -> bool {
    tree[root].is(Flags::PAUSED | Flags::REPLACED) || tree.extra(root).speed == 0.0
}

/// For a compiled root.
#[inline]
pub(super) fn wants_to_move(tree: &Tree, root: NodeId) -> bool {
    !is_held(tree, root) && !tree[root].is(Flags::COMMANDED) && tree.extra(root).clock != ClockId::NONE
}

#[inline]
pub(super) fn tie_to_clock(tree: &mut Tree, clocks: &Clocks, root: NodeId) {
    let clock_at_zero = clock_time(tree, clocks, root) - tree[root].standing_time() / tree.rate(root);
    tree[root].set_playhead(Playhead::Moving { clock_at_zero });
}

/// Makes a change to an animation's timing, during which a root's playhead stands still.
pub fn retime(world: &mut World, id: NodeId, change: impl FnOnce(&mut World)) {
    let before = untie(world, id);
    change(world);
    if world.tree[id].parent().is_none() {
        retie(world, id, before);
    }
}

/// A root's clock, and whether it runs with that or against it.
fn bearing(tree: &Tree, root: NodeId) -> (ClockId, bool) {
    (tree.extra(root).clock, tree.rate(root) > 0.0)
}

/// Returns the animation's bearing, if it was moving.
#[inline(never)]
fn untie(world: &mut World, id: NodeId) -> Option<(ClockId, bool)> {
    world.scratch.written = None;
    world.tree[id].is(Flags::MOVING).then(|| {
        set_due(&world.tree, &mut world.clocks, id, f64::INFINITY);
        let time = time_of(&world.tree, &world.clocks, id);
        world.tree[id].set_playhead(Playhead::At(time));
        bearing(&world.tree, id)
    })
}

#[inline(never)]
fn retie(world: &mut World, root: NodeId, before: Option<(ClockId, bool)>) {
    let tree = &mut world.tree;
    if !tree[root].is(Flags::COMPILED) {
        world.progress.set_pending(root, !tree[root].is(Flags::PAUSED) && tree.extra(root).clock != ClockId::NONE);
    } else if wants_to_move(tree, root) {
        if before != Some(bearing(tree, root)) {
            world.progress.mark(tree, root, Flags::RESTING);
        }
        tie_to_clock(tree, &world.clocks, root);
        write::add_rows(world, root);
        schedule(world, root);
    } else if before.is_some() {
        write::remove_rows(world, root);
        if world.progress.are_rows_unwritten && !world.tree[root].is(Flags::COMMANDED | Flags::FINISHED) {
            write::write_running(world, root, world.tree[root].standing_time());
        }
    }
}

/// Files a moving root under the time of its next boundary.
pub(super) fn schedule(world: &mut World, root: NodeId) {
    let (clock, rate) = (world.tree.extra(root).clock, world.tree.rate(root));
    let heading = world.clocks[clock].heading;
    let boundary = boundary_ahead(world, root, heading.flipped_if(rate < 0.0), heading);
    let (node, state) = (&world.tree[root], world.clocks[clock]);
    let due = boundary.map_or(f64::INFINITY, |boundary| heading.along(node.clock_at_zero() + boundary.time / rate));
    set_due(&world.tree, &mut world.clocks, root, due);
    // The clock's queue may have been emptied of what is due already.
    if world.progress.clock() == Some(clock) && due <= state.limit() && !node.is(Flags::RESTING) {
        world.progress.reconsider(&world.tree, Turn::new(state.offset(due), node.serial(), root));
    }
}

/// `due` is measured along the clock's heading. A root is filed a little earlier, as rounding may bring that forward.
#[inline]
pub(super) fn set_due(tree: &Tree, clocks: &mut Clocks, root: NodeId, due: f64) {
    let node = &tree[root];
    let margin = 2.0 * NOISE * (lesser(due.abs(), f64::MAX / 2.0) + node.clock_at_zero().abs());
    clocks.set_due(tree.extra_of(node).clock, node.clock_slot(), due - margin);
}
