//! An update's progress, kept outside the call stack so that it can stop for the host at any boundary.
//!
//! Roots take turns in order of time, and then of age. First come the pending ones, which have yet to move, and then
//! each clock's.

use fearless_simd::Level;

use super::{ClockId, Clocks};
use crate::handle::Key;
use crate::math::real::with_simd;
use crate::store::{Archive, BitSet, Fit, Grown, Heap, List};
use crate::tree::{Flags, NodeId, Tree};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// It is the bits of the time since the update began. Single precision makes one instant of times that differ only
    /// by rounding.
    pub instant: u32,
    pub serial: u64,
    root: u32,
}

impl Turn {
    #[inline]
    pub fn new(offset: f64, serial: u64, root: NodeId) -> Self {
        Self { instant: instant(offset), serial, root: root.index() as u32 }
    }

    pub fn root(self) -> NodeId {
        NodeId::at(self.root as usize)
    }
}

#[inline]
fn instant(offset: f64) -> u32 {
    if offset > 0.0 { (offset as f32).to_bits() } else { 0 }
}

/// A turn without its serial, which only ties need, in half the room.
#[derive(Clone, Copy, Default)]
struct Due {
    instant: u32,
    root: NodeId,
}

/// What the latest update has done. It affects no result, so snapshots leave it out.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub boundaries: u64,
    pub events: u64,
    pub writes: u32,
}

pub struct UpdateProgress {
    pub tally: Tally,
    /// It holds the roots that the next update compiles.
    pending: BitSet,
    /// It holds the roots that are AHEAD or RESTING.
    marked: BitSet,
    pub is_updating: bool,
    pub are_rows_unwritten: bool,
    /// It is the serial of the youngest animation when the update began.
    youngest: u64,

    /// The boundaries of this clock are being passed. While there is none, the pending roots are taking their turns.
    clock: Option<ClockId>,
    clocks_seen: usize,
    /// It holds the turns that were known when that began, in order, of which `taken` are over.
    due: List<Due>,
    taken: usize,
    /// It is a binary heap of those that have come up since.
    late: List<Turn>,
    spare: List<Due>,
    /// This root's turn stopped for the host.
    pub interrupted: Option<Key>,
    /// It is the instant of the latest boundary.
    pub instant: u32,
}

impl UpdateProgress {
    pub fn new(heap: Heap) -> Self {
        Self {
            tally: Tally::default(),
            pending: BitSet::new(heap),
            marked: BitSet::new(heap),
            is_updating: false,
            are_rows_unwritten: false,
            youngest: 0,
            clock: None,
            clocks_seen: 0,
            due: List::new(heap),
            taken: 0,
            late: List::new(heap),
            spare: List::new(heap),
            interrupted: None,
            instant: 0,
        }
    }

    /// `busy` of the roots are likely to have boundaries at several instants of one update.
    pub fn fit(&mut self, id_bound: usize, roots: usize, busy: usize, fit: Fit) -> Grown {
        self.pending.fit(id_bound, fit)?;
        self.marked.fit(id_bound, fit)?;
        self.due.fit(roots, fit)?;
        self.late.fit(1 + busy + roots / 64, fit)?;
        self.spare.fit(roots / 8, fit)
    }

    pub fn is_pending(&self, root: NodeId) -> bool {
        self.pending.contains(root.index())
    }

    #[inline]
    pub fn set_pending(&mut self, root: NodeId, is_pending: bool) {
        if is_pending { self.pending.insert(root.index()) } else { self.pending.remove(root.index()) }
    }

    pub fn pending_after(&self, root: Option<NodeId>) -> Option<NodeId> {
        self.pending.first_from(root.map_or(0, |root| root.index() + 1)).map(NodeId::at)
    }

    /// Between updates, the pending roots are all its state.
    pub fn persist(&mut self, archive: &mut Archive) {
        if archive.is_loading() {
            self.pending.drain(drop);
        }
        let mut root = None;
        while let Some(next) = archive.unhashed(&mut self.pending_after(root)) {
            self.set_pending(next, true);
            root = Some(next);
        }
    }

    /// Gives a root a flag until the update ends, if one is under way.
    pub fn mark(&mut self, tree: &mut Tree, root: NodeId, flag: Flags) {
        if self.is_updating {
            self.marked.insert(root.index());
            tree[root].flags |= flag;
        }
    }

    /// Steps through the roots that were made and set moving during this update.
    pub fn newcomer_after(&self, tree: &Tree, root: Option<NodeId>) -> Option<NodeId> {
        let after =
            |root: Option<NodeId>| self.marked.first_from(root.map_or(0, |root| root.index() + 1)).map(NodeId::at);
        let is_newcomer =
            |&root: &NodeId| tree.get(root).is_some_and(|root| root.is(Flags::MOVING) && root.serial() > self.youngest);
        std::iter::successors(after(root), |&root| after(Some(root))).find(is_newcomer)
    }

    pub fn clock(&self) -> Option<ClockId> {
        self.clock
    }

