//! Reduced motion: a tween that is movement shows one value while it runs. Its playhead and events are as ever.

use super::playhead::moment;
use super::{additive, write};
use crate::math::timing::{Moment, Phase, Style};
use crate::tree::{Flags, Kind, NodeId, Tree, TweenFlags};
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) enum Still {
    /// Its share is 0 or 1, and its iteration 0 unless the tween is incremental.
    At(Moment),
    /// An earlier tween in the same loop keeps the target still.
    Unwritten,
}

/// What a tween shows in place of its own value, if anything.
#[inline]
pub(super) fn still(world: &World, id: NodeId) -> Option<Still> {
    if world.settings.reduces_motion { look_up(world, id) } else { None }
}

#[inline(never)]
fn look_up(world: &World, id: NodeId) -> Option<Still> {
    let tree = &world.tree;
    tree.lineage(id).find(|&id| tree.extra(id).is_movement)?;
    let (node, repeat) = (&tree[id], tree.repeat(id));
    let at = |iteration, is_end: bool| Some(Still::At(Moment { iteration, share: f64::from(u8::from(is_end)) }));
    // What never ends rests where its target was found.
    let rests_at_end = node.tween().kind() == Kind::From;
    let is_under_way = node.phase == Phase::Running || (node.phase == Phase::Ended && repeat.iteration < repeat.last);
    if world.motion(id).course().is_some_and(|course| course.oscillates()) {
        at(0, false)
    } else if let Some(around) = tree.lineage(id).skip(1).filter(|&id| comes_round_again(tree, id)).last() {
        if node.tween().is(TweenFlags::FOLLOWS) {
            return Some(Still::Unwritten);
        }
        at(0, rests_at_end && tree.repeat(around).endless)
    } else if !is_under_way {
        None
    } else if repeat.endless {
        at(world.motion(id).course().map_or(0, |course| course.wound().max(0) as u64), rests_at_end)
    } else if repeat.style == Style::Incremental {
        at(repeat.last, true)
    } else {
        at(0, !repeat.is_yoyo() || repeat.last % 2 == 0)
    }
}

/// Whether a timeline is going to take back what its children do in this iteration, or is doing so.
fn comes_round_again(tree: &Tree, timeline: NodeId) -> bool {
    let repeat = tree.repeat(timeline);
    tree[timeline].phase.is_active() && (repeat.iteration < repeat.last || repeat.is_returning())
}

/// The moment whose value a tween gives its target.
pub fn shown_moment(world: &World, id: NodeId) -> Moment {
    match still(world, id) {
        Some(Still::At(moment)) => moment,
        Some(Still::Unwritten) => Moment::default(),
        None => moment(world, id),
    }
}

/// A tween that has read a stilled target reads it again next time, when it may be moving.
#[inline]
pub(super) fn doubt_reading(world: &mut World, id: NodeId) {
    if matches!(still(world, id), Some(Still::Unwritten)) {
        world.tree[id].tween_mut().flags |= TweenFlags::STALE;
    }
}

/// The next update shows the change.
pub fn set(world: &mut World, reduces_motion: bool) {
    if std::mem::replace(&mut world.settings.reduces_motion, reduces_motion) == reduces_motion {
        return;
    }
    world.scratch.written = None;
    let mut next = world.tree.root_after(None);
    while let Some(root) = next {
        if world.tree[root].is(Flags::MOVING) {
            write::add_rows(world, root);
        } else if additive::has_layers(&world.tree, root) {
            write::for_each_running(world, root, additive::refresh);
        }
        next = world.tree.root_after(next);
    }
}
