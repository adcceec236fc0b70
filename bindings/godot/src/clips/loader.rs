//! Loads `*.clip.json` files as LibTweenClips, and outside exported games reloads them as they are saved.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, IResourceFormatLoader, Os, ResourceFormatLoader, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;

use crate::classes::LibTweenClip;

const CLASS: &str = "LibTweenClip";

/// How often the files are looked at.
const PERIOD: Duration = Duration::from_millis(500);

/// Godot loads resources on any thread.
static WATCHED: Mutex<Watched> = Mutex::new(Watched { clips: Vec::new(), looked: None });
static LOADER: Mutex<Option<InstanceId>> = Mutex::new(None);

struct Watched {
    /// Each with the time at which its file was last changed, in seconds.
    clips: Vec<(InstanceId, u64)>,
    looked: Option<Instant>,
}

pub fn is_clip_file(path: &GString) -> bool {
    path.to_string().to_lowercase().ends_with(".clip.json")
}

/// The file's text. It is refused if it is not UTF-8, rather than mended.
pub fn read(path: &GString) -> Result<GString, String> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or("the file cannot be opened")?;
    let length = file.get_length();
    if length > tween::TWEEN_MAX_CLIP_TEXT.into() {
        return Err(format!("a clip has at most {} bytes", tween::TWEEN_MAX_CLIP_TEXT));
    }
    let bytes = file.get_buffer(length as i64);
    let text = str::from_utf8(bytes.as_slice()).ok().filter(|text| !text.contains('\0'));
    Ok(text.ok_or("the file is not UTF-8")?.trim_start_matches('\u{feff}').into())
}

pub fn install() {
    let loader = LibTweenClipLoader::new_gd();
    // It has to come before Godot's own loader of JSON.
    ResourceLoader::singleton().add_resource_format_loader_ex(&loader).at_front(true).done();
    *LOADER.lock().unwrap() = Some(loader.instance_id());
}

pub fn uninstall() {
    let loader = LOADER.lock().unwrap().take().and_then(|id| Gd::<ResourceFormatLoader>::try_from_instance_id(id).ok());
    loader.inspect(|loader| ResourceLoader::singleton().remove_resource_format_loader(loader));
}

/// Reloads the clips whose files have changed, unless it has just done so.
pub fn look_for_changes() {
    let mut changed = Vec::new();
    let mut watched = WATCHED.lock().unwrap();
    if watched.clips.is_empty() || watched.looked.is_some_and(|then| then.elapsed() < PERIOD) {
        return;
    }
    watched.looked = Some(Instant::now());
    let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    watched.clips.retain_mut(|(id, seen)| {
        let Ok(clip) = Gd::<LibTweenClip>::try_from_instance_id(*id) else { return false };
        // Editors save by replacing the file, so it may be missing for a moment.
        if is_clip_file(&clip.get_path()) && FileAccess::file_exists(&clip.get_path()) {
            let modified = FileAccess::get_modified_time(&clip.get_path());
            // A second save within a second has the same time.
            if std::mem::replace(seen, modified) != modified || now.abs_diff(modified) <= 1 {
                changed.push(clip);
            }
        }
        true
    });
    drop(watched);
    changed.into_iter().for_each(|clip| _ = LibTweenClip::reload(clip));
}

/// Loads clip files. The add-on adds the only one.
#[derive(GodotClass)]
#[class(base = ResourceFormatLoader, init, internal, tool)]
struct LibTweenClipLoader;

// These take `gd_self` and leave it unborrowed, since several threads may be loading.
#[godot_api]
impl IResourceFormatLoader for LibTweenClipLoader {
    #[func(gd_self)]
    fn get_recognized_extensions(_this: Gd<Self>) -> PackedStringArray {
        ["json".into()].into()
    }

    #[func(gd_self)]
    fn recognize_path(_this: Gd<Self>, path: GString, type_hint: StringName) -> bool {
        is_clip_file(&path) && type_hint != "JSON"
    }

    #[func(gd_self)]
    fn handles_type(_this: Gd<Self>, type_name: StringName) -> bool {
        type_name == CLASS
    }

    #[func(gd_self)]
    fn get_resource_type(_this: Gd<Self>, path: GString) -> GString {
        if is_clip_file(&path) { CLASS.into() } else { GString::new() }
    }

    /// A file with a mistake still gives a clip, so that the scenes that use it open, and play once it is mended.
    #[func(gd_self)]
    fn load(_this: Gd<Self>, path: GString, _original_path: GString, _sub_threads: bool, _cache_mode: i32) -> Variant {
        if !FileAccess::file_exists(&path) {
            return Error::ERR_FILE_NOT_FOUND.ord().to_variant();
        }
        let mut clip = LibTweenClip::new_gd();
        clip.bind_mut().take_text(&path, read(&path));
        if Os::singleton().has_feature("editor") {
            WATCHED.lock().unwrap().clips.push((clip.instance_id(), FileAccess::get_modified_time(&path)));
        }
        clip.to_variant()
    }
}
