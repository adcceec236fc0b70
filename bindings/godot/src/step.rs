//! One step of a tween: a paused root in the library until its tween starts and takes it over.
//!
//! Godot's style names a step's kind of motion after creating it (`tween_property(...).from(...)`), where the
//! library has a constructor for each. So until it starts, a step keeps what it takes to create it again.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use tween::*;

use crate::callable::{self, Function, release, share};
use crate::easing::Ease;
use crate::native::Live;
use crate::property::Property;
use crate::runtime::Runtime;
use crate::struct_size;
use crate::value::{Kind, Packed, type_name};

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
}

#[derive(Clone)]
pub enum Action {
    Motion(Motion),
    Call {
        function: Rc<Function>,
        flags: u32,
    },
    Interval(f64),
    Hold,
    /// Another tween's root.
    Subtween(TweenId),
}

type Setting = Box<dyn Fn(&Step) -> TweenStatus>;

struct Recipe {
    runtime: Rc<Runtime>,
    action: Action,
    settings: Vec<Setting>,
}

/// The default is a step that could not be made. It ignores every call, so that the script's chain goes on.
#[derive(Default)]
pub struct Step {
    id: Cell<TweenId>,
    kind: Cell<Option<Kind>>,
    recipe: RefCell<Option<Box<Recipe>>>,
    pub ease: Cell<Ease>,
    pub interpolator: RefCell<Option<Rc<Function>>>,
    pub listened_to: Cell<bool>,
    /// Whether a script has asked for its `finished` since that was last emitted.
    pub signal_owed: Cell<bool>,
}

impl Step {
    pub fn new(runtime: &Rc<Runtime>, action: Action) -> Result<Self, String> {
        Ok(Self {
            id: Cell::new(action.create(runtime)?),
            kind: Cell::new(action.kind()),
            recipe: RefCell::new(Some(Box::new(Recipe { runtime: runtime.clone(), action, settings: Vec::new() }))),
            ..Default::default()
        })
    }

    pub fn id(&self) -> TweenId {
        self.id.get()
    }

    pub fn kind(&self) -> Result<Kind, String> {
        self.kind.get().ok_or_else(|| "this step moves no value".into())
    }

    pub fn action(&self) -> Result<Action, String> {
        let recipe = self.recipe.borrow();
        recipe.as_ref().map(|recipe| recipe.action.clone()).ok_or_else(|| "the tween has started".into())
    }

    pub fn motion(&self) -> Result<Motion, String> {
        match self.action()? {
            Action::Motion(motion) => Ok(motion),
            _ => Err("this step moves no value".into()),
        }
    }

    pub fn moves_property(&self) -> bool {
        let recipe = self.recipe.borrow();
        let action = recipe.as_ref().map(|recipe| &recipe.action);
        matches!(action, Some(Action::Motion(Motion { target: Target::Property(..), shape: Shape::Move { .. }, .. })))
    }

    /// Applies a setter of the library's, now and whenever the step is created again.
    pub fn set(&self, setting: impl Fn(&Step) -> TweenStatus + 'static) {
        self.set_boxed(Box::new(setting));
    }

    fn set_boxed(&self, setting: Setting) {
        if setting(self) == TWEEN_OK
            && let Some(recipe) = self.recipe.borrow_mut().as_mut()
        {
            recipe.settings.push(setting);
        }
    }

    pub fn set_ease(&self, ease: Ease) {
        self.ease.set(ease);
        self.set(|step| {
            let interpolator = step.interpolator.borrow().clone();
            step.ease.get().apply(step.id(), interpolator)
        });
    }

    /// Creates the step again as `action`. On failure it stays as it was.
    pub fn recreate(&self, action: Action) -> Result<(), String> {
        let mut recipe = self.recipe.take().ok_or("the tween has started")?;
        let created = action.create(&recipe.runtime);
        let mut settings = Vec::new();
        if let Ok(id @ 1..) = created {
            tween_kill(self.id.replace(id));
            self.kind.set(action.kind());
            recipe.action = action;
            settings = std::mem::take(&mut recipe.settings);
        }
        self.recipe.replace(Some(recipe));
        for setting in settings {
            self.set_boxed(setting);
        }
        created.map(drop)
    }

    /// Lets go of the script's values, one of which may hold this step.
    pub fn forget_recipe(&self) {
        drop((self.recipe.take(), self.interpolator.take()));
    }
}

impl Action {
    fn kind(&self) -> Option<Kind> {
        if let Self::Motion(motion) = self { Some(motion.kind) } else { None }
    }

