//! The library's formulas as a game programmer would write them: in floats, with their parameters as constants.

use std::array::from_fn;
use std::f32::consts::TAU;

use tween::TweenKey;

pub type Vec3 = [f32; 3];

pub const BOUNCE: f32 = 0.5;
pub const SHAKE_FREQUENCY: f32 = 10.0;
pub const STEPS: f32 = 8.0;

/// Times and values.
pub const LINEAR_STOPS: [[f32; 2]; 5] = [[0.0, 0.0], [0.25, 0.5], [0.5, 1.125], [0.625, 0.875], [1.0, 1.0]];

pub static KEYS: [TweenKey; 4] = [key(0.0, 0.0, 0.0), key(0.4, 0.8, 1.5), key(0.55, 0.6, -0.5), key(1.0, 1.0, 0.0)];

const fn key(time: f32, value: f32, slope: f32) -> TweenKey {
    TweenKey { time, value, in_tangent: slope, out_tangent: slope, in_weight: 0.0, out_weight: 0.0 }
}

/// Rounds a number that is not negative down. Without SSE4.1, `floor` would be a call.
fn whole(number: f32) -> f32 {
    number as i32 as f32
}

/// Rounds a number from 0 to 2^23 to the nearest. Rust's saturating casts would slow the loop more than C's do.
pub fn nearest(number: f32) -> u32 {
    (number + (1 << 23) as f32).to_bits() & 0x7f_ffff
}

fn smooth_step(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

#[inline(always)]
pub fn mix<const N: usize>(from: &[f32], to: &[f32], share: f32) -> [f32; N] {
    let mut mixed = [0.0; N];
    for index in 0..N {
        mixed[index] = from[index] + (to[index] - from[index]) * share;
    }
    mixed
}

pub fn quad_in_out(t: f32) -> f32 {
    if t < 0.5 { 2.0 * t * t } else { 1.0 - 2.0 * (1.0 - t) * (1.0 - t) }
}

/// `cubic-bezier(.25, .1, .25, 1)`, by Newton's method.
pub fn bezier(t: f32) -> f32 {
    let powers = |first: f32, second: f32| [3.0 * first, 3.0 * second - 6.0 * first, 1.0 + 3.0 * (first - second)];
    let (x, y, mut s) = (powers(0.25, 0.25), powers(0.1, 1.0), t);
    for _ in 0..8 {
        let miss = s * (x[0] + s * (x[1] + s * x[2])) - t;
        if miss.abs() < 1e-6 {
            break;
        }
        s -= miss / (x[0] + s * (2.0 * x[1] + s * 3.0 * x[2]));
    }
    s * (y[0] + s * (y[1] + s * y[2]))
}

pub fn spring(periods: f32) -> f32 {
    let (damping, phase) = (1.0 - BOUNCE, TAU * periods);
    let ringing = (1.0 - damping * damping).sqrt();
    let (sine, cosine) = (ringing * phase).sin_cos();
    1.0 - (-damping * phase).exp() * (cosine + damping / ringing * sine)
}

pub fn steps(t: f32) -> f32 {
    whole(t * STEPS) / STEPS
}

pub fn linear(t: f32) -> f32 {
    let leg = LINEAR_STOPS[1..4].iter().filter(|stop| stop[0] <= t).count();
    let ([start, from], [end, to]) = (LINEAR_STOPS[leg], LINEAR_STOPS[leg + 1]);
    from + (to - from) * (t - start) / (end - start)
}

pub fn keyframed(t: f32) -> f32 {
    let leg = KEYS[1..3].iter().filter(|key| key.time <= t).count();
    let (from, to) = (&KEYS[leg], &KEYS[leg + 1]);
    let width = to.time - from.time;
    let s = (t - from.time) / width;
    let bend = width * s * (1.0 - s) * (from.out_tangent * (1.0 - s) - to.in_tangent * s);
    from.value + (to.value - from.value) * smooth_step(s) + bend
}

/// For an angle from -360 on.
pub fn wrapped(degrees: f32) -> f32 {
    degrees - 360.0 * (whole(degrees / 360.0 + 1.0) - 1.0)
}

fn transform(matrix: [Vec3; 3], [a, b, c]: Vec3) -> Vec3 {
    matrix.map(|row| row[0] * a + row[1] * b + row[2] * c)
}

/// The cube roots of a colour's cone responses. OKLab is a linear map of them, so mixing either gives the same.
pub fn cone_roots(srgb: Vec3) -> Vec3 {
    let light = srgb.map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) });
    let cones = [[0.412_221, 0.536_333, 0.051_446], [0.211_903, 0.680_7, 0.107_397], [0.088_302, 0.281_719, 0.629_979]];
    transform(cones, light).map(f32::cbrt)
}

