//! The window that hosts any of our own games.

mod scene;
pub mod sound;

pub use scene::{Outcome, Scene, SceneOptions, TICK};
