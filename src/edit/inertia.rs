//! Making tweens that glide on from a release.

use std::array::from_fn;

use super::create::{self, Request};
use super::shape;
use super::target::Destination;
use crate::capacity::{Counts, admit};
use crate::error::{Result, ensure};
use crate::host::OwnedUserData;
use crate::math::inertia::{Flick, Glide};
use crate::math::value::{Format, Numbers, Type, Value};
use crate::motion::Dimensions;
use crate::tree::{Kind, NodeId};
use crate::world::World;

/// `user` is taken over if the target has functions of its own.
pub fn create(
    world: &mut World,
    target @ (_, format): (Destination, Format),
    user: &mut OwnedUserData,
    (flick, glides): (Flick, &[Glide]),
    duration: f64,
    flags: u32,
) -> Result<NodeId> {
    let (kind, count) = (format.kind(), format.count());
    let has_axes = !matches!(kind, Type::Quaternion | Type::Color | Type::Color8);
    ensure!(has_axes, TWEEN_ERROR_UNSUPPORTED, "inertia moves numbers and angles, not a {kind:?}");
    ensure!(
        glides.len() == count,
        TWEEN_ERROR_RANGE,
        "the inertia has {} components, and the target {count}",
        glides.len()
    );
    let numbers = |field: fn(&Glide) -> f64| -> Numbers {
        from_fn(|block| from_fn(|part| glides.get(4 * block + part).map_or(0.0, field)))
    };
    let ends = [numbers(|glide| glide.start), numbers(|glide| glide.goal)];
    let ends = ends.map(|end| Value::from_blocks(end[..format.width()].iter().map(|&block| kind.encode(block))));
    let terms = [numbers(|glide| glide.reach), numbers(|glide| glide.since)];
    // The course gets its room first, since nothing may fail once there is a tween.
    admit(world, Counts { courses: 1, ..Counts::NONE })?;
    world.courses.reserve(None, Dimensions::new(format, Kind::FromTo))?;
    let request = Request { kind: Kind::FromTo, duration, flags, oscillation: None, track: None };
    let id = create::tween(world, target, user, &ends, request)?;
    let course = shape::course(world, id)?;
    world.courses.set_inertia(course, flick.inertia(), &terms);
    Ok(id)
}
