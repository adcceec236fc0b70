//! Host functions with their data, and the work that waits for them. Nothing here calls one: the driver does.

mod batch;
mod functions;
mod listeners;
mod queue;
mod resources;
mod setters;

pub use batch::{Batch, Pair};
pub use functions::*;
pub use listeners::{ListenerId, Listeners};
pub use queue::{Call, HostQueues, Job, QueueRoom, Sample};
pub use resources::{ReleaseQueue, ResourceId, Resources};
pub use setters::SetterValues;
