//! The arithmetic that formulas are written in, once, for `f32`, `f64` and SIMD vectors of either.
//!
//! Only operations that IEEE 754 defines exactly are used, and none is fused, so every width and platform gives the
//! same bits. Code that is generic over [`Real`] is `inline(always)`, since only then does it get the instruction set
//! of the caller that chose the vectors.

use std::f64::consts::{LN_2, LOG2_E, PI, SQRT_2};
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, f64x4, mask32x16, mask64x4};

/// Evaluates an expression with a token for a SIMD level. On x86-64 it is compiled for AVX2 and for SSE2 only,
/// since each further level would cost some 60 KB.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $action:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $level.as_avx2() {
            Some($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $action,
            ),
            None => {
                let $simd = fearless_simd::Level::baseline().as_sse2().expect("every x86-64 CPU has SSE2");
                $crate::math::real::apart(
                    #[inline(always)]
                    || $action,
                )
            }
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $action);
        result
    }};
}
pub(crate) use with_simd;

/// Keeps the code for old CPUs out of the caller's stack frame.
#[cfg(target_arch = "x86_64")]
#[inline(never)]
pub fn apart<T>(action: impl FnOnce() -> T) -> T {
    action()
}

pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> {
    type Mask: Copy
        + Not<Output = Self::Mask>
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + BitXor<Output = Self::Mask>;
    const MANTISSA_BITS: u32;
    const IS_DOUBLE: bool = Self::MANTISSA_BITS > 23;
    /// Adding this rounds to an integer and leaves that integer in the low bits.
    const ROUNDER: f64 = (3u64 << (Self::MANTISSA_BITS - 1)) as f64;

    /// A constant of the same width as `self`.
    fn constant(self, value: f64) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn any(mask: Self::Mask) -> bool;
    /// Platforms differ in what these two make of NaN, and in which zero they prefer.
    fn at_least(self, least: Self) -> Self;
    fn at_most(self, most: Self) -> Self;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    /// Adds `other`'s bits, shifted left, to this number's bits as integers.
    fn add_shifted_bits(self, other: Self, shift: u32) -> Self;
    /// Splits a number of at least 0 into its exponent and a mantissa from 1 to 2.
    fn split(self) -> (Self, Self);

    /// Brings a number into 0 to 1. NaN becomes 0.
    #[inline(always)]
    fn clamped(self) -> Self {
        let (zero, one) = (self.constant(0.0), self.constant(1.0));
        Self::select(zero.below(self), self, zero).at_most(one)
    }

    /// Computes sin(pi x), for |x| below 2^22.
    #[inline(always)]
    fn sin_pi(self) -> Self {
        let rounded = self + self.constant(Self::ROUNDER);
        let rest = self - (rounded - self.constant(Self::ROUNDER));
        // An odd number of half turns flips the sign.
        let sign_bit = if Self::IS_DOUBLE { 63 } else { 31 };
        (rest * polynomial(rest * rest, if Self::IS_DOUBLE { &SINE } else { &SHORT_SINE }))
            .add_shifted_bits(rounded, sign_bit)
    }

    /// Computes 2^x, for |x| below 126.
    #[inline(always)]
    fn exp2(self) -> Self {
        let rounded = self + self.constant(Self::ROUNDER);
        let rest = self - (rounded - self.constant(Self::ROUNDER));
        polynomial(rest, if Self::IS_DOUBLE { &POWER } else { &SHORT_POWER })
            .add_shifted_bits(rounded, Self::MANTISSA_BITS)
    }

    /// For x of at least 0. Zero gives a large negative number.
    #[inline(always)]
    fn log2(self) -> Self {
        let (exponent, mantissa) = self.split();
        // This is the series of atanh, centred on the middle of the mantissa's range.
        let z = (mantissa - self.constant(SQRT_2)) / (mantissa + self.constant(SQRT_2));
        exponent + self.constant(0.5) + z * polynomial(z * z, &LOGARITHM[..if Self::IS_DOUBLE { 10 } else { 4 }])
    }
}

/// `coefficients` start with the constant term.
#[inline(always)]
pub fn polynomial<R: Real>(x: R, coefficients: &[f64]) -> R {
    // The even and the odd terms make two chains of operations, which the CPU overlaps.
    x * horner(x * x, coefficients, 1) + horner(x * x, coefficients, 0)
}

