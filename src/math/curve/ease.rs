//! The easing families. Each is written as its In curve; the modes fold time around it.
//!
//! The formulas are Robert Penner's, from *Programming Macromedia Flash MX* (2002), chapter 7.

use arrayvec::ArrayVec;

use crate::abi::*;
use crate::error::{Result, choice};
use crate::math::real::Real;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Linear,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
    Spring,
    ExpoContinuous,
    ElasticContinuous,
}
use Family::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    In,
    Out,
    InOut,
    OutIn,
}

/// A family in a mode, as family * 4 + mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ease(u8);

/// Back uses the first as its overshoot. Elastic's are half turns per unit, and sqrt(amplitude^2 - 1).
pub type Parameters = [f32; 2];

/// Penner's defaults. Each pair is for the other modes and for InOut.
const OVERSHOOT: f64 = 1.70158;
const OVERSHOOT_SCALES: [f64; 2] = [1.0, 1.525];
const PERIODS: [f64; 2] = [0.3, 0.45];

const FAMILIES: [Family; 14] = [
    Linear,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
    Spring,
    ExpoContinuous,
    ElasticContinuous,
];
const MODES: [Mode; 4] = [Mode::In, Mode::Out, Mode::InOut, Mode::OutIn];

impl Default for Ease {
    fn default() -> Self {
        Self::of(Quad, Mode::InOut)
    }
}

impl Ease {
    pub const LINEAR: Self = Self::of(Linear, Mode::In);

    pub const fn of(family: Family, mode: Mode) -> Self {
        Self(family as u8 * 4 + mode as u8)
    }

    #[inline]
    pub fn new(family: u32, mode: u32) -> Result<Self> {
        let family = match family {
            TWEEN_FAMILY_EXPO_CONTINUOUS => ExpoContinuous,
            TWEEN_FAMILY_ELASTIC_CONTINUOUS => ElasticContinuous,
            _ => choice("TWEEN_FAMILY_", family, &FAMILIES[..=Spring as usize])?,
        };
        Ok(Self::of(family, choice("TWEEN_MODE_", mode, &MODES)?))
    }

    /// What [`Ease::new`] takes.
    pub fn constants(self) -> [u32; 2] {
        let family = match self.family() {
            ExpoContinuous => TWEEN_FAMILY_EXPO_CONTINUOUS,
            ElasticContinuous => TWEEN_FAMILY_ELASTIC_CONTINUOUS,
            family => family as u32,
        };
        [family, self.mode() as u32]
    }

    pub fn code(self) -> u8 {
        self.0
    }

    pub fn family(self) -> Family {
        FAMILIES[usize::from(self.0 / 4)]
    }

    pub fn mode(self) -> Mode {
        MODES[usize::from(self.0 % 4)]
    }

    pub fn from_code(code: u8) -> Self {
        Self(code)
    }

    pub fn default_parameters(self) -> Parameters {
        self.parameters(None, None)
    }

    /// From what users give: Back's overshoot, or Elastic's amplitude and period.
    #[inline]
    pub fn parameters(self, first: Option<f64>, second: Option<f64>) -> Parameters {
        let in_out = usize::from(self.mode() == Mode::InOut);
        match self.family() {
            Back => [(first.unwrap_or(OVERSHOOT) * OVERSHOOT_SCALES[in_out]) as f32, 0.0],
            Elastic | ElasticContinuous => {
                let amplitude = first.unwrap_or(1.0).max(1.0);
                let period = second.unwrap_or(PERIODS[in_out]);
                [(2.0 / period) as f32, (amplitude * amplitude - 1.0).sqrt() as f32]
            }
            _ => [0.0; 2],
        }
    }

    /// What [`Ease::parameters`] was given.
    pub fn as_given(self, parameters: Parameters) -> ArrayVec<f64, 2> {
        let [first, second] = parameters.map(f64::from);
        match self.family() {
            Back => [first / OVERSHOOT_SCALES[usize::from(self.mode() == Mode::InOut)]].into_iter().collect(),
            _ => [(second * second + 1.0).sqrt(), 2.0 / first].into(),
        }
    }

    /// The curve at one progress from 0 to 1.
    pub fn at<R: Real + From<f32>>(self, parameters: Parameters, progress: R) -> R {
        if let Some(power) = Eases::standard(self).common_power() {
            return evaluate_power(power, progress);
        }
        let lanes = [self.family() as u8, self.mode() as u8].map(|number| R::from(f32::from(number)));
        evaluate(Needs::of(self, parameters), lanes[0], lanes[1], parameters.map(R::from), progress)
    }
}

