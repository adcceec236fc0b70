//! The courses of a manager's tweens, with their values and curves.
//!
//! A course takes all its memory when it is shaped, so beginning, playing and inheriting a velocity need none.

use std::ops::Index;

use super::course::*;
use super::{Sampler, plot};
use crate::abi::TWEEN_MAX_TIME;
use crate::error::Result;
use crate::host::{EaseFunction, PathFunction, UserData};
use crate::math::curve::{Curve, Segment, Segments};
use crate::math::inertia::Inertia;
use crate::math::oscillation::half_cycles;
use crate::math::spring::Spring;
use crate::math::timing::{Moment, Style};
use crate::math::value::{Block, Numbers, Value};
use crate::store::{Archive, Fit, Grown, Heap, Pool, Slab, Span, Usage, block_size};
use crate::tree::Kind;

pub struct Courses {
    courses: Slab<Course, 4>,
    blocks: Pool<Block>,
    tables: Pool<Segment>,
    /// It counts the courses that a host function shapes.
    hosted: usize,
    /// It counts the blocks of the courses' values after the first of each.
    further_blocks: usize,
}

impl Course {
    fn table_mut(&mut self) -> Option<&mut Span> {
        if let Easing::Curve(Curve::Table(table)) = &mut self.easing { Some(table) } else { None }
    }
}

impl Courses {
    pub fn new(heap: Heap) -> Self {
        Self {
            courses: Slab::new(heap),
            blocks: Pool::new(heap),
            tables: Pool::new(heap),
            hosted: 0,
            further_blocks: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.courses.len()
    }

    pub fn further_blocks(&self) -> usize {
        self.further_blocks
    }

    pub fn any_is_hosted(&self) -> bool {
        self.hosted > 0
    }

    /// `reserved` of the courses also get room for their blocks, as long as they have up to four components.
    pub fn fit(&mut self, courses: usize, reserved: usize, fit: Fit) -> Grown {
        self.courses.fit(courses, fit)?;
        let blocks = Usage { lists: reserved, items: reserved * block_size(Dimensions::MOST_FOR_PLAIN) };
        self.blocks.fit(blocks, fit, |visit| self.courses.for_each_mut(|course| visit(&mut course.blocks)))?;
        self.tables.fit(Usage::default(), fit, |visit| {
            self.courses.for_each_mut(|course| course.table_mut().into_iter().for_each(&mut *visit))
        })
    }

    /// Makes room for a course, or a new one, to have these dimensions.
    pub fn reserve(&mut self, id: Option<CourseId>, dimensions: Dimensions) -> Grown {
        self.blocks.reserve(id.map_or(Span::EMPTY, |id| self[id].blocks), dimensions.blocks())
    }

    /// Makes room for this many new courses of up to so many blocks.
    pub fn reserve_many(&mut self, count: usize, blocks: usize) -> Grown {
        self.blocks.reserve_new(count, blocks)
    }

    /// `room` is what the course is about to be resized to, which [`Courses::reserve`] has been told.
    pub fn insert(&mut self, course: Course, room: Dimensions, given: &[Value], reading: &Value) -> CourseId {
        let blocks = self.blocks.allocate(room.blocks());
        course.fill(&mut self.blocks[blocks], given, reading);
        self.further_blocks += room.format.width() - 1;
        self.courses.insert(Course { blocks, ..course })
    }

    pub fn remove(&mut self, id: CourseId, retire: impl FnMut(UserData)) {
        self.user_data(id).for_each(retire);
        self.hosted -= usize::from(self[id].is_hosted());
        self.further_blocks -= self[id].dimensions.format.width() - 1;
        self.blocks.free(self[id].blocks);
        self.free_table(id);
        self.courses.remove(id);
    }

    pub fn user_data(&self, id: CourseId) -> impl Iterator<Item = UserData> + use<> {
        self[id].ease_function.map(|ease| ease.user).into_iter().chain(self[id].path_function.map(|path| path.user))
    }

    #[inline(always)]
    pub fn sampler(&self, id: CourseId) -> Sampler<'_> {
        let course = &self.courses[id];
        self.sampler_of(course, &self.blocks[course.blocks])
    }

