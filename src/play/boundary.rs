//! Passing one boundary: the step that playing, seeking, reversing and completing are all made of.

use super::endless::{self, Cut};
use super::finish::{self, Reason};
use super::jump::{self, Side};
use super::{additive, control, events, loops, queue, rank, reading, reduced, replace, sharing, signal, skip, write};
use crate::abi::*;
use crate::math::timing::{Direction, Edge, Phase};
use crate::tree::{Body, Boundary, Flags, Kind, NodeId, TimelineFlags, Tree, TweenFlags};
use crate::world::World;

/// Why a playhead moves, which decides who hears of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Playing,
    /// It is as playing, but goes through holds.
    Firing,
    /// It is as firing, but leaves out the skippable.
    Completing,
    Muted,
    /// It is as muted, but may stop between any two boundaries.
    Resuming,
    /// It is as muted, and writes nothing either.
    Unwritten,
}

/// A root's playhead at a boundary.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub root: NodeId,
    pub direction: Direction,
    pub manner: Manner,
    pub boundary: Boundary,
    /// The playhead is going this much further.
    pub room: f64,
}

impl Crossing {
    pub fn is_muted(&self, tree: &Tree) -> bool {
        match self.manner {
            _ if tree[self.boundary.node].is(Flags::KILLED) => true,
            Manner::Playing | Manner::Firing => false,
            Manner::Completing => tree.lineage(self.boundary.node).any(|id| tree[id].is(Flags::SKIPPABLE)),
            Manner::Muted | Manner::Resuming | Manner::Unwritten => true,
        }
    }

    #[inline]
    fn is_heard(&self, tree: &Tree, event: u32) -> bool {
        let node = &tree[self.boundary.node];
        node.listeners.is_some() && node.events() & event != 0 && !self.is_muted(tree)
    }

    /// Whether a tween's boundaries are written. Rewinding an invalidated one writes nothing.
    #[inline]
    fn writes(&self, tree: &Tree) -> bool {
        let is_rewinding = self.manner == Manner::Muted && !self.boundary.direction.is_forward();
        self.manner != Manner::Unwritten && !(is_rewinding && tree[self.boundary.node].tween().is(TweenFlags::STALE))
    }
}

/// Passes the boundary, or leaves a job for the host that has to be done first.
/// Two boundaries at one instant are passed together, unless the host must see the state between them.
pub fn pass(world: &mut World, crossing: &Crossing) {
    let goes_on = |world: &World| !world.host.blocks() && crossing.manner != Manner::Resuming;
    match crossing.boundary.edge {
        edge @ (Edge::Begin | Edge::Start) => {
            if edge == Edge::Start || (begin(world, crossing) && goes_on(world)) {
                start(world, crossing);
            }
        }
        edge @ (Edge::End | Edge::Complete) => {
            if edge == Edge::Complete || (end(world, crossing) && goes_on(world)) {
                complete(world, crossing);
            }
        }
        Edge::Turn => queue::go_on(world, crossing),
    }
    world.cues.changed(&world.tree, crossing.boundary.node, crossing.root);
}

#[inline]
pub(super) fn announce(world: &mut World, crossing: &Crossing, event: u32, iteration: u64) {
    if crossing.is_heard(&world.tree, event) {
        // Loops skip no further than the next event, so the root is in step with its clock again.
        world.tree[crossing.root].flags -= Flags::AHEAD;
        events::fire(world, crossing.boundary.node, event, iteration, TWEEN_REASON_NONE);
    }
}

