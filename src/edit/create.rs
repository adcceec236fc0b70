//! Making animations. Each starts as a root.

use super::configure::{attach_listener, listener_counts};
use super::handles::animation_of;
use super::target::Destination;
use crate::abi::*;
use crate::capacity::{Counts, admit, relieve_rows};
use crate::error::{Result, ensure, length, mask, within};
use crate::host::{CallbackFunction, OwnedUserData};
use crate::math::curve::{Curve, Ease};
use crate::math::oscillation::Oscillation;
use crate::math::track::SharedTrack;
use crate::math::value::{Format, Value};
use crate::motion::{Course, Dimensions};
use crate::target::{Binding, Sink, Target};
use crate::tree::{Body, Flags, Kind, NodeId, Tween, TweenFlags};
use crate::world::World;

pub(super) const COMMON_FLAGS: u32 = TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP | TWEEN_FLAG_SKIPPABLE;
pub(super) const TWEEN_FLAGS: u32 = TWEEN_FLAG_REPLACE | TWEEN_FLAG_ADDITIVE | TWEEN_FLAG_HOST_ADDS;

#[inline]
pub(super) fn node_flags(given: u32) -> Flags {
    let mut flags = Flags::empty();
    flags.set(Flags::PAUSED, given & TWEEN_FLAG_PAUSED != 0);
    flags.set(Flags::KEEP, given & TWEEN_FLAG_KEEP != 0);
    flags.set(Flags::SKIPPABLE, given & TWEEN_FLAG_SKIPPABLE != 0);
    flags.set(Flags::BOTH_WAYS, given & TWEEN_FLAG_BOTH_WAYS != 0);
    flags
}

#[inline]
pub(super) fn is_movement(flags: u32) -> bool {
    flags & TWEEN_FLAG_MOVEMENT != 0
}

/// Makes room for one more animation, with `more` besides.
#[inline(always)]
fn admit_animation(world: &mut World, more: Counts) -> Result {
    world.tree.check_limit(1)?;
    relieve_rows(world);
    Ok(admit(world, Counts { nodes: 1, ..more })?)
}

#[inline]
pub(super) fn add_root(world: &mut World, body: Body, duration: f64, flags: u32) -> NodeId {
    let id = world.tree.create(body, duration, node_flags(flags));
    world.progress.set_pending(id, flags & TWEEN_FLAG_PAUSED == 0);
    id
}

#[inline]
pub(super) fn replaces(world: &World, flags: u32) -> bool {
    world.settings.replaces_by_default || flags & TWEEN_FLAG_REPLACE != 0
}

#[inline]
fn add_tween(world: &mut World, mut tween: Tween, duration: f64, flags: u32) -> NodeId {
    tween.flags.set(TweenFlags::REPLACE, replaces(world, flags));
    let id = add_root(world, Body::Tween(tween), duration, flags);
    world.targets.insert(&world.tree, &world.bindings, id);
    id
}

/// A `to` in memory, of up to four floats, with no flags.
#[inline]
pub fn plain_to(world: &mut World, target: Target, end: [f32; 4], duration: f64) -> Result<NodeId> {
    let duration = length("the duration", duration)?;
    admit_animation(world, Counts { asks_targets: replaces(world, 0).into(), ..Counts::NONE })?;
    Ok(add_tween(world, Tween::new(target, Kind::To, [[0.0; 4], end], world.settings.default_ease), duration, 0))
}

/// What a constructor asks for, besides the target and the values.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub kind: Kind,
    pub duration: f64,
    pub flags: u32,
    pub oscillation: Option<Oscillation>,
    /// It takes the place of the values.
    pub track: Option<&'a SharedTrack>,
}

/// `user` is taken over if the target has functions of its own.
pub fn tween(
    world: &mut World,
    (destination, format): (Destination, Format),
    user: &mut OwnedUserData,
    given: &[Value],
    Request { kind, duration, flags, oscillation, track }: Request,
) -> Result<NodeId> {
    let duration = length("the duration", duration)?;
    mask("TWEEN_FLAG_", flags, COMMON_FLAGS | TWEEN_FLAGS | TWEEN_FLAG_MOVEMENT)?;
    let (is_additive, host_adds) = (flags & TWEEN_FLAG_ADDITIVE != 0, flags & TWEEN_FLAG_HOST_ADDS != 0);
    let binding = if let Destination::Bound(binding) = &destination { Some(binding) } else { None };
    ensure!(
        binding.is_none_or(|binding| binding.get.is_some()) || (kind == Kind::FromTo && !is_additive),
        TWEEN_ERROR_NO_ACCESSOR,
        "the target has no getter; only tween_from_to() and tween_track() need none, unless they are additive"
    );
    ensure_may_add(is_additive && binding.is_some_and(Binding::is_playhead))?;
    if let Some(oscillation) = oscillation {
        within("the frequency", oscillation.frequency, 0.0, TWEEN_MAX_TIME)?;
    }

    let fits_in_node = if track.is_some() { format.width() == 1 } else { format.is_plain() };
    let (has_course, dimensions) = (is_additive || !fits_in_node, Dimensions::new(format, kind));
    let has_extra = has_course || host_adds || is_movement(flags) || (kind == Kind::FromTo && track.is_none());
    let may_vanish = binding.is_some() || matches!(destination, Destination::Direct(Sink::ClockScale(_)));
    let bound = destination.counts(format, user);
    let more = Counts {
        extras: bound.extras + usize::from(has_extra),
        courses: has_course.into(),
        further_blocks: format.width() - 1,
        tracks: track.is_some().into(),
        layers: is_additive.into(),
        asks_targets: (may_vanish || is_additive || replaces(world, flags)).into(),
        ..bound
    };
    admit_animation(world, more)?;
    if has_course {
        world.courses.reserve(None, dimensions)?;
    }
    if is_additive {
        world.layers.reserve(format)?;
    }

    let (target, zero) = (Target::new(bind(world, destination, user), format), Value::zero(format));
    let ease = if oscillation.is_some() { Ease::LINEAR } else { world.settings.default_ease };
    let ends = match has_course || track.is_some() {
        true => [[0.0; 4]; 2],
        false => kind.ends([given[0].floats(), given[given.len() - 1].floats()], zero.floats()),
    };
    let tween = if track.is_some() { Tween::of_track(target) } else { Tween::new(target, kind, ends, ease) };
    let id = add_tween(world, tween, duration, flags);
    track.into_iter().for_each(|track| world.tracks.set(id, track));
    if has_extra {
        let extra = world.tree.extra_mut(id);
        (extra.host_adds, extra.is_movement) = (host_adds, is_movement(flags));
    }
    if has_course {
        let course = Course::new(format, kind, Curve::Ease(ease, ease.default_parameters())).oscillating(oscillation);
        let course = world.courses.insert(course, dimensions, given, &zero);
        world.tree.extra_mut(id).course = Some(course);
        if oscillation.is_some() {
            // It needs no reading, so it can be asked about before it begins.
            world.courses.plot(course, duration);
        }
    }
    if is_additive {
        set_additive(world, id, true);
    }
    Ok(id)
}

