//! A flick in closed form. Each component glides against friction, until a spring takes over at the same velocity and
//! brings it to a bound or a snapping point.

use std::f64::consts::LOG2_E;

use super::real::Real;
use super::spring::{Response, SETTLED, Spring};
use crate::error::{Result, ensure, positive, within};

/// After this many time constants, nothing is left of a decay.
const SPENT: f64 = 60.0;

/// It bounds positions and distances, so that all that follows from them fits a float.
const FARTHEST: f64 = 1e30;

/// What the components have in common.
#[derive(Clone, Copy)]
pub struct Inertia<R> {
    pub friction: R,
    /// It is never cut off.
    pub spring: Response<R>,
}

impl<R: Real> Inertia<R> {
    /// The position at a time of a component that has these fields of a [`Glide`].
    #[inline(always)]
    pub fn at(&self, [start, goal, reach, since]: [R; 4], time: R) -> R {
        let glided = R::select(time.below(since), time, since);
        let left = reach * (glided * self.friction * time.constant(-LOG2_E)).exp2();
        let (sprung, longest) = (time - glided, time.constant(SPENT) / self.spring.decay);
        let [held, carried] = self.spring.uncut(R::select(sprung.below(longest), sprung, longest));
        goal + ((start - goal) + (reach - left)) * held + left * self.friction * carried
    }
}

/// One component's way.
#[derive(Clone, Copy, Default)]
pub struct Glide {
    pub start: f64,
    pub goal: f64,
    /// Friction alone would stop it this far from its start.
    pub reach: f64,
    /// The spring takes over at this time.
    pub since: f64,
}

/// One component as it is released.
#[derive(Clone, Copy)]
pub struct Release {
    pub position: f64,
    pub velocity: f64,
    pub bounds: [f64; 2],
    /// It is 0 if there is no grid.
    pub grid: f64,
}

#[derive(Clone, Copy)]
pub struct Flick {
    friction: f64,
    spring: Spring,
}

impl Flick {
    pub fn new(friction: f64, spring: Spring) -> Result<Self> {
        Ok(Self { friction: positive("the friction", friction)?, spring })
    }

    pub fn inertia(self) -> Inertia<f64> {
        Inertia { friction: self.friction, spring: self.spring.free_response() }
    }

    /// Where friction alone would leave a component.
    pub fn coast(self, release: Release) -> Result<f64> {
        let Release { position, velocity, bounds: [minimum, maximum], grid } = release;
        within("the position", position, -FARTHEST, FARTHEST)?;
        within("the velocity", velocity, -FARTHEST * self.friction, FARTHEST * self.friction)?;
        within("the grid", grid, 0.0, FARTHEST)?;
        let has_room = minimum <= maximum && minimum <= FARTHEST && maximum >= -FARTHEST;
        ensure!(has_room, TWEEN_ERROR_RANGE, "nothing is between the minimum {minimum:?} and the maximum {maximum:?}");
        Ok(position + velocity / self.friction)
    }

    /// For a component that [`Flick::coast`] accepts. `point` is its part of the snapping point, if there is one.
    pub fn glide(self, release: Release, point: Option<f64>) -> Glide {
        let (Release { position: start, bounds: [minimum, maximum], grid, .. }, reach) =
            (release, release.velocity / self.friction);
        let (natural, origin) = (start + reach, if minimum.abs() <= FARTHEST { minimum } else { 0.0 });
        let on_grid = Some(origin + libm::round((natural - origin) / grid) * grid).filter(|goal| goal.is_finite());
        let goal = point.or(on_grid).unwrap_or(natural).clamp(minimum, maximum);
        // The spring takes over when this much of the glide is left: at a bound, or else at twice the glide's miss.
        let (beyond, miss) = (natural - natural.clamp(minimum, maximum), (goal - natural).abs());
        let left = match beyond * reach {
            outward if outward < 0.0 => f64::INFINITY,
            outward if outward > 0.0 && miss == beyond.abs() => miss,
            _ => 2.0 * miss,
        };
        let since = if left < reach.abs() { libm::log(reach.abs() / left).min(SPENT) / self.friction } else { 0.0 };
        Glide { start, goal, reach, since }
    }

    /// How long it is until every component stays within `rest` of its goal. 0 is a share of the longest way.
    pub fn duration(self, glides: &[Glide], rest: f64) -> f64 {
        let size =
            glides.iter().fold(0.0, |most, glide| glide.reach.abs().max((glide.goal - glide.start).abs()).max(most));
        let rest = if rest > 0.0 { rest } else { (SETTLED * size).max(f64::MIN_POSITIVE) };
        let time_of = |&Glide { start, goal, reach, since }: &Glide| {
            let (miss, left) = (start + reach - goal, reach * libm::exp(-self.friction * since));
            match self.spring.time_to_come_within(rest, miss - left, left * self.friction) {
                // It is at rest before the spring takes over.
                0.0 => {
                    (libm::log((reach.abs() / (rest - miss.abs()).max(left.abs())).max(1.0)) / self.friction).min(since)
                }
                sprung => since + sprung,
            }
        };
        glides.iter().map(time_of).fold(0.0, f64::max)
    }
}

/// Where a drag to `position` is shown. Past a bound it meets more and more resistance, and never gets `reach` beyond.
pub fn rubber_band(position: f64, [minimum, maximum]: [f64; 2], reach: f64) -> f64 {
    // Just past a bound, it follows this share of the hand's way.
    const YIELD: f64 = 0.55;
    let inside = position.min(maximum).max(minimum);
    let pulled = YIELD * (position - inside).abs();
    if pulled == 0.0 || reach <= 0.0 {
        inside
    } else {
        inside + (1.0 / (1.0 / reach + 1.0 / pulled)).copysign(position - inside)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_flick_sets_off_at_its_velocity_never_jerks_and_comes_to_rest_in_time() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..500 {
            let spring = Spring::from_feel(0.1 + random.f64(), random.f64() - 0.5).unwrap();
            let (flick, mut draw) = (Flick::new(1.0 + 5.0 * random.f64(), spring).unwrap(), || random.f64() - 0.5);
            let (position, velocity, grid) = (300.0 * draw(), 4000.0 * draw(), (100.0 * draw()).max(0.0));
            let glide = flick.glide(Release { position, velocity, bounds: [-100.0, 100.0], grid }, None);
            let at = |time| flick.inertia().at([glide.start, glide.goal, glide.reach, glide.since], time);
            let slope = |from: f64| (at(from + 1e-7) - at(from)) / 1e-7;
            assert!((at(0.0) - position).abs() < 1e-9 && (slope(0.0) - velocity).abs() < 0.5);
            assert!((slope((glide.since - 1e-7).max(0.0)) - slope(glide.since)).abs() < 0.5);
            assert!(glide.goal.abs() <= 100.0 && (at(flick.duration(&[glide], 0.5)) - glide.goal).abs() <= 0.5 + 1e-9);
        }
    }
}
