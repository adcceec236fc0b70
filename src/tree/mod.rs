//! A manager's animations, and the timelines that they are in.

mod cues;
mod extra;
mod generations;
mod node;
mod timeline;
mod tween;
mod walk;

use std::ops::{Index, IndexMut, Range};

pub use cues::{Boundary, Cues};
use generations::Generations;
pub use walk::Walk;
pub use {extra::*, node::*, timeline::*, tween::*};

use crate::clip::InstanceId;
use crate::draft::DraftId;
use crate::error::{Result, at_most, broken, ensure};
use crate::handle::{ANIMATION_INDEXES, HALF_THE_GENERATIONS, Key};
use crate::math::timing::{Loop, Phase, TimeMap};
use crate::store::{Archive, BitSet, Fit, Grown, Heap, Pool, Slab, Span, Usage, sort_by};

pub const PAGE: usize = 16;

/// The duration of a timeline that ends in an endless child. No playhead gets there, and unlike infinity it can be
/// multiplied by an iteration of 0.
pub const UNENDING: f64 = 1e31;

/// How many records of each kind a tree has, or has room for.
#[derive(Clone, Copy, Default)]
pub struct TreeRoom {
    pub nodes: usize,
    pub extras: usize,
    pub timelines: usize,
    /// This is room in the pools for the children of timelines that have yet to be built.
    pub children: Usage,
}

/// A timeline's lists of children, while they are being filled.
#[derive(Clone, Copy)]
pub struct Places {
    timeline: NodeId,
    children: Span,
    links: Span,
}

pub struct Tree {
    nodes: Slab<Node, PAGE>,
    extras: Slab<Extra, 8>,
    summaries: Slab<Summary, 16>,
    children: Pool<NodeId>,
    links: Pool<Link>,
    names: Pool<u8>,
    roots: BitSet,
    root_count: usize,
    tween_count: usize,
    serial: u64,
    generations: Generations,
}

impl Tree {
    pub fn new(heap: Heap) -> Self {
        Self {
            nodes: Slab::new(heap),
            extras: Slab::new(heap),
            summaries: Slab::new(heap),
            children: Pool::new(heap),
            links: Pool::new(heap),
            names: Pool::new(heap),
            roots: BitSet::new(heap),
            root_count: 0,
            tween_count: 0,
            serial: 0,
            generations: Generations::new(heap),
        }
    }

    pub fn fit(&mut self, room: TreeRoom, fit: Fit) -> Grown {
        self.nodes.trim(room.nodes, fit, |page| self.generations.release(page));
        self.nodes.grow(room.nodes, self.generations.vacant_node())?;
        self.roots.fit(self.nodes.id_bound(), fit)?;
        self.generations.fit(self.nodes.id_bound(), fit)?;

        let Self { nodes, extras, summaries, .. } = self;
        extras.fit(room.extras, fit)?;
        summaries.fit(room.timelines, fit)?;
        self.children.fit(room.children, fit, |visit| {
            nodes.for_each_mut(|node| {
                if let Body::Timeline(timeline) = &mut node.body {
                    visit(&mut timeline.children);
                }
            })
        })?;
        self.links.fit(room.children, fit, |visit| summaries.for_each_mut(|summary| visit(&mut summary.links)))?;
        self.names.fit(Usage::default(), fit, |visit| extras.for_each_mut(|extra| visit(&mut extra.name)))
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether this many more animations would need more room.
    pub fn lacks_room_for(&self, more: usize) -> bool {
        self.nodes.len() + more > self.nodes.capacity()
    }

    /// Every id is below this.
    pub fn id_bound(&self) -> usize {
        self.nodes.id_bound()
    }

    pub fn root_count(&self) -> usize {
        self.root_count
    }

    pub fn tween_count(&self) -> usize {
        self.tween_count
    }

    pub fn extra_count(&self) -> usize {
        self.extras.len()
    }

    pub fn timeline_count(&self) -> usize {
        self.summaries.len()
    }

    /// The serial of the youngest animation.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn newest_generation(&self) -> u32 {
        self.generations.newest()
    }

    #[inline]
    pub fn check_limit(&self, more: usize) -> Result {
        at_most!(TWEEN_MAX_ANIMATIONS, self.len() + more, "animations");
        let has_handles = self.id_bound() + more + 2 * PAGE <= ANIMATION_INDEXES as usize || !self.lacks_room_for(more);
        ensure!(has_handles, TWEEN_ERROR_LIMIT, "the manager has used up its handles");
        Ok(())
    }

