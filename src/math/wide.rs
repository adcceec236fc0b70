//! Four vectors as one number, so that a formula's branches are taken once for them all.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use super::real::Real;

/// It suits short formulas, since each value takes four registers.
#[derive(Clone, Copy)]
pub struct Wide<T>(pub [T; 4]);

/// A closure would not inherit the caller's instruction set unless inlined, so this is a macro.
macro_rules! wide {
    (|$nth:ident| $part:expr) => {
        wide!(@each $nth, $part, 0 1 2 3)
    };
    (@each $nth:ident, $part:expr, $($number:literal)+) => {
        $crate::math::wide::Wide([$({
            let $nth: usize = $number;
            $part
        }),+])
    };
}
pub(crate) use wide;

macro_rules! operators {
    ($($trait:ident $method:ident),+) => {$(
        impl<T: Copy + $trait<Output = T>> $trait for Wide<T> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $method(self, other: Self) -> Self {
                wide!(|nth| self.0[nth].$method(other.0[nth]))
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<T: Copy + Not<Output = T>> Not for Wide<T> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        wide!(|nth| !self.0[nth])
    }
}

macro_rules! methods {
    ($($method:ident($($other:ident)?) -> $result:ty;)+) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $method(self $(, $other: Self)?) -> $result {
            wide!(|nth| self.0[nth].$method($($other.0[nth])?))
        }
    )+};
}

impl<R: Real> Real for Wide<R> {
    type Mask = Wide<R::Mask>;
    const MANTISSA_BITS: u32 = R::MANTISSA_BITS;

    methods! {
        below(other) -> Self::Mask;
        equals(other) -> Self::Mask;
        at_least(other) -> Self;
        at_most(other) -> Self;
        abs() -> Self;
        sqrt() -> Self;
        floor() -> Self;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn constant(self, value: f64) -> Self {
        Self([self.0[0].constant(value); 4])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        wide!(|nth| R::select(mask.0[nth], yes.0[nth], no.0[nth]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn any(Wide([a, b, c, d]): Self::Mask) -> bool {
        R::any(a | b | c | d)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_shifted_bits(self, other: Self, shift: u32) -> Self {
        wide!(|nth| self.0[nth].add_shifted_bits(other.0[nth], shift))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(self) -> (Self, Self) {
        let Wide(parts) = wide!(|nth| self.0[nth].split());
        (wide!(|nth| parts[nth].0), wide!(|nth| parts[nth].1))
    }
}
