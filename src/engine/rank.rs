//! Which tween wins a target: the one that began later.
//!
//! A tween is stamped as it begins. That is right for as long as a root's tweens begin in the order of their places.
//! When they do not, as in reverse, the root's active tweens share one stamp and are told apart by place.

use super::Engine;
use crate::animation::{Animation, Id, Seat};
use crate::batch::Rank;
use crate::store::sort_by;
use crate::timing::tie;

impl Animation {
    #[inline(always)]
    pub(super) fn rank(&self) -> Rank {
        let place = if let Seat::Child { place, .. } = self.seat { place } else { 0.0 };
        Rank { stamp: self.stamp, place, serial: self.serial }
    }
}

impl Engine {
    /// For a tween that is about to become active.
    #[inline(always)]
    pub(super) fn give_rank(&mut self, id: Id, root: Id) {
        if id == root {
            self[id].stamp = self.state.tally.stamp;
        } else {
            self.rank_child(id, root);
        }
    }

    #[inline(always)]
    pub(super) fn give_up_rank(&mut self, id: Id, root: Id) {
        if id != root {
            self.timeline_mut(root).active_tweens -= 1;
        }
    }

    #[inline]
    fn rank_child(&mut self, id: Id, root: Id) {
        let (place, now) = (self.place_in_root(id), self.state.tally.stamp);
        let timeline = self.timeline_mut(root);
        timeline.active_tweens += 1;
        if timeline.active_tweens == 1 {
            (timeline.one_stamp, timeline.stamp, timeline.last_place) = (false, now, place);
        } else if !timeline.one_stamp && !tie(place.into(), timeline.last_place.into()) {
            if place < timeline.last_place {
                self.share_one_stamp(root);
            } else {
                let stamp = now.max(timeline.stamp + 1);
                (timeline.stamp, timeline.last_place) = (stamp, place);
                self.state.tally.stamp = stamp;
            }
        }
        let timeline = self.timeline(root);
        self.set_rank(id, timeline.stamp, if timeline.one_stamp { place } else { 0.0 });
    }

    /// When a child begins within its root's iteration, as if no yoyo mirrored it.
    #[inline]
    fn place_in_root(&self, id: Id) -> f32 {
        let (mut place, mut next) = (self[id].origin, self[id].parent());
        while let Some(parent) = next.filter(|&parent| self[parent].parent().is_some()) {
            let repeat = self.repeat(parent);
            place = self[parent].frame().apply(repeat.start_of(repeat.iteration, self[parent].duration) + place);
            next = self[parent].parent();
        }
        // Any finite number orders; the exact one matters only below this.
        place.min(f32::MAX.into()) as f32
    }

    #[inline(always)]
    fn set_rank(&mut self, id: Id, stamp: u64, new_place: f32) {
        let animation = &mut self[id];
        animation.stamp = stamp;
        if let Seat::Child { place, .. } = &mut animation.seat {
            *place = new_place;
        }
    }

    #[inline(never)]
    fn share_one_stamp(&mut self, root: Id) {
        self.timeline_mut(root).one_stamp = true;
        let stamp = self.timeline(root).stamp;
        self.with_active(root, |engine, active| {
            // Every row goes before any comes back, as the batch compares a new row with those that it holds.
            active.retain(|&id| {
                let had_row = engine.state.batch.contains(id);
                engine.state.batch.remove(id);
                if engine[id].as_tween().is_some() {
                    engine.set_rank(id, stamp, engine.place_in_root(id));
                }
                had_row
            });
            active.iter().for_each(|&id| engine.add_row(id));
        });
    }

    /// For a root that is being stretched, and will get its rows back afterwards.
    pub(super) fn scale_ranks(&mut self, root: Id, factor: f64) {
        let scaled = |place: f32| (f64::from(place) * factor).min(f32::MAX.into()) as f32;
        self.remove_rows(root);
        self.timeline_mut(root).last_place = scaled(self.timeline(root).last_place);
        self.visit(root, &mut |engine, id| {
            if let Seat::Child { place, .. } = &mut engine[id].seat {
                *place = scaled(*place);
            }
        });
    }

    pub(super) fn sort_by_rank(&self, ids: &mut [Id]) {
        sort_by(ids, &|&a, &b| self[a].rank().partial_cmp(&self[b].rank()).expect("a place is finite"));
    }
}
