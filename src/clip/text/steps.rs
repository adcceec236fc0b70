//! Lists of steps, built into timelines by the calls that a host would make.

use super::json::Json;
use super::tweens;
use super::values::Reader;
use crate::abi::*;
use crate::clip::names::Listed;
use crate::clip::{Clip, Values};
use crate::draft::{Anchor, Position, check_loop};
use crate::edit::{compose, configure, create};
use crate::error::{Result, at_most, ensure, signed};
use crate::tree::{Body, NodeId};
use crate::world::World;

/// The keys of which one says what a step is.
pub const KINDS: [&str; 7] = ["slot", "sequence", "parallel", "wait", "label", "signal", "hold"];
const TIMING: &[&str] = &["at", "delay", "speed", "repeat", "gap", "yoyo", "afresh", "skippable", "movement"];
const OF_SLOTS: &[&str] = &["stagger", "additive", "replace", "host_adds"];

pub const STAGGER_KEYS: [&str; 3] = ["each", "total", "from"];
pub const STAGGER_ORDERS: [(&str, u32); 3] =
    [("start", TWEEN_STAGGER_FROM_START), ("end", TWEEN_STAGGER_FROM_END), ("center", TWEEN_STAGGER_FROM_CENTER)];

/// The keys that a step takes besides that of its kind, given that or, if it has a slot, its action.
pub fn keys_of(kind: &str) -> [&'static [&'static str]; 3] {
    match kind {
        "sequence" | "parallel" => [TIMING, &[], &[]],
        "wait" => [&[]; 3],
        "label" => [&["at"], &[], &[]],
        "signal" | "hold" => [&["at", "skippable"], &[], &[]],
        action => [tweens::keys_of(action), TIMING, OF_SLOTS],
    }
}

pub struct Builder<'a> {
    pub world: &'a mut World,
    /// It has the slots and the parameters.
    pub clip: &'a mut Clip,
    /// It has each tween's slot and values, indexed by its node.
    pub tweens: Vec<Option<(usize, Values)>>,
    /// It counts the bytes of the text, with a staggered step once for each of its slots.
    pub size: usize,
}

