//! Targets as hosts describe them.

use std::num::NonZeroU64;

use super::clock::scalable_clock;
use super::handles::animation_of;
use super::{ensure_root, queue};
use crate::abi::*;
use crate::capacity::{self, Counts};
use crate::error::{Result, choice, ensure, error};
use crate::ffi::playhead;
use crate::host::OwnedUserData;
use crate::math::value::{Format, Type};
use crate::target::{Accessor, Binding, HostPointer, Place, Sink};
use crate::world::World;

/// They are in the order of the TWEEN_TARGET_ constants.
#[derive(Clone, Copy)]
enum TargetKind {
    Value,
    Memory,
    Accessor,
    Functions,
    ClockScale,
    Playhead,
    Batched,
}

fn kind_of(described: &TweenTarget) -> Result<TargetKind> {
    use TargetKind::*;
    choice("TWEEN_TARGET_", described.kind, &[Value, Memory, Accessor, Functions, ClockScale, Playhead, Batched])
}

/// A target that has been checked, and has no tween yet.
#[derive(Clone, Copy)]
pub enum Destination {
    Direct(Sink),
    Bound(Binding),
}

impl Destination {
    /// What binding it takes.
    #[inline]
    pub(super) fn counts(&self, format: Format, user: &OwnedUserData) -> Counts {
        let Self::Bound(binding) = self else { return Counts::NONE };
        // A root needs an extra to be sought.
        let playheads = binding.is_playhead().into();
        Counts {
            bound_blocks: format.width(),
            resources: user.resources(),
            playheads,
            extras: playheads,
            ..Counts::NONE
        }
    }
}

pub fn in_memory(pointer: Option<HostPointer>) -> Result<Sink> {
    pointer.map(Sink::Memory).ok_or_else(|| error!(TWEEN_ERROR_NULL, "the target's memory is NULL"))
}

/// `memory` stands for the description's own field.
pub fn resolve(world: &World, described: &TweenTarget, memory: Option<HostPointer>) -> Result<(Destination, Format)> {
    let &TweenTarget { object, property, get, set, .. } = described;
    let (kind, format) = (kind_of(described)?, Format::new(Type::new(described.value_type)?, described.count)?);
    ensure!(
        property != TWEEN_ANY_PROPERTY
            || !matches!(kind, TargetKind::Accessor | TargetKind::Functions | TargetKind::Batched),
        TWEEN_ERROR_RANGE,
        "TWEEN_ANY_PROPERTY is for killing and asking; a tween needs one property"
    );
    let binding = Binding { get, set, object, property, format, ..Binding::default() };
    let is_one_double = format.kind() == Type::F64 && format.count() == 1;
    let destination = match kind {
        TargetKind::Value => {
            ensure!(
                memory.is_none() && described.accessor == 0 && set.is_none(),
                TWEEN_ERROR_UNSUPPORTED,
                "the target has memory, an accessor or a setter, but its kind is TWEEN_TARGET_VALUE"
            );
            Destination::Direct(Sink::Value)
        }
        TargetKind::Memory => Destination::Direct(in_memory(memory)?),
        TargetKind::Accessor => Destination::Bound(through_accessor(world, described, binding)?),
        TargetKind::Batched => {
            let binding = through_accessor(world, described, binding)?;
            let takes_batches = world.bindings.accessor(binding.accessor).set_batch.is_some();
            ensure!(takes_batches, TWEEN_ERROR_NO_ACCESSOR, "a batched target needs an accessor that has set_batch");
            let (known_as, object) = (Some(batched_object(described)?), described.user.expose_provenance() as u64);
            Destination::Bound(Binding { known_as, object, ..binding })
        }
        TargetKind::Functions => {
            ensure!(set.is_some(), TWEEN_ERROR_NO_ACCESSOR, "the target has no setter");
            Destination::Bound(binding)
        }
        TargetKind::ClockScale => {
            ensure!(is_one_double, TWEEN_ERROR_RANGE, "a clock's scale is one component of TWEEN_TYPE_F64");
            Destination::Direct(Sink::ClockScale(scalable_clock(world, object)?))
        }
        TargetKind::Playhead => {
            ensure!(is_one_double, TWEEN_ERROR_RANGE, "a playhead is one component of TWEEN_TYPE_F64");
            let root = animation_of(world, object).map_err(|error| match error.status {
                TWEEN_GONE => error!(TWEEN_GONE, "the playhead's root has gone, or belongs to another manager"),
                _ => error,
            })?;
            ensure_root(&world.tree, root, "animate the playhead of")?;
            queue::refuse(&world.tree, root, "animate the playhead of")?;
            Destination::Bound(Binding { format, ..playhead::binding(object) })
        }
    };
    Ok((destination, format))
}

fn through_accessor(world: &World, described: &TweenTarget, binding: Binding) -> Result<Binding> {
    let accessor = world.bindings.accessor_number(described.accessor)?;
    let Accessor { get, set, ref user, .. } = *world.bindings.accessor(accessor);
    Ok(Binding { get, set, user: user.borrowed(), accessor, ..binding })
}

fn batched_object(described: &TweenTarget) -> Result<NonZeroU64> {
    NonZeroU64::new(described.object).ok_or_else(|| error!(TWEEN_ERROR_RANGE, "a batched target's object is 0"))
}

/// The place that a host means when it kills or asks by target.
pub fn place_asked(world: &World, described: &TweenTarget) -> Result<Place> {
    let &TweenTarget { object, property, memory, count, .. } = described;
    match kind_of(described)? {
        TargetKind::Value => Err(error!(TWEEN_ERROR_UNSUPPORTED, "a tween's own value is reached only by its handle")),
        TargetKind::Memory => {
            let size = Type::new(described.value_type)?.size();
            ensure!(!memory.is_null(), TWEEN_ERROR_NULL, "the target's memory is NULL");
            ensure!(count > 0, TWEEN_ERROR_RANGE, "the count of components is 0");
            Ok(Place::memory(memory.addr() as u64, u64::from(count) * size as u64))
        }
        TargetKind::Accessor => {
            Ok(Place::of_accessor(world.bindings.accessor_number(described.accessor)?, object, property))
        }
        TargetKind::Functions => Ok(Place::of_functions(described.set, described.user, object, property)),
        TargetKind::Batched => Ok(Place::of_object(batched_object(described)?, property)),
        TargetKind::ClockScale => Ok(Place::of_clock(scalable_clock(world, object)?)),
        TargetKind::Playhead => Ok(playhead::binding(object).place()),
    }
}

pub fn add_accessor(world: &mut World, described: &TweenAccessor, user: &mut OwnedUserData) -> Result<u32> {
    let &TweenAccessor { get, set, set_batch, reserved, .. } = described;
    ensure!(reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenAccessor's reserved field must be 0");
    ensure!(
        set.is_some() || set_batch.is_some(),
        TWEEN_ERROR_NO_ACCESSOR,
        "the accessor has neither set nor set_batch"
    );
    world.bindings.reserve_accessor()?;
    if set_batch.is_some() {
        capacity::admit_batch_accessor(world)?;
    }
    Ok(world.bindings.add_accessor(Accessor { get, set, set_batch, user: user.take() }))
}