    /// Adds a root, for which room has been made.
    #[inline]
    pub fn create(&mut self, body: Body, duration: f64, flags: Flags) -> NodeId {
        let id = self.insert(body, duration, flags);
        self.root_count += 1;
        self.roots.insert(id.index());
        id
    }

    #[inline(always)]
    fn insert(&mut self, body: Body, duration: f64, flags: Flags) -> NodeId {
        let id = self.nodes.claim();
        let generation = self.generations.issue(id, self.nodes[id].generation);
        self.serial += 1;
        self.tween_count += usize::from(matches!(body, Body::Tween(_)));
        self.nodes[id] = Node::new(id, body, duration, flags, generation, self.serial);
        if generation + 1 >= HALF_THE_GENERATIONS {
            self.nodes.retire(id);
        }
        id
    }

    pub fn create_timeline(&mut self, draft: Option<DraftId>, flags: Flags) -> NodeId {
        let body = self.timeline_body(draft, 1);
        self.create(body, 0.0, flags)
    }

    /// The body of a timeline that is about to be created, and will be filled to this height.
    pub fn timeline_body(&mut self, draft: Option<DraftId>, height: u8) -> Body {
        let summary = self.summaries.insert(Summary { draft, ..Summary::default() });
        Body::Timeline(Timeline { summary, height, ..Timeline::default() })
    }

    /// Gives an empty timeline `count` places, each of which [`Tree::create_child`] has to fill next.
    #[inline]
    pub fn open_places(&mut self, timeline: NodeId, count: usize) -> Places {
        let places = Places { timeline, children: self.children.allocate(count), links: self.links.allocate(count) };
        self[timeline].timeline_mut().children = places.children;
        self.summary_mut(timeline).links = places.links;
        self.summary_mut(self.root_of(timeline)).size += count as u32;
        places
    }

    /// Adds an animation that has never been a root, in the nth place and for a step.
    #[inline(always)]
    pub fn create_child(&mut self, seat: (Places, usize, u32), body: Body, duration: f64, flags: Flags) -> NodeId {
        let id = self.insert(body, duration, flags);
        self.seat(seat, id)
    }

    /// As [`Tree::create_child`], for a paused root that has just been created.
    pub fn place_child(&mut self, seat: (Places, usize, u32), root: NodeId) -> NodeId {
        self.root_count -= 1;
        self.roots.remove(root.index());
        self[root].flags -= Flags::PAUSED;
        self.seat(seat, root)
    }

    #[inline(always)]
    fn seat(&mut self, (places, nth, step): (Places, usize, u32), id: NodeId) -> NodeId {
        (self.children[places.children][nth], self.links[places.links][nth].step) = (id, step);
        let node = &mut self[id];
        (node.parent, node.slot) = (Some(places.timeline), nth as u32);
        id
    }

    /// Swaps the children, and the layouts, of two timelines that have no drafts and have not been compiled. The
    /// second is a root.
    pub fn swap_children(&mut self, first: NodeId, second: NodeId) {
        let [a, b] = [first, second].map(|id| (self[id].duration, *self[id].timeline(), *self.summary(id)));
        for (id, (duration, timeline, summary)) in [(first, b), (second, a)] {
            self[id].duration = duration;
            let own = self[id].timeline_mut();
            *own = Timeline { summary: own.summary, ..timeline };
            let own = self.summary_mut(id);
            (own.links, own.ends_in_endless_child) = (summary.links, summary.ends_in_endless_child);
            for nth in 0..timeline.children.len() {
                let child = self.children(id)[nth];
                self[child].parent = Some(id);
            }
            self.raise_ancestors(id);
        }
        let [lost, gained] = [second, first].map(|id| self.subtree(id).count() as u32 - 1);
        let size = &mut self.summary_mut(self.root_of(first)).size;
        *size = *size + gained - lost;
        self.summary_mut(second).size = lost;
    }

    /// How many animations are inside a root.
    pub fn count_inside(&self, root: NodeId) -> usize {
        self[root].as_timeline().map_or(0, |timeline| self.summaries[timeline.summary].size as usize)
    }

    /// Makes the timelines that an animation is in higher than it is.
    fn raise_ancestors(&mut self, id: NodeId) {
        let (mut height, mut next) = (self.height(id), self[id].parent);
        while let Some(ancestor) = next.filter(|&ancestor| self.height(ancestor) <= height) {
            height += 1;
            self[ancestor].timeline_mut().height = height as u8;
            next = self[ancestor].parent;
        }
    }