impl Builder<'_> {
    /// Returns a root that has been laid out.
    pub fn timeline(&mut self, list: Json, flags: u32) -> Result<NodeId> {
        let timeline = list.blame(create::timeline(self.world, flags | TWEEN_FLAG_OPEN_ENDED, 0))?;
        let steps = || list.list("a list of steps");
        steps()?.try_for_each(|step| self.step(timeline, step))?;
        let Err(error) = self.world.layout().measure(timeline) else { return Ok(timeline) };

        // Each step of the list is one of the draft.
        let (drafts, draft) = (&self.world.drafts, self.world.tree.draft(timeline));
        let step = drafts.first_unplaced(draft).and_then(|nth| list.as_list()?.nth(nth)).unwrap_or(list);
        let labels = Listed(&|| Box::new(drafts.labels(draft).map(|(name, _)| name)));
        match (error.status, error.message().unwrap_or_default()) {
            (TWEEN_ERROR_UNKNOWN_LABEL, cause) => step.refuse(format_args!("{cause}; its list of steps has {labels}")),
            (TWEEN_ERROR_ENDLESS, cause) => step.refuse(format_args!("{cause}; place this step earlier with \"at\"")),
            _ => step.blame(Err(error)),
        }
    }

    fn step(&mut self, timeline: NodeId, step: Json) -> Result {
        let (kind, value, action) = classify(step)?;
        let position = step.get("at").map_or(Ok(Position::CURSOR), position)?;
        let child = match kind {
            "wait" => {
                return value.checked(|length| compose::add_gap(self.world, timeline, signed("the wait", length)?));
            }
            "label" => return value.blame(compose::add_label(self.world, timeline, value.text()?, position)),
            "slot" => self.slots(step, value, action)?,
            "signal" | "hold" => self.point(step, kind, value)?,
            _ => {
                let group = self.timeline(value, if kind == "parallel" { TWEEN_FLAG_PARALLEL } else { 0 })?;
                self.set_timing(group, step).map(|()| group)?
            }
        };
        step.blame(
            self.check_limits()
                .and_then(|()| compose::add_child(self.world, timeline, self.world.handle(child), position)),
        )
    }

    fn check_limits(&self) -> Result {
        at_most!(TWEEN_MAX_CLIP_STEPS, self.world.tree.len(), "animations in a clip");
        at_most!(TWEEN_MAX_CLIP_TEXT, self.size, "bytes, with each stagger written out for all its slots,");
        Ok(())
    }

    fn point(&mut self, step: Json, kind: &str, value: Json) -> Result<NodeId> {
        let id = step.blame(create::point(self.world, if kind == "hold" { Body::Hold } else { Body::Mark }, 0))?;
        if kind == "signal" {
            let name = value.text()?;
            value.blame(
                self.clip.signals.mention("signal", name).and_then(|_| configure::set_name(self.world, id, name)),
            )?;
        } else if value.as_flag() != Some(true) {
            return value.mistyped("true");
        }
        self.set_timing(id, step).map(|()| id)
    }

    /// A tween, or a stagger of one for each slot of a list.
    fn slots(&mut self, step: Json, names: Json, action: &str) -> Result<NodeId> {
        let Some(list) = names.as_list() else {
            return match step.get("stagger") {
                Some(stagger) => stagger.refuse(format_args!("a stagger needs a list of names as its \"slot\"")),
                None => self.tween(step, names, action, 0),
            };
        };
        self.size +=
            (step.size() - names.size()).saturating_mul(list.len().saturating_sub(1)).min(u32::MAX as usize / 2);
        let mut children = Vec::new();
        for (nth, name) in list.enumerate() {
            step.blame(self.check_limits())?;
            let child = self.tween(step, name, action, nth)?;
            children.push(self.world.handle(child));
        }
        let (spacing, order) = step.get("stagger").map_or(Ok((0.0, 0)), stagger)?;
        step.blame(compose::stagger(self.world, children.into_iter(), spacing, order, TWEEN_FLAG_OPEN_ENDED))
    }

    fn tween(&mut self, step: Json, name: Json, action: &str, nth: usize) -> Result<NodeId> {
        let Clip { slots, parameters, .. } = &*self.clip;
        let slot = name.blame(slots.require("slot", name.text()?))?;
        let reader = Reader { parameters, slot: slots.name(slot), format: slots[slot].format, are_offsets: false };
        let (id, values) = tweens::build(self.world, step, action, reader, nth)?;
        self.tweens.resize_with(self.world.tree.id_bound(), || None);
        self.tweens[id.index()] = Some((slot, values));
        self.set_timing(id, step).map(|()| id)
    }

    fn set_timing(&mut self, id: NodeId, step: Json) -> Result {
        let world = &mut *self.world;
        if let Some(delay) = step.get("delay") {
            delay.checked(|delay| configure::set_delay(world, id, delay))?;
        }
        if let Some(speed) = step.get("speed") {
            speed.checked(|speed| configure::set_speed(world, id, crate::error::positive("the speed", speed)?))?;
        }
        let (style, gap) = (style(step)?, step.get("gap").map_or(Ok(0.0), Json::number)?);
        let repeats = match step.get("repeat") {
            Some(repeat) if repeat.is_word("forever") => TWEEN_FOREVER,
            Some(repeat) => repeat.whole(i32::MAX.into(), "a count of extra iterations, or \"forever\"")? as i32,
            None => 0,
        };
        if repeats != 0 || gap != 0.0 {
            let repeated = configure::set_repeat(world, id, repeats, gap, style);
            step.blame(repeated.and_then(|()| world.layout().measure(id)).and_then(|()| check_loop(&world.tree, id)))?;
        }
        if step.is_set("movement")? {
            step.blame(configure::set_flags(world, id, TWEEN_FLAG_MOVEMENT, true))?;
        }
        step.blame(configure::set_flags(world, id, TWEEN_FLAG_SKIPPABLE, step.is_set("skippable")?))
    }
}