/// It takes every other coefficient, from `first` on.
#[inline(always)]
fn horner<R: Real>(x: R, coefficients: &[f64], first: usize) -> R {
    let mut index = first + (coefficients.len() - first - 1) / 2 * 2;
    let mut sum = x.constant(coefficients[index]);
    while index >= 2 {
        index -= 2;
        sum = sum * x + x.constant(coefficients[index]);
    }
    sum
}

/// A series whose first coefficient is given, and each further one is a function of its number and the one before.
macro_rules! series {
    ($len:literal, $first:expr, |$n:ident, $before:pat_param| $next:expr) => {{
        let (mut terms, mut index) = ([$first; $len], 1);
        while index < $len {
            let ($n, $before) = (index as f64, terms[index - 1]);
            terms[index] = $next;
            index += 1;
        }
        terms
    }};
}

// Taylor's series reach double precision on the reduced ranges; the short ones are minimax fits for single precision.
const SINE: [f64; 11] = series!(11, PI, |n, before| -before * PI * PI / (2.0 * n * (2.0 * n + 1.0)));
const POWER: [f64; 13] = series!(13, 1.0, |n, before| before * LN_2 / n);
const LOGARITHM: [f64; 10] = series!(10, 2.0 * LOG2_E, |n, _| 2.0 * LOG2_E / (2.0 * n + 1.0));
const SHORT_SINE: [f64; 5] = [3.141_592_64, -5.167_706_9, 2.550_031_4, -0.598_045_2, 0.077_220_13];
const SHORT_POWER: [f64; 6] = [1.0, 0.693_146_98, 0.240_222_42, 0.055_507_34, 0.009_671_513, 0.001_326_473];

macro_rules! scalar {
    ($float:ident) => {
        impl Real for $float {
            type Mask = bool;
            const MANTISSA_BITS: u32 = $float::MANTISSA_DIGITS - 1;

            fn constant(self, value: f64) -> Self {
                value as Self
            }
            fn below(self, other: Self) -> bool {
                self < other
            }
            fn equals(self, other: Self) -> bool {
                self == other
            }
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
            fn any(mask: bool) -> bool {
                mask
            }
            fn at_least(self, least: Self) -> Self {
                if least < self { self } else { least }
            }
            fn at_most(self, most: Self) -> Self {
                if self < most { self } else { most }
            }
            fn abs(self) -> Self {
                $float::abs(self)
            }
            fn sqrt(self) -> Self {
                $float::sqrt(self)
            }
            fn floor(self) -> Self {
                $float::floor(self)
            }
            fn add_shifted_bits(self, other: Self, shift: u32) -> Self {
                Self::from_bits(self.to_bits().wrapping_add(other.to_bits() << shift))
            }
            fn split(self) -> (Self, Self) {
                let (bits, rounder) = (self.to_bits(), Self::ROUNDER as $float);
                let biased = Self::from_bits((bits >> Self::MANTISSA_BITS) | rounder.to_bits());
                let mantissa = Self::from_bits(bits & ((1 << Self::MANTISSA_BITS) - 1) | (1.0 as $float).to_bits());
                (biased - (rounder + ($float::MAX_EXP - 1) as $float), mantissa)
            }
        }
    };
}
scalar!(f32);
scalar!(f64);

