//! The second pass over a chunk: mixing each row's value and writing it, in order.

use bytemuck::cast;
use fearless_simd::{Level, dispatch};

use super::chunk::{Chunk, lanes};
use super::ease::{Weights, weigh};
use super::{Batch, Form, Mix, Row};
use crate::abi::TweenWrite;
use crate::animation::Id;
use crate::memory;
use crate::path::{Block, Joint, Path};
use crate::store::Span;
use crate::value::{Quad, Type, lerp_from, quaternion};

/// What the batch needs from the engine.
pub trait Writer {
    fn points(&self, span: Span) -> &[Block];
    fn outgoing(&mut self, accessor: u16) -> &mut Outgoing;
    /// Writes a value that the batch has mixed but cannot deliver.
    fn write_mixed(&mut self, id: Id, value: &[Quad]);
    /// Works out and writes the value of a [`Mix::General`] row.
    fn write_general(&mut self, id: Id);
}

/// The values on their way to an accessor that takes batches.
#[derive(Default)]
pub struct Outgoing {
    /// Until they are delivered, each one's `value` holds an index into `values`, which may yet move.
    pub writes: Vec<TweenWrite>,
    pub values: Vec<Quad>,
}

impl Outgoing {
    pub fn push(&mut self, object: u64, property: u32, kind: Type, count: u8, value: &[Quad]) {
        self.writes.push(record(object, property, kind, count, self.values.len()));
        self.values.extend_from_slice(value);
    }
}

#[inline(always)]
fn record(object: u64, property: u32, kind: Type, count: u8, index: usize) -> TweenWrite {
    let value = std::ptr::without_provenance(index);
    TweenWrite { object, value, property, value_type: kind as u8, count, gone: 0, reserved: 0 }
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

    /// Chunks are not contiguous, so the CPU does not foresee the next. Each row written fetches one line of it.
    #[inline(always)]
    fn prefetch(&self, line: usize) {
        memory::prefetch(std::ptr::from_ref(self).addr() + line * memory::CACHE_LINE);
    }
}

impl Batch {
    /// Writes every row, given each clock's time.
    pub fn write(&mut self, level: Level, times: &[f64], weights: &mut Weights, writer: &mut impl Writer) {
        if self.untidy {
            self.tidy();
        }
        let mut chunks = self.order.iter().map(|&number| &*self.chunks.0[number as usize]).peekable();
        while let Some(chunk) = chunks.next() {
            let next = chunks.peek().copied().unwrap_or(chunk);
            dispatch!(level, simd => weigh(simd, chunk, times, weights));
            write_chunk(chunk, next, weights, writer);
        }
    }

    /// The tweens whose values the engine works out, in order.
    pub fn general_rows(&self) -> impl Iterator<Item = Id> {
        let chunks = self.order.iter().map(|&number| &*self.chunks.0[number as usize]);
        chunks.filter(|chunk| chunk.summary.form.is_none_or(|form| form.mix == Mix::General)).flat_map(|chunk| {
            lanes(chunk.live).filter(|&lane| chunk.form[lane].mix == Mix::General).map(|lane| chunk.id[lane])
        })
    }
}

