//! What a timeline keeps: in its node, beside that, and for each child.

use super::{NodeId, Repetitions};
use crate::clip::InstanceId;
use crate::draft::DraftId;
use crate::math::hash::Digest;
use crate::math::timing::Direction;
use crate::store::{Id, Record, Span};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct TimelineFlags: u8 {
        /// Its children follow one another in the order added.
        const SEQUENTIAL = 1;
        /// Something inside it has a listener for boundaries, or is a hold.
        const OBSERVED = 1 << 1;
        /// Every tween inside it has its reading.
        const PLAYED = 1 << 2;

        // The rest are for roots.
        /// Its active tweens all have its stamp, and are ranked by their positions.
        const ONE_STAMP = 1 << 3;
        const HAS_ADDITIVE = 1 << 4;
        const HAS_REPLACING = 1 << 5;
        const HAS_FINISHED_LISTENER = 1 << 6;
        const HAS_KILLED_TWEEN = 1 << 7;
    }
}

#[derive(Clone, Copy, Default)]
pub struct Timeline {
    pub(super) children: Span,
    pub(super) summary: Id<Summary>,
    /// The tournaments among its children, unless it is sequential.
    pub(super) cues: Span,
    /// If it is sequential, the playhead is at this child. A queue has freed the children before this one.
    pub(super) cursor: u32,
    /// No child from here on has begun.
    pub(super) begun: u32,
    /// A root counts its active tweens, and notes the position of the last to begin.
    pub active_tweens: u32,
    pub last_position: f32,
    pub flags: TimelineFlags,
    /// Its children were last asked about this direction.
    pub(super) heading: Direction,
    /// It counts the timelines from here down to the deepest one inside.
    pub(super) height: u8,
    pub is_queue: bool,
}

impl Timeline {
    pub fn is(&self, flags: TimelineFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// The place of the first child in its list. A list cannot shrink while it plays, as that may take memory.
    #[inline]
    pub(super) fn first(&self) -> usize {
        if self.is_queue { self.cursor as usize } else { 0 }
    }
}

/// What a timeline seldom needs. Most of it is about all that is inside a compiled root.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// An instance of a clip has none, and nor has a group inside one.
    pub(super) draft: Option<DraftId>,
    pub instance: Option<InstanceId>,
    /// Each child has one, apart from the list of children since playing seldom needs it.
    pub(super) links: Span,
    pub(super) repetitions: Repetitions,
    /// A root counts all that is inside it, even before it is compiled.
    pub size: u32,
    /// It counts the tweens that have not been killed.
    pub live_tweens: u32,
    /// Some animation inside has had an owner.
    pub has_owned: bool,
    /// Its layout has found an endless child in it, or in a timeline inside it.
    pub ends_in_endless_child: bool,
    pub has_spent_signals: bool,
    /// Loops inside may skip this far, as was worked out during the numbered run.
    pub horizon: f64,
    pub horizon_run: u32,
    /// It counts how often the horizon has been wanted since.
    pub horizon_wanted: u32,
}

impl Record for Summary {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            horizon_wanted,
            draft: _,
            instance: _,
            ends_in_endless_child: _,
            has_spent_signals: _,
            links: _,
            repetitions: _,
            size: _,
            live_tweens: _,
            has_owned: _,
            horizon: _,
            horizon_run: _,
        } = *self;
        digest.words([horizon_wanted.into()]);
    }
}

/// What a timeline keeps for each child.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// The number of the step that added it, in its timeline's draft or in its instance's clip.
    pub step: u32,
    /// When it begins within its root, for its [`Rank`](crate::eval::Rank).
    pub position: f32,
    /// The tweens that share a target form a stack in the order in which they begin, and the first keeps its `top`.
    pub first_sharing: NodeId,
    pub top: Option<NodeId>,
    pub below: Option<NodeId>,
    pub is_stacked: bool,
}
