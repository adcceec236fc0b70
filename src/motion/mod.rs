//! What a tween's value is at each moment.
//!
//! A *plain* tween goes between two values of up to four floats by a built-in ease, and keeps them in its own record.
//! A *track* shares its keys with other tweens. Any other has a [`Course`]. [`Motion`] answers for all three.
//!
//! A track that is wide, additive or incremental is given a course like any such tween, which only holds its reading.

mod course;
mod courses;
mod line;
mod outline;
mod plot;
mod sample;
mod track;
mod tracks;

pub use course::{Course, CourseId, Cycle, Dimensions, SavedDetour};
pub use courses::Courses;
pub use line::{Line, Outcome, Shape};
pub use outline::{Outline, Pacing};
pub use sample::{Sampled, Sampler, Weighing, Weights, between, fade, weight_of_detour};
pub use track::TrackSampler;
pub use tracks::{SavedTracks, Tracks};

use crate::math::curve::Curve;
use crate::math::real::Real;
use crate::math::timing::Moment;
use crate::math::track::SharedTrack;
use crate::math::value::{Block, Format, Lerp, Type, Value, floats_of_raw, quaternion, raw_of_floats};
use crate::tree::{Extra, Kind, NodeId, Tree, Tween, TweenFlags};

/// The first and the last value of a plain tween.
#[inline]
pub fn plain_ends(tween: &Tween) -> [[f32; 4]; 2] {
    [plain_end(tween, 0), plain_end(tween, 1)]
}

#[inline]
pub fn plain_end(tween: &Tween, end: usize) -> [f32; 4] {
    if end == 1 && tween.kind() == Kind::By { end_of_relative(tween) } else { tween.ends()[end % 2] }
}

#[inline(never)]
fn end_of_relative(tween: &Tween) -> [f32; 4] {
    let [reading, offset] = tween.ends().map(raw_of_floats);
    floats_of_raw(tween.target.format().kind().sum(reading, offset))
}

/// Mixes each lane's quaternions, which [`quaternion::short_way`] has prepared.
#[inline(always)]
pub fn slerp<R: Real>([start, end]: [[R; 4]; 2], t: R) -> [R; 4] {
    let [of_start, of_end] =
        quaternion::weights(start[0] * end[0] + start[1] * end[1] + start[2] * end[2] + start[3] * end[3], t);
    let mut mixed = start;
    for part in 0..4 {
        mixed[part] = start[part] * of_start + end[part] * of_end;
    }
    mixed
}

/// The value of a plain format that is a share `t` of the way between two, which for rotations is the short way.
fn mix_floats(kind: Type, ends: [[f32; 4]; 2], t: f32) -> [f32; 4] {
    match kind {
        Type::Quaternion => slerp(ends, t),
        _ => std::array::from_fn(|part| Lerp::new(t).mix(ends[0][part], ends[1][part])),
    }
}

/// Keeps the value that a tween has found on its target. A course has to be prepared again afterwards.
pub fn store_reading(tree: &mut Tree, courses: &mut Courses, id: NodeId, reading: &Value) {
    let (course, is_track) = (tree.extra(id).course, tree[id].tween().is_track());
    store_plain_reading(tree, id, (course.is_none() && !is_track).then(|| reading.floats()));
    match course {
        Some(course) => courses.store_reading(course, reading),
        None if is_track => tree[id].tween_mut().set_track_reading(reading.0[0]),
        None => {}
    }
}

/// As [`store_reading`], for a plain tween. Without a reading it only notes that there is one.
#[inline]
pub fn store_plain_reading(tree: &mut Tree, id: NodeId, reading: Option<[f32; 4]>) {
    let tween = tree[id].tween_mut();
    tween.flags = (tween.flags | TweenFlags::READ) - TweenFlags::STALE;
    match (reading, tween.kind()) {
        (None, _) => {}
        (Some(reading), Kind::To | Kind::By) => tween.set_end(0, reading),
        (Some(reading), Kind::From) => tween.set_end(1, reading),
        (Some(reading), Kind::FromTo) => tree.extra_mut(id).reading = reading,
    }
}

/// One tween, plain or not, to be asked about.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    tween: &'a Tween,
    extra: &'a Extra,
    duration: f64,
    courses: &'a Courses,
    track: Option<&'a SharedTrack>,
}

impl<'a> Motion<'a> {
    pub fn of(tree: &'a Tree, courses: &'a Courses, tracks: &'a Tracks, id: NodeId) -> Self {
        let (tween, extra, duration) = (tree[id].tween(), tree.extra(id), tree[id].duration);
        Self { tween, extra, duration, courses, track: tween.is_track().then(|| tracks.of(id)) }
    }

