//! The situations in which calls are timed, and what a call's cost may depend on.

/// What a call's cost may be linear in.
#[derive(Clone, Copy, PartialEq)]
pub enum Follows {
    Nothing,
    /// The animations that are alive.
    Alive,
    Roots,
    /// The tweens that an update moves.
    Moving,
    /// The children of the timeline that the call is about.
    Children,
    /// Those of them that are behind its playhead.
    Passed,
    /// The memory that the manager holds, which N adds to in every setting.
    Memory,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Crowd,
    Waiting,
    PastPeak,
    Reserved,
    TimelineStart,
    TimelineMiddle,
    Draft,
    PausedClock,
    FinishedAdditive,
    FinishedPunches,
}

impl Setting {
    pub const ALL: [(&str, Self); 10] = [
        ("N other tweens running", Self::Crowd),
        ("N tweens in their delay", Self::Waiting),
        ("a past peak of N, with 10 left", Self::PastPeak),
        ("room reserved for N", Self::Reserved),
        ("a timeline of N, near its start", Self::TimelineStart),
        ("a timeline of N, in its middle", Self::TimelineMiddle),
        ("a timeline of N, still being built", Self::Draft),
        ("N tweens, shakes and UPDATE listeners on a paused clock", Self::PausedClock),
        ("N finished additive steps on one target", Self::FinishedAdditive),
        ("N finished punches on their own targets", Self::FinishedPunches),
    ];

    /// Whether N adds to this quantity.
    pub fn grows(self, quantity: Follows) -> bool {
        use Follows::*;
        let growing: &[_] = match self {
            Self::Crowd => &[Alive, Roots, Moving],
            Self::Waiting | Self::PausedClock => &[Alive, Roots],
            Self::PastPeak | Self::Reserved => &[],
            Self::Draft => &[Alive],
            Self::TimelineStart => &[Alive, Children],
            Self::TimelineMiddle | Self::FinishedAdditive | Self::FinishedPunches => &[Alive, Children, Passed],
        };
        quantity == Memory || growing.contains(&quantity)
    }
}

/// What every setting is tried with and without.
#[derive(Clone, Copy)]
pub struct Variant {
    pub owner_alive: bool,
    pub additive: bool,
}

impl Variant {
    pub const ALL: [(&str, Self); 4] = [
        ("plain", Self { owner_alive: false, additive: false }),
        ("owner_alive", Self { owner_alive: true, additive: false }),
        ("additive", Self { owner_alive: false, additive: true }),
        ("owner_alive and additive", Self { owner_alive: true, additive: true }),
    ];
}
