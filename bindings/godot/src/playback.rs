//! The life of one LibTween: a draft that collects steps, then a root in the library, then ended.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_void};
use std::mem::ManuallyDrop;
use std::ptr;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use crate::callable::share;
use crate::classes::LibTween;
use crate::easing::Ease;
use crate::runtime::{Runtime, Schedule};
use crate::step::Step;
use crate::struct_size;

/// The built-in Tween's way of looping, which is a restart that reads the start values again.
pub const LOOP_CONTINUE: u32 = 255;

const STAGGERED: &str = "a stagger places every step, so it takes no parallel(), chain() or at(); use subtweens";

#[derive(Clone, Copy)]
pub struct Loops {
    pub repeats: i32,
    pub gap: f64,
    /// A TWEEN_REPEAT_ style or `LOOP_CONTINUE`.
    pub style: u32,
}

pub enum Place {
    Append,
    Join,
    Time(f64),
    Position(CString),
}

enum Item {
    Step(Rc<Step>, Place),
    Label(CString, Option<CString>),
}

#[derive(Default)]
pub struct Draft {
    items: Vec<Item>,
    /// For the next step only.
    pub next_place: Option<Place>,
    pub parallel: bool,
    pub ease: Ease,
    pub loops: Option<Loops>,
    /// The spacing, and a TWEEN_STAGGER_ order.
    stagger: Option<(f64, u32)>,
    /// A step has been given a place of its own.
    placed: bool,
    pub stretch: Option<f64>,
    pub speed: Option<f64>,
    pub replace: bool,
    pub keep: bool,
    pub paused: bool,
}

impl Draft {
    pub fn add_step(&mut self, step: Rc<Step>) -> Result<(), String> {
        if self.stagger.is_some() && self.next_place.is_some() {
            return Err(STAGGERED.into());
        }
        self.placed |= self.next_place.is_some();
        let usual = if self.parallel { Place::Join } else { Place::Append };
        self.items.push(Item::Step(step, self.next_place.take().unwrap_or(usual)));
        Ok(())
    }

    pub fn set_stagger(&mut self, spacing: f64, order: u32) -> Result<(), String> {
        if self.placed {
            return Err(STAGGERED.into());
        }
        self.stagger = Some((spacing, order));
        Ok(())
    }

    pub fn add_label(&mut self, name: CString, position: Option<CString>) {
        self.items.push(Item::Label(name, position));
    }

    fn steps(&self) -> impl Iterator<Item = &Rc<Step>> {
        self.items.iter().filter_map(|item| if let Item::Step(step, _) = item { Some(step) } else { None })
    }

    /// A lone step needs no timeline. As a root it is cheaper, and it may do what depends on having no fixed length:
    /// loop forever, keep a pace, or be a spring that is retargeted.
    fn lone_step(&self) -> Option<TweenId> {
        let [Item::Step(step, Place::Append | Place::Join)] = self.items.as_slice() else { return None };
        let plain = self.loops.is_none() && self.stretch.is_none() && step.kind().is_ok();
        // A root's time leaves its delay out, and a LibTween's does not.
        (plain && info(step.id()).is_none_or(|info| info.delay == 0.0)).then(|| step.id())
    }

    fn timeline(&self, manager: TweenManager) -> TweenId {
        let timeline = match self.stagger {
            Some((spacing, order)) => {
                let ids: Vec<_> = self.steps().map(|step| step.id()).filter(|&id| tween_is_running(id) != 0).collect();
                // SAFETY: the pointer and the count are one vector's.
                unsafe { tween_timeline_stagger(manager, ids.as_ptr(), ids.len() as u32, spacing, order, 0) }
            }
            None => tween_timeline_create(manager),
        };
        for item in &self.items {
            // SAFETY: every text is a C string that outlives its call, and a label's position may be NULL.
            let status = unsafe {
                match item {
                    Item::Label(name, position) => {
                        let position = position.as_ref().map_or(ptr::null(), |position| position.as_ptr());
                        tween_timeline_add_label(timeline, name.as_ptr(), position)
                    }
                    Item::Step(..) if self.stagger.is_some() && timeline != 0 => TWEEN_OK,
                    Item::Step(step, Place::Append) => tween_timeline_append(timeline, step.id()),
                    Item::Step(step, Place::Join) => tween_timeline_join(timeline, step.id()),
                    Item::Step(step, Place::Time(time)) => tween_timeline_insert(timeline, step.id(), *time),
                    Item::Step(step, Place::Position(at)) => tween_timeline_insert_at(timeline, step.id(), at.as_ptr()),
                }
            };
            if let (Item::Step(step, _), true) = (item, status != TWEEN_OK) {
                tween_kill(step.id());
            }
        }
        if let Some(duration) = self.stretch {
            tween_timeline_stretch(timeline, duration);
        }
        timeline
    }
}