/// Checks a step's keys. Returns its kind, the value of that key, and what it does to its slot if it has one.
fn classify(step: Json<'_>) -> Result<(&'static str, Json<'_>, &'static str)> {
    step.entries("a step, which is an object").map(drop)?;
    let Some((kind, value)) = step.one_of(&KINDS)? else {
        let keys: Vec<_> = step.entries("")?.map(|(key, _)| key).collect();
        let (found, kinds) = (Listed(&|| Box::new(keys.iter().copied())), Listed(&|| Box::new(KINDS.into_iter())));
        return step.refuse(format_args!("a step needs one of the keys {kinds}, and this has {found}"));
    };
    let action = if kind == "slot" { tweens::action_of(step)? } else { Some(kind) };
    let [own, timing, of_slots] = keys_of(action.unwrap_or("to"));
    match action {
        Some(action) => step.ensure_keys(&format!("a step with {action:?}"), &[&[kind], own, timing, of_slots])?,
        None => step.ensure_keys("a step with \"slot\"", &[&[kind], &tweens::ACTIONS[3..], own, timing, of_slots])?,
    }
    let actions = Listed(&|| Box::new(tweens::ACTIONS.into_iter()));
    action.map_or_else(
        || step.refuse(format_args!("a step with a slot needs one of {actions}")),
        |action| Ok((kind, value, action)),
    )
}

fn position(json: Json<'_>) -> Result<Position<'_>> {
    match json.as_number() {
        Some(_) => {
            json.checked(|time| signed("the time", time)).map(|offset| Position { anchor: Anchor::Zero, offset })
        }
        None if json.as_text().is_some() => json.blame(Position::parse(json.text()?)),
        None => json.mistyped("a time, or a position such as \"<\", \"+=0.2\" or a label"),
    }
}

/// A TWEEN_REPEAT_ constant.
fn style(step: Json) -> Result<u32> {
    let yoyo = match step.get("yoyo") {
        Some(yoyo) if yoyo.is_word("same-ease") => TWEEN_REPEAT_YOYO_SAME_EASE,
        Some(yoyo) => match yoyo.as_flag() {
            Some(true) => TWEEN_REPEAT_YOYO,
            Some(false) => TWEEN_REPEAT_RESTART,
            None => return yoyo.mistyped("true, false or \"same-ease\""),
        },
        None => TWEEN_REPEAT_RESTART,
    };
    let is_incremental = step.is_set("incremental")?;
    let afresh = if step.is_set("afresh")? { TWEEN_REPEAT_AFRESH } else { 0 };
    let check = || {
        ensure!(
            !is_incremental || yoyo == TWEEN_REPEAT_RESTART,
            TWEEN_ERROR_SYNTAX,
            "\"yoyo\" and \"incremental\" cannot go together"
        );
        Ok(afresh | if is_incremental { TWEEN_REPEAT_INCREMENTAL } else { yoyo })
    };
    step.blame(check())
}

/// The spacing, and TWEEN_STAGGER_ bits.
fn stagger(json: Json) -> Result<(f64, u32)> {
    if let Some(spacing) = json.as_number() {
        return Ok((spacing, TWEEN_STAGGER_FROM_START));
    }
    json.ensure_keys("a time or a stagger", &[&STAGGER_KEYS])?;
    let order = json.get("from").map_or(Ok(TWEEN_STAGGER_FROM_START), |from| from.choice(&STAGGER_ORDERS))?;
    match json.one_of(&["each", "total"])? {
        Some(("total", total)) => Ok((total.number()?, order | TWEEN_STAGGER_TOTAL)),
        _ => Ok((json.require("each")?.number()?, order)),
    }
}
