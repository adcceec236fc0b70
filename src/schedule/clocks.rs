//! Clocks. Each takes its step from its parent, and has a queue of the roots that it drives.

use std::ops::{Index, IndexMut, Range};

use super::queue::Queue;
use crate::abi::TWEEN_MAX_TIME;
use crate::math::hash::Digest;
use crate::math::timing::{Direction, lesser};
use crate::store::{Archive, Fit, Grown, Heap, Id, List, Record, Slab};
use crate::tree::NodeId;

/// The slack never exceeds this share of a step.
pub const SLACK_PER_STEP: f64 = 1.0 / 16.0;

/// A clock is set back to 0 when it shows this many of its steps, so that an old one is as precise as a new one.
const REBASE_AFTER: f64 = (1 << 20) as f64;

/// Keeps the product of many clocks' scales finite.
const LONGEST_STEP: f64 = TWEEN_MAX_TIME * TWEEN_MAX_TIME;

pub type ClockId = Id<ClockState>;

impl ClockId {
    pub const SIMULATION: Self = Self::new(1).unwrap();
    pub const WALL: Self = Self::new(2).unwrap();
    /// It stands for no clock, and is never wound.
    pub const NONE: Self = Self::new(3).unwrap();
}

#[derive(Clone, Copy, Default)]
pub struct ClockState {
    /// An update takes `now` from `began` to `goal`, a boundary at a time. Between updates `now` is `goal`.
    pub began: f64,
    pub now: f64,
    pub goal: f64,
    pub step: f64,
    /// It is the direction of `step`. The queue's times are measured along it.
    pub heading: Direction,
    /// When the latest update began, neither it nor a clock above it was paused.
    pub is_ticking: bool,
    /// The latest update was of some other clock alone.
    pub is_left_out: bool,
    /// It is the step that it gives the clocks under it, even if it is left out itself.
    passed_on: Option<f64>,
    /// This update has yet to pass its roots' boundaries.
    is_pending: bool,

    pub is_paused: bool,
    pub scale: f64,
    /// 0 is no cap.
    pub max_step: f64,
    /// It is the size of the last step before this one that was not 0.
    stride: f64,
    /// It numbers a created clock among all the manager's clocks and snapshots. The built-in ones have 0.
    number: u64,
    parent: Option<ClockId>,
    children: u32,
    roots: u32,
}

impl ClockState {
    fn new(number: u64, parent: Option<ClockId>) -> Self {
        Self { number, parent, scale: 1.0, stride: 1.0, ..Self::default() }
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn parent(&self) -> Option<ClockId> {
        self.parent
    }

    /// The latest time, along the heading, of a boundary that this update may pass.
    #[inline]
    pub fn limit(&self) -> f64 {
        self.heading.along(self.goal) + self.step.abs() * SLACK_PER_STEP
    }

    /// How far into the update a time along the heading is.
    #[inline]
    pub fn offset(&self, due: f64) -> f64 {
        lesser(due - self.heading.along(self.began), self.step.abs())
    }
}

impl Record for ClockState {
    /// Each update works out the rest afresh.
    fn digest(&self, digest: &mut Digest) {
        let Self {
            now,
            heading,
            is_paused,
            scale,
            max_step,
            stride,
            began: _,
            goal: _,
            step: _,
            is_ticking: _,
            is_left_out: _,
            passed_on: _,
            is_pending: _,
            number: _,
            parent: _,
            children: _,
            roots: _,
        } = *self;
        digest.numbers([now, scale, max_step, stride]);
        digest.flags([is_paused, heading.is_forward()]);
    }
}

/// A clock's roots. On the simulation clock, where most are, a root's slot is its own id and `slots` is empty.
struct Roots {
    queue: Queue,
    slots: Slab<NodeId, 32>,
}

impl Roots {
    fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        // The queue comes second, so it may be the one that an earlier failure has left short.
        self.slots.fit(total, fit)?;
        self.queue.fit(self.slots.id_bound(), fit)
    }
}

pub struct Clocks {
    states: Slab<ClockState, 4>,
    /// It is indexed by id less 1, and keeps its room when a clock is destroyed, as a snapshot may bring that back.
    roots: List<Roots>,
    /// It lists those that updates move, oldest first, so that a parent comes before its children.
    order: List<ClockId>,
    /// Some clock was not ticking in the latest update.
    any_stopped: bool,
}

impl Clocks {
    pub fn new(heap: Heap) -> Grown<Self> {
        let mut clocks =
            Self { states: Slab::new(heap), roots: List::new(heap), order: List::new(heap), any_stopped: false };
        clocks.make_room(3)?;
        (0..3).for_each(|_| _ = clocks.states.insert(ClockState::new(0, None)));
        clocks.order.extend([ClockId::SIMULATION, ClockId::WALL]);
        Ok(clocks)
    }

