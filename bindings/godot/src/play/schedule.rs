//! Which tweens may move in a frame. Godot has no signal for a node being freed or paused, so every bound node is asked
//! in every frame; the list is dense so that this touches no tween for which nothing has changed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::playback::Playback;
use crate::host::native::{Live, NodeQueries};

/// In the order of `Tween.TweenProcessMode`.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Physics,
    Idle,
}

impl Frame {
    pub const BOTH: [Self; 2] = [Self::Physics, Self::Idle];
}

/// In the order of `Tween.TweenPauseMode`.
#[derive(Clone, Copy, PartialEq)]
pub enum PauseMode {
    Bound,
    Stop,
    Process,
}

/// The instance id of a node, which may have been freed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeKey(u64);

impl NodeKey {
    pub const NONE: Self = Self(0);
    /// Stands for a node that was freed before it was bound.
    pub const FREED: Self = Self(u64::MAX);

    pub fn of(object: Live, queries: &NodeQueries) -> Option<Self> {
        queries.is_node(object).then(|| Self(object.id()))
    }

    #[inline]
    pub fn find(self) -> Option<Live> {
        if self == Self::FREED { None } else { Live::find(self.0) }
    }
}

/// What its node and the tree allow a tween.
#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Moves,
    Frozen,
    NodeFreed,
}

/// When a tween moves.
#[derive(Clone, Copy)]
pub struct Terms {
    pub node: NodeKey,
    pub frame: Frame,
    pub pause_mode: PauseMode,
    /// As of the last survey.
    pub verdict: Verdict,
    /// Whether the next survey hands the tween over even if its verdict is the same.
    pub watched: bool,
}

/// A tween's place in the schedule.
#[derive(Default)]
pub struct Slot(Cell<Option<u32>>);

pub struct Schedule {
    /// Oldest first, with gaps where tweens have left.
    entries: RefCell<Vec<(Terms, Option<Rc<Playback>>)>>,
    /// For each kind of frame.
    counts: [Cell<usize>; 2],
    pub nodes: NodeQueries,
}

impl Schedule {
    pub fn new(nodes: NodeQueries) -> Self {
        Self { entries: RefCell::default(), counts: Default::default(), nodes }
    }

    pub fn add(&self, tween: Rc<Playback>, node: NodeKey) {
        let (frame, mut entries) = (Frame::Idle, self.entries.borrow_mut());
        tween.slot.0.set(Some(entries.len() as u32));
        let terms = Terms { node, frame, pause_mode: PauseMode::Bound, verdict: Verdict::Moves, watched: true };
        entries.push((terms, Some(tween)));
        self.counts[frame as usize].update(|count| count + 1);
    }

    /// For a tween that has ended, or that another one plays. The caller holds the tween.
    pub fn remove(&self, slot: &Slot) {
        if let Some(index) = slot.0.take() {
            let (terms, tween) = &mut self.entries.borrow_mut()[index as usize];
            self.counts[terms.frame as usize].update(|count| count - 1);
            *tween = None;
        }
    }

    /// `None` once the tween has left.
    pub fn terms(&self, slot: &Slot) -> Option<Terms> {
        Some(self.entries.borrow()[slot.0.get()? as usize].0)
    }

    pub fn change(&self, slot: &Slot, change: impl FnOnce(&mut Terms)) {
        if let Some(index) = slot.0.get() {
            let terms = &mut self.entries.borrow_mut()[index as usize].0;
            self.counts[terms.frame as usize].update(|count| count - 1);
            change(terms);
            self.counts[terms.frame as usize].update(|count| count + 1);
        }
    }

    pub fn has_any(&self, frame: Frame) -> bool {
        self.counts[frame as usize].get() > 0
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<Rc<Playback>> {
        self.entries.borrow().iter().filter_map(|(_, tween)| tween.clone()).collect()
    }

    /// Renews the verdicts of a frame's tweens, and returns those that are watched or have a new one, with whether it
    /// is new. They are no longer watched.
    pub fn survey(&self, frame: Frame, tree_paused: bool) -> Vec<(Rc<Playback>, bool)> {
        self.close_gaps();
        let mut found = Vec::new();
        for (terms, tween) in self.entries.borrow_mut().iter_mut() {
            let Some(tween) = tween.as_ref().filter(|_| terms.frame == frame) else { continue };
            let verdict = self.judge(terms, tree_paused);
            if terms.watched || verdict != terms.verdict {
                found.push((tween.clone(), verdict != terms.verdict));
                (terms.verdict, terms.watched) = (verdict, false);
            }
        }
        found
    }

    fn close_gaps(&self) {
        let mut entries = self.entries.borrow_mut();
        if entries.len() > 2 * self.counts.iter().map(Cell::get).sum::<usize>() {
            entries.retain(|(_, tween)| tween.is_some());
            for (index, tween) in entries.iter().flat_map(|(_, tween)| tween).enumerate() {
                tween.slot.0.set(Some(index as u32));
            }
        }
    }

    #[inline]
    pub fn judge(&self, terms: &Terms, tree_paused: bool) -> Verdict {
        let moves = if terms.node == NodeKey::NONE {
            !tree_paused || terms.pause_mode == PauseMode::Process
        } else {
            let Some(node) = terms.node.find() else { return Verdict::NodeFreed };
            // SAFETY: a key is only made from a node, and an id never comes to mean another object.
            let active = unsafe { self.nodes.is_active(node, terms.pause_mode == PauseMode::Bound) };
            active && !(tree_paused && terms.pause_mode == PauseMode::Stop)
        };
        if moves { Verdict::Moves } else { Verdict::Frozen }
    }
}
