//! Tweens of values that are no fixed set of numbers. The library moves a weight, and the value is mixed here by the
//! built-in Tween's rules: text letter by letter, arrays item by item, and anything else is assigned at the end.

use std::cell::RefCell;
use std::ffi::c_void;
use std::rc::Rc;

use godot::global::type_convert;
use godot::prelude::*;
use tween::*;

use super::argument::{items, number, text};
use super::callable::{release, share};
use super::kind::{Kind, Packed, type_name};
use crate::play::motion::{Motion, Shape, Target};
use crate::play::runtime::Runtime;

/// The weight that stands for the reading of a step that starts elsewhere, to which undoing it returns.
const READING: f64 = -1e300;

/// An array may contain itself. Deeper than this, items are assigned at the end.
const DEEPEST: u32 = 8;

pub struct Blend {
    target: Target,
    from: Option<Variant>,
    value: Variant,
    relative: bool,
    /// `None` until it has been read, which the library does not ask for when it loads saved playback.
    reading: RefCell<Option<Variant>>,
}

impl Blend {
    pub fn create(motion: &Motion, runtime: &Runtime, flags: u32) -> Result<TweenId, String> {
        let Shape::Move { from, relative } = motion.shape.clone() else { return Ok(0) };
        let (start, format) = match &motion.target {
            Target::Property(object, property) => (motion.reading()?, runtime.properties.target(*object, property)),
            Target::Method(_) => {
                let size = crate::struct_size::<TweenTarget>();
                let format = TweenTarget { size, value_type: TWEEN_TYPE_F64, count: 1, ..Default::default() };
                (from.clone().unwrap_or_default(), format)
            }
        };
        if let Some(value) = from.iter().chain([&motion.value]).find(|value| !can_follow(&start, value)) {
            return Err(motion.mismatch(&type_name(&start), value));
        }
        let (has_start, value) = (from.is_some(), motion.value.clone());
        let blend = Self { target: motion.target.clone(), from, value, relative, reading: RefCell::default() };
        let target = TweenTarget {
            kind: TWEEN_TARGET_FUNCTIONS,
            get: matches!(motion.target, Target::Property(..)).then_some(get),
            set: Some(set),
            user: share(Rc::new(blend)),
            release: Some(release::<Self>),
            ..format
        };
        let (zero, one) = (Packed::new(0.0), Packed::new(1.0));
        // SAFETY: the weights are doubles, like the target, which goes to exactly one constructor.
        Ok(unsafe {
            match has_start {
                true => tween_from_to(runtime.manager, &target, zero.as_ptr(), one.as_ptr(), motion.duration, flags),
                false => tween_to(runtime.manager, &target, one.as_ptr(), motion.duration, flags),
            }
        })
    }

    /// Takes the reading. `None` for a method, and if the object is freed.
    fn read(&self) -> Option<Variant> {
        let Target::Property(object, property) = &self.target else { return None };
        // SAFETY: a target's property was resolved for its object.
        let reading = unsafe { property.read_variant(*object) }?;
        drop(self.reading.replace(Some(reading.clone())));
        Some(reading)
    }

    fn value_at(&self, weight: f64) -> Variant {
        let reading = self.reading.borrow().clone();
        let reading = reading.or_else(|| self.read()).unwrap_or_default();
        let start = self.from.as_ref().filter(|_| weight != READING).unwrap_or(&reading);
        let end = if self.relative { sum(start, &self.value, 0) } else { self.value.clone() };
        mix(start, &end, if weight == READING { 0.0 } else { weight })
    }
}

unsafe extern "C" fn get(_: u64, _: u32, weight: *mut c_void, _: u32, user: *mut c_void) -> i32 {
    // SAFETY: `user` is the blend that `create` shared, which is not released while this runs.
    let blend = unsafe { &*user.cast::<Blend>() };
    if blend.read().is_none() {
        return TWEEN_GONE;
    }
    // SAFETY: the library gives room for any value.
    unsafe { weight.cast::<f64>().write_unaligned(if blend.from.is_some() { READING } else { 0.0 }) };
    1
}

unsafe extern "C" fn set(object: u64, _: u32, weight: *const c_void, _: u32, user: *mut c_void) -> TweenStatus {
    // SAFETY: `user` is the blend that `create` shared, not released while this runs; the target is one double.
    let (blend, weight) = unsafe { (&*user.cast::<Blend>(), weight.cast::<f64>().read_unaligned()) };
    let value = blend.value_at(weight);
    let written = match &blend.target {
        Target::Property(_, property) => property.write_variant(object, &value),
        Target::Method(function) => function.call(Some(&value)).map(drop),
    };
    written.map_or(TWEEN_GONE, |()| TWEEN_OK)
}

