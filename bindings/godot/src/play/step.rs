//! One step of a tween. It waits in the [`Backlog`](super::backlog::Backlog), and is then a paused root in the library
//! until its tween starts and takes it over.
//!
//! A script may change a step after the library has had it, and a stopped tween takes more steps. So until its tween
//! ends, a step keeps what it takes to create it again.

use std::cell::{Cell, Ref, RefCell};
use std::ffi::c_void;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use tween::*;

use super::motion::{Motion, Shape, Target};
use super::pacer::WAIT_LENGTH;
use super::playback::Playback;
use super::runtime::{self, Runtime};
use super::subtweens;
use super::wait::{SignalWait, Wait};
use crate::clips::instance::Instance;
use crate::values::callable::{self, Function, release, share, shared};
use crate::values::easing::Ease;
use crate::values::kind::Kind;

/// A step must not move by itself. One that becomes a root stays until its tween lets go of it.
pub const LOOSE: u32 = TWEEN_FLAG_PAUSED | TWEEN_FLAG_KEEP;

pub const NO_VALUE: &str = "this step moves no value";

/// The signal behind LibTweener's `finished`.
pub const ENDED_SIGNAL: &str = "_ended";

#[derive(Clone)]
pub enum Action {
    Motion(Motion),
    Call { function: Rc<Function>, flags: u32 },
    Interval(f64),
    Hold,
    Await(Rc<SignalWait>),
    Subtween(Rc<Playback>),
    Clip { instance: Rc<Instance>, flags: u32 },
}

impl Action {
    /// Whether the library is sure to accept it. Any other is created at once, so that an error names the script's line.
    fn can_be_deferred(&self) -> bool {
        matches!(self, Self::Motion(motion) if motion.is_plain_move())
    }

    /// As `create`, after the steps that are older.
    fn create_in_turn(&self, runtime: &Runtime) -> Result<TweenId, String> {
        if matches!(self, Self::Motion(_) | Self::Clip { .. }) {
            runtime.backlog.create_all(runtime);
        }
        self.create(runtime)
    }

    /// 0 if the library refused it, which the library reports.
    fn create(&self, runtime: &Runtime) -> Result<TweenId, String> {
        let interval = |time| {
            let id = tween_timeline_create_with(runtime.manager, LOOSE);
            tween_timeline_add_gap(id, time);
            id
        };
        Ok(match self {
            Self::Motion(motion) => motion.create(runtime, LOOSE)?,
            Self::Call { function, flags } => callable::create_call(runtime.manager, function, flags | LOOSE),
            Self::Interval(time) => interval(*time),
            Self::Hold => tween_hold(runtime.manager, LOOSE),
            Self::Clip { instance, flags } => instance.create(runtime, flags | LOOSE)?,
            Self::Await(_) | Self::Subtween(_) => interval(WAIT_LENGTH),
        })
    }
}

type Setting = Box<dyn Fn(&Step) -> TweenStatus>;

pub struct Step {
    /// `None` until it has been created.
    id: Cell<Option<TweenId>>,
    tween: Weak<Playback>,
    /// `None` once its tween has ended.
    action: RefCell<Option<Action>>,
    kind: Cell<Option<Kind>>,
    ease: Cell<Ease>,
    delay: Cell<f64>,
    /// Whether it is a wait that last ended by its timeout.
    pub timed_out: Cell<bool>,
    /// Whether a queue has handed it to the library, after which it cannot be changed.
    is_sealed: Cell<bool>,
    extra: RefCell<Option<Box<Extra>>>,
}

/// What few steps have.
#[derive(Default)]
struct Extra {
    settings: Vec<Setting>,
    interpolator: Option<Rc<Function>>,
    /// The LibTweener, once a script has asked for its `finished`.
    listener: Option<Gd<Object>>,
    /// Whether a script has asked for that signal since it was last emitted.
    signal_owed: bool,
}

impl Step {
    pub fn new(tween: &Rc<Playback>, action: Action) -> Result<Rc<Self>, String> {
        let id = if action.can_be_deferred() { None } else { Some(action.create_in_turn(&tween.runtime)?) };
        let step = Rc::new(Self {
            id: Cell::new(id),
            tween: Rc::downgrade(tween),
            kind: Cell::new(if let Action::Motion(motion) = &action { Some(motion.kind) } else { None }),
            action: RefCell::new(Some(action)),
            ease: Cell::default(),
            delay: Cell::new(0.0),
            timed_out: Cell::new(false),
            is_sealed: Cell::new(false),
            extra: RefCell::new(None),
        });
        if id.is_none() {
            tween.runtime.backlog.add(step.clone());
        }
        Ok(step)
    }

