//! LibTweenPlayer.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use tween::TWEEN_MAX_TIME;

use super::{LibTween, LibTweenClip, LibTweenClock, checked};
use crate::clips::settings::Settings;
use crate::host::main_thread::ensure_main_thread;
use crate::values::argument::{Options, in_range};

/// Plays a [LibTweenClip] on nodes that are chosen in the inspector.
///
/// Each of the clip's slots has a `slots/NAME/node`, at first the parent, and a `slots/NAME/property`, at first the one
/// that the slot's name suggests. An empty one leaves the slot unbound. Each parameter has a `parameters/NAME`, which
/// follows the clip's default until it is changed. The inspector also has a preview, which leaves the scene as it was.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct LibTweenPlayer {
    /// What it plays.
    #[export]
    #[var(set)]
    clip: Option<Gd<LibTweenClip>>,
    /// Whether it plays as soon as it is ready.
    #[export]
    #[var(set)]
    autoplay: bool,
    /// How many times it plays the clip; 0 is forever.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = 1)]
    loops: i64,
    /// How fast it plays. This also changes a clip that is playing.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// Whether it moves in physics frames, and not in idle frames.
    #[export]
    in_physics: bool,
    /// Whether it runs in real time, whatever [member Engine.time_scale] is.
    #[export]
    ignore_time_scale: bool,
    /// Whether the whole clip is movement, which [method LibTween.set_reduced_motion] applies to.
    #[export]
    movement: bool,
    /// A clock that it shares with other tweens, or `null`.
    #[export]
    clock: Option<Gd<LibTweenClock>>,
    settings: Settings,
    tween: Option<Gd<LibTween>>,
    base: Base<Node>,
}

// Notifications and scripts' handlers may come back to the player, so these leave it unborrowed.
#[godot_api]
impl INode for LibTweenPlayer {
    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.settings.get(self.clip.as_ref(), &property.to_string())
    }

    #[func(gd_self)]
    fn on_set(mut this: Gd<Self>, property: StringName, value: Variant) -> bool {
        let (clip, property) = (this.bind().clip.clone(), property.to_string());
        let is_ours = this.bind_mut().settings.set(clip.as_ref(), &property, value);
        if is_ours {
            this.update_configuration_warnings();
            if property.ends_with("/node") {
                this.notify_property_list_changed();
            }
        }
        is_ours
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Settings::default().get(self.clip.as_ref(), &property.to_string())
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        let (settings, clip) = Self::setup(&this);
        settings.list(&this.upcast(), clip.as_ref())
    }

    #[func(gd_self)]
    fn get_configuration_warnings(this: Gd<Self>) -> PackedStringArray {
        let (settings, clip) = Self::setup(&this);
        settings.mistakes(&this.upcast(), clip.as_ref()).iter().map(GString::from).collect()
    }
}

#[godot_api]
impl LibTweenPlayer {
    /// Emitted when the clip reaches one of its signals.
    #[signal]
    fn signaled(name: StringName);

    /// Emitted when the clip has played to its end.
    #[signal]
    fn completed();

    /// Emitted when the clip has ended for any reason, [method stop] and another [method play] included.
    #[signal]
    fn finished();

    #[func]
    fn set_clip(&mut self, clip: Option<Gd<LibTweenClip>>) {
        let mut this = self.to_gd();
        let old = std::mem::replace(&mut self.clip, clip.clone());
        let _unborrowed = self.base_mut();
        for method in ["notify_property_list_changed", "update_configuration_warnings"] {
            let refresh = this.callable(method);
            old.clone().inspect(|old| old.clone().disconnect("changed", &refresh));
            clip.clone().inspect(|clip| _ = clip.clone().connect("changed", &refresh));
            this.call(method, &[]);
        }
    }

    // It goes by the signal, since a script's `_ready` would take the place of ours.
    #[func]
    fn set_autoplay(&mut self, autoplay: bool) {
        if std::mem::replace(&mut self.autoplay, autoplay) != autoplay && !Engine::singleton().is_editor_hint() {
            let (mut this, play) = (self.to_gd(), self.base().callable("play"));
            if autoplay { _ = this.connect("ready", &play) } else { this.disconnect("ready", &play) }
        }
    }

