//! The second pass over a chunk: mixing each row's value and writing it, in order.

use bytemuck::{cast, cast_slice};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4};

use super::chunk::{Chunk, Summary};
use super::ease::{Weights, weigh};
use super::outgoing::{Outgoing, record};
use super::{Batch, Form, Mix, Row};
use crate::animation::Id;
use crate::memory::{self, prefetch_item};
use crate::path::{Block, Joint, Path};
use crate::store::{Span, set_bits};
use crate::value::{Quad, Type, lerp_from, quaternion};

/// What the batch needs from the engine.
pub trait Writer {
    fn points(&self, span: Span) -> &[Block];
    fn outgoing(&mut self, accessor: u16) -> &mut Outgoing;
    /// For the tweens that are about to be given to the next two.
    fn prefetch(&self, ids: impl Iterator<Item = Id> + Clone);
    /// Writes a value that the batch has mixed but cannot deliver.
    fn write_mixed(&mut self, id: Id, value: &[Quad]);
    /// Works out and writes the value of a [`Mix::General`] row.
    fn write_general(&mut self, id: Id);
}

impl Row {
    /// The `ends` of a row that follows a path.
    pub fn path_ends(points: Span) -> [[f32; 4]; 2] {
        cast([points.to_bits(), 0, 0, 0])
    }
}

impl Chunk {
    #[inline(always)]
    fn points(&self, lane: usize) -> Span {
        Span::from_bits(cast::<_, [u64; 4]>(self.ends[lane])[0])
    }

    #[inline(always)]
    fn ticking_rows(&self, times: &[Option<f64>]) -> u64 {
        let ticks = |clock: u16| times[usize::from(clock)].is_some();
        match self.summary.clock {
            Some(clock) => self.live * u64::from(ticks(clock)),
            None => set_bits(self.live).fold(0, |rows, lane| rows | u64::from(ticks(self.clock[lane])) << lane),
        }
    }

    /// Fetches what `prefetch` does not reach, if the chunk before needed it, since neighbours tend to be alike.
    #[inline(always)]
    fn prefetch_rare_columns(&self, before: Summary) {
        if before.ease.is_none() {
            prefetch_item(&self.ease);
        }
        if before.needs.parameters() {
            [&self.first_parameter, &self.second_parameter].into_iter().for_each(prefetch_item);
        }
        if before.rotations {
            prefetch_item(&self.arc);
        }
        if before.form.is_none_or(|form| form.sink != Form::MEMORY) {
            prefetch_item(&self.property);
        }
    }

    /// Chunks are not contiguous, so the CPU does not foresee the next. Each row written fetches one line of it.
    #[inline(always)]
    fn prefetch(&self, line: usize) {
        memory::prefetch(std::ptr::from_ref(self).addr() + line * memory::CACHE_LINE);
    }
}

impl Batch {
    /// Writes every row whose clock has a time.
    pub fn write(&mut self, level: Level, times: &[Option<f64>], weights: &mut Weights, writer: &mut impl Writer) {
        if self.untidy {
            self.tidy();
        }
        let mut chunks = self.order.iter().map(|&number| &*self.chunks.0[number as usize]).peekable();
        while let Some(chunk) = chunks.next() {
            let (live, next) = (chunk.ticking_rows(times), chunks.peek().copied().unwrap_or(chunk));
            if live == 0 {
                continue;
            }
            next.prefetch_rare_columns(chunk.summary);
            let written = dispatch!(level, simd => {
                weigh(simd, chunk, times, weights);
                write_uniform(simd, chunk, live, next, weights, writer)
            });
            if !written {
                write_each(chunk, live, next, weights, writer);
            }
        }
    }

    /// The tweens whose values the engine works out, in order.
    pub fn general_rows(&self) -> impl Iterator<Item = Id> {
        let chunks = self.order.iter().map(|&number| &*self.chunks.0[number as usize]);
        chunks.filter(|chunk| chunk.summary.form.is_none_or(|form| form.mix == Mix::General)).flat_map(|chunk| {
            set_bits(chunk.live).filter(|&lane| chunk.form[lane].mix == Mix::General).map(|lane| chunk.id[lane])
        })
    }
}

