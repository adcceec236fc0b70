//! Lifting stacks of offsets off their targets, and applying them again. See [`Layers`](crate::eval::Layers).

use super::Driver;
use super::targets::{self, call_getter, call_setter, reject_getter, send_batches};
use crate::error::Result;
use crate::eval::{LayerId, StackId};
use crate::handle::Key;
use crate::math::real::with_simd;
use crate::math::value::Value;
use crate::play::additive;
use crate::play::finish::{self, Reason};
use crate::schedule::{Cursor, sort_entries};
use crate::target::{Binding, BindingId};
use crate::tree::{Flags, NodeId};
use crate::world::World;

/// The way to a stack's target through one tween's functions, which stays open if that tween is killed meanwhile.
struct Access {
    stack: StackId,
    tween: Key,
    binding: (BindingId, Binding),
}

impl Access {
    /// Lifts a stack, or else applies it. One that another call is at work on is left to that call.
    #[inline(never)]
    fn run(driver: &mut Driver, stack: StackId, tween: Key, applies: bool) {
        let world = driver.world();
        let binding = world.tree.find_live(tween).and_then(|id| world.tree[id].tween().target.sink().binding());
        let Some(binding) = binding.filter(|_| world.layers.begin_access(stack, tween)) else { return };
        let access = Self { stack, tween, binding: (binding, world.bindings[binding]) };
        world.resources.pin(access.binding.1.user);
        if applies {
            access.apply(driver)
        } else {
            access.lift(driver)
        };
        driver.world().layers.end_access(stack);
        driver.world().unpin(access.binding.1.user);
    }

    fn get(&self, driver: &mut Driver) -> Option<Value> {
        let may_go_on =
            |driver: &mut Driver| driver.world().layers.may_access(self.stack) && !driver.manager().is_destroyed;
        send_batches(driver);
        let answer = may_go_on(driver).then(|| call_getter(driver, &self.binding.1))?;
        answer.inspect_err(|&answer| reject_getter(driver, self.tween, answer)).ok().filter(|_| may_go_on(driver))
    }

    fn lift(&self, driver: &mut Driver) -> Option<()> {
        if driver.world().layers.is_applied(self.stack) {
            let now = self.get(driver)?;
            let base = driver.world().layers.lift(self.stack, &now);
            call_setter(driver, &self.binding, &base);
        }
        Some(())
    }

    fn apply(&self, driver: &mut Driver) -> Option<()> {
        loop {
            let base = self.get(driver)?;
            let layers = &mut driver.world().layers;
            layers.forget_kills(self.stack);
            let written = layers.wants_applying(self.stack).then(|| layers.apply(self.stack, &base))?;
            call_setter(driver, &self.binding, &written);
            let kept = self.get(driver)?;
            let layers = &mut driver.world().layers;
            layers.note_written(self.stack, &kept);
            if !layers.has_lost_a_layer(self.stack) {
                return Some(());
            }
            // What has just been written includes the offset of a tween that was killed meanwhile.
            let base = layers.lift(self.stack, &kept);
            call_setter(driver, &self.binding, &base);
            driver.world().layers.forget_kills(self.stack);
        }
    }
}

fn through_member(driver: &mut Driver, stack: StackId, applies: bool) {
    let member = driver.world().layers.member(stack);
    Access::run(driver, stack, member, applies);
}

/// Lifts the stacks that are awake, newest first.
pub(super) fn lift_all(driver: &mut Driver) {
    let mut cursor = Cursor::LAST;
    loop {
        let World { layers, clocks, simd, .. } = driver.world();
        let Some(stack) = with_simd!(*simd, _simd => layers.lift_until_host(&mut cursor, clocks)) else { return };
        through_member(driver, stack, false);
    }
}

/// Applies the stacks that are awake, oldest first.
pub(super) fn apply_all(driver: &mut Driver) {
    let mut cursor = Cursor::FIRST;
    loop {
        let World { layers, clocks, simd, .. } = driver.world();
        let Some(stack) = with_simd!(*simd, _simd => layers.apply_until_host(&mut cursor, clocks)) else { return };
        through_member(driver, stack, true);
    }
}

#[inline(never)]
fn lift(driver: &mut Driver, stack: StackId, tween: Key) {
    let World { layers, clocks, .. } = driver.world();
    if !layers.lift_directly(stack, clocks) {
        Access::run(driver, stack, tween, false);
    }
}

/// Lifts the stacks on an animation's targets, and leaves them on this thread's list of those to apply again.
#[inline(never)]
pub(super) fn lift_around(driver: &mut Driver, animation: Key) {
    let world = driver.world();
    let Some(id) = world.tree.find(animation).filter(|_| world.layers.roster().len() > 0) else { return };
    additive::queue_stacks_around(world, id);
    lift_queued(driver);
}

