//! What the add-on adds to the editor. The `godot` crate has none of the editor's controls, so they are GDScript, which
//! is part of the library so that no game exports it.

use godot::classes::{EditorPlugin, GDScript, IEditorPlugin};
use godot::prelude::*;

/// Gives LibTweenPlayer's inspector its preview. The add-on adds the only one.
#[derive(GodotClass)]
#[class(base = EditorPlugin, init, internal, tool)]
struct LibTweenEditorPlugin {
    inspector: Variant,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for LibTweenEditorPlugin {
    fn enter_tree(&mut self) {
        let mut script = GDScript::new_gd();
        script.set_source_code(include_str!("preview.gd"));
        script.reload();
        self.inspector = script.instantiate(&[]);
        let arguments = [self.inspector.clone()];
        self.base_mut().call("add_inspector_plugin", &arguments);
    }

    fn exit_tree(&mut self) {
        let arguments = [std::mem::take(&mut self.inspector)];
        self.base_mut().call("remove_inspector_plugin", &arguments);
    }

    /// The editor calls this before it saves a scene.
    fn apply_changes(&mut self) {
        self.inspector.call("end_preview", &[]);
    }
}
