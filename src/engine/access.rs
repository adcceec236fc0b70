//! Reading and writing targets, as far as that can be done without the host.

use bytemuck::cast_slice;

use super::{Engine, Job};
use crate::abi::TWEEN_MAX_TIME;
use crate::animation::{Flags, Id, Tween, TweenFlags};
use crate::handle::Key;
use crate::host::{HostData, HostKey};
use crate::memory;
use crate::target::{Place, Sink};
use crate::timing::Moment;
use crate::value::{Format, Quad, Value};

/// The way to a target that only the host can reach.
#[derive(Clone, Copy)]
pub struct Route {
    pub functions: HostData,
    /// To be unpinned after the call.
    pub pinned: Option<HostKey>,
    pub object: u64,
    pub property: u32,
    pub format: Format,
    pub place: Place,
}

impl Engine {
    /// The animation with this key, unless it has died or gone silent.
    #[inline]
    pub fn find_sounding(&self, key: Key) -> Option<Id> {
        self.find(key).filter(|&id| !self[id].is(Flags::SILENT))
    }

    pub fn needs_setter_call(&self, id: Id) -> bool {
        match self.tween(id).sink {
            Sink::Accessor => !self.accessor(self.extra(id).accessor).takes_batches(),
            sink => sink == Sink::Functions,
        }
    }

    pub fn route(&mut self, id: Id) -> Route {
        let (tween, extra) = (self.tween(id), self.extra(id));
        let (object, format, property, accessor, pinned) =
            (tween.address, tween.format, extra.property, extra.accessor, extra.functions);
        let functions = if let Some(key) = pinned { self.pin_host(key) } else { self.accessor(accessor) };
        Route { functions, pinned, object, property, format, place: self.place_of(id).expect("it has a target") }
    }

    /// Its ease function, unless a spring takes the place of that, and its path function.
    pub fn host_functions(&self, id: Id) -> [Option<HostKey>; 2] {
        let shape = self.shape(id);
        [shape.ease_function.filter(|_| shape.spring.is_none()), shape.path_function]
    }

    /// Stores the target's value in `value`, which is zeroed, or returns false if that takes a getter.
    #[inline(always)]
    pub fn read_now(&self, id: Id, value: &mut [Quad]) -> bool {
        let tween = self.tween(id);
        match tween.sink {
            Sink::Memory => memory::read(tween.address, tween.format.bytes(), value),
            Sink::Value => value.copy_from_slice(Value::zero(tween.format).quads(tween.format)),
            Sink::ClockScale => value[0][0] = self.state.clocks[tween.address as u16].dial.scale.to_bits(),
            Sink::Accessor | Sink::Functions => return false,
        }
        true
    }

    /// Writes after the jobs that are waiting, so that writes keep their order.
    pub fn write(&mut self, id: Id, value: &[Quad]) {
        if self.desk.jobs.is_empty() { self.write_now(id, value) } else { self.desk.push_write(self.key(id), value) }
    }

    #[inline]
    pub fn write_now(&mut self, id: Id, value: &[Quad]) {
        let tween = self.tween(id);
        if tween.sink == Sink::Memory {
            memory::write(tween.address, &cast_slice(value)[..tween.format.bytes()]);
        } else {
            self.send(id, value);
        }
    }

    fn send(&mut self, id: Id, value: &[Quad]) {
        let (&Tween { sink, address, format, .. }, extra) = (self.tween(id), self.extra(id));
        let (accessor, property) = (extra.accessor, extra.property);
        match sink {
            Sink::Value | Sink::Memory => {}
            Sink::ClockScale => {
                let scale = f64::from_bits(value[0][0]);
                if !scale.is_nan() {
                    self.state.clocks[address as u16].dial.scale = scale.clamp(-TWEEN_MAX_TIME, TWEEN_MAX_TIME);
                }
            }
            _ if self.needs_setter_call(id) => self.desk.push_write(self.key(id), value),
            _ => self.desk.batches.outgoing(accessor).push(address, property, format.kind, format.count() as u8, value),
        }
    }

    /// Writes a tween's value at some moment. An additive tween's is left to its layer.
    #[inline(never)]
    pub fn write_at(&mut self, id: Id, moment: Moment) {
        let tween = self.tween(id);
        if self[id].is(Flags::SILENT)
            || !tween.is(TweenFlags::READY)
            || tween.is(TweenFlags::ADDITIVE)
            || tween.sink == Sink::Value
        {
            return;
        }
        if tween.is(TweenFlags::HOSTED) {
            self.desk.jobs.push_back(Job::WriteHosted(self.key(id), moment));
        } else {
            self.write(id, self.value_at(id, moment).quads(tween.format));
        }
    }
}
