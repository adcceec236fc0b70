//! From each row's weights to its value, and from there to its target, in order.

use fearless_simd::{Level, Simd};

use super::chunk::{Chunk, Columns, Form, LANES};
use super::weigh::{GROUP, Times, Weights, ease_singles, part, part_mut};
use super::{Layers, Mix};
use crate::abi::TWEEN_MAX_TIME;
use crate::host::{Batch, SetterValues};
use crate::math::curve::Needs;
use crate::math::real::{Real, Singles, with_simd};
use crate::math::value::{Format, Lerp, Type, Value, raw_of_floats};
use crate::motion::{self, Courses, Sampled, slerp};
use crate::schedule::Clocks;
use crate::store::set_bits;
use crate::target::{Bindings, Sink, Sinks, Target, prefetch};

/// What a target holds, unless it takes a getter to tell.
pub fn read_directly(target: Target, clocks: &Clocks) -> Option<Value> {
    match target.sink() {
        Sink::Value => Some(Value::zero(target.format())),
        Sink::Memory(pointer) => Some(pointer.read(target.format())),
        Sink::ClockScale(clock) => Some(Value::from_blocks([Type::F64.encode([clocks[clock].scale, 0.0, 0.0, 0.0])])),
        Sink::Setter(_) | Sink::BatchSetter(_) => None,
    }
}

/// For a target that takes no setter.
pub fn write_directly(target: Target, value: &Value, clocks: &mut Clocks) {
    match target.sink() {
        Sink::Memory(pointer) => pointer.write(target.format(), value),
        Sink::ClockScale(clock) => {
            let [scale, ..] = Type::F64.decode(value.0[0]);
            if !scale.is_nan() {
                clocks[clock].scale = scale.clamp(-TWEEN_MAX_TIME, TWEEN_MAX_TIME);
            }
        }
        Sink::Value | Sink::Setter(_) | Sink::BatchSetter(_) => {}
    }
}

/// What rows are written from and to. Room has been made for one value of each binding.
pub struct Outputs<'a> {
    pub courses: &'a Courses,
    pub bindings: &'a Bindings,
    pub clocks: &'a mut Clocks,
    pub layers: &'a mut Layers,
    pub setter_values: &'a mut SetterValues,
    pub batch: &'a mut Batch,
}

impl Outputs<'_> {
    #[inline(always)]
    fn send(&mut self, sink: Sink, format: Format, value: &Value) {
        match sink {
            Sink::Setter(binding) => self.setter_values.push(binding, format, value),
            Sink::BatchSetter(binding) => self.batch.push(&self.bindings[binding], value),
            _ => write_directly(Target::new(sink, format), value, self.clocks),
        }
    }
}

#[inline]
pub(super) fn ticking_lanes(chunk: &Chunk, clocks: &Clocks) -> u64 {
    match chunk.summary.common(Form::CLOCK) {
        _ if !clocks.any_stopped() || chunk.live == 0 => chunk.live,
        Some(form) => chunk.live * u64::from(clocks[form.clock()].is_ticking),
        None => set_bits(chunk.live)
            .fold(0, |lanes, lane| lanes | u64::from(clocks[chunk.columns.form[lane].clock()].is_ticking) << lane),
    }
}

/// What single precision gives for a chunk whose rows cannot be stored as they are mixed.
#[repr(align(64))]
struct Mixed {
    eased: [f32; LANES],
    floats: [[f32; LANES]; 4],
}

pub(super) fn write_chunk(level: Level, chunk: &Chunk, lanes: u64, next: &Chunk, outputs: &mut Outputs) {
    let (summary, mut room) = (chunk.summary, None);
    let times = Times::of(chunk, lanes, outputs.clocks, &mut room);
    if !summary.has_courses() && lanes & !chunk.columns.sinks.in_memory() == 0 {
        return mix_plain(level, chunk, lanes, next, &times, None);
    }
    let mut mixed = Mixed { eased: [0.0; LANES], floats: [[0.0; LANES]; 4] };
    if summary.has([Mix::Lerp, Mix::Slerp, Mix::SingleEase]) {
        mix_plain(level, chunk, lanes, next, &times, Some(&mut mixed));
    }
    if summary.has_courses() {
        let weights = Weights::new(level, chunk, lanes, &times, &mixed.eased, outputs.courses);
        with_simd!(level, simd => write_each(simd, &chunk.columns, lanes, &mixed, &weights, outputs));
    } else {
        set_bits(lanes).for_each(|lane| write_plain(&chunk.columns, lane, &mixed, outputs));
    }
}

