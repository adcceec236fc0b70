//! From the progress of a bundle's courses to their weights.

use fearless_simd::Simd;

use super::bundle::Lines;
use super::class::{ArgumentClass, Class, CurveClass};
use super::quad::{Column, Quads};
use crate::math::curve::{Eases, bezier, ease, formula};
use crate::math::real::{Doubles, Real, Singles};
use crate::math::spring::Response;

#[repr(align(64))]
pub struct Weights {
    pub progress: Column,
    pub eased: Column,
    pub carried: Column,
}

/// `weights.eased` starts as the progress.
#[inline(always)]
pub fn weigh<S: Simd>(quads: Quads<S>, class: &Class, eases: Eases, lines: &Lines, weights: &mut Weights) {
    let simd = quads.simd;
    // Each lane's argument is replaced by what the curve makes of it.
    macro_rules! map {
        (|$quad:ident, $x:pat_param| $result:expr) => {
            for $quad in quads {
                let $x = $quad.load(&weights.eased);
                $quad.store(&mut weights.eased, $result);
            }
        };
    }
    macro_rules! single {
        ($number:literal) => {
            Singles::new(simd, lines.single_curve[$number])
        };
    }
    match class.curve.1 {
        ArgumentClass::Progress => {}
        ArgumentClass::RoundedProgress => map!(|quad, x| Doubles::widened(simd, x.narrowed())),
        ArgumentClass::Share => map!(|quad, x| formula::share(quad.load_each(&lines.stretch), x)),
    }
    match (class.curve.0, eases.common_power()) {
        (CurveClass::SingleEase, power) => {
            let x = Singles::narrowed(simd, weights.eased);
            let eased = match power {
                Some(power) => ease::evaluate_power(power, x),
                None => ease::evaluate_standard(eases.needs(), single!(0), single!(1), x),
            };
            weights.eased = eased.lanes().map(f64::from);
        }
        (CurveClass::SingleBezier, _) => {
            let controls = [single!(0), single!(1), single!(2), single!(3)];
            weights.eased = bezier::ease(controls, Singles::narrowed(simd, weights.eased)).lanes().map(f64::from);
        }
        (CurveClass::DoubleEase, Some(power)) => {
            let eased = ease::evaluate_power(power, quads.load(&weights.eased));
            quads.store(&mut weights.eased, eased);
        }
        (CurveClass::DoubleEase, None) => map!(|quad, x| {
            let [family, mode, parameters @ ..] = quad.load_each::<4>(&lines.curve);
            ease::evaluate(eases.needs(), family, mode, parameters, x)
        }),
        (CurveClass::Inertia, _) => {}
        (CurveClass::Flat, _) => weights.eased = lines.curve[0],
        (CurveClass::Line, _) => map!(|quad, x| formula::line(quad.load_each(&lines.curve), x)),
        (CurveClass::Cubic, _) => map!(|quad, x| bezier::cubic(quad.load_each(&lines.curve), x)),
        (CurveClass::Bezier, _) => {
            let controls = [single!(4), single!(5)];
            let estimates = bezier::estimate(controls, Singles::narrowed(simd, weights.eased)).lanes();
            map!(|quad, x| {
                let [y @ .., x1, x2] = quad.load_each::<6>(&lines.curve);
                bezier::cubic(y, bezier::parameter([x1, x2], x, Doubles::widened(simd, quad.of(&estimates))))
            });
        }
        (CurveClass::SingleSpring, _) => {
            let time = quads.load(&weights.eased) * quads.load(&lines.duration);
            quads.store(&mut weights.eased, time);
            let [decay, damping, spread, length, left] = [single!(0), single!(1), single!(2), single!(3), single!(4)];
            let time = Singles::narrowed(simd, weights.eased);
            let [held, _] = Response { decay, damping, spread, length, left: [left; 2] }.at(time);
            weights.eased = held.lanes().map(|held| 1.0 - f64::from(held));
        }
        (CurveClass::Spring { is_on_detour }, _) => map!(|quad, share| {
            let [decay, damping, spread, length, left @ ..] = quad.load_each::<6>(&lines.curve);
            let share = if class.is_mirrored && is_on_detour { share.constant(1.0) - share } else { share };
            let time = share * quad.load(&lines.duration);
            let time = if is_on_detour { time - quad.load(&lines.timing) } else { time };
            let [held, carried] = Response { decay, damping, spread, length, left }.at(time);
            quad.store(&mut weights.carried, carried);
            held.constant(1.0) - held
        }),
    }
}
