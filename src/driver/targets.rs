//! Reading, writing and sampling tweens, through the host where that takes it.
//!
//! Each of these returns None if the tween has been freed or killed, before or during a host call.

use super::serve::{check_owners, do_jobs};
use super::{Driver, stacks};
use crate::abi::*;
use crate::edit::{as_tween, queue};
use crate::error::{Error, Result, ensure, error};
use crate::eval::read_directly;
use crate::handle::Key;
use crate::host::Sample;
use crate::math::timing::{Moment, Phase};
use crate::math::value::Value;
use crate::motion::Weights;
use crate::play::finish::{self, Reason};
use crate::play::playhead::moment;
use crate::play::reduced::shown_moment;
use crate::play::{reading, write};
use crate::target::{Binding, BindingId, Place, Sink};
use crate::tree::{Flags, NodeId};

/// Ends the tweens of an object that the host has reported gone.
///
/// During a save or a restore the host's world may be that of another frame, so what it reports then does not count.
#[inline(never)]
pub(super) fn object_is_gone(driver: &mut Driver, place: Place) {
    if !driver.manager().is_copying_targets {
        finish::kill_place(driver.world(), place.whole_object(), Reason::OwnerGone);
    }
}

#[inline]
pub(super) fn send_batches(driver: &mut Driver) {
    while !driver.world().host.batch.is_empty() {
        send_batch(driver);
    }
}

#[inline(never)]
fn send_batch(driver: &mut Driver) {
    let (mut batch, mut nth) = (driver.world().host.batch.take(), 0);
    driver.sending(|driver| {
        while let Some((accessor, writes, bindings)) = batch.writes(nth).filter(|_| !driver.manager().is_destroyed) {
            if send_writes(driver, accessor, writes) == TWEEN_GONE {
                for (write, id) in writes.iter().zip(bindings).filter(|(write, _)| write.gone != 0) {
                    let place = driver.world().bindings.place_written(accessor, write, id);
                    object_is_gone(driver, place);
                }
            }
            nth += 1;
        }
    });
    driver.world().host.batch.put_back(batch);
}

fn send_writes(driver: &mut Driver, accessor: u16, writes: &mut [TweenWrite]) -> TweenStatus {
    let setter = driver.world().bindings.accessor(accessor).batch_setter();
    driver.unlocked(|| setter.call(writes))
}

/// Calls a getter. It fails with the getter's answer unless that is the count of components.
#[inline(never)]
pub(super) fn call_getter(driver: &mut Driver, binding: &Binding) -> std::result::Result<Value, i32> {
    let (value, answer) = driver.with_pinned(binding.user, || binding.get());
    if answer == TWEEN_GONE {
        object_is_gone(driver, binding.place());
    }
    if answer as usize == binding.format.count() { Ok(value) } else { Err(answer) }
}

/// Kills a tween whose getter has given a wrong answer.
#[cold]
pub(super) fn reject_getter(driver: &mut Driver, tween: Key, answer: i32) {
    let world = driver.world();
    if let Some(id) = world.tree.find_live(tween) {
        let count = world.motion(id).format().count();
        let error = error!(TWEEN_ERROR_GETTER, "the getter returned {answer} components, and the target has {count}");
        let error = world.about(id, error);
        finish::kill(world, id, Reason::Killed);
        driver.log(&error);
    }
}

/// Hands a value to a binding's setter, or adds it to the batch.
#[inline(never)]
pub(super) fn call_setter(driver: &mut Driver, (id, binding): &(BindingId, Binding), value: &Value) {
    let (world, packed) = (driver.world(), value.pack(binding.format));
    if !world.bindings.takes_batches(binding) {
        if driver.with_pinned(binding.user, || binding.setter().call(&packed)) == TWEEN_GONE {
            object_is_gone(driver, binding.place());
        }
    } else if write::has_room_in_batch(world) {
        world.host.batch.push(*id, &binding.setter(), value);
    } else {
        // The batch has been emptied, so it lacks room only because its buffers are with the host.
        let writes = &mut [binding.setter().write(packed.as_ptr().cast())];
        if driver.sending(|driver| send_writes(driver, binding.accessor, writes)) == TWEEN_GONE && writes[0].gone != 0 {
            object_is_gone(driver, binding.place());
        }
    }
}

/// A tween's binding, once the batches that its functions could see have been sent.
#[inline(never)]
pub(super) fn binding_of(driver: &mut Driver, tween: Key) -> Option<(BindingId, Binding)> {
    send_batches(driver);
    let world = driver.world();
    world.tree[world.tree.find_live(tween)?].tween().target.sink().binding().map(|id| (id, world.bindings[id]))
}

#[inline(never)]
pub(super) fn put(driver: &mut Driver, tween: Key, value: &Value) -> Option<()> {
    let world = driver.world();
    let id = world.tree.find_live(tween)?;
    let takes_a_call = match world.tree[id].tween().target.sink() {
        Sink::Setter(_) => true,
        Sink::BatchSetter(_) => !write::has_room_in_batch(world),
        _ => false,
    };
    if takes_a_call {
        let binding = binding_of(driver, tween)?;
        call_setter(driver, &binding, value);
    } else {
        write::deliver(world, id, value);
    }
    Some(())
}