    pub fn clocks_changed(&mut self) {
        self.clocks_seen = 0;
    }

    pub fn begin(&mut self, tree: &Tree) {
        (self.is_updating, self.are_rows_unwritten, self.youngest) = (true, true, tree.serial());
        (self.clocks_seen, self.instant) = (0, 0);
        self.pending.for_each(|root| self.due.push(Due { instant: 0, root: NodeId::at(root) }));
        self.sort_by_age(tree);
    }

    pub fn end(&mut self, tree: &mut Tree) {
        self.marked.drain(|root| tree[NodeId::at(root)].flags -= Flags::AHEAD | Flags::RESTING);
        self.is_updating = false;
    }

    /// Gives every root a turn by age, in place of those that were left, for a caller that is about to kill them all.
    pub fn list_all_roots(&mut self, tree: &Tree) {
        self.start_over();
        self.due.extend(tree.roots().map(|root| Due { instant: 0, root }));
        self.sort_by_age(tree);
    }

    fn start_over(&mut self) {
        self.due.clear();
        self.late.clear();
        self.taken = 0;
    }

    /// The next of the pending roots, or of those that [`UpdateProgress::list_all_roots`] has listed.
    #[inline]
    pub fn next_listed(&mut self) -> Option<NodeId> {
        let next = self.due.get(self.taken).map(|due| due.root);
        self.taken += 1;
        if next.is_none() {
            self.start_over();
        }
        next
    }

    /// Whether a listed root is still the one that was pending when the update began. If so, it no longer is.
    #[inline]
    pub fn take_pending(&mut self, tree: &Tree, root: NodeId) -> bool {
        let is_pending = self.is_pending(root) && tree[root].serial() <= self.youngest;
        if is_pending {
            self.set_pending(root, false);
        }
        is_pending
    }

    /// The root whose turn is this many after the next, for fetching it into the cache.
    #[inline]
    pub fn upcoming(&self, distance: usize) -> Option<NodeId> {
        self.due.get(self.taken + distance).map(|due| due.root)
    }

    /// Goes on to the next clock that has something due. Returns false if there is none.
    pub fn open_next_clock(&mut self, clocks: &mut Clocks, tree: &Tree, level: Level) -> bool {
        self.start_over();
        loop {
            if let Some(clock) = self.clock.take() {
                clocks[clock].now = clocks[clock].goal;
            }
            let Some(clock) = clocks.in_order(self.clocks_seen) else { return false };
            self.clocks_seen += 1;
            if clocks.open(clock) {
                (self.clock, self.instant) = (Some(clock), 0);
                if clocks.has_any_due(clock) {
                    let due = &mut self.due;
                    with_simd!(level, _simd => clocks.take_due(clock, |root, offset| due.push(Due { instant: instant(offset), root })));
                    let scale = 65535.0 / clocks[clock].step.abs() as f32;
                    self.sort(tree, |due| (f32::from_bits(due.instant) * scale) as u16);
                    return true;
                }
            }
        }
    }

    fn sort_by_age(&mut self, tree: &Tree) {
        if self.due.len() > 1 {
            let oldest = self.due.iter().fold(u64::MAX, |oldest, due| tree[due.root].serial().min(oldest));
            let shift = (u64::BITS - (tree.serial() - oldest).leading_zeros()).saturating_sub(u16::BITS);
            self.due.iter_mut().for_each(|due| due.instant = ((tree[due.root].serial() - oldest) >> shift) as u32);
            self.sort(tree, |due| due.instant as u16);
        }
    }

    /// `rough` is a key that never falls as the instant grows. A radix sort by it leaves little for comparisons to do.
    #[inline(always)]
    fn sort(&mut self, tree: &Tree, rough: impl Fn(&Due) -> u16) {
        if (48..=self.spare.capacity()).contains(&self.due.len()) {
            self.spare.resize_with(self.due.len(), Due::default);
            let mut starts = [[0u32; 256]; 2];
            for [low, high] in self.due.iter().map(|due| rough(due).to_le_bytes()) {
                starts[0][usize::from(low)] += 1;
                starts[1][usize::from(high)] += 1;
            }
            let (mut from, mut to) = (&mut self.due[..], &mut self.spare[..]);
            for (byte, starts) in starts.iter_mut().enumerate() {
                starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
                for due in &*from {
                    let place = &mut starts[usize::from((rough(due) >> (8 * byte)) as u8)];
                    to[*place as usize] = *due;
                    *place += 1;
                }
                (from, to) = (to, from);
            }
            self.spare.clear();
            self.due
                .chunk_by_mut(|a, b| rough(a) == rough(b))
                .filter(|run| run.len() > 1)
                .for_each(|run| sort_exactly(run, tree));
        } else {
            sort_exactly(&mut self.due, tree);
        }
    }