/// Which formulas some group of lanes needs. The others are not computed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs(u16);

impl Needs {
    /// Elastic with an amplitude above 1, which takes a second sine.
    const AMPLITUDE: u16 = 1 << 15;

    pub fn of(ease: Ease, parameters: Parameters) -> Self {
        Self(1 << (ease.0 / 4) | if parameters[1] == 0.0 { 0 } else { Self::AMPLITUDE })
    }

    fn any<const N: usize>(self, families: [Family; N]) -> bool {
        self.0 & families.iter().fold(0, |bits, &family| bits | 1 << family as u8) != 0
    }
}

/// The eases of some lanes.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
pub struct Eases {
    needs: Needs,
    /// It is the code of them all, or [`Eases::VARIOUS`]. There are none if nothing is needed.
    code: u8,
}

impl Eases {
    const VARIOUS: u8 = u8::MAX;

    #[inline]
    pub fn of(ease: Ease, needs: Needs) -> Self {
        Self { needs, code: ease.0 }
    }

    #[inline]
    pub fn standard(ease: Ease) -> Self {
        Self::of(ease, Needs::of(ease, [0.0; 2]))
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.code = match (self.needs().0, other.needs().0) {
            (0, _) => other.code,
            (_, 0) => self.code,
            _ if self.code == other.code => self.code,
            _ => Self::VARIOUS,
        };
        self.needs = Needs(self.needs().0 | other.needs().0);
    }

    pub fn needs(self) -> Needs {
        self.needs
    }

    /// The ease of them all, if that is one that [`evaluate_power`] takes.
    #[inline]
    pub fn common_power(self) -> Option<Ease> {
        let (family, mode) = (self.code / 4, self.code % 4);
        (family <= Quint as u8 && family != Sine as u8 && mode != Mode::OutIn as u8).then_some(Ease(self.code))
    }
}

/// As [`evaluate`], with the usual parameters.
#[inline(always)]
pub fn evaluate_standard<R: Real>(needs: Needs, family: R, mode: R, t: R) -> R {
    evaluate(needs, family, mode, default_parameters(family, mode), t)
}

/// Gives each lane [`Ease::default_parameters`] for its family and mode.
#[inline(always)]
fn default_parameters<R: Real>(family: R, mode: R) -> [R; 2] {
    let single = |number: f64| f64::from(number as f32);
    let in_out = mode.equals(mode.constant(f64::from(Mode::InOut as u8)));
    let [back, elastic] =
        [OVERSHOOT_SCALES.map(|scale| single(OVERSHOOT * scale)), PERIODS.map(|period| single(2.0 / period))];
    let back = R::select(in_out, mode.constant(back[1]), mode.constant(back[0]));
    let elastic = R::select(in_out, mode.constant(elastic[1]), mode.constant(elastic[0]));
    [R::select(family.equals(family.constant(f64::from(Back as u8))), back, elastic), family.constant(0.0)]
}

/// Eases each lane of `t` by that lane's family and mode, given as their numbers.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn evaluate<R: Real>(needs: Needs, family: R, mode: R, parameters: [R; 2], t: R) -> R {
    let (zero, half, one) = (t.constant(0.0), t.constant(0.5), t.constant(1.0));
    let halved = t.constant(1.5).below(mode);
    let second_half = halved ^ (halved & t.below(half));
    let mirrored = (mode.equals(one) | mode.equals(t.constant(3.0))) ^ second_half;
    let passed = R::select(second_half, one, zero);
    let local = R::select(halved, t + t - passed, t);

    // Both distances are kept, since one minus the other would lose the bits that Circ needs.
    let (x, rest) = (R::select(mirrored, one - local, local), R::select(mirrored, local, one - local));
    let eased = ease_in(needs, family, parameters, x, rest, mirrored);
    let eased = R::select(x.equals(zero), zero, R::select(rest.equals(zero), one, eased));

    let eased = R::select(mirrored, one - eased, eased);
    R::select(halved, (eased + passed) * half, eased)
}

