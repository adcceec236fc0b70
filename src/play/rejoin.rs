//! Taking a root back to where it was, once a clip in it has been reloaded.
//!
//! The root is made as if it had never moved, compiled again, and sought silently to its old playhead.

use super::command::{self, Command};
use super::endless::{self, Cut};
use super::jump::{self, Side};
use super::{compile, finish, reading, write};
use crate::clip::{Action, Clip};
use crate::handle::Key;
use crate::host::Sample;
use crate::math::timing::{Moment, Phase};
use crate::math::value::Value;
use crate::motion;
use crate::store::{Fit, Grown, Heap, List};
use crate::tree::{Body, Flags, Kind, NodeId, Playhead, Tree, TweenFlags};
use crate::world::World;

#[derive(Clone, Copy)]
pub struct Standing {
    phase: Phase,
    time: f64,
    total: f64,
    is_at_hold: bool,
}

/// Undoes the compiling of a root, and writes nothing.
pub fn leave(world: &mut World, root: NodeId) -> Standing {
    command::take_from_clock(world, root);
    let (tree, node) = (&world.tree, &world.tree[root]);
    let is_at_hold =
        tree.subtree(root).any(|id| matches!(tree[id].body, Body::Hold) && tree[id].phase == Phase::Running);
    let standing = Standing { phase: node.phase, time: node.standing_time(), total: tree.total(root), is_at_hold };
    jump::root_unwritten(world, root, Side::Start);
    endless::cut(world, root, Cut::Afresh);
    compile::undo(world, root);
    standing
}

/// For roots that have left. Room has been made for their commands.
pub fn rejoin_all(world: &mut World, mut roots: List<(NodeId, Standing)>, stops: &Stops) {
    roots.retain(|&(root, _)| compile::compile(world, root));
    stops.put_back(&mut world.tree);
    roots.iter().for_each(|&(root, standing)| rejoin(world, root, standing));
}

fn rejoin(world: &mut World, root: NodeId, Standing { phase, time, total, is_at_hold }: Standing) {
    endless::cut(world, root, Cut::Silent);
    if phase.is_active() {
        // What has begun has done its replacing already, and the rest is armed again on arrival.
        let mut walk = world.tree.walk(root);
        while let Some(id) = walk.next(&world.tree) {
            if let Body::Tween(tween) = &mut world.tree[id].body {
                tween.flags |= TweenFlags::HAS_REPLACED;
            }
        }
        return command::give(world, root, Command::Rejoin { time, is_at_hold }).expect("room was made for it");
    }
    let mut time = time;
    if phase == Phase::After {
        // Other animations may have moved its targets since it ended, so they are left alone.
        endless::cut(world, root, Cut::All);
        jump::root_unwritten(world, root, Side::End);
        time += world.tree.total(root) - total;
    }
    world.tree[root].set_playhead(Playhead::At(time));
    command::end(world, root);
}

/// For a root whose playhead has arrived.
pub(super) fn arrive(world: &mut World, root: NodeId) {
    let (mut walk, tree) = (world.tree.walk(root), &mut world.tree);
    while let Some(id) = walk.next(tree) {
        let is_ahead = tree[id].phase == Phase::Before;
        match &mut tree[id].body {
            Body::Tween(tween) if is_ahead => tween.flags -= TweenFlags::HAS_REPLACED,
            Body::Signal(signal) => signal.is_spent &= is_ahead,
            _ => {}
        }
    }
    tree.summary_mut(root).has_spent_signals = true;
}

/// The last iterations of the loops that have been told to stop, which a root forgets as it leaves.
pub struct Stops(List<(Key, u64)>);

impl Stops {
    pub fn new(heap: Heap) -> Self {
        Self(List::new(heap))
    }

    /// `versions` pairs each instance with the spare root that has its new steps. Their loops are matched in order.
    pub fn note(&mut self, tree: &Tree, mut versions: impl Iterator<Item = (NodeId, NodeId)>) -> Grown {
        let is_stopping = |&id: &NodeId| tree.repeat(id).is_stopping;
        let loops = |top| tree.subtree(top).filter(move |&id| id != top && tree.repeat(id).endless);
        tree.ids().filter(is_stopping).try_for_each(|id| self.0.try_push((tree.key(id), tree.repeat(id).last)))?;
        versions.try_for_each(|(timeline, spare)| {
            loops(timeline).zip(loops(spare)).filter(|(old, _)| is_stopping(old)).try_for_each(|(old, new)| {
                // It stops at about the same time, and a yoyo at the same end.
                let (period, last) = (|id| tree.repeat(id).start_of(1, tree[id].duration), tree.repeat(old).last);
                let count = (libm::ceil((last + 1) as f64 * (period(old) / period(new))) as u64).clamp(1, 1 << 52);
                let other_end = u64::from(tree.repeat(new).is_yoyo()) & (last ^ (count - 1));
                self.0.try_push((tree.key(new), count - 1 + other_end))
            })
        })
    }

