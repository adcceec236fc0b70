//! Curves as text, which `parse` reads back wherever there is a spelling for the curve.

use std::fmt::{Display, Formatter, Result};

use super::{Bezier, Curve, Ease};

impl Display for Ease {
    fn fmt(&self, text: &mut Formatter) -> Result {
        match self.family() {
            super::Family::Linear => text.write_str("linear"),
            family => write!(text, "{family:?}.{:?}", self.mode()),
        }
    }
}

/// Numbers are cut to single precision, which hides the rounding of working them back from what is stored.
fn arguments(text: &mut Formatter, numbers: &[f64]) -> Result {
    for (nth, &number) in numbers.iter().enumerate() {
        write!(text, "{}{}", if nth == 0 { "(" } else { ", " }, number as f32)?;
    }
    text.write_str(")")
}

impl<Table> Display for Curve<Table> {
    fn fmt(&self, text: &mut Formatter) -> Result {
        match *self {
            Self::Ease(ease, parameters) if parameters == ease.default_parameters() => ease.fmt(text),
            Self::Ease(ease, parameters) => ease.fmt(text).and(arguments(text, &ease.as_given(parameters))),
            Self::Blend(ease) => write!(text, "blend {ease}"),
            Self::SmoothStep => text.write_str("smoothstep"),
            Self::Bezier(Bezier { x, y }) => {
                text.write_str("cubic-bezier").and(arguments(text, &[x[0], y[1], x[1], y[2]]))
            }
            Self::Steps { count, raised, jumps } => {
                let position = match (raised > 0.0, jumps == count) {
                    (false, true) => "end",
                    (true, true) => "start",
                    (false, false) => "none",
                    (true, false) => "both",
                };
                write!(text, "steps({count}, jump-{position})")
            }
            Self::Table(_) => text.write_str("keys"),
            Self::Spring(spring) => text.write_str("spring").and(arguments(text, &spring.feel())),
        }
    }
}
