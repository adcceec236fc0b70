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

/// A tween's last write on the way, as a number that grows along it.
/// Single precision lets times that tie go by `order`.
fn pack_pose(time: f32, order: i32, tween: Id, side: Side) -> u128 {
    let bits = (time + 0.0).to_bits();
    let time = if time < 0.0 { !bits } else { bits | 1 << 31 };
    u128::from(time) << 96 | u128::from(order as u32 ^ 1 << 31) << 64 | (tween.index() as u128) << 32 | side as u128
}

fn unpack_pose(pose: u128) -> (Id, Side) {
    (Id::at((pose >> 32) as u32), if pose as u32 == Side::Start as u32 { Side::Start } else { Side::End })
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
        let timeline = self.timeline_mut(timeline);
        timeline.chain =
            timeline.chain.map(|_| if side == Side::End { steps.len().saturating_sub(1) as u32 } else { 0 });
        timeline.forget_cues();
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
                self.scratch.poses.push(pack_pose(time, if frame.slope < 0.0 { -order } else { order }, id, side));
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
        // Rewinding a sequence lists them in just the opposite order.
        if poses.first() > poses.last() {
            poses.reverse();
        }
        poses.sort_unstable();
        for (tween, side) in poses.drain(..).map(unpack_pose) {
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