/// Returns false if the host has to read the target first.
#[inline]
fn begin(world: &mut World, crossing: &Crossing) -> bool {
    let &Crossing { root, boundary: Boundary { node: id, direction, time, .. }, .. } = crossing;
    if id == root {
        control::revive(&mut world.tree, root);
        additive::unbake(world, root);
    }
    let node = &world.tree[id];
    let (is_tween, is_live) = (node.as_tween().is_some(), !node.is(Flags::KILLED));
    if is_tween {
        if is_live && !reading::get_ready(world, id, direction, time) {
            return false;
        }
        rank::begin(world, id, root);
    }
    world.tree.begin(id, if direction.is_forward() { Phase::Opening } else { Phase::Ended });
    if is_tween && is_live {
        take_target(world, id, root);
        reduced::doubt_reading(world, id);
    }
    events::watch(world, id);
    announce(world, crossing, Edge::Begin.event(direction), world.tree.repeat(id).iteration);
    true
}

#[inline]
fn take_target(world: &mut World, id: NodeId, root: NodeId) {
    let flags = world.tree[id].tween().flags;
    if world.tree.extra(id).is_additive {
        return additive::begin(world, id);
    }
    if flags.contains(TweenFlags::SHARES) {
        sharing::begin(&mut world.tree, id);
    }
    if flags & (TweenFlags::REPLACE | TweenFlags::HAS_REPLACED) == TweenFlags::REPLACE {
        replace::replace_others(world, id, root);
    }
}

#[inline]
fn start(world: &mut World, crossing: &Crossing) {
    let &Crossing { root, boundary: Boundary { node: id, direction, time, .. }, .. } = crossing;
    let Some(iteration) = (if world.tree.repeat(id).last == 0 { Some(0) } else { start_repetition(world, crossing) })
    else {
        return;
    };
    let (node, event) = (&mut world.tree[id], Edge::Start.event(direction));
    node.phase = Phase::Running;
    match &node.body {
        Body::Tween(tween) => {
            // There is no need to bother a setter with the value that its getter has just given.
            let just_read = tween
                .target
                .sink()
                .binding()
                .is_some_and(|binding| std::mem::take(&mut world.bindings[binding].just_read));
            let is_there =
                just_read && direction.is_forward() && iteration == 0 && matches!(tween.kind(), Kind::To | Kind::By);
            if (!is_there || world.settings.reduces_motion) && crossing.writes(&world.tree) {
                write::write_edge(world, id, iteration, !direction.is_forward());
            }
            if world.tree[root].is(Flags::MOVING) {
                write::add_row(world, id);
            }
        }
        Body::Call => {
            if crossing.is_heard(&world.tree, event) {
                world.cues.changed(&world.tree, id, root);
                write::write_running_for_a_call(world, root, time);
            }
        }
        Body::Hold => {
            let is_playing_forward =
                crossing.manner == Manner::Playing && direction.is_forward() && crossing.direction.is_forward();
            if is_playing_forward && !crossing.is_muted(&world.tree) {
                world.cues.changed(&world.tree, id, root);
                control::hold(world, root, time);
            }
        }
        Body::Signal(_) => signal::send(world, crossing),
        Body::Timeline(_) | Body::Mark => {}
    }
    announce(world, crossing, event, iteration);
}

/// Moves a repeating animation into the iteration that it plays next, and returns that, unless the host has to read
/// the target first.
#[inline(never)]
fn start_repetition(world: &mut World, crossing: &Crossing) -> Option<u64> {
    let Boundary { node: id, direction, time, .. } = crossing.boundary;
    let goes_on = direction.is_forward() && world.tree[id].phase == Phase::Ended;
    let (reads_afresh, is_resuming) = (goes_on && world.tree.repeat(id).is_afresh, crossing.manner == Manner::Resuming);
    let is_live_tween = || world.tree[id].as_tween().is_some() && !world.tree[id].is(Flags::KILLED);
    if reads_afresh && !is_resuming && is_live_tween() && !reading::get_ready(world, id, direction, time) {
        return None;
    }
    let next = world.tree.repeat(id).iteration + u64::from(goes_on);
    let iteration = skip::iteration_to_play(world, crossing, next);
    let repeat = &mut world.tree.extra_mut(id).repeat;
    repeat.iteration = iteration;
    let (inward, is_yoyo) = (direction.flipped_if(repeat.is_returning()), repeat.is_yoyo());
    if world.tree[id].as_timeline().is_some() {
        if iteration != next {
            jump::children_unwritten(
                world,
                crossing.root,
                id,
                if inward.is_forward() { Side::Start } else { Side::End },
            );
        } else if goes_on && !is_yoyo {
            jump::children(world, crossing.root, id, Side::Start);
        }
    }
    if reads_afresh && is_resuming {
        // Saved playback has the latest readings, and the way there must not replace them.
        reading::revalidate(&mut world.tree, id);
    }
    Some(iteration)
}

