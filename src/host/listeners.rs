//! Who wants each animation's events, and the events that wait to be polled.

use super::{Callback, UserData};
use crate::abi::*;
use crate::math::hash::Digest;
use crate::store::{Archive, Fifo, Fit, Grown, Heap, Id, Record, Slab};

/// An animation's listeners form a ring, which is named by its last, so that adding to it takes one step.
pub type ListenerId = Id<Listener>;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Listener {
    pub events: u32,
    next: ListenerId,
    /// Without one, the events are polled.
    pub callback: Option<Callback>,
}

impl Listener {
    /// The most of its events that can wait at once: one for a boundary, an UPDATE and a FINISHED.
    pub fn most_waiting(events: u32) -> usize {
        usize::from(events & TWEEN_EVENT_ANY != 0) + (events & !TWEEN_EVENT_ANY).count_ones() as usize
    }
}

impl Record for Listener {
    fn digest(&self, digest: &mut Digest) {
        let Self { events, callback, next: _ } = *self;
        digest.words([u64::from(events) << 1 | u64::from(callback.is_some())]);
    }
}

/// What the listeners may ask of the lists that hold waiting events.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
struct Totals {
    calls: usize,
    polled: usize,
}

impl Totals {
    fn of(listener: &Listener) -> Self {
        match listener.callback {
            Some(_) => Self { calls: Listener::most_waiting(listener.events), polled: 0 },
            None => Self { calls: 0, polled: listener.events.count_ones() as usize },
        }
    }

    fn add(&mut self, listener: &Listener) {
        *self = Self { calls: self.calls + Self::of(listener).calls, polled: self.polled + Self::of(listener).polled };
    }

    fn subtract(&mut self, listener: &Listener) {
        *self = Self { calls: self.calls - Self::of(listener).calls, polled: self.polled - Self::of(listener).polled };
    }
}

pub struct Listeners {
    listeners: Slab<Listener, 32>,
    totals: Totals,
    polled: Fifo<TweenEvent>,
}

impl Listeners {
    pub fn new(heap: Heap) -> Self {
        Self { listeners: Slab::new(heap), totals: Totals::default(), polled: Fifo::new(heap) }
    }

    pub fn len(&self) -> usize {
        self.listeners.len()
    }

    pub fn calls_for(events: u32) -> usize {
        Listener::most_waiting(events)
    }

    /// The most calls that can wait at once.
    pub fn most_calls(&self) -> usize {
        self.totals.calls
    }

    /// The events that wait to be polled, and one more of each kind that is asked for.
    pub fn most_polled(&self) -> usize {
        self.totals.polled + self.polled.len()
    }

    pub fn fit(&mut self, listeners: usize, polled: usize, fit: Fit) -> Grown {
        self.listeners.fit(listeners, fit)?;
        self.polled.fit(polled, fit)
    }

    /// Adds to a ring, and returns its new name. Polled events join those that are polled already.
    #[inline]
    pub fn add(&mut self, ring: Option<ListenerId>, events: u32, callback: Option<Callback>) -> ListenerId {
        let polled =
            if callback.is_none() { self.ids(ring).find(|&id| self.listeners[id].callback.is_none()) } else { None };
        if let Some((last, id)) = ring.zip(polled) {
            self.totals.subtract(&self.listeners[id]);
            self.listeners[id].events |= events;
            self.totals.add(&self.listeners[id]);
            return last;
        }
        let id = self.listeners.claim();
        let next = ring.map_or(id, |last| std::mem::replace(&mut self.listeners[last].next, id));
        let listener = Listener { events, next, callback };
        self.totals.add(&listener);
        self.listeners[id] = listener;
        id
    }

