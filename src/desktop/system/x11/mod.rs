//! Linux, on X11.

mod hotkeys;
mod pointer;
mod screen;
mod shared_memory;
mod window_stack;

use x11rb::errors::{ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::desktop::{Desktop, Fault, Hotkeys, Pointer, Screen, WindowStack};

pub struct System {
    /// A bare X server resets, and turns new clients away, whenever its last client leaves.
    _kept_open: RustConnection,
}

impl System {
    pub fn open() -> Result<Self, Fault> {
        connect().map(|(connection, _)| Self { _kept_open: connection })
    }
}

impl Desktop for System {
    fn screen(&self) -> Result<Box<dyn Screen>, Fault> {
        Ok(Box::new(screen::X11Screen::open()?))
    }

    fn pointer(&self) -> Result<Box<dyn Pointer>, Fault> {
        Ok(Box::new(pointer::X11Pointer::open()?))
    }

    fn hotkeys(&self) -> Result<Box<dyn Hotkeys>, Fault> {
        Ok(Box::new(hotkeys::RawKeys::open()?))
    }

    fn window_stack(&self) -> Result<Box<dyn WindowStack>, Fault> {
        Ok(Box::new(window_stack::X11WindowStack::open()?))
    }
}

/// A connection of the caller's own, and the number of its screen.
fn connect() -> Result<(RustConnection, usize), Fault> {
    x11rb::connect(None).map_err(|error| {
        Fault::new(
            format!("cannot open the display: {error}"),
            "run this from a terminal on the desktop, with DISPLAY or WAYLAND_DISPLAY set",
        )
    })
}

/// From version 2.1, raw events arrive even while another program has grabbed the keyboard.
fn require_xinput(connection: &RustConnection, purpose: &str) -> Result<(), Fault> {
    let asked = connection.xinput_xi_query_version(2, 1).map_err(ReplyError::from);
    match asked.and_then(|cookie| cookie.reply()) {
        Ok(_) => Ok(()),
        Err(
            ReplyError::X11Error(_)
            | ReplyError::ConnectionError(ConnectionError::UnsupportedExtension),
        ) => Err(Fault::new(format!("cannot {purpose}"), "use an X server with XInput 2")),
        Err(error) => Err(display_failed(error)),
    }
}

fn display_failed(error: impl Into<ReplyOrIdError>) -> Fault {
    let cause = match error.into() {
        ReplyOrIdError::X11Error(error) => {
            let request = error.request_name.unwrap_or("a request");
            format!("it refused {request} with Bad{:?}", error.error_kind)
        }
        error => error.to_string(),
    };
    Fault::new(format!("the display has failed: {cause}"), "check that it is still running")
}
