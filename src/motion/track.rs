//! A track's value at one moment, for one tween's target.
//!
//! Keys are converted to the target's type first, and then mixed as a tween between two of them would mix them.

use std::array::from_fn;

use super::{Cycle, mix_floats};
use crate::math::curve::smooth_step;
use crate::math::path::{Joint, Path};
use crate::math::track::{Leg, Shape, Track, convert, scale_between};
use crate::math::value::{Block, Format, Lerp, Numbers, Space, Turn, Type, Value, quaternion};

#[derive(Clone, Copy)]
pub struct TrackSampler<'a> {
    track: &'a Track,
    format: Format,
    /// It is the space of the track's own points, if those are used. Offsets are mixed as the numbers that they are.
    plotted: Option<Space>,
}

/// A place on a track.
#[derive(Clone, Copy)]
struct Spot<'a> {
    leg: &'a Leg,
    keys: [usize; 2],
    /// It is the share of the leg's time that has passed, counted from the later key if the ends are swapped.
    share: f64,
}

impl<'a> TrackSampler<'a> {
    /// `format` is the target's.
    pub fn new(track: &'a Track, format: Format, is_additive: bool) -> Self {
        Self { track, format, plotted: track.plotted_space().filter(|_| !is_additive) }
    }

    /// Whether the legs without tangents are mixed from their floats, as plain tweens are.
    pub fn is_plain(self) -> bool {
        self.format.is_plain() && self.plotted.is_none()
    }

    fn space(self) -> Space {
        self.plotted.unwrap_or(Space { kind: self.format.kind(), turn: Turn::Unwrapped, ..Space::default() })
    }

    /// It is bit for bit what was given, if that was in the target's type.
    #[inline(never)]
    fn key(self, key: usize) -> Value {
        Value::from_blocks((0..self.format.width()).map(|block| self.track.value(key, block, self.format.kind())))
    }

    pub fn ends(self) -> [Value; 2] {
        [self.key(0), self.key(self.track.key_count() - 1)]
    }

