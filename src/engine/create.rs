//! Constructors.

use super::Engine;
use crate::abi::*;
use crate::animation::{Animation, Body, Flags, Id, Motion, Tween, TweenFlags};
use crate::curve::Ease;
use crate::error::{Result, at_most, choice, ensure, error, length, mask, within};
use crate::host::{Functions, HostData};
use crate::store::push_thriftily;
use crate::target::{Place, Sink, Target};
use crate::value::{Format, Quad, Type, Value};
use crate::wobble::Wobble;

pub(super) fn sink(kind: u32) -> Result<Sink> {
    choice("TWEEN_TARGET_", kind, &[Sink::Value, Sink::Memory, Sink::Accessor, Sink::Functions, Sink::ClockScale])
}

impl Engine {
    /// A new root, whose flags the caller has checked.
    #[inline(always)]
    pub(super) fn create(&mut self, body: Body, duration: f64, given: u32) -> Result<Id> {
        let key = self.issue_key()?;
        let id = Id::at(key.index());
        let mut flags = Flags::empty();
        flags.set(Flags::PAUSED, given & TWEEN_FLAG_PAUSED != 0);
        flags.set(Flags::NEWCOMER, given & TWEEN_FLAG_PAUSED == 0);
        flags.set(Flags::KEEP, given & TWEEN_FLAG_KEEP != 0);
        flags.set(Flags::SKIPPABLE, given & TWEEN_FLAG_SKIPPABLE != 0);
        flags.set(Flags::BOTH_WAYS, given & TWEEN_FLAG_BOTH_WAYS != 0);
        let tally = &mut self.state.tally;
        tally.serial += 1;
        tally.animations += 1;
        tally.roots += 1;
        let (version, serial) = (key.version(), tally.serial);
        self.state.animations.cover(id.index());
        self[id] = Animation { version, flags, duration, speed: 1.0, serial, body, ..Animation::default() };
        if flags.contains(Flags::NEWCOMER) {
            self.push_newcomer(id);
        }
        Ok(id)
    }

    /// Lists a root for the next update to seal.
    pub(super) fn enlist(&mut self, id: Id) {
        self[id].flags |= Flags::NEWCOMER;
        self.state.tally.untidy_newcomers |= self[id].serial != self.state.tally.serial;
        self.push_newcomer(id);
    }

    #[inline(always)]
    fn push_newcomer(&mut self, id: Id) {
        push_thriftily(&mut self.state.newcomers, id);
        let tally = &self.state.tally;
        if tally.untidy_newcomers && self.state.newcomers.len() > 2 * tally.roots as usize + 64 {
            self.tidy_newcomers();
        }
    }

    #[inline]
    pub(super) fn delist(&mut self, id: Id) {
        if self[id].is(Flags::NEWCOMER) {
            self[id].flags -= Flags::NEWCOMER;
            self.state.tally.untidy_newcomers |= self.state.newcomers.pop_if(|last| *last == id).is_none();
        }
    }

    #[cold]
    pub(super) fn tidy_newcomers(&mut self) {
        let mut newcomers = std::mem::take(&mut self.state.newcomers);
        newcomers.retain(|&id| self[id].is(Flags::NEWCOMER));
        self.sort_by_age(&mut newcomers);
        newcomers.dedup();
        self.state.newcomers = newcomers;
        self.state.tally.untidy_newcomers = false;
    }

    pub fn add_accessor(&mut self, functions: HostData) -> Result<u32> {
        at_most!(TWEEN_MAX_ACCESSORS, self.accessors.len() + 1, "accessors");
        self.accessors.push(functions);
        Ok(self.accessors.len() as u32)
    }

    pub(super) fn accessor_number(&self, number: u32) -> Result<u16> {
        let known = (1..=self.accessors.len()).contains(&(number as usize));
        ensure!(known, TWEEN_ERROR_NO_ACCESSOR, "accessor {number} is not registered with this manager");
        Ok(number as u16)
    }

    #[inline]
    pub fn accessor(&self, number: u16) -> HostData {
        self.accessors[usize::from(number) - 1]
    }

