//! Listeners, and the events that wait for them.

use super::{Call, Engine, Job};
use crate::abi::*;
use crate::animation::{Flags, Id, Listener};
use crate::error::{Error, Result, error, mask};
use crate::host::HostData;

const UPDATE: u16 = TWEEN_EVENT_UPDATE as u16;

impl Engine {
    /// Without a callback the events are polled.
    #[inline(always)]
    pub fn add_listener(&mut self, id: Id, events: u32, callback: Option<HostData>) -> Result {
        let events = mask("TWEEN_EVENT_", events, TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_UPDATE)?;
        let events = if events == 0 { TWEEN_EVENT_COMPLETE } else { events } as u16;
        if callback.is_some() || !self.poll_as_well(id, events) {
            let callback = callback.map(|callback| self.host.insert(callback));
            let (last, listeners) = (self[id].listeners, &mut self.state.listeners);
            let slot = listeners.allocate();
            let first = if last == 0 { slot } else { std::mem::replace(&mut listeners[last].next, slot) };
            listeners[slot] = Listener { events, next: first, callback };
            self[id].listeners = slot;
        }
        let animation = &mut self[id];
        animation.listened |= events;
        if animation.is(Flags::SEALED) {
            self.listen_late(id);
        }
        Ok(())
    }

    /// Adds to the events that are polled, if some are already.
    #[inline(never)]
    fn poll_as_well(&mut self, id: Id, events: u16) -> bool {
        let mut polled = false;
        self.for_listeners(id, |engine, slot, listener| {
            if listener.callback.is_none() {
                engine.state.listeners[slot].events |= events;
                polled = true;
            }
        });
        polled
    }

    /// Catches up on what sealing and beginning do for an animation that has listeners.
    #[inline(never)]
    fn listen_late(&mut self, id: Id) {
        let mut next = self[id].parent().filter(|_| self.is_audible(id));
        while let Some(parent) = next {
            let timeline = self.timeline_mut(parent);
            (timeline.audible, timeline.horizon) = (true, f64::NEG_INFINITY);
            next = self[parent].parent();
        }
        if self[id].phase.is_active() {
            self.watch(id);
        }
    }

    #[inline(always)]
    fn for_listeners(&mut self, id: Id, mut action: impl FnMut(&mut Self, u32, Listener)) {
        let last = self[id].listeners;
        let mut next = (last != 0).then(|| self.state.listeners[last].next);
        while let Some(slot) = next {
            let listener = self.state.listeners[slot];
            action(self, slot, listener);
            next = (slot != last).then_some(listener.next);
        }
    }

    #[inline(always)]
    pub(super) fn free_listeners(&mut self, id: Id) {
        self.for_listeners(id, |engine, slot, listener| {
            engine.state.listeners.free(slot);
            if let Some(callback) = listener.callback {
                engine.retire_host(callback);
            }
        });
    }

    pub(super) fn fire(&mut self, id: Id, kind: u16, iteration: u64, reason: u32) {
        let animation = self.key(id);
        let event = TweenEvent {
            size: size_of::<TweenEvent>() as u32,
            kind: kind.into(),
            id: self.handles.handle(animation),
            tag: self.extra(id).tag,
            reason,
            iteration: iteration.try_into().unwrap_or(u32::MAX),
        };
        self.for_listeners(id, |engine, _, listener| match listener.callback {
            _ if listener.events & kind == 0 => {}
            Some(callback) => {
                engine.host.pin(callback);
                engine.desk.calls.push_back(Call { animation, callback, event });
            }
            None => engine.record(event),
        });
    }

    #[inline(never)]
    fn record(&mut self, event: TweenEvent) {
        let most = TWEEN_MAX_POLLED_EVENTS as usize;
        if self.polled.len() < most {
            self.polled.push_back(event);
            if self.polled.len() == most {
                let warning =
                    error!(TWEEN_WARNING_SKIPPED, "{most} events wait to be polled; further ones are dropped");
                self.desk.jobs.push_back(Job::Log(warning));
            }
        }
    }

    pub fn take_polled(&mut self, most: usize) -> impl Iterator<Item = TweenEvent> {
        self.polled.drain(..most.min(self.polled.len()))
    }

    /// Has updates fire UPDATE for an active animation that wants it.
    #[inline(always)]
    pub(super) fn watch(&mut self, id: Id) {
        if self[id].listened & UPDATE != 0 && !self[id].is(Flags::WATCHED) && self[self.root_of(id)].is(Flags::MOVING) {
            if self.state.watchers.len() > 2 * self.state.tally.animations as usize {
                self.prune_watchers();
            }
            self[id].flags |= Flags::WATCHED;
            self.state.watchers.push(self.key(id));
        }
    }

    #[inline]
    pub(super) fn prune_watchers(&mut self) {
        if self.state.watchers.is_empty() {
            return;
        }
        let mut watchers = std::mem::take(&mut self.state.watchers);
        watchers.retain(|&key| {
            self.find_sounding(key).is_some_and(|id| {
                let plays = self[id].phase.is_active() && self[self.root_of(id)].is(Flags::MOVING);
                self[id].flags.set(Flags::WATCHED, plays);
                plays
            })
        });
        self.state.watchers = watchers;
    }

    pub fn fire_updates(&mut self) {
        for index in 0..self.state.watchers.len() {
            if let Some(id) = self.find(self.state.watchers[index]).filter(|&id| self.is_ticking(id)) {
                self.fire_update(id);
            }
        }
    }

    pub(super) fn fire_update(&mut self, id: Id) {
        let animation = &self[id];
        let plays = animation.phase.is_active() && !animation.is(Flags::SILENT | Flags::FINISHED);
        if plays && animation.listened & UPDATE != 0 {
            self.fire(id, UPDATE, self.repeat(id).iteration, TWEEN_REASON_NONE);
        }
    }

    /// Puts an animation's name, if it has one, at the head of a message about it.
    #[cold]
    pub fn about(&self, id: Id, error: Error) -> Error {
        match (&error.message, self.name(id)) {
            (Some(message), Some(name)) => Error::new(error.status, format_args!("{name:?}: {message}")),
            _ => error,
        }
    }
}
