//! A tween's value at one moment: the scalar path, and the only one for what the batch cannot mix.
//!
//! A moment gives a progress, the ease turns that into `eased`, and that picks a point, which stands for a value.

use std::array::from_fn;

use bytemuck::cast;

use super::Engine;
use crate::animation::{Flags, Id, TweenFlags};
use crate::error::{Result, ensure};
use crate::path::Path;
use crate::timing::{Moment, Phase, Style};
use crate::value::{self, Lanes, Type, Value, quaternion};
use crate::wobble::Wobble;

impl Engine {
    fn returns_by(&self, id: Id, moment: Moment, style: Style) -> bool {
        self.repeat(id).style == style && moment.iteration % 2 == 1
    }

    /// What the ease is given.
    pub fn progress(&self, id: Id, moment: Moment) -> f64 {
        if self.returns_by(id, moment, Style::Yoyo) { 1.0 - moment.share } else { moment.share }
    }

    /// How far along its path the tween is.
    pub fn along(&self, id: Id, moment: Moment, eased: f64) -> f64 {
        if self.returns_by(id, moment, Style::YoyoSameEase) { 1.0 - eased } else { eased }
    }

    /// In double precision. For a host's ease, it is the latest answer.
    pub(super) fn precisely_eased(&self, id: Id, moment: Moment) -> f64 {
        let (shape, progress, duration) = (self.shape(id), self.progress(id, moment), self[id].duration);
        match (shape.spring, &shape.curve) {
            (Some(spring), _) => 1.0 - spring.response(progress * duration, duration)[0],
            _ if shape.ease_function.is_some() => shape.hosted_eased,
            (_, Some(curve)) => curve.at(progress),
            _ => self.tween(id).ease.at(self.parameters(id), progress),
        }
    }

    /// With the batch's bits, if the batch may write this tween too.
    pub fn eased(&self, id: Id, moment: Moment) -> f64 {
        let tween = self.tween(id);
        if tween.is(TweenFlags::PLAIN) || (tween.format.kind == Type::F32 && self.has_standard_timing(id)) {
            tween.ease.at(self.parameters(id), self.progress(id, moment) as f32).into()
        } else {
            self.precisely_eased(id, moment)
        }
    }

    pub(super) fn value_at(&self, id: Id, moment: Moment) -> Value {
        self.value_with(id, moment, self.eased(id, moment))
    }

    pub fn value_with(&self, id: Id, moment: Moment, eased: f64) -> Value {
        let (tween, shape) = (self.tween(id), self.shape(id));
        if shape.wobble.is_some() {
            return Value::from_numbers(tween.format, &self.point_with(id, moment, eased));
        }
        if !tween.is(TweenFlags::READY) {
            return self.stop(id, 0);
        }
        let along = self.along(id, moment, eased);
        let on_course = self.detour_in(id, moment).is_none() || moment.share == 0.0 || moment.share == 1.0;
        if on_course && (along == 0.0 || along == 1.0) && self.increments(id, moment) == 0.0 {
            return self.stop(id, if along == 0.0 { 0 } else { self.stop_count(id) - 1 });
        }
        if tween.is(TweenFlags::PLAIN) {
            return self.plain_value(id, moment, eased as f32);
        }
        self.space(id).value(self.point_with(id, moment, eased), || self.stop(id, 0), shape.wrapped, shape.signed)
    }

    fn plain_value(&self, id: Id, moment: Moment, eased: f32) -> Value {
        let tween = self.tween(id);
        let mut ends: [[f32; 4]; 2] = cast(tween.inline);
        if self.returns_by(id, moment, Style::YoyoSameEase) {
            ends.reverse();
        }
        let mixed = if tween.format.kind == Type::Quaternion {
            let (ends, arc) = quaternion::short_way(ends);
            quaternion::weigh(&ends, quaternion::weights(arc, eased))
        } else {
            value::lerp(&ends, eased)
        };
        Value::from_quads(&[cast(mixed)])
    }

    /// For a READY tween.
    pub fn point_with(&self, id: Id, moment: Moment, eased: f64) -> Lanes {
        if let Some(wobble) = self.shape(id).wobble {
            return self.wobble_point(id, wobble, moment, eased);
        }
        let point = self.point_on_course(id, moment, eased);
        self.detour_in(id, moment).map_or(point, |detour| self.point_on_detour(id, detour, moment, point))
    }

    /// How many times its whole way an incremental tween has gone before this iteration.
    fn increments(&self, id: Id, moment: Moment) -> f64 {
        if self.repeat(id).style == Style::Incremental { moment.iteration as f64 } else { 0.0 }
    }

    /// From a share of the way to the path's own parameter.
    fn parameter_on(&self, id: Id, path: Path, along: f64) -> f64 {
        let ruler = self.state.blocks[self.shape(id).ruler].as_flattened();
        if ruler.is_empty() { along } else { path.by_distance(ruler, along) }
    }

