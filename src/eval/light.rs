//! Encodes the light of a chunk's colours as sRGB, ahead of the loop that stores them.
//!
//! It takes a logarithm and a power, which one row at a time would leave the CPU waiting.

use bytemuck::cast_mut;
use fearless_simd::Simd;

use super::chunk::{Columns, LANES};
use super::weigh::{GROUP, Weights};
use crate::math::real::Singles;
use crate::math::value::encoded;
use crate::motion::Lines;
use crate::store::set_bits;

pub type Light = [[f32; 4]; LANES];

/// `lanes` are colours that are not mixed as they are encoded.
#[inline(always)]
pub fn encode<S: Simd>(simd: S, columns: &Columns, lanes: u64, weights: &Weights, lines: Lines, light: &mut Light) {
    for lane in set_bits(lanes) {
        let (id, line) = (columns.course(lane), lines.get(columns.course(lane)));
        if let Some(point) = lines.point(simd, id, line, weights.progress[lane], weights.of(lane)) {
            light[lane] = line.space().light(point.lanes()).unwrap_or_default();
        }
    }
    for (four, light) in cast_mut::<_, [[f32; GROUP]; LANES / 4]>(light).iter_mut().enumerate() {
        if lanes >> (4 * four) & 0xF != 0 {
            *light = encoded(Singles::new(simd, *light)).lanes();
        }
    }
}
