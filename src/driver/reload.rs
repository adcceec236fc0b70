//! Reloading a clip, for which the offsets of additive tweens have to be off their targets.

use super::{Driver, stacks};
use crate::clip::SharedClip;
use crate::edit;
use crate::error::Result;
use crate::persist::ensure_at_rest;
use crate::play::additive;

pub fn reload(driver: &mut Driver, old: &SharedClip, new: &SharedClip) -> Result {
    ensure_at_rest(driver.world(), "reload a clip")?;
    additive::queue_all_stacks(driver.world());
    stacks::lift_queued(driver);
    // A getter or a setter may have let another thread in.
    ensure_at_rest(driver.world(), "reload a clip")?;
    edit::reload::reload(driver.world(), old, new)
}
