//! Moving one root's playhead without its clock: seek, restart, complete and advance.

use super::boundary::{Crossing, Manner, pass};
use super::endless::{self, Cut};
use super::playhead::{NOISE, Reach, boundary_ahead, is_held, retime};
use super::{
    additive, compile, control, events, finish, jump, loops, query, rejoin, replace, resume, signal, update, write,
};
use crate::abi::{TWEEN_MAX_TIME, TWEEN_REASON_REWOUND};
use crate::capacity::{Counts, admit};
use crate::handle::Key;
use crate::math::timing::{Direction, Edge, Phase, SLACK, tie};
use crate::store::Grown;
use crate::tree::{Body, Boundary, Flags, NodeId, Playhead, UNENDING};
use crate::world::World;

/// A seek's slack stops growing after this many iterations, or far into a loop it would swallow whole ones.
const SLACK_ITERATIONS: f64 = 256.0;

#[derive(Clone, Copy)]
pub enum Command {
    Restart,
    Seek {
        time: f64,
        fires: bool,
    },
    Complete,
    Advance(f64),
    /// It is a silent seek back to where a root was before a clip in it was reloaded, which may be at a hold.
    Rejoin {
        time: f64,
        is_at_hold: bool,
    },
    /// It goes silently forward to where a saved root was.
    Resume(resume::Place),
}

/// A command, from when it is given until its playhead arrives.
pub struct PendingCommand {
    pub root: Key,
    command: Command,
    /// It is the root's when the playhead set out.
    epoch: Option<u32>,
    reach: Reach,
}

impl PendingCommand {
    pub fn has_set_out(&self) -> bool {
        self.epoch.is_some()
    }

    /// A reload lifts every stack of offsets once, for all the roots that rejoin.
    pub fn has_lifted_stacks(&self) -> bool {
        matches!(self.command, Command::Rejoin { .. })
    }
}

/// Changes the root's state at once, and leaves the move itself on the host queue.
pub fn give(world: &mut World, root: NodeId, command: Command) -> Grown {
    let moves = match command {
        Command::Complete => {
            !world.tree[root].is(Flags::FINISHED) || query::reason_of(&world.tree[root]) == TWEEN_REASON_REWOUND
        }
        Command::Advance(_) => !is_held(&world.tree, root),
        Command::Restart | Command::Seek { .. } | Command::Rejoin { .. } | Command::Resume(_) => true,
    };
    if !moves {
        return Ok(());
    }
    admit(world, Counts { extras: world.tree.lacks_extra(root), ..Counts::NONE })?;
    world.host.reserve_command()?;
    world.tree.extra_mut(root);
    control::interrupt(&mut world.tree, root);
    take_from_clock(world, root);
    let tree = &mut world.tree;
    if matches!(command, Command::Restart | Command::Complete) {
        tree[root].flags -= Flags::REVERSED;
        tree.extra_mut(root).speed = tree.extra(root).speed.abs();
    }
    if matches!(command, Command::Restart) {
        tree[root].flags -= Flags::PAUSED;
    }
    if !matches!(command, Command::Advance(_)) {
        control::revive(tree, root);
    }
    world.host.push_command(PendingCommand { root: tree.key(root), command, epoch: None, reach: Reach::default() });
    Ok(())
}

/// Writes a root's playhead for a tween. The root is paused, or its clock would move it too.
pub fn drive(world: &mut World, root: NodeId, time: f64) -> Grown {
    if !time.is_nan() {
        let (time, fires) = (time.clamp(0.0, TWEEN_MAX_TIME), !world.scratch.is_loading_playback);
        give(world, root, Command::Seek { time, fires })?;
        control::set_paused(world, root, true);
    }
    Ok(())
}

pub(super) fn take_from_clock(world: &mut World, root: NodeId) {
    if !world.tree[root].is(Flags::COMMANDED) {
        retime(world, root, |world| world.tree[root].flags |= Flags::COMMANDED);
    }
}

