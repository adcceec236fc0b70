//! The tweens that are between boundaries, as rows in rank order.
//!
//! Writing in that order is what lets the later tween win without targets ever being looked up. The rows are held in
//! small chunks, so that inserting, packing and growing each touch a bounded number of them.

use fearless_simd::Level;

use super::bundles::Bundles;
use super::chunk::{Chunk, LANES};
use super::write::{Workspace, Writer, ticking_lanes};
use super::{Mix, Outputs, Rank, Row};
use crate::store::{Archive, Column, Fit, Grown, Heap, List, set_bits};
use crate::target::prefetch_item;
use crate::tree::NodeId;

/// About this many rows and their targets stay in a core's own cache, where fetching targets ahead only costs time.
const FIT_IN_THE_CACHE: usize = 6000;

#[derive(Clone, Copy)]
struct Place {
    chunk: u32,
    /// This many chunks from here on have rows only on paused clocks, and are passed over in one step.
    asleep: u32,
}

pub struct Rows {
    chunks: List<Chunk>,
    /// It lists the chunks in use, by rank. The last is never asleep.
    order: List<Place>,
    spare: List<u32>,
    bundles: Bundles,
    /// It has 1 + its chunk * LANES + its lane for each animation with a row, and otherwise 0.
    seats: Column<u32, 64>,
    /// No row ranks higher.
    ceiling: Rank,
    len: usize,
    /// It counts the rows whose values go to layers.
    additive: usize,
    /// Rows have been removed since the chunks were last merged.
    is_untidy: bool,
    any_asleep: bool,
    /// Holes have once taken up all the spare room, so rows come and go.
    has_run_short: bool,
}

impl Rows {
    pub fn new(heap: Heap) -> Self {
        Self {
            chunks: List::new(heap),
            order: List::new(heap),
            spare: List::new(heap),
            bundles: Bundles::new(heap),
            seats: Column::new(heap),
            ceiling: Rank::default(),
            len: 0,
            additive: 0,
            is_untidy: false,
            any_asleep: false,
            has_run_short: false,
        }
    }

    pub fn absolute_count(&self) -> usize {
        self.len - self.additive
    }

    /// Whether more room would save the packing that its lack has caused.
    pub fn wants_more_room(&self, rows: usize) -> bool {
        self.has_run_short && self.chunks.len() < Self::chunks_for(rows, rows)
    }

    /// Merging keeps chunks about half full, so a row that comes and goes takes the room of two.
    fn chunks_for(rows: usize, transient: usize) -> usize {
        if rows <= LANES { rows.min(1) } else { (rows + rows / 128 + transient.min(rows)) / LANES + 2 }
    }

    /// Makes room for this many rows, of which `transient` are likely to come and go, of animations below `id_bound`.
    pub fn fit(
        &mut self,
        rows: usize,
        transient: usize,
        id_bound: usize,
        fit: Fit,
        rank_of: &dyn Fn(NodeId) -> Rank,
    ) -> Grown {
        self.has_run_short &= !fit.trims();
        let total = Self::chunks_for(rows, if self.has_run_short { rows } else { transient });
        if fit.trims() && total < self.chunks.len() {
            self.pack_all(rank_of);
            self.give_back_chunks(total);
        }
        self.seats.fit(id_bound, fit)?;
        self.order.fit(total, fit)?;
        self.spare.fit(total, fit)?;
        self.chunks.fit(total, fit)?;
        while self.chunks.len() < total {
            let chunk = Chunk::new(self.chunks.heap())?;
            self.spare.push(self.chunks.len() as u32);
            self.chunks.push(chunk);
        }
        Ok(())
    }

    /// Makes room for the rows to have courses of this many blocks in all.
    pub fn fit_courses(&mut self, blocks: usize, fit: Fit) -> Grown {
        self.bundles.fit(blocks, fit)
    }

    fn give_back_chunks(&mut self, total: usize) {
        self.spare.retain(|&chunk| (chunk as usize) < total);
        for place in 0..self.order.len() {
            let high = self.order[place].chunk as usize;
            if high >= total {
                let low = self.spare.pop().expect("the packed rows fit");
                self.chunks.swap(low as usize, high);
                self.order[place].chunk = low;
                self.reseat(low as usize, 0);
            }
        }
        self.chunks.truncate(total);
    }

    #[inline]
    fn seat(&self, tween: NodeId) -> Option<(usize, usize)> {
        let seat = self.seats[tween.index()].checked_sub(1)? as usize;
        Some((seat / LANES, seat % LANES))
    }

    /// Notes where the rows of a chunk are, from one lane on.
    fn reseat(&mut self, number: usize, first: usize) {
        let chunk = &self.chunks[number];
        for (lane, tween) in chunk.columns.tween[..chunk.len].iter().enumerate().skip(first) {
            self.seats[tween.index()] = (number * LANES + lane + 1) as u32;
        }
    }

