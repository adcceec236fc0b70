//! Objects' properties as the library's accessor: an object is its instance id, a property an index into a table.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use tween::*;

use super::callable::{release, share};
use super::kind::{Kind, Packed, type_name};
use crate::host::native::{Class, Live, Named, Native, UNSUPPORTED};
use crate::struct_size;

enum Route {
    /// For objects of that class.
    Native(Class, Native),
    /// By name, through Variants.
    Indexed(Named),
}

/// A path with the type that it has, and the way to it. The same path may be several of these in different classes.
pub struct Property {
    pub key: u32,
    pub kind: Kind,
    pub path: NodePath,
    route: Route,
}

pub struct Properties {
    accessor: Cell<u32>,
    by_key: RefCell<Vec<Rc<Property>>>,
    by_path: RefCell<FxHashMap<NodePath, Rc<[Rc<Property>]>>>,
    set_hook: StringName,
}

impl Properties {
    /// Makes the table an accessor of the manager, which keeps it alive.
    pub fn register(manager: TweenManager) -> Rc<Self> {
        let (accessor, by_key, by_path) = Default::default();
        let this = Rc::new(Self { accessor, by_key, by_path, set_hook: "_set".into() });
        let accessor = TweenAccessor {
            size: struct_size::<TweenAccessor>(),
            get: Some(get),
            set_batch: Some(set_batch),
            user: share(this.clone()),
            release: Some(release::<Self>),
            ..Default::default()
        };
        // SAFETY: the struct has the size that it states, and its functions take `user` for the table that it is.
        this.accessor.set(unsafe { tween_manager_add_accessor(manager, &accessor) });
        this
    }

    /// A property of an object for which it was resolved.
    pub fn target(&self, object: u64, property: &Property) -> TweenTarget {
        let (value_type, count) = property.kind.format();
        TweenTarget { value_type, count, ..self.keyed(TWEEN_TARGET_ACCESSOR, object, property.key) }
    }

    fn keyed(&self, kind: u32, object: u64, property: u32) -> TweenTarget {
        let (size, accessor) = (struct_size::<TweenTarget>(), self.accessor.get());
        TweenTarget { size, kind, accessor, count: 1, object, property, ..Default::default() }
    }

    /// Whatever the library may know a property of an object as, or with no path all of them, for killing and asking.
    pub fn aliases(&self, object: u64, path: Option<&NodePath>) -> Vec<TweenTarget> {
        let keys =
            path.map_or(vec![TWEEN_ANY_PROPERTY], |path| self.known(path).iter().map(|known| known.key).collect());
        let kinds = [TWEEN_TARGET_ACCESSOR, TWEEN_TARGET_FUNCTIONS];
        keys.into_iter().flat_map(|key| kinds.map(|kind| self.keyed(kind, object, key))).collect()
    }

    /// Finds an object's property, or says what is wrong with it. One that holds null is only of use if the value
    /// `is_assignment`, with nothing in between.
    pub fn resolve(
        &self,
        object: Live,
        path: &NodePath,
        is_assignment: impl FnOnce() -> bool,
    ) -> Result<Rc<Property>, String> {
        let known = self.known(path);
        let is_native =
            |property: &&Rc<Property>| matches!(property.route, Route::Native(class, _) if object.is(class));
        // A script's `_set` gets the first look at every assignment, native properties included.
        if let Some(property) = known.iter().find(is_native).filter(|_| !object.has_script_method(&self.set_hook)) {
            return Ok(property.clone());
        }
        let id = object.id();
        let value = match known.iter().find_map(|property| property.named()) {
            Some(named) => get_named(id, named),
            None => get_named(id, &Named::new(path).ok_or(UNSUPPORTED)?),
        };
        let value = value.ok_or("the object has been freed")?;
        if !value.is_nil() {
            return self.indexed(path, Kind::of(&value));
        }
        let object = find(id).ok_or("the object has been freed")?;
        if is_assignment() && has_property(&object, &path.get_as_property_path()) {
            self.indexed(path, Kind::Other)
        } else if path.to_string().contains('.') {
            Err(format!("{object} has no property \"{path}\"; a part of one follows a colon, as in \"position:x\""))
        } else {
            Err(format!("{object} has no property \"{path}\", or it is null"))
        }
    }

