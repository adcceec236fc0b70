//! What both sides are asked to play.

use std::array::from_fn;

use fastrand::Rng;
use tween::*;

/// It is exact in a float, so that the loop's sum of frames does not drift from the library's.
pub const DT: f64 = 1.0 / 64.0;

/// Tweens last from 6 to 12 and are timed from here on, so that they are on both halves of their curves.
pub const HEAD_START: f32 = 4.0;
pub const RETARGET_TIME: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    Bezier,
    Spring,
    Oklab,
    Doubles,
    Integer,
    Angle,
    Retargeted,
    Shake,
    Setter,
    Keys,
    Steps,
    Linear,
    Path,
    EvenPath,
    Quaternion,
    Color8,
    Wide,
}

impl Kind {
    /// Half of a mixture is drawn from these, and the other half is plain.
    const MIXED: [Self; 9] = {
        use Kind::*;
        [Bezier, Spring, Oklab, Doubles, Integer, Angle, Retargeted, Shake, Setter]
    };

    /// The type of its value, and the number of components.
    pub fn format(self) -> (u32, usize) {
        match self {
            Self::Oklab => (TWEEN_TYPE_COLOR, 3),
            Self::Doubles => (TWEEN_TYPE_F64, 3),
            Self::Integer => (TWEEN_TYPE_I32, 1),
            Self::Angle => (TWEEN_TYPE_DEGREES, 1),
            Self::Quaternion => (TWEEN_TYPE_QUATERNION, 4),
            Self::Color8 => (TWEEN_TYPE_COLOR8, 4),
            Self::Wide => (TWEEN_TYPE_F32, 16),
            _ => (TWEEN_TYPE_F32, 3),
        }
    }

    pub fn bytes(self) -> usize {
        match self.format() {
            (TWEEN_TYPE_COLOR8, count) => count,
            (TWEEN_TYPE_F64, count) => 8 * count,
            (_, count) => 4 * count,
        }
    }

    fn draw(self, random: &mut Rng) -> [f32; 16] {
        let numbers: [f32; 16] = from_fn(|_| random.f32());
        match self {
            // These stay inside sRGB when they are mixed.
            Self::Oklab => numbers.map(|number| 0.25 + 0.6 * number),
            Self::Integer => numbers.map(|number| (number * 10_000.0).floor()),
            Self::Color8 => numbers.map(|number| (number * 256.0).floor()),
            Self::Angle => numbers.map(|number| number * 360.0),
            Self::Quaternion => {
                let length = numbers[..4].iter().map(|number| (number - 0.5).powi(2)).sum::<f32>().sqrt();
                numbers.map(|number| (number - 0.5) / length)
            }
            _ => numbers,
        }
    }
}

/// How values reach their objects.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Direct,
    Batch,
}

#[derive(Clone, Copy)]
pub struct Workload {
    /// None is the mixture.
    pub kind: Option<Kind>,
    pub count: usize,
    pub route: Route,
}

/// One tween. Each kind uses the fields that it needs.
pub struct Plan {
    pub kind: Kind,
    pub from: [f32; 16],
    /// For a shake, the amplitude.
    pub to: [f32; 16],
    /// For a spring, the period.
    pub duration: f32,
    pub waypoints: [[f32; 3]; 3],
    pub new_goal: [f32; 3],
    pub seed: u64,
}

impl Workload {
    pub fn plans(self) -> Vec<Plan> {
        let random = &mut Rng::with_seed(1);
        let plan = |_| {
            let mixed = if random.bool() { Kind::Plain } else { Kind::MIXED[random.usize(..Kind::MIXED.len())] };
            let kind = self.kind.unwrap_or(mixed);
            Plan {
                kind,
                from: kind.draw(random),
                to: kind.draw(random),
                duration: 6.0 + 6.0 * random.f32(),
                waypoints: from_fn(|_| from_fn(|_| random.f32())),
                new_goal: from_fn(|_| random.f32()),
                seed: random.u64(..),
            }
        };
        (0..self.count).map(plan).collect()
    }
}
