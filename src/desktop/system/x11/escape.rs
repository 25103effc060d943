//! The stop key, from raw key events: they come whatever has the focus, and miss no brief tap.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt as _, Device, EventMask, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, Keysym, Window};
use x11rb::rust_connection::RustConnection;

use super::{connect, display_failed, require_xinput};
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
        require_xinput(&connection, "watch for Esc")?;
        listen(&connection, root).map_err(display_failed)?;
        let keycodes = escape_keycodes(&connection).map_err(display_failed)?;
        if keycodes.is_empty() {
            return Err(Fault::new(
                "no key on this keyboard is Esc, so nothing could stop play",
                "give a key that meaning, as with `xmodmap -e 'keycode 9 = Escape'`",
            ));
        }
        Ok(Self { connection, keycodes })
    }

    /// The keymap may change at any time. If it has lost Esc, the keys that had it still stop play.
    fn is_escape(&mut self, keycode: u32) -> Result<bool, ReplyError> {
        let current = escape_keycodes(&self.connection)?;
        if !current.is_empty() {
            self.keycodes = current;
        }
        Ok(self.keycodes.contains(&keycode))
    }
}

impl StopKey for Escape {
    fn was_pressed(&mut self) -> Result<bool, Fault> {
        while let Some(event) = self.connection.poll_for_event().map_err(display_failed)? {
            if let Event::XinputRawKeyPress(key) = event
                && self.is_escape(key.detail).map_err(display_failed)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn listen(connection: &RustConnection, root: Window) -> Result<(), ReplyError> {
    let presses =
        EventMask { deviceid: Device::ALL_MASTER.into(), mask: vec![XIEventMask::RAW_KEY_PRESS] };
    connection.xinput_xi_select_events(root, &[presses])?.check()
}

/// The keys that give Esc, with or without a modifier.
fn escape_keycodes(connection: &RustConnection) -> Result<Vec<u32>, ReplyError> {
    let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
    let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let escapes = (u32::from(first)..).zip(keys).filter(|(_, symbols)| symbols.contains(&ESCAPE));
    Ok(escapes.map(|(keycode, _)| keycode).collect())
}
