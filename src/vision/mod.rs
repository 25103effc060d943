//! Pixels for any game: frames, geometry, colour and lattices.

pub mod alter;
pub mod colour;
pub mod digits;
pub mod discs;
pub mod edges;
mod exposure;
mod frame;
mod geometry;
pub mod grouping;
pub mod lattice;
pub mod look;
pub mod patch;
pub mod shade;
pub mod stats;
pub mod tiling;
mod viewport;

pub use exposure::Exposure;
pub use frame::Frame;
pub use geometry::{Point, Rect};
pub use viewport::Viewport;
