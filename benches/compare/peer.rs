//! The workloads on the `tween` crate at its fastest: a plain Vec of tweeners, with no handles and no callbacks.

use std::ops::{Add, Sub};

use ::peer::{QuadInOut, Tween, TweenValue, Tweener};

use crate::scene::{self, DT, Eases, HEAD_START, Move, Object, Scene};

#[derive(Clone, Copy, Debug)]
struct Vec3([f32; 3]);

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}

impl TweenValue for Vec3 {
    fn scale(self, scale: f32) -> Self {
        Self(self.0.map(|part| part * scale))
    }
}

macro_rules! curves {
    ($($name:ident)+) => {
        #[derive(Clone, Copy)]
        enum Curve {
            $($name,)+
        }

        const CURVES: [Curve; 31] = [$(Curve::$name,)+];

        impl Tween<Vec3> for Curve {
            #[inline(always)]
            fn tween(&mut self, delta: Vec3, progress: f32) -> Vec3 {
                match self {
                    $(Self::$name => ::peer::$name.tween(delta, progress),)+
                }
            }
        }
    };
}
curves! {
    Linear SineIn SineOut SineInOut QuadIn QuadOut QuadInOut CubicIn CubicOut CubicInOut QuartIn QuartOut QuartInOut
    QuintIn QuintOut QuintInOut ExpoIn ExpoOut ExpoInOut CircIn CircOut CircInOut BackIn BackOut BackInOut
    ElasticIn ElasticOut ElasticInOut BounceIn BounceOut BounceInOut
}

fn tweener<T: Tween<Vec3>>(from: [f32; 3], to: Move, ease: T) -> Tweener<Vec3, f32, T> {
    Tweener::new(Vec3(from), Vec3(to.end), to.duration, ease)
}

/// Each item of state drives the object that it points to.
struct Loop<State, Step> {
    objects: Vec<Object>,
    items: Vec<(State, *mut Object)>,
    step: Step,
}

fn looping<State, Step: Fn(&mut State, &mut Object)>(
    count: usize,
    start: impl Fn(&mut Object) -> State,
    step: Step,
) -> Loop<State, Step> {
    let mut objects = scene::objects(count);
    let items = objects.iter_mut().map(|object| (start(object), &raw mut *object)).collect();
    Loop { objects, items, step }
}

impl<State, Step: Fn(&mut State, &mut Object)> Scene for Loop<State, Step> {
    fn frame(&mut self) {
        for (state, object) in &mut self.items {
            // SAFETY: it points into `objects`, which never moves, and nothing else is borrowing that.
            (self.step)(state, unsafe { &mut **object });
        }
    }

    fn values(&self) -> Vec<f64> {
        scene::positions(&self.objects)
    }
}

#[inline(always)]
fn advance<T: Tween<Vec3>>(tweener: &mut Tweener<Vec3, f32, T>, object: &mut Object) {
    object.value[..3].copy_from_slice(&tweener.move_by(DT as f32).0);
}

pub fn steady(count: usize, eases: Eases) -> Box<dyn Scene> {
    fn with<T: Tween<Vec3> + 'static>(count: usize, ease: impl Fn(&mut Object) -> T) -> Box<dyn Scene> {
        let start = |object: &mut Object| {
            let mut tweener = tweener(object.position(), object.steady_move(), ease(object));
            tweener.move_to(HEAD_START as f32);
            tweener
        };
        Box::new(looping(count, start, advance))
    }
    match eases {
        Eases::Quad => with(count, |_| QuadInOut),
        Eases::Mixed => with(count, |object| CURVES[object.curve() as usize]),
    }
}

pub fn churn(count: usize) -> Box<dyn Scene> {
    let start = |object: &mut Object| tweener(object.position(), object.short_move(), QuadInOut);
    scene::warmed_up(looping(count, start, move |tweener, object| {
        advance(tweener, object);
        if tweener.is_finished() {
            *tweener = start(object);
        }
    }))
}

pub fn sequences(count: usize) -> Box<dyn Scene> {
    let start = |object: &mut Object| {
        let mut from = object.position();
        let steps = [(); 8].map(|()| object.step_of_sequence());
        (0, steps.map(|step| tweener(std::mem::replace(&mut from, step.end), step, QuadInOut)))
    };
    scene::warmed_up(looping(count, start, |(current, steps), object| {
        let left_over = steps[*current].current_time - steps[*current].duration;
        if left_over + DT as f32 >= 0.0 {
            *current = (*current + 1) % steps.len();
            steps[*current].current_time = left_over;
        }
        advance(&mut steps[*current], object);
    }))
}

pub fn waiting(count: usize) -> Box<dyn Scene> {
    let start = |object: &mut Object| {
        let mut tweener = tweener(object.position(), object.steady_move(), QuadInOut);
        tweener.current_time = -object.delay();
        tweener
    };
    Box::new(looping(count, start, |tweener, object| {
        let value = tweener.move_by(DT as f32);
        if tweener.is_started() {
            object.value[..3].copy_from_slice(&value.0);
        }
    }))
}
