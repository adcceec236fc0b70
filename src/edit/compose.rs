//! Filling timelines. Nothing is placed here: see [`Layout`](crate::draft::Layout).

use super::handles::animation_of;
use super::{create, ensure_timeline, ensure_unmoved, queue, shape};
use crate::abi::*;
use crate::capacity::{Counts, admit};
use crate::draft::{Content, Placement, Position, label_name, unknown_label};
use crate::error::{Result, at_most, choice, ensure, error, length, mask, positive};
use crate::play::{self, additive, control, finish, with_list};
use crate::schedule::ClockId;
use crate::store::{Grown, sort_by};
use crate::tree::{Flags, NodeId};
use crate::world::World;

/// The timeline, or its innermost open group.
fn innermost(world: &World, mut timeline: NodeId) -> NodeId {
    while let Some(group) = world.tree.draft_of(timeline).and_then(|draft| world.drafts[draft].open_group) {
        timeline = group;
    }
    timeline
}

/// Where a step that is added to a timeline goes.
fn receiver(world: &World, timeline: NodeId) -> Result<NodeId> {
    ensure_timeline(&world.tree, timeline)?;
    let receiver = innermost(world, timeline);
    if !world.tree[receiver].is_queue() {
        ensure_unmoved(&world.tree, receiver, "add to a timeline")?;
    }
    let is_drafted = world.tree.draft_of(receiver).is_some();
    ensure!(is_drafted, TWEEN_ERROR_UNSUPPORTED, "cannot add to an instance of a clip; put both in a timeline");
    world.drafts.check_limit(world.tree.draft(receiver)).map(|()| receiver)
}

pub(super) fn ensure_depth(depth: usize) -> Result {
    at_most!(TWEEN_MAX_DEPTH, depth, "nested timelines");
    Ok(())
}

/// Whether an animation is a timeline that may end in an endless child.
pub fn is_open_ended(world: &World, id: NodeId) -> bool {
    world.tree.draft_of(id).map_or(world.tree.ends_in_endless_child(id), |draft| world.drafts[draft].is_open_ended)
}

pub(super) fn ensure_takes_endless(is_open_ended: bool) -> Result {
    ensure!(
        is_open_ended,
        TWEEN_ERROR_ENDLESS,
        "a timeline's child cannot repeat forever, or be open-ended, unless the timeline has TWEEN_FLAG_OPEN_ENDED"
    );
    Ok(())
}

/// The animation with this handle, if it may become a child of `timeline`, or of a new root if that is None.
fn adoptable(world: &World, timeline: Option<NodeId>, takes_endless: bool, handle: TweenId) -> Result<NodeId> {
    let (child, tree) = (animation_of(world, handle)?, &world.tree);
    let ancestors = || timeline.into_iter().flat_map(|timeline| tree.lineage(timeline));
    ensure!(ancestors().all(|ancestor| ancestor != child), TWEEN_ERROR_CYCLE, "a timeline cannot contain itself");
    ensure!(tree[child].parent().is_none(), TWEEN_ERROR_HAS_PARENT, "the child is in a timeline already");
    ensure!(!tree[child].is_queue(), TWEEN_ERROR_UNSUPPORTED, "a queue has no known length, so it cannot be a child");
    ensure!(!tree[child].is(Flags::COMPILED | Flags::COMMANDED), TWEEN_ERROR_STARTED, "the child has moved already");
    if tree.repeat(child).endless || is_open_ended(world, child) {
        ensure_takes_endless(takes_endless)?;
    }
    ensure!(tree.rate(child) > 0.0, TWEEN_ERROR_RANGE, "a timeline's child must play forward, at a speed above 0");
    if shape::times_itself(world, child) {
        shape::ensure_length_known(tree, child)?;
    }
    ensure_depth(ancestors().count().max(1) + tree.height(child)).map(|()| child)
}

/// Makes room for a timeline to have one more child, which has so many animations `inside` it.
fn reserve_child(world: &mut World, timeline: NodeId, inside: usize, position: Position) -> Grown<Placement> {
    let in_one_root = world.tree.count_inside(world.tree.root_of(timeline)) + 1 + inside;
    admit(world, Counts { children: 1, in_one_root, ..Counts::NONE })?;
    let count = world.tree.children(timeline).len() + 1;
    world.tree.reserve_children(Some(timeline), count)?;
    world.cues.reserve(Some(&world.tree[timeline]), count)?;
    world.drafts.reserve(world.tree.draft(timeline), position)
}

