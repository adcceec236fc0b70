//! The [`Line`]s of up to 16 courses of one [`Class`], stored by column and computed together.

use std::mem::offset_of;

use fearless_simd::{Level, Simd};

use super::class::{Class, CurveClass, LaneCurve};
use super::encode::encode;
use super::mix::mix;
use super::plain::Words;
use super::quad::{Column, GROUP, Quads};
use super::weigh::{Weights, weigh};
use crate::math::curve::formula::{EVERYWHERE, Formula, Piece};
use crate::math::curve::{Eases, Needs};
use crate::math::real::{Doubles, Real, with_simd};
use crate::math::value::{Block, Packed, Raw, Type};
use crate::motion::{CourseId, Courses, Line, Outcome, Sampler, Shape, Weighing, between};
use crate::schedule::{ClockId, Clocks};
use crate::store::set_bits;
use crate::target::{CACHE_LINE, Sinks, prefetch, prefetch_item};

/// Progress is (the clock's time - `begin`) * `rate`.
#[derive(Clone, Copy)]
pub struct Timing {
    pub begin: f64,
    pub rate: f64,
    pub clock: ClockId,
}

impl Timing {
    pub fn progress(self, clocks: &Clocks) -> f64 {
        self.progress_at(clocks[self.clock].goal)
    }

    #[inline(always)]
    pub fn progress_at(self, time: f64) -> f64 {
        ((time - self.begin) * self.rate).clamped()
    }
}

/// The numbers of each lane's line. A lane that is not in use has zeros, or those of a line of the same class.
#[derive(Default)]
#[repr(C, align(64))]
pub struct Lines {
    pub course: [CourseId; GROUP],
    clock: [ClockId; GROUP],
    begin: Column,
    rate: Column,
    pub duration: Column,
    /// For a path, it is the leg whose terms these are.
    pub timing: Column,
    pub extent: Column,
    pub curve: [Column; 6],
    pub single_curve: [[f32; GROUP]; 6],
    /// It is indexed by term, and then by component. Wide vectors have a column for each lane instead.
    pub terms: [[Column; 4]; 4],
    /// 64-bit integers have their bits here, and others their numbers.
    pub origin: [Column; 4],
    pub stretch: [Column; 2],
    holds: [Column; 2],
    /// They are the fields of the [`Chord`](crate::math::chord::Chord) of a path that is taken at even speed.
    pub chord: [Column; 6],
}

impl Lines {
    pub fn set_terms(&mut self, lane: usize, terms: [Block; 4]) {
        self.terms.iter_mut().zip(terms).for_each(|(columns, term)| put(columns, lane, &term));
    }
}

pub fn put(columns: &mut [Column], lane: usize, numbers: &[f64]) {
    columns.iter_mut().zip(numbers).for_each(|(column, &number)| column[lane % GROUP] = number);
}

#[derive(Default)]
#[repr(C, align(64))]
pub struct Bundle {
    pub class: Class,
    /// It is the size of a component, if each lane has a whole value for a target, and otherwise 0.
    pub size: u8,
    is_in_use: bool,
    /// It has a bit for each lane in use. Lanes are taken in order, and not taken again.
    live: u16,
    len: u8,
    /// These lanes have their values for the write that `computed_in` numbers.
    ready: u16,
    computed_in: u64,
    /// These lanes' lines do not hold everywhere.
    bounded: u16,
    has_one_clock: bool,
    eases: Eases,
    /// It is that of the first lane.
    clock: ClockId,
    /// The bundle that was computed after it last time has this number.
    pub successor: u32,
    columns_read: u64,
    /// The words of each lane's [`Raw`], or the numbers of its offset.
    values: Values,
    lines: Lines,
}

#[derive(Default)]
#[repr(align(64))]
struct Values([Column; 4]);

