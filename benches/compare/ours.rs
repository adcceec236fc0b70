//! The workloads on libtween.
//!
//! Every call here rests on one fact: a scene's objects never move, and outlive its manager.

use std::ffi::c_void;
use std::ptr::{null, null_mut};

use tween::*;

use crate::scene::{self, DT, Eases, HEAD_START, Move, Object, Scene};

type Frame = dyn FnMut(TweenManager, &mut [Object]);

pub struct Ours {
    manager: TweenManager,
    objects: Vec<Object>,
    frame: Box<Frame>,
}

impl Scene for Ours {
    fn frame(&mut self) {
        (self.frame)(self.manager, &mut self.objects);
    }

    fn values(&self) -> Vec<f64> {
        scene::positions(&self.objects)
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        c!(tween_manager_destroy(self.manager));
    }
}

fn start(object: &mut Object, to: Move) -> TweenId {
    c!(tween_to_floats(object.manager, object.value.as_mut_ptr(), 3, to.end.as_ptr(), to.duration.into()))
}

fn start_steady(object: &mut Object) -> TweenId {
    let to = object.steady_move();
    start(object, to)
}

/// # Safety
/// `object` is one.
unsafe extern "C" fn start_another(_: *const TweenEvent, object: *mut c_void) {
    // SAFETY: the caller vouches for the object.
    let object = unsafe { &mut *object.cast::<Object>() };
    let to = object.short_move();
    let id = start(object, to);
    c!(tween_add_callback(id, TWEEN_EVENT_COMPLETE, Some(start_another), (&raw mut *object).cast(), None));
}

impl Ours {
    fn new(count: usize, each: impl FnMut(&mut Object)) -> Self {
        let (manager, mut objects) = (c!(tween_manager_create(null())), scene::objects(count));
        objects.iter_mut().for_each(|object| object.manager = manager);
        objects.iter_mut().for_each(each);
        Self { manager, objects, frame: Box::new(|manager, _| _ = c!(tween_manager_update(manager, DT))) }
    }

    fn with_head_start(self) -> Box<Self> {
        c!(tween_manager_update(self.manager, HEAD_START));
        Box::new(self)
    }

    pub fn steady(count: usize, eases: Eases) -> Box<dyn Scene> {
        let each = |object: &mut Object| {
            let id = start_steady(object);
            if eases == Eases::Mixed {
                let curve = object.curve() + 2;
                c!(tween_set_ease(id, curve / 3, curve % 3));
            }
        };
        Self::new(count, each).with_head_start()
    }

    pub fn churn(count: usize) -> Box<dyn Scene> {
        // SAFETY: it is given an object.
        scene::warmed_up(Self::new(count, |object| unsafe { start_another(null(), (&raw mut *object).cast()) }))
    }

    pub fn sequences(count: usize) -> Box<dyn Scene> {
        scene::warmed_up(Self::new(count, |object| {
            let timeline = c!(tween_timeline_create(object.manager));
            for step in [(); 8].map(|()| object.step_of_sequence()) {
                let child = start(object, step);
                c!(tween_timeline_append(timeline, child));
            }
            c!(tween_set_repeat(timeline, TWEEN_FOREVER, 0.0, TWEEN_REPEAT_RESTART));
        }))
    }

    pub fn waiting(count: usize) -> Box<dyn Scene> {
        let each = |object: &mut Object| {
            let (id, delay) = (start_steady(object), object.delay());
            c!(tween_set_delay(id, delay.into()));
        };
        Self::new(count, each).with_head_start()
    }

    pub fn creation(count: usize) -> Box<dyn Scene> {
        let mut moves = Vec::with_capacity(count);
        let mut scene = Self::new(count, |object| moves.push(object.steady_move()));
        scene.frame = Box::new(move |manager, objects| {
            objects.iter_mut().zip(&moves).for_each(|(object, &to)| _ = start(object, to));
            c!(tween_manager_update(manager, HEAD_START));
        });
        Box::new(scene)
    }

    pub fn rolling_back(count: usize, action: Rollback) -> Box<dyn Scene> {
        let mut scene = Self::new(count, |object| _ = start_steady(object)).with_head_start();
        let snapshot = c!(tween_snapshot_create(scene.manager));
        scene.frame = Box::new(move |manager, _| _ = action(manager, snapshot));
        scene
    }
}

type Rollback = fn(TweenManager, TweenSnapshot) -> TweenStatus;

pub const ROLLBACK: [(&str, Rollback); 3] = [
    ("a snapshot", |_, snapshot| c!(tween_snapshot_save(snapshot))),
    ("a restore", |_, snapshot| c!(tween_snapshot_restore(snapshot))),
    ("a checksum", |manager, _| c!(tween_manager_get_checksum(manager, &mut 0))),
];

/// What is done to one timeline of staggered children, each with a COMPLETE callback.
#[derive(Clone, Copy, PartialEq)]
pub enum StaggerStep {
    Build,
    Play,
    Seek,
    Complete,
    Kill,
}

impl StaggerStep {
    pub const ALL: [(&str, Self); 5] = [
        ("building a stagger", Self::Build),
        ("playing it, in 60 frames", Self::Play),
        ("seeking to its end and back", Self::Seek),
        ("completing it", Self::Complete),
        ("killing it", Self::Kill),
    ];
}

pub struct Stagger;

extern "C" fn ignore(_: *const TweenEvent, _: *mut c_void) {}

impl Stagger {
    const SPREAD: f64 = 0.9;

    fn build(manager: TweenManager, objects: &mut [Object]) -> TweenId {
        let child = |object: &mut Object| {
            let id = start(object, Move { end: [1.0; 3], duration: 0.05 });
            c!(tween_add_callback(id, TWEEN_EVENT_COMPLETE, Some(ignore), null_mut(), None));
            id
        };
        let children: Vec<_> = objects.iter_mut().map(child).collect();
        let (count, order) = (children.len() as u32, TWEEN_STAGGER_FROM_CENTER | TWEEN_STAGGER_TOTAL);
        let timeline =
            c!(tween_timeline_stagger(manager, children.as_ptr(), count, Self::SPREAD, order, TWEEN_FLAG_KEEP));
        c!(tween_manager_update(manager, 0.0));
        timeline
    }

    /// A scene whose one frame is `step`.
    pub fn before(step: StaggerStep, count: usize) -> Box<dyn Scene> {
        let mut scene = Ours::new(count, |_| {});
        let timeline = if step == StaggerStep::Build { 0 } else { Self::build(scene.manager, &mut scene.objects) };
        scene.frame = Box::new(move |manager, objects| match step {
            StaggerStep::Build => _ = Self::build(manager, objects),
            StaggerStep::Play => (0..60).for_each(|_| _ = c!(tween_manager_update(manager, DT))),
            StaggerStep::Seek => [1.0, 0.0].into_iter().for_each(|time| _ = c!(tween_seek(timeline, time, 0))),
            StaggerStep::Complete => _ = c!(tween_complete(timeline)),
            StaggerStep::Kill => _ = c!(tween_kill(timeline)),
        });
        Box::new(scene)
    }
}
