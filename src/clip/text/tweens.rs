//! The steps that move a slot, built as tweens with no target.

use super::json::Json;
use super::values::{self, Reader};
use crate::abi::*;
use crate::clip::{Operand, Values};
use crate::edit::create::{self, Request};
use crate::edit::target::Destination;
use crate::edit::{shape, track};
use crate::error::{Result, length};
use crate::host::OwnedUserData;
use crate::math::curve::{Curve, Segments};
use crate::math::oscillation::Oscillation;
use crate::math::spring::Spring;
use crate::math::track::Mixing;
use crate::store::Heap;
use crate::target::Sink;
use crate::tree::{Kind, NodeId};
use crate::world::World;

/// The keys of which one says what a step does to its slot. `from` may also go with `to`.
pub const ACTIONS: [&str; 7] = ["to", "from", "by", "set", "keys", "shake", "punch"];
pub const FLAGS: [(&str, u32); 3] =
    [("additive", TWEEN_FLAG_ADDITIVE), ("replace", TWEEN_FLAG_REPLACE), ("host_adds", TWEEN_FLAG_HOST_ADDS)];

/// The keys that a step with this action takes, besides those of every step that has a slot.
pub fn keys_of(action: &str) -> &'static [&'static str] {
    match action {
        "set" => &["set"],
        "keys" => &["keys", "ease", "incremental", "angle", "color_space", "premultiplied"],
        "shake" => &["shake", "duration", "frequency", "seed", "ease"],
        "punch" => &["punch", "duration", "frequency", "ease"],
        _ => &[
            "to",
            "from",
            "by",
            "duration",
            "ease",
            "spring",
            "pace",
            "through",
            "path",
            "even_speed",
            "closed",
            "incremental",
            "angle",
            "color_space",
            "premultiplied",
        ],
    }
}

/// Which of the [`ACTIONS`] a step has.
pub fn action_of(step: Json) -> Result<Option<&'static str>> {
    step.one_of(&ACTIONS[1..])?;
    let but_from = step.one_of(&["to", "by", "set", "keys", "shake", "punch"])?;
    Ok(but_from.map(|(key, _)| key).or(step.get("from").map(|_| "from")))
}

/// `nth` is the slot's place in a stagger.
pub fn build(world: &mut World, step: Json, action: &str, reader: Reader, nth: usize) -> Result<(NodeId, Values)> {
    let oscillates = matches!(action, "shake" | "punch");
    let mut flags = if oscillates { TWEEN_FLAG_ADDITIVE } else { 0 };
    for (key, flag) in FLAGS {
        flags |= if step.is_set(key)? { flag } else { 0 };
    }
    let reader = Reader { are_offsets: action == "by" || flags & TWEEN_FLAG_ADDITIVE != 0, ..reader };
    let (id, mut values) = match action {
        "keys" => keyed(world, step, reader, flags),
        _ => between_ends(world, step, action, reader, flags, nth),
    }?;
    set_mixing(world, id, step)?;
    if let Values::Track(track, keys) = &mut values {
        *track = world.tracks.of(id).clone();
        keys.iter_mut().for_each(|keys| keys.mixing = track.mixing());
    }
    Ok((id, values))
}

fn keyed(world: &mut World, step: Json, reader: Reader, flags: u32) -> Result<(NodeId, Values)> {
    let (list, target) = (step.require("keys")?, (Destination::Direct(Sink::Value), reader.format));
    let keys = reader.keys(list, step.get("ease"), Mixing::default())?;
    let track = list.blame(keys.build(Heap::unmanaged(), &|number| reader.parameters[number].default))?;
    let id = list.blame(track::create(world, target, &mut OwnedUserData::default(), &track, flags))?;
    let has_parameters = keys.parameters().next().is_some();
    Ok((id, Values::Track(track, has_parameters.then(|| Box::new(keys)))))
}

