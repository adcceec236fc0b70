//! A clip's tweens, whose values are converted for each instance's targets.

use crate::error::{Result, ensure};
use crate::math::curve::{Curve, Ease, Segment};
use crate::math::track::{Mixing, SharedTrack, TrackBuilder, convert, scale_between};
use crate::math::value::{Block, Format, Numbers, Raw, Type, Value};
use crate::motion::Outline;
use crate::store::Heap;
use crate::tree::Kind;

#[derive(Clone)]
#[cfg_attr(not(feature = "clip-text"), expect(dead_code, reason = "only a file has parameters"))]
pub enum Operand {
    /// It has the blocks of a value.
    Given(Box<[Raw]>),
    /// It has the parameter's number. A colour that leaves out its alpha gets this one.
    Parameter { number: usize, count: usize, alpha: f64 },
}

/// Gives the value that an instance has for the parameter of a number.
pub type Arguments<'a> = &'a dyn Fn(usize) -> Block;

impl Operand {
    pub fn given(value: &Value, format: Format) -> Self {
        Self::Given(value.0[..format.width()].into())
    }

    fn parameter(&self) -> Option<usize> {
        if let Self::Parameter { number, .. } = *self { Some(number) } else { None }
    }

    /// Its value for a target, if it was given as the type `kind`.
    pub fn value(&self, kind: Type, target: Format, arguments: Arguments) -> Result<Value> {
        let parameter;
        let blocks = match *self {
            Self::Given(ref blocks) => blocks,
            Self::Parameter { number, count, alpha } => {
                let mut numbers = arguments(number);
                numbers[3] = if count == 3 { alpha } else { numbers[3] };
                parameter = [kind.encode(numbers)];
                &parameter[..]
            }
        };
        let is_negative = || kind.decode(blocks[0]).iter().any(|&part| part * scale_between(kind, Type::Color8) < -0.5);
        ensure!(
            target.kind() != Type::Color8 || !is_negative(),
            TWEEN_ERROR_RANGE,
            "a value is negative, which TWEEN_TYPE_COLOR8 cannot hold"
        );
        let converted = Value::from_blocks(blocks.iter().map(|&raw| convert(raw, kind, target.kind())));
        // Packing drops an alpha that the target lacks.
        let value = Value::unpack(target, bytemuck::cast_slice(&converted.pack(target)));
        value.check("a value, in the target's type,", target).map(|()| value)
    }
}

/// How a key is reached.
#[cfg_attr(not(feature = "clip-text"), expect(dead_code, reason = "only a file describes legs"))]
pub enum Leg {
    /// It has the number of one of the track's curves.
    Curve(usize),
    /// It has the velocities with which the key before is left and this one is reached.
    Tangents([Block; 2]),
}

pub struct Key {
    pub time: f64,
    pub value: Operand,
    pub leg: Leg,
}

/// A track as it was written, from which one can be built for any values of its parameters.
pub struct Keys {
    pub format: Format,
    pub mixing: Mixing,
    pub curves: Vec<Curve<Vec<Segment>>>,
    pub keys: Vec<Key>,
}

impl Keys {
    pub fn parameters(&self) -> impl Iterator<Item = usize> {
        self.keys.iter().filter_map(|key| key.value.parameter())
    }

    pub fn build(&self, heap: Heap, arguments: Arguments) -> Result<SharedTrack> {
        let (mut builder, mut shapes) =
            (TrackBuilder::new(heap, self.format, self.keys.len())?, crate::store::List::new(heap));
        for curve in &self.curves {
            shapes.try_push(builder.curve(curve)?)?;
        }
        for (nth, Key { time, value, leg }) in self.keys.iter().enumerate() {
            let shape = match *leg {
                Leg::Curve(number) => shapes[number],
                Leg::Tangents(tangents) => {
                    let [leaving, arriving]: [Numbers; 2] = tangents.map(|tangent| [tangent; _]);
                    builder.tangents(&leaving, &arriving)?
                }
            };
            let added = value.value(self.format.kind(), self.format, arguments);
            added
                .and_then(|value| builder.key(*time, &value, shape))
                .map_err(|cause| cause.about(format_args!("key {nth}")))?;
        }
        builder.finish(self.mixing)
    }
}

pub enum Values {
    /// They are the given ends and the waypoints, in the order in which they are passed, and their type.
    Points(Box<[Operand]>, Type),
    /// The track has the parameters' defaults. It has its keys too if any of those is a parameter.
    Track(SharedTrack, Option<Box<Keys>>),
}

impl Values {
    /// The ends that a plain tween of this format would keep in its node, unless they take a parameter.
    pub(super) fn plain_ends(&self, kind: Kind, format: Format) -> Option<[[f32; 4]; 2]> {
        let Self::Points(points, given_as) = self else { return None };
        let floats = |point: &Operand| {
            let value = point.parameter().is_none().then(|| point.value(*given_as, format, &|_| Block::default()))?;
            value.ok().map(|value| value.floats())
        };
        let given = [floats(points.first()?)?, floats(points.last()?)?];
        format.is_plain().then(|| kind.ends(given, Value::zero(format).floats()))
    }
}

pub struct Template {
    pub slot: usize,
    pub kind: Kind,
    pub ease: Ease,
    /// If there are any, they are all that a tween needs whose target has just the slot's format.
    pub plain_ends: Option<[[f32; 4]; 2]>,
    pub values: Values,
    pub outline: Option<Box<Outline>>,
}
