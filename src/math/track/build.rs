//! Making a track from its keys, one after another.

use super::{Leg, Mixing, OwnCurve, Shape, SharedTrack, Track, convert, family};
use crate::error::{Result, at_most, ensure, length};
use crate::math::curve::{Curve, Ease, Family, Segment};
use crate::math::hash::Digest;
use crate::math::timing::{SLACK, lesser};
use crate::math::value::{Format, Numbers, Space, Type, Value, floats_of_raw, quaternion};
use crate::store::{Heap, List, Record};

const BUCKETS_PER_KEY: usize = 2;

pub struct TrackBuilder {
    /// Until it is finished, its legs' `start` and `until` are times.
    track: Track,
    digest: Digest,
}

impl TrackBuilder {
    /// The values of the `count` keys to come are in `format`.
    pub fn new(heap: Heap, format: Format, count: usize) -> Result<Self> {
        ensure!(count > 0, TWEEN_ERROR_RANGE, "a track needs at least one key");
        at_most!(TWEEN_MAX_WAYPOINTS, count, "keys");
        let mut track = Track {
            legs: List::new(heap),
            buckets: List::new(heap),
            bucket_count: (BUCKETS_PER_KEY * count) as f64,
            values: List::new(heap),
            points: List::new(heap),
            tangents: List::new(heap),
            curves: List::new(heap),
            segments: List::new(heap),
            format,
            space: Space::default(),
            duration: 0.0,
            largest: 0.0,
            fingerprint: 0,
        };
        track.legs.reserve(count + 1)?;
        track.buckets.reserve(BUCKETS_PER_KEY * count + 1)?;
        track.values.reserve(count * format.width())?;
        Ok(Self { track, digest: Digest::default() })
    }

    /// The shape for any number of legs that have this curve.
    pub fn curve(&mut self, curve: &Curve<Vec<Segment>>) -> Result<Shape> {
        let (Track { curves, segments, .. }, mut digest) = (&mut self.track, Digest::default());
        let table = match *curve {
            Curve::Ease(ease, _) if ease.family() == Family::Linear => return Ok(Shape::Linear),
            Curve::Ease(ease, parameters) if parameters == ease.default_parameters() => return Ok(Shape::Ease(ease)),
            Curve::Steps { count: 1.0, raised: 0.0, .. } => return Ok(Shape::Step),
            Curve::Table(ref table) => &table[..],
            _ => &[],
        };
        let range = [segments.len(), segments.len() + table.len()];
        segments.reserve(table.len())?;
        segments.extend(table.iter().copied());
        curve.digest(&mut digest);
        table.iter().for_each(|segment| segment.digest(&mut digest));
        curves.try_push(OwnCurve { curve: curve.map_table(|_| range), fingerprint: digest.finish() })?;
        Ok(Shape::Curve(curves.len() as u32 - 1))
    }

    /// The shape for the next key's leg only: a spline that leaves the key before and arrives with these velocities,
    /// which are per unit of time.
    pub fn tangents(&mut self, leaving: &Numbers, arriving: &Numbers) -> Result<Shape> {
        let (tangents, width) = (&mut self.track.tangents, self.track.format.width());
        tangents.reserve(2 * width)?;
        [leaving, arriving].into_iter().for_each(|velocity| tangents.extend(velocity[..width].iter().copied()));
        Ok(Shape::Tangents((tangents.len() / (2 * width) - 1) as u32))
    }

    /// Adds a key, and the leg that arrives at it. The first key is held until its time, whatever its `shape`.
    pub fn key(&mut self, time: f64, value: &Value, shape: Shape) -> Result {
        let (track, digest) = (&mut self.track, &mut self.digest);
        let (format, start, time) = (track.format, track.duration, length("the time", time)?);
        ensure!(start <= time, TWEEN_ERROR_RANGE, "the time is {time:?}, and that of the key before is {start:?}");
        value.check("the value", format)?;
        let shape = if track.legs.is_empty() { Shape::Step } else { shape };
        let code = match shape {
            Shape::Linear => Ease::LINEAR.code().into(),
            Shape::Step => u64::MAX,
            Shape::Ease(ease) => ease.code().into(),
            Shape::Curve(number) => track.curves[number as usize].fingerprint,
            Shape::Tangents(number) => {
                let tangents = &mut track.tangents[2 * format.width() * number as usize..];
                for tangent in tangents.as_flattened_mut() {
                    *tangent *= time - start;
                    ensure!(tangent.is_finite(), TWEEN_ERROR_NOT_FINITE, "a tangent of its leg is NaN or infinite");
                    digest.numbers([*tangent]);
                }
                u64::MAX - 1
            }
        };
        digest.words([time.to_bits(), code]);
        for &raw in &value.0[..format.width()] {
            digest.words(raw);
            track.values.push(raw);
            track.largest = format.kind().decode(raw).iter().fold(track.largest, |most, part| most.max(part.abs()));
        }
        track.duration = time;
        self.add_leg(start, shape);
        Ok(())
    }

