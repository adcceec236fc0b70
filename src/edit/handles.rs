//! From handles to what they name.

use crate::abi::*;
use crate::error::{Error, Result, error};
use crate::tree::NodeId;
use crate::world::World;

#[inline]
pub fn ensure_manager(world: &World, handle: TweenManager) -> Result {
    if handle == world.handles.manager() { Ok(()) } else { Err(misdirected(world, handle, "a manager")) }
}

#[inline]
pub fn animation_of(world: &World, handle: TweenId) -> Result<NodeId> {
    let found = world.handles.key(handle).and_then(|key| world.tree.find(key));
    found.ok_or_else(|| misdirected(world, handle, "an animation"))
}

/// The number of a snapshot.
pub fn snapshot_of(world: &World, handle: TweenSnapshot) -> Result<u64> {
    let found = number_of(world, handle).filter(|&number| world.snapshots.contains(number));
    found.ok_or_else(|| misdirected(world, handle, "a snapshot"))
}

pub(super) fn number_of(world: &World, handle: u64) -> Option<u64> {
    world.handles.key(handle)?.number()
}

/// What a handle reaches in this manager, if anything.
pub fn kind_of(world: &World, handle: u64) -> Option<&'static str> {
    let key = world.handles.key(handle)?;
    match key.number() {
        Some(number) if world.snapshots.contains(number) => Some("snapshot"),
        Some(number) => world.clocks.find(number).map(|_| "clock"),
        None if handle == world.handles.manager() => Some("manager"),
        None => world.tree.find(key).map(|id| world.tree[id].body.kind().1),
    }
}

/// The error for a handle that is not the `wanted` kind of thing.
#[cold]
pub fn misdirected(world: &World, handle: u64, wanted: &str) -> Error {
    let wrong = |kind| error!(TWEEN_ERROR_WRONG_KIND, "the handle is a {kind}'s, and {wanted} is needed");
    kind_of(world, handle).map_or(Error::GONE, wrong)
}
