//! A timeline's steps, and the cues that say which child has the next boundary.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::animation::Id;
use crate::position::Anchor;
use crate::store::Span;
use crate::timing::{Direction, tie};

#[derive(Clone, Copy, Default)]
pub enum Content {
    Child(Id),
    Gap(f64),
    #[default]
    Label,
}

/// One thing added to a timeline.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub content: Content,
    /// A label is given by its number in [`Labels`].
    pub anchor: Anchor<u32>,
    pub offset: f64,
    /// 1 + the step that the anchor refers to, or 0.
    pub relative_to: u32,

    /// Where the layout put it, and the cursor and the children's latest end after it.
    pub start: Option<f64>,
    pub cursor: f64,
    pub extent: f64,

    /// For a tween that shares its target: the one among them that keeps `top`, the latest to have begun,
    /// and the one that began before this.
    pub keeper: Id,
    pub top: Option<Id>,
    pub below: Option<Id>,
}

impl Step {
    #[inline(always)]
    pub fn child(&self) -> Option<Id> {
        if let Content::Child(child) = self.content { Some(child) } else { None }
    }
}

/// Names are numbered when first mentioned, which may be before they are defined.
#[derive(Clone, Default)]
pub struct Labels {
    numbers: FxHashMap<Arc<str>, u32>,
    /// Each name, and the step that defines it.
    pub entries: Vec<(Arc<str>, Option<u32>)>,
}

impl Labels {
    pub fn number(&mut self, name: &str) -> u32 {
        self.numbers.get(name).copied().unwrap_or_else(|| {
            let (name, number) = (Arc::<str>::from(name), self.entries.len() as u32);
            self.numbers.insert(name.clone(), number);
            self.entries.push((name, None));
            number
        })
    }

    pub fn step(&self, name: &str) -> Option<u32> {
        self.entries[*self.numbers.get(name)? as usize].1
    }
}

/// A node of a tournament over a timeline's steps: the boundary that comes first among those under it.
#[derive(Clone, Copy, Default)]
pub struct Cue {
    /// Measured along the direction of travel; infinite if there is none.
    pub time: f64,
    pub child: Option<Id>,
    /// It is passed on leaving its instant, not on reaching it.
    pub leaving: bool,
    /// Some child under this node has begun and not completed.
    pub active: bool,
}

impl Cue {
    pub const NONE: Self = Self { time: f64::INFINITY, child: None, leaving: false, active: false };

    /// The first of two cues. At one instant reaching precedes leaving, and after that `self` wins.
    #[inline(always)]
    pub fn first(self, other: Self) -> Self {
        let yields = if tie(self.time, other.time) { self.leaving & !other.leaving } else { other.time < self.time };
        Self { active: self.active | other.active, ..std::hint::select_unpredictable(yields, other, self) }
    }
}

/// The steps whose cues are out of date.
#[derive(Clone, Copy, Default)]
pub struct Stale {
    pub first: u32,
    pub end: u32,
}

impl Stale {
    pub const NONE: Self = Self { first: u32::MAX, end: 0 };

    #[inline(always)]
    pub fn add(&mut self, step: u32) {
        (self.first, self.end) = (self.first.min(step), self.end.max(step + 1));
    }
}

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Timeline {
    /// If its children follow one another in the order added: the step that the playhead is at. Then it has no cues.
    pub chain: Option<u32>,
    /// Two tournaments, forward then backward, each an implicit binary tree with its root at 1.
    pub cues: Span,
    /// For each direction.
    pub stale: [Stale; 2],
    pub steps: Span,
    /// The direction in which its children last moved.
    pub heading: Direction,
    /// Something inside it has a listener, or is a hold.
    pub audible: bool,
    /// Every tween inside it has its reading.
    pub played: bool,

    // For a root, the state behind its tweens' ranks.
    /// The tweens that are active all have `stamp`.
    pub one_stamp: bool,
    pub active_tweens: u32,
    pub last_place: f32,
    pub stamp: u64,
    /// For a root: its tweens that are not silent.
    pub voices: u32,
    pub lost_a_voice: bool,

    /// For a root: how far loops inside it may skip, as worked out during the numbered run of the engine,
    /// and how often that has been wanted since.
    pub horizon: f64,
    pub horizon_run: u32,
    pub horizon_wanted: u32,
    /// For a root: the animations inside it.
    pub size: u32,

    pub parallel: bool,
    /// Timelines from here down to the deepest one inside.
    pub height: u8,
    /// The steps before this one are laid out, and depend on no later step.
    pub placed: u32,
    /// Its duration is up to date.
    pub measured: bool,
    /// 1 + the last step that is a child, and the last that is a child or a gap.
    pub last_child: u32,
    pub last_step: u32,
    /// The child that takes what is added.
    pub open_group: Option<Id>,
    pub labels: Option<Arc<Labels>>,
}

impl Timeline {
    /// The number of leaves in each tournament.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.cues.len() / 4
    }

    pub fn forget_cues(&mut self) {
        self.stale = [Stale { first: 0, end: self.steps.len() as u32 }; 2];
    }
}
