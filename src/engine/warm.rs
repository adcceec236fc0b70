//! Fetching what the next few turns will touch. A turn follows a chain of indices, each link a cache miss;
//! following many chains a link at a time overlaps those misses.

use super::agenda::Turn;
use super::{Engine, Job};
use crate::animation::{Body, Id};
use crate::memory::{prefetch, prefetch_item};
use crate::timeline::Step;

/// Turns are fetched this many at a time.
pub const WINDOW: usize = 16;

impl Engine {
    /// For a long run of writes through setters.
    #[inline]
    pub fn warm_jobs(&self) {
        let tween_of = |ahead| match self.desk.jobs.get(ahead) {
            Some(Job::Write { tween, .. }) => self.state.animations.get(tween.index() as usize),
            _ => None,
        };
        tween_of(WINDOW).into_iter().for_each(prefetch_item);
        if let Some(animation) = tween_of(WINDOW / 2) {
            prefetch_item(&self.state.extras[animation.extra]);
            // An object's key is often its address, and taking the lock again waits for the setter's stores.
            animation.as_tween().into_iter().for_each(|tween| prefetch(tween.address as usize));
        }
    }

    #[inline(always)]
    pub(super) fn warm_arrivals(&self) {
        let ahead = |distance| self.agenda.arrivals.get(self.agenda.arrived + distance).copied();
        ahead(WINDOW).into_iter().for_each(|root| prefetch_item(&self[root]));
        ahead(WINDOW / 2).into_iter().for_each(|root| self.warm_tween(root));
    }

    #[inline(always)]
    fn warm_tween(&self, id: Id) {
        self[id].as_tween().into_iter().for_each(|tween| prefetch(tween.address as usize));
        self.state.batch.prefetch_seat(id);
    }

    #[inline(never)]
    pub(super) fn warm_turns(&self, turns: &[u128]) {
        let state = &self.state;
        let roots = || turns.iter().map(|&turn| Turn(turn).root());
        let mut chains: [&[Step]; WINDOW] = Default::default();
        roots().for_each(|root| prefetch_item(&self[root]));
        for root in roots() {
            let animation = &self[root];
            prefetch_item(&state.listeners[animation.listeners]);
            prefetch_item(&state.extras[animation.extra].repeat);
            match animation.body {
                Body::Timeline(slot) => prefetch_item(&state.timelines[slot]),
                _ => self.warm_tween(root),
            }
        }
        for (root, chain) in roots().zip(&mut chains) {
            let animation = &self[root];
            match animation.body {
                Body::Timeline(slot) => {
                    let timeline = &state.timelines[slot];
                    let steps = &state.steps[timeline.steps];
                    *chain = match timeline.chain.map(|cursor| &steps[cursor as usize..]) {
                        // The end of an iteration rewinds them all.
                        Some([_]) if steps.len() <= WINDOW => steps,
                        Some(ahead) => &ahead[..ahead.len().min(2)],
                        None => &[],
                    };
                    chain.iter().for_each(|step| prefetch_item(&step.content));
                }
                // A vacant record is no tween.
                Body::Tween(_) => {
                    state.batch.prefetch_row(root);
                    self.keys.touch(animation.key(root));
                    state.listeners[animation.listeners].callback.into_iter().for_each(|key| self.host.touch(key));
                }
                _ => {}
            }
        }
        for child in chains.into_iter().flatten().filter_map(Step::child) {
            prefetch_item(&self[child]);
            state.batch.prefetch_seat(child);
        }
        for child in chains.into_iter().filter_map(|chain| chain.first()?.child()) {
            self.warm_tween(child);
            state.batch.prefetch_row(child);
        }
    }
}
