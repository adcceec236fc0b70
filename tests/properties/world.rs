//! A manager that plays plans, with its targets and a record of what it has told the host.
//!
//! Every call here rests on one fact: the targets and the record are boxed, and outlive the manager.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr::{from_ref, null};

use tween::*;

use crate::plan::{Kind, Motion, Placing, Plan, Shaping, TARGETS};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    /// The animation's number, in the order built.
    pub tag: u64,
    pub kind: u32,
    pub iteration: u32,
}

#[derive(Default)]
pub struct Record {
    pub events: RefCell<Vec<Heard>>,
    pub releases: Cell<usize>,
}

extern "C" fn note(event: *const TweenEvent, record: *mut c_void) {
    // SAFETY: the library passes an event, and the `user` that `listen` gave it.
    let (&TweenEvent { tag, kind, iteration, .. }, record) = unsafe { (&*event, &*record.cast::<Record>()) };
    record.events.borrow_mut().push(Heard { tag, kind, iteration });
}

extern "C" fn count_release(record: *mut c_void) {
    // SAFETY: as for `note`.
    unsafe { &*record.cast::<Record>() }.releases.update(|count| count + 1);
}

#[track_caller]
pub fn ok(status: TweenStatus) {
    assert_eq!(status, TWEEN_OK);
}

pub struct World {
    pub manager: TweenManager,
    targets: Box<[Cell<f32>; TARGETS]>,
    pub record: Box<Record>,
    /// Everything built, each root after what is inside it.
    pub built: Vec<TweenId>,
    /// How often the record has been handed over.
    pub gifts: usize,
}

impl Drop for World {
    fn drop(&mut self) {
        tween_manager_destroy(self.manager);
    }
}

impl World {
    pub fn new() -> Self {
        // SAFETY: NULL asks for the defaults.
        let manager = unsafe { tween_manager_create(null()) };
        let targets = Box::new(std::array::from_fn(|index| Cell::new(index as f32)));
        Self { manager, targets, record: Box::default(), built: Vec::new(), gifts: 0 }
    }

    /// With a kept root.
    pub fn playing(plan: &Plan) -> (Self, TweenId) {
        let mut world = Self::new();
        let root = world.build(plan);
        ok(tween_set_flags(root, TWEEN_FLAG_KEEP, 1));
        (world, root)
    }

    pub fn values(&self) -> [f32; TARGETS] {
        self.targets.each_ref().map(Cell::get)
    }

    pub fn set_values(&self, values: [f32; TARGETS]) {
        self.targets.iter().zip(values).for_each(|(target, value)| target.set(value));
    }

    pub fn update(&self, dt: f64) {
        ok(tween_manager_update(self.manager, dt));
    }

    pub fn info(&self, id: TweenId) -> TweenInfo {
        let mut info = TweenInfo { size: size_of::<TweenInfo>() as u32, ..TweenInfo::default() };
        // SAFETY: it has the size that it states.
        ok(unsafe { tween_get_info(id, &mut info) });
        info
    }

    pub fn checksum(&self) -> u64 {
        let mut checksum = 0;
        // SAFETY: it is a local.
        ok(unsafe { tween_manager_get_checksum(self.manager, &mut checksum) });
        checksum
    }

    /// A new world that has this one's values, and a root of the plan that has been given this root's playback.
    pub fn reloaded(&self, root: TweenId, plan: &Plan) -> (Self, TweenId) {
        let ((world, its_root), mut bytes) = (Self::playing(plan), [0u8; 8192]);
        world.set_values(self.values());
        // SAFETY: the buffer has the capacity given, and then the length that was stored.
        unsafe {
            let length = tween_save_playback(root, bytes.as_mut_ptr().cast(), bytes.len() as u32);
            assert!(length as usize <= bytes.len());
            ok(tween_load_playback(its_root, bytes.as_ptr().cast(), length));
        }
        (world, its_root)
    }

    fn gift(&mut self) -> *mut c_void {
        self.gifts += 1;
        from_ref(&*self.record).cast_mut().cast()
    }

    fn listen(&mut self, number: usize, events: u32) {
        ok(tween_set_tag(self.built[number], number as u64));
        ok(tween_add_callback(self.built[number], events, Some(note), self.gift(), Some(count_release)));
    }

    pub fn listen_to_all(&mut self, events: u32) {
        (0..self.built.len()).for_each(|number| self.listen(number, events));
    }

    pub fn tween(&self, target: usize, motion: &Motion, [first, second]: &[f32; 2], duration: f64) -> TweenId {
        let (size, memory, manager) =
            (size_of::<TweenTarget>() as u32, self.targets[target].as_ptr().cast(), self.manager);
        let target = &TweenTarget { size, kind: TWEEN_TARGET_MEMORY, count: 1, memory, ..TweenTarget::default() };
        let [first, second] = [first, second].map(|value| from_ref(value).cast());
        // SAFETY: the values are floats, and the target is one; see the module's comment.
        unsafe {
            match motion {
                Motion::To => tween_to(manager, target, first, duration, 0),
                Motion::From => tween_from(manager, target, first, duration, 0),
                Motion::FromTo => tween_from_to(manager, target, first, second, duration, 0),
                Motion::By => tween_by(manager, target, first, duration, 0),
                Motion::Shake => tween_shake(manager, target, first, duration, 5.0, 1, 0),
            }
        }
    }

    pub fn build(&mut self, plan: &Plan) -> TweenId {
        let id = match &plan.kind {
            Kind::Tween { target, motion, values, duration, ease: [family, mode], shaping } => {
                let id = self.tween(*target, motion, values, *duration);
                ok(tween_set_ease(id, *family, *mode));
                match shaping {
                    // SAFETY: the waypoint is one float.
                    Shaping::Waypoint(waypoint) => ok(unsafe { tween_add_waypoints(id, from_ref(waypoint).cast(), 1) }),
                    Shaping::Spring => ok(tween_set_spring(id, 0.3, 0.2)),
                    Shaping::None => {}
                }
                id
            }
            Kind::Call => tween_call(self.manager, Some(note), self.gift(), Some(count_release), TWEEN_FLAG_BOTH_WAYS),
            Kind::Timeline(steps) => {
                let timeline = tween_timeline_create(self.manager);
                steps.iter().for_each(|(placing, child)| place(timeline, placing, self.build(child)));
                timeline
            }
        };
        ok(tween_set_delay(id, plan.delay));
        ok(tween_set_speed(id, plan.speed));
        // A repeat or a tag is set only where it counts, as some short cuts are for animations with neither.
        if (plan.repeats, plan.gap, plan.style) != (0, 0.0, TWEEN_REPEAT_RESTART) {
            ok(tween_set_repeat(id, plan.repeats, plan.gap, plan.style));
        }
        let number = self.built.len();
        self.built.push(id);
        if plan.heard {
            self.listen(number, TWEEN_EVENT_ANY);
        } else if matches!(plan.kind, Kind::Call) {
            ok(tween_set_tag(id, number as u64));
        }
        id
    }
}

fn place(timeline: TweenId, placing: &Placing, child: TweenId) {
    if let Placing::AfterGap(gap) = *placing {
        ok(tween_timeline_add_gap(timeline, gap));
    }
    ok(match *placing {
        Placing::Append | Placing::AfterGap(_) => tween_timeline_append(timeline, child),
        Placing::Join => tween_timeline_join(timeline, child),
        Placing::At(time) => tween_timeline_insert(timeline, child, time),
    });
}
