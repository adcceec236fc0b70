//! Keyframe tracks: timed values, and the legs between them.
//!
//! A track is immutable and knows no manager and no target, so any number of tweens share one. It keeps no cursor
//! either: a table of buckets leads from a progress to its leg in constant time, whichever way the playhead has moved.

mod build;

pub use build::TrackBuilder;

use super::curve::{Curve, Ease, Segment, table};
use super::hash::Digest;
use super::timing::{SLACK, lesser};
use super::value::{Block, ColorMode, Format, Raw, Space, Turn, Type};
use crate::error::{Result, ensure};
use crate::store::{Grown, Heap, List, Shared};

pub type SharedTrack = Shared<Track>;

/// How a leg gets from one key to the next. The numbers are those of one [`TrackBuilder`].
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Linear,
    /// It holds the earlier key's value until the later key.
    Step,
    /// It has a built-in ease with the usual parameters.
    Ease(Ease),
    Curve(u32),
    /// It is a cubic Hermite spline.
    Tangents(u32),
}

/// The settings that decide in which coordinates angles and colours are mixed.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mixing {
    pub turn: Turn,
    pub color: ColorMode,
}

/// The way to the key of the same number. The first leg holds the first key, and one more at the end holds the last.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Leg {
    /// They are the first four components of its two keys as floats, which is all that a plain format needs.
    pub ends: [[f32; 4]; 2],
    /// The next leg takes over at this progress. Before a jump it is a little early, to forgive the host's rounding.
    until: f64,
    start: f64,
    rate: f64,
    pub shape: Shape,
}

impl Leg {
    /// The share of the leg that has passed at a progress of the track.
    #[inline(always)]
    pub fn share(&self, progress: f64) -> f64 {
        let share = (progress - self.start) * self.rate;
        if share > 0.0 { share } else { 0.0 }
    }

    /// Its shares per unit of the track's progress.
    pub fn rate(&self) -> f64 {
        self.rate
    }
}

#[derive(Clone, Copy)]
struct OwnCurve {
    /// A table is a range of the track's segments.
    curve: Curve<[usize; 2]>,
    fingerprint: u64,
}

pub struct Track {
    legs: List<Leg>,
    /// Each covers an equal share of the progress, and has the number of the first leg that may reach into it.
    buckets: List<u32>,
    bucket_count: f64,
    /// It has the blocks of each key in turn, as they were given.
    values: List<Raw>,
    /// It has the same in `space`, if the track [is plotted](Track::plotted_space).
    points: List<Block>,
    /// It has each spline's velocities as it leaves and arrives, per whole leg.
    tangents: List<Block>,
    curves: List<OwnCurve>,
    segments: List<Segment>,
    format: Format,
    space: Space,
    duration: f64,
    /// It is the largest size of any component.
    largest: f64,
    /// It is a hash of the keys, so that a checksum need not go through them for each tween.
    fingerprint: u64,
}

/// The types among which keys can be converted.
pub fn family(kind: Type) -> Type {
    match kind {
        Type::F32 | Type::I32 | Type::I64 => Type::F64,
        Type::Color8 => Type::Color,
        other => other,
    }
}

/// What a number of one type has to be multiplied by to mean the same in another of its family.
pub fn scale_between(from: Type, to: Type) -> f64 {
    let full = |kind| if kind == Type::Color8 { 255.0 } else { 1.0 };
    full(to) / full(from)
}

/// Converts one block of a value to another type of its family.
#[inline(never)]
pub fn convert(raw: Raw, from: Type, to: Type) -> Raw {
    if from == to { raw } else { to.encode(from.decode(raw).map(|number| number * scale_between(from, to))) }
}

impl Track {
    pub fn heap(&self) -> Heap {
        self.legs.heap()
    }

    /// It is the time of the last key.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    /// It is that in which the keys were given.
    pub fn format(&self) -> Format {
        self.format
    }

    pub fn mixing(&self) -> Mixing {
        Mixing { turn: self.space.turn, color: self.space.color }
    }

    pub fn key_count(&self) -> usize {
        self.legs.len() - 1
    }

    /// Refuses a target that the keys cannot be converted for. A colour's target may leave out the alpha.
    pub fn ensure_fits(&self, target: Format) -> Result {
        let (kind, count, wanted) = (self.format.kind(), self.format.count(), target.kind());
        let drops_alpha = family(kind) == Type::Color && target.count() < count;
        ensure!(
            family(kind) == family(wanted) && (count == target.count() || drops_alpha),
            TWEEN_ERROR_UNSUPPORTED,
            "the keys are {count} of {kind:?}, and the target is {} of {wanted:?}",
            target.count()
        );
        ensure!(
            wanted != Type::F32 || self.largest <= f32::MAX.into(),
            TWEEN_ERROR_RANGE,
            "a key is too large for a target of floats"
        );
        Ok(())
    }

