//! A manager's state as JSON. It is written as it is walked, so it needs no memory of its own.

use std::fmt::{Display, Result, Write};

use json_escape::escape_str;

use super::{clock_info, clocks, describe_curve, describe_target, for_each_label, value_at};
use crate::abi::*;
use crate::edit::clock::handle_of;
use crate::math::value::{Format, Value};
use crate::play::playhead::moment;
use crate::play::query;
use crate::tree::{Body, NodeId};
use crate::world::World;

/// Each list is in the order of its constants.
const STATES: [&str; 4] = ["waiting", "playing", "paused", "finished"];
const TARGETS: [&str; 7] = ["value", "memory", "accessor", "functions", "clock_scale", "playhead", "batched"];

pub fn dump(world: &mut World, stats: TweenStats, roots: &[NodeId], text: &mut dyn Write) -> Result {
    let mut json = Json { text, depth: 0, is_first: true };
    json.open(None, '{')?;
    json.text("version", &format_args!("{TWEEN_VERSION_MAJOR}.{TWEEN_VERSION_MINOR}.{TWEEN_VERSION_PATCH}"))?;
    json.plain("paused", &world.settings.is_paused)?;
    json.numbers(&[("animations", stats.animations.into()), ("bytes", stats.bytes as f64)])?;
    json.open(Some("last_update"), '{')?;
    json.numbers(&[
        ("boundaries", stats.last_boundaries as f64),
        ("events", stats.last_events as f64),
        ("writes", stats.last_writes.into()),
    ])?;
    json.close('}')?;
    json.open(Some("clocks"), '[')?;
    for id in clocks(world) {
        let clock = clock_info(world, id);
        json.open(None, '{')?;
        json.ids(&[("id", handle_of(world, id)), ("parent", clock.parent)])?;
        json.plain("paused", &(clock.paused != 0))?;
        json.numbers(&[("scale", clock.scale), ("max_step", clock.max_step), ("step", clock.step)])?;
        json.close('}')?;
    }
    json.close(']')?;
    json.open(Some("roots"), '[')?;
    roots.iter().try_for_each(|&root| animation(world, root, &mut json))?;
    json.close(']')?;
    json.close('}')
}

fn animation(world: &mut World, id: NodeId, json: &mut Json) -> Result {
    let (info, body) = (query::info(world, id), world.tree[id].body);
    let clock = if info.parent == 0 { info.clock } else { 0 };
    json.open(None, '{')?;
    json.ids(&[("id", world.handle(id)), ("owner", info.owner), ("tag", info.tag), ("clock", clock)])?;
    json.users_text("name", world.tree.name(id))?;
    json.text("kind", &body.kind().1)?;
    json.text("state", &STATES[info.state as usize])?;
    json.plain("reversed", &(info.reversed != 0))?;
    json.numbers(&[
        ("flags", info.flags.into()),
        ("start", info.start),
        ("delay", info.delay),
        ("duration", info.duration),
        ("total", info.total),
        ("speed", info.speed),
        ("repeats", info.repeats.into()),
        ("iteration", info.iteration.into()),
        ("time", info.time),
    ])?;
    match body {
        Body::Tween(_) => tween(world, id, json)?,
        Body::Timeline(_) => timeline(world, id, json)?,
        Body::Signal(_) => json.users_text("signal", world.instances.signal_name(&world.tree, id))?,
        Body::Call | Body::Mark | Body::Hold => {}
    }
    json.close('}')
}

fn tween(world: &mut World, id: NodeId, json: &mut Json) -> Result {
    let target = world.tree[id].tween().target;
    let (described, format) = (describe_target(world, target), target.format());
    json.open(Some("target"), '{')?;
    json.text("kind", &TARGETS[described.kind as usize])?;
    json.text("type", &format_args!("{:?}", format.kind()))?;
    json.ids(&[("memory", described.memory.addr() as u64), ("object", described.object)])?;
    if target.sink().binding().is_some() {
        json.numbers(&[("accessor", described.accessor.into()), ("property", described.property.into())])?;
    }
    json.close('}')?;
    let value = value_at(world, id, moment(world, id).share);
    let [from, to] = world.motion(id).ends();
    json.text("curve", &describe_curve(world.motion(id)))?;
    [("from", from), ("to", to), ("value", value)].iter().try_for_each(|(key, value)| json.value(key, format, value))
}

fn timeline(world: &mut World, id: NodeId, json: &mut Json) -> Result {
    json.open(Some("labels"), '{')?;
    let mut written = Ok(());
    for_each_label(world, id, &mut |name, time| written = written.and_then(|()| json.numbers(&[(name, time)])));
    written?;
    json.close('}')?;
    json.open(Some("children"), '[')?;
    for nth in 0..world.tree.children(id).len() {
        animation(world, world.tree.children(id)[nth], json)?;
    }
    json.close(']')
}

struct Json<'a> {
    text: &'a mut dyn Write,
    depth: usize,
    /// Nothing has been written since the innermost bracket was opened.
    is_first: bool,
}

impl Json<'_> {
    fn new_line(&mut self) -> Result {
        write!(self.text, "\n{:1$}", "", 2 * self.depth)
    }

    fn begin_item(&mut self, key: Option<&str>) -> Result {
        if !std::mem::take(&mut self.is_first) {
            self.text.write_char(',')?;
        }
        if self.depth > 0 {
            self.new_line()?;
        }
        key.map_or(Ok(()), |key| write!(self.text, "\"{}\": ", escape_str(key)))
    }

    fn open(&mut self, key: Option<&str>, bracket: char) -> Result {
        self.begin_item(key)?;
        (self.depth, self.is_first) = (self.depth + 1, true);
        self.text.write_char(bracket)
    }

    fn close(&mut self, bracket: char) -> Result {
        self.depth -= 1;
        if !std::mem::take(&mut self.is_first) {
            self.new_line()?;
        }
        self.text.write_char(bracket)
    }

    fn plain(&mut self, key: &str, value: &dyn Display) -> Result {
        self.begin_item(Some(key))?;
        write!(self.text, "{value}")
    }

    /// For the library's own words, which need no escapes.
    fn text(&mut self, key: &str, value: &dyn Display) -> Result {
        self.plain(key, &format_args!("\"{value}\""))
    }

    /// Empty text is left out.
    fn users_text(&mut self, key: &str, value: &str) -> Result {
        if value.is_empty() { Ok(()) } else { self.text(key, &escape_str(value)) }
    }

    /// They are text, since many readers would round a number of 64 bits. 0 is left out.
    fn ids(&mut self, ids: &[(&str, u64)]) -> Result {
        ids.iter().filter(|(_, id)| *id != 0).try_for_each(|(key, id)| self.text(key, &format_args!("{id:#x}")))
    }

    fn numbers(&mut self, numbers: &[(&str, f64)]) -> Result {
        numbers.iter().try_for_each(|&(key, value)| self.plain(key, &number(value, false)))
    }

    fn value(&mut self, key: &str, format: Format, value: &Value) -> Result {
        let is_single = !format.kind().needs_double_precision();
        self.begin_item(Some(key))?;
        for (nth, &part) in value.numbers(format).as_flattened()[..format.count()].iter().enumerate() {
            write!(self.text, "{}{}", if nth == 0 { "[" } else { ", " }, number(part, is_single))?;
        }
        self.text.write_char(']')
    }
}

/// JSON has no number that is not finite.
fn number(value: f64, is_single: bool) -> impl Display {
    std::fmt::from_fn(move |text| match is_single {
        _ if !value.is_finite() => text.write_str("null"),
        true => (value as f32).fmt(text),
        false => value.fmt(text),
    })
}
