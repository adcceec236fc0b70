//! Making a clip from a timeline. The text parser builds one too, so a file means what the same calls mean.

use super::{Action, Clip, Group, Operand, Slot, Step, Template, Timing, Values};
use crate::abi::*;
use crate::draft::check_loop;
use crate::error::{Result, at_most, ensure, error};
use crate::math::hash::Digest;
use crate::math::timing::TimeMap;
use crate::math::value::Format;
use crate::play::query::given_flags;
use crate::store::{Heap, sort_by};
use crate::target::Place;
use crate::tree::{Body, Cues, Flags, Kind, NodeId};
use crate::world::World;

/// The flags that belong to a step, rather than to one playing of it.
const STEP_FLAGS: u32 =
    TWEEN_FLAG_SKIPPABLE | TWEEN_FLAG_REPLACE | TWEEN_FLAG_ADDITIVE | TWEEN_FLAG_HOST_ADDS | TWEEN_FLAG_MOVEMENT;

/// Gives the number of a tween's slot, and its values.
pub type Describe<'a> = &'a mut dyn FnMut(&World, NodeId) -> Result<(usize, Values)>;

/// `targets` are the places that become slots, with their names.
pub fn from_timeline(world: &mut World, timeline: NodeId, targets: &[(&str, Place, Format)]) -> Result<Clip> {
    let (mut clip, mut places) = (Clip::default(), Vec::new());
    for &(name, place, format) in targets {
        let is_new = !places.contains(&(place, format));
        ensure!(is_new, TWEEN_ERROR_UNSUPPORTED, "the slot {name:?} has the same target as an earlier one");
        clip.slots.add("slot", name, Slot::new(format))?;
        places.push((place, format));
    }
    capture(world, timeline, clip, &mut |world, id| {
        let own = world.place_of(id).map(|place| (place, world.motion(id).format()));
        let slot = places.iter().position(|&listed| Some(listed) == own);
        let slot = slot.ok_or_else(|| error!(TWEEN_ERROR_UNSUPPORTED, "a tween's target is not among the slots"))?;
        Ok((slot, values_of(world, id)?))
    })
}

fn values_of(world: &World, id: NodeId) -> Result<Values> {
    if let Some(track) = world.tracks.get(id) {
        return Ok(Values::Track(track.copy(Heap::unmanaged(), track.mixing())?, None));
    }
    let (motion, format) = (world.motion(id), world.motion(id).format());
    let operand = |value| Operand::given(&value, format);
    let points = match world.tree.extra(id).course {
        Some(course) => world.courses.given(course).map(operand).collect(),
        None => {
            let count = 1 + usize::from(world.tree[id].tween().kind() == Kind::FromTo);
            motion.as_course().1.into_iter().take(count).map(operand).collect()
        }
    };
    Ok(Values::Points(points, format.kind()))
}

/// Completes a clip that has its slots and parameters.
pub fn capture(world: &mut World, timeline: NodeId, clip: Clip, describe: Describe) -> Result<Clip> {
    at_most!(TWEEN_MAX_CLIP_STEPS, world.tree.subtree(timeline).count(), "animations in a clip");
    world.drafts.ensure_groups_ended(&world.tree, timeline)?;
    world.layout().measure(timeline)?;
    check_loop(&world.tree, timeline)?;

    let mut capture = Capture { world, clip, describe, waiting: vec![(timeline, TimeMap::SAME)] };
    while let Some(&(id, to_root)) = capture.waiting.get(capture.clip.steps.len()) {
        let step = capture.step(id, to_root).map_err(|error| capture.world.about(id, error))?;
        capture.clip.steps.push(step);
    }
    let Capture { world, mut clip, waiting, .. } = capture;
    match world.tree.draft_of(timeline) {
        Some(draft) => {
            world.drafts.labels(draft).try_for_each(|(name, time)| clip.labels.add("label", name, time).map(drop))
        }
        None => world
            .instances
            .labels(&world.tree, timeline)
            .try_for_each(|(name, time)| clip.labels.add("label", name, time).map(drop)),
    }?;

    // Single precision lets times that tie go by the order in which the steps were added.
    let mut timed = Vec::new();
    list_leaves(&clip, 0, &mut |step| timed.push((waiting[step].1.offset as f32, timed.len(), step)));
    sort_by(&mut timed, &|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    clip.in_order = timed.into_iter().map(|(.., step)| step).collect();

    let mut digest = Digest::default();
    digest.numbers(clip.steps.iter().flat_map(|step| [step.start, step.duration]));
    digest.words((0..clip.labels.len()).flat_map(|label| [clip.labels.id(label), clip.labels[label].to_bits()]));
    Ok(Clip { fingerprint: digest.finish(), ..clip })
}

fn list_leaves(clip: &Clip, step: usize, list: &mut dyn FnMut(usize)) {
    match &clip.steps[step].action {
        Action::Group(group) => group.children.clone().for_each(|child| list_leaves(clip, child, list)),
        _ => list(step),
    }
}

struct Capture<'a> {
    world: &'a World,
    clip: Clip,
    describe: Describe<'a>,
    /// It lists the animations by the numbers of their steps, each with the map from its time to the clip's.
    waiting: Vec<(NodeId, TimeMap)>,
}

