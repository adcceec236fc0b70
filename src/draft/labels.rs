//! The labels of all timelines. A name gets its record when it is first mentioned, which may be before it is defined.

use std::ops::{Index, IndexMut};

use super::DraftId;
use crate::math::hash::{Digest, scramble};
use crate::store::{Archive, Fit, Groups, Grown, Heap, Id, Pool, Record, Slab, Span, Usage};

pub type LabelId = Id<Label>;

#[derive(Clone, Copy, Default)]
pub struct Label {
    /// It is the number of the step that defines it.
    pub step: Option<u32>,
    /// It is that of its name.
    pub hash: u64,
    name: Span,
    draft: DraftId,
    next_of_draft: Option<LabelId>,
}

impl Record for Label {
    /// A label counts through the steps that mention it.
    fn digest(&self, _: &mut Digest) {}
}

fn hash(name: &str) -> u64 {
    let mut digest = Digest::default();
    digest.words(name.bytes().map(u64::from));
    digest.finish()
}

fn key(draft: DraftId, hash: u64) -> u64 {
    scramble(draft.index() as u64) ^ hash
}

pub struct Labels {
    labels: Slab<Label, 8>,
    names: Pool<u8>,
    by_name: Groups,
    /// It is the most that a snapshot has held.
    saved: usize,
}

impl Labels {
    pub fn new(heap: Heap) -> Self {
        Self { labels: Slab::new(heap), names: Pool::new(heap), by_name: Groups::new(heap), saved: 0 }
    }

    fn fit(&mut self, total: usize, fit: Fit) -> Grown {
        self.labels.fit(total, fit)?;
        self.by_name.fit(total, self.labels.id_bound(), fit)
    }

    pub fn trim(&mut self, fit: Fit) -> Grown {
        self.saved = if fit == (Fit::Trimmed { oldest_save: u64::MAX }) { 0 } else { self.saved };
        self.fit(self.labels.len().max(self.saved), fit)?;
        self.names.fit(Usage::default(), fit, |visit| self.labels.for_each_mut(|label| visit(&mut label.name)))
    }

    pub fn name(&self, id: LabelId) -> &str {
        str::from_utf8(&self.names[self[id].name]).expect("only text is stored")
    }

    pub fn find(&self, draft: DraftId, name: &str) -> Option<LabelId> {
        self.by_name
            .members(key(draft, hash(name)))
            .map(Id::at)
            .find(|&id| self[id].draft == draft && self.name(id) == name)
    }

    /// Finds a label, or adds it to the draft's list, which starts at `first`. One that no step mentions has no effect.
    pub fn mention(&mut self, draft: DraftId, first: &mut Option<LabelId>, name: &str) -> Grown<LabelId> {
        if let Some(id) = self.find(draft, name) {
            return Ok(id);
        }
        self.fit(self.labels.len() + 1, Fit::AtLeast)?;
        self.names.reserve_new(1, name.len())?;
        let label =
            Label { step: None, hash: hash(name), name: self.names.allocate(name.len()), draft, next_of_draft: *first };
        self.names[label.name].copy_from_slice(name.as_bytes());
        let id = *first.insert(self.labels.insert(label));
        self.by_name.insert(key(draft, label.hash), id.index());
        Ok(id)
    }

    pub fn remove_all(&mut self, mut next: Option<LabelId>) {
        while let Some(id) = next {
            let label = self[id];
            self.by_name.remove(key(label.draft, label.hash), id.index());
            self.names.free(label.name);
            self.labels.remove(id);
            next = label.next_of_draft;
        }
    }

    pub fn clear(&mut self) {
        self.labels.clear();
        self.names.clear();
        self.by_name.clear();
    }

    pub fn persist(&mut self, mut next: Option<LabelId>, archive: &mut Archive) {
        while let Some(id) = next {
            archive.record(&mut self.labels, id);
            self.saved = self.saved.max(self.labels.len());
            let label = &mut self.labels[id];
            archive.unhashed_span(&mut self.names, &mut label.name);
            if archive.is_loading() {
                self.by_name.insert(key(label.draft, label.hash), id.index());
            }
            next = label.next_of_draft;
        }
    }

    pub fn validate(&self) {
        self.labels.validate();
        self.names.validate(self.labels.ids().map(|id| self[id].name));
        self.by_name.validate(self.labels.ids().map(|id| (key(self[id].draft, self[id].hash), id.index())));
    }
}

impl Index<LabelId> for Labels {
    type Output = Label;

    fn index(&self, id: LabelId) -> &Label {
        &self.labels[id]
    }
}

impl IndexMut<LabelId> for Labels {
    fn index_mut(&mut self, id: LabelId) -> &mut Label {
        &mut self.labels[id]
    }
}