    #[inline]
    fn ids(&self, ring: Option<ListenerId>) -> impl Iterator<Item = ListenerId> + use<'_> {
        let mut cursor = RingCursor::new(ring);
        std::iter::from_fn(move || cursor.next(self))
    }

    /// Goes through a ring in the order added.
    #[inline]
    pub fn ring(&self, ring: Option<ListenerId>) -> impl Iterator<Item = &Listener> {
        self.ids(ring).map(|id| &self.listeners[id])
    }

    /// Hands each callback that wants an event to `call`, and records the event if it is polled.
    /// Returns false if no more events can be recorded.
    #[inline]
    pub fn fire(&mut self, ring: Option<ListenerId>, event: &TweenEvent, mut call: impl FnMut(Callback)) -> bool {
        let (mut cursor, mut has_room) = (RingCursor::new(ring), true);
        while let Some(id) = cursor.next(self) {
            match self.listeners[id] {
                Listener { events, .. } if events & event.kind == 0 => {}
                Listener { callback: Some(callback), .. } => call(callback),
                Listener { callback: None, .. } => has_room = self.record(event),
            }
        }
        has_room
    }

    /// The limit is reported once, as it is reached.
    #[inline(never)]
    fn record(&mut self, event: &TweenEvent) -> bool {
        let most = TWEEN_MAX_POLLED_EVENTS as usize;
        self.polled.len() == most || (self.polled.try_push(*event).is_ok() && self.polled.len() < most)
    }

    pub fn polled_count(&self) -> usize {
        self.polled.len()
    }

    pub fn take_polled(&mut self) -> Option<TweenEvent> {
        self.polled.pop()
    }

    #[inline]
    pub fn remove(&mut self, ring: Option<ListenerId>, mut retire: impl FnMut(UserData)) {
        let mut cursor = RingCursor::new(ring);
        while let Some(id) = cursor.next(self) {
            let listener = &self.listeners[id];
            self.totals.subtract(listener);
            listener.callback.into_iter().for_each(|callback| retire(callback.user));
            self.listeners.remove(id);
        }
    }

    pub fn prefetch(&self, ring: ListenerId) {
        crate::target::prefetch_item(&self.listeners[ring]);
    }

    pub fn clear(&mut self) {
        self.listeners.clear();
        self.polled.clear();
        self.totals = Totals::default();
    }

    pub fn persist(&mut self, last: ListenerId, archive: &mut Archive) {
        let mut id = last;
        loop {
            archive.record(&mut self.listeners, id);
            if archive.is_loading() {
                self.totals.add(&self.listeners[id]);
            }
            id = self.listeners[id].next;
            if id == last {
                return;
            }
        }
    }

    /// `rings` are those of all animations.
    pub fn validate(&self, rings: impl Iterator<Item = Option<ListenerId>>) {
        self.listeners.validate();
        let mut totals = Totals::default();
        let count = rings.flat_map(|ring| self.ring(ring)).inspect(|listener| totals.add(listener)).count();
        assert_eq!((count, totals), (self.len(), self.totals));
    }
}

/// Steps through a ring without borrowing it.
struct RingCursor {
    last: ListenerId,
    before: Option<ListenerId>,
}

impl RingCursor {
    fn new(ring: Option<ListenerId>) -> Self {
        Self { last: ring.unwrap_or_default(), before: ring }
    }

    #[inline]
    fn next(&mut self, listeners: &Listeners) -> Option<ListenerId> {
        let id = listeners.listeners[self.before?].next;
        self.before = (id != self.last).then_some(id);
        Some(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    extern "C" fn ignore(_: *const TweenEvent, _: *mut std::ffi::c_void) {}

    #[test]
    fn callbacks_keep_their_order_and_a_polled_event_is_recorded_once() {
        let (mut listeners, mut ring) = (Listeners::new(Heap::with_budget(0)), None);
        listeners.fit(4, 0, Fit::AtLeast).unwrap();
        for (number, events) in [(1, TWEEN_EVENT_END), (2, TWEEN_EVENT_START), (3, TWEEN_EVENT_ANY)] {
            let user = UserData { pointer: std::ptr::without_provenance_mut(number), resource: None };
            ring = Some(listeners.add(ring, events, Some(Callback { function: ignore, user })));
            ring = Some(listeners.add(ring, events, None));
        }
        let (event, mut called) = (TweenEvent { kind: TWEEN_EVENT_END, ..TweenEvent::default() }, Vec::new());
        assert!(listeners.fire(ring, &event, |callback| called.push(callback.user.pointer.addr())));
        assert_eq!((called, listeners.polled_count()), (vec![1, 3], 1));
        listeners.validate([ring].into_iter());
        listeners.remove(ring, drop);
        listeners.validate(std::iter::empty());
    }
}
