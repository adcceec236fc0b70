//! The way through a list of points. Each leg gets an equal share of eased time, unless a ruler says otherwise.

use std::array::from_fn;

use crate::value::{Lanes, quaternion};

/// Four components of a point. A point takes as many blocks as it needs.
pub type Block = [f64; 4];

/// The chords by which a curved leg's length is measured.
const CHORDS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Joint {
    #[default]
    CatmullRom,
    Linear,
}

#[derive(Clone, Copy)]
pub struct Path<'a> {
    /// At least two points.
    pub blocks: &'a [Block],
    pub blocks_per_point: usize,
    pub joint: Joint,
    /// The points are quaternions.
    pub spherical: bool,
}

impl Path<'_> {
    #[inline(always)]
    pub fn legs(&self) -> usize {
        (if self.blocks_per_point == 1 { self.blocks.len() } else { self.blocks.len() / self.blocks_per_point }) - 1
    }

    fn point(&self, index: usize) -> &[f64] {
        self.blocks[index * self.blocks_per_point..][..self.blocks_per_point].as_flattened()
    }

    /// One block of the point at `t`. Outside 0 to 1 the end legs are extended.
    #[inline(always)]
    pub fn block_at(&self, block: usize, t: f64) -> Block {
        let legs = self.legs();
        let along = t * legs as i32 as f64;
        let leg = (along as i32).clamp(0, legs as i32 - 1);
        let (s, leg) = (along - f64::from(leg), leg as usize);
        let stride = self.blocks_per_point;
        let (b, c) = (self.blocks[leg * stride + block], self.blocks[(leg + 1) * stride + block]);
        if legs == 1 || self.joint == Joint::Linear {
            return if self.spherical { quaternion::slerp(b, c, s) } else { from_fn(|i| b[i] + (c[i] - b[i]) * s) };
        }
        // The end points are doubled. Working in differences keeps a constant component constant.
        let (a, d) =
            (self.blocks[leg.saturating_sub(1) * stride + block], self.blocks[(leg + 2).min(legs) * stride + block]);
        let r = 1.0 - s;
        let (rise, leaving, arriving) = (s * s * (3.0 - 2.0 * s), 0.5 * s * r * r, 0.5 * s * s * r);
        from_fn(|i| b[i] + (c[i] - b[i]) * rise + (c[i] - a[i]) * leaving - (d[i] - b[i]) * arriving)
    }

    pub fn at(&self, t: f64) -> Lanes {
        let mut lanes = Lanes::default();
        for (block, part) in lanes.as_chunks_mut().0[..self.blocks_per_point].iter_mut().enumerate() {
            *part = self.block_at(block, t);
        }
        lanes
    }

    /// The direction in which the path goes on from `t`, of length 1, or zero if it stands still there.
    pub fn tangent(&self, t: f64) -> Lanes {
        let gap = 1e-7 / self.legs() as f64;
        let t = if (1.0 - gap..=1.0).contains(&t) { 1.0 - gap } else { t };
        let (here, there) = (self.at(t), self.at(t + gap));
        let chord: Lanes = from_fn(|lane| there[lane] - here[lane]);
        let length = chord.iter().map(|part| part * part).sum::<f64>().sqrt();
        chord.map(|part| if length > 0.0 { part / length } else { 0.0 })
    }

    /// Moves a point by the way from the path's first point to its last, several times over.
    pub fn repeat_whole_way(&self, point: &mut Lanes, times: f64) {
        let (first, last) = (self.point(0), self.point(self.legs()));
        if self.spherical {
            let turn = quaternion::product(quaternion::of(last), quaternion::inverse(quaternion::of(first)));
            let turns = quaternion::slerp(quaternion::IDENTITY, quaternion::aligned(quaternion::IDENTITY, turn), times);
            let turned = quaternion::product(turns, quaternion::of(point));
            point[..4].copy_from_slice(&turned);
        } else {
            point
                .iter_mut()
                .zip(first.iter().zip(last))
                .for_each(|(lane, (first, last))| *lane += times * (last - first));
        }
    }

    /// The number of marks on this path's ruler.
    fn marks(&self) -> usize {
        1 + self.legs() * if self.legs() == 1 || self.joint == Joint::Linear { 1 } else { CHORDS }
    }

    /// The `t` at which a share of the whole distance has been covered, given [`Path::distances`].
    pub fn by_distance(&self, ruler: &[f64], share: f64) -> f64 {
        let last = self.marks() - 1;
        let distance = share * ruler[last];
        let mark = ruler[..=last].partition_point(|&reached| reached <= distance).clamp(1, last) - 1;
        let chord = |mark: usize| ruler[mark + 1] - ruler[mark];
        if chord(mark) <= 0.0 {
            return share;
        }
        let mut within = (distance - ruler[mark]) / chord(mark);
        if last > self.legs() && (0.0..=1.0).contains(&within) {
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
        let (last, mut previous, mut distance) = (self.marks() - 1, self.at(0.0), 0.0);
        (0..=last).map(move |mark| {
            let point = self.at(mark as f64 / last as f64);
            let (a, b) = (quaternion::of(&previous), quaternion::of(&point));
            distance += match self.spherical {
                true if mark > 0 => quaternion::arc(a, b) * std::f64::consts::TAU,
                _ => point.iter().zip(previous).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt(),
            };
            previous = point;
            distance
        })
    }
}
