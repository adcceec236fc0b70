//! Host functions with their data. The core only stores these; `ffi::calls` is where they are called.

use std::ffi::c_void;

use super::ResourceId;
use crate::abi::*;

/// A `user` with the `release` that dropping it runs. That must happen with no lock held.
#[derive(Default)]
pub struct OwnedUserData {
    pub pointer: *mut c_void,
    pub release: TweenRelease,
}

impl OwnedUserData {
    pub fn new(pointer: *mut c_void, release: TweenRelease) -> Self {
        Self { pointer, release }
    }

    pub fn take(&mut self) -> Self {
        Self::new(self.pointer, self.release.take())
    }

    /// How many resources it takes to hold this: none if there is nothing to release.
    pub fn resources(&self) -> usize {
        self.release.is_some().into()
    }

    /// A reference for a holder that cannot outlive this.
    pub fn borrowed(&self) -> UserData {
        UserData { pointer: self.pointer, resource: None }
    }
}

/// A `user` as it is stored beside its functions.
#[derive(Clone, Copy, Default)]
pub struct UserData {
    pub(super) pointer: *mut c_void,
    /// It has none if there is nothing to release, and then nobody needs to count its holders.
    pub(super) resource: Option<ResourceId>,
}

impl UserData {
    pub fn pointer(self) -> *mut c_void {
        self.pointer
    }
}

#[derive(Clone, Copy)]
pub struct HostFunction<F> {
    pub function: F,
    pub user: UserData,
}

pub type CallbackFunction = unsafe extern "C" fn(*const TweenEvent, *mut c_void);
pub type EaseFunctionPointer = unsafe extern "C" fn(f64, *mut c_void) -> f64;
pub type PathFunctionPointer = unsafe extern "C" fn(f64, *const c_void, *const c_void, *mut c_void, u32, *mut c_void);

pub type Callback = HostFunction<CallbackFunction>;
pub type BatchSetter = HostFunction<TweenBatchSetter>;
pub type EaseFunction = HostFunction<EaseFunctionPointer>;
pub type PathFunction = HostFunction<PathFunctionPointer>;

#[derive(Clone, Copy, Default)]
pub struct Hooks {
    pub log: TweenLog,
    pub owner_alive: TweenOwnerCheck,
    pub owners_alive: TweenOwnersCheck,
    pub user: UserData,
}

impl Hooks {
    pub fn asks_about_owners(&self) -> bool {
        self.owner_alive.is_some() || self.owners_alive.is_some()
    }
}