    fn make_room(&mut self, more: usize) -> Grown {
        let (heap, total) = (self.order.heap(), self.states.len() + more);
        self.states.fit(total, Fit::AtLeast)?;
        self.order.fit(total, Fit::AtLeast)?;
        let ids = self.states.id_bound() - 1;
        self.roots.fit(ids, Fit::AtLeast)?;
        self.roots.resize_with(ids.max(self.roots.len()), || Roots { queue: Queue::new(heap), slots: Slab::new(heap) });
        Ok(())
    }

    /// Makes room on the simulation clock for every id below `id_bound`, and on the other built-in clocks for
    /// `reserved` roots.
    pub fn fit(&mut self, id_bound: usize, reserved: usize, fit: Fit) -> Grown {
        self.roots[ClockId::SIMULATION.index() - 1].queue.fit(id_bound, fit)?;
        // A restore needs room on each clock for the roots that it had.
        let trims_others = fit == Fit::Trimmed { oldest_save: u64::MAX };
        let others = if trims_others { self.roots.len() + 1 } else { ClockId::NONE.index() + 1 };
        (ClockId::WALL.index()..others).try_for_each(|id| {
            let total = if id <= ClockId::NONE.index() { reserved } else { 0 };
            self.roots[id - 1].fit(total, if trims_others { fit } else { Fit::AtLeast })
        })
    }

    pub fn created_count(&self) -> usize {
        self.order.len() - 2
    }

    pub fn any_stopped(&self) -> bool {
        self.any_stopped
    }

    pub fn find(&self, number: u64) -> Option<ClockId> {
        let created = &self.order[2..];
        created.binary_search_by_key(&number, |&id| self[id].number).ok().map(|place| created[place])
    }

    /// A clock's place in the order in which they were made, which is the same on every peer.
    pub fn ordinal(&self, id: ClockId) -> u64 {
        let earlier = || self.order[2..].partition_point(|&other| self[other].number < self[id].number);
        (if id.index() <= ClockId::NONE.index() { id.index() } else { 4 + earlier() }) as u64
    }

    /// `number` is above every earlier one.
    pub fn create(&mut self, parent: ClockId, number: u64) -> Grown {
        self.make_room(1)?;
        self.order.push(self.states.insert(ClockState::new(number, Some(parent))));
        self[parent].children += 1;
        Ok(())
    }

    /// Goes through a created clock and those under it, oldest first, given the one before. Each has to be passed to
    /// [`Clocks::remove`] before the next is asked for, and [`Clocks::close_gaps`] ends it.
    pub fn next_to_destroy(&self, first: ClockId, place: &mut Option<usize>) -> Option<ClockId> {
        let found = match *place {
            None => self.ordinal(first) as usize - 2,
            Some(_) if self[first].children == 0 => return None,
            Some(place) => {
                let is_orphan = |&id: &ClockId| self[id].parent.is_some_and(|parent| self.states.get(parent).is_none());
                place + 1 + self.order[place + 1..].iter().position(is_orphan)?
            }
        };
        *place = Some(found);
        Some(self.order[found])
    }

    /// Its roots must have gone.
    pub fn remove(&mut self, id: ClockId) {
        self.states.remove(id);
    }

    /// Ends the destruction of a clock and those under it.
    pub fn close_gaps(&mut self, first: ClockId) {
        let ClockState { parent, children, .. } = self[first];
        self[parent.expect("a created clock has a parent")].children -= 1;
        match children {
            0 => _ = self.order.remove(self.ordinal(first) as usize - 2),
            _ => self.order.retain(|&id| self.states.get(id).is_some()),
        }
    }

    pub fn reserve_root(&mut self, clock: ClockId) -> Grown {
        let roots = &mut self.roots[clock.index() - 1];
        if clock == ClockId::SIMULATION { Ok(()) } else { roots.fit(roots.slots.len() + 1, Fit::AtLeast) }
    }

    /// Returns the root's slot. It is not due until it is given a time.
    #[inline]
    pub fn join(&mut self, clock: ClockId, root: NodeId) -> u32 {
        (if clock == ClockId::SIMULATION {
            root.index()
        } else {
            self.roots[clock.index() - 1].slots.insert(root).index()
        }) as u32
    }

    #[inline]
    pub fn leave(&mut self, clock: ClockId, slot: u32) {
        let roots = &mut self.roots[clock.index() - 1];
        roots.queue.clear(slot as usize);
        if clock != ClockId::SIMULATION {
            roots.slots.remove(Id::at(slot as usize));
        }
    }