/// Gives a root back to its clock.
pub fn end(world: &mut World, root: NodeId) {
    retime(world, root, |world| world.tree[root].flags -= Flags::COMMANDED);
    if world.tree[root].is(Flags::FINISHED) {
        finish::free_later(world, root);
    }
}

/// Goes on until the host is needed, and returns false, or until the command is over.
pub fn run(world: &mut World, pending: &mut PendingCommand) -> bool {
    let Some(root) = world.tree.find(pending.root) else { return true };
    let epoch = world.tree.extra(root).command_epoch;
    if pending.epoch.is_none_or(|given| given == epoch) {
        take_from_clock(world, root);
        if pending.epoch.replace(epoch).is_some() || set_out(world, root, pending) {
            while world.tree.extra(root).command_epoch == epoch && take_step(world, root, pending) {
                if world.host.blocks() {
                    return false;
                }
            }
        }
    }
    if world.tree.find(pending.root).is_some() && world.tree[root].is(Flags::COMMANDED) {
        write::write_running(world, root, world.tree[root].standing_time());
        if matches!(pending.command, Command::Advance(_)) && pending.reach.rewinds {
            write::with_active(world, root, |world, active| {
                active.iter().for_each(|&id| events::fire_update(world, id))
            });
        }
        if matches!(pending.command, Command::Rejoin { .. }) {
            rejoin::arrive(world, root);
        }
        end(world, root);
    }
    true
}

/// Returns whether there are boundaries to pass one by one.
fn set_out(world: &mut World, root: NodeId, pending: &mut PendingCommand) -> bool {
    update::begin_run(world, !world.progress.is_updating && !world.host.has_commands());
    let node = &world.tree[root];
    let (is_compiled, is_replaced, is_finished) =
        (node.is(Flags::COMPILED), node.is(Flags::REPLACED), node.is(Flags::FINISHED));
    if node.as_timeline().is_some() {
        world.tree.summary_mut(root).horizon = f64::NEG_INFINITY;
    }
    if matches!(pending.command, Command::Restart | Command::Seek { .. }) {
        signal::rearm(&mut world.tree, root);
    }
    match pending.command {
        Command::Restart if is_compiled => return_to_start(world, root),
        Command::Restart => {}
        Command::Advance(_) if is_replaced => {}
        Command::Complete if is_finished => {}
        command => {
            if compile::compile_early(world, root) {
                pending.reach = reach_of(world, root, command);
                return true;
            }
        }
    }
    false
}

fn reach_of(world: &mut World, root: NodeId, command: Command) -> Reach {
    let tree = &mut world.tree;
    match command {
        Command::Advance(dt) => {
            let (rate, time) = (tree.rate(root), tree[root].standing_time());
            let (direction, step) = (Direction::of(dt).flipped_if(rate < 0.0), dt * rate);
            Reach::playing(direction, time + step, step, NOISE * (time.abs() + step.abs()))
        }
        Command::Seek { .. } | Command::Rejoin { .. } => {
            control::revive(tree, root);
            Reach { direction: Direction::Backward, leaves: true, ..Reach::default() }
        }
        Command::Resume(_) => Reach::default(),
        Command::Complete | Command::Restart => {
            tree.extra_mut(root).repeat.cut_short();
            endless::cut(world, root, Cut::All);
            // A queue stops short of its own end, and waits.
            let goal = if world.tree[root].is_queue() { UNENDING / 2.0 } else { f64::INFINITY };
            Reach { goal, leaves: true, ..Reach::default() }
        }
    }
}

pub(super) fn return_to_start(world: &mut World, root: NodeId) {
    additive::unbake(world, root);
    loops::forget_winding(world, root);
    replace::revive_children(world, root, true);
    jump::rewind(world, root);
    endless::cut(world, root, Cut::Afresh);
    let (delay, tree) = (world.tree.extra(root).delay, &mut world.tree);
    control::renew_run(tree, root);
    tree[root].set_playhead(Playhead::At(-delay));
    replace::rearm(tree, root);
}