    /// It goes to the latest key.
    fn add_leg(&mut self, start: f64, shape: Shape) {
        let Track { legs, values, format, duration, .. } = &mut self.track;
        let (kind, last) = (format.kind(), values.len() - format.width());
        let of_floats = if family(kind) == Type::F64 { Type::F32 } else { family(kind) };
        let floats = |index: usize| floats_of_raw(convert(values[index], kind, of_floats));
        let ends = [floats(legs.len().saturating_sub(1) * format.width()), floats(last)];
        let ends = match shape {
            Shape::Linear | Shape::Ease(_) | Shape::Curve(_) if kind == Type::Quaternion => quaternion::short_way(ends),
            _ => ends,
        };
        legs.push(Leg { ends, until: *duration, start, rate: 0.0, shape });
    }

    /// For a builder that has been given all its keys.
    pub fn finish(mut self, mixing: Mixing) -> Result<SharedTrack> {
        self.add_leg(self.track.duration, Shape::Step);
        let Self { mut track, mut digest } = self;
        digest.words([track.format.code().into()]);
        track.fingerprint = digest.finish();

        let (duration, last) = (track.duration, track.key_count());
        let progress = |time: f64| if time > 0.0 { time / duration } else { 0.0 };
        let mut until = 0.0;
        for number in 0..last {
            let jumps_next = number + 1 < last && track.legs[number + 1].until == track.legs[number].until;
            let leg = &mut track.legs[number];
            let (start, end) = (progress(leg.start), progress(leg.until));
            let jumps = match leg.shape {
                Shape::Curve(number) => matches!(track.curves[number as usize].curve, Curve::Steps { .. }),
                shape => shape == Shape::Step,
            };
            if end > start {
                until = if jumps || jumps_next { end - lesser(SLACK * end, (end - start) / 16.0) } else { end };
                leg.rate = lesser(1.0 / (end - start), f64::MAX);
            }
            (leg.start, leg.until) = (start, until);
        }
        track.legs[last].until = f64::INFINITY;

        for number in 0..=last {
            let reached = track.bucket_of(lesser(track.legs[number].until, 1.0)) + 1;
            track.buckets.resize_with(reached, || number as u32);
        }
        track.plotted(mixing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buckets_lead_to_the_leg_that_a_search_finds_however_the_keys_are_spread() {
        let (mut random, format) = (fastrand::Rng::with_seed(3), Format::new(Type::F32, 1).unwrap());
        for round in 0..200 {
            let count = random.usize(1..60);
            let (mut builder, mut time) = (TrackBuilder::new(Heap::with_budget(0), format, count).unwrap(), 0.0);
            for _ in 0..count {
                time += [0.0, 1.0, random.f64(), random.f64().powi(20)][random.usize(..=round % 4)];
                builder.key(time, &Value::default(), [Shape::Linear, Shape::Step][random.usize(..2)]).unwrap();
            }
            let track = builder.finish(Mixing::default()).unwrap();
            let edges = track.legs[..count].iter().flat_map(|leg| [leg.until, leg.until.next_down().max(0.0)]);
            for progress in edges.chain([0.0, 1.0, random.f64()]) {
                let (number, leg) = track.leg_at(progress);
                assert_eq!(number, track.legs.iter().take_while(|leg| leg.until <= progress).count());
                assert!((0.0..=1.0).contains(&leg.share(progress)));
            }
            assert_eq!(track.leg_at(1.0).0, count);
        }
    }
}
