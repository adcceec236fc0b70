//! Up to 64 rows, stored by column.

use std::mem::offset_of;

use fearless_simd::Level;

use super::LayerId;
use super::bundle::Timing;
use super::bundles::Seat;
use super::quad::GROUP;
use crate::math::curve::{Ease, Eases};
use crate::math::real::{Real, Singles, with_simd};
use crate::motion::CourseId;
use crate::schedule::ClockId;
use crate::store::{Archive, Boxed, Grown, Heap, Id, set_bits};
use crate::target::{CACHE_LINE, Sink, Sinks, prefetch, prefetch_item};
use crate::tree::NodeId;

pub const LANES: usize = 64;

/// Of two tweens on one target, the higher rank wins.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Rank {
    /// It tells when the tween began, among all the manager's.
    pub stamp: u64,
    /// It tells where the tween is in its root, if that root's tweens share a stamp.
    pub position: f32,
    pub serial: u64,
}

/// How a row gets from its progress to its value.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mix {
    /// A plain tween is eased and mixed by column.
    #[default]
    Lerp,
    Slerp,
    /// So is a track of plain values, once it has looked up its leg.
    TrackLerp,
    TrackSlerp,
    /// Any other track is sampled alone.
    SampledTrack,
    /// A course is computed in a bundle.
    Course,
    /// A host function shapes the course, and has been asked beforehand.
    Hosted,
}

#[derive(Clone, Copy)]
pub enum Payload {
    Ends([[f32; 4]; 2]),
    /// The values of an additive tween go to its layer.
    Course(CourseId, Option<LayerId>),
    SampledTrack(Option<LayerId>),
}

impl Default for Payload {
    fn default() -> Self {
        Self::Ends(Default::default())
    }
}

/// Everything needed to write one tween, for as long as it passes no boundary.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// Progress is (the clock's time - `begin`) * `rate`.
    pub begin: f64,
    pub rate: f64,
    pub sink: Sink,
    pub payload: Payload,
    pub mix: Mix,
    /// It counts the components, up to four.
    pub count: u8,
    pub ease: Ease,
    pub clock: ClockId,
    pub tween: NodeId,
}

impl Row {
    /// The row of a track that is mixed by column, and has yet to look up its leg. See [`Form::leg`].
    pub fn of_track(self, is_rotation: bool) -> Self {
        Self { mix: if is_rotation { Mix::TrackSlerp } else { Mix::TrackLerp }, ease: Ease::from_code(0), ..self }
    }

    #[inline]
    pub fn is_additive(&self) -> bool {
        matches!(self.payload, Payload::Course(_, Some(_)) | Payload::SampledTrack(Some(_)))
    }
}

/// A row's ease, mix, count and clock in one word, so that one comparison tells what a chunk's rows have in common.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Form(u32);

impl Form {
    pub const COUNT: u32 = 0x7 << 12;
    pub const CLOCK: u32 = 0xFFFF << 16;

    #[inline]
    fn of(row: &Row) -> Self {
        Self(
            u32::from(row.ease.code())
                | (row.mix as u32) << 8
                | u32::from(row.count) << 12
                | (row.clock.index() as u32) << 16,
        )
    }

    pub fn of_ease(ease: Ease) -> Self {
        Self(ease.code().into())
    }

    #[inline(always)]
    pub fn ease(self) -> Ease {
        Ease::from_code(self.0 as u8)
    }

    /// A track's row has no ease. In its place is the leg whose ends it holds, counted from 1, if that is known and fits.
    #[inline(always)]
    pub fn leg(self) -> usize {
        usize::from(self.0 as u8).wrapping_sub(1)
    }

    pub fn set_leg(&mut self, leg: Option<usize>) {
        self.0 = self.0 & !0xFF | u32::from(leg.and_then(|leg| u8::try_from(leg + 1).ok()).unwrap_or(0));
    }

    #[inline(always)]
    pub fn is(self, mix: Mix) -> bool {
        self.0 >> 8 & 0xF == mix as u32
    }

    #[inline(always)]
    pub fn has_course(self) -> bool {
        self.0 >> 8 & 0xF >= Mix::Course as u32
    }

