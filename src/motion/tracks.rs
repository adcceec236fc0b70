//! Which track each tween of a manager plays.
//!
//! A node is plain data, so its share in a track is kept here. A snapshot has shares of its own.

use crate::error::broken;
use crate::math::track::SharedTrack;
use crate::store::{Fit, Grown, Heap, List};
use crate::tree::{NodeId, Tree};

pub type SavedTracks = List<(NodeId, SharedTrack)>;

pub struct Tracks {
    /// It is indexed by node, and is empty in a manager that has no room for tracks.
    by_node: List<Option<SharedTrack>>,
    len: usize,
}

impl Tracks {
    pub fn new(heap: Heap) -> Self {
        Self { by_node: List::new(heap), len: 0 }
    }

    pub fn heap(&self) -> Heap {
        self.by_node.heap()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for this many tracks, of animations below `id_bound`.
    pub fn fit(&mut self, tracks: usize, id_bound: usize, fit: Fit) -> Grown {
        self.by_node.cover(if tracks > 0 { id_bound } else { 0 }, fit)
    }

    #[inline(always)]
    pub fn get(&self, tween: NodeId) -> Option<&SharedTrack> {
        self.by_node.get(tween.index())?.as_ref()
    }

    /// For a tween that has one.
    #[inline(always)]
    pub fn of(&self, tween: NodeId) -> &SharedTrack {
        self.get(tween).unwrap_or_else(|| broken())
    }

    /// Gives a tween its track, or another in place of that.
    #[inline(never)]
    pub fn set(&mut self, tween: NodeId, track: &SharedTrack) {
        self.len += usize::from(self.by_node[tween.index()].replace(track.clone()).is_none());
    }

    #[inline(never)]
    pub fn remove(&mut self, tween: NodeId) {
        self.len -= usize::from(self.by_node[tween.index()].take().is_some());
    }

    /// The tree still has the tweens.
    pub fn clear(&mut self, tree: &Tree) {
        if self.len > 0 {
            tree.ids().for_each(|id| self.remove(id));
        }
    }

    /// `saved` has room for [`Tracks::len`].
    pub fn save(&self, tree: &Tree, saved: &mut SavedTracks) {
        saved.clear();
        saved.extend(tree.ids().filter_map(|id| Some((id, self.get(id)?.clone()))).take(self.len));
    }

    pub fn load(&mut self, saved: &SavedTracks) {
        saved.iter().for_each(|(tween, track)| self.set(*tween, track));
    }

    pub fn validate(&self, tree: &Tree) {
        let is_track = |id: NodeId| tree[id].as_tween().is_some_and(|tween| tween.is_track());
        assert!(tree.ids().all(|id| is_track(id) == self.get(id).is_some()));
        assert_eq!(
            [tree.ids().filter(|&id| is_track(id)).count(), self.by_node.iter().flatten().count()],
            [self.len; 2]
        );
    }
}
