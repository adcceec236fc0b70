//! Putting a whole subtree at its start or its end at once, silently, with the values that playing there leaves.

use super::Engine;
use crate::animation::{Body, Id, TweenFlags};
use crate::timeline::Content;
use crate::timing::{Frame, Phase};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Start,
    End,
}

/// A tween's last write on the way.
#[derive(Clone, Copy)]
pub struct Pose {
    /// Grows along the way. Single precision lets times that tie go by `order`.
    time: f32,
    order: i32,
    tween: Id,
    side: Side,
}

impl Side {
    fn way(self) -> Frame {
        Frame { offset: 0.0, slope: if self == Self::End { 1.0 } else { -1.0 } }
    }
}

impl Engine {
    pub(super) fn rewind(&mut self, root: Id) {
        self.pose(root, root, Side::Start, Side::Start.way());
        self.write_poses();
    }

    pub(super) fn jump_children(&mut self, timeline: Id, side: Side) {
        self.pose_children(self.root_of(timeline), timeline, side, side.way());
        self.write_poses();
    }

    /// For an iteration that is about to be played whole, and so writes everything itself.
    pub(super) fn pose_children_unwritten(&mut self, timeline: Id, side: Side) {
        self.pose_children(self.root_of(timeline), timeline, side, side.way());
        self.scratch.poses.clear();
    }

    /// `frame` leads from the time within the timeline's iteration to the time along the way.
    fn pose_children(&mut self, root: Id, timeline: Id, side: Side, frame: Frame) {
        let steps = self.timeline(timeline).steps;
        for step in 0..steps.len() {
            if let Content::Child(child) = self.state.steps[steps][step].content {
                self.pose(root, child, side, self[child].frame().then(frame));
            }
        }
        self.timeline_mut(timeline).forget_cues();
    }

    #[inline]
    fn pose(&mut self, root: Id, id: Id, side: Side, frame: Frame) {
        let phase =
            std::mem::replace(&mut self[id].phase, if side == Side::End { Phase::After } else { Phase::Before });
        if phase == Phase::Before && side == Side::Start {
            return;
        }
        if self.repeat(id).last > 0 || self.repeat(id).iteration > 0 {
            let repeat = &mut self.extra_mut(id).repeat;
            repeat.iteration = if side == Side::End { repeat.last } else { 0 };
        }
        match self[id].body {
            Body::Tween(_) => {
                if phase.is_active() {
                    self.state.batch.remove(id);
                    self.give_up_rank(id, root);
                }
                let time = frame.apply(if side == Side::End { self.total(id) } else { 0.0 }) as f32;
                let order = self.scratch.poses.len() as i32;
                self.scratch.poses.push(Pose {
                    time,
                    order: if frame.slope < 0.0 { -order } else { order },
                    tween: id,
                    side,
                });
            }
            Body::Timeline(_) => {
                let repeat = self.repeat(id);
                let side = if repeat.is_returning() { Side::Start } else { side };
                self.pose_children(root, id, side, repeat.frame(self[id].duration).then(frame));
            }
            _ => {}
        }
    }

    fn write_poses(&mut self) {
        let mut poses = std::mem::take(&mut self.scratch.poses);
        poses.sort_unstable_by(|a, b| (a.time + 0.0).total_cmp(&(b.time + 0.0)).then(a.order.cmp(&b.order)));
        for Pose { tween, side, .. } in poses.drain(..) {
            if side == Side::Start {
                self.undo(tween, !self.tween(tween).is(TweenFlags::STALE));
            } else if self.tween(tween).is(TweenFlags::ADDITIVE) {
                self.add_layer(tween);
                self.drop_layer_if_spent(tween);
            } else {
                self.write_edge(tween, self.repeat(tween).iteration, true);
            }
        }
        self.scratch.poses = poses;
    }
}