impl Bundle {
    pub fn open(&mut self, class: Class) {
        (self.class, self.live, self.len, self.ready, self.bounded) = (class, 0, 0, 0, 0);
        (self.is_in_use, self.has_one_clock, self.eases) = (true, true, Eases::default());
        // The numbers of another class might be slow to compute with.
        (self.lines, self.columns_read) = (Lines::default(), Self::columns_read(&class));
        self.size = match class.outcome {
            Outcome::Value(space) if class.width == 1 => space.kind.size() as u8,
            _ => 0,
        };
    }

    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    pub fn count(&self) -> usize {
        self.live.count_ones() as usize
    }

    pub fn has_room(&self) -> bool {
        usize::from(self.len + self.class.width) <= GROUP
    }

    #[inline(always)]
    pub fn holds(&self, lane: usize, course: CourseId) -> bool {
        self.lines.course[lane % GROUP] == course && self.live >> (lane % GROUP) & 1 != 0
    }

    /// Adds the line of one block of a course, and returns its lane.
    pub fn push(&mut self, course: CourseId, timing: Timing, line: &Line) -> usize {
        let lane = usize::from(self.len);
        (self.live, self.len) = (self.live | 1 << lane, self.len + 1);
        self.clock = if lane == 0 { timing.clock } else { self.clock };
        self.has_one_clock &= self.clock == timing.clock;
        // The rest of a new quad gets the line too, since a search among zeros would take every step.
        for lane in lane..if lane % 4 == 0 { lane + 4 } else { lane + 1 } {
            self.set_curve(lane, &line.weighing, &LaneCurve::of(&line.weighing, line.is_single));
            let lines = &mut self.lines;
            (lines.course[lane], lines.clock[lane]) = (course, timing.clock);
            (lines.begin[lane], lines.rate[lane]) = (timing.begin, timing.rate);
            (lines.duration[lane], lines.extent[lane], lines.timing[lane]) = (line.duration, line.extent, line.timing);
            match line.shape {
                Shape::Wide => lines.terms.as_flattened_mut()[lane] = bytemuck::cast(line.terms),
                _ => lines.set_terms(lane, line.terms),
            }
            match self.class.kind() {
                Some(Type::I32) => put(&mut lines.origin, lane, &Type::I32.decode(line.origin)),
                Some(Type::I64) => put(&mut lines.origin, lane, &line.origin.map(f64::from_bits)),
                _ => {}
            }
        }
        lane
    }

    fn set_curve(&mut self, lane: usize, weighing: &Weighing, curve: &LaneCurve) {
        if let &Weighing::Curve(Formula { piece: Piece::Ease(ease, parameters), .. }) = weighing {
            self.eases.add(Eases::of(ease, Needs::of(ease, parameters)));
        }
        put(&mut self.lines.curve, lane, &curve.numbers);
        for (column, number) in self.lines.single_curve.iter_mut().zip(curve.numbers) {
            column[lane % GROUP] = number as f32;
        }
        put(&mut self.lines.stretch, lane, &curve.stretch);
        put(&mut self.lines.holds, lane, &weighing.holds());
        self.bounded = self.bounded & !(1 << lane) | u16::from(weighing.holds() != EVERYWHERE) << lane;
    }

    /// Gives up the lanes of the course that starts at this one.
    pub fn remove(&mut self, lane: usize) {
        self.live &= !(((1 << self.class.width) - 1) << (lane % GROUP));
        self.ready &= self.live;
    }

    pub fn clear(&mut self) {
        (self.is_in_use, self.live, self.ready) = (false, 0, 0);
    }

    /// Whether a lane has a course's value for the numbered write, once the bundle has been computed for that.
    #[inline(always)]
    pub fn has_ready(&self, lane: usize, course: CourseId) -> bool {
        self.lines.course[lane % GROUP] == course && self.ready >> (lane % GROUP) & 1 != 0
    }

    /// It has a bit for each lane that is ready, from this one on.
    #[inline(always)]
    pub fn ready_from(&self, lane: usize) -> u64 {
        u64::from(self.ready) >> (lane % GROUP)
    }

