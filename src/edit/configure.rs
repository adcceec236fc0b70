//! Setters that every kind of animation has.

use super::create::{TWEEN_FLAGS, ensure_may_add, is_movement, set_additive};
use super::{as_tween, compose, ensure_unmoved, extra_mut, queue, shape};
use crate::abi::*;
use crate::capacity::{Counts, admit};
use crate::error::{Result, choice, ensure, length, mask, positive, signed};
use crate::host::{Callback, CallbackFunction, Listeners, OwnedUserData};
use crate::math::timing::{Loop, Style};
use crate::play::{control, events, finish};
use crate::tree::{Flags, NodeId, TweenFlags};
use crate::world::World;

pub fn set_delay(world: &mut World, id: NodeId, delay: f64) -> Result {
    let delay = length("the delay", delay)?;
    ensure_unmoved(&world.tree, id, "change a delay")?;
    extra_mut(world, id)?.delay = delay;
    world.drafts.length_changed(&world.tree, id);
    Ok(())
}

pub fn set_repeat(world: &mut World, id: NodeId, repeats: i32, gap: f64, style: u32) -> Result {
    let styles = [Style::Restart, Style::Yoyo, Style::YoyoSameEase, Style::Incremental];
    let [is_afresh, is_both_ways] = [TWEEN_REPEAT_AFRESH, TWEEN_REPEAT_BOTH_WAYS].map(|bit| style & bit != 0);
    let style = style & !(TWEEN_REPEAT_AFRESH | TWEEN_REPEAT_BOTH_WAYS);
    let (gap, style) = (length("the gap", gap)?, choice("TWEEN_REPEAT_", style, &styles)?);
    ensure!(
        !is_afresh || style == Style::Restart,
        TWEEN_ERROR_UNSUPPORTED,
        "a loop that reads its targets afresh cannot be a yoyo or incremental"
    );
    ensure!(
        !is_both_ways || repeats == TWEEN_FOREVER,
        TWEEN_ERROR_UNSUPPORTED,
        "TWEEN_REPEAT_BOTH_WAYS is for a loop that repeats forever"
    );
    ensure!(
        repeats >= TWEEN_FOREVER,
        TWEEN_ERROR_RANGE,
        "repeats is {repeats}; it must be 0 or more, or TWEEN_FOREVER"
    );
    queue::refuse(&world.tree, id, "repeat")?;
    ensure_unmoved(&world.tree, id, "change repeats")?;
    let (node, endless) = (&world.tree[id], repeats == TWEEN_FOREVER);
    let is_timeline = node.as_timeline().is_some();
    ensure!(
        !is_timeline || matches!(style, Style::Restart | Style::Yoyo),
        TWEEN_ERROR_UNSUPPORTED,
        "a timeline has no ease or values of its own, so it repeats by TWEEN_REPEAT_RESTART or TWEEN_REPEAT_YOYO"
    );
    if endless {
        compose::ensure_takes_endless(node.parent().is_none_or(|parent| compose::is_open_ended(world, parent)))?;
        let has_length = is_timeline || node.duration + gap > 0.0 || shape::times_itself(world, id);
        ensure!(has_length, TWEEN_ERROR_ENDLESS, "an endless loop has no length; it needs a duration or a gap");
    }
    if style == Style::Incremental && node.as_tween().is_some() {
        shape::course(world, id)?;
    }
    let last = if endless { Loop::ENDLESS } else { repeats as u64 };
    extra_mut(world, id)?.repeat =
        Loop { gap, last, endless, style, is_afresh: is_afresh && last > 0, is_both_ways, ..Loop::ONCE };
    world.drafts.length_changed(&world.tree, id);
    Ok(())
}

pub fn set_speed(world: &mut World, id: NodeId, speed: f64) -> Result {
    if world.tree[id].parent().is_some() {
        let speed = positive("a child's speed", speed)?;
        ensure_unmoved(&world.tree, id, "change a child's speed")?;
        extra_mut(world, id)?.speed = speed;
        world.drafts.length_changed(&world.tree, id);
    } else {
        if signed("the speed", speed)? != 0.0 {
            positive("the size of a speed that is not 0", speed.abs())?;
        }
        if speed < 0.0 {
            queue::refuse(&world.tree, id, "reverse")?;
        }
        extra_mut(world, id)?;
        control::set_speed(world, id, speed + 0.0);
    }
    Ok(())
}

pub fn set_flags(world: &mut World, id: NodeId, flags: u32, enabled: bool) -> Result {
    ensure!(
        flags & TWEEN_FLAG_PAUSED == 0,
        TWEEN_ERROR_UNKNOWN_CONSTANT,
        "TWEEN_FLAG_PAUSED is only for creating an animation; use tween_pause() and tween_resume()"
    );
    mask("TWEEN_FLAG_", flags, TWEEN_FLAG_KEEP | TWEEN_FLAG_SKIPPABLE | TWEEN_FLAG_MOVEMENT | TWEEN_FLAGS)?;
    if is_movement(flags) {
        ensure_unmoved(&world.tree, id, "change MOVEMENT")?;
        extra_mut(world, id)?;
    }
    let may_be_freed = flags & TWEEN_FLAG_KEEP != 0
        && !enabled
        && world.tree[id].is(Flags::FINISHED)
        && world.tree[id].parent().is_none();
    if may_be_freed {
        world.host.reserve_command()?;
    }
    if flags & TWEEN_FLAGS != 0 {
        set_tween_flags(world, id, flags, enabled)?;
    }
    if is_movement(flags) {
        world.tree.extra_mut(id).is_movement = enabled;
    }
    for (given, flag) in [(TWEEN_FLAG_SKIPPABLE, Flags::SKIPPABLE), (TWEEN_FLAG_KEEP, Flags::KEEP)] {
        if flags & given != 0 {
            world.tree[id].flags.set(flag, enabled);
        }
    }
    if may_be_freed {
        finish::free_later(world, id);
    }
    Ok(())
}

