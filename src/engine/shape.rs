//! Setters that shape a tween's course.

use super::Engine;
use crate::abi::*;
use crate::animation::{Id, Motion, Shape, Tween, TweenFlags};
use crate::curve::{Curve, Ease};
use crate::error::{Result, at_most, choice, ensure, error, positive};
use crate::host::{HostData, HostKey};
use crate::path::Joint;
use crate::spring::Spring;
use crate::value::{ColorMode, Format, Turn, Type, Value};

impl Engine {
    #[inline]
    pub(super) fn as_tween(&self, id: Id) -> Result<&Tween> {
        let wrong =
            || error!(TWEEN_ERROR_WRONG_KIND, "the handle is a {}'s, and a tween is needed", self[id].body.kind().1);
        self[id].as_tween().ok_or_else(wrong)
    }

    pub fn format_of(&self, id: Id) -> Result<Format> {
        self.as_tween(id).map(|tween| tween.format)
    }

    fn ensure_shapable(&self, id: Id, what: &str) -> Result {
        self.as_tween(id)?;
        self.ensure_unmoved(id, what)
    }

    /// For a tween that has not moved.
    fn reshape(&mut self, id: Id) -> &mut Shape {
        self.tween_mut(id).flags -= TweenFlags::READY;
        self.length_changed(id);
        self.shape_mut(id)
    }

    fn ensure_follows_a_path(&self, id: Id, what: &str) -> Result {
        let shape = self.shape(id);
        ensure!(
            shape.spring.is_none(),
            TWEEN_ERROR_UNSUPPORTED,
            "a spring goes straight to its goal, so it takes no {what}"
        );
        ensure!(shape.wobble.is_none(), TWEEN_ERROR_UNSUPPORTED, "a shake or punch takes no {what}");
        Ok(())
    }

    #[inline]
    pub fn set_ease(&mut self, id: Id, ease: Ease) -> Result {
        self.as_tween(id)?;
        self.tween_mut(id).ease = ease;
        if self[id].extra != 0 {
            self.extra_mut(id).parameters = None;
            self.replace_curve(id, None, None);
        }
        self.course_changed(id);
        Ok(())
    }

    pub fn set_curve(&mut self, id: Id, curve: Curve) -> Result {
        self.as_tween(id)?;
        if let Curve::Ease(ease, parameters) = curve {
            self.set_ease(id, ease)?;
            if parameters != ease.default_parameters() {
                self.extra_mut(id).parameters = Some(parameters);
            }
        } else {
            self.replace_curve(id, Some(curve), None);
        }
        self.course_changed(id);
        Ok(())
    }

    pub fn set_ease_function(&mut self, id: Id, function: HostData) -> Result {
        self.ensure_shapable(id, "set an ease function")?;
        let function = self.host.insert(function);
        self.replace_curve(id, None, Some(function));
        self.course_changed(id);
        Ok(())
    }

    fn replace_curve(&mut self, id: Id, curve: Option<Curve>, function: Option<HostKey>) {
        if curve.is_some() || function.is_some() || self.extra(id).shape != 0 {
            let shape = self.shape_mut(id);
            shape.curve = curve;
            let old = std::mem::replace(&mut shape.ease_function, function);
            self.host_function_replaced(id, old);
        }
    }

    fn host_function_replaced(&mut self, id: Id, old: Option<HostKey>) {
        if let Some(old) = old {
            self.retire_host(old);
        }
        let shape = self.shape(id);
        let hosted = shape.ease_function.or(shape.path_function).is_some();
        self.state.tally.hosted += u32::from(hosted);
        self.state.tally.hosted -= u32::from(self.tween(id).is(TweenFlags::HOSTED));
        self.tween_mut(id).flags.set(TweenFlags::HOSTED, hosted);
    }

    /// Brings a tween that may be running up to date with its settings.
    #[inline]
    pub(super) fn course_changed(&mut self, id: Id) {
        if self.tween(id).is(TweenFlags::READY) {
            self.prepare(id);
            if self.state.batch.contains(id) {
                self.add_row(id);
            }
        }
    }