    #[inline(always)]
    pub fn courses(&self, first: usize, len: usize) -> &[CourseId] {
        &self.lines.course[first..][..len]
    }

    /// Copies the values of `len` lanes to a chunk's, from its lane `to` on.
    #[inline(always)]
    pub fn copy_words(&self, from: usize, len: usize, words: &mut [Words; 4], to: usize) {
        for (words, values) in words.iter_mut().zip(&self.values.0) {
            let values: &[u64; GROUP] = bytemuck::cast_ref(values);
            match len {
                1 => words[to] = values[from],
                GROUP => words[to..to + GROUP].copy_from_slice(values),
                _ => words[to..to + len].copy_from_slice(&values[from..from + len]),
            }
        }
    }

    /// Stores the values of `len` lanes in the targets of rows that are side by side and in memory.
    #[inline(always)]
    pub fn store(&self, first: usize, len: usize, sinks: &Sinks, first_row: usize) {
        // A whole bundle is stored by code that has no loop.
        match len {
            GROUP => self.store_run(0, GROUP, sinks, first_row),
            _ => self.store_run(first, len, sinks, first_row),
        }
    }

    #[inline(always)]
    fn store_run(&self, first: usize, len: usize, sinks: &Sinks, first_row: usize) {
        let [x, y, z, w] = self.values.0.each_ref().map(|column| &column[first..][..len]);
        let half = |word: f64| bytemuck::cast::<_, [u32; 2]>(word)[0];
        macro_rules! store {
            (|$lane:ident| $($index:literal => $parts:expr),+) => {
                sinks.for_each_in_run(first_row, len, |$lane, pointer| {
                    $(pointer.write_at($index, $parts);)+
                })
            };
        }
        match self.size * self.class.count {
            3 => store!(|lane| 0 => bytemuck::cast::<_, [u8; 8]>(x[lane]).as_chunks::<3>().0[0]),
            4 => store!(|lane| 0 => [half(x[lane])]),
            8 => store!(|lane| 0 => [x[lane]]),
            12 => store!(|lane| 0 => [x[lane]], 2 => [half(y[lane])]),
            16 => store!(|lane| 0 => [x[lane], y[lane]]),
            24 => store!(|lane| 0 => [x[lane], y[lane], z[lane]]),
            _ => store!(|lane| 0 => [x[lane], y[lane], z[lane], w[lane]]),
        }
    }

    /// Fetches what computing this bundle reads if it is like another, without reading it.
    #[inline(always)]
    pub fn prefetch(&self, Bundle { columns_read, .. }: &Self) {
        let first = std::ptr::from_ref(&self.values).addr();
        prefetch_item(&self.class);
        prefetch_item(&self.lines.course);
        for column in set_bits(*columns_read).map(|number| first + number * size_of::<Column>()) {
            prefetch(column);
            prefetch(column + CACHE_LINE);
        }
    }

    /// It has a bit for each column that computing a bundle of the class usually touches, from `values` on.
    fn columns_read(class: &Class) -> u64 {
        let at = |offset: usize, count: usize| {
            ((1 << count) - 1) << ((offset - offset_of!(Self, values)) / size_of::<Column>())
        };
        let (count, is_whole) = (usize::from(class.count), matches!(class.kind(), Some(Type::I32 | Type::I64)));
        let terms = match class.shape {
            Shape::Straight | Shape::Shake | Shape::Punch => 2,
            _ => 4,
        };
        let [doubles, singles] = class.curve.0.columns_read();
        let is_spring = matches!(class.curve.0, CurveClass::SingleSpring | CurveClass::Spring { .. });
        let of_time = if class.shape == Shape::Straight { 2 + usize::from(is_spring) } else { 4 };
        let parts = if class.shape == Shape::Wide { 4 } else { count };
        let of_term = |term| at(offset_of!(Self, lines.terms) + term * size_of::<[Column; 4]>(), parts);
        (0..terms).map(of_term).fold(0, |all, columns| all | columns)
            | at(offset_of!(Self, values), count)
            | at(offset_of!(Self, lines.begin), of_time)
            | at(offset_of!(Self, lines.curve), doubles)
            | at(offset_of!(Self, lines.single_curve), singles)
            | at(
                offset_of!(Self, lines.chord),
                6 * usize::from(matches!(class.shape, Shape::Path { even_speed: true, .. })),
            )
            | at(offset_of!(Self, lines.origin), count * usize::from(is_whole))
    }