    /// A yoyo's return with the same ease goes back through the keys, and eases each leg from its later key.
    fn spot(self, cycle: Cycle, progress: f64) -> Spot<'a> {
        let progress = cycle.along(progress);
        let (number, leg) = self.track.leg_at(progress);
        Spot { leg, keys: self.track.keys_of(number), share: cycle.along(leg.share(progress)) }
    }

    #[inline(never)]
    pub fn value(self, cycle: Cycle, progress: f64) -> Value {
        let (spot, kind) = (self.spot(cycle, progress), self.format.kind());
        let is_plain = self.is_plain() && cycle.increments == 0.0 && !matches!(spot.leg.shape, Shape::Tangents(_));
        let along = cycle.along(match spot.leg.shape {
            Shape::Ease(ease) if is_plain => ease.at(ease.default_parameters(), spot.share as f32).into(),
            _ => self.track.eased(spot.leg, spot.share),
        });
        if (along == 0.0 || along == 1.0) && cycle.increments == 0.0 {
            return self.key(spot.keys[along as usize]);
        }
        if is_plain {
            return Value::from_floats(mix_floats(kind, spot.leg.ends, along as f32));
        }
        let space = self.space();
        Value::from_blocks((0..self.format.width()).map(|block| {
            let (point, first) = (self.point(cycle, spot, along, block), self.track.value(0, block, kind));
            let raw = space.value(block, point, first);
            convert(raw, space.kind, kind)
        }))
    }

    /// One block of a key's point. A quaternion is left as it was given, as a spline through it needs.
    #[inline(never)]
    fn point_of_key(self, key: usize, block: usize) -> Block {
        let (kind, value) = (self.format.kind(), |key| self.track.value(key, block, self.format.kind()));
        match kind {
            _ if self.plotted.is_some() => self.track.point(key, block),
            Type::I32 | Type::I64 => kind.difference(value(0), value(key)),
            _ => kind.decode(value(key)),
        }
    }

    /// One block of the point that is `along` the way from a leg's first key to its second.
    #[inline(never)]
    fn point(self, cycle: Cycle, spot: Spot, along: f64, block: usize) -> Block {
        let (kind, [from, to]) = (self.space().kind, spot.keys.map(|key| self.point_of_key(key, block)));
        let point = match spot.leg.shape {
            Shape::Tangents(number) => {
                let scale = scale_between(self.track.format().kind(), kind);
                let ([leaving, arriving], rest) = (self.track.tangents(number, block), 1.0 - along);
                let (rise, bend) = (Lerp::new(smooth_step(along)), scale * along * rest);
                from_fn(|i| rise.mix(from[i], to[i]) + bend * (rest * leaving[i] - along * arriving[i]))
            }
            _ if kind == Type::Quaternion => {
                let (from, to) = (quaternion::normalized(from), quaternion::aligned(from, quaternion::normalized(to)));
                quaternion::slerp([from, to], quaternion::arc(from, to), along)
            }
            _ => from_fn(|i| Lerp::new(along).mix(from[i], to[i])),
        };
        if cycle.increments == 0.0 {
            return point;
        }
        let (spherical, mut ends) =
            (kind == Type::Quaternion, [0, self.track.key_count() - 1].map(|key| self.point_of_key(key, block)));
        if spherical {
            ends = ends.map(quaternion::normalized);
        }
        Path { blocks: &ends, width: 1, legs: 1, joint: Joint::Linear, spherical, is_closed: false }.repeat_whole_way(
            0,
            point,
            cycle.increments,
        )
    }

    /// How fast the value changes, in the target's units, as `along` maps a growing share to the way along the leg.
    /// This is a one-sided difference of the second order that stays inside the leg, since the next may turn sharply.
    fn slope(self, cycle: Cycle, spot: Spot, share: f64, along: &dyn Fn(f64) -> f64) -> Numbers {
        let (space, gap) = (self.space(), if share + 2e-4 < 1.0 { 1e-4 } else { -1e-4 });
        let (scale, mut slope) = (scale_between(space.kind, self.format.kind()) / (2.0 * gap), Numbers::default());
        for (block, slope) in slope[..self.format.width()].iter_mut().enumerate() {
            let [here, near, far] =
                [0.0, 1.0, 2.0].map(|gaps| space.components(self.point(cycle, spot, along(share + gaps * gap), block)));
            *slope = from_fn(|i| (4.0 * (near[i] - here[i]) - (far[i] - here[i])) * scale);
        }
        slope
    }

    /// How fast the value changes per unit of the tween's own time, at a share of the iteration.
    pub fn rate_of_change(self, cycle: Cycle, share: f64) -> Numbers {
        // At its very end, a track still has the velocity with which it arrives.
        let spot = self.spot(cycle, cycle.mirror(share).clamp(f64::EPSILON, 1.0 - f64::EPSILON));
        if spot.leg.shape == Shape::Step {
            return Numbers::default();
        }
        let rate = if cycle.is_mirrored { -spot.leg.rate() } else { spot.leg.rate() } / self.track.duration();
        let slope = self.slope(cycle, spot, spot.share, &|share| cycle.along(self.track.eased(spot.leg, share)));
        slope.map(|block| block.map(|slope| slope * rate))
    }

    /// The unit tangent of the leg at a share of the iteration, whatever its ease.
    pub fn direction(self, cycle: Cycle, share: f64) -> Numbers {
        let spot = self.spot(cycle, cycle.mirror(share).clamp(f64::EPSILON, 1.0 - f64::EPSILON));
        let slope = self.slope(cycle, spot, cycle.along(self.track.eased(spot.leg, spot.share)), &|along| along);
        let length = slope.as_flattened()[..self.format.count()].iter().map(|part| part * part).sum::<f64>().sqrt();
        slope.map(|block| block.map(|part| if length > 0.0 { part / length } else { 0.0 }))
    }
}
