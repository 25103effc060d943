//! The window that hosts any of our own games, and what their art and sounds share.

mod film;
pub mod kit;
#[cfg(feature = "live")]
pub mod projector;
mod scene;
pub mod sound;
#[cfg(feature = "live")]
mod speaker;
mod stage;
#[cfg(feature = "live")]
pub mod window;

pub use film::Film;
pub use scene::{Outcome, Scene, SceneOptions, TICK};
pub use stage::Stage;
