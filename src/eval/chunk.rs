//! Up to 64 rows, stored by column.

use super::LayerId;
use crate::math::curve::{Ease, Needs};
use crate::motion::CourseId;
use crate::schedule::ClockId;
use crate::store::{Boxed, Grown, Heap, Id, set_bits};
use crate::target::{Sink, Sinks};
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
    /// A course has its standard ease computed by column, in single or double precision.
    SingleEase,
    DoubleEase,
    /// A course has a curve of its own or a spring.
    OwnEase,
    /// A host function shapes the course, and has been asked beforehand.
    Hosted,
}

#[derive(Clone, Copy)]
pub enum Payload {
    Ends([[f32; 4]; 2]),
    /// The values of an additive tween go to its layer.
    Course(CourseId, Option<LayerId>),
}

/// Everything needed to write one tween, for as long as it passes no boundary.
#[derive(Clone, Copy)]
pub struct Row {
    /// Progress is (the clock's time - `begin`) * `rate`.
    pub begin: f64,
    pub rate: f64,
    pub sink: Sink,
    pub payload: Payload,
    pub mix: Mix,
    /// It counts the floats of a plain tween.
    pub count: u8,
    /// It is a colour that is not mixed as it is encoded.
    pub has_light: bool,
    pub ease: Ease,
    pub clock: ClockId,
    pub tween: NodeId,
}

impl Row {
    #[inline]
    pub fn is_additive(&self) -> bool {
        matches!(self.payload, Payload::Course(_, Some(_)))
    }
}

/// A row's ease, mix, count and clock in one word, so that one comparison tells what a chunk's rows have in common.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Form(u32);

impl Form {
    pub const EASE: u32 = 0xFF;
    pub const MIX: u32 = 0xF << 8;
    pub const COUNT: u32 = 0x7 << 12;
    pub const LIGHT: u32 = 1 << 15;
    pub const CLOCK: u32 = 0xFFFF << 16;

    #[inline]
    fn of(row: &Row) -> Self {
        Self(
            u32::from(row.ease.code())
                | (row.mix as u32) << 8
                | u32::from(row.count) << 12
                | u32::from(row.has_light) << 15
                | (row.clock.index() as u32) << 16,
        )
    }

    #[inline(always)]
    pub fn ease(self) -> Ease {
        Ease::from_code(self.0 as u8)
    }

    #[inline(always)]
    pub fn is(self, mix: Mix) -> bool {
        self.0 >> 8 & 0xF == mix as u32
    }

    #[inline(always)]
    pub fn has_course(self) -> bool {
        self.0 >> 8 & 0xF > Mix::Slerp as u32
    }

    fn mix(self) -> Mix {
        [Mix::Lerp, Mix::Slerp, Mix::SingleEase, Mix::DoubleEase, Mix::OwnEase, Mix::Hosted]
            [(self.0 >> 8 & 0xF) as usize]
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 >> 12 & 0x7) as usize
    }

    #[inline]
    pub fn has_light(self) -> bool {
        self.0 & Self::LIGHT != 0
    }

    #[inline(always)]
    pub fn clock(self) -> ClockId {
        Id::at((self.0 >> 16) as usize)
    }
}

/// What all of a chunk's rows have in common. It errs towards variety until the chunk is next emptied.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    /// It is that of some row, and `varies` has the bits in which any other differs from it.
    form: Form,
    varies: u32,
    pub needs: Needs,
    mixes: u8,
}

impl Summary {
    #[inline]
    fn of(form: Form, mix: Mix) -> Self {
        Self { form, varies: 0, needs: Needs::of(form.ease(), [0.0; 2]), mixes: 1 << mix as u8 }
    }

    #[inline]
    fn add(&mut self, other: Self) {
        let form = if self.mixes == 0 { other.form } else { self.form };
        let varies = self.varies | other.varies | (form.0 ^ other.form.0);
        *self = Self { form, varies, needs: self.needs.with(other.needs), mixes: self.mixes | other.mixes };
    }

    /// A form that has these fields as every row has them, if there is one.
    #[inline(always)]
    pub fn common(self, fields: u32) -> Option<Form> {
        (self.varies & fields == 0).then_some(self.form)
    }

    #[inline(always)]
    pub fn has<const N: usize>(self, mixes: [Mix; N]) -> bool {
        self.mixes & mixes.iter().fold(0, |bits, &mix| bits | 1 << mix as u8) != 0
    }

    #[inline(always)]
    pub fn has_courses(self) -> bool {
        self.has([Mix::SingleEase, Mix::DoubleEase, Mix::OwnEase, Mix::Hosted])
    }
}

/// What every update reads comes first, in one stretch.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Columns {
    pub sinks: Sinks,
    pub begin: [f64; LANES],
    pub rate: [f64; LANES],
    /// It is indexed by component, and then by end. A course's row has its ids here, as numbers.
    pub ends: [[[f32; LANES]; 2]; 4],
    pub form: [Form; LANES],
    pub tween: [NodeId; LANES],
}

impl Columns {
    #[inline(always)]
    pub fn course(&self, lane: usize) -> CourseId {
        Id::at(self.ends[0][0][lane % LANES].to_bits() as usize & ID_BITS)
    }

    #[inline(always)]
    pub fn layer(&self, lane: usize) -> Option<LayerId> {
        Id::new((self.ends[0][1][lane % LANES].to_bits() as usize & ID_BITS) as u32)
    }
}

/// An id fills the low bits of a float of moderate size, since a subnormal one would slow the lanes beside it.
const ID_BITS: usize = (1 << 26) - 1;

fn id_as_float(index: usize) -> f32 {
    f32::from_bits(2f32.to_bits() | index as u32)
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

    /// The lanes whose forms pass a test of these fields, holes included.
    #[inline(always)]
    pub fn lanes_where(&self, fields: u32, test: impl Fn(Form) -> bool) -> u64 {
        match self.summary.common(fields) {
            Some(form) => u64::MAX * u64::from(test(form)),
            None => self
                .columns
                .form
                .iter()
                .enumerate()
                .fold(0, |lanes, (lane, &form)| lanes | u64::from(test(form)) << lane),
        }
    }

    pub fn clear(&mut self) {
        (self.live, self.len, self.summary) = (0, 0, Summary::default());
    }

    pub fn row(&self, lane: usize) -> Row {
        let (columns, form) = (&*self.columns, self.columns.form[lane]);
        let payload = match form.has_course() {
            true => Payload::Course(columns.course(lane), columns.layer(lane)),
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
            has_light: form.has_light(),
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
        let ends = match row.payload {
            Payload::Ends(ends) => ends,
            Payload::Course(course, layer) => {
                [course.index(), layer.map_or(0, Id::index)].map(|id| [id_as_float(id), 0.0, 0.0, 0.0])
            }
        };
        for (part, columns) in columns.ends.iter_mut().enumerate() {
            (columns[0][lane], columns[1][lane]) = (ends[0][part], ends[1][part]);
        }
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
            let form = self.columns.form[lane];
            self.summary.add(Summary::of(form, form.mix()));
            self.columns.copy_lane(self.len, None, lane);
            self.len += 1;
        }
        self.live = lanes_below(self.len);
    }

    /// Moves the rows from `lane` on up by one, in a chunk with no holes.
    pub fn open(&mut self, lane: usize) {
        (lane..self.len).rev().for_each(|lane| self.columns.copy_lane(lane + 1, None, lane));
        self.len += 1;
        self.live = lanes_below(self.len);
    }
}

impl Columns {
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
