//! Computing a chunk's values and handing them to their targets, in order.

use std::array::from_fn;
use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::cast;
use fearless_simd::Level;

use super::bundle::Bundle;
use super::bundles::Bundles;
use super::chunk::{Chunk, Columns, Form, LANES};
use super::plain::{self, Ahead, Eased, Shares, Words, groups, part};
use super::{Layers, Mix, Outputs, track};
use crate::host::{Batch, SetterValues};
use crate::math::value::{Packed, Raw, Type, Value};
use crate::motion::{Motion, Outcome, Sampled, Shape};
use crate::schedule::Clocks;
use crate::store::set_bits;
use crate::target::{Bindings, prefetch_item};

#[inline]
pub(super) fn ticking_lanes(chunk: &Chunk, clocks: &Clocks) -> u64 {
    match chunk.summary.common(Form::CLOCK) {
        _ if !clocks.any_stopped() || chunk.live == 0 => chunk.live,
        Some(form) => chunk.live * u64::from(clocks[form.clock()].is_ticking),
        None => set_bits(chunk.live)
            .fold(0, |lanes, lane| lanes | u64::from(clocks[chunk.columns.form[lane].clock()].is_ticking) << lane),
    }
}

/// The values of a chunk's rows on their way to their targets.
#[repr(C, align(64))]
struct Values {
    /// They are laid out as the host's. What lies past a value's components is not zero.
    words: [Words; 4],
    /// These lanes have components of 8 bytes, and of 1. The rest have 4.
    long: u64,
    short: u64,
    /// These lanes' values are not here, and are written one by one.
    alone: u64,
}

impl Values {
    #[inline(always)]
    fn raw(&self, lane: usize) -> Raw {
        from_fn(|word| self.words[word][lane % LANES])
    }
}

/// What the chunks of one update work in.
pub(super) struct Workspace {
    shares: Shares,
    /// They are made when a chunk first needs them.
    values: Option<Values>,
}

impl Workspace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { shares: Shares([0.0; LANES]), values: None }
    }
}

/// Writes the chunks of one update in turn.
pub(super) struct Writer<'a, 'b> {
    pub level: Level,
    /// There are more rows than the cache holds.
    pub is_crowded: bool,
    pub bundles: &'a mut Bundles,
    pub outputs: &'a mut Outputs<'b>,
    pub workspace: &'a mut Workspace,
}

impl Writer<'_, '_> {
    /// The `next` columns are fetched meanwhile.
    #[inline]
    pub fn write(&mut self, chunk: &mut Chunk, lanes: u64, next: Option<&Columns>) {
        let (level, summary, mut at_keys) = (self.level, chunk.summary, 0);
        let is_usual = summary.has_only([Mix::Lerp, Mix::TrackLerp]) && lanes & !chunk.columns.sinks.in_memory() == 0;
        if self.is_crowded && !is_usual {
            prefetch_setters(&chunk.columns, lanes & !chunk.columns.sinks.in_memory(), self.outputs.bindings);
        }
        let count = summary.common(Form::COUNT).filter(|_| is_usual).map(Form::count);
        let eased = match summary.common(Form::CLOCK) {
            Some(form) if count.is_some() && summary.has_only([Mix::Lerp]) => {
                Eased::At(self.outputs.clocks[form.clock()].goal, summary.eases)
            }
            _ => {
                at_keys = self.find_shares(chunk, lanes);
                Eased::Found(&self.workspace.shares)
            }
        };
        let ahead = next.map(|columns| Ahead { columns, has_targets: self.is_crowded });
        match count {
            Some(1) => plain::mix_and_store::<1>(level, &chunk.columns, lanes, eased, ahead),
            Some(2) => plain::mix_and_store::<2>(level, &chunk.columns, lanes, eased, ahead),
            Some(3) => plain::mix_and_store::<3>(level, &chunk.columns, lanes, eased, ahead),
            Some(_) => plain::mix_and_store::<4>(level, &chunk.columns, lanes, eased, ahead),
            None => self.write_variety(chunk, lanes, at_keys, next),
        }
    }

