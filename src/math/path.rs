//! The way through a list of points. Each leg gets an equal share of eased time, unless a ruler says otherwise.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::curve::smooth_step;
use super::real::Real;
use super::value::{Block, Numbers, quaternion};

/// The chords by which a curved leg's length is measured.
pub(super) const CHORDS: usize = 32;

/// A centripetal path looks past this many repeats of a point for its neighbour.
const MOST_REPEATS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Joint {
    #[default]
    CatmullRom,
    Linear,
    Centripetal,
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
    /// The last point stands for the same value as the first, and the first leg follows on from the last.
    pub is_closed: bool,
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

    fn way(&self, leg: usize, block: usize) -> Block {
        from_fn(|i| self.point(leg + 1, block)[i] - self.point(leg, block)[i])
    }

    /// The straight distance between a leg's points.
    fn span(&self, leg: usize) -> f64 {
        (0..self.width).flat_map(|block| self.way(leg, block)).map(|part| part * part).sum::<f64>().sqrt()
    }

    /// The legs after one, or before it, each with the sign that its way has from there.
    fn neighbours(&self, leg: usize, are_after: bool) -> impl Iterator<Item = (usize, f64)> {
        let (legs, on_this_side) = (self.legs, if are_after { self.legs - 1 - leg } else { leg });
        // A closed path of rotations may end on the other quaternion of the one that it starts from.
        let flips = self.spherical && quaternion::dot(self.point(0, 0), self.point(legs, 0)) < 0.0;
        (1..=if self.is_closed { legs } else { on_this_side }).map(move |steps| {
            let other = if are_after { leg + steps } else { leg + legs - steps } % legs;
            (other, if flips && steps > on_this_side { -1.0 } else { 1.0 })
        })
    }

    /// Twice the tangent at a leg's end, or at its start, per whole leg.
    fn double_tangent(&self, block: usize, leg: usize, at_end: bool) -> Block {
        let (own, mut neighbours) = (self.way(leg, block), self.neighbours(leg, at_end));
        let (other, [of_own, of_other]) = match self.joint {
            // The end points of an open path are doubled.
            Joint::CatmullRom | Joint::Linear => {
                neighbours.next().map_or((leg, [1.0, 0.0]), |(other, sign)| (other, [1.0, sign]))
            }
            Joint::Centripetal => match neighbours.take(MOST_REPEATS).find(|&(other, _)| self.span(other) > 0.0) {
                // Knots are spaced by the square roots of the distances (Yuksel, Schaefer and Keyser, 2011).
                Some((other, sign)) => {
                    let (near, far) = (self.span(leg).sqrt(), self.span(other).sqrt());
                    (other, [2.0 * far / (near + far), 2.0 * sign * near * near / (far * (near + far))])
                }
                None => (leg, [2.0, 0.0]),
            },
        };
        from_fn(|i| own[i] * of_own + self.way(other, block)[i] * of_other)
    }

    /// One block of a leg's first point, of the way to its last, and of its tangents.
    /// Working in differences keeps a constant component constant.
    pub fn terms(&self, block: usize, leg: usize) -> [Block; 4] {
        let [leaving, arriving] = [false, true].map(|at_end| self.double_tangent(block, leg, at_end));
        [self.point(leg, block), self.way(leg, block), leaving, arriving.map(|part| -part)]
    }

    /// One block of the point at `t`.
    pub fn block_at(&self, block: usize, t: f64) -> Block {
        let [leg, s] = leg_at(self.legs as f64, t);
        let [start, way, leaving, arriving] = self.terms(block, leg as usize);
        if self.legs > 1 && self.joint != Joint::Linear {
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

    /// While a centripetal path waits on a repeated point, this is where it moves next, or else last moved.
    fn past_repeats(&self, t: f64) -> f64 {
        let (leg, legs) = (leg_at(self.legs as f64, t)[0] as usize, self.legs as f64);
        if self.joint != Joint::Centripetal || self.span(leg) > 0.0 {
            return t;
        }
        let moving = |are_after| self.neighbours(leg, are_after).find(|&(other, _)| self.span(other) > 0.0);
        let next = moving(true).map(|(other, _)| other as f64 + 1e-9);
        next.or_else(|| moving(false).map(|(other, _)| other as f64 + 1.0 - 2e-7)).map_or(t, |along| along / legs)
    }

    /// The direction in which the path goes on from `t`, of length 1, or zero if it stands still there.
    pub fn tangent(&self, t: f64) -> Numbers {
        let (gap, t) = (1e-7 / self.legs as f64, self.past_repeats(t));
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

    /// Between rotations it is the angle.
    pub fn distance(&self, from: &Numbers, to: &Numbers) -> f64 {
        if self.spherical { quaternion::arc(from[0], to[0]) * TAU } else { distance(from, to) }
    }

    /// The distance along the path at each mark; the marks are evenly spaced in `t`.
    pub fn distances(self) -> impl Iterator<Item = f64> {
        let (last, mut previous, mut covered) = (self.joint.marks(self.legs) - 1, self.at(0.0), 0.0);
        (0..=last).map(move |mark| {
            let point = self.at(mark as f64 / last as f64);
            covered += if mark > 0 { self.distance(&previous, &point) } else { 0.0 };
            previous = point;
            covered
        })
    }
}

pub fn distance(from: &Numbers, to: &Numbers) -> f64 {
    from.as_flattened().iter().zip(to.as_flattened()).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}