/// As [`evaluate`], with the same bits, for lanes that all have one plain power. It has no selections to make.
#[inline(always)]
pub fn evaluate_power<R: Real>(ease: Ease, t: R) -> R {
    let (one, is_first_half, mode) = (t.constant(1.0), t.below(t.constant(0.5)), ease.mode());
    let x = match mode {
        Mode::In => t,
        Mode::Out => one - t,
        _ => R::select(is_first_half, t + t, one - (t + t - one)),
    };
    let eased = match ease.0 / 4 {
        family if family == Quad as u8 => x * x,
        family if family == Cubic as u8 => x * x * x,
        family if family == Quart as u8 => (x * x) * (x * x),
        family if family == Quint as u8 => (x * x) * (x * x) * x,
        _ => x,
    };
    match mode {
        Mode::In => eased,
        Mode::Out => one - eased,
        _ => R::select(is_first_half, eased, one - eased + one) * t.constant(0.5),
    }
}

/// The In curve at `x`; `rest` is 1 - x.
#[inline(always)]
fn ease_in<R: Real>(needs: Needs, family: R, [first, second]: [R; 2], x: R, rest: R, mirrored: R::Mask) -> R {
    // Closures would not inherit the caller's instruction set unless inlined, so these are macros.
    macro_rules! c {
        ($value:expr) => {
            x.constant($value)
        };
    }
    macro_rules! is {
        ($($member:ident)|+) => { $(family.equals(c!(f64::from($member as u8))))|+ };
    }
    let square = x * x;
    let mut eased = R::select(is!(Quad), square, x);

    if needs.any([Cubic, Quart, Quint]) {
        eased = R::select(is!(Cubic), square * x, eased);
        eased = R::select(is!(Quart), square * square, eased);
        eased = R::select(is!(Quint), square * square * x, eased);
    }
    if needs.any([Back]) {
        eased = R::select(is!(Back), square * (x - first * rest), eased);
    }
    if needs.any([Circ]) {
        eased = R::select(is!(Circ), c!(1.0) - (rest * (c!(1.0) + x)).sqrt(), eased);
    }
    if needs.any([Bounce]) {
        eased = R::select(is!(Bounce), bounce_in(rest), eased);
    }

    // Sine and Elastic share one cosine; Expo and Elastic share one envelope.
    let mut wave = c!(1.0);
    if needs.any([Sine, Elastic, ElasticContinuous]) {
        let angle = R::select(is!(Sine), x * c!(0.5), rest * first);
        wave = (c!(0.5) - angle).sin_pi();
        eased = R::select(is!(Sine), c!(1.0) - wave, eased);
        if needs.0 & Needs::AMPLITUDE != 0 {
            // Penner's Out is not quite the mirror of his In: the phase shifts the other way.
            let shift = second * angle.sin_pi();
            wave = R::select(mirrored, wave - shift, wave + shift);
        }
    }
    if needs.any([Expo, Elastic, ExpoContinuous, ElasticContinuous]) {
        let envelope = (rest * c!(-10.0)).exp2();
        eased = R::select(is!(Expo), envelope, R::select(is!(Elastic), envelope * wave, eased));
        if needs.any([ExpoContinuous, ElasticContinuous]) {
            let envelope = (envelope - c!(1.0 / 1024.0)) * c!(1024.0 / 1023.0);
            eased = R::select(is!(ExpoContinuous), envelope, R::select(is!(ElasticContinuous), envelope * wave, eased));
        }
    }
    if needs.any([Spring]) {
        let swing = (rest * (c!(0.2) + c!(2.5) * rest * rest * rest)).sin_pi();
        let fade = square * (x.log2() * c!(0.2)).exp2();
        eased = R::select(is!(Spring), c!(1.0) - (swing * fade + rest) * (c!(1.0) + c!(1.2) * x), eased);
    }
    eased
}

/// Four parabolas, in elevenths of the time that is left.
#[inline(always)]
fn bounce_in<R: Real>(rest: R) -> R {
    let time = rest * rest.constant(2.75);
    let (mut centre, mut height) = (rest.constant(2.625), rest.constant(1.0 / 64.0));
    for (until, earlier_centre, earlier_height) in [(2.5, 2.25, 1.0 / 16.0), (2.0, 1.5, 0.25), (1.0, 0.0, 1.0)] {
        let earlier = time.below(rest.constant(until));
        centre = R::select(earlier, rest.constant(earlier_centre), centre);
        height = R::select(earlier, rest.constant(earlier_height), height);
    }
    height - (time - centre) * (time - centre)
}

#[cfg(test)]
pub mod tests {
    use std::f64::consts::{FRAC_PI_2, PI, TAU};

    use super::*;

