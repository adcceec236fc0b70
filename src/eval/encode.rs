//! From the points of a bundle's courses to their values, as [`Space::value`] does it for one.

use std::array::from_fn;

use bytemuck::cast;
use fearless_simd::Simd;

use super::bundle::Lines;
use super::class::Class;
use super::quad::{Column, GROUP, Quad, Quads};
use crate::math::real::{Doubles, Singles};
use crate::math::value::{Space, Type, encoded, quaternion};
use crate::math::wide::wide;
use crate::motion::Outcome;
use crate::store::set_bits;

/// Replaces each lane's point by the words of its value.
#[inline(always)]
pub fn encode<S: Simd>(quads: Quads<S>, class: &Class, lines: &Lines, points: &mut [Column; 4]) {
    let (Outcome::Value(space) | Outcome::Offset(space)) = class.outcome else { return };
    leave(quads, space, points);
    match space.kind {
        Type::F64 => {}
        Type::I64 => encode_long(lines, class.count.into(), points),
        Type::I32 => {
            for (points, origins) in points.iter_mut().zip(&lines.origin).take(class.count.into()) {
                quads.store(points, Type::I32.whole(quads.load(origins), quads.load(points)));
            }
            pack(quads, points, class.count, Doubles::paired_as_integers);
        }
        Type::Color8 => {
            for quad in quads {
                let bytes = bytes(quad, points);
                quad.store(&mut points[0], bytes);
            }
        }
        _ => pack(quads, points, class.count, Doubles::paired_as_singles),
    }
}

/// Turns points into the target's components.
#[inline(always)]
fn leave<S: Simd>(quads: Quads<S>, space: Space, points: &mut [Column; 4]) {
    match space.kind {
        Type::Degrees | Type::Radians => {
            for part in set_bits((space.wrapped & 0xF).into()) {
                let column = &mut points[part % 4];
                quads.store(column, space.wrap(quads.load(column)));
            }
        }
        Type::Quaternion => {
            for quad in quads {
                quad.store_each(points, quaternion::unit(quad.load_each(points)));
            }
        }
        Type::Color | Type::Color8 if !space.color.is_plain() => {
            for quad in quads {
                let channels = space.color.leave(
                    quad.load_each(points),
                    space.full(),
                    #[inline(always)]
                    |light| encode_light(quads.simd, light),
                );
                quad.store_each(points, channels);
            }
        }
        _ => {}
    }
}

/// Puts components of 4 bytes two to a word.
#[inline(always)]
fn pack<S: Simd>(
    quads: Quads<S>,
    points: &mut [Column; 4],
    count: u8,
    pair: impl Fn(Doubles<S>, Doubles<S>) -> Doubles<S>,
) {
    for word in 0..usize::from(count.div_ceil(2)).min(2) {
        let low = quads.load(&points[2 * word]);
        let high = quads.load(&points[2 * word + usize::from(usize::from(count) > 2 * word + 1)]);
        quads.store(&mut points[word], wide!(|nth| pair(low.0[nth], high.0[nth])));
    }
}

/// SIMD has no conversion to 64-bit integers before AVX-512.
#[inline(never)]
fn encode_long(lines: &Lines, count: usize, points: &mut [Column; 4]) {
    for (points, origins) in points.iter_mut().zip(&lines.origin).take(count) {
        for lane in 0..GROUP {
            points[lane] = cast(Type::add_long(cast(origins[lane]), points[lane]));
        }
    }
}

/// The three channels of four colours are encoded together.
#[inline(always)]
fn encode_light<S: Simd>(simd: S, [red, green, blue]: [Doubles<S>; 3]) -> [Doubles<S>; 3] {
    let light = Singles::new(simd, cast([red.narrowed(), green.narrowed(), blue.narrowed(), [0.0; 4]]));
    let [red, green, blue, _] = cast::<_, [[f32; 4]; 4]>(encoded(light).lanes());
    [Doubles::widened(simd, red), Doubles::widened(simd, green), Doubles::widened(simd, blue)]
}

/// Each lane's channels as the first four bytes of a number.
#[inline(always)]
fn bytes<S: Simd>(quad: Quad<S>, points: &[Column; 4]) -> Doubles<S> {
    let mut words = [0u64; 4];
    for (channel, column) in points.iter().enumerate() {
        let wholes = Type::Color8.whole(Doubles::new(quad.simd, [0.0; 4]), quad.load(column)).lanes();
        let shift = if cfg!(target_endian = "little") { 8 * channel } else { 56 - 8 * channel };
        words = from_fn(|lane| words[lane] | (wholes[lane].to_bits() & 0xFF) << shift);
    }
    Doubles::new(quad.simd, cast(words))
}