impl Capture<'_> {
    fn step(&mut self, id: NodeId, to_root: TimeMap) -> Result<Step> {
        let (tree, is_first) = (&self.world.tree, self.clip.steps.is_empty());
        let (node, extra) = (&tree[id], tree.extra(id));
        ensure!(!node.is(Flags::KILLED), TWEEN_ERROR_UNSUPPORTED, "a clip cannot hold a child that has been killed");
        let action = match node.body {
            Body::Timeline(_) => Action::Group(self.group(id, to_root)),
            Body::Tween(_) => Action::Tween(self.template(id)?),
            Body::Hold => Action::Hold,
            Body::Mark if tree.name(id).is_empty() => Action::Mark,
            Body::Mark => Action::Signal(self.clip.signals.mention("signal", tree.name(id))?),
            Body::Signal(_) => {
                Action::Signal(self.clip.signals.mention("signal", self.world.instances.signal_name(tree, id))?)
            }
            Body::Call => {
                return Err(error!(
                    TWEEN_ERROR_UNSUPPORTED,
                    "a clip cannot hold a call; a mark that has a name becomes a signal"
                ));
            }
        };
        let is_usual = extra.delay == 0.0 && extra.speed == 1.0 && extra.repeat.last == 0;
        let timing = (!is_usual).then_some(Timing { delay: extra.delay, speed: extra.speed, repeat: extra.repeat });
        let keeps_reading = node.as_tween().is_some_and(|tween| tween.kind() == Kind::FromTo && !tween.is_track());
        let flags = given_flags(self.world, id) & STEP_FLAGS;
        self.clip.extras += usize::from(timing.is_some() || keeps_reading || extra.is_movement);
        self.clip.has_replacing |= flags & TWEEN_FLAG_REPLACE != 0;
        Ok(Step { action, start: if is_first { 0.0 } else { node.start() }, duration: node.duration, flags, timing })
    }

    fn group(&mut self, id: NodeId, to_root: TimeMap) -> Group {
        let (tree, first) = (&self.world.tree, self.waiting.len());
        self.waiting.extend(tree.children(id).iter().map(|&child| (child, tree.map_to_parent(child).then(to_root))));
        self.clip.groups += 1;
        Group {
            children: first..self.waiting.len(),
            height: tree.height(id) as u8,
            is_sequential: Cues::is_sequential(tree, id),
            ends_in_endless_child: tree.ends_in_endless_child(id),
        }
    }

    fn template(&mut self, id: NodeId) -> Result<Template> {
        let (tween, extra) = (self.world.tree[id].tween(), self.world.tree.extra(id));
        let outline = extra.course.map(|course| self.world.courses.outline(course).map(Box::new)).transpose()?;
        let (slot, values) = (self.describe)(self.world, id)?;
        self.clip.slots[slot].is_moved = true;
        let is_plain = outline.is_none() && !extra.host_adds;
        let plain_ends = values.plain_ends(tween.kind(), self.clip.slots[slot].format).filter(|_| is_plain);
        Ok(Template { slot, kind: tween.kind(), ease: tween.ease(), plain_ends, values, outline })
    }
}