    /// Its animation, which is created now if that has been put off.
    pub fn id(&self) -> TweenId {
        if self.is_deferred() {
            runtime::current().inspect(|runtime| runtime.backlog.create_up_to(runtime, self));
        }
        self.id.get().unwrap_or(0)
    }

    pub fn is_deferred(&self) -> bool {
        self.id.get().is_none() && self.action().is_some()
    }

    /// Whether the library has refused it, or it has lost its object.
    pub fn has_failed(&self) -> bool {
        self.id.get() == Some(0)
    }

    pub fn create_deferred(self: &Rc<Self>, runtime: &Runtime) {
        // The action is taken out, since a script that logs the library's errors may call back in.
        if let Some(action) = self.is_deferred().then(|| self.action.take()).flatten() {
            let id = action.create(runtime).unwrap_or(0);
            self.action.replace(Some(action));
            self.replace_animation(id, 1.0);
        }
    }

    pub fn kind(&self) -> Result<Kind, String> {
        self.kind.get().ok_or_else(|| NO_VALUE.into())
    }

    pub fn ease(&self) -> Ease {
        self.ease.get()
    }

    /// What it does, as long as its tween has not ended. The borrow must end before any script runs.
    pub fn action(&self) -> Option<Ref<'_, Action>> {
        Ref::filter_map(self.action.borrow(), Option::as_ref).ok()
    }

    /// Its tween, if that can still be changed.
    pub fn ensure_draft(&self) -> Result<Rc<Playback>, String> {
        let tween = self.tween.upgrade().filter(|tween| tween.takes_steps() && !self.is_sealed.get());
        tween.ok_or_else(|| "the tween has started".into())
    }

    pub fn seal(&self) {
        self.is_sealed.set(true);
    }

    /// Whether it can still be played.
    pub fn is_valid(&self) -> bool {
        self.action().is_some() && self.tween.upgrade().is_some_and(|tween| tween.is_valid())
    }

    /// A copy of what it does, to be changed.
    pub fn motion(&self) -> Result<Motion, String> {
        self.ensure_draft()?;
        match self.action().as_deref() {
            Some(Action::Motion(motion)) => Ok(motion.clone()),
            _ => Err(NO_VALUE.into()),
        }
    }

    pub fn subtween(&self) -> Option<Rc<Playback>> {
        if let Action::Subtween(tween) = &*self.action()? { Some(tween.clone()) } else { None }
    }

    pub fn wait(&self) -> Option<Wait> {
        match &*self.action()? {
            Action::Await(wait) => Some(Wait::Signal(wait.clone())),
            Action::Subtween(tween) if tween.nesting.plays_apart() => Some(Wait::Subtween(tween.clone())),
            _ => None,
        }
    }

    pub fn is_wait(&self) -> bool {
        self.kind.get().is_none() && self.wait().is_some()
    }

    /// A root's time leaves its delay out, and a LibTween's does not.
    pub fn can_be_root(&self) -> bool {
        (self.kind.get().is_some() || self.clip().is_some()) && self.delay.get() == 0.0
    }

    fn clip(&self) -> Option<(Rc<Instance>, u32)> {
        if let Action::Clip { instance, flags } = &*self.action()? { Some((instance.clone(), *flags)) } else { None }
    }

    pub fn is_endless(&self) -> bool {
        self.clip().is_some() && super::info(self.id()).is_some_and(|info| info.total.is_infinite())
    }

    /// Sets a flag of a tween's, which a clip only takes as it is created.
    pub fn set_flag(self: &Rc<Self>, flag: u32, enabled: bool) -> Result<(), String> {
        self.ensure_draft()?;
        match self.clip() {
            Some((instance, flags)) => {
                self.change(Action::Clip { instance, flags: if enabled { flags | flag } else { flags & !flag } })?
            }
            None => self.set(move |step| tween_set_flags(step.id(), flag, enabled.into())),
        }
        Ok(())
    }

    fn extra<T>(&self, access: impl FnOnce(&mut Extra) -> T) -> T {
        access(self.extra.borrow_mut().get_or_insert_default())
    }

    fn peek<T>(&self, access: impl FnOnce(&mut Extra) -> Option<T>) -> Option<T> {
        self.extra.borrow_mut().as_deref_mut().and_then(access)
    }

    /// Applies a setter of the library's, now and whenever the step is created again.
    pub fn set(&self, setting: impl Fn(&Step) -> TweenStatus + 'static) {
        if setting(self) == TWEEN_OK {
            self.extra(|extra| extra.settings.push(Box::new(setting)));
        }
    }

    pub fn set_ease(&self, ease: Ease) {
        self.ease.set(ease);
        if self.extra.borrow().is_some() {
            // It has to be replayed after any curve that it replaces.
            self.set(Self::apply_ease);
        } else if !self.is_deferred() {
            self.apply_ease();
        }
    }

    pub fn set_interpolator(&self, function: Rc<Function>) {
        drop(self.extra(|extra| extra.interpolator.replace(function)));
        self.set(Self::apply_ease);
    }

    fn apply_ease(&self) -> TweenStatus {
        self.ease.get().apply(self.id(), self.peek(|extra| extra.interpolator.clone()))
    }

    pub fn set_delay(&self, delay: f64) {
        self.delay.set(delay);
        self.id.get().inspect(|&id| _ = tween_set_delay(id, delay));
    }

    /// Notes a goal that the library has been given, for when the step is created again.
    pub fn keep_goal(&self, goal: Variant) {
        if let Some(Action::Motion(Motion { value, shape: Shape::Move { relative: false, .. }, .. })) =
            &mut *self.action.borrow_mut()
        {
            *value = goal;
        }
    }

    /// Creates the step again as `action`. On failure it stays as it was.
    pub fn change(self: &Rc<Self>, action: Action) -> Result<(), String> {
        if matches!(&action, Action::Motion(motion) if motion.has_lost_its_object()) {
            return Err("the object has been freed".into());
        }
        let tween = self.ensure_draft()?;
        let stays_deferred = self.is_deferred() && action.can_be_deferred();
        let id = if stays_deferred { None } else { Some(action.create_in_turn(&tween.runtime)?) };
        if id != Some(0) {
            self.kind.set(if let Action::Motion(motion) = &action { Some(motion.kind) } else { None });
            drop(self.action.replace(Some(action)));
            id.inspect(|&id| self.replace_animation(id, 1.0));
        }
        Ok(())
    }

    /// Creates the step again, for a tween that has been stopped.
    pub fn renew(self: &Rc<Self>, runtime: &Runtime) {
        let Some(action) = self.action().as_deref().cloned() else { return };
        let is_lost = matches!(&action, Action::Motion(motion) if motion.has_lost_its_object());
        self.replace_animation(if is_lost { 0 } else { action.create_in_turn(runtime).unwrap_or(0) }, 1.0);
    }

    /// The library divides a delay by the animation's `speed`, and Godot does not.
    fn replace_animation(self: &Rc<Self>, id: TweenId, speed: f64) {
        self.id.replace(Some(id)).inspect(|&old| _ = tween_kill(old));
        if self.delay.get() != 0.0 {
            tween_set_delay(id, (self.delay.get() * speed).min(TWEEN_MAX_TIME));
        }
        if self.ease.get() != Ease::default() {
            self.apply_ease();
        }
        if let Some(mut settings) = self.peek(|extra| Some(std::mem::take(&mut extra.settings))) {
            settings.retain(|setting| setting(self) == TWEEN_OK || id == 0);
            self.extra(|extra| extra.settings = settings);
        }
        if self.peek(|extra| extra.listener.as_ref().map(drop)).is_some() {
            self.subscribe(TWEEN_EVENT_COMPLETE);
        }
    }

    /// Readies the step for its tween's start.
    pub fn prepare(self: &Rc<Self>, runtime: &Runtime, replace: bool) {
        let moves_property = |action: Ref<Action>| match &*action {
            Action::Motion(Motion { target: Target::Property(..), shape, .. }) => {
                matches!(shape, Shape::Move { .. } | Shape::Track(_) | Shape::Inertia(_))
            }
            _ => false,
        };
        if replace && self.action().is_some_and(moves_property) {
            tween_set_flags(self.id(), TWEEN_FLAG_REPLACE, 1);
        }
        if self.kind.get().is_some() {
            return;
        }
        if let Some((instance, flags)) = self.clip() {
            if replace {
                let replacing = Action::Clip { instance, flags: flags | TWEEN_FLAG_REPLACE }.create_in_turn(runtime);
                self.replace_animation(replacing.unwrap_or(0), 1.0);
            }
            return self.subscribe(TWEEN_EVENT_SIGNAL);
        }
        match self.subtween().map(|tween| (subtweens::nest(&tween), tween)) {
            Some((_, tween)) if tween.has_ended() => _ = tween_kill(self.id()),
            Some((Some(id), tween)) => self.replace_animation(id, tween.timing.speed()),
            _ if self.is_wait() => self.subscribe(TWEEN_EVENT_START),
            _ => {}
        }
    }

    /// Has `tweener` emit its signal each time that the step completes, and at the latest when its tween ends.
    /// Few steps are ever awaited, so only now is the library asked for the event.
    pub fn request_signal(self: &Rc<Self>, tweener: Gd<Object>) {
        // A step that was created with a listener would subscribe by itself.
        self.id();
        let is_new = self.extra(|extra| {
            extra.signal_owed = true;
            extra.listener.replace(tweener).is_none()
        });
        if !self.is_valid() {
            self.announce_end();
            drop(self.extra(|extra| extra.listener.take_if(|_| is_new)));
        } else if is_new {
            self.subscribe(TWEEN_EVENT_COMPLETE);
        }
    }

    fn subscribe(self: &Rc<Self>, event: u32) {
        unsafe extern "C" fn on_event(event: *const TweenEvent, user: *mut c_void) {
            // SAFETY: `user` is the step shared below, not released while this runs; the event is lent.
            let (step, event) = unsafe { (shared::<Step>(user), &*event) };
            match (step.wait(), step.tween.upgrade()) {
                (Some(wait), Some(tween)) if event.kind == TWEEN_EVENT_START => {
                    tween.pacer().inspect(|pacer| pacer.begin_wait(tween.id(), Rc::clone(&step), wait));
                }
                (_, Some(tween)) if event.kind == TWEEN_EVENT_SIGNAL => {
                    let name = step.clip().map(|(instance, _)| instance.clip.bind().signal_name(event.signal));
                    tween.emit(&tween.runtime.names.signaled, Some(&name.unwrap_or_default().to_variant()));
                }
                (None, _) => step.announce_end(),
                _ => {}
            }
        }
        tween_add_callback(self.id(), event, Some(on_event), share(Rc::clone(self)), Some(release::<Self>));
    }

    /// Has its signal emitted, if a script has asked for that.
    pub fn announce_end(&self) {
        let listener = self.peek(|extra| {
            extra.signal_owed = false;
            extra.listener.clone()
        });
        listener.into_iter().for_each(emit_later);
    }

    /// Ends a step that the tween has waited for.
    pub fn end_wait(&self, wait: &Wait) {
        self.timed_out.set(matches!(wait, Wait::Signal(wait) if wait.timed_out.get()));
        self.announce_end();
    }

    /// Resumes the scripts that still await the step.
    pub fn settle_signal(&self) {
        if self.peek(|extra| extra.signal_owed.then_some(())).is_some() {
            self.announce_end();
        }
    }

    /// For a step that its tween has refused. A subtween is left as the script has it.
    pub fn withdraw(&self) {
        drop(self.action.take());
        tween_kill(self.id());
    }

    /// For a step that its tween has not handed to a root.
    pub fn discard(&self, reason: u32) {
        self.retire(reason);
        tween_kill(self.id());
    }

    /// Lets go of the script's values, one of which may hold this step. A subtween ends for that `reason`.
    pub fn retire(&self, reason: u32) {
        self.subtween().inspect(|tween| tween.kill(reason));
        self.settle_signal();
        drop((self.action.take(), self.extra.take()));
    }
}

/// Has a LibTweener emit its signal. Once the game quits there is no runtime, and no script is woken.
pub fn emit_later(mut tweener: Gd<Object>) {
    if let Some(runtime) = runtime::current() {
        runtime.announce_later(move || _ = runtime::current().map(|_| tweener.emit_signal(ENDED_SIGNAL, &[])));
    }
}
