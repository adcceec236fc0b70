//! The calls that control a root.

use super::ensure_root;
use crate::error::{Result, ensure};
use crate::play::command::{self, Command};
use crate::play::control;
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
    control::reverse(world, root);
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
    let is_on_a_clock = matches!(command, Command::Advance(_)) && world.tree.extra(root).clock != ClockId::NONE;
    ensure!(!is_on_a_clock, TWEEN_ERROR_UNSUPPORTED, "only a root on TWEEN_CLOCK_NONE can be advanced");
    Ok(command::give(world, root, command)?)
}
