//! From each row's weights to its value, and from there to its target, in order.

use std::mem::offset_of;
use std::ptr;

use fearless_simd::{Level, Simd};

use super::chunk::{Chunk, Columns, Form, LANES};
use super::light::{self, Light};
use super::weigh::{GROUP, Times, Weigher, Weights, ease_singles, part, part_mut};
use super::{Layers, Mix};
use crate::abi::TWEEN_MAX_TIME;
use crate::host::{Batch, SetterValues};
use crate::math::real::{Real, Singles, with_simd};
use crate::math::value::{Format, Lerp, Raw, Type, Value, raw_of_floats, specialise};
use crate::motion::{self, Courses, Sampled, slerp};
use crate::schedule::Clocks;
use crate::store::set_bits;
use crate::target::{Bindings, CACHE_LINE, Sink, Sinks, Target, prefetch};

/// What a target holds, unless it takes a getter to tell.
#[inline(never)]
pub fn read_directly(target: Target, clocks: &Clocks) -> Option<Value> {
    match target.sink() {
        Sink::Value => Some(Value::zero(target.format())),
        Sink::Memory(pointer) => Some(pointer.read(target.format())),
        Sink::ClockScale(clock) => Some(Value::from_blocks([Type::F64.encode([clocks[clock].scale, 0.0, 0.0, 0.0])])),
        Sink::Setter(_) | Sink::BatchSetter(_) => None,
    }
}