fn write_chunk(chunk: &Chunk, next: &Chunk, weights: &Weights, writer: &mut impl Writer) {
    let lerp = |lane: usize| lerp_from(&chunk.ends[lane], weights.near[lane], weights.distance[lane]);
    let slerp =
        |lane: usize| quaternion::weigh(&chunk.ends[lane], [weights.of_ends[0][lane], weights.of_ends[1][lane]]);

    // A chunk of one form, the usual case, gets a loop with no branch in it.
    let form = chunk.summary.form.unwrap_or_default();
    match (form.mix, form.sink, form.count) {
        (Mix::Lerp, Form::MEMORY, 1) => return store_all::<1>(chunk, next, lerp),
        (Mix::Lerp, Form::MEMORY, 2) => return store_all::<2>(chunk, next, lerp),
        (Mix::Lerp, Form::MEMORY, 3) => return store_all::<3>(chunk, next, lerp),
        (Mix::Lerp, Form::MEMORY, 4) => return store_all::<4>(chunk, next, lerp),
        (Mix::Slerp, Form::MEMORY, _) => return store_all::<4>(chunk, next, slerp),
        (_, Form::MEMORY | Form::ENGINE, _) => {}
        (Mix::Lerp, sink, _) => return send_all(chunk, next, Type::F32, writer.outgoing(sink), lerp),
        (Mix::Slerp, sink, _) => return send_all(chunk, next, Type::Quaternion, writer.outgoing(sink), slerp),
        _ => {}
    }
    for lane in lanes(chunk.live).filter(|&lane| matches!(chunk.form[lane].mix, Mix::Spline | Mix::Lines)) {
        let blocks = writer.points(chunk.points(lane));
        memory::prefetch(
            blocks.as_ptr().addr().wrapping_add((size_of_val(blocks) as f32 * weights.eased[lane]) as usize),
        );
    }
    for lane in lanes(chunk.live) {
        next.prefetch(lane);
        let form = chunk.form[lane];
        match form.mix {
            Mix::Lerp => deliver(chunk, lane, Type::F32, &[lerp(lane)], writer),
            Mix::Slerp => deliver(chunk, lane, Type::Quaternion, &[slerp(lane)], writer),
            Mix::General => writer.write_general(chunk.id[lane]),
            Mix::Spline | Mix::Lines => {
                let blocks = writer.points(chunk.points(lane));
                let joint = if form.mix == Mix::Spline { Joint::CatmullRom } else { Joint::Linear };
                let width = usize::from(form.count).div_ceil(4);
                let path = Path { blocks, blocks_per_point: width, joint, spherical: false };
                let part = |block| path.block_at(block, weights.eased[lane].into()).map(|number| number as f32);
                if width == 1 {
                    let value = [part(0)];
                    deliver(chunk, lane, Type::F32, &value, writer);
                } else {
                    let value = [0, 1, 2, 3].map(|block| if block < width { part(block) } else { [0.0; 4] });
                    deliver(chunk, lane, Type::F32, &value[..width], writer);
                }
            }
        }
    }
}

#[inline(always)]
fn store_all<const N: usize>(chunk: &Chunk, next: &Chunk, value: impl Fn(usize) -> [f32; 4]) {
    for lane in lanes(chunk.live) {
        next.prefetch(lane);
        memory::write_floats::<N>(chunk.address[lane], value(lane));
    }
}

#[inline(always)]
fn send_all(chunk: &Chunk, next: &Chunk, kind: Type, outgoing: &mut Outgoing, value: impl Fn(usize) -> [f32; 4]) {
    // Counting the rows out tells `extend` their number, which spares it a check for each.
    let each_lane = || {
        let mut live = lanes(chunk.live);
        (0..chunk.count()).map(move |nth| (nth, live.next().unwrap_or(0)))
    };
    let (first, count) = (outgoing.values.len(), chunk.form[0].count);
    let write =
        |(nth, lane): (usize, usize)| record(chunk.address[lane], chunk.property[lane], kind, count, first + nth);
    outgoing.writes.extend(each_lane().map(write));
    outgoing.values.extend(each_lane().map(|(_, lane)| {
        next.prefetch(lane);
        cast::<_, Quad>(value(lane))
    }));
}

#[inline(always)]
fn deliver(chunk: &Chunk, lane: usize, kind: Type, value: &[[f32; 4]], writer: &mut impl Writer) {
    let Form { sink, count, .. } = chunk.form[lane];
    if sink == Form::MEMORY {
        return memory::write(chunk.address[lane], &bytemuck::cast_slice(value)[..usize::from(count) * 4]);
    }
    let quads: [Quad; 4] = std::array::from_fn(|index| value.get(index).map_or([0; 2], |&floats| cast(floats)));
    match sink {
        Form::ENGINE => writer.write_mixed(chunk.id[lane], &quads[..value.len()]),
        _ => writer.outgoing(sink).push(chunk.address[lane], chunk.property[lane], kind, count, &quads[..value.len()]),
    }
}
