//! Bubble Sorting: its rules and levels, and how it is solved, read, played and drawn.

pub(crate) mod art;
mod colour;
mod game;
mod levels;
mod notation;
mod player;
mod puzzle;
mod reader;
mod sheet;
mod solver;
#[cfg(test)]
mod tests;

pub use art::picture;
pub(crate) use game::Game;
pub use levels::Level;
pub(crate) use notation::{Names, Order, PuzzleFile};
pub(crate) use player::SortPlayer;
pub use puzzle::{Move, Puzzle};
pub use reader::{Reading, examine, read};
pub(crate) use sheet::plan_sheet;
pub(crate) use solver::MAX_POSITIONS;
pub use solver::{Verdict, solve};