    fn mix(self) -> Mix {
        use Mix::*;
        [Lerp, Slerp, TrackLerp, TrackSlerp, SampledTrack, Course, Hosted][(self.0 >> 8 & 0xF) as usize]
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 >> 12 & 0x7) as usize
    }

    #[inline(always)]
    pub fn clock(self) -> ClockId {
        Id::at((self.0 >> 16) as usize)
    }
}

/// What all of a chunk's rows have in common. It errs towards variety until it is next worked out afresh.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// It is that of some row, and `varies` has the bits in which any other differs from it.
    form: Form,
    varies: u32,
    /// They are those of the plain rows.
    pub eases: Eases,
    mixes: u8,
}

impl Summary {
    #[inline]
    fn of(form: Form, mix: Mix) -> Self {
        let eases = if matches!(mix, Mix::Lerp | Mix::Slerp) { Eases::standard(form.ease()) } else { Eases::default() };
        Self { form, varies: 0, eases, mixes: 1 << mix as u8 }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        let form = if self.mixes == 0 { other.form } else { self.form };
        let varies = self.varies | other.varies | (form.0 ^ other.form.0);
        (self.form, self.varies, self.mixes) = (form, varies, self.mixes | other.mixes);
        self.eases.add(other.eases);
    }

    /// A form that has these fields as every row has them, if there is one.
    #[inline(always)]
    pub fn common(self, fields: u32) -> Option<Form> {
        (self.varies & fields == 0).then_some(self.form)
    }

    #[inline(always)]
    pub fn has<const N: usize>(self, mixes: [Mix; N]) -> bool {
        self.mixes & bits_of(mixes) != 0
    }

    #[inline(always)]
    pub fn has_only<const N: usize>(self, mixes: [Mix; N]) -> bool {
        self.mixes & !bits_of(mixes) == 0
    }
}

#[inline(always)]
fn bits_of<const N: usize>(mixes: [Mix; N]) -> u8 {
    mixes.iter().fold(0, |bits, &mix| bits | 1 << mix as u8)
}

/// What every update reads comes first, in one stretch.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Columns {
    pub sinks: Sinks,
    pub begin: [f64; LANES],
    pub rate: [f64; LANES],
    /// It is indexed by component, and then by end. A course's row has its ids and its seat here, as numbers.
    pub ends: [[[f32; LANES]; 2]; 4],
    pub form: [Form; LANES],
    pub tween: [NodeId; LANES],
}

impl Columns {
    #[inline(always)]
    pub fn timing(&self, lane: usize) -> Timing {
        let lane = lane % LANES;
        Timing { begin: self.begin[lane], rate: self.rate[lane], clock: self.form[lane].clock() }
    }

    #[inline(always)]
    pub fn set_ends(&mut self, lane: usize, ends: [[f32; 4]; 2]) {
        for (part, columns) in self.ends.iter_mut().enumerate() {
            (columns[0][lane % LANES], columns[1][lane % LANES]) = (ends[0][part], ends[1][part]);
        }
    }

    /// Fetches one group's share of the columns, up to their third component. Chunks lie apart, so the CPU foresees none.
    #[inline(always)]
    pub fn prefetch_group(&self, group: usize) {
        const LINES: usize =
            (offset_of!(Columns, ends) + 3 * size_of::<[[f32; LANES]; 2]>()) / CACHE_LINE / (LANES / GROUP);
        let first = std::ptr::from_ref(self).addr() + group * LINES * CACHE_LINE;
        (0..=LINES).for_each(|line| prefetch(first + line * CACHE_LINE));
    }

    /// Fetches what rows that have courses read.
    #[inline(always)]
    pub fn prefetch_seats(&self) {
        prefetch_item(&self.sinks);
        prefetch_item(&self.ends[0]);
        prefetch_item(&self.ends[1][0]);
    }

    /// A row's course, and where that was last put.
    #[inline(always)]
    pub fn seated(&self, lane: usize) -> (Seat, CourseId) {
        (self.seat(lane), Id::at(float_as_id(self.ends[0][0][lane % LANES])))
    }

