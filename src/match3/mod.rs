//! Any game in which neighbours are swapped to line up three: its rules, and how it is read and played.

mod board;
mod grid;
mod notation;
pub mod reader;

pub use board::{Board, Cell, MOST_CLASSES, Piece, SIDES};
pub use grid::Grid;
pub use notation::BoardFile;
