//! The pointer: enigo's moves, and whichever button the user's mapping makes the primary one.

use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::protocol::xinput::ConnectionExt as _;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt as _, Window,
};
use x11rb::protocol::xtest::{self, ConnectionExt as _};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::{connect, display_failed, require_xinput};
use crate::desktop::system::mouse::Mouse;
use crate::desktop::{Fault, Pointer, Position};

pub struct X11Pointer {
    connection: RustConnection,
    root: Window,
    device: u16,
    mouse: Mouse,
    /// The physical button that we hold down.
    pressed: Option<u8>,
}

impl X11Pointer {
    pub fn open() -> Result<Self, Fault> {
        let (connection, screen) = connect()?;
        let root = connection.setup().roots[screen].root;
        let xtest = connection.extension_information(xtest::X11_EXTENSION_NAME);
        xtest.map_err(display_failed)?.ok_or_else(|| {
            Fault::new(
                "cannot use the mouse: the X server lacks the XTEST extension",
                "start the server with `+extension XTEST`",
            )
        })?;
        require_xinput(&connection, "use the mouse")?;
        let device = pointer_device(&connection, root).map_err(display_failed)?;
        let mouse = Mouse::open("leave a keycode unused, as `setxkbmap` does")?;
        Ok(Self { connection, root, device, mouse, pressed: None })
    }

    fn send(&self, event: u8, button: u8) -> Result<(), Fault> {
        let sent = self.connection.xtest_fake_input(event, button, CURRENT_TIME, NONE, 0, 0, 0);
        sent.map_err(display_failed)?.check().map_err(display_failed)
    }
}

impl Pointer for X11Pointer {
    fn position(&mut self) -> Result<Option<Position>, Fault> {
        self.mouse.position().map(Some)
    }

    fn move_to(&mut self, position: Position) -> Result<(), Fault> {
        self.mouse.move_to(position)
    }

    fn set_button(&mut self, down: bool) -> Result<(), Fault> {
        if down {
            let button = self.primary_button()?;
            self.pressed = Some(button);
            self.send(BUTTON_PRESS_EVENT, button)
        } else {
            self.pressed.map_or(Ok(()), |button| self.send(BUTTON_RELEASE_EVENT, button))?;
            self.pressed = None;
            Ok(())
        }
    }

    fn buttons_down(&mut self) -> Result<Option<u32>, Fault> {
        // The core protocol would tell of only the first five.
        let asked = self.connection.xinput_xi_query_pointer(self.root, self.device);
        let buttons = asked.map_err(display_failed)?.reply().map_err(display_failed)?.buttons;
        Ok(Some(buttons.iter().map(|bits| bits.count_ones()).sum()))
    }

    fn primary_button(&mut self) -> Result<u8, Fault> {
        let asked = self.connection.get_pointer_mapping().map_err(display_failed)?;
        let map = asked.reply().map_err(display_failed)?.map;
        let primary = map.iter().position(|&logical| logical == 1);
        primary.map(|index| index as u8 + 1).ok_or_else(|| {
            Fault::new(
                "no mouse button is mapped to the primary one",
                "run `xmodmap -e 'pointer = default'`",
            )
        })
    }
}

fn pointer_device(connection: &RustConnection, root: Window) -> Result<u16, ReplyError> {
    // The server assigns a client its pointer when that is first asked about.
    connection.query_pointer(root)?.reply()?;
    Ok(connection.xinput_xi_get_client_pointer(NONE)?.reply()?.deviceid)
}