/// For a target that takes no setter.
#[inline(never)]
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
    /// For a value of one block.
    #[inline(always)]
    fn send_block(&mut self, sink: Sink, raw: Raw) {
        match sink {
            Sink::Setter(binding) => self.setter_values.push(binding, &self.bindings[binding], &[raw]),
            Sink::BatchSetter(binding) => self.batch.push_packed(&self.bindings[binding], &[raw]),
            // Only a clock's scale is left, which has one format.
            _ => self.send(sink, Format::default(), &Value::from_blocks([raw])),
        }
    }

    #[inline(never)]
    fn send(&mut self, sink: Sink, format: Format, value: &Value) {
        match sink {
            Sink::Setter(binding) => self.setter_values.push(
                binding,
                &self.bindings[binding],
                &value.pack(format).as_chunks().0[..format.width()],
            ),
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

/// What chunks that are not all plain need for their results. It is made once in an update, if at all.
pub(super) struct Workspace {
    mixed: Mixed,
    weigher: Weigher,
    light: Light,
}

pub(super) fn write_chunk(
    level: Level,
    chunk: &Chunk,
    lanes: u64,
    next: &Chunk,
    workspace: &mut Option<Workspace>,
    outputs: &mut Outputs,
) {
    let (summary, mut room) = (chunk.summary, None);
    let times = Times::of(chunk, lanes, outputs.clocks, &mut room);
    if !summary.has_courses() && lanes & !chunk.columns.sinks.in_memory() == 0 {
        return mix_plain(level, chunk, lanes, next, &times, None);
    }
    let Workspace { mixed, weigher, light } = match workspace {
        Some(workspace) => workspace,
        None => workspace.insert(Workspace {
            mixed: Mixed { eased: [0.0; LANES], floats: [[0.0; LANES]; 4] },
            weigher: Weigher::new(),
            light: [[0.0; 4]; LANES],
        }),
    };
    if summary.has([Mix::Lerp, Mix::Slerp, Mix::SingleEase]) {
        mix_plain(level, chunk, lanes, next, &times, Some(mixed));
    }
    if summary.has_courses() {
        let weights = weigher.weigh(level, chunk, lanes, &times, &mixed.eased, outputs.courses);
        with_simd!(level, simd => {
 let colors = lanes & chunk.lanes_where(Form::LIGHT, Form::has_light);
 if colors != 0 { light::encode(simd, &chunk.columns, colors, weights, outputs.courses.lines(), light); } });
        with_simd!(level, simd => write_each(simd, level, &chunk.columns, lanes, (mixed, weights, light), outputs));
    } else {
        set_bits(lanes).for_each(|lane| write_plain(&chunk.columns, lane, mixed, outputs));
    }
}

/// Eases every lane in single precision and mixes the plain ones. Without `mixed` to keep the results in, all the rows
/// are plain and in memory, and are stored at once.
#[inline(never)]
fn mix_plain(level: Level, chunk: &Chunk, lanes: u64, next: &Chunk, times: &Times, mixed: Option<&mut Mixed>) {
    match chunk.summary.needs.only_powers() && !chunk.summary.has([Mix::Slerp]) {
        // Compiled apart, the polynomials keep everything in registers.
        true => with_simd!(level, simd => mix_groups(simd, chunk, lanes, next, times, true, mixed)),
        false => with_simd!(level, simd => mix_groups(simd, chunk, lanes, next, times, false, mixed)),
    }
}

#[inline(always)]
fn mix_groups<S: Simd>(
    simd: S,
    chunk: &Chunk,
    lanes: u64,
    next: &Chunk,
    times: &Times,
    has_only_powers: bool,
    mut mixed: Option<&mut Mixed>,
) {
    let (columns, count) = (&*chunk.columns, chunk.summary.common(Form::COUNT).map(Form::count));
    let needs = if has_only_powers { chunk.summary.needs.among_powers() } else { chunk.summary.needs };
    for group in 0..LANES / GROUP {
        if !ptr::eq(next, chunk) {
            prefetch_group(next, group);
        }
        if (lanes >> (group * GROUP)) as u16 == 0 {
            continue;
        }
        let eased = ease_singles(simd, chunk, needs, has_only_powers, times, group);
        let (lerp, mut floats) = (Lerp::new(eased), [eased; 4]);
        for (part_number, [start, end]) in columns.ends.iter().enumerate() {
            if part_number < count.unwrap_or(4) {
                floats[part_number] =
                    lerp.mix(Singles::new(simd, *part(start, group)), Singles::new(simd, *part(end, group)));
            }
        }
        if !has_only_powers && chunk.summary.has([Mix::Slerp]) {
            mix_rotations(simd, columns, group, eased, &mut floats);
        }

        match &mut mixed {
            None => store_group(columns, group, lanes, count, floats),
            Some(mixed) => {
                *part_mut(&mut mixed.eased, group) = eased.lanes();
                mixed
                    .floats
                    .iter_mut()
                    .zip(floats)
                    .for_each(|(column, floats)| *part_mut(column, group) = floats.lanes());
            }
        }
    }
}

/// Fetches one group's share of a chunk, up to its third component. Chunks lie apart, so the CPU foresees none.
#[inline(always)]
fn prefetch_group(chunk: &Chunk, group: usize) {
    const LINES: usize =
        (offset_of!(Columns, ends) + 3 * size_of::<[[f32; LANES]; 2]>()) / CACHE_LINE / (LANES / GROUP);
    let first = ptr::from_ref::<Columns>(&chunk.columns).addr() + group * LINES * CACHE_LINE;
    (0..=LINES).for_each(|line| prefetch(first + line * CACHE_LINE));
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
fn store_group<S: Simd>(
    columns: &Columns,
    group: usize,
    lanes: u64,
    count: Option<usize>,
    [x, y, z, w]: [Singles<S>; 4],
) {
    let (sinks, first): (&Sinks, _) = (&columns.sinks, group * GROUP);
    // Loading the lanes back from memory is quicker than taking them out of their registers, as the compiler would.
    let pairs = [x.paired_with(y), z.paired_with(w)];
    let [xy, zw] = std::hint::black_box(&pairs);
    match count {
        Some(1) => sinks.for_each_pointer(first, lanes, |lane, pointer| pointer.write_floats_at(0, [xy[lane][0]])),
        Some(2) => sinks.for_each_pointer(first, lanes, |lane, pointer| pointer.write_floats_at(0, xy[lane])),
        Some(3) => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats_at(0, xy[lane]);
            pointer.write_floats_at(2, [zw[lane][0]]);
        }),
        Some(_) => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats_at(0, xy[lane]);
            pointer.write_floats_at(2, zw[lane]);
        }),
        None => sinks.for_each_pointer(first, lanes, |lane, pointer| {
            pointer.write_floats(columns.form[(first + lane) % LANES].count(), |part| {
                [xy, zw][part / 2 % 2][lane][part % 2]
            });
        }),
    }
}