fn set_tween_flags(world: &mut World, id: NodeId, flags: u32, enabled: bool) -> Result {
    let target = as_tween(&world.tree, id)?.target;
    ensure_unmoved(&world.tree, id, "change REPLACE, ADDITIVE or HOST_ADDS")?;
    let [replace, additive, host_adds] =
        [TWEEN_FLAG_REPLACE, TWEEN_FLAG_ADDITIVE, TWEEN_FLAG_HOST_ADDS].map(|flag| flags & flag != 0);
    if additive {
        ensure!(
            !enabled || target.is_readable(&world.bindings),
            TWEEN_ERROR_NO_ACCESSOR,
            "an additive tween needs a getter"
        );
        ensure_may_add(enabled && target.is_playhead(&world.bindings))?;
        let oscillates = world.motion(id).course().is_some_and(|course| course.oscillates());
        ensure!(enabled || !oscillates, TWEEN_ERROR_UNSUPPORTED, "a shake or punch is always additive");
    }
    let extras = if host_adds { world.tree.lacks_extra(id) } else { 0 };
    let (layers, asks_targets) = ((additive && enabled).into(), ((additive || replace) && enabled).into());
    admit(world, Counts { extras, layers, asks_targets, ..Counts::NONE })?;
    if additive && enabled {
        world.layers.reserve(target.format())?;
        shape::course(world, id)?;
    }

    if host_adds {
        world.tree.extra_mut(id).host_adds = enabled;
        world.tree.extra(id).layer.into_iter().for_each(|layer| world.layers.set_host_adds(layer, enabled));
    }
    if additive && world.tree.extra(id).course.is_some() {
        set_additive(world, id, enabled);
    }
    let tween = world.tree[id].tween_mut();
    if additive {
        tween.flags -= TweenFlags::READ;
    }
    if replace {
        tween.flags.set(TweenFlags::REPLACE, enabled);
    }
    Ok(())
}

pub fn set_owner(world: &mut World, id: NodeId, owner: u64) -> Result {
    admit(world, Counts { extras: world.tree.lacks_extra(id), owners: 1, ..Counts::NONE })?;
    let (root, tree) = (world.tree.root_of(id), &mut world.tree);
    world.owners.remove(tree, id);
    tree.extra_mut(id).owner = owner;
    world.owners.insert(tree, id);
    if root != id && tree[root].is(Flags::COMPILED) {
        tree.summary_mut(root).has_owned = true;
    }
    Ok(())
}

pub fn set_tag(world: &mut World, id: NodeId, tag: u64) -> Result {
    extra_mut(world, id)?.tag = tag;
    Ok(())
}

pub fn set_name(world: &mut World, id: NodeId, name: &str) -> Result {
    extra_mut(world, id)?;
    Ok(world.tree.set_name(id, name)?)
}

/// Without a callback, the events are polled.
#[inline]
pub fn add_listener(
    world: &mut World,
    id: NodeId,
    events: u32,
    callback: Option<(CallbackFunction, &mut OwnedUserData)>,
) -> Result {
    let events =
        mask("TWEEN_EVENT_", events, TWEEN_EVENT_ANY | TWEEN_EVENT_FINISHED | TWEEN_EVENT_UPDATE | TWEEN_EVENT_SIGNAL)?;
    let events = if events == 0 { TWEEN_EVENT_COMPLETE } else { events };
    admit(world, listener_counts(events, callback.as_ref().map(|(_, user)| &**user)))?;
    attach_listener(world, id, events, callback);
    Ok(())
}

/// What one more listener takes. `user` is that of its callback, if it has one.
#[inline]
pub(super) fn listener_counts(events: u32, user: Option<&OwnedUserData>) -> Counts {
    match user {
        Some(user) => {
            Counts { listeners: 1, calls: Listeners::calls_for(events), resources: user.resources(), ..Counts::NONE }
        }
        None => Counts { listeners: 1, polled: events.count_ones() as usize, ..Counts::NONE },
    }
}

#[inline]
pub(super) fn attach_listener(
    world: &mut World,
    id: NodeId,
    events: u32,
    callback: Option<(CallbackFunction, &mut OwnedUserData)>,
) {
    let callback = callback.map(|(function, user)| Callback { function, user: world.resources.adopt(user) });
    let node = &mut world.tree[id];
    node.listeners = Some(world.listeners.add(node.listeners, events, callback));
    node.want_events(events);
    if node.is(Flags::COMPILED) {
        events::listen_late(world, id);
    }
}
