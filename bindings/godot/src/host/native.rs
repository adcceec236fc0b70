//! The calls into Godot that are made for each tween in each frame, without the `godot` crate's checks. The commonest
//! properties are reached through their native getters and setters, with no Variant or name lookup.

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

use crate::values::kind::{Kind, Packed};

/// For when Godot lacks a method.
pub const UNSUPPORTED: &str = "this version of Godot is not supported";

/// A type, with the hashes by which Godot knows its getter's and its setter's signature. Godot keeps a method
/// available under its old hash, so these hold for every 4.x release.
#[derive(Clone, Copy)]
struct Signature {
    kind: Kind,
    getter: i64,
    setter: i64,
}

const FLOAT: Signature = Signature { kind: Kind::Single, getter: 1740695150, setter: 373806689 };
const VECTOR2: Signature = Signature { kind: Kind::Vector2, getter: 3341600327, setter: 743155724 };
const VECTOR3: Signature = Signature { kind: Kind::Vector3, getter: 3360562783, setter: 3460891852 };
const COLOR: Signature = Signature { kind: Kind::Color, getter: 3444240500, setter: 2920490490 };
const QUATERNION: Signature = Signature { kind: Kind::Quaternion, getter: 1222331677, setter: 1727505552 };
/// The setter also takes `keep_offsets`.
const LAYOUT: Signature = Signature { setter: 2436320129, ..VECTOR2 };

const PROPERTIES: &[(&str, &[&str], Signature)] = &[
    ("Node2D", &["position", "global_position", "scale"], VECTOR2),
    ("Node2D", &["rotation", "rotation_degrees", "global_rotation", "skew"], FLOAT),
    ("Control", &["position", "global_position", "size"], LAYOUT),
    ("Control", &["scale"], VECTOR2),
    ("Control", &["rotation", "rotation_degrees"], FLOAT),
    ("Node3D", &["position", "global_position", "scale", "rotation", "rotation_degrees"], VECTOR3),
    ("Node3D", &["quaternion"], QUATERNION),
    ("CanvasItem", &["modulate", "self_modulate"], COLOR),
    ("Camera2D", &["offset", "zoom"], VECTOR2),
];

// Fetched once, since `interface_fn!` checks the thread each time, which takes longer than the calls themselves.
static FIND: LazyLock<sys::GDExtensionInterfaceObjectGetInstanceFromId> =
    LazyLock::new(|| sys::interface_fn!(object_get_instance_from_id));
static CALL: LazyLock<sys::GDExtensionInterfaceObjectMethodBindPtrcall> =
    LazyLock::new(|| sys::interface_fn!(object_method_bind_ptrcall));

/// An object that existed when it was looked up. It is used at once, before any script can free it.
#[derive(Clone, Copy)]
pub struct Live(sys::GDExtensionObjectPtr);

impl Live {
    #[inline]
    pub fn find(id: u64) -> Option<Self> {
        // SAFETY: Godot takes any number, and answers null unless it is the id of an object that exists.
        let object = unsafe { FIND(id) };
        (!object.is_null()).then_some(Self(object))
    }

    /// `None` unless the value is an object that exists. It is several times as fast as making a `Gd`.
    #[inline]
    pub fn of(value: &Variant) -> Option<Self> {
        let (mut exists, mut object): (u8, sys::GDExtensionObjectPtr) = (0, ptr::null_mut());
        // SAFETY: the first function takes any one Variant and stores a byte. If it says that the value is an object
        // that exists, the second stores the pointer to that.
        unsafe {
            (sys::utility_function_table().is_instance_valid)((&raw mut exists).cast(), &value.var_sys().cast(), 1);
            if exists != 0 {
                sys::builtin_fn!(object_from_variant)((&raw mut object).cast(), value.var_sys().cast_mut());
            }
        }
        (!object.is_null()).then_some(Self(object))
    }

    pub fn id(self) -> u64 {
        // SAFETY: the object exists.
        unsafe { sys::interface_fn!(object_get_instance_id)(self.0) }
    }