    /// Eases the plain rows and the tracks. Returns the tracks that are at a key.
    #[inline]
    fn find_shares(&mut self, chunk: &mut Chunk, lanes: u64) -> u64 {
        let (level, shares, Outputs { tracks, clocks, .. }) = (self.level, &mut self.workspace.shares, &*self.outputs);
        if chunk.summary.has([Mix::Lerp, Mix::Slerp]) {
            plain::find_progress(level, chunk, lanes, clocks, shares);
            plain::ease(level, lanes, chunk.summary.eases, &chunk.columns.form, shares);
        }
        match lanes & chunk.lanes_of(level, [Mix::TrackLerp, Mix::TrackSlerp]) {
            0 => 0,
            lanes => track::find_legs(level, chunk, lanes, (tracks, clocks), shares),
        }
    }

    #[inline(never)]
    fn write_variety(&mut self, chunk: &mut Chunk, lanes: u64, at_keys: u64, next: Option<&Columns>) {
        let Self { level, bundles, outputs, workspace: Workspace { shares, values }, .. } = self;
        let values = values.get_or_insert_with(|| Values { words: [[0; LANES]; 4], long: 0, short: 0, alone: 0 });
        let shaped = lanes & chunk.lanes_of(*level, [Mix::Course, Mix::Hosted]);
        values.alone = lanes & chunk.lanes_of(*level, [Mix::SampledTrack]);
        if lanes & !shaped & !values.alone != 0 {
            let rotations = lanes & chunk.lanes_of(*level, [Mix::Slerp, Mix::TrackSlerp]) & !at_keys;
            next.into_iter().for_each(|next| groups(u64::MAX).for_each(|group| next.prefetch_group(group)));
            let [xy, zw, ..] = &mut values.words;
            plain::mix(*level, chunk, [lanes & !shaped, rotations], shares, [xy, zw]);
        } else {
            next.into_iter().for_each(Columns::prefetch_seats);
            if shaped == chunk.live && !chunk.summary.has_only([Mix::Course, Mix::Hosted]) {
                chunk.summarise();
            }
        }
        // Nothing comes between the rows of such a chunk, so each can be stored as soon as it is computed.
        let stores = lanes & !(shaped & chunk.columns.sinks.in_memory()) == 0;
        let done = gather(*level, &mut chunk.columns, (shaped, stores), bundles, outputs, values);
        let mut write_alone = |lane, outputs: &mut Outputs| {
            if write_wide(*level, &chunk.columns, lane, bundles, outputs).is_none() {
                write_alone(*level, &chunk.columns, lane, bundles, outputs);
            }
        };
        hand_over(chunk, lanes & !done, values, outputs, &mut write_alone);
    }
}

/// Waiting for them together is quicker than for each in its turn.
#[inline(never)]
fn prefetch_setters(rows: &Columns, lanes: u64, bindings: &Bindings) {
    // Two that were made one after the other share a cache line.
    for id in set_bits(lanes & 0x5555_5555_5555_5555).filter_map(|lane| rows.sinks.get(lane).binding()) {
        prefetch_item(bindings.setter(id));
    }
}

/// Takes the values of these lanes' courses from their bundles. Returns the lanes that are done, as their values
/// have gone to layers or, if it `stores`, to memory.
#[inline(never)]
fn gather(
    level: Level,
    rows: &mut Columns,
    (mut lanes, stores): (u64, bool),
    bundles: &mut Bundles,
    Outputs { courses, clocks, layers, .. }: &mut Outputs,
    values: &mut Values,
) -> u64 {
    let (mut done, mut long, mut short) = (0, 0, 0);
    while let Some(lane) = set_bits(lanes).next().map(|lane| lane % LANES) {
        let (seated @ (seat, _), mut run) = (rows.seated(lane), 1 << lane);
        match bundles.computed(level, seated, courses, clocks) {
            Some(bundle) => {
                // Rows that began one after another are side by side in their bundle too.
                let mut len = 1;
                if rows.seat(lane + 1).0 == seat.0 + 1 {
                    let most = ((lanes >> lane) & bundle.ready_from(seat.lane())).trailing_ones() as usize;
                    len = rows.count_same(lane, bundle.courses(seat.lane(), most));
                    run = ((1 << len) - 1) << lane;
                }
                if bundle.class.width > 1 || bundle.class.shape == Shape::Wide {
                    values.alone |= run;
                } else if bundle.size == 0 {
                    let left = set_offsets(bundle, seat.lane(), rows, lane..lane + len, layers);
                    (done, values.alone) = (done | run & !left, values.alone | left);
                } else if stores && values.alone == 0 {
                    bundle.store(seat.lane(), len, &rows.sinks, lane);
                    done |= run;
                } else {
                    bundle.copy_words(seat.lane(), len, &mut values.words, lane);
                    long |= run * u64::from(bundle.size >> 3);
                    short |= run * u64::from(bundle.size & 1);
                }
            }
            None => {
                rows.set_seat(lane, bundles.seat(seated, rows.timing(lane), courses, clocks));
                values.alone |= 1 << lane;
            }
        }
        lanes &= !run;
    }
    (values.long, values.short) = (long, short);
    done
}