    #[inline(always)]
    pub(super) fn sampler_of<'a>(&'a self, course: &'a Course, blocks: &'a [Block]) -> Sampler<'a> {
        Sampler::new(course, blocks, Some(&self.tables))
    }

    pub fn outline(&self, id: CourseId) -> Result<super::Outline> {
        super::Outline::of(&self[id], &self.tables)
    }

    /// A course's given ends and its waypoints, in the order in which they are passed.
    pub fn given(&self, id: CourseId) -> impl Iterator<Item = Value> {
        let Course { dimensions, blocks, .. } = self[id];
        dimensions.given().map(move |slot| dimensions.load(&self.blocks[blocks], slot))
    }

    /// Gives access to the settings of a tween that has not moved, which will be plotted again.
    pub fn reshape(&mut self, id: CourseId) -> &mut Course {
        self.courses[id].is_ready = false;
        &mut self.courses[id]
    }

    /// Changes a course's path. Waypoints that this adds are zero.
    pub fn resize(&mut self, id: CourseId, new: Dimensions) {
        let course = &mut self.courses[id];
        let old = std::mem::replace(&mut course.dimensions, new);
        let (given, place) = (old.blocks_of(old.given()), new.blocks_of(new.given()).start);
        // The given values are ahead of the ruler, so a shorter list has them all once they have been moved down.
        self.blocks[course.blocks].copy_within(given.clone(), place.min(given.start));
        (course.blocks, course.is_ready) = (self.blocks.resize(course.blocks, new.blocks()), false);
        if place > given.start {
            self.blocks[course.blocks].copy_within(given, place);
        }
    }

    /// Puts in the last `count` waypoints, for which the course has been resized.
    pub fn add_waypoints(&mut self, id: CourseId, count: usize, waypoint: impl Fn(usize) -> Result<Value>) -> Result {
        let Course { dimensions, blocks, .. } = self[id];
        // The end value stays last. That of a `from` is its reading, which is not among them.
        let (blocks, end) =
            (&mut self.blocks[blocks], dimensions.given().end - usize::from(dimensions.kind != Kind::From));
        blocks
            .copy_within(dimensions.blocks_of(end - count..dimensions.given().end - count), dimensions.slot(end).start);
        (0..count)
            .try_for_each(|index| waypoint(index).map(|value| dimensions.store(blocks, end - count + index, &value)))
    }

    /// Makes room for a course to have this curve.
    pub fn reserve_curve(&mut self, curve: &Curve<&dyn Segments>) -> Grown {
        if let Curve::Table(table) = curve { self.tables.reserve_new(1, table.count()) } else { Ok(()) }
    }

    fn free_table(&mut self, id: CourseId) {
        self.courses[id].table_mut().into_iter().for_each(|table| self.tables.free(*table));
    }

    /// A spring ignores its curve.
    pub fn set_curve(&mut self, id: CourseId, curve: &Curve<&dyn Segments>) {
        if self[id].spring().is_none() {
            self.free_table(id);
            self.courses[id].easing = Easing::Curve(curve.map_table(|table| {
                let span = self.tables.allocate(table.count());
                self.tables[span].iter_mut().enumerate().for_each(|(index, segment)| *segment = table.segment(index));
                span
            }));
        }
    }

    pub fn set_spring(&mut self, id: CourseId, spring: Spring) {
        self.free_table(id);
        self.reshape(id).easing = Easing::Spring(spring, Default::default());
    }

    /// `terms` are each component's reach, and the time at which the spring takes it over.
    pub fn set_inertia(&mut self, id: CourseId, inertia: Inertia<f64>, terms: &[Numbers; 2]) {
        self.reshape(id).easing = Easing::Inertia(inertia);
        [REACH, SPRING_TIME].into_iter().zip(terms).for_each(|(slot, numbers)| self.store_numbers(id, slot, numbers));
    }

    /// Gives a spring the velocity with which it begins each run, or takes that away.
    pub fn set_launch(&mut self, id: CourseId, velocity: Option<&Numbers>) {
        self.store_numbers(id, LAUNCH, velocity.unwrap_or(&Numbers::default()));
        self.courses[id].has_launch = velocity.is_some();
    }

    /// Returns the data of the function that it had.
    pub fn set_ease_function(&mut self, id: CourseId, function: Option<EaseFunction>) -> Option<UserData> {
        self.change_functions(id, |course| std::mem::replace(&mut course.ease_function, function).map(|old| old.user))
    }

    /// Returns the data of the function that it had.
    pub fn set_path_function(&mut self, id: CourseId, function: PathFunction) -> Option<UserData> {
        self.reshape(id);
        self.change_functions(id, |course| course.path_function.replace(function).map(|old| old.user))
    }

    fn change_functions<T>(&mut self, id: CourseId, change: impl FnOnce(&mut Course) -> T) -> T {
        self.hosted -= usize::from(self[id].is_hosted());
        let result = change(&mut self.courses[id]);
        self.hosted += usize::from(self[id].is_hosted());
        result
    }

    /// Keeps what the host's functions gave, for the tween's row.
    pub fn keep_answers(&mut self, id: CourseId, eased: f64, value: &Value) {
        let course = &mut self.courses[id];
        (course.answered_ease, course.has_answer) = (eased, course.path_function.is_some());
        if course.has_answer {
            course.dimensions.store(&mut self.blocks[course.blocks], ANSWER, value);
        }
    }

    pub fn set_row_cycle(&mut self, id: CourseId, cycle: Cycle) {
        self.courses[id].row_cycle = cycle;
    }

    fn store(&mut self, id: CourseId, slot: usize, value: &Value) {
        let course = &self.courses[id];
        course.dimensions.store(&mut self.blocks[course.blocks], slot, value);
    }

    fn store_numbers(&mut self, id: CourseId, slot: usize, numbers: &Numbers) {
        self.store(id, slot, &Value(bytemuck::cast(*numbers)));
    }

    pub(super) fn store_reading(&mut self, id: CourseId, reading: &Value) {
        if self[id].has_launch {
            self.forget_detour(id);
        }
        self.store(id, READING, reading);
        self.reshape(id);
    }

    /// Makes a course that has its reading ready.
    pub fn prepare(&mut self, id: CourseId, duration: f64) {
        self.plot(id, duration);
        if self[id].has_launch && self[id].detour.is_none() {
            let width = self[id].dimensions.format.width();
            let launch = std::array::from_fn(|block| self.sampler(id).launch(block.min(width - 1)));
            self.begin_detour(id, Style::Restart, Moment::default(), launch);
            self.plot(id, duration);
        }
        self.courses[id].is_ready = true;
    }

    /// This is no change of state.
    pub fn plot(&mut self, id: CourseId, duration: f64) {
        let course = &mut self.courses[id];
        let blocks = &mut self.blocks[course.blocks];
        plot::plot(course, blocks, duration);
        if let Some(oscillation) = course.oscillation {
            // One whose ease does not fade it out would jump at its end, so it comes to rest in its last half cycle.
            let is_steady =
                course.ease_function.is_none() && self.sampler(id).weights(Cycle::default(), 1.0 - 1e-6).eased < 0.99;
            self.courses[id].taper =
                if is_steady { half_cycles(duration, oscillation.frequency).max(1.0) } else { NO_TAPER };
        }
    }

    /// The duration that follows from how far a course goes, which it is plotted for. This is no change of state.
    pub fn measure(&mut self, id: CourseId) -> f64 {
        self.plot(id, 0.0);
        let duration = match (self[id].spring(), self[id].pace) {
            (Some(spring), _) => {
                self[id].detour.map_or(0.0, |detour| detour.time) + self.sampler(id).spring_duration(spring)
            }
            (None, pace) => pace.map_or(0.0, |pace| self.sampler(id).length() / pace),
        };
        let duration = if duration > 0.0 { duration.min(TWEEN_MAX_TIME) } else { 0.0 };
        match self[id].spring() {
            Some(_) => self.plot(id, duration),
            None => self.courses[id].duration = duration,
        }
        duration
    }

    /// Moves the beginning of a detour to another time, for a tween whose duration is being scaled.
    pub fn move_detour(&mut self, id: CourseId, time: f64) {
        self.courses[id].detour.iter_mut().for_each(|detour| detour.time = time);
    }

    /// Keeps a course's values as they are while a number is added to each iteration's.
    pub fn renumber(&mut self, id: CourseId, added: i64, is_incremental: bool) {
        let course = &mut self.courses[id];
        course.detour.iter_mut().for_each(|detour| detour.iteration = detour.iteration.wrapping_add_signed(added));
        course.wound = course.wound.wrapping_add(if is_incremental { added } else { 0 });
    }

    pub fn set_wound(&mut self, id: CourseId, wound: i64) {
        self.courses[id].wound = wound;
    }

    fn load(&self, id: CourseId, slot: usize) -> Value {
        self[id].dimensions.load(&self.blocks[self[id].blocks], slot)
    }

    pub fn goal(&self, id: CourseId) -> Option<Value> {
        self[id].has_goal.then(|| self.load(id, GOAL))
    }

    pub fn launch(&self, id: CourseId) -> Option<Numbers> {
        self[id].has_launch.then(|| bytemuck::cast(self.load(id, LAUNCH).0))
    }

    pub fn detour(&self, id: CourseId) -> Option<SavedDetour> {
        let [start, velocity] = [DETOUR_START, VELOCITY].map(|slot| bytemuck::cast(self.load(id, slot).0));
        self[id].detour.map(|Detour { time, eased, iteration, .. }| SavedDetour {
            iteration,
            time,
            eased,
            start,
            velocity,
        })
    }

    pub fn set_detour(&mut self, id: CourseId, style: Style, detour: &SavedDetour) {
        let &SavedDetour { iteration, time, eased, ref start, ref velocity } = detour;
        self.store_numbers(id, DETOUR_START, start);
        self.store_numbers(id, VELOCITY, velocity);
        self.courses[id].detour = Some(Detour { time, eased, iteration, style });
    }

    pub fn set_goal(&mut self, id: CourseId, goal: &Value) {
        self.store(id, GOAL, goal);
        self.courses[id].has_goal = true;
    }

    /// Notes where a tween is and how fast it goes, for it to set off from there on whatever course it has next.
    pub fn begin_detour(&mut self, id: CourseId, style: Style, moment: Moment, velocity: Numbers) {
        let (sampler, cycle) = (self.sampler(id), Cycle::new(style, moment.iteration, Some(&self[id])));
        let (eased, start) = (sampler.eased_on_course(cycle, moment.share), sampler.point(cycle, moment.share));
        let (iteration, time) = (moment.iteration, moment.share * self[id].duration);
        self.set_detour(id, style, &SavedDetour { iteration, time, eased, start, velocity });
    }

    /// Returns whether it had one.
    pub fn forget_detour(&mut self, id: CourseId) -> bool {
        let had_detour = self.courses[id].detour.take().is_some();
        if had_detour {
            [DETOUR_START, VELOCITY].into_iter().for_each(|slot| self.store(id, slot, &Value::default()));
        }
        had_detour
    }

    pub fn clear(&mut self) {
        self.courses.clear();
        self.blocks.clear();
        self.tables.clear();
        (self.hosted, self.further_blocks) = (0, 0);
    }

    pub fn persist(&mut self, id: CourseId, archive: &mut Archive) {
        archive.record(&mut self.courses, id);
        let course = &mut self.courses[id];
        self.hosted += usize::from(archive.is_loading() && course.is_hosted());
        self.further_blocks += if archive.is_loading() { course.dimensions.format.width() - 1 } else { 0 };
        archive.unhashed_span(&mut self.blocks, &mut course.blocks);
        if let Some(digest) = archive.digest() {
            for unplotted in [READING..DETOUR_ON_COURSE, course.dimensions.given()] {
                digest.numbers(
                    self.blocks[course.blocks][course.dimensions.blocks_of(unplotted)].as_flattened().iter().copied(),
                );
            }
        }
        if let Some(table) = course.table_mut() {
            archive.span(&mut self.tables, table);
        }
    }

    /// `ids` are those of all tweens.
    pub fn validate(&self, ids: impl Iterator<Item = CourseId>) {
        self.courses.validate();
        assert_eq!(ids.inspect(|&id| assert!(self.courses.get(id).is_some())).count(), self.len());
        let courses = || self.courses.ids().map(|id| self[id]);
        self.blocks.validate(courses().map(|course| course.blocks));
        self.tables.validate(courses().filter_map(|mut course| course.table_mut().copied()));
        assert!(courses().all(|course| course.blocks.len() == course.dimensions.blocks()));
        assert_eq!(courses().filter(Course::is_hosted).count(), self.hosted);
    }
}