    #[func]
    fn set_speed_scale(&mut self, speed_scale: f64) {
        if let Some(speed) = checked("set_speed_scale", in_range("the speed", speed_scale, -TWEEN_MAX_TIME)) {
            self.speed_scale = speed;
            self.tween.clone().map(|tween| LibTween::set_speed_scale(tween, speed));
        }
    }

    /// Plays the clip from its start, in place of what the player was playing. Returns the tween, which is bound to the
    /// player and kept, so that it can be awaited, paused, sought or reversed.
    #[func(gd_self)]
    fn play(mut this: Gd<Self>) -> Option<Gd<LibTween>> {
        checked("play", ensure_main_thread())?;
        let mut tween = LibTween::create(this.to_variant())?;
        let (settings, clip) = Self::setup(&this);
        let old = this.bind_mut().tween.replace(tween.clone());
        this.bind().apply_options(&tween);
        for signal in ["signaled", "completed", "finished"] {
            let player = this.clone();
            let relay = move |arguments: &[&Variant]| {
                player.clone().emit_signal(signal, &arguments.iter().copied().cloned().collect::<Vec<_>>());
            };
            tween.connect(signal, &Callable::from_linked_fn(signal, &this, relay));
        }
        let slots = checked("play", settings.bindings(&this.clone().upcast(), clip.as_ref()));
        if let Some(slots) = slots {
            let parameters = settings.parameters(clip.as_ref());
            LibTween::tween_clip(
                tween.clone(),
                clip,
                Variant::nil(),
                Options(slots.upcast_any_dictionary()),
                Options(parameters.upcast_any_dictionary()),
            );
        }
        if LibTween::playback(&tween).is_ok_and(|playback| playback.steps().is_empty()) {
            LibTween::kill(tween.clone());
        }
        old.into_iter().for_each(LibTween::kill);
        Some(tween)
    }

    /// Ends the clip where it is.
    #[func(gd_self)]
    fn stop(mut this: Gd<Self>) {
        let tween = checked("stop", ensure_main_thread()).and_then(|()| this.bind_mut().tween.take());
        tween.into_iter().for_each(LibTween::kill);
    }

    /// Whether the clip has yet to end and is not paused.
    #[func(gd_self)]
    fn is_playing(this: Gd<Self>) -> bool {
        let tween = checked("is_playing", ensure_main_thread()).and_then(|()| this.bind().tween.clone());
        tween.is_some_and(LibTween::is_running)
    }

    /// What [method play] returned last, or `null`.
    #[func(gd_self)]
    fn get_tween(this: Gd<Self>) -> Option<Gd<LibTween>> {
        checked("get_tween", ensure_main_thread()).and_then(|()| this.bind().tween.clone())
    }

    /// For the editor's preview: the slots and the parameters for `LibTween.tween_clip`, or nothing after a mistake.
    #[func(gd_self)]
    fn _get_clip_arguments(this: Gd<Self>) -> VarArray {
        let (settings, clip) = Self::setup(&this);
        let (node, clip) = (this.upcast(), clip.as_ref());
        let slots = settings.bindings(&node, clip).ok().filter(|_| settings.mistakes(&node, clip).is_empty());
        slots.map(|slots| varray![&slots, &settings.parameters(clip)]).unwrap_or_default()
    }
}

impl LibTweenPlayer {
    /// A copy, since looking at other nodes may run scripts.
    fn setup(this: &Gd<Self>) -> (Settings, Option<Gd<LibTweenClip>>) {
        let player = this.bind();
        (player.settings.clone(), player.clip.clone())
    }

    fn apply_options(&self, tween: &Gd<LibTween>) {
        let name = self.base().get_name();
        let tween = LibTween::set_name(LibTween::set_keep(tween.clone(), true), GString::from(&name));
        let is_endless = self.clip.as_ref().is_some_and(|clip| clip.bind().parsed().info().total.is_infinite());
        let (tween, loops) = (LibTween::set_movement(tween, self.movement), if is_endless { 1 } else { self.loops });
        let tween = LibTween::set_loops(tween, loops, LibTween::LOOP_RESTART.into(), 0.0);
        let tween = LibTween::set_clock(LibTween::set_speed_scale(tween, self.speed_scale), self.clock.clone());
        let tween = LibTween::set_ignore_time_scale(tween, self.ignore_time_scale);
        LibTween::set_process_mode(tween, (!self.in_physics).into());
    }
}