    pub fn add_waypoints(&mut self, id: Id, count: usize, waypoint: impl Fn(usize) -> Result<Value>) -> Result {
        self.ensure_shapable(id, "add waypoints")?;
        self.ensure_follows_a_path(id, "waypoints")?;
        at_most!(TWEEN_MAX_WAYPOINTS, count.saturating_add(self.stop_count(id) - 2), "waypoints");
        (0..count).try_for_each(|index| waypoint(index).map(drop))?;

        let Tween { format, motion, inline, flags, .. } = *self.tween(id);
        if !flags.contains(TweenFlags::POOLED) {
            self.pool_values(id, &[Value::from_quads(&inline[1..])]);
        }
        let (old, size) = (self.extra(id).values, format.quads());
        let values = self.state.quads.resize(old, old.len() + count * size);
        self.extra_mut(id).values = values;
        // The end value stays last. That of a `from` is its reading, which is stored first.
        let first = if motion == Motion::From { old.len() } else { old.len() - size };
        self.state.quads[values].copy_within(first..old.len(), first + count * size);
        for (index, slot) in self.state.quads[values][first..].chunks_mut(size).take(count).enumerate() {
            slot.copy_from_slice(waypoint(index)?.quads(format));
        }
        self.reshape(id);
        Ok(())
    }

    pub fn set_path(&mut self, id: Id, path: u32) -> Result {
        let joint = choice("TWEEN_PATH_", path & !TWEEN_PATH_EVEN_SPEED, &[Joint::CatmullRom, Joint::Linear])?;
        self.ensure_shapable(id, "change a path")?;
        let shape = self.reshape(id);
        (shape.joint, shape.even_speed) = (joint, path & TWEEN_PATH_EVEN_SPEED != 0);
        Ok(())
    }

    pub fn set_path_function(&mut self, id: Id, function: HostData) -> Result {
        self.ensure_shapable(id, "set a path function")?;
        self.ensure_follows_a_path(id, "path function")?;
        let function = self.host.insert(function);
        let old = self.reshape(id).path_function.replace(function);
        self.host_function_replaced(id, old);
        Ok(())
    }

    pub fn set_pace(&mut self, id: Id, pace: f64) -> Result {
        let pace = positive("the pace", pace)?;
        self.ensure_shapable(id, "set a pace")?;
        self.ensure_follows_a_path(id, "pace")?;
        if self[id].parent().is_some() {
            self.ensure_length_known(id)?;
        }
        self.reshape(id).pace = Some(pace);
        Ok(())
    }

    /// For a tween with a pace.
    pub(super) fn ensure_length_known(&self, id: Id) -> Result {
        ensure!(
            matches!(self.tween(id).motion, Motion::FromTo | Motion::By),
            TWEEN_ERROR_UNSUPPORTED,
            "a timeline needs lengths ahead, so only tween_from_to() and tween_by() may have a pace in one"
        );
        Ok(())
    }

    pub fn set_spring(&mut self, id: Id, spring: Spring) -> Result {
        self.ensure_shapable(id, "set a spring")?;
        let shape = self.shape(id);
        ensure!(
            self.stop_count(id) == 2 && shape.wobble.is_none() && shape.pace.is_none() && shape.path_function.is_none(),
            TWEEN_ERROR_UNSUPPORTED,
            "a spring goes straight to its goal, so it cannot be a shake or have waypoints, a pace or a path function"
        );
        self.reshape(id).spring = Some(spring);
        self[id].duration = spring.settling_time();
        Ok(())
    }

    pub fn set_angle_mode(&mut self, id: Id, mode: u32) -> Result {
        let turn =
            choice("TWEEN_ANGLE_", mode, &[Turn::Shortest, Turn::Increasing, Turn::Decreasing, Turn::Unwrapped])?;
        self.ensure_shapable(id, "change an angle mode")?;
        let kind = self.tween(id).format.kind;
        ensure!(
            matches!(kind, Type::Degrees | Type::Radians),
            TWEEN_ERROR_UNSUPPORTED,
            "{kind:?} is not a type of angle"
        );
        self.reshape(id).turn = turn;
        Ok(())
    }

    pub fn set_color_mode(&mut self, id: Id, mode: u32) -> Result {
        let mode = ColorMode::new(mode)?;
        self.ensure_shapable(id, "change a colour mode")?;
        let kind = self.tween(id).format.kind;
        ensure!(
            matches!(kind, Type::Color | Type::Color8),
            TWEEN_ERROR_UNSUPPORTED,
            "{kind:?} is not a type of colour"
        );
        self.reshape(id).color = mode;
        Ok(())
    }
}