/// Lifting an offset and putting it back would pass a playhead's events on every update.
pub(super) fn ensure_may_add(adds_to_playhead: bool) -> Result {
    ensure!(!adds_to_playhead, TWEEN_ERROR_UNSUPPORTED, "a tween of a playhead cannot be additive");
    Ok(())
}

pub(super) fn bind(world: &mut World, destination: Destination, user: &mut OwnedUserData) -> Sink {
    let binding = match destination {
        Destination::Direct(sink) => return sink,
        Destination::Bound(binding) => binding,
    };
    if let Some(root) = binding.is_playhead().then(|| animation_of(world, binding.object).ok()).flatten() {
        world.tree.extra_mut(root);
    }
    let takes_batches = world.bindings.takes_batches(&binding);
    let pointer = if binding.accessor == 0 { user.pointer } else { binding.user.pointer() };
    let user = if binding.takes_user() { world.resources.adopt_for_target(user, pointer) } else { binding.user };
    let id = world.bindings.insert(Binding { user, valid_from: world.tree.serial() + 1, ..binding });
    if takes_batches { Sink::BatchSetter(id) } else { Sink::Setter(id) }
}

/// For a tween that has a course and has not moved. Room must have been made for its layer.
pub(super) fn set_additive(world: &mut World, id: NodeId, is_additive: bool) {
    let (place, tree, layers) = (world.place_of(id), &mut world.tree, &mut world.layers);
    let extra = *tree.extra(id);
    let layer = match extra.layer {
        None if is_additive && !tree[id].is(Flags::KILLED) => {
            Some(layers.insert(tree.key(id), tree[id].tween().target, place, extra.host_adds))
        }
        Some(layer) if !is_additive => {
            layers.remove(layer);
            None
        }
        unchanged => unchanged,
    };
    (tree.extra_mut(id).layer, tree.extra_mut(id).is_additive) = (layer, is_additive);
    world.courses.reshape(extra.course.expect("it has a course")).is_additive = is_additive;
}

/// A mark or a hold.
pub fn point(world: &mut World, body: Body, flags: u32) -> Result<NodeId> {
    mask("TWEEN_FLAG_", flags, COMMON_FLAGS)?;
    admit_animation(world, Counts::NONE)?;
    Ok(add_root(world, body, 0.0, flags))
}

pub fn call(world: &mut World, function: CallbackFunction, user: &mut OwnedUserData, flags: u32) -> Result<NodeId> {
    mask("TWEEN_FLAG_", flags, COMMON_FLAGS | TWEEN_FLAG_BOTH_WAYS)?;
    let events = TWEEN_EVENT_START | if flags & TWEEN_FLAG_BOTH_WAYS == 0 { 0 } else { TWEEN_EVENT_BACK_START };
    admit_animation(world, listener_counts(events, Some(user)))?;
    let id = add_root(world, Body::Call, 0.0, flags);
    attach_listener(world, id, events, Some((function, user)));
    Ok(id)
}

/// `children` is how many more animations will be in timelines once the caller is done.
pub fn timeline(world: &mut World, flags: u32, children: usize) -> Result<NodeId> {
    let (layouts, is_queue) = (TWEEN_FLAG_PARALLEL | TWEEN_FLAG_OPEN_ENDED, flags & TWEEN_FLAG_QUEUE != 0);
    mask("TWEEN_FLAG_", flags, COMMON_FLAGS | layouts | TWEEN_FLAG_QUEUE | TWEEN_FLAG_MOVEMENT)?;
    ensure!(
        !is_queue || flags & layouts == 0,
        TWEEN_ERROR_UNSUPPORTED,
        "a queue plays one step after another, so it cannot be parallel or open-ended"
    );
    let extras = is_movement(flags).into();
    admit_animation(world, Counts { timelines: 1, drafts: 1, children, extras, ..Counts::NONE })?;
    let draft = world.drafts.create(flags & TWEEN_FLAG_PARALLEL != 0, flags & TWEEN_FLAG_OPEN_ENDED != 0);
    let id = world.tree.create_timeline(Some(draft), node_flags(flags));
    if is_movement(flags) {
        world.tree.extra_mut(id).is_movement = true;
    }
    if is_queue {
        super::queue::make(&mut world.tree, id);
    }
    world.progress.set_pending(id, flags & TWEEN_FLAG_PAUSED == 0);
    Ok(id)
}
