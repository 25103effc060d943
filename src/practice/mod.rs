//! The window that hosts any of our own games, and what their art and sounds share.

mod gif_writer;
mod host;
mod scene;
#[cfg_attr(not(feature = "live"), allow(dead_code, reason = "only the window plays sound"))]
pub mod sound;
#[cfg(feature = "live")]
mod speaker;
#[cfg(feature = "live")]
pub mod window;

pub use gif_writer::{GIF_PERIOD, GifWriter};
pub use host::SceneHost;
pub use scene::{Outcome, Scene, SceneOptions, TICK};
