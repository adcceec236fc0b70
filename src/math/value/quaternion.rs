//! Rotations as x, y, z, w. Slerp is from Shoemake, *Animating Rotation with Quaternion Curves* (1985).

use std::array::from_fn;
use std::f64::consts::PI;

use crate::math::real::{Real, polynomial};

pub type Quaternion = [f64; 4];

pub const IDENTITY: Quaternion = [0.0, 0.0, 0.0, 1.0];

#[inline(always)]
pub fn dot<R: Real>(a: [R; 4], b: [R; 4]) -> R {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// Zero counts as no rotation.
#[inline(always)]
pub fn unit<R: Real>(mut q: [R; 4]) -> [R; 4] {
    let length = dot(q, q).sqrt();
    for (part, identity) in q.iter_mut().zip(IDENTITY) {
        *part = R::select(length.constant(0.0).below(length), *part / length, length.constant(identity));
    }
    q
}

pub fn normalized(q: Quaternion) -> Quaternion {
    unit(q)
}

/// `q` or its negation, the same rotation, whichever is the short way from `from`.
pub fn aligned(from: Quaternion, q: Quaternion) -> Quaternion {
    if dot(from, q) < 0.0 { q.map(|part| -part) } else { q }
}

pub fn product([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion) -> Quaternion {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

pub fn inverse([x, y, z, w]: Quaternion) -> Quaternion {
    [-x, -y, -z, w]
}

/// The local rotation that turns `from` into `to`.
pub fn between(from: Quaternion, to: Quaternion) -> Quaternion {
    normalized(product(inverse(from), to))
}

/// The rotation of at most half a turn whose x, y and z are these.
pub fn with_axis_part([x, y, z]: [f64; 3]) -> Quaternion {
    normalized([x, y, z, (1.0 - x * x - y * y - z * z).max(0.0).sqrt()])
}

/// Makes two ends ready for [`weights`]: of unit length, with the second on the short way from the first.
pub fn short_way(ends: [[f32; 4]; 2]) -> [[f32; 4]; 2] {
    let nearly_unit = |end: Quaternion| if (dot(end, end) - 1.0).abs() < 1e-5 { end } else { normalized(end) };
    let [from, to] = ends.map(|end| nearly_unit(end.map(f64::from)));
    [from, aligned(from, to)].map(|end| end.map(|part| part as f32))
}

/// The angle between two quaternions, in half turns; never quite 0, so that it can be divided by.
pub fn arc(a: Quaternion, b: Quaternion) -> f64 {
    let cosine = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    (libm::acos(if cosine < 1.0 { cosine.max(-1.0) } else { 1.0 }) / PI).max(1e-6)
}

/// The weights, in single precision, of two unit ends whose dot product is `cosine`, at `t` along the arc between them.
#[inline(always)]
pub fn weights<R: Real>(cosine: R, t: R) -> [R; 2] {
    // The arc cosine is formula 4.4.46 of Abramowitz and Stegun. The arc is kept from 0, so that it can be divided by.
    const ARC: [f64; 8] = [
        1.570_796_305,
        -0.214_598_801_6,
        0.088_978_987_4,
        -0.050_174_304_6,
        0.030_891_881,
        -0.017_088_125_6,
        0.006_670_090_1,
        -0.001_262_491_1,
    ];
    let (one, least) = (t.constant(1.0), t.constant(1e-12));
    let gap = R::select(least.below(one - cosine), one - cosine, least);
    let arc = gap.sqrt() * polynomial(cosine, &ARC) * t.constant(1.0 / PI);
    weights_on_arc(arc, t)
}

/// The weights of the two ends of an arc, at `t` along it.
#[inline(always)]
pub fn weights_on_arc<R: Real>(arc: R, t: R) -> [R; 2] {
    let whole = arc.sin_pi();
    [((t.constant(1.0) - t) * arc).sin_pi() / whole, (t * arc).sin_pi() / whole]
}

/// `arc` is that between the two ends.
#[inline(never)]
pub fn slerp([a, b]: [Quaternion; 2], arc: f64, t: f64) -> Quaternion {
    let [of_a, of_b] = weights_on_arc(arc, t);
    from_fn(|index| a[index] * of_a + b[index] * of_b)
}

/// Applies a rotation several times, or a share of it once.
pub fn power(rotation: Quaternion, times: f64) -> Quaternion {
    let rotation = aligned(IDENTITY, rotation);
    slerp([IDENTITY, rotation], arc(IDENTITY, rotation), times)
}