    /// 0 if the library refused it, which the library reports.
    fn create(&self, runtime: &Runtime) -> Result<TweenId, String> {
        Ok(match self {
            Self::Motion(motion) => motion.create(runtime)?,
            Self::Call { function, flags } => callable::create_call(runtime.manager, function, flags | LOOSE),
            Self::Interval(time) => {
                let id = tween_timeline_create_with(runtime.manager, LOOSE);
                tween_timeline_add_gap(id, *time);
                id
            }
            Self::Hold => tween_hold(runtime.manager, LOOSE),
            Self::Subtween(id) => *id,
        })
    }
}

/// A step must not move by itself.
const LOOSE: u32 = TWEEN_FLAG_PAUSED;

impl Motion {
    pub fn pack(&self, value: &Variant) -> Result<Packed, String> {
        self.kind.pack(value).ok_or_else(|| {
            let target = match &self.target {
                Target::Property(_, property) => format!("\"{}\"", property.path),
                Target::Method(function) => format!("the start value for {}", function.name()),
            };
            format!("{target} is of type {}, but {value} is of type {}", self.kind.name(), type_name(value))
        })
    }

    /// What the property holds now.
    pub fn reading(&self) -> Result<Variant, String> {
        let Target::Property(object, property) = &self.target else { return Err("this step has no property".into()) };
        // SAFETY: a target's property was resolved for its object.
        let reading = unsafe { property.read(*object) };
        Ok(self.kind.unpack(&reading.ok_or_else(|| format!("\"{}\" cannot be read", property.path))?))
    }

    fn create(&self, runtime: &Runtime) -> Result<TweenId, String> {
        let mut value = self.pack(&self.value)?;
        let mut start = None;
        match &self.shape {
            Shape::Move { from: Some(from), relative } => {
                start = Some(self.pack(from)?);
                if *relative {
                    let end = self.kind.offset(from, &self.value).ok_or("values of this type cannot be added")?;
                    value = self.pack(&end)?;
                }
            }
            Shape::Move { from: None, .. } => {}
            _ if self.kind.is_transform() => return Err(NO_OFFSETS.into()),
            _ => {}
        }
        if matches!(self.target, Target::Property(object, _) if Live::find(object).is_none()) {
            return Err("the object has been freed".into());
        }

        let (manager, target, duration) = (runtime.manager, &self.target(runtime), self.duration);
        let by = matches!(self.shape, Shape::Move { from: None, relative: true }).then_some(value);
        let value = value.as_ptr();
        // SAFETY: the values are packed in the target's format, and the target goes to exactly one constructor.
        let id = unsafe {
            match (&self.shape, start) {
                (_, Some(start)) => tween_from_to(manager, target, start.as_ptr(), value, duration, LOOSE),
                (Shape::Move { relative: true, .. }, _) => tween_by(manager, target, value, duration, LOOSE),
                (Shape::Move { .. }, _) => tween_to(manager, target, value, duration, LOOSE),
                (&Shape::Shake { frequency, seed }, _) => {
                    tween_shake(manager, target, value, duration, frequency, seed, LOOSE)
                }
                (&Shape::Punch { frequency }, _) => tween_punch(manager, target, value, duration, frequency, LOOSE),
            }
        };
        if self.kind.is_transform() {
            let user = share::<TransformPath>(Rc::new((self.kind, by)));
            tween_set_path_function(id, Some(blend_transforms), user, Some(release::<TransformPath>));
        }
        Ok(id)
    }

    fn target(&self, runtime: &Runtime) -> TweenTarget {
        let (value_type, count) = self.kind.format();
        let value_type = self.angle.unwrap_or(value_type);
        match &self.target {
            Target::Property(object, property) => {
                TweenTarget { value_type, count, ..runtime.target(*object, property.key) }
            }
            Target::Method(function) => {
                let format =
                    TweenTarget { size: struct_size::<TweenTarget>(), value_type, count, ..Default::default() };
                callable::method_target(function, self.kind, format)
            }
        }
    }
}

pub const NO_OFFSETS: &str = "this does not work on a whole transform; use its position, rotation or scale";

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
    // Decomposing a transform rounds it, and the ends should be exact.
    let blend = if t == 0.0 {
        first
    } else if t == 1.0 {
        last
    } else if kind == Kind::Basis {
        let lift = |basis: &Variant| Transform3D::new(basis.to(), Vector3::ZERO).to_variant();
        lift(&first).call("interpolate_with", &[lift(&last), t.to_variant()]).to::<Transform3D>().basis.to_variant()
    } else {
        first.call("interpolate_with", &[last, t.to_variant()])
    };
    if let Some(blend) = kind.pack(&blend) {
        // SAFETY: the library gives room for a value in the target's format.
        unsafe { blend.write(kind, value) };
    }
}
