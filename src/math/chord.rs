//! Going along a path at even speed.

use super::path::CHORDS;
use super::real::Real;

/// The stretch between two marks of a path's ruler, which is [`Path::distances`](super::path::Path::distances).
#[derive(Clone, Copy)]
pub struct Chord<R> {
    /// These are the distances at its two marks, and at the ruler's last.
    pub start: R,
    pub end: R,
    pub total: R,
    /// Along a curved leg the speed changes within a chord, at the rate that its neighbours show.
    pub gain: R,
    pub number: R,
    pub count: R,
}

impl Chord<f64> {
    /// The chord in which a share of the whole distance has been covered. It is looked for `near` a number first.
    #[inline]
    pub fn at(ruler: &[f64], legs: usize, share: f64, near: usize) -> Self {
        let count = ruler.len() - 1;
        let (distance, from, until) =
            (share * ruler[count], near.saturating_sub(3).min(count - 1), (near + 4).min(count));
        let is_near = ruler[from] <= distance && distance < ruler[until];
        let (from, until) = if is_near { (from, until) } else { (0, count) };
        let number = from + ruler[from + 1..until].partition_point(|&reached| reached <= distance);
        let length = |number: usize| ruler[number + 1] - ruler[number];
        let mut gain = 0.0;
        if count > legs {
            let (before, after) =
                (number - usize::from(number % CHORDS > 0), number + usize::from(number % CHORDS < CHORDS - 1));
            gain = ((length(after) - length(before)) / ((after - before) as f64 * length(number))).clamp(-1.99, 1.99);
        }
        Self {
            start: ruler[number],
            end: ruler[number + 1],
            total: ruler[count],
            gain,
            number: number as f64,
            count: count as f64,
        }
    }
}

impl<R: Real> Chord<R> {
    /// Its fields as a list, for storing them by column.
    pub fn numbers(self) -> [R; 6] {
        [self.start, self.end, self.total, self.gain, self.number, self.count]
    }

    #[inline(always)]
    pub fn from_numbers([start, end, total, gain, number, count]: [R; 6]) -> Self {
        Self { start, end, total, gain, number, count }
    }

    /// Whether [`Chord::at`] would give another for this share. One that is all zeros always has been left.
    #[inline(always)]
    pub fn has_been_left(&self, share: R) -> R::Mask {
        let (distance, zero, one) = (share * self.total, share.constant(0.0), share.constant(1.0));
        (distance.below(self.start) & zero.below(self.number))
            | !(distance.below(self.end) | (self.number + one).equals(self.count))
    }

    /// The path's `t` at a share of its whole distance. The end chords go on past 0 and 1.
    #[inline(always)]
    pub fn parameter(&self, share: R) -> R {
        let (zero, one, length) = (share.constant(0.0), share.constant(1.0), self.end - self.start);
        let (within, entry) = ((share * self.total - self.start) / length, one - self.gain * one.constant(0.5));
        let curved = (within + within) / (entry + (entry * entry + (self.gain + self.gain) * within).sqrt());
        let within = R::select(within.below(zero) | one.below(within), within, curved);
        R::select(zero.below(length), (self.number + within) / self.count, share)
    }
}
