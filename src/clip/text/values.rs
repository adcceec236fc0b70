//! The values in a clip's text: numbers, colours, parameters and the keys of tracks.

use super::json::Json;
use crate::clip::template::{Key, Keys, Leg};
use crate::clip::{Named, Operand, Parameter};
use crate::error::{Result, length};
use crate::math::curve::{self, Curve, Ease, Segment};
use crate::math::track::{Mixing, family};
use crate::math::value::{Block, Format, Type, Value};

pub const KEY_KEYS: [&str; 5] = ["time", "value", "ease", "in_tangent", "out_tangent"];

/// A number, a list of up to four, or a colour in hexadecimal.
pub fn literal(json: Json) -> Result<Parameter> {
    const WANTED: &str = "a number, a list of up to 4 numbers, \"#rrggbb\" or \"#rrggbbaa\"";
    let mut parts = Vec::new();
    if let Some(digits) = json.as_text().and_then(|text| text.trim().strip_prefix('#')) {
        let is_colour = matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let byte =
            |nth: usize| u8::from_str_radix(&digits[2 * nth..][..2], 16).map_or(0.0, |byte| f64::from(byte) / 255.0);
        parts.extend((0..if is_colour { digits.len() / 2 } else { 0 }).map(byte));
    } else if let Some(list) = json.as_list() {
        if list.len() > 4 {
            return json.refuse(format_args!("it has {} components; a value has at most 4", list.len()));
        }
        parts = list.map(Json::number).collect::<Result<_>>()?;
    } else {
        parts.extend(json.as_number());
    }
    if parts.is_empty() {
        return json.mistyped(WANTED);
    }
    let default = std::array::from_fn(|part| parts.get(part).copied().unwrap_or(0.0));
    Ok(Parameter { default, count: parts.len(), is_colour: json.as_text().is_some() })
}

pub fn ease(json: Json) -> Result<Curve<Vec<Segment>>> {
    json.blame(curve::parse(json.text()?))
}

/// Reads the values for one slot.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub parameters: &'a Named<Parameter>,
    pub slot: &'a str,
    /// It is the slot's.
    pub format: Format,
    /// The values are offsets, so a colour may be negative, and one with no alpha leaves that alone.
    pub are_offsets: bool,
}

impl Reader<'_> {
    /// The type in which the values are kept. It loses nothing that a target of the slot could hold.
    pub fn kind(self) -> Type {
        family(self.format.kind())
    }

    fn ensure_count(self, json: Json, count: usize) -> Result {
        let (slot, wanted, is_colour) = (self.slot, self.format.count(), self.kind() == Type::Color);
        match count {
            3 if is_colour => Ok(()),
            _ if count == wanted => Ok(()),
            _ => json.refuse(format_args!(
                "it has {count} components, and the slot {slot:?} takes {}{wanted}",
                if is_colour { "3 or " } else { "" }
            )),
        }
    }

    pub fn operand(self, json: Json) -> Result<Operand> {
        let is_hexadecimal = json.as_text().is_some_and(|text| text.trim().starts_with('#'));
        let name = json.as_text().filter(|_| !is_hexadecimal);
        let number = name.map(|name| json.blame(self.parameters.require("parameter", name))).transpose()?;
        let Parameter { default: mut numbers, count, .. } =
            number.map_or_else(|| literal(json), |number| Ok(self.parameters[number]))?;
        let (is_colour, least) = (self.kind() == Type::Color, if self.are_offsets { -1.0 } else { 0.0 });
        if is_hexadecimal && !is_colour {
            return json.refuse(format_args!("it is a colour, and the slot {:?} is not", self.slot));
        }
        self.ensure_count(json, count)?;
        if is_colour && numbers.iter().any(|part| !(least..=1.0).contains(part)) {
            return json
                .refuse(format_args!("a colour's components must be from {least} to 1, or be written \"#rrggbb\""));
        }
        let alpha = f64::from(is_colour && !self.are_offsets);
        numbers[3] = if count == 3 { alpha } else { numbers[3] };
        let given = Operand::Given([self.kind().encode(numbers)].into());
        json.blame(self.value(&given))?;
        Ok(number.map_or(given, |number| Operand::Parameter { number, count, alpha }))
    }

    /// An operand in the slot's own format, with the parameters' defaults.
    pub fn value(self, operand: &Operand) -> Result<Value> {
        operand.value(self.kind(), self.format, &|number| self.parameters[number].default)
    }

    fn tangent(self, json: Option<Json>) -> Result<Block> {
        let Some(json) = json else { return Ok(Block::default()) };
        let Parameter { default, count, .. } = literal(json)?;
        self.ensure_count(json, count).map(|()| default)
    }

    /// `usual` is the ease of the legs that have none of their own.
    pub fn keys(self, list: Json, usual: Option<Json>, mixing: Mixing) -> Result<Keys> {
        let (format, linear) = (Format::new(self.kind(), self.format.count() as u32)?, Curve::ease(Ease::LINEAR, &[]));
        let mut track = Keys { format, mixing, curves: vec![usual.map_or(linear, ease)?], keys: Vec::new() };
        let mut leaving = None;
        for key in list.list("a list of keys")? {
            key.ensure_keys("a key", &[&KEY_KEYS])?;
            let (time, earliest) = (key.require("time")?, track.keys.last().map_or(0.0, |key| key.time));
            let leg = match (key.one_of(&["ease", "in_tangent"])?, leaving) {
                (Some(("ease", own)), None) => {
                    track.curves.push(ease(own)?);
                    Leg::Curve(track.curves.len() - 1)
                }
                (Some(("ease", own)), Some(_)) => {
                    return own
                        .refuse(format_args!("a leg has an ease or tangents, and the key before has \"out_tangent\""));
                }
                (None, None) => Leg::Curve(0),
                (arriving, _) => Leg::Tangents([self.tangent(leaving)?, self.tangent(arriving.map(|(_, json)| json))?]),
            };
            if time.checked(|time| length("the time", time))? < earliest {
                return time.refuse(format_args!("keys go in order of time, and the one before is at {earliest}"));
            }
            leaving = key.get("out_tangent");
            self.tangent(leaving)?;
            let leg = if track.keys.is_empty() { Leg::Curve(0) } else { leg };
            track.keys.push(Key { time: time.number()?, value: self.operand(key.require("value")?)?, leg });
        }
        Ok(track)
    }
}