    pub fn format(self) -> Format {
        self.tween.target.format()
    }

    pub fn course(self) -> Option<&'a Course> {
        self.extra.course.map(|course| &self.courses[course])
    }

    pub fn track(self) -> Option<TrackSampler<'a>> {
        self.track.map(|track| TrackSampler::new(track, self.format(), self.extra.is_additive))
    }

    fn sampler(self) -> Option<Sampler<'a>> {
        self.extra.course.map(|course| self.courses.sampler(course))
    }

    /// Whether it has the values that it goes through.
    pub fn is_ready(self) -> bool {
        self.course().map_or(self.tween.is(TweenFlags::READ), Course::is_ready)
    }

    /// Whether a host function is its ease or its path.
    pub fn is_hosted(self) -> bool {
        self.course().is_some_and(Course::is_hosted)
    }

    pub fn cycle(self, iteration: u64) -> Cycle {
        Cycle::new(self.extra.repeat.style, iteration, self.course())
    }

    /// Zero stands in for one that has not been taken.
    #[inline(never)]
    pub fn reading(self) -> Value {
        match (self.sampler(), self.tween.kind()) {
            (Some(sampler), _) => sampler.reading(),
            (None, Kind::To | Kind::By) => Value::from_floats(self.tween.ends()[0]),
            (None, Kind::From) => Value::from_floats(self.tween.ends()[1]),
            (None, Kind::FromTo) => {
                Value::from_blocks([self.tween.track_reading().unwrap_or(raw_of_floats(self.extra.reading))])
            }
        }
    }

    #[inline(never)]
    pub fn ends(self) -> [Value; 2] {
        match (self.track(), self.sampler()) {
            (Some(track), _) => track.ends(),
            (None, Some(sampler)) => sampler.ends(),
            (None, None) => plain_ends(self.tween).map(Value::from_floats),
        }
    }

    /// The value with the bits that a row gives. A host's ease is taken at its latest answer.
    pub fn value_at(self, moment: Moment) -> Value {
        let is_known = self.track.is_some() || self.is_ready() || self.course().is_some_and(Course::oscillates);
        if is_known { self.value_on_its_way(moment) } else { self.ends()[0] }
    }

    /// As [`Self::value_at`], even without a reading. A course must have been plotted.
    #[inline(never)]
    pub fn value_on_its_way(self, moment: Moment) -> Value {
        let cycle = self.cycle(moment.iteration);
        let progress = cycle.mirror(moment.share);
        match (self.track(), self.sampler()) {
            (Some(track), _) => track.value(cycle, progress),
            (None, Some(sampler)) => sampler.value(cycle, progress, sampler.weights_as_a_row(cycle, progress)),
            (None, None) => Value::from_floats(self.plain_value(cycle, progress as f32)),
        }
    }

    fn plain_value(self, cycle: Cycle, progress: f32) -> [f32; 4] {
        let ease = self.tween.ease();
        let (eased, mut ends) = (ease.at(ease.default_parameters(), progress), plain_ends(self.tween));
        if cycle.swaps_ends {
            ends.reverse();
        }
        match self.format().kind() {
            _ if eased == 0.0 || eased == 1.0 => ends[eased as usize],
            kind => mix_floats(kind, if kind == Type::Quaternion { quaternion::short_way(ends) } else { ends }, eased),
        }
    }

    /// The course that a plain tween would have, and its given values.
    #[inline(never)]
    pub fn as_course(self) -> (Course, [Value; 2]) {
        let (kind, ease, [start, end]) =
            (self.tween.kind(), self.tween.ease(), self.tween.ends().map(Value::from_floats));
        let course = Course::new(self.format(), kind, Curve::Ease(ease, ease.default_parameters()));
        (course, if matches!(kind, Kind::To | Kind::By) { [end; 2] } else { [start, end] })
    }

    /// Lets `ask` see the tween as a course, in double precision. One that it has must have been plotted.
    /// It is not for a track.
    pub fn with_sampler<T>(self, ask: impl FnOnce(Sampler) -> T) -> T {
        if let Some(sampler) = self.sampler() {
            return ask(sampler);
        }
        let ((mut course, given), mut blocks) = (self.as_course(), [Block::default(); Dimensions::MOST_FOR_PLAIN]);
        course.fill(&mut blocks, &given, &self.reading());
        plot::plot(&mut course, &mut blocks, self.duration);
        ask(self.courses.sampler_of(&course, &blocks))
    }
}