    /// The leg at a progress from 0 to 1, and its number.
    #[inline(always)]
    pub fn leg_at(&self, progress: f64) -> (usize, &Leg) {
        let first = self.buckets[self.bucket_of(progress)] as usize;
        // A bucket seldom holds more than one key, and this step takes no branch.
        let number = first + usize::from(self.legs[first].until <= progress);
        let leg = &self.legs[number];
        if progress < leg.until { (number, leg) } else { self.search(progress) }
    }

    /// The leg of this number, if a progress is well inside it.
    #[inline(always)]
    pub fn leg_if_at(&self, number: usize, progress: f64) -> Option<&Leg> {
        self.legs.get(number).filter(|leg| leg.start < progress && progress < leg.until)
    }

    #[inline(always)]
    fn bucket_of(&self, progress: f64) -> usize {
        (progress * self.bucket_count) as i32 as usize
    }

    #[cold]
    fn search(&self, progress: f64) -> (usize, &Leg) {
        let number = self.legs.partition_point(|leg| leg.until <= progress);
        (number, &self.legs[number])
    }

    /// The keys that a leg joins.
    pub fn keys_of(&self, leg: usize) -> [usize; 2] {
        [leg.saturating_sub(1), leg.min(self.key_count() - 1)]
    }

    /// One block of a key's value, as a type of the track's family holds it.
    pub fn value(&self, key: usize, block: usize, kind: Type) -> Raw {
        convert(self.values[key * self.format.width() + block], self.format.kind(), kind)
    }

    /// The space of the track's own points, if it has any. It does where they take more than a conversion of one key:
    /// for angles, and for colours that are not mixed as they are encoded.
    pub fn plotted_space(&self) -> Option<Space> {
        (!self.points.is_empty()).then_some(self.space)
    }

    pub fn point(&self, key: usize, block: usize) -> Block {
        self.points[key * self.format.width() + block]
    }

    /// One block of the tangents that [`Shape::Tangents`] names.
    pub fn tangents(&self, number: u32, block: usize) -> [Block; 2] {
        [0, 1].map(|end| self.tangents[(2 * number as usize + end) * self.format.width() + block])
    }

    /// How far a leg has got from its first key to its second at a share of its time, in double precision.
    #[inline(never)]
    pub fn eased(&self, leg: &Leg, share: f64) -> f64 {
        let curve = match leg.shape {
            Shape::Linear | Shape::Tangents(_) => return share,
            Shape::Step => return f64::from(u8::from(share >= 1.0)),
            Shape::Ease(ease) => &Curve::Ease(ease, ease.default_parameters()),
            Shape::Curve(number) => &self.curves[number as usize].curve,
        };
        // The host's rounding is a share of the time since the track began, not since the leg did.
        let slack = if let Curve::Steps { .. } = curve { lesser(SLACK * leg.start * leg.rate, 1e-3) } else { 0.0 };
        let share = lesser(share + slack, 1.0);
        curve.formula(share, |&[first, end]| table::look_up(&self.segments[first..end], share)).at(share)
    }

    /// The same keys on a heap, mixed in another way or the same.
    pub fn copy(&self, heap: Heap, mixing: Mixing) -> Result<SharedTrack> {
        fn copied<T: Copy>(items: &[T], heap: Heap) -> Grown<List<T>> {
            let mut list = List::new(heap);
            list.reserve(items.len()).map(|()| list.extend(items.iter().copied())).map(|()| list)
        }
        let copy = Self {
            legs: copied(&self.legs, heap)?,
            buckets: copied(&self.buckets, heap)?,
            values: copied(&self.values, heap)?,
            points: List::new(heap),
            tangents: copied(&self.tangents, heap)?,
            curves: copied(&self.curves, heap)?,
            segments: copied(&self.segments, heap)?,
            ..*self
        };
        copy.plotted(mixing)
    }

    /// Works out the points for a way of mixing, which is the last step in making a track.
    fn plotted(mut self, Mixing { turn, color }: Mixing) -> Result<SharedTrack> {
        let (kind, width, color) = (self.format.kind(), self.format.width(), color.for_components(self.format.count()));
        let has_color_mode = color != ColorMode::default();
        ensure!(
            !has_color_mode || self.tangents.is_empty(),
            TWEEN_ERROR_UNSUPPORTED,
            "a track's tangents are rates of the channels as they are stored, so it takes no other colour mode"
        );
        self.space = Space { kind: family(kind), turn, color, ..Space::default() };
        if has_color_mode || matches!(kind, Type::Degrees | Type::Radians) {
            self.points.reserve(self.values.len())?;
            for (index, &value) in self.values.iter().enumerate() {
                let previous = index.checked_sub(width).map(|index| self.points[index]);
                let given = self.space.point(convert(value, kind, self.space.kind), Raw::default());
                self.points.push(self.space.reach(previous, given, index % width));
            }
        }
        Ok(Shared::new(self.heap(), self)?)
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.words([self.fingerprint, self.space.turn as u64, self.space.color.code()]);
    }
}