/// For rows whose values are offsets, and whose lanes in the bundle start at `first`. Returns those that have no layer.
#[inline(never)]
fn set_offsets(bundle: &Bundle, first: usize, rows: &Columns, lanes: Range<usize>, layers: &mut Layers) -> u64 {
    let mut left = 0;
    for (own, lane) in (first..).zip(lanes) {
        match rows.layer(lane) {
            Some(layer) => layers.set_running_offset(layer, 0, offset(bundle, own, bundle.class.count.into())),
            None => left |= 1 << lane,
        }
    }
    left
}

/// The offset of an additive lane, which has `count` components.
#[inline(always)]
fn offset(bundle: &Bundle, lane: usize, count: usize) -> [f64; 4] {
    let offset = match bundle.class.outcome {
        Outcome::Along(_) | Outcome::Oscillation => cast(bundle.raw(lane)),
        Outcome::Value(space) | Outcome::Offset(space) => space.kind.decode(bundle.raw(lane)),
    };
    from_fn(|part| if part < count { offset[part] } else { 0.0 })
}

/// Memory is written in rank order, and so are setters' values. The order between the two does not show.
#[inline]
fn hand_over(
    chunk: &Chunk,
    lanes: u64,
    values: &Values,
    outputs: &mut Outputs,
    write_alone: &mut dyn FnMut(usize, &mut Outputs),
) {
    let (rows, count) = (&*chunk.columns, chunk.summary.common(Form::COUNT).map(Form::count));
    let (in_memory, unusual) = (lanes & rows.sinks.in_memory(), values.alone | values.long | values.short);
    match count {
        Some(count) if in_memory & unusual == 0 => store_usual(rows, in_memory, count, values),
        Some(count) if in_memory & !values.long == 0 => store_long(rows, in_memory, count, values),
        _ => rows.sinks.for_each(in_memory, |lane, pointer| {
            let count = rows.form[lane].count();
            if unusual >> lane & 1 == 0 {
                let floats: [f32; 4] = cast([values.words[0][lane], values.words[1][lane]]);
                pointer.write_floats(count, |part| floats[part % 4]);
            } else if values.alone >> lane & 1 != 0 {
                write_alone(lane, outputs);
            } else {
                let kind = if values.long >> lane & 1 != 0 { Type::F64 } else { Type::Color8 };
                pointer.write_block(kind, 0..count, values.raw(lane));
            }
        }),
    }
    match lanes & !in_memory {
        0 => {}
        others if others & (values.alone | values.long) == 0 => {
            let Outputs { bindings, setter_values, batch, .. } = outputs;
            send_usual(rows, others, values, bindings, setter_values, batch)
        }
        others => set_bits(others).for_each(|lane| match values.alone >> lane & 1 {
            0 => outputs.send_words(rows.sinks.get(lane), values.raw(lane)),
            _ => write_alone(lane, outputs),
        }),
    }
}

/// For rows that are not in memory and whose values take two words at most. A clock's scale does not, and a tween of
/// its own value has no row, so these all have setters.
/// The lists are separate arguments so that the compiler knows that nothing else changes them.
#[inline(never)]
fn send_usual(
    rows: &Columns,
    lanes: u64,
    Values { words: [xy, zw, ..], .. }: &Values,
    bindings: &Bindings,
    setter_values: &mut SetterValues,
    batch: &mut Batch,
) {
    let (batched, single) = (lanes & rows.sinks.batched(), lanes & !rows.sinks.batched());
    let (id, pair) = (|lane: usize| rows.sinks.binding(lane), |lane: usize| [xy[lane % LANES], zw[lane % LANES]]);
    set_bits(single).for_each(|lane| setter_values.push(id(lane), bindings.setter(id(lane)), &[pair(lane)]));
    match batched {
        0 => {}
        u64::MAX => batch.push_pairs(LANES, bindings, id, pair),
        _ => {
            let lanes: ArrayVec<_, LANES> = set_bits(batched).collect();
            batch.push_pairs(lanes.len(), bindings, |nth| id(lanes[nth]), |nth| pair(lanes[nth]));
        }
    }
}

