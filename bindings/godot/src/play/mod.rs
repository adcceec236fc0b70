//! Tweens, from their first step to their last signal.

pub mod backlog;
pub mod clocks;
pub mod draft;
pub mod frame;
pub mod groups;
pub mod listing;
pub mod motion;
pub mod pacer;
pub mod playback;
pub mod progress;
pub mod queue;
pub mod runtime;
pub mod saves;
pub mod schedule;
pub mod signals;
pub mod step;
pub mod subtweens;
pub mod wait;

use tween::{TWEEN_OK, TweenId, TweenInfo, tween_get_info};

pub fn info(id: TweenId) -> Option<TweenInfo> {
    let mut info = TweenInfo { size: crate::struct_size::<TweenInfo>(), ..Default::default() };
    // SAFETY: the struct has the size that it states.
    (id != 0 && unsafe { tween_get_info(id, &raw mut info) } == TWEEN_OK).then_some(info)
}
