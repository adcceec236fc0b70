//! What happens once, when a root first moves: its layout is fixed, and its tweens learn who shares their targets.

use super::{Engine, Job, Reason};
use crate::animation::{Body, Flags, Id, TweenFlags};
use crate::error::{Result, ensure};
use crate::store::sort_by;
use crate::target::Place;
use crate::timeline::Content;
use crate::timing::Frame;

/// Of a root's tweens on one target, only this many replace others, so that the search for those stays linear.
const MOST_REPLACING: usize = 64;

/// A tween's claim on its target.
#[derive(Clone, Copy)]
pub struct Claim {
    place: Place,
    begin: f64,
    added: u32,
    tween: Id,
}

impl Engine {
    /// Returns false if the root cannot play, having killed it and logged any error.
    #[inline(never)]
    pub(super) fn seal(&mut self, root: Id) -> bool {
        if let Err(error) = self.seal_contents(root) {
            let error = self.about(root, error);
            self.desk.jobs.push_back(Job::Log(error));
            self.kill(root, Reason::Killed);
            return false;
        }
        if matches!(self[root].body, Body::Timeline(_)) && self.has_nothing_left_to_play(root) {
            self.kill(root, Reason::OwnerGone);
            return false;
        }
        self.leave_queue(root);
        self.mark_sealed(root);
        self.join_queue(root, self.clock_number(root));
        let animation = &mut self[root];
        animation.origin = -animation.delay;
        if animation.is_tween_with(TweenFlags::ADDITIVE) {
            animation.flags |= Flags::LAYERS;
        }
        true
    }

    #[inline(always)]
    fn seal_contents(&mut self, root: Id) -> Result {
        if matches!(self[root].body, Body::Timeline(_)) { self.seal_timeline(root) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn mark_sealed(&mut self, id: Id) {
        self.unindex_target(id);
        self[id].flags |= Flags::SEALED;
        self.index_target(id);
    }

    fn seal_timeline(&mut self, root: Id) -> Result {
        self.measure(root)?;
        let repeat = self.repeat(root);
        let has_length = !repeat.endless || self[root].duration + repeat.gap > 0.0;
        ensure!(has_length, TWEEN_ERROR_ENDLESS, "an endless loop has no length; it needs a duration or a gap");
        self.scratch.claims.clear();
        self.seal_children(root, root, Frame::SAME)?;

        let overlapping = self.timeline(root).chain.is_none() || self.timeline(root).height > 1;
        let mut claims = std::mem::take(&mut self.scratch.claims);
        sort_by(&mut claims, &|a, b| (a.place, a.added).cmp(&(b.place, b.added)));
        let mut rest = &mut claims[..];
        while let Some(mut hull) = rest.first().map(|claim| claim.place) {
            let count = rest.iter().take_while(|claim| hull.absorb(claim.place)).count();
            let sharing = rest.split_off_mut(..count).expect("they were counted");
            if count > 1 {
                self.share(sharing, overlapping);
            }
        }
        self.scratch.claims = claims;
        Ok(())
    }

    /// `frame` leads from the timeline's first iteration to the root's.
    fn seal_children(&mut self, root: Id, id: Id, frame: Frame) -> Result {
        ensure!(self.timeline(id).open_group.is_none(), TWEEN_ERROR_UNBALANCED, "a group was begun and never ended");
        self.prepare_cues(id);
        for step in 0..self.steps(id).len() {
            let Content::Child(child) = self.steps(id)[step].content else { continue };
            let frame = self[child].frame().then(frame);
            match self[child].body {
                Body::Timeline(_) => self.seal_children(root, child, frame)?,
                Body::Tween(_) if self[child].is(Flags::SILENT) => self.timeline_mut(root).lost_a_voice = true,
                Body::Tween(_) => self.claim(root, child, frame.offset),
                _ => {}
            }
            self.mark_sealed(child);
            self.timeline_mut(root).size += 1;
            self.timeline_mut(id).audible |= self.is_audible(child);
        }
        Ok(())
    }

    #[inline(never)]
    fn claim(&mut self, root: Id, tween: Id, begin: f64) {
        self.timeline_mut(root).voices += 1;
        if self.tween(tween).is(TweenFlags::ADDITIVE) {
            self[root].flags |= Flags::LAYERS;
        } else if let Some(place) = self.place_of(tween) {
            let claims = &mut self.scratch.claims;
            // Rounded, so that begins that tie go by the order added.
            claims.push(Claim { place, begin: f64::from(begin as f32), added: claims.len() as u32, tween });
        }
    }

    /// Unless they may be `overlapping` in time, none ever has to find the others.
    fn share(&mut self, claims: &mut [Claim], overlapping: bool) {
        sort_by(claims, &|a, b| a.begin.total_cmp(&b.begin).then(a.added.cmp(&b.added)));
        let (keeper, mut earlier) = (claims[0].tween, claims[0].place);
        for (nth, claim) in claims.iter().enumerate() {
            self.step_of(claim.tween).keeper = keeper;
            let flags = &mut self.tween_mut(claim.tween).flags;
            flags.set(TweenFlags::SHARES, overlapping);
            flags.set(
                TweenFlags::FOLLOWS,
                nth > 0 && earlier.overlaps(claim.place) && flags.contains(TweenFlags::READABLE),
            );
            if nth >= MOST_REPLACING {
                *flags -= TweenFlags::REPLACE;
            }
            (earlier.first, earlier.last) = (earlier.first.min(claim.place.first), earlier.last.max(claim.place.last));
        }
    }
}
