//! The record that only some animations need.

use crate::eval::LayerId;
use crate::math::hash::Digest;
use crate::math::timing::Loop;
use crate::motion::CourseId;
use crate::schedule::ClockId;
use crate::store::{Record, Span};

/// A root counts the repetitions that it has played out in the numbered run.
#[derive(Clone, Copy, Default)]
pub struct Repetitions {
    pub played: u32,
    pub run: u32,
}

/// What an animation has only if it was asked for. All that a boundary needs is in the first cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Extra {
    pub repeat: Loop,
    pub delay: f64,
    pub speed: f64,
    pub clock: ClockId,
    pub course: Option<CourseId>,
    /// An additive tween has one until it is killed.
    pub layer: Option<LayerId>,
    pub is_additive: bool,
    pub host_adds: bool,
    /// Reduced motion applies to it, and to what is inside it.
    pub is_movement: bool,

    pub tag: u64,
    pub owner: u64,
    pub(super) name: Span,
    /// A tween of [`Kind::FromTo`](super::Kind::FromTo) that has no course keeps its reading here, as both its ends are given.
    pub reading: [f32; 4],
    pub(super) repetitions: Repetitions,
    /// It changes whenever a root is controlled, which stops a command that is under way.
    pub command_epoch: u32,
}

impl Extra {
    pub const NONE: Self = Self {
        repeat: Loop::ONCE,
        delay: 0.0,
        speed: 1.0,
        clock: ClockId::SIMULATION,
        course: None,
        layer: None,
        is_additive: false,
        host_adds: false,
        is_movement: false,
        tag: 0,
        owner: 0,
        name: Span::EMPTY,
        reading: [0.0; 4],
        repetitions: Repetitions { played: 0, run: 0 },
        command_epoch: 0,
    };
}

impl Default for Extra {
    fn default() -> Self {
        Self::NONE
    }
}

impl Record for Extra {
    fn digest(&self, digest: &mut Digest) {
        let Self {
            repeat,
            delay,
            speed,
            is_additive,
            host_adds,
            is_movement,
            reading,
            clock: _,
            course: _,
            layer: _,
            tag: _,
            owner: _,
            name: _,
            repetitions: _,
            command_epoch: _,
        } = *self;
        let Loop { gap, iteration, last, endless, style, is_afresh, is_both_ways, is_stopping } = repeat;
        digest.numbers([gap, delay, speed]);
        digest.words([iteration, last, style as u64]);
        digest.flags([endless, is_afresh, is_both_ways, is_stopping, is_additive, host_adds, is_movement]);
        digest.words(bytemuck::cast::<_, [u64; 2]>(reading));
    }
}
