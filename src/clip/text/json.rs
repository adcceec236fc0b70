//! JSON as editors save it, read with errors that say where in the file they are.

use std::fmt::Write;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

use crate::abi::TWEEN_MAX_DEPTH;
use crate::clip::names::Listed;
use crate::error::{Error, Result, at_most, ensure, error};

/// A group takes an object and a list, and a key of a track inside the last one takes a few more.
const DEEPEST: u32 = 2 * TWEEN_MAX_DEPTH + 4;

fn line_at(text: &[u8], offset: usize) -> usize {
    1 + text[..offset].iter().filter(|&&byte| byte == b'\n').count()
}

/// Drops a byte-order mark and a terminator, and gives every line the same end.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).map_err(|cause| {
        error!(
            TWEEN_ERROR_UTF8,
            "line {}: the text is not UTF-8; save it in that encoding",
            line_at(bytes, cause.valid_up_to())
        )
    })?;
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches('\0').replace("\r\n", "\n").replace('\r', "\n"))
}

pub struct Document<'a> {
    text: &'a str,
    root: Value<'a>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let syntax = |cause: ParseError| {
            error!(
                TWEEN_ERROR_SYNTAX,
                "line {}, column {}: {}",
                cause.line_display(),
                cause.column_display(),
                cause.kind()
            )
        };
        // The parser recurses, so the depth is checked before it starts.
        let (mut scanner, mut depth) = (Scanner::new(text, &ScannerOptions::default()), 0u32);
        while let Some(token) = scanner.scan().map_err(syntax)? {
            match token {
                Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            ensure!(
                depth <= DEEPEST,
                TWEEN_ERROR_LIMIT,
                "line {}: the nesting is deeper than TWEEN_MAX_DEPTH, which is {TWEEN_MAX_DEPTH} timelines",
                line_at(text.as_bytes(), scanner.token_start())
            );
        }
        let options = ParseOptions {
            allow_comments: true,
            allow_loose_object_property_names: true,
            allow_trailing_commas: true,
            allow_missing_commas: false,
            allow_single_quoted_strings: true,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: true,
            allow_bare_decimal_point_numbers: true,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let root = parse_to_ast(text, &CollectOptions::default(), &options).map_err(syntax)?.value;
        Ok(Self {
            text,
            root: root
                .ok_or_else(|| error!(TWEEN_ERROR_SYNTAX, "line 1: the text is empty; a clip is a JSON object"))?,
        })
    }

    pub fn root(&'a self) -> Json<'a> {
        Json { document: self, value: &self.root }
    }

    /// Puts the line and the path of an offset at the head of a message.
    #[cold]
    fn locate(&self, offset: usize, error: Error) -> Error {
        let (mut path, mut next) = (String::new(), Some(&self.root));
        while let Some(value) = next.take().filter(|value| value.start() != offset) {
            let holds = |value: &Value| (value.start()..value.end()).contains(&offset);
            if let Value::Array(array) = value
                && let Some(nth) = array.elements.iter().position(holds)
            {
                let _ = write!(path, "[{nth}]");
                next = Some(&array.elements[nth]);
            } else if let Value::Object(object) = value
                && let Some(property) = object.properties.iter().find(|property| holds(&property.value))
            {
                let _ =
                    write!(path, "{}{}", if path.is_empty() { "" } else { "." }, property.name.as_str().escape_debug());
                next = Some(&property.value);
            }
        }
        let line = line_at(self.text.as_bytes(), offset);
        error.about(format_args!("line {line}{}{path}", if path.is_empty() { "" } else { ", " }))
    }
}

/// A value in a document.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    document: &'a Document<'a>,
    value: &'a Value<'a>,
}

impl<'a> Json<'a> {
    /// Has a failure say that it is here.
    pub fn blame<T>(self, result: Result<T>) -> Result<T> {
        result.map_err(|error| self.document.locate(self.value.start(), error))
    }

    #[cold]
    pub fn refuse<T>(self, message: std::fmt::Arguments) -> Result<T> {
        self.blame(Err(error!(TWEEN_ERROR_SYNTAX, "{message}")))
    }

    /// `wanted` says what is allowed here.
    #[cold]
    pub fn mistyped<T>(self, wanted: &str) -> Result<T> {
        let found = match self.value {
            Value::StringLit(text) => &format!("the text {:?}", &text.value[..text.value.floor_char_boundary(60)]),
            Value::NumberLit(number) => &number.value[..number.value.len().min(60)],
            Value::BooleanLit(flag) => &flag.value.to_string(),
            Value::Object(_) => "an object",
            Value::Array(_) => "a list",
            Value::NullKeyword(_) => "null",
        };
        self.refuse(format_args!("it is {found}; it must be {wanted}"))
    }

