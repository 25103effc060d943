//! Pixels for any game: frames, geometry, colour, lattices and annotation.

pub mod alter;
pub mod annotate;
pub mod colour;
pub mod discs;
pub mod edges;
mod exposure;
mod frame;
mod geometry;
pub mod lattice;
pub mod patch;
pub mod shade;
pub mod stats;
pub mod text;
mod viewport;

pub use exposure::Exposure;
pub use frame::Frame;
pub use geometry::{Point, Rect};
pub use viewport::Viewport;
