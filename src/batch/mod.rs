//! The tweens that are between boundaries, as rows in rank order.
//!
//! Writing in that order is what lets the later tween win without targets ever being looked up. The rows are
//! held in small chunks, so that inserting, compacting and growing each touch a bounded number of them.

mod chunk;
mod ease;
mod outgoing;
mod write;

pub use ease::Weights;
pub use outgoing::Outgoing;
pub use write::Writer;

use crate::animation::Id;
use crate::curve::Ease;
use crate::memory::prefetch_item;
use crate::store::{Paged, clone_reusing_buffers, reserve_total, set_bits};
use chunk::{Chunk, LANES};

/// Of two tweens on one target, the higher rank wins.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Rank {
    /// When it began, among all the manager's tweens.
    pub stamp: u64,
    /// Among those of one root that share a stamp: its place in that root.
    pub place: f32,
    /// When it was created.
    pub serial: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mix {
    Lerp,
    Slerp,
    /// Floats along the points whose span is in the row's `ends`, joined by a spline or by lines.
    Spline,
    Lines,
    /// Anything else: the engine works the value out.
    #[default]
    General,
}

/// How a row's value is made and where it goes.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(4))]
pub struct Form {
    pub mix: Mix,
    /// The number of components.
    pub count: u8,
    /// [`Form::MEMORY`], [`Form::ENGINE`], or the number of an accessor that takes batches.
    pub sink: u16,
}

impl Form {
    pub const MEMORY: u16 = 0;
    pub const ENGINE: u16 = u16::MAX;
}

/// Everything needed to write one tween, for as long as it passes no boundary.
#[derive(Clone, Copy, Default)]
pub struct Row {
    /// Progress is (the clock's time - `begin`) * `rate`.
    pub begin: f64,
    pub rate: f64,
    /// Or an accessor's object.
    pub address: u64,
    pub ends: [[f32; 4]; 2],
    pub form: Form,
    pub ease: Ease,
    pub clock: u16,
    pub first_parameter: f32,
    pub second_parameter: f32,
    /// Between two quaternions.
    pub arc: f32,
    pub property: u32,
    pub id: Id,
}

#[derive(Default)]
pub struct Batch {
    chunks: Chunks,
    /// The chunks in use, by rank.
    order: Vec<u32>,
    spare: Vec<u32>,
    /// For each animation, 1 + its chunk * LANES + its lane, or 0.
    seats: Paged<u32>,
    /// No row ranks higher.
    ceiling: Rank,
    len: usize,
    /// Rows have been removed since the chunks were last merged.
    untidy: bool,
}
clone_reusing_buffers!(Batch { chunks, order, spare, seats, ceiling, len, untidy });

/// Boxed, so that growing does not move them.
#[derive(Default)]
struct Chunks(Vec<Box<Chunk>>);

impl Clone for Chunks {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Keeps any further chunks, for [`Batch::reclaim_chunks`].
    fn clone_from(&mut self, source: &Self) {
        self.0.resize_with(self.0.len().max(source.0.len()), Box::default);
        for (chunk, source) in self.0.iter_mut().zip(&source.0) {
            if source.len == 0 { chunk.clear() } else { **chunk = **source }
        }
    }
}

