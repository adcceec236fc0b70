//! Up to 64 rows, stored by column.

use super::{Form, Rank, Row};
use crate::animation::Id;
use crate::curve::{Ease, Needs};

pub const LANES: usize = 64;

/// What all of a chunk's rows have in common. It errs towards "mixed" until the chunk is next compacted.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub needs: Needs,
    /// Each is None if the rows differ in it.
    pub ease: Option<Ease>,
    pub form: Option<Form>,
    pub clock: Option<u16>,
    pub rotations: bool,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CacheLine;

macro_rules! chunk {
    ($($column:ident: $type:ty,)+) => {
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct Chunk {
            /// A bit for each lane that holds a row.
            pub live: u64,
            /// Lanes from here on have not been used since the last compaction.
            pub len: usize,
            pub summary: Summary,
            /// No row here ranks lower, and none in earlier chunks as high.
            pub floor: Rank,
            /// Starts the columns on a cache line.
            aligned: [CacheLine; 0],
            $(pub $column: [$type; LANES],)+
        }

        impl Default for Chunk {
            fn default() -> Self {
                let (summary, floor) = Default::default();
                Self { live: 0, len: 0, summary, floor, aligned: [], $($column: [Default::default(); LANES],)+ }
            }
        }

        impl Chunk {
            #[inline(always)]
            pub fn row(&self, lane: usize) -> Row {
                Row { $($column: self.$column[lane % LANES],)+ }
            }

            #[inline(always)]
            fn store(&mut self, lane: usize, row: &Row) {
                $(self.$column[lane % LANES] = row.$column;)+
            }

            /// Moves the rows from `lane` on up by one, in a chunk with no holes.
            pub fn open(&mut self, lane: usize) {
                $(self.$column.copy_within(lane..self.len, lane + 1);)+
                self.live |= 1 << self.len;
                self.len += 1;
            }
        }
    };
}
// What every update reads comes first.
chunk! {
    begin: f64,
    rate: f64,
    address: u64,
    ends: [[f32; 4]; 2],
    form: Form,
    ease: Ease,
    clock: u16,
    first_parameter: f32,
    second_parameter: f32,
    arc: f32,
    property: u32,
    id: Id,
}

impl Chunk {
    pub fn count(&self) -> usize {
        self.live.count_ones() as usize
    }

    pub fn clear(&mut self) {
        (self.live, self.len, self.summary) = (0, 0, Summary::default());
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, row: &Row) {
        let summary = &mut self.summary;
        if self.len <= 1 && lane == 0 {
            (summary.ease, summary.form, summary.clock) = (Some(row.ease), Some(row.form), Some(row.clock));
        }
        summary.ease.take_if(|ease| *ease != row.ease);
        summary.form.take_if(|form| *form != row.form);
        summary.clock.take_if(|clock| *clock != row.clock);
        self.summary.needs = self.summary.needs.with(Needs::of(row.ease, [row.first_parameter, row.second_parameter]));
        self.summary.rotations |= row.form.mix == super::Mix::Slerp;
        self.store(lane, row);
    }

    /// Returns the row's lane.
    #[inline(always)]
    pub fn push(&mut self, row: &Row) -> usize {
        self.put(self.len, row);
        self.live |= 1 << self.len;
        self.len += 1;
        self.len - 1
    }
}
