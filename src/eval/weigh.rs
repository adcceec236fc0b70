//! From the clocks' times to each row's weights, with SIMD.
//!
//! Rows stay in rank order rather than being sorted by curve. For built-in eases, every formula that a chunk needs is
//! computed for all its lanes and the right one selected. Curves with data of their own are gathered by kind.

use std::array::from_fn;

use fearless_simd::{Level, Simd};

use super::Mix;
use super::chunk::{Chunk, Form, LANES};
use crate::math::curve::bezier::{self, Search};
use crate::math::curve::{Bezier, Ease, Formula, Needs, Parameters, ease};
use crate::math::real::{Doubles, Real, Singles, with_simd};
use crate::math::spring::Response;
use crate::motion::{self, CourseId, Courses, Weighing};
use crate::schedule::Clocks;
use crate::store::set_bits;

/// Lanes are weighed, or skipped, in groups of this many.
pub const GROUP: usize = 16;

/// One group's lanes of a column.
#[inline(always)]
pub fn part<T, const N: usize>(column: &[T; LANES], group: usize) -> &[T; N] {
    &column.as_chunks().0[group]
}

#[inline(always)]
pub fn part_mut<T, const N: usize>(column: &mut [T; LANES], group: usize) -> &mut [T; N] {
    &mut column.as_chunks_mut().0[group]
}

/// The times of a chunk's clocks.
pub enum Times<'a> {
    Common(f64),
    ByLane(&'a [f64; LANES]),
}

impl<'a> Times<'a> {
    #[inline]
    pub fn of(chunk: &Chunk, lanes: u64, clocks: &Clocks, room: &'a mut Option<[f64; LANES]>) -> Self {
        if let Some(form) = chunk.summary.common(Form::CLOCK) {
            return Self::Common(clocks[form.clock()].goal);
        }
        let times = room.insert([0.0; LANES]);
        set_bits(lanes).for_each(|lane| times[lane] = clocks[chunk.columns.form[lane].clock()].goal);
        Self::ByLane(times)
    }

    /// It is not clamped. This loop and the like are left for the compiler to vectorise.
    #[inline(always)]
    fn progress<const N: usize>(&self, chunk: &Chunk, group: usize) -> [f64; N] {
        let (begin, rate) = (part::<_, N>(&chunk.columns.begin, group), part::<_, N>(&chunk.columns.rate, group));
        let mut progress = match *self {
            Self::Common(now) => [now; N],
            Self::ByLane(times) => *part(times, group),
        };
        for lane in 0..N {
            progress[lane] = (progress[lane] - begin[lane]) * rate[lane];
        }
        progress
    }
}

/// NaN becomes 0.
#[inline(always)]
fn clamped<R: Real>(progress: R) -> R {
    let (zero, one) = (progress.constant(0.0), progress.constant(1.0));
    R::select(zero.below(progress), R::select(progress.below(one), progress, one), zero)
}

/// Eases a group of lanes in single precision. `needs` covers the chunk's.
#[inline(always)]
pub fn ease_singles<S: Simd>(
    simd: S,
    chunk: &Chunk,
    needs: Needs,
    has_only_powers: bool,
    times: &Times,
    group: usize,
) -> Singles<S> {
    let (progress, mut narrowed) = (times.progress::<GROUP>(chunk, group), [0.0; GROUP]);
    for lane in 0..GROUP {
        narrowed[lane] = progress[lane] as f32;
    }
    let (progress, common) = (clamped(Singles::new(simd, narrowed)), chunk.summary.common(Form::EASE));
    if let Some(eased) = match common {
        Some(form) if has_only_powers => ease::evaluate_power(form.ease(), progress),
        _ => None,
    } {
        return eased;
    }
    let (mut families, mut modes) = ([0.0; GROUP], [0.0; GROUP]);
    for (lane, form) in part::<_, GROUP>(&chunk.columns.form, group).iter().enumerate() {
        let code = i32::from(form.ease().code());
        (families[lane], modes[lane]) = ((code >> 2) as f32, (code & 3) as f32);
    }
    let (family, mode) = (Singles::new(simd, families), Singles::new(simd, modes));
    ease::evaluate(needs, family, mode, ease::default_parameters(family, mode), progress)
}

/// The weights of the rows of a chunk that have courses.
#[repr(align(64))]
pub struct Weights {
    pub progress: [f64; LANES],
    pub eased: [f64; LANES],
    pub carried: [f64; LANES],
}

/// Room for weighing one chunk after another. What earlier chunks have left in unused lanes does no harm.
pub struct Weigher {
    weights: Weights,
    eases: Eases,
    beziers: Gathered,
    springs: Gathered,
}

impl Weigher {
    pub fn new() -> Self {
        let (zeros, forms, parameters) = ([0.0; LANES], [Ease::LINEAR; LANES], [[0.0; 2]; LANES]);
        Self {
            weights: Weights { progress: zeros, eased: zeros, carried: zeros },
            eases: Eases { lanes: 0, needs: Needs::default(), forms, parameters, progress: zeros },
            beziers: Gathered::new(),
            springs: Gathered::new(),
        }
    }

