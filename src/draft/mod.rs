//! Timelines as they were written: steps, each with a position, from which [`Layout`] works out the times.

mod labels;
mod layout;
mod position;

use std::ops::{Index, IndexMut};

use labels::{LabelId, Labels};
pub use layout::{Layout, check_loop, unknown_label};
pub use position::{Anchor, Position, label_name};

use crate::error::{Result, at_most, ensure};
use crate::math::hash::Digest;
use crate::store::{Archive, Fit, Grown, Heap, Id, List, Pool, Record, Slab, Span, Usage};
use crate::tree::{NodeId, Tree};

#[derive(Clone, Copy)]
pub enum Content {
    Child(NodeId),
    Gap(f64),
    Label(LabelId),
}

/// One thing added to a timeline.
#[derive(Clone, Copy)]
struct Step {
    content: Content,
    anchor: Anchor<LabelId>,
    offset: f64,
    /// It is 1 + the step that the anchor refers to, or 0.
    relative_to: u32,

    /// The layout has put it here, which leaves the cursor and the children's latest end at these times.
    start: Option<f64>,
    cursor: f64,
    extent: f64,
}

impl Default for Step {
    fn default() -> Self {
        Self {
            content: Content::Gap(0.0),
            anchor: Anchor::Zero,
            offset: 0.0,
            relative_to: 0,
            start: None,
            cursor: 0.0,
            extent: 0.0,
        }
    }
}

pub type DraftId = Id<Draft>;

#[derive(Clone, Copy, Default)]
pub struct Draft {
    steps: Span,
    labels: Option<LabelId>,
    pub is_parallel: bool,
    /// Its children may repeat forever.
    pub is_open_ended: bool,
    /// A queue has made it to hold the children that share one step.
    pub is_shared_step: bool,
    /// It is a queue that completes when it is next empty.
    pub is_closing: bool,
    /// This child takes what is added.
    pub open_group: Option<NodeId>,
    /// These are 1 + the last step that is a child, and the last that is a child or a gap.
    last_child: u32,
    last_step: u32,
    /// The steps before this one are laid out, and depend on no later step.
    placed: u32,
    /// The timeline's duration is up to date.
    is_measured: bool,
}

impl Record for Draft {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            is_parallel,
            is_open_ended,
            is_shared_step,
            is_closing,
            open_group,
            steps: _,
            labels: _,
            last_child: _,
            last_step: _,
            placed: _,
            is_measured: _,
        } = *self;
        digest.flags([is_parallel, open_group.is_some(), is_open_ended, is_shared_step, is_closing]);
    }
}

/// A position whose label has a record, for a timeline that has room for the step.
#[derive(Clone, Copy)]
pub struct Placement(Anchor<LabelId>, f64);

impl Placement {
    pub fn at(time: f64) -> Self {
        Self(Anchor::Zero, time)
    }

    /// It is None for a position that is a fixed time, or goes by a label.
    pub fn relative(Position { anchor, offset }: Position) -> Option<Self> {
        let anchor = anchor.try_map_label(|_| Err(())).ok();
        anchor.filter(|anchor| !matches!(anchor, Anchor::Zero)).map(|anchor| Self(anchor, offset))
    }
}

pub struct Drafts {
    drafts: Slab<Draft, 16>,
    steps: Pool<Step>,
    labels: Labels,
    /// It has room for the steps that wait for a later one's label while a timeline is laid out.
    waiting: List<u32>,
}

impl Drafts {
    pub fn new(heap: Heap) -> Self {
        Self { drafts: Slab::new(heap), steps: Pool::new(heap), labels: Labels::new(heap), waiting: List::new(heap) }
    }

    pub fn len(&self) -> usize {
        self.drafts.len()
    }

    /// `steps` is room for those of timelines that have yet to be built.
    pub fn fit(&mut self, timelines: usize, steps: Usage, fit: Fit) -> Grown {
        self.drafts.fit(timelines, fit)?;
        if fit.trims() {
            self.labels.trim(fit)?;
        }
        if fit == (Fit::Trimmed { oldest_save: u64::MAX }) {
            let labelled = self.drafts.ids().map(|id| self[id]).filter(|draft| draft.labels.is_some());
            self.waiting.fit(labelled.map(|draft| draft.steps.len() + 1).max().unwrap_or(0), fit)?;
        }
        self.steps.fit(steps, fit, |visit| self.drafts.for_each_mut(|draft| visit(&mut draft.steps)))
    }