fn can_follow(start: &Variant, end: &Variant) -> bool {
    let clears_an_object = start.get_type() == VariantType::OBJECT && end.is_nil();
    start.get_type() == end.get_type() || start.is_nil() || clears_an_object || text(start).and(text(end)).is_some()
}

/// The value that is `weight` of the way from `start` to `end`. The ends are exact.
pub fn mix(start: &Variant, end: &Variant, weight: f64) -> Variant {
    if weight == 0.0 {
        start.clone()
    } else if weight == 1.0 {
        if start.get_type() == VariantType::ARRAY { like(start, end.to()) } else { end.clone() }
    } else {
        mix_inside(start, end, weight, 0)
    }
}

fn mix_inside(start: &Variant, end: &Variant, weight: f64, depth: u32) -> Variant {
    let lerp = |a: f64, b: f64| a + (b - a) * weight;
    if let (Some(a), Some(b)) = (text(start), text(end)) {
        return convert(&mix_text(a.chars(), b.chars(), lerp).to_variant(), start.get_type());
    }
    let kind = Kind::of(start);
    match (kind, kind.pack(start).zip(kind.pack(end))) {
        (Kind::Int | Kind::Float, Some(_)) => {
            let value = lerp(number(start).unwrap_or_default(), number(end).unwrap_or_default());
            if Kind::of(end) == Kind::Int && kind == Kind::Int {
                Variant::from(value.round() as i64)
            } else {
                value.to_variant()
            }
        }
        (Kind::Basis, Some(_)) => {
            let lift = |basis: &Variant| Transform3D::new(basis.to(), Vector3::ZERO).to_variant();
            mix_inside(&lift(start), &lift(end), weight, depth).to::<Transform3D>().basis.to_variant()
        }
        (Kind::Transform2D | Kind::Transform3D, Some(_)) => start.call("interpolate_with", vslice![*end, weight]),
        (Kind::Quaternion, Some(_)) => start.call("slerp", vslice![*end, weight]),
        (_, Some((a, b))) => kind.compose(&std::array::from_fn::<_, 12, _>(|index| {
            lerp(a.component(kind, index), b.component(kind, index))
        })),
        _ => pair_items(start, end, depth, |a, b| mix_inside(a, b, weight, depth + 1)).unwrap_or_else(|| start.clone()),
    }
}

/// The length changes evenly. Letters that both texts have pass through the codes between them.
fn mix_text(start: &[char], end: &[char], lerp: impl Fn(f64, f64) -> f64) -> String {
    let longest = 2 * start.len().max(end.len());
    let length = (lerp(start.len() as f64, end.len() as f64).round() as usize).min(longest);
    let letters = (0..length).map(|index| match (start.get(index), end.get(index)) {
        (Some(&a), Some(&b)) => {
            let code = lerp(u32::from(a).into(), u32::from(b).into()).round();
            char::from_u32(code as u32).filter(|&letter| letter != '\0').unwrap_or(b)
        }
        (a, b) => *a.or(b).unwrap_or(&' '),
    });
    letters.collect()
}

/// The end of a relative step. What has no sum, such as text, is not relative.
fn sum(start: &Variant, offset: &Variant, depth: u32) -> Variant {
    let sum = match Kind::of(start) {
        Kind::Other => pair_items(start, offset, depth, |a, b| sum(a, b, depth + 1)),
        kind => kind.offset(start, offset),
    };
    sum.unwrap_or_else(|| offset.clone())
}

/// An array like `start`, of what `combine` makes of two arrays' items. The shorter one repeats its last item.
fn pair_items(
    start: &Variant,
    end: &Variant,
    depth: u32,
    combine: impl Fn(&Variant, &Variant) -> Variant,
) -> Option<Variant> {
    let (a, b) = items(start).zip(items(end)).filter(|_| depth < DEEPEST)?;
    let item = |of: &[Variant], other: &[Variant], index: usize| match of.get(index).or(of.last()) {
        Some(item) => item.clone(),
        None if text(&other[index]).is_some() => "".to_variant(),
        None => convert(&Variant::nil(), other[index].get_type()),
    };
    let pairs = (0..a.len().max(b.len())).map(|index| combine(&item(&a, &b, index), &item(&b, &a, index)));
    Some(like(start, pairs.collect::<VarArray>().upcast_any_array()))
}

/// The items as an array of the same type as `model`, which a typed variable insists on.
fn like(model: &Variant, items: AnyArray) -> Variant {
    if model.get_type() != VariantType::ARRAY {
        return convert(&items.to_variant(), model.get_type());
    }
    if !model.call("is_typed", &[]).booleanize() {
        return items.to_variant();
    }
    let array = model.call("duplicate", &[]);
    array.call("assign", vslice![items]);
    array
}

fn convert(value: &Variant, to: VariantType) -> Variant {
    type_convert(value, to.ord().into())
}
