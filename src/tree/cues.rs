//! Finding the next boundary inside a root, and what is active there, without looking at the rest.
//!
//! A sequential timeline needs only a cursor. Any other has a tournament among its children for each direction: an
//! implicit binary tree, with its root at 1, in which each node holds the boundary that comes first under it. One that
//! was given no room for those, as a clip's small groups are not, asks each child in turn. A queue asks its first.

use super::{Body, Flags, Node, NodeId, TimelineFlags, Tree, UNENDING};
use crate::math::timing::{Direction, Edge, Phase, lesser, tie};
use crate::store::{Archive, Fit, Grown, Heap, List, Pool, Span, Usage};

/// The next boundary ahead of an animation's playhead, its own or a descendant's.
#[derive(Clone, Copy)]
pub struct Boundary {
    /// It is in the time of the animation that was asked about.
    pub time: f64,
    pub node: NodeId,
    pub edge: Edge,
    /// The direction in which `node`'s own playhead moves.
    pub direction: Direction,
    /// It is passed on leaving its instant, not on reaching it.
    pub leaving: bool,
}

#[derive(Clone, Copy, Default)]
struct Cue {
    /// It is measured along the direction of travel, and is infinite if there is no boundary.
    time: f64,
    child: Option<NodeId>,
    leaving: bool,
    /// Some child under this node has begun and not completed.
    active: bool,
    /// Some child under this node has changed since the node was worked out.
    stale: bool,
}

impl Cue {
    const NONE: Self = Self { time: f64::INFINITY, child: None, leaving: false, active: false, stale: false };

    /// At one instant reaching precedes leaving, and after that `self` wins.
    fn first(self, other: Self) -> Self {
        let yields = if tie(self.time, other.time) { self.leaving & !other.leaving } else { other.time < self.time };
        Self { active: self.active | other.active, ..std::hint::select_unpredictable(yields, other, self) }
    }
}

/// The room that the two tournaments among this many children take.
fn cue_count(children: usize) -> usize {
    if children > 1 { 4 * children.next_power_of_two() } else { 0 }
}

pub struct Cues(Pool<Cue>);

impl Cues {
    pub fn new(heap: Heap) -> Self {
        Self(Pool::new(heap))
    }

    /// `children` is the room that lists of children have.
    pub fn fit(&mut self, tree: &mut Tree, children: Usage, fit: Fit) -> Grown {
        self.0.fit(Usage { items: 3 * children.items, ..children }, fit, |visit| {
            tree.nodes.for_each_mut(|node| {
                if let Body::Timeline(timeline) = &mut node.body {
                    visit(&mut timeline.cues);
                }
            })
        })
    }

    /// Makes room for a timeline, or a new one, to have this many children.
    pub fn reserve(&mut self, timeline: Option<&Node>, children: usize) -> Grown {
        self.0.reserve(timeline.map_or(Span::EMPTY, |node| node.timeline().cues), cue_count(children))
    }

    /// Takes the room for a timeline's tournaments as it is filled, since an update may be what compiles it.
    pub fn children_added(&mut self, node: &mut Node) {
        let timeline = node.timeline_mut();
        timeline.cues = self.0.resize(timeline.cues, cue_count(timeline.children.len()));
    }

    pub fn remove(&mut self, timeline: &Node) {
        self.0.free(timeline.timeline().cues);
    }

    /// Whether asking each of a timeline's children is as quick as a tournament.
    pub fn are_few(children: usize, height: u8) -> bool {
        children <= 4 && height == 1
    }

    /// Whether the children of a timeline that has been laid out follow one another in the order added.
    pub fn is_sequential(tree: &Tree, id: NodeId) -> bool {
        let mut end = 0.0;
        tree.children(id).iter().all(|&child| {
            let (start, previous_end) = (tree[child].start(), end);
            end = start + tree.total(child) / tree.extra(child).speed;
            start >= previous_end || tie(start, previous_end)
        })
    }

    /// For a timeline that has been laid out.
    pub fn compile(&mut self, tree: &mut Tree, id: NodeId) {
        let is_sequential = Self::is_sequential(tree, id);
        let timeline = tree[id].timeline_mut();
        if is_sequential {
            timeline.flags |= TimelineFlags::SEQUENTIAL;
            self.0.free(std::mem::take(&mut timeline.cues));
        }
        self.forget(&tree[id]);
    }

    /// Notes that any of a timeline's children may have changed.
    pub fn forget(&mut self, timeline: &Node) {
        self.0[timeline.timeline().cues].fill(Cue { stale: true, ..Cue::NONE });
    }

    /// Notes that the children before `end` have been put at their starts or their ends, and leaves the cursor there.
    #[inline]
    pub fn children_jumped(&mut self, node: &mut Node, end: usize, to_end: bool) {
        let timeline = node.timeline_mut();
        (timeline.cursor, timeline.begun) = if to_end { (end.saturating_sub(1) as u32, end as u32) } else { (0, 0) };
        if !timeline.is(TimelineFlags::SEQUENTIAL) {
            (0..end).for_each(|child| self.mark_stale(timeline.cues, child));
        }
    }

