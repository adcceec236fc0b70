//! What the host asks for, checked and admitted.
//!
//! Each call here checks its arguments, then takes all the memory that it needs, and only then changes anything.

pub mod clock;
pub mod compose;
pub mod configure;
pub mod control;
pub mod create;
pub mod handles;
pub mod inertia;
pub mod instance;
pub mod queue;
pub mod reload;
pub mod shape;
pub mod target;
pub mod track;

use crate::abi::TWEEN_KIND_TIMELINE;
use crate::capacity::{Counts, admit};
use crate::error::{Result, ensure, error};
use crate::store::Grown;
use crate::tree::{Extra, Flags, NodeId, Tree, Tween};
use crate::world::World;

#[inline]
pub fn as_tween(tree: &Tree, id: NodeId) -> Result<&Tween> {
    let wrong =
        || error!(TWEEN_ERROR_WRONG_KIND, "the handle is a {}'s, and a tween is needed", tree[id].body.kind().1);
    tree[id].as_tween().ok_or_else(wrong)
}

#[inline]
pub fn ensure_timeline(tree: &Tree, id: NodeId) -> Result {
    let (kind, name) = tree[id].body.kind();
    ensure!(kind == TWEEN_KIND_TIMELINE, TWEEN_ERROR_WRONG_KIND, "the handle is a {name}'s, and a timeline is needed");
    Ok(())
}

#[inline]
pub fn ensure_unmoved(tree: &Tree, id: NodeId, what: &str) -> Result {
    ensure!(!tree[id].is(Flags::COMPILED), TWEEN_ERROR_STARTED, "cannot {what} once the root has moved");
    let is_in_instance = tree[id].parent().is_some_and(|parent| tree.draft_of(parent).is_none());
    ensure!(!is_in_instance, TWEEN_ERROR_UNSUPPORTED, "cannot {what} inside an instance of a clip");
    Ok(())
}

#[inline]
pub fn ensure_root(tree: &Tree, id: NodeId, what: &str) -> Result {
    ensure!(tree[id].parent().is_none(), TWEEN_ERROR_NOT_ROOT, "cannot {what} a timeline's child; use its root");
    Ok(())
}

/// An animation's extra, which is made if it has none.
fn extra_mut(world: &mut World, id: NodeId) -> Grown<&mut Extra> {
    admit(world, Counts { extras: world.tree.lacks_extra(id), ..Counts::NONE })?;
    Ok(world.tree.extra_mut(id))
}