/// Returns whether that was the last iteration in this direction.
#[inline]
fn end(world: &mut World, crossing: &Crossing) -> bool {
    let Boundary { node: id, direction, .. } = crossing.boundary;
    if !direction.is_forward() && loops::may_wind_on(world, crossing) && world.tree.repeat(id).iteration == 0 {
        loops::wind_on(world, crossing);
    }
    let (repeat, is_forward) = (*world.tree.repeat(id), direction.is_forward());
    let is_last = repeat.iteration == if is_forward { repeat.last } else { 0 };
    let steps_back = !is_forward && !is_last;
    if steps_back {
        world.tree.extra_mut(id).repeat.iteration -= 1;
    }
    let node = &mut world.tree[id];
    node.phase = if is_forward || steps_back { Phase::Ended } else { Phase::Opening };
    match &mut node.body {
        Body::Tween(_) => {
            if is_last || repeat.gap > 0.0 {
                world.rows.remove(id);
            }
            if crossing.writes(&world.tree) {
                write::write_edge(world, id, repeat.iteration - u64::from(steps_back), is_forward || steps_back);
            } else {
                additive::refresh(world, id);
            }
        }
        Body::Timeline(_) if steps_back && !repeat.is_yoyo() => jump::children(world, crossing.root, id, Side::End),
        Body::Timeline(timeline) if is_forward || repeat.is_returning() => timeline.flags |= TimelineFlags::PLAYED,
        _ => {}
    }
    if repeat.is_afresh && is_forward {
        reading::invalidate(world, id);
    }
    announce(world, crossing, Edge::End.event(direction), repeat.iteration);
    is_last
}

#[inline]
fn complete(world: &mut World, crossing: &Crossing) {
    let &Crossing { root, boundary: Boundary { node: id, direction, .. }, .. } = crossing;
    let node = &mut world.tree[id];
    if node.phase.is_active() {
        node.phase = if direction.is_forward() { Phase::After } else { Phase::Before };
        if node.as_tween().is_some() {
            rank::complete(&mut world.tree, id, root);
            if direction.is_forward() {
                additive::complete(world, id)
            } else {
                jump::undo(world, id, crossing.writes(&world.tree))
            }
        }
        if id == root {
            additive::bake(world, root, root);
        }
        if world.tree[id].listeners.is_some() {
            let iteration = world.tree.repeat(id).iteration;
            announce(world, crossing, TWEEN_EVENT_UPDATE, iteration);
            announce(world, crossing, Edge::Complete.event(direction), iteration);
        }
    } else if !direction.is_forward() && loops::may_wind_on(world, crossing) {
        return begin_backward(world, crossing);
    } else {
        // A root that was turned round at one of its ends is there already, and has only to say so.
        announce(world, crossing, Edge::Complete.event(direction), world.tree.repeat(id).iteration);
    }
    if id == root {
        if !direction.is_forward() {
            endless::cut(world, root, Cut::Afresh);
        }
        finish::finish(world, root, if direction.is_forward() { Reason::Completed } else { Reason::Rewound });
    }
}

/// Begins a loop that has no start from the time 0, going backward.
#[cold]
fn begin_backward(world: &mut World, crossing: &Crossing) {
    if begin(world, crossing) {
        loops::enter_backward(world, crossing);
    }
}