/// Makes an empty timeline that has room for `count` children.
pub(super) fn timeline_for(world: &mut World, count: usize, flags: u32) -> Result<NodeId> {
    world.tree.reserve_children(None, count)?;
    world.cues.reserve(None, count)?;
    world.drafts.reserve_new(count)?;
    create::timeline(world, flags, count)
}

/// Takes from a root that is about to become a child what only roots have.
#[inline]
pub(super) fn leave_clock(World { tree, clocks, progress, .. }: &mut World, child: NodeId) {
    clocks.leave(tree.extra(child).clock, tree[child].clock_slot());
    progress.set_pending(child, false);
    tree[child].flags -= Flags::PAUSED | Flags::REVERSED;
    if tree.lacks_extra(child) == 0 {
        let extra = tree.extra_mut(child);
        (extra.clock, extra.speed) = (ClockId::SIMULATION, extra.speed.abs());
    }
}

pub(super) fn adopt(world: &mut World, timeline: NodeId, children: &[NodeId], placement: &dyn Fn(usize) -> Placement) {
    children.iter().for_each(|&child| leave_clock(world, child));
    let tree = &mut world.tree;
    let first_step = world.drafts.push_children(tree, timeline, children, placement);
    tree.adopt(timeline, children, first_step);
    world.cues.children_added(&mut tree[timeline]);
    if tree[timeline].is(Flags::KILLED) {
        children.iter().for_each(|&child| finish::kill_child(world, child));
    }
    // No pending root stands for what a queue is given.
    if world.tree[timeline].parent().is_some() {
        children.iter().for_each(|&child| additive::wake_stacks_around(world, child));
    }
}

pub fn add_child(world: &mut World, timeline: NodeId, child: TweenId, position: Position) -> Result {
    let timeline = receiver(world, timeline)?;
    let child = adoptable(world, Some(timeline), is_open_ended(world, timeline), child)?;
    if world.tree[timeline].is_queue() {
        return queue::add_child(world, timeline, child, position);
    }
    let placement = reserve_child(world, timeline, world.tree.count_inside(child), position)?;
    adopt(world, timeline, &[child], &|_| placement);
    Ok(())
}

fn add_step(world: &mut World, timeline: NodeId, content: Content, position: Position) -> Result {
    let placement = world.drafts.reserve(world.tree.draft(timeline), position)?;
    world.drafts.push(&world.tree, timeline, content, placement);
    Ok(())
}

pub fn add_gap(world: &mut World, timeline: NodeId, length: f64) -> Result {
    match receiver(world, timeline)? {
        timeline if world.tree[timeline].is_queue() => queue::add_gap(world, timeline, length),
        timeline => add_step(world, timeline, Content::Gap(length), Position::CURSOR),
    }
}

pub fn add_label(world: &mut World, timeline: NodeId, name: &str, position: Position) -> Result {
    let (timeline, name) = (receiver(world, timeline)?, label_name(name)?);
    queue::refuse(&world.tree, timeline, "put a label in")?;
    let label = world.drafts.reserve_label(world.tree.draft(timeline), name)?;
    add_step(world, timeline, label, position)
}

pub fn begin_group(world: &mut World, timeline: NodeId, flags: u32) -> Result<NodeId> {
    mask("TWEEN_FLAG_", flags, TWEEN_FLAG_PARALLEL | TWEEN_FLAG_SKIPPABLE | TWEEN_FLAG_MOVEMENT)?;
    let timeline = receiver(world, timeline)?;
    ensure_depth(world.tree.lineage(timeline).count() + 1)?;
    if world.tree[timeline].is_queue() {
        return queue::begin_group(world, timeline, flags);
    }
    let placement = reserve_child(world, timeline, 0, Position::CURSOR)?;
    let inherited = if is_open_ended(world, timeline) { TWEEN_FLAG_OPEN_ENDED } else { 0 };
    let group = create::timeline(world, flags | inherited, 1)?;
    adopt(world, timeline, &[group], &|_| placement);
    world.drafts[world.tree.draft(timeline)].open_group = Some(group);
    Ok(group)
}

