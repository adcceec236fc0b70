//! Eases from text: CSS Easing Functions Level 2, and names in the spellings of other libraries.

use super::{Curve, Ease, Family, Mode, parameter};
use crate::abi::*;
use crate::error::{Result, ensure, error};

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

impl Curve {
    pub fn parse(text: &str) -> Result<Self> {
        parse(&text.to_ascii_lowercase()).map_err(|cause| {
            let message = cause.message.unwrap_or_default();
            crate::error::Error::new(cause.status, format_args!("cannot read the ease {text:?}: {message}"))
        })
    }
}

fn parse(text: &str) -> Result<Curve> {
    let (name, arguments): (_, Vec<_>) = match text.split_once('(') {
        None => (text, Vec::new()),
        Some((name, rest)) => {
            let inside = rest.trim_end().strip_suffix(')');
            let inside = inside.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "it does not end with `)`"))?;
            (name, inside.split(',').map(str::trim).collect())
        }
    };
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
        ("linear", stops) => linear(stops),
        (name, _) => Curve::ease(named(name)?, &arguments.iter().map(|text| number(text)).collect::<Result<Vec<_>>>()?),
    }
}

/// Drops the separators that people put between words.
fn squeeze(name: &str) -> String {
    name.chars().filter(|&letter| !letter.is_whitespace() && !"-_.".contains(letter)).collect()
}

fn number(text: &str) -> Result<f64> {
    let parsed = text.parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "{text:?} is not a number"))
}

fn named(name: &str) -> Result<Ease> {
    let unknown = || {
        error!(
            TWEEN_ERROR_SYNTAX,
            "give a family and a mode, as in \"easeOutBack\" or \"back.out\", or a CSS easing such as \"ease-in-out\", \
             cubic-bezier(), steps() or linear()"
        )
    };
    let split = |&(word, family): &(&str, Family)| name.split_once(word).map(|(before, after)| (before, family, after));
    let found = FAMILY_NAMES.iter().filter_map(split).find_map(|(before, family, after)| {
        let mode = match [before, after].concat().replace("ease", "").as_str() {
            "in" => Some(Mode::In),
            "out" => Some(Mode::Out),
            "inout" => Some(Mode::InOut),
            "outin" => Some(Mode::OutIn),
            "" | "none" if family == Family::Linear => Some(Mode::In),
            "" => None,
            _ => return None,
        };
        Some((family, mode))
    });
    // Libraries disagree on what a bare family means, so it is not guessed.
    let (family, mode) = found.ok_or_else(unknown)?;
    let mode = mode.ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "{family:?} needs a mode: in, out, in-out or out-in"))?;
    Ok(Ease::of(family, mode))
}

fn steps(count: &str, position: &str) -> Result<Curve> {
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
fn linear(stops: &[&str]) -> Result<Curve> {
    ensure!(stops.len() >= 2, TWEEN_ERROR_SYNTAX, "linear() takes at least two stops");
    let mut points: Vec<(Option<f64>, f64)> = Vec::new();
    let mut latest = f64::NEG_INFINITY;
    for (index, stop) in stops.iter().enumerate() {
        let words: Vec<_> = stop.split_whitespace().collect();
        let (value, percentages) = match words[..] {
            [value, ref rest @ ..] if !value.ends_with('%') => (value, rest),
            [ref rest @ .., value] => (value, rest),
            [] => ("", &[][..]),
        };
        let value = parameter("a stop's value", number(value)?)?;
        let well_formed = percentages.len() <= 2 && percentages.iter().all(|word| word.ends_with('%'));
        ensure!(well_formed, TWEEN_ERROR_SYNTAX, "{stop:?} is not a number with up to two percentages");
        let mut times = Vec::new();
        for word in percentages {
            times.push(Some(parameter("a stop's percentage", number(&word[..word.len() - 1])?)? / 100.0));
        }
        if times.is_empty() {
            times.push(if index == 0 { Some(0.0) } else { (index == stops.len() - 1).then_some(1.0) });
        }
        for time in times {
            latest = latest.max(time.unwrap_or(latest));
            points.push((time.map(|_| latest), value));
        }
    }
    let mut placed: Vec<[f64; 2]> = Vec::new();
    for run in points.split_inclusive(|(time, _)| time.is_some()) {
        let to = run[run.len() - 1].0.expect("the last stop has a time");
        let from = placed.last().map_or(to, |point| point[0]);
        let step = (to - from) / run.len() as f64;
        placed.extend(
            run.iter().zip(1..).map(|(&(time, value), nth)| [time.unwrap_or(from + step * f64::from(nth)), value]),
        );
    }
    Ok(Curve::Lines(placed.into()))
}
