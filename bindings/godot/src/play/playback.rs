//! The life of one LibTween: a draft that collects steps, then a root in the library, then ended. Stopping it makes it
//! a draft again.
//!
//! The library keeps every root when it finishes, so that handlers can ask about it and play it again. It is freed at
//! the start of its next frame.

use std::cell::{Cell, Ref, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::clocks::Timing;
use super::draft::{Draft, Loops, Seam};
use super::groups::Membership;
use super::info;
use super::pacer::Pacer;
use super::progress::{Progress, repeats_of};
use super::queue::Queue;
use super::runtime::Runtime;
use super::schedule::{Frame, NodeKey, Slot, Terms, Verdict};
use super::signals::Signals;
use super::step::{LOOSE, Step};
use super::subtweens::{self, Nesting};
use crate::values::callable::{release, share, shared};

pub const ENDED: &str = "the tween has ended; one that is to be played again needs set_keep()";

#[derive(Clone, Copy, PartialEq)]
enum State {
    Draft,
    Started,
    /// It has finished and is not kept, but `stop()` can still save it.
    Spent,
    Ended,
}

pub struct Playback {
    pub runtime: Rc<Runtime>,
    /// An older tween has a lower one.
    pub serial: u64,
    pub slot: Slot,
    pub timing: Timing,
    pub signals: Signals,
    pub progress: Progress,
    pub nesting: Nesting,
    pub membership: Membership,
    /// `None` unless it is a queue.
    queue: Option<Box<Queue>>,
    state: Cell<State>,
    /// 0 unless it has started.
    id: Cell<TweenId>,
    draft: RefCell<Draft>,
    pacer: RefCell<Option<Rc<Pacer>>>,
    kept: Cell<bool>,
    /// Why the last run ended.
    reason: Cell<u32>,
    /// Whether it has completed, and has yet to be told that the run has finished.
    completing: Cell<bool>,
    /// The frame in which its node was last looked for before a callback.
    node_seen: Cell<u64>,
}

impl Playback {
    pub fn new(runtime: Rc<Runtime>, node: NodeKey, is_queue: bool) -> Rc<Self> {
        let this = Rc::new(Self {
            serial: runtime.next_serial(),
            runtime,
            slot: Slot::default(),
            timing: Timing::default(),
            signals: Signals::default(),
            progress: Progress::default(),
            nesting: Nesting::default(),
            membership: Membership::default(),
            queue: is_queue.then(Box::default),
            state: Cell::new(State::Draft),
            id: Cell::new(0),
            draft: RefCell::default(),
            pacer: RefCell::new(None),
            kept: Cell::new(false),
            reason: Cell::new(TWEEN_REASON_NONE),
            completing: Cell::new(false),
            node_seen: Cell::new(0),
        });
        this.runtime.schedule.add(this.clone(), node);
        this.runtime.groups.move_node(&this, NodeKey::NONE, node);
        this.runtime.welcome(&this, Frame::Idle);
        this
    }

    pub fn id(&self) -> TweenId {
        self.id.get()
    }

    /// The borrow must end before any script runs.
    pub fn draft(&self) -> Ref<'_, Draft> {
        self.draft.borrow()
    }

    /// For a change that has to come before the start. `edit` must not run scripts.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut Draft) -> T) -> Result<T, String> {
        match self.state.get() {
            _ if self.takes_steps() => Ok(self.edit_next(edit)),
            State::Started => Err("the tween has started; stop() it first, or use LibTween.create_queue()".into()),
            _ => Err(ENDED.into()),
        }
    }

    /// For a change that only steps added later will feel.
    pub fn edit_next<T>(&self, edit: impl FnOnce(&mut Draft) -> T) -> T {
        edit(&mut self.draft.borrow_mut())
    }

    pub fn is_draft(&self) -> bool {
        self.state.get() == State::Draft
    }

    pub fn is_queue(&self) -> bool {
        self.queue.is_some()
    }

    pub fn takes_steps(&self) -> bool {
        self.is_draft() || (self.is_queue() && tween_is_running(self.id()) != 0)
    }

    /// Those of a queue that have yet to be freed, or else all of them.
    pub fn steps(&self) -> Vec<Rc<Step>> {
        self.queue.iter().flat_map(|queue| queue.steps()).chain(self.draft().steps().cloned()).collect()
    }

    pub fn has_ended(&self) -> bool {
        self.state.get() == State::Ended
    }

    /// Whether its root has played out, or has been replaced.
    pub fn has_finished(&self) -> bool {
        self.reason.get() != TWEEN_REASON_NONE && tween_is_running(self.id()) == 0
    }

    /// Whether it has nothing left to play, and no script can change that.
    pub fn is_abandoned(&self) -> bool {
        let is_empty = |queue: &Queue| queue.is_empty() && self.draft().steps().next().is_none();
        if self.has_finished() {
            !self.kept.get() || !self.signals.is_held_by_a_script()
        } else {
            self.queue.as_deref().is_some_and(is_empty) && !self.signals.is_held_by_a_script()
        }
    }

    pub fn is_valid(&self) -> bool {
        let is_there = self.is_draft() || (self.state.get() == State::Started && info(self.id()).is_some());
        is_there && self.nesting.parent().is_none_or(|parent| parent.is_valid())
    }

    pub fn is_running(&self) -> bool {
        !self.timing.is_paused()
            && info(self.id()).map_or(self.is_draft(), |info| match info.state {
                TWEEN_STATE_PAUSED => info.parent != 0 || self.is_at_gate(),
                _ => !self.progress.is_finished(&info),
            })
    }

    /// Why it ended, or TWEEN_REASON_NONE while it runs.
    pub fn reason(&self) -> u32 {
        if self.has_finished() { self.reason.get() } else { TWEEN_REASON_NONE }
    }

    /// `None` for a subtween, and once it has ended.
    pub fn terms(&self) -> Option<Terms> {
        self.runtime.schedule.terms(&self.slot)
    }

    pub fn node(&self) -> NodeKey {
        self.terms().map_or(NodeKey::NONE, |terms| terms.node)
    }

    pub fn bind(self: &Rc<Self>, node: NodeKey) {
        let old = self.node();
        self.runtime.schedule.change(&self.slot, |terms| terms.node = node);
        self.runtime.groups.move_node(self, old, self.node());
    }

    pub fn leave_schedule(self: &Rc<Self>) {
        self.runtime.groups.move_node(self, self.node(), NodeKey::NONE);
        self.runtime.schedule.remove(&self.slot);
    }

    /// Has its next frame look at it.
    pub fn watch(&self) {
        self.runtime.schedule.change(&self.slot, |terms| terms.watched = true);
    }

    fn clock(&self) -> TweenClock {
        let terms = self.terms().filter(|terms| terms.verdict == Verdict::Moves && self.pacer.borrow().is_none());
        terms.map_or(TWEEN_CLOCK_NONE, |terms| self.timing.clock(&self.runtime.clocks, terms.frame))
    }

    /// Puts a started tween on the clock that it should follow now.
    pub fn reschedule(&self) {
        if self.id() != 0 && self.nesting.parent().is_none() {
            tween_set_clock(self.id(), self.clock());
        }
    }

    pub fn pacer(&self) -> Option<Rc<Pacer>> {
        self.pacer.borrow().clone()
    }

    fn pacer_or_new(&self) -> Rc<Pacer> {
        self.pacer.borrow_mut().get_or_insert_default().clone()
    }

    pub fn is_at_gate(&self) -> bool {
        self.pacer().is_some_and(|pacer| pacer.is_at_gate())
    }

    pub fn set_speed(&self, speed: f64) {
        if self.state.get() != State::Started || tween_set_speed(self.id(), speed) == TWEEN_OK {
            self.timing.set_speed(speed);
            self.reschedule();
        }
    }

    pub fn set_kept(&self, kept: bool) {
        self.kept.set(kept);
        self.expire();
    }

    pub fn pause(&self) {
        self.timing.set_paused(true);
        tween_pause(self.id());
    }

    pub fn play(&self) {
        self.timing.set_paused(false);
        if !self.is_at_gate() {
            tween_resume(self.id());
        }
    }

    /// Moves its playhead elsewhere by a command of the library's, which may also unpause it and turn its speed round.
    /// With `completes`, the subtweens that it waits for play to their ends first.
    pub fn jump(self: &Rc<Self>, completes: bool, command: impl FnOnce(TweenId) -> TweenStatus) {
        let id = self.start();
        self.progress.reset();
        if let Some(pacer) = self.pacer() {
            // A pacer takes a root that is paused at a gate to be waiting there.
            self.timing.set_paused(self.timing.is_paused() || !(self.is_running() || self.has_finished()));
            pacer.abandon_waits(id, completes);
        }
        command(id);
        if let Some(root) = info(self.id()).filter(|root| root.speed != self.timing.speed()) {
            self.timing.set_speed(root.speed);
        }
    }

    /// As `jump`, by a command that unpauses it.
    pub fn jump_and_play(self: &Rc<Self>, command: impl FnOnce(TweenId) -> TweenStatus) {
        self.jump(false, |id| {
            self.timing.set_paused(false);
            command(id)
        });
    }

    /// For a root that saved playback has been loaded into, which fires no event.
    pub fn follow_loaded_root(self: &Rc<Self>) {
        let Some(root) = info(self.id()) else { return };
        self.timing.set_speed(root.speed);
        self.reschedule();
        if root.state == TWEEN_STATE_FINISHED {
            self.end_run(root.reason);
        }
    }

    /// Its root, which a draft becomes now. 0 once it has ended.
    pub fn start(self: &Rc<Self>) -> TweenId {
        if self.is_draft() {
            self.build();
        }
        self.queue.as_deref().inspect(|queue| queue.refill(self));
        self.id()
    }

    fn build(self: &Rc<Self>) {
        self.state.set(State::Started);
        self.progress.reset();
        let draft = self.draft();
        let id = if self.is_queue() {
            tween_timeline_create_with(self.runtime.manager, LOOSE | TWEEN_FLAG_QUEUE)
        } else {
            draft.steps().for_each(|step| step.prepare(&self.runtime, draft.replace));
            match draft.lone_step().filter(|_| self.nesting.parent().is_none()) {
                Some(step) => step.id(),
                None => draft.timeline(self.runtime.manager, LOOSE, |seam| self.create_seam(seam)),
            }
        };
        let ends = if draft.loops.is_some() || self.is_queue() { TWEEN_EVENT_END } else { 0 };
        let events = TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED | ends;
        if draft.is_movement && !self.is_queue() {
            tween_set_flags(id, TWEEN_FLAG_MOVEMENT, 1);
        }
        drop(draft);
        self.id.set(id);
        if self.nesting.plays_apart() {
            self.pacer_or_new();
        }
        if self.timing.speed() != 1.0 {
            tween_set_speed(id, self.timing.speed());
        }
        self.membership.name_root(id);
        let clock = self.clock();
        if clock != TWEEN_CLOCK_SIMULATION {
            tween_set_clock(id, clock);
        }
        if !self.timing.is_paused() {
            tween_resume(id);
        }
        // If there is no root, as when a lone step was killed with its target, this releases and so ends the tween.
        tween_add_callback(id, events, Some(on_event), share(self.clone()), Some(on_release));
    }

    pub fn create_seam(self: &Rc<Self>, seam: Seam) -> TweenId {
        let (id, callback): (_, TweenCallback) = match seam {
            Seam::Gate => {
                self.pacer_or_new();
                (tween_hold(self.runtime.manager, 0), Some(on_gate))
            }
            Seam::GroupEnd(index) => {
                let id = tween_mark(self.runtime.manager, 0);
                tween_set_tag(id, index);
                (id, Some(on_group_end))
            }
        };
        tween_add_callback(id, TWEEN_EVENT_START, callback, share(self.clone()), Some(release::<Self>));
        id
    }

    /// Makes it a paused draft, leaving the properties as they are.
    pub fn stop(self: &Rc<Self>) {
        self.timing.set_paused(true);
        self.return_to_draft();
        self.watch();
    }

    fn return_to_draft(self: &Rc<Self>) {
        if !matches!(self.state.get(), State::Started | State::Spent) {
            return;
        }
        if self.completing.take() {
            self.finish(TWEEN_REASON_COMPLETED);
        }
        let root = self.let_go_of_root(State::Draft);
        self.reason.set(TWEEN_REASON_NONE);
        self.progress.rewind();
        // Taking a shake's offset away runs a setter, which may start or end the tween.
        for step in self.steps().iter().take_while(|_| self.is_draft()) {
            step.subtween().inspect(|tween| tween.return_to_draft());
            step.renew(&self.runtime);
        }
        tween_kill(root);
    }

    fn let_go_of_root(&self, state: State) -> TweenId {
        info(self.id()).inspect(|root| self.progress.remember(root, self.draft().repeats()));
        self.pacer.take().inspect(|pacer| pacer.stop_listening());
        self.state.set(state);
        self.id.replace(0)
    }

    /// `reason` is what its waits are told.
    pub fn kill(self: &Rc<Self>, reason: u32) {
        if self.has_ended() {
            return;
        }
        let owed = if self.has_finished() { self.completing.take().then_some(self.reason.get()) } else { Some(reason) };
        let (was_draft, root) = (self.is_draft(), self.let_go_of_root(State::Ended));
        self.reason.set(owed.unwrap_or(self.reason.get()));
        self.leave_schedule();
        self.membership.leave_all(self);
        // Killing it by its handle also takes a shake's offset away.
        tween_kill(root);
        let queued = self.queue.iter().flat_map(|queue| std::iter::from_fn(|| queue.pop()));
        for step in queued.chain(self.edit_next(Draft::take_steps)) {
            if was_draft || self.is_queue() { step.discard(reason) } else { step.retire(reason) }
        }
        owed.inspect(|&reason| self.finish(reason));
        if root != 0 && self.nesting.parent().is_some_and(|parent| parent.id() != 0) && !self.nesting.plays_apart() {
            subtweens::root_of(self).skip_killed_subtweens();
        }
        drop(self.timing.replace_clock(None));
        self.signals.detach();
    }

    /// In a queue they keep their time.
    fn skip_killed_subtweens(&self) {
        if !self.is_queue() {
            self.pacer_or_new().forget_skips();
            self.reschedule();
            self.watch();
        }
    }

    fn end_run(self: &Rc<Self>, reason: u32) {
        self.completing.set(false);
        self.reason.set(reason);
        self.draft().steps().for_each(|step| step.settle_signal());
        self.finish(reason);
        self.watch();
    }

    fn finish(self: &Rc<Self>, reason: u32) {
        self.signals.owe_finished(reason);
        let this = self.clone();
        self.runtime.announce_later(move || {
            this.signals.announce_finish(&this.runtime);
            this.expire();
        });
    }

    /// Makes a tween that has finished invalid, unless it is kept.
    fn expire(&self) {
        if self.state.get() == State::Started && !self.kept.get() && self.terms().is_some() && self.has_finished() {
            self.state.set(State::Spent);
        }
    }

    /// Leaves a tween that a custom step has finished valid until its next frame, like the built-in one.
    pub fn put_off_expiry(&self) {
        if self.state.get() == State::Spent {
            self.state.set(State::Started);
        }
    }

    /// Whether a script may be called for it. Another tween's callback may have freed its node earlier in the frame,
    /// and then it ends. As with the built-in Tween, that is asked once a frame.
    pub fn may_call(self: &Rc<Self>) -> bool {
        if self.node_seen.replace(self.runtime.frame()) == self.runtime.frame() {
            return true;
        }
        let node = self.node();
        if node != NodeKey::NONE && node.find().is_none() {
            self.kill(TWEEN_REASON_OWNER_GONE);
            return false;
        }
        self.nesting.parent().is_none_or(|parent| parent.may_call())
    }

    pub fn emit(self: &Rc<Self>, signal: &Variant, argument: Option<&Variant>) {
        if self.may_call() {
            self.signals.emit(&self.runtime, signal, argument);
        }
    }

    fn handle(self: &Rc<Self>, event: &TweenEvent) {
        let (names, loops) = (&self.runtime.names, self.draft().loops);
        match (event.kind, loops) {
            (TWEEN_EVENT_END, Some(Loops { repeats, .. })) => {
                let last = info(event.id).map_or(repeats, |root| repeats_of(&root, repeats));
                if i64::from(event.iteration) != last.into() {
                    self.emit(&names.loop_finished, Some(&self.progress.end_loop(event.iteration).to_variant()));
                }
            }
            (TWEEN_EVENT_END, None) => {
                self.emit(&names.emptied, None);
                self.start();
            }
            (TWEEN_EVENT_COMPLETE, _) => {
                self.reason.set(TWEEN_REASON_NONE);
                if self.draft().lone_step().is_some_and(|step| step.id() == event.id) {
                    self.progress.end_lone_step(|| self.emit(&names.step_finished, Some(&0.to_variant())));
                }
                if self.may_call() && self.id() == event.id {
                    self.reason.set(TWEEN_REASON_COMPLETED);
                    self.completing.set(true);
                    self.emit(&names.completed, None);
                } else if self.reason.get() == TWEEN_REASON_OWNER_GONE {
                    self.progress.reset();
                }
            }
            (TWEEN_EVENT_FINISHED, _) => {
                self.end_run(event.reason);
                // A root is kept when it has played out.
                let has_played_out = matches!(event.reason, TWEEN_REASON_COMPLETED | TWEEN_REASON_REWOUND);
                if !has_played_out && info(event.id).is_none() {
                    self.kill(event.reason);
                }
            }
            _ => {}
        }
    }
}