/// Eases every lane in single precision and mixes the plain ones. Without `mixed` to keep the results in, all the rows
/// are plain and in memory, and are stored at once.
#[inline(never)]
fn mix_plain(level: Level, chunk: &Chunk, lanes: u64, next: &Chunk, times: &Times, mixed: Option<&mut Mixed>) {
    match chunk.summary.needs {
        // Compiled apart, the polynomials keep everything in registers.
        needs if needs.only_powers() && !chunk.summary.has([Mix::Slerp]) => {
            with_simd!(level, simd => mix_groups(simd, chunk, lanes, next, times, (needs.among_powers(), false), mixed))
        }
        needs => {
            with_simd!(level, simd => mix_groups(simd, chunk, lanes, next, times, (needs, chunk.summary.has([Mix::Slerp])), mixed))
        }
    }
}

#[inline(always)]
fn mix_groups<S: Simd>(
    simd: S,
    chunk: &Chunk,
    lanes: u64,
    next: &Chunk,
    times: &Times,
    (needs, has_rotations): (Needs, bool),
    mut mixed: Option<&mut Mixed>,
) {
    let (columns, count) = (&*chunk.columns, chunk.summary.common(Form::COUNT).map(Form::count));
    for group in 0..LANES / GROUP {
        prefetch_group(next, group);
        if (lanes >> (group * GROUP)) as u16 == 0 {
            continue;
        }
        let eased = ease_singles(simd, chunk, needs, times, group);
        let (lerp, mut floats) = (Lerp::new(eased), [eased; 4]);
        for (part_number, [start, end]) in columns.ends.iter().enumerate() {
            if part_number < count.unwrap_or(4) {
                floats[part_number] =
                    lerp.mix(Singles::new(simd, *part(start, group)), Singles::new(simd, *part(end, group)));
            }
        }
        if has_rotations {
            mix_rotations(simd, columns, group, eased, &mut floats);
        }
        let floats = [floats[0].lanes(), floats[1].lanes(), floats[2].lanes(), floats[3].lanes()];
        match &mut mixed {
            None => store_group(columns, group, lanes, count, &floats),
            Some(mixed) => {
                *part_mut(&mut mixed.eased, group) = eased.lanes();
                mixed.floats.iter_mut().zip(floats).for_each(|(column, floats)| *part_mut(column, group) = floats);
            }
        }
    }
}

/// Chunks are not contiguous, so the CPU does not foresee the next.
#[inline(always)]
fn prefetch_group(chunk: &Chunk, group: usize) {
    let (columns, lane) = (&*chunk.columns, group * GROUP);
    let fetch = |address: *const u8| prefetch(address.addr());
    for lane in [lane, lane + GROUP / 2] {
        fetch((&raw const columns.begin[lane]).cast());
        fetch((&raw const columns.rate[lane]).cast());
        columns.sinks.prefetch(lane);
    }
    let count = chunk.summary.common(Form::COUNT).map_or(4, Form::count);
    for (_, ends) in columns.ends.iter().enumerate().filter(|&(part, _)| part < count.max(1)) {
        ends.iter().for_each(|end| fetch((&raw const end[lane]).cast()));
    }
    if chunk.summary.common(Form::EASE | Form::COUNT).is_none() {
        fetch((&raw const columns.form[lane]).cast());
    }
}

