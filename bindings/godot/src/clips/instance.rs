//! A clip with the properties and parameters of one playing of it.

use std::ffi::CString;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::parsed::Slot;
use crate::classes::LibTweenClip;
use crate::host::native::Live;
use crate::play::runtime::Runtime;
use crate::values::argument::{self, items, text};
use crate::values::kind::{Kind, type_name};
use crate::values::property::{Property, hold};
use crate::{c_text, struct_size};

struct Binding {
    slot: String,
    /// The property was resolved for the object.
    object: u64,
    property: Rc<Property>,
    _held: Option<Gd<Object>>,
}

pub struct Instance {
    pub clip: Gd<LibTweenClip>,
    bindings: Vec<Binding>,
    arguments: Vec<(CString, Vec<f64>)>,
}

impl Instance {
    /// The arguments are those of `LibTween.tween_clip`.
    pub fn new(
        runtime: &Runtime,
        clip: Gd<LibTweenClip>,
        object: &Variant,
        slots: &AnyDictionary,
        parameters: &AnyDictionary,
    ) -> Result<Self, String> {
        let (known, counts) = {
            let clip = clip.bind();
            (clip.playable()?.slots(), clip.playable()?.parameter_counts().collect::<Vec<_>>())
        };
        let mut given = vec![None; known.len()];
        for (name, binding) in slots.iter_shared() {
            given[index_of("slot", &name, known.iter().map(|slot| &slot.name))?] = Some(binding);
        }
        let bindings = known.iter().zip(given).map(|(slot, given)| {
            bind(runtime, slot, object, given).map_err(|why| format!("the slot \"{}\": {why}", slot.name))
        });
        let arguments = parameters.iter_shared().map(|(name, value)| {
            let (name, count) = &counts[index_of("parameter", &name, counts.iter().map(|(name, _)| name))?];
            let mut numbers = Kind::numbers_of(&value).unwrap_or_default();
            // A colour may be written without its alpha.
            if (Kind::of(&value), count) == (Kind::Color, &3) {
                numbers.pop();
            }
            if numbers.len() != *count as usize {
                return Err(format!(
                    "the parameter \"{name}\" has {count} numbers, but {value} is of type {}",
                    type_name(&value)
                ));
            }
            Ok((c_text(name), numbers))
        });
        let bindings = bindings.filter_map(Result::transpose).collect::<Result<_, _>>()?;
        Ok(Self { clip, bindings, arguments: arguments.collect::<Result<_, _>>()? })
    }

    /// Plays the clip's present version, which may have other slots and parameters than at first.
    pub fn create(&self, runtime: &Runtime, flags: u32) -> Result<TweenId, String> {
        let (handle, slots, parameters) = {
            let clip = self.clip.bind();
            let parsed = clip.playable()?;
            (parsed.handle(), parsed.slots(), parsed.parameter_counts().map(|(name, _)| name).collect::<Vec<_>>())
        };
        let target = |slot: &Slot| match self.bindings.iter().find(|binding| binding.slot == slot.name) {
            Some(binding) if Live::find(binding.object).is_some() => {
                let target = runtime.properties.target(binding.object, &binding.property);
                let is_angle = slot.is_angle() && binding.property.kind == Kind::Single;
                TweenTarget { value_type: if is_angle { slot.value_type } else { target.value_type }, ..target }
            }
            _ => TweenTarget { size: struct_size::<TweenTarget>(), ..Default::default() },
        };
        let targets: Vec<_> = slots.iter().map(target).collect();
        let is_known = |name: &CString| parameters.iter().any(|known| known.as_bytes() == name.as_bytes());
        let arguments =
            self.arguments.iter().filter(|(name, _)| is_known(name)).map(|(name, numbers)| TweenClipArgument {
                value: std::array::from_fn(|index| numbers.get(index).copied().unwrap_or_default()),
                count: numbers.len() as u32,
                name: name.as_ptr(),
                ..Default::default()
            });
        let arguments: Vec<_> = arguments.collect();
        let (count, argument_count) = (targets.len() as u32, arguments.len() as u32);
        // SAFETY: each pointer goes with its vector's length, and the names outlive the call.
        Ok(unsafe {
            tween_clip_play_with(
                runtime.manager,
                handle,
                targets.as_ptr(),
                count,
                arguments.as_ptr(),
                argument_count,
                flags,
            )
        })
    }
}

fn index_of<'a>(what: &str, name: &Variant, known: impl Iterator<Item = &'a String> + Clone) -> Result<usize, String> {
    let name = name.to_string();
    known
        .clone()
        .position(|known| *known == name)
        .ok_or_else(|| format!("the clip has no {what} \"{name}\"; it has {:?}", known.collect::<Vec<_>>()))
}

/// `given` is a property of `object`, a pair of another object and its property, or null for none.
fn bind(runtime: &Runtime, slot: &Slot, object: &Variant, given: Option<Variant>) -> Result<Option<Binding>, String> {
    let path_of = |path: &Variant| path.try_to::<NodePath>().ok().or_else(|| Some(NodePath::from(&text(path)?)));
    let (object, path) = match &given {
        None => (object.clone(), Some(slot.usual_property().into())),
        Some(given) if given.is_nil() => return Ok(None),
        Some(given) => match items(given).as_deref() {
            Some([object, path]) => (object.clone(), path_of(path)),
            _ => (object.clone(), path_of(given)),
        },
    };
    let path = path.ok_or("a binding is a property, an Array of an object and a property, or null")?;
    let object = argument::object(&object).map_err(|why| format!("the object {why}"))?;
    let key = object.id();
    let mut property = runtime.properties.resolve(object, &path, || false)?;
    if !slot.fits(property.kind) {
        return Err(format!("\"{path}\" is not of type {}", slot.kind().name()));
    }
    if slot.is_angle() && property.kind == Kind::Float {
        // The library's angles are single precision.
        property = runtime.properties.indexed(&path, Kind::Single)?;
    }
    Ok(Some(Binding { slot: slot.name.clone(), object: key, property, _held: hold(key) }))
}

/// What is wrong with binding a slot to that property of that object, if anything.
pub fn check_binding(runtime: &Runtime, slot: &Slot, object: &Variant, property: &GString) -> Result<(), String> {
    bind(runtime, slot, object, Some(property.to_variant())).map(drop)
}