fn between_ends(
    world: &mut World,
    step: Json,
    action: &str,
    reader: Reader,
    flags: u32,
    nth: usize,
) -> Result<(NodeId, Values)> {
    let (kind, ends): (_, &[&str]) = match action {
        "to" if step.get("from").is_some() => (Kind::FromTo, &["from", "to"]),
        "to" | "set" => (Kind::To, &[action]),
        "from" => (Kind::From, &[action]),
        _ => (Kind::By, &[action]),
    };
    let mut points = ends.iter().map(|end| reader.operand(step.require(end)?)).collect::<Result<Vec<_>>>()?;
    let given = points.iter().map(|point| reader.value(point)).collect::<Result<Vec<_>>>()?;
    let curve = step.one_of(&["ease", "spring"])?.filter(|&(key, _)| key == "ease");
    let curve = curve.map(|(_, ease)| values::ease(ease).map(|curve| (ease, curve))).transpose()?;
    let is_spring = matches!(curve, Some((_, Curve::Spring(_))));
    let duration = match step.one_of(&["duration", "spring", "pace"])? {
        Some(("duration", duration)) => duration.checked(|duration| length("the duration", duration))?,
        None if action != "set" && !is_spring => step.require("duration").and_then(Json::number)?,
        _ => 0.0,
    };
    let oscillation = matches!(action, "shake" | "punch").then(|| oscillation(step, action, nth)).transpose()?;
    let (target, request) = (
        (Destination::Direct(Sink::Value), reader.format),
        Request { kind, duration, flags, oscillation, track: None },
    );
    let id = step.blame(create::tween(world, target, &mut OwnedUserData::default(), &given, request))?;

    if let Some((ease, curve)) = curve {
        ease.blame(shape::set_curve(world, id, &curve.map_table(|table| table as &dyn Segments)))?;
    }
    if let Some(through) = step.get("through") {
        let waypoints =
            through.list("a list of values")?.map(|point| reader.operand(point)).collect::<Result<Vec<_>>>()?;
        through.blame(shape::add_waypoints(world, id, waypoints.len(), |nth| reader.value(&waypoints[nth])))?;
        let first = usize::from(matches!(kind, Kind::From | Kind::FromTo));
        points.splice(first..first, waypoints);
    }
    set_path(world, id, step)?;
    let is_way_known = matches!(kind, Kind::FromTo | Kind::By)
        && !points.iter().any(|point| matches!(point, Operand::Parameter { .. }));
    let needs_way = step.get("pace").or(step.get("spring").and_then(|spring| spring.get("rest_distance")));
    if let Some(setting) = needs_way.filter(|_| !is_way_known) {
        return setting.refuse(format_args!(
            "instances share one layout, so a pace or a rest distance needs \"by\", or \"from\" and \"to\", with no parameters"
        ));
    }
    if let Some(pace) = step.get("pace") {
        pace.checked(|pace| shape::set_pace(world, id, pace))?;
    }
    if let Some(spring) = step.get("spring") {
        spring.blame(shape::set_spring(world, id, self::spring(spring)?))?;
        let rest_distance = spring.get("rest_distance").map_or(Ok(0.0), Json::number)?;
        let flags = if spring.is_set("no_overshoot")? { TWEEN_SPRING_NO_OVERSHOOT } else { 0 };
        spring.blame(shape::set_spring_limits(world, id, rest_distance, flags))?;
    }
    Ok((id, Values::Points(points.into(), reader.kind())))
}

/// Each slot of a stagger takes the next seed, so that they do not shake in step.
fn oscillation(step: Json, action: &str, nth: usize) -> Result<Oscillation> {
    let frequency = step.require("frequency")?.checked(|frequency| length("the frequency", frequency))?;
    let seed = step.get("seed").map_or(Ok(0.0), |seed| seed.whole(9e15, "a whole number from 0 to 9e15"))?;
    Ok(Oscillation { frequency, seed: (action == "shake").then_some(seed as u64 + nth as u64) })
}

pub const SPRING_KEYS: [&str; 6] = ["duration", "bounce", "stiffness", "damping", "rest_distance", "no_overshoot"];

fn spring(json: Json) -> Result<Spring> {
    json.ensure_keys("a spring", &[&SPRING_KEYS])?;
    json.one_of(&["bounce", "damping"])?;
    let number = |key| json.require(key)?.number();
    let spring = match json.one_of(&["duration", "stiffness"])? {
        Some(("stiffness", _)) => Spring::from_physics(number("stiffness")?, number("damping")?),
        _ if json.get("damping").is_some() => return json.refuse(format_args!("\"damping\" goes with \"stiffness\"")),
        _ => Spring::from_feel(number("duration")?, json.get("bounce").map_or(Ok(0.0), Json::number)?),
    };
    json.blame(spring)
}

pub const PATHS: [(&str, u32); 3] =
    [("catmull-rom", TWEEN_PATH_CATMULL_ROM), ("centripetal", TWEEN_PATH_CENTRIPETAL), ("linear", TWEEN_PATH_LINEAR)];

fn set_path(world: &mut World, id: NodeId, step: Json) -> Result {
    let joint = step.get("path").map_or(Ok(TWEEN_PATH_CATMULL_ROM), |path| path.choice(&PATHS))?;
    let path = joint | if step.is_set("even_speed")? { TWEEN_PATH_EVEN_SPEED } else { 0 };
    let path = path | if step.is_set("closed")? { TWEEN_PATH_CLOSED } else { 0 };
    if path == TWEEN_PATH_CATMULL_ROM { Ok(()) } else { step.blame(shape::set_path(world, id, path)) }
}

pub const ANGLES: [(&str, u32); 4] = [
    ("shortest", TWEEN_ANGLE_SHORTEST),
    ("increasing", TWEEN_ANGLE_INCREASING),
    ("decreasing", TWEEN_ANGLE_DECREASING),
    ("unwrapped", TWEEN_ANGLE_UNWRAPPED),
];
pub const COLOR_SPACES: [(&str, u32); 3] =
    [("srgb", TWEEN_COLOR_SRGB), ("linear", TWEEN_COLOR_LINEAR), ("oklab", TWEEN_COLOR_OKLAB)];

fn set_mixing(world: &mut World, id: NodeId, step: Json) -> Result {
    if let Some(angle) = step.get("angle") {
        angle.blame(shape::set_angle_mode(world, id, angle.choice(&ANGLES)?))?;
    }
    if let Some(key) = step.get("color_space").or(step.get("premultiplied")) {
        let space = step.get("color_space").map_or(Ok(TWEEN_COLOR_SRGB), |space| space.choice(&COLOR_SPACES))?;
        let mode = space | if step.is_set("premultiplied")? { TWEEN_COLOR_PREMULTIPLIED } else { 0 };
        key.blame(shape::set_color_mode(world, id, mode))?;
    }
    Ok(())
}
