//! The running courses, sorted into [`Bundle`]s by class, so that they are computed side by side in whatever order
//! their rows come.
//!
//! Bundles are a cache. A course that has no seat in one is sampled alone, with the same bits.

use arrayvec::ArrayVec;
use fearless_simd::Level;

use super::bundle::{Bundle, Timing};
use super::class::Class;
use super::quad::GROUP;
use crate::motion::{CourseId, Courses, Line};
use crate::schedule::Clocks;
use crate::store::{Boxed, Fit, Grown, Heap, List};

/// A bundle that is down to this many lanes is given up, and its courses move to a fuller one.
const TOO_FEW: usize = 6;

/// So many classes at once can have a bundle that is being filled.
const MOST_OPEN: usize = 32;

/// A row has 26 bits for its seat.
const MOST_BUNDLES: usize = (1 << 26) / GROUP - 1;

/// Where a row's course was put. It may have lost that place since.
#[derive(Clone, Copy, PartialEq)]
pub struct Seat(pub usize);

impl Seat {
    pub const NONE: Self = Self(0);
    /// The course is no line.
    const NEVER: Self = Self(1);

    fn new(bundle: usize, lane: usize) -> Self {
        Self((bundle + 1) * GROUP + lane)
    }

    #[inline(always)]
    fn bundle(self) -> usize {
        (self.0 / GROUP).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 % GROUP
    }
}

pub struct Bundles {
    bundles: List<Boxed<Bundle>>,
    spare: List<u32>,
    open: ArrayVec<u32, MOST_OPEN>,
    /// It numbers the present write of the rows.
    write: u64,
    /// It numbers the bundle that was computed last.
    latest: usize,
}

impl Bundles {
    pub fn new(heap: Heap) -> Self {
        Self { bundles: List::new(heap), spare: List::new(heap), open: ArrayVec::new(), write: 0, latest: 0 }
    }

    /// Makes room for courses that have this many blocks in all.
    pub fn fit(&mut self, blocks: usize, fit: Fit) -> Grown {
        // Bundles are about two thirds full, and each class has one that is being filled. A few courses need none.
        let total = (blocks / 10 + MOST_OPEN).min(blocks / 24 * 4).min(MOST_BUNDLES);
        if fit.trims() && total < self.bundles.len() {
            self.bundles.truncate(total);
            self.bundles.iter_mut().for_each(|bundle| bundle.clear());
            self.open.clear();
            self.spare.clear();
            self.spare.extend(0..total as u32);
        }
        self.spare.fit(total, fit)?;
        self.bundles.fit(total, fit)?;
        while self.bundles.len() < total {
            self.bundles.push(self.bundles.heap().boxed(Bundle::default())?);
            self.spare.push(self.bundles.len() as u32 - 1);
        }
        Ok(())
    }

    pub fn begin_write(&mut self) {
        self.write += 1;
    }

    /// The bundle that has a course's value for this write, unless it has to be sampled.
    #[inline(always)]
    pub fn computed(
        &mut self,
        level: Level,
        (seat, course): (Seat, CourseId),
        courses: &Courses,
        clocks: &Clocks,
    ) -> Option<&Bundle> {
        let bundle = self.bundles.get(seat.bundle())?;
        if !bundle.is_computed(self.write) {
            bundle.holds(seat.lane(), course).then_some(())?;
            self.compute(level, seat.bundle(), courses, clocks);
        }
        Some(&*self.bundles[seat.bundle()]).filter(|bundle| bundle.has_ready(seat.lane(), course))
    }

    /// Bundles lie apart, so the CPU foresees none. But they come in much the same order in each write.
    #[inline(never)]
    fn compute(&mut self, level: Level, number: usize, courses: &Courses, clocks: &Clocks) {
        if let Some(latest) = self.bundles.get_mut(std::mem::replace(&mut self.latest, number)) {
            latest.successor = number as u32;
        }
        let bundle = &*self.bundles[number];
        self.bundles.get(bundle.successor as usize).into_iter().for_each(|next| next.prefetch(bundle));
        self.bundles[number].compute(level, self.write, courses, clocks);
    }

    fn is_seated(&self, seat: Seat, course: CourseId) -> bool {
        self.bundles.get(seat.bundle()).is_some_and(|bundle| bundle.holds(seat.lane(), course))
    }

    /// Returns the seat that a course has from the next write on.
    #[inline(never)]
    pub fn seat(
        &mut self,
        (old, course): (Seat, CourseId),
        timing: Timing,
        courses: &Courses,
        clocks: &Clocks,
    ) -> Seat {
        if old == Seat::NEVER || self.bundles.is_empty() || self.is_seated(old, course) {
            return old;
        }
        self.free_if_sparse(old.bundle());
        let (sampler, progress) = (courses.sampler(course), timing.progress(clocks));
        let Some(line) = Line::of(sampler, progress, 0) else { return Seat::NEVER };
        let Some(number) = self.open_for(Class::of(&line)) else { return Seat::NONE };
        let seat = Seat::new(number, self.bundles[number].push(course, timing, &line));
        for line in (1..line.count.div_ceil(4)).filter_map(|block| Line::of(sampler, progress, block)) {
            self.bundles[number].push(course, timing, &line);
        }
        seat
    }

    /// A bundle of the class that has room.
    fn open_for(&mut self, class: Class) -> Option<usize> {
        let place = self.open.iter().position(|&number| self.bundles[number as usize].class == class);
        match place.map(|place| self.open[place] as usize) {
            Some(number) if self.bundles[number].has_room() => return Some(number),
            _ => {}
        }
        if let Some(place) = place.or(self.open.is_full().then_some(0)) {
            let closed = self.open.remove(place);
            self.free_if_sparse(closed as usize);
        }
        let number = self.spare.pop()?;
        self.bundles[number as usize].open(class);
        self.open.push(number);
        Some(number as usize)
    }

    /// For a course that is losing its row.
    #[inline(never)]
    pub fn unseat(&mut self, (seat, course): (Seat, CourseId)) {
        if self.is_seated(seat, course) {
            self.bundles[seat.bundle()].remove(seat.lane());
        }
        self.free_if_sparse(seat.bundle());
    }

    fn free_if_sparse(&mut self, number: usize) {
        let Some(bundle) = self.bundles.get_mut(number).filter(|bundle| bundle.is_in_use()) else { return };
        if bundle.count() <= TOO_FEW {
            match self.open.iter().position(|&open| open as usize == number) {
                Some(_) if bundle.count() > 0 => return,
                Some(place) => _ = self.open.remove(place),
                None => {}
            }
            bundle.clear();
            self.spare.push(number as u32);
        }
    }

    /// `seats` are those of all the rows that have courses.
    pub fn validate(&self, seats: impl Iterator<Item = (Seat, CourseId)>) {
        let in_use = || self.bundles.iter().filter(|bundle| bundle.is_in_use());
        assert_eq!(in_use().count() + self.spare.len(), self.bundles.len());
        assert!(self.open.iter().all(|&number| self.bundles[number as usize].is_in_use()));
        let seated = seats.filter(|&(seat, course)| self.is_seated(seat, course));
        assert_eq!(
            seated.map(|(seat, _)| usize::from(self.bundles[seat.bundle()].class.width)).sum::<usize>(),
            in_use().map(|bundle| bundle.count()).sum::<usize>()
        );
    }
}
