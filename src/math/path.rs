//! The way through a list of points. Each leg gets an equal share of eased time, unless a ruler says otherwise.

use std::array::from_fn;
use std::f64::consts::TAU;

use fearless_simd::{Level, Simd};

use super::real::with_simd;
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

impl Path<'_> {
    /// One block of the point at `t`. Outside 0 to 1 the end legs are extended.
    #[inline(always)]
    pub fn block_at<S: Simd>(&self, simd: S, block: usize, t: f64) -> Block {
        let along = t * self.legs as i32 as f64;
        let leg = (along as i32).max(0).min(self.legs as i32 - 1);
        let (s, leg) = (along - f64::from(leg), leg as usize);
        let point = |index: usize| self.blocks[index * self.width + block];
        let (b, c) = (point(leg), point(leg + 1));
        if self.legs == 1 || self.joint == Joint::Linear {
            return match self.spherical {
                true => quaternion::slerp(simd, [b, c], quaternion::arc(b, c), s),
                false => from_fn(|i| b[i] + (c[i] - b[i]) * s),
            };
        }
        // The end points are doubled. Working in differences keeps a constant component constant.
        let (a, d, r) = (point(leg.saturating_sub(1)), point((leg + 2).min(self.legs)), 1.0 - s);
        let (rise, leaving, arriving) = (s * s * (3.0 - 2.0 * s), 0.5 * s * r * r, 0.5 * s * s * r);
        from_fn(|i| b[i] + (c[i] - b[i]) * rise + (c[i] - a[i]) * leaving - (d[i] - b[i]) * arriving)
    }

    #[inline(never)]
    fn at(&self, t: f64) -> Numbers {
        let mut point = Numbers::default();
        for (block, part) in point[..self.width].iter_mut().enumerate() {
            *part = with_simd!(Level::baseline(), simd => self.block_at(simd, block, t));
        }
        point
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
