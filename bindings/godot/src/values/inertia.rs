//! A glide as a script describes it.

use std::ptr;

use godot::prelude::*;
use tween::*;

use super::argument::items;
use super::kind::Kind;
use crate::struct_size;

/// Each vector has a number for every component, or is empty for an option that has not been set.
#[derive(Clone, Default)]
pub struct Inertia {
    pub position: Vec<f64>,
    pub velocity: Vec<f64>,
    pub friction: f64,
    pub minimum: Vec<f64>,
    pub maximum: Vec<f64>,
    pub grid: Vec<f64>,
    /// One after another.
    pub points: Vec<f64>,
    pub bounce: f64,
    pub rest_distance: f64,
}

impl Inertia {
    /// `snap` is the spacing of a grid, or an array of points.
    pub fn set_snap(&mut self, kind: Kind, snap: &Variant) -> Result<(), String> {
        (self.grid, self.points) = match items(snap) {
            Some(points) => {
                let points = points.iter().map(|point| kind.numbers("a point", point));
                (Vec::new(), points.collect::<Result<Vec<_>, _>>()?.concat())
            }
            None => (kind.numbers("the spacing", snap)?, Vec::new()),
        };
        Ok(())
    }

    /// # Safety
    /// The target goes to no other constructor.
    pub unsafe fn create(&self, manager: TweenManager, target: &TweenTarget, flags: u32) -> TweenId {
        // SAFETY: the struct points into `self`; the caller vouches for the target.
        unsafe { tween_inertia(manager, target, &self.as_raw(), flags) }
    }

    pub fn resting_place(&self) -> Vec<f64> {
        let mut place = self.position.clone();
        // SAFETY: the struct points into `self`, and there is room for each component.
        unsafe { tween_inertia_get_rest(&self.as_raw(), place.as_mut_ptr()) };
        place
    }

    fn as_raw(&self) -> TweenInertia {
        let optional = |numbers: &[f64]| if numbers.is_empty() { ptr::null() } else { numbers.as_ptr() };
        TweenInertia {
            size: struct_size::<TweenInertia>(),
            count: self.position.len() as u32,
            position: self.position.as_ptr(),
            velocity: self.velocity.as_ptr(),
            friction: self.friction,
            minimum: optional(&self.minimum),
            maximum: optional(&self.maximum),
            grid: optional(&self.grid),
            points: optional(&self.points),
            point_count: (self.points.len() / self.position.len()) as u32,
            reserved: 0,
            spring_duration: 0.0,
            spring_bounce: self.bounce,
            rest_distance: self.rest_distance,
        }
    }
}
