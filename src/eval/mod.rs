//! Writing what runs. Each tween between boundaries is a row; time gives its weights, and those its value.

mod bundle;
mod bundles;
mod chunk;
mod class;
mod encode;
mod layers;
mod mix;
mod outputs;
mod plain;
mod quad;
mod rows;
mod track;
mod weigh;
mod write;

pub use chunk::{Mix, Payload, Rank, Row};
pub use layers::{LayerId, Layers, StackId};
pub use outputs::{Outputs, read_directly, write_directly};
pub use rows::Rows;