pub fn end_group(world: &mut World, timeline: NodeId) -> Result {
    ensure_timeline(&world.tree, timeline)?;
    let holder = Some(innermost(world, timeline))
        .filter(|&group| group != timeline)
        .and_then(|group| world.tree[group].parent());
    let holder = holder.ok_or_else(|| error!(TWEEN_ERROR_UNBALANCED, "the timeline has no open group to end"))?;
    world.drafts[world.tree.draft(holder)].open_group = None;
    if world.tree[holder].is_queue() {
        play::queue::wake(world, holder);
    }
    Ok(())
}

pub fn stagger(
    world: &mut World,
    handles: impl ExactSizeIterator<Item = TweenId> + Clone,
    spacing: f64,
    order: u32,
    flags: u32,
) -> Result<NodeId> {
    ensure!(flags & TWEEN_FLAG_QUEUE == 0, TWEEN_ERROR_UNSUPPORTED, "a stagger cannot be a queue; append it to one");
    let (count, last) = (handles.len(), handles.len().saturating_sub(1));
    let turns: [fn(usize, usize) -> usize; 3] =
        [|index, _| index, |index, last| last - index, |index, last| (2 * index).abs_diff(last) / 2];
    let turn = choice("TWEEN_STAGGER_", order & !TWEEN_STAGGER_TOTAL, &turns)?;
    let last_turn = turn(0, last).max(turn(last, last)).max(1);
    let spacing =
        length("the spacing", spacing)? / if order & TWEEN_STAGGER_TOTAL == 0 { 1.0 } else { last_turn as f64 };
    with_list(world, count, |world, children| {
        let listed = handles.clone().try_for_each(|handle| {
            adoptable(world, None, flags & TWEEN_FLAG_OPEN_ENDED != 0, handle).map(|child| children.push(child))
        });
        sort_by(children, &|a, b| a.index().cmp(&b.index()));
        ensure!(children.windows(2).all(|pair| pair[0] != pair[1]), TWEEN_ERROR_HAS_PARENT, "a child is listed twice");
        listed?;
        children.clear();
        children.extend(handles.flat_map(|handle| animation_of(world, handle)));
        let in_one_root = children.iter().map(|&child| 1 + world.tree.count_inside(child)).sum();
        admit(world, Counts { in_one_root, ..Counts::NONE })?;
        let timeline = timeline_for(world, count, flags)?;
        adopt(world, timeline, children, &|index| Placement::at(spacing * turn(index, last) as f64));
        Ok(timeline)
    })
}

pub fn stretch(world: &mut World, id: NodeId, duration: f64) -> Result {
    let duration = positive("the duration", duration)?;
    ensure_timeline(&world.tree, id)?;
    queue::refuse(&world.tree, id, "stretch")?;
    if world.tree[id].parent().is_some() {
        ensure_unmoved(&world.tree, id, "stretch a child")?;
    }
    world.layout().measure(id)?;
    let (tree, children) = (&world.tree, world.tree.children(id));
    ensure!(tree[id].duration > 0.0, TWEEN_ERROR_RANGE, "a timeline of no length cannot be stretched");
    ensure!(!tree.ends_in_endless_child(id), TWEEN_ERROR_ENDLESS, "a timeline with no end cannot be stretched");
    let factor = duration / tree[id].duration;
    children
        .iter()
        .try_for_each(|&child| positive("a stretched child's speed", tree.extra(child).speed / factor).map(drop))?;
    let extras = children.iter().map(|&child| tree.lacks_extra(child)).sum();
    admit(world, Counts { extras, ..Counts::NONE })?;
    control::stretch(world, id, duration);
    Ok(())
}

pub fn label_time(world: &mut World, timeline: NodeId, name: &str) -> Result<f64> {
    ensure_timeline(&world.tree, timeline)?;
    match world.tree.draft_of(timeline) {
        Some(_) => world.layout().label_time(timeline, name),
        None => {
            let found = world.instances.labels(&world.tree, timeline).find(|&(its, _)| its == name.trim());
            found.map(|(_, time)| time).ok_or_else(|| unknown_label(name, ""))
        }
    }
}

pub fn children(world: &World, timeline: NodeId) -> Result<impl ExactSizeIterator<Item = TweenId>> {
    ensure_timeline(&world.tree, timeline)?;
    Ok(world.tree.children(timeline).iter().map(|&child| world.handle(child)))
}