    /// Makes room for the steps of a draft that is about to be created.
    pub fn reserve_new(&mut self, steps: usize) -> Grown {
        self.steps.reserve(Span::EMPTY, steps)
    }

    pub fn create(&mut self, is_parallel: bool, is_open_ended: bool) -> DraftId {
        self.drafts.insert(Draft { is_parallel, is_open_ended, is_measured: true, ..Draft::default() })
    }

    pub fn remove(&mut self, id: DraftId) {
        self.steps.free(self[id].steps);
        self.labels.remove_all(self[id].labels);
        self.drafts.remove(id);
    }

    pub fn check_limit(&self, id: DraftId) -> Result {
        at_most!(TWEEN_MAX_CHILDREN, self[id].steps.len() + 1, "children, gaps and labels");
        Ok(())
    }

    pub fn ensure_groups_ended(&self, tree: &Tree, timeline: NodeId) -> Result {
        let is_open = |id| tree.draft_of(id).is_some_and(|draft| self[draft].open_group.is_some());
        // An instance of a clip has no draft, and nor has anything inside it.
        let is_unbalanced = tree.draft_of(timeline).is_some() && tree.subtree(timeline).any(is_open);
        ensure!(!is_unbalanced, TWEEN_ERROR_UNBALANCED, "a group was begun and never ended");
        Ok(())
    }

    /// Makes room for one more step. This has no effect that shows.
    pub fn reserve(&mut self, id: DraftId, position: Position) -> Grown<Placement> {
        let draft = &mut self.drafts[id];
        let anchor = position.anchor.try_map_label(|name| self.labels.mention(id, &mut draft.labels, name))?;
        self.steps.reserve(draft.steps, draft.steps.len() + 1)?;
        self.waiting.fit(draft.labels.map_or(0, |_| draft.steps.len() + 2), Fit::AtLeast)?;
        Ok(Placement(anchor, position.offset))
    }

    /// Makes room for the name of a label that is about to be defined.
    pub fn reserve_label(&mut self, id: DraftId, name: &str) -> Result<Content> {
        let is_defined = self.labels.find(id, name).is_some_and(|label| self.labels[label].step.is_some());
        ensure!(!is_defined, TWEEN_ERROR_DUPLICATE_LABEL, "the timeline has a label {name:?} already");
        Ok(Content::Label(self.labels.mention(id, &mut self.drafts[id].labels, name)?))
    }

    /// Adds one step to a timeline.
    pub fn push(&mut self, tree: &Tree, timeline: NodeId, content: Content, placement: Placement) {
        let number = self.extend(tree, timeline, [(content, placement)].into_iter());
        if let Content::Label(label) = content {
            self.labels[label].step = Some(number);
        }
    }

    /// Adds children to a timeline, and returns the number of the first one's step.
    pub fn push_children(
        &mut self,
        tree: &Tree,
        timeline: NodeId,
        children: &[NodeId],
        placement: &dyn Fn(usize) -> Placement,
    ) -> u32 {
        let steps = children.iter().enumerate().map(|(index, &child)| (Content::Child(child), placement(index)));
        self.extend(tree, timeline, steps)
    }

    fn extend(
        &mut self,
        tree: &Tree,
        timeline: NodeId,
        added: impl ExactSizeIterator<Item = (Content, Placement)>,
    ) -> u32 {
        let draft = &mut self.drafts[tree.draft(timeline)];
        let first = draft.steps.len() as u32;
        draft.steps = self.steps.resize(draft.steps, first as usize + added.len());
        for (number, (content, Placement(anchor, offset))) in (first..).zip(added) {
            let anchor = if draft.is_parallel && matches!(anchor, Anchor::Cursor | Anchor::LastStep) {
                Anchor::Zero
            } else {
                anchor
            };
            let by_child = matches!(anchor, Anchor::LastChildStart | Anchor::LastChildEnd);
            let relative_to = if by_child { draft.last_child } else { draft.last_step };
            match content {
                Content::Child(_) => (draft.last_child, draft.last_step) = (number + 1, number + 1),
                Content::Gap(_) => draft.last_step = number + 1,
                Content::Label(_) => {}
            }
            self.steps[draft.steps][number as usize] = Step { content, anchor, offset, relative_to, ..Step::default() };
        }
        self.step_changed(tree, timeline, first);
        first
    }