    /// Checks a target's description. `functions` are its own.
    pub fn target<'a>(&self, described: &TweenTarget, functions: &'a HostData) -> Result<Target<'a>> {
        let &TweenTarget { object, property, .. } = described;
        let (sink, format) = (sink(described.kind)?, Format::new(Type::new(described.value_type)?, described.count)?);
        let keyed = Target { sink, format, address: object, property, readable: true, ..Target::default() };
        let specific = property != TWEEN_ANY_PROPERTY || !matches!(sink, Sink::Accessor | Sink::Functions);
        ensure!(
            specific,
            TWEEN_ERROR_RANGE,
            "TWEEN_ANY_PROPERTY is for killing and asking; a tween needs one property"
        );
        match sink {
            Sink::Value => {
                let is_bare = described.memory.is_null() && described.accessor == 0 && described.set.is_none();
                ensure!(
                    is_bare,
                    TWEEN_ERROR_UNSUPPORTED,
                    "the target has memory, an accessor or a setter, but its kind is TWEEN_TARGET_VALUE"
                );
                Ok(Target { address: 0, property: 0, ..keyed })
            }
            Sink::Memory => Target::memory(described.memory, format),
            Sink::Accessor => {
                let accessor = self.accessor_number(described.accessor)?;
                Ok(Target { accessor, readable: self.accessor(accessor).can_get(), ..keyed })
            }
            Sink::Functions => {
                ensure!(described.set.is_some(), TWEEN_ERROR_NO_ACCESSOR, "the target has no setter");
                Ok(Target { functions: Some(functions), readable: functions.can_get(), ..keyed })
            }
            Sink::ClockScale => {
                let one_double = format == Format::new(Type::F64, 1)?;
                ensure!(one_double, TWEEN_ERROR_RANGE, "a clock's scale is one component of TWEEN_TYPE_F64");
                Ok(Target { address: self.scalable_clock(object)?.into(), property: 0, ..keyed })
            }
        }
    }

    pub fn create_tween(
        &mut self,
        target: &Target,
        motion: Motion,
        given: &[Value],
        duration: f64,
        flags: u32,
        wobble: Option<Wobble>,
    ) -> Result<TweenId> {
        let duration = length("the duration", duration)?;
        mask("TWEEN_FLAG_", flags, Body::COMMON_FLAGS | Body::TWEEN_FLAGS)?;
        let &Target { sink, format, readable, .. } = target;
        if !readable && (motion != Motion::FromTo || flags & TWEEN_FLAG_ADDITIVE != 0) {
            return Err(error!(TWEEN_ERROR_NO_ACCESSOR, "the target has no getter; only tween_from_to() needs none"));
        }
        if let Some(wobble) = wobble {
            within("the frequency", wobble.frequency, 0.0, TWEEN_MAX_TIME)?;
        }
        let id = self.new_tween(target, motion, given[0].0[0], duration, flags)?;
        if motion != Motion::To || format.quads() > 1 {
            self.pool_values(id, given);
        }
        if matches!(sink, Sink::Accessor | Sink::Functions) {
            self.bind(id, *target);
        }
        if wobble.is_some() {
            (self.shape_mut(id).wobble, self.tween_mut(id).ease) = (wobble, Ease::LINEAR);
        }
        self.index_target(id);
        Ok(self.handle(id))
    }

    /// The commonest case of [`Engine::create_tween`]: a `to` in memory, of a value that fits one quad.
    #[inline(always)]
    pub fn create_short_to(&mut self, target: &Target, end: Quad, duration: f64) -> Result<TweenId> {
        let id = self.new_tween(target, Motion::To, end, length("the duration", duration)?, 0)?;
        let handle = self.handle(id);
        self.index_target(id);
        Ok(handle)
    }

    #[inline(always)]
    fn new_tween(&mut self, target: &Target, motion: Motion, given: Quad, duration: f64, flags: u32) -> Result<Id> {
        let (&Target { sink, format, address, readable, .. }, ease) = (target, self.state.tally.default_ease);
        let mut tween = Tween { address, format, ease, sink, motion, inline: [[0; 2], given], ..Tween::default() };
        tween.flags = TweenFlags::given(flags | self.default_flags);
        tween.flags.set(TweenFlags::READABLE, readable);
        let id = self.create(Body::Tween(tween), duration, flags)?;
        self.state.tally.tweens += 1;
        Ok(id)
    }

    /// Gives a tween room in the pool for its reading, followed by the given values.
    pub(super) fn pool_values(&mut self, id: Id, given: &[Value]) {
        let Tween { format, inline, .. } = *self.tween(id);
        let values = self.state.quads.allocate((1 + given.len()) * format.quads());
        let slots = &mut self.state.quads[values];
        slots[0] = inline[0];
        for (slot, value) in slots.chunks_mut(format.quads()).skip(1).zip(given) {
            slot.copy_from_slice(value.quads(format));
        }
        self.extra_mut(id).values = values;
        self.tween_mut(id).flags |= TweenFlags::POOLED;
    }

    fn bind(&mut self, id: Id, target: Target) {
        let functions = target.functions.map(|&functions| self.host.insert(functions));
        let place = match target.functions {
            Some(&HostData { functions: Functions::Access { set, .. }, user, .. }) => {
                Place::of_functions(set, user, target.address, target.property)
            }
            _ => Place::keyed(target.accessor.into(), target.address, target.property),
        };
        let extra = self.extra_mut(id);
        (extra.property, extra.accessor, extra.functions) = (target.property, target.accessor, functions);
        extra.identity = [place.space, place.first];
    }

    /// A mark or a hold.
    pub fn create_point(&mut self, body: Body, flags: u32) -> Result<TweenId> {
        let id = self.create(body, 0.0, mask("TWEEN_FLAG_", flags, Body::COMMON_FLAGS)?)?;
        Ok(self.handle(id))
    }

    pub fn create_call(&mut self, callback: HostData, flags: u32) -> Result<TweenId> {
        let id = self.create(Body::Call, 0.0, flags)?;
        let backward = if flags & TWEEN_FLAG_BOTH_WAYS == 0 { 0 } else { TWEEN_EVENT_BACK_START };
        self.add_listener(id, TWEEN_EVENT_START | backward, Some(callback))?;
        Ok(self.handle(id))
    }

    pub fn create_timeline(&mut self, flags: u32) -> Result<TweenId> {
        self.new_timeline(flags).map(|id| self.handle(id))
    }

    pub(super) fn new_timeline(&mut self, flags: u32) -> Result<Id> {
        let id = self.create(Body::Mark, 0.0, mask("TWEEN_FLAG_", flags, Body::COMMON_FLAGS | TWEEN_FLAG_PARALLEL)?)?;
        self[id].body = Body::Timeline(self.state.timelines.allocate());
        let timeline = self.timeline_mut(id);
        (timeline.parallel, timeline.height, timeline.measured) = (flags & TWEEN_FLAG_PARALLEL != 0, 1, true);
        Ok(id)
    }
}
