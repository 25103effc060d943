//! Bubble Shooter: its rules, and how it is solved, read, played and drawn.

pub(crate) mod art;
mod estimate;
mod game;
mod grid;
mod layout;
mod notation;
mod player;
mod policy;
mod reader;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub use art::picture;
pub use game::Game;
pub(crate) use player::ShooterPlayer;
pub(crate) use policy::Policy;
pub use reader::{Reading, read};
pub use rules::Position;
pub use solver::{Choice, rank};
