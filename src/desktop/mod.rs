//! The screen and the pointer: live, recorded or in memory.

mod gesture;

pub use gesture::{Gesture, PointerEvent};