    /// A timeline's children go before it.
    #[inline]
    pub fn remove(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        self.root_count -= usize::from(node.parent.is_none());
        self.tween_count -= usize::from(node.as_tween().is_some());
        self.roots.remove(id.index());
        if let Some(extra) = node.extra {
            self.names.free(self.extras[extra].name);
            self.extras.remove(extra);
        }
        if let Body::Timeline(timeline) = &node.body {
            self.children.free(timeline.children);
            self.links.free(self.summaries[timeline.summary].links);
            self.summaries.remove(timeline.summary);
        }
        self.nodes.remove(id);
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id)
    }

    #[inline]
    pub fn find(&self, key: Key) -> Option<NodeId> {
        NodeId::new(key.index).filter(|&id| self.get(id).is_some_and(|node| node.generation == key.generation))
    }

    /// The animation with this key, unless it has been freed or killed.
    #[inline]
    pub fn find_live(&self, key: Key) -> Option<NodeId> {
        self.find(key).filter(|&id| !self[id].is(Flags::KILLED))
    }

    #[inline]
    pub fn key(&self, id: NodeId) -> Key {
        self[id].key(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.ids()
    }

    /// The ids in runs, whose nodes are side by side.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.nodes.runs()
    }

    /// Steps through those runs without borrowing them, given the end of the one before.
    pub fn run_from(&self, from: usize) -> Option<Range<usize>> {
        self.nodes.run_from(from)
    }

    /// It is quicker than looking up each of [`Tree::ids`].
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        self.runs().flat_map(|run| run.clone().map(NodeId::at).zip(self.nodes.run(run)))
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.root_after(None), |&root| self.root_after(Some(root)))
    }

    pub fn root_after(&self, root: Option<NodeId>) -> Option<NodeId> {
        self.roots.first_from(root.map_or(0, |root| root.index() + 1)).map(NodeId::at)
    }

    pub fn sort_by_age(&self, ids: &mut [NodeId]) {
        sort_by(ids, &|&a, &b| self[a].serial().cmp(&self[b].serial()));
    }

    /// The animation, then the timelines that it is in.
    #[inline]
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    #[inline]
    pub fn root_of(&self, mut id: NodeId) -> NodeId {
        while let Some(parent) = self[id].parent {
            id = parent;
        }
        id
    }

    /// They are in the order added. Anything but a timeline has none.
    #[inline]
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        self[id].as_timeline().map_or(&[], |timeline| &self.children[timeline.children][timeline.first()..])
    }

    /// The children that have their places in time. In a queue that is at most the first.
    pub fn placed_children(&self, id: NodeId) -> &[NodeId] {
        match self.children(id) {
            children @ [first, ..] if self[id].is_queue() => &children[..self[*first].is(Flags::COMPILED).into()],
            children => children,
        }
    }

    /// Goes through what is inside an animation, in the order added, and then the animation itself.
    pub fn walk(&self, top: NodeId) -> Walk {
        Walk::new(self, top)
    }

    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let mut walk = self.walk(top);
        std::iter::from_fn(move || walk.next(self))
    }

    /// It counts the timelines from an animation down to the deepest one inside it.
    pub fn height(&self, id: NodeId) -> usize {
        self[id].as_timeline().map_or(0, |timeline| timeline.height.into())
    }

    fn link_span(&self, timeline: NodeId) -> Span {
        self.summary(timeline).links
    }

    /// Makes room for a timeline, or a new one, to have this many children.
    pub fn reserve_children(&mut self, timeline: Option<NodeId>, count: usize) -> Grown {
        self.children.reserve(timeline.map_or(Span::EMPTY, |id| self[id].timeline().children), count)?;
        self.links.reserve(timeline.map_or(Span::EMPTY, |id| self.link_span(id)), count)
    }

    /// Makes roots the last children of a timeline, added by consecutive steps.
    pub fn adopt(&mut self, timeline: NodeId, adopted: &[NodeId], first_step: u32) {
        let Timeline { children, summary, .. } = *self[timeline].timeline();
        let (first, count) = (children.len(), children.len() + adopted.len());
        let (children, links) =
            (self.children.resize(children, count), self.links.resize(self.link_span(timeline), count));
        (self[timeline].timeline_mut().children, self.summaries[summary].links) = (children, links);
        self.root_count -= adopted.len();
        let added: usize = adopted.iter().map(|&child| 1 + self.count_inside(child)).sum();
        self.summary_mut(self.root_of(timeline)).size += added as u32;
        for ((&child, slot), step) in adopted.iter().zip(first..).zip(first_step..) {
            (self.children[children][slot], self.links[links][slot].step) = (child, step);
            (self[child].parent, self[child].slot) = (Some(timeline), slot as u32);
            self.roots.remove(child.index());
            self.raise_ancestors(child);
        }
    }

    /// Makes room for one more step in a queue, first closing up its lists if they are mostly vacant.
    pub fn reserve_step(&mut self, queue: NodeId) -> Grown {
        let (Timeline { children, cursor, .. }, count) = (*self[queue].timeline(), self.children(queue).len());
        if cursor as usize > count {
            self.reserve_children(Some(queue), count)?;
            let links = self.link_span(queue);
            self.children[children].copy_within(cursor as usize.., 0);
            self.links[links].copy_within(cursor as usize.., 0);
            self.cut_lists(queue, count);
        }
        self.reserve_children(Some(queue), self[queue].timeline().children.len() + 1)
    }

    /// Leaves a queue the first `count` places of its lists as its steps.
    fn cut_lists(&mut self, queue: NodeId, count: usize) {
        let children = self.children.resize(self[queue].timeline().children, count);
        self.summary_mut(queue).links = self.links.resize(self.link_span(queue), count);
        let timeline = self[queue].timeline_mut();
        (timeline.children, timeline.cursor, timeline.begun) = (children, 0, 1);
        for slot in 0..count {
            self.nodes[self.children[children][slot]].slot = slot as u32;
        }
    }

    /// Notes that a queue's first step has been removed, which took `count` animations with it.
    pub fn step_removed(&mut self, queue: NodeId, count: u32) {
        self.summary_mut(queue).size -= count;
        self[queue].timeline_mut().cursor += 1;
        if self.children(queue).is_empty() {
            self.cut_lists(queue, 0);
        }
    }

    /// Puts an empty root in the place of a queue's step that has not been compiled, and makes that step a root.
    pub fn swap_step(&mut self, step: NodeId, root: NodeId) {
        let (queue, inside) = (self.root_of(step), self.subtree(step).count() as u32 - 1);
        let (Node { slot, .. }, start, children) = (self[step], self[step].start(), self[queue].timeline().children);
        self.summary_mut(queue).size -= inside;
        if self[step].as_timeline().is_some() {
            self.summary_mut(step).size = inside;
        }
        self.children[children][slot as usize] = root;
        (self[root].parent, self[root].slot) = (Some(queue), slot);
        (self[step].parent, self[step].slot) = (None, step.index() as u32);
        self[root].set_start(start);
        self.roots.remove(root.index());
        self.roots.insert(step.index());
        self.raise_ancestors(root);
    }

    /// Puts an animation in the phase that follows its BEGIN.
    #[inline]
    pub fn begin(&mut self, id: NodeId, phase: Phase) {
        let node = &mut self[id];
        node.phase = phase;
        if let (Some(parent), number) = (node.parent, node.slot) {
            let begun = &mut self[parent].timeline_mut().begun;
            *begun = (number + 1).max(*begun);
        }
    }

    /// The children that may have begun.
    pub fn begun_children(&self, timeline: NodeId) -> usize {
        self[timeline].timeline().begun as usize
    }

    /// A child's number among its siblings.
    pub fn child_number(&self, child: NodeId) -> usize {
        self[child].slot as usize - self[child].parent.map_or(0, |parent| self[parent].timeline().first())
    }

    pub fn link(&self, child: NodeId) -> &Link {
        &self.links[self.link_span(self[child].parent.expect("it is a child"))][self[child].slot as usize]
    }

    pub fn link_mut(&mut self, child: NodeId) -> &mut Link {
        let (links, number) = (self.link_span(self[child].parent.expect("it is a child")), self[child].slot);
        &mut self.links[links][number as usize]
    }

    pub fn summary(&self, timeline: NodeId) -> &Summary {
        &self.summaries[self[timeline].timeline().summary]
    }

    /// For a timeline that was built by calls.
    pub fn draft(&self, timeline: NodeId) -> DraftId {
        self.summary(timeline).draft.unwrap_or_else(|| broken())
    }

    /// Only a timeline that was built by calls has one.
    pub fn draft_of(&self, id: NodeId) -> Option<DraftId> {
        self.summaries[self[id].as_timeline()?.summary].draft
    }

    #[inline]
    pub fn instance_of(&self, id: NodeId) -> Option<InstanceId> {
        self.summaries[self[id].as_timeline()?.summary].instance
    }

    /// It is false for anything but a timeline, and is up to date for one that has been measured.
    #[inline]
    pub fn ends_in_endless_child(&self, id: NodeId) -> bool {
        self[id].as_timeline().is_some_and(|timeline| self.summaries[timeline.summary].ends_in_endless_child)
    }

    pub fn summary_mut(&mut self, timeline: NodeId) -> &mut Summary {
        &mut self.summaries[self.nodes[timeline].timeline().summary]
    }

    /// For a root that repeats or is a timeline, and so has a record to keep the count in.
    pub fn repetitions_mut(&mut self, root: NodeId) -> &mut Repetitions {
        match self[root].body {
            Body::Timeline(_) => &mut self.summary_mut(root).repetitions,
            _ => &mut self.extra_mut(root).repetitions,
        }
    }

    /// It is 1 if [`Tree::extra_mut`] would need room for one more.
    pub fn lacks_extra(&self, id: NodeId) -> usize {
        self[id].extra.is_none().into()
    }

    #[inline]
    pub fn extra_of(&self, node: &Node) -> &Extra {
        node.extra.map_or(&Extra::NONE, |extra| &self.extras[extra])
    }

    #[inline]
    pub fn extra(&self, id: NodeId) -> &Extra {
        self.extra_of(&self[id])
    }

    #[inline]
    pub fn extra_mut(&mut self, id: NodeId) -> &mut Extra {
        let extra = *self.nodes[id].extra.get_or_insert_with(|| self.extras.insert(Extra::NONE));
        &mut self.extras[extra]
    }

    #[inline]
    pub fn repeat(&self, id: NodeId) -> &Loop {
        &self.extra(id).repeat
    }

    /// The length of all its iterations and gaps.
    pub fn total(&self, id: NodeId) -> f64 {
        self.repeat(id).total(self[id].duration)
    }

    /// As [`Tree::total`], but infinite for a timeline whose endless child has not been cut short.
    pub fn open_total(&self, id: NodeId) -> f64 {
        if self[id].duration == UNENDING { f64::INFINITY } else { self.total(id) }
    }

    /// A root's own time per unit of its clock's.
    #[inline]
    pub fn rate(&self, id: NodeId) -> f64 {
        let speed = self.extra(id).speed;
        if self[id].is(Flags::REVERSED) { -speed } else { speed }
    }

    /// Maps a child's own time to time within its parent's iteration.
    #[inline]
    pub fn map_to_parent(&self, child: NodeId) -> TimeMap {
        TimeMap { offset: self[child].start(), slope: 1.0 / self.extra(child).speed }
    }

    /// Maps an active animation's own time to its root's, and gives that root.
    #[inline]
    pub fn map_to_root(&self, mut id: NodeId) -> (TimeMap, NodeId) {
        let mut map = TimeMap::SAME;
        while let Some(parent) = self[id].parent {
            map = map.then(self.map_to_parent(id)).then(self.repeat(parent).time_map(self[parent].duration));
            id = parent;
        }
        (map, id)
    }

    pub fn name(&self, id: NodeId) -> &str {
        str::from_utf8(&self.names[self.extra(id).name]).expect("only text is stored")
    }

    /// Room must have been made for its extra.
    pub fn set_name(&mut self, id: NodeId, name: &str) -> Grown {
        self.names.reserve(self.extra(id).name, name.len())?;
        let span = self.names.resize(self.extra(id).name, name.len());
        self.names[span].copy_from_slice(name.as_bytes());
        self.extra_mut(id).name = span;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.roots.drain(drop);
        self.extras.clear();
        self.summaries.clear();
        self.children.clear();
        self.links.clear();
        self.names.clear();
    }

    pub fn persist_counts(&mut self, archive: &mut Archive) {
        archive.unhashed(&mut self.root_count);
        archive.unhashed(&mut self.tween_count);
        archive.unhashed(&mut self.serial);
    }

    pub fn persist_nodes(&mut self, run: Range<usize>, archive: &mut Archive) {
        if archive.is_loading() {
            let newest = self.nodes.run(run.clone()).iter().fold(0, |newest, node| node.generation.max(newest));
            self.generations.remember(NodeId::at(run.start), newest);
        }
        archive.unhashed_run(&mut self.nodes, run.clone());
        if archive.is_loading() {
            let roots = run.clone().zip(self.nodes.run(run)).filter(|(_, node)| node.parent.is_none());
            roots.for_each(|(index, _)| self.roots.insert(index));
        }
    }

    /// Walks what a node refers to, and returns its extra. A snapshot has taken the node in [`Tree::persist_nodes`].
    #[inline]
    pub fn persist(&mut self, id: NodeId, archive: &mut Archive) -> &Extra {
        let node = &mut self.nodes[id];
        archive.implied(node);
        match node.extra {
            Some(extra) => {
                archive.record(&mut self.extras, extra);
                archive.unhashed_span(&mut self.names, &mut self.extras[extra].name);
            }
            // Having one says nothing, as a tag or a name is enough for that.
            None => archive.implied(&Extra::NONE),
        }
        if let Body::Timeline(timeline) = &mut node.body {
            archive.record(&mut self.summaries, timeline.summary);
            archive.unhashed_span(&mut self.children, &mut timeline.children);
            archive.unhashed_span(&mut self.links, &mut self.summaries[timeline.summary].links);
        }
        node.extra.map_or(&Extra::NONE, |extra| &self.extras[extra])
    }

    pub fn validate(&self) {
        self.nodes.validate();
        self.extras.validate();
        self.summaries.validate();
        let timelines = || self.ids().filter(|&id| self[id].as_timeline().is_some());
        self.children.validate(timelines().map(|id| self[id].timeline().children));
        self.links.validate(timelines().map(|id| self.link_span(id)));
        self.names.validate(self.ids().map(|id| self.extra(id).name));
        assert_eq!(self.ids().filter(|&id| self[id].extra.is_some()).count(), self.extras.len());
        assert_eq!((timelines().count(), self.roots().count()), (self.summaries.len(), self.root_count));
        assert_eq!(self.roots().flat_map(|root| self.subtree(root)).count(), self.len());
        assert!(self.roots().all(|root| self.subtree(root).count() == 1 + self.count_inside(root)));
        for id in timelines() {
            for (number, &child) in self.children(id).iter().enumerate() {
                assert!(self[child].parent == Some(id) && self.child_number(child) == number);
                assert!(self.height(child) < self.height(id));
                let is_placed = number < self.placed_children(id).len();
                assert_eq!(self[child].is(Flags::COMPILED), is_placed && self[id].is(Flags::COMPILED));
                assert!(!self[child].is_queue());
                assert!(self[child].phase == Phase::Before || number < self[id].timeline().begun as usize);
            }
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn roomy() -> Tree {
        let (mut tree, children) = (Tree::new(Heap::with_budget(0)), Usage { lists: 100, items: 1000 });
        tree.fit(TreeRoom { nodes: 100, extras: 100, timelines: 10, children }, Fit::AtLeast).unwrap();
        tree
    }

    #[test]
    fn a_walk_gives_children_before_their_timeline_and_survives_their_removal() {
        let mut tree = roomy();
        let [outer, inner] = [(); 2].map(|()| tree.create_timeline(None, Flags::empty()));
        let [a, b, c] = [(); 3].map(|()| tree.create(Body::Mark, 0.0, Flags::empty()));
        tree.adopt(outer, &[a, inner, c], 0);
        tree.adopt(inner, &[b], 0);
        tree.validate();
        assert_eq!((tree.height(outer), tree.subtree(inner).count()), (2, 2));
        let (mut walk, mut order) = (tree.walk(outer), Vec::new());
        while let Some(id) = walk.next(&tree) {
            order.push(id);
            tree.remove(id);
        }
        assert_eq!(order, [a, b, inner, c, outer]);
        tree.validate();
    }

    #[test]
    fn no_key_recurs_after_a_trim_or_when_a_slot_runs_out_of_generations() {
        let mut tree = roomy();
        let mut keys = Vec::new();
        for round in 0..6 {
            let id = tree.create(Body::Mark, 0.0, Flags::empty());
            assert!(!keys.contains(&tree.key(id)) && tree.key(id).generation < HALF_THE_GENERATIONS);
            keys.push(tree.key(id));
            tree.remove(id);
            if round == 2 {
                tree[id].generation = HALF_THE_GENERATIONS - 3;
            }
            tree.fit(TreeRoom::default(), Fit::Trimmed { oldest_save: u64::MAX }).unwrap();
            tree.fit(TreeRoom { nodes: 1, ..TreeRoom::default() }, Fit::AtLeast).unwrap();
        }
        assert!(keys.iter().all(|&key| tree.find(key).is_none()) && keys[5].index != keys[4].index);
    }
}