    /// Notes that an animation's next boundary has changed, and with it those of the timelines that it is in.
    #[inline]
    pub fn changed(&mut self, tree: &Tree, mut id: NodeId, root: NodeId) {
        while id != root {
            let (slot, parent) = (tree[id].slot, tree[id].parent.unwrap_or(root));
            if !tree[parent].timeline().is(TimelineFlags::SEQUENTIAL) {
                self.mark_stale(tree[parent].timeline().cues, slot as usize);
            }
            id = parent;
        }
    }

    fn mark_stale(&mut self, cues: Span, child: usize) {
        for tournament in self.0[cues].chunks_mut((cues.len() / 2).max(1)) {
            let mut place = tournament.len() / 2 + child;
            while place > 0 && !std::mem::replace(&mut tournament[place].stale, true) {
                place /= 2;
            }
        }
    }

    /// The boundary that an animation's playhead comes to next in a direction.
    #[inline]
    pub fn next_boundary(&mut self, tree: &mut Tree, id: NodeId, direction: Direction) -> Option<Boundary> {
        let node = &tree[id];
        let (repeat, duration) = (&tree.extra_of(node).repeat, node.duration);
        let (edge, time) = repeat.next(node.phase, duration, direction)?;
        if node.phase == Phase::Running && node.as_timeline().is_some() {
            let (inward, map) = (direction.flipped_if(repeat.is_returning()), repeat.time_map(duration));
            if let Some(inner) = self.first_among_children(tree, id, inward) {
                let inner_time = map.apply(lesser(inner.time, duration));
                // A yoyo's return that ends passes everything inside it.
                let leaving = inner.leaving && !(direction.is_forward() && tie(inner_time, time));
                return Some(Boundary { time: inner_time, leaving, ..inner });
            }
        }
        Some(Boundary { time, node: id, edge, direction, leaving: !direction.is_forward() })
    }

    /// Its time is that within the parent's iteration.
    #[inline]
    fn boundary_of_child(&mut self, tree: &mut Tree, child: NodeId, direction: Direction) -> Option<Boundary> {
        let boundary = self.next_boundary(tree, child, direction)?;
        let node = &tree[child];
        Some(Boundary { time: node.start() + boundary.time / tree.extra_of(node).speed, ..boundary })
    }

    #[inline(never)]
    fn first_among_children(&mut self, tree: &mut Tree, id: NodeId, direction: Direction) -> Option<Boundary> {
        let timeline = tree[id].timeline();
        let (children, is_sequential, mut cursor) =
            (timeline.children, timeline.is(TimelineFlags::SEQUENTIAL), timeline.cursor);
        let mut child = match is_sequential {
            true => *tree.children[children].get(cursor as usize)?,
            false if timeline.is_queue => return self.in_queue(tree, id, direction),
            false => self.winner(tree, id, direction)?,
        };
        loop {
            let boundary = self.boundary_of_child(tree, child, direction);
            if boundary.is_some() || !is_sequential {
                return boundary;
            }
            cursor = if direction.is_forward() { cursor + 1 } else { cursor.wrapping_sub(1) };
            child = *tree.children[children].get(cursor as usize)?;
            tree[id].timeline_mut().cursor = cursor;
        }
    }

    /// Between its steps a queue has a turn to pass. Going backward, it never gets past the step that it is at.
    #[inline(never)]
    fn in_queue(&mut self, tree: &mut Tree, queue: NodeId, direction: Direction) -> Option<Boundary> {
        let turn = |time| Boundary { time, node: queue, edge: Edge::Turn, direction, leaving: false };
        let playing = tree.placed_children(queue).first().copied();
        let inner = playing
            .filter(|&step| !tree[step].is(Flags::FINISHED))
            .and_then(|step| self.boundary_of_child(tree, step, direction));
        inner.or_else(|| match playing {
            _ if !direction.is_forward() => Some(turn(f64::NEG_INFINITY)),
            Some(step) => Some(turn(tree[step].start() + tree.total(step) / tree.extra(step).speed)),
            None => Some(tree[*tree.children(queue).first()?].start()).filter(|&start| start != UNENDING).map(turn),
        })
    }

    /// Plays the stale part of a tournament again, and returns the child whose boundary comes first.
    #[inline(never)]
    fn winner(&mut self, tree: &mut Tree, id: NodeId, direction: Direction) -> Option<NodeId> {
        let timeline = tree[id].timeline_mut();
        timeline.heading = direction;
        let (cues, width) = (timeline.cues, timeline.cues.len() / 4);
        if width == 0 {
            return self.ask_each(tree, id, direction);
        }
        let (first, mut place) = (direction as usize * 2 * width, 1);
        while self.0[cues][first + 1].stale {
            let tournament = &self.0[cues][first..];
            let cue = if place >= width {
                let child = tree.children(id).get(place - width).copied();
                child.and_then(|child| self.cue_of(tree, child, direction)).unwrap_or(Cue::NONE)
            } else if let Some(below) = [2 * place, 2 * place + 1].into_iter().find(|&below| tournament[below].stale) {
                place = below;
                continue;
            } else {
                // Ties go to the child added first, or going backward, last.
                let favoured = 2 * place + direction as usize;
                tournament[favoured].first(tournament[favoured ^ 1])
            };
            self.0[cues][first + place] = cue;
            place /= 2;
        }
        self.0[cues][first + 1].child
    }

