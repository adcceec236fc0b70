//! Eases from text: CSS Easing Functions Level 2, and names in the spellings of other libraries.

use arrayvec::{ArrayString, ArrayVec};

use super::{Curve, Ease, Family, Mode, Segment, parameter};
use crate::abi::*;
use crate::error::{Error, Result, ensure, error};
use crate::math::spring::Spring;
use crate::store::OutOfMemory;

/// Longer names come before those that they start with.
const FAMILY_NAMES: [(&str, Family); 26] = [
    ("linear", Family::Linear),
    ("power0", Family::Linear),
    ("sinusoidal", Family::Sine),
    ("sine", Family::Sine),
    ("sin", Family::Sine),
    ("quadratic", Family::Quad),
    ("quad", Family::Quad),
    ("power1", Family::Quad),
    ("cubic", Family::Cubic),
    ("power2", Family::Cubic),
    ("quartic", Family::Quart),
    ("quart", Family::Quart),
    ("power3", Family::Quart),
    ("quintic", Family::Quint),
    ("quint", Family::Quint),
    ("power4", Family::Quint),
    ("expocontinuous", Family::ExpoContinuous),
    ("exponential", Family::Expo),
    ("expo", Family::Expo),
    ("circular", Family::Circ),
    ("circ", Family::Circ),
    ("back", Family::Back),
    ("elasticcontinuous", Family::ElasticContinuous),
    ("elastic", Family::Elastic),
    ("bounce", Family::Bounce),
    ("spring", Family::Spring),
];

/// No name is longer, once its separators are dropped.
type Word = ArrayString<48>;

/// Only `linear()` allocates.
pub fn parse(text: &str) -> Result<Curve<Vec<Segment>>> {
    read(text).map_err(|cause| {
        let message = cause.message().unwrap_or_default();
        Error::new(cause.status, format_args!("cannot read the ease {text:?}: {message}"))
    })
}

fn read(text: &str) -> Result<Curve<Vec<Segment>>> {
    let (name, inside) = match text.split_once('(') {
        None => (text, None),
        Some((name, rest)) => {
            let inside = rest.trim_end().strip_suffix(')');
            (name, Some(inside.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "it does not end with `)`"))?))
        }
    };
    let all = || inside.into_iter().flat_map(|inside| inside.split(',')).map(str::trim);
    // One more than any function but linear() takes is enough to tell that there are too many.
    let arguments: ArrayVec<_, 5> = all().take(5).collect();
    match (squeeze(name).as_str(), &arguments[..]) {
        ("linear" | "none", []) => Curve::ease(Ease::LINEAR, &[]),
        ("smoothstep", []) => Ok(Curve::SmoothStep),
        ("ease", []) => Curve::bezier([0.25, 0.1, 0.25, 1.0]),
        ("easein", []) => Curve::bezier([0.42, 0.0, 1.0, 1.0]),
        ("easeout", []) => Curve::bezier([0.0, 0.0, 0.58, 1.0]),
        ("easeinout", []) => Curve::bezier([0.42, 0.0, 0.58, 1.0]),
        ("stepstart", []) => Curve::steps(1, TWEEN_JUMP_START),
        ("stepend", []) => Curve::steps(1, TWEEN_JUMP_END),
        ("cubicbezier", [x1, y1, x2, y2]) => Curve::bezier([number(x1)?, number(y1)?, number(x2)?, number(y2)?]),
        ("cubicbezier", _) => Err(error!(TWEEN_ERROR_SYNTAX, "cubic-bezier() takes four numbers, separated by commas")),
        ("steps", [count]) => steps(count, "end"),
        ("steps", [count, position]) => steps(count, position),
        ("steps", _) => Err(error!(TWEEN_ERROR_SYNTAX, "steps() takes a count and, optionally, a position")),
        ("linear", _) => linear(all()),
        ("spring", [duration]) => Spring::from_feel(number(duration)?, 0.0).map(Curve::Spring),
        ("spring", [duration, bounce]) => Spring::from_feel(number(duration)?, number(bounce)?).map(Curve::Spring),
        ("spring", [_, ..]) => Err(error!(TWEEN_ERROR_SYNTAX, "spring() takes a duration and, optionally, a bounce")),
        (name, _) => {
            let ease = named(name, name.starts_with("power") || !arguments.is_empty())?;
            Curve::ease(ease, &arguments.iter().map(|text| number(text)).collect::<Result<ArrayVec<_, 5>>>()?)
        }
    }
}

/// Drops letter case, and the separators that people put between words. What is too long to be a name becomes "?".
fn squeeze(name: &str) -> Word {
    let mut word = Word::new();
    let mut letters = name.chars().filter(|&letter| !letter.is_whitespace() && !"-_.".contains(letter));
    if letters.try_for_each(|letter| word.try_push(letter.to_ascii_lowercase())).is_err() {
        word.clear();
        word.push('?');
    }
    word
}