    /// The property at `path` as that kind, reached by name.
    pub fn indexed(&self, path: &NodePath, kind: Kind) -> Result<Rc<Property>, String> {
        let known = self.known(path);
        if let Some(property) = known.iter().find(|property| property.kind == kind && property.named().is_some()) {
            return Ok(property.clone());
        }
        let property = self.add(path, kind, Route::Indexed(Named::new(path).ok_or(UNSUPPORTED)?));
        let all = known.iter().chain([&property]).cloned().collect();
        self.by_path.borrow_mut().insert(path.clone(), all);
        Ok(property)
    }

    /// Every property that `path` has stood for.
    fn known(&self, path: &NodePath) -> Rc<[Rc<Property>]> {
        if let Some(known) = self.by_path.borrow().get(path) {
            return known.clone();
        }
        let known: Rc<[_]> = Native::all(&path.to_string())
            .map(|(class, native)| self.add(path, native.kind(), Route::Native(class, native)))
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
    fn named(&self) -> Option<&Named> {
        if let Route::Indexed(named) = &self.route { Some(named) } else { None }
    }

    /// As `read`, for any kind.
    ///
    /// # Safety
    /// The property was resolved for that object.
    pub unsafe fn read_variant(&self, object: u64) -> Option<Variant> {
        match self.named().filter(|_| self.kind == Kind::Other) {
            Some(named) => get_named(object, named),
            // SAFETY: the caller vouches for the object.
            None => Some(self.kind.unpack(&unsafe { self.read(object) }?)),
        }
    }

    /// For a property that is reached by name. `None` if the object is freed.
    #[inline]
    pub fn write_variant(&self, object: u64, value: &Variant) -> Option<()> {
        // Its setter might end the tween that holds the last reference to it.
        let _held = hold(object);
        self.named()?.set(Live::find(object)?, value);
        Some(())
    }

    /// `None` if the object is freed, or the property has changed its type.
    ///
    /// # Safety
    /// The property was resolved for that object.
    unsafe fn read(&self, object: u64) -> Option<Packed> {
        match &self.route {
            // SAFETY: resolving checked the object's class, and an id never comes to mean another object.
            Route::Native(_, native) => Some(unsafe { native.get(Live::find(object)?) }),
            Route::Indexed(named) => {
                let value = get_named(object, named)?;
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
                Route::Indexed(..) => self.write_variant(object, &self.kind.unpack(&Packed::read(self.kind, value)))?,
            }
        }
        Some(())
    }
}

/// A reference to the object, if it is reference-counted.
#[inline]
pub fn hold(object: u64) -> Option<Gd<Object>> {
    id_of(object).filter(|id| id.is_ref_counted()).and_then(|_| find(object))
}

/// `None` if the object is freed.
fn get_named(object: u64, named: &Named) -> Option<Variant> {
    // Its getter might end the tween that holds the last reference to it.
    let _held = hold(object);
    Some(named.get(Live::find(object)?))
}

fn has_property(object: &Gd<Object>, subnames: &NodePath) -> bool {
    let Some(last) = subnames.get_subname_count().checked_sub(1) else { return false };
    let holder: String = (0..last).map(|index| format!(":{}", subnames.get_subname(index))).collect();
    let holder = if last == 0 { object.to_variant() } else { object.get_indexed(&holder) };
    subnames.get_subname(last).to_variant().evaluate(&holder, VariantOperator::IN).is_some_and(|has| has.booleanize())
}

fn id_of(object: u64) -> Option<InstanceId> {
    InstanceId::try_from_i64(object as i64)
}

fn find(object: u64) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id_of(object)?).ok()
}

unsafe extern "C" fn get(object: u64, key: u32, value: *mut c_void, _count: u32, user: *mut c_void) -> i32 {
    // SAFETY: `user` is the table that `register` shared. The library hands back the object and key of a target that
    // was resolved together, with room for any value.
    unsafe {
        let property = (*user.cast::<Properties>()).at(key);
        let Some(reading) = property.read(object) else { return TWEEN_GONE };
        reading.write(property.kind, value);
        property.kind.count() as i32
    }
}

unsafe extern "C" fn set_batch(writes: *mut TweenWrite, count: u32, user: *mut c_void) -> TweenStatus {
    // SAFETY: `user` is the table that `register` shared, and the library lends `count` writes.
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
