//! From the clocks' times to the values of a chunk's plain rows, in single precision.
//!
//! Rows stay in rank order rather than being sorted by ease. Every formula that a chunk needs is computed for all its
//! lanes, and the right one selected.

use bytemuck::cast;
use fearless_simd::{Level, Simd};

use super::chunk::{Chunk, Columns, Form, LANES};
use super::quad::GROUP;
use crate::math::curve::{Ease, Eases, ease};
use crate::math::real::{Real, Singles, with_simd};
use crate::math::value::Lerp;
use crate::motion::slerp;
use crate::schedule::Clocks;
use crate::store::set_bits;
use crate::target::prefetch_item;

/// One word of each row's value.
pub type Words = [u64; LANES];

/// Each row's progress, and then what its ease makes of that.
#[repr(align(64))]
pub struct Shares(pub [f32; LANES]);

/// The groups that have any of these lanes.
#[inline(always)]
pub fn groups(lanes: u64) -> impl Iterator<Item = usize> {
    (0..LANES / GROUP).filter(move |group| (lanes >> (group * GROUP)) as u16 != 0)
}

/// One group's lanes of a column.
#[inline(always)]
pub fn part<T>(column: &[T; LANES], group: usize) -> &[T; GROUP] {
    &column.as_chunks().0[group]
}

#[inline(always)]
fn part_mut<T>(column: &mut [T; LANES], group: usize) -> &mut [T; GROUP] {
    &mut column.as_chunks_mut().0[group]
}

/// Finds the progress of at least these lanes.
#[inline(never)]
pub fn find_progress(level: Level, chunk: &Chunk, lanes: u64, clocks: &Clocks, shares: &mut Shares) {
    let columns = &*chunk.columns;
    let Some(form) = chunk.summary.common(Form::CLOCK) else {
        return set_bits(lanes).for_each(|lane| shares.0[lane] = columns.timing(lane).progress(clocks) as f32);
    };
    let now = clocks[form.clock()].goal;
    with_simd!(level, _simd => {
        for group in groups(lanes) {
            *part_mut(&mut shares.0, group) = progress_of_group(columns, group, now);
        }
    });
}

/// This loop is left for the compiler to vectorise.
#[inline(always)]
fn progress_of_group(columns: &Columns, group: usize, now: f64) -> [f32; GROUP] {
    let (begin, rate, mut shares) = (part(&columns.begin, group), part(&columns.rate, group), [0.0; GROUP]);
    for (lane, share) in shares.iter_mut().enumerate() {
        *share = (((now - begin[lane]) * rate[lane]) as f32).clamped();
    }
    shares
}

/// Eases the shares of at least these lanes, each by the ease in its form. `eases` covers theirs.
#[inline(never)]
pub fn ease(level: Level, lanes: u64, eases: Eases, forms: &[Form; LANES], shares: &mut Shares) {
    match eases.common_power() {
        Some(Ease::LINEAR) => {}
        Some(power) => with_simd!(level, simd => {
            for group in groups(lanes) {
                let shares = part_mut(&mut shares.0, group);
                *shares = ease::evaluate_power(power, Singles::new(simd, *shares)).lanes();
            }
        }),
        None => {
            groups(lanes).for_each(|group| ease_group(level, eases, part(forms, group), part_mut(&mut shares.0, group)))
        }
    }
}

#[inline(never)]
fn ease_group(level: Level, eases: Eases, forms: &[Form; GROUP], shares: &mut [f32; GROUP]) {
    with_simd!(level, simd => {
        let (mut families, mut modes) = ([0.0; GROUP], [0.0; GROUP]);
        for (lane, form) in forms.iter().enumerate() {
            let code = i32::from(form.ease().code());
            (families[lane], modes[lane]) = ((code >> 2) as f32, (code & 3) as f32);
        }
        let (family, mode) = (Singles::new(simd, families), Singles::new(simd, modes));
        *shares = ease::evaluate_standard(eases.needs(), family, mode, Singles::new(simd, *shares)).lanes();
    });
}

/// Where the eased shares of a chunk's rows come from.
#[derive(Clone, Copy)]
pub enum Eased<'a> {
    Found(&'a Shares),
    /// The rows have one clock, which shows this time. They are eased between the stores, which hides the wait for memory.
    At(f64, Eases),
}

/// What is fetched while a chunk is written: the next one's columns, and perhaps each next group's targets.
#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    pub columns: &'a Columns,
    pub has_targets: bool,
}

