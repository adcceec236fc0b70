//! Playing a clip: binding its slots, and copying its steps into the tree.

use super::create::{self, COMMON_FLAGS, Request, is_movement, node_flags};
use super::target::{Destination, resolve};
use super::{extra_mut, shape, track};
use crate::abi::*;
use crate::capacity::{Counts, admit, relieve_rows};
use crate::clip::{
    Action, Argument, BoundSlot, Clip, Group, InstanceId, Instances, SharedClip, Step, Template, Timing, Values,
};
use crate::error::{Result, ensure, mask};
use crate::host::OwnedUserData;
use crate::math::value::{Value, ensure_finite};
use crate::play::finish;
use crate::store::Grown;
use crate::target::{Binding, HostPointer, Sink, Target};
use crate::tree::{Body, Cues, Kind, NodeId, Places, Signal, Tween, TweenFlags};
use crate::world::World;

/// The flags of a play that go to each of the instance's tweens.
const TWEEN_FLAGS: u32 = TWEEN_FLAG_REPLACE | TWEEN_FLAG_HOST_ADDS;

/// Checks the target of one of a clip's slots. `user` is taken over if the target has functions of its own.
#[inline]
pub fn bind_slot(
    world: &mut World,
    (clip, slot): (&Clip, usize),
    described: &TweenTarget,
    memory: Option<HostPointer>,
    user: &mut OwnedUserData,
) -> Result<Target> {
    let format = clip.slots[slot].format;
    let (destination, format) = match described {
        TweenTarget { kind: TWEEN_TARGET_VALUE, count: 0, .. } => resolve(
            world,
            &TweenTarget { value_type: format.kind() as u32, count: format.count() as u32, ..*described },
            memory,
        ),
        _ => resolve(world, described, memory),
    }?;
    clip.slots[slot].ensure_fits(format)?;
    if matches!(destination, Destination::Bound(_)) {
        admit(world, destination.counts(format, user))?;
    }
    Ok(Target::new(create::bind(world, destination, user), format))
}

/// Checks a value for one of a clip's parameters.
pub fn argument(clip: &Clip, name: &str, given: &TweenClipArgument) -> Result<Argument> {
    ensure!(given.reserved == 0, TWEEN_ERROR_STRUCT_SIZE, "TweenClipArgument's reserved field must be 0");
    let (number, count) = (clip.parameters.require("parameter", name)?, given.count as usize);
    let value = std::array::from_fn(|part| if part < count { given.value[part] } else { 0.0 });
    let argument = Argument { name: clip.parameters.id(number), value, count };
    ensure_argument_fits(clip, number, &argument)?;
    let is_finite = value.iter().all(|part| part.is_finite());
    ensure_finite("its argument", is_finite).map_err(|error| error.about(format_args!("the parameter {name:?}")))?;
    Ok(argument)
}

pub(super) fn ensure_argument_fits(clip: &Clip, parameter: usize, Argument { count, .. }: &Argument) -> Result {
    let (name, wanted) = (clip.parameters.name(parameter), clip.parameters[parameter].count);
    ensure!(
        *count == wanted,
        TWEEN_ERROR_RANGE,
        "the parameter {name:?} has {wanted} components, and is given {count}"
    );
    Ok(())
}

/// Makes an instance. `target` is asked once for each slot in turn, and `argument` for each of the `arguments`.
#[inline]
pub fn play(
    world: &mut World,
    clip: SharedClip,
    (targets, mut target): (usize, impl FnMut(&mut World, &Clip, usize) -> Result<Target>),
    (arguments, argument): (usize, impl Fn(&Clip, usize) -> Result<Argument>),
    flags: u32,
) -> Result<NodeId> {
    mask("TWEEN_FLAG_", flags, COMMON_FLAGS | TWEEN_FLAGS | TWEEN_FLAG_MOVEMENT)?;
    let (slots, parameters) = (clip.slots.len(), clip.parameters.len());
    ensure!(targets == slots, TWEEN_ERROR_RANGE, "the clip has {slots} slots, and {targets} targets are given");
    ensure!(
        arguments <= parameters,
        TWEEN_ERROR_RANGE,
        "the clip has {parameters} parameters, and {arguments} arguments are given"
    );
    let tween_flags = flags & TWEEN_FLAGS | if create::replaces(world, flags) { TWEEN_FLAG_REPLACE } else { 0 };
    admit_steps(world, &clip, tween_flags, 1)?;
    let instance = world.instances.insert(slots, arguments, tween_flags)?;
    let root = add_timeline(world, &clip, flags | clip.steps[0].flags);
    world.tree.summary_mut(root).instance = Some(instance);
    set_timing(world, root, clip.steps[0].timing);

    let mut build = || {
        for slot in 0..slots {
            let target = target(world, &clip, slot).map_err(|error| clip.about_slot(slot, error))?;
            world.instances.slots_mut(instance)[slot] = BoundSlot { name: clip.slots.id(slot), target, is_lost: false };
        }
        for nth in 0..arguments {
            let argument = argument(&clip, nth)?;
            let name = || clip.parameters.find(argument.name).map_or("", |number| clip.parameters.name(number));
            let is_new = world.instances.argument(instance, argument.name).is_none();
            ensure!(is_new, TWEEN_ERROR_RANGE, "the parameter {:?} is given twice", name());
            world.instances.arguments_mut(instance)[nth] = argument;
        }
        if is_movement(flags | clip.steps[0].flags) {
            // The steps count on the room that has been made for their own extras.
            admit(world, Counts { extras: 1 + clip.extras, ..Counts::NONE })?;
            world.tree.extra_mut(root).is_movement = true;
        }
        fill(world, &clip, instance, root)
    };
    build().inspect_err(|_| finish::free(world, root))?;
    world.instances.set_clip(instance, clip);
    Ok(root)
}

