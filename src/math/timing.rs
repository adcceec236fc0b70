//! An animation's own time: its iterations, and the boundaries between them.
//!
//! Time 0 is the end of the delay. Where an animation stands is a [`Phase`] and an iteration, never a
//! comparison of times, so each boundary is passed exactly once whatever the rounding.

/// The relative error that a host's single-precision times may carry.
pub const SLACK: f64 = 1.0 / (1 << 22) as f64;

/// Whether two times are the same instant, allowing for that error.
pub fn tie(a: f64, b: f64) -> bool {
    (a - b).abs() <= SLACK * lesser(a.abs(), b.abs())
}

/// `f64::min` without its costly care for NaN.
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    /// Zero counts as forward.
    pub fn of(step: f64) -> Self {
        if step < 0.0 { Self::Backward } else { Self::Forward }
    }

    pub fn is_forward(self) -> bool {
        self == Self::Forward
    }

    pub fn flipped_if(self, flip: bool) -> Self {
        if self.is_forward() == flip { Self::Backward } else { Self::Forward }
    }

    /// Turns a time into a number that grows along this direction, and back.
    pub fn along(self, time: f64) -> f64 {
        if self.is_forward() { time } else { -time }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Before,
    /// Between BEGIN and the first START.
    Opening,
    Running,
    /// After an iteration's END: in its gap, or about to complete.
    Ended,
    After,
}

impl Phase {
    pub fn is_active(self) -> bool {
        !matches!(self, Self::Before | Self::After)
    }
}

/// A boundary, named as seen from the direction of travel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edge {
    Begin,
    Start,
    End,
    Complete,
    /// A queue goes on to its next step. It has no event.
    Turn,
}

impl Edge {
    /// The TWEEN_EVENT_ bit.
    pub fn event(self, direction: Direction) -> u32 {
        1 << (self as u32 + 4 * direction as u32)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    #[default]
    Restart,
    Yoyo,
    YoyoSameEase,
    Incremental,
}

/// A point in an animation's run.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    pub iteration: u64,
    /// The share of that iteration that has passed, from 0 to 1.
    pub share: f64,
}

/// A linear map from one animation's time to another's.
#[derive(Clone, Copy)]
pub struct TimeMap {
    pub offset: f64,
    pub slope: f64,
}

impl TimeMap {
    pub const SAME: Self = Self { offset: 0.0, slope: 1.0 };

    pub fn apply(self, time: f64) -> f64 {
        self.offset + self.slope * time
    }

    pub fn invert(self, time: f64) -> f64 {
        (time - self.offset) / self.slope
    }

    /// This map followed by another.
    pub fn then(self, outer: Self) -> Self {
        Self { offset: outer.apply(self.offset), slope: outer.slope * self.slope }
    }
}

/// How an animation repeats, and which iteration it is in or has just ended.
#[derive(Clone, Copy, Default)]
pub struct Loop {
    pub gap: f64,
    pub iteration: u64,
    /// The last iteration. For an endless loop it is [`Loop::ENDLESS`], unless the loop has been cut short.
    pub last: u64,
    pub endless: bool,
    pub style: Style,
    /// Each iteration takes its own readings.
    pub is_afresh: bool,
    pub is_both_ways: bool,
    /// The host has told an endless loop to stop, which an interrupted command does not undo.
    pub is_stopping: bool,
}

/// Which end of a yoyo an endless loop stops at.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    AfterIteration,
    AtStart,
    AtEnd,
}

impl Loop {
    pub const ENDLESS: u64 = 1 << 62;
    pub const ONCE: Self = Self {
        gap: 0.0,
        iteration: 0,
        last: 0,
        endless: false,
        style: Style::Restart,
        is_afresh: false,
        is_both_ways: false,
        is_stopping: false,
    };

    pub fn is_yoyo(&self) -> bool {
        matches!(self.style, Style::Yoyo | Style::YoyoSameEase)
    }

    /// Whether the current iteration is a yoyo's return.
    pub fn is_returning(&self) -> bool {
        self.is_yoyo() & (self.iteration % 2 == 1)
    }