    #[inline(always)]
    pub fn seat(&self, lane: usize) -> Seat {
        Seat(float_as_id(self.ends[1][0][lane % LANES]))
    }

    /// It counts the rows from `lane` on whose courses are these, in order.
    #[inline(always)]
    pub fn count_same(&self, lane: usize, courses: &[CourseId]) -> usize {
        let pairs = || self.ends[0][0][lane..][..courses.len()].iter().zip(courses);
        let difference = |(&own, course): (&f32, &CourseId)| (float_as_id(own) ^ course.index()) as u32;
        // With no early exit and a known length, the compiler compares a whole bundle in a few instructions.
        if courses.len() == GROUP && pairs().map(difference).fold(0, |all, one| all | one) == 0 {
            return GROUP;
        }
        pairs().take_while(|&pair| difference(pair) == 0).count()
    }

    pub fn set_seat(&mut self, lane: usize, seat: Seat) {
        self.ends[1][0][lane % LANES] = id_as_float(seat.0);
    }

    #[inline(always)]
    pub fn layer(&self, lane: usize) -> Option<LayerId> {
        Id::new(float_as_id(self.ends[0][1][lane % LANES]) as u32)
    }
}

/// An id fills the low bits of a float of moderate size, since a subnormal one would slow the lanes beside it.
const ID_BITS: usize = (1 << 26) - 1;

fn id_as_float(index: usize) -> f32 {
    f32::from_bits(2f32.to_bits() | index as u32)
}

#[inline(always)]
fn float_as_id(float: f32) -> usize {
    float.to_bits() as usize & ID_BITS
}

pub struct Chunk {
    /// It has a bit for each lane that holds a row.
    pub live: u64,
    /// Lanes from here on have not been used since the chunk was last packed.
    pub len: usize,
    pub summary: Summary,
    pub columns: Boxed<Columns>,
    /// No row here ranks lower, and none in earlier chunks as high.
    pub floor: Rank,
}

impl Chunk {
    pub fn new(heap: Heap) -> Grown<Self> {
        let columns = heap.boxed(Columns {
            begin: [0.0; LANES],
            rate: [0.0; LANES],
            ends: [[[0.0; LANES]; 2]; 4],
            form: [Form(1 << 16); LANES],
            tween: [Id::default(); LANES],
            sinks: Sinks::EMPTY,
        })?;
        Ok(Self { live: 0, len: 0, summary: Summary::default(), columns, floor: Rank::default() })
    }

    pub fn count(&self) -> usize {
        self.live.count_ones() as usize
    }

    /// The lanes whose rows have one of these mixes.
    #[inline]
    pub fn lanes_of<const N: usize>(&self, level: Level, mixes: [Mix; N]) -> u64 {
        match self.summary {
            summary if !summary.has(mixes) => 0,
            summary if summary.has_only(mixes) => self.live,
            _ => self.live & self.columns.lanes_of(level, bits_of(mixes)),
        }
    }

    pub fn clear(&mut self) {
        (self.live, self.len, self.summary) = (0, 0, Summary::default());
    }

    /// Walks a chunk that has a row in every lane. A course finds out for itself that it has lost its seat.
    pub fn persist_full(&mut self, archive: &mut Archive) {
        archive.unhashed_items(std::slice::from_mut(&mut *self.columns));
        archive.unhashed(&mut self.summary);
        archive.unhashed(&mut self.floor);
        (self.live, self.len) = (u64::MAX, LANES);
    }