/// Passes one boundary. Returns false when the playhead has arrived.
fn take_step(world: &mut World, root: NodeId, PendingCommand { command, reach, .. }: &mut PendingCommand) -> bool {
    let (manner, heading) = match *command {
        Command::Seek { time, fires } => return seek_step(world, root, reach, time, fires, false),
        Command::Rejoin { time, is_at_hold } => return seek_step(world, root, reach, time, false, is_at_hold),
        Command::Resume(place) => {
            return resume::next_crossing(world, root, place).map(|crossing| go_past(world, &crossing)).is_some();
        }
        Command::Advance(dt) => (Manner::Playing, Direction::of(dt)),
        Command::Complete | Command::Restart => (Manner::Completing, Direction::Forward),
    };
    let (boundary, direction) = (boundary_ahead(world, root, reach.direction, heading), reach.direction);
    let room = boundary.and_then(|boundary| reach.room_past(&world.tree[root], world.tree.extra(root), &boundary));
    let Some((boundary, room)) = boundary.zip(room) else {
        let time = match manner {
            Manner::Playing => reach.goal,
            _ if world.tree[root].is_queue() => return false,
            _ => world.tree.total(root),
        };
        world.tree[root].set_playhead(Playhead::At(time));
        return false;
    };
    go_past(world, &Crossing { root, direction, manner, boundary, room });
    // A loop that is wound on takes its goal with it.
    reach.goal += world.tree[root].standing_time() - boundary.time;
    true
}

fn go_past(world: &mut World, crossing: &Crossing) {
    world.tree[crossing.root].set_playhead(Playhead::At(crossing.boundary.time));
    pass(world, crossing);
}

/// A seek goes back past everything later than its time, and then forward past everything up to it.
fn seek_step(world: &mut World, root: NodeId, reach: &mut Reach, time: f64, fires: bool, stops_at_hold: bool) -> bool {
    // This is worked out each time, since a tween with a pace learns its duration as it begins.
    let (repeat, tree) = (*world.tree.repeat(root), &mut world.tree);
    reach.goal = time.clamp(0.0, tree.total(root));
    reach.most_slack = SLACK * reach.goal.min(SLACK_ITERATIONS * (tree[root].duration + repeat.gap));
    reach.noise = NOISE * reach.goal;

    let (direction, manner) = (reach.direction, if fires { Manner::Firing } else { Manner::Muted });
    let crossing = world.cues.next_boundary(tree, root, direction).and_then(|boundary| {
        reach.room_past(&tree[root], tree.extra(root), &boundary).map(|room| Crossing {
            root,
            direction,
            manner,
            boundary,
            room,
        })
    });
    let is_in_last_iteration = tree[root].phase == Phase::Running && repeat.iteration == repeat.last;
    // The root's last END is left for the next update, and so is what follows the hold at which it waits.
    let is_left = |Boundary { node, edge, time, .. }: Boundary| {
        let is_the_hold = || matches!(tree[node].body, Body::Hold) && edge == Edge::End && tie(time, reach.goal);
        direction.is_forward() && ((is_in_last_iteration && node == root) || (stops_at_hold && is_the_hold()))
    };
    match crossing {
        Some(crossing) if !is_left(crossing.boundary) => go_past(world, &crossing),
        None if !direction.is_forward() => {
            reopen(world, root, Manner::Muted);
            reach.direction = Direction::Forward;
        }
        _ => {
            tree[root].set_playhead(Playhead::At(reach.goal));
            return false;
        }
    }
    true
}

/// Takes a root that is past its last END silently back to just before it.
pub(super) fn reopen(world: &mut World, root: NodeId, manner: Manner) {
    let (repeat, direction) = (*world.tree.repeat(root), Direction::Backward);
    let step_back = |world: &mut World| {
        let boundary = world.cues.next_boundary(&mut world.tree, root, direction).expect("it has ended");
        pass(world, &Crossing { root, direction, manner, boundary, room: 0.0 });
    };
    let had_completed = world.tree[root].phase == Phase::After;
    if had_completed {
        step_back(world);
    }
    if world.tree[root].phase == Phase::Ended && (had_completed || repeat.iteration == repeat.last) {
        step_back(world);
    }
}