    pub fn every_ease() -> impl Iterator<Item = Ease> {
        FAMILIES.into_iter().flat_map(|family| MODES.map(|mode| Ease::of(family, mode)))
    }

    /// The textbook Out curves, with the platform's own maths.
    fn out(family: Family, t: f64, in_out: bool, amplitude: f64, phase_sign: f64) -> f64 {
        let (u, period) = (1.0 - t, if in_out { 0.45 } else { 0.3 });
        let overshoot = 1.70158 * if in_out { 1.525 } else { 1.0 };
        let ring = amplitude * (t * TAU / period - phase_sign * (1.0 / amplitude).asin()).sin() * phase_sign;
        let continuous = (2f64.powf(10.0 * u) - 1.0) / 1023.0;
        match family {
            _ if t == 0.0 || t == 1.0 => t,
            Linear => t,
            Sine => (t * FRAC_PI_2).sin(),
            Quad | Cubic | Quart | Quint => 1.0 - u.powi(family as i32),
            Expo => 1.0 - 2f64.powf(-10.0 * t),
            ExpoContinuous => 1.0 - continuous,
            Circ => (1.0 - u * u).sqrt(),
            Back => 1.0 - u * u * ((overshoot + 1.0) * u - overshoot),
            Elastic => 1.0 + 2f64.powf(-10.0 * t) * ring,
            ElasticContinuous => 1.0 + continuous * ring,
            Spring => ((PI * t * (0.2 + 2.5 * t.powi(3))).sin() * u.powf(2.2) + t) * (1.0 + 1.2 * u),
            Bounce => [(0.0, 0.0), (1.5, 0.75), (2.25, 0.9375), (2.625, 0.984375)]
                .map(|(centre, floor)| 7.5625 * (t - centre / 2.75).powi(2) + floor)
                .into_iter()
                .fold(1.0, f64::min),
        }
    }

    fn reference(ease: Ease, t: f64, amplitude: f64) -> f64 {
        let in_out = ease.mode() == Mode::InOut;
        let ease_in = |t: f64| 1.0 - out(ease.family(), 1.0 - t, in_out, amplitude, -1.0);
        let ease_out = |t: f64| out(ease.family(), t, in_out, amplitude, 1.0);
        match (ease.mode(), t < 0.5) {
            (Mode::In, _) => ease_in(t),
            (Mode::Out, _) => ease_out(t),
            (Mode::InOut, true) => ease_in(2.0 * t) / 2.0,
            (Mode::InOut, false) => 0.5 + ease_out(2.0 * t - 1.0) / 2.0,
            (Mode::OutIn, true) => ease_out(2.0 * t) / 2.0,
            (Mode::OutIn, false) => 0.5 + ease_in(2.0 * t - 1.0) / 2.0,
        }
    }

    #[test]
    fn a_common_power_has_the_bits_of_the_general_formula() {
        let mut random = fastrand::Rng::with_seed(5);
        for ease in every_ease().filter_map(|ease| Eases::standard(ease).common_power()) {
            let [family, mode] = [ease.family() as u8, ease.mode() as u8].map(f32::from);
            for t in (0..2000).map(|_| random.f32().powi(random.i32(1..9))).chain([0.0, 0.5, 1.0]) {
                let general = evaluate_standard(Needs::of(ease, [0.0; 2]), family, mode, t);
                assert_eq!(evaluate_power(ease, t).to_bits(), general.to_bits(), "{ease:?} at {t}");
            }
        }
    }

    #[test]
    fn every_curve_is_within_a_millionth_of_the_reference_and_exact_at_its_ends() {
        for (ease, amplitude) in every_ease().flat_map(|ease| [(ease, 1.0), (ease, 1.5)]) {
            let first = matches!(ease.family(), Elastic | ElasticContinuous).then_some(amplitude);
            let parameters = ease.parameters(first, None);
            assert_eq!([0f32, 1.0].map(|t| ease.at(parameters, t).to_bits()), [0f32, 1.0].map(f32::to_bits));
            for t in (0..=3000).map(|step| step as f32 / 3000.0).chain([1e-6, 1.0 - 1e-6]) {
                let wanted = reference(ease, t.into(), amplitude);
                for got in [ease.at(parameters, t).into(), ease.at(parameters, f64::from(t))] {
                    assert!(
                        (got - wanted).abs() < 1e-6,
                        "{:?} {:?} at {t}: {got}, not {wanted}",
                        ease.family(),
                        ease.mode()
                    );
                }
            }
        }
    }
}