    fn ask_each(&mut self, tree: &mut Tree, id: NodeId, direction: Direction) -> Option<NodeId> {
        let mut first = Cue::NONE;
        for nth in 0..tree.children(id).len() {
            let child = tree.children(id)[nth];
            let cue = self.cue_of(tree, child, direction).unwrap_or(Cue::NONE);
            first = if direction.is_forward() { first.first(cue) } else { cue.first(first) };
        }
        first.child
    }

    fn cue_of(&mut self, tree: &mut Tree, child: NodeId, direction: Direction) -> Option<Cue> {
        let Boundary { time, leaving, .. } = self.boundary_of_child(tree, child, direction)?;
        let active = tree[child].phase.is_active();
        Some(Cue { time: direction.along(time), child: Some(child), leaving, active, stale: false })
    }

    /// Lists an animation, if it is active, and all that are active inside it.
    pub fn list_active(&mut self, tree: &mut Tree, id: NodeId, list: &mut List<NodeId>) {
        let node = &tree[id];
        if !node.phase.is_active() {
            return;
        }
        list.push(id);
        let (&Body::Timeline(timeline), Phase::Running) = (&node.body, node.phase) else { return };
        if timeline.is(TimelineFlags::SEQUENTIAL) {
            if let Some(&child) = tree.children(id).get(timeline.cursor as usize) {
                self.list_active(tree, child, list);
            }
            return;
        }
        if timeline.cues.len() == 0 {
            let count = tree.placed_children(id).len();
            return (0..count).for_each(|nth| self.list_active(tree, tree.children(id)[nth], list));
        }
        self.winner(tree, id, timeline.heading);
        let (width, mut place) = (timeline.cues.len() / 4, 1);
        while place > 0 {
            let cue = self.0[timeline.cues][timeline.heading as usize * 2 * width + place];
            if cue.active && place < width {
                place *= 2;
                continue;
            }
            if let Some(child) = cue.child.filter(|_| cue.active) {
                self.list_active(tree, child, list);
            }
            // The next subtree is up for as long as this is a right child, and then across.
            place >>= place.trailing_ones();
            place += usize::from(place > 0);
        }
    }

    /// The child that a sequential timeline's playhead is at, and those after it.
    pub fn children_ahead<'a>(tree: &'a Tree, node: &Node) -> &'a [NodeId] {
        let timeline = node.as_timeline().filter(|timeline| timeline.is(TimelineFlags::SEQUENTIAL));
        timeline.and_then(|timeline| tree.children[timeline.children].get(timeline.cursor as usize..)).unwrap_or(&[])
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn persist(&mut self, timeline: &mut Node, archive: &mut Archive) {
        archive.unhashed_span(&mut self.0, &mut timeline.timeline_mut().cues);
    }

    pub fn validate(&self, tree: &Tree) {
        let spans = || tree.ids().filter_map(|id| tree[id].as_timeline()).map(|timeline| timeline.cues);
        self.0.validate(spans());
        for tournament in spans().flat_map(|cues| self.0[cues].chunks((cues.len() / 2).max(1))) {
            assert!((2..tournament.len()).all(|place| !tournament[place].stale || tournament[place / 2].stale));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Flags;

    #[test]
    fn overlapping_children_give_their_boundaries_in_order_of_time_and_then_of_adding() {
        let (mut tree, mut cues) = (crate::tree::tests::roomy(), Cues::new(Heap::with_budget(0)));
        let root = tree.create_timeline(None, Flags::empty());
        let children = [(); 5].map(|()| tree.create(Body::Mark, 1.0, Flags::empty()));
        tree.adopt(root, &children, 0);
        cues.reserve(None, 5).unwrap();
        cues.children_added(&mut tree[root]);
        children.iter().zip([0.5, 0.0, 0.5, 0.25, 0.0]).for_each(|(&child, start)| tree[child].set_start(start));
        (tree[root].duration, tree[root].phase) = (1.5, Phase::Running);
        cues.compile(&mut tree, root);
        for nth in [1, 4, 3, 0, 2] {
            assert_eq!(cues.next_boundary(&mut tree, root, Direction::Forward).unwrap().node, children[nth]);
            tree.begin(children[nth], Phase::Running);
            cues.changed(&tree, children[nth], root);
            cues.validate(&tree);
        }
        assert_eq!(cues.next_boundary(&mut tree, root, Direction::Backward).unwrap().node, children[2]);
    }
}
