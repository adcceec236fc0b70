use std::ffi::c_char;

use super::arguments::{self, Array};
use super::table::new_animation;
use crate::abi::*;
use crate::edit::target::resolve;
use crate::edit::track;
use crate::error::Result;
use crate::host::OwnedUserData;
use crate::math::curve;
use crate::math::track::{Mixing, Shape, SharedTrack, TrackBuilder};
use crate::math::value::{Format, Numbers};
use crate::store::Heap;
use crate::target::HostPointer;

/// A tween through the keys of `track`, which are copied. It holds the first key until that key's time, and lasts until
/// the last key's. Like tween_from_to(), it needs no getter. The keys give it its shape, so an ease, a curve, a path, a
/// pace, a spring and retargeting are refused with TWEEN_ERROR_UNSUPPORTED. Passing a key fires no event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tween_track(
    manager: TweenManager,
    target: *const TweenTarget,
    track: *const TweenTrack,
    flags: u32,
) -> TweenId {
    // SAFETY: the caller passes NULL or a struct of the size that it states.
    let (described, readable) = unsafe { arguments::read_struct(target) };
    let mut user = OwnedUserData::new(described.user, described.release);
    new_animation(manager, |world| {
        readable?;
        // SAFETY: the header has the caller keep a target's memory, in its format, for as long as the tween.
        let target = resolve(world, &described, unsafe { HostPointer::new(described.memory) })?;
        // SAFETY: the caller passes NULL or a struct of the size that it states, and vouches for its arrays.
        let track = unsafe { decode(world.tracks.heap(), &arguments::required_struct(track)?, target.1) }?;
        track::create(world, target, &mut user, &track, flags)
    })
}

/// # Safety
/// The track's pointers are NULL or as its fields say, for values in this format.
unsafe fn decode(heap: Heap, track: &TweenTrack, format: Format) -> Result<SharedTrack> {
    // SAFETY: the caller vouches for `count` times.
    let times = unsafe { Array::new("the array of times", track.times, track.count) }?;
    arguments::check_array("the array of values", track.values, track.count)?;
    let mut keys = Keys { builder: TrackBuilder::new(heap, format, times.len())?, latest: None };
    // SAFETY: the caller vouches for the string.
    let usual = unsafe { keys.shape_of(track.ease) }?.unwrap_or(Shape::Linear);
    for (key, time) in times.iter().enumerate() {
        // SAFETY: the caller vouches for the arrays, and the key is below their count.
        unsafe { keys.add(track, format, key, time, usual) }.map_err(|cause| cause.about(format_args!("key {key}")))?;
    }
    keys.builder.finish(Mixing::default())
}

struct Keys<'a> {
    builder: TrackBuilder,
    /// Legs in a row that have the same ease share it.
    latest: Option<(&'a str, Shape)>,
}

impl Keys<'_> {
    /// # Safety
    /// `ease` is NULL or a terminated string that outlives `self`.
    unsafe fn shape_of(&mut self, ease: *const c_char) -> Result<Option<Shape>> {
        if ease.is_null() {
            return Ok(None);
        }
        // SAFETY: the caller vouches for the string.
        let text = unsafe { arguments::text("the ease's text", ease) }?;
        if self.latest.is_none_or(|(latest, _)| latest != text) {
            self.latest = Some((text, self.builder.curve(&curve::parse(text)?)?));
        }
        Ok(self.latest.map(|(_, shape)| shape))
    }

    /// # Safety
    /// As for [`decode`], and `key` is below the track's count.
    unsafe fn add(&mut self, track: &TweenTrack, format: Format, key: usize, time: f64, usual: Shape) -> Result {
        let has_own = key > 0 && !track.eases.is_null();
        // SAFETY: the caller vouches for an ease for each key.
        let own = if has_own { unsafe { self.shape_of(track.eases.add(key).read_unaligned()) }? } else { None };
        let shape = match own {
            None if key > 0 && !track.tangents.is_null() => {
                // The earlier key's out-tangent comes just before this key's in-tangent.
                let mut tangents = [Numbers::default(); 2];
                for (tangent, number) in tangents.iter_mut().zip(2 * key - 1..) {
                    let bytes = format.count() * size_of::<f64>();
                    // SAFETY: the caller vouches for two tangents for each key, and `Numbers` has room for any one.
                    unsafe {
                        let source = track.tangents.byte_add(number * bytes).cast::<u8>();
                        source.copy_to_nonoverlapping(tangent.as_mut_ptr().cast(), bytes);
                    }
                }
                self.builder.tangents(&tangents[0], &tangents[1])?
            }
            _ => own.unwrap_or(usual),
        };
        // SAFETY: the caller vouches for a packed value for each key.
        let value = unsafe { arguments::read_value("the value", track.values.byte_add(key * format.bytes()), format) }?;
        self.builder.key(time, &value, shape)
    }
}
