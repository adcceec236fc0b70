//! Callables as the library's host functions.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use godot::sys;
use tween::*;

use super::kind::{Kind, Packed, type_name};
use crate::play::playback::Playback;
use crate::struct_size;

/// A script's function. Once it has failed it is not called again, so that a mistake is reported once.
pub struct Function {
    callable: Callable,
    variant: Variant,
    tween: Weak<Playback>,
    /// Its object if that is reference-counted, which the built-in Tween also keeps alive.
    _held: Option<Gd<Object>>,
    failed: Cell<bool>,
}

impl Function {
    pub fn new(callable: Callable, tween: &Rc<Playback>) -> Result<Rc<Self>, String> {
        if !callable.is_valid() {
            return Err(format!("the callable {callable} is not valid"));
        }
        let _held = callable.object_id().filter(|id| id.is_ref_counted()).and_then(|_| callable.object());
        let (variant, tween) = (callable.to_variant(), Rc::downgrade(tween));
        Ok(Rc::new(Self { variant, callable, tween, _held, failed: Cell::new(false) }))
    }

    pub fn name(&self) -> String {
        self.callable.to_string()
    }

    /// `None` if its object or its tween's node is freed, or it does not take the argument.
    pub fn call(&self, argument: Option<&Variant>) -> Option<Variant> {
        let tween = self.tween.upgrade()?;
        if self.failed.get() || !tween.may_call() || !self.callable.is_valid() {
            return None;
        }
        let argument_pointer = argument.map(Variant::var_sys);
        let arguments = argument_pointer.as_slice();
        // `Callable::callv` hides a mismatch of arguments and `Variant::call` panics on one.
        // SAFETY: every pointer outlives the call, which always constructs its result.
        let (result, error) = unsafe {
            let (mut result, mut error) = (Variant::nil(), sys::default_call_error());
            sys::interface_fn!(variant_call)(
                self.variant.var_sys().cast_mut(),
                tween.runtime.names.call.string_sys(),
                arguments.as_ptr(),
                arguments.len() as i64,
                result.var_sys_mut().cast(),
                &raw mut error,
            );
            (result, error.error)
        };
        if error != sys::GDEXTENSION_CALL_OK {
            let given = argument.map_or("no arguments".into(), |value| format!("one {}", type_name(value)));
            self.fail(&format!("cannot be called with {given}"));
            return None;
        }
        Some(result)
    }

    pub fn fail(&self, why: &str) {
        self.failed.set(true);
        report!("{} {why}", self.callable);
    }
}

/// Hands `data` to the library as a `user`, to be freed by `release::<T>`.
pub fn share<T>(data: Rc<T>) -> *mut c_void {
    Rc::into_raw(data).cast_mut().cast()
}

/// The data behind a `user`, for the length of a host function.
///
/// # Safety
/// `user` came from `share::<T>`, and is not released while the result is in use.
pub unsafe fn shared<T>(user: *mut c_void) -> ManuallyDrop<Rc<T>> {
    // SAFETY: the caller vouches for the pointer, and the library's reference is not given up.
    ManuallyDrop::new(unsafe { Rc::from_raw(user.cast::<T>()) })
}

/// # Safety
/// `user` came from `share::<T>`, and is not used again.
pub unsafe extern "C" fn release<T>(user: *mut c_void) {
    // SAFETY: the library releases each `user` once, with the function that came with it.
    drop(unsafe { Rc::from_raw(user.cast::<T>()) });
}

/// A step that calls the function.
pub fn create_call(manager: TweenManager, function: &Rc<Function>, flags: u32) -> TweenId {
    unsafe extern "C" fn run(_event: *const TweenEvent, user: *mut c_void) {
        // SAFETY: `user` is the function shared below, which is not released while this runs.
        unsafe { &*user.cast::<Function>() }.call(None);
    }
    tween_call(manager, Some(run), share(function.clone()), Some(release::<Function>), flags)
}

/// A target whose values go to the function. It must be passed to one constructor.
pub fn method_target(function: &Rc<Function>, kind: Kind) -> TweenTarget {
    type Method = (Rc<Function>, Kind);
    unsafe extern "C" fn set(_: u64, _: u32, value: *const c_void, _: u32, user: *mut c_void) -> TweenStatus {
        // SAFETY: `user` is the pair shared below, and `value` is in the format of its kind.
        let (function, value) = unsafe {
            let (function, kind) = &*user.cast::<Method>();
            (function, kind.unpack(&Packed::read(*kind, value)))
        };
        function.call(Some(&value)).map_or(TWEEN_GONE, |_| TWEEN_OK)
    }
    let (value_type, count) = kind.format();
    TweenTarget {
        size: struct_size::<TweenTarget>(),
        kind: TWEEN_TARGET_FUNCTIONS,
        value_type,
        count,
        set: Some(set),
        user: share::<Method>(Rc::new((function.clone(), kind))),
        release: Some(release::<Method>),
        ..Default::default()
    }
}