    /// Counts the compiled roots on a clock, since one that has none can be set back to 0 for nothing.
    #[inline]
    pub fn count_root(&mut self, clock: ClockId, change: i32) {
        self[clock].roots = self[clock].roots.wrapping_add_signed(change);
    }

    /// The roots of any clock but the simulation's, which does not list them.
    pub fn roots(&self, clock: ClockId) -> impl Iterator<Item = NodeId> {
        let slots = &self.roots[clock.index() - 1].slots;
        slots.ids().map(|slot| slots[slot])
    }

    /// Steps through those roots without borrowing them, given the slot of the one before.
    pub fn root_after(&self, clock: ClockId, slot: Option<u32>) -> Option<NodeId> {
        let slots = &self.roots[clock.index() - 1].slots;
        slots.after(slot.and_then(Id::new)).map(|slot| slots[slot])
    }

    /// `due` is measured along the clock's heading.
    #[inline]
    pub fn set_due(&mut self, clock: ClockId, slot: u32, due: f64) {
        self.roots[clock.index() - 1].queue.set(slot as usize, due);
    }

    /// The nth of the clocks that updates move.
    pub fn in_order(&self, nth: usize) -> Option<ClockId> {
        self.order.get(nth).copied()
    }

    /// Sets each clock's step, or `only` those of one and the clocks under it. Returns whether one has been resumed.
    pub fn set_steps(&mut self, simulation_dt: f64, wall_dt: f64, only: Option<ClockId>) -> bool {
        let mut any_resumed = false;
        self.any_stopped = false;
        for &id in &*self.order {
            let (given, is_left_out) = match self.states[id].parent.map(|parent| &self.states[parent]) {
                Some(parent) => (parent.passed_on, parent.is_left_out),
                None => (Some(if id == ClockId::SIMULATION { simulation_dt } else { wall_dt }), only.is_some()),
            };
            let clock = &mut self.states[id];
            clock.is_left_out = is_left_out && only != Some(id);
            clock.passed_on = given.filter(|_| !clock.is_paused).map(|given| {
                let capped = if clock.max_step > 0.0 { given.clamp(-clock.max_step, clock.max_step) } else { given };
                (capped * clock.scale).clamp(-LONGEST_STEP, LONGEST_STEP)
            });
            let step = clock.passed_on.filter(|_| !clock.is_left_out);
            any_resumed |= !std::mem::replace(&mut clock.is_ticking, step.is_some()) && step.is_some();
            self.any_stopped |= step.is_none();
            clock.step = step.unwrap_or(0.0);
        }
        any_resumed
    }

    /// Turns a ticking clock to its step's direction. Returns what it showed if that has set it back to 0, and then its
    /// roots have to be filed afresh.
    pub fn turn(&mut self, id: ClockId) -> Option<f64> {
        let clock = Some(&mut self[id]).filter(|clock| clock.is_ticking)?;
        let heading = Direction::of(clock.step);
        let has_turned = std::mem::replace(&mut clock.heading, heading) != heading;
        let stride = if clock.step == 0.0 { 1.0 } else { clock.step.abs() };
        let is_rebased = clock.roots == 0 || has_turned || clock.now.abs() > REBASE_AFTER * stride;
        is_rebased.then(|| clock.rebase()).filter(|_| clock.roots > 0)
    }

    /// Sets where this update takes a clock.
    pub fn wind(&mut self, id: ClockId) {
        let clock = &mut self[id];
        (clock.began, clock.goal, clock.is_pending) = (clock.now, clock.now + clock.step, clock.is_ticking);
    }

    /// Returns whether the update has yet to pass a clock's boundaries, and notes that it is about to.
    pub fn open(&mut self, id: ClockId) -> bool {
        std::mem::take(&mut self[id].is_pending)
    }

    pub fn has_any_due(&self, id: ClockId) -> bool {
        self.roots[id.index() - 1].queue.has_any_due(self[id].limit())
    }

    /// Hands over the roots that may have a boundary in this update, with how far into the update it is.
    #[inline(always)]
    pub fn take_due(&mut self, id: ClockId, mut take: impl FnMut(NodeId, f64)) {
        let (clock, Roots { queue, slots }) = (self.states[id], &mut self.roots[id.index() - 1]);
        queue.take_due(clock.limit(), |slot, due| {
            take(if id == ClockId::SIMULATION { Id::at(slot) } else { slots[Id::at(slot)] }, clock.offset(due));
        });
    }

    /// As [`Clocks::turn`], for a clock that has just taken a step far longer than those before.
    pub fn rebase_after_update(&mut self, id: ClockId) -> Option<f64> {
        let clock = &mut self[id];
        let is_old = clock.step != 0.0
            && clock.now.abs() > REBASE_AFTER * std::mem::replace(&mut clock.stride, clock.step.abs());
        is_old.then(|| clock.rebase())
    }