/// Makes room for all of a clip's steps as plain ones. The others make room for the rest of what they need.
#[inline]
pub(super) fn admit_steps(world: &mut World, clip: &Clip, tween_flags: u32, instances: usize) -> Result {
    let (nodes, replaces) = (clip.steps.len(), clip.has_replacing || tween_flags & TWEEN_FLAG_REPLACE != 0);
    world.tree.check_limit(nodes)?;
    relieve_rows(world);
    let more =
        Counts { nodes, children: nodes - 1, timelines: clip.groups, extras: clip.extras, instances, ..Counts::NONE };
    Ok(admit(world, Counts { asks_targets: replaces.into(), ..more })?)
}

/// Adds an empty root for a clip's steps.
#[inline]
pub(super) fn add_timeline(world: &mut World, clip: &Clip, flags: u32) -> NodeId {
    let body = world.tree.timeline_body(None, clip.root().height);
    create::add_root(world, body, clip.duration(), flags)
}

/// Fills such a root with tweens on an instance's targets. After a failure it is whole enough to be freed.
#[inline]
pub(super) fn fill(world: &mut World, clip: &Clip, instance: InstanceId, timeline: NodeId) -> Result {
    let mut builder =
        Builder { tween_flags: world.instances[instance].tween_flags, world, clip, instance, outcome: Ok(()) };
    builder.fill(timeline, clip.root());
    builder.outcome
}

#[inline]
fn set_timing(world: &mut World, id: NodeId, timing: Option<Timing>) {
    if let Some(Timing { delay, speed, repeat }) = timing {
        let extra = world.tree.extra_mut(id);
        (extra.delay, extra.speed, extra.repeat) = (delay, speed, repeat);
    }
}

struct Builder<'a> {
    world: &'a mut World,
    clip: &'a Clip,
    instance: InstanceId,
    tween_flags: u32,
    /// After a failure, the places that are left get marks.
    outcome: Result,
}

