//! Any game in which neighbours are swapped to line up three: its rules, and how it is read and played.

mod board;
mod grid;
mod marks;
mod notation;
mod planner;
mod player;
mod policy;
pub mod reader;
mod rules;

pub use board::{Board, Cell, MOST_CLASSES, Piece, SIDES};
pub use grid::Grid;
pub use marks::{commentary, direction, ink, marks, picture, reason};
pub use notation::BoardFile;
pub use planner::{Goal, Ranked, USUAL_SAMPLES, rank};
pub use player::{Match3Player, find_boards};
pub use policy::Policy;
pub use rules::{Refill, Resolution, Swap};
