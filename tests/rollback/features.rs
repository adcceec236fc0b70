//! The parts of a game that can be left out, to find which of them a failure needs.

use std::fmt;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// Shakes, punches and other additive tweens.
    Additive,
    /// The host assigns or adds to targets.
    Assignments,
    /// Objects die and come back, and their accessors report it.
    Gone,
    Owners,
    Clocks,
    /// Eases and paths that the host computes.
    Hosted,
    /// Springs, waypoints, paces and curves.
    Shapes,
    Timelines,
    /// Instances of clips, and reloads.
    Clips,
    ReducedMotion,
    Queues,
    /// Tweens of other roots' playheads.
    Playheads,
    Controls,
    /// Callbacks make calls of their own.
    Reentry,
    /// Targets with a setter and no getter.
    Unreadable,
    Queries,
    Trims,
    /// The world may be put back before the restore, not only after it.
    WorldFirst,
}

use Feature::*;

const ALL: [Feature; 18] = [
    Playheads,
    Queues,
    Clips,
    ReducedMotion,
    Additive,
    Assignments,
    Gone,
    Owners,
    Clocks,
    Hosted,
    Shapes,
    Timelines,
    Controls,
    Reentry,
    Unreadable,
    Queries,
    Trims,
    WorldFirst,
];

#[derive(Clone, Copy)]
pub struct Features(u32);

impl Features {
    /// All but those in a list with commas, in which letter case does not matter.
    pub fn without(names: &str) -> Self {
        let find = |name: &str| ALL.into_iter().find(|feature| format!("{feature:?}").eq_ignore_ascii_case(name));
        let named =
            names.split_terminator(',').map(|name| find(name).unwrap_or_else(|| panic!("{name} is not in {ALL:?}")));
        Self(named.fold(!0, |bits, feature| bits & !(1 << feature as u32)))
    }

    /// About three in four of them.
    pub fn some(self, random: &mut Rng) -> Self {
        Self(self.0 & (random.u32(..) | random.u32(..)))
    }

    pub fn has(self, feature: Feature) -> bool {
        self.0 & 1 << feature as u32 != 0
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(ALL.into_iter().filter(|&feature| self.has(feature))).finish()
    }
}