    pub fn is(self, class: Class) -> bool {
        // SAFETY: the object exists, and the tag is Godot's own.
        !unsafe { sys::interface_fn!(object_cast_to)(self.0, class.0) }.is_null()
    }

    pub fn has_script_method(self, name: &StringName) -> bool {
        // SAFETY: the object exists, and the name outlives the call.
        unsafe { sys::interface_fn!(object_has_script_method)(self.0, name.string_sys()) != 0 }
    }
}

/// One of Godot's own classes.
#[derive(Clone, Copy)]
pub struct Class(*mut c_void);

impl Class {
    fn named(name: &str) -> Self {
        let name = StringName::from(name);
        // SAFETY: the name outlives the call.
        Self(unsafe { sys::interface_fn!(classdb_get_class_tag)(name.string_sys()) })
    }
}

#[derive(Clone, Copy)]
pub struct Method(sys::GDExtensionMethodBindPtr);

impl Method {
    fn find(class: &str, name: &str, hash: i64) -> Option<Self> {
        let (class, name) = (StringName::from(class), StringName::from(name));
        // SAFETY: both names outlive the call, which answers null for a method that it does not have.
        let bind = unsafe { sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), name.string_sys(), hash) };
        (!bind.is_null()).then_some(Self(bind))
    }

    /// # Safety
    /// The object is of the method's class, and the pointers suit its signature.
    #[inline]
    unsafe fn call(self, object: Live, arguments: &[*const c_void], result: *mut c_void) {
        // SAFETY: the caller vouches for all of it.
        unsafe { CALL(self.0, object.0, arguments.as_ptr().cast(), result.cast()) };
    }
}

/// One class's property, or one component of it.
#[derive(Clone, Copy)]
pub struct Native {
    getter: Method,
    setter: Method,
    whole: Kind,
    component: Option<usize>,
}

impl Native {
    /// The classes in which a path such as `position:x` is one of the common properties.
    pub fn all(path: &str) -> impl Iterator<Item = (Class, Self)> {
        let (name, component) = path.split_once(':').map_or((path, None), |(name, rest)| (name, Some(rest)));
        PROPERTIES.iter().filter(move |(_, names, _)| names.contains(&name)).filter_map(
            move |&(class, _, signature)| {
                let component = match component {
                    Some(component) => Some(signature.kind.components().iter().position(|known| *known == component)?),
                    None => None,
                };
                let getter = Method::find(class, &format!("get_{name}"), signature.getter)?;
                let setter = Method::find(class, &format!("set_{name}"), signature.setter)?;
                Some((Class::named(class), Self { getter, setter, whole: signature.kind, component }))
            },
        )
    }

    pub fn kind(&self) -> Kind {
        if self.component.is_some() { Kind::Single } else { self.whole }
    }

    /// # Safety
    /// The object is of the class that `all` gave with this.
    pub unsafe fn get(&self, object: Live) -> Packed {
        // SAFETY: the caller vouches for the class.
        let whole = unsafe { self.get_whole(object) };
        match self.component {
            Some(index) => Packed::new(whole.0[index]),
            // Godot passes every `float` as a double.
            None if self.whole == Kind::Single => Packed::new(whole.get::<f64>() as f32),
            None => whole,
        }
    }

    /// # Safety
    /// As for `get`, and `value` points to an aligned value of `self.kind()`.
    #[inline]
    pub unsafe fn set(&self, object: Live, value: *const c_void) {
        let keep_offsets = false;
        // SAFETY: the caller vouches for the class and the value. A setter of one argument never reads the second.
        unsafe {
            let set = |whole| self.setter.call(object, &[whole, ptr::from_ref(&keep_offsets).cast()], ptr::null_mut());
            match self.component {
                Some(index) => {
                    let mut whole = self.get_whole(object);
                    whole.0[index] = *value.cast::<f32>();
                    set(whole.as_ptr());
                }
                None if self.whole == Kind::Single => set(Packed::new(f64::from(*value.cast::<f32>())).as_ptr()),
                None => set(value),
            }
        }
    }

