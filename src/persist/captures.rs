//! What the running tweens' targets held when a snapshot was saved.
//!
//! A restore writes these very values, and computes none. So it makes no difference whether the host puts its own
//! world back before or after it.

use crate::handle::Key;
use crate::math::value::{Format, Raw, Value};
use crate::play::rank_of;
use crate::store::{Fit, Grown, Heap, List, sort_by};
use crate::target::Sink;
use crate::tree::{Flags, Node, NodeId, Playhead, Tree};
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

    /// Lists the tweens through which the targets are reached. It takes the values that are in memory, and makes room
    /// for the rest.
    pub fn list(&mut self, World { tree, bindings, layers, .. }: &World) -> Grown {
        self.captures.clear();
        self.values.clear();
        let (mut blocks, mut any_computed) = (0, false);
        let mut add = |id: NodeId, node: &Node, standing_at: Option<f64>| {
            let (target, mut start) = (node.tween().target, None);
            let format = target.format();
            match target.sink() {
                Sink::Value | Sink::ClockScale(_) => return Ok(()),
                Sink::Memory(pointer) => {
                    start = Some(self.values.len() as u32);
                    for block in 0..format.width() {
                        self.values.try_push(pointer.read_block(format.kind(), format.parts(block)))?;
                    }
                }
                _ if target.is_playhead(bindings) => return Ok(()),
                _ => blocks += format.width(),
            }
            any_computed |= standing_at.is_some() || !target.is_readable(bindings);
            self.captures.try_push(Capture { tween: node.key(id), start, standing_at, is_wanted: true })
        };
        for (id, node) in tree.nodes().filter(|(_, node)| node.is_running_tween() && !node.is(Flags::KILLED)) {
            let root = node.parent().map_or(node, |parent| &tree[tree.root_of(parent)]);
            if !tree.extra_of(node).is_additive && !root.is(Flags::FINISHED) {
                add(id, node, standing_time(root))?;
            }
        }
        let stacks = layers.roster().all().filter_map(|&entry| layers.find(entry));
        for stack in stacks.filter(|&stack| layers.is_applied(stack)) {
            tree.find_live(layers.member(stack)).into_iter().try_for_each(|id| add(id, &tree[id], None))?;
        }
        if any_computed {
            // Values that may be a tween's own, and not what its target held, go first, in the order of their writes.
            let order = |capture: &Capture| {
                let id = NodeId::at(capture.tween.index as usize);
                (capture.standing_at.is_none() && tree[id].tween().target.is_readable(bindings), rank_of(tree, id))
            };
            sort_by(&mut self.captures, &|a, b| order(a).partial_cmp(&order(b)).expect("a position is finite"));
        }
        self.values.reserve(blocks)
    }

    pub fn tween(&self, nth: usize) -> Key {
        self.captures[nth].tween
    }

    pub fn has_value(&self, nth: usize) -> bool {
        self.captures[nth].start.is_some()
    }

    pub fn set_value(&mut self, nth: usize, format: Format, value: &Value) {
        self.captures[nth].start = Some(self.values.len() as u32);
        self.values.extend(value.0[..format.width()].iter().copied());
    }

    pub fn is_standing(&self, nth: usize) -> bool {
        self.captures[nth].standing_at.is_some()
    }

    /// The blocks of the value to put back, if there is one.
    pub fn value(&self, nth: usize, format: Format) -> Option<&[Raw]> {
        let start = self.captures[nth].start.filter(|_| self.captures[nth].is_wanted)?;
        Some(&self.values[start as usize..][..format.width()])
    }

    /// Decides which values are wanted, given the state that a restore is about to replace.
    pub(super) fn compare_with(&mut self, tree: &Tree) {
        for capture in self.captures.iter_mut().filter(|capture| capture.standing_at.is_some()) {
            capture.is_wanted =
                tree.find(capture.tween).and_then(|id| standing_time(&tree[tree.root_of(id)])) != capture.standing_at;
        }
    }

    /// Makes room for what `other` holds.
    pub(super) fn fit(&mut self, other: &Self) -> Grown {
        self.captures.fit(other.captures.len(), Fit::AtLeast)?;
        self.values.fit(other.values.len(), Fit::AtLeast)
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.captures.copy_from(&other.captures);
        self.values.copy_from(&other.values);
    }

    pub(super) fn trim(&mut self, fit: Fit) -> Grown {
        self.captures.fit(0, fit)?;
        self.values.fit(0, fit)
    }
}

fn standing_time(root: &Node) -> Option<f64> {
    if let Playhead::At(time) = root.playhead() { Some(time) } else { None }
}
