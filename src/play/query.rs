//! Where an animation stands. Nothing here changes the state.

use super::finish::try_to_index_targets;
use super::playhead::{moment, time_of};
use super::reduced;
use crate::abi::*;
use crate::error::{Result, ensure};
use crate::math::timing::Phase;
use crate::math::value::Numbers;
use crate::target::Place;
use crate::target::lookup::EVERY_CLASS;
use crate::tree::{Flags, Node, NodeId, Tree, TweenFlags, UNENDING};
use crate::world::World;

pub fn is_running(tree: &Tree, id: NodeId) -> bool {
    state_of(tree, id) != TWEEN_STATE_FINISHED
}

fn state_of(tree: &Tree, id: NodeId) -> u32 {
    let (node, root) = (&tree[id], tree.root_of(id));
    let has_ended = id != root && node.phase == Phase::After;
    if node.is(Flags::KILLED) || tree[root].is(Flags::FINISHED) || (has_ended && !will_play_again(tree, id)) {
        TWEEN_STATE_FINISHED
    } else if tree[root].is(Flags::PAUSED) {
        TWEEN_STATE_PAUSED
    } else if node.phase == Phase::Before || has_ended || (node.is_queue() && tree.children(id).is_empty()) {
        TWEEN_STATE_WAITING
    } else {
        TWEEN_STATE_PLAYING
    }
}

/// For a child that has ended.
fn will_play_again(tree: &Tree, child: NodeId) -> bool {
    let comes_back =
        |id| tree.rate(id) < 0.0 || tree.repeat(id).iteration < tree.repeat(id).last || tree.repeat(id).is_returning();
    tree.lineage(child).skip(1).any(comes_back)
}

/// Why a root's run ended, as a TWEEN_REASON_ constant.
pub(super) fn reason_of(node: &Node) -> u32 {
    match node.phase {
        _ if !node.is(Flags::FINISHED) => TWEEN_REASON_NONE,
        _ if node.is(Flags::REPLACED) => TWEEN_REASON_REPLACED,
        Phase::Before => TWEEN_REASON_REWOUND,
        _ => TWEEN_REASON_COMPLETED,
    }
}

pub fn is_animating(world: &mut World, place: Place) -> bool {
    try_to_index_targets(world);
    world.targets.any(&world.tree, &world.bindings, place, EVERY_CLASS, &mut |id| is_running(&world.tree, id))
}

/// It is confined to the part of its run that the animation is in.
pub fn own_time(World { tree, clocks, .. }: &World, id: NodeId) -> f64 {
    let (to_root, root) = tree.map_to_root(id);
    tree.repeat(id).confine(tree[id].phase, tree[id].duration, to_root.invert(time_of(tree, clocks, root)))
}

pub fn info(world: &mut World, id: NodeId) -> TweenInfo {
    world.layout().measure_in_parent(id);
    let tree = &world.tree;
    let (node, extra, root) = (&tree[id], tree.extra(id), tree.root_of(id));
    let (repeat, [family, mode]) = (&extra.repeat, node.as_tween().map_or([0; 2], |tween| tween.ease().constants()));
    TweenInfo {
        size: 0,
        kind: node.body.kind().0,
        state: state_of(tree, id),
        flags: given_flags(world, id),
        iteration: repeat.iteration.try_into().unwrap_or(u32::MAX),
        repeats: if repeat.endless { TWEEN_FOREVER } else { repeat.last as i32 },
        reversed: node.is(Flags::REVERSED).into(),
        reason: reason_of(node),
        time: own_time(world, id),
        progress: moment(world, id).share,
        duration: or_infinity(node.duration),
        total: if repeat.endless && !repeat.is_stopping { f64::INFINITY } else { tree.open_total(id) },
        delay: extra.delay,
        speed: extra.speed,
        parent: node.parent().map_or(0, |parent| world.handle(parent)),
        owner: extra.owner,
        tag: extra.tag,
        clock: crate::edit::clock::handle_of(world, tree.extra(root).clock),
        family,
        mode,
        start: node.parent().map_or(0.0, |_| or_infinity(node.start())),
        gap: repeat.gap,
        repeat_style: repeat.style as u32,
        reserved: 0,
    }
}

fn or_infinity(time: f64) -> f64 {
    if time == UNENDING { f64::INFINITY } else { time }
}

/// They are TWEEN_FLAG_ bits.
pub fn given_flags(world: &World, id: NodeId) -> u32 {
    let (node, extra) = (&world.tree[id], world.tree.extra(id));
    let flags = [
        (TWEEN_FLAG_PAUSED, node.is(Flags::PAUSED)),
        (TWEEN_FLAG_KEEP, node.is(Flags::KEEP)),
        (TWEEN_FLAG_SKIPPABLE, node.is(Flags::SKIPPABLE)),
        (TWEEN_FLAG_REPLACE, node.as_tween().is_some_and(|tween| tween.is(TweenFlags::REPLACE))),
        (TWEEN_FLAG_ADDITIVE, extra.is_additive),
        (TWEEN_FLAG_HOST_ADDS, extra.host_adds),
        (TWEEN_FLAG_MOVEMENT, extra.is_movement),
        (TWEEN_FLAG_BOTH_WAYS, node.is(Flags::BOTH_WAYS)),
        (TWEEN_FLAG_PARALLEL, world.tree.draft_of(id).is_some_and(|draft| world.drafts[draft].is_parallel)),
        (TWEEN_FLAG_QUEUE, node.is_queue()),
        (TWEEN_FLAG_OPEN_ENDED, crate::edit::compose::is_open_ended(world, id)),
    ];
    flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag).sum()
}

/// An active animation's own time per unit of its root's clock.
pub(super) fn own_rate(tree: &Tree, id: NodeId) -> f64 {
    let (to_root, root) = tree.map_to_root(id);
    if tree[root].is(Flags::PAUSED | Flags::FINISHED) { 0.0 } else { tree.rate(root) / to_root.slope }
}

pub fn velocity(world: &World, id: NodeId) -> Result<Numbers> {
    let (motion, node) = (world.motion(id), &world.tree[id]);
    ensure!(
        !motion.is_hosted(),
        TWEEN_ERROR_UNSUPPORTED,
        "a host function shapes the tween, so its velocity is not known"
    );
    if node.phase != Phase::Running || node.is(Flags::KILLED) || reduced::still(world, id).is_some() {
        return Ok(Numbers::default());
    }
    let (moment, rate) = (moment(world, id), own_rate(&world.tree, id));
    let cycle = motion.cycle(moment.iteration);
    let change = match motion.track() {
        Some(track) => track.rate_of_change(cycle, moment.share),
        None => motion.with_sampler(|sampler| sampler.rate_of_change(cycle, moment.share, true)),
    };
    Ok(change.map(|block| block.map(|change| change * rate + 0.0)))
}

pub fn direction(world: &mut World, id: NodeId) -> Result<Numbers> {
    if let Some(course) = world.tree.extra(id).course {
        let is_hosted = world.courses[course].path_function().is_some();
        ensure!(
            !is_hosted,
            TWEEN_ERROR_UNSUPPORTED,
            "a host function is the tween's path, so its direction is not known"
        );
        if !world.courses[course].is_ready() {
            world.courses.plot(course, world.tree[id].duration);
        }
    }
    let (motion, moment) = (world.motion(id), moment(world, id));
    let cycle = motion.cycle(moment.iteration);
    Ok(match motion.track() {
        Some(track) => track.direction(cycle, moment.share),
        None => motion.with_sampler(|sampler| sampler.direction(cycle, moment.share)),
    })
}
