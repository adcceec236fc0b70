//! A player's slots and parameters, as the properties `slots/NAME/node`, `slots/NAME/property` and `parameters/NAME`.

use std::collections::BTreeMap;

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::instance::check_binding;
use super::parsed::Slot;
use crate::classes::LibTweenClip;
use crate::play::runtime;
use crate::values::kind::Kind;

type Clip<'a> = Option<&'a Gd<LibTweenClip>>;

/// The values that differ from their defaults. Only those are saved, so that the others follow the clip's file. They
/// outlast a version of the clip that lacks their names.
#[derive(Clone, Default)]
pub struct Settings(BTreeMap<String, Variant>);

fn is_setting(name: &str) -> bool {
    name.starts_with("slots/") || name.starts_with("parameters/")
}

fn slots(clip: Clip) -> Vec<Slot> {
    clip.map(|clip| clip.bind().parsed().slots()).unwrap_or_default()
}

fn parameters(clip: Clip) -> Vec<(String, Variant)> {
    clip.map(|clip| clip.bind().parsed().parameters()).unwrap_or_default()
}

fn slot_defaults(slot: &Slot) -> [(String, Variant); 2] {
    [
        (format!("slots/{}/node", slot.name), NodePath::from("..").to_variant()),
        (format!("slots/{}/property", slot.name), slot.usual_property().to_variant()),
    ]
}

fn parameter_defaults(clip: Clip) -> impl Iterator<Item = (String, Variant)> {
    parameters(clip).into_iter().map(|(name, value)| (format!("parameters/{name}"), value))
}

fn default_of(clip: Clip, name: &str) -> Option<Variant> {
    let mut defaults = slots(clip).iter().flat_map(slot_defaults).chain(parameter_defaults(clip)).collect::<Vec<_>>();
    defaults.iter().position(|(known, _)| known == name).map(|index| defaults.swap_remove(index).1)
}

impl Settings {
    pub fn get(&self, clip: Clip, name: &str) -> Option<Variant> {
        is_setting(name).then(|| self.0.get(name).cloned().or_else(|| default_of(clip, name))).flatten()
    }

    /// Returns false for a name that is no setting.
    pub fn set(&mut self, clip: Clip, name: &str, value: Variant) -> bool {
        if is_setting(name) && default_of(clip, name).is_some_and(|default| default == value) {
            self.0.remove(name);
        } else if is_setting(name) {
            self.0.insert(name.into(), value);
        }
        is_setting(name)
    }

    /// A slot's node and property, or `None` if it is unbound.
    fn binding(&self, player: &Gd<Node>, slot: &Slot) -> Option<(Result<Gd<Node>, String>, GString)> {
        let [path, property] = slot_defaults(slot).map(|(name, default)| self.0.get(&name).cloned().unwrap_or(default));
        let [path, property] =
            [path, property].map(|text| if text.is_nil() { GString::new() } else { text.stringify() });
        let node =
            player.get_node_or_null(&NodePath::from(&path)).ok_or_else(|| format!("there is no node \"{path}\""));
        (!path.is_empty() && !property.is_empty()).then_some((node, property))
    }

    /// The slots for `LibTween.tween_clip`.
    pub fn bindings(&self, player: &Gd<Node>, clip: Clip) -> Result<VarDictionary, String> {
        let bind = |slot: &Slot| match self.binding(player, slot) {
            Some((Err(why), _)) => Err(format!("the slot \"{}\" of {}: {why}", slot.name, player.get_name())),
            Some((Ok(node), property)) => Ok((slot.name.to_variant(), varray![&node, &property].to_variant())),
            None => Ok((slot.name.to_variant(), Variant::nil())),
        };
        slots(clip).iter().map(bind).collect()
    }

    /// The parameters for `LibTween.tween_clip`.
    pub fn parameters(&self, clip: Clip) -> VarDictionary {
        let given =
            |(name, _): (String, _)| Some((name.to_variant(), self.0.get(&format!("parameters/{name}"))?.clone()));
        parameters(clip).into_iter().filter_map(given).collect()
    }

    /// What would keep the clip from playing as its file says, as sentences.
    pub fn mistakes(&self, player: &Gd<Node>, clip: Clip) -> Vec<String> {
        let Some(chosen) = clip else { return vec!["It has no clip.".into()] };
        let mut mistakes = Vec::from_iter(chosen.bind().mistake().map(|why| format!("The clip has a mistake: {why}")));
        for slot in slots(clip) {
            let Some((node, property)) = self.binding(player, &slot) else { continue };
            let check =
                |node: Gd<Node>| check_binding(&*runtime::current_or_new()?, &slot, &node.to_variant(), &property);
            mistakes.extend(node.and_then(check).err().map(|why| format!("The slot \"{}\": {why}.", slot.name)));
        }
        mistakes
    }

    pub fn list(&self, player: &Gd<Node>, clip: Clip) -> Vec<PropertyInfo> {
        let describe = |(name, value): (String, Variant), shown| PropertyInfo {
            variant_type: value.get_type(),
            usage: if self.0.contains_key(&name) { shown | PropertyUsageFlags::STORAGE } else { shown },
            ..PropertyInfo::new_var::<Variant>(&name)
        };
        let mut list = Vec::new();
        for slot in slots(clip) {
            let [node, mut property] =
                slot_defaults(&slot).map(|default| describe(default, PropertyUsageFlags::EDITOR));
            let node_path =
                self.get(clip, &node.property_name.to_string()).and_then(|path| path.try_to::<NodePath>().ok());
            if let Some(node) = node_path
                .filter(|_| Engine::singleton().is_editor_hint())
                .and_then(|path| player.get_node_or_null(&path))
            {
                let hint_string = fitting_properties(&node, &slot).join(",").as_str().into();
                property.hint_info = PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string };
            }
            list.extend([node, property]);
        }
        list.extend(parameter_defaults(clip).map(|default| describe(default, PropertyUsageFlags::EDITOR)));
        let unlisted =
            self.0.iter().filter(|(name, _)| list.iter().all(|listed| listed.property_name != name.as_str()));
        let unlisted: Vec<_> = unlisted.map(|(name, value)| (name.clone(), value.clone())).collect();
        list.extend(unlisted.into_iter().map(|setting| describe(setting, PropertyUsageFlags::NONE)));
        list
    }
}

/// The properties of a node, and their components, that a slot could be bound to.
fn fitting_properties(node: &Gd<Node>, slot: &Slot) -> Vec<String> {
    let mut paths = Vec::new();
    for property in node.get_property_list().iter_shared() {
        let number = |key: &str| property.get(key).and_then(|value| value.try_to::<i64>().ok()).unwrap_or_default();
        let name = property.get("name").unwrap_or_default().to_string();
        let is_shown = number("usage") as u64 & PropertyUsageFlags::EDITOR.ord() != 0 || name == slot.usual_property();
        let kind = Kind::of_type(VariantType::from_ord(number("type") as i32));
        let is_a_choice = kind == Kind::Bool || (kind == Kind::Int && number("hint") != 0);
        if !is_shown || is_a_choice || name.starts_with("process_") {
            continue;
        }
        if slot.fits(kind) {
            paths.push(name);
        } else if slot.fits(Kind::Single) {
            paths.extend(kind.components().iter().map(|component| format!("{name}:{component}")));
        }
    }
    paths
}
