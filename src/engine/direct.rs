//! Short cuts through the commonest boundaries: those of a plain tween of floats in memory, going forward.
//! Each leaves exactly the state that `pass` would, or declines and changes nothing.

use bytemuck::{cast, cast_slice};

use super::Engine;
use super::Reason;
use super::clock::NO_CLOCK;
use super::cues::Stop;
use super::pass::Sweep;
use crate::abi::*;
use crate::animation::{Animation, Body, Flags, Id, Seat, Tween, TweenFlags};
use crate::batch::{Form, Mix, Row};
use crate::memory;
use crate::target::Sink;
use crate::timing::{Direction, Frame, Phase, Style};
use crate::value::{Quad, Type, mixes_plainly};

const OPENING_EVENTS: u16 = (TWEEN_EVENT_BEGIN | TWEEN_EVENT_START | TWEEN_EVENT_UPDATE) as u16;
const EVENTS_BEFORE_COMPLETE: u16 = (TWEEN_EVENT_END | TWEEN_EVENT_UPDATE) as u16;

pub const PREPARED: TweenFlags = TweenFlags::READY.union(TweenFlags::PLAIN);
const INVOLVED: TweenFlags = TweenFlags::ADDITIVE.union(TweenFlags::STALE).union(TweenFlags::SHARES);

impl Tween {
    #[inline(always)]
    pub(super) fn write_end(&self, end: usize) {
        memory::write(self.address, &cast_slice(&self.inline[end])[..self.format.count() * size_of::<f32>()]);
    }

    /// What the target holds, if this is a `to` that has never begun and can go plainly from there.
    #[inline(always)]
    pub(super) fn first_reading(&self) -> Option<Quad> {
        let is_fresh = self.flags - TweenFlags::FOLLOWS == TweenFlags::READABLE;
        let reading = is_fresh.then(|| memory::read_floats(self.address, self.format.count()))?;
        mixes_plainly(Type::F32, &[reading, self.inline[1]]).then_some(reading)
    }

    #[inline(always)]
    pub(super) fn prepare_with(&mut self, reading: Quad) {
        (self.inline[0], self.flags) = (reading, self.flags | PREPARED | TweenFlags::READ);
    }
}

impl Animation {
    /// That of a simple tween that goes from `start`. `frame` leads from its own time to that of its root.
    #[inline(always)]
    pub(super) fn row(&self, id: Id, start: Quad, frame: Frame, root: &Self) -> Row {
        let &Tween { address, inline, ease, format, .. } = self.tween();
        let [first_parameter, second_parameter] = ease.default_parameters();
        let (begin, rate) = root.timing_of(frame, self.duration);
        let form = Form { mix: Mix::Lerp, count: format.count() as u8, sink: Form::MEMORY };
        let (ends, clock) = (cast([start, inline[1]]), root.clock());
        Row {
            begin,
            rate,
            address,
            ends,
            form,
            ease,
            clock,
            first_parameter,
            second_parameter,
            arc: 0.5,
            property: 0,
            id,
        }
    }
}

impl Engine {
    /// The tween, if it is a simple one and nobody listens for `events`.
    #[inline(always)]
    pub(super) fn simple<'a>(&self, animation: &'a Animation, events: u16) -> Option<&'a Tween> {
        let tween = animation.as_tween()?;
        let unshaped = || {
            let extra = &self.state.extras[animation.extra];
            extra.repeat.last == 0
                && extra.repeat.style == Style::Restart
                && extra.shape == 0
                && extra.parameters.is_none()
        };
        let simple = animation.listened & events == 0
            && !animation.is(Flags::SILENT)
            && animation.duration > 0.0
            && tween.sink == Sink::Memory
            && tween.format.kind == Type::F32
            && !tween.is(INVOLVED);
        (simple && (animation.extra == 0 || unshaped())).then_some(tween)
    }

    /// Seals a newcomer, ties it to its clock and takes it through BEGIN and START.
    #[inline(always)]
    pub(super) fn start_directly(&mut self, root: Id) -> Option<()> {
        let animation = &self[root];
        let Seat::Root { clock, .. } = animation.seat else { return None };
        let dial = &self.state.clocks[clock].dial;
        let is_free =
            !animation.is(Flags::REVERSED | Flags::COMMANDED) && animation.delay == 0.0 && animation.speed > 0.0;
        if !(is_free && clock < NO_CLOCK && dial.ticking && dial.heading.is_forward()) {
            return None;
        }
        let (reading, now) = (self.simple(animation, OPENING_EVENTS)?.first_reading()?, dial.now);

        self.mark_sealed(root);
        let state = &mut self.state;
        let (queue, animation) = (&mut state.clocks[clock].queue, &mut state.animations[root.index()]);
        let slot = queue.insert(root);
        (animation.seat, animation.origin, animation.stamp) = (Seat::Root { clock, slot }, now, state.tally.stamp);
        (animation.phase, animation.flags) = (Phase::Running, animation.flags | Flags::MOVING);
        animation.tween_mut().prepare_with(reading);
        queue.set(slot, animation.filed_time(now + animation.duration / animation.speed));
        let (row, rank) = (animation.row(root, reading, Frame::SAME, animation), animation.rank());
        self.set_row(&row, rank);
        Some(())
    }

    /// As [`Engine::next_stop`].
    #[inline(always)]
    pub(super) fn stop_directly(&self, root: &Animation, direction: Direction) -> Option<Stop> {
        let time = match root.body {
            _ if root.phase != Phase::Running || !direction.is_forward() => None,
            Body::Timeline(slot) => self.end_of_link(root, slot),
            _ => (root.extra == 0).then_some(root.duration),
        };
        time.map(|time| Stop { time, leaving: false })
    }

    #[inline(always)]
    pub(super) fn pass_directly(&mut self, sweep: &Sweep) -> Option<()> {
        let animation = &self[sweep.root];
        match (animation.phase, &animation.body) {
            _ if !sweep.direction.is_forward() => None,
            (Phase::Running, &Body::Timeline(slot)) => self.end_link(sweep.root, slot),
            (Phase::Ended, &Body::Timeline(slot)) => self.repeat_chain(sweep, slot),
            (Phase::Running, _) => self.end_directly(sweep.root),
            _ => None,
        }
    }

    /// Takes a root through END and COMPLETE.
    #[inline(always)]
    fn end_directly(&mut self, root: Id) -> Option<()> {
        let animation = &self[root];
        self.simple(animation, EVENTS_BEFORE_COMPLETE).filter(|tween| tween.flags.contains(PREPARED))?.write_end(1);
        let heard = animation.listened & TWEEN_EVENT_COMPLETE as u16 != 0;
        self[root].phase = Phase::After;
        self.state.batch.remove(root);
        if heard {
            self.fire(root, TWEEN_EVENT_COMPLETE as u16, 0, TWEEN_REASON_NONE);
        }
        self.finish(root, Reason::Completed);
        Some(())
    }
}
