//! The ways in which a run ends, and freeing what has ended.

use super::Engine;
use crate::abi::*;
use crate::animation::{Body, Extra, Flags, Id, Shape, TweenFlags};
use crate::handle::Key;

/// Numbered as the TWEEN_REASON_ constants.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Completed = 1,
    Rewound,
    Killed,
    Replaced,
    OwnerGone,
    ManagerDestroyed,
}

impl Engine {
    /// A root has played to one of its ends. It stays until its handlers have had the chance to revive it.
    #[inline]
    pub(super) fn finish(&mut self, root: Id, reason: Reason) {
        self.end_run(root, reason);
        if self[root].is(Flags::KEEP | Flags::COMMANDED) {
            return;
        }
        if self.desk.blocks() { self.desk.finished.push(self.key(root)) } else { self.free(root) }
    }

    /// Frees a root from [`Desk::finished`](super::Desk::finished), if it is still spent.
    #[inline]
    pub fn reap(&mut self, key: Key) {
        if let Some(root) = self.find(key)
            && self[root].is(Flags::FINISHED)
            && !self[root].is(Flags::KEEP | Flags::COMMANDED)
        {
            self.free(root);
        }
    }

    #[inline(always)]
    fn end_run(&mut self, root: Id, reason: Reason) {
        if self[root].is(Flags::FINISHED) {
            return;
        }
        self[root].flags |= Flags::FINISHED;
        self.visit(root, &mut |engine, id| {
            if engine[id].listened & TWEEN_EVENT_FINISHED as u16 != 0 {
                engine.fire(id, TWEEN_EVENT_FINISHED as u16, engine.repeat(id).iteration, reason as u32);
            }
        });
    }

    /// Frees a root, or silences a child. A kept root that is replaced only stops.
    pub fn kill(&mut self, id: Id, reason: Reason) {
        if reason == Reason::OwnerGone && self.may_have_layers(id) {
            self.abandon_layers(id);
        }
        if self[id].parent().is_some() {
            self.silence(id);
            let root = self.root_of(id);
            if self.has_nothing_left_to_play(root) {
                self.kill(root, Reason::OwnerGone);
            }
        } else if reason == Reason::Replaced && self[id].is(Flags::KEEP) {
            self.interrupt(id);
            self.steer(id, |engine| {
                engine.end_run(id, reason);
                engine.extra_mut(id).reason = reason as u8;
            });
        } else {
            self.end_run(id, reason);
            self.free(id);
        }
    }

    /// Whether a timeline is sealed and endless, and all its tweens have gone silent.
    pub(super) fn has_nothing_left_to_play(&self, root: Id) -> bool {
        let timeline = self.timeline(root);
        timeline.lost_a_voice && timeline.voices == 0 && self.repeat(root).endless
    }

    /// Kills the listed animations, oldest first.
    pub(super) fn kill_listed(&mut self, reason: Reason, list: impl FnOnce(&mut Self, &mut Vec<Id>)) {
        let in_order = |engine: &mut Self, doomed: &mut Vec<Id>| {
            list(engine, doomed);
            engine.sort_by_age(doomed);
        };
        self.for_listed(in_order, |engine, id| {
            // It may have gone with its root.
            if engine[id].version != 0 {
                engine.kill(id, reason);
            }
        });
    }

    pub fn kill_all(&mut self, reason: Reason) {
        self.kill_listed(reason, |engine, roots| {
            roots.extend(engine.ids().filter(|&id| engine[id].parent().is_none()))
        });
    }

    pub(super) fn silence(&mut self, child: Id) {
        let root = self.root_of(child);
        self.visit(child, &mut |engine, id| {
            if engine[id].is(Flags::SILENT) {
                return;
            }
            engine.unindex_target(id);
            engine.unindex_owner(id);
            engine[id].flags |= Flags::SILENT;
            if engine[id].as_tween().is_some() && engine[id].is(Flags::SEALED) {
                engine.state.batch.remove(id);
                engine.drop_layer(id);
                let timeline = engine.timeline_mut(root);
                (timeline.voices, timeline.lost_a_voice) = (timeline.voices - 1, true);
            }
        });
    }

    fn free(&mut self, root: Id) {
        self.delist(root);
        self.leave_queue(root);
        self.state.tally.roots -= 1;
        if self[root].as_tween().is_some() { self.free_one(root) } else { self.visit(root, &mut Self::free_one) }
    }

    #[inline(always)]
    fn free_one(&mut self, id: Id) {
        self.unindex_target(id);
        self.free_listeners(id);
        let (key, has_extra) = (self.key(id), self[id].extra != 0);
        match &self[id].body {
            Body::Tween(tween) => {
                self.state.tally.hosted -= u32::from(tween.is(TweenFlags::HOSTED));
                self.state.tally.tweens -= 1;
                self.state.batch.remove(id);
            }
            &Body::Timeline(slot) => {
                let timeline = &self.state.timelines[slot];
                self.state.steps.free(timeline.steps);
                self.state.cues.free(timeline.cues);
                self.state.timelines.free(slot);
            }
            _ => {}
        }
        if has_extra {
            self.free_extra(id);
        }
        self.keys.retire(key);
        self.state.tally.animations -= 1;
        let vacant = &mut self[id];
        (vacant.version, vacant.flags, vacant.body) = (0, Flags::empty(), Body::Mark);
    }

    #[inline(never)]
    fn free_extra(&mut self, id: Id) {
        self.unindex_owner(id);
        let &Extra { values, functions, shape: slot, .. } = self.extra(id);
        let &Shape { ease_function, path_function, hosted_value, points, ruler, goal, detour, layer, .. } =
            self.shape(id);
        [functions, ease_function, path_function].into_iter().flatten().for_each(|key| self.retire_host(key));
        self.state.quads.free(values);
        if slot != 0 {
            [hosted_value, goal, layer].into_iter().for_each(|span| self.state.quads.free(span));
            [points, ruler]
                .into_iter()
                .chain(detour.map(|detour| detour.state))
                .for_each(|span| self.state.blocks.free(span));
            self.state.shapes.free(slot);
        }
        self.state.extras.free(self[id].extra);
    }
}
