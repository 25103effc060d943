//! The screen and the pointer: live, recorded or in memory.

mod application;
mod gesture;

pub use application::Application;
pub use gesture::{GAME_FRAME, Gesture, PointerEvent, Stroke};
