//! Host functions with their data. The core only stores these; `ffi::calls` is where they are called.

use std::ffi::c_void;

use crate::abi::*;

slotmap::new_key_type! {
    pub struct HostKey;
}

#[derive(Clone, Copy)]
pub enum Functions {
    Callback(TweenCallback),
    Access { get: TweenGetter, set: TweenSetter, set_batch: TweenBatchSetter },
    Ease(TweenEaseFunction),
    Path(TweenPathFunction),
    Hooks { log: TweenLog, owner_alive: TweenOwnerCheck },
}

#[derive(Clone, Copy)]
pub struct HostData {
    pub functions: Functions,
    pub user: *mut c_void,
    pub release: TweenRelease,
}

impl HostData {
    pub fn can_get(&self) -> bool {
        matches!(self.functions, Functions::Access { get: Some(_), .. })
    }

    pub fn takes_batches(&self) -> bool {
        matches!(self.functions, Functions::Access { set_batch: Some(_), .. })
    }

    pub fn checks_owners(&self) -> bool {
        matches!(self.functions, Functions::Hooks { owner_alive: Some(_), .. })
    }
}
