//! One version of a clip in the library, and what it says about itself.

use std::ffi::CStr;

use godot::prelude::*;
use tween::*;

use crate::struct_size;
use crate::values::kind::Kind;

#[derive(Clone)]
pub struct Slot {
    pub name: String,
    /// A TWEEN_TYPE_ constant.
    pub value_type: u32,
    count: u32,
}

impl Slot {
    /// The property that a slot of this name is taken to mean.
    pub fn usual_property(&self) -> &str {
        match self.name.as_str() {
            "alpha" | "opacity" => "modulate:a",
            "tint" => "modulate",
            "rotation" if self.value_type == TWEEN_TYPE_DEGREES => "rotation_degrees",
            name => name,
        }
    }

    pub fn is_angle(&self) -> bool {
        matches!(self.value_type, TWEEN_TYPE_DEGREES | TWEEN_TYPE_RADIANS)
    }

    /// The kind of its own values.
    pub fn kind(&self) -> Kind {
        match self.value_type {
            TWEEN_TYPE_COLOR | TWEEN_TYPE_COLOR8 => Kind::Color,
            TWEEN_TYPE_QUATERNION => Kind::Quaternion,
            _ => vector_kind(self.count),
        }
    }

    pub fn fits(&self, kind: Kind) -> bool {
        let is_plain = |kind: Kind| kind != Kind::Other && kind.format().0 <= TWEEN_TYPE_I64;
        match self.kind() {
            _ if self.is_angle() => matches!(kind, Kind::Float | Kind::Single),
            own if is_plain(own) => is_plain(kind) && kind.count() == own.count(),
            own => kind == own,
        }
    }
}

fn vector_kind(count: u32) -> Kind {
    match count {
        1 => Kind::Float,
        2 => Kind::Vector2,
        3 => Kind::Vector3,
        _ => Kind::Vector4,
    }
}

/// The default is no clip, which has nothing.
#[derive(Default)]
pub struct Parsed(TweenClip);

impl Parsed {
    pub fn new(text: &str) -> Result<Self, String> {
        let (length, mut error) = (u32::try_from(text.len()).map_err(|_| "the text is too long")?, [0u8; 1024]);
        // SAFETY: the text and the buffer have the lengths given.
        match unsafe { tween_clip_parse(text.as_ptr().cast(), length, error.as_mut_ptr().cast(), error.len() as u32) } {
            0 => Err(CStr::from_bytes_until_nul(&error).unwrap_or_default().to_string_lossy().into()),
            handle => Ok(Self(handle)),
        }
    }

    pub fn handle(&self) -> TweenClip {
        self.0
    }

    pub fn info(&self) -> TweenClipInfo {
        let mut info = TweenClipInfo { size: struct_size::<TweenClipInfo>(), ..Default::default() };
        if self.0 != 0 {
            // SAFETY: the struct has the size that it states.
            unsafe { tween_clip_get_info(self.0, &raw mut info) };
        }
        info
    }

    fn items(&self, list: u32, count: u32) -> impl Iterator<Item = (String, TweenClipItem)> {
        (0..count).filter_map(move |index| {
            let mut item = TweenClipItem { size: struct_size::<TweenClipItem>(), ..Default::default() };
            // SAFETY: the struct has the size that it states, and its name lives as long as the clip.
            unsafe {
                (tween_clip_get_item(self.0, list, index, &raw mut item) == TWEEN_OK)
                    .then(|| (CStr::from_ptr(item.name).to_string_lossy().into(), item))
            }
        })
    }

    pub fn slots(&self) -> Vec<Slot> {
        let slots = self.items(TWEEN_CLIP_SLOTS, self.info().slots);
        slots.map(|(name, TweenClipItem { value_type, count, .. })| Slot { name, value_type, count }).collect()
    }

    /// Each with its default. One that is written as numbers gets the type of the slots that it could be a value of.
    pub fn parameters(&self) -> Vec<(String, Variant)> {
        let kinds: Vec<_> = self.slots().iter().map(Slot::kind).collect();
        let parameters = self.items(TWEEN_CLIP_PARAMETERS, self.info().parameters).map(|(name, item)| {
            let plain = vector_kind(item.count);
            let kind = match item.count {
                _ if item.value_type == TWEEN_TYPE_COLOR => Kind::Color,
                _ if kinds.contains(&plain) => plain,
                3 | 4 if kinds.contains(&Kind::Color) => Kind::Color,
                4 if kinds.contains(&Kind::Quaternion) => Kind::Quaternion,
                _ => plain,
            };
            // A colour that is written without its alpha is opaque.
            (name, kind.compose(&[&item.value[..item.count as usize], &[1.0]].concat()))
        });
        parameters.collect()
    }

    /// The number of components of a parameter.
    pub fn parameter_counts(&self) -> impl Iterator<Item = (String, u32)> {
        self.items(TWEEN_CLIP_PARAMETERS, self.info().parameters).map(|(name, item)| (name, item.count))
    }

    pub fn labels(&self) -> impl Iterator<Item = (String, f64)> {
        self.items(TWEEN_CLIP_LABELS, self.info().labels).map(|(name, item)| (name, item.time))
    }

    /// Each with the id that its events carry.
    pub fn signals(&self) -> impl Iterator<Item = (String, u64)> {
        self.items(TWEEN_CLIP_SIGNALS, self.info().signals).map(|(name, item)| (name, item.signal))
    }
}

impl Drop for Parsed {
    fn drop(&mut self) {
        if self.0 != 0 {
            tween_clip_destroy(self.0);
        }
    }
}
