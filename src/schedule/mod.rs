//! Clocks, what is due on them, and how far an update has got.

mod clocks;
mod progress;
mod queue;
mod roster;

pub use clocks::{ClockId, Clocks, SLACK_PER_STEP};
pub use progress::{Turn, UpdateProgress};
pub use roster::{Cursor, Entry, Roster, sort_entries};
