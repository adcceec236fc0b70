//! What tweens write to: host memory, objects behind functions, clocks' scales and roots' playheads.

mod binding;
mod index;
pub mod lookup;
mod memory;
mod place;

pub use binding::{Accessor, Binding, BindingId, Bindings, Setter};
pub use index::PlaceIndex;
pub use memory::{CACHE_LINE, HostPointer, Sinks, prefetch, prefetch_item};
pub use place::Place;

use crate::math::value::Format;
use crate::schedule::ClockId;

/// Where a tween's values go.
#[derive(Clone, Copy, Default)]
pub enum Sink {
    /// They go nowhere, and are read with `tween_get_value()`.
    #[default]
    Value,
    Memory(HostPointer),
    Setter(BindingId),
    BatchSetter(BindingId),
    ClockScale(ClockId),
}

impl Sink {
    /// It tells apart the kinds of sink that behave differently.
    pub fn code(self) -> u8 {
        match self {
            Self::Value => 0,
            Self::Memory(_) => 1,
            Self::Setter(_) | Self::BatchSetter(_) => 2,
            Self::ClockScale(_) => 3,
        }
    }

    pub fn binding(self) -> Option<BindingId> {
        if let Self::Setter(binding) | Self::BatchSetter(binding) = self { Some(binding) } else { None }
    }
}

/// Lets a [`Target`] do without padding, which would be a twelfth of an animation's record.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<T: Copy>(T);

#[derive(Clone, Copy, Default)]
enum PackedSink {
    #[default]
    Value,
    Memory(Unaligned<HostPointer>),
    Setter(Unaligned<BindingId>),
    BatchSetter(Unaligned<BindingId>),
    ClockScale(Unaligned<ClockId>),
}

#[derive(Clone, Copy, Default)]
pub struct Target {
    sink: PackedSink,
    format: Format,
}

impl Target {
    pub fn new(sink: Sink, format: Format) -> Self {
        let sink = match sink {
            Sink::Value => PackedSink::Value,
            Sink::Memory(pointer) => PackedSink::Memory(Unaligned(pointer)),
            Sink::Setter(binding) => PackedSink::Setter(Unaligned(binding)),
            Sink::BatchSetter(binding) => PackedSink::BatchSetter(Unaligned(binding)),
            Sink::ClockScale(clock) => PackedSink::ClockScale(Unaligned(clock)),
        };
        Self { sink, format }
    }

    #[inline]
    pub fn sink(&self) -> Sink {
        match self.sink {
            PackedSink::Value => Sink::Value,
            PackedSink::Memory(pointer) => Sink::Memory(pointer.0),
            PackedSink::Setter(binding) => Sink::Setter(binding.0),
            PackedSink::BatchSetter(binding) => Sink::BatchSetter(binding.0),
            PackedSink::ClockScale(clock) => Sink::ClockScale(clock.0),
        }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn place(&self, bindings: &Bindings) -> Option<Place> {
        match self.sink() {
            Sink::Value => None,
            Sink::Memory(pointer) => Some(Place::memory(pointer.address() as u64, self.format.bytes() as u64)),
            Sink::Setter(binding) | Sink::BatchSetter(binding) => Some(bindings[binding].place()),
            Sink::ClockScale(clock) => Some(Place::of_clock(clock)),
        }
    }

    /// For a tween that is out of reach of its clock's destruction, after which another clock may have that id.
    pub fn forget_clock(&mut self) {
        if let PackedSink::ClockScale(clock) = &mut self.sink {
            *clock = Unaligned(ClockId::NONE);
        }
    }

    pub fn is_playhead(&self, bindings: &Bindings) -> bool {
        self.sink().binding().is_some_and(|binding| bindings[binding].is_playhead())
    }

    /// Whether it has a getter, or needs none.
    pub fn is_readable(&self, bindings: &Bindings) -> bool {
        self.sink().binding().is_none_or(|binding| bindings[binding].get.is_some())
    }
}
