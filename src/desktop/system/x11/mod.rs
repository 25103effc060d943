//! Linux, on X11.

mod escape;
mod screen;
mod shared_memory;

use std::env;
use std::fmt::Display;

use x11rb::rust_connection::RustConnection;

use super::mouse::Mouse;
use crate::desktop::{Desktop, Fault, Pointer, Screen, StopKey};

pub struct System {
    /// A bare X server resets, and turns new clients away, whenever its last client leaves.
    _kept_open: RustConnection,
}

impl System {
    pub fn open() -> Result<Self, Fault> {
        let variable = |name| env::var(name).unwrap_or_default().to_lowercase();
        if variable("XDG_SESSION_TYPE") == "wayland"
            || variable("WAYLAND_DISPLAY").contains("wayland")
        {
            return Err(Fault::new(
                "this is a Wayland session, where a program can neither watch the screen nor \
                 move the mouse",
                "log out and choose an X11 (Xorg) session at the login screen; read, solve, \
                 replay and simulate work here as they are",
            ));
        }
        connect().map(|(connection, _)| Self { _kept_open: connection })
    }
}

impl Desktop for System {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(screen::X11Screen::open()?))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(Mouse::open("use an X server with the XTEST extension")?))
    }

    fn stop_key(&self) -> Result<Box<dyn StopKey>, Fault> {
        Ok(Box::new(escape::Escape::open()?))
    }
}

/// A connection of the caller's own, and the number of its screen.
fn connect() -> Result<(RustConnection, usize), Fault> {
    x11rb::connect(None).map_err(|error| {
        Fault::new(
            format!("cannot open the display: {error}"),
            "run this from a terminal on an X11 desktop, with DISPLAY set",
        )
    })
}

fn display_failed(error: impl Display) -> Fault {
    Fault::new(format!("the display has failed: {error}"), "check that it is still running")
}