impl Batch {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.order.is_empty()
    }

    /// For a tween whose row is about to be added or removed.
    #[inline(always)]
    pub fn prefetch_seat(&self, id: Id) {
        self.seats.get(id.index()).into_iter().for_each(prefetch_item);
    }

    /// For a tween whose row is about to be removed.
    #[inline(always)]
    pub fn prefetch_row(&self, id: Id) {
        self.seat(id).into_iter().for_each(|(number, _)| prefetch_item(&self.chunks.0[number].live));
    }

    /// Lists as spare the chunks that a `clone_from` left unlisted.
    pub fn reclaim_chunks(&mut self) {
        for number in self.order.len() + self.spare.len()..self.chunks.0.len() {
            self.chunks.0[number].clear();
            self.spare.push(number as u32);
        }
    }

    /// Room for this many rows, however they come and go: neighbours are merged when they fit in 3/4 of a chunk.
    pub fn reserve(&mut self, rows: usize, animations: usize) {
        self.seats.reserve(animations + 1);
        self.grow_to(rows * 3 / LANES + 2);
    }

    fn grow_to(&mut self, total: usize) {
        self.chunks.0.resize_with(self.chunks.0.len().max(total), Box::default);
        let capacity = self.chunks.0.capacity();
        reserve_total(&mut self.order, capacity);
        reserve_total(&mut self.spare, capacity);
        self.reclaim_chunks();
    }

    #[inline(always)]
    fn seat(&self, id: Id) -> Option<(usize, usize)> {
        let seat = self.seats.get(id.index())?.checked_sub(1)? as usize;
        Some((seat / LANES, seat % LANES))
    }

    #[inline(always)]
    fn set_seat(&mut self, id: Id, number: usize, lane: usize) {
        self.seats[id.index()] = (number * LANES + lane + 1) as u32;
    }

    pub fn contains(&self, id: Id) -> bool {
        self.seat(id).is_some()
    }

    /// Adds a row, or replaces the one that its tween has.
    #[inline(always)]
    pub fn set(&mut self, row: &Row, rank: Rank, rank_of: impl Fn(Id) -> Rank) {
        if let Some((number, lane)) = self.seat(row.id) {
            return self.chunks.0[number].put(lane, row);
        }
        self.seats.cover(row.id.index());
        self.len += 1;
        if rank < self.ceiling && !self.order.is_empty() {
            // A copy, so that only this way pays for having the row in memory.
            return self.insert(*row, &rank_of);
        }
        self.ceiling = rank;
        let number = match self.order.last() {
            Some(&number) if self.chunks.0[number as usize].len < LANES => number as usize,
            _ => self.add_chunk(self.order.len(), self.ceiling),
        };
        self.push(number, row);
    }

    #[inline(always)]
    fn push(&mut self, number: usize, row: &Row) {
        let lane = self.chunks.0[number].push(row);
        self.set_seat(row.id, number, lane);
    }

    #[inline(always)]
    pub fn remove(&mut self, id: Id) {
        if let Some((number, lane)) = self.seat(id) {
            self.seats[id.index()] = 0;
            self.chunks.0[number].live &= !(1 << lane);
            self.len -= 1;
            self.untidy = true;
        }
    }

    fn add_chunk(&mut self, place: usize, floor: Rank) -> usize {
        if self.spare.is_empty() {
            // Holes show that rows come and go, and then the need for chunks wavers: stay ahead of it.
            let total = self.chunks.0.len();
            let margin = if self.len < total * LANES * 7 / 8 { total / 8 + 2 } else { 0 };
            self.grow_to(total + 1 + margin);
        }
        let number = self.spare.pop().expect("a chunk was just added");
        self.chunks.0[number as usize].floor = floor;
        self.order.insert(place, number);
        number as usize
    }

    #[inline(never)]
    fn insert(&mut self, row: Row, rank_of: &dyn Fn(Id) -> Rank) {
        let rank = rank_of(row.id);
        let place =
            self.order.partition_point(|&number| self.chunks.0[number as usize].floor <= rank).saturating_sub(1);
        let mut number = self.order[place] as usize;
        self.compact(number);
        if self.chunks.0[number].len == LANES {
            let middle = rank_of(self.chunks.0[number].id[LANES / 2]);
            let upper = self.add_chunk(place + 1, middle);
            self.move_rows(number, u64::MAX << (LANES / 2), upper);
            self.chunks.0[number].len = LANES / 2;
            number = if rank < middle { number } else { upper };
        }
        let chunk = &mut self.chunks.0[number];
        let lane = chunk.id[..chunk.len].partition_point(|&id| rank_of(id) < rank);
        if rank < chunk.floor {
            chunk.floor = rank;
        }
        chunk.open(lane);
        chunk.put(lane, &row);
        for lane in lane..chunk.len {
            self.set_seat(self.chunks.0[number].id[lane], number, lane);
        }
    }

    /// Appends some of one chunk's rows to a chunk, which may be the same one if it has just been cleared.
    fn move_rows(&mut self, from: usize, mask: u64, to: usize) {
        self.chunks.0[from].live &= !mask;
        for lane in set_bits(mask) {
            self.push(to, &self.chunks.0[from].row(lane));
        }
    }

    fn compact(&mut self, number: usize) {
        let chunk = &mut self.chunks.0[number];
        if chunk.count() < chunk.len {
            let live = chunk.live;
            chunk.clear();
            self.move_rows(number, live, number);
        }
    }

    /// Drops empty chunks and merges sparse neighbours, a bounded share of them at a time.
    fn tidy(&mut self) {
        let mut merges_left = 16 + self.order.len() / 8;
        let mut kept: usize = 0;
        for place in 0..self.order.len() {
            let number = self.order[place] as usize;
            let (live, count) = (self.chunks.0[number].live, self.chunks.0[number].count());
            let fits = |&previous: &usize| merges_left > 0 && self.chunks.0[previous].count() + count <= LANES * 3 / 4;
            if count > 0 {
                let Some(previous) = kept.checked_sub(1).map(|last| self.order[last] as usize).filter(fits) else {
                    self.order[kept] = number as u32;
                    kept += 1;
                    continue;
                };
                if self.chunks.0[previous].len + count > LANES {
                    self.compact(previous);
                }
                self.move_rows(number, live, previous);
                merges_left -= 1;
            }
            self.chunks.0[number].clear();
            self.spare.push(number as u32);
        }
        self.order.truncate(kept);
        self.untidy = merges_left == 0;
    }
}