    /// The bytes that it takes in the file.
    pub fn size(self) -> usize {
        self.value.width()
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.as_string_lit().map(|text| &*text.value)
    }

    pub fn as_number(self) -> Option<f64> {
        self.value.as_number_lit()?.value.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn as_flag(self) -> Option<bool> {
        self.value.as_boolean_lit().map(|flag| flag.value)
    }

    pub fn as_list(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        Some(self.value.as_array()?.elements.iter().map(move |value| Self { value, ..self }))
    }

    pub fn is_word(self, word: &str) -> bool {
        self.as_text().is_some_and(|text| is_spelling(text, word))
    }

    pub fn text(self) -> Result<&'a str> {
        let text = self.as_text().map_or_else(|| self.mistyped("text in quotes"), Ok)?;
        let check = || {
            at_most!(TWEEN_MAX_TEXT, text.len(), "bytes of text");
            Ok(text)
        };
        self.blame(check())
    }

    pub fn number(self) -> Result<f64> {
        self.as_number().map_or_else(|| self.mistyped("a finite number"), Ok)
    }

    /// A number that passes a check.
    pub fn checked<T>(self, check: impl FnOnce(f64) -> Result<T>) -> Result<T> {
        self.blame(check(self.number()?))
    }

    /// A whole number from 0 to `most`.
    pub fn whole(self, most: f64, wanted: &str) -> Result<f64> {
        let whole = self.as_number().filter(|number| (0.0..=most).contains(number) && *number as u64 as f64 == *number);
        whole.map_or_else(|| self.mistyped(wanted), Ok)
    }

    pub fn flag(self) -> Result<bool> {
        self.as_flag().map_or_else(|| self.mistyped("true or false"), Ok)
    }

    pub fn list(self, wanted: &str) -> Result<impl ExactSizeIterator<Item = Self>> {
        self.as_list().map_or_else(|| self.mistyped(wanted), Ok)
    }

    /// The meaning of one of some words.
    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|(word, _)| self.is_word(word)).map(|&(_, meaning)| meaning);
        found.map_or_else(
            || self.mistyped(&format!("one of {}", Listed(&|| Box::new(choices.iter().map(|&(word, _)| word))))),
            Ok,
        )
    }

    /// The keys of an object as they were written, with their values.
    pub fn entries(self, wanted: &str) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let Value::Object(object) = self.value else { return self.mistyped(wanted) };
        Ok(object
            .properties
            .iter()
            .map(move |property| (property.name.as_str(), Self { value: &property.value, ..self })))
    }

    /// The value of a key, if this is an object that has it.
    pub fn get(self, key: &str) -> Option<Self> {
        let found = self.value.as_object()?.properties.iter().find(|property| is_spelling(property.name.as_str(), key));
        found.map(|property| Self { value: &property.value, ..self })
    }

    pub fn require(self, key: &str) -> Result<Self> {
        self.get(key).map_or_else(|| self.refuse(format_args!("{key:?} is missing")), Ok)
    }

    /// Whether an object has a key that is true.
    pub fn is_set(self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), Self::flag)
    }

    /// Refuses anything but an object whose keys are among the `allowed`, each at most once. `what` is its kind.
    pub fn ensure_keys(self, what: &str, allowed: &[&[&'static str]]) -> Result {
        let (keys, mut seen) = (|| allowed.iter().flat_map(|keys| keys.iter().copied()), 0u64);
        for (key, value) in self.entries(&format!("{what}, which is an object"))? {
            let Some(nth) = keys().position(|known| is_spelling(key, known)) else {
                return value
                    .refuse(format_args!("unknown key {key:?}; {what} takes {}", Listed(&|| Box::new(keys()))));
            };
            if seen >> nth & 1 != 0 {
                return value.refuse(format_args!("the key {key:?} is repeated; it may be given once"));
            }
            seen |= 1 << nth;
        }
        Ok(())
    }

    /// The one among some keys that an object has, if any.
    pub fn one_of(self, keys: &[&'static str]) -> Result<Option<(&'static str, Self)>> {
        let mut present = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        match (present.next(), present.next()) {
            (Some((first, _)), Some((second, value))) => {
                value.refuse(format_args!("{first:?} and {second:?} cannot go together"))
            }
            (found, _) => Ok(found),
        }
    }
}

/// Letter case, spaces, `-` and `_` do not matter in the format's own words.
fn is_spelling(text: &str, word: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(text).eq(letters(word))
}
