//! Rotations as x, y, z, w. Slerp is from Shoemake, *Animating Rotation with Quaternion Curves* (1985).

use std::array::from_fn;
use std::f64::consts::PI;

use crate::curve::Real;

pub type Quaternion = [f64; 4];

pub const IDENTITY: Quaternion = [0.0, 0.0, 0.0, 1.0];

pub fn of(lanes: &[f64]) -> Quaternion {
    from_fn(|index| lanes[index])
}

pub fn dot(a: Quaternion, b: Quaternion) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// Zero counts as no rotation.
pub fn normalized(q: Quaternion) -> Quaternion {
    let length = dot(q, q).sqrt();
    if length > 0.0 { q.map(|part| part / length) } else { IDENTITY }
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

/// Two ends with the second on the short way from the first, and the arc between them.
pub fn short_way([from, to]: [[f32; 4]; 2]) -> ([[f32; 4]; 2], f32) {
    let start = from.map(f64::from);
    let end = aligned(start, to.map(f64::from));
    ([from, end.map(|part| part as f32)], arc(start, end) as f32)
}

/// The angle between two quaternions, in half turns; never quite 0, so that it can be divided by.
pub fn arc(a: Quaternion, b: Quaternion) -> f64 {
    let cosine = dot(a, b) / (dot(a, a) * dot(b, b)).sqrt();
    (libm::acos(if cosine < 1.0 { cosine.max(-1.0) } else { 1.0 }) / PI).max(1e-6)
}

/// The two ends' weights at `t` along an arc.
#[inline(always)]
pub fn weights<R: Real>(arc: R, t: R) -> [R; 2] {
    let whole = arc.sin_pi();
    [((t.constant(1.0) - t) * arc).sin_pi() / whole, (t * arc).sin_pi() / whole]
}

#[inline(always)]
pub fn weigh<R: Real>([a, b]: &[[R; 4]; 2], [of_a, of_b]: [R; 2]) -> [R; 4] {
    from_fn(|index| a[index] * of_a + b[index] * of_b)
}

pub fn slerp(a: Quaternion, b: Quaternion, t: f64) -> Quaternion {
    weigh(&[a, b], weights(arc(a, b), t))
}
