//! The arithmetic that curves are written in, once, for `f32`, `f64` and SIMD vectors.
//!
//! Only operations that IEEE 754 defines exactly are used, and none is fused, so every width and platform
//! gives the same bits.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};

pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask> + BitXor<Output = Self::Mask>;

    /// A constant of the same width as `self`.
    fn constant(self, value: f64) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn sqrt(self) -> Self;
    /// sin(pi x), for |x| below 2^22.
    fn sin_pi(self) -> Self;
    /// 2^x, for |x| below 126.
    fn exp2(self) -> Self;
    /// For x of at least 0. Zero gives a large negative number.
    fn log2(self) -> Self;
}

/// What the single-precision approximations need beyond [`Real`].
trait Single: Real {
    /// Integer addition of `other`'s bits, shifted left, to this number's bits.
    fn add_shifted_bits(self, other: Self, shift: u32) -> Self;
    /// The number as (exponent, mantissa from 1 to 2).
    fn split(self) -> (Self, Self);
}

/// Adding this rounds to an integer and leaves that integer in the low bits.
const ROUNDER: f64 = 12_582_912.0;
const MANTISSA: u32 = (1 << 23) - 1;

#[inline(always)]
fn polynomial<R: Real, const N: usize>(x: R, highest_first: [f64; N]) -> R {
    let mut sum = x.constant(highest_first[0]);
    for &coefficient in &highest_first[1..] {
        sum = sum * x + x.constant(coefficient);
    }
    sum
}

#[inline(always)]
fn sin_pi<R: Single>(x: R) -> R {
    let rounded = x + x.constant(ROUNDER);
    let rest = x - (rounded - x.constant(ROUNDER));
    let series = polynomial(rest * rest, [0.077_220_13, -0.598_045_2, 2.550_031_4, -5.167_706_9, 3.141_592_64]);
    // An odd number of half turns flips the sign.
    (rest * series).add_shifted_bits(rounded, 31)
}

#[inline(always)]
fn exp2<R: Single>(x: R) -> R {
    let rounded = x + x.constant(ROUNDER);
    let rest = x - (rounded - x.constant(ROUNDER));
    let series = polynomial(rest, [0.001_326_473, 0.009_671_513, 0.055_507_34, 0.240_222_42, 0.693_146_98, 1.0]);
    series.add_shifted_bits(rounded, 23)
}

#[inline(always)]
fn log2<R: Single>(x: R) -> R {
    use std::f64::consts::{LOG2_E, SQRT_2};
    let (exponent, mantissa) = x.split();
    // The series of atanh, centred on the middle of the mantissa's range.
    let z = (mantissa - x.constant(SQRT_2)) / (mantissa + x.constant(SQRT_2));
    let series = polynomial(z * z, [2.0 * LOG2_E / 7.0, 2.0 * LOG2_E / 5.0, 2.0 * LOG2_E / 3.0, 2.0 * LOG2_E]);
    exponent + x.constant(0.5) + z * series
}

macro_rules! scalar {
    ($type:ty, $sin_pi:expr, $exp2:expr, $log2:expr) => {
        impl Real for $type {
            type Mask = bool;

            #[inline(always)]
            fn constant(self, value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn equals(self, other: Self) -> bool {
                self == other
            }
            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
            fn sqrt(self) -> Self {
                <$type>::sqrt(self)
            }
            fn sin_pi(self) -> Self {
                $sin_pi(self)
            }
            fn exp2(self) -> Self {
                $exp2(self)
            }
            fn log2(self) -> Self {
                $log2(self)
            }
        }
    };
}
scalar!(f32, sin_pi, exp2, log2);
scalar!(f64, |x| libm::sin(x * std::f64::consts::PI), libm::exp2, libm::log2);

impl Single for f32 {
    fn add_shifted_bits(self, other: Self, shift: u32) -> Self {
        Self::from_bits(self.to_bits().wrapping_add(other.to_bits() << shift))
    }

    fn split(self) -> (Self, Self) {
        let exponent = Self::from_bits((self.to_bits() >> 23) | (ROUNDER as f32).to_bits()) - (ROUNDER + 127.0) as f32;
        (exponent, Self::from_bits(self.to_bits() & MANTISSA | 1f32.to_bits()))
    }
}

/// Sixteen `f32`. Where that takes several registers, their chains of operations overlap.
///
/// Its methods are not inlined in debug builds, where all their temporaries together would take 600 KB of stack.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(pub f32x16<S>);

macro_rules! operators {
    ($($trait:ident $method:ident),+) => {$(
        impl<S: Simd> $trait for Wide<S> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Real for Wide<S> {
    type Mask = mask32x16<S>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn constant(self, value: f64) -> Self {
        Self(f32x16::splat(self.0.token(), value as f32))
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn below(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn equals(self, other: Self) -> Self::Mask {
        self.0.simd_eq(other.0)
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sin_pi(self) -> Self {
        sin_pi(self)
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exp2(self) -> Self {
        exp2(self)
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn log2(self) -> Self {
        log2(self)
    }
}

impl<S: Simd> Single for Wide<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_shifted_bits(self, other: Self, shift: u32) -> Self {
        Self(f32x16::from_bits(self.0.to_bits() + (other.0.to_bits() << shift)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(self) -> (Self, Self) {
        let bits = self.0.to_bits();
        let exponent = f32x16::<S>::from_bits((bits >> 23) | (ROUNDER as f32).to_bits()) - (ROUNDER + 127.0) as f32;
        (Self(exponent), Self(f32x16::from_bits(bits & MANTISSA | 1f32.to_bits())))
    }
}