pub struct Playback {
    pub runtime: Rc<Runtime>,
    pub schedule: Schedule,
    draft: RefCell<Option<Box<Draft>>>,
    /// 0 for a draft, and once it is freed.
    id: Cell<TweenId>,
    loops: Cell<Option<Loops>>,
    /// Why the last run ended.
    reason: Cell<u32>,
    awaited: Cell<bool>,
    /// The LibTween, from the end of a run until it has emitted `finished`.
    unannounced: Cell<Option<Gd<LibTween>>>,
    /// The LibTween that has this, kept alive until it ends so that a script need not hold it.
    object: RefCell<Option<Gd<LibTween>>>,
    /// Reference-counted targets, which the built-in Tween also keeps alive.
    targets: RefCell<Vec<Gd<Object>>>,
}

impl Playback {
    pub fn new(runtime: Rc<Runtime>) -> Self {
        Self {
            runtime,
            schedule: Schedule::default(),
            draft: RefCell::new(Some(Box::default())),
            id: Cell::new(0),
            loops: Cell::new(None),
            reason: Cell::new(TWEEN_REASON_NONE),
            awaited: Cell::new(false),
            unannounced: Cell::new(None),
            object: RefCell::new(None),
            targets: RefCell::default(),
        }
    }

    pub fn attach(&self, object: Gd<LibTween>) {
        self.object.replace(Some(object));
    }

    pub fn keep_alive(&self, target: &Gd<Object>) {
        if target.instance_id_unchecked().is_ref_counted() {
            self.targets.borrow_mut().push(target.clone());
        }
    }

    pub fn id(&self) -> TweenId {
        self.id.get()
    }

    /// `edit` must not run scripts.
    pub fn edit<T>(&self, edit: impl FnOnce(&mut Draft) -> T) -> Result<T, String> {
        let edited = self.draft.borrow_mut().as_deref_mut().map(edit);
        edited.ok_or_else(|| if self.is_valid() { "the tween has started".into() } else { ENDED.into() })
    }

    /// Whether it is a draft that is not paused.
    #[inline]
    pub fn is_ready_to_start(&self) -> bool {
        self.draft.borrow().as_ref().is_some_and(|draft| !draft.paused)
    }

    pub fn is_draft(&self) -> bool {
        self.draft.borrow().is_some()
    }

    pub fn is_valid(&self) -> bool {
        self.is_draft() || info(self.id()).is_some()
    }

    /// Whether it is kept after finishing, but no script holds it to play it again.
    pub fn is_abandoned(&self) -> bool {
        self.reason.get() != TWEEN_REASON_NONE
            && self.object.borrow().as_ref().is_some_and(|object| object.get_reference_count() == 1)
            && tween_is_running(self.id()) == 0
    }

    /// Why it ended, or TWEEN_REASON_NONE while it runs.
    pub fn reason(&self) -> u32 {
        if tween_is_running(self.id()) != 0 { TWEEN_REASON_NONE } else { self.reason.get() }
    }

    /// Something to await: a signal while it runs, and afterwards the reason itself.
    pub fn wait(&self) -> Variant {
        match (self.reason(), self.object.borrow().as_ref()) {
            (TWEEN_REASON_NONE, Some(object)) => {
                self.awaited.set(true);
                Signal::from_object_signal(object, &self.runtime.names.waited).to_variant()
            }
            (reason, _) => reason.to_variant(),
        }
    }

    /// Its root, which a draft becomes now. 0 once it has ended.
    pub fn start(self: &Rc<Self>) -> TweenId {
        self.build(true);
        self.id()
    }

    /// Makes a draft a timeline for another tween to take over.
    pub fn start_as_subtween(self: &Rc<Self>) -> Result<TweenId, String> {
        self.edit(|draft| draft.paused = true).map_err(|_| "the subtween has started or ended")?;
        self.schedule.leave();
        self.build(false);
        Ok(self.id())
    }

