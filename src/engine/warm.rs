//! Fetching what the next few turns will touch. A turn follows a chain of indices, each link a cache miss;
//! following many chains a link at a time overlaps those misses.

use super::agenda::Turn;
use super::{Engine, Job};
use crate::animation::Body;
use crate::memory::prefetch_item;
use crate::timeline::{Content, Step};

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
        tween_of(WINDOW / 2).into_iter().for_each(|tween| prefetch_item(&self.state.extras[tween.extra]));
    }

    #[inline(never)]
    pub(super) fn warm(&self, turns: &[u128]) {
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
                _ => state.batch.prefetch(root),
            }
        }
        for (root, chain) in roots().zip(&mut chains) {
            let animation = &self[root];
            if let Some(callback) = state.listeners[animation.listeners].callback.filter(|_| animation.version != 0) {
                prefetch_item(self.host.get(callback));
            }
            if let Body::Timeline(slot) = animation.body
                && let Some(cursor) = state.timelines[slot].chain
            {
                let steps = &state.steps[state.timelines[slot].steps][cursor as usize..];
                *chain = &steps[..steps.len().min(2)];
                chain.iter().for_each(|step| prefetch_item(&step.content));
            }
        }
        for step in chains.into_iter().flatten() {
            if let Content::Child(child) = step.content {
                prefetch_item(&self[child]);
                state.batch.prefetch(child);
            }
        }
    }
}
