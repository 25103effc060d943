//! The real desktop. Only this folder knows the operating system.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "macos"))]
mod mouse;
#[cfg(target_os = "linux")]
mod pixel_format;
mod portable;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use super::{Desktop, Fault};

/// This machine's desktop. `explain` is told of each dialog that the user must answer first.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub fn open(explain: fn(&str)) -> Result<Arc<dyn Desktop>, Fault> {
    #[cfg(target_os = "linux")]
    if wayland::is_in_use() {
        wayland::open(explain)
    } else {
        Ok(Arc::new(x11::System::open()?))
    }
    #[cfg(windows)]
    return Ok(Arc::new(windows::System::open()));
    #[cfg(target_os = "macos")]
    Ok(Arc::new(macos::System))
}
