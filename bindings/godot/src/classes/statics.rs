//! LibTween: the methods that belong to no one tween.

use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::checked;
use super::control::{complete, drive};
use super::lib_tween::{LibTween, node_key};
use crate::host::main_thread::ensure_main_thread;
use crate::play::groups::Group;
use crate::play::listing;
use crate::play::playback::Playback;
use crate::play::runtime::{self, Runtime};
use crate::values::argument::{self, is_freed, text};

#[godot_api(secondary)]
impl LibTween {
    /// Every valid tween, oldest first, without subtweens.
    #[func]
    fn get_tweens() -> Array<Gd<LibTween>> {
        objects(with_runtime("get_tweens", |runtime| Ok(runtime.tweens())))
    }

    /// The valid tweens of a `group`, oldest first. A group is a name given to [method add_to_group], or a [Node],
    /// which stands for the tweens that are bound to it.
    #[func]
    fn get_group(group: Variant) -> Array<Gd<LibTween>> {
        objects(with_runtime("get_group", |runtime| members(runtime, &group)))
    }

    /// Pauses each tween of a `group`, which is a name or a [Node], as for [method get_group].
    #[func]
    fn pause_group(group: Variant) {
        for_each("pause_group", &group, |tween| tween.pause());
    }

    /// Lets each tween of a `group` go on. The group is a name or a [Node], as for [method get_group].
    #[func]
    fn play_group(group: Variant) {
        for_each("play_group", &group, |tween| tween.play());
    }

    /// Completes each tween of a `group`, which is a name or a [Node], as for [method get_group].
    #[func]
    fn complete_group(group: Variant) {
        for_each("complete_group", &group, complete);
    }

    /// Kills each tween of a `group`, which is a name or a [Node], as for [method get_group].
    #[func]
    fn kill_group(group: Variant) {
        for_each("kill_group", &group, |tween| tween.kill(TWEEN_REASON_KILLED));
    }

    /// Kills every tween.
    #[func]
    fn kill_all() {
        with_runtime("kill_all", |runtime| {
            runtime.announcing(|| runtime.schedule.all().iter().for_each(|tween| tween.kill(TWEEN_REASON_KILLED)));
            Ok(())
        });
    }

    /// Ends the steps that move a `property` of `object`, or any of its properties if that is empty. A tween's other
    /// steps go on. The path must be the one that was tweened: `position` does not match `position:x`.
    #[func]
    fn kill_target(object: Variant, #[opt(default = "")] property: GString) {
        with_runtime("kill_target", |runtime| {
            for target in targets(runtime, &object, &property)? {
                // SAFETY: the target has the size that it states, and no pointers.
                runtime.announcing(|| unsafe { tween_manager_kill_target(runtime.manager, &target) });
            }
            Ok(())
        });
    }

    /// Whether an unfinished step moves a `property` of `object`, matched as by [method kill_target].
    #[func]
    fn is_animating(object: Variant, #[opt(default = "")] property: GString) -> bool {
        with_runtime("is_animating", |runtime| {
            // SAFETY: the target has the size that it states, and no pointers.
            let is_animated = |target| unsafe { tween_manager_is_animating(runtime.manager, &target) != 0 };
            Ok(targets(runtime, &object, &property)?.into_iter().any(is_animated))
        })
    }

    /// The tweens that have an unfinished step on a `property` of `object`, matched as by [method kill_target]. Of those
    /// whose steps are under way, the last wins. It looks at every tween, so it is for finding out what moves something.
    #[func]
    fn find_tweens(object: Variant, #[opt(default = "")] property: GString) -> Array<Gd<LibTween>> {
        objects(with_runtime("find_tweens", |runtime| {
            Ok(listing::find(runtime, &targets(runtime, &object, &property)?))
        }))
    }

    /// The state of the engine behind the tweens, as JSON for a bug report. Later releases may change its fields.
    #[func]
    fn dump() -> GString {
        let json = checked("dump", runtime::current_or_new()).map(|runtime| listing::dump(&runtime));
        json.unwrap_or_default().as_str().into()
    }

    /// While this is on, the steps that are marked with [method set_movement] are at their final values as soon as they
    /// begin, and their shakes and loops stand still. Other steps, timing and signals stay as they are.
    #[func]
    fn set_reduced_motion(reduced: bool) {
        checked("set_reduced_motion", runtime::current_or_new()).inspect(|runtime| runtime.set_reduced_motion(reduced));
    }

    /// What [method set_reduced_motion] was last given.
    #[func]
    fn is_reduced_motion() -> bool {
        with_runtime("is_reduced_motion", |runtime| Ok(runtime.is_reduced_motion()))
    }

    /// Where to show something that is dragged to `position`. Past `minimum` or `maximum` it follows less and less, and
    /// never gets further than `reach`.
    #[func]
    fn rubber_band(position: f64, minimum: f64, maximum: f64, reach: f64) -> f64 {
        tween_rubber_band(position, minimum, maximum, reach)
    }
}

/// The body of a method that has nothing to do before the first tween.
fn with_runtime<T: Default>(method: &str, body: impl FnOnce(&Runtime) -> Result<T, String>) -> T {
    let result = ensure_main_thread().and_then(|()| runtime::current().map(|runtime| body(&runtime)).transpose());
    checked(method, result).flatten().unwrap_or_default()
}

fn objects(tweens: Vec<Rc<Playback>>) -> Array<Gd<LibTween>> {
    tweens.iter().filter_map(|tween| tween.signals.object()).collect()
}

fn members(runtime: &Runtime, group: &Variant) -> Result<Vec<Rc<Playback>>, String> {
    Ok(match text(group) {
        Some(name) => runtime.members(Group::Named(name.to_string().into())),
        None if is_freed(group) => Vec::new(),
        None => {
            let node = node_key(runtime, group).map_err(|why| format!("a group is a name or a Node, but {why}"))?;
            runtime.members(Group::Node(node))
        }
    })
}

/// A subtween is left to the tween that contains it, and a callback may end a later member.
fn for_each(method: &str, group: &Variant, control: impl Fn(&Rc<Playback>)) {
    with_runtime(method, |runtime| {
        let members = members(runtime, group)?;
        let controllable = members.iter().filter(|tween| tween.is_valid() && tween.nesting.parent().is_none());
        controllable.for_each(|tween| drive(tween, || control(tween)));
        Ok(())
    });
}

/// What the library may know that property of that object as. One that is null or freed has none.
fn targets(runtime: &Runtime, object: &Variant, property: &GString) -> Result<Vec<TweenTarget>, String> {
    if object.is_nil() || is_freed(object) {
        return Ok(Vec::new());
    }
    let object = argument::object(object).map_err(|why| format!("the object {why}"))?.id();
    runtime.backlog.create_all(runtime);
    Ok(runtime.properties.aliases(object, (!property.is_empty()).then(|| property.into()).as_ref()))
}
