//! A clip's lists of named things. A name is known by its hash, so that an instance can keep one in eight bytes.

use std::ffi::CString;
use std::fmt;
use std::ops::{Index, IndexMut};

use crate::abi::TweenClipItem;
use crate::error::{Error, Result, at_most, ensure, error};
use crate::math::hash::Digest;

/// It is never 0, and is the same on every platform.
pub fn name_id(name: &str) -> u64 {
    let mut digest = Digest::default();
    digest.words(name.trim().bytes().map(u64::from));
    digest.finish().max(1)
}

/// The names alone, which keeps one copy of their code for all kinds of item.
#[derive(Default)]
struct Names {
    names: Vec<(CString, u64)>,
    /// It has each name's number, in the order of their ids.
    by_id: Vec<usize>,
}

impl Names {
    fn search(&self, id: u64) -> std::result::Result<usize, usize> {
        self.by_id.binary_search_by_key(&id, |&number| self.names[number].1)
    }

    fn add(&mut self, what: &str, name: &str) -> Result {
        at_most!(TWEEN_MAX_CLIP_NAMES, self.names.len() + 1, &format!("{what}s"));
        at_most!(TWEEN_MAX_TEXT, name.len(), "bytes of a name");
        ensure!(!name.trim().is_empty(), TWEEN_ERROR_SYNTAX, "the name of a {what} cannot be empty");
        let text = CString::new(name.trim()).map_err(|_| error!(TWEEN_ERROR_SYNTAX, "the name {name:?} has a NUL"))?;
        let Err(place) = self.search(name_id(name)) else {
            return Err(error!(TWEEN_ERROR_SYNTAX, "the clip has a {what} {name:?} already"));
        };
        self.by_id.insert(place, self.names.len());
        self.names.push((text, name_id(name)));
        Ok(())
    }

    fn name(&self, number: usize) -> &str {
        self.names[number].0.to_str().expect("only text is stored")
    }

    #[cold]
    fn unknown(&self, what: &str, name: &str) -> Error {
        let known = Listed(&|| Box::new((0..self.names.len()).map(|number| self.name(number))));
        error!(TWEEN_ERROR_RANGE, "the clip has no {what} {name:?}; it has {known}")
    }
}

/// Shows names in a message: quoted, and only the first few of a long list.
pub struct Listed<'a>(pub &'a dyn Fn() -> Box<dyn Iterator<Item = &'a str> + 'a>);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const MOST: usize = 32;
        for (nth, name) in self.0().take(MOST).enumerate() {
            write!(formatter, "{}{name:?}", if nth == 0 { "" } else { ", " })?;
        }
        match self.0().count() {
            0 => formatter.write_str("none"),
            1..=MOST => Ok(()),
            count => write!(formatter, " and {} more", count - MOST),
        }
    }
}

/// Items in the order added. Names are trimmed of spaces, and letter case matters.
pub struct Named<T> {
    names: Names,
    items: Vec<T>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { names: Names::default(), items: Vec::new() }
    }
}

impl<T> Named<T> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Returns the item's number. `what` is its kind, for messages.
    pub fn add(&mut self, what: &str, name: &str, item: T) -> Result<usize> {
        self.names.add(what, name)?;
        self.items.push(item);
        Ok(self.items.len() - 1)
    }

    pub fn name(&self, number: usize) -> &str {
        self.names.name(number)
    }

    #[inline]
    pub fn id(&self, number: usize) -> u64 {
        self.names.names[number].1
    }

    pub fn find(&self, id: u64) -> Option<usize> {
        self.names.search(id).ok().map(|place| self.names.by_id[place])
    }

    /// Its error lists the names that there are.
    pub fn require(&self, what: &str, name: &str) -> Result<usize> {
        self.find(name_id(name)).ok_or_else(|| self.names.unknown(what, name))
    }

    pub(super) fn describe(
        &self,
        what: &str,
        number: usize,
        fill: impl FnOnce(&T, &mut TweenClipItem),
    ) -> Result<TweenClipItem> {
        ensure!(
            number < self.len(),
            TWEEN_ERROR_RANGE,
            "the index is {number}, and the clip has {} {what}",
            self.len()
        );
        let mut item = TweenClipItem { name: self.names.names[number].0.as_ptr(), ..TweenClipItem::default() };
        fill(&self[number], &mut item);
        Ok(item)
    }
}

impl Named<()> {
    /// Returns the number of a name, which is added if it is new.
    pub fn mention(&mut self, what: &str, name: &str) -> Result<usize> {
        self.find(name_id(name)).map_or_else(|| self.add(what, name, ()), Ok)
    }
}

impl<T> Index<usize> for Named<T> {
    type Output = T;

    #[inline]
    fn index(&self, number: usize) -> &T {
        &self.items[number]
    }
}

impl<T> IndexMut<usize> for Named<T> {
    fn index_mut(&mut self, number: usize) -> &mut T {
        &mut self.items[number]
    }
}