    pub fn contains(&self, tween: NodeId) -> bool {
        self.seat(tween).is_some()
    }

    #[inline]
    pub fn prefetch(&self, tween: NodeId) {
        prefetch_item(&self.seats[tween.index()]);
    }

    /// Adds a row, or replaces the one that its tween has.
    #[inline(always)]
    pub fn set(&mut self, row: &Row, rank: Rank, rank_of: impl Fn(NodeId) -> Rank) {
        let last = self.order.last().map(|last| last.chunk as usize).filter(|&last| self.chunks[last].len < LANES);
        match last {
            Some(last) if rank >= self.ceiling && !self.contains(row.tween) => self.push(last, row, rank),
            // The copy spares the usual way from having the row in memory.
            _ => self.set_elsewhere(*row, rank, &rank_of),
        }
    }

    #[inline(always)]
    fn push(&mut self, number: usize, row: &Row, rank: Rank) {
        let lane = self.chunks[number].push(row);
        self.seats[row.tween.index()] = (number * LANES + lane + 1) as u32;
        (self.ceiling, self.len) = (rank, self.len + 1);
        self.additive += usize::from(row.is_additive());
    }

    #[inline(never)]
    fn set_elsewhere(&mut self, row: Row, rank: Rank, rank_of: &dyn Fn(NodeId) -> Rank) {
        if let Some((number, lane)) = self.seat(row.tween) {
            if self.chunks[number].columns.form[lane].clock() != row.clock {
                self.wake_all();
            }
            self.forget(number, lane);
            self.additive += usize::from(row.is_additive());
            return self.chunks[number].put(lane, &row);
        }
        if self.spare.is_empty() {
            self.tidy();
        }
        if self.spare.is_empty() {
            self.has_run_short |= self.chunks.len() > 1;
            self.pack_all(rank_of);
        }
        match self.order.last().map(|last| last.chunk as usize) {
            Some(_) if rank < self.ceiling => self.insert(&row, rank, rank_of),
            Some(last) if self.chunks[last].len < LANES => self.push(last, &row, rank),
            _ => {
                let number = self.add_chunk(self.order.len(), rank);
                self.push(number, &row, rank);
            }
        }
    }

    fn add_chunk(&mut self, place: usize, floor: Rank) -> usize {
        let chunk = self.spare.pop().expect("room was made for the row");
        self.chunks[chunk as usize].floor = floor;
        self.order.insert(place, Place { chunk, asleep: 0 });
        chunk as usize
    }

    fn insert(&mut self, row: &Row, rank: Rank, rank_of: &dyn Fn(NodeId) -> Rank) {
        let place =
            self.order.partition_point(|place| self.chunks[place.chunk as usize].floor <= rank).saturating_sub(1);
        if place + 1 < self.order.len() {
            self.wake_all();
        }
        let mut number = self.order[place].chunk as usize;
        self.pack(number);
        if self.chunks[number].len == LANES {
            let middle = rank_of(self.chunks[number].columns.tween[LANES / 2]);
            let upper = self.add_chunk(place + 1, middle);
            self.move_rows(number, u64::MAX << (LANES / 2), upper);
            self.chunks[number].len = LANES / 2;
            number = if rank < middle { number } else { upper };
        }
        let chunk = &mut self.chunks[number];
        let lane = chunk.columns.tween[..chunk.len].partition_point(|&tween| rank_of(tween) < rank);
        if rank < chunk.floor {
            chunk.floor = rank;
        }
        chunk.open(lane);
        chunk.put(lane, row);
        self.reseat(number, lane);
        (self.len, self.additive) = (self.len + 1, self.additive + usize::from(row.is_additive()));
    }

    #[inline]
    pub fn remove(&mut self, tween: NodeId) {
        if let Some(seat) = std::mem::take(&mut self.seats[tween.index()]).checked_sub(1) {
            let (number, lane) = (seat as usize / LANES, seat as usize % LANES);
            self.chunks[number].live &= !(1 << lane);
            if self.chunks[number].summary.has([Mix::SampledTrack, Mix::Course, Mix::Hosted]) {
                self.forget(number, lane);
            }
            (self.len, self.is_untidy) = (self.len - 1, true);
        }
    }

    /// Drops what is kept about a row outside its chunk.
    #[inline(never)]
    fn forget(&mut self, number: usize, lane: usize) {
        let (columns, form) = (&self.chunks[number].columns, self.chunks[number].columns.form[lane]);
        if form.has_course() {
            self.bundles.unseat(columns.seated(lane));
        }
        self.additive -=
            usize::from((form.has_course() || form.is(Mix::SampledTrack)) && columns.layer(lane).is_some());
    }