    fn build(self: &Rc<Self>, as_root: bool) {
        let Some(draft) = self.draft.take() else { return };
        let id = draft.lone_step().filter(|_| as_root).unwrap_or_else(|| draft.timeline(self.runtime.manager));
        self.id.set(id);
        for step in draft.steps() {
            if draft.replace && step.moves_property() {
                tween_set_flags(step.id(), TWEEN_FLAG_REPLACE, 1);
            }
            step.forget_recipe();
        }

        let mut events = TWEEN_EVENT_COMPLETE | TWEEN_EVENT_FINISHED;
        if let Some(loops) = draft.loops {
            let style = if loops.style == LOOP_CONTINUE { TWEEN_REPEAT_RESTART } else { loops.style };
            if tween_set_repeat(id, loops.repeats, loops.gap, style) == TWEEN_OK {
                self.loops.set(Some(loops));
                events |= TWEEN_EVENT_END;
            }
        }
        if let Some(speed) = draft.speed {
            tween_set_speed(id, speed);
        }
        if draft.keep && as_root {
            tween_set_flags(id, TWEEN_FLAG_KEEP, 1);
        }
        tween_set_clock(id, self.runtime.clock_for(&self.schedule));
        if draft.paused {
            tween_pause(id);
        } else {
            tween_resume(id);
        }
        // If there is no root, as when a lone step was killed with its target, this releases and so ends the tween.
        tween_add_callback(id, events, Some(on_event), share(self.clone()), Some(on_release));
    }

    /// `reason` is what its waits are told.
    pub fn kill(self: &Rc<Self>, reason: u32) {
        if self.reason() == TWEEN_REASON_NONE {
            self.reason.set(reason);
        }
        match self.draft.take() {
            Some(draft) => {
                for step in draft.steps() {
                    tween_kill(step.id());
                    step.forget_recipe();
                }
                self.finish();
                self.retire();
            }
            None => drop(tween_kill(self.id())),
        }
    }

    fn handle(self: &Rc<Self>, event: &TweenEvent) {
        match event.kind {
            TWEEN_EVENT_END => {
                let Some(loops) = self.loops.get().filter(|loops| i64::from(event.iteration) != loops.repeats.into())
                else {
                    return;
                };
                if loops.style == LOOP_CONTINUE {
                    tween_invalidate(event.id);
                }
                let played = i64::from(event.iteration) + 1;
                self.emit(self.object(), &self.runtime.names.loop_finished, &[played.to_variant()]);
            }
            TWEEN_EVENT_COMPLETE => {
                self.reason.set(TWEEN_REASON_COMPLETED);
                self.emit(self.object(), &self.runtime.names.completed, &[]);
            }
            _ => {
                // A tween that dies with its node is killed by its handle, which also takes a shake's offset away.
                if !(event.reason == TWEEN_REASON_KILLED && self.reason.get() == TWEEN_REASON_OWNER_GONE) {
                    self.reason.set(event.reason);
                }
                self.finish();
            }
        }
    }

    fn finish(self: &Rc<Self>) {
        self.unannounced.set(self.object());
        let this = self.clone();
        self.runtime.announce_later(move || this.announce_finish());
    }

    /// Emits `finished` if that is owed.
    pub fn announce_finish(&self) {
        let Some(object) = self.unannounced.take() else { return };
        // A handler may play it again, and a wait that begins then is for that run.
        if self.awaited.take() {
            self.emit(Some(object.clone()), &self.runtime.names.waited, &[self.reason.get().to_variant()]);
        }
        self.emit(Some(object), &self.runtime.names.finished, &[]);
    }

    fn object(&self) -> Option<Gd<LibTween>> {
        self.object.borrow().clone()
    }

    fn emit(&self, object: Option<Gd<LibTween>>, signal: &StringName, arguments: &[Variant]) {
        // As the scene tree is torn down, scripts must not be woken to find half of it gone.
        if let Some(mut object) = object.filter(|_| !self.runtime.is_shut_down()) {
            object.emit_signal(signal, arguments);
        }
    }

    fn retire(self: &Rc<Self>) {
        self.id.set(0);
        self.schedule.leave();
        if self.reason.get() == TWEEN_REASON_NONE {
            self.reason.set(TWEEN_REASON_KILLED);
            self.finish();
        }
        drop((self.targets.take(), self.object.take()));
    }
}

pub const ENDED: &str = "the tween has ended; one that is to be played again needs set_keep()";

pub fn info(id: TweenId) -> Option<TweenInfo> {
    let mut info = TweenInfo { size: struct_size::<TweenInfo>(), ..Default::default() };
    // SAFETY: the struct has the size that it states.
    (unsafe { tween_get_info(id, &raw mut info) } == TWEEN_OK).then_some(info)
}

unsafe extern "C" fn on_event(event: *const TweenEvent, user: *mut c_void) {
    // SAFETY: `user` is the playback that `build` shared, not released while this runs; the event is lent.
    let (playback, event) = unsafe { (ManuallyDrop::new(Rc::from_raw(user.cast::<Playback>())), &*event) };
    playback.handle(event);
}

unsafe extern "C" fn on_release(user: *mut c_void) {
    // SAFETY: `user` is the playback that `build` shared, and the library releases it once.
    unsafe { Rc::from_raw(user.cast::<Playback>()) }.retire();
}
