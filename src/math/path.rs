//! The way through a list of points. Each leg gets an equal share of eased time, unless a ruler says otherwise.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::curve::smooth_step;
use super::real::Real;
use super::value::{Block, Numbers, quaternion};

/// The chords by which a curved leg's length is measured.
const CHORDS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Joint {
    #[default]
    CatmullRom,
    Linear,
}

impl Joint {
    /// The weights of a curved leg's terms after the first, at a share of the leg.
    #[inline(always)]
    pub fn curved_weights<R: Real>(s: R) -> [R; 3] {
        let (r, half) = (s.constant(1.0) - s, s.constant(0.5));
        [smooth_step(s), half * s * r * r, half * s * s * r]
    }

    /// The number of marks on the ruler of a path with this many legs.
    pub fn marks(self, legs: usize) -> usize {
        1 + legs * if legs == 1 || self == Self::Linear { 1 } else { CHORDS }
    }
}

#[derive(Clone, Copy)]
pub struct Path<'a> {
    /// The blocks of each point in turn.
    pub blocks: &'a [Block],
    pub width: usize,
    /// There is at least one.
    pub legs: usize,
    pub joint: Joint,
    /// The points are quaternions.
    pub spherical: bool,
}

/// The leg that a path is on at `t`, and the share of it that has been passed. The end legs go on past 0 and 1.
#[inline(always)]
pub fn leg_at<R: Real>(legs: R, t: R) -> [R; 2] {
    let (along, zero, last) = (t * legs, t.constant(0.0), legs - t.constant(1.0));
    let leg = R::select(zero.below(along), R::select(along.below(last), along.floor(), last), zero);
    [leg, along - leg]
}

impl Path<'_> {
    fn point(&self, index: usize, block: usize) -> Block {
        self.blocks[index * self.width + block]
    }

    /// One block of a leg's first point, of the way to its last, and of its tangents.
    pub fn terms(&self, block: usize, leg: usize) -> [Block; 4] {
        // The end points are doubled. Working in differences keeps a constant component constant.
        let [a, b, c, d] =
            [leg.saturating_sub(1), leg, leg + 1, (leg + 2).min(self.legs)].map(|at| self.point(at, block));
        [b, from_fn(|i| c[i] - b[i]), from_fn(|i| c[i] - a[i]), from_fn(|i| b[i] - d[i])]
    }

    /// One block of the point at `t`.
    pub fn block_at(&self, block: usize, t: f64) -> Block {
        let [leg, s] = leg_at(self.legs as f64, t);
        let [start, way, leaving, arriving] = self.terms(block, leg as usize);
        if self.legs > 1 && self.joint == Joint::CatmullRom {
            let weights = Joint::curved_weights(s);
            from_fn(|i| start[i] + way[i] * weights[0] + leaving[i] * weights[1] + arriving[i] * weights[2])
        } else if self.spherical {
            let end = self.point(leg as usize + 1, block);
            quaternion::slerp([start, end], quaternion::arc(start, end), s)
        } else {
            from_fn(|i| start[i] + way[i] * s)
        }
    }

    #[inline(never)]
    fn at(&self, t: f64) -> Numbers {
        from_fn(|block| if block < self.width { self.block_at(block, t) } else { Block::default() })
    }

    /// The direction in which the path goes on from `t`, of length 1, or zero if it stands still there.
    pub fn tangent(&self, t: f64) -> Numbers {
        let gap = 1e-7 / self.legs as f64;
        let t = if (1.0 - gap..=1.0).contains(&t) { 1.0 - gap } else { t };
        let (here, there) = (self.at(t), self.at(t + gap));
        let length = distance(&here, &there);
        from_fn(|block| from_fn(|i| if length > 0.0 { (there[block][i] - here[block][i]) / length } else { 0.0 }))
    }

    /// Moves one block of a point by the way from the path's first point to its last, several times over.
    pub fn repeat_whole_way(&self, block: usize, point: Block, times: f64) -> Block {
        let (first, last) = (self.blocks[block], self.blocks[self.legs * self.width + block]);
        if self.spherical {
            let turn = quaternion::product(last, quaternion::inverse(first));
            return quaternion::product(quaternion::power(turn, times), point);
        }
        from_fn(|i| point[i] + times * (last[i] - first[i]))
    }

    /// The `t` at which a share of the whole distance has been covered, given [`Path::distances`].
    #[inline]
    pub fn by_distance(&self, ruler: &[f64], share: f64) -> f64 {
        let last = self.joint.marks(self.legs) - 1;
        let distance = share * ruler[last];
        let mark = ruler[1..last].partition_point(|&reached| reached <= distance);
        let chord = |mark: usize| ruler[mark + 1] - ruler[mark];
        if chord(mark) <= 0.0 {
            return share;
        }
        let mut within = (distance - ruler[mark]) / chord(mark);
        if last > self.legs && (0.0..=1.0).contains(&within) {
            // Along a curved leg the speed changes within a chord, at the rate that its neighbours show.
            let (before, after) =
                (mark - usize::from(mark % CHORDS > 0), mark + usize::from(mark % CHORDS < CHORDS - 1));
            let gain = ((chord(after) - chord(before)) / ((after - before) as f64 * chord(mark))).clamp(-1.99, 1.99);
            let entry = 1.0 - gain / 2.0;
            within = 2.0 * within / (entry + (entry * entry + 2.0 * gain * within).sqrt());
        }
        (mark as f64 + within) / last as f64
    }

    /// The distance along the path at each mark; the marks are evenly spaced in `t`.
    pub fn distances(self) -> impl Iterator<Item = f64> {
        let (last, mut previous, mut covered) = (self.joint.marks(self.legs) - 1, self.at(0.0), 0.0);
        (0..=last).map(move |mark| {
            let point = self.at(mark as f64 / last as f64);
            let is_arc = self.spherical && mark > 0;
            covered += if is_arc { quaternion::arc(previous[0], point[0]) * TAU } else { distance(&previous, &point) };
            previous = point;
            covered
        })
    }
}

fn distance(from: &Numbers, to: &Numbers) -> f64 {
    from.as_flattened().iter().zip(to.as_flattened()).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}
