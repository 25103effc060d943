//! Bejeweled Blitz: its rules, and how it is read, tracked, planned and drawn.

pub mod art;
mod behaviour;
mod board;
pub mod calibration;
mod cell;
mod cell_set;
pub mod classifier;
#[cfg(test)]
mod examples;
pub mod game;
mod grid;
pub mod lines;
pub mod notation;
mod piece;
pub mod planner;
mod player;
pub mod policies;
pub mod policy;
pub mod reader;
pub mod rules;
pub mod score;
pub mod timings;
mod tracker;
pub mod train;

pub use behaviour::{Behaviour, Bonus, Ending, Goal, Ruleset, Special, Specials};
pub use board::Board;
pub use cell::{Axis, Cell, Swap};
pub use cell_set::CellSet;
pub use grid::Grid;
pub use piece::{Colour, Kind, Piece};
pub use player::BlitzPlayer;
pub use timings::{Ticks, Timings};
