//! The exported functions, found in the shared library so that nothing is inlined into a benchmark.

use std::env;
use std::ffi::c_char;
use std::sync::{LazyLock, OnceLock};

use libloading::Library;
use tween::{TWEEN_OK, TweenStatus};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let path = env::var_os("TWEEN_LIBRARY").map_or_else(crate::support::shared_library, Into::into);
    // SAFETY: libtween runs no code on loading, and a static is never unloaded.
    unsafe { Library::new(&path) }.unwrap_or_else(|error| panic!("{}: {error:?}", path.display()))
});

pub type Address = unsafe extern "C" fn();

/// An older library lacks the newest functions.
pub fn find(name: &str) -> Option<Address> {
    // SAFETY: every export is a function, and it is given its real type before it is called.
    unsafe { LIBRARY.get(name) }.ok().map(|symbol| *symbol)
}

/// The export, with the type of the crate's own function of that name.
///
/// # Safety
/// `F` is a function pointer of the export's signature.
#[inline]
pub unsafe fn export<F>(cache: &OnceLock<Address>, name: &str, _like: F) -> F {
    let address = cache.get_or_init(|| find(name).unwrap_or_else(|| panic!("the library lacks {name}")));
    // SAFETY: the caller vouches for the type.
    unsafe { std::mem::transmute_copy(address) }
}

/// Calls an export, whatever it returns.
///
/// Every use keeps one rule: a pointer is to something that outlives the call, or, if the library keeps it, to memory
/// that never moves and outlives the manager.
macro_rules! unchecked {
    (@any $argument:expr) => { _ };
    ($name:ident($($argument:expr),* $(,)?)) => {{
        static CACHE: std::sync::OnceLock<$crate::library::Address> = std::sync::OnceLock::new();
        let like: unsafe extern "C" fn($(unchecked!(@any $argument)),*) -> _ = tween::$name;
        // SAFETY: signatures never change between releases, and the pointers keep the rule above.
        #[allow(unused_unsafe)]
        let result = unsafe { $crate::library::export(&CACHE, stringify!($name), like)($($argument),*) };
        result
    }};
}

/// As `unchecked!`, but panics if the call fails.
macro_rules! c {
    ($name:ident($($argument:expr),* $(,)?)) => {
        $crate::library::checked(stringify!($name), unchecked!($name($($argument),*)))
    };
}

/// A struct of the ABI with its `size` and these fields set, and the rest zero.
macro_rules! sized {
    ($name:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
        $name { size: size_of::<$name>() as u32, $($field $(: $value)?,)* ..Default::default() }
    };
}

#[track_caller]
pub fn checked<T: Outcome>(name: &str, result: T) -> T {
    assert!(result.succeeded(), "{name} failed");
    result
}

pub trait Outcome: Copy {
    fn succeeded(self) -> bool;
}

macro_rules! outcomes {
    ($($result:ty: $test:expr;)+) => {
        $(impl Outcome for $result {
            fn succeeded(self) -> bool {
                ($test as fn(Self) -> bool)(self)
            }
        })+
    };
}
outcomes! {
    TweenStatus: |status| status == TWEEN_OK;
    u32: |count| count != 0;
    u64: |handle| handle != 0;
    f32: |value| value.is_finite();
    f64: |value| value.is_finite();
    *const c_char: |text| !text.is_null();
}
