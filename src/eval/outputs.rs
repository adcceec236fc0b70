//! Where values go.

use super::Layers;
use crate::abi::TWEEN_MAX_TIME;
use crate::host::{Batch, Pair, SetterValues};
use crate::math::value::{Format, Packed, Raw, Type, Value};
use crate::motion::{Courses, Tracks};
use crate::schedule::Clocks;
use crate::target::{Bindings, Sink, Target};
use crate::tree::Tree;

/// What a target holds, unless it takes a getter to tell.
#[inline(never)]
pub fn read_directly(target: Target, clocks: &Clocks) -> Option<Value> {
    match target.sink() {
        Sink::Value => Some(Value::zero(target.format())),
        Sink::Memory(pointer) => Some(pointer.read(target.format())),
        Sink::ClockScale(clock) => Some(Value::from_blocks([Type::F64.encode([clocks[clock].scale, 0.0, 0.0, 0.0])])),
        Sink::Setter(_) | Sink::BatchSetter(_) => None,
    }
}

/// For a target that takes no setter.
#[inline(never)]
pub fn write_directly(target: Target, value: &Value, clocks: &mut Clocks) {
    match target.sink() {
        Sink::Memory(pointer) => pointer.write(target.format(), &value.0),
        Sink::ClockScale(clock) => {
            let [scale, ..] = Type::F64.decode(value.0[0]);
            if !scale.is_nan() {
                clocks[clock].scale = scale.clamp(-TWEEN_MAX_TIME, TWEEN_MAX_TIME);
            }
        }
        Sink::Value | Sink::Setter(_) | Sink::BatchSetter(_) => {}
    }
}

/// What rows are written from and to. Room has been made for one value of each binding.
pub struct Outputs<'a> {
    pub tree: &'a Tree,
    pub tracks: &'a Tracks,
    pub courses: &'a Courses,
    pub bindings: &'a Bindings,
    pub clocks: &'a mut Clocks,
    pub layers: &'a mut Layers,
    pub setter_values: &'a mut SetterValues,
    pub batch: &'a mut Batch,
}

impl Outputs<'_> {
    /// For a value of one block, which these words hold.
    #[inline(always)]
    pub(super) fn send_words(&mut self, sink: Sink, words: Raw) {
        if !self.send_to_setter(sink, words.as_chunks().0) {
            // Only a clock's scale is left, which has one format.
            self.send(sink, Format::default(), &Value::from_blocks([[words[0], 0, 0, 0]]));
        }
    }

    /// It is not for a clock's scale.
    #[inline]
    pub(super) fn send_packed(&mut self, sink: Sink, format: Format, packed: &Packed) {
        match sink {
            Sink::Memory(pointer) => pointer.write_packed(format, packed),
            _ => _ = self.send_to_setter(sink, &packed.as_chunks().0[..format.bytes().div_ceil(size_of::<Pair>())]),
        }
    }

    /// Returns false if the sink has no setter.
    #[inline]
    fn send_to_setter(&mut self, sink: Sink, pairs: &[Pair]) -> bool {
        match sink {
            Sink::Setter(binding) => self.setter_values.push(binding, self.bindings.setter(binding), pairs),
            Sink::BatchSetter(binding) => self.batch.push_packed(binding, self.bindings.setter(binding), pairs),
            Sink::Value | Sink::Memory(_) | Sink::ClockScale(_) => return false,
        }
        true
    }

    #[inline(never)]
    pub(super) fn send(&mut self, sink: Sink, format: Format, value: &Value) {
        match sink {
            Sink::Setter(_) | Sink::BatchSetter(_) => self.send_packed(sink, format, &value.pack(format)),
            _ => write_directly(Target::new(sink, format), value, self.clocks),
        }
    }
}
