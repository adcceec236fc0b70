//! Where an animation stands.

use super::Engine;
use crate::abi::*;
use crate::animation::{Flags, Id, TweenFlags};
use crate::timing::{Moment, Phase};

impl Engine {
    /// An animation's own time when its root's is `root_time`. It means nothing unless the animation is active.
    #[inline]
    fn time_at(&self, id: Id, root_time: f64) -> f64 {
        self.frame_in_root(id).0.invert(root_time)
    }

    #[inline]
    pub(super) fn moment_at(&self, id: Id, root_time: f64) -> Moment {
        self.repeat(id).moment(self[id].phase, self[id].duration, self.time_at(id, root_time))
    }

    #[inline]
    pub fn moment(&self, id: Id) -> Moment {
        self.moment_at(id, self.time_of(self.root_of(id)))
    }

    pub fn is_running(&self, id: Id) -> bool {
        self.state_of(id) != TWEEN_STATE_FINISHED
    }

    fn state_of(&self, id: Id) -> u32 {
        let (animation, root) = (&self[id], self.root_of(id));
        let has_ended = id != root && animation.phase == Phase::After;
        if animation.is(Flags::SILENT) || self[root].is(Flags::FINISHED) || (has_ended && !self.will_play_again(id)) {
            TWEEN_STATE_FINISHED
        } else if self[root].is(Flags::PAUSED) {
            TWEEN_STATE_PAUSED
        } else if animation.phase == Phase::Before || has_ended {
            TWEEN_STATE_WAITING
        } else {
            TWEEN_STATE_PLAYING
        }
    }

    /// For a child that has ended.
    fn will_play_again(&self, child: Id) -> bool {
        let comes_back = |id| {
            self[id].rate() < 0.0 || self.repeat(id).iteration < self.repeat(id).last || self.repeat(id).is_returning()
        };
        self.lineage(child).skip(1).any(comes_back)
    }

    /// Why a root's run ended, as a TWEEN_REASON_ constant.
    pub(super) fn reason_of(&self, id: Id) -> u32 {
        match (self[id].phase, self.extra(id).reason) {
            _ if !self[id].is(Flags::FINISHED) => TWEEN_REASON_NONE,
            (Phase::Before, 0) => TWEEN_REASON_REWOUND,
            (_, 0) => TWEEN_REASON_COMPLETED,
            (_, reason) => reason.into(),
        }
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.extra(id).name.as_deref()
    }

    pub fn info(&mut self, id: Id) -> TweenInfo {
        // A layout that fails is reported when the root first moves, and may be mended before then.
        let _ = self.measure(id);
        let (animation, extra, root) = (&self[id], self.extra(id), self.root_of(id));
        let repeat = &extra.repeat;
        let [family, mode] = animation.as_tween().map_or([0; 2], |tween| tween.ease.constants());
        TweenInfo {
            size: 0,
            kind: animation.body.kind().0,
            state: self.state_of(id),
            flags: self.given_flags(id),
            iteration: repeat.iteration.try_into().unwrap_or(u32::MAX),
            repeats: if repeat.endless { TWEEN_FOREVER } else { repeat.last as i32 },
            reversed: animation.is(Flags::REVERSED).into(),
            reason: self.reason_of(id),
            time: repeat.confine(animation.phase, animation.duration, self.time_at(id, self.time_of(root))),
            progress: self.moment(id).share,
            duration: animation.duration,
            total: if repeat.endless { f64::INFINITY } else { self.total(id) },
            delay: animation.delay,
            speed: animation.speed,
            parent: animation.parent().map_or(0, |parent| self.handle(parent)),
            owner: extra.owner,
            tag: extra.tag,
            clock: self.clock_handle(self.clock_number(root)),
            family,
            mode,
        }
    }

    /// As TWEEN_FLAG_ bits.
    fn given_flags(&self, id: Id) -> u32 {
        let animation = &self[id];
        let kind = animation.body.kind().0;
        let flags = [
            (TWEEN_FLAG_PAUSED, animation.is(Flags::PAUSED)),
            (TWEEN_FLAG_KEEP, animation.is(Flags::KEEP)),
            (TWEEN_FLAG_SKIPPABLE, animation.is(Flags::SKIPPABLE)),
            (TWEEN_FLAG_REPLACE, animation.is_tween_with(TweenFlags::REPLACE)),
            (TWEEN_FLAG_ADDITIVE, animation.is_tween_with(TweenFlags::ADDITIVE)),
            (TWEEN_FLAG_HOST_ADDS, animation.is_tween_with(TweenFlags::HOST_ADDS)),
            (TWEEN_FLAG_BOTH_WAYS, animation.is(Flags::BOTH_WAYS)),
            (TWEEN_FLAG_PARALLEL, kind == TWEEN_KIND_TIMELINE && self.timeline(id).parallel),
        ];
        flags.into_iter().filter(|&(_, set)| set).map(|(flag, _)| flag).sum()
    }

    pub fn animation_count(&self) -> usize {
        self.state.tally.animations as usize
    }

    pub fn stats(&self) -> TweenStats {
        let tally = &self.state.tally;
        TweenStats {
            size: 0,
            animations: tally.animations,
            tweens: tally.tweens,
            timelines: self.state.timelines.count() as u32,
            roots: tally.roots,
            writing: (self.state.batch.len() + self.layers().count()) as u32,
        }
    }

    /// Oldest first.
    pub fn root_handles(&self) -> Vec<TweenId> {
        let mut roots: Vec<_> = self.ids().filter(|&id| self[id].parent().is_none()).collect();
        self.sort_by_age(&mut roots);
        roots.into_iter().map(|root| self.handle(root)).collect()
    }
}
