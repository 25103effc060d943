//! The screen and the pointer: live or in memory.

mod application;
mod camera;
mod devices;
mod gesture;
mod mapping;
#[cfg(feature = "live")]
mod pixmap_window;
mod signals;
#[cfg(feature = "live")]
mod system;
mod window_map;

pub use application::Application;
pub use camera::{Camera, is_blank};
#[cfg(any(test, feature = "live"))]
pub use devices::Hotkeys;
pub use devices::{Desktop, Fault, Hotkey, Monitor, Pointer, Screen, WindowId, WindowStack};
pub use gesture::{GAME_FRAME, Gesture, PointerEvent, Stroke, SwapGesture};
pub use mapping::{Area, Mapping, Position};
#[cfg(feature = "live")]
pub use pixmap_window::PixmapWindow;
pub use signals::catch_signals;
#[cfg(feature = "live")]
pub use system::open;
pub use window_map::{WindowMap, blank_frame};

#[cfg(not(feature = "live"))]
pub fn open(_: fn(&str)) -> Result<std::sync::Arc<dyn Desktop>, Fault> {
    Err(Fault::new(
        "this build cannot use the screen or the mouse",
        "build it again without --no-default-features",
    ))
}
