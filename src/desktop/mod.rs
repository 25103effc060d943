//! The screen and the pointer: live or in memory.

mod application;
mod camera;
mod devices;
mod gesture;
mod mapping;
mod signals;
#[cfg(feature = "live")]
mod system;
mod window_map;

use std::sync::Arc;

pub use application::Application;
pub use camera::{Camera, is_blank};
#[cfg(any(test, feature = "live"))]
pub use devices::StopKey;
pub use devices::{Desktop, Fault, Monitor, Pointer, Screen, WindowId, WindowStack};
pub use gesture::{GAME_FRAME, Gesture, PointerEvent, Stroke};
pub use mapping::{Area, Mapping, Position};
pub use signals::catch_signals;
pub use window_map::{WindowMap, blank_frame};

/// This machine's desktop, unless it is one on which play cannot work.
pub fn open() -> Result<Arc<dyn Desktop>, Fault> {
    #[cfg(feature = "live")]
    return Ok(Arc::new(system::System::open()?));
    #[cfg(not(feature = "live"))]
    Err(Fault::new(
        "this build cannot use the screen or the mouse",
        "build it again without --no-default-features",
    ))
}