#[inline(always)]
fn mix_rotations<S: Simd>(simd: S, columns: &Columns, group: usize, eased: Singles<S>, floats: &mut [Singles<S>; 4]) {
    let (mut ends, mut rotations) = ([[eased; 4]; 2], [0.0; GROUP]);
    for (part_number, [start, end]) in columns.ends.iter().enumerate() {
        (ends[0][part_number], ends[1][part_number]) =
            (Singles::new(simd, *part(start, group)), Singles::new(simd, *part(end, group)));
    }
    for (lane, form) in part::<_, GROUP>(&columns.form, group).iter().enumerate() {
        rotations[lane] = f32::from(u8::from(form.is(Mix::Slerp)));
    }
    let is_rotation = eased.constant(0.0).below(Singles::new(simd, rotations));
    for (float, turned) in floats.iter_mut().zip(slerp(ends, eased)) {
        *float = Singles::select(is_rotation, turned, *float);
    }
}

/// Rows of one length, the usual case, are stored in pairs of floats.
#[inline(always)]
fn store_group(columns: &Columns, group: usize, lanes: u64, count: Option<usize>, [x, y, z, w]: &[[f32; GROUP]; 4]) {
    #[inline(always)]
    fn paired(first: &[f32; GROUP], second: &[f32; GROUP]) -> [[f32; 2]; GROUP] {
        let mut pairs = [[0.0; 2]; GROUP];
        for lane in 0..GROUP {
            pairs[lane] = [first[lane], second[lane]];
        }
        pairs
    }
    let (sinks, first): (&Sinks, _) = (&columns.sinks, group * GROUP);
    let (xy, zw) = (paired(x, y), paired(z, w));
    match count {
        Some(1) => sinks.for_each_pointer(first, lanes, |lane, pointer| pointer.write_floats_at(0, [x[lane]])),
        Some(2) => sinks.for_each_pointer(first, lanes, |lane, pointer| pointer.write_floats_at(0, xy[lane])),
        Some(3) => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats_at(0, xy[lane]);
            pointer.write_floats_at(2, [z[lane]]);
        }),
        Some(_) => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats_at(0, xy[lane]);
            pointer.write_floats_at(2, zw[lane]);
        }),
        None => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats(columns.form[(first + lane) % LANES].count(), |part| [x, y, z, w][part][lane]);
        }),
    }
}

#[inline(always)]
fn write_plain(columns: &Columns, lane: usize, mixed: &Mixed, outputs: &mut Outputs) {
    let float = |part: usize| mixed.floats[part][lane];
    match columns.sinks.get(lane) {
        Sink::Memory(pointer) => pointer.write_floats(columns.form[lane].count(), float),
        // Of the format, only that it has one block matters here.
        sink => outputs.send(sink, Format::default(), &Value::from_blocks([raw_of_floats(std::array::from_fn(float))])),
    }
}

#[inline(always)]
fn write_each<S: Simd>(
    simd: S,
    columns: &Columns,
    lanes: u64,
    mixed: &Mixed,
    weights: &Weights,
    outputs: &mut Outputs,
) {
    let (courses, mut value) = (outputs.courses, Value::default());
    for lane in set_bits(lanes) {
        if !columns.form[lane].has_course() {
            write_plain(columns, lane, mixed, outputs);
            continue;
        }
        let (sampler, sink, layer) =
            (courses.sampler(columns.course(lane)), columns.sinks.get(lane), columns.layer(lane));
        let (format, cycle) = (sampler.format(), sampler.row_cycle());
        let its_weights = motion::Weights { eased: weights.eased[lane], carried: weights.carried[lane] };
        for block in 0..format.width() {
            let sampled = match sampler.answer(block) {
                Some(raw) => Sampled::Value(raw),
                None => sampler.block(simd, cycle, weights.progress[lane], its_weights, block),
            };
            match (layer, sink) {
                (Some(layer), _) => outputs.layers.set_running_offset(layer, block, sampled.offset(format.kind())),
                (None, Sink::Memory(pointer)) => pointer.write_block(format, block, sampled.raw(format.kind())),
                (None, _) => value.0[block] = sampled.raw(format.kind()),
            }
        }
        if layer.is_none() && !matches!(sink, Sink::Memory(_)) {
            outputs.send(sink, format, &value);
        }
    }
}