    /// Whether a turn comes before the next of those that were known. One whose root has been freed since is dropped.
    #[inline]
    fn precedes_due(&mut self, tree: &Tree, turn: Turn) -> bool {
        while let Some(due) = self.due.get(self.taken) {
            if turn.instant != due.instant {
                return turn.instant < due.instant;
            }
            match tree.get(due.root).filter(|root| root.serial() <= self.youngest) {
                Some(root) => return turn.serial <= root.serial(),
                None => self.taken += 1,
            }
        }
        true
    }

    /// Whether the root whose turn it is may go on to a boundary, as no other has one before.
    #[inline]
    pub fn may_go_on(&mut self, tree: &Tree, turn: Turn) -> bool {
        match self.clock {
            None => turn.instant == 0,
            Some(_) => self.late.first().is_none_or(|&late| turn <= late) && self.precedes_due(tree, turn),
        }
    }

    #[inline]
    pub fn next_root(&mut self, tree: &Tree) -> Option<NodeId> {
        if let Some(&late) = self.late.first()
            && self.precedes_due(tree, late)
        {
            self.pop_late();
            return Some(late.root());
        }
        let due = self.due.get(self.taken)?;
        self.taken += 1;
        Some(due.root)
    }

    /// Gives another turn to the root whose turn it is.
    pub fn defer(&mut self, tree: &Tree, turn: Turn) {
        if self.late.is_full() {
            // There is room for every root among those that are known.
            let mut due = self.due.take();
            let left = due.len() - self.taken;
            due.copy_within(self.taken.., 0);
            due.truncate(left);
            due.extend(self.late.iter().map(|turn| Due { instant: turn.instant, root: turn.root() }));
            due.retain(|due| tree.get(due.root).is_some_and(|root| root.serial() <= self.youngest));
            sort_exactly(&mut due, tree);
            self.start_over();
            self.due = due;
        }
        let mut place = self.late.len();
        self.late.push(turn);
        while place > 0 && self.late[place] < self.late[(place - 1) / 2] {
            self.late.swap(place, (place - 1) / 2);
            place = (place - 1) / 2;
        }
    }

    /// Gives a turn to a root that may have one already. Without memory for it, the root waits for the next update.
    pub fn reconsider(&mut self, tree: &Tree, turn: Turn) {
        if self.due.fit(self.due.len() - self.taken + self.late.len() + 2, Fit::AtLeast).is_ok() {
            self.defer(tree, turn);
        }
    }

    fn pop_late(&mut self) {
        let last = self.late.len() - 1;
        self.late.swap(0, last);
        self.late.pop();
        let mut place = 0;
        while let Some(child) = (2 * place + 1..last.min(2 * place + 3)).min_by_key(|&child| self.late[child])
            && self.late[child] < self.late[place]
        {
            self.late.swap(place, child);
            place = child;
        }
    }

    pub fn validate(&self, tree: &Tree) {
        let pending = std::iter::successors(self.pending_after(None), |&root| self.pending_after(Some(root)));
        assert!(
            pending
                .map(|root| tree.get(root))
                .all(|root| root.is_some_and(|root| root.parent().is_none() && !root.is(Flags::COMPILED)))
        );
        assert!((1..self.late.len()).all(|place| self.late[(place - 1) / 2] <= self.late[place]));
        assert!(
            self.is_updating || (self.due.is_empty() && self.marked.first_from(0).is_none() && self.clock.is_none())
        );
    }
}

#[inline(never)]
fn sort_exactly(turns: &mut [Due], tree: &Tree) {
    turns.sort_unstable_by(|a, b| {
        a.instant.cmp(&b.instant).then_with(|| tree[a.root].serial().cmp(&tree[b.root].serial()))
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Body;

    #[test]
    fn turns_come_in_order_of_time_and_then_age_however_they_were_added() {
        let (heap, mut random, mut tree) =
            (Heap::with_budget(0), fastrand::Rng::with_seed(6), crate::tree::tests::roomy());
        let (mut progress, mut clocks) = (UpdateProgress::new(heap), Clocks::new(heap).unwrap());
        progress.fit(tree.id_bound(), 800, 0, Fit::AtLeast).and(clocks.fit(tree.id_bound(), 0, Fit::AtLeast)).unwrap();
        let roots = (0..100).map(|_| (f64::from(random.u8(..20)) / 20.0, tree.create(Body::Mark, 0.0, Flags::empty())));
        let mut roots: Vec<_> = roots.collect();
        let (known, late) = roots.split_at(60);
        known.iter().for_each(|&(time, root)| clocks.set_due(ClockId::SIMULATION, root.index() as u32, time));
        clocks.set_steps(1.0, 1.0, None);
        clocks.wind(ClockId::SIMULATION);
        progress.begin(&tree);
        assert!(progress.open_next_clock(&mut clocks, &tree, Level::new()));
        late.iter().for_each(|&(time, root)| progress.defer(&tree, Turn::new(time, tree[root].serial(), root)));
        progress.validate(&tree);
        roots.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(std::iter::from_fn(|| progress.next_root(&tree)).eq(roots.iter().map(|&(_, root)| root)));
    }
}