    #[inline(always)]
    pub fn is_computed(&self, write: u64) -> bool {
        self.computed_in == write
    }

    /// What lies past the value's components is not zero.
    #[inline(always)]
    pub fn raw(&self, lane: usize) -> Raw {
        std::array::from_fn(|word| self.values.0[word][lane % GROUP].to_bits())
    }

    /// Works out the value of a lane of [`Shape::Wide`].
    #[inline]
    pub fn mix_wide(&self, level: Level, lane: usize, value: &mut Packed) {
        let [start, end]: &[[[f32; 4]; 4]; 2] = bytemuck::cast_ref(&self.lines.terms.as_flattened()[lane % GROUP]);
        let (along, blocks): (_, &mut [[f32; 4]; 8]) = (self.values.0[0][lane % GROUP], bytemuck::cast_mut(value));
        with_simd!(level, simd => {
            let along = Doubles::new(simd, [along; 4]);
            for (block, (&start, &end)) in blocks.iter_mut().zip(start.iter().zip(end)) {
                *block = between(Doubles::widened(simd, start), Doubles::widened(simd, end), along).narrowed();
            }
        });
    }

    /// Computes every lane's value. A course that has left the class loses its lanes.
    #[inline(never)]
    pub fn compute(&mut self, level: Level, write: u64, courses: &Courses, clocks: &Clocks) {
        self.computed_in = write;
        with_simd!(level, simd => self.compute_with(Quads::new(simd, self.len.into()), courses, clocks));
    }

    #[inline(always)]
    fn compute_with<S: Simd>(&mut self, quads: Quads<S>, courses: &Courses, clocks: &Clocks) {
        let Lines { begin, rate, clock, .. } = &self.lines;
        let mut now = [clocks[self.clock].goal; GROUP];
        if !self.has_one_clock {
            set_bits(self.live.into()).for_each(|lane| now[lane] = clocks[clock[lane]].goal);
        }
        let progress = ((quads.load(&now) - quads.load(begin)) * quads.load(rate)).clamped();
        let mut weights = Weights { progress: now, eased: now, carried: [0.0; GROUP] };
        quads.store(&mut weights.progress, progress);
        quads.store(&mut weights.eased, progress);
        if self.bounded & self.live != 0 {
            let [from, until] = &self.lines.holds;
            let outside = quads.lanes_where(!(quads.load(from).below(progress) & progress.below(quads.load(until))));
            for lane in set_bits(outside & u64::from(self.live)) {
                self.move_on(lane, courses.sampler(self.lines.course[lane]), weights.progress[lane]);
            }
        }
        let values = &mut self.values.0;
        weigh(quads, &self.class, self.eases, &self.lines, &mut weights);
        let inexact = mix(quads, &self.class, (&mut self.lines, self.live), &weights, courses, values);
        encode(quads, &self.class, &self.lines, values);
        self.ready = self.live & !(inexact as u16);
    }

    /// For a lane whose progress has left the stretch in which its curve's formula holds.
    #[inline(never)]
    fn move_on(&mut self, lane: usize, sampler: Sampler, progress: f64) {
        let weighing = sampler.weighing(sampler.row_cycle(), progress);
        match LaneCurve::of(&weighing, false) {
            curve if curve.class == self.class.curve => self.set_curve(lane, &weighing, &curve),
            _ => self.live &= !(1 << lane),
        }
    }
}
