//! The rows of tracks. Each takes the ends of the leg that it is on, and is then mixed as a plain row is.

use fearless_simd::Level;

use super::chunk::{Chunk, Columns, Form, LANES, Mix};
use super::plain::{self, Shares};
use crate::math::curve::Eases;
use crate::math::track::{Leg, Shape, Track};
use crate::math::value::Format;
use crate::motion::{Cycle, TrackSampler, Tracks};
use crate::schedule::Clocks;
use crate::store::set_bits;

/// Gives these lanes their legs' ends and their eased shares. Returns those that are at a key, and so are not to be
/// mixed as rotations, which would not leave it as it was given.
#[inline(never)]
pub fn find_legs(
    level: Level,
    Chunk { columns, summary, .. }: &mut Chunk,
    lanes: u64,
    (tracks, clocks): (&Tracks, &Clocks),
    shares: &mut Shares,
) -> u64 {
    let (mut forms, mut eases, mut to_ease, mut at_keys) = ([Form::default(); LANES], Eases::default(), 0, 0);
    let (columns, common_time) = (&mut **columns, summary.common(Form::CLOCK).map(|form| clocks[form.clock()].goal));
    for lane in set_bits(lanes).map(|lane| lane % LANES) {
        let (track, form) = (tracks.of(columns.tween[lane]), columns.form[lane]);
        let progress = columns.timing(lane).progress_at(common_time.unwrap_or_else(|| clocks[form.clock()].goal));
        let leg = track.leg_if_at(form.leg(), progress).unwrap_or_else(|| take_leg(columns, lane, track, progress));
        let (share, is_rotation) = (leg.share(progress), form.is(Mix::TrackSlerp));
        shares.0[lane] = share as f32;
        match leg.shape {
            _ if is_rotation && (share == 0.0 || share >= 1.0) => at_keys |= sample(columns, lane, track, progress),
            Shape::Linear => {}
            Shape::Ease(ease) => {
                (forms[lane], to_ease) = (Form::of_ease(ease), to_ease | 1 << lane);
                eases.add(Eases::standard(ease));
            }
            Shape::Step => (shares.0[lane], at_keys) = (f32::from(share >= 1.0), at_keys | 1 << lane),
            Shape::Curve(_) if !is_rotation => shares.0[lane] = track.eased(leg, share) as f32,
            Shape::Curve(_) | Shape::Tangents(_) => at_keys |= sample(columns, lane, track, progress),
        }
    }
    if to_ease != 0 {
        let mut eased = Shares(shares.0);
        plain::ease(level, to_ease, eases, &forms, &mut eased);
        set_bits(to_ease).for_each(|lane| shares.0[lane] = eased.0[lane]);
    }
    at_keys
}

#[inline(never)]
fn take_leg<'a>(columns: &mut Columns, lane: usize, track: &'a Track, progress: f64) -> &'a Leg {
    let (number, leg) = track.leg_at(progress);
    columns.set_ends(lane, leg.ends);
    columns.form[lane].set_leg(Some(number));
    leg
}

/// Makes both of a lane's ends its value, and returns the lane's bit.
#[inline(never)]
fn sample(columns: &mut Columns, lane: usize, track: &Track, progress: f64) -> u64 {
    let format = Format::of_floats(track.format().kind(), columns.form[lane].count());
    columns.set_ends(lane, [TrackSampler::new(track, format, false).value(Cycle::default(), progress).floats(); 2]);
    columns.form[lane].set_leg(None);
    1 << lane
}
