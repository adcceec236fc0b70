//! Endless loops that are told to stop, and those that play backward without reaching a start.
//!
//! Iterations are never numbered below 0. A root that would need that is *wound on* instead: its iteration and its
//! time are raised by whole cycles, which changes no value.

use super::boundary::{Crossing, Manner};
use super::endless::{self, Cut};
use super::jump::{self, Side};
use super::playhead::retime;
use super::{compile, control};
use crate::math::timing::{Phase, Stop, Style};
use crate::tree::{Flags, NodeId, Playhead};
use crate::world::World;

/// A double counts iterations exactly up to here. A step that passes more finds the loop's start after all.
const MOST_WOUND: f64 = (1u64 << 52) as f64;

/// Has the endless loops within an animation end with their present cycles.
pub fn stop(world: &mut World, top: NodeId, stop: Stop) {
    let root = world.tree.root_of(top);
    if world.tree[root].is(Flags::FINISHED) || !compile::compile_early(world, root) {
        return;
    }
    retime(world, root, |world| {
        let heading = world.clocks[world.tree.extra(root).clock].heading;
        if !heading.flipped_if(world.tree.rate(root) < 0.0).is_forward() && world.tree.repeat(root).endless {
            unwind(world, root);
        }
        let mut walk = world.tree.walk(top);
        while let Some(id) = walk.next(&world.tree) {
            if world.tree.repeat(id).endless {
                world.tree.extra_mut(id).repeat.stop(stop);
                // A row is kept from an END to the next START, which may not come now.
                if world.tree[id].phase == Phase::Ended {
                    world.rows.remove(id);
                }
            }
        }
        endless::cut(world, root, Cut::Silent);
    });
}

/// Makes the present cycle a root's first, so that playing backward ends with it.
fn unwind(world: &mut World, root: NodeId) {
    control::interrupt(&mut world.tree, root);
    let repeat = *world.tree.repeat(root);
    let cycles = repeat.iteration - u64::from(repeat.is_returning());
    renumber(world, root, -(cycles as i64), -repeat.start_of(cycles, world.tree[root].duration));
}

/// Whether a crossing that would take a root past its start winds it on.
#[inline]
pub(super) fn may_wind_on(world: &World, crossing: &Crossing) -> bool {
    let id = crossing.boundary.node;
    world.tree.repeat(id).has_no_start() && id == crossing.root && crossing.manner == Manner::Playing
}

/// Gives a root at the start of its first iteration enough earlier ones for this move. Returns whether it could.
#[inline(never)]
pub(super) fn wind_on(world: &mut World, crossing: &Crossing) -> bool {
    let root = crossing.root;
    let period = world.tree.repeat(root).start_of(1, world.tree[root].duration);
    // The count is even, which keeps a yoyo on its way.
    let count = 2.0 * libm::floor(crossing.room / period / 2.0) + 2.0;
    let is_possible = count <= MOST_WOUND;
    if is_possible {
        world.rows.remove(root);
        renumber(world, root, count as i64, count * period - crossing.boundary.time);
    }
    is_possible
}

/// For a root that has just begun, going backward from its start.
pub(super) fn enter_backward(world: &mut World, crossing: &Crossing) {
    let root = crossing.root;
    if wind_on(world, crossing) {
        world.tree.extra_mut(root).repeat.iteration -= 1;
    }
    if world.tree[root].as_timeline().is_some() && !world.tree.repeat(root).is_returning() {
        jump::children(world, root, root, Side::End);
    }
}

/// For a root that is about to be rewound. An incremental one gets its own first value back.
pub(super) fn forget_winding(world: &mut World, root: NodeId) {
    if let Some(course) = world.tree.extra(root).course.filter(|&course| world.courses[course].wound() != 0) {
        world.courses.set_wound(course, 0);
        if world.tree[root].phase == Phase::Before {
            jump::undo(world, root, true);
        }
    }
}

/// Adds to a root's iteration, and to its own time.
fn renumber(world: &mut World, root: NodeId, iterations: i64, time: f64) {
    let (rate, tree) = (world.tree.rate(root), &mut world.tree);
    let playhead = match tree[root].playhead() {
        Playhead::At(own) => Playhead::At(own + time),
        Playhead::Moving { clock_at_zero } => Playhead::Moving { clock_at_zero: clock_at_zero - time / rate },
    };
    tree[root].set_playhead(playhead);
    // These two remember times of the root's own.
    world.scratch.written = None;
    if tree[root].as_timeline().is_some() {
        tree.summary_mut(root).horizon = f64::NEG_INFINITY;
    }
    let extra = tree.extra_mut(root);
    extra.repeat.iteration = extra.repeat.iteration.wrapping_add_signed(iterations);
    if let Some(course) = extra.course {
        world.courses.renumber(course, iterations, extra.repeat.style == Style::Incremental);
    }
}
