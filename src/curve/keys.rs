//! Keyframed curves: a cubic Bezier segment between each pair of keys.

use super::parameter;
use crate::abi::TweenKey;
use crate::error::{Result, ensure, within};

pub fn check(keys: &[TweenKey]) -> Result {
    ensure!(!keys.is_empty(), TWEEN_ERROR_RANGE, "a curve needs at least one key");
    for (index, key) in keys.iter().enumerate() {
        parameter("a key's time", key.time.into())?;
        parameter("a key's value", key.value.into())?;
        for (tangent, weight) in [(key.in_tangent, key.in_weight), (key.out_tangent, key.out_weight)] {
            ensure!(!tangent.is_nan(), TWEEN_ERROR_NOT_FINITE, "a tangent of key {index} is NaN");
            within("a key's weight", weight.into(), 0.0, 1.0)?;
        }
        let in_order = index == 0 || keys[index - 1].time <= key.time;
        ensure!(in_order, TWEEN_ERROR_RANGE, "the time of key {index} is earlier than that of the key before it");
    }
    Ok(())
}

pub fn at(keys: &[TweenKey], t: f64) -> f64 {
    let next = keys.partition_point(|key| f64::from(key.time) <= t);
    let from = &keys[next.saturating_sub(1)];
    let Some(to) = keys.get(next).filter(|to| next > 0 && to.in_tangent.is_finite() && from.out_tangent.is_finite())
    else {
        return from.value.into();
    };
    let width = f64::from(to.time) - f64::from(from.time);
    let [out_weight, in_weight] =
        [from.out_weight, to.in_weight].map(|weight| if weight == 0.0 { 1.0 / 3.0 } else { f64::from(weight) });
    let (start, end) = (f64::from(from.value), f64::from(to.value));
    let leaving = start + f64::from(from.out_tangent) * out_weight * width;
    let arriving = end - f64::from(to.in_tangent) * in_weight * width;
    cubic([start, leaving, arriving, end], solve(out_weight, 1.0 - in_weight, (t - f64::from(from.time)) / width))
}

/// A Bezier with these control values, exact at both ends.
pub fn cubic([a, b, c, d]: [f64; 4], s: f64) -> f64 {
    let r = 1.0 - s;
    r * r * (r * a + 3.0 * s * b) + s * s * (3.0 * r * c + s * d)
}

/// The parameter at which the Bezier 0, `x1`, `x2`, 1 equals `x`: Newton's method, kept in a bracket by bisection.
pub fn solve(x1: f64, x2: f64, x: f64) -> f64 {
    let (mut low, mut high, mut s) = (0.0, 1.0, x);
    for _ in 0..64 {
        let miss = cubic([0.0, x1, x2, 1.0], s) - x;
        if miss.abs() < 1e-14 {
            break;
        }
        (low, high) = if miss < 0.0 { (s, high) } else { (low, s) };
        let r = 1.0 - s;
        let guess = s - miss / (3.0 * (r * r * x1 + 2.0 * r * s * (x2 - x1) + s * s * (1.0 - x2)));
        s = if low < guess && guess < high { guess } else { (low + high) / 2.0 };
    }
    s
}
