//! Changing a tween's course while it runs, without a jump.
//!
//! The new course is plotted as if it had always been the tween's. A detour, which fades to nothing at both ends of
//! the iteration, makes up the difference, so the value is still a function of time and can be sought.

use std::array::from_fn;

use super::Engine;
use crate::animation::{Detour, Flags, Id, Motion, TweenFlags};
use crate::error::{Result, ensure};
use crate::timing::{Moment, Phase};
use crate::value::{Lanes, Type, Value, quaternion};

impl Engine {
    pub fn retarget(&mut self, id: Id, goal: &Value) -> Result {
        let shape = self.shape(id);
        ensure!(shape.wobble.is_none(), TWEEN_ERROR_UNSUPPORTED, "a shake or punch has no end value to change");
        ensure!(shape.path_function.is_none(), TWEEN_ERROR_UNSUPPORTED, "a path function decides its tween's course");
        let lacks_start = shape.pace.is_some() && self.tween(id).motion == Motion::By && self[id].parent().is_some();
        ensure!(
            !lacks_start || self[id].is(Flags::SEALED),
            TWEEN_ERROR_UNSUPPORTED,
            "its timeline needs the length of a tween_by() with a pace, which an absolute end hides"
        );
        if self.tween(id).is(TweenFlags::READY) && self.ends(id)[1] == *goal {
            return Ok(());
        }
        let sets_own_length = self[id].parent().is_none() && self.repeat(id).last == 0 && self.extra(id).reason == 0;
        match shape.spring.filter(|_| sets_own_length && self[id].phase != Phase::Before) {
            None => self.change_goal(id, goal, self[id].duration),
            Some(spring) => self.steer(id, |engine| {
                if matches!(engine[id].phase, Phase::Ended | Phase::After) {
                    engine[id].origin = engine[id].duration;
                    engine.reopen(id);
                    engine.mark_until_update_ends(id, Flags::RESTING);
                }
                let elapsed = engine.moment(id).share * engine[id].duration;
                engine.change_goal(id, goal, elapsed + spring.settling_time());
            }),
        }
        Ok(())
    }

    fn change_goal(&mut self, id: Id, goal: &Value, duration: f64) {
        if self[id].phase == Phase::Running && self.tween(id).is(TweenFlags::READY) {
            let velocity =
                if self.shape(id).spring.is_some() { self.rate_of_change(id, |point| point) } else { Lanes::default() };
            self.begin_detour(id, self.moment(id), velocity);
        }
        let (quads, old) = (goal.quads(self.tween(id).format), self.shape(id).goal);
        self.shape_mut(id).goal = self.state.quads.store(old, quads);
        self[id].duration = duration;
        if !self[id].is(Flags::SEALED) {
            self.length_changed(id);
        }
        self.course_changed(id);
    }

    /// Notes where a tween is and how fast it goes, for it to set off from there on whatever course it has next.
    fn begin_detour(&mut self, id: Id, moment: Moment, velocity: Lanes) {
        let eased = self.precisely_eased(id, moment);
        let (point, width) = (self.point_with(id, moment, eased), self.tween(id).format.blocks());
        let old = self.shape(id).detour.map(|detour| detour.state).unwrap_or_default();
        let state = self.state.blocks.resize(old, 2 * width);
        for (blocks, lanes) in self.state.blocks[state].chunks_mut(width).zip([point, velocity]) {
            blocks.copy_from_slice(&lanes.as_chunks().0[..width]);
        }
        let time = moment.share * self[id].duration;
        self.shape_mut(id).detour = Some(Detour { iteration: moment.iteration, time, eased, state });
    }

    /// Gives a spring that is beginning the velocity of one that it replaces.
    pub(super) fn inherit_velocity(&mut self, id: Id, other: Id) {
        let alike = self.tween(other).format == self.tween(id).format && self.place_of(other) == self.place_of(id);
        let moves = self.shape(other).spring.is_some() && self[other].phase == Phase::Running;
        let ratio = self.own_rate(other) / self.own_rate(id);
        if alike && moves && ratio.is_finite() && self[id].phase == Phase::Opening {
            self.begin_detour(
                id,
                Moment::default(),
                self.rate_of_change(other, |point| point).map(|change| change * ratio),
            );
        }
    }

    pub(super) fn forget_detour(&mut self, id: Id) {
        let Some(detour) = self.shape(id).detour else { return };
        self.state.blocks.free(detour.state);
        self.shape_mut(id).detour = None;
        if let Some(spring) = self.shape(id).spring {
            self[id].duration = spring.settling_time();
        }
        self.course_changed(id);
    }

    pub(super) fn detour_in(&self, id: Id, moment: Moment) -> Option<Detour> {
        self.shape(id).detour.filter(|detour| detour.iteration == moment.iteration)
    }

    /// `on_course` is the point that the tween would be at without the detour.
    pub(super) fn point_on_detour(&self, id: Id, detour: Detour, moment: Moment, on_course: Lanes) -> Lanes {
        let (duration, time) = (self[id].duration, moment.share * self[id].duration);
        let (from, velocity) = self.state.blocks[detour.state].as_flattened().split_at(detour.state.len() * 2);
        let lane = |lanes: &[f64], lane: usize| lanes.get(lane).copied().unwrap_or(0.0);
        // Of a rotation's two quaternions, the one nearer to where it is going.
        let spherical = self.tween(id).format.kind == Type::Quaternion;
        let sign = |to: &Lanes| {
            if spherical { quaternion::dot(quaternion::of(from), quaternion::of(to)).signum() } else { 1.0 }
        };

        if let Some(spring) = self.shape(id).spring.filter(|_| time >= detour.time * (1.0 - 1e-12)) {
            let end = Moment { share: 1.0, ..moment };
            let rest = self.point_on_course(id, end, self.precisely_eased(id, end));
            let ([held, carried], sign) = (spring.response(time - detour.time, duration - detour.time), sign(&rest));
            return from_fn(|i| rest[i] * (1.0 - held) + sign * (lane(from, i) * held + lane(velocity, i) * carried));
        }
        let left_at = self.point_on_course(id, moment, detour.eased);
        let weight = match time < detour.time {
            true => time / detour.time,
            false if time < duration => (duration - time) / (duration - detour.time),
            false => 0.0,
        };
        let sign = sign(&left_at);
        // In this order the large terms cancel first, so the value does not jump however far the goal is.
        from_fn(|i| (on_course[i] - left_at[i] * weight) + sign * lane(from, i) * weight)
    }
}
