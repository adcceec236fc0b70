use arrayvec::ArrayVec;

use super::arguments::{self, Array};
use super::table::{new_animation, status, without_manager};
use crate::abi::*;
use crate::edit::inertia;
use crate::edit::target::resolve;
use crate::error::{Result, at_most, ensure, positive, within};
use crate::host::OwnedUserData;
use crate::math::inertia::{Flick, Glide, Release, rubber_band};
use crate::math::spring::Spring;
use crate::target::HostPointer;

const MOST: usize = TWEEN_MAX_COMPONENTS as usize;

/// A tween that glides on from a release and slows down by friction. Where a component comes to a bound, or nears the
/// place that it snaps to, a spring takes over at the same velocity. It lasts until it is at rest, and ends exactly on
/// the place that tween_inertia_get_rest() gives. The target has numbers or angles, and needs no getter. An ease, a path, a
/// spring, a velocity and retargeting are refused with TWEEN_ERROR_UNSUPPORTED; replace it instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_inertia(
    manager: TweenManager,
    target: *const TweenTarget,
    inertia: *const TweenInertia,
    flags: u32,
) -> TweenId {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (described, readable) = unsafe { arguments::read_struct(target) };
    let mut user = OwnedUserData::new(described.user, described.release);
    // SAFETY: the caller passes NULL or a struct of the size that it states, and vouches for its arrays.
    let decoded = unsafe { decode(inertia) };
    new_animation(manager, |world| {
        readable?;
        // SAFETY: the header has the caller keep a target's memory, in its format, for as long as the tween.
        let target = resolve(world, &described, unsafe { HostPointer::new(described.memory) })?;
        let (flick, glides, duration) = decoded?;
        inertia::create(world, target, &mut user, (flick, &glides), duration, flags)
    })
}

/// Stores where a tween_inertia() with these settings would come to rest: one double for each component.
/// Needs no manager; failures are written to stderr.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_inertia_get_rest(inertia: *const TweenInertia, position: *mut f64) -> TweenStatus {
    status(without_manager(|| {
        // SAFETY: the caller passes NULL or a struct of the size that it states, and vouches for its arrays.
        let goals: ArrayVec<_, MOST> = unsafe { decode(inertia) }?.1.iter().map(|glide| glide.goal).collect();
        // SAFETY: the caller passes NULL or room for a double per component.
        unsafe { arguments::write_out("position", position, &goals) }
    }))
}

/// Where to show something that is dragged to `position`. Between the bounds that is the position itself; past one it
/// follows 0.55 of the way at first, then less and less, and never gets further than `reach`. If `maximum` is below
/// `minimum`, as for a list that is shorter than its view, it counts as `minimum`. A NaN position gives NaN.
#[unsafe(no_mangle)]
pub extern "C" fn tween_rubber_band(position: f64, minimum: f64, maximum: f64, reach: f64) -> f64 {
    if position.is_nan() { position } else { rubber_band(position, [minimum, maximum], reach) }
}

/// Gives the duration too.
///
/// # Safety
/// `pointer` is NULL or a struct of the size that it states, whose arrays are NULL or as its fields say.
unsafe fn decode(pointer: *const TweenInertia) -> Result<(Flick, ArrayVec<Glide, MOST>, f64)> {
    // SAFETY: the caller vouches for the struct.
    let given = unsafe { arguments::required_struct(pointer) }?;
    let count = given.count as usize;
    ensure!(given.reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenInertia's reserved field must be 0");
    ensure!(count > 0, TWEEN_ERROR_RANGE, "the count of components is 0");
    at_most!(TWEEN_MAX_COMPONENTS, count, "components");
    at_most!(TWEEN_MAX_WAYPOINTS, given.point_count, "snapping points");
    // SAFETY: the caller vouches for a number per component in each array that is not NULL, and for the points.
    let (positions, velocities, points, optional) = unsafe {
        (
            Array::new("the position", given.position, given.count)?,
            Array::new("the velocity", given.velocity, given.count)?,
            Array::new("the array of points", given.points, given.point_count * given.count)?,
            [given.minimum, given.maximum, given.grid].map(|array| Array::new("", array, given.count).ok()),
        )
    };
    let period = if given.spring_duration == 0.0 {
        1.0 / positive("the friction", given.friction)?
    } else {
        given.spring_duration
    };
    let flick = Flick::new(given.friction, Spring::from_feel(period, given.spring_bounce)?)?;

    let (mut releases, mut stops) = (ArrayVec::<_, MOST>::new(), [0.0; MOST]);
    for (part, stop) in stops.iter_mut().enumerate().take(count) {
        let [minimum, maximum, grid] = optional.map(|array| array.map(|array| array.get(part)));
        let (minimum, maximum) = (minimum.unwrap_or(f64::NEG_INFINITY), maximum.unwrap_or(f64::INFINITY));
        let bounds = [minimum, if maximum < minimum { minimum } else { maximum }];
        let release = Release {
            position: positions.get(part),
            velocity: velocities.get(part),
            bounds,
            grid: grid.unwrap_or(0.0),
        };
        *stop = flick.coast(release)?.clamp(bounds[0], bounds[1]);
        releases.push(release);
    }
    points.iter().try_for_each(|part| within("a snapping point", part, -1e30, 1e30).map(drop))?;
    let miss = |first: &usize| (0..count).map(|part| (points.get(first + part) - stops[part]).powi(2)).sum::<f64>();
    let nearest = (0..points.len()).step_by(count).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let glide = |(part, &release)| flick.glide(release, nearest.map(|first| points.get(first + part)));
    let glides: ArrayVec<_, MOST> = releases.iter().enumerate().map(glide).collect();
    let duration = flick.duration(&glides, within("the rest distance", given.rest_distance, 0.0, f64::MAX)?);
    Ok((flick, glides, duration))
}
