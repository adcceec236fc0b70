//! Making tweens that play keyframe tracks, and changing how they mix.

use super::create::{self, Request};
use super::target::Destination;
use crate::error::Result;
use crate::host::OwnedUserData;
use crate::math::track::{Mixing, SharedTrack};
use crate::math::value::Format;
use crate::tree::{Kind, NodeId};
use crate::world::World;

/// A root that shares the track. `user` is taken over if the target has functions of its own.
pub fn create(
    world: &mut World,
    target: (Destination, Format),
    user: &mut OwnedUserData,
    track: &SharedTrack,
    flags: u32,
) -> Result<NodeId> {
    track.ensure_fits(target.1)?;
    let (kind, duration, track) = (Kind::FromTo, track.duration(), Some(track));
    create::tween(world, target, user, &[], Request { kind, duration, flags, oscillation: None, track })
}

/// Others may share the tween's track, so it gets a copy.
pub(super) fn change_mixing(world: &mut World, id: NodeId, change: &dyn Fn(&mut Mixing)) -> Result {
    let (track, mut mixing) = (world.tracks.of(id), world.tracks.of(id).mixing());
    change(&mut mixing);
    if mixing != track.mixing() {
        let copy = track.copy(world.tracks.heap(), mixing)?;
        world.tracks.set(id, &copy);
    }
    Ok(())
}
