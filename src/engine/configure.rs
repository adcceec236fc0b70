//! Setters that every kind of animation has.

use super::Engine;
use crate::abi::*;
use crate::animation::{Body, Flags, Id, TweenFlags};
use crate::error::{Result, choice, ensure, length, mask, positive, signed};
use crate::timing::{Loop, Style};

impl Engine {
    #[inline]
    pub(super) fn ensure_unmoved(&self, id: Id, what: &str) -> Result {
        ensure!(!self[id].is(Flags::SEALED), TWEEN_ERROR_STARTED, "cannot {what} once the root has moved");
        Ok(())
    }

    #[inline]
    pub(super) fn ensure_root(&self, id: Id, what: &str) -> Result {
        ensure!(self[id].parent().is_none(), TWEEN_ERROR_NOT_ROOT, "cannot {what} a timeline's child; use its root");
        Ok(())
    }

    #[inline]
    pub fn set_delay(&mut self, id: Id, delay: f64) -> Result {
        let delay = length("the delay", delay)?;
        self.ensure_unmoved(id, "change a delay")?;
        self[id].delay = delay;
        self.length_changed(id);
        Ok(())
    }

    pub fn set_repeat(&mut self, id: Id, repeats: i32, gap: f64, style: u32) -> Result {
        let styles = [Style::Restart, Style::Yoyo, Style::YoyoSameEase, Style::Incremental];
        let (gap, style) = (length("the gap", gap)?, choice("TWEEN_REPEAT_", style, &styles)?);
        ensure!(
            repeats >= TWEEN_FOREVER,
            TWEEN_ERROR_RANGE,
            "repeats is {repeats}; it must be 0 or more, or TWEEN_FOREVER"
        );
        self.ensure_unmoved(id, "change repeats")?;
        let (animation, endless) = (&self[id], repeats == TWEEN_FOREVER);
        let is_timeline = matches!(animation.body, Body::Timeline(_));
        ensure!(
            !is_timeline || matches!(style, Style::Restart | Style::Yoyo),
            TWEEN_ERROR_UNSUPPORTED,
            "a timeline has no ease or values of its own, so it repeats by TWEEN_REPEAT_RESTART or TWEEN_REPEAT_YOYO"
        );
        if endless {
            ensure!(animation.parent().is_none(), TWEEN_ERROR_ENDLESS, "a timeline's child cannot repeat forever");
            let has_length = is_timeline || animation.duration + gap > 0.0 || self.shape(id).pace.is_some();
            ensure!(has_length, TWEEN_ERROR_ENDLESS, "an endless loop has no length; it needs a duration or a gap");
        }
        let last = if endless { Loop::ENDLESS } else { repeats as u64 };
        self.extra_mut(id).repeat = Loop { gap, iteration: 0, last, endless, style };
        if let Body::Tween(tween) = &mut self[id].body {
            tween.flags -= TweenFlags::READY;
        }
        self.length_changed(id);
        Ok(())
    }

    pub fn set_speed(&mut self, id: Id, speed: f64) -> Result {
        if self[id].parent().is_some() {
            let speed = positive("a child's speed", speed)?;
            self.ensure_unmoved(id, "change a child's speed")?;
            self[id].speed = speed;
            self.length_changed(id);
        } else {
            if signed("the speed", speed)? != 0.0 {
                positive("the size of a speed that is not 0", speed.abs())?;
            }
            self.set_root_speed(id, speed + 0.0);
        }
        Ok(())
    }

    pub fn set_flags(&mut self, id: Id, flags: u32, enabled: bool) -> Result {
        ensure!(
            flags & TWEEN_FLAG_PAUSED == 0,
            TWEEN_ERROR_UNKNOWN_CONSTANT,
            "TWEEN_FLAG_PAUSED is only for creating an animation; use tween_pause() and tween_resume()"
        );
        mask("TWEEN_FLAG_", flags, TWEEN_FLAG_KEEP | TWEEN_FLAG_SKIPPABLE | Body::TWEEN_FLAGS)?;
        if flags & Body::TWEEN_FLAGS != 0 {
            let tween = self.as_tween(id)?;
            self.ensure_unmoved(id, "change REPLACE, ADDITIVE or HOST_ADDS")?;
            if flags & TWEEN_FLAG_ADDITIVE != 0 {
                ensure!(
                    !enabled || tween.is(TweenFlags::READABLE),
                    TWEEN_ERROR_NO_ACCESSOR,
                    "an additive tween needs a getter"
                );
                let wobbles = self.shape(id).wobble.is_some();
                ensure!(enabled || !wobbles, TWEEN_ERROR_UNSUPPORTED, "a shake or punch is always additive");
                self.tween_mut(id).flags -= TweenFlags::READ | TweenFlags::READY;
            }
            self.tween_mut(id).flags.set(TweenFlags::given(flags), enabled);
        }
        if flags & TWEEN_FLAG_SKIPPABLE != 0 {
            self[id].flags.set(Flags::SKIPPABLE, enabled);
        }
        if flags & TWEEN_FLAG_KEEP != 0 {
            self[id].flags.set(Flags::KEEP, enabled);
            if self[id].is(Flags::FINISHED) {
                self.desk.finished.push(self.key(id));
            }
        }
        Ok(())
    }

    pub fn set_owner(&mut self, id: Id, owner: u64) {
        self.unindex_owner(id);
        self.extra_mut(id).owner = owner;
        self.index_owner(id);
    }

    pub fn set_tag(&mut self, id: Id, tag: u64) {
        self.extra_mut(id).tag = tag;
    }

    pub fn set_name(&mut self, id: Id, name: &str) {
        self.extra_mut(id).name = Some(name.into());
    }
}
