//! The real desktop. Only this folder knows the operating system.

#[cfg(not(target_os = "linux"))]
mod input_state;
#[cfg(target_os = "macos")]
mod macos;
mod mouse;
mod portable;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(target_os = "macos")]
pub use macos::System;
#[cfg(windows)]
pub use windows::System;
#[cfg(target_os = "linux")]
pub use x11::System;