#[inline(always)]
fn write_plain(columns: &Columns, lane: usize, mixed: &Mixed, outputs: &mut Outputs) {
    let float = |part: usize| mixed.floats[part][lane];
    match columns.sinks.get(lane) {
        Sink::Memory(pointer) => pointer.write_floats(columns.form[lane].count(), float),
        sink => outputs.send_block(sink, raw_of_floats([float(0), float(1), float(2), float(3)])),
    }
}

#[inline(always)]
fn write_each<S: Simd>(
    simd: S,
    level: Level,
    columns: &Columns,
    lanes: u64,
    (mixed, weights, light): (&Mixed, &Weights, &Light),
    outputs: &mut Outputs,
) {
    let lines = outputs.courses.lines();
    for lane in set_bits(lanes) {
        if !columns.form[lane].has_course() {
            write_plain(columns, lane, mixed, outputs);
            continue;
        }
        let (id, line, progress) = (columns.course(lane), lines.get(columns.course(lane)), weights.progress[lane]);
        let Some(point) = lines.point(simd, id, line, progress, weights.of(lane)) else {
            write_sampled(level, columns, lane, progress, weights.of(lane), outputs);
            continue;
        };
        let (kind, light) = (line.space().kind, &light[lane]);
        match (columns.layer(lane), columns.sinks.get(lane)) {
            // Much the commonest type is spared the jump.
            (None, Sink::Memory(pointer)) if kind == Type::F32 => {
                pointer.write_block(Type::F32, line.parts(), Type::F32.encode(point.lanes()))
            }
            (None, Sink::Memory(pointer)) => specialise!(kind in [F64, I32, Degrees, Radians, Color] => {
                pointer.write_block(kind, line.parts(), line.value(kind, point.lanes(), light));
            }),
            (Some(layer), _) if line.oscillates() => outputs.layers.set_running_offset(layer, 0, point.lanes()),
            (layer, sink) => specialise!(kind in [F32] => match (line.value(kind, point.lanes(), light), layer) {
                (raw, Some(layer)) => outputs.layers.set_running_offset(layer, 0, kind.decode(raw)),
                (raw, None) => outputs.send_block(sink, raw),
            }),
        }
    }
}

/// Writes a row whose course is no line.
#[inline(never)]
fn write_sampled(
    level: Level,
    columns: &Columns,
    lane: usize,
    progress: f64,
    weights: motion::Weights,
    outputs: &mut Outputs,
) {
    let (sampler, sink, layer) =
        (outputs.courses.sampler(columns.course(lane)), columns.sinks.get(lane), columns.layer(lane));
    let (format, cycle, mut value) = (sampler.format(), sampler.row_cycle(), Value::default());
    with_simd!(level, simd => for block in 0..format.width() {
        let sampled = match sampler.answer(block) {
            Some(raw) => Sampled::Value(raw),
            None => sampler.block(simd, cycle, progress, weights, block),
        };
        match (layer, sink) {
            (Some(layer), _) => outputs.layers.set_running_offset(layer, block, sampled.offset(format.kind())),
            (None, Sink::Memory(pointer)) => pointer.write_block(format.kind(), format.parts(block), sampled.raw(format.kind())),
            (None, _) => value.0[block] = sampled.raw(format.kind()),
        }
    });
    if layer.is_none() && !matches!(sink, Sink::Memory(_)) {
        outputs.send(sink, format, &value);
    }
}
