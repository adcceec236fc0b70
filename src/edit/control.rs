//! The calls that control a root.

use super::{ensure_root, queue};
use crate::error::{Result, choice, ensure};
use crate::math::timing::{Direction, Stop};
use crate::play::command::{self, Command};
use crate::play::{self, control, loops, with_list};
use crate::schedule::ClockId;
use crate::tree::NodeId;
use crate::world::World;

pub fn set_paused(world: &mut World, root: NodeId, is_paused: bool) -> Result {
    ensure_root(&world.tree, root, if is_paused { "pause" } else { "resume" })?;
    control::set_paused(world, root, is_paused);
    Ok(())
}

pub fn reverse(world: &mut World, root: NodeId) -> Result {
    ensure_root(&world.tree, root, "reverse")?;
    queue::refuse(&world.tree, root, "reverse")?;
    control::reverse(world, root);
    Ok(())
}

pub fn play(world: &mut World, root: NodeId, direction: Direction) -> Result {
    ensure_root(&world.tree, root, "play")?;
    if !direction.is_forward() {
        queue::refuse(&world.tree, root, "reverse")?;
    }
    control::play(world, root, direction);
    Ok(())
}

pub fn command(world: &mut World, root: NodeId, command: Command) -> Result {
    let verb = match command {
        Command::Restart => "restart",
        Command::Seek { .. } | Command::Rejoin { .. } | Command::Resume(_) => "seek",
        Command::Complete => "complete",
        Command::Advance(_) => "advance",
    };
    ensure_root(&world.tree, root, verb)?;
    if !matches!(command, Command::Complete | Command::Advance(_)) {
        queue::refuse(&world.tree, root, verb)?;
    }
    let is_on_a_clock = matches!(command, Command::Advance(_)) && world.tree.extra(root).clock != ClockId::NONE;
    ensure!(!is_on_a_clock, TWEEN_ERROR_UNSUPPORTED, "only a root on TWEEN_CLOCK_NONE can be advanced");
    Ok(command::give(world, root, command)?)
}

pub fn stop_repeating(world: &mut World, id: NodeId, stop: u32) -> Result {
    let stop = choice("TWEEN_STOP_", stop, &[Stop::AfterIteration, Stop::AtStart, Stop::AtEnd])?;
    if world.tree[id].is_queue() {
        play::queue::close(world, id);
    } else {
        let is_endless = world.tree.subtree(id).any(|id| world.tree.repeat(id).endless);
        ensure!(is_endless, TWEEN_ERROR_UNSUPPORTED, "the animation has no endless loop to stop");
        loops::stop(world, id, stop);
    }
    Ok(())
}

/// Hands over an owner's roots, oldest first, once `prepare` has been told how many there are.
fn for_each_root_of(
    world: &mut World,
    owner: u64,
    prepare: impl FnOnce(&mut World, usize) -> Result,
    action: impl Fn(&mut World, NodeId) -> Result,
) -> Result {
    with_list(world, world.owners.owned_by(owner).count(), |world, roots| {
        roots.extend(world.owners.owned_by(owner).filter(|&id| world.tree[id].parent().is_none()));
        world.tree.sort_by_age(roots);
        prepare(world, roots.len())?;
        roots.iter().try_for_each(|&root| action(world, root))
    })
}

pub fn set_owner_paused(world: &mut World, owner: u64, is_paused: bool) -> Result {
    for_each_root_of(world, owner, |_, _| Ok(()), |world, root| set_paused(world, root, is_paused))
}

pub fn complete_owner(world: &mut World, owner: u64) -> Result {
    // An animation that has an owner has its extra, so the commands are all that takes memory.
    let reserve = |world: &mut World, count| Ok(world.host.reserve_commands(count)?);
    for_each_root_of(world, owner, reserve, |world, root| command(world, root, Command::Complete))
}