impl Index<CourseId> for Courses {
    type Output = Course;

    #[inline]
    fn index(&self, id: CourseId) -> &Course {
        &self.courses[id]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::curve::Ease;
    use crate::math::path::Joint;
    use crate::math::value::{Format, Type};

    fn number(value: f64) -> Value {
        Value::from_blocks([Type::F64.encode([value, 0.0, 0.0, 0.0])])
    }

    /// It goes linearly from 0 to 8 in a time of 1.
    fn line(courses: &mut Courses) -> CourseId {
        let course = Course::new(Format::new(Type::F64, 1).unwrap(), Kind::To, Curve::Ease(Ease::LINEAR, [0.0; 2]));
        courses.fit(1, 1, Fit::AtLeast).unwrap();
        let id = courses.insert(course, course.dimensions, &[number(8.0)], &number(0.0));
        courses.prepare(id, 1.0);
        id
    }

    fn at(courses: &Courses, id: CourseId, share: f64) -> f64 {
        courses.sampler(id).point(Cycle::new(Style::Restart, 0, Some(&courses[id])), share)[0][0]
    }

    #[test]
    fn waypoints_go_in_before_the_end_however_many_calls_add_them() {
        let mut courses = Courses::new(Heap::with_budget(0));
        let id = line(&mut courses);
        for added in [&[1.0, 5.0][..], &[2.0]] {
            let old = courses[id].dimensions;
            let dimensions = Dimensions { points: old.points + added.len() as u32, joint: Joint::Linear, ..old };
            courses.reserve(Some(id), dimensions).unwrap();
            courses.resize(id, dimensions);
            courses.add_waypoints(id, added.len(), |index| Ok(number(added[index]))).unwrap();
        }
        courses.prepare(id, 1.0);
        assert_eq!([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| at(&courses, id, share)), [0.0, 1.0, 5.0, 2.0, 8.0]);
        courses.validate([id].into_iter());
    }

    #[test]
    fn a_detour_leaves_from_where_the_tween_was_however_far_the_goal_is() {
        let mut courses = Courses::new(Heap::with_budget(0));
        let id = line(&mut courses);
        courses.begin_detour(id, Style::Restart, Moment { iteration: 0, share: 0.25 }, Numbers::default());
        courses.set_goal(id, &number(1e30));
        courses.prepare(id, 1.0);
        assert_eq!([0.0, 0.25, 1.0].map(|share| at(&courses, id, share)), [0.0, 2.0, 1e30]);
    }
}
