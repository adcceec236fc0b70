//! The plans in a plain loop, with no handles, events or ends. What can be worked out ahead is.

use std::array::from_fn;
use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::null_mut;

use tween::TweenWrite;

use super::formulas::{self, Path, Ruler, Vec3, mix, quad_in_out};
use super::host::{self, BatchSetter, Objects, Setter};
use super::plan::{DT, HEAD_START, Kind, Plan, RETARGET_TIME, Route, Workload};
use crate::scene::Scene;

struct Item {
    target: *mut c_void,
    /// For a shake, the offset that is on the target.
    from: [f32; 4],
    to: [f32; 4],
    elapsed: f32,
    duration: f32,
    /// The item's place in its kind's list of `Extras`.
    extra: u32,
    kind: Kind,
}

/// What only some kinds need is kept apart, so that the others do not pay for it in cache.
#[derive(Default)]
struct Extras {
    /// How far a retargeted tween is off its new course, per unit of time left.
    detours: Vec<Vec3>,
    streams: Vec<[u64; 3]>,
    /// The angle between two quaternions, and the reciprocal of its sine.
    arcs: Vec<[f32; 2]>,
    paths: Vec<Path>,
    rulers: Vec<Ruler>,
    wide_ends: Vec<[[f32; 16]; 2]>,
}

fn push<T>(list: &mut Vec<T>, extra: T) -> u32 {
    list.push(extra);
    list.len() as u32 - 1
}

impl Item {
    fn new(plan: &Plan, target: *mut c_void, extras: &mut Extras) -> Self {
        let (kind, duration, mut extra) = (plan.kind, plan.duration, 0);
        let [mut from, mut to]: [[f32; 4]; 2] = [plan.from, plan.to].map(|end| from_fn(|index| end[index]));
        let [start, end]: [Vec3; 2] = [from, to].map(|end| from_fn(|index| end[index]));
        match kind {
            Kind::Oklab => {
                from[..3].copy_from_slice(&formulas::cone_roots(start));
                to[..3].copy_from_slice(&formulas::cone_roots(end));
            }
            Kind::Angle => to[0] -= 360.0 * ((to[0] - from[0]) / 360.0).round(),
            Kind::Retargeted => {
                let share = quad_in_out(RETARGET_TIME / duration) / (duration - RETARGET_TIME);
                extra = push(&mut extras.detours, from_fn(|axis| (end[axis] - plan.new_goal[axis]) * share));
                to[..3].copy_from_slice(&plan.new_goal);
            }
            Kind::Shake => (from, extra) = ([0.0; 4], push(&mut extras.streams, formulas::noise_streams(plan.seed))),
            Kind::Quaternion => {
                let cosine: f32 = from.iter().zip(to).map(|(a, b)| a * b).sum();
                let arc = cosine.abs().acos();
                (to, extra) = (to.map(|part| part * cosine.signum()), push(&mut extras.arcs, [arc, 1.0 / arc.sin()]));
            }
            Kind::Path | Kind::EvenPath => {
                let [a, b, c] = plan.waypoints;
                let path = Path([start, start, a, b, c, end, end]);
                extras.rulers.extend((kind == Kind::EvenPath).then(|| Ruler::new(&path)));
                extra = push(&mut extras.paths, path);
            }
            Kind::Wide => extra = push(&mut extras.wide_ends, [plan.from, plan.to]),
            _ => {}
        }
        Self { target, from, to, elapsed: HEAD_START, duration, extra, kind }
    }

    fn store<T>(&self, value: T) {
        // SAFETY: the target lives as long as the scene, and has the size and alignment of its kind's value.
        unsafe { self.target.cast::<T>().write(value) }
    }

    fn store_vec3(&self, share: f32) {
        self.store(mix::<3>(&self.from, &self.to, share));
    }