/// The methods are not inlined in debug builds, where all their temporaries together would take 600 KB of stack.
macro_rules! vector {
    ($(#[$doc:meta])* $name:ident($vector:ident, $mask:ident, [$float:ident; $len:literal])) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<S: Simd>($vector<S>);

        impl<S: Simd> $name<S> {
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn new(simd: S, lanes: [$float; $len]) -> Self {
                Self($vector::simd_from(simd, lanes))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            pub fn lanes(self) -> [$float; $len] {
                self.0.into()
            }
        }

        vector!(@operators $name: Add add, Sub sub, Mul mul, Div div);

        impl<S: Simd> Real for $name<S> {
            type Mask = $mask<S>;
            const MANTISSA_BITS: u32 = $float::MANTISSA_BITS;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn constant(self, value: f64) -> Self {
                Self($vector::splat(self.0.token(), value as $float))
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
            fn any(mask: Self::Mask) -> bool {
                mask.any_true()
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn at_least(self, least: Self) -> Self {
                Self(self.0.max(least.0))
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn at_most(self, most: Self) -> Self {
                Self(self.0.min(most.0))
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn abs(self) -> Self {
                Self(self.0.abs())
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn sqrt(self) -> Self {
                Self(self.0.sqrt())
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn floor(self) -> Self {
                Self(self.0.floor())
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn add_shifted_bits(self, other: Self, shift: u32) -> Self {
                Self($vector::from_bits(self.0.to_bits() + (other.0.to_bits() << shift)))
            }
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn split(self) -> (Self, Self) {
                let (bits, rounder) = (self.0.to_bits(), Self::ROUNDER as $float);
                let biased = $vector::<S>::from_bits((bits >> Self::MANTISSA_BITS) | rounder.to_bits());
                let mantissa = $vector::from_bits(bits & ((1 << Self::MANTISSA_BITS) - 1) | (1.0 as $float).to_bits());
                (Self(biased - (rounder + ($float::MAX_EXP - 1) as $float)), Self(mantissa))
            }
        }
    };
    (@operators $name:ident: $($trait:ident $method:ident),+) => {$(
        impl<S: Simd> $trait for $name<S> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
vector! {
    /// One number of each of 16 rows. Where that takes several registers, their chains of operations overlap.
    Singles(f32x16, mask32x16, [f32; 16])
}
impl<S: Simd> Singles<S> {
    #[inline(always)]
    pub fn narrowed(simd: S, numbers: [f64; 16]) -> Self {
        let mut lanes = [0.0; 16];
        for (lane, number) in lanes.iter_mut().zip(numbers) {
            *lane = number as f32;
        }
        Self::new(simd, lanes)
    }

    #[inline(always)]
    pub fn paired_with(self, other: Self) -> [[f32; 2]; 16] {
        let halves: [[f32; 16]; 2] = [self.0.zip_low(other.0).into(), self.0.zip_high(other.0).into()];
        bytemuck::cast(halves)
    }

    /// It has the lanes whose bits are set among the lowest 16.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mask(simd: S, bits: u64) -> mask32x16<S> {
        mask32x16::from_bitmask(simd, bits)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bits(mask: mask32x16<S>) -> u64 {
        mask.to_bitmask()
    }
}

vector! {
    /// One number of each of four rows, or four numbers of one.
    Doubles(f64x4, mask64x4, [f64; 4])
}
impl<S: Simd> Doubles<S> {
    #[inline(always)]
    pub fn widened(simd: S, [a, b, c, d]: [f32; 4]) -> Self {
        Self::new(simd, [a.into(), b.into(), c.into(), d.into()])
    }

    #[inline(always)]
    pub fn narrowed(self) -> [f32; 4] {
        let [a, b, c, d] = self.lanes();
        [a as f32, b as f32, c as f32, d as f32]
    }

    /// Each lane has the bytes of two floats.
    #[inline(always)]
    pub fn paired_as_singles(self, other: Self) -> Self {
        let simd = self.0.token();
        let [first, second] = [f32x4::simd_from(simd, self.narrowed()), f32x4::simd_from(simd, other.narrowed())];
        Self(first.zip_low(second).combine(first.zip_high(second)).bitcast())
    }

    /// Each lane has the bytes of two 32-bit integers, which are the low bits of these two.
    #[inline(always)]
    pub fn paired_as_integers(self, other: Self) -> Self {
        let (low, high) = if cfg!(target_endian = "little") { (self, other) } else { (other, self) };
        Self(f64x4::from_bits(low.0.to_bits() & u64::from(u32::MAX) | high.0.to_bits() << 32))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bits(mask: mask64x4<S>) -> u64 {
        mask.to_bitmask()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;

    #[inline(always)]
    fn functions<R: Real>(x: R) -> [R; 3] {
        [x.sin_pi(), x.exp2(), x.abs().log2()]
    }

    #[test]
    fn doubles_match_the_platforms_functions_and_vectors_match_scalars() {
        let mut random = fastrand::Rng::with_seed(2);
        for x in (0..5000).map(|_| 8.0 * random.f64() - 4.0) {
            let wanted = [(x * PI).sin(), f64::exp2(x), f64::log2(x.abs())];
            assert!(functions(x).iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-14), "at {x}");
            for level in [Level::new(), Level::baseline()] {
                let doubles = with_simd!(level, simd => functions(Doubles::new(simd, [x; 4])).map(|y| y.lanes()[3]));
                let singles =
                    with_simd!(level, simd => functions(Singles::new(simd, [x as f32; 16])).map(|y| y.lanes()[9]));
                assert_eq!((doubles, singles), (functions(x), functions(x as f32)));
            }
        }
    }
}