unsafe extern "C" fn on_event(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: `user` is the playback that `build` shared, not released while this runs; the event is lent.
    let (playback, event) = unsafe { (shared::<Playback>(user), &*event) };
    // A root that was stopped or killed has been dealt with.
    if event.id == playback.id() {
        playback.handle(event);
    }
}

unsafe extern "C" fn on_gate(_event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: `user` is the playback that `create_seam` shared, not released while this runs.
    let playback = unsafe { shared::<Playback>(user) };
    playback.pacer().inspect(|pacer| pacer.reach_gate(playback.id()));
}

unsafe extern "C" fn on_group_end(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: `user` is the playback that `create_seam` shared, not released while this runs; the event is lent.
    let (playback, event) = unsafe { (shared::<Playback>(user), &*event) };
    let index = playback.queue.as_ref().map_or(event.tag, |queue| queue.end_group());
    playback.emit(&playback.runtime.names.step_finished, Some(&(index as i64).to_variant()));
    // The steps that a callback has added follow with no time lost.
    playback.queue.as_deref().inspect(|queue| queue.refill(&playback));
}

/// The library has freed a root, perhaps with its target.
unsafe extern "C" fn on_release(user: *mut c_void) {
    // SAFETY: `user` is the playback that `build` shared, and the library releases it once.
    let playback = unsafe { Rc::from_raw(user.cast::<Playback>()) };
    if !playback.is_draft() && info(playback.id()).is_none() {
        playback.kill(TWEEN_REASON_KILLED);
    }
}
