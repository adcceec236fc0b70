//! What every side of a comparison is given: the same objects, and the same random moves.

use fastrand::Rng;

pub const MANY: usize = 100_000;
pub const LIVE: usize = 10_000;

pub const DT: f64 = 1.0 / 60.0;

/// Steady tweens last from 1.5 to 4 and are timed from this far in, so that they are on both halves of their curves.
pub const HEAD_START: f64 = 1.0;

/// Few enough that no steady tween ends.
pub const STEADY_FRAMES: usize = 24;

/// Long enough for tweens that began together to have drifted apart.
pub const WARM_UP_FRAMES: usize = 240;

pub trait Scene {
    fn frame(&mut self);

    /// What it has moved, for comparing with the other side.
    fn values(&self) -> Vec<f64>;
}

pub fn warmed_up(mut scene: impl Scene + 'static) -> Box<dyn Scene> {
    (0..WARM_UP_FRAMES).for_each(|_| scene.frame());
    Box::new(scene)
}

#[derive(Clone)]
#[repr(C, align(64))]
pub struct Object {
    /// The first three are its position.
    pub value: [f32; 8],
    pub random: Rng,
    /// For its callbacks.
    pub manager: u64,
}

const _: () = assert!(size_of::<Object>() == 64);

pub fn objects(count: usize) -> Vec<Object> {
    (0..count as u64).map(|seed| Object { value: [0.0; 8], random: Rng::with_seed(seed), manager: 0 }).collect()
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Move {
    pub end: [f32; 3],
    pub duration: f32,
}

impl Object {
    pub fn position(&self) -> [f32; 3] {
        [self.value[0], self.value[1], self.value[2]]
    }

    fn next_move(&mut self, duration: f32) -> Move {
        Move { end: [(); 3].map(|()| self.random.f32()), duration }
    }

    pub fn steady_move(&mut self) -> Move {
        let duration = 1.5 + 2.5 * self.random.f32();
        self.next_move(duration)
    }

    /// From 0.1 to 0.5, and never within rounding of a frame's end, where the sides might end it on different frames.
    pub fn short_move(&mut self) -> Move {
        let frames = self.random.u8(6..30) as f32 + 0.01 + 0.98 * self.random.f32();
        self.next_move(frames * DT as f32)
    }

    pub fn step_of_sequence(&mut self) -> Move {
        let duration = 0.2 + 0.4 * self.random.f32();
        self.next_move(duration)
    }

    pub fn delay(&mut self) -> f32 {
        10.0 + 10.0 * self.random.f32()
    }

    /// 0 is Linear; the rest are the ten Penner families in three modes each.
    pub fn curve(&mut self) -> u32 {
        self.random.u32(..31)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Eases {
    Quad,
    Mixed,
}

pub fn positions(objects: &[Object]) -> Vec<f64> {
    objects.iter().flat_map(Object::position).map(f64::from).collect()
}

/// Panics unless two scenes leave the same values. One in a thousand may differ, for a jump, such as a loop's or a
/// step's, can fall on either side of a frame.
pub fn assert_agree(name: &str, frames: usize, tolerance: f64, sides: [Box<dyn Scene>; 2]) {
    let [ours, theirs] = sides.map(|mut scene| {
        (0..frames).for_each(|_| scene.frame());
        scene.values()
    });
    assert_eq!(ours.len(), theirs.len(), "{name}");
    let alike = ours.iter().zip(&theirs).filter(|(a, b)| (*a - *b).abs() < tolerance).count();
    assert!(ours.len() - alike <= ours.len() / 1000, "{name}: only {alike} of {} values agree", ours.len());
}

/// The least that any library has to do.
pub struct Floor {
    objects: Vec<Object>,
    pointers: Vec<*mut [f32; 3]>,
    time: f32,
}

impl Floor {
    pub fn scene(count: usize) -> Box<dyn Scene> {
        let mut objects = objects(count);
        let pointers = objects.iter_mut().map(|object| (&raw mut object.value).cast()).collect();
        Box::new(Self { objects, pointers, time: 0.0 })
    }
}

impl Scene for Floor {
    fn frame(&mut self) {
        self.time += DT as f32;
        for &pointer in &self.pointers {
            // SAFETY: it points into `objects`, which never moves.
            unsafe { pointer.write([self.time; 3]) }
        }
    }

    fn values(&self) -> Vec<f64> {
        positions(&self.objects)
    }
}
