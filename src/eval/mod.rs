//! Writing what runs. Each tween between boundaries is a row; time gives its weights, and those its value.

mod chunk;
mod layers;
mod light;
mod rows;
mod weigh;
mod write;

pub use chunk::{Mix, Payload, Rank, Row};
pub use layers::{LayerId, Layers, StackId};
pub use rows::Rows;
pub use write::{Outputs, read_directly, write_directly};