/// Writes a chunk whose rows all go one simple way, the usual case, in a loop with no branch in it.
/// Returns false for any other.
#[inline(always)]
fn write_uniform<S: Simd>(
    simd: S,
    chunk: &Chunk,
    live: u64,
    next: &Chunk,
    weights: &Weights,
    writer: &mut impl Writer,
) -> bool {
    macro_rules! each_row {
        ($lane:ident => $action:expr) => {
            for $lane in set_bits(live) {
                next.prefetch($lane);
                $action
            }
        };
    }
    let Form { mix, count, sink } = chunk.summary.form.unwrap_or_default();
    let (address, mixer) = (&chunk.address, Mixer { simd, chunk, weights });
    match (mix, sink, count) {
        (Mix::Lerp, Form::MEMORY, 1) => each_row!(lane => memory::write_floats::<1>(address[lane], mixer.lerp(lane))),
        (Mix::Lerp, Form::MEMORY, 2) => each_row!(lane => memory::write_floats::<2>(address[lane], mixer.lerp(lane))),
        (Mix::Lerp, Form::MEMORY, 3) if live == u64::MAX => {
            for (lane, &address) in address.iter().enumerate() {
                next.prefetch(lane);
                memory::write_floats::<3>(address, mixer.lerp(lane));
            }
        }
        (Mix::Lerp, Form::MEMORY, 3) => each_row!(lane => memory::write_floats::<3>(address[lane], mixer.lerp(lane))),
        (Mix::Lerp, Form::MEMORY, _) => each_row!(lane => memory::write_floats::<4>(address[lane], mixer.lerp(lane))),
        (Mix::Slerp, Form::MEMORY, _) => each_row!(lane => memory::write_floats::<4>(address[lane], mixer.slerp(lane))),
        (Mix::Lerp | Mix::Slerp, _, _) if sink != Form::ENGINE => {
            let kind = if mix == Mix::Lerp { Type::F32 } else { Type::Quaternion };
            // Memory traffic is the cost here, so short values overlap the unused half of their quads.
            let (rows, stride) = (live.count_ones() as usize, usize::from(count).div_ceil(2));
            let (first, writes, values) = writer.outgoing(sink).extend(rows, rows * stride + 1);
            let mut nth = 0;
            each_row!(lane => {
                let value: Quad = cast(if mix == Mix::Lerp { mixer.lerp(lane) } else { mixer.slerp(lane) });
                let place = first.wrapping_add(nth * stride * size_of::<u64>());
                writes[nth] = record(address[lane], chunk.property[lane], kind, count, place);
                values[nth * stride..][..2].copy_from_slice(&value);
                nth += 1;
            });
        }
        _ => return false,
    }
    true
}

/// The formulas of `value::lerp` and `quaternion::weigh`, on all four components at once.
#[derive(Clone, Copy)]
struct Mixer<'a, S> {
    simd: S,
    chunk: &'a Chunk,
    weights: &'a Weights,
}

impl<S: Simd> Mixer<'_, S> {
    #[inline(always)]
    fn end(self, lane: usize, end: usize) -> f32x4<S> {
        f32x4::simd_from(self.simd, self.chunk.ends[lane][end])
    }

    #[inline(always)]
    fn lerp(self, lane: usize) -> [f32; 4] {
        let near = self.end(lane, self.weights.near[lane] as usize & 1);
        (near + (self.end(lane, 1) - self.end(lane, 0)) * self.weights.distance[lane]).into()
    }

    #[inline(always)]
    fn slerp(self, lane: usize) -> [f32; 4] {
        (self.end(lane, 0) * self.weights.of_ends[0][lane] + self.end(lane, 1) * self.weights.of_ends[1][lane]).into()
    }
}

#[inline(never)]
fn write_each(chunk: &Chunk, live: u64, next: &Chunk, weights: &Weights, writer: &mut impl Writer) {
    let lerp = |lane: usize| lerp_from(&chunk.ends[lane], weights.near[lane], weights.distance[lane]);
    let slerp =
        |lane: usize| quaternion::weigh(&chunk.ends[lane], [weights.of_ends[0][lane], weights.of_ends[1][lane]]);
    let is_the_engines = |&lane: &usize| chunk.form[lane].mix == Mix::General || chunk.form[lane].sink == Form::ENGINE;
    let engines = set_bits(live).filter(is_the_engines).fold(0, |rows, lane| rows | 1 << lane);
    writer.prefetch(set_bits(engines).map(|lane| chunk.id[lane]));
    for lane in set_bits(live).filter(|&lane| matches!(chunk.form[lane].mix, Mix::Spline | Mix::Lines)) {
        let blocks = writer.points(chunk.points(lane));
        memory::prefetch(
            blocks.as_ptr().addr().wrapping_add((size_of_val(blocks) as f32 * weights.eased[lane]) as usize),
        );
    }
    for lane in set_bits(live) {
        next.prefetch(lane);
        let form = chunk.form[lane];
        match form.mix {
            Mix::Lerp => deliver(chunk, lane, Type::F32, &[cast(lerp(lane))], writer),
            Mix::Slerp => deliver(chunk, lane, Type::Quaternion, &[cast(slerp(lane))], writer),
            Mix::General => writer.write_general(chunk.id[lane]),
            Mix::Spline | Mix::Lines => {
                let (blocks, width) = (writer.points(chunk.points(lane)), usize::from(form.count).div_ceil(4));
                let joint = if form.mix == Mix::Spline { Joint::CatmullRom } else { Joint::Linear };
                let (path, mut value) =
                    (Path { blocks, blocks_per_point: width, joint, spherical: false }, [[0; 2]; 4]);
                for (block, quad) in value.iter_mut().enumerate().take(width) {
                    *quad = cast(path.block_at(block, weights.eased[lane].into()).map(|number| number as f32));
                }
                deliver(chunk, lane, Type::F32, &value[..width], writer);
            }
        }
    }
}

#[inline(always)]
fn deliver(chunk: &Chunk, lane: usize, kind: Type, value: &[Quad], writer: &mut impl Writer) {
    let (Form { sink, count, .. }, address) = (chunk.form[lane], chunk.address[lane]);
    match sink {
        Form::MEMORY => memory::write(address, &cast_slice(value)[..usize::from(count) * size_of::<f32>()]),
        Form::ENGINE => writer.write_mixed(chunk.id[lane], value),
        _ => writer.outgoing(sink).push(address, chunk.property[lane], kind, count, value),
    }
}