fn number(text: &str) -> Result<f64> {
    let parsed = text.parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "{text:?} is not a number"))
}

/// Only GSAP has powers and parameters, and in that spelling a missing mode means Out.
fn named(name: &str, is_gsaps: bool) -> Result<Ease> {
    let unknown = || {
        error!(
            TWEEN_ERROR_SYNTAX,
            "give a family and a mode, as in \"easeOutBack\" or \"back.out\", or a CSS easing such as \"ease-in-out\", \
             cubic-bezier(), steps() or linear()"
        )
    };
    let split = |&(word, family): &(&str, Family)| name.split_once(word).map(|(before, after)| (before, family, after));
    let found = FAMILY_NAMES.iter().filter_map(split).find_map(|(before, family, after)| {
        let mut rest = Word::new();
        [before, after].into_iter().flat_map(|part| part.split("ease")).for_each(|part| rest.push_str(part));
        let mode = match rest.as_str() {
            "in" => Some(Mode::In),
            "out" => Some(Mode::Out),
            "inout" => Some(Mode::InOut),
            "outin" => Some(Mode::OutIn),
            "" | "none" if family == Family::Linear => Some(Mode::In),
            "" => is_gsaps.then_some(Mode::Out),
            _ => return None,
        };
        Some((family, mode))
    });
    // Libraries disagree on what any other bare family means, so it is not guessed.
    let (family, mode) = found.ok_or_else(unknown)?;
    let mode = mode.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "{family:?} needs a mode: in, out, in-out or out-in"))?;
    Ok(Ease::of(family, mode))
}

fn steps(count: &str, position: &str) -> Result<Curve<Vec<Segment>>> {
    let jump = match squeeze(position).as_str() {
        "end" | "jumpend" => TWEEN_JUMP_END,
        "start" | "jumpstart" => TWEEN_JUMP_START,
        "jumpnone" => TWEEN_JUMP_NONE,
        "jumpboth" => TWEEN_JUMP_BOTH,
        _ => {
            return Err(error!(TWEEN_ERROR_SYNTAX, "{position:?} is not jump-start, jump-end, jump-none or jump-both"));
        }
    };
    Curve::steps(count.parse().map_err(|_| error!(TWEEN_ERROR_SYNTAX, "{count:?} is not a number of steps"))?, jump)
}

/// Each stop is a value and up to two percentages. Stops without one are spread evenly between their neighbours.
fn linear<'a>(stops: impl Iterator<Item = &'a str> + Clone) -> Result<Curve<Vec<Segment>>> {
    let count = stops.clone().count();
    ensure!(count >= 2, TWEEN_ERROR_SYNTAX, "linear() takes at least two stops");
    let (mut points, mut segments) = (Vec::<(Option<f64>, f64)>::new(), Vec::new());
    points.try_reserve(2 * count).and(segments.try_reserve(2 * count)).map_err(|_| OutOfMemory)?;
    let mut latest = f64::NEG_INFINITY;
    for (index, stop) in stops.enumerate() {
        let words: ArrayVec<_, 4> = stop.split_whitespace().take(4).collect();
        let (value, percentages) = match words[..] {
            [value, ref rest @ ..] if !value.ends_with('%') => (value, rest),
            [ref rest @ .., value] => (value, rest),
            [] => ("", &[][..]),
        };
        let value = parameter("a stop's value", number(value)?)?;
        let well_formed = percentages.len() <= 2 && percentages.iter().all(|word| word.ends_with('%'));
        ensure!(well_formed, TWEEN_ERROR_SYNTAX, "{stop:?} is not a number with up to two percentages");
        let mut times = ArrayVec::<_, 2>::new();
        for word in percentages {
            times.push(Some(parameter("a stop's percentage", number(&word[..word.len() - 1])?)? / 100.0));
        }
        if times.is_empty() {
            times.push(if index == 0 { Some(0.0) } else { (index == count - 1).then_some(1.0) });
        }
        for time in times {
            latest = latest.max(time.unwrap_or(latest));
            points.push((time.map(|_| latest), value));
        }
    }
    let mut previous = None::<[f64; 2]>;
    for run in points.split_inclusive(|(time, _)| time.is_some()) {
        let to = run[run.len() - 1].0.expect("the last stop has a time");
        let from = previous.map_or(to, |point| point[0]);
        let step = (to - from) / run.len() as f64;
        for (&(time, value), nth) in run.iter().zip(1..) {
            let point = [time.unwrap_or(from + step * f64::from(nth)), value];
            segments.extend(previous.replace(point).map(|previous| Segment::line(previous, point)));
        }
    }
    Ok(Curve::Table(segments))
}
