//! A course's settings without its values, by which a clip shapes tweens of any format.

use super::Dimensions;
use super::course::{Course, Easing};
use crate::error::{Result, ensure, error};
use crate::math::curve::{Curve, Segment};
use crate::math::oscillation::Oscillation;
use crate::math::spring::Spring;
use crate::math::value::{ColorMode, Turn};
use crate::store::Pool;

pub enum Pacing {
    Curve(Curve<Vec<Segment>>),
    Spring(Spring),
}

/// It has no pace, since the duration that one gives is part of a clip's layout.
pub struct Outline {
    pub dimensions: Dimensions,
    pub oscillation: Option<Oscillation>,
    pub pacing: Pacing,
    pub turn: Turn,
    pub color: ColorMode,
}

impl Outline {
    pub(super) fn of(course: &Course, tables: &Pool<Segment>) -> Result<Self> {
        let Course { dimensions, oscillation, easing, turn, color, has_goal, has_launch, .. } = *course;
        ensure!(!course.is_hosted(), TWEEN_ERROR_UNSUPPORTED, "a clip cannot hold an ease or path function");
        ensure!(!has_goal, TWEEN_ERROR_UNSUPPORTED, "a clip cannot hold a tween that has been retargeted");
        ensure!(!has_launch, TWEEN_ERROR_UNSUPPORTED, "a clip cannot hold a velocity; give it to an instance's spring");
        let pacing = match easing {
            Easing::Curve(curve) => Pacing::Curve(curve.map_table(|&table| tables[table].to_vec())),
            Easing::Spring(spring, _) => Pacing::Spring(spring),
            Easing::Inertia(_) => return Err(error!(TWEEN_ERROR_UNSUPPORTED, "a clip cannot hold inertia")),
        };
        Ok(Self { dimensions, oscillation, pacing, turn, color })
    }
}
