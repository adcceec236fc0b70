//! Compiles tweeny.cpp against the system's tweeny and loads it.

use std::ffi::c_void;
use std::sync::LazyLock;

use libloading::Library;

use crate::scene::{self, HEAD_START, Move, Object, Scene};
use crate::support;

static TWEENY: LazyLock<Library> = LazyLock::new(|| {
    let (source, built) = (support::project_path("benches/compare/tweeny.cpp"), support::scratch_path("tweeny.so"));
    support::output_of(support::compiler(&source).args(["-O3", "-DNDEBUG", "-shared", "-fPIC", "-o"]).arg(&built));
    // SAFETY: it runs no code on loading.
    unsafe { Library::new(built) }.expect("it was just built")
});

struct Creation {
    objects: Vec<Object>,
    moves: Vec<Move>,
    create_and_update: unsafe extern "C" fn(*mut Object, *const Move, usize, f32) -> *mut c_void,
    destroy: unsafe extern "C" fn(*mut c_void),
    items: *mut c_void,
}

pub fn creation(count: usize) -> Box<dyn Scene> {
    let mut objects = scene::objects(count);
    let moves = objects.iter_mut().map(Object::steady_move).collect();
    // SAFETY: the fields' types are the signatures in tweeny.cpp.
    let (create_and_update, destroy) =
        unsafe { (*TWEENY.get("create_and_update").unwrap(), *TWEENY.get("destroy").unwrap()) };
    Box::new(Creation { objects, moves, create_and_update, destroy, items: std::ptr::null_mut() })
}

impl Scene for Creation {
    fn frame(&mut self) {
        let (count, dt) = (self.objects.len(), HEAD_START as f32);
        // SAFETY: both arrays have `count` items, laid out as tweeny.cpp declares them.
        self.items = unsafe { (self.create_and_update)(self.objects.as_mut_ptr(), self.moves.as_ptr(), count, dt) };
    }

    fn values(&self) -> Vec<f64> {
        scene::positions(&self.objects)
    }
}

impl Drop for Creation {
    fn drop(&mut self) {
        // SAFETY: `items` is null or came from `create_and_update`.
        unsafe { (self.destroy)(self.items) }
    }
}
