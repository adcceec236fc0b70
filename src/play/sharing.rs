//! The tweens of one root that have the same target, so that each reads what the earlier ones give it.

use super::playhead::moment_at;
use super::{TimedTween, sort_by_rank, write};
use crate::host::Sample;
use crate::math::timing::Phase;
use crate::store::sort_by;
use crate::target::{Bindings, lookup::place_of};
use crate::tree::{Flags, NodeId, Tree, TweenFlags};
use crate::world::World;

/// Of a root's tweens on one target, only this many replace others, so that the search for those stays linear.
const MOST_REPLACING: usize = 64;

/// Tells a root's tweens, each listed with when it begins, who shares their targets. Unless they may be `overlapping`
/// in time, none ever has to find the others.
pub(super) fn compile(tree: &mut Tree, bindings: &Bindings, tweens: &mut [TimedTween], overlapping: bool) {
    for_each_sharing(tree, bindings, tweens, &mut |tree, listed, Sharing { first, nth, follows }| {
        let tween = tree[listed.tween].tween_mut();
        tween.flags.set(TweenFlags::SHARES, overlapping);
        tween.flags.set(TweenFlags::FOLLOWS, follows && tween.target.is_readable(bindings));
        if nth >= MOST_REPLACING {
            tween.flags -= TweenFlags::REPLACE;
        }
        tree.link_mut(listed.tween).first_sharing = first;
    });
}

/// Where a tween comes among those whose targets overlap, in the order in which they begin.
pub(super) struct Sharing {
    first: NodeId,
    nth: usize,
    /// Its own target overlaps those of the earlier ones.
    pub follows: bool,
}

/// Visits each listed tween that shares its target with another.
pub(super) fn for_each_sharing(
    tree: &mut Tree,
    bindings: &Bindings,
    mut tweens: &mut [TimedTween],
    visit: &mut dyn FnMut(&mut Tree, &mut TimedTween, Sharing),
) {
    let place = |tree: &Tree, listed: &TimedTween| {
        place_of(tree, bindings, listed.tween).expect("only tweens with targets are listed")
    };
    sort_by(tweens, &|a, b| (place(tree, a), a.order).cmp(&(place(tree, b), b.order)));
    while let Some(mut hull) = tweens.first().map(|listed| place(tree, listed)) {
        let overlaps = |listed: &&TimedTween| {
            Some(place(tree, listed)).filter(|&its| hull.overlaps(its)).map(|its| hull = hull.hull(its)).is_some()
        };
        let count = tweens.iter().take_while(overlaps).count();
        let sharing = tweens.split_off_mut(..count).expect("they were counted");
        sort_by(sharing, &|a, b| a.time.total_cmp(&b.time).then(a.order.cmp(&b.order)));
        let (first, mut earlier) = (sharing[0].tween, place(tree, &sharing[0]));
        for (nth, listed) in sharing.iter_mut().enumerate().filter(|_| count > 1) {
            let place = place(tree, listed);
            visit(tree, listed, Sharing { first, nth, follows: nth > 0 && earlier.overlaps(place) });
            earlier = earlier.hull(place);
        }
    }
}

/// Notes that a tween has begun on a target that it shares.
pub(super) fn begin(tree: &mut Tree, id: NodeId) {
    if !std::mem::replace(&mut tree.link_mut(id).is_stacked, true) {
        let first = tree.link(id).first_sharing;
        tree.link_mut(id).below = tree.link_mut(first).top.replace(id);
    }
}

/// Writes what the root's running tweens give this one's target at the root's own time `time`.
pub(super) fn write_those_below(world: &mut World, id: NodeId, time: f64) {
    let place = world.place_of(id);
    write_stack(world, id, time, |world, other| {
        world.place_of(other).zip(place).is_some_and(|(other, place)| other.covers(place))
    });
}

/// Writes all the running tweens that share a target with this one.
pub(super) fn write_running_on_target(world: &mut World, id: NodeId, time: f64) {
    write_stack(world, id, time, |_, _| false);
}

/// Goes down from the latest to have begun, as far as one that `hides_the_rest`, dropping those that are over.
fn write_stack(world: &mut World, id: NodeId, time: f64, hides_the_rest: impl Fn(&World, NodeId) -> bool) {
    let (first, mut running) = (world.tree.link(id).first_sharing, world.scratch.active.take());
    let (mut above, mut next) = (None, world.tree.link(first).top);
    while let Some(other) = next {
        let tree = &mut world.tree;
        next = tree.link(other).below;
        if !tree[other].phase.is_active() || tree[other].is(Flags::KILLED) {
            tree.link_mut(other).is_stacked = false;
            *(if let Some(above) = above { &mut tree.link_mut(above).below } else { &mut tree.link_mut(first).top }) =
                next;
            continue;
        }
        above = Some(other);
        if tree[other].phase == Phase::Running {
            running.push(other);
            if hides_the_rest(world, other) {
                break;
            }
        }
    }
    sort_by_rank(&world.tree, &mut running);
    running.iter().for_each(|&other| write::write(world, other, Sample::At(moment_at(&world.tree, other, time))));
    world.scratch.active.put_back(running);
}