    /// `singles` are the lanes' eases in single precision, if any wants that.
    pub fn weigh(
        &mut self,
        level: Level,
        chunk: &Chunk,
        lanes: u64,
        times: &Times,
        singles: &[f32; LANES],
        courses: &Courses,
    ) -> &Weights {
        let (standard, own) = with_simd!(level, simd => {
            self.weights.begin(simd, chunk, times, singles);
            let own = chunk.lanes_where(Form::MIX, |form| form.is(Mix::OwnEase) | form.is(Mix::Hosted));
            (lanes & chunk.lanes_where(Form::MIX, |form| form.is(Mix::DoubleEase)), lanes & own)
        });
        if standard != 0 {
            with_simd!(level, simd => self.weights.ease_doubles(simd, chunk, standard));
        }
        if own != 0 {
            self.weigh_own(level, chunk, own, courses);
        }
        &self.weights
    }

    /// Weighs the rows that have a curve of their own, a spring or a host's answer.
    #[inline(never)]
    fn weigh_own(&mut self, level: Level, chunk: &Chunk, lanes: u64, courses: &Courses) {
        let Self { weights, eases, beziers, springs } = self;
        (eases.lanes, eases.needs, beziers.len, springs.len) = (0, Needs::default(), 0, 0);
        with_simd!(level, _simd => for lane in set_bits(lanes) {
            let (id, progress) = (chunk.columns.course(lane), weights.progress[lane]);
            match courses.lines().weighing(id, progress) {
                Some(Weighing::Curve(Formula::Bezier(bezier, x))) => beziers.add_bezier(lane, bezier, x),
                Some(Weighing::Spring(response, time)) => springs.add_spring(lane, response, time),
                _ => match weighing_by_course(courses, id, progress) {
                    Weighing::Curve(Formula::Known(eased)) => weights.eased[lane] = eased,
                    Weighing::Curve(Formula::Ease(ease, parameters, progress)) => eases.add(lane, ease, parameters, progress),
                    Weighing::Curve(Formula::Bezier(bezier, x)) => beziers.add_bezier(lane, bezier, x),
                    Weighing::Spring(response, time) => springs.add_spring(lane, response, time),
                },
            }
        });
        if beziers.len > 0 {
            with_simd!(level, simd => weights.solve_beziers(simd, beziers));
        }
        if springs.len > 0 {
            with_simd!(level, simd => weights.solve_springs(simd, springs));
        }
        if eases.lanes != 0 {
            with_simd!(level, simd => eases.evaluate(simd, &mut weights.eased));
        }
    }
}

/// The families and the modes of eight eases, as numbers.
#[inline(always)]
fn families_and_modes<S: Simd>(simd: S, eases: [Ease; 8]) -> (Doubles<S>, Doubles<S>) {
    let (mut families, mut modes) = ([0.0; 8], [0.0; 8]);
    for (lane, ease) in eases.iter().enumerate() {
        let code = i32::from(ease.code());
        (families[lane], modes[lane]) = ((code >> 2).into(), (code & 3).into());
    }
    (Doubles::new(simd, families), Doubles::new(simd, modes))
}

/// Stores those of a group's results that are in `lanes`.
#[inline(always)]
fn store_lanes<S: Simd>(column: &mut [f64; LANES], group: usize, lanes: u64, results: Doubles<S>) {
    let (column, results) = (part_mut::<_, 8>(column, group), results.lanes());
    match (lanes >> (8 * group)) as u8 {
        u8::MAX => *column = results,
        some => set_bits(some.into()).for_each(|lane| column[lane % 8] = results[lane % 8]),
    }
}

