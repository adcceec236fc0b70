//! Parses any text, and plays the clip that it is on floats. The fuzzer shares this.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fmt::Write;
use std::ptr::null;

use tween::*;

pub struct Clip(TweenClip);

impl Drop for Clip {
    fn drop(&mut self) {
        assert_eq!(tween_clip_destroy(self.0), TWEEN_OK);
    }
}

/// Whatever was typed, a message about it is one line of text that says where the fault is.
pub fn parse(text: &[u8]) -> Result<Clip, String> {
    let mut error = [0xFF; 2048];
    // SAFETY: both buffers have the lengths given.
    let clip = unsafe { tween_clip_parse(text.as_ptr().cast(), text.len() as u32, error.as_mut_ptr().cast(), 2048) };
    let message = CStr::from_bytes_until_nul(&error).expect("it is terminated").to_str().expect("it is UTF-8");
    assert!(!message.contains(char::is_control) && message.is_empty() == (clip != 0), "{message:?}");
    assert!(clip != 0 || message.starts_with("line ") || message.contains("TWEEN_MAX_CLIP_TEXT"), "{message}");
    if clip == 0 { Err(message.into()) } else { Ok(Clip(clip)) }
}

impl Clip {
    fn items(&self, list: u32, count: u32) -> Vec<(String, TweenClipItem)> {
        let item = |index| {
            let mut item = TweenClipItem { size: size_of::<TweenClipItem>() as u32, ..Default::default() };
            // SAFETY: the struct has the size that it states, and its name lasts as long as the clip.
            unsafe {
                assert_eq!(tween_clip_get_item(self.0, list, index, &mut item), TWEEN_OK);
                (CStr::from_ptr(item.name).to_str().expect("a name is UTF-8").into(), item)
            }
        };
        (0..count).map(item).collect()
    }

    /// Gives a line for each frame, with every slot's value and the signals heard. It resumes at holds.
    /// `reloaded` takes over halfway.
    pub fn play(&self, frames: usize, dt: f64, reloaded: Option<&Self>) -> String {
        let mut info = TweenClipInfo { size: size_of::<TweenClipInfo>() as u32, ..Default::default() };
        // SAFETY: the options may be NULL, and the struct has the size that it states.
        let (manager, status) = unsafe { (tween_manager_create(null()), tween_clip_get_info(self.0, &mut info)) };
        let (slots, signals) = (self.items(TWEEN_CLIP_SLOTS, info.slots), self.items(TWEEN_CLIP_SIGNALS, info.signals));
        let values = vec![std::cell::Cell::new([0.0f32, 0.0, 0.0, 1.0]); slots.len()];
        let targets = slots.iter().zip(&values).map(|(&(_, TweenClipItem { value_type, count, .. }), value)| {
            let (size, memory) = (size_of::<TweenTarget>() as u32, value.as_ptr().cast());
            TweenTarget { size, kind: TWEEN_TARGET_MEMORY, value_type, count, memory, ..Default::default() }
        });
        // SAFETY: there is a target for each slot, and the values outlive the manager.
        let id = unsafe { tween_clip_play(manager, self.0, Vec::from_iter(targets).as_ptr(), info.slots, 0) };
        assert_eq!([status, tween_add_polling(id, TWEEN_EVENT_SIGNAL)], [TWEEN_OK; 2]);

        let (mut lines, mut event) = (String::new(), TweenEvent::default());
        for frame in 0..frames {
            if let Some(reloaded) = reloaded.filter(|_| frame == frames / 2) {
                assert_eq!(tween_clip_reload(manager, self.0, reloaded.0), TWEEN_OK);
            }
            tween_resume(id);
            assert_eq!([tween_manager_update(manager, dt), validate(manager)], [TWEEN_OK; 2]);
            for ((_, slot), value) in slots.iter().zip(&values) {
                value.get()[..slot.count as usize].iter().for_each(|part| _ = write!(lines, "{part:.4} "));
            }
            // SAFETY: there is room for one event of that size.
            while unsafe { tween_manager_poll_events(manager, &mut event, 1, size_of::<TweenEvent>() as u32) } == 1 {
                lines.extend(
                    signals.iter().filter(|(_, signal)| signal.signal == event.signal).map(|(name, _)| &**name),
                );
            }
            lines = lines.trim_end().to_string() + "\n";
        }
        assert_eq!(tween_manager_destroy(manager), TWEEN_OK);
        lines
    }
}