    fn move_rows(&mut self, from: usize, lanes: u64, to: usize) {
        let [source, destination] = self.chunks.get_disjoint_mut([from, to]).expect("they are two chunks");
        let first = destination.len;
        destination.take_rows(source, lanes);
        self.reseat(to, first);
    }

    fn pack(&mut self, number: usize) {
        if self.chunks[number].count() < self.chunks[number].len {
            self.chunks[number].pack();
            self.reseat(number, 0);
        }
    }

    fn free_chunk(&mut self, number: usize) {
        self.chunks[number].clear();
        self.spare.push(number as u32);
    }

    /// Leaves no hole anywhere.
    fn pack_all(&mut self, rank_of: &dyn Fn(NodeId) -> Rank) {
        self.wake_all();
        let mut kept: usize = 0;
        for place in 0..self.order.len() {
            let number = self.order[place].chunk as usize;
            let previous = kept.checked_sub(1).map(|last| self.order[last].chunk as usize);
            if let Some(previous) = previous.filter(|&previous| self.chunks[previous].len < LANES) {
                let moved = set_bits(self.chunks[number].live).take(LANES - self.chunks[previous].len);
                self.move_rows(number, moved.fold(0, |lanes, lane| lanes | 1 << lane), previous);
            }
            if self.chunks[number].live == 0 {
                self.free_chunk(number);
            } else {
                self.pack(number);
                self.chunks[number].floor = rank_of(self.chunks[number].columns.tween[0]);
                self.order[kept] = self.order[place];
                kept += 1;
            }
        }
        self.order.truncate(kept);
    }

    /// Drops empty chunks and merges sparse neighbours, a bounded share of them at a time.
    fn tidy(&mut self) {
        let (mut merges_left, mut previous) = (16 + self.order.len() / 8, None);
        let (mut place, mut kept) = (0, 0);
        while let Some(&Place { chunk, asleep }) = self.order.get(place) {
            let (number, run) = (chunk as usize, asleep.max(1) as usize);
            let (live, count) = (self.chunks[number].live, self.chunks[number].count());
            let fits = |&previous: &usize| merges_left > 0 && self.chunks[previous].count() + count <= LANES * 3 / 4;
            let follows_sleepers = self.any_asleep && previous.is_none() && place + 1 == self.order.len();
            match previous.filter(fits) {
                _ if asleep == 0 && count == 0 && !follows_sleepers => self.free_chunk(number),
                Some(previous) if asleep == 0 => {
                    if self.chunks[previous].len + count > LANES {
                        self.pack(previous);
                    }
                    self.move_rows(number, live, previous);
                    self.free_chunk(number);
                    merges_left -= 1;
                }
                _ => {
                    if kept < place {
                        self.order.copy_within(place..place + run, kept);
                    }
                    (previous, kept) = ((asleep == 0).then_some(number), kept + run);
                }
            }
            place += run;
        }
        self.order.truncate(kept);
        self.is_untidy = merges_left == 0;
    }

    /// Has the next write look at every chunk, as after a clock is resumed.
    pub fn wake_all(&mut self) {
        if std::mem::take(&mut self.any_asleep) {
            self.order.iter_mut().for_each(|place| place.asleep = 0);
        }
    }

    /// Writes every row whose clock is ticking, and returns how many those are.
    pub fn write(&mut self, level: Level, outputs: &mut Outputs) -> u32 {
        if self.is_untidy {
            self.tidy();
        }
        self.bundles.begin_write();
        let (mut place, mut first_asleep, mut written, workspace) = (0, 0, 0, &mut Workspace::new());
        let mut writer =
            Writer { level, is_crowded: self.len > FIT_IN_THE_CACHE, bundles: &mut self.bundles, outputs, workspace };
        while let Some(&Place { chunk, asleep }) = self.order.get(place) {
            let (number, next) = (chunk as usize, self.order.get(place + 1).map(|next| next.chunk as usize));
            let lanes = if asleep == 0 { ticking_lanes(&self.chunks[number], writer.outputs.clocks) } else { 0 };
            place += asleep.max(1) as usize;
            if lanes != 0 {
                match next.and_then(|next| self.chunks.get_disjoint_mut([number, next]).ok()) {
                    Some([chunk, next]) => writer.write(chunk, lanes, Some(&next.columns)),
                    None => writer.write(&mut self.chunks[number], lanes, None),
                }
                (first_asleep, written) = (place, written + lanes.count_ones());
            } else if next.is_some() && writer.outputs.clocks.any_stopped() {
                (self.order[first_asleep].asleep, self.any_asleep) = ((place - first_asleep) as u32, true);
            }
        }
        written
    }

