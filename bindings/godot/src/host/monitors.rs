//! The counts in the Monitors tab of Godot's debugger.

use godot::classes::Engine;
use godot::prelude::*;
use tween::*;

use crate::play::runtime::{self, Runtime};
use crate::struct_size;

type Count = fn(&Runtime) -> i64;

const MONITORS: [(&str, Count); 4] = [
    ("LibTween/Tweens", |runtime| runtime.tweens().len() as i64),
    ("LibTween/Running", |runtime| runtime.tweens().iter().filter(|tween| tween.is_running()).count() as i64),
    ("LibTween/Moving values", |runtime| stats(runtime).writing.into()),
    ("LibTween/Engine memory (KiB)", |runtime| (stats(runtime).bytes / 1024) as i64),
];

pub fn add() {
    let Some(mut performance) = Engine::singleton().get_singleton("Performance") else { return };
    for (name, count) in MONITORS {
        let callable = Callable::from_fn(name, move |_| runtime::current().map_or(0, |runtime| count(&runtime)));
        performance.call("add_custom_monitor", vslice![name, callable]);
    }
}

pub fn remove() {
    let Some(mut performance) = Engine::singleton().get_singleton("Performance") else { return };
    for (name, _) in MONITORS {
        if performance.call("has_custom_monitor", vslice![name]).booleanize() {
            performance.call("remove_custom_monitor", vslice![name]);
        }
    }
}

fn stats(runtime: &Runtime) -> TweenStats {
    let mut stats = TweenStats { size: struct_size::<TweenStats>(), ..Default::default() };
    // SAFETY: the struct has the size that it states.
    unsafe { tween_manager_get_stats(runtime.manager, &raw mut stats) };
    stats
}