impl Builder<'_> {
    fn fill(&mut self, timeline: NodeId, group: &Group) {
        self.world.tree.summary_mut(timeline).ends_in_endless_child = group.ends_in_endless_child;
        let places = match self.open_places(timeline, group) {
            Ok(places) => places,
            Err(cause) => return self.outcome = Err(cause.into()),
        };
        for (nth, number) in group.children.clone().enumerate() {
            let step = &self.clip.steps[number];
            let id = self.add(places, nth, number, step);
            self.world.tree[id].set_start(step.start);
            if (step.timing.is_some() || is_movement(step.flags)) && self.outcome.is_ok() {
                let extra = extra_mut(self.world, id);
                self.outcome = extra.map(|extra| extra.is_movement = is_movement(step.flags)).map_err(Into::into);
                set_timing(self.world, id, step.timing.filter(|_| self.outcome.is_ok()));
            }
            if let (Action::Group(inner), Ok(())) = (&step.action, &self.outcome) {
                self.fill(id, inner);
            }
        }
    }

    #[inline]
    fn open_places(&mut self, timeline: NodeId, group: &Group) -> Grown<Places> {
        let (World { tree, cues, .. }, count) = (&mut *self.world, group.children.len());
        let needs_cues = !group.is_sequential && !Cues::are_few(count, group.height);
        tree.reserve_children(None, count)?;
        if needs_cues {
            cues.reserve(None, count)?;
        }
        let places = tree.open_places(timeline, count);
        if needs_cues {
            cues.children_added(&mut tree[timeline]);
        }
        Ok(places)
    }

    /// Fills the nth place with the step of a number.
    #[inline(always)]
    fn add(&mut self, places: Places, nth: usize, number: usize, step: &Step) -> NodeId {
        let (seat, flags) = ((places, nth, number as u32), node_flags(step.flags));
        let body = match &step.action {
            _ if self.outcome.is_err() => Body::Mark,
            Action::Tween(template) => {
                let target = self.target(template.slot);
                if let Some(tween) = self.plain_tween(template, target, step.flags) {
                    let World { tree, targets, bindings, .. } = &mut *self.world;
                    let id = tree.create_child(seat, Body::Tween(tween), step.duration, flags);
                    if template.kind == Kind::FromTo {
                        tree.extra_mut(id);
                    }
                    targets.insert(tree, bindings, id);
                    return id;
                }
                match self.shaped_tween(template, target, step) {
                    Some(id) => return self.world.tree.place_child(seat, id),
                    None => Body::Mark,
                }
            }
            Action::Group(group) => self.world.tree.timeline_body(None, group.height),
            Action::Mark => Body::Mark,
            Action::Hold => Body::Hold,
            Action::Signal(signal) => Body::Signal(Signal::new(self.clip.signals.id(*signal))),
        };
        self.add_body(seat, body, step)
    }

    #[inline(never)]
    fn add_body(&mut self, seat: (Places, usize, u32), body: Body, step: &Step) -> NodeId {
        self.world.tree.create_child(seat, body, step.duration, node_flags(step.flags))
    }

    /// A slot that a later version of the clip has added, or whose type it has changed while unbound, is unbound.
    #[inline(always)]
    fn target(&self, slot: usize) -> Target {
        let (instances, own) = (&self.world.instances, self.clip.slots[slot]);
        let bound =
            instances.find_slot(self.instance, self.clip, slot).map(|nth| instances.slots(self.instance)[nth].target);
        let fits = |target: &Target| !matches!(target.sink(), Sink::Value) || own.ensure_fits(target.format()).is_ok();
        bound.filter(fits).unwrap_or(Target::new(Sink::Value, own.format))
    }

    #[inline(always)]
    fn plain_tween(&self, template: &Template, target: Target, flags: u32) -> Option<Tween> {
        let is_direct = matches!(target.sink(), Sink::Memory(_) | Sink::Value);
        let ends =
            template.plain_ends.filter(|_| is_direct && target.format() == self.clip.slots[template.slot].format)?;
        let mut tween = Tween::new(target, template.kind, ends, template.ease);
        tween.flags.set(TweenFlags::REPLACE, (flags | self.tween_flags) & TWEEN_FLAG_REPLACE != 0);
        Some(tween)
    }

    /// Makes a root by the usual calls. One that cannot be given its shape is still returned.
    #[inline(never)]
    fn shaped_tween(&mut self, template: &Template, target: Target, step: &Step) -> Option<NodeId> {
        let mut made = None;
        let outcome = self.create(template, target, step, &mut made).and_then(|()| {
            // The steps still to come count on the room for their extras, of which this one may have taken some.
            Ok(admit(self.world, Counts { extras: self.clip.extras, ..Counts::NONE })?)
        });
        self.outcome = outcome.map_err(|error| self.clip.about_slot(template.slot, error));
        made
    }

    fn create(&mut self, template: &Template, target: Target, step: &Step, made: &mut Option<NodeId>) -> Result {
        let (world, clip, instance, format) = (&mut *self.world, self.clip, self.instance, target.format());
        let destination = match target.sink().binding() {
            Some(binding) => Destination::Bound(Binding { borrows_user: true, ..world.bindings[binding] }),
            None => Destination::Direct(target.sink()),
        };
        let is_additive = step.flags & TWEEN_FLAG_ADDITIVE != 0;
        let given_flags = if is_additive { self.tween_flags } else { self.tween_flags & !TWEEN_FLAG_HOST_ADDS };
        let (flags, user) = (step.flags | given_flags | TWEEN_FLAG_PAUSED, &mut OwnedUserData::default());
        let argument =
            |instances: &Instances, number| instances.argument(instance, clip.parameters.id(number)).copied();
        let parameter = |instances: &Instances, number| {
            argument(instances, number).map_or(clip.parameters[number].default, |given| given.value)
        };

        let (points, kind) = match &template.values {
            Values::Points(points, kind) => (points, *kind),
            Values::Track(shared, keys) => {
                let varied = keys
                    .as_ref()
                    .filter(|keys| keys.parameters().any(|number| argument(&world.instances, number).is_some()));
                let own = varied
                    .map(|keys| keys.build(world.tracks.heap(), &|number| parameter(&world.instances, number)))
                    .transpose()?;
                let id = *made.insert(track::create(
                    world,
                    (destination, format),
                    user,
                    own.as_ref().unwrap_or(shared),
                    flags,
                )?);
                return Ok(template.outline.iter().try_for_each(|_| shape::course(world, id).map(drop))?);
            }
        };
        let value =
            |instances: &Instances, nth: usize| points[nth].value(kind, format, &|number| parameter(instances, number));
        let ends: [Value; 2] = match template.kind {
            Kind::From => [value(&world.instances, 0)?; 2],
            Kind::To | Kind::By => [value(&world.instances, points.len() - 1)?; 2],
            Kind::FromTo => [value(&world.instances, 0)?, value(&world.instances, points.len() - 1)?],
        };
        let oscillation = template.outline.as_ref().and_then(|outline| outline.oscillation);
        let request = Request { kind: template.kind, duration: step.duration, flags, oscillation, track: None };
        let id = *made.insert(create::tween(world, (destination, format), user, &ends, request)?);
        shape::set_ease(world, id, template.ease)?;
        let first = usize::from(matches!(template.kind, Kind::From | Kind::FromTo));
        let waypoint = |instances: &Instances, nth| value(instances, first + nth);
        template.outline.iter().try_for_each(|outline| shape::follow_outline(world, id, outline, &waypoint))
    }
}
