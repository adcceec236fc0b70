//! The spaces in which colours are mixed. OKLab is Björn Ottosson's, *A perceptual color space for image
//! processing* (2020); the sRGB transfer function is that of IEC 61966-2-1, mirrored for negative values.

use super::Block;
use crate::abi::TWEEN_COLOR_PREMULTIPLIED;
use crate::error::{Result, choice};
use crate::math::real::Real;

#[derive(Clone, Copy, Default, PartialEq)]
enum ColorSpace {
    #[default]
    Srgb,
    Linear,
    Oklab,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ColorMode {
    space: ColorSpace,
    premultiplied: bool,
}

type Matrix = [[f64; 3]; 3];

const CONES_FROM_LINEAR: Matrix = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];
const LINEAR_FROM_CONES: Matrix = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0],
];

#[inline(always)]
fn transform<R: Real>(matrix: Matrix, [a, b, c]: [R; 3]) -> [R; 3] {
    let mut product = [a; 3];
    for (sum, row) in product.iter_mut().zip(matrix) {
        *sum = a.constant(row[0]) * a + a.constant(row[1]) * b + a.constant(row[2]) * c;
    }
    product
}

fn linear(encoded: f64) -> f64 {
    let size = encoded.abs();
    if size <= 0.04045 { encoded / 12.92 } else { libm::pow((size + 0.055) / 1.055, 2.4).copysign(encoded) }
}

/// Encodes linear light as sRGB.
#[inline(always)]
pub fn encoded<R: Real>(light: R) -> R {
    let size = light.abs();
    let curved = (size.log2() * size.constant(1.0 / 2.4)).exp2() * size.constant(1.055) - size.constant(0.055);
    let curved = R::select(light.below(size), size.constant(0.0) - curved, curved);
    R::select(size.constant(0.04045 / 12.92).below(size), curved, light * size.constant(12.92))
}

impl ColorMode {
    pub fn new(mode: u32) -> Result<Self> {
        let spaces = [ColorSpace::Srgb, ColorSpace::Linear, ColorSpace::Oklab];
        let space = choice("TWEEN_COLOR_", mode & !TWEEN_COLOR_PREMULTIPLIED, &spaces)?;
        Ok(Self { space, premultiplied: mode & TWEEN_COLOR_PREMULTIPLIED != 0 })
    }

    pub fn code(self) -> u64 {
        self.space as u64 * 2 + u64::from(self.premultiplied)
    }

    /// A colour without alpha has nothing to be weighted by.
    pub fn for_components(self, count: usize) -> Self {
        Self { premultiplied: self.premultiplied && count == 4, ..self }
    }

    /// Converts channels, whose full intensity is `full`, into the mixing space.
    pub fn enter(self, [red, green, blue, alpha]: Block, full: f64) -> Block {
        let light = || [red, green, blue].map(|channel| linear(channel / full));
        let mixable = match self.space {
            ColorSpace::Srgb => [red, green, blue],
            ColorSpace::Linear => light(),
            // OKLab proper is a linear map of these, which mixing does not notice.
            ColorSpace::Oklab => transform(CONES_FROM_LINEAR, light()).map(libm::cbrt),
        };
        let [a, b, c] = mixable.map(|channel| if self.premultiplied { channel * (alpha / full) } else { channel });
        [a, b, c, alpha]
    }

    /// Whether a point is the colour's channels as they are.
    pub fn is_plain(self) -> bool {
        self == Self::default()
    }

    /// Inverts `enter`. `encode` applies [`encoded`] to each number, as precisely as the caller needs.
    #[inline(always)]
    pub fn leave<R: Real>(self, [a, b, c, alpha]: [R; 4], full: f64, encode: impl FnOnce([R; 3]) -> [R; 3]) -> [R; 4] {
        let (mut mixable, zero, full) = ([a, b, c], alpha.constant(0.0), alpha.constant(full));
        if self.premultiplied {
            for channel in &mut mixable {
                *channel = R::select(alpha.equals(zero), zero, *channel / (alpha / full));
            }
        }
        let [a, b, c] = mixable;
        let [red, green, blue] = encode(match self.space {
            ColorSpace::Srgb => return [a, b, c, alpha],
            ColorSpace::Linear => mixable,
            ColorSpace::Oklab => transform(LINEAR_FROM_CONES, [a * a * a, b * b * b, c * c * c]),
        });
        [red * full, green * full, blue * full, alpha]
    }
}
