//! The keys that a script gives a track.

use std::ffi::CString;
use std::ptr;

use godot::prelude::*;
use tween::*;

use super::argument::{items, number, text};
use super::kind::{Kind, type_name};
use crate::{c_text, struct_size};

const FORMS: &str = "[time, value], [time, value, ease] or [time, value, in_tangent, out_tangent]";

#[derive(Default)]
pub struct Track {
    times: Vec<f64>,
    /// Packed one after another.
    values: Vec<u32>,
    eases: Vec<Option<CString>>,
    /// For each key, in and then out; `None` for a key that has none.
    tangents: Vec<Option<Vec<f64>>>,
    ease: CString,
}

impl Track {
    pub fn new(kind: Kind, keys: &Variant, ease: &GString) -> Result<Self, String> {
        kind.ensure_straight()?;
        let mut track = Self { ease: c_text(ease), ..Self::default() };
        let keys = items(keys).ok_or_else(|| format!("the keys are of type {}, not Array", type_name(keys)))?;
        for (index, key) in keys.iter().enumerate() {
            track.add(kind, key).map_err(|why| format!("key {index} is {key}, but {why}"))?;
        }
        Ok(track)
    }

    fn add(&mut self, kind: Kind, key: &Variant) -> Result<(), String> {
        let (key, malformed) = (items(key).unwrap_or_default(), || format!("a key is {FORMS}"));
        let [time, value, rest @ ..] = key.as_slice() else { return Err(malformed()) };
        self.times.push(number(time).ok_or_else(malformed)?);
        let value = kind.pack(value).ok_or_else(|| format!("the property is of type {}", kind.name()))?;
        self.values.extend(value.0[..kind.size() / 4].iter().map(|word| word.to_bits()));
        let tangent = |tangent| kind.numbers("a tangent", tangent);
        let (ease, tangents) = match rest {
            [] => (None, None),
            [ease] => (Some(c_text(text(ease).ok_or_else(malformed)?)), None),
            [arriving, leaving] => (None, Some([tangent(arriving)?, tangent(leaving)?].concat())),
            _ => return Err(malformed()),
        };
        self.eases.push(ease);
        self.tangents.push(tangents);
        Ok(())
    }

    /// # Safety
    /// The target has the kind that the track was made for, and goes to no other constructor.
    pub unsafe fn create(&self, manager: TweenManager, target: &TweenTarget, flags: u32) -> TweenId {
        // The library makes every leg a spline if it has tangents, unless the leg has an ease of its own.
        let is_spline = |index: usize| self.tangents[index.saturating_sub(1)..=index].iter().any(Option::is_some);
        let eases = self.eases.iter().enumerate().map(|(index, ease)| match ease {
            Some(ease) => ease.as_ptr(),
            None if is_spline(index) => ptr::null(),
            None => self.ease.as_ptr(),
        });
        let eases: Vec<_> = eases.collect();
        let none = vec![0.0; 2 * target.count as usize];
        let tangents: Vec<_> = self.tangents.iter().flat_map(|pair| pair.as_ref().unwrap_or(&none)).copied().collect();
        let track = TweenTrack {
            size: struct_size::<TweenTrack>(),
            count: self.times.len() as u32,
            times: self.times.as_ptr(),
            values: self.values.as_ptr().cast(),
            ease: self.ease.as_ptr(),
            eases: eases.as_ptr(),
            tangents: if self.tangents.iter().any(Option::is_some) { tangents.as_ptr() } else { ptr::null() },
        };
        // SAFETY: each array has an item for every key and outlives the call; the caller vouches for the target.
        unsafe { tween_track(manager, target, &track, flags) }
    }
}