    /// Whether a root that loops so plays backward for ever.
    pub fn has_no_start(&self) -> bool {
        self.is_both_ways && !self.is_stopping
    }

    /// For an endless loop.
    pub fn stop(&mut self, stop: Stop) {
        let goes_on = self.is_yoyo() && stop == if self.is_returning() { Stop::AtEnd } else { Stop::AtStart };
        (self.last, self.is_stopping) = (self.last.min(self.iteration + u64::from(goes_on)), true);
    }

    /// Ends an endless loop with its present iteration, unless it has been told where to stop.
    pub fn cut_short(&mut self) {
        if self.endless && !self.is_stopping {
            self.last = self.iteration;
        }
    }

    /// For an endless loop that may have been stopped or cut short.
    pub fn renew(&mut self) {
        (self.last, self.is_stopping) = (Self::ENDLESS, false);
    }

    pub fn start_of(&self, iteration: u64, duration: f64) -> f64 {
        iteration as i64 as f64 * (duration + self.gap)
    }

    pub fn total(&self, duration: f64) -> f64 {
        if self.last == Self::ENDLESS { f64::INFINITY } else { self.start_of(self.last, duration) + duration }
    }

    /// Maps time within the current iteration, which a yoyo's return mirrors, to the animation's own.
    pub fn time_map(&self, duration: f64) -> TimeMap {
        let start = self.start_of(self.iteration, duration);
        if self.is_returning() {
            TimeMap { offset: start + duration, slope: -1.0 }
        } else {
            TimeMap { offset: start, slope: 1.0 }
        }
    }

    /// The time nearest to `time` that agrees with the phase.
    pub fn confine(&self, phase: Phase, duration: f64, time: f64) -> f64 {
        let start = self.start_of(self.iteration, duration);
        let end = start + duration;
        match phase {
            Phase::Before | Phase::Opening => 0.0,
            Phase::Running => time.max(start).min(end),
            Phase::Ended if self.iteration < self.last => time.max(end).min(end + self.gap),
            Phase::Ended | Phase::After => end,
        }
    }

    pub fn moment(&self, phase: Phase, duration: f64, time: f64) -> Moment {
        let share = match phase {
            Phase::Before | Phase::Opening => 0.0,
            Phase::Running if duration > 0.0 => (time - self.start_of(self.iteration, duration)) / duration,
            _ => 1.0,
        };
        Moment { iteration: self.iteration, share: if share > 0.0 { lesser(share, 1.0) } else { 0.0 } }
    }

    /// The next boundary in a direction, with its time.
    #[inline]
    pub fn next(&self, phase: Phase, duration: f64, direction: Direction) -> Option<(Edge, f64)> {
        use {Direction::*, Phase::*};
        let start = self.start_of(self.iteration, duration);
        Some(match (direction, phase) {
            (Forward, Before) => (Edge::Begin, 0.0),
            (Forward, Opening) => (Edge::Start, 0.0),
            (Forward, Running) => (Edge::End, start + duration),
            (Forward, Ended) if self.iteration < self.last => {
                (Edge::Start, self.start_of(self.iteration + 1, duration))
            }
            (Forward, Ended) => (Edge::Complete, start + duration),
            (Backward, After) => (Edge::Begin, start + duration),
            (Backward, Ended) => (Edge::Start, start + duration),
            (Backward, Running) => (Edge::End, start),
            (Backward, Opening) => (Edge::Complete, 0.0),
            (Forward, After) | (Backward, Before) => return None,
        })
    }

    /// The furthest iteration that can be played whole in a direction without passing `limit`.
    pub fn furthest_whole(&self, duration: f64, direction: Direction, limit: f64) -> u64 {
        let period = duration + self.gap;
        // The casts saturate, which is just what a period of zero or an infinite limit needs.
        match direction {
            Direction::Forward if period == 0.0 => self.last,
            Direction::Backward if period == 0.0 => 0,
            Direction::Forward => (((limit - duration) / period) as u64).min(self.last),
            // One short, since what lies at the very start of an iteration is passed only on leaving it.
            Direction::Backward => (libm::ceil(limit / period + 1.0) as u64).min(self.last),
        }
    }
}
