//! A step that moves a value, as one of the library's tweens.

use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use super::runtime::Runtime;
use crate::host::native::Live;
use crate::values::blend::Blend;
use crate::values::callable::{self, Function, release, share};
use crate::values::inertia::Inertia;
use crate::values::kind::{Kind, Packed, type_name};
use crate::values::property::Property;
use crate::values::track::Track;

#[derive(Clone)]
pub enum Target {
    /// The property was resolved for the object.
    Property(u64, Rc<Property>),
    Method(Rc<Function>),
}

#[derive(Clone)]
pub enum Shape {
    Move { from: Option<Variant>, relative: bool },
    Shake { frequency: f64, seed: u64 },
    Punch { frequency: f64 },
    Track(Rc<Track>),
    Inertia(Rc<Inertia>),
}

#[derive(Clone)]
pub struct Motion {
    pub target: Target,
    pub kind: Kind,
    pub shape: Shape,
    /// The end, offset or amplitude.
    pub value: Variant,
    pub duration: f64,
    /// TWEEN_TYPE_RADIANS or TWEEN_TYPE_DEGREES.
    pub angle: Option<u32>,
    /// The target's object if that is reference-counted, which the built-in Tween also keeps alive.
    pub _held: Option<Gd<Object>>,
}

impl Motion {
    pub fn pack(&self, value: &Variant) -> Result<Packed, String> {
        self.kind.pack(value).ok_or_else(|| self.mismatch(&self.kind.name(), value))
    }

    /// The message for a value that is not of the type `expected`.
    pub fn mismatch(&self, expected: &GString, value: &Variant) -> String {
        let target = match &self.target {
            Target::Property(_, property) => format!("\"{}\"", property.path),
            Target::Method(function) => format!("the start value for {}", function.name()),
        };
        format!("{target} is of type {expected}, but {value} is of type {}", type_name(value))
    }

    /// What the property holds now.
    pub fn reading(&self) -> Result<Variant, String> {
        let Target::Property(object, property) = &self.target else { return Err("this step has no property".into()) };
        // SAFETY: a target's property was resolved for its object.
        unsafe { property.read_variant(*object) }.ok_or_else(|| format!("\"{}\" cannot be read", property.path))
    }

    pub fn has_lost_its_object(&self) -> bool {
        matches!(self.target, Target::Property(object, _) if Live::find(object).is_none())
    }

    /// Whether it goes between values that are of its type and finite, and has nothing else that could be wrong.
    pub fn is_plain_move(&self) -> bool {
        let is_plain = |value: &Variant| self.kind.pack(value).is_some_and(|packed| packed.is_plain(self.kind));
        match &self.shape {
            Shape::Move { from: None, .. } => is_plain(&self.value),
            Shape::Move { from: Some(from), relative: false } => is_plain(from) && is_plain(&self.value),
            _ => false,
        }
    }

    /// 0 if the library refused it, which the library reports.
    pub fn create(&self, runtime: &Runtime, flags: u32) -> Result<TweenId, String> {
        if !matches!(self.shape, Shape::Move { .. }) {
            self.kind.ensure_straight()?;
        }
        if self.kind == Kind::Other {
            return Blend::create(self, runtime, flags);
        }
        let mut value = match self.shape {
            Shape::Track(_) | Shape::Inertia(_) => Packed::default(),
            _ => self.pack(&self.value)?,
        };
        let mut start = None;
        if let Shape::Move { from: Some(from), relative } = &self.shape {
            start = Some(self.pack(from)?);
            if *relative {
                value =
                    self.pack(&self.kind.offset(from, &self.value).ok_or("values of this type cannot be added")?)?;
            }
        }

        let (manager, target, duration) = (runtime.manager, &self.target(runtime), self.duration);
        let by = matches!(self.shape, Shape::Move { from: None, relative: true }).then_some(value);
        let value = value.as_ptr();
        // SAFETY: the values are packed in the target's format, and the target goes to exactly one constructor.
        let id = unsafe {
            match (&self.shape, start) {
                (_, Some(start)) => tween_from_to(manager, target, start.as_ptr(), value, duration, flags),
                (Shape::Move { relative: true, .. }, _) => tween_by(manager, target, value, duration, flags),
                (Shape::Move { .. }, _) => tween_to(manager, target, value, duration, flags),
                (&Shape::Shake { frequency, seed }, _) => {
                    tween_shake(manager, target, value, duration, frequency, seed, flags)
                }
                (Shape::Track(track), _) => track.create(manager, target, flags),
                (Shape::Inertia(inertia), _) => inertia.create(manager, target, flags),
                (&Shape::Punch { frequency }, _) => tween_punch(manager, target, value, duration, frequency, flags),
            }
        };
        if self.kind.is_transform() {
            let user = share::<TransformPath>(Rc::new((self.kind, by)));
            tween_set_path_function(id, Some(blend_transforms), user, Some(release::<TransformPath>));
        }
        Ok(id)
    }

    fn target(&self, runtime: &Runtime) -> TweenTarget {
        let target = match &self.target {
            Target::Property(object, property) => runtime.properties.target(*object, property),
            Target::Method(function) => callable::method_target(function, self.kind),
        };
        TweenTarget { value_type: self.angle.unwrap_or(target.value_type), ..target }
    }
}

/// The kind, and a relative step's offset.
type TransformPath = (Kind, Option<Packed>);

/// Turns and scales a transform as Godot does.
unsafe extern "C" fn blend_transforms(
    t: f64,
    start: *const c_void,
    end: *const c_void,
    value: *mut c_void,
    _count: u32,
    user: *mut c_void,
) {
    // SAFETY: `user` is the pair that `Motion::create` shared, and the values are in the format of its kind.
    let (kind, by, start, end) = unsafe {
        let (kind, by) = *user.cast::<TransformPath>();
        (kind, by, Packed::read(kind, start), Packed::read(kind, end))
    };
    let (first, mut last) = (kind.unpack(&start), kind.unpack(&end));
    if let Some(product) = by.and_then(|by| kind.offset(&first, &kind.unpack(&by))) {
        last = product;
    }
    if let Some(blend) = kind.pack(&crate::values::blend::mix(&first, &last, t)) {
        // SAFETY: the library gives room for a value in the target's format.
        unsafe { blend.write(kind, value) };
    }
}
