//! The spaces in which colours are mixed. OKLab is Björn Ottosson's, *A perceptual color space for image
//! processing* (2020); the sRGB transfer function is that of IEC 61966-2-1, mirrored for negative values.

use crate::abi::TWEEN_COLOR_PREMULTIPLIED;
use crate::error::{Result, choice};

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

fn transform(matrix: Matrix, [a, b, c]: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * a + row[1] * b + row[2] * c)
}

fn linear(encoded: f64) -> f64 {
    let size = encoded.abs();
    if size <= 0.04045 { encoded / 12.92 } else { libm::pow((size + 0.055) / 1.055, 2.4).copysign(encoded) }
}

fn encoded(linear: f64) -> f64 {
    let size = linear.abs();
    if size <= 0.04045 / 12.92 { linear * 12.92 } else { (1.055 * libm::pow(size, 1.0 / 2.4) - 0.055).copysign(linear) }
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

    /// Converts channels, whose full intensity is `full`, into the mixing space.
    pub fn enter(self, channels: &mut [f64], full: f64) {
        let rgb = [channels[0], channels[1], channels[2]];
        let mixable = match self.space {
            ColorSpace::Srgb => rgb,
            ColorSpace::Linear => rgb.map(|channel| linear(channel / full)),
            // OKLab proper is a linear map of these, which mixing does not notice.
            ColorSpace::Oklab => {
                transform(CONES_FROM_LINEAR, rgb.map(|channel| linear(channel / full))).map(libm::cbrt)
            }
        };
        let weight = self.weight(channels, full);
        channels[..3].copy_from_slice(&mixable.map(|channel| channel * weight));
    }

    /// The inverse of `enter`.
    pub fn leave(self, channels: &mut [f64], full: f64) {
        let weight = self.weight(channels, full);
        let mixed =
            [channels[0], channels[1], channels[2]].map(|channel| if weight == 0.0 { 0.0 } else { channel / weight });
        let light = match self.space {
            ColorSpace::Srgb => return channels[..3].copy_from_slice(&mixed),
            ColorSpace::Linear => mixed,
            ColorSpace::Oklab => transform(LINEAR_FROM_CONES, mixed.map(|root| root * root * root)),
        };
        channels[..3].copy_from_slice(&light.map(|channel| encoded(channel) * full));
    }

    fn weight(self, channels: &[f64], full: f64) -> f64 {
        channels.get(3).filter(|_| self.premultiplied).map_or(1.0, |alpha| alpha / full)
    }
}