/// For rows that all have `count` components of 4 bytes.
#[inline(never)]
fn store_usual(rows: &Columns, lanes: u64, count: usize, Values { words: [xy, zw, ..], .. }: &Values) {
    for group in groups(lanes) {
        let pairs = [part(xy, group), part(zw, group)];
        match count {
            1 => plain::store::<1>(rows, group, lanes, pairs),
            2 => plain::store::<2>(rows, group, lanes, pairs),
            3 => plain::store::<3>(rows, group, lanes, pairs),
            _ => plain::store::<4>(rows, group, lanes, pairs),
        }
    }
}

/// For rows that all have `count` components of 8 bytes.
#[inline(never)]
fn store_long(rows: &Columns, lanes: u64, count: usize, Values { words: [x, y, z, w], .. }: &Values) {
    match count {
        1 => rows.sinks.for_each(lanes, |lane, pointer| pointer.write_at(0, [x[lane]])),
        2 => rows.sinks.for_each(lanes, |lane, pointer| pointer.write_at(0, [x[lane], y[lane]])),
        3 => rows.sinks.for_each(lanes, |lane, pointer| pointer.write_at(0, [x[lane], y[lane], z[lane]])),
        _ => rows.sinks.for_each(lanes, |lane, pointer| pointer.write_at(0, [x[lane], y[lane], z[lane], w[lane]])),
    }
}

/// Returns None unless the row's bundle has it as a wide vector.
#[inline]
fn write_wide(level: Level, rows: &Columns, lane: usize, bundles: &mut Bundles, outputs: &mut Outputs) -> Option<()> {
    let seated @ (seat, _) = rows.form[lane].has_course().then(|| rows.seated(lane))?;
    let bundle = bundles.computed(level, seated, outputs.courses, outputs.clocks)?;
    let Outcome::Along(format) = bundle.class.outcome else { return None };
    let mut packed = Packed::default();
    bundle.mix_wide(level, seat.lane(), &mut packed);
    outputs.send_packed(rows.sinks.get(lane), format, &packed);
    Some(())
}

/// Writes a row that has several lanes of a bundle, or that has to be sampled.
#[inline(never)]
fn write_alone(level: Level, rows: &Columns, lane: usize, bundles: &mut Bundles, outputs: &mut Outputs) {
    let (id, progress, layer) = (rows.tween[lane], rows.timing(lane).progress(outputs.clocks), rows.layer(lane));
    let (mut blocks, mut value) = ([Sampled::Value(Raw::default()); 4], Value::default());
    let format = if rows.form[lane].is(Mix::SampledTrack) {
        let motion = Motion::of(outputs.tree, outputs.courses, outputs.tracks, id);
        let of_course = outputs.tree.extra(id).course.map(|course| outputs.courses.sampler(course).row_cycle());
        let cycle = of_course.unwrap_or_else(|| motion.cycle(outputs.tree.repeat(id).iteration));
        blocks = motion.track().map_or(blocks, |track| track.value(cycle, progress).0.map(Sampled::Value));
        motion.format()
    } else {
        let (seated @ (seat, _), sampler) = (rows.seated(lane), outputs.courses.sampler(rows.seated(lane).1));
        let (format, cycle) = (sampler.format(), sampler.row_cycle());
        let blocks = blocks.iter_mut().enumerate().take(format.width());
        if let Some(bundle) = bundles.computed(level, seated, outputs.courses, outputs.clocks) {
            blocks.for_each(|(block, sampled)| {
                *sampled = match layer {
                    Some(_) => Sampled::Offset(offset(bundle, seat.lane() + block, format.parts(block).len())),
                    None => Sampled::Value(bundle.raw(seat.lane() + block)),
                }
            });
        } else {
            let weights = sampler.weights_as_a_row(cycle, progress);
            blocks.for_each(|(block, sampled)| {
                *sampled = sampler
                    .answer(block)
                    .map_or_else(|| sampler.sample(cycle, progress, weights, block), Sampled::Value)
            });
        }
        format
    };
    for (block, sampled) in blocks.into_iter().enumerate().take(format.width()) {
        match layer {
            Some(layer) => outputs.layers.set_running_offset(layer, block, sampled.offset(format.kind())),
            None => value.0[block] = sampled.raw(format.kind()),
        }
    }
    if layer.is_none() {
        outputs.send(rows.sinks.get(lane), format, &value);
    }
}
