//! Where in a timeline a child or label is asked to go.

use crate::error::{Result, ensure, error, signed};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Anchor<Label> {
    #[default]
    Zero,
    Cursor,
    /// Where the last child or gap was placed.
    LastStep,
    LastChildStart,
    LastChildEnd,
    /// The timeline's duration so far.
    End,
    Label(Label),
}

impl<Label> Anchor<Label> {
    pub fn try_map_label<T, E>(
        self,
        convert: impl FnOnce(Label) -> std::result::Result<T, E>,
    ) -> std::result::Result<Anchor<T>, E> {
        Ok(match self {
            Self::Zero => Anchor::Zero,
            Self::Cursor => Anchor::Cursor,
            Self::LastStep => Anchor::LastStep,
            Self::LastChildStart => Anchor::LastChildStart,
            Self::LastChildEnd => Anchor::LastChildEnd,
            Self::End => Anchor::End,
            Self::Label(label) => Anchor::Label(convert(label)?),
        })
    }

    /// It gives a different number for each kind.
    pub fn code(&self) -> u64 {
        match self {
            Self::Zero => 0,
            Self::Cursor => 1,
            Self::LastStep => 2,
            Self::LastChildStart => 3,
            Self::LastChildEnd => 4,
            Self::End => 5,
            Self::Label(_) => 6,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position<'a> {
    pub anchor: Anchor<&'a str>,
    pub offset: f64,
}

impl<'a> Position<'a> {
    pub const CURSOR: Self = Self { anchor: Anchor::Cursor, offset: 0.0 };
    pub const JOIN: Self = Self { anchor: Anchor::LastStep, offset: 0.0 };
    pub const END: Self = Self { anchor: Anchor::End, offset: 0.0 };

    pub fn at(time: f64) -> Self {
        Self { anchor: Anchor::Zero, offset: time }
    }

    pub fn parse(text: &'a str) -> Result<Self> {
        let Some(position) = Self::read(text.trim()) else {
            return Err(error!(
                TWEEN_ERROR_SYNTAX,
                "cannot read the position {text:?}; the forms are a number (with a decimal point, as in 0.2), \
                 +=N, -=N, <, <N, <+=N, <-=N, the same with >, label, label+=N and label-=N"
            ));
        };
        signed("the position's number", position.offset).map(|_| position)
    }

    fn read(text: &'a str) -> Option<Self> {
        let (base, offset) = match text.split_once('=') {
            None if is_label(text) => return Some(Self { anchor: Anchor::Label(text), offset: 0.0 }),
            None if matches!(text, "<" | ">") => (text, 0.0),
            None if text.starts_with(['<', '>']) => (&text[..1], number(text[1..].trim_start())?),
            None => return number(text).map(Self::at),
            Some((before, amount)) => {
                let (before, amount) = (before.trim_end(), number(amount.trim())?);
                let later = before.strip_suffix('+').map(|base| (base, amount));
                later.or_else(|| before.strip_suffix('-').map(|base| (base, -amount)))?
            }
        };
        let anchor = match base.trim_end() {
            "" | ">" => Anchor::LastChildEnd,
            "<" => Anchor::LastChildStart,
            name => is_label(name).then_some(Anchor::Label(name))?,
        };
        Some(Self { anchor, offset })
    }
}

/// Digits only: "inf" and "nan" are not times.
fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.bytes().any(|byte| byte.is_ascii_digit()))
}

/// A name cannot be mistaken for a number, even a mistyped one, or for an operator.
fn is_label(name: &str) -> bool {
    let numeric = name.chars().all(|letter| letter.is_ascii_digit() || ".,+- ".contains(letter));
    !numeric && number(name).is_none() && !name.contains('=') && !name.starts_with(['<', '>', '+', '-'])
}

pub fn label_name(text: &str) -> Result<&str> {
    ensure!(
        is_label(text.trim()),
        TWEEN_ERROR_SYNTAX,
        "{text:?} cannot be a label: a name is not empty or a number, has no `=` and does not start with < > + or -"
    );
    Ok(text.trim())
}