/// Mixes and stores rows that are all in memory, are no rotations, and have `COUNT` components.
#[inline(never)]
pub fn mix_and_store<const COUNT: usize>(
    level: Level,
    columns: &Columns,
    lanes: u64,
    eased: Eased,
    ahead: Option<Ahead>,
) {
    let power = if let Eased::At(_, eases) = eased { eases.common_power() } else { None };
    with_simd!(level, simd => {
        for group in groups(lanes) {
            ahead.into_iter().for_each(|ahead| ahead.columns.prefetch_group(group));
            let eased = match (eased, power) {
                (Eased::Found(shares), _) => Singles::new(simd, *part(&shares.0, group)),
                (Eased::At(now, _), Some(power)) => {
                    ease::evaluate_power(power, Singles::new(simd, progress_of_group(columns, group, now)))
                }
                (Eased::At(now, eases), None) => {
                    ahead.into_iter().for_each(|ahead| prefetch_item(part(&ahead.columns.form, group)));
                    let mut shares = progress_of_group(columns, group, now);
                    ease_group(level, eases, part(&columns.form, group), &mut shares);
                    Singles::new(simd, shares)
                }
            };
            let [xy, zw] = paired(mix_group(simd, columns, group, COUNT, eased));
            if let Some(ahead) = ahead.filter(|ahead| ahead.has_targets) {
                let first = (group + 1) * GROUP % LANES;
                let sinks = if first == 0 { &ahead.columns.sinks } else { &columns.sinks };
                (0..GROUP).for_each(|lane| sinks.prefetch(first + lane));
            }
            store::<COUNT>(columns, group, lanes, [&xy, &zw]);
        }
    });
}

/// Mixes at least these lanes, into pairs of floats.
#[inline(never)]
pub fn mix(level: Level, chunk: &Chunk, [lanes, rotations]: [u64; 2], eased: &Shares, [xy, zw]: [&mut Words; 2]) {
    let (columns, count) = (&*chunk.columns, chunk.summary.common(Form::COUNT).map_or(4, Form::count));
    with_simd!(level, simd => {
        for group in groups(lanes) {
            let eased = Singles::new(simd, *part(&eased.0, group));
            let mut floats = mix_group(simd, columns, group, count, eased);
            if (rotations >> (group * GROUP)) as u16 != 0 {
                mix_rotations(simd, columns, group, (rotations, eased), &mut floats);
            }
            [*part_mut(xy, group), *part_mut(zw, group)] = paired(floats);
        }
    });
}

#[inline(always)]
fn mix_group<S: Simd>(simd: S, columns: &Columns, group: usize, count: usize, eased: Singles<S>) -> [Singles<S>; 4] {
    let (lerp, mut floats) = (Lerp::new(eased), [eased; 4]);
    for (number, [start, end]) in columns.ends.iter().enumerate() {
        if number < count {
            floats[number] = lerp.mix(Singles::new(simd, *part(start, group)), Singles::new(simd, *part(end, group)));
        }
    }
    floats
}

#[inline(always)]
fn paired<S: Simd>([x, y, z, w]: [Singles<S>; 4]) -> [[u64; GROUP]; 2] {
    cast([x.paired_with(y), z.paired_with(w)])
}

#[inline(always)]
fn mix_rotations<S: Simd>(
    simd: S,
    columns: &Columns,
    group: usize,
    (rotations, eased): (u64, Singles<S>),
    floats: &mut [Singles<S>; 4],
) {
    let mut ends = [[eased; 4]; 2];
    for (number, [start, end]) in columns.ends.iter().enumerate() {
        (ends[0][number], ends[1][number]) =
            (Singles::new(simd, *part(start, group)), Singles::new(simd, *part(end, group)));
    }
    let is_rotation = Singles::mask(simd, rotations >> (group * GROUP));
    for (float, turned) in floats.iter_mut().zip(slerp(ends, eased)) {
        *float = Singles::select(is_rotation, turned, *float);
    }
}

/// Stores those of a group's rows that are in `lanes` and in memory, from pairs of `COUNT` components of 4 bytes.
#[inline(always)]
pub fn store<const COUNT: usize>(columns: &Columns, group: usize, lanes: u64, pairs: [&[u64; GROUP]; 2]) {
    let [xy, zw]: [&[[u32; 2]; GROUP]; 2] = pairs.map(bytemuck::cast_ref);
    columns.sinks.for_each_pointer(group * GROUP, lanes, |lane, pointer| {
        match COUNT {
            1 => pointer.write_at(0, [xy[lane][0]]),
            _ => pointer.write_at(0, xy[lane]),
        }
        match COUNT {
            3 => pointer.write_at(2, [zw[lane][0]]),
            4 => pointer.write_at(2, zw[lane]),
            _ => {}
        }
    });
}
