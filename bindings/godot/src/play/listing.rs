//! What is playing, for a script that asks.

use std::ptr;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use tween::*;

use super::info;
use super::playback::Playback;
use super::runtime::Runtime;
use crate::struct_size;

/// The tweens that have an unfinished step on any of the targets, in the order in which those write.
pub fn find(runtime: &Runtime, targets: &[TweenTarget]) -> Vec<Rc<Playback>> {
    let mut owners = FxHashMap::default();
    runtime.tweens().iter().for_each(|tween| claim(&mut owners, tween, tween));
    let steps = targets.iter().flat_map(|target| on_target(runtime.manager, target));
    let owner_of =
        |step| std::iter::successors(Some(step), |&id| Some(info(id)?.parent)).find_map(|id| owners.get(&id));
    // A tween with several such steps comes where its last one does.
    let (mut seen, steps) = (FxHashSet::default(), steps.filter(|&step| tween_is_running(step) != 0));
    let mut tweens: Vec<_> =
        steps.rev().filter_map(owner_of).filter(|tween| seen.insert(tween.serial)).cloned().collect();
    tweens.reverse();
    tweens
}

/// Files the animations of `tween` and of its subtweens under `owner`.
fn claim(owners: &mut FxHashMap<TweenId, Rc<Playback>>, tween: &Playback, owner: &Rc<Playback>) {
    for step in tween.steps() {
        owners.insert(step.id(), owner.clone());
        step.subtween().inspect(|subtween| claim(owners, subtween, owner));
    }
}

fn on_target(manager: TweenManager, target: &TweenTarget) -> Vec<TweenId> {
    let filter = TweenFilter { size: struct_size::<TweenFilter>(), target, ..Default::default() };
    // SAFETY: the filter has the size that it states and outlives both calls, and the list has the capacity given.
    unsafe {
        let mut found = vec![0; tween_manager_find(manager, &filter, ptr::null_mut(), 0) as usize];
        tween_manager_find(manager, &filter, found.as_mut_ptr(), found.len() as u32);
        found
    }
}

/// The library's account of its clocks and animations, as JSON.
pub fn dump(runtime: &Runtime) -> String {
    runtime.backlog.create_all(runtime);
    let manager = runtime.manager;
    // SAFETY: with no capacity the buffer may be NULL.
    let length = unsafe { tween_manager_dump(manager, ptr::null_mut(), 0) };
    let mut json = vec![0u8; length as usize + 1];
    // SAFETY: the buffer has room for the text and its terminator.
    unsafe { tween_manager_dump(manager, json.as_mut_ptr().cast(), length + 1) };
    String::from_utf8_lossy(&json[..length as usize]).into()
}
