//! What a tween keeps in its node.

use std::num::NonZeroU8;

use crate::error::broken;
use crate::math::curve::Ease;
use crate::math::value::Raw;
use crate::target::Target;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq)]
    pub struct TweenFlags: u8 {
        /// It has its reading.
        const READ = 1;
        /// Its reading is to be taken again.
        const STALE = 1 << 1;
        /// An earlier tween of its root has the same target.
        const FOLLOWS = 1 << 2;
        /// Some other tween of its root has the same target, and may be running at the same time.
        const SHARES = 1 << 3;
        const REPLACE = 1 << 4;
        /// It has done its replacing for this run.
        const HAS_REPLACED = 1 << 5;
        // The top two bits are its `Kind`.
    }
}

/// Which of a tween's ends are given, and which is its reading.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    To,
    From,
    FromTo,
    By,
}

impl Kind {
    /// A plain tween's ends before it has its reading, from the first and the last of its given values.
    #[inline]
    pub fn ends(self, [first, last]: [[f32; 4]; 2], zero: [f32; 4]) -> [[f32; 4]; 2] {
        match self {
            Self::To | Self::By => [zero, last],
            Self::From => [first, zero],
            Self::FromTo => [first, last],
        }
    }
}

/// What a tween between two values keeps in its node.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Ends {
    /// It is one more than the ease's code, which leaves 0 to be the tag of [`Values::Track`].
    ease: NonZeroU8,
    ends: [[f32; 4]; 2],
}

#[derive(Clone, Copy)]
enum Values {
    Ends(Ends),
    /// Its keys are in [`Tracks`](crate::motion::Tracks). Unless it has a course, it keeps the bytes of its reading here.
    Track([u8; size_of::<Raw>()]),
}

/// The target comes first, so that its tag can also be that of a [`Body`](super::Body).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tween {
    pub target: Target,
    pub flags: TweenFlags,
    values: Values,
}

impl Tween {
    pub fn new(target: Target, kind: Kind, ends: [[f32; 4]; 2], ease: Ease) -> Self {
        Self::with(target, kind, Values::Ends(Ends { ease: NonZeroU8::MIN.saturating_add(ease.code()), ends }))
    }

    /// It is of [`Kind::FromTo`], as its reading serves only to undo it.
    pub fn of_track(target: Target) -> Self {
        Self::with(target, Kind::FromTo, Values::Track(Default::default()))
    }

    fn with(target: Target, kind: Kind, values: Values) -> Self {
        Self { target, values, flags: TweenFlags::from_bits_retain((kind as u8) << 6) }
    }

    pub fn is_track(&self) -> bool {
        matches!(self.values, Values::Track(_))
    }

    /// The last built-in ease that it was given.
    #[inline]
    pub fn ease(&self) -> Ease {
        if let Values::Ends(ends) = &self.values { Ease::from_code(ends.ease.get() - 1) } else { Ease::LINEAR }
    }

    /// For a tween that is no track.
    #[inline]
    pub fn set_ease(&mut self, ease: Ease) {
        let Values::Ends(ends) = &mut self.values else { broken() };
        ends.ease = NonZeroU8::MIN.saturating_add(ease.code());
    }

    /// Of a plain tween, these are its start and its end, which for [`Kind::By`] is an offset.
    #[inline]
    pub fn ends(&self) -> [[f32; 4]; 2] {
        if let Values::Ends(ends) = self.values { ends.ends } else { Default::default() }
    }

    /// For a tween that is no track.
    #[inline]
    pub fn set_end(&mut self, end: usize, floats: [f32; 4]) {
        let Values::Ends(ends) = &mut self.values else { broken() };
        ends.ends[end] = floats;
    }

    /// The reading of a track that has no course.
    pub fn track_reading(&self) -> Option<Raw> {
        if let Values::Track(reading) = self.values { Some(bytemuck::cast(reading)) } else { None }
    }

    pub fn set_track_reading(&mut self, reading: Raw) {
        debug_assert!(self.is_track());
        self.values = Values::Track(bytemuck::cast(reading));
    }

    pub fn kind(&self) -> Kind {
        [Kind::To, Kind::From, Kind::FromTo, Kind::By][usize::from(self.flags.bits() >> 6)]
    }

    pub fn is(&self, flags: TweenFlags) -> bool {
        self.flags.intersects(flags)
    }

    pub fn needs_reading(&self) -> bool {
        !self.is(TweenFlags::READ) || self.is(TweenFlags::STALE)
    }
}
