//! Short cuts through the commonest boundaries: a plain tween of floats in memory starting, ending, and handing over
//! to the next in a sequence. Each leaves exactly the state that `pass` would, or declines and changes nothing.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::Engine;
use super::Reason;
use super::clock::NO_CLOCK;
use super::pass::Sweep;
use crate::abi::*;
use crate::animation::{Animation, Body, Flags, Id, Seat, Tween, TweenFlags};
use crate::batch::{Form, Mix, Row};
use crate::memory;
use crate::target::Sink;
use crate::timing::{Frame, Phase, Style};
use crate::value::{Type, mixes_plainly};

const OPENING_EVENTS: u16 = (TWEEN_EVENT_BEGIN | TWEEN_EVENT_START | TWEEN_EVENT_UPDATE) as u16;
const EVENTS_BEFORE_COMPLETE: u16 = (TWEEN_EVENT_END | TWEEN_EVENT_UPDATE) as u16;
const EVERY_EVENT: u16 = !(TWEEN_EVENT_FINISHED as u16);

const PREPARED: TweenFlags = TweenFlags::READY.union(TweenFlags::PLAIN);
const INVOLVED: TweenFlags = TweenFlags::ADDITIVE.union(TweenFlags::STALE).union(TweenFlags::SHARES);

impl Tween {
    #[inline(always)]
    fn write_end(&self, end: usize) {
        memory::write(self.address, &cast_slice(&self.inline[end])[..self.format.count() * size_of::<f32>()]);
    }

    /// `frame` leads from its own time to that of its root.
    #[inline(always)]
    fn row(&self, id: Id, duration: f64, frame: Frame, root: &Animation, clock: u16) -> Row {
        let [first_parameter, second_parameter] = self.ease.default_parameters();
        let (begin, rate) = root.timing_of(frame, duration);
        let form = Form { mix: Mix::Lerp, count: self.format.count() as u8, sink: Form::MEMORY };
        let (address, ends, ease) = (self.address, cast(self.inline), self.ease);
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
    fn simple<'a>(&self, animation: &'a Animation, events: u16) -> Option<&'a Tween> {
        let tween = animation.as_tween()?;
        let unshaped = || {
            let extra = &self.state.extras[animation.extra];
            extra.repeat.last == 0
                && extra.repeat.style == Style::Restart
                && extra.shape == 0
                && extra.parameters.is_none()
        };
        let simple = (animation.listened & events == 0)
            & !animation.is(Flags::SILENT)
            & (animation.duration > 0.0)
            & (tween.sink == Sink::Memory)
            & (tween.format.kind == Type::F32)
            & !tween.is(INVOLVED);
        (simple && (animation.extra == 0 || unshaped())).then_some(tween)
    }

    /// Seals a newcomer, ties it to its clock and takes it through BEGIN and START.
    #[inline(always)]
    pub(super) fn start_directly(&mut self, root: Id) -> Option<()> {
        let animation = &self[root];
        let tween = self.simple(animation, OPENING_EVENTS).filter(|tween| tween.flags == TweenFlags::READABLE)?;
        let Seat::Root { clock, .. } = animation.seat else { return None };
        let dial = &self.state.clocks[clock].dial;
        let is_free =
            !animation.is(Flags::REVERSED | Flags::COMMANDED) && animation.delay == 0.0 && animation.speed > 0.0;
        if !(is_free && clock < NO_CLOCK && dial.ticking && dial.heading.is_forward()) {
            return None;
        }
        let (mut ends, now) = (tween.inline, dial.now);
        memory::read(tween.address, &mut cast_slice_mut(&mut ends[0])[..tween.format.count() * size_of::<f32>()]);
        if !mixes_plainly(Type::F32, &ends) {
            return None;
        }

        self.mark_sealed(root);
        let state = &mut self.state;
        let (queue, animation) = (&mut state.clocks[clock].queue, &mut state.animations[root.index()]);
        let slot = queue.insert(root);
        (animation.seat, animation.origin, animation.stamp) = (Seat::Root { clock, slot }, now, state.tally.stamp);
        (animation.phase, animation.flags) = (Phase::Running, animation.flags | Flags::MOVING);
        queue.set(slot, animation.filed_time(now + animation.duration / animation.speed));
        let Body::Tween(tween) = &mut animation.body else { return None };
        (tween.inline, tween.flags) = (ends, tween.flags | PREPARED | TweenFlags::READ);
        let tween = *tween;
        let (row, rank) = (tween.row(root, animation.duration, Frame::SAME, animation, clock), animation.rank());
        self.set_row(&row, rank);
        Some(())
    }

    #[inline(always)]
    pub(super) fn pass_directly(&mut self, sweep: &Sweep) -> Option<()> {
        let animation = &self[sweep.root];
        match animation.body {
            _ if animation.phase != Phase::Running || !sweep.direction.is_forward() => None,
            Body::Timeline(slot) => self.hand_over(sweep.root, slot),
            _ => self.end_directly(sweep.root),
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

    /// Completes the running child of a root that is a chain, and starts the next, which has played before.
    #[inline(always)]
    fn hand_over(&mut self, root: Id, slot: u32) -> Option<()> {
        let (state, record) = (&self.state, &self[root]);
        let (timeline, repeat) = (&state.timelines[slot], &state.extras[record.extra].repeat);
        let cursor = timeline.chain.filter(|_| !repeat.is_returning())? as usize;
        let [ending, starting] = state.steps[timeline.steps].get(cursor..cursor + 2)? else { return None };
        let (ending, starting) = (ending.child()?, starting.child()?);
        let (old, new) = (&self[ending], &self[starting]);
        let is_ready = |tween: &&Tween| tween.flags & (PREPARED | TweenFlags::REPLACE) == PREPARED;
        let (old_tween, new_tween) =
            (self.simple(old, EVERY_EVENT).filter(is_ready)?, self.simple(new, EVERY_EVENT).filter(is_ready)?);
        if old.phase != Phase::Running || old.origin + old.duration / old.speed != new.origin {
            return None;
        }

        old_tween.write_end(1);
        new_tween.write_end(0);
        let frame = new.frame().then(repeat.frame(record.duration));
        let row = new_tween.row(starting, new.duration, frame, record, self.clock_number(root));
        let (stamp, state) = (self.state.tally.stamp, &mut self.state);
        state.animations[ending.index()].phase = Phase::After;
        state.batch.remove(ending);
        let (timeline, new) = (&mut state.timelines[slot], &mut state.animations[starting.index()]);
        (timeline.chain, timeline.stamp, timeline.last_place) = (Some(cursor as u32 + 1), stamp, new.origin as f32);
        (new.phase, new.stamp) = (Phase::Running, stamp);
        let rank = new.rank();
        self.set_row(&row, rank);
        Some(())
    }
}