    pub(super) fn point_on_course(&self, id: Id, moment: Moment, eased: f64) -> Lanes {
        self.with_path(id, |path| {
            let mut point = path.at(self.parameter_on(id, path, self.along(id, moment, eased)));
            let increments = self.increments(id, moment);
            if increments > 0.0 {
                path.repeat_whole_way(&mut point, increments);
            }
            point
        })
    }

    fn wobble_point(&self, id: Id, wobble: Wobble, moment: Moment, eased: f64) -> Lanes {
        let (format, progress) = (self.tween(id).format, self.progress(id, moment));
        let (time, fade) = (progress * self[id].duration, if progress < 1.0 { 1.0 - eased } else { 0.0 });
        let mut point = self.stored(id, 1).numbers(format);
        if format.kind == Type::Quaternion {
            let amplitude = quaternion::aligned(quaternion::IDENTITY, quaternion::normalized(quaternion::of(&point)));
            let turned = quaternion::with_axis_part(from_fn(|axis| amplitude[axis] * wobble.at(axis, time) * fade));
            point[..4].copy_from_slice(&turned);
        } else {
            point[..format.count()]
                .iter_mut()
                .enumerate()
                .for_each(|(lane, size)| *size *= wobble.at(lane, time) * fade);
        }
        point
    }

    /// An additive tween's offset, given its value. A wobble's may be negative where its type's values cannot.
    pub fn offset_with(&self, id: Id, moment: Moment, eased: f64, value: &Value) -> Lanes {
        if self.shape(id).wobble.is_some() {
            self.point_with(id, moment, eased)
        } else {
            value.numbers(self.tween(id).format)
        }
    }

    /// How fast a running tween's point, as `seen` shows it, changes per unit of its own time.
    pub(super) fn rate_of_change(&self, id: Id, seen: impl Fn(Lanes) -> Lanes) -> Lanes {
        let (moment, duration) = (self.moment(id), self[id].duration);
        if duration == 0.0 {
            return Lanes::default();
        }
        // A one-sided difference of the second order, since what lies behind may be another course.
        let gap = self.shape(id).spring.map_or(1e-4, |spring| 1e-6 * spring.settling_time() / duration);
        let gap = if moment.share + 2.0 * gap < 1.0 { gap } else { -gap };
        let [here, near, far] = [0.0, 1.0, 2.0].map(|gaps| {
            let moment = Moment { share: moment.share + gaps * gap, ..moment };
            seen(self.point_with(id, moment, self.precisely_eased(id, moment)))
        });
        from_fn(|lane| (4.0 * (near[lane] - here[lane]) - (far[lane] - here[lane])) / (2.0 * gap * duration))
    }

    /// An active animation's own time per unit of its root's clock.
    pub(super) fn own_rate(&self, id: Id) -> f64 {
        let (frame, root) = self.frame_in_root(id);
        if self[root].is(Flags::PAUSED | Flags::FINISHED) { 0.0 } else { self[root].rate() / frame.slope }
    }

    pub fn velocity(&self, id: Id) -> Result<Lanes> {
        let hosted = self.tween(id).is(TweenFlags::HOSTED);
        ensure!(!hosted, TWEEN_ERROR_UNSUPPORTED, "a host function shapes the tween, so its velocity is not known");
        if self[id].phase != Phase::Running || self[id].is(Flags::SILENT) {
            return Ok(Lanes::default());
        }
        let (space, rate) = (self.space(id), self.own_rate(id));
        Ok(self.rate_of_change(id, |point| space.components(point)).map(|change| change * rate + 0.0))
    }

    pub fn direction(&mut self, id: Id) -> Result<Lanes> {
        let hosted = self.shape(id).path_function.is_some();
        ensure!(!hosted, TWEEN_ERROR_UNSUPPORTED, "a host function is the tween's path, so its direction is not known");
        if !self.tween(id).is(TweenFlags::READY) {
            self.plot(id);
        }
        let moment = self.moment(id);
        let along = self.along(id, moment, self.precisely_eased(id, moment));
        Ok(self.with_path(id, |path| path.tangent(self.parameter_on(id, path, along))))
    }

    /// Keeps what the host's functions gave, for the batch and for queries.
    pub fn keep_hosted(&mut self, id: Id, eased: f64, value: &Value) {
        let (quads, old) = (value.quads(self.tween(id).format), self.shape(id).hosted_value);
        let span = self.state.quads.store(old, quads);
        let shape = self.shape_mut(id);
        (shape.hosted_eased, shape.hosted_value) = (eased, span);
    }

    pub(super) fn hosted_value(&self, id: Id) -> Option<Value> {
        let span = self.shape(id).hosted_value;
        (!span.is_empty()).then(|| Value::from_quads(&self.state.quads[span]))
    }
}
