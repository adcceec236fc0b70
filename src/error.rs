//! Failures: a status for programs and a message for people.

use std::borrow::Cow;
use std::fmt::{self, Write};

use crate::abi::*;
use crate::store::OutOfMemory;

#[derive(Debug)]
pub struct Error {
    pub status: TweenStatus,
    /// It is empty for a routine outcome, which is not logged. Otherwise it ends with a terminator, for the host's log.
    text: Cow<'static, str>,
}

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Grows a message without aborting when the C heap is full.
struct Text(String);

impl Write for Text {
    fn write_str(&mut self, part: &str) -> fmt::Result {
        self.0.try_reserve(part.len()).map(|()| self.0.push_str(part)).map_err(|_| fmt::Error)
    }
}

impl Error {
    pub const GONE: Self = Self::fixed(TWEEN_GONE, "");

    /// `text` ends with a terminator.
    pub const fn fixed(status: TweenStatus, text: &'static str) -> Self {
        Self { status, text: Cow::Borrowed(text) }
    }

    #[cold]
    pub fn new(status: TweenStatus, message: fmt::Arguments) -> Self {
        let mut text = Text(String::new());
        match write!(text, "{message}\0") {
            Ok(()) => Self { status, text: text.0.into() },
            Err(_) => Self::fixed(status, "there is no memory for the message\0"),
        }
    }

    /// Puts what it is about at the head of its message. A lack of memory is about nothing in particular.
    #[cold]
    pub fn about(self, subject: fmt::Arguments) -> Self {
        match self.message() {
            Some(message) if self.status != TWEEN_ERROR_OUT_OF_MEMORY => {
                Self::new(self.status, format_args!("{subject}: {message}"))
            }
            _ => self,
        }
    }

    pub fn message(&self) -> Option<&str> {
        self.text.strip_suffix('\0')
    }

    pub fn terminated_message(&self) -> &str {
        &self.text
    }
}

impl From<OutOfMemory> for Error {
    fn from(_: OutOfMemory) -> Self {
        Self::fixed(TWEEN_ERROR_OUT_OF_MEMORY, "the allocator has no more memory to give\0")
    }
}

/// The name of a status's constant, with a terminator.
pub fn status_name(status: TweenStatus) -> &'static str {
    macro_rules! names {
        ($($name:ident)+) => {
            match status {
                $($name => concat!(stringify!($name), "\0"),)+
                _ => "unknown\0",
            }
        };
    }
    names!(
        TWEEN_OK TWEEN_GONE TWEEN_BUSY TWEEN_ERROR_NULL TWEEN_ERROR_NOT_FINITE TWEEN_ERROR_RANGE
        TWEEN_ERROR_UNKNOWN_CONSTANT TWEEN_ERROR_UTF8 TWEEN_ERROR_SYNTAX TWEEN_ERROR_STRUCT_SIZE TWEEN_ERROR_LIMIT
        TWEEN_ERROR_WRONG_KIND TWEEN_ERROR_STARTED TWEEN_ERROR_NOT_ROOT TWEEN_ERROR_CYCLE TWEEN_ERROR_HAS_PARENT
        TWEEN_ERROR_OTHER_MANAGER TWEEN_ERROR_ENDLESS TWEEN_ERROR_UNBALANCED TWEEN_ERROR_UNKNOWN_LABEL
        TWEEN_ERROR_CIRCULAR_LABEL TWEEN_ERROR_DUPLICATE_LABEL TWEEN_ERROR_NO_ACCESSOR TWEEN_ERROR_GETTER
        TWEEN_ERROR_UNSUPPORTED TWEEN_ERROR_INTERNAL TWEEN_WARNING_SKIPPED TWEEN_ERROR_OUT_OF_MEMORY
        TWEEN_ERROR_DAMAGED TWEEN_ERROR_MISMATCH
    )
}

macro_rules! error {
    ($status:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::abi::$status, format_args!($($message)+))
    };
}

/// Returns an error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $status:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($status, $($message)+));
        }
    };
}

/// Returns an error if a count is past one of the header's limits.
macro_rules! at_most {
    ($limit:ident, $count:expr, $what:expr) => {
        let (count, limit) = ($count as u64, $crate::abi::$limit);
        if count > limit.into() {
            return Err($crate::error::past_limit(stringify!($limit), limit, count, $what));
        }
    };
}
pub(crate) use {at_most, ensure, error};

#[cold]
pub fn past_limit(name: &str, limit: u32, count: u64, what: &str) -> Error {
    error!(TWEEN_ERROR_LIMIT, "{count} {what} would be more than {name}, which is {limit}")
}

/// The panic for a broken invariant in a function that is inlined everywhere. Since it takes no message and no
/// location, all the checks in a function share one call of it; a backtrace tells which one failed.
#[cold]
#[inline(never)]
pub fn broken() -> ! {
    panic!("an index or a key in libtween is not what it should be")
}

/// A finite number from `least` to `most`.
#[inline]
pub fn within(what: &str, value: f64, least: f64, most: f64) -> Result<f64> {
    if (least..=most).contains(&value) { Ok(value) } else { Err(out_of_range(what, value, least, most)) }
}

#[cold]
fn out_of_range(what: &str, value: f64, least: f64, most: f64) -> Error {
    if value.is_finite() {
        error!(TWEEN_ERROR_RANGE, "{what} is {value:?}; it must be from {least:?} to {most:?}")
    } else {
        error!(TWEEN_ERROR_NOT_FINITE, "{what} is {value}; it must be a finite number")
    }
}

/// A length of time.
#[inline]
pub fn length(what: &str, value: f64) -> Result<f64> {
    // Adding zero turns -0 into 0.
    Ok(within(what, value, 0.0, TWEEN_MAX_TIME)? + 0.0)
}

/// A time, or a factor on one, of either sign.
#[inline]
pub fn signed(what: &str, value: f64) -> Result<f64> {
    within(what, value, -TWEEN_MAX_TIME, TWEEN_MAX_TIME)
}

/// A quantity that is divided by.
pub fn positive(what: &str, value: f64) -> Result<f64> {
    within(what, value, 1.0 / TWEEN_MAX_TIME, TWEEN_MAX_TIME)
}

/// The choice that one of the header's constants stands for; `prefix` names the set.
#[inline]
pub fn choice<T: Copy>(prefix: &str, number: u32, choices: &[T]) -> Result<T> {
    let unknown = || error!(TWEEN_ERROR_UNKNOWN_CONSTANT, "{number} is not one of the {prefix} constants");
    choices.get(number as usize).copied().ok_or_else(unknown)
}

/// A mask with no bits outside `known`.
#[inline]
pub fn mask(prefix: &str, bits: u32, known: u32) -> Result<u32> {
    let unknown = bits & !known;
    ensure!(unknown == 0, TWEEN_ERROR_UNKNOWN_CONSTANT, "{unknown:#x} is not among the {prefix} bits taken here");
    Ok(bits)
}
