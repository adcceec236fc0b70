//! The exported functions, found in the shared library so that nothing is inlined into a benchmark.

use std::ffi::c_void;
use std::sync::LazyLock;

use libloading::Library;
use tween::*;

macro_rules! exports {
    ($($name:ident($($argument:ty),*) -> $result:ty;)+) => {
        pub struct Exports {
            $(pub $name: unsafe extern "C" fn($($argument),*) -> $result,)+
        }

        pub static C: LazyLock<Exports> = LazyLock::new(|| {
            // SAFETY: the library runs no code on loading, is never unloaded, and each signature is checked below.
            unsafe {
                let library = Box::leak(Box::new(Library::new(crate::support::shared_library()).expect("it is built")));
                Exports { $($name: *library.get(stringify!($name)).expect("it is exported"),)+ }
            }
        });

        const _: Exports = Exports { $($name,)+ };
    };
}
exports! {
    tween_manager_create(*const TweenManagerOptions) -> TweenManager;
    tween_manager_destroy(TweenManager) -> TweenStatus;
    tween_manager_update(TweenManager, f64) -> TweenStatus;
    tween_manager_add_accessor(TweenManager, *const TweenAccessor) -> u32;
    tween_manager_get_checksum(TweenManager, *mut u64) -> TweenStatus;
    tween_to_floats(TweenManager, *mut f32, u32, *const f32, f64) -> TweenId;
    tween_to(TweenManager, *const TweenTarget, *const c_void, f64, u32) -> TweenId;
    tween_shake(TweenManager, *const TweenTarget, *const c_void, f64, f64, u64, u32) -> TweenId;
    tween_set_ease(TweenId, u32, u32) -> TweenStatus;
    tween_set_curve(TweenId, *const TweenCurve) -> TweenStatus;
    tween_set_spring(TweenId, f64, f64) -> TweenStatus;
    tween_set_delay(TweenId, f64) -> TweenStatus;
    tween_set_repeat(TweenId, i32, f64, u32) -> TweenStatus;
    tween_add_waypoints(TweenId, *const c_void, u32) -> TweenStatus;
    tween_add_callback(TweenId, u32, TweenCallback, *mut c_void, TweenRelease) -> TweenStatus;
    tween_timeline_create(TweenManager) -> TweenId;
    tween_timeline_append(TweenId, TweenId) -> TweenStatus;
    tween_timeline_stagger(TweenManager, *const TweenId, u32, f64, u32, u32) -> TweenId;
    tween_seek(TweenId, f64, u32) -> TweenStatus;
    tween_complete(TweenId) -> TweenStatus;
    tween_kill(TweenId) -> TweenStatus;
    tween_snapshot_create(TweenManager) -> TweenSnapshot;
    tween_snapshot_save(TweenSnapshot) -> TweenStatus;
    tween_snapshot_restore(TweenSnapshot) -> TweenStatus;
}