/// Lifts the stacks on this thread's list, newest first.
#[inline(never)]
pub(super) fn lift_queued(driver: &mut Driver) {
    let world = driver.world();
    sort_entries(&mut world.host.lifted);
    for index in (0..world.host.lifted.len()).rev() {
        let World { host, layers, .. } = driver.world();
        if let Some((stack, member)) =
            host.lifted.get(index).and_then(|&entry| layers.find(entry)).map(|stack| (stack, layers.member(stack)))
        {
            lift(driver, stack, member);
        }
    }
}

/// Applies those on this thread's list, oldest first, but for those that an update is going to apply.
#[inline(never)]
pub(super) fn apply_lifted(driver: &mut Driver) {
    let lifted = &mut driver.world().host.lifted;
    sort_entries(lifted);
    lifted.reverse();
    while let Some(entry) = driver.world().host.lifted.pop() {
        let World { layers, clocks, .. } = driver.world();
        let Some(stack) = layers.find(entry) else { continue };
        layers.set_queued(stack, false);
        let is_left_to_the_update = layers.are_lifted && layers.roster().is_awake(entry.order);
        if !is_left_to_the_update && !layers.apply_directly(stack, clocks) {
            through_member(driver, stack, true);
        }
    }
}

/// The layers of an animation and of what is inside it, with their tweens.
fn layers_within(world: &World, top: NodeId) -> impl Iterator<Item = (NodeId, LayerId)> {
    world.tree.subtree(top).filter_map(|id| Some((id, world.tree.extra(id).layer?)))
}

/// Kills an animation, and takes the offsets of the additive tweens in it off their targets.
#[inline]
pub fn kill(driver: &mut Driver, id: NodeId) -> Result {
    let world = driver.world();
    if world.tree[id].is(Flags::COMPILED) && additive::has_layers(&world.tree, world.tree.root_of(id)) {
        let animation = world.tree.key(id);
        return driver.ensure_shallow().map(|()| _ = kill_with_layers(driver, animation));
    }
    finish::kill(world, id, Reason::Killed);
    Ok(())
}

#[inline(never)]
fn kill_with_layers(driver: &mut Driver, animation: Key) -> Option<()> {
    loop {
        lift_around(driver, animation);
        send_batches(driver);
        // Another thread may have applied a stack again while the lock was free.
        let world = driver.world();
        let top = world.tree.find(animation)?;
        let stacks = layers_within(world, top).map(|(id, layer)| (world.layers.stack_of(layer), world.tree.key(id)));
        let applied = stacks.into_iter().find(|&(stack, _)| world.layers.can_be_lifted(stack));
        let Some((stack, tween)) = applied else { break };
        lift(driver, stack, tween);
    }
    let world = driver.world();
    let top = world.tree.find(animation)?;
    world.tree.subtree(top).filter_map(|id| world.tree.extra(id).layer).for_each(|layer| world.layers.note_kill(layer));
    finish::kill(world, top, Reason::Killed);
    Some(())
}

/// The base of an additive tween's target, and the tween's layer.
fn base_under(driver: &mut Driver, tween: Key) -> Option<(LayerId, Value)> {
    let World { tree, layers, .. } = driver.world();
    if layers.is_applied(layers.stack_of(tree.extra(tree.find_live(tween)?).layer?)) {
        lift_around(driver, tween);
    }
    let (id, base) = targets::get(driver, tween)?;
    Some((driver.world().tree.extra(id).layer?, base))
}

#[inline(never)]
pub(super) fn bake(driver: &mut Driver, tween: Key) -> Option<()> {
    let (layer, base) = base_under(driver, tween)?;
    let layers = &mut driver.world().layers;
    let baked = layers.is_active(layer).then(|| layers.bake(layer, &base))?;
    targets::put(driver, tween, &baked)?;
    let (_, kept) = targets::get(driver, tween)?;
    driver.world().layers.note_baked(layer, &kept);
    Some(())
}

#[inline(never)]
pub(super) fn unbake(driver: &mut Driver, tween: Key) -> Option<()> {
    let (layer, now) = base_under(driver, tween)?;
    let base = driver.world().layers.without_baked(layer, &now);
    targets::put(driver, tween, &base)
}

#[inline(never)]
pub(super) fn lift_saved(driver: &mut Driver, tween: Key) -> Option<()> {
    let (layer, now) = base_under(driver, tween)?;
    let base = driver.world().layers.without_saved(layer, &now);
    targets::put(driver, tween, &base)
}