    /// # Safety
    /// As for `get`.
    unsafe fn get_whole(&self, object: Live) -> Packed {
        let mut whole = Packed::default();
        // SAFETY: the caller vouches for the class; a getter takes nothing, and its result fits.
        unsafe { self.getter.call(object, &[], whole.as_mut_ptr()) };
        whole
    }
}

/// Any property, reached by its name.
pub struct Named {
    getter: Method,
    setter: Method,
    name: Name,
}

enum Name {
    /// For `get` and `set`, which save their indexed forms taking the path apart in each call.
    Plain(StringName),
    Indexed(NodePath),
}

impl Named {
    pub fn new(path: &NodePath) -> Option<Self> {
        let subnames = path.get_as_property_path();
        let (getter, setter, name) = match subnames.get_subname_count() {
            1 => (("get", 2760726917), ("set", 3776071444), Name::Plain(subnames.get_subname(0))),
            _ => (("get_indexed", 4006125091), ("set_indexed", 3500910842), Name::Indexed(subnames)),
        };
        let find = |(name, hash)| Method::find("Object", name, hash);
        Some(Self { getter: find(getter)?, setter: find(setter)?, name })
    }

    /// Null if the object has no such property.
    pub fn get(&self, object: Live) -> Variant {
        let mut value = Variant::nil();
        // SAFETY: every object has the method, which takes that kind of name and assigns to a Variant.
        unsafe { self.getter.call(object, &[self.name()], value.var_sys_mut().cast()) };
        value
    }

    #[inline]
    pub fn set(&self, object: Live, value: &Variant) {
        // SAFETY: every object has the method, which takes that kind of name and a Variant, and returns nothing.
        unsafe { self.setter.call(object, &[self.name(), value.var_sys().cast()], ptr::null_mut()) };
    }

    fn name(&self) -> *const c_void {
        match &self.name {
            Name::Plain(name) => name.string_sys().cast(),
            Name::Indexed(path) => path.sys().cast(),
        }
    }
}

/// Emits signals without the lists that the `godot` crate allocates for each. Every tween emits three as it ends.
pub struct Emitter(Method);

impl Emitter {
    pub fn new() -> Option<Self> {
        Method::find("Object", "emit_signal", 4047867050).map(Self)
    }

    /// The caller's reference keeps the object alive, whatever the handlers do.
    pub fn emit<T: Inherits<RefCounted>>(&self, object: &Gd<T>, signal: &Variant, argument: Option<&Variant>) {
        let arguments = [signal, argument.unwrap_or(signal)].map(Variant::var_sys);
        let (mut result, mut error) = (Variant::nil(), sys::default_call_error());
        // SAFETY: every object has the method, which takes any Variants. They outlive the call, which constructs its
        // result in place of a null that needs no destructor.
        unsafe {
            let (object, count) = (object.obj_sys(), 1 + i64::from(argument.is_some()));
            let call = sys::interface_fn!(object_method_bind_call);
            call(self.0.0, object, arguments.as_ptr(), count, result.var_sys_mut().cast(), &raw mut error);
        }
    }
}

/// The two questions that every bound node is asked in every frame.
pub struct NodeQueries {
    class: Class,
    is_inside_tree: Method,
    can_process: Method,
}

impl NodeQueries {
    pub fn new() -> Option<Self> {
        const QUESTION: i64 = 36873697;
        Some(Self {
            class: Class::named("Node"),
            is_inside_tree: Method::find("Node", "is_inside_tree", QUESTION)?,
            can_process: Method::find("Node", "can_process", QUESTION)?,
        })
    }

    pub fn is_node(&self, object: Live) -> bool {
        object.is(self.class)
    }

    /// Whether the node is in the tree and, if that is asked too, not paused.
    ///
    /// # Safety
    /// The object is a node.
    #[inline]
    pub unsafe fn is_active(&self, node: Live, must_process: bool) -> bool {
        let ask = |method: Method| {
            let mut answer = 0u8;
            // SAFETY: the caller vouches for the class; both methods take nothing and store one byte.
            unsafe { method.call(node, &[], ptr::from_mut(&mut answer).cast()) };
            answer != 0
        };
        ask(self.is_inside_tree) && (!must_process || ask(self.can_process))
    }
}