impl Weights {
    #[inline(always)]
    pub fn of(&self, lane: usize) -> motion::Weights {
        motion::Weights { eased: self.eased[lane], carried: self.carried[lane] }
    }

    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, chunk: &Chunk, times: &Times, singles: &[f32; LANES]) {
        for group in 0..LANES / 8 {
            *part_mut(&mut self.progress, group) = clamped(Doubles::new(simd, times.progress(chunk, group))).lanes();
        }
        for (eased, &single) in self.eased.iter_mut().zip(singles) {
            *eased = single.into();
        }
    }

    /// Eases lanes by their standard eases in double precision.
    #[inline(always)]
    fn ease_doubles<S: Simd>(&mut self, simd: S, chunk: &Chunk, lanes: u64) {
        let common = chunk.summary.common(Form::EASE).map(
            #[inline(always)]
            |form| families_and_modes(simd, [form.ease(); 8]),
        );
        for group in (0..LANES / 8).filter(|group| (lanes >> (8 * group)) as u8 != 0) {
            let (family, mode) = match common {
                Some(common) => common,
                None => families_and_modes(simd, from_fn(|lane| chunk.columns.form[8 * group + lane].ease())),
            };
            let (parameters, progress) =
                (ease::default_parameters(family, mode), Doubles::new(simd, *part(&self.progress, group)));
            store_lanes(
                &mut self.eased,
                group,
                lanes,
                ease::evaluate(chunk.summary.needs, family, mode, parameters, progress),
            );
        }
    }

    /// Two searches take their steps in turn, so that the CPU overlaps them.
    #[inline(always)]
    fn solve_beziers<S: Simd>(&mut self, simd: S, beziers: &Gathered) {
        for group in (0..beziers.len.div_ceil(8)).step_by(2) {
            let ([x, x1, x2, y @ ..], [next_x, next_x1, next_x2, next_y @ ..]) =
                (beziers.group(simd, group), beziers.group(simd, group + 1));
            let (mut search, mut next) = (Search::new([x1, x2], x), Search::new([next_x1, next_x2], next_x));
            for _ in 0..bezier::MOST_STEPS {
                if !(search.step() | next.step()) {
                    break;
                }
            }
            beziers.scatter(group, bezier::cubic(y, search.parameter()).lanes(), &mut self.eased);
            beziers.scatter(group + 1, bezier::cubic(next_y, next.parameter()).lanes(), &mut self.eased);
        }
    }

    #[inline(always)]
    fn solve_springs<S: Simd>(&mut self, simd: S, springs: &Gathered) {
        for group in 0..springs.len.div_ceil(8) {
            let [time, decay, damping, spread, length, left @ ..] = springs.group(simd, group);
            let [held, carried] = Response { decay, damping, spread, length, left }.at(time);
            springs.scatter(group, (held.constant(1.0) - held).lanes(), &mut self.eased);
            springs.scatter(group, carried.lanes(), &mut self.carried);
        }
    }
}

#[inline(always)]
fn weighing_by_course(courses: &Courses, id: CourseId, progress: f64) -> Weighing<'_> {
    let sampler = courses.sampler(id);
    match sampler.answered_ease() {
        Some(eased) => Weighing::Curve(Formula::Known(eased)),
        None => sampler.weighing(sampler.row_cycle(), progress),
    }
}

/// The lanes that have a built-in ease with parameters of their own.
struct Eases {
    lanes: u64,
    needs: Needs,
    forms: [Ease; LANES],
    parameters: [Parameters; LANES],
    progress: [f64; LANES],
}

impl Eases {
    #[inline(always)]
    fn add(&mut self, lane: usize, ease: Ease, parameters: Parameters, progress: f64) {
        self.lanes |= 1 << lane;
        (self.forms[lane], self.parameters[lane], self.progress[lane]) = (ease, parameters, progress);
        self.needs = self.needs.with(Needs::of(ease, parameters));
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, eased: &mut [f64; LANES]) {
        for group in (0..LANES / 8).filter(|group| (self.lanes >> (8 * group)) as u8 != 0) {
            let (family, mode) = families_and_modes(simd, *part(&self.forms, group));
            let own = part::<_, 8>(&self.parameters, group);
            let parameters = [
                Doubles::new(simd, from_fn(|lane| own[lane][0].into())),
                Doubles::new(simd, from_fn(|lane| own[lane][1].into())),
            ];
            let progress = Doubles::new(simd, *part(&self.progress, group));
            store_lanes(eased, group, self.lanes, ease::evaluate(self.needs, family, mode, parameters, progress));
        }
    }
}

/// The numbers of some lanes' curves, side by side.
#[repr(align(64))]
struct Gathered {
    columns: [[f64; LANES]; 7],
    lanes: [u8; LANES],
    len: usize,
}

impl Gathered {
    #[inline(always)]
    fn new() -> Self {
        Self { columns: [[0.0; LANES]; 7], lanes: [0; LANES], len: 0 }
    }

    #[inline(always)]
    fn add_bezier(&mut self, lane: usize, Bezier { x: [x1, x2], y: [y0, y1, y2, y3] }: Bezier, x: f64) {
        self.add(lane, [x, x1, x2, y0, y1, y2, y3]);
    }

    #[inline(always)]
    fn add_spring(
        &mut self,
        lane: usize,
        &Response { decay, damping, spread, length, left }: &Response<f64>,
        time: f64,
    ) {
        self.add(lane, [time, decay, damping, spread, length, left[0], left[1]]);
    }

    #[inline(always)]
    fn add(&mut self, lane: usize, numbers: [f64; 7]) {
        let place = self.len % LANES;
        for (column, number) in self.columns.iter_mut().zip(numbers) {
            column[place] = number;
        }
        (self.lanes[place], self.len) = (lane as u8, self.len + 1);
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, group: usize) -> [Doubles<S>; 7] {
        let mut numbers = [Doubles::new(simd, [0.0; 8]); 7];
        for (number, column) in numbers.iter_mut().zip(&self.columns) {
            *number = Doubles::new(simd, *part(column, group));
        }
        numbers
    }

    #[inline(always)]
    fn scatter(&self, group: usize, results: [f64; 8], column: &mut [f64; LANES]) {
        for (&lane, result) in self.lanes[..self.len].iter().skip(8 * group).zip(results) {
            column[usize::from(lane) % LANES] = result;
        }
    }
}