    /// It is always inlined, so that a constant `kind` leaves only its own arm in the loop.
    #[inline(always)]
    fn step(&mut self, kind: Kind, extras: &Extras, setter: Setter) {
        self.elapsed += DT as f32;
        let (t, extra, from, to) = (self.elapsed / self.duration, self.extra as usize, &self.from, &self.to);
        let eased = || quad_in_out(t);
        match kind {
            Kind::Plain => self.store_vec3(eased()),
            Kind::Bezier => self.store_vec3(formulas::bezier(t)),
            Kind::Spring => self.store_vec3(formulas::spring(t)),
            Kind::Keys => self.store_vec3(formulas::keyframed(t)),
            Kind::Steps => self.store_vec3(formulas::steps(t)),
            Kind::Linear => self.store_vec3(formulas::linear(t)),
            Kind::Oklab => self.store(formulas::srgb(mix(from, to, eased()))),
            Kind::Doubles => {
                let (from, to, share) = (from.map(f64::from), to.map(f64::from), f64::from(eased()));
                self.store::<[f64; 3]>(from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share));
            }
            Kind::Integer => self.store(formulas::nearest(mix::<1>(from, to, eased())[0])),
            Kind::Color8 => self.store(mix::<4>(from, to, eased()).map(|channel| formulas::nearest(channel) as u8)),
            Kind::Angle => self.store(formulas::wrapped(mix::<1>(from, to, eased())[0])),
            Kind::Path => self.store(extras.paths[extra].at(eased())),
            Kind::EvenPath => self.store(extras.paths[extra].at(extras.rulers[extra].parameter(eased()))),
            Kind::Wide => self.store(mix::<16>(&extras.wide_ends[extra][0], &extras.wide_ends[extra][1], eased())),
            Kind::Retargeted => {
                let (on_course, left) = (mix::<3>(from, to, eased()), self.duration - self.elapsed);
                self.store::<Vec3>(from_fn(|axis| on_course[axis] + extras.detours[extra][axis] * left));
            }
            Kind::Quaternion => {
                let ([arc, scale], share) = (extras.arcs[extra], eased());
                let (of_from, of_to) = (((1.0 - share) * arc).sin() * scale, (share * arc).sin() * scale);
                self.store::<[f32; 4]>(from_fn(|index| from[index] * of_from + to[index] * of_to));
            }
            Kind::Shake => {
                // SAFETY: a shake's target is an object, which holds three floats and which nothing else borrows.
                let position = unsafe { &mut *self.target.cast::<Vec3>() };
                for (axis, &stream) in extras.streams[extra].iter().enumerate() {
                    let offset = formulas::noise(stream, self.elapsed) * self.to[axis] * (1.0 - t);
                    position[axis] += offset - std::mem::replace(&mut self.from[axis], offset);
                }
            }
            Kind::Setter => {
                let value = mix::<3>(from, to, eased());
                // SAFETY: the target is an object, and the setter takes three floats.
                unsafe { setter(self.target as u64, 0, value.as_ptr().cast(), 3, null_mut()) };
            }
        }
    }
}

/// The loop fills `values` and hands them to the same function that the library calls.
struct Batch {
    _values: Vec<u64>,
    writes: Vec<TweenWrite>,
    set: BatchSetter,
}

impl Batch {
    /// Points the items away from their objects, at the batch's values.
    fn intercept(items: &mut [Item]) -> Self {
        let kind = items[0].kind;
        let mut values = vec![0; (items.len() * kind.bytes()).div_ceil(8)];
        let (first, value_type, count) = (values.as_mut_ptr(), kind.format().0 as u8, kind.format().1 as u8);
        let write = |(index, item): (usize, &mut Item)| {
            let value = first.wrapping_byte_add(index * kind.bytes()).cast();
            let object = std::mem::replace(&mut item.target, value) as u64;
            TweenWrite { object, value, property: 0, value_type, count, gone: 0, reserved: 0 }
        };
        Self {
            writes: items.iter_mut().enumerate().map(write).collect(),
            _values: values,
            set: host::batch_setter(kind),
        }
    }
}

struct Scalar {
    kind: Option<Kind>,
    items: Vec<Item>,
    extras: Extras,
    batch: Option<Batch>,
    objects: Objects,
}

pub fn scene(workload: Workload, plans: &[Plan]) -> Box<dyn Scene> {
    let (mut objects, mut extras) = (Objects::new(plans), Extras::default());
    let mut items: Vec<_> =
        plans.iter().enumerate().map(|(index, plan)| Item::new(plan, objects.address(index), &mut extras)).collect();
    let batch = (workload.route == Route::Batch).then(|| Batch::intercept(&mut items));
    Box::new(Scalar { kind: workload.kind, items, extras, batch, objects })
}

impl Scene for Scalar {
    fn frame(&mut self) {
        // The library cannot inline the host's setter, so the loop may not either.
        let (extras, setter) = (&self.extras, black_box(host::set::<12> as Setter));
        macro_rules! one_loop_for_each {
            ($($kind:ident)+) => {
                match self.kind {
                    $(Some(Kind::$kind) => for item in &mut self.items { item.step(Kind::$kind, extras, setter) },)+
                    None => for item in &mut self.items { item.step(item.kind, extras, setter) },
                }
            };
        }
        one_loop_for_each! {
            Plain Bezier Spring Oklab Doubles Integer Angle Retargeted Shake Setter
            Keys Steps Linear Path EvenPath Quaternion Color8 Wide
        }
        if let Some(Batch { writes, set, .. }) = &mut self.batch {
            // SAFETY: each write has an object and a value of the size that `set` was chosen for.
            unsafe { set(writes.as_mut_ptr(), writes.len() as u32, null_mut()) };
        }
    }

    fn values(&self) -> Vec<f64> {
        self.objects.values()
    }
}
