//! Reaching an animation's records, and walking the tree that it is in.

use std::ops::{Index, IndexMut};

use super::Engine;
use crate::animation::{Animation, Body, Extra, Id, Seat, Shape, Tween};
use crate::error::broken;
use crate::store::sort_by;
use crate::timeline::{Step, Timeline};
use crate::timing::Loop;

impl Index<Id> for Engine {
    type Output = Animation;

    #[inline(always)]
    fn index(&self, id: Id) -> &Animation {
        &self.state.animations[id.index()]
    }
}

impl IndexMut<Id> for Engine {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Animation {
        &mut self.state.animations[id.index()]
    }
}

impl Engine {
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        let records = self.state.animations.iter().enumerate();
        records.filter(|(_, animation)| animation.version != 0).map(|(index, _)| Id::at(index as u32))
    }

    /// The animation, then the timelines that it is in.
    #[inline(always)]
    pub(super) fn lineage(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent())
    }

    #[inline(always)]
    pub fn root_of(&self, mut id: Id) -> Id {
        while let Some(parent) = self[id].parent() {
            id = parent;
        }
        id
    }

    pub(super) fn children(&self, id: Id) -> impl Iterator<Item = Id> {
        self.steps(id).iter().filter_map(Step::child)
    }

    /// Visits what is inside an animation, in the order added, and then the animation itself.
    #[inline(always)]
    pub(super) fn visit(&mut self, id: Id, action: &mut impl FnMut(&mut Self, Id)) {
        if matches!(self[id].body, Body::Timeline(_)) {
            self.visit_children(id, action);
        }
        action(self, id);
    }

    #[inline(never)]
    pub(super) fn visit_children(&mut self, id: Id, action: &mut impl FnMut(&mut Self, Id)) {
        for step in 0..self.steps(id).len() {
            if let Some(child) = self.steps(id)[step].child() {
                self.visit(child, action);
            }
        }
    }

    pub(super) fn sort_by_age(&self, ids: &mut [Id]) {
        sort_by(ids, &|&a, &b| self[a].serial.cmp(&self[b].serial));
    }

    /// Runs `action` on each animation that `list` has named beforehand.
    pub(super) fn for_listed(&mut self, list: impl FnOnce(&mut Self, &mut Vec<Id>), action: impl Fn(&mut Self, Id)) {
        let mut listed = std::mem::take(&mut self.scratch.matches);
        list(self, &mut listed);
        listed.drain(..).for_each(|id| action(self, id));
        self.scratch.matches = listed;
    }

    /// None for anything but a timeline.
    #[inline(always)]
    pub(super) fn steps(&self, id: Id) -> &[Step] {
        if let Body::Timeline(slot) = self[id].body { &self.state.steps[self.state.timelines[slot].steps] } else { &[] }
    }

    /// A child's step in its parent.
    #[inline]
    pub(super) fn step_of(&mut self, child: Id) -> &mut Step {
        let Seat::Child { parent, step, .. } = self[child].seat else { broken() };
        let steps = self.timeline(parent).steps;
        &mut self.state.steps[steps][step as usize]
    }

    #[inline(always)]
    pub(super) fn timeline(&self, id: Id) -> &Timeline {
        let Body::Timeline(slot) = self[id].body else { broken() };
        &self.state.timelines[slot]
    }

    #[inline(always)]
    pub(super) fn timeline_mut(&mut self, id: Id) -> &mut Timeline {
        let Body::Timeline(slot) = self[id].body else { broken() };
        &mut self.state.timelines[slot]
    }

    #[inline(always)]
    pub fn tween(&self, id: Id) -> &Tween {
        self[id].tween()
    }

    #[inline(always)]
    pub(super) fn tween_mut(&mut self, id: Id) -> &mut Tween {
        self[id].tween_mut()
    }

    #[inline(always)]
    pub(super) fn extra(&self, id: Id) -> &Extra {
        &self.state.extras[self[id].extra]
    }

    #[inline]
    pub(super) fn extra_mut(&mut self, id: Id) -> &mut Extra {
        let animation = &mut self.state.animations[id.index()];
        if animation.extra == 0 {
            animation.extra = self.state.extras.allocate();
        }
        &mut self.state.extras[animation.extra]
    }

    #[inline(always)]
    pub(super) fn repeat(&self, id: Id) -> &Loop {
        &self.extra(id).repeat
    }

    /// All its iterations and gaps.
    pub(super) fn total(&self, id: Id) -> f64 {
        self.repeat(id).total(self[id].duration)
    }

    #[inline(always)]
    pub(super) fn shape(&self, id: Id) -> &Shape {
        &self.state.shapes[self.extra(id).shape]
    }

    pub(super) fn shape_mut(&mut self, id: Id) -> &mut Shape {
        if self.extra(id).shape == 0 {
            self.extra_mut(id).shape = self.state.shapes.allocate();
        }
        let slot = self.extra(id).shape;
        &mut self.state.shapes[slot]
    }
}
