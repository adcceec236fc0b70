//! The getter and the setter of a root's playhead.
//!
//! They enter the library as a host's own would. So the rules for calls from inside host functions order the seeks,
//! bound tweens that drive each other, and end a tween whose root has gone.

use std::ffi::c_void;

use super::table::{on_animation, status};
use crate::abi::*;
use crate::error::{Error, Result};
use crate::play::{command, query};
use crate::target::Binding;
use crate::tree::NodeId;
use crate::world::World;

/// All of the binding of a root's playhead but its format.
pub fn binding(root: TweenId) -> Binding {
    Binding { get: Some(get), set: Some(set), object: root, accessor: Binding::PLAYHEAD, ..Binding::default() }
}

/// One that has been put in a timeline has no playhead any more.
fn still_root(world: &World, id: NodeId) -> Result<NodeId> {
    if world.tree[id].parent().is_none() { Ok(id) } else { Err(Error::GONE) }
}

unsafe extern "C" fn get(root: TweenId, _: u32, time: *mut c_void, _: u32, _: *mut c_void) -> i32 {
    let found = on_animation(root, |world, id| still_root(world, id).map(|root| query::own_time(world, root)));
    // SAFETY: the library passes room for a value of the target, which is one double.
    found.map(|found| unsafe { time.cast::<f64>().write(found) }).map_or_else(|status| status, |()| 1)
}

unsafe extern "C" fn set(root: TweenId, _: u32, time: *const c_void, _: u32, _: *mut c_void) -> TweenStatus {
    // SAFETY: the library passes a value of the target, which is one double.
    let time = unsafe { time.cast::<f64>().read() };
    status(on_animation(root, |world, id| Ok(command::drive(world, still_root(world, id)?, time)?)))
}
