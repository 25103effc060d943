//! The stop key, from raw key events: they come whatever has the focus, and miss no brief tap.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, EventMask, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, Keysym, Window};
use x11rb::rust_connection::RustConnection;

use super::{connect, display_failed};
use crate::desktop::{Fault, StopKey};

const ESCAPE: Keysym = 0xff1b;

pub struct Escape {
    connection: RustConnection,
    /// More than one where Caps Lock has been made a second Esc.
    keycodes: Vec<u32>,
}

impl Escape {
    pub fn open() -> Result<Self, Fault> {
        let (connection, screen) = connect()?;
        let root = connection.setup().roots[screen].root;
        let keycodes = listen(&connection, root).and_then(|()| escape_keycodes(&connection));
        let keycodes = keycodes.map_err(|error| {
            Fault::new(format!("cannot watch for Esc: {error}"), "use an X server with XInput 2")
        })?;
        Ok(Self { connection, keycodes })
    }
}

impl StopKey for Escape {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        while let Some(event) = self.connection.poll_for_event().map_err(display_failed)? {
            if matches!(event, Event::XinputRawKeyPress(key) if self.keycodes.contains(&key.detail))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn listen(connection: &RustConnection, root: Window) -> Result<(), ReplyError> {
    // From version 2.1, raw events arrive even while another program has grabbed the keyboard.
    connection.xinput_xi_query_version(2, 1)?.reply()?;
    let presses =
        EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![XIEventMask::RAW_KEY_PRESS] };
    connection.xinput_xi_select_events(root, &[presses])?.check()
}

fn escape_keycodes(connection: &RustConnection) -> Result<Vec<u32>, ReplyError> {
    let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
    let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let escapes = (u32::from(first)..).zip(keys).filter(|(_, symbols)| symbols[0] == ESCAPE);
    Ok(escapes.map(|(keycode, _)| keycode).collect())
}