    /// Lists, in order, the tweens that a host function shapes, but for some on paused clocks.
    pub fn list_hosted(&self, mut list: impl FnMut(NodeId)) {
        let mut place = 0;
        while let Some(&Place { chunk, asleep }) = self.order.get(place) {
            let Chunk { live, summary, columns, .. } = &self.chunks[chunk as usize];
            if asleep == 0 && summary.has([Mix::Hosted]) {
                set_bits(*live)
                    .filter(|&lane| columns.form[lane].is(Mix::Hosted))
                    .for_each(|lane| list(columns.tween[lane]));
            }
            place += asleep.max(1) as usize;
        }
    }

    /// They are in rank order.
    pub fn tweens(&self) -> impl Iterator<Item = NodeId> {
        let chunks = self.order.iter().map(|place| &self.chunks[place.chunk as usize]);
        chunks.flat_map(|chunk| set_bits(chunk.live).map(|lane| chunk.columns.tween[lane]))
    }

    pub fn clear(&mut self) {
        while let Some(Place { chunk, .. }) = self.order.pop() {
            for lane in set_bits(self.chunks[chunk as usize].live) {
                self.remove(self.chunks[chunk as usize].columns.tween[lane]);
            }
            self.free_chunk(chunk as usize);
        }
        (self.ceiling, self.any_asleep) = (Rank::default(), false);
    }

    /// Rows follow from the animations, so a checksum leaves them out. Copying them is quicker than working them out.
    pub fn persist(&mut self, archive: &mut Archive, rank_of: &dyn Fn(NodeId) -> Rank) {
        if archive.digest().is_some() {
            return;
        }
        // Packed rows are copied a chunk at a time, and fit in the least room that a trim leaves.
        self.pack_all(rank_of);
        let (count, additive) = archive.unhashed(&mut (self.len, self.additive));
        for place in 0..count / LANES {
            if archive.is_loading() {
                self.add_chunk(place, Rank::default());
            }
            let number = self.order[place].chunk as usize;
            self.chunks[number].persist_full(archive);
            if archive.is_loading() {
                self.reseat(number, 0);
                self.ceiling = rank_of(self.chunks[number].columns.tween[LANES - 1]);
            }
        }
        for lane in 0..count % LANES {
            if archive.is_loading() {
                let row = archive.unhashed(&mut Row::default());
                self.set_elsewhere(row, rank_of(row.tween), rank_of);
            } else {
                archive.unhashed(&mut self.chunks[self.order[count / LANES].chunk as usize].row(lane));
            }
        }
        (self.len, self.additive) = (count, additive);
    }

    pub fn validate(&self, rank_of: impl Fn(NodeId) -> Rank) {
        assert_eq!((self.order.len() + self.spare.len(), self.tweens().count()), (self.chunks.len(), self.len));
        self.bundles.validate(self.chunks.iter().flat_map(|Chunk { live, columns, .. }| {
            set_bits(*live).filter(|&lane| columns.form[lane].has_course()).map(|lane| columns.seated(lane))
        }));
        let mut highest = None;
        for number in self.order.iter().map(|place| place.chunk as usize) {
            let chunk = &self.chunks[number];
            assert!(highest < Some(chunk.floor));
            for lane in set_bits(chunk.live) {
                let (tween, rank) = (chunk.columns.tween[lane], rank_of(chunk.columns.tween[lane]));
                assert!(self.seat(tween) == Some((number, lane)) && lane < chunk.len);
                assert!(highest.replace(rank) < Some(rank) && chunk.floor <= rank && rank <= self.ceiling);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::ClockId;

    #[test]
    fn rows_stay_in_rank_order_however_they_come_and_go_in_the_least_room() {
        for tweens in [40, 64, 65, 1000] {
            let (mut rows, mut random) = (Rows::new(Heap::with_budget(0)), fastrand::Rng::with_seed(8));
            let mut stamps = vec![0; tweens + 1];
            let rank_with = |stamps: &[u64], tween: NodeId| Rank {
                stamp: stamps[tween.index()],
                position: 0.0,
                serial: tween.index() as u64,
            };
            rows.fit(tweens, tweens, tweens + 1, Fit::AtLeast, &|_| Rank::default()).unwrap();
            for stamp in 0..6000 {
                let tween = NodeId::at(random.usize(1..=tweens));
                rows.remove(tween);
                stamps[tween.index()] = if random.bool() { stamp } else { stamps[tween.index()] };
                let row = Row { count: 1, clock: ClockId::WALL, tween, ..Row::default() };
                rows.set(&row, rank_with(&stamps, tween), |tween| rank_with(&stamps, tween));
                if stamp % 500 == 499 {
                    let fit = Fit::Trimmed { oldest_save: u64::MAX };
                    rows.fit(tweens, 0, tweens + 1, fit, &|tween| rank_with(&stamps, tween)).unwrap();
                    rows.validate(|tween| rank_with(&stamps, tween));
                }
            }
            assert_eq!(rows.absolute_count(), rows.tweens().count());
        }
    }
}
