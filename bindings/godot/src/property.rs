//! Objects' properties as the library's accessor: an object is its instance id, a property an index into a table.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tween::*;

use crate::callable::{release, share};
use crate::native::{Live, Named, Native, UNSUPPORTED};
use crate::struct_size;
use crate::value::{Kind, Packed, type_name};

enum Route {
    /// For objects of that class.
    Native(GString, Native),
    /// By name, through Variants.
    Indexed(NodePath, Named),
}

/// A path with the type that it has, and the way to it. The same path may be several of these in different classes.
pub struct Property {
    pub key: u32,
    pub kind: Kind,
    pub path: NodePath,
    route: Route,
}

pub struct Properties {
    by_key: RefCell<Vec<Rc<Property>>>,
    by_path: RefCell<FxHashMap<NodePath, Rc<[Rc<Property>]>>>,
    set_hook: StringName,
}

impl Properties {
    pub fn new() -> Self {
        Self { by_key: RefCell::default(), by_path: RefCell::default(), set_hook: "_set".into() }
    }

    /// The library keeps `self` alive for as long as it has the accessor.
    pub fn into_accessor(self: Rc<Self>) -> TweenAccessor {
        TweenAccessor {
            size: struct_size::<TweenAccessor>(),
            get: Some(get),
            set_batch: Some(set_batch),
            user: share(self),
            release: Some(release::<Self>),
            ..Default::default()
        }
    }

    /// Finds an object's property, or says what is wrong with it.
    pub fn resolve(&self, object: &Gd<Object>, path: &NodePath) -> Result<Rc<Property>, String> {
        let known = self.known(path);
        let is_native = |property: &&Rc<Property>| match &property.route {
            Route::Native(class, _) => object.is_class(class),
            Route::Indexed(..) => false,
        };
        // A script's `_set` gets the first look at every assignment, native properties included.
        if let Some(property) = known.iter().find(is_native).filter(|_| !object.has_method(&self.set_hook)) {
            return Ok(property.clone());
        }
        let value = object.get_indexed(&path.get_as_property_path());
        match Kind::of(&value) {
            Some(kind) => self.indexed(path, kind),
            None if value.is_nil() && path.to_string().contains('.') => {
                Err(format!("{object} has no property \"{path}\"; a part of one follows a colon, as in \"position:x\""))
            }
            None if value.is_nil() => Err(format!("{object} has no property \"{path}\", or it is null")),
            None => Err(format!("\"{path}\" is of type {}, which cannot be tweened", type_name(&value))),
        }
    }

    /// The property at `path` as that kind, reached by name.
    pub fn indexed(&self, path: &NodePath, kind: Kind) -> Result<Rc<Property>, String> {
        let known = self.known(path);
        let found = known.iter().find(|property| property.kind == kind && matches!(property.route, Route::Indexed(..)));
        if let Some(property) = found {
            return Ok(property.clone());
        }
        let subnames = path.get_as_property_path();
        let setter = Named::new(&subnames).ok_or(UNSUPPORTED)?;
        let property = self.add(path, kind, Route::Indexed(subnames, setter));
        let all = known.iter().chain([&property]).cloned().collect();
        self.by_path.borrow_mut().insert(path.clone(), all);
        Ok(property)
    }

    /// Every property that `path` has stood for.
    pub fn known(&self, path: &NodePath) -> Rc<[Rc<Property>]> {
        if let Some(known) = self.by_path.borrow().get(path) {
            return known.clone();
        }
        let known: Rc<[_]> = Native::all(&path.to_string())
            .map(|(class, native)| self.add(path, native.kind(), Route::Native(class.into(), native)))
            .collect();
        self.by_path.borrow_mut().insert(path.clone(), known.clone());
        known
    }

    fn add(&self, path: &NodePath, kind: Kind, route: Route) -> Rc<Property> {
        let mut by_key = self.by_key.borrow_mut();
        let property = Rc::new(Property { key: by_key.len() as u32, kind, path: path.clone(), route });
        by_key.push(property.clone());
        property
    }

    fn at(&self, key: u32) -> Rc<Property> {
        self.by_key.borrow()[key as usize].clone()
    }
}

impl Property {
    /// `None` if the object is freed, or the property has changed its type.
    ///
    /// # Safety
    /// The property was resolved for that object.
    pub unsafe fn read(&self, object: u64) -> Option<Packed> {
        match &self.route {
            // SAFETY: resolving checked the object's class, and an id never comes to mean another object.
            Route::Native(_, native) => Some(unsafe { native.get(Live::find(object)?) }),
            Route::Indexed(path, _) => {
                let value = find(object)?.get_indexed(path);
                self.kind.pack(&value).or_else(|| {
                    report!("\"{}\" was of type {} and is now {}", self.path, self.kind.name(), type_name(&value));
                    None
                })
            }
        }
    }

    /// `None` if the object is freed.
    ///
    /// # Safety
    /// The property was resolved for that object, and `value` points to an aligned value of its kind.
    #[inline]
    unsafe fn write(&self, object: u64, value: *const c_void) -> Option<()> {
        // SAFETY: as in `read`; the caller vouches for the value.
        unsafe {
            match &self.route {
                Route::Native(_, native) => native.set(Live::find(object)?, value),
                Route::Indexed(_, setter) => {
                    // Its setter might end the tween that holds the last reference to it.
                    let _held = id_of(object)?.is_ref_counted().then(|| find(object));
                    setter.set(Live::find(object)?, &self.kind.unpack(&Packed::read(self.kind, value)));
                }
            }
        }
        Some(())
    }
}

/// An object's key in the library.
pub fn key_of<T: GodotClass>(object: &Gd<T>) -> u64 {
    object.instance_id_unchecked().to_i64() as u64
}

fn id_of(object: u64) -> Option<InstanceId> {
    InstanceId::try_from_i64(object as i64)
}

fn find(object: u64) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id_of(object)?).ok()
}

unsafe extern "C" fn get(object: u64, key: u32, value: *mut c_void, _count: u32, user: *mut c_void) -> i32 {
    // SAFETY: `user` is the table from `into_accessor`. The library hands back the object and key of a target that
    // was resolved together, with room for any value.
    unsafe {
        let property = (*user.cast::<Properties>()).at(key);
        let Some(reading) = property.read(object) else { return TWEEN_GONE };
        reading.write(property.kind, value);
        property.kind.count() as i32
    }
}

unsafe extern "C" fn set_batch(writes: *mut TweenWrite, count: u32, user: *mut c_void) -> TweenStatus {
    // SAFETY: `user` is the table from `into_accessor`, and the library lends `count` writes.
    let (properties, writes) =
        unsafe { (&*user.cast::<Properties>(), std::slice::from_raw_parts_mut(writes, count as usize)) };
    let mut status = TWEEN_OK;
    for run in writes.chunk_by_mut(|a, b| a.property == b.property) {
        let property = properties.at(run[0].property);
        for write in run {
            // SAFETY: the object and key were resolved together, and the target was given the property's format.
            if unsafe { property.write(write.object, write.value) }.is_none() {
                write.gone = 1;
                status = TWEEN_GONE;
            }
        }
    }
    status
}
