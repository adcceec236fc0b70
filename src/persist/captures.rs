//! What the running tweens' targets held when a snapshot was saved.
//!
//! A restore writes these very values, and computes none. So it makes no difference whether the host puts its own
//! world back before or after it.

use crate::handle::Key;
use crate::math::value::{Format, Raw, Value};
use crate::play::rank_of;
use crate::store::{Fit, Grown, Heap, List, sort_by};
use crate::target::Sink;
use crate::tree::{Flags, NodeId, Playhead, Tree};
use crate::world::World;

#[derive(Clone, Copy)]
struct Capture {
    tween: Key,
    /// It is where the value is in the list of them, once it is known.
    start: Option<u32>,
    /// Nothing writes a standing root's targets, so they are put back only if it has left this time since.
    standing_at: Option<f64>,
    is_wanted: bool,
}

pub struct Captures {
    captures: List<Capture>,
    values: List<Raw>,
}

impl Captures {
    pub fn new(heap: Heap) -> Self {
        Self { captures: List::new(heap), values: List::new(heap) }
    }

    pub fn len(&self) -> usize {
        self.captures.len()
    }

    pub fn take(&mut self) -> Self {
        Self { captures: self.captures.take(), values: self.values.take() }
    }

    /// Lists the tweens through which the targets are reached, and makes room for their values.
    pub fn list(&mut self, world: &World) -> Grown {
        let World { tree, bindings, layers, .. } = world;
        let is_outside = |id: NodeId| {
            let target = tree[id].tween().target;
            !matches!(target.sink(), Sink::Value | Sink::ClockScale(_)) && !target.is_playhead(bindings)
        };
        let writes = |&id: &NodeId| {
            let is_written = !tree[id].is(Flags::KILLED)
                && !tree.extra(id).is_additive
                && !tree[tree.root_of(id)].is(Flags::FINISHED);
            tree[id].is_running_tween() && is_written && is_outside(id)
        };
        let applied =
            layers.roster().all().filter_map(|&entry| layers.find(entry)).filter(|&stack| layers.is_applied(stack));
        let under_stacks =
            applied.filter_map(|stack| tree.find_live(layers.member(stack))).filter(|&id| is_outside(id));
        let (mut blocks, mut any_computed) = (0, false);
        self.captures.clear();
        self.values.clear();
        for (id, standing_at) in
            tree.ids().filter(writes).map(|id| (id, standing_time(tree, id))).chain(under_stacks.map(|id| (id, None)))
        {
            let target = tree[id].tween().target;
            self.captures.try_push(Capture { tween: tree.key(id), start: None, standing_at, is_wanted: true })?;
            blocks += target.format().width();
            any_computed |= standing_at.is_some() || !target.is_readable(bindings);
        }
        if any_computed {
            // Values that may be a tween's own, and not what its target held, go first, in the order of their writes.
            let order = |capture: &Capture| {
                let id = NodeId::at(capture.tween.index as usize);
                (capture.standing_at.is_none() && tree[id].tween().target.is_readable(bindings), rank_of(tree, id))
            };
            sort_by(&mut self.captures, &|a, b| order(a).partial_cmp(&order(b)).expect("a position is finite"));
        }
        self.values.fit(blocks, Fit::AtLeast)
    }

    pub fn tween(&self, nth: usize) -> Key {
        self.captures[nth].tween
    }

    pub fn set_value(&mut self, nth: usize, format: Format, value: &Value) {
        self.captures[nth].start = Some(self.values.len() as u32);
        self.values.extend(value.0[..format.width()].iter().copied());
    }

    pub fn is_standing(&self, nth: usize) -> bool {
        self.captures[nth].standing_at.is_some()
    }

    /// The value to put back, if there is one.
    pub fn value(&self, nth: usize, format: Format) -> Option<Value> {
        let start = self.captures[nth].start.filter(|_| self.captures[nth].is_wanted)?;
        Some(Value::from_blocks(self.values[start as usize..][..format.width()].iter().copied()))
    }

    /// Decides which values are wanted, given the state that a restore is about to replace.
    pub(super) fn compare_with(&mut self, tree: &Tree) {
        for capture in self.captures.iter_mut().filter(|capture| capture.standing_at.is_some()) {
            capture.is_wanted = tree.find(capture.tween).and_then(|id| standing_time(tree, id)) != capture.standing_at;
        }
    }

    /// Makes room for what `other` holds.
    pub(super) fn fit(&mut self, other: &Self) -> Grown {
        self.captures.fit(other.captures.len(), Fit::AtLeast)?;
        self.values.fit(other.values.len(), Fit::AtLeast)
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.captures.clear();
        self.captures.extend(other.captures.iter().copied());
        self.values.clear();
        self.values.extend(other.values.iter().copied());
    }

    pub(super) fn trim(&mut self, fit: Fit) -> Grown {
        self.captures.fit(0, fit)?;
        self.values.fit(0, fit)
    }
}

fn standing_time(tree: &Tree, id: NodeId) -> Option<f64> {
    if let Playhead::At(time) = tree[tree.root_of(id)].playhead() { Some(time) } else { None }
}