    fn put_back(&self, tree: &mut Tree) {
        for &(key, last) in &*self.0 {
            if let Some(id) = tree.find(key) {
                let repeat = &mut tree.extra_mut(id).repeat;
                (repeat.last, repeat.is_stopping) = (last, true);
            }
        }
    }
}

/// Passes on what an instance's old steps have learnt to its new ones: readings, kills and sent signals.
pub struct Handover<'a> {
    old: &'a Clip,
    new: &'a Clip,
    /// It is indexed by step, of one version at a time.
    nodes: List<NodeId>,
    /// It has what each new slot's target held before the instance moved it, and whether that has happened.
    readings: List<Option<(Value, bool)>>,
    /// It counts how often each of the new signals has been sent.
    sent: List<u32>,
}

impl<'a> Handover<'a> {
    pub fn new(heap: Heap, old: &'a Clip, new: &'a Clip) -> Grown<Self> {
        let mut handover = Self { old, new, nodes: List::new(heap), readings: List::new(heap), sent: List::new(heap) };
        handover.nodes.cover(old.steps.len().max(new.steps.len()), Fit::AtLeast)?;
        handover.readings.cover(new.slots.len(), Fit::AtLeast)?;
        handover.sent.cover(new.signals.len(), Fit::AtLeast)?;
        Ok(handover)
    }

    /// `spare` has the new steps for the instance `timeline`.
    pub fn carry(&mut self, world: &mut World, timeline: NodeId, spare: NodeId) {
        self.readings.fill(None);
        self.sent.fill(0);
        self.list_nodes(world, timeline);
        self.old.in_order.iter().rev().for_each(|&step| self.learn(world, timeline, step));
        self.list_nodes(world, spare);
        self.new.in_order.iter().for_each(|&step| self.pass_on(world, timeline, step));
    }

    fn list_nodes(&mut self, World { tree, .. }: &World, top: NodeId) {
        tree.subtree(top).filter(|&id| id != top).for_each(|id| self.nodes[tree.link(id).step as usize] = id);
    }

    fn learn(&mut self, world: &mut World, timeline: NodeId, step: usize) {
        let (id, instance) = (self.nodes[step], world.tree.instance_of(timeline).expect("it is an instance"));
        let (node, has_begun) = (world.tree[id], world.tree[id].phase != Phase::Before);
        match (&self.old.steps[step].action, node.body) {
            (Action::Tween(template), Body::Tween(tween)) => {
                if let Some(nth) = world.instances.find_slot(instance, self.old, template.slot) {
                    world.instances.slots_mut(instance)[nth].is_lost |= node.is(Flags::KILLED);
                }
                let slot = self.new.slots.find(self.old.slots.id(template.slot));
                if let Some(slot) = slot.filter(|_| !world.tree.extra(id).is_additive) {
                    let motion = world.motion(id);
                    let has_no_reading = tween.kind() == Kind::FromTo && !tween.is(TweenFlags::FOLLOWS);
                    let reading = || if has_no_reading { motion.ends()[0] } else { motion.reading() };
                    let is_known = !tween.needs_reading() && world.place_of(id).is_some();
                    self.readings[slot] = is_known.then(|| (reading(), has_begun));
                }
            }
            (Action::Signal(_), Body::Signal(signal)) if has_begun || signal.is_spent => {
                self.new.signals.find(signal.id()).into_iter().for_each(|number| self.sent[number] += 1);
            }
            _ => {}
        }
    }

    fn pass_on(&mut self, world: &mut World, timeline: NodeId, step: usize) {
        let (id, phase) = (self.nodes[step], world.tree[world.tree.root_of(timeline)].phase);
        let instance = world.tree.instance_of(timeline).expect("it is an instance");
        match self.new.steps[step].action {
            Action::Tween(ref template) => {
                let bound = world.instances.find_slot(instance, self.new, template.slot);
                if bound.is_some_and(|nth| world.instances.slots(instance)[nth].is_lost) {
                    return finish::kill_child(world, id);
                }
                let carried = self.readings[template.slot].take_if(|_| !world.tree.extra(id).is_additive);
                let Some((value, has_moved)) = carried else { return };
                motion::store_reading(&mut world.tree, &mut world.courses, id, &value);
                reading::prepare(world, id);
                if phase == Phase::After {
                    // No seek is going to let the later tweens read what this one leaves.
                    let end = Moment {
                        iteration: world.tree.repeat(id).last * u64::from(!world.tree.repeat(id).endless),
                        share: 1.0,
                    };
                    self.readings[template.slot] = Some((world.motion(id).value_at(end), true));
                } else if has_moved {
                    write::write(world, id, Sample::Reading);
                }
            }
            Action::Signal(number) if phase.is_active() && self.sent[number] > 0 => {
                self.sent[number] -= 1;
                if let Body::Signal(signal) = &mut world.tree[id].body {
                    signal.is_spent = true;
                }
            }
            _ => {}
        }
    }
}
