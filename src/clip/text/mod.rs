//! The clip file, which docs/clips.md and clips/clip.schema.json describe.
//!
//! Its steps are built as a timeline in a world of their own, which is then captured like any other.

mod json;
mod steps;
mod tweens;
mod values;

use json::{Document, Json};
use steps::Builder;

use super::capture::capture;
use super::{Clip, Slot};
use crate::error::Result;
use crate::handle::Handles;
use crate::host::Hooks;
use crate::math::value::{Format, Type};
use crate::store::Heap;
use crate::world::World;

const VERSION: f64 = 1.0;
const CLIP_KEYS: [&str; 5] = ["$schema", "version", "slots", "parameters", "steps"];
const SLOT_KEYS: [&str; 2] = ["name", "type"];
const SLOT_TYPES: [(&str, (Type, u32)); 8] = [
    ("number", (Type::F32, 1)),
    ("vec2", (Type::F32, 2)),
    ("vec3", (Type::F32, 3)),
    ("vec4", (Type::F32, 4)),
    ("quaternion", (Type::Quaternion, 4)),
    ("degrees", (Type::Degrees, 1)),
    ("radians", (Type::Radians, 1)),
    ("color", (Type::Color, 4)),
];

pub fn parse(bytes: &[u8]) -> Result<Clip> {
    let text = json::decode(bytes)?;
    let document = Document::parse(&text)?;
    let (root, mut clip) = (document.root(), Clip::default());
    // A later version may have keys that this one lacks, and its number is the better explanation.
    if let Some(version) = root.get("version").filter(|version| version.as_number() != Some(VERSION)) {
        return version.mistyped("1, the only version that this library reads");
    }
    root.ensure_keys("a clip", &[&CLIP_KEYS])?;
    root.require("version")?;
    root.get("slots").into_iter().try_for_each(|slots| add_slots(&mut clip, slots))?;
    root.get("parameters").into_iter().try_for_each(|parameters| add_parameters(&mut clip, parameters))?;

    let mut world = Box::new(World::new(Heap::unmanaged(), Handles { slot: 0, base: 1 }, 0, Hooks::default())?);
    let mut builder = Builder { world: &mut world, clip: &mut clip, tweens: Vec::new(), size: text.len() };
    let steps = root.require("steps")?;
    let (timeline, mut tweens) = (builder.timeline(steps, 0)?, builder.tweens);
    let describe =
        &mut |_: &World, id: crate::tree::NodeId| Ok(tweens[id.index()].take().expect("each tween was noted"));
    steps.blame(capture(&mut world, timeline, clip, describe))
}

fn add_slots(clip: &mut Clip, slots: Json) -> Result {
    for slot in slots.list("a list of slots")? {
        slot.ensure_keys("a slot", &[&SLOT_KEYS])?;
        let (name, (kind, count)) = (slot.require("name")?, slot.require("type")?.choice(&SLOT_TYPES)?);
        name.blame(clip.slots.add("slot", name.text()?, Slot::new(Format::new(kind, count)?)))?;
    }
    Ok(())
}

fn add_parameters(clip: &mut Clip, parameters: Json) -> Result {
    for (name, default) in parameters.entries("an object of names and their default values")? {
        if name.trim().starts_with('#') {
            return default.refuse(format_args!("the name {name:?} would be read as a colour; drop its #"));
        }
        default.blame(clip.parameters.add("parameter", name, values::literal(default)?))?;
    }
    Ok(())
}
