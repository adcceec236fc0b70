//! Random nested timelines, as plain descriptions.

use fastrand::Rng;
use tween::*;

pub const TARGETS: usize = 4;

/// Which kinds of animation a plan may have beside tweens, calls and timelines.
#[derive(Clone, Copy)]
pub struct Variety {
    /// Springs, shakes, paths and the further repeat styles.
    pub extras: bool,
    /// Children that overlap, and gaps between iterations.
    pub tangled: bool,
    /// The share of animations that have a listener.
    pub heard: f32,
}

#[derive(Debug)]
pub enum Motion {
    To,
    From,
    FromTo,
    By,
    Shake,
}

#[derive(Debug)]
pub enum Placing {
    Append,
    Join,
    At(f64),
    AfterGap(f64),
}

#[derive(Debug)]
pub enum Kind {
    Tween { target: usize, motion: Motion, values: [f32; 2], duration: f64, ease: [u32; 2], shaping: Shaping },
    Call,
    Timeline(Vec<(Placing, Plan)>),
}

#[derive(Debug)]
pub enum Shaping {
    None,
    Waypoint(f32),
    Spring,
}

#[derive(Debug)]
pub struct Plan {
    pub kind: Kind,
    pub delay: f64,
    pub repeats: i32,
    pub gap: f64,
    pub style: u32,
    pub speed: f64,
    pub heard: bool,
}

pub struct Planner {
    pub random: Rng,
    /// Times are multiples of this, so that many boundaries tie: exactly, or but for rounding.
    unit: f64,
    variety: Variety,
}

impl Planner {
    pub fn new(seed: u64, variety: Variety) -> Self {
        Self { random: Rng::with_seed(seed), unit: if seed.is_multiple_of(2) { 0.125 } else { 0.1 }, variety }
    }

    fn time(&mut self, most_units: u8) -> f64 {
        f64::from(self.random.u8(..=most_units)) * self.unit
    }

    fn sometimes<T: Default>(&mut self, value: impl FnOnce(&mut Self) -> T) -> T {
        if self.random.u8(..3) == 0 { value(self) } else { T::default() }
    }

    pub fn root(&mut self) -> Plan {
        let depth = self.random.u8(..4);
        self.plan(depth)
    }

    /// A looping sequence of tweens that have no timing of their own but a speed.
    pub fn chain(&mut self) -> Plan {
        let links = (0..self.random.u8(1..6)).map(|_| {
            let (kind, link) = (self.tween(), self.plan(0));
            (Placing::Append, Plan { kind, delay: 0.0, repeats: 0, gap: 0.0, style: TWEEN_REPEAT_RESTART, ..link })
        });
        let kind = Kind::Timeline(links.collect());
        let style = self.sometimes(|_| TWEEN_REPEAT_YOYO);
        Plan { kind, repeats: self.random.i32(0..8), style, ..self.plan(0) }
    }

    fn plan(&mut self, depth: u8) -> Plan {
        let kind = match depth {
            0 if self.random.u8(..6) == 0 => Kind::Call,
            0 => self.tween(),
            _ => {
                let in_sequence = self.random.bool() || !self.variety.tangled;
                Kind::Timeline((0..self.random.u8(1..5)).map(|_| self.step(depth, in_sequence)).collect())
            }
        };
        let has_styles = self.variety.extras && matches!(kind, Kind::Tween { .. });
        Plan {
            kind,
            delay: self.sometimes(|planner| planner.time(4)),
            repeats: self.sometimes(|planner| planner.random.i32(1..4)),
            gap: if self.variety.tangled { self.sometimes(|planner| planner.time(3)) } else { 0.0 },
            style: self.random.u32(..=if has_styles { TWEEN_REPEAT_INCREMENTAL } else { TWEEN_REPEAT_YOYO }),
            speed: [1.0, 1.0, 1.0, 0.5, 2.0][self.random.usize(..5)],
            heard: self.random.f32() < self.variety.heard,
        }
    }

    fn step(&mut self, depth: u8, in_sequence: bool) -> (Placing, Plan) {
        let placing = match self.random.u8(..4) {
            0 if !in_sequence => Placing::Join,
            1 if !in_sequence => Placing::At(self.time(8)),
            2 if !in_sequence => Placing::AfterGap(self.time(4) - self.time(2)),
            _ => Placing::Append,
        };
        let depth = self.random.u8(..depth);
        (placing, self.plan(depth))
    }

    fn tween(&mut self) -> Kind {
        let extra = if self.variety.extras { self.random.u8(..8) } else { u8::MAX };
        let motions = [Motion::To, Motion::To, Motion::From, Motion::FromTo, Motion::By];
        let mut value = || f32::from(self.random.i8(-10..=10));
        let (values, waypoint) = ([value(), value()], value());
        Kind::Tween {
            target: self.random.usize(..TARGETS),
            motion: if extra == 0 { Motion::Shake } else { self.random.choice(motions).expect("there are some") },
            values,
            duration: self.time(6),
            // Not Expo, Circ or Elastic, which are so steep at an end that rounding in the time shows in the value.
            ease: [[0, 1, 2, 3, 8, 10, 11][self.random.usize(..7)], self.random.u32(..4)],
            shaping: match extra {
                1 => Shaping::Waypoint(waypoint),
                2 => Shaping::Spring,
                _ => Shaping::None,
            },
        }
    }
}
