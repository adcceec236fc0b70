//! LibTweenClip.

use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use rustc_hash::FxHashMap;
use tween::tween_clip_reload;

use crate::clips::loader::{is_clip_file, read};
use crate::clips::parsed::Parsed;
use crate::play::runtime;

/// An animation that is written once, as text, and played on any objects.
///
/// A file whose name ends in `.clip.json` is loaded as one. It has named slots in place of properties, and is played
/// by a [LibTweenPlayer] or by [method LibTween.tween_clip]. When the file is saved, the editor and a game that was
/// started from it take the new version, also where it is playing.
#[derive(GodotClass)]
#[class(base = Resource, init, tool)]
pub struct LibTweenClip {
    /// The clip in the format of its file. After a text with a mistake, the last good version plays on.
    #[export(multiline)]
    #[var(set)]
    text: GString,
    error: String,
    parsed: Parsed,
    /// Those of every version so far, since an instance that cannot take a new one plays the old.
    signal_names: FxHashMap<u64, StringName>,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for LibTweenClip {
    /// Nothing would save a change to a file's text.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "text" && is_clip_file(&self.base().get_path()) {
            property.usage |= PropertyUsageFlags::READ_ONLY;
        }
    }
}

#[godot_api]
impl LibTweenClip {
    #[func]
    fn set_text(&mut self, text: GString) {
        let path = self.base().get_path();
        self.take_text(&path, Ok(text));
    }

    /// Reads its file again. Returns whether that has a good clip.
    #[func(gd_self)]
    pub fn reload(mut this: Gd<Self>) -> bool {
        let path = this.get_path();
        let text = if is_clip_file(&path) { read(&path) } else { Ok(this.bind().text.clone()) };
        this.bind_mut().take_text(&path, text);
        this.bind().playable().is_ok() && this.bind().error.is_empty()
    }

    /// What is wrong with the text, with the line; empty if nothing is.
    #[func]
    fn get_error(&self) -> GString {
        self.error.as_str().into()
    }

    /// The length in seconds, which is `INF` if it ends in an endless step.
    #[func]
    fn get_length(&self) -> f64 {
        self.parsed.info().total
    }

    /// The names of the slots.
    #[func]
    fn get_slots(&self) -> PackedStringArray {
        self.parsed.slots().iter().map(|slot| GString::from(&slot.name)).collect()
    }

    /// Each parameter's name, with its default.
    #[func]
    fn get_parameters(&self) -> VarDictionary {
        self.parsed.parameters().into_iter().map(|(name, value)| (name.to_variant(), value)).collect()
    }

    /// Each label's name, with its time.
    #[func]
    fn get_labels(&self) -> VarDictionary {
        self.parsed.labels().map(|(name, time)| (name.to_variant(), time.to_variant())).collect()
    }

    /// The names of the signals, which come as [signal LibTween.signaled].
    #[func]
    fn get_signals(&self) -> PackedStringArray {
        self.parsed.signals().map(|(name, _)| GString::from(&name)).collect()
    }
}

impl LibTweenClip {
    /// The last good version, which has nothing if there has been none.
    pub fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    pub fn playable(&self) -> Result<&Parsed, String> {
        match self.parsed.handle() {
            0 if self.error.is_empty() => Err("the clip has no text".into()),
            0 => Err(format!("the clip has a mistake: {}", self.error)),
            _ => Ok(&self.parsed),
        }
    }

    pub fn mistake(&self) -> Option<&str> {
        Some(self.error.as_str()).filter(|error| !error.is_empty())
    }

    pub fn signal_name(&self, id: u64) -> StringName {
        self.signal_names.get(&id).cloned().unwrap_or_default()
    }

    /// `text` is that of the file at `path`, or why that cannot be read.
    pub fn take_text(&mut self, path: &GString, text: Result<GString, String>) {
        let parsed = match text {
            Ok(text) if text == self.text && self.error.is_empty() => return,
            Ok(text) => {
                self.text = text;
                Parsed::new(&self.text.to_string())
            }
            Err(why) => Err(why),
        };
        let error = parsed.as_ref().err().cloned().unwrap_or_default();
        if std::mem::replace(&mut self.error, error.clone()) == error && parsed.is_err() {
            return;
        }
        match parsed {
            Ok(parsed) => self.take_version(parsed),
            Err(_) => report!("{}: {error}", if path.is_empty() { "a clip's text".into() } else { path.to_string() }),
        }
        self.base_mut().emit_changed();
    }

    fn take_version(&mut self, parsed: Parsed) {
        self.signal_names.extend(parsed.signals().map(|(name, id)| (id, StringName::from(&name))));
        let (new, old) = (parsed.handle(), std::mem::replace(&mut self.parsed, parsed));
        if let Some(runtime) = runtime::current().filter(|_| old.handle() != 0) {
            // The library reloads nothing during a callback. By then `new` may be old too, but is kept in the same way.
            let manager = runtime.manager;
            runtime.announce_later(move || _ = tween_clip_reload(manager, old.handle(), new));
        }
    }
}
