//! The plans on libtween.

use std::ffi::c_void;
use std::ptr::null;

use tween::*;

use super::formulas::{BOUNCE, KEYS, LINEAR_STOPS, SHAKE_FREQUENCY, STEPS};
use super::host::{self, Object, Objects};
use super::plan::{DT, HEAD_START, Kind, Plan, RETARGET_TIME, Route, Workload};
use crate::scene::Scene;

struct Ours {
    manager: TweenManager,
    objects: Objects,
}

fn start(manager: TweenManager, plan: &Plan, memory: *mut c_void, accessor: Option<u32>) -> TweenId {
    let ((value_type, count), object) = (plan.kind.format(), memory as u64);
    let target = sized!(TweenTarget { value_type, count: count as u32 });
    let target = match (accessor, plan.kind) {
        (Some(accessor), _) => TweenTarget { kind: TWEEN_TARGET_ACCESSOR, object, accessor, ..target },
        (_, Kind::Setter) => TweenTarget { kind: TWEEN_TARGET_FUNCTIONS, object, set: Some(host::set::<12>), ..target },
        _ => TweenTarget { kind: TWEEN_TARGET_MEMORY, memory, ..target },
    };
    let ends = [plan.from, plan.to].map(|numbers| Object::holding(plan.kind, numbers));
    let ([from, to], duration) = (ends.each_ref().map(|end| (&raw const *end).cast()), plan.duration.into());
    if plan.kind == Kind::Shake {
        return c!(tween_shake(manager, &target, to, duration, SHAKE_FREQUENCY.into(), plan.seed, 0));
    }
    let id = c!(tween_from_to(manager, &target, from, to, duration, 0));
    let ease = |text: String| c!(tween_set_ease_text(id, (text + "\0").as_ptr().cast()));
    match plan.kind {
        Kind::Bezier => ease("cubic-bezier(.25, .1, .25, 1)".into()),
        Kind::Steps => ease(format!("steps({STEPS})")),
        Kind::Linear => ease(format!(
            "linear({})",
            LINEAR_STOPS.map(|[time, value]| format!("{value} {}%", time * 100.0)).join(",")
        )),
        Kind::Keys => {
            let curve = sized!(TweenCurve { kind: TWEEN_CURVE_KEYS, keys: KEYS.as_ptr(), count: KEYS.len() as u32 });
            c!(tween_set_curve(id, &curve))
        }
        Kind::Spring => c!(tween_set_spring(id, duration, BOUNCE.into())),
        Kind::Oklab => c!(tween_set_color_mode(id, TWEEN_COLOR_OKLAB)),
        Kind::Path | Kind::EvenPath => c!(tween_add_waypoints(id, plan.waypoints.as_ptr().cast(), 3)),
        _ => TWEEN_OK,
    };
    if plan.kind == Kind::EvenPath {
        c!(tween_set_path(id, TWEEN_PATH_CATMULL_ROM | TWEEN_PATH_EVEN_SPEED));
    }
    id
}

pub fn scene(workload: Workload, plans: &[Plan]) -> Box<dyn Scene> {
    let (manager, mut objects) = (c!(tween_manager_create(null())), Objects::new(plans));
    let accessor = (workload.route == Route::Batch).then(|| {
        let accessor = sized!(TweenAccessor { set_batch: Some(host::batch_setter(plans[0].kind)) });
        c!(tween_manager_add_accessor(manager, &accessor))
    });
    let ids: Vec<_> =
        plans.iter().enumerate().map(|(index, plan)| start(manager, plan, objects.address(index), accessor)).collect();
    c!(tween_manager_update(manager, RETARGET_TIME.into()));
    for (plan, id) in plans.iter().zip(ids).filter(|(plan, _)| plan.kind == Kind::Retargeted) {
        c!(tween_retarget(id, plan.new_goal.as_ptr().cast()));
    }
    c!(tween_manager_update(manager, (HEAD_START - RETARGET_TIME).into()));
    Box::new(Ours { manager, objects })
}

impl Scene for Ours {
    fn frame(&mut self) {
        c!(tween_manager_update(self.manager, DT));
    }

    fn values(&self) -> Vec<f64> {
        self.objects.values()
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        c!(tween_manager_destroy(self.manager));
    }
}