#[inline]
pub fn srgb(cone_roots: Vec3) -> Vec3 {
    let primaries =
        [[4.076_742, -3.307_712, 0.230_97], [-1.268_438, 2.609_757, -0.341_319], [-0.004_196, -0.703_419, 1.707_615]];
    let light = transform(primaries, cone_roots.map(|root| root * root * root));
    light.map(|part| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 })
}

/// The finaliser of SplitMix64.
fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

pub fn noise_streams(seed: u64) -> [u64; 3] {
    from_fn(|axis| scramble(scramble(seed).wrapping_add(axis as u64)))
}

/// Value noise whose knots alternate in sign. It leaves out the first knot's being zero, which is long past.
#[inline]
pub fn noise(stream: u64, time: f32) -> f32 {
    let knot = |index: u64| {
        let size = 0.25 + 0.75 * (scramble(stream ^ index) >> 40) as f32 / (1 << 24) as f32;
        f32::from_bits(size.to_bits() | ((index ^ stream) as u32) << 31)
    };
    let along = 2.0 * SHAKE_FREQUENCY * time;
    let (from, to) = (knot(along as u32 as u64), knot(along as u32 as u64 + 1));
    from + (to - from) * smooth_step(along - whole(along))
}

const LEGS: usize = 4;
const CHORDS: usize = 32;
const MARKS: usize = LEGS * CHORDS;

/// The points, with both ends doubled.
pub struct Path(pub [Vec3; LEGS + 3]);

impl Path {
    /// Catmull-Rom.
    #[inline]
    pub fn at(&self, t: f32) -> Vec3 {
        let leg = ((t * LEGS as f32) as u32 as usize).min(LEGS - 1);
        let (s, [a, b, c, d]) = (t * LEGS as f32 - leg as f32, from_fn(|index| &self.0[leg + index]));
        let (rise, leaving, arriving) = (smooth_step(s), 0.5 * s * (1.0 - s) * (1.0 - s), 0.5 * s * s * (1.0 - s));
        from_fn(|i| b[i] + (c[i] - b[i]) * rise + (c[i] - a[i]) * leaving - (d[i] - b[i]) * arriving)
    }
}

/// The distance along a path at even steps of its parameter.
pub struct Ruler([f32; MARKS + 1]);

impl Ruler {
    pub fn new(path: &Path) -> Self {
        let (mut previous, mut distance) = (path.at(0.0), 0.0);
        Self(from_fn(|mark| {
            let point = path.at(mark as f32 / MARKS as f32);
            distance += point.iter().zip(previous).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt();
            previous = point;
            distance
        }))
    }

    /// The parameter at a share of the distance, allowing for the change of speed within a chord.
    #[inline]
    pub fn parameter(&self, share: f32) -> f32 {
        let (distance, chord) = (share * self.0[MARKS], |mark: usize| self.0[mark + 1] - self.0[mark]);
        let mark = self.0[1..MARKS].partition_point(|&reached| reached <= distance);
        let within = (distance - self.0[mark]) / chord(mark);
        let (before, after) = (mark - usize::from(mark % CHORDS > 0), mark + usize::from(mark % CHORDS < CHORDS - 1));
        let gain = ((chord(after) - chord(before)) / ((after - before) as f32 * chord(mark))).clamp(-1.99, 1.99);
        let entry = 1.0 - gain / 2.0;
        (mark as f32 + 2.0 * within / (entry + (entry * entry + 2.0 * gain * within).sqrt())) / MARKS as f32
    }
}