#[inline(never)]
pub(super) fn get(driver: &mut Driver, tween: Key) -> Option<(NodeId, Value)> {
    let world = driver.world();
    let id = world.tree.find_live(tween)?;
    if let Some(value) = read_directly(world.tree[id].tween().target, &world.clocks) {
        return Some((id, value));
    }
    let (_, binding) = binding_of(driver, tween)?;
    let value = call_getter(driver, &binding).inspect_err(|&answer| reject_getter(driver, tween, answer)).ok()?;
    Some((driver.world().tree.find_live(tween)?, value))
}

/// A tween's value, and its eased progress if host functions were asked. Those of a killed tween are not.
#[inline(never)]
pub(super) fn sample(driver: &mut Driver, tween: Key, moment: Moment) -> Option<(Value, Option<f64>)> {
    let world = driver.world();
    let id = world.tree.find(tween)?;
    let motion = world.motion(id);
    let Some(course) =
        motion.course().filter(|course| course.is_hosted() && course.is_ready() && !world.tree[id].is(Flags::KILLED))
    else {
        return Some((motion.value_at(moment), None));
    };
    let (ease, progress) = (course.ease_function(), motion.cycle(moment.iteration).mirror(moment.share));
    let answer = ease.map(|ease| driver.with_pinned(ease.user, || ease.call(progress)));

    let world = driver.world();
    let motion = world.motion(world.tree.find_live(tween)?);
    let (cycle, format) = (motion.cycle(moment.iteration), motion.format());
    let (mut value, eased) = motion.with_sampler(|sampler| {
        let weights = answer.map_or_else(|| sampler.weights(cycle, progress), Weights::eased);
        (sampler.value(cycle, progress, weights), weights.eased)
    });
    if let Some(path) = motion.course().and_then(|course| course.path_function()) {
        let ends = motion.ends();
        value = driver.with_pinned(path.user, || path.call(cycle.along(eased), &ends, format, &value));
    }
    driver.world().tree.find_live(tween).map(|_| (value, Some(eased)))
}

/// As [`sample`], and keeps the host's answers for the tween's row.
pub(super) fn sample_and_keep(driver: &mut Driver, tween: Key, moment: Moment) -> Option<(NodeId, Value, Option<f64>)> {
    let (value, eased) = sample(driver, tween, moment)?;
    let world = driver.world();
    let id = world.tree.find_live(tween)?;
    if let Some((course, eased)) = world.tree.extra(id).course.zip(eased) {
        world.courses.keep_answers(course, eased, &value);
    }
    Some((id, value, eased))
}

pub(super) fn write(driver: &mut Driver, tween: Key, sample: Sample) -> Option<()> {
    let Sample::At(moment) = sample else {
        let world = driver.world();
        let reading = write::sampled(world, world.tree.find_live(tween)?, sample);
        return put(driver, tween, &reading);
    };
    let (id, value, eased) = sample_and_keep(driver, tween, moment)?;
    let world = driver.world();
    let Some(layer) = world.tree.extra(id).layer else { return put(driver, tween, &value) };
    let offset = write::offset_at(world, id, moment, eased);
    world.layers.set_offset(layer, &offset);
    Some(())
}

pub fn current_value(driver: &mut Driver, id: NodeId) -> Result<Value> {
    driver.ensure_shallow()?;
    let world = driver.world();
    let (tween, moment) = (world.tree.key(id), shown_moment(world, id));
    sample(driver, tween, moment).map(|(value, _)| value).ok_or(Error::GONE)
}

/// The value at a share of the present iteration. Host functions are asked once the tween has its reading.
pub fn value_at(driver: &mut Driver, id: NodeId, share: f64) -> Result<Value> {
    driver.ensure_shallow()?;
    let world = driver.world();
    if !world.motion(id).is_ready() {
        return Ok(crate::inspect::value_at(world, id, share));
    }
    let (tween, moment) = (world.tree.key(id), Moment { share, ..moment(world, id) });
    sample(driver, tween, moment).map(|(value, _)| value).ok_or(Error::GONE)
}

pub fn apply_first_value(driver: &mut Driver, id: NodeId) -> Result {
    driver.ensure_shallow()?;
    let world = driver.world();
    let (animation, is_timeline) = (world.tree.key(id), world.tree[id].as_timeline().is_some());
    if is_timeline {
        queue::refuse(&world.tree, id, "apply the first values of")?;
        world.layout().measure(id)?;
    } else {
        as_tween(&world.tree, id)?;
        // The reading can change a paced tween's length, so that is settled first, as a query would have settled it.
        world.layout().measure_in_parent(id);
    }
    ensure!(
        world.tree[id].phase == Phase::Before,
        TWEEN_ERROR_STARTED,
        "the {} has begun already",
        world.tree[id].body.kind().1
    );
    check_owners(driver, Some(id));
    stacks::lift_around(driver, animation);
    if let Some(id) = driver.world().tree.find_live(animation) {
        if is_timeline {
            reading::show_first_values(driver.world(), id)
        } else {
            reading::read_ahead(driver.world(), id)
        }
        do_jobs(driver);
    }
    if let Some(id) = driver.world().tree.find_live(animation).filter(|_| !is_timeline) {
        write::write(driver.world(), id, Sample::At(Moment::default()));
        do_jobs(driver);
    }
    send_batches(driver);
    Ok(())
}