    pub fn row(&self, lane: usize) -> Row {
        let (columns, form) = (&*self.columns, self.columns.form[lane]);
        let payload = match form.has_course() {
            true => Payload::Course(columns.seated(lane).1, columns.layer(lane)),
            false if form.is(Mix::SampledTrack) => Payload::SampledTrack(columns.layer(lane)),
            false => Payload::Ends([0, 1].map(|end| std::array::from_fn(|part| columns.ends[part][end][lane]))),
        };
        let (begin, rate, sink, tween) =
            (columns.begin[lane], columns.rate[lane], columns.sinks.get(lane), columns.tween[lane]);
        Row {
            begin,
            rate,
            sink,
            payload,
            mix: form.mix(),
            count: form.count() as u8,
            ease: form.ease(),
            clock: form.clock(),
            tween,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, row: &Row) {
        let (columns, lane, form) = (&mut *self.columns, lane % LANES, Form::of(row));
        self.summary.add(Summary::of(form, row.mix));
        (columns.begin[lane], columns.rate[lane]) = (row.begin, row.rate);
        (columns.form[lane], columns.tween[lane]) = (form, row.tween);
        columns.sinks.set(lane, row.sink);
        let ids = |course: usize, layer: Option<LayerId>| {
            [course, layer.map_or(0, Id::index)].map(|id| [id_as_float(id), id_as_float(Seat::NONE.0), 0.0, 0.0])
        };
        let ends = match row.payload {
            Payload::Ends(ends) => ends,
            Payload::Course(course, layer) => ids(course.index(), layer),
            Payload::SampledTrack(layer) => ids(0, layer),
        };
        columns.set_ends(lane, ends);
    }

    /// Returns the row's lane.
    #[inline(always)]
    pub fn push(&mut self, row: &Row) -> usize {
        self.put(self.len, row);
        self.live |= 1 << self.len;
        self.len += 1;
        self.len - 1
    }

    /// Moves some rows of a later chunk to the end of this one.
    pub fn take_rows(&mut self, other: &mut Self, lanes: u64) {
        let first = self.len;
        for lane in set_bits(lanes) {
            self.columns.copy_lane(self.len, Some(&other.columns), lane);
            self.len += 1;
        }
        self.summary.add(other.summary);
        (self.live, other.live) = (self.live | lanes_below(self.len) & !lanes_below(first), other.live & !lanes);
    }

    /// Closes the holes between the rows.
    pub fn pack(&mut self) {
        let live = self.live;
        self.clear();
        for lane in set_bits(live) {
            self.columns.copy_lane(self.len, None, lane);
            self.len += 1;
        }
        self.live = lanes_below(self.len);
        self.summarise();
    }

    /// Forgets the variety of rows that have gone.
    #[inline(never)]
    pub fn summarise(&mut self) {
        self.summary = Summary::default();
        for form in set_bits(self.live).map(|lane| self.columns.form[lane]) {
            self.summary.add(Summary::of(form, form.mix()));
        }
    }

    /// Moves the rows from `lane` on up by one, in a chunk with no holes.
    pub fn open(&mut self, lane: usize) {
        (lane..self.len).rev().for_each(|lane| self.columns.copy_lane(lane + 1, None, lane));
        self.len += 1;
        self.live = lanes_below(self.len);
    }
}

impl Columns {
    #[inline(never)]
    fn lanes_of(&self, level: Level, mixes: u8) -> u64 {
        with_simd!(level, simd => {
            let mut lanes = 0;
            for (group, forms) in self.form.as_chunks::<GROUP>().0.iter().enumerate() {
                let members = Singles::new(simd, forms.map(|form| ((i32::from(mixes) >> (form.0 >> 8 & 7)) & 1) as f32));
                lanes |= Singles::bits(members.constant(0.0).below(members)) << (group * GROUP);
            }
            lanes
        })
    }

    /// Copies from another chunk's columns, or else within these.
    #[inline(always)]
    fn copy_lane(&mut self, to: usize, other: Option<&Self>, from: usize) {
        let (to, from) = (to % LANES, from % LANES);
        macro_rules! copy {
            ($($column:tt)+) => {
                self.$($column)+[to] = other.unwrap_or(self).$($column)+[from]
            };
        }
        copy!(begin);
        copy!(rate);
        copy!(form);
        copy!(tween);
        for part in 0..4 {
            copy!(ends[part][0]);
            copy!(ends[part][1]);
        }
        self.sinks.put(to, other.unwrap_or(self).sinks.packed(from));
    }
}

fn lanes_below(end: usize) -> u64 {
    u64::MAX.unbounded_shr((LANES - end) as u32)
}
