//! Pixels for any game: frames, geometry, colour, lattices and annotation.

pub mod annotate;
mod frame;
mod geometry;
pub mod text;

pub use frame::Frame;
pub use geometry::{Point, Rect};