    /// `runs` cover the ids of all the roots.
    pub fn clear(&mut self, runs: impl Iterator<Item = Range<usize>>) {
        runs.for_each(|run| self.roots[ClockId::SIMULATION.index() - 1].queue.clear_run(run));
        for clock in self.states.ids() {
            let Roots { queue, slots } = &mut self.roots[clock.index() - 1];
            slots.ids().for_each(|slot| queue.clear(slot.index()));
            slots.clear();
        }
        self.states.clear();
    }

    pub fn persist(&mut self, archive: &mut Archive) {
        archive.unhashed_list(&mut self.order);
        archive.unhashed(&mut self.any_stopped);
        for place in 0..=self.order.len() {
            let id = self.in_order(place).unwrap_or(ClockId::NONE);
            archive.record(&mut self.states, id);
            if archive.digest().is_some() {
                archive.implied(&self[id].parent.map_or(0, |parent| self.ordinal(parent)));
            }
        }
    }

    /// Walks the times for which the simulation clock has filed the roots among a run of ids.
    pub fn persist_run(&mut self, run: Range<usize>, archive: &mut Archive) {
        self.roots[ClockId::SIMULATION.index() - 1].queue.persist(run, archive);
    }

    /// Walks that time for a root on any other clock, which a load has it join again. Returns its slot.
    pub fn persist_root(&mut self, clock: ClockId, root: NodeId, slot: u32, archive: &mut Archive) -> u32 {
        let slot = if archive.is_loading() { self.join(clock, root) } else { slot };
        self.roots[clock.index() - 1].queue.persist(slot as usize..slot as usize + 1, archive);
        slot
    }

    /// `roots` are all the roots, each with its clock and slot, and whether it is compiled.
    pub fn validate(&self, roots: impl Iterator<Item = (NodeId, ClockId, u32, bool)>) {
        self.states.validate();
        assert!(self.order[2..].is_sorted_by_key(|&id| self[id].number) && self.order.len() + 1 == self.states.len());
        let (mut listed, mut compiled) = (0, 0);
        for (root, clock, slot, is_compiled) in roots {
            let Roots { queue, slots } = &self.roots[clock.index() - 1];
            queue.validate(slot as usize);
            assert!(self.states.get(clock).is_some());
            assert_eq!(
                if clock == ClockId::SIMULATION { Id::at(slot as usize) } else { slots[Id::at(slot as usize)] },
                root
            );
            (listed, compiled) =
                (listed + usize::from(clock != ClockId::SIMULATION), compiled + u32::from(is_compiled));
        }
        assert_eq!(self.roots.iter().map(|roots| roots.slots.len()).sum::<usize>(), listed);
        assert_eq!(self.states.ids().map(|id| self[id].roots).sum::<u32>(), compiled);
    }
}

impl ClockState {
    fn rebase(&mut self) -> f64 {
        self.goal = 0.0;
        std::mem::take(&mut self.now)
    }
}

impl Index<ClockId> for Clocks {
    type Output = ClockState;

    #[inline]
    fn index(&self, id: ClockId) -> &ClockState {
        &self.states[id]
    }
}

impl IndexMut<ClockId> for Clocks {
    #[inline]
    fn index_mut(&mut self, id: ClockId) -> &mut ClockState {
        &mut self.states[id]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_capped_scaled_and_stopped_down_the_tree_which_goes_as_a_whole() {
        let mut clocks = Clocks::new(Heap::with_budget(0)).unwrap();
        let mut create = |parent, number| clocks.create(parent, number).map(|()| clocks.find(number).unwrap()).unwrap();
        let (outer, other) = (create(ClockId::SIMULATION, 1), create(ClockId::WALL, 2));
        let inner = create(outer, 3);
        (clocks[outer].scale, clocks[outer].max_step, clocks[inner].scale) = (2.0, 0.5, -3.0);
        assert!(clocks.set_steps(1.0, 7.0, None));
        assert_eq!([outer, inner, other].map(|id| clocks[id].step), [1.0, -3.0, 7.0]);
        clocks[outer].is_paused = true;
        assert!(!clocks.set_steps(1.0, 7.0, None) && clocks.any_stopped() && !clocks[inner].is_ticking);

        let mut place = None;
        while let Some(id) = clocks.next_to_destroy(outer, &mut place) {
            clocks.remove(id);
        }
        clocks.close_gaps(outer);
        assert_eq!([1, 2, 3].map(|number| clocks.find(number)), [None, Some(other), None]);
        clocks.validate(std::iter::empty());
    }
}