    /// Notes that an animation's length in its parent may have changed.
    #[inline]
    pub fn length_changed(&mut self, tree: &Tree, id: NodeId) {
        if let Some(parent) = tree[id].parent() {
            self.step_changed(tree, parent, tree.link(id).step);
        }
    }

    fn step_changed(&mut self, tree: &Tree, mut timeline: NodeId, mut step: u32) {
        loop {
            // A clip has laid out what is inside its instances for good.
            let Some(draft) = tree.draft_of(timeline).map(|draft| &mut self.drafts[draft]) else { return };
            (draft.placed, draft.is_measured) = (draft.placed.min(step), false);
            let Some(parent) = tree[timeline].parent() else { return };
            (timeline, step) = (parent, tree.link(timeline).step);
        }
    }

    /// Scales a timeline's steps, and its children with them.
    pub fn scale(&mut self, tree: &mut Tree, timeline: NodeId, factor: f64) {
        for number in 0..tree.children(timeline).len() {
            let child = tree.children(timeline)[number];
            let start = tree[child].start() * factor;
            tree[child].set_start(start);
            tree.extra_mut(child).speed /= factor;
        }
        let steps = tree.draft_of(timeline).map_or(Span::EMPTY, |draft| self[draft].steps);
        for step in &mut self.steps[steps] {
            for time in [&mut step.offset, &mut step.cursor, &mut step.extent].into_iter().chain(&mut step.start) {
                *time *= factor;
            }
            if let Content::Gap(length) = &mut step.content {
                *length *= factor;
            }
        }
    }

    /// The names and times of the labels of a timeline that has been measured, in the order added.
    pub fn labels(&self, id: DraftId) -> impl Iterator<Item = (&str, f64)> {
        self.steps[self[id].steps].iter().filter_map(|step| match step.content {
            Content::Label(label) => Some((self.labels.name(label), step.start.unwrap_or(0.0))),
            _ => None,
        })
    }

    /// The number of the step at which a timeline's layout has failed.
    #[cfg(feature = "clip-text")]
    pub fn first_unplaced(&self, id: DraftId) -> Option<usize> {
        self.steps[self[id].steps].iter().position(|step| step.start.is_none())
    }

    pub fn clear(&mut self) {
        self.drafts.clear();
        self.steps.clear();
        self.labels.clear();
    }

    pub fn persist(&mut self, id: DraftId, archive: &mut Archive) {
        archive.record(&mut self.drafts, id);
        archive.unhashed_span(&mut self.steps, &mut self.drafts[id].steps);
        self.labels.persist(self[id].labels, archive);
        let Some(digest) = archive.digest() else { return };
        for &Step { content, anchor, offset, relative_to: _, start: _, cursor: _, extent: _ } in
            &self.steps[self[id].steps]
        {
            let content = match content {
                Content::Child(_) => 0,
                Content::Gap(length) => length.to_bits() ^ 1,
                Content::Label(label) => self.labels[label].hash,
            };
            let anchor = if let Anchor::Label(label) = anchor { self.labels[label].hash } else { anchor.code() };
            digest.words([content, anchor, offset.to_bits()]);
        }
    }

    pub fn validate(&self, tree: &Tree) {
        self.drafts.validate();
        self.labels.validate();
        self.steps.validate(self.drafts.ids().map(|id| self[id].steps));
        let drafted = || tree.ids().filter(|&id| tree.draft_of(id).is_some());
        assert_eq!(self.drafts.len(), drafted().count());
        for id in drafted() {
            let steps = &self.steps[self[tree.draft(id)].steps];
            let adds = |&child: &NodeId| matches!(steps[tree.link(child).step as usize].content, Content::Child(added) if added == child);
            assert!(tree[id].is_queue() || tree.children(id).iter().all(adds));
        }
    }
}

impl Index<DraftId> for Drafts {
    type Output = Draft;

    fn index(&self, id: DraftId) -> &Draft {
        &self.drafts[id]
    }
}

impl IndexMut<DraftId> for Drafts {
    fn index_mut(&mut self, id: DraftId) -> &mut Draft {
        &mut self.drafts[id]
    }
}
